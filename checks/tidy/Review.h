// The analysis of one translation unit, apart from its AST. A program with the
// checks built in may give it a better parse, link it to other files, and do it
// later.
#ifndef CUDATIDY_TIDY_REVIEW_H
#define CUDATIDY_TIDY_REVIEW_H

#include "ir/Module.h"
#include "model/Finding.h"
#include "llvm/ADT/FunctionExtras.h"
#include <map>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

struct Lowered {
  /// Null if the front end could not start.
  std::unique_ptr<ir::Module> Module;
  bool HasErrors = false;
  /// The real paths of the unit's files, if all the errors in its AST came of
  /// Clang not being nvcc.
  std::vector<std::string> FalselyAccused;
};

struct Verdict {
  std::vector<Finding> Findings;
  /// Empty if all was analysed.
  std::string WhyPartial;
  std::vector<std::string> FalselyAccused;
  /// It is what is left of the verdict on an earlier text.
  bool IsCarried = false;
};

struct Review {
  /// The main file's absolute path with its links, its real path, and its text.
  std::string Document, Path, Text;
  /// A hash of the AST's own module; 0 if the host parses the file again.
  uint64_t OwnModule = 0;
  /// Gives a digested module. The AST's own can be had only once.
  llvm::unique_function<Lowered()> Lower;
  /// The options of each check that is on.
  std::map<std::string, std::map<std::string, int64_t>, std::less<>> Checks;

  /// \p Group has the module of \p Own. \p Ledger is read, and replaced.
  Verdict judge(const Lowered &Own, llvm::ArrayRef<const ir::Module *> Group,
                std::string &Ledger) const;
};

/// Set before any file is checked. The plugin has none of them.
struct Host {
  /// Null if the program's own AST will do.
  llvm::unique_function<Lowered()> (*Reparse)(clang::ASTContext &) = nullptr;
  /// Whether that Review::Document may be linked to others.
  bool (*MayBeLinked)(llvm::StringRef) = nullptr;
  /// What to show for now.
  Verdict (*Judge)(Review) = nullptr;
};
extern Host HostProgram;

} // namespace cudatidy

#endif
