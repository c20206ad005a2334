// Polynomials over symbols, with rational coefficients and signed exponents.
#ifndef CUDATIDY_MODEL_POLYNOMIAL_H
#define CUDATIDY_MODEL_POLYNOMIAL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <limits>
#include <optional>

namespace cudatidy {

struct Symbol;

struct Factor {
  const Symbol *Base;
  int Power;
};

/// Numerator / Denominator times the factors, which are sorted by symbol.
struct Term {
  int64_t Numerator = 1;
  int64_t Denominator = 1;
  llvm::SmallVector<Factor, 3> Factors;

  int powerOf(const Symbol *S) const;
  bool isPlainProduct() const { return Numerator == 1 && Denominator == 1; }
};

/// A sum of terms in one canonical form, so equal sums compare equal.
///
/// A result that overflows or grows too long is invalid. Arithmetic passes
/// that on, and an invalid polynomial equals nothing, not even itself.
///
/// Most are whole numbers, and need no memory. The others share their terms
/// with their copies, which must therefore stay on one thread.
class Polynomial {
public:
  Polynomial(int64_t Constant = 0) : Whole(Constant) {}
  explicit Polynomial(const Symbol *S);
  explicit Polynomial(Term T);
  static Polynomial invalid() { return NoNumber; }

  bool isValid() const { return isWhole() || Shared; }
  bool isZero() const { return !Whole; }
  llvm::ArrayRef<Term> terms() const;
  const Term *asTerm() const;
  const Symbol *asSymbol() const;
  std::optional<int64_t> asInteger() const {
    return isWhole() ? std::optional(Whole) : std::nullopt;
  }

  /// The whole-number term with no symbol in it, or 0.
  int64_t constantTerm() const;

  bool mentions(const Symbol *S) const;
  /// The first symbol that \p Test accepts, or null.
  const Symbol *find(llvm::function_ref<bool(const Symbol &)> Test) const;
  llvm::SmallVector<const Symbol *, 4> symbols() const;
  /// How much the value grows when \p S grows by one, if it is linear in it.
  Polynomial strideOf(const Symbol *S) const;
  Polynomial
  substitute(llvm::function_ref<Polynomial(const Symbol &)> Replace) const;

  friend Polynomial operator+(const Polynomial &A, const Polynomial &B);
  friend Polynomial operator-(const Polynomial &A, const Polynomial &B);
  friend Polynomial operator*(const Polynomial &A, const Polynomial &B);
  /// Exact division; invalid if a divisor of several terms leaves a rest.
  friend Polynomial operator/(const Polynomial &A, const Polynomial &B);
  friend bool operator==(const Polynomial &A, const Polynomial &B);
  friend bool operator!=(const Polynomial &A, const Polynomial &B) {
    return !(A == B);
  }
  /// An arbitrary total order, for use as a key.
  friend bool operator<(const Polynomial &A, const Polynomial &B);

  template <class Archive> friend void fields(Archive &A, Polynomial &P) {
    TermList Terms(P.terms());
    bool Valid = P.isValid();
    A(Terms, Valid);
    if (Archive::Reads)
      P = Valid ? Polynomial(std::move(Terms)) : invalid();
  }

private:
  using TermList = llvm::SmallVector<Term, 1>;
  struct Sum : llvm::RefCountedBase<Sum> {
    explicit Sum(TermList &&Terms) : Terms(std::move(Terms)) {}
    TermList Terms;
  };
  /// Has no negation, so it cannot be a coefficient.
  static constexpr int64_t NoNumber = std::numeric_limits<int64_t>::min();

  /// \p Terms are in canonical form.
  explicit Polynomial(TermList &&Terms);
  bool isWhole() const { return Whole != NoNumber; }
  /// The same as terms(), but none for a whole number.
  llvm::ArrayRef<Term> otherTerms() const;
  Polynomial plus(const Polynomial &Other, int Sign) const;

  int64_t Whole = NoNumber;
  /// A whole number has this only once its term was asked for.
  mutable llvm::IntrusiveRefCntPtr<const Sum> Shared;
};

} // namespace cudatidy

#endif
