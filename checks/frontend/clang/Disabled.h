// The text that conditional directives leave out.
#ifndef CUDATIDY_FRONTEND_CLANG_DISABLED_H
#define CUDATIDY_FRONTEND_CLANG_DISABLED_H

#include "clang/Basic/SourceLocation.h"
#include <map>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

class DisabledText {
public:
  /// This must outlive the parse.
  void watch(clang::Preprocessor &Reader);
  bool contains(clang::SourceLocation At) const;

private:
  std::map<clang::SourceLocation, clang::SourceLocation> EndOf;
};

} // namespace cudatidy

#endif
