// cuda-memset-value
#include "diagnose/Rule.h"
#include "evidence/ElementTypes.h"

namespace cudatidy::rules {

/// Whether all bytes of \p Value are alike, up to its last that is not 0.
static bool isBytePattern(int64_t Value) {
  if (Value >= INT8_MIN && Value <= UINT8_MAX)
    return true;
  for (auto Rest = uint32_t(Value); Rest; Rest >>= 8)
    if (uint8_t(Rest) != uint8_t(Value))
      return false;
  return uint8_t(Value);
}

static bool checkExchanged(Context &C, const Transfer &T) {
  std::optional<int64_t> Length = T.Width.integer();
  const bool IsSize = byteDegree(T.Value.Shape) == 1 && !countsBits(T.Value);
  // A caller or a variable may make a set empty on purpose.
  const bool IsLiteral = Length && T.Width.Path && !T.Width.Path->From &&
                         T.Width.Path->Kind == Step::Read;
  if (T.Dimensions > 1 || !IsLiteral || T.Value.is(0) ||
      !(*Length == 0 || (IsSize && isBytePattern(*Length))))
    return false;
  Suspicion &S = C.report(
      T, "arguments", T.Width.Path,
      phrase(
          "the value and the size of {0} are exchanged, so it sets {1} bytes",
          quoted(T.Name), *Length));
  std::swap(corrected(S).Width, corrected(S).Value);
  const Site Size = argumentOf(T, T.Width);
  const Step *Given = T.Value.Path.get();
  if (Given && Given->Kind == Step::Narrowed)
    Given = Given->From.get();
  // Any other value may be meant for each element, which no exchange gives.
  const bool IsPlainPattern = *Length == 0 || uint8_t(*Length) == UINT8_MAX;
  if (IsSize && IsPlainPattern && Size && Given && Given->At.Editable &&
      T.At.contains(Given->At))
    S.Cure = {Remedy::Rewrite,
              "",
              nullptr,
              {{Given->At, Size.text().str()}, {Size, Given->At.text().str()}},
              {Given->At, Size}};
  return true;
}

/// A call in which \p Value counts elements, so that it is no byte.
static const Transfer *useAsCount(const Context &C, const Polynomial &Value) {
  const Symbol *Alone = Value.asSymbol();
  for (const Transfer &Other : C.Run.all<Transfer>())
    if (Alone && Other.Width.Shape.mentions(Alone))
      return &Other;
  return nullptr;
}

/// Whether \p Value is written as a number, where a pattern would be in hex.
static bool isSmallNumber(const Size &Value) {
  constexpr int64_t Largest = 100;
  std::optional<int64_t> Number = Value.integer();
  return Number && *Number != 0 && *Number != -1 && *Number <= Largest &&
         !findStep(Value.Path, [](const Step &At) {
           return At.At.text().starts_with_insensitive("0x");
         });
}

static bool mayExceedAByte(const Size &Value) {
  const Symbol *Alone = Value.Shape.asSymbol();
  return Alone && Alone->Kind == Symbol::Input &&
         !findStep(Value.Path,
                   [](const Step &At) { return At.Of && At.Of->Size == 1; });
}

static void checkValue(Context &C, const Transfer &T) {
  auto Report = [&](Phrase Message) -> Suspicion & {
    return C.report(T, Evidence::SetValue, T, T.Value.Path, std::move(Message));
  };
  const std::string Name = quoted(T.Name);
  const bool SetsBytes = T.WidthUnit == api::Unit::Bytes;
  if (T.ValueIsFloating) {
    Report(phrase("{it} is a floating-point number, but {0} converts it to an "
                  "integer{1}",
                  Name, SetsBytes ? " and repeats its low byte" : ""));
    return;
  }
  if (!SetsBytes)
    return;
  std::optional<int64_t> Number = T.Value.integer();
  const Element Held = elementOf(T.Dst);
  if (Number && !isBytePattern(*Number)) {
    Report(phrase("the value is {0}, but {1} repeats only its low byte, {2}",
                  *Number, Name, *Number & UINT8_MAX));
    return;
  }
  if (Held.Bytes < 2 || !isNumber(Held.Of) || T.Width.is(1))
    return;
  const bool IsWide = mayExceedAByte(T.Value);
  const Transfer *Counting = IsWide ? useAsCount(C, T.Value.Shape) : nullptr;
  // A wrapper may pass a byte pattern on, but not for one number.
  const bool SetsOneNumber =
      IsWide && T.Dimensions == 1 && T.Width.integer() == Held.Bytes;
  if (!Counting && !SetsOneNumber &&
      !(C.isStrict(T) && (IsWide || isSmallNumber(T.Value))))
    return;
  Suspicion &S = Report(phrase("{0} puts {it} in each byte, not in each {1}",
                               Name, quoted(Held.Name)));
  if (Counting)
    S.Because.push_back({Counting->At, "it is a count here"});
}

static void checkAll(Context &C) {
  // Fortran's cudaMemset sets whole elements.
  for (const Transfer &T : C.transfers())
    if (T.Does == api::Action::Set && !isFortran(T.In) && !checkExchanged(C, T))
      checkValue(C, T);
}

template <> Rule declare<Checks::MemsetValue>() {
  return Rule("cuda-memset-value",
              "a set whose value is no byte pattern, or is the size", checkAll)
      .hasStrict();
}

} // namespace cudatidy::rules
