// Tells which functions are the same: in two modules, or before and after an
// edit.
#include "ir/Nodes.h"
#include "link/Digesting.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::ir {
namespace {

/// Macros may make one text into different functions. So does a global of the
/// module's own, and a callee that another program's header defines otherwise.
class TwinHasher {
public:
  explicit TwinHasher(const Module &In) : In(In) {
    for (const Function &F : In.Functions)
      if (F.InHeader)
        Inlines[F.Key] = &F;
  }

  uint64_t of(const Function &F) {
    Hasher Hash;
    forEachNode(F.Body, [&](const Node &N) {
      if (N.Kind == Op::Global)
        Hash(In.Globals[N.Value].Key,
             In.Globals[N.Value].Private ? hashOf(In.Path) : 0);
      else
        Hash(N.Kind, N.Value, N.Name, N.Kids.size(), N.Of ? N.Of->Size : 0);
    });
    return Hash(F.Key, placesCalled(F, 0)).result();
  }

private:
  /// Where \p F is written, and the inline functions that it leads to.
  uint64_t placesCalled(const Function &F, unsigned Depth) {
    Hasher Hash;
    Hash(F.At.path(), F.At.Offset);
    if (auto [Entry, IsNew] = Places.try_emplace(&F, Hash.result());
        !IsNew || Depth > limits::TwinCalls)
      return Entry->second;
    forEachNode(F.Body, [&](const Node &N) {
      if (const Function *Callee =
              N.Kind == Op::Call ? Inlines.lookup(N.Name) : nullptr)
        Hash(placesCalled(*Callee, Depth + 1));
    });
    return Places[&F] = Hash.result();
  }

  const Module &In;
  llvm::DenseMap<llvm::StringRef, const Function *> Inlines;
  llvm::DenseMap<const Function *, uint64_t> Places;
};

uint64_t signatureOf(const Function &F) {
  Hasher Hash;
  Hash(F.At.path(), F.At.Offset, F.Name);
  for (const Variable &Each : llvm::ArrayRef(F.Locals).slice(1, F.Parameters))
    Hash(Each.Of->Name, Each.Of->Size);
  return Hash.result();
}

void include(Site &Hull, const Site &At) {
  if (!Hull)
    Hull = {At.File, At.Offset, At.Length};
  const unsigned End = std::max(Hull.end(), At.end());
  Hull.Offset = std::min(Hull.Offset, At.Offset);
  Hull.Length = End - Hull.Offset;
}

bool holds(const Site &Range, const Site &At) {
  return At.File == Range.File && Range.Offset <= At.Offset &&
         At.end() <= Range.end();
}

class ContentHasher {
public:
  explicit ContentHasher(const Module &In) : In(In) {
    for (const SourceFile &File : In.Files)
      if (mayDependOnDebugging(File))
        ForDebugging[&File] = hashOf(File.Text);
  }

  uint64_t of(const Variable &Var, const Site &Own = {}) {
    Hasher Hash;
    add(Hash, Var.At, Own);
    return Hash(Var.Name, of(Var.Of), Var.Declared, Var.Key, Var.Space,
                Var.Private, Var.Defined)
        .result();
  }

  void hash(Function &F) {
    const Site Own = textOf(F);
    Hasher Hash;
    Hash(Own.path(), Own.text(), F.Key, F.Name, bool(F.Extent), F.Parameters,
         F.Written, F.IsMethod, F.IsKernel, F.IsDevice, F.IsInternal,
         F.InHeader, F.IsTemplate, F.IsInitializer, F.IsCutShort);
    Elsewhere.clear();
    add(Hash, F.At, Own);
    for (const Variable &Each : F.Locals)
      Hash(of(Each, Own));
    forEachNode(F.Body, [&](const Node &N) {
      Hash(N.Kids.size() << 8 | size_t(N.Kind), N.Name, of(N.Of),
           N.Kind == Op::Global ? In.Globals[N.Value].Hash : N.Value);
      add(Hash, N.At, Own);
    });
    F.Facts.Hash = Hash.result();
    F.Facts.Cover = {Own};
    llvm::append_range(F.Facts.Cover, llvm::make_second_range(Elsewhere));
  }

private:
  /// A function that a macro or the compiler wrote has no extent.
  static Site textOf(const Function &F) {
    Site Hull = F.Extent ? F.Extent : F.At;
    if (!F.Extent)
      forEachNode(F.Body, [&](const Node &N) {
        if (N.At && (!Hull || N.At.File == Hull.File))
          include(Hull, N.At);
      });
    return Hull;
  }

  void add(Hasher &Hash, const Site &At, const Site &Own) {
    if (!At)
      return;
    Hash(uint64_t(At.Length) << 16 | At.Written << 1 | At.Editable);
    if (auto Whole = ForDebugging.find(At.File); Whole != ForDebugging.end())
      Hash(Whole->second, At.Offset);
    if (holds(Own, At)) {
      Hash(At.Offset - Own.Offset);
      return;
    }
    Hash(At.path(), At.text());
    include(Elsewhere[At.File], At);
  }

  /// With all the types that it leads to.
  uint64_t of(const Type *Root) {
    if (!Root)
      return 0;
    auto [Entry, IsNew] = Deep.try_emplace(Root);
    if (!IsNew)
      return Entry->second;
    llvm::SmallSetVector<const Type *, 16> Reached;
    Reached.insert(Root);
    Hasher Hash;
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      const Type &T = *Reached[Next];
      Hash(shallow(T));
      if (T.Element)
        Reached.insert(T.Element);
      for (const Field &Each : T.Fields)
        Reached.insert(Each.Of);
    }
    return Entry->second = Hash.result();
  }

  uint64_t shallow(const Type &T) {
    auto [Entry, IsNew] = Shallow.try_emplace(&T);
    if (!IsNew)
      return Entry->second;
    Hasher Hash;
    Hash(T.Kind, T.Size, T.Name, T.Key, T.PointeeAlias, T.Into, T.Declared,
         T.IsExact, T.IsClosure, T.IsSigned, T.IsFloating);
    if (T.Element)
      Hash(T.Element->Name, T.Element->Key);
    for (const Field &Each : T.Fields)
      Hash(Each.Name, Each.Offset, Each.Declared, Each.Private, Each.Of->Name,
           Each.Of->Key, Each.Of->Size);
    for (llvm::StringRef Key : T.Methods)
      Hash(Key);
    for (auto [Slot, Key] : T.Virtuals)
      Hash(Slot, Key);
    return Entry->second = Hash.result();
  }

  const Module &In;
  /// In these files, directives far from a site may decide if it counts.
  llvm::DenseMap<const SourceFile *, uint64_t> ForDebugging;
  llvm::DenseMap<const Type *, uint64_t> Shallow, Deep;
  /// The sites of the function in hand that lie outside its own text.
  llvm::SmallMapVector<const SourceFile *, Site, 4> Elsewhere;
};

} // namespace

void addHashes(Module &M) {
  ContentHasher Contents(M);
  llvm::StringMap<unsigned> Namesakes;
  for (Variable &G : M.Globals)
    G.Hash = hashAll(M.Path, Namesakes[G.Key]++, Contents.of(G));
  TwinHasher Twins(M);
  for (Function &F : M.Functions) {
    Contents.hash(F);
    if (F.InHeader && !F.IsInternal)
      F.Facts.Twin = Twins.of(F);
    if (F.IsKernel || F.Key.contains('<'))
      F.Facts.Signature = signatureOf(F);
  }
}

} // namespace cudatidy::ir
