// cuda-elements-as-bytes
#include "diagnose/Rule.h"

namespace cudatidy::rules {
namespace {

using api::Unit;

Suspicion &report(Context &C, const Transfer &T, const std::string &Slot,
                  const Size &Wrong, const Count &Why) {
  std::optional<int64_t> Bytes = integerOf(Why.Element);
  Suspicion &S =
      C.report(T, Slot, Wrong.Path,
               phrase("{it} counts elements{0}, but {1} takes its {2} in bytes",
                      Bytes ? phrase(" of {0} bytes", *Bytes) : "",
                      quoted(T.Name), Slot));
  S.Because.push_back(Why.Shown);
  if (Why.Certain)
    S.Cure = scaleBy(Remedy::Multiply, Why.Element, Why.Example,
                     {T.Dst.memory().To, T.Src.memory().To});
  return S;
}

void checkWidth(Context &C, const Transfer &T) {
  if (std::optional<Count> Why =
          unitOf(C, {Quantity::Width, T.Width, T, nullptr, C.isStrict(T)}))
    corrected(report(C, T, T.Dimensions > 1 ? "width" : "size", T.Width, *Why))
        .Width = T.Width.Shape * Why->Element;
}

void checkSide(Context &C, const Transfer &T, const Side &Each) {
  auto Check = [&](Quantity::RoleType Role, Size Endpoint::*Part,
                   const char *Name) {
    const Size &Value = Each.Is.*Part;
    if (std::optional<Count> Why =
            Value.isKnown() ? unitOf(C, {Role, Value, T, &Each, C.isStrict(T)})
                            : std::nullopt)
      corrected(report(C, T, Each.Prefix + Name, Value, *Why)).*Each.Member.*
          Part = Value.Shape * Why->Element;
  };
  if (T.PitchUnit == Unit::Bytes && !Each.Is.isArray() && !T.isOneRow())
    Check(Quantity::Pitch, &Endpoint::Pitch, "pitch");
  if (T.xUnit(Each.Is) == Unit::Bytes && !Each.Is.X.is(0))
    Check(Quantity::XOffset, &Endpoint::X, "x offset");
  if (const Polynomial Scale = scaleMissingFromOffset(T, Each); Scale.isValid())
    (corrected(C.report(T, Each.Prefix + "offset", nullptr,
                        phrase("the {0}pointer moves by bytes, but its offset "
                               "lacks the factor {1} that the size has",
                               Each.Prefix, amount({Scale, T.Width.Path})))).*
     Each.Member)
        .Linear.Offset = T.widthInBytes();
}

/// A thread's or a loop's number that moves a byte offset by single bytes.
const Symbol *unitIndex(const Event &Op, const Polynomial &Offset) {
  return Offset.find([&](const Symbol &S) {
    // `i - i % 4` moves in whole words.
    if (S.Kind != Symbol::Index || Offset.strideOf(&S) != 1 ||
        dependsOn(Offset - Polynomial(&S), &S))
      return false;
    // Any test but a plain bound may pick out the aligned ones.
    for (const Guard *G = Op.Guards.get(); G; G = G->Older.get())
      if (dependsOn(G->Left.Shape, &S) && G->Test->Operator != '<')
        return false;
    return true;
  });
}

/// The terms of \p Offset that vary and that nothing has scaled.
Polynomial columnPart(const Polynomial &Offset) {
  Polynomial Part;
  for (const Term &T : Offset.terms())
    if (!byteDegree(T) && varies(Polynomial(T)))
      Part = Part + Polynomial(T);
  return Part;
}

void checkSurface(Context &C, const Transfer &T) {
  std::optional<int64_t> Bytes = T.ElementBytes.integer();
  if (!Bytes || *Bytes < 2 || !unitIndex(T, T.Dst.X.Shape))
    return;
  Suspicion &S = report(C, T, "x", T.Dst.X,
                        {T.ElementBytes.Shape, {}, T.ElementBytes.Path});
  corrected(S).Dst.X = T.Dst.X.Shape * T.ElementBytes.Shape;
}

/// A GPU faults on a load or store that is not aligned to its size.
void checkAccess(Context &C, const Access &A) {
  const Polynomial &Offset = A.Where.Offset.Shape;
  unsigned Bytes = A.Where.To.Bytes;
  const Symbol *Column =
      A.OnDevice && A.Aligned ? unitIndex(A, Offset) : nullptr;
  if (!Column || C.Run.AlignmentTested.contains(A.Where.Into.get()))
    return;
  Suspicion &S = C.report(
      A, "offset", A.Where.Offset.Path,
      phrase("{it} counts elements, but is added to a byte address from "
             "which {0} is accessed",
             quoted(pointeeName(A.Where))));
  S.Within = Column;
  Polynomial Part = columnPart(Offset);
  correctedAccess(S).Where.Offset = Offset - Part + Part * C.sizeOf(Bytes);
}

} // namespace

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    if (T.Does == api::Action::Surface) {
      checkSurface(C, T);
    } else if (!isUnrelatedHostMemory(T, C)) {
      if (T.WidthUnit == Unit::Bytes)
        checkWidth(C, T);
      for (const Side &Each : sidesOf(T))
        checkSide(C, T, Each);
    }
  }
  for (const Access &A : C.Run.all<Access>())
    checkAccess(C, A);
}

template <> Rule declare<Checks::ElementsAsBytes>() {
  return Rule("cuda-elements-as-bytes", "an element count where bytes belong",
              checkAll)
      .judgesAlone()
      .supersedes(Checks::BytesAsElements)
      .explains(Layout)
      .excusedOnlyOnSameMemory()
      .neutralPaths([](const Transfer &T) { return T.Width.is(0); })
      .seesInferredUnits(Rule::UnderStrict);
}

} // namespace cudatidy::rules
