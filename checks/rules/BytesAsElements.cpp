// cuda-bytes-as-elements
#include "diagnose/Bounds.h"

namespace cudatidy::rules {

using api::Action;
using api::Unit;

static Remark scalingOf(const Size &S) {
  const Step *Scaled = findStep(S.Path, [](const Step &Each) {
    return Each.Kind == Step::SizeOf && Each.At;
  });
  return {Scaled ? Scaled->At : Site(), "this makes it a number of bytes"};
}

/// The size of the elements that \p Wrong should count, if that is above 1.
static Polynomial elementFor(Context &C, const Transfer &T, const Size &Wrong) {
  if (byteDegree(Wrong.Shape) != 1 || T.ElementBytes.is(1) || countsBits(Wrong))
    return Polynomial::invalid();
  const Symbol *Scale = scaleOf(Wrong.Shape);
  bool Declared = Wrong.Shape.find(
      [](const Symbol &S) { return S.IsBytes && S.Kind != Symbol::SizeOf; });
  if (std::optional<int64_t> Bytes = T.ElementBytes.integer()) {
    // A constant of another type's size may be meant for anything.
    bool Fits = Scale && (Scale->Definition == *Bytes ||
                          Wrong.Shape.symbols().size() > 1);
    return Fits       ? Polynomial(Scale)
           : Declared ? C.sizeOf(*Bytes)
                      : Polynomial::invalid();
  }
  if (Scale && T.ElementBytes.Shape == Polynomial(Scale))
    return Polynomial(Scale);
  if (T.Name != T.Call->Name && T.Does == Action::Bind)
    return Scale ? Polynomial(Scale)
           : Declared && T.Dst.memory().To.Bytes > 1
               ? C.sizeOf(T.Dst.memory().To.Bytes)
               : Polynomial::invalid();
  // The array is out of sight; the other side's type or rows stand for it.
  for (const Side &Each : sidesOf(T))
    if (Scale && Each.Is.isLinear() &&
        (Scale->Definition == Each.Is.Linear.To.Bytes ||
         (&Wrong != &T.Width && !byteDegree(T.Width.Shape).value_or(1) &&
          scaleOf(Each.Is.Pitch.Shape) == Scale)))
      return Polynomial(Scale);
  return Polynomial::invalid();
}

namespace {
/// One size of a transfer, which can be found again in a copy of it.
struct Slot {
  std::string Name;
  std::function<Size &(Transfer &)> In;
  const Size &of(const Transfer &T) const {
    return In(const_cast<Transfer &>(T));
  }
};
} // namespace

static Slot slot(std::string Name, Size Transfer::*Member) {
  return {std::move(Name), [=](Transfer &T) -> Size & { return T.*Member; }};
}

static Slot slot(const Side &Each, const char *Name, Size Endpoint::*Member) {
  return {Each.Prefix + Name,
          [Which = Each.Member, Member](Transfer &T) -> Size & {
            return T.*Which.*Member;
          }};
}

static Suspicion &report(Context &C, const Transfer &T, const Slot &Which,
                         const Polynomial &Excess, Phrase Message) {
  const Size &Wrong = Which.of(T);
  Suspicion &S = C.report(T, Which.Name, Wrong.Path, std::move(Message));
  S.Because.push_back(scalingOf(Wrong));
  S.Cure = scaleBy(Remedy::Divide, Excess, Wrong.Path,
                   {T.Dst.memory().To, T.Src.memory().To});
  Which.In(corrected(S)) = Wrong.Shape / Excess;
  return S;
}

static void checkElements(Context &C, const Transfer &T, const Slot &Which) {
  Polynomial Element = elementFor(C, T, Which.of(T));
  if (!Element.isValid())
    Element = literalScale(T, Which.of(T));
  if (!Element.isValid())
    return;
  Suspicion &S = report(
      C, T, Which, Element,
      phrase("{it} is in bytes, but {0} takes its {1} in elements{2}",
             quoted(T.Name), Which.Name,
             T.has(api::ArrayCountsElements) ? " when an array takes part"
                                             : ""));
  if (T.ElementBytes.integer() && !sameValue(T.ElementBytes.Shape, Element))
    S.Cure = {};
  for (const Side &Each : sidesOf(T))
    if ((Each.Is.isArray() || Element.asInteger()) && Each.Is.buffer() &&
        !T.isAllocation())
      S.Because.push_back(allocationOf(*Each.Is.buffer()));
}

static void checkRows(Context &C, const Transfer &T, const Slot &Which,
                      Size Buffer::*Length, llvm::StringRef Counts) {
  const Polynomial &Shape = Which.of(T).Shape;
  const Symbol *Scale = scaleOf(Shape);
  if (!Scale || countsBits(Which.of(T)))
    return;
  // A pitched allocation that serves as a flat arena may be scaled anywhere,
  // and bytes may be gathered one to a row.
  bool Proven =
      T.Does == Action::AllocateArray ||
      (T.Does != Action::AllocatePitched && Shape != Polynomial(Scale) &&
       scaleOf(T.widthInBytes()) == Scale);
  for (const Side &Each : sidesOf(T))
    if (const Buffer *B = Each.Is.buffer(); B && !T.isAllocation()) {
      // With the width scaled too, one side that is not sized so is enough.
      bool IsSizedSo =
          (B->*Length).Shape.mentions(Scale) && B->Kind != Buffer::Array;
      if (IsSizedSo && !(Proven && Each.Other.buffer() &&
                         byteDegree(Each.Other.buffer()->Bytes.Shape) == 1))
        return;
      Proven |= (B->*Length).Shape * Polynomial(Scale) == Shape;
    }
  if (Proven)
    report(C, T, Which, Polynomial(Scale),
           phrase("{it} is in bytes, but {0} takes its {1} in {2}",
                  quoted(T.Name), Which.Name, Counts));
}

static void checkScaledTwice(Context &C, const Transfer &T, const Slot &Which,
                             llvm::ArrayRef<const Buffer *> Buffers) {
  const Polynomial &Shape = Which.of(T).Shape;
  const Symbol *Scale = scaleOf(Shape);
  if (!Scale || byteDegree(Shape) != 2 || countsBits(Which.of(T)))
    return;
  Polynomial Once = Shape / Polynomial(Scale);
  const Span *Shown = nullptr;
  // A mask's pitch times sizeof(float) does suit a float image made so.
  bool Sized = false;
  for (const Buffer *B : Buffers)
    for (const Span &Each : C.usage(B).Spans) {
      if (Each.Kind == Span::Allocated && Each.Bytes.Shape == Once)
        Shown = &Each;
      Sized |=
          Each.Kind == Span::Allocated && byteDegree(Each.Bytes.Shape) == 2;
    }
  const Symbol *Pitch = pitchIn(Shape);
  bool IsDeclaredBytes = Once.asSymbol() && Once.asSymbol()->IsBytes &&
                         Once.asSymbol()->Kind == Symbol::Input;
  bool Evident = Shape.terms().front().powerOf(Scale) == 2 || IsDeclaredBytes ||
                 (Pitch && Pitch->Left.mentions(Scale) && !Sized);
  if (!Shown && (!Evident || T.isAllocation() || Sized))
    return;
  Suspicion &S = report(
      C, T, Which, Polynomial(Scale),
      phrase("{it} is scaled to bytes twice, so the {0} that {1} gets is "
             "{2} times too large",
             Which.Name, quoted(T.Name), amount(Polynomial(Scale))));
  S.Because.clear();
  if (Shown)
    S.Because.push_back({Shown->At, "the memory has its size from here"});
  // If a helper scales, the mistake is to hand it bytes: look past its scaling.
  const Step *Last = findStep(
      S.Culprit, [](const Step &Each) { return Each.Kind == Step::Computed; });
  if (!Last)
    return;
  for (const Route &Operand : {Last->From, Last->Other})
    if (Operand && Operand->Shape.mentions(Scale) &&
        findStep(Operand, [&](const Step &Each) {
          return Each.Kind == Step::Passed && Each.Shape == Operand->Shape;
        })) {
      S.Culprit = Operand;
      S.Cure = {};
      S.Because.push_back({Last->At, "it is scaled again here"});
      S.Message = phrase("{it} is in bytes already, but is scaled again for "
                         "the {0} that {1} gets",
                         Which.Name, quoted(T.Name));
      if (const Step *Argument = findStep(Operand, [](const Step &Each) {
            return Each.Kind == Step::Passed;
          }))
        S.At = Argument->At;
    }
}

static void checkTransfer(Context &C, const Transfer &T) {
  Slot Width = slot(T.Dimensions > 1 ? "width" : "size", &Transfer::Width);
  if (T.WidthUnit == Unit::Elements)
    checkElements(C, T, Width);
  else if (T.WidthUnit == Unit::Bytes)
    checkScaledTwice(C, T, Width, {T.Dst.buffer(), T.Src.buffer()});
  checkRows(C, T, slot("height", &Transfer::Height), &Buffer::Rows, "rows");
  checkRows(C, T, slot("depth", &Transfer::Depth), &Buffer::Slices, "slices");
  for (const Side &Each : sidesOf(T)) {
    // A pointer's x is known to count elements only where that was measured.
    if (T.xUnit(Each.Is) == Unit::Elements &&
        (Each.Is.isArray() || T.Call->Rests == api::Basis::Measured))
      checkElements(C, T, slot(Each, "x offset", &Endpoint::X));
    checkRows(C, T, slot(Each, "y offset", &Endpoint::Y), &Buffer::Rows,
              "rows");
    if (!Each.Is.isLinear() || T.isOneRow())
      continue;
    Slot Pitch = slot(Each, "pitch", &Endpoint::Pitch);
    if (T.PitchUnit == Unit::Elements)
      checkElements(C, T, Pitch);
    else
      checkScaledTwice(C, T, Pitch, {Each.Is.buffer()});
    if (!T.Depth.is(1))
      checkRows(C, T, slot(Each, "slice height", &Endpoint::SliceRows),
                &Buffer::Rows, "rows");
  }
}

/// `floats[sizeof(int) * word + byte]` gives each byte of a packed word an
/// element.
static bool unpacksBytes(const Advance &A, const Polynomial &Scale) {
  return A.Count.Shape.find([&](const Symbol &S) {
    return S.Kind == Symbol::Index && S.Left == Scale &&
           A.Count.Shape.strideOf(&S) == 1;
  }) && !findStep(A.Count.Path, [&](const Step &Each) {
           return Each.Kind == Step::SizeOf && Each.Name == A.Base.To.Name;
         });
}

/// `typed + n * sizeof(T)`, where the pointer scales by itself.
static void checkAdvance(Context &C, const Advance &A) {
  const Buffer *B = A.Base.Into.get();
  if (A.Base.To.Bytes < 2 || !B || holdsPitch(A.Count.Shape) ||
      (C.usage(B).Sides.empty() && B->Space != api::Space::Device))
    return;
  Polynomial Scale = C.sizeOf(A.Base.To.Bytes);
  Polynomial Scaled;
  for (const Term &T : A.Count.Shape.terms())
    if (T.powerOf(Scale.asSymbol()) == 1 && T.Factors.size() > 1 &&
        byteDegree(Polynomial(T)) == 1)
      Scaled = Scaled + Polynomial(T);
  // A row of bytes that a copy uses as its pitch is cuda-pitch-as-index's.
  if (Scaled.isZero() || countsBits(A.Count) || unpacksBytes(A, Scale) ||
      byteDegree(B->Bytes.Shape) == 2 ||
      llvm::any_of(C.usage(B).Spans, [&](const Span &Each) {
        return Each.Kind == Span::Pitch &&
               llvm::any_of(Scaled.terms(), [&](const Term &T) {
                 return isIndexProduct(Polynomial(T) / Each.Bytes.Shape);
               });
      }))
    return;
  Suspicion &S = C.report(
      A, A.Count.Shape - Scaled + Scaled / Scale,
      phrase("{it} is in bytes but moves a {0}, so it goes {1} times too far",
             quoted((pointeeName(A.Base) + " *").str()), A.Base.To.Bytes));
  S.Because.push_back(scalingOf(A.Count));
  if (Scaled == A.Count.Shape)
    S.Cure = scaleBy(Remedy::Divide, Scale, A.Count.Path, {A.Base.To});
}

/// `if (i < bytes) typed[i]`, where `bytes` is the whole buffer or row.
static void checkBound(Context &C, const Access &A) {
  const Buffer *B = A.Where.Into.get();
  auto Bounds = B && A.OnDevice ? boundsOf(A) : llvm::SmallVector<Bound, 3>();
  for (const Bound &Each : Bounds) {
    const Symbol *Scale = scaleOf(Each.Limit.Shape);
    if (!Scale || !Each.Limit.Path || Each.Stride != Polynomial(Scale) ||
        (Each.Limit.Shape != B->Bytes.Shape &&
         Each.Limit.Shape != B->Width.Shape) ||
        llvm::count_if(Bounds, [&](const Bound &Other) {
          return Other.Stride == Each.Stride;
        }) > 1)
      continue;
    Suspicion &S = C.report(
        A, "bound", Each.Limit.Path,
        phrase("{it} is in bytes but bounds an index into {0}, which runs "
               "{1} times too far",
               quoted(pointeeName(A.Where)), amount(Each.Stride)));
    S.Because.push_back(allocationOf(*B));
    if (const Step *Argument = findStep(Each.Limit.Path, [](const Step &P) {
          return P.Kind == Step::Passed;
        }))
      S.At = Argument->At;
    tightenBound(S, Each.Limit, Each.Limit.Shape / Each.Stride);
  }
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers())
    if (T.Does != Action::Allocate && T.Does != Action::Surface)
      checkTransfer(C, T);
  for (const Advance &A : C.Run.all<Advance>())
    checkAdvance(C, A);
  for (const Access &A : C.Run.all<Access>())
    checkBound(C, A);
}

template <> Rule declare<Checks::BytesAsElements>() {
  return Rule("cuda-bytes-as-elements",
              "bytes where elements, rows or slices belong", checkAll)
      .hasStrict()
      .supersedes(Checks::PitchAsIndex)
      .explains(Layout)
      .excusedOnlyOnSameMemory()
      .seesInferredUnits(Rule::UnderStrict);
}

} // namespace cudatidy::rules
