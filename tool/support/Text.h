// Text files as people save them.
#ifndef CUDATIDY_SUPPORT_TEXT_H
#define CUDATIDY_SUPPORT_TEXT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>

namespace cudatidy {

constexpr uint64_t MaxSourceBytes = 32 << 20;

/// UTF-16 becomes UTF-8. Every other encoding stays the bytes that it is.
struct SourceText {
  enum EncodingType : uint8_t { Bytes, Utf16Little, Utf16Big };
  std::string Text;
  EncodingType Encoding = Bytes;
};

llvm::Expected<SourceText> decodeSource(llvm::StringRef Bytes);
llvm::Expected<std::string> encodeSource(const SourceText &Source);

/// Refuses pipes, devices and files over \p Limit bytes without reading them.
/// All that reads source text goes through this, so that it sees an Overlay.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readBytes(llvm::StringRef Path, uint64_t Limit = MaxSourceBytes);
llvm::Expected<SourceText> readSource(llvm::StringRef Path,
                                      uint64_t Limit = MaxSourceBytes);
/// For files whose offsets do not matter: the text less its byte order mark.
llvm::Expected<std::string> readText(llvm::StringRef Path,
                                     uint64_t Limit = MaxSourceBytes);

/// The line around \p Offset, without its end.
llvm::StringRef lineAt(llvm::StringRef Text, size_t Offset);

/// \p Text with control characters and broken UTF-8 spelt out as `<1B>`.
std::string printable(llvm::StringRef Text);

} // namespace cudatidy

#endif
