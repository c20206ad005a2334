// Clang's parser, run one file at a time, so that a process can fork between
// two.
#ifndef CUDATIDY_PARSE_STEPPER_H
#define CUDATIDY_PARSE_STEPPER_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Parse/Parser.h"

namespace cudatidy {

class Stepper {
public:
  /// The text of the file that the compiler must have been started on. The
  /// parser rests between its empty declarations.
  static std::string rootText();

  explicit Stepper(clang::CompilerInstance &Compiler);

  /// Parses \p Text. False if it left a declaration open, or if there is no
  /// room for more.
  bool parse(llvm::StringRef Text);
  /// The next #include of the header does nothing.
  void skipOnce(llvm::StringRef Path);
  /// Parses the file at \p Path as the main file, and ends the unit.
  bool finishWith(llvm::StringRef Path);

private:
  bool runToRest();

  clang::CompilerInstance &Compiler;
  clang::SourceManager &Sources;
  clang::FileID Root;
  std::optional<clang::Parser> Reader;
  bool IsAtEnd = false;
};

} // namespace cudatidy

#endif
