// Polynomials over symbols, with rational coefficients and signed exponents.
#ifndef CUDATIDY_MODEL_POLYNOMIAL_H
#define CUDATIDY_MODEL_POLYNOMIAL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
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
class Polynomial {
public:
  Polynomial(int64_t Constant = 0);
  explicit Polynomial(const Symbol *S);
  explicit Polynomial(Term T);
  static Polynomial invalid();

  bool isValid() const { return Valid; }
  bool isZero() const { return Valid && Terms.empty(); }
  llvm::ArrayRef<Term> terms() const { return Terms; }
  const Term *asTerm() const;
  const Symbol *asSymbol() const;
  std::optional<int64_t> asInteger() const;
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
    A(P.Terms, P.Valid);
  }

private:
  void add(Term T);

  llvm::SmallVector<Term, 1> Terms;
  bool Valid = true;
};

} // namespace cudatidy

#endif
