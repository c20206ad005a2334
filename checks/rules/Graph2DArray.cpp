// cuda-graph-2d-array
#include "diagnose/EmptyExtent.h"

namespace cudatidy::rules {

static bool is2DArray(const Buffer *B) {
  return B && B->Kind == Buffer::Array && B->Slices.is(0) && !B->Rows.is(0);
}

/// The row of the call that does to a node what \p T does, in another form.
static const api::Function *sibling(const Transfer &T, llvm::StringRef Drop) {
  std::string Name = T.Call->Name;
  if (size_t At = Name.find(Drop.str()); At != std::string::npos)
    Name.erase(At, Drop.size());
  const api::Function *Row = api::findFunction(Name, 6);
  return Row ? Row : T.Call;
}

static bool checkHandleAsPointer(Context &C, const Transfer &T,
                                 const Side &Each) {
  const Buffer *B = Each.Is.Linear.Into.get();
  if (!B || B->Kind != Buffer::Array)
    return false;
  Suspicion &S =
      C.report(T, Each.Prefix + "pointer", Each.Is.Linear.Offset.Path,
               phrase("{it} is an array's handle, but {0} takes an address and "
                      "fails; give the array to a node with 3D parameters",
                      quoted(T.Name)));
  S.Because.push_back(allocationOf(*B));
  Transfer &Right = corrected(S);
  Right.Call = sibling(T, "1D");
  Right.Traits |= api::TakesStruct | api::ArrayCountsElements;
  Right.Dimensions = 3;
  Right.WidthUnit = Right.XUnit = api::Unit::Elements;
  Right.Width = B->Width;
  Right.Height = B->Rows.is(0) ? Size(1) : B->Rows;
  if (B->Holds.Bytes)
    Right.ElementBytes = C.sizeOf(B->Holds.Bytes);
  for (Endpoint *Either : {&Right.Dst, &Right.Src}) {
    Either->Pitch = Right.widthInBytes();
    Either->SliceRows = Right.Height;
  }
  std::swap((Right.*Each.Member).Array, (Right.*Each.Member).Linear);
  return true;
}

static bool checkShape(Context &C, const Transfer &T, const Side &Each) {
  if (reportZeroExtent(C, T, "fails on this 2D array"))
    return true;
  bool TooDeep = provablyExceeds(T.Depth.Shape, 1);
  if (!TooDeep && !provablyExceeds(Each.Is.Z.Shape, 0))
    return false;
  const Size &Wrong = TooDeep ? T.Depth : Each.Is.Z;
  Suspicion &S = C.report(
      T, TooDeep ? "depth" : Each.Prefix + "z", Wrong.Path,
      phrase("the {0} is {1}, but a 2D array has one slice, so {2} fails",
             TooDeep ? "depth" : Each.Prefix + "z position",
             amount(Wrong.Shape), quoted(T.Name)));
  S.Because.push_back(allocationOf(*Each.Is.buffer()));
  corrected(S).Depth = Size(1);
  (corrected(S).*Each.Member).Z = Size(0);
  return true;
}

static bool checkUpdate(Context &C, const Transfer &T) {
  const Transfer *Old = T.Replaces;
  if (!Old || T.Call->Owner != api::Vendor::Cuda || T.Dimensions < 3 ||
      T.isOneRow() || !T.Height.isKnown())
    return false;
  const Buffer *Before = Old->Src.buffer();
  const Buffer *After = T.Src.buffer();
  if (!Before || !After || Before->Birth == After->Birth ||
      (Before->Kind == Buffer::Foreign && After->Kind == Buffer::Foreign &&
       Old->In != T.In))
    return false;
  // Packed rows may pass for one long row.
  if (!T.Dst.isArray() && !T.Src.isArray() && !holdsPitch(T.Dst.Pitch.Shape) &&
      !holdsPitch(T.Src.Pitch.Shape))
    return false;
  Suspicion &S = C.report(
      T, "source", nullptr,
      phrase("{0} fails when it gives a new source to a copy of several "
             "rows; set the node's parameters and instantiate again",
             quoted(T.Name)));
  S.Because.push_back({Old->At, "the node was given its first source here"});
  for (const Side &Each : sidesOf(T))
    if (is2DArray(Each.Is.buffer()))
      S.Because.push_back(allocationOf(*Each.Is.buffer()));
  corrected(S).Call = sibling(T, "Exec");
  corrected(S).Traits &= ~api::ExecUpdate;
  return true;
}

static void checkNode(Context &C, const Transfer &T) {
  for (const Side &Each : sidesOf(T))
    if (T.Dimensions == 1
            ? checkHandleAsPointer(C, T, Each)
            : is2DArray(Each.Is.buffer()) && checkShape(C, T, Each))
      return;
  if (checkUpdate(C, T) || !T.Unset.empty() || !T.isNvidia() || !C.isStrict(T))
    return;
  for (const Side &Each : sidesOf(T))
    if (Each.Is.isArray() && is2DArray(Each.Is.buffer())) {
      Suspicion &S = C.report(
          T, "array", nullptr,
          "a 2D array in a graph memcpy node works with depth 1 on the drivers "
          "tested, but is reported to fail on others");
      S.Because.push_back(allocationOf(*Each.Is.buffer()));
      S.Proof.Expected = Evidence::Caution;
      return;
    }
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers())
    if (T.has(api::GraphNode) && T.Does == api::Action::Copy)
      checkNode(C, T);
}

template <> Rule declare<Checks::Graph2DArray>() {
  return Rule("cuda-graph-2d-array", "a 2D array in a graph copy that fails",
              checkAll)
      .hasStrict()
      .supersedes(Checks::ZeroExtent)
      .excusedOnlyOnSameMemory();
}

} // namespace cudatidy::rules
