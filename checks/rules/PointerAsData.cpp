// cuda-pointer-as-data
#include "api/Cudafor.h"
#include "diagnose/Edits.h"
#include "evidence/ElementTypes.h"

namespace cudatidy::rules {

constexpr int64_t PointerBytes = 8;

/// The type that scales the size, if it could not stand for a pointer.
static const Step *dataTypeOf(const Size &Bytes) {
  auto IsSizeOf = [](const Step &S) { return S.Kind == Step::SizeOf; };
  if (findStep(Bytes.Path, [&](const Step &S) {
        return IsSizeOf(S) && S.Of->isScalar() && S.Of->Size == PointerBytes;
      }))
    return nullptr;
  return findStep(Bytes.Path, IsSizeOf);
}

static Suspicion &report(Context &C, const Transfer &T, const Side &Each,
                         Phrase Message) {
  const Pointer &P = Each.Is.Linear;
  Suspicion &S =
      C.report(T, Each.Prefix + "pointer", P.Offset.Path, std::move(Message));
  S.Because.push_back(allocationOf(*P.Into));
  auto Data = std::make_shared<Buffer>();
  Data->Name = P.Into->Name;
  Data->Space = Each.Is.Claimed;
  Data->Holds = Each.Other.memory().To;
  Pointer &Right = (corrected(S).*Each.Member).Linear;
  Right = {Pointer::Valid, Data, Size(0), Data->Holds, 0, Data->Space};
  return S;
}

static void checkSide(Context &C, const Transfer &T, const Side &Each) {
  const Pointer &P = Each.Is.Linear;
  const Buffer &B = *P.Into;
  Polynomial Bytes = T.widthInBytes() * T.Height.Shape * T.Depth.Shape;
  std::optional<int64_t> Constant = integerOf(Bytes);
  const Element &Peer = Each.Other.memory().To;
  if (P.To.Kind == Element::Container) {
    if (Constant == P.To.Bytes && Peer.Kind == Element::Container)
      return;
    Suspicion &S = report(
        C, T, Each,
        phrase("{it} points to {0}, not to the elements that {1} is to copy",
               P.MemberBytes ? "a vector object" : "vector objects",
               quoted(T.Name)));
    // From `&rows[0]` the copy may be meant to go on through all the rows.
    if (P.MemberBytes)
      S.Cure = {Remedy::Dereference, ".data()", nullptr, {}};
    return;
  }

  if (P.To.Kind == Element::Pointer) {
    bool IsVariable = P.MemberBytes == PointerBytes;
    bool ClaimedOnDevice =
        P.Space == api::Space::Host && Each.Is.Claimed == api::Space::Device;
    // Several members may be copied at once, starting at the first.
    bool Members = Constant && *Constant > PointerBytes &&
                   !provablyExceeds(Bytes + P.Offset.Shape, B.Bytes.Shape);
    bool OfData = Peer.Kind != Element::Pointer && dataTypeOf(T.Width);
    // Whatever its pointer's type, it was allocated as such data.
    const Step *Allocated = dataTypeOf(B.Bytes);
    bool HoldsData =
        OfData && Allocated && Allocated->Name == dataTypeOf(T.Width)->Name;
    if (IsVariable
            ? ClaimedOnDevice ||
                  (OfData && !Members && Constant != PointerBytes)
            : OfData && !HoldsData &&
                  (dataTypeOf(T.Width)->Name + " *").str() == P.To.Name) {
      Suspicion &S = report(
          C, T, Each,
          phrase("{it} is {0}, not the data that {1} is to {2}",
                 IsVariable ? "the address of a pointer"
                            : "a table of pointers",
                 quoted(T.Name), T.Does == api::Action::Set ? "set" : "copy"));
      // With the size of a pointer, it may be the kind that is wrong.
      if (IsVariable && Constant != PointerBytes &&
          Peer.Kind != Element::Pointer)
        S.Cure.Kind = Remedy::Dereference;
      // A symbol call takes the address itself, so `&symbol` names a temporary.
      Site Written = P.Offset.Path ? P.Offset.Path->At : Site();
      if (!B.At && Written.Editable && !Written.has(IsPinned) &&
          Written.text().starts_with("&") && !Written.text().contains('['))
        S.Cure = {Remedy::Always,
                  "",
                  nullptr,
                  {{Written, Written.text().drop_front().str()}}};
    }
    return;
  }

  Polynomial Rows = Bytes / B.Bytes.Shape;
  if (B.IsTableRow && byteDegree(Rows) == 0 && !varies(Rows) &&
      (!integerOf(Rows) || *integerOf(Rows) > 1)) {
    Suspicion &S =
        report(C, T, Each,
               phrase("{it} is one row of a table, but {0} takes {1} rows to "
                      "follow each other from there",
                      quoted(T.Name), amount(Rows)));
    S.Because.back().Text = "each row is allocated on its own here";
  }
}

/// Fortran only: `job%srcPtr%ptr = a(1, 1, 1)`.
static void checkValueAsAddress(Context &C, const Transfer &T) {
  Suspicion &S =
      C.report(T, "pointer", nullptr,
               phrase("{0} is a value, but a pointer needs its address, which "
                      "{1} gives",
                      quoted(T.At.text()), quoted(T.Name)));
  if (T.At.Editable)
    S.Cure = {
        Remedy::Always, "", nullptr,
        fortranEdit(T.At, (T.Name + "(" + T.At.text() + ")").str(), *T.In)};
}

/// `cudaMalloc((void **)p, n)`, where `p` points to data.
static void checkAllocator(Context &C, const Transfer &T) {
  const Element &Target = T.StoresAt.To;
  // An address may be kept in an integer of its size, or in raw bytes.
  if (!isNumber(Target.Of) || Target.Bytes == 1 ||
      (Target.Bytes == PointerBytes && !Target.IsFloating) ||
      T.Call->Roles[0] != api::Role::OutPointer || isFortran(T.In))
    return;
  C.report(T, Evidence::Result, T, T.StoresAt.Offset.Path,
           phrase("{it} points to {0}, but {1} needs the address of a pointer",
                  quoted(Target.Name), quoted(T.Name)));
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers())
    if (T.Call == &api::valueAsAddress())
      checkValueAsAddress(C, T);
    else if (T.isAllocation())
      checkAllocator(C, T);
    else if (T.Does == api::Action::Copy || T.Does == api::Action::Set)
      for (const Side &Each : sidesOf(T))
        if (Each.Is.isLinear() && Each.Is.buffer())
          checkSide(C, T, Each);
}

template <> Rule declare<Checks::PointerAsData>() {
  return Rule("cuda-pointer-as-data",
              "a pointer's or a vector's address where its data is meant",
              checkAll)
      .supersedes(Checks::ElementsAsBytes)
      .explains(Layout | Direction | UnsetFields)
      .excusedOnlyOnSameMemory();
}

} // namespace cudatidy::rules
