// Finds what a name means, and the values of constant expressions.
#include "frontend/fortran/Scope.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::fortran {

using llvm::StringRef;

std::optional<int64_t> numberIn(const Syntax &Text) {
  int64_t Value = 0;
  if (StringRef(Text.Text).trim().getAsInteger(10, Value))
    return std::nullopt;
  return Value;
}

const Syntax &argument(const Syntax &Call, size_t Position, StringRef Keyword) {
  for (const Syntax &Each : Call)
    if (!Keyword.empty() && Each.Keyword == Keyword)
      return Each;
  return Call[Call[Position].Keyword.empty() ? Position : Call.Kids.size()];
}

Scope *Declarations::module(StringRef Name) {
  if (!Modules.try_emplace(Name, nullptr).second)
    return Modules[Name];
  if (const Syntax *Program = FindModule(Name)) {
    llvm::SaveAndRestore Elsewhere(InOtherFile, true);
    for (const Syntax &Unit : *Program)
      if (Unit.is("Module") && Unit[0][0].Text == Name)
        readUnit(Unit, *Externals);
  }
  return Modules[Name];
}

/// What \p Name is called in the module, if the statement makes it visible.
static StringRef nameInModule(const Syntax &Use, StringRef Name) {
  for (const Syntax &Each : Use[1])
    if (Each.is("Name") ? Each.Text == Name : Each[0].Text == Name)
      return Each.is("Name") ? Each.Text : Each[1].Text;
  bool Renamed = llvm::any_of(
      Use[1], [&](const Syntax &Each) { return Each[1].Text == Name; });
  return Use.is("UseOnlyStmt") || Renamed ? "" : Name;
}

Entity *Declarations::findIn(StringRef Name, Scope &S) {
  if (Entity *Own = S.Names.lookup(Name))
    return Own;
  if (llvm::is_contained(Searched, &S))
    return nullptr;
  Searched.push_back(&S);
  for (const Syntax *Use : S.Uses) {
    StringRef There = nameInModule(*Use, Name);
    if (There.empty())
      continue;
    Scope *Used = module((*Use)[0].Text);
    if (!Used) {
      if (Entity *Renamed = There != Name ? findIn(There, *Library) : nullptr)
        return Renamed;
      continue;
    }
    auto Access = Used->Exports.find(Used->Exports.count(There) ? There : "");
    if (Access == Used->Exports.end() || Access->second)
      if (Entity *Found = findIn(There, *Used))
        return Found;
  }
  return nullptr;
}

Entity *Declarations::find(StringRef Name, Scope &From) {
  llvm::SaveAndRestore Anew(Searched, {});
  for (Scope *S = &From; S; S = S->Host)
    if (Entity *Found = S->Kind == Scope::Type ? nullptr : findIn(Name, *S))
      return Found;
  return Library->Names.lookup(Name);
}

Entity &Declarations::variable(const Syntax &Name, Scope &From) {
  if (Entity *Found = find(Name.Text, From))
    return *Found;
  Scope *Owner = &From;
  while (Owner->Host && Owner->Host->Kind != Scope::Module)
    Owner = Owner->Host;
  // With implicit typing it may be a local, or still be a module's.
  Entity &E = declare(Name, From.ImplicitNone ? *Unseen : *Owner);
  E.Resolved = guess();
  if (E.SharedKey.empty())
    E.SharedKey = "?" + std::to_string(Entities.size());
  return E;
}

Scope *Declarations::external(StringRef Name) {
  Entity *Found = Externals->Names.lookup(Name);
  return Found ? Found->Procedure : nullptr;
}

bool Declarations::uses(StringRef Module, Scope &From) {
  std::vector<Scope *> Open = {&From};
  auto Add = [&](Scope *S) {
    if (S && !llvm::is_contained(Open, S))
      Open.push_back(S);
  };
  for (size_t Next = 0; Next < Open.size(); ++Next) {
    Add(Open[Next]->Host);
    for (const Syntax *Use : Open[Next]->Uses) {
      if ((*Use)[0].Text == Module)
        return true;
      Add(module((*Use)[0].Text));
    }
  }
  return false;
}

std::optional<int64_t> Declarations::foldCall(const Syntax &E, Scope &In) {
  StringRef Name = E[0].Text;
  if (Name == "kind") {
    int64_t Kind = typeOf(E[1], In).Kind;
    return Kind ? std::optional(Kind) : std::nullopt;
  }
  auto Argument = [&](size_t Position, StringRef Keyword) {
    const Syntax &Given = argument(E, Position, Keyword);
    return Given ? fold(Given, In) : 0;
  };
  if (Name == "int")
    return Argument(1, "a");
  if (Name == "selected_int_kind")
    if (std::optional<int64_t> R = Argument(1, "r"); R && *R <= 18)
      return *R <= 2 ? 1 : *R <= 4 ? 2 : *R <= 9 ? 4 : 8;
  if (Name == "selected_real_kind") {
    std::optional<int64_t> P = Argument(1, "p"), R = Argument(2, "r");
    // Below a half's precision, compilers differ.
    if (P && R && *P <= 15 && *R <= 307 && (*P > 3 || *R > 4))
      return *P <= 6 && *R <= 37 ? 4 : 8;
  }
  return std::nullopt;
}

std::optional<int64_t> Declarations::fold(const Syntax &E, Scope &In) {
  llvm::SaveAndRestore Deeper(FoldDepth, FoldDepth + 1);
  if (FoldDepth > limits::FortranFoldDepth)
    return std::nullopt;
  if (E.is("Text"))
    return numberIn(E);
  if (E.is("IntLiteralConstant") || E.is("Expr::Parentheses") ||
      E.is("Expr::UnaryPlus"))
    return fold(E[0], In);
  if (E.is("Apply"))
    return find(E[0].Text, In) ? std::nullopt : foldCall(E, In);
  if (E.is("Name")) {
    Entity *Found = find(E.Text, In);
    if (!Found || !Found->IsConstant)
      return std::nullopt;
    if (!Found->Folded && Found->Initial)
      Found->Folded = fold(*Found->Initial, *Found->In);
    return Found->Folded;
  }
  std::optional<int64_t> A = E[0] ? fold(E[0], In) : std::nullopt;
  if (A && E.is("Expr::Negate"))
    return llvm::checkedSub<int64_t>(0, *A);
  std::optional<int64_t> B = A && E[1] ? fold(E[1], In) : std::nullopt;
  if (!B)
    return std::nullopt;
  if (E.is("Expr::Add"))
    return llvm::checkedAdd(*A, *B);
  if (E.is("Expr::Subtract"))
    return llvm::checkedSub(*A, *B);
  if (E.is("Expr::Multiply"))
    return llvm::checkedMul(*A, *B);
  if (E.is("Expr::Divide") && *B > 0)
    return *A / *B;
  if (!E.is("Expr::Power") || *B < 0 || *B > 62)
    return std::nullopt;
  std::optional<int64_t> Power = 1;
  for (int64_t I = 0; Power && I < *B; ++I)
    Power = llvm::checkedMul(*Power, *A);
  return Power;
}

} // namespace cudatidy::fortran
