// What a compiler's command line says about how a file is to be read.
#ifndef CUDATIDY_PROJECT_FLAGS_H
#define CUDATIDY_PROJECT_FLAGS_H

#include "parse/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace cudatidy {

struct Flags {
  std::optional<Language> Lang;
  /// As in `c++17`; empty if none was given.
  std::string Standard;
  /// Absolute.
  std::vector<std::string> QuotedFolders, Folders, SystemFolders;
  /// `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<std::string> Macros;
  std::vector<std::string> ForcedIncludes;
  /// Clang flags that change the language or the target.
  std::vector<std::string> Others;
  /// Options files that were named and could not be read.
  std::vector<std::string> Unread;
  /// Words that were kept from Clang, since they may do more than read.
  std::vector<std::string> Refused;

  /// Adds \p Later, which wins where only one can hold.
  void append(const Flags &Later);
};

/// A command was written for a tree at From, which now lies at To.
struct Move {
  llvm::StringRef From, To;
};

/// Reads a command of nvcc, hipcc, gcc, clang or cl, compiler first, that ran
/// in \p Folder. Flags that cannot change a parse are dropped.
Flags translateCommand(llvm::ArrayRef<std::string> Command,
                       llvm::StringRef Folder, Move Roots = {});

/// Reads flags that the user gave us. They may be nvcc's; of the others, the
/// harmless are kept for Clang.
Flags translateUserFlags(llvm::ArrayRef<std::string> Arguments,
                         llvm::StringRef Folder);

/// Splits a command as a POSIX shell would, or as Windows would.
std::vector<std::string> splitCommand(llvm::StringRef Line, bool Windows);

bool isWindowsPath(llvm::StringRef Path);
/// Like absolutePath, but a path with a drive letter counts as absolute.
std::string resolvePath(llvm::StringRef Path, llvm::StringRef Folder);

} // namespace cudatidy

#endif
