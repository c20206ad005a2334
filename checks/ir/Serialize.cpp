#include "ir/Serialize.h"
#include "llvm/Support/Endian.h"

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
  A(V.Name, V.Of, V.At, V.Declared, V.Key, V.Space, V.Private, V.Defined);
}
template <class Archive> void fields(Archive &A, Function &F) {
  A(F.Key, F.Name, F.At, F.Extent, F.Locals, F.Parameters, F.Body, F.IsMethod,
    F.IsKernel, F.IsDevice, F.IsInternal, F.InHeader, F.IsTemplate,
    F.IsInitializer, F.IsCutShort, F.Written);
}
template <class Archive> void fields(Archive &A, Module &M) {
  A(M.Path, M.HasMain, M.Files, M.Types, M.Globals, M.Functions);
}

constexpr size_t ChecksumBytes = sizeof(uint64_t);

std::string serialize(const Module &M) {
  std::string Bytes = pack(M);
  std::array<char, ChecksumBytes> Checksum;
  llvm::support::endian::write64le(Checksum.data(), hashOf(Bytes));
  return Bytes.append(Checksum.data(), ChecksumBytes);
}

llvm::Expected<std::unique_ptr<Module>> deserialize(llvm::StringRef Bytes) {
  llvm::StringRef Body = Bytes.take_front(Bytes.size() - ChecksumBytes);
  auto M = std::make_unique<Module>();
  if (Bytes.size() <= ChecksumBytes ||
      llvm::support::endian::read64le(Body.end()) != hashOf(Body) ||
      !unpack(Body, *M, M->Owned))
    return llvm::createStringError("the stored module is damaged");
  return M;
}

} // namespace ir
} // namespace cudatidy
