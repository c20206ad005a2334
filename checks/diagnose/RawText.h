// A file's tokens as they are written, disabled code and macros included.
#ifndef CUDATIDY_DIAGNOSE_RAWTEXT_H
#define CUDATIDY_DIAGNOSE_RAWTEXT_H

#include "model/Source.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy::rules {

struct Token {
  llvm::StringRef Text;
  unsigned Offset = 0;
  /// For a token of a directive, the word after its `#`.
  llvm::StringRef Directive;
  /// The branch of an `#if` that it lies in; 0 for none.
  unsigned Branch = 0;
  bool isName() const;
  bool isMember() const;
};

bool isBuiltInType(llvm::StringRef Word);

/// The list starts and ends with empty tokens, so a token's neighbours can be
/// read without a test.
class RawText {
public:
  explicit RawText(const SourceFile &File);

  llvm::ArrayRef<Token> within(const Site &Range) const;
  /// The tokens that spell \p Name, in order; with a \p Range, those in it.
  llvm::ArrayRef<const Token *> mentions(llvm::StringRef Name,
                                         const Site &Range = {}) const;
  /// Whether \p At lies in a branch of an `#if` that has another.
  bool hasTwin(const Token &At) const;
  /// Whether only builds without NDEBUG have \p At, and the others are not seen
  /// to wait in its place.
  bool isOnlyForDebugging(const Token &At) const;
  /// Whether each build that has \p Inner has \p Outer.
  bool encloses(const Token &Outer, const Token &Inner) const;
  /// Whether no build has both \p A and \p B.
  bool areRivals(const Token &A, const Token &B) const;
  /// If \p Name is where a macro, an alias, a class or a constant is defined,
  /// the tokens that say what it is.
  llvm::ArrayRef<Token> definitionAt(const Token &Name) const;

private:
  struct Branch {
    unsigned Outer = 0;
    /// The first branch of its `#if`.
    unsigned First = 0;
    bool HasTwin = false;
    bool IsForDebugging = false;
  };

  std::vector<Token> Tokens;
  std::vector<Branch> Branches = {{}};
  llvm::StringMap<std::vector<const Token *>> Names;
};

} // namespace cudatidy::rules

#endif
