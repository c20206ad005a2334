#include "model/Polynomial.h"
#include "model/Symbol.h"
#include "support/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace cudatidy {
namespace {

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
  constexpr int64_t Lowest = std::numeric_limits<int64_t>::min();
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

/// False if the sum overflows or grows too long.
bool add(llvm::SmallVectorImpl<Term> &Terms, Term T) {
  if (!reduce(T) || Terms.size() == limits::PolynomialTerms)
    return false;
  if (T.Numerator == 0)
    return true;
  Term *At = llvm::partition_point(
      Terms, [&](const Term &U) { return compareFactors(U, T) < 0; });
  if (At == Terms.end() || compareFactors(*At, T) != 0) {
    Terms.insert(At, std::move(T));
    return true;
  }
  int64_t Left = 0;
  int64_t Right = 0;
  if (llvm::MulOverflow(At->Numerator, T.Denominator, Left) ||
      llvm::MulOverflow(T.Numerator, At->Denominator, Right) ||
      llvm::AddOverflow(Left, Right, At->Numerator) ||
      llvm::MulOverflow(At->Denominator, T.Denominator, At->Denominator) ||
      !reduce(*At))
    return false;
  if (At->Numerator == 0)
    Terms.erase(At);
  return true;
}

} // namespace

int Term::powerOf(const Symbol *S) const {
  for (const Factor &F : Factors)
    if (F.Base == S)
      return F.Power;
  return 0;
}

Polynomial::Polynomial(TermList &&Terms) {
  if (Terms.empty())
    Whole = 0;
  else if (Terms.size() == 1 && Terms[0].Factors.empty() &&
           Terms[0].Denominator == 1)
    Whole = Terms[0].Numerator;
  else
    Shared = llvm::makeIntrusiveRefCnt<Sum>(std::move(Terms));
}

Polynomial::Polynomial(const Symbol *S)
    : Polynomial(TermList{Term{1, 1, {{S, 1}}}}) {}

Polynomial::Polynomial(Term T) {
  if (TermList Terms; add(Terms, std::move(T)))
    *this = Polynomial(std::move(Terms));
}

llvm::ArrayRef<Term> Polynomial::terms() const {
  if (!Shared && isWhole() && Whole)
    Shared = llvm::makeIntrusiveRefCnt<Sum>(TermList{Term{Whole, 1, {}}});
  return Shared ? llvm::ArrayRef(Shared->Terms) : llvm::ArrayRef<Term>();
}

llvm::ArrayRef<Term> Polynomial::otherTerms() const {
  return isWhole() ? llvm::ArrayRef<Term>() : terms();
}

const Term *Polynomial::asTerm() const {
  return terms().size() == 1 ? terms().data() : nullptr;
}

const Symbol *Polynomial::asSymbol() const {
  const Term *T = isWhole() ? nullptr : asTerm();
  if (!T || !T->isPlainProduct() || T->Factors.size() != 1 ||
      T->Factors[0].Power != 1)
    return nullptr;
  return T->Factors[0].Base;
}

int64_t Polynomial::constantTerm() const {
  for (const Term &T : otherTerms())
    if (T.Factors.empty() && T.Denominator == 1)
      return T.Numerator;
  return asInteger().value_or(0);
}

bool Polynomial::mentions(const Symbol *S) const {
  return llvm::any_of(otherTerms(),
                      [&](const Term &T) { return T.powerOf(S); });
}

const Symbol *
Polynomial::find(llvm::function_ref<bool(const Symbol &)> Test) const {
  for (const Term &T : otherTerms())
    for (const Factor &F : T.Factors)
      if (Test(*F.Base))
        return F.Base;
  return nullptr;
}

llvm::SmallVector<const Symbol *, 4> Polynomial::symbols() const {
  llvm::SmallVector<const Symbol *, 4> Found;
  for (const Term &T : otherTerms())
    for (const Factor &F : T.Factors)
      if (!llvm::is_contained(Found, F.Base))
        Found.push_back(F.Base);
  return Found;
}

