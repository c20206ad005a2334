// cuda-ignored-pitch
#include "diagnose/Rule.h"

namespace cudatidy::rules {

/// Pitched memory of several rows, whose pitch the program uses elsewhere. If
/// it never does, the memory is one flat arena.
static bool hasPaddedRows(const Context &C, const Buffer *B, const Event &Op) {
  return B && B->Kind == Buffer::Pitched && C.usage(B).HonoursPitch &&
         !(B->Rows.is(1) && B->Slices.is(1)) &&
         !isTested(Op, B->Pitch.Shape.asSymbol());
}

static void explain(Suspicion &S, const Context &C, const Buffer &B) {
  S.worksIfAligned(B.Width.Shape);
  S.Because.push_back(allocationOf(B));
  S.Because.push_back({C.usage(&B).HonoursPitch, "its pitch is used here"});
}

/// How many whole rows \p Bytes is, if it is more than one.
static Polynomial rowsIn(const Polynomial &Bytes, const Buffer &B) {
  Polynomial Rows = valueOf(Bytes) / valueOf(B.Width.Shape);
  if (holdsPitch(Bytes) || !Rows.isValid())
    return Polynomial::invalid();
  if (std::optional<int64_t> Count = Rows.asInteger())
    return *Count > 1 ? Rows : Polynomial::invalid();
  // With constant rows, any multiple of an unknown would divide.
  Polynomial Shown = Bytes / B.Width.Shape;
  bool Whole = byteDegree(Shown) == 0 &&
               !Shown.find([&](const Symbol &S) { return S.IsBytes; });
  return Whole || sameValue(Rows, B.Rows.Shape * B.Slices.Shape)
             ? Rows
             : Polynomial::invalid();
}

/// The index that steps \p Offset from row to row by the logical width.
static const Symbol *packedRowIndex(const Polynomial &Offset, const Buffer &B) {
  if (holdsPitch(Offset))
    return nullptr;
  return Offset.find([&](const Symbol &S) {
    Polynomial Stride = Offset.strideOf(&S);
    // One element to a row would make every column index look like this.
    return S.Kind == Symbol::Index && sameValue(Stride, B.Width.Shape) &&
           (!Stride.asSymbol() || Stride.asSymbol()->Kind != Symbol::SizeOf);
  });
}

/// \p Offset with the pitch in place of the width in each step across rows.
static Polynomial repitched(const Polynomial &Offset, const Buffer &B) {
  Polynomial Right = Offset;
  for (const Symbol *S : Offset.symbols()) {
    Polynomial Stride = Offset.strideOf(S);
    Polynomial Rows = valueOf(Stride) / valueOf(B.Width.Shape);
    if (S->Kind == Symbol::Index && Rows.isValid() && !Rows.isZero() &&
        byteDegree(Rows) == 0)
      Right = Right + Polynomial(S) * (Rows * B.Pitch.Shape - Stride);
  }
  return Right;
}

static void checkAccess(Context &C, const Access &A) {
  const Buffer *B = A.Where.Into.get();
  const Polynomial &Offset = A.Where.Offset.Shape;
  if (!hasPaddedRows(C, B, A) || holdsPitch(Offset))
    return;
  const Symbol *Row = packedRowIndex(Offset, *B);
  auto Bounds = boundsOf(A);
  // A guard may keep all of a wider grid within the first row.
  for (const Guard *G = A.Guards.get(); G && Row; G = G->Older.get())
    if (G->Holds && G->Left.Shape.mentions(Row) &&
        G->Left.Shape.strideOf(Row) != 1 &&
        sameValue(G->Right.Shape * C.sizeOf(A.Where.To.Bytes), B->Width.Shape))
      return;
  const Bound *Flat = llvm::find_if(Bounds, [&](const Bound &Each) {
    return integerOf(Each.Stride) &&
           sameValue(Each.Stride * Each.Limit.Shape,
                     B->Width.Shape * B->Rows.Shape * B->Slices.Shape);
  });
  if (!Row && Flat == Bounds.end())
    return;
  Suspicion &S = C.report(
      A, "index", A.Where.Offset.Path,
      phrase("{0} has padded rows but is indexed as if they were packed",
             nameOf(*B)));
  S.At = A.At;
  explain(S, C, *B);
  Polynomial Stride = Row ? Offset.strideOf(Row) : Polynomial();
  S.Within = Stride.find([](const Symbol &Part) { return !Part.IsBytes; });
  if (!S.Within)
    S.Culprit = nullptr;
  Polynomial Padding = B->Pitch.Shape - B->Width.Shape;
  correctedAccess(S).Where.Offset =
      Row ? repitched(Offset, *B)
          : Offset + Padding *
                         Polynomial(C.Symbols.quotient(Offset, B->Width.Shape));
}

static void checkFlatCall(Context &C, const Transfer &T, const Side &Each) {
  const Buffer &B = *Each.Is.buffer();
  const Polynomial &Offset = Each.Is.Linear.Offset.Shape;
  Polynomial Rows = rowsIn(T.widthInBytes(), B);
  if (!Rows.isValid() && !packedRowIndex(Offset, B))
    return;
  Suspicion &S = C.report(
      T, "layout", nullptr,
      phrase("{0} has padded rows, but {1} {2} it as if they were packed",
             nameOf(B), quoted(T.Name),
             T.Does == api::Action::Set ? "sets"
             : &Each.Is == &T.Dst       ? "writes"
                                        : "reads"));
  explain(S, C, B);
  Transfer &Right = corrected(S);
  if (!Rows.isValid()) {
    (Right.*Each.Member).Linear.Offset = repitched(Offset, B);
    return;
  }
  Right.Call = api::findFunction(T.Does == api::Action::Set ? "cudaMemset2D"
                                 : T.Dst.isArray() ? "cudaMemcpy2DToArray"
                                 : T.Src.isArray() ? "cudaMemcpy2DFromArray"
                                                   : "cudaMemcpy2D",
                                 8);
  Right.Traits = 0;
  Right.Dimensions = 2;
  Right.WidthUnit = api::Unit::Bytes;
  Right.Width = B.Width;
  Right.Height = Rows;
  for (Endpoint *Either : {&Right.Dst, &Right.Src})
    Either->Pitch = hasPaddedRows(C, Either->buffer(), T)
                        ? Either->buffer()->Pitch
                        : B.Width;
}

static void checkRows(Context &C, const Transfer &T, const Side &Each) {
  const Buffer &B = *Each.Is.buffer();
  Polynomial Pitch = T.pitchInBytes(Each.Is);
  bool Omitted = T.has(api::ZeroMeansPacked) && Pitch.isZero();
  if (!Omitted && !sameValue(Pitch, B.Width.Shape))
    return;
  Suspicion &S = C.report(
      T, Each.Prefix + "pitch", Each.Is.Pitch.Path,
      Omitted ? phrase("the {0}pitch is left 0, which means packed, but "
                       "{1} has padded rows",
                       Each.Prefix, nameOf(B))
              : phrase("{it} is the width of the rows of {0}, but {1} needs "
                       "their pitch",
                       nameOf(B), quoted(T.Name)));
  explain(S, C, B);
  (corrected(S).*Each.Member).Pitch =
      T.PitchUnit == api::Unit::Bytes ? B.Pitch.Shape
                                      : B.Pitch.Shape / T.ElementBytes.Shape;
}

/// The bytes that \p Padded rounds up, if it is `(bytes + a - 1) / a * a`.
static Polynomial unpadded(const Symbol &Padded) {
  std::optional<int64_t> Grain = integerOf(Padded.Right);
  return Padded.Kind == Symbol::Quotient && Grain
             ? valueOf(Padded.Left) - (*Grain - 1)
             : Polynomial::invalid();
}

/// A flat copy across rows that the program pads by itself.
static void checkPaddedByHand(Context &C, const Transfer &T, const Side &Each) {
  const Buffer *B = Each.Is.buffer();
  if (!B || B->Kind != Buffer::Linear || T.Dimensions > 1 ||
      T.Does != api::Action::Copy || !Each.Is.Linear.Offset.is(0))
    return;
  const Symbol *Padded = B->Bytes.Shape.find(
      [](const Symbol &S) { return S.Kind == Symbol::Quotient; });
  if (!Padded)
    return;
  const Polynomial Row = unpadded(*Padded);
  const Polynomial Pitch = Polynomial(Padded) * valueOf(Padded->Right);
  const Polynomial Rows = valueOf(B->Bytes.Shape) / Pitch;
  if (!Row.isValid() || !sameValue(T.widthInBytes(), Row * Rows))
    return;
  // Memory that is only rounded up for its size has no rows.
  for (const Advance &A : C.Run.all<Advance>()) {
    if (A.Base.Into.get() != B || !A.Count.Shape.mentions(Padded))
      continue;
    const Polynomial Scale = std::max(B->Holds.Bytes, 1U);
    const bool CountsElements = byteDegree(Padded->Left) == 0;
    const Polynomial Unit = CountsElements ? Scale : 1;
    if (Rows / Unit == 1)
      return;
    Suspicion &S = C.report(
        T, "layout", nullptr,
        phrase("{0} has padded rows, but {1} {2} it as if they were packed",
               nameOf(*B), quoted(T.Name),
               &Each.Is == &T.Dst ? "writes" : "reads"));
    S.Because = {allocationOf(*B), {A.At, "a padded row is skipped here"}};
    Transfer &Right = corrected(S);
    Right.Call = api::findFunction("cudaMemcpy2D", 8);
    Right.Traits = 0;
    Right.Dimensions = 2;
    Right.Width = Right.Dst.Pitch = Right.Src.Pitch = Row * Unit;
    Right.Height = Rows / Unit;
    (Right.*Each.Member).Pitch = Pitch * Unit;
    return;
  }
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers())
    for (const Side &Each : sidesOf(T)) {
      checkPaddedByHand(C, T, Each);
      if (T.isAllocation() || !hasPaddedRows(C, Each.Is.buffer(), T))
        continue;
      if (T.Dimensions > 1 && !T.isOneRow())
        checkRows(C, T, Each);
      else if (T.Does == api::Action::Copy || T.Does == api::Action::Set)
        checkFlatCall(C, T, Each);
    }
  for (const Access &A : C.Run.all<Access>())
    checkAccess(C, A);
}

template <> Rule declare<Checks::IgnoredPitch>() {
  return Rule("cuda-ignored-pitch", "pitched memory used as if it were packed",
              checkAll)
      .supersedes(Checks::IncompleteParams);
}

} // namespace cudatidy::rules
