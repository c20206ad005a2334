#include "model/Polynomial.h"
#include "model/Symbol.h"
#include "support/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <limits>
#include <numeric>

namespace cudatidy {
namespace {

// Has no negation, so it cannot be a coefficient.
constexpr int64_t Lowest = std::numeric_limits<int64_t>::min();

/// Lexicographic on exponents, which multiplication preserves.
int compareFactors(const Term &A, const Term &B) {
  const Factor *I = A.Factors.begin();
  const Factor *J = B.Factors.begin();
  for (; I != A.Factors.end() || J != B.Factors.end(); ++I, ++J) {
    if (J == B.Factors.end() ||
        (I != A.Factors.end() && I->Base->Id < J->Base->Id))
      return -I->Power;
    if (I == A.Factors.end() || J->Base->Id < I->Base->Id)
      return J->Power;
    if (I->Power != J->Power)
      return J->Power - I->Power;
  }
  return 0;
}

bool reduce(Term &T) {
  if (T.Denominator == 0 || T.Numerator == Lowest || T.Denominator == Lowest)
    return false;
  if (T.Denominator == 1)
    return true;
  int64_t Common = std::gcd(T.Numerator, T.Denominator);
  if (T.Denominator < 0)
    Common = -Common;
  T.Numerator /= Common;
  T.Denominator /= Common;
  return true;
}

std::optional<Term> multiply(const Term &A, const Term &B) {
  Term Product = A;
  if (llvm::MulOverflow(A.Numerator, B.Numerator, Product.Numerator) ||
      llvm::MulOverflow(A.Denominator, B.Denominator, Product.Denominator))
    return std::nullopt;
  for (const Factor &F : B.Factors) {
    Factor *At = llvm::partition_point(Product.Factors, [&](const Factor &G) {
      return G.Base->Id < F.Base->Id;
    });
    if (At == Product.Factors.end() || At->Base != F.Base) {
      Product.Factors.insert(At, F);
      continue;
    }
    At->Power += F.Power;
    if (std::abs(At->Power) > limits::PolynomialPower)
      return std::nullopt;
    if (At->Power == 0)
      Product.Factors.erase(At);
  }
  return Product;
}

Polynomial reciprocal(Term T) {
  std::swap(T.Numerator, T.Denominator);
  for (Factor &F : T.Factors)
    F.Power = -F.Power;
  return Polynomial(std::move(T));
}

int compareTerms(const Term &A, const Term &B) {
  if (int Order = compareFactors(A, B))
    return Order;
  if (A.Numerator != B.Numerator)
    return A.Numerator < B.Numerator ? -1 : 1;
  if (A.Denominator != B.Denominator)
    return A.Denominator < B.Denominator ? -1 : 1;
  return 0;
}

} // namespace

int Term::powerOf(const Symbol *S) const {
  for (const Factor &F : Factors)
    if (F.Base == S)
      return F.Power;
  return 0;
}

Polynomial::Polynomial(int64_t Constant) { add({Constant, 1, {}}); }
Polynomial::Polynomial(const Symbol *S) { add({1, 1, {{S, 1}}}); }
Polynomial::Polynomial(Term T) { add(std::move(T)); }

Polynomial Polynomial::invalid() {
  Polynomial P;
  P.Valid = false;
  return P;
}

void Polynomial::add(Term T) {
  if (!Valid || !reduce(T) || Terms.size() == limits::PolynomialTerms) {
    *this = invalid();
    return;
  }
  if (T.Numerator == 0)
    return;
  Term *At = llvm::partition_point(
      Terms, [&](const Term &U) { return compareFactors(U, T) < 0; });
  if (At == Terms.end() || compareFactors(*At, T) != 0) {
    Terms.insert(At, std::move(T));
    return;
  }
  int64_t Left = 0;
  int64_t Right = 0;
  if (llvm::MulOverflow(At->Numerator, T.Denominator, Left) ||
      llvm::MulOverflow(T.Numerator, At->Denominator, Right) ||
      llvm::AddOverflow(Left, Right, At->Numerator) ||
      llvm::MulOverflow(At->Denominator, T.Denominator, At->Denominator) ||
      !reduce(*At))
    *this = invalid();
  else if (At->Numerator == 0)
    Terms.erase(At);
}

const Term *Polynomial::asTerm() const {
  return Terms.size() == 1 ? &Terms.front() : nullptr;
}

const Symbol *Polynomial::asSymbol() const {
  const Term *T = asTerm();
  if (!T || !T->isPlainProduct() || T->Factors.size() != 1 ||
      T->Factors[0].Power != 1)
    return nullptr;
  return T->Factors[0].Base;
}

std::optional<int64_t> Polynomial::asInteger() const {
  if (isZero())
    return 0;
  const Term *T = asTerm();
  if (!T || !T->Factors.empty() || T->Denominator != 1)
    return std::nullopt;
  return T->Numerator;
}

int64_t Polynomial::constantTerm() const {
  for (const Term &T : Terms)
    if (T.Factors.empty() && T.Denominator == 1)
      return T.Numerator;
  return 0;
}

bool Polynomial::mentions(const Symbol *S) const {
  return llvm::any_of(Terms, [&](const Term &T) { return T.powerOf(S); });
}

const Symbol *
Polynomial::find(llvm::function_ref<bool(const Symbol &)> Test) const {
  for (const Term &T : Terms)
    for (const Factor &F : T.Factors)
      if (Test(*F.Base))
        return F.Base;
  return nullptr;
}

llvm::SmallVector<const Symbol *, 4> Polynomial::symbols() const {
  llvm::SmallVector<const Symbol *, 4> Found;
  for (const Term &T : Terms)
    for (const Factor &F : T.Factors)
      if (!llvm::is_contained(Found, F.Base))
        Found.push_back(F.Base);
  return Found;
}

Polynomial Polynomial::strideOf(const Symbol *S) const {
  Polynomial Stride = Valid ? Polynomial() : invalid();
  for (Term T : Terms) {
    int Power = T.powerOf(S);
    if (Power == 0)
      continue;
    if (Power != 1)
      return invalid();
    llvm::erase_if(T.Factors, [&](const Factor &F) { return F.Base == S; });
    Stride.add(std::move(T));
  }
  return Stride;
}

Polynomial Polynomial::substitute(
    llvm::function_ref<Polynomial(const Symbol &)> Replace) const {
  Polynomial Sum = Valid ? Polynomial() : invalid();
  for (const Term &T : Terms) {
    Polynomial Above(Term{T.Numerator, T.Denominator, {}});
    Polynomial Below(1);
    for (const Factor &F : T.Factors) {
      Polynomial Base = Replace(*F.Base);
      Polynomial &Side = F.Power > 0 ? Above : Below;
      for (int I = std::abs(F.Power); I > 0; --I)
        Side = Side * Base;
    }
    Sum = Sum + (Below == 1 ? Above : Above / Below);
  }
  return Sum;
}

Polynomial operator+(const Polynomial &A, const Polynomial &B) {
  Polynomial Sum = B.Valid ? A : B;
  for (const Term &T : B.Terms)
    Sum.add(T);
  return Sum;
}

Polynomial operator-(const Polynomial &A, const Polynomial &B) {
  Polynomial Rest = B.Valid ? A : B;
  for (Term T : B.Terms) {
    T.Numerator = -T.Numerator;
    Rest.add(std::move(T));
  }
  return Rest;
}

Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  if (!A.Valid || !B.Valid)
    return Polynomial::invalid();
  Polynomial Product;
  for (const Term &T : A.Terms)
    for (const Term &U : B.Terms) {
      std::optional<Term> Next = multiply(T, U);
      if (!Next)
        return Polynomial::invalid();
      Product.add(std::move(*Next));
    }
  return Product;
}

