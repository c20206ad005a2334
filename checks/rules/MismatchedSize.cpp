// cuda-mismatched-size
#include "api/Cudafor.h"
#include "diagnose/Rule.h"

namespace cudatidy::rules {

constexpr unsigned PointerBytes = 8;

/// Whether the memory's size can be relied on.
static bool isKnown(const Buffer *B) {
  return B && B->Kind != Buffer::Foreign &&
         !api::hasInferredUnit(B->Allocator) &&
         !(B->Allocator && (B->Allocator->Traits & api::GrowsInPlace));
}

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

static bool checkSizeOfType(Context &C, const Transfer &T) {
  const Step *Scale = findStep(
      T.Width.Path, [](const Step &S) { return S.Kind == Step::SizeOf; });
  const Symbol *Used = Scale ? Scale->Shape.asSymbol() : nullptr;
  if (!Used || !T.Width.Shape.mentions(Used) || byteDegree(T.Width.Shape) != 1)
    return false;
  const Element &Held = T.Dst.memory().To;
  bool OfPointer = Scale->Of->Kind == ir::Type::Pointer;
  Polynomial Count = T.Width.Shape / Polynomial(Used);
  for (const Side &Each : sidesOf(T)) {
    const Element &To = Each.Is.memory().To;
    if (To.Kind != Element::Data || To.Bytes < 2 || To.Bytes != Held.Bytes ||
        Used->Definition == To.Bytes)
      return false;
    // Unless it is a pointer's, the other size may be meant: a field of each
    // struct, or scratch memory put to a new use.
    const Buffer *B = Each.Is.buffer();
    Polynomial Whole = Count * C.sizeOf(To.Bytes);
    if (OfPointer
            ? T.isAllocation() && To.Bytes < PointerBytes
            : T.Does != api::Action::Copy || Count.asInteger() || !isKnown(B) ||
                  llvm::none_of(
                      C.usage(B).Spans,
                      [&](const Span &S) {
                        return S.Kind == Span::Allocated &&
                               (S.Bytes.Shape == Whole ||
                                S.Bytes.Shape == Whole * T.Height.Shape);
                      }))
      return false;
  }
  if (OfPointer && Scale->Of->Element->Name != Held.Name)
    return false;
  Suspicion &S = C.report(
      T, "size", T.Width.Path,
      phrase("this is the size of {0}, but the elements are {1}, of {2} "
             "bytes",
             OfPointer ? "a pointer" : quoted(measuredName(*Scale)),
             quoted(pointeeName(T.Dst.memory())), Held.Bytes));
  S.At = Scale->At;
  if (isKnown(T.Dst.buffer()) && !T.isAllocation())
    S.Because.push_back(allocationOf(*T.Dst.buffer()));
  corrected(S).Width = Count * C.sizeOf(Held.Bytes);
  return true;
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
  if (Polynomial Skipped = Offset / Pitch; byteDegree(Skipped).value_or(0) == 0)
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

static bool checkOverrun(Context &C, const Transfer &T, const Side &Each) {
  const Buffer &B = *Each.Is.buffer();
  for (const Reach &Along : reachesOf(C, T, Each.Is)) {
    if (!exceeds(Along.Start, Along.Length, Along.Room))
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

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    if (T.Does == api::Action::Surface || isUnrelatedHostMemory(T, C) ||
        T.Width.is(0) || T.Height.is(0) || T.Depth.is(0) ||
        (T.WidthUnit == api::Unit::Bytes && checkSizeOfType(C, T)) ||
        T.isAllocation() || T.has(api::WidthIsLimit))
      continue;
    for (const Side &Each : sidesOf(T))
      if (isKnown(Each.Is.buffer()) &&
          (Each.Is.isArray() || Each.Is.isLinear()) &&
          (checkAxes(C, T, Each) || checkOverrun(C, T, Each)))
        break;
  }
}

template <> Rule declare<Checks::MismatchedSize>() {
  return Rule("cuda-mismatched-size",
              "a size that does not fit the memory or its type", checkAll)
      .supersedes(Checks::WrongDirection);
}

} // namespace cudatidy::rules
