// The key under which a verdict is stored. What goes into it is part of the
// results' format: a change here needs a new version of that.
#include "model/Evidence.h"
#include "support/Pack.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

namespace {

/// Writes values, with the unknown numbers and the buffers numbered as they
/// are met.
class KeyWriter {
public:
  void operator()(const Transfer &T) {
    Out << (T.Call ? T.Call->Name : "") << '(';
    for (const Endpoint *Side : {&T.Dst, &T.Src}) {
      write(Side->Linear);
      write(Side->Array);
      write({&Side->Pitch, &Side->SliceRows, &Side->X, &Side->Y, &Side->Z});
    }
    write({&T.Width, &T.Height, &T.Depth, &T.ElementBytes, &T.Kind});
    if (T.Value.integer().value_or(0))
      write({&T.Value});
    for (const UnsetField &Field : T.Unset)
      Out << Field.Path << ';';
  }
  void operator()(const Access &A) {
    Out << (A.OnDevice ? "device(" : "host(");
    write(A.Where);
  }
  void operator()(const NarrowPitch &P) {
    Out << "pitch(" << P.Bytes;
    if (P.Allocation)
      (*this)(*P.Allocation);
  }
  void operator()(const Race &R) {
    Out << "race(" << +R.Setting << int(R.Memory) << +R.Between << R.Bytes;
    for (const Race::Party &P : {R.First, R.Second})
      Out << ';' << +P.Does << P.Writes << P.IsAsync << int(P.OtherSide)
          << +P.On;
  }

  std::string Text;

private:
  void write(const Pointer &P) {
    static constexpr const char *Kinds[] = {"foreign", "variable", "linear",
                                            "pitched", "array"};
    static constexpr const char *Spaces[] = {"", "host", "pinned", "device",
                                             "managed"};
    const Buffer *B = P.Into.get();
    if (!B) {
      Out << "none;";
      return;
    }
    Out << number(B) << Kinds[B->Kind] << Spaces[int(B->Space)] << P.To.Bytes
        << ';';
    write({&P.Offset, &B->Bytes, &B->Width, &B->Rows, &B->Slices});
  }

  void write(std::initializer_list<const Size *> Sizes) {
    for (const Size *Each : Sizes)
      Out << spelling(Each->Shape) << ';';
  }

  std::string spelling(const Polynomial &Shape) {
    const Polynomial Value = valueOf(Shape);
    if (!Value.isValid())
      return "?";
    std::vector<std::string> Terms;
    for (const Term &T : Value.terms()) {
      std::vector<std::string> Factors;
      for (auto [S, Power] : T.Factors)
        Factors.push_back(spelling(*S) + "^" + llvm::itostr(Power));
      llvm::sort(Factors);
      Terms.push_back(llvm::itostr(T.Numerator) + "/" +
                      llvm::itostr(T.Denominator) + llvm::join(Factors, ""));
    }
    llvm::sort(Terms);
    return llvm::join(Terms, "+");
  }

  std::string spelling(const Symbol &S) {
    bool IsNew = !Numbers.contains(&S);
    std::string Name = "#" + llvm::utostr(number(&S));
    if (IsNew && S.Left.isValid()) {
      std::string Left = spelling(S.Left), Right = spelling(S.Right);
      Out << Name << '=' << Left << (S.Operator ? S.Operator : ',') << Right;
    }
    return Name;
  }

  size_t number(const void *Thing) {
    return Numbers.try_emplace(Thing, Numbers.size()).first->second;
  }

  llvm::raw_string_ostream Out{Text};
  llvm::DenseMap<const void *, size_t> Numbers;
};

} // namespace

std::string keyOf(const Evidence &Proof) {
  KeyWriter Key;
  for (const Evidence::Operation &Each : Proof.Earlier)
    std::visit(Key, Each);
  std::visit(Key, Proof.Written);
  std::visit(Key, Proof.Corrected);
  return llvm::utohexstr(hashOf(Key.Text), /*LowerCase=*/true, 16);
}

} // namespace cudatidy
