// Line ends.
#ifndef CUDATIDY_SUPPORT_LINES_H
#define CUDATIDY_SUPPORT_LINES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

/// \p Text with a line feed for each lone carriage return, which to flang and
/// to clang-tidy's reader of comments ends no line. Offsets stay as they are.
inline std::string withLineFeeds(llvm::StringRef Text) {
  std::string Lines = Text.str();
  for (size_t At = 0; At < Lines.size(); ++At)
    if (Lines[At] == '\r' && Lines[At + 1] != '\n')
      Lines[At] = '\n';
  return Lines;
}

} // namespace cudatidy

#endif