Polynomial Polynomial::strideOf(const Symbol *S) const {
  TermList Stride;
  for (Term T : otherTerms()) {
    int Power = T.powerOf(S);
    if (Power == 0)
      continue;
    llvm::erase_if(T.Factors, [&](const Factor &F) { return F.Base == S; });
    if (Power != 1 || !add(Stride, std::move(T)))
      return invalid();
  }
  return isValid() ? Polynomial(std::move(Stride)) : invalid();
}

Polynomial Polynomial::substitute(
    llvm::function_ref<Polynomial(const Symbol &)> Replace) const {
  if (otherTerms().empty())
    return *this;
  Polynomial Total;
  for (const Term &T : terms()) {
    Polynomial Above = T.Denominator == 1
                           ? Polynomial(T.Numerator)
                           : Polynomial(Term{T.Numerator, T.Denominator, {}});
    Polynomial Below(1);
    for (const Factor &F : T.Factors) {
      Polynomial Base = Replace(*F.Base);
      Polynomial &Side = F.Power > 0 ? Above : Below;
      for (int I = std::abs(F.Power); I > 0; --I)
        Side = Side * Base;
    }
    Total = Total + (Below == 1 ? Above : Above / Below);
  }
  return Total;
}

Polynomial Polynomial::plus(const Polynomial &Other, int Sign) const {
  if (!isValid() || !Other.isValid())
    return invalid();
  if (Other.isZero())
    return *this;
  if (int64_t Total = 0; isWhole() && Other.isWhole())
    return llvm::AddOverflow(Whole, Sign * Other.Whole, Total) ? invalid()
                                                               : Total;
  TermList Terms(terms());
  for (Term T : Other.terms()) {
    T.Numerator *= Sign;
    if (!add(Terms, std::move(T)))
      return invalid();
  }
  return Polynomial(std::move(Terms));
}

Polynomial operator+(const Polynomial &A, const Polynomial &B) {
  return A.isZero() ? B : A.plus(B, 1);
}

Polynomial operator-(const Polynomial &A, const Polynomial &B) {
  return A.plus(B, -1);
}

Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  if (A.Whole == 1 || B.Whole == 1)
    return A.Whole == 1 ? B : A;
  if (int64_t Product = 0; A.isWhole() && B.isWhole())
    return llvm::MulOverflow(A.Whole, B.Whole, Product) ? Polynomial::invalid()
                                                        : Product;
  if (!A.isValid() || !B.isValid())
    return Polynomial::invalid();
  Polynomial::TermList Product;
  for (const Term &T : A.terms())
    for (const Term &U : B.terms())
      if (std::optional<Term> Next = multiply(T, U);
          !Next || !add(Product, std::move(*Next)))
        return Polynomial::invalid();
  return Polynomial(std::move(Product));
}

Polynomial operator/(const Polynomial &A, const Polynomial &B) {
  if (!A.isValid() || B.terms().empty())
    return Polynomial::invalid();
  Polynomial Leading = reciprocal(B.terms().front());
  if (B.terms().size() == 1)
    return A * Leading;
  // With negative exponents an inexact long division would never end.
  Polynomial Quotient;
  Polynomial Rest = A;
  for (size_t Steps = 2 * A.terms().size(); Steps && !Rest.terms().empty();
       --Steps) {
    Polynomial Digit = Polynomial(Rest.terms().front()) * Leading;
    Quotient = Quotient + Digit;
    Rest = Rest - Digit * B;
  }
  return Rest.isZero() ? Quotient : Polynomial::invalid();
}

bool operator==(const Polynomial &A, const Polynomial &B) {
  if (A.Whole != B.Whole || A.isWhole())
    return A.Whole == B.Whole;
  return A.Shared && B.Shared &&
         (A.Shared == B.Shared ||
          llvm::equal(A.terms(), B.terms(), [](const Term &T, const Term &U) {
            return !compareTerms(T, U);
          }));
}

bool operator<(const Polynomial &A, const Polynomial &B) {
  if (A.Whole != B.Whole || A.isWhole())
    return A.Whole < B.Whole;
  return std::lexicographical_compare(
      A.terms().begin(), A.terms().end(), B.terms().begin(), B.terms().end(),
      [](const Term &T, const Term &U) { return compareTerms(T, U) < 0; });
}

} // namespace cudatidy
