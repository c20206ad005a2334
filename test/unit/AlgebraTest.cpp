// Seeded property tests: the algebra must agree with plain integers.
#include "engine/Arithmetic.h"
#include "gtest/gtest.h"
#include <random>

namespace cudatidy {
namespace {

class Algebra : public testing::Test {
protected:
  Algebra() {
    for (int I = 0; I < 4; ++I)
      Inputs.push_back(Symbols.fresh(Symbol::Input));
  }

  int64_t between(int64_t Low, int64_t High) {
    return std::uniform_int_distribution<int64_t>(Low, High)(Random);
  }

  void chooseValues() {
    for (const Symbol *S : Inputs)
      Values[S] = between(1, 9);
  }

  Polynomial any(int Depth = 3) {
    if (!Depth)
      return between(0, 1) ? Polynomial(Inputs[between(0, 3)])
                           : Polynomial(between(-3, 6));
    Polynomial Left = any(Depth - 1);
    Polynomial Right = any(between(0, Depth - 1));
    int64_t Choice = between(0, 2);
    return Choice == 0   ? Left + Right
           : Choice == 1 ? Left - Right
                         : Left * Right;
  }

  int64_t evaluate(const Polynomial &P) {
    std::optional<int64_t> Result = P.substitute([&](const Symbol &S) {
                                       return valueOfSymbol(S);
                                     }).asInteger();
    EXPECT_TRUE(Result) << spell(P);
    return Result.value_or(0);
  }

  Polynomial valueOfSymbol(const Symbol &S) {
    if (S.Kind == Symbol::Input)
      return Values.at(&S);
    if (S.Definition.isValid())
      return evaluate(S.Definition);
    return inC(S.Kind == Symbol::Quotient ? '/' : S.Operator, evaluate(S.Left),
               evaluate(S.Right));
  }

  static int64_t inC(char Operator, int64_t A, int64_t B) {
    switch (Operator) {
    case '+':
      return A + B;
    case '*':
      return A * B;
    case '/':
      return A / B;
    case '%':
      return A % B;
    case '&':
      return A & B;
    case '<':
      return A < B;
    case '=':
      return A == B;
    case 'm':
      return std::min(A, B);
    default:
      return std::max(A, B);
    }
  }

  std::mt19937 Random{20};
  SymbolTable Symbols;
  std::vector<const Symbol *> Inputs;
  std::map<const Symbol *, int64_t> Values;
};

TEST_F(Algebra, IsARing) {
  for (int Round = 0; Round < 300; ++Round) {
    Polynomial A = any(2), B = any(2), C = any(1);
    EXPECT_TRUE(A + B == B + A);
    EXPECT_TRUE(A * B == B * A);
    EXPECT_TRUE((A + B) * C == A * C + B * C);
    EXPECT_TRUE((A - A).isZero());
    EXPECT_EQ(A == B, !(A < B) && !(B < A));
    chooseValues();
    EXPECT_EQ(evaluate(A * B - C), evaluate(A) * evaluate(B) - evaluate(C));
  }
}

TEST_F(Algebra, DivisionUndoesMultiplication) {
  int Exact = 0;
  for (int Round = 0; Round < 300; ++Round) {
    Polynomial A = any(2), B = any(1);
    Polynomial Quotient = A * B / B;
    Exact += Quotient.isValid();
    EXPECT_TRUE(!Quotient.isValid() || Quotient == A);
  }
  EXPECT_GT(Exact, 250);
}

TEST_F(Algebra, WhatIsProvedHolds) {
  int Proved = 0;
  for (int Round = 0; Round < 2000; ++Round) {
    Polynomial A = any(2), B = any(1);
    chooseValues();
    // Only a size is compared, and a size is positive.
    if (!provablyExceeds(A, B) || evaluate(B) <= 0)
      continue;
    ++Proved;
    EXPECT_GT(evaluate(A), evaluate(B)) << spell(A) << " > " << spell(B);
  }
  EXPECT_GT(Proved, 30);
}

TEST_F(Algebra, OperatorsAgreeWithC) {
  for (int Round = 0; Round < 300; ++Round) {
    chooseValues();
    Polynomial Shape(Inputs[0]);
    int64_t Expected = Values[Inputs[0]];
    for (int Step = 0; Step < 5; ++Step) {
      char Operator = "+*/%&<=mM"[between(0, 8)];
      Polynomial Operand = between(0, 1) ? Polynomial(Inputs[between(0, 3)])
                                         : Polynomial(between(2, 8));
      Expected = inC(Operator, Expected, evaluate(Operand));
      Shape = engine::apply(Operator, Shape, Operand, Symbols);
      ASSERT_EQ(evaluate(Shape), Expected)
          << Operator << " gave " << spell(Shape);
      if (Expected <= 0)
        break;
    }
  }
}

TEST_F(Algebra, OverflowIsInvalid) {
  Polynomial Large(int64_t(1) << 62);
  EXPECT_FALSE((Large * 4).isValid());
  EXPECT_FALSE((Large + Large + 1).isValid());
  EXPECT_FALSE((Large / 0).isValid());
}

TEST_F(Algebra, OnlySizeOfGivesAUnit) {
  Polynomial Count(Inputs[0]), Float(Symbols.sizeOf(4));
  auto Divide = [&](const Polynomial &A, const Polynomial &B) {
    return engine::apply('/', A, B, Symbols);
  };
  Polynomial Pitch(Symbols.pitchFor(Count * Float));
  EXPECT_EQ(byteDegree(Count * Float), 1);
  EXPECT_EQ(byteDegree(Divide(Pitch, Float)), 0);
  EXPECT_EQ(byteDegree(Divide(Count * Float, 4)), std::nullopt);
  EXPECT_TRUE(sameValue(Divide(Count * Float, 4), Count));
  EXPECT_EQ(Symbols.pitchFor(Count * 4), Pitch.asSymbol());
}

} // namespace
} // namespace cudatidy
