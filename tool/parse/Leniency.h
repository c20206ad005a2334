// What nvcc and GCC accept and Clang does not, where that takes more than an
// edit of the text: a token more, or another meaning for a name.
#ifndef CUDATIDY_PARSE_LENIENCY_H
#define CUDATIDY_PARSE_LENIENCY_H

#include "clang/Lex/Preprocessor.h"

namespace cudatidy {

class Leniency {
public:
  explicit Leniency(clang::Preprocessor &Lexing) : Lexing(Lexing) {}

  /// Must get each token on its way to the parser.
  void lexed(const clang::Token &Next);

private:
  void typeBracedDimension(const clang::Token &Next);
  void releaseBuiltin(const clang::Token &Next);

  clang::Preprocessor &Lexing;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  /// Open brackets, from a launch's own on; 0 outside a launch.
  unsigned LaunchDepth = 0;
  unsigned LaunchArguments = 0;
};

} // namespace cudatidy

#endif
