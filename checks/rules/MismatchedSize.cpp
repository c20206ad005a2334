// cuda-mismatched-size
#include "diagnose/Bounds.h"
#include "diagnose/Sight.h"
#include "evidence/ElementTypes.h"
#include "evidence/ForeignSizes.h"

namespace cudatidy::rules {

/// A pointer or an offset that varies starts no lower than without that part.
static Polynomial lowest(const Polynomial &Offset) {
  Polynomial Least;
  for (const Term &T : Offset.terms())
    if (T.Numerator < 0 || integerOf(Polynomial(T)) ||
        holdsPitch(Polynomial(T)))
      Least = Least +
              (varies(Polynomial(T)) && T.Numerator > 0 ? 0 : Polynomial(T));
  return Offset.isValid() ? Least : Offset;
}

static bool exceeds(const Polynomial &Start, const Polynomial &Length,
                    const Polynomial &Room) {
  return provablyExceeds(Start + Length, Room) ||
         provablyExceeds(lowest(Start) + Length, Room);
}

static bool checkSizeOfType(Context &C, const Transfer &T,
                            const std::optional<WrongSizeOf> &Wrong) {
  if (!Wrong || (Wrong->IsDoubtful && !C.isStrict(T)))
    return false;
  const Step &Measure = *Wrong->Measure;
  Suspicion &S = C.report(
      T, "size", T.Width.Path,
      phrase("this is the size of {0}, but the elements are {1}{2}",
             Measure.Of->Kind == ir::Type::Pointer
                 ? "a pointer"
                 : quoted(measuredName(Measure)),
             Wrong->Meant.empty() ? "records" : quoted(Wrong->Meant),
             Wrong->Bytes ? phrase(", of {0} bytes", Wrong->Bytes) : ""));
  S.At = Measure.At;
  S.Because.push_back(Wrong->Shown);
  // No path changes what an allocation's own sizeof measures.
  S.StandsAlone = T.isAllocation() && T.At.contains(Measure.At);
  if (T.isAllocation() && Measure.Of->Size > Wrong->Bytes) {
    S.Message += "; that wastes memory";
    S.Proof.Expected = Evidence::Caution;
  }
  // A witness takes a type that is twice as large for one that may differ.
  const bool Differs = Wrong->Bytes && Wrong->Bytes != Measure.Of->Size;
  if (!Differs)
    S.worksOnly("while both have one size");
  corrected(S).Width = T.Width.Shape / Measure.Shape *
                       C.sizeOf(Differs ? Wrong->Bytes : 2 * Measure.Of->Size);
  return true;
}

/// Either the use or the allocation is wrong; a witness enlarges the latter.
static BufferRef enlarged(const Buffer &B, const Polynomial &Bytes) {
  auto Larger = std::make_shared<Buffer>(B);
  Larger->Bytes = Bytes;
  return Larger;
}

static bool checkAxes(Context &C, const Transfer &T, const Side &Each) {
  const Buffer &B = *Each.Is.buffer();
  bool IsArray = B.Kind == Buffer::Array;
  const Term *Row = B.Width.Shape.asTerm();
  const Symbol *Scale = Row && !IsArray ? sizeOfIn(*Row) : nullptr;
  Polynomial Element = IsArray ? (B.Holds.Bytes ? C.sizeOf(B.Holds.Bytes)
                                                : Polynomial::invalid())
                       : Scale ? Polynomial(Scale)
                               : Polynomial(1);
  Polynomial Columns = IsArray ? B.Width.Shape : B.Width.Shape / Element;
  if (T.Dimensions < 2 || sameValue(Columns, B.Rows.Shape) ||
      (!IsArray && Each.Is.Pitch.Shape != B.Pitch.Shape) ||
      T.Height.Shape != Columns || T.widthInBytes() != B.Rows.Shape * Element ||
      Columns.find([&](const Symbol &S) {
        return B.Rows.Shape.find([&](const Symbol &R) {
          for (const Guard *G = T.Guards.get(); G; G = G->Older.get())
            if (dependsOn(Polynomial(G->Test), &S) &&
                dependsOn(Polynomial(G->Test), &R))
              return true;
          return false;
        });
      }))
    return false;
  Suspicion &S =
      C.report(T, "axes", nullptr,
               phrase("width and height are exchanged: {0} has {1} columns and "
                      "{2} rows",
                      nameOf(B), amount(Columns), amount(B.Rows.Shape)));
  S.Because.push_back(allocationOf(B));
  Transfer &Right = corrected(S);
  Right.Width = T.Width.Shape / B.Rows.Shape * Columns;
  Right.Height = B.Rows;
  for (Endpoint *Either : {&Right.Dst, &Right.Src})
    if (Either->Pitch.Shape == T.widthInBytes()) {
      Either->Pitch = Right.widthInBytes();
      Either->SliceRows = Right.Height;
    }
  return true;
}

namespace {
/// How far a transfer goes along one axis, and how far it may.
struct Reach {
  Size Transfer::*Extent;
  const char *Unit;
  Polynomial Start, Length, Room;
};
} // namespace

static llvm::SmallVector<Reach, 3> reachesOf(Context &C, const Transfer &T,
                                             const Endpoint &Is) {
  const Buffer &B = *Is.buffer();
  Polynomial Width = T.widthInBytes();
  Polynomial X = T.xInBytes(Is);
  auto OrOne = [](const Size &S) { return S.is(0) ? Polynomial(1) : S.Shape; };
  if (B.Kind == Buffer::Array) {
    if (T.has(api::Wraps) || !B.Holds.Bytes || !Is.isArray())
      return {};
    return {
        {&Transfer::Width, "bytes in a row", X, Width,
         B.Width.Shape * C.sizeOf(B.Holds.Bytes)},
        {&Transfer::Height, "rows", Is.Y.Shape, T.Height.Shape, OrOne(B.Rows)},
        {&Transfer::Depth, "slices", Is.Z.Shape, T.Depth.Shape,
         OrOne(B.Slices)}};
  }
  const Polynomial &Offset = Is.Linear.Offset.Shape;
  if (T.isOneRow() && Is.Y.is(0) && Is.Z.is(0))
    return {{&Transfer::Width, "bytes", Offset + X, Width, B.Bytes.Shape}};
  Polynomial Pitch = T.pitchInBytes(Is);
  if (T.has(api::ZeroMeansPacked) && Pitch.isZero())
    Pitch = Width;
  Polynomial Slice = T.Depth.is(1) && Is.Z.is(0) ? 0
                     : Is.SliceRows.is(0)        ? T.Height.Shape
                                                 : Is.SliceRows.Shape;
  Polynomial FirstRow = Is.Z.Shape * Slice + Is.Y.Shape;
  Polynomial Rows = (T.Depth.Shape - 1) * Slice + T.Height.Shape;
  Size Transfer::*Extent = T.Depth.is(1) ? &Transfer::Height : &Transfer::Depth;
  if (B.Kind != Buffer::Pitched || Pitch != B.Pitch.Shape)
    return {{Extent, "bytes", Offset + X + FirstRow * Pitch,
             (Rows - 1) * Pitch + Width, B.Bytes.Shape}};
  llvm::SmallVector<Reach, 3> All;
  // A start within a row skips none.
  Polynomial Whole = Offset.isValid() ? 0 : Offset;
  for (const Term &Part : Offset.terms())
    if (Part.Numerator < 0 || holdsPitch(Polynomial(Part)))
      Whole = Whole + Polynomial(Part);
  if (Polynomial Skipped = Whole / Pitch; byteDegree(Skipped).value_or(0) == 0)
    All.push_back({Extent, "rows", Skipped + FirstRow, Rows,
                   B.Rows.Shape * B.Slices.Shape});
  // A copy may take some of the padding along.
  if (!holdsPitch(Width)) {
    std::optional<int64_t> Row = B.Width.integer();
    Polynomial Ratio = valueOf(Width) / valueOf(B.Width.Shape);
    if (Row ? provablyExceeds(Width, llvm::alignTo(*Row, PitchAlignment))
            : Ratio.asInteger() > 1)
      All.push_back(
          {&Transfer::Width, "bytes in a row", 0, Width, B.Width.Shape});
  }
  return All;
}

/// A container that was never given a size, in a copy that nothing guards.
static bool isLeftEmpty(const Transfer &T, const Buffer &B) {
  return B.Kind == Buffer::Linear && !B.Allocator && B.Bytes.is(0) &&
         !T.Guards && T.Width.Shape.asTerm();
}

static bool checkOverrun(Context &C, const Transfer &T, const Side &Each) {
  const Buffer &B = *Each.Is.buffer();
  for (const Reach &Along : reachesOf(C, T, Each.Is)) {
    if (!exceeds(Along.Start, Along.Length, Along.Room) && !isLeftEmpty(T, B))
      continue;
    Polynomial End = Along.Start + Along.Length;
    Suspicion &S = C.report(
        T, "size", (T.*Along.Extent).Path,
        phrase(
            "{0} goes on for {1} {2}, but {3} has {4}", quoted(T.Name),
            amount({End, T.Width.Path}), Along.Unit, nameOf(B),
            amount({Along.Room, B.Bytes.Path ? B.Bytes.Path : B.Width.Path})));
    S.Clash = {S.Culprit, Each.Is.memory().Offset.Path};
    S.Because.push_back(allocationOf(B));
    // Either the copy or the allocation is wrong; a witness enlarges the
    // latter.
    auto Larger = std::make_shared<Buffer>(B);
    llvm::StringRef Unit = Along.Unit;
    if (Unit == "bytes") {
      Larger->Bytes = End;
    } else if (Unit == "bytes in a row") {
      Larger->Width =
          B.Kind == Buffer::Array ? End / C.sizeOf(B.Holds.Bytes) : End;
    } else if (Unit == "slices") {
      Larger->Slices = End;
    } else {
      Larger->Rows = End;
      Larger->Bytes = B.Pitch.Shape * End * B.Slices.Shape;
    }
    Endpoint &Right = corrected(S).*Each.Member;
    (Right.isArray() ? Right.Array : Right.Linear).Into = std::move(Larger);
    return true;
  }
  return false;
}

static bool checkSliceOffset(Context &C, const Transfer &T, const Side &Each,
                             const Volumes &Products) {
  std::optional<SliceOffset> Found = Products.findSliceOffset(T, Each.Is);
  if (!Found)
    return false;
  const Size &Offset = Each.Is.Linear.Offset;
  const Polynomial Slices(Found->Slices);
  Suspicion &S = C.report(
      T, Each.Prefix + "offset", nullptr,
      phrase("{0} counts slices of {1} elements, but moves the {2}pointer by "
             "single ones",
             amount({Slices, Offset.Path}), amount(Found->Each), Each.Prefix));
  S.Because.push_back(Found->Shown);
  (corrected(S).*Each.Member).Linear.Offset =
      Offset.Shape +
      Offset.Shape.strideOf(Found->Slices) * Slices * (Found->Each - 1);
  return true;
}

static bool checkForeignSize(Context &C, const Transfer &T, const Side &Each) {
  const Buffer *B = Each.Is.buffer();
  // Memory on the device is often made with room to spare.
  if (!C.isStrict(T) && (!B || B->Space != api::Space::Host))
    return false;
  const Polynomial Extra =
      C.isStrict(T) ? extraFactor(T, Each.Is) : Polynomial::invalid();
  if (!Extra.isValid() && !isSizedForOther(C, T, Each.Is))
    return false;
  const Phrase Used = amount({T.widthInBytes(), T.Width.Path});
  Suspicion &S = C.report(
      T, "size", T.Width.Path,
      Extra.isValid()
          ? phrase("{0} goes on for {1} times the bytes that {2} has",
                   quoted(T.Name), amount({Extra, T.Width.Path}), nameOf(*B))
          : phrase(
                "{0} goes on for {1} bytes, but {2} was made for it with {3}",
                quoted(T.Name), Used, nameOf(*B), amount(B->Bytes)));
  S.Because.push_back(allocationOf(*B));
  (corrected(S).*Each.Member).Linear.Into = enlarged(*B, T.widthInBytes());
  return true;
}

static bool checkMissingFactor(Context &C, const Transfer &T,
                               const Side &Each) {
  const Polynomial Missing = missingFactor(C, T, Each.Is);
  if (!Missing.isValid())
    return false;
  const Buffer &B = *Each.Is.buffer();
  Suspicion &S = C.report(T, "size", T.Width.Path,
                          phrase("{it} lacks the factor {0} that {1} was made "
                                 "with, and nothing else uploads the rest",
                                 amount({Missing, B.Bytes.Path}), nameOf(B)));
  S.Because.push_back(allocationOf(B));
  corrected(S).Width = T.Width.Shape * Missing;
  if (hasKnownSize(T.Dst.buffer()))
    corrected(S).Dst.Linear.Into = enlarged(*T.Dst.buffer(), B.Bytes.Shape);
  return true;
}

static bool checkBorrowedSize(Context &C, const Transfer &T) {
  auto Fits = [&](const Side &Each) {
    return Each.Is.buffer() &&
           sameValue(Each.Is.buffer()->Bytes.Shape, T.widthInBytes());
  };
  const std::optional<engine::BorrowedSize> Found =
      T.Dimensions > 1 || llvm::any_of(sidesOf(T), Fits)
          ? std::nullopt
          : C.sight().sizers().findBorrowed(*T.In, T.At);
  if (!Found)
    return false;
  const auto &[Own, Other] = *Found;
  Suspicion &S =
      C.report(T, "size", nullptr,
               phrase("{0} is the size of {1}, but {2} was allocated with {3}",
                      quoted(Other.Size.Name), quoted(Other.Memory.Name),
                      quoted(Own.Memory.Name), quoted(Own.Size.Name)));
  for (const auto &Each : {Own, Other})
    S.Because.push_back(
        {Each.At, quoted(Each.Memory.Name) + " is allocated here"});
  // The values may be lost, so a witness takes the memory's own to be larger.
  Size &Written = std::get<Transfer>(S.Proof.Written).Width;
  Written = Polynomial(C.Symbols.fresh(Symbol::Input, Other.Size.Name));
  corrected(S).Width = Written.Shape * 2;
  return true;
}

static void checkStrictly(Context &C, const Transfer &T) {
  for (const Side &Each : sidesOf(T))
    if (checkMissingFactor(C, T, Each))
      return;
  if (hasForeignHeight(T)) {
    corrected(C.report(T, "height", T.Height.Path,
                       phrase("{it} belongs to another object than the "
                              "pointer, pitch and width of {0}",
                              quoted(T.Name))))
        .Height = T.Height.Shape + 1;
  } else if (repeatsAxis(T)) {
    corrected(C.report(T, "depth", T.Depth.Path,
                       phrase("{0} takes {1} for both its height and its "
                              "depth, and another field for its width",
                              quoted(T.Name), amount(T.Depth))))
        .Depth = T.Depth.Shape + 1;
  } else if (const Launch *Kernel = findUpdateBeyond(C, T)) {
    Suspicion &S = C.report(T, "size", T.Width.Path,
                            phrase("{0} sets one element of {1}, but the "
                                   "threads of {2} update others too",
                                   quoted(T.Name), nameOf(*T.Dst.buffer()),
                                   quoted(Kernel->Kernel)));
    S.Because.push_back({Kernel->At, "the kernel is launched here"});
    corrected(S).Width = T.Width.Shape * 2;
  } else {
    checkBorrowedSize(C, T);
  }
}

/// A kernel that is told to go on for more elements than there are.
static void checkBound(Context &C, const Access &A) {
  const Buffer *B = A.Where.Into.get();
  if (!A.OnDevice || !hasKnownSize(B) || B->Kind != Buffer::Linear ||
      !lowest(A.Where.Offset.Shape).isZero())
    return;
  const auto Bounds = boundsOf(A);
  // Any other test of a thread's place or data may stop it sooner.
  size_t Tests = 0;
  for (const Guard *G = A.Guards.get(); G; G = G->Older.get())
    if (varies(G->Left.Shape) || varies(G->Right.Shape))
      Tests += llvm::any_of(Bounds,
                            [&](const Bound &Each) {
                              return Each.Limit.Path &&
                                     Each.Limit.Path == G->Right.Path;
                            })
                   ? 0
                   : 1;
  for (const Bound &Each : Bounds) {
    const Polynomial End = Each.Stride * Each.Limit.Shape;
    auto IsRival = [&](const Bound &Other) {
      return &Other != &Each && Other.Stride == Each.Stride;
    };
    if (Tests || !Each.Limit.Path || llvm::any_of(Bounds, IsRival) ||
        byteDegree(Each.Limit.Shape) != 0 ||
        findCount(B->Bytes.Shape, C.usage(B)) ||
        !provablyExceeds(End - Each.Stride + A.Where.To.Bytes, B->Bytes.Shape))
      continue;
    Suspicion &S = C.report(
        A, "bound", Each.Limit.Path,
        phrase("this bound takes a kernel through {0} bytes, but {1} has {2}",
               amount({End, Each.Limit.Path}), nameOf(*B), amount(B->Bytes)));
    if (const Step *Argument = findStep(Each.Limit.Path, [](const Step &P) {
          return P.Kind == Step::Passed;
        }))
      S.At = Argument->At;
    S.Because.push_back(allocationOf(*B));
    tightenBound(S, Each.Limit, B->Bytes.Shape / Each.Stride);
    return;
  }
}

static void checkTransfer(Context &C, const Transfer &T,
                          const Volumes &Products) {
  const std::optional<WrongSizeOf> Wrong = findWrongSizeOf(C, T);
  const bool HasRoom = !T.isAllocation() && !T.has(api::WidthIsLimit);
  // An overrun is stronger evidence than declared types alone.
  if (HasRoom && !(Wrong && Wrong->IsProven))
    for (const Side &Each : sidesOf(T))
      if (hasKnownSize(Each.Is.buffer()) &&
          (Each.Is.isArray() || Each.Is.isLinear()) &&
          (checkAxes(C, T, Each) || checkOverrun(C, T, Each)))
        return;
  if (checkSizeOfType(C, T, Wrong) || !HasRoom)
    return;
  // Where a copy starts and how far it goes are mistakes of their own.
  for (const Side &Each : sidesOf(T))
    if (checkSliceOffset(C, T, Each, Products))
      break;
  for (const Side &Each : sidesOf(T))
    if (checkForeignSize(C, T, Each))
      return;
  if (C.isStrict(T))
    checkStrictly(C, T);
}

static void checkAll(Context &C) {
  const Volumes Products(C.Run);
  for (const Transfer &T : C.transfers())
    if (T.Does != api::Action::Surface && !isUnrelatedHostMemory(T, C) &&
        !T.Width.is(0) && !T.Height.is(0) && !T.Depth.is(0))
      checkTransfer(C, T, Products);
  for (const Access &A : C.Run.all<Access>())
    checkBound(C, A);
}

template <> Rule declare<Checks::MismatchedSize>() {
  return Rule("cuda-mismatched-size",
              "a size that does not fit the memory or its type", checkAll)
      .judgesAlone()
      .supersedes(Checks::WrongDirection);
}

} // namespace cudatidy::rules
