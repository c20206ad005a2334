#include "model/Symbol.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

Symbol *SymbolTable::fresh(Symbol::KindType Kind, llvm::StringRef Name) {
  Symbol &S = Symbols.emplace_back();
  S.Id = Symbols.size();
  S.Kind = Kind;
  S.Name = Name.str();
  S.IsBytes = Kind == Symbol::SizeOf || Kind == Symbol::Pitch;
  S.HoldsPitch = Kind == Symbol::Pitch;
  S.Varies = Kind == Symbol::Index;
  return &S;
}

const Symbol *SymbolTable::freshIndex(llvm::StringRef Name,
                                      const Polynomial &Bound) {
  Symbol *S = fresh(Symbol::Index, Name);
  S->Left = Bound;
  return S;
}

Symbol *SymbolTable::derived(Symbol::KindType Kind, char Operator,
                             const Polynomial &Left, const Polynomial &Right) {
  Polynomial LeftValue = valueOf(Left);
  Polynomial RightValue = valueOf(Right);
  if (!LeftValue.isValid() || !RightValue.isValid())
    return fresh(Kind == Symbol::Pitch ? Kind : Symbol::Input);
  // A sum stands for its spelling, the others for their value.
  Symbol *&S = Derived[{Kind, Operator,
                        Kind == Symbol::Named ? Left : LeftValue, RightValue}];
  if (S)
    return S;
  S = fresh(Kind);
  S->Operator = Operator;
  S->Left = Left;
  S->Right = Right;
  if (Kind == Symbol::Pitch)
    return S;
  S->Varies = varies(Left) || varies(Right);
  S->HoldsPitch = holdsPitch(Left) || holdsPitch(Right);
  return S;
}

const Symbol *SymbolTable::sizeOf(int64_t Bytes) {
  Symbol *S = derived(Symbol::SizeOf, 0, Bytes, 0);
  S->Definition = Bytes;
  return S;
}

const Symbol *SymbolTable::sizeOfDependent(llvm::StringRef TypeName) {
  Symbol *&S = DependentSizes[TypeName.str()];
  if (!S)
    S = fresh(Symbol::SizeOf, ("sizeof(" + TypeName + ")").str());
  return S;
}

const Symbol *SymbolTable::constant(int64_t Value, llvm::StringRef Name,
                                    const Site &At) {
  Symbol *&S = Constants[{At.key(), Value}];
  if (!S) {
    S = fresh(Symbol::Named, Name);
    S->Definition = Value;
    S->DefinedAt = At;
  }
  return S;
}

const Symbol *SymbolTable::sum(const Polynomial &Terms) {
  Symbol *S = derived(Symbol::Named, 0, Terms, 0);
  if (S->Kind == Symbol::Named && !S->Definition.isValid())
    S->Definition = valueOf(Terms);
  return S;
}

const Symbol *SymbolTable::pitchFor(const Polynomial &RowBytes) {
  return derived(Symbol::Pitch, 0, RowBytes, 0);
}

const Symbol *SymbolTable::quotient(const Polynomial &Left,
                                    const Polynomial &Right) {
  return derived(Symbol::Quotient, 0, Left, Right);
}

const Symbol *SymbolTable::opaque(char Operator, const Polynomial &Left,
                                  const Polynomial &Right) {
  return derived(Symbol::Opaque, Operator, Left, Right);
}

const Symbol *SymbolTable::twinOf(const Symbol &Foreign) {
  std::optional<int64_t> Value = Foreign.Definition.asInteger();
  if (Foreign.Kind == Symbol::SizeOf)
    return Value ? sizeOf(*Value)
                 : sizeOfDependent(llvm::StringRef(Foreign.Name)
                                       .drop_front(strlen("sizeof("))
                                       .drop_back());
  if (!Value)
    return nullptr;
  if (!Foreign.Left.isValid())
    return constant(*Value, Foreign.Name, Foreign.DefinedAt);
  return sum(Foreign.Left.substitute([&](const Symbol &Part) {
    const Symbol *Twin = twinOf(Part);
    return Twin ? Polynomial(Twin) : Polynomial::invalid();
  }));
}

Polynomial valueOf(const Polynomial &Shape) {
  auto IsDefined = [](const Symbol &S) { return S.Definition.isValid(); };
  if (!Shape.find(IsDefined))
    return Shape;
  return Shape.substitute([&](const Symbol &S) {
    return IsDefined(S) ? S.Definition : Polynomial(&S);
  });
}

std::optional<int64_t> integerOf(const Polynomial &Shape) {
  return valueOf(Shape).asInteger();
}

bool sameValue(const Polynomial &A, const Polynomial &B) {
  return A == B || valueOf(A) == valueOf(B);
}

bool provablyExceeds(const Polynomial &A, const Polynomial &B) {
  Polynomial Small = valueOf(B);
  Polynomial Large = valueOf(A);
  Polynomial Excess = Large - Small;
  if (!Excess.isValid() || Excess.isZero())
    return false;
  const Polynomial Ratio = Large / Small;
  if (const Term *T = Ratio.asTerm(); T && T->Factors.empty())
    return T->Numerator > T->Denominator;
  // A symbol that only the excess has may well be zero or negative.
  return llvm::all_of(Excess.terms(),
                      [](const Term &T) { return T.Numerator > 0; }) &&
         !Excess.find([&](const Symbol &S) {
           return S.Varies || (S.Kind != Symbol::Pitch && !Small.mentions(&S));
         });
}

