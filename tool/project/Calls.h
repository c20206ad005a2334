// The copy and set calls in a file's text, whether or not a parse sees them.
#ifndef CUDATIDY_PROJECT_CALLS_H
#define CUDATIDY_PROJECT_CALLS_H

#include "project/Includes.h"
#include <map>

namespace cudatidy {

struct CopyCall {
  const Source *In = nullptr;
  /// Of its name, or that of the macro that makes it.
  unsigned Offset = 0, Line = 0;
  /// Where the function around it begins; 0 if there is none.
  unsigned FunctionLine = 0;
  bool IsHip = false, IsOfCudaRuntime = false, InTemplate = false,
       IsMacro = false;

  using Key = std::pair<const Source *, unsigned>;
  Key key() const { return {In, Offset}; }
};

/// The file is for the reader to fill in.
template <class Archive> void fields(Archive &A, CopyCall &C) {
  A(C.Offset, C.Line, C.FunctionLine, C.IsHip, C.IsOfCudaRuntime, C.InTemplate,
    C.IsMacro);
}

bool isCopyName(llvm::StringRef Name);

/// Leaves out comments, declarations and `#if 0`. A use of one of \p Macros is
/// a call, and the body of a macro holds none.
std::vector<CopyCall> findCalls(const Source &File, const std::string &Text,
                                llvm::ArrayRef<llvm::StringRef> Macros);

class CallFinder {
public:
  /// Those of every file in \p Reads, file by file.
  std::vector<CopyCall> callsOf(const Closure &Reads);

private:
  /// By the file, and by the copying macros that it uses.
  std::map<std::pair<const Source *, std::vector<llvm::StringRef>>,
           std::vector<CopyCall>>
      Known;
};

} // namespace cudatidy

#endif
