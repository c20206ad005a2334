// A file's tokens with as much of their meaning as brackets and keywords give.
#ifndef CUDATIDY_PARSE_WORDS_H
#define CUDATIDY_PARSE_WORDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cudatidy {

struct Word {
  enum KindType : uint8_t { Other, Name, Keyword };
  enum ScopeType : uint8_t { Namespace, Class, Code };

  /// Empty for the mark on each side of a directive.
  llvm::StringRef Text;
  KindType Kind = Other;
  /// What the innermost braces around it hold.
  ScopeType Within = Namespace;
  bool InDirective = false;

  bool isName() const { return Kind == Name; }
  bool is(llvm::StringRef Spelling) const { return Text == Spelling; }
  bool isOneOf(std::initializer_list<llvm::StringRef> Spellings) const {
    return llvm::is_contained(Spellings, Text);
  }
  bool endsStatement() const { return isOneOf({"", ";", "{", "}"}); }
};

class Words {
public:
  /// The words point into \p Text, which a null follows.
  explicit Words(llvm::StringRef Text);

  int size() const { return All.size(); }
  /// An empty word beyond either end.
  const Word &operator[](int Index) const;
  /// The first word that begins at or after \p Position.
  int find(const char *Position) const;
  /// The `)` for the `(` at \p Open, or size().
  int closer(int Open) const;
  /// The `(` that encloses \p Index within its statement, or -1.
  int opener(int Index) const;
  /// If template arguments could begin at \p Open, their last word; else -1.
  int argumentsEnd(int Open) const;
  /// Drops the words that have been overwritten with spaces.
  void dropBlanks();

private:
  std::vector<Word> All;
};

/// Whether \p Name has no small letter, as is the custom for macros.
bool isCapitalised(llvm::StringRef Name);

} // namespace cudatidy

#endif