bool provablyDiffer(const Polynomial &A, const Polynomial &B) {
  return provablyExceeds(A, B) || provablyExceeds(B, A);
}

bool varies(const Polynomial &Shape) {
  return Shape.find([](const Symbol &S) { return S.Varies; });
}

bool holdsPitch(const Polynomial &Shape) {
  return Shape.find([](const Symbol &S) { return S.HoldsPitch; });
}

bool dependsOn(const Polynomial &Shape, const Symbol *S) {
  llvm::SmallVector<const Symbol *, 4> Open = Shape.symbols();
  llvm::SmallPtrSet<const Symbol *, 16> Seen;
  while (!Open.empty()) {
    const Symbol *Next = Open.pop_back_val();
    if (Next == S)
      return true;
    if (Next->Kind == Symbol::Pitch || Next->Kind == Symbol::Index ||
        !Seen.insert(Next).second)
      continue;
    llvm::append_range(Open, Next->Left.symbols());
    llvm::append_range(Open, Next->Right.symbols());
  }
  return false;
}

int byteDegree(const Term &T) {
  int Degree = 0;
  for (const Factor &F : T.Factors)
    if (F.Base->IsBytes)
      Degree += F.Power;
  return Degree;
}

std::optional<int> byteDegree(const Polynomial &Shape) {
  std::optional<int> Shared;
  for (const Term &T : Shape.terms()) {
    bool Rescaled = llvm::any_of(T.Factors, [](const Factor &F) {
      return F.Power < 0 && F.Base->Kind != Symbol::SizeOf;
    });
    if (Rescaled || T.Denominator != 1 || (Shared && *Shared != byteDegree(T)))
      return std::nullopt;
    Shared = byteDegree(T);
  }
  return Shared;
}

using Namer = llvm::function_ref<std::string(const Symbol &)>;

static std::string ownName(const Symbol &S, Namer NameOf) {
  std::string Given = NameOf ? NameOf(S) : "";
  return Given.empty() ? S.Name : Given;
}

/// Whether \p Shape is short enough to stand in for a name.
static bool isBrief(const Polynomial &Shape) {
  return Shape.isValid() && Shape.symbols().size() <= 3 &&
         !Shape.find([](const Symbol &S) {
           return S.Kind > Symbol::Index && S.Name.empty();
         });
}

static std::string spell(const Symbol &S, Namer NameOf) {
  if (std::string Name = ownName(S, NameOf); !Name.empty())
    return Name;
  if (std::optional<int64_t> Value = S.Definition.asInteger())
    return std::to_string(*Value);
  if (S.Kind == Symbol::Named && S.Left.isValid() &&
      S.Left.symbols().size() <= 3)
    return "(" + spell(S.Left, NameOf) + ")";
  if (S.Kind == Symbol::Quotient && isBrief(S.Left) && isBrief(S.Right) &&
      S.Left.asTerm() && (S.Right.asSymbol() || S.Right.asInteger()))
    return "(" + spell(S.Left, NameOf) + " / " + spell(S.Right, NameOf) + ")";
  return S.Kind == Symbol::Pitch ? "pitch" : "n" + std::to_string(S.Id);
}

std::string spell(const Polynomial &Shape, Namer NameOf) {
  if (!Shape.isValid())
    return "?";
  if (const Symbol *Alone = Shape.asSymbol();
      Alone && Alone->Kind == Symbol::Named && Alone->Left.isValid() &&
      ownName(*Alone, NameOf).empty())
    return spell(Alone->Left, NameOf);
  std::string Text;
  for (const Term &T : Shape.terms()) {
    llvm::SmallVector<std::string, 4> Above;
    std::string Below;
    if (std::abs(T.Numerator) != 1)
      Above.push_back(std::to_string(std::abs(T.Numerator)));
    // As people write it: the count first, and then the element's size.
    llvm::SmallVector<Factor, 3> Factors = T.Factors;
    std::stable_partition(Factors.begin(), Factors.end(), [](const Factor &F) {
      return F.Base->Kind != Symbol::SizeOf;
    });
    for (const Factor &F : Factors)
      for (int I = std::abs(F.Power); I > 0; --I) {
        if (F.Power > 0)
          Above.push_back(spell(*F.Base, NameOf));
        else
          Below += " / " + spell(*F.Base, NameOf);
      }
    if (T.Denominator != 1)
      Below += " / " + std::to_string(T.Denominator);
    if (T.Numerator < 0)
      Text += Text.empty() ? "-" : " - ";
    else if (!Text.empty())
      Text += " + ";
    Text += (Above.empty() ? "1" : llvm::join(Above, " * ")) + Below;
  }
  return Text.empty() ? "0" : Text;
}

} // namespace cudatidy
