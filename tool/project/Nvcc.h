// nvcc's options, by their long and short names.
#ifndef CUDATIDY_PROJECT_NVCC_H
#define CUDATIDY_PROJECT_NVCC_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cudatidy {

/// What the word after an option may be, if it is that option's value.
enum class NvccValue : uint8_t { None, Any, NoFlag };

std::optional<NvccValue> nvccOption(llvm::StringRef Name);

} // namespace cudatidy

#endif
