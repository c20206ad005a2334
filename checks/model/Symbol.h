// The atoms of which sizes are made.
#ifndef CUDATIDY_MODEL_SYMBOL_H
#define CUDATIDY_MODEL_SYMBOL_H

#include "model/Polynomial.h"
#include "model/Source.h"
#include <deque>
#include <map>
#include <string>

namespace cudatidy {

struct Symbol {
  enum KindType : uint8_t {
    /// Known only at run time: a parameter, a field, a call's result.
    Input,
    /// A named constant or a plain sum; Definition is its value.
    Named,
    /// The size of a type; Definition is that size, if known.
    SizeOf,
    /// A pitch in bytes. If an allocation granted it, Left is the row's width.
    Pitch,
    /// A loop's count of passes or a thread's coordinate, from 0. Left is its
    /// exclusive bound, if known.
    Index,
    /// Left / Right, rounded down.
    Quotient,
    /// Left Operator Right, for the operators that are not polynomial.
    Opaque,
  };

  unsigned Id = 0;
  KindType Kind = Input;
  /// For Opaque: % & | ^ < = and m, M for min, max; l, r for the shifts.
  char Operator = 0;
  /// Differs between threads or between passes of a loop.
  bool Varies = false;
  /// Counts bytes: a size, a pitch, or an input declared to be in bytes.
  bool IsBytes = false;
  /// An input declared to count elements.
  bool IsElements = false;
  /// Is a pitch, or is computed from one.
  bool HoldsPitch = false;
  /// An input that stands for a value which the program made, and that was lost
  /// where paths met or unseen code ran.
  mutable bool IsMerged = false;
  /// For an input: the struct or pair of parameters that it came in, if any.
  mutable unsigned GivenIn = 0;
  /// For messages only, never evidence.
  mutable std::string Name;
  /// For a named constant, where it is defined.
  Site DefinedAt;
  Polynomial Definition = Polynomial::invalid();
  Polynomial Left = Polynomial::invalid();
  Polynomial Right = Polynomial::invalid();
};

/// Makes and owns symbols. The same request gives the same symbol, except
/// from the fresh...() members.
class SymbolTable {
public:
  Symbol *fresh(Symbol::KindType Kind, llvm::StringRef Name = "");
  const Symbol *freshIndex(llvm::StringRef Name, const Polynomial &Bound);
  const Symbol *sizeOf(int64_t Bytes);
  /// The size of a type that depends on a template parameter.
  const Symbol *sizeOfDependent(llvm::StringRef TypeName);
  const Symbol *constant(int64_t Value, llvm::StringRef Name, const Site &At);
  const Symbol *sum(const Polynomial &Terms);
  /// Rows of equal width get equal pitches.
  const Symbol *pitchFor(const Polynomial &RowBytes);
  const Symbol *quotient(const Polynomial &Left, const Polynomial &Right);
  const Symbol *opaque(char Operator, const Polynomial &Left,
                       const Polynomial &Right);
  /// This table's twin of another's sizeof or constant; null for any other.
  const Symbol *twinOf(const Symbol &Foreign);

private:
  Symbol *derived(Symbol::KindType Kind, char Operator, const Polynomial &Left,
                  const Polynomial &Right);

  std::deque<Symbol> Symbols;
  std::map<std::tuple<int, char, Polynomial, Polynomial>, Symbol *> Derived;
  std::map<std::pair<Site::Key, int64_t>, Symbol *> Constants;
  std::map<std::string, Symbol *> DependentSizes;
};

/// \p Shape with each symbol that has a definition replaced by it.
Polynomial valueOf(const Polynomial &Shape);
std::optional<int64_t> integerOf(const Polynomial &Shape);
bool sameValue(const Polynomial &A, const Polynomial &B);
/// Whether A > B whatever positive values the symbols have.
bool provablyExceeds(const Polynomial &A, const Polynomial &B);
bool provablyDiffer(const Polynomial &A, const Polynomial &B);
bool varies(const Polynomial &Shape);
bool holdsPitch(const Polynomial &Shape);
/// Whether \p S occurs in \p Shape, or in what its symbols are made of.
bool dependsOn(const Polynomial &Shape, const Symbol *S);

/// How many times the unit "bytes" is in \p T: 0 for `n` and for
/// `pitch / sizeof(T)`, 1 for `n * sizeof(T)`, 2 for `pitch * sizeof(T)`.
int byteDegree(const Term &T);
/// The degree that all terms share, unless something other than a sizeof
/// divides them: `bytes / 4` may be a count or a quarter.
std::optional<int> byteDegree(const Polynomial &Shape);

/// \p Shape as an expression, for people to read. A name that \p NameOf gives
/// goes before a symbol's own.
std::string spell(const Polynomial &Shape,
                  llvm::function_ref<std::string(const Symbol &)> NameOf = {});

} // namespace cudatidy

#endif
