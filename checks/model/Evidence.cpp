#include "model/Evidence.h"
#include "support/Pack.h"

namespace cudatidy {

template <class Archive> void fields(Archive &A, Factor &F) {
  A(F.Base, F.Power);
}
template <class Archive> void fields(Archive &A, Term &T) {
  A(T.Numerator, T.Denominator, T.Factors);
}
template <class Archive> void fields(Archive &A, Symbol &S) {
  A(S.Id, S.Kind, S.Operator, S.Varies, S.IsBytes, S.IsElements, S.HoldsPitch,
    S.Name, S.Definition, S.Left, S.Right);
}
template <class Archive> void fields(Archive &A, Size &S) { A(S.Shape); }
template <class Archive> void fields(Archive &A, Element &E) {
  A(E.Bytes, E.Kind, E.Name, E.IsFloating);
}

/// A row of the API table goes by its number, from 1.
template <class Archive> void row(Archive &A, const api::Function *&Row) {
  llvm::ArrayRef<api::Function> Table = api::functions();
  size_t Number = Row ? Row - Table.data() + 1 : 0;
  A(Number);
  if (Archive::Reads)
    Row = Number - 1 < Table.size() ? &Table[Number - 1] : nullptr;
}

template <class Archive> void fields(Archive &A, Buffer &B) {
  A(B.Kind, B.Space, B.Birth, B.Name, B.Holds, B.Bytes, B.Width, B.Rows,
    B.Slices, B.Pitch, B.Layered, B.IsTableRow, B.IsBlocking, B.IsNonBlocking);
  row(A, B.Allocator);
}
template <class Archive> void fields(Archive &A, Pointer &P) {
  A(P.State, P.Into, P.Offset, P.To, P.MemberBytes, P.Space, P.Lives);
}
template <class Archive> void fields(Archive &A, Guard &G) {
  A(G.Test, G.Holds, G.Left, G.Right, G.Older, G.Count);
}
template <class Archive> void fields(Archive &A, Loop &L) {
  A(L.Pass, L.Operations);
}
template <class Archive> void fields(Archive &A, Stream &S) {
  A(S.Kind, S.Handle);
}
template <class Archive> void fields(Archive &A, Endpoint &E) {
  A(E.Linear, E.Array, E.Pitch, E.SliceRows, E.X, E.Y, E.Z, E.Claimed);
}
template <class Archive> void fields(Archive &A, UnsetField &F) {
  A(F.Path, F.Means);
}
template <class Archive> void fields(Archive &A, Transfer &T) {
  A(T.Guards, T.OnDevice, T.Name, T.Does, T.Traits, T.Dst, T.Src, T.Width,
    T.Height, T.Depth, T.Dimensions, T.WidthUnit, T.XUnit, T.PitchUnit,
    T.ElementBytes, T.Kind, T.Unset, T.Within, T.On, T.Value, T.ValueIsFloating,
    T.StoresAt);
  row(A, T.Call);
}
template <class Archive> void fields(Archive &A, Access &Load) {
  A(Load.Guards, Load.OnDevice, Load.Where, Load.Aligned);
}
template <class Archive> void fields(Archive &A, NarrowPitch &P) {
  A(P.Bytes, P.Allocation);
}
template <class Archive> void fields(Archive &A, Race::Party &P) {
  A(P.Does, P.Writes, P.IsAsync, P.OtherSide, P.On);
}
template <class Archive> void fields(Archive &A, Race &R) {
  A(R.Setting, R.Memory, R.Bytes, R.First, R.Second, R.Between);
}
template <class Archive> void fields(Archive &A, SourceLines &L) {
  A(L.Path, L.First, L.Last, L.OnDevice);
}
template <class Archive> void fields(Archive &A, Evidence &Proof) {
  A(Proof.Written, Proof.Corrected, Proof.Expected, Proof.Earlier, Proof.Scene,
    Proof.Site, Proof.OtherSite, Proof.Allocation);
}

std::string serialize(const Evidence &Proof) { return pack(Proof); }

std::shared_ptr<const Evidence> deserializeEvidence(llvm::StringRef Bytes) {
  auto Proof = std::make_shared<Evidence>();
  auto Owned = std::make_shared<Pool>();
  Proof->Owned = Owned;
  return unpack(Bytes, *Proof, *Owned) ? Proof : nullptr;
}

} // namespace cudatidy
