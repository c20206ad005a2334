#include "ir/Serialize.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy::ir {
namespace {

/// Lists each struct's fields once, for both directions.
template <typename Stream> class Fields {
public:
  template <typename... Parts> void operator()(Parts &...Each) {
    (visit(Each), ...);
  }

private:
  Stream &self() { return static_cast<Stream &>(*this); }

  void visit(Site &S) { (*this)(S.File, S.Offset, S.Length, S.Editable); }
  void visit(SourceFile &F) { (*this)(F.Path, F.Text); }
  void visit(Field &F) {
    (*this)(F.Name, F.Offset, F.Of, F.Declared, F.Private);
  }
  void visit(Type &T) {
    (*this)(T.Kind, T.Size, T.Name, T.Key, T.Element, T.Fields, T.Methods,
            T.Virtuals, T.IsClosure, T.IsFloating);
  }
  void visit(Node &N) { (*this)(N.Kind, N.Value, N.Of, N.Name, N.At, N.Kids); }
  void visit(Variable &V) {
    (*this)(V.Name, V.Of, V.At, V.Declared, V.Key, V.Space, V.Private,
            V.Defined);
  }
  void visit(Function &F) {
    (*this)(F.Key, F.Name, F.At, F.Locals, F.Parameters, F.Body, F.IsMethod,
            F.IsKernel, F.IsDevice, F.IsInternal, F.InHeader, F.IsTemplate,
            F.IsInitializer, F.Written);
  }
  void visit(Module &M) {
    // All types exist before any is read, because they point to each other.
    self().resize(M.Types);
    (*this)(M.Path, M.HasMain, M.Files, M.Types, M.Globals, M.Functions);
  }
  template <typename T> void visit(std::pair<T, T> &P) {
    (*this)(P.first, P.second);
  }
  template <typename T> void visit(std::vector<T> &List) { visitList(List); }
  template <typename T> void visit(std::deque<T> &List) { visitList(List); }
  template <typename T> void visit(T &Leaf) { self().leaf(Leaf); }

  template <typename T> void visitList(T &List) {
    self().resize(List);
    for (auto &Each : List)
      visit(Each);
  }
};

class Writer : public Fields<Writer> {
public:
  Writer(const Module &M, std::string &Bytes) : Out(Bytes) {
    for (auto [Number, File] : llvm::enumerate(M.Files))
      Numbers[&File] = Number + 1;
    for (auto [Number, T] : llvm::enumerate(M.Types))
      Numbers[&T] = Number + 1;
  }

  template <typename T> void resize(const T &List) { number(List.size()); }
  template <typename T> void leaf(T Value) { number(int64_t(Value)); }
  template <typename T> void leaf(const T *P) { number(Numbers.lookup(P)); }
  void leaf(const std::string &Text) {
    number(Text.size());
    Out << Text;
  }
  void leaf(llvm::StringRef Name) {
    auto [Entry, IsNew] = Names.try_emplace(Name, Names.size());
    number(Entry->second);
    if (IsNew)
      leaf(Name.str());
  }

private:
  void number(int64_t Value) { llvm::encodeSLEB128(Value, Out); }

  llvm::raw_string_ostream Out;
  llvm::DenseMap<const void *, unsigned> Numbers;
  llvm::StringMap<unsigned> Names;
};

/// Trusts its input, which the checksum has vouched for.
class Reader : public Fields<Reader> {
public:
  Reader(Module &M, llvm::StringRef Bytes) : M(M), Rest(Bytes) {}

  template <typename T> void resize(T &List) { List.resize(number()); }
  template <typename T> void leaf(T &Value) { Value = T(number()); }
  void leaf(const SourceFile *&P) { P = pick(M.Files); }
  void leaf(const Type *&P) { P = pick(M.Types); }
  void leaf(std::string &Text) { Text = bytes().str(); }
  void leaf(llvm::StringRef &Name) {
    size_t Number = number();
    if (Number == Names.size())
      Names.push_back(M.save(bytes()));
    Name = Names[Number];
  }

private:
  int64_t number() {
    unsigned Length = 0;
    int64_t Value =
        llvm::decodeSLEB128(Rest.bytes_begin(), &Length, Rest.bytes_end());
    Rest = Rest.substr(Length);
    return Value;
  }
  llvm::StringRef bytes() {
    size_t Length = number();
    llvm::StringRef Text = Rest.take_front(Length);
    Rest = Rest.substr(Length);
    return Text;
  }
  template <typename T> const T *pick(const std::deque<T> &List) {
    size_t Number = number();
    return Number ? &List[Number - 1] : nullptr;
  }

  Module &M;
  llvm::StringRef Rest;
  std::vector<llvm::StringRef> Names;
};

constexpr size_t ChecksumBytes = sizeof(uint64_t);

uint64_t checksum(llvm::StringRef Bytes) {
  return llvm::xxh3_64bits(llvm::arrayRefFromStringRef(Bytes));
}

} // namespace

std::string serialize(const Module &M) {
  std::string Bytes(ChecksumBytes, '\0');
  Writer(M, Bytes)(const_cast<Module &>(M));
  llvm::support::endian::write64le(
      Bytes.data(), checksum(llvm::StringRef(Bytes).substr(ChecksumBytes)));
  return Bytes;
}

llvm::Expected<std::unique_ptr<Module>> deserialize(llvm::StringRef Bytes) {
  llvm::StringRef Body = Bytes.substr(ChecksumBytes);
  if (Body.empty() ||
      llvm::support::endian::read64le(Bytes.data()) != checksum(Body))
    return llvm::createStringError("the stored module is damaged");
  auto M = std::make_unique<Module>();
  Reader(*M, Body)(*M);
  return M;
}

} // namespace cudatidy::ir
