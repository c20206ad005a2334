#include "engine/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::engine {

// Every pitch that an allocator grants is a multiple of this.
constexpr int64_t PitchGrain = 128;

/// `n + 2` is a quantity of its own: it is `(n + 2) * sizeof(T)` that shows it
/// to be a count, and that says nothing about `n + 3`.
static Polynomial asOneQuantity(const Polynomial &Sum, SymbolTable &Symbols) {
  bool Plain =
      Sum.terms().size() > 1 && llvm::all_of(Sum.terms(), [](const Term &T) {
        if (T.Factors.empty())
          return true;
        const Symbol &S = *T.Factors[0].Base;
        return T.Factors.size() == 1 && T.Factors[0].Power == 1 && !S.Varies &&
               !S.IsBytes && !S.HoldsPitch && S.Operator != '<' &&
               S.Operator != '=';
      });
  if (!Plain)
    return Sum;
  std::optional<int64_t> Constant = integerOf(Sum);
  if (Constant && (*Constant == 0 || *Constant == 1))
    return *Constant;
  return Polynomial(Symbols.sum(Sum));
}

static bool isWhole(const Polynomial &Value) {
  return Value.isValid() && llvm::all_of(Value.terms(), [](const Term &T) {
           bool OfPitch = llvm::any_of(T.Factors, [](const Factor &F) {
             return F.Base->Kind == Symbol::Pitch;
           });
           return (T.Denominator == 1 ||
                   (OfPitch && PitchGrain % T.Denominator == 0)) &&
                  llvm::all_of(T.Factors, [](const Factor &F) {
                    return F.Power > 0 || F.Base->Kind == Symbol::SizeOf;
                  });
         });
}

static Polynomial divide(const Polynomial &Left, const Polynomial &Right,
                         SymbolTable &Symbols) {
  std::optional<int64_t> Top = integerOf(Left);
  std::optional<int64_t> Bottom = integerOf(Right);
  if (Bottom == 0)
    return Polynomial::invalid();
  if (Top && Bottom &&
      (*Top % *Bottom || (Left.asInteger() && Right.asInteger())))
    return *Top / *Bottom;
  const Symbol *Alone = Right.asSymbol();
  bool ToElements = Alone && Alone->Kind == Symbol::SizeOf && Left.asTerm() &&
                    !holdsPitch(Left) &&
                    (Left.asSymbol() || !byteDegree(*Left.asTerm()));
  if (ToElements || isWhole(valueOf(Left) / valueOf(Right))) {
    // A literal divisor stays a symbol: it may or may not change the unit.
    Polynomial Divisor = Right;
    if (const Term *T = Right.asTerm(); T && T->Numerator > 1)
      Divisor = Right / T->Numerator *
                Polynomial(Symbols.constant(T->Numerator, "", {}));
    if (Polynomial Exact = Left / Divisor;
        Exact.isValid() && valueOf(Exact).isValid())
      return Exact;
  }
  return Polynomial(Symbols.quotient(Left, Right));
}

/// Loop counts and thread coordinates start at 0.
static bool isAtLeast(const Polynomial &Value, int64_t Floor) {
  return Value.isValid() && Value.constantTerm() >= Floor &&
         llvm::all_of(Value.terms(),
                      [](const Term &T) { return T.Numerator > 0; }) &&
         !Value.find([](const Symbol &S) { return S.Kind != Symbol::Index; });
}

static Polynomial compare(char Operator, const Polynomial &Left,
                          const Polynomial &Right, SymbolTable &Symbols) {
  Polynomial Excess = valueOf(Left) - valueOf(Right);
  if (std::optional<int64_t> Known = Excess.asInteger())
    return Operator == '=' ? *Known == 0 : *Known < 0;
  if (isAtLeast(Excess, Operator == '='))
    return 0;
  if (isAtLeast(0 - Excess, 1))
    return Operator == '<';
  if (Right.isZero() && provablyExceeds(Left, 0))
    return 0;
  if (Left.isZero() && provablyExceeds(Right, 0))
    return Operator == '<';
  // One spelling for each equation, with any constant on the right.
  bool Swap = Operator == '=' &&
              (integerOf(Left) ||
               (!integerOf(Right) && valueOf(Right) < valueOf(Left)));
  return Polynomial(Swap ? Symbols.opaque('=', Right, Left)
                         : Symbols.opaque(Operator, Left, Right));
}

static Polynomial extreme(char Operator, const Polynomial &Left,
                          const Polynomial &Right, SymbolTable &Symbols) {
  if (sameValue(Left, Right))
    return Left;
  if (provablyDiffer(Left, Right))
    return provablyExceeds(Left, Right) == (Operator == 'M') ? Left : Right;
  // max(n, 1) guards against an empty size, and is otherwise n.
  for (auto [Floor, Other] : {std::tie(Left, Right), std::tie(Right, Left)})
    if (Operator == 'M' && Floor == 1 && !varies(Other))
      return Other;
  return Polynomial(Symbols.opaque(Operator, Left, Right));
}

Polynomial apply(char Operator, const Polynomial &Left, const Polynomial &Right,
                 SymbolTable &Symbols) {
  if (!Left.isValid() || !Right.isValid())
    return Polynomial::invalid();
  switch (Operator) {
  case '+':
    return asOneQuantity(Left + Right, Symbols);
  case '-':
    return asOneQuantity(Left - Right, Symbols);
  case '*':
    return Left * Right;
  case '/':
    return divide(Left, Right, Symbols);
  case '<':
  case '=':
    return compare(Operator, Left, Right, Symbols);
  case 'm':
  case 'M':
    return extreme(Operator, Left, Right, Symbols);
  default:
    break;
  }
  std::optional<int64_t> A = integerOf(Left);
  std::optional<int64_t> B = integerOf(Right);
  bool IsShift = Operator == 'l' || Operator == 'r';
  if (IsShift && B && *B >= 0 && *B < 62 && !(A && *A < 0))
    return apply(Operator == 'l' ? '*' : '/', Left, int64_t(1) << *B, Symbols);
  if (A && B && !IsShift) {
    if (Operator == '%')
      return *B > 0 ? Polynomial(*A % *B) : Polynomial::invalid();
    return Operator == '&' ? *A & *B : Operator == '|' ? *A | *B : *A ^ *B;
  }
  return Polynomial(Symbols.opaque(Operator, Left, Right));
}

} // namespace cudatidy::engine
