// Source text as tokens, with no preprocessing.
#ifndef CUDATIDY_PARSE_TOKENS_H
#define CUDATIDY_PARSE_TOKENS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

struct RawToken {
  llvm::StringRef Text;
  bool IsName;
  bool StartsLine;
};

/// Leaves out comments. The tokens point into \p Text, which a null follows.
std::vector<RawToken> tokenize(llvm::StringRef Text);

bool isKeyword(llvm::StringRef Name);

} // namespace cudatidy

#endif
