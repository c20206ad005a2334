// cuda-mismatched-pitch
#include "diagnose/Rule.h"

namespace cudatidy::rules {

/// \p Other is the pitch of rows that are provably not as wide as B's.
static bool isForeignPitch(const Context &C, const Symbol *Other,
                           const Buffer &B, const Event &Op) {
  if (!Other || B.Kind != Buffer::Pitched ||
      B.Pitch.Shape == Polynomial(Other) ||
      !provablyDiffer(Other->Left, B.Width.Shape) || isTested(Op, Other))
    return false;
  // A smaller pitch still works, if it is the only one used and fits the rows.
  return C.usage(&B).HonoursPitch ||
         provablyExceeds(Other->Left, B.Width.Shape);
}

static void noteLuckOfRounding(Suspicion &S, const Symbol &Other,
                               const Buffer &B) {
  std::optional<int64_t> Theirs = integerOf(Other.Left);
  std::optional<int64_t> Mine = B.Width.integer();
  if (Theirs && Mine && hasMeasuredPitch(B) &&
      llvm::alignTo(*Theirs, PitchAlignment) ==
          llvm::alignTo(*Mine, PitchAlignment))
    S.worksOnly("while both widths round up to the same pitch");
}

/// Packed memory that cannot hold the rows of \p T a device's pitch apart.
static bool isPackedFor(const Context &C, const Transfer &T, const Buffer &B,
                        const Symbol &Pitch) {
  if (B.Kind == Buffer::Foreign)
    return llvm::any_of(C.usage(&B).Spans, [&](const Span &Each) {
      return Each.Kind == Span::Pitch && !holdsPitch(Each.Bytes.Shape) &&
             sameValue(Each.Bytes.Shape, Pitch.Left);
    });
  Polynomial Rows = T.Height.Shape * T.Depth.Shape;
  return B.Kind != Buffer::Pitched && !holdsPitch(B.Bytes.Shape) &&
         (sameValue(B.Bytes.Shape, Pitch.Left * Rows) ||
          sameValue(B.Bytes.Shape, T.widthInBytes() * Rows));
}

/// For a window at `y * w + x` of a packed `w * h` image whose pitch is given
/// as the window's own width: the image's row.
static Polynomial rowOfOffset(const Transfer &T, const Endpoint &Is,
                              const Buffer &B) {
  const Term *Whole = B.Bytes.Shape.asTerm();
  const Polynomial &Offset = Is.Linear.Offset.Shape;
  const Symbol *Scale = Whole ? sizeOfIn(*Whole) : nullptr;
  if (B.Kind != Buffer::Linear || !Scale || Whole->Factors.size() != 3 ||
      Offset.terms().size() != 2 || Is.Pitch.Shape != T.Width.Shape ||
      !Is.Pitch.Shape.mentions(Scale) ||
      Is.Pitch.Shape.find([&](const Symbol &S) {
        return &S != Scale && B.Bytes.Shape.mentions(&S);
      }))
    return Polynomial::invalid();
  for (const Factor &F : Whole->Factors) {
    Polynomial Row = Polynomial(F.Base) * Polynomial(Scale);
    if (F.Base != Scale && !sameValue(Row, Is.Pitch.Shape) &&
        Offset.terms()[0].powerOf(F.Base) + Offset.terms()[1].powerOf(F.Base) ==
            1 &&
        !B.Bytes.Shape.find([&](const Symbol &S) {
          return &S != Scale && &S != F.Base && Offset.mentions(&S);
        }))
      return Row;
  }
  return Polynomial::invalid();
}

static Suspicion &report(Context &C, const Transfer &T, const Side &Each,
                         const Polynomial &Right, Phrase Message) {
  Suspicion &S = C.report(T, Each.Prefix + "pitch", Each.Is.Pitch.Path,
                          std::move(Message));
  if (const Buffer *B = Each.Is.buffer())
    S.Because.push_back(allocationOf(*B));
  (corrected(S).*Each.Member).Pitch =
      T.PitchUnit == api::Unit::Bytes ? Right : Right / T.ElementBytes.Shape;
  return S;
}

static bool checkSwapped(Context &C, const Transfer &T) {
  auto Belongs = [&](const Endpoint &Is, const Endpoint &Other) {
    return Is.buffer() && Is.buffer()->Kind == Buffer::Pitched &&
           Other.Pitch.Shape == Is.buffer()->Pitch.Shape &&
           Is.Pitch.Shape != Other.Pitch.Shape && Is.Pitch.isKnown();
  };
  auto Accepts = [&](const Endpoint &Is, const Endpoint &Other) {
    return Belongs(Is, Other) ||
           (Is.isLinear() && !holdsPitch(Other.Pitch.Shape) &&
            (!Is.buffer() || !holdsPitch(Is.buffer()->Bytes.Shape)));
  };
  // With no allocation in sight: each pitch came with the other pointer.
  auto CameWith = [](const Endpoint &Is, const Endpoint &Other) {
    const Buffer *B = Is.buffer();
    return B && B->GivenIn && Other.buffer() &&
           Other.buffer()->GivenIn != B->GivenIn &&
           Other.Pitch.Shape.asTerm() &&
           Other.Pitch.Shape.find([&](const Symbol &S) {
             // A factor that both have, such as an element's size, is of
             // neither.
             return S.GivenIn == B->GivenIn && !Is.Pitch.Shape.mentions(&S);
           });
  };
  // One side is enough if its struct declares the pitch, as cudaPitchedPtr
  // does.
  auto Declares = [&](const Endpoint &Is, const Endpoint &Other) {
    const Symbol *Own = Other.Pitch.Shape.asSymbol();
    return Own && Own->Kind == Symbol::Pitch && Is.buffer() && Own->GivenIn &&
           Own->GivenIn == Is.buffer()->GivenIn && Other.isLinear() &&
           byteDegree(Is.Pitch.Shape) == 1 &&
           sameValue(Is.Pitch.Shape, T.widthInBytes());
  };
  bool Crossed = (CameWith(T.Dst, T.Src) && CameWith(T.Src, T.Dst)) ||
                 Declares(T.Dst, T.Src) || Declares(T.Src, T.Dst);
  if (!Crossed && !(Belongs(T.Dst, T.Src) && Accepts(T.Src, T.Dst)) &&
      !(Belongs(T.Src, T.Dst) && Accepts(T.Dst, T.Src)))
    return false;
  const Side Each = sidesOf(T)[!Belongs(T.Dst, T.Src)];
  if (Each.Other.Pitch.Shape.find([&](const Symbol &S) {
        return S.Kind != Symbol::SizeOf && isTested(T, &S);
      }))
    return false;
  Suspicion &S =
      report(C, T, Each, Each.Other.Pitch.Shape,
             phrase("the source and destination pitches of {0} are swapped{1}",
                    quoted(T.Name),
                    Crossed ? ": each was given with the other pointer" : ""));
  if (!Crossed && !holdsPitch(Each.Is.Pitch.Shape))
    S.worksIfAligned(Each.Is.buffer()->Width.Shape);
  corrected(S).Dst.Pitch = T.Src.Pitch;
  corrected(S).Src.Pitch = T.Dst.Pitch;
  Site To = argumentOf(T, T.Dst.Pitch);
  Site From = argumentOf(T, T.Src.Pitch);
  if (To && From)
    S.Cure = {Remedy::Rewrite,
              "",
              nullptr,
              {{To, From.text().str()}, {From, To.text().str()}},
              {To, From}};
  return true;
}

/// The slice height is the array's own, so the copy takes a block out of it.
/// Yet the pitch is that block's width.
static bool isWidthOfBlock(const Transfer &T, const Endpoint &Is) {
  const Buffer &B = *Is.buffer();
  return B.Kind != Buffer::Pitched && B.Width.isKnown() &&
         Is.SliceRows.Shape == B.Rows.Shape &&
         !sameValue(T.Height.Shape, B.Rows.Shape) &&
         Is.Pitch.Shape == T.Width.Shape && !Is.Pitch.integer() &&
         !valueOf(Is.Pitch.Shape).find([&](const Symbol &S) {
           return valueOf(B.Width.Shape).mentions(&S) || isTested(T, &S);
         });
}

/// Whether \p Shape is a product of inputs that no condition keeps at 0.
static bool isRunTimeCount(const Event &Op, const Polynomial &Shape) {
  return Shape.asTerm() && !integerOf(Shape) &&
         llvm::all_of(runTimeFactors(*Shape.asTerm()), [&](const Symbol *S) {
           return S->Kind == Symbol::Input && !isCompared(Op, S);
         });
}

static bool checkPitch(Context &C, const Transfer &T, const Side &Each) {
  Polynomial Pitch = T.pitchInBytes(Each.Is);
  Polynomial Width = T.widthInBytes();
  const Buffer *B = Each.Is.buffer();
  const Symbol *Granted = valueOf(Pitch).asSymbol();
  if (Granted && Granted->Kind != Symbol::Pitch)
    Granted = nullptr;
  if (B && isForeignPitch(C, Granted, *B, T)) {
    Suspicion &S =
        report(C, T, Each, B->Pitch.Shape,
               phrase("{it} is the pitch of another allocation than {0}, whose "
                      "rows have another width",
                      nameOf(*B)));
    noteLuckOfRounding(S, *Granted, *B);
    return true;
  }
  if (B && Granted && !isTested(T, Granted) &&
      isPackedFor(C, T, *B, *Granted)) {
    Polynomial Packed = B->Kind == Buffer::Foreign
                            ? Granted->Left
                            : B->Bytes.Shape / (T.Height.Shape * T.Depth.Shape);
    Suspicion &S = report(
        C, T, Each, Packed,
        phrase("{it} is a device allocation's pitch, but the rows of {0} "
               "are packed",
               nameOf(*B)));
    S.worksIfAligned(Granted->Left);
    Site Wrong = argumentOf(T, Each.Is.Pitch);
    if (Site Row = argumentOf(T, T.Width);
        Wrong && Row && T.WidthUnit == T.PitchUnit && sameValue(Packed, Width))
      S.Cure = {Remedy::Rewrite, "",
                nullptr,         {{Wrong, Row.text().str()}},
                {Row, Wrong},    {B->Bytes.Path}};
    return true;
  }
  if (B && B->Kind == Buffer::Pitched && T.Does == api::Action::Bind &&
      C.usage(B).HonoursPitch && sameValue(Pitch, B->Width.Shape) &&
      !isTested(T, B->Pitch.Shape.asSymbol())) {
    report(C, T, Each, B->Pitch.Shape,
           phrase("{it} is the packed width, but {0} needs the pitch of {1}",
                  quoted(T.Name), nameOf(*B)))
        .worksIfAligned(B->Width.Shape);
    return true;
  }
  if (Polynomial Row = B ? rowOfOffset(T, Each.Is, *B) : Polynomial::invalid();
      Row.isValid()) {
    report(C, T, Each, Row,
           phrase("{it} is the width of the window, but the pointer into "
                  "{0} takes its rows to have {1} bytes",
                  nameOf(*B), amount(Row)));
    return true;
  }
  if (B && isWidthOfBlock(T, Each.Is)) {
    report(C, T, Each, B->Width.Shape,
           phrase("{it} is the width of the block that is copied, but the rows "
                  "of {0} have {1} bytes",
                  nameOf(*B), amount(B->Width)));
    return true;
  }
  if (const Polynomial X = T.xInBytes(Each.Is);
      C.isStrict(T) && Pitch == Width && isRunTimeCount(T, X)) {
    report(C, T, Each, Width + X,
           phrase("the {0}pitch is the width of the copy, so {1} fails unless "
                  "the x offset {2} is 0",
                  Each.Prefix, quoted(T.Name), amount({X, Each.Is.X.Path})));
    return true;
  }
  constexpr int64_t TensorAlignment = 16;
  if (std::optional<int64_t> Bytes = integerOf(Pitch);
      Bytes && *Bytes % TensorAlignment &&
      llvm::is_contained(T.Call->Roles, api::Role::TensorType)) {
    report(C, T, Each, llvm::alignTo(*Bytes, TensorAlignment),
           phrase("the stride is {0} bytes, but {1} needs a multiple of {2}",
                  *Bytes, quoted(T.Name), TensorAlignment));
    return true;
  }
  bool IsZero = Pitch.isZero();
  if (IsZero ? T.has(api::ZeroMeansPacked) || !Width.isValid() ||
                   Width.isZero() || !T.Height.isKnown() ||
                   hasStep(Each.Is.Pitch.Path, Step::Remembered)
             : !provablyExceeds(Width, Pitch))
    return false;
  report(C, T, Each, B && B->Kind == Buffer::Pitched ? B->Pitch.Shape : Width,
         phrase("the {0}pitch is {1}, less than the row of {2} bytes, "
                "so {3} fails",
                Each.Prefix, amount({Pitch, Each.Is.Pitch.Path}),
                amount({Width, T.Width.Path}), quoted(T.Name)));
  return true;
}

/// A part of a cube would have one of them twice, or a constant.
static bool hasThreeVariableAxes(const Transfer &T) {
  const Symbol *Rows = T.Height.Shape.asSymbol();
  const Symbol *Slices = T.Depth.Shape.asSymbol();
  return Rows && Slices && Rows != Slices && Rows->Kind == Symbol::Input &&
         Slices->Kind == Symbol::Input && T.Width.isKnown() &&
         !T.Width.integer() && !T.Width.Shape.mentions(Slices) &&
         !T.Width.Shape.mentions(Rows) && !isTested(T, Slices);
}

static void checkSliceHeight(Context &C, const Transfer &T, const Side &Each) {
  const Size &Given = Each.Is.SliceRows;
  const Buffer *B = Each.Is.buffer();
  bool Omitted = Given.is(0) && T.has(api::ZeroMeansPacked);
  const Polynomial &Rows = Omitted ? T.Height.Shape : Given.Shape;
  Polynomial Right = T.Height.Shape;
  Phrase Why;
  if (B && B->Kind == Buffer::Pitched && !B->Slices.is(1) &&
      Each.Is.Pitch.Shape == B->Pitch.Shape &&
      (provablyExceeds(B->Rows.Shape, Rows) ||
       (Rows == B->Slices.Shape && !sameValue(Rows, B->Rows.Shape)))) {
    Right = B->Rows.Shape;
    Why = phrase("the slices of {0} have {1} rows", nameOf(*B), amount(Right));
  } else if (provablyExceeds(T.Height.Shape, Rows) ||
             (Rows.isZero() && T.Height.isKnown() && !T.Height.is(0))) {
    Why = phrase("the copy has {0} rows in each", amount(Right));
  } else if (B && B->Kind != Buffer::Foreign && Rows == T.Depth.Shape &&
             !sameValue(Rows, Right) &&
             sameValue(B->Bytes.Shape,
                       Each.Is.Pitch.Shape * Right * T.Depth.Shape)) {
    Why = phrase("that is the depth; the slices of {0} have {1} rows",
                 nameOf(*B), amount(Right));
  } else if (Rows == T.Depth.Shape && hasThreeVariableAxes(T) &&
             !hasKnownSize(B)) {
    Why = phrase("that is the depth; the copy has {0} rows in each",
                 amount(Right));
  } else {
    return;
  }
  Suspicion &S =
      C.report(T, Each.Prefix + "slice height", Given.Path,
               phrase("{0} is told that {1}slices are {2} rows apart, but {3}",
                      quoted(T.Name), Each.Prefix, amount(Rows), Why));
  if (B)
    S.Because.push_back(allocationOf(*B));
  (corrected(S).*Each.Member).SliceRows = Right;
}

static void checkAccess(Context &C, const Access &A) {
  const Buffer *B = A.Where.Into.get();
  const Polynomial &Offset = A.Where.Offset.Shape;
  const Symbol *Used = pitchIn(Offset);
  if (!B || !Used || Offset.mentions(B->Pitch.Shape.asSymbol()))
    return;
  bool Packed =
      B->Kind == Buffer::Linear && !holdsPitch(B->Bytes.Shape) &&
      !isTested(A, Used) && llvm::any_of(boundsOf(A), [&](const Bound &Each) {
        return sameValue(Each.Stride, Polynomial(Used)) &&
               sameValue(Used->Left * Each.Limit.Shape, B->Bytes.Shape);
      });
  if (!Packed && !isForeignPitch(C, Used, *B, A))
    return;
  Suspicion &S = C.report(
      A, "pitch", A.Where.Offset.Path,
      phrase("{it} is the pitch of another allocation than {0}, whose rows "
             "{1}",
             nameOf(*B), Packed ? "are packed" : "have another width"));
  if (Packed)
    S.worksIfAligned(Used->Left);
  else
    noteLuckOfRounding(S, *Used, *B);
  S.Within = Used;
  S.Because.push_back(allocationOf(*B));
  correctedAccess(S).Where.Offset = Offset.substitute([&](const Symbol &Part) {
    return &Part != Used ? Polynomial(&Part)
           : Packed      ? Used->Left
                         : B->Pitch.Shape;
  });
}

/// A kernel that steps between slices by fewer rows than a slice has.
static void checkSlicePitch(Context &C, const Access &A) {
  const Buffer *B = A.Where.Into.get();
  if (!B || B->Kind != Buffer::Pitched || B->Slices.is(1))
    return;
  const Polynomial &Offset = A.Where.Offset.Shape;
  auto Bounds = boundsOf(A);
  for (const Bound &Slice : Bounds)
    for (const Bound &Row : Bounds) {
      Polynomial Apart = valueOf(Slice.Stride) / B->Pitch.Shape;
      if (&Slice == &Row || !sameValue(Row.Stride, B->Pitch.Shape) ||
          !sameValue(Apart, Row.Limit.Shape) ||
          !provablyExceeds(B->Rows.Shape, Apart) ||
          // Tiles of rows look the same, but are not as many as the slices.
          !sameValue(Slice.Limit.Shape, B->Slices.Shape) ||
          sameValue(Apart * Slice.Limit.Shape, B->Rows.Shape))
        continue;
      const Symbol *Index = Offset.find([&](const Symbol &S) {
        return S.Kind == Symbol::Index && Offset.strideOf(&S) == Slice.Stride;
      });
      Suspicion &S =
          C.report(A, "slice pitch", nullptr,
                   phrase("this steps {0} rows from slice to slice, but the "
                          "slices of {1} have {2}",
                          amount(Apart), nameOf(*B), amount(B->Rows.Shape)));
      if (const Step *Moved =
              findStep(A.Where.Offset.Path, [&](const Step &Each) {
                return Each.At && Each.Other &&
                       Each.Other->Shape.mentions(Index);
              }))
        S.At = Moved->At;
      S.Because.push_back(allocationOf(*B));
      correctedAccess(S).Where.Offset =
          Offset +
          Polynomial(Index) * (B->Pitch.Shape * B->Rows.Shape - Slice.Stride);
      return;
    }
}

/// A copy from an object that is still empty has no pitch to get right.
static bool lacksASide(const Transfer &T) {
  return !T.Width.is(0) && T.Does == api::Action::Copy &&
         llvm::any_of(sidesOf(T), [](const Side &Each) {
           return Each.Is.Linear.State == Pointer::Null &&
                  Each.Is.Array.State == Pointer::Null;
         });
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    if (T.Dimensions < 2 || T.isOneRow() || T.isAllocation() ||
        checkSwapped(C, T))
      continue;
    for (const Side &Each : sidesOf(T))
      if (Each.Is.isLinear() && !checkPitch(C, T, Each) && T.Dimensions == 3 &&
          !T.Depth.is(1) && T.Depth.isKnown())
        checkSliceHeight(C, T, Each);
  }
  for (const Access &A : C.Run.all<Access>()) {
    checkAccess(C, A);
    checkSlicePitch(C, A);
  }
}

template <> Rule declare<Checks::MismatchedPitch>() {
  return Rule("cuda-mismatched-pitch",
              "a pitch or slice height that is not the buffer's", checkAll)
      .hasStrict()
      .supersedes(Checks::IgnoredPitch)
      .neutralPaths(lacksASide);
}

} // namespace cudatidy::rules