Polynomial operator/(const Polynomial &A, const Polynomial &B) {
  if (!A.Valid || B.Terms.empty())
    return Polynomial::invalid();
  Polynomial Leading = reciprocal(B.Terms.front());
  if (B.Terms.size() == 1)
    return A * Leading;
  // With negative exponents an inexact long division would never end.
  Polynomial Quotient;
  Polynomial Rest = A;
  for (size_t Steps = 2 * A.Terms.size(); Steps && !Rest.Terms.empty();
       --Steps) {
    Polynomial Digit = Polynomial(Rest.Terms.front()) * Leading;
    Quotient = Quotient + Digit;
    Rest = Rest - Digit * B;
  }
  return Rest.isZero() ? Quotient : Polynomial::invalid();
}

bool operator==(const Polynomial &A, const Polynomial &B) {
  return A.Valid && B.Valid &&
         std::equal(
             A.Terms.begin(), A.Terms.end(), B.Terms.begin(), B.Terms.end(),
             [](const Term &T, const Term &U) { return !compareTerms(T, U); });
}

bool operator<(const Polynomial &A, const Polynomial &B) {
  if (A.Valid != B.Valid)
    return B.Valid;
  return std::lexicographical_compare(
      A.Terms.begin(), A.Terms.end(), B.Terms.begin(), B.Terms.end(),
      [](const Term &T, const Term &U) { return compareTerms(T, U) < 0; });
}

} // namespace cudatidy
