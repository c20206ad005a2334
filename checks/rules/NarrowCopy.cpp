// cuda-narrow-copy
#include "api/Cudafor.h"
#include "diagnose/Rule.h"

namespace cudatidy::rules {

// Up to this pitch the rows are the fields of small structs, not a face.
constexpr int64_t MaxStructBytes = 128;
// From this size on, a call's own cost no longer matters.
constexpr int64_t LongRowBytes = 64 * 1024;

/// A count known only at run time is many if it is a whole axis of a buffer.
static bool isMany(const Transfer &T, const Polynomial &Count, int64_t Least) {
  if (std::optional<int64_t> Known = integerOf(Count))
    return *Known >= Least;
  return Count.asTerm() && !varies(Count) &&
         llvm::any_of(sidesOf(T), [&](const Side &Each) {
           const Buffer *B = Each.Is.buffer();
           if (!B || B->Kind == Buffer::Foreign)
             return false;
           // The side that is gathered from is larger than the copy.
           Polynomial Whole =
               B->Kind == Buffer::Array
                   ? B->Rows.Shape * (B->Slices.is(0) ? 1 : B->Slices.Shape)
                   : B->Bytes.Shape;
           return (Each.Is.isArray() || T.Dimensions == 1 ||
                   !sameValue(T.pitchInBytes(Each.Is), T.widthInBytes())) &&
                  !Count.find([&](const Symbol &S) {
                    return !S.Definition.asInteger() && !Whole.mentions(&S);
                  });
         });
}

static void checkNarrowRows(Context &C, const Transfer &T) {
  std::optional<int64_t> Width = integerOf(T.widthInBytes());
  Polynomial Rows = T.Height.Shape * T.Depth.Shape;
  if (!Width || *Width < 1 || *Width > C.option("MaxRowBytes", T) ||
      !isMany(T, Rows, C.option("MinRows", T)))
    return;
  auto Sides = sidesOf(T);
  const Side *Sparse = llvm::find_if(Sides, [&](const Side &Each) {
    Polynomial Pitch = T.pitchInBytes(Each.Is);
    return Each.Is.isLinear() && Pitch.isValid() && !Pitch.isZero() &&
           (!Pitch.asSymbol() || Pitch.asSymbol()->Kind != Symbol::SizeOf) &&
           integerOf(Pitch).value_or(INT64_MAX) > MaxStructBytes;
  });
  if (Sparse == Sides.end())
    return;
  Suspicion &S = C.report(
      T, "width", T.Width.Path,
      phrase("{0} moves {1} rows of only {2} bytes, which is many times "
             "slower than long rows; pack them with a kernel and copy "
             "them in one piece",
             quoted(T.Name), amount(Rows), *Width));
  S.At = T.At;
  if (Sparse->Is.buffer())
    S.Because.push_back(allocationOf(*Sparse->Is.buffer()));
  S.Proof.Expected = Evidence::Slow;
  Transfer &Right = corrected(S);
  Right.Call = api::findFunction("cudaMemcpy", 4);
  Right.Traits = 0;
  Right.Dimensions = 1;
  Right.WidthUnit = api::Unit::Bytes;
  Right.Width = T.widthInBytes() * Rows;
  Right.Height = Right.Depth = Size(1);
}

static void checkRowLoop(Context &C, const Transfer &T) {
  const Loop *L = T.Within.get();
  Polynomial Width = T.widthInBytes();
  // Other work in the loop, or a test in it, may be why it is a loop.
  if (!L || L->Operations != 1 || !Width.isValid() || varies(Width) ||
      integerOf(Width) >= LongRowBytes || !T.Guards ||
      !T.Guards->Left.Shape.mentions(L->Pass) ||
      isTested(T.Guards->Older.get(), L->Pass) ||
      !isMany(T, L->Pass->Left, C.option("MinLoopRows", T)))
    return;
  Transfer Right = T;
  for (const Side &Each : sidesOf(T)) {
    const Polynomial &Offset = Each.Is.Linear.Offset.Shape;
    Polynomial Pitch = Offset.strideOf(L->Pass);
    Polynomial First = Offset - Pitch * Polynomial(L->Pass);
    if (!Each.Is.isLinear() || !Each.Is.buffer() ||
        Each.Is.buffer()->IsTableRow || !Pitch.isValid() || Pitch.isZero() ||
        varies(Pitch) || dependsOn(First, L->Pass) ||
        llvm::any_of(Pitch.terms(),
                     [](const Term &P) { return P.Numerator < 0; }))
      return;
    (Right.*Each.Member).Pitch = Pitch;
    (Right.*Each.Member).Linear.Offset = First;
  }
  // Chunks that follow each other on both sides are split on purpose.
  if (sameValue(Right.Dst.Pitch.Shape, Right.Src.Pitch.Shape) &&
      sameValue(Right.Dst.Pitch.Shape, Width))
    return;
  Suspicion &S = C.report(
      T, "rows", nullptr,
      phrase("this copies {0} evenly spaced rows one call at a time; a "
             "single 2D copy is many times faster",
             amount(L->Pass->Left)));
  S.Because.push_back({L->At, "in this loop"});
  S.Proof.Expected = Evidence::Slow;
  Right.Call = api::findFunction("cudaMemcpy2D", 7);
  Right.Dimensions = 2;
  Right.Height = L->Pass->Left;
  Right.Within = nullptr;
  corrected(S) = std::move(Right);
}

/// A call that is out of sight gives a variable a new symbol, though it hardly
/// changes one that an array was shaped by; so equal names excuse.
static bool isPartOf(const Size &Taken, const Size &Whole) {
  auto IsUntraced = [](const Symbol &S) {
    return S.IsElements || (S.Kind == Symbol::Input && S.Name.empty());
  };
  return Taken.isKnown() && Whole.isKnown() &&
         !sameValue(Taken.Shape, Whole.Shape) &&
         spell(Taken.Shape) != spell(Whole.Shape) &&
         !Taken.Shape.find(IsUntraced) && !Whole.Shape.find(IsUntraced);
}

/// An assignment of a section in Fortran.
static void checkSectionCopy(Context &C, const Transfer &T) {
  if (T.Call != &api::sectionCopy() || T.Depth.is(1) || T.Height.is(1))
    return;
  for (const Side &Each : sidesOf(T)) {
    const Buffer *B = Each.Is.buffer();
    if (!B || B->Kind == Buffer::Foreign || !isPartOf(T.Width, Each.Is.Pitch) ||
        !isPartOf(T.Height, Each.Is.SliceRows))
      continue;
    Suspicion &S = C.report(
        T, "section", nullptr,
        phrase("this section is partial in the first two dimensions of "
               "{0}, so no single 2D copy can move it; assign 2D "
               "sections in a loop over the other dimensions",
               nameOf(*B)));
    S.Because.push_back(allocationOf(*B));
    S.Proof.Expected = Evidence::Slow;
    return;
  }
}

static void checkAll(Context &C) {
  for (const Transfer &Any : C.Run.all<Transfer>())
    checkSectionCopy(C, Any);
  for (const Transfer &T : C.transfers()) {
    if (T.Does != api::Action::Copy || T.has(api::Strided))
      continue;
    if (T.Dimensions > 1)
      checkNarrowRows(C, T);
    else if (!T.has(api::GraphNode) && !T.has(api::Batch))
      checkRowLoop(C, T);
  }
}

template <> Rule declare<Checks::NarrowCopy>() {
  return Rule("cuda-narrow-copy", "many short rows, or one call for each row",
              checkAll)
      .severity(Severity::Note)
      .option("MaxRowBytes", 16)
      .option("MinRows", 65536)
      .option("MinLoopRows", 16);
}

} // namespace cudatidy::rules
