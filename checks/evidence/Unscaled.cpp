// Clues for sizes that no sizeof in sight ever scales.
#include "evidence/Clues.h"
#include "evidence/ElementTypes.h"

namespace cudatidy::evidence {

/// The one place where a name counts, and only as an excuse. The list is in
/// docs/checks/cuda-elements-as-bytes.md.
static bool isNamedLikeBytes(llvm::StringRef Written) {
  std::string Name = Written.lower();
  llvm::erase(Name, '_');
  return llvm::any_of(
      std::array{"byte", "pitch", "stride", "step", "sizeof", "bpp", "memsize",
                 "elemsize", "elementsize", "typesize", "itemsize",
                 "precision"},
      [&](const char *Word) { return llvm::StringRef(Name).contains(Word); });
}

/// Whether \p Value is a product of variables, none of which may hold a scale.
static bool isPlainCount(const Size &Value) {
  const Term *Product = Value.Shape.asTerm();
  return Product && byteDegree(Value.Shape) == 0 && !integerOf(Value.Shape) &&
         valueOf(Value.Shape).asTerm() &&
         valueOf(Value.Shape).asTerm()->Numerator % 2 &&
         llvm::all_of(runTimeFactors(*Product),
                      [](const Symbol *S) {
                        return S->Kind == Symbol::Input && !S->Name.empty();
                      }) &&
         !findStep(Value.Path, [](const Step &At) {
           bool IsVariable = At.Kind == Step::Read && At.Name.empty();
           return At.Kind == Step::SizeOf ||
                  (IsVariable && isNamedLikeBytes(At.At.text())) ||
                  (At.Kind == Step::Given && isNamedLikeBytes(At.Name));
         });
}

/// The elements of more than a byte that each typed side of \p T holds.
static std::optional<Element> commonElement(const Transfer &T) {
  std::optional<Element> Found;
  for (const Side &Each : sidesOf(T)) {
    const Element To = elementOf(Each.Is);
    if (!To.Bytes)
      continue;
    if (To.Bytes == 1 || To.Kind != Element::Data || Each.Is.isArray() ||
        (Each.Is.buffer() && Each.Is.buffer()->Holds.Bytes == 1) ||
        (Found && Found->Bytes != To.Bytes))
      return std::nullopt;
    Found = To;
  }
  return Found;
}

static Count countOf(const Survey &C, const Transfer &T, const Element &Held) {
  return {C.sizeOf(Held.Bytes),
          {T.Dst.buffer() && T.Dst.buffer()->At ? T.Dst.buffer()->At : T.At,
           "the memory holds " + quoted(Held.Name) +
               ", and nothing scales the size"},
          nullptr,
          /*Certain=*/false};
}

/// A constant that ends in the middle of a number.
std::optional<Count> partOfAnElement(const Survey &C, const Quantity &Q) {
  std::optional<Element> Held = commonElement(Q.In);
  std::optional<int64_t> Bytes = Q.Value.integer();
  // The low bytes of an integer are a narrower integer.
  if (!Held || !Held->IsFloating || !isNumber(Held->Of) || !Bytes ||
      *Bytes < 2 || *Bytes % Held->Bytes == 0 || Q.In.isAllocation() ||
      Q.In.Does == api::Action::Bind || hasStep(Q.Value.Path, Step::SizeOf))
    return std::nullopt;
  return countOf(C, Q.In, *Held);
}

/// `rows * cols` bytes between two `float *`, or rows of `nx` bytes.
std::optional<Count> neverScaled(const Survey &C, const Quantity &Q) {
  const Transfer &T = Q.In;
  std::optional<Element> Held = commonElement(T);
  if (!Held || T.isAllocation() || T.Does == api::Action::Bind ||
      !isPlainCount(Q.Value))
    return std::nullopt;
  // One variable alone may be a size, unless it is a row's with no padding.
  bool IsPackedRow = !T.isOneRow() && llvm::any_of(sidesOf(T), [&](auto &Each) {
    return Each.Is.Pitch.Shape == Q.Value.Shape;
  });
  bool IsPitchOfOther = Q.Role == Quantity::Pitch && !isPlainCount(T.Width);
  if (IsPitchOfOther ||
      (runTimeFactors(*Q.Value.Shape.asTerm()).size() < 2 && !IsPackedRow))
    return std::nullopt;
  return countOf(C, T, *Held);
}

/// The variables that two different products among the sizes of \p T share.
static llvm::SmallVector<const Symbol *, 2> scalesOf(const Transfer &T) {
  llvm::SmallVector<const Symbol *, 2> Found;
  const Term *Width = T.Width.Shape.asTerm();
  if (!Width || byteDegree(T.Width.Shape) != 0 ||
      runTimeFactors(*Width).size() < 2)
    return Found;
  for (const Symbol *S : runTimeFactors(*Width))
    for (const Side &Each : sidesOf(T))
      for (const Size *Other : {&Each.Is.Linear.Offset, &Each.Is.Pitch})
        for (const Term &Part : Other->Shape.terms())
          if (Part.powerOf(S) == 1 && runTimeFactors(Part).size() > 1 &&
              Polynomial(Part) != T.Width.Shape)
            Found.push_back(S);
  return Found;
}

static Count scaledBy(const Symbol *Scale, const Transfer &Shown) {
  return {Polynomial(Scale),
          {Shown.At,
           "this call scales its sizes by " + quoted(spell(Polynomial(Scale)))},
          nullptr,
          /*Certain=*/false};
}

/// `length`, where the same memory takes `length * each` and `at * each`.
std::optional<Count> scaledAtRunTime(const Survey &C, const Quantity &Q) {
  const Transfer &T = Q.In;
  if (!isPlainCount(Q.Value))
    return std::nullopt;
  if (Q.Role == Quantity::XOffset) {
    // Beside a width that is a product, an offset that is none.
    const Term *Width = T.Width.Shape.asTerm();
    auto Factors = runTimeFactors(Width ? *Width : Term());
    const Symbol *const *Scale =
        llvm::find_if(Factors, [](const Symbol *S) { return !S->GivenIn; });
    if (Factors.size() != 2 || Scale == Factors.end() ||
        !Q.Value.Shape.asSymbol() || byteDegree(T.Width.Shape) != 0 ||
        T.Width.Shape.mentions(Q.Value.Shape.asSymbol()))
      return std::nullopt;
    return scaledBy(*Scale, T);
  }
  for (auto [Other, Its] : llvm::ArrayRef(C.usage(Q.Of->Is.buffer()).Sides)
                               .take_front(limits::UsesSearched))
    for (const Symbol *Scale : scalesOf(*Other))
      if (Other->Width.Shape == Q.Value.Shape * Polynomial(Scale) &&
          !excludeEachOther(Other->Guards.get(), T.Guards.get()))
        return scaledBy(Scale, *Other);
  return std::nullopt;
}

Polynomial scaleMissingFromOffset(const Transfer &T, const Side &Each) {
  const Polynomial &Offset = Each.Is.Linear.Offset.Shape;
  const Polynomial Scale = T.widthInBytes() / Offset;
  const Symbol *Alone = Scale.asSymbol();
  // With one factor the offset may be a row, and the length some rows.
  bool IsLikeLength = Alone && Offset.asTerm() && !Offset.mentions(Alone) &&
                      Offset.asTerm()->Factors.size() > 1 &&
                      !Offset.find([](const Symbol &S) { return S.IsBytes; });
  return IsLikeLength && Each.Is.Linear.To.Bytes < 2 && T.Dimensions == 1 &&
                 (Alone->Kind == Symbol::Input || Alone->Kind == Symbol::SizeOf)
             ? Scale
             : Polynomial::invalid();
}

} // namespace cudatidy::evidence
