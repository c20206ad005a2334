#include "ir/Serialize.h"
#include "llvm/Support/ErrorHandling.h"

namespace cudatidy {

template <class Archive> void fields(Archive &A, Site &S) {
  A(S.File, S.Offset, S.Length, S.Editable, S.Written);
}

namespace ir {

template <class Archive> void fields(Archive &A, Field &F) {
  A(F.Name, F.Offset, F.Of, F.Declared, F.Private);
}
template <class Archive> void fields(Archive &A, Type &T) {
  A(T.Kind, T.Size, T.Name, T.Key, T.Element, T.PointeeAlias, T.Fields,
    T.Methods, T.Virtuals, T.IsClosure, T.IsSigned, T.IsFloating, T.Into,
    T.Declared, T.IsExact);
}
template <class Archive> void fields(Archive &A, Node &N) {
  A(N.Kind, N.Value, N.Of, N.Name, N.At, N.Kids);
}
template <class Archive> void fields(Archive &A, Variable &V) {
  A(V.Name, V.Of, V.At, V.Declared, V.Key, V.Space, V.Private, V.Defined,
    V.Hash);
}
template <class Archive> void fields(Archive &A, Slot &S) {
  A(S.Key, S.Name, S.IsGlobal);
}
template <class Archive> void fields(Archive &A, SizeFacts::Allocation &New) {
  A(New.Memory, New.Sizes, New.At, New.Of, New.Callee);
}
template <class Archive> void fields(Archive &A, SizeFacts::Use &U) {
  A(U.At, U.First, U.Sides, U.Counts);
}
template <class Archive> void fields(Archive &A, SizeFacts &S) {
  A(S.Relations, S.Allocations, S.Uses, S.Allocates);
}
template <class Archive> void fields(Archive &A, StreamHabits &S) {
  A(S.MakesBlocking, S.MakesNonBlocking, S.MakesNonBlockingAt,
    S.LaunchesOnDefault, S.BindsLibraries);
}
template <class Archive> void fields(Archive &A, Digest::Call &C) {
  A(C.Key, C.Count, C.IsVirtual, C.IsLibrarys);
}
template <class Archive> void fields(Archive &A, Digest::Address &Taken) {
  A(Taken.Key, Taken.IsRelevant);
}
template <class Archive> void fields(Archive &A, Digest::Write &W) {
  A(W.Target, W.IsGlobal, W.IfDefined);
}
template <class Archive> void fields(Archive &A, Digest &D) {
  A(D.Hash, D.Twin, D.Signature, D.Cover, D.Nodes, D.Calls, D.Addresses,
    D.Writes, D.NamesGlobal, D.CallsThroughPointer, D.StoresCudaFunction,
    D.HasChecks, D.Moves, D.Copies, D.MakesRows, D.Registers, D.Orders,
    D.OmitsStream, D.QueuedMoves, D.Streams, D.Sizes);
}
template <class Archive> void fields(Archive &A, Function &F) {
  A(F.Key, F.Name, F.At, F.Extent, F.Parameters, F.IsMethod, F.IsKernel,
    F.IsDevice, F.IsInternal, F.InHeader, F.IsTemplate, F.IsInitializer,
    F.IsCutShort, F.Written, F.Facts);
}
template <class Archive> void fields(Archive &A, Module &M) {
  A(M.Path, M.HasMain, M.Files, M.Types, M.Globals, M.Functions);
}

constexpr llvm::StringLiteral Damage = "the stored module is damaged";

std::string serialize(const Module &M) {
  Packer Archive;
  Archive(M);
  Archive.addParts(M.Functions.size(), [&](size_t Number) {
    Archive(M.Functions[Number].Locals, M.Functions[Number].Body);
  });
  return std::move(Archive.Bytes);
}

llvm::Expected<std::unique_ptr<Module>>
deserialize(llvm::StringRef Bytes, std::shared_ptr<const void> Owner) {
  auto M = std::make_unique<Module>();
  M->Owned.Objects.push_back(std::move(Owner));
  M->Reader = std::make_unique<Unpacker>(Bytes, M->Owned);
  (*M->Reader)(*M);
  const std::vector<llvm::StringRef> Parts = M->Reader->skipParts();
  if (!M->Reader->readAll() || Parts.size() != M->Functions.size())
    return llvm::createStringError(Damage);
  for (auto [F, Part] : llvm::zip(M->Functions, Parts))
    F.Packed = Part;
  return M;
}

void unpack(const Function &F, const Module &In) {
  auto &Filled = const_cast<Function &>(F);
  if (!F.Packed.empty() &&
      !In.Reader->readPart(std::exchange(Filled.Packed, {}), Filled.Locals,
                           Filled.Body))
    llvm::report_fatal_error(Damage);
}

} // namespace ir
} // namespace cudatidy
