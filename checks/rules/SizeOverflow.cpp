// cuda-size-overflow
#include "diagnose/Rule.h"
#include <cmath>
#include <set>

namespace cudatidy::rules {

constexpr unsigned IntBytes = 4;
/// No one writes a count that must stay below this.
constexpr int64_t SmallCount = 4;

/// \p Shape if each count is \p Each, or 0 if that cannot be told.
static double valueAt(const Polynomial &Shape, double Each) {
  double Sum = 0;
  const Polynomial Value = valueOf(Shape);
  for (const Term &T : Value.terms()) {
    double Product = double(T.Numerator) / double(T.Denominator);
    for (auto [S, Power] : T.Factors) {
      if (T.Numerator < 0 || Power < 0)
        return 0;
      Product *= S->Kind == Symbol::Input ? std::pow(Each, Power) : 0;
    }
    Sum += Product;
  }
  return Sum;
}

static bool exceeds(double Value, const ir::Type &Of) {
  return Value >= std::ldexp(1, int(8 * Of.Size) - Of.IsSigned);
}

/// Whether a count that is 64 bits wide goes into \p Bytes.
static bool hasWideCount(const Route &Bytes) {
  return findStep(Bytes, [](const Step &At) {
    const Symbol *Count = At.Shape.asSymbol();
    return At.Kind == Step::Read && At.Of && At.Of->Size > IntBytes && Count &&
           Count->Kind == Symbol::Input && !Count->IsBytes;
  });
}

static size_t factorsOf(const Polynomial &Shape) {
  const Term *Product = Shape.asTerm();
  return Product ? runTimeFactors(*Product).size() : 0;
}

using Products = std::set<Polynomial>;

/// The products that sizes compute in 64 bits.
static Products wideProducts(const Context &C) {
  Products Found;
  for (const Transfer &T : C.Run.all<Transfer>())
    findStep(T.Width.Path, [&](const Step &At) {
      if (At.Kind == Step::Computed && At.Of && At.Of->Size > IntBytes &&
          factorsOf(At.Shape) > 1)
        Found.insert(At.Shape);
      return false;
    });
  return Found;
}

/// `a * b * c * sizeof(T)` of `unsigned`s, which wraps with no error to show
/// it.
static bool widensTooLate(const Step &At) {
  const Step *Product = At.From.get();
  return At.Other && At.Other->Kind == Step::SizeOf && Product &&
         Product->Kind == Step::Computed && Product->Of &&
         Product->Of->Size == IntBytes && !Product->Of->IsSigned &&
         Product->From && Product->From->Kind == Step::Computed &&
         factorsOf(Product->Shape) > 2;
}

namespace {
struct Overflow {
  const Step *At = nullptr;
  /// The value that should come out.
  Polynomial Meant;
  Phrase Why;
};
} // namespace

/// Why the value may not fit at \p At; no reason if nothing shows that.
/// \p Wide is null unless the check is strict.
static std::optional<Overflow> overflowAt(const Step &At, const Transfer &T,
                                          const Products *Wide) {
  const bool IsStrict = Wide;
  if (IsStrict && widensTooLate(At))
    return Overflow{At.From.get(), At.From->Shape,
                    "is widened only by the sizeof after it"};
  const bool Narrows = At.Kind == Step::Narrowed && At.From;
  if (At.Kind == Step::Computed && At.Name == "/" && At.From && IsStrict &&
      At.From->Kind == Step::Computed && At.From->Of &&
      At.From->Of->Size == IntBytes && factorsOf(At.From->Shape) > 1 &&
      At.Other && !integerOf(At.Other->Shape))
    return Overflow{At.From.get(), At.From->Shape,
                    "is larger than the quotient that is made of it"};
  if ((!Narrows && At.Kind != Step::Computed) || !At.At || !At.Of ||
      At.Of->Kind != ir::Type::Integer || At.Of->Size > IntBytes)
    return std::nullopt;
  const Polynomial &Meant = Narrows ? At.From->Shape : At.Shape;
  auto Because = [&](Phrase Why) { return Overflow{&At, Meant, Why}; };
  // A cast to a byte picks that out of a packed word.
  if (Narrows && At.Of->Size == 1 && integerOf(Meant))
    return std::nullopt;
  if (std::optional<int64_t> Known = integerOf(Meant))
    return exceeds(double(*Known), *At.Of)
               ? std::optional(Because(phrase("is {0}", *Known)))
               : std::nullopt;
  if (Meant.find(
          [&](const Symbol &S) { return isTested(T, &S) && !S.Varies; }) &&
      !exceeds(valueAt(Meant, 1), *At.Of))
    return std::nullopt;
  if (exceeds(valueAt(Meant, SmallCount), *At.Of))
    return Because("does not fit even for small counts");
  const bool IsBytes = byteDegree(Meant) == 1 ||
                       (Meant == T.widthInBytes() && factorsOf(Meant) > 1) ||
                       Meant == T.pitchInBytes(T.Dst) ||
                       Meant == T.pitchInBytes(T.Src);
  if (Narrows && IsBytes && At.Of->Size < IntBytes)
    return Because("is a number of bytes");
  if (IsStrict && Narrows && IsBytes && !holdsPitch(Meant) &&
      hasWideCount(At.From))
    return Because("is made from a count of 64 bits");
  if (IsStrict && !Narrows && Wide->count(Meant))
    return Because("is computed in 64 bits elsewhere");
  return std::nullopt;
}

static bool checkSize(Context &C, const Transfer &T, const Size &Bytes,
                      const Products *Wide) {
  std::optional<Overflow> Found;
  findStep(Bytes.Path, [&](const Step &At) {
    return (Found = overflowAt(At, T, Wide)).has_value();
  });
  if (!Found)
    return false;
  const ir::Type &Of = *Found->At->Of;
  Transfer Tried = T;
  Tried.Width = Found->Meant;
  Tried.ElementBytes = Size(Of.Size);
  Suspicion &S = C.report(
      T, Evidence::Narrowing, Tried, Bytes.Path,
      phrase("a size for {0} is {1} {2}, of {3} bits, and {4}", quoted(T.Name),
             Found->At->Kind == Step::Narrowed ? "narrowed to" : "computed in",
             quoted(Of.Name), 8 * Of.Size, Found->Why));
  S.At = Found->At->At;
  S.WorksByLuck = !exceeds(valueAt(Found->Meant, 1), Of);
  return true;
}

static void checkAll(Context &C) {
  std::optional<Products> Wide;
  for (const Transfer &T : C.transfers()) {
    if (T.OnDevice || isFortran(T.In) || isUnrelatedHostMemory(T, C) ||
        T.has(api::WidthIsLimit))
      continue;
    // A library's count is an `int` anyway, and shared memory is small.
    const bool IsStrict = C.isStrict(T) && !T.has(api::LibraryCount) &&
                          T.Does != api::Action::Bind;
    if (IsStrict && !Wide)
      Wide = wideProducts(C);
    for (const Size *Each : {&T.Width, &T.Dst.Linear.Offset,
                             &T.Src.Linear.Offset, &T.Dst.Pitch, &T.Src.Pitch})
      if (checkSize(C, T, *Each, IsStrict ? &*Wide : nullptr))
        break;
  }
}

template <> Rule declare<Checks::SizeOverflow>() {
  return Rule("cuda-size-overflow",
              "a size that is too large for the integer that it passes through",
              checkAll)
      .hasStrict();
}

} // namespace cudatidy::rules
