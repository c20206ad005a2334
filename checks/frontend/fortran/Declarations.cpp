// Program units and their specification parts.
#include "frontend/fortran/Scope.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudatidy::fortran {

using llvm::StringRef;

static const Syntax Absent;

bool Entity::hasDescriptor() const {
  return IsDeferred || (!Shape.empty() && In->Kind != Scope::Type &&
                        In->Kind != Scope::Module && SharedKey.empty());
}

Declarations::Declarations(ir::Module &M, ModuleFinder Find)
    : M(M), Void(nullptr), FindModule(std::move(Find)),
      Externals(&open(Scope::File, nullptr)),
      Library(&open(Scope::Module, nullptr)),
      Unseen(&open(Scope::Module, nullptr)) {
  addLibrary();
}

Scope &Declarations::open(Scope::KindType Kind, Scope *Host) {
  Scope &S = Scopes.emplace_back();
  S.Kind = Kind;
  if (Host && Host->Kind != Scope::File) {
    S.Host = Host;
    S.Implicit = Host->Implicit;
    S.ImplicitNone = Host->ImplicitNone;
  }
  return S;
}

Entity &Declarations::declare(const Syntax &Name, Scope &S) {
  Entity *&Known = S.Names[Name.Text];
  if (!Known) {
    Known = &Entities.emplace_back();
    Known->Name = Name.Text;
    Known->At = Name.At;
    Known->In = &S;
    S.Entities.push_back(Known);
  }
  return *Known;
}

static void readShape(const Syntax &Spec, Entity &E) {
  if (!Spec)
    return;
  E.Shape.clear();
  E.IsAssumedShape = false;
  auto Add = [&](const Syntax &Each) {
    E.Shape.push_back({&Each[0][0], &Each[1][0]});
    E.IsAssumedShape |= Each.is("AssumedShapeSpec");
  };
  if (Spec.is("DeferredShapeSpecList")) {
    E.Shape.assign(numberIn(Spec[0]).value_or(1), {&Absent, &Absent});
    E.IsAssumedShape = true;
  } else if (Spec.is("AssumedRankSpec")) {
    E.IsOpaque = true;
  } else {
    llvm::for_each(Spec.is("List") ? Spec : Spec[0], Add);
    if (Spec.is("AssumedSizeSpec"))
      Add(Spec[1]);
  }
}

void Declarations::readAttribute(const Syntax &A, Entity &E) {
  StringRef Kind = A.Kind;
  Kind.consume_back("Stmt");
  E.IsConstant |= Kind == "Parameter";
  E.IsDeferred |= Kind == "Allocatable" || Kind == "Pointer";
  E.IsTarget |= Kind == "Target" || Kind == "Pointer";
  E.IsValue |= Kind == "Value";
  E.IsSaved |= Kind == "Save";
  E.IsOpaque |= Kind == "Volatile" || Kind == "Equivalence" ||
                Kind == "BasedPointer" || Kind == "Namelist";
  E.IsReadOnly |= Kind == "IntentSpec" && A[0].Text == "In";
  if (Kind == "AccessSpec")
    E.In->Exports[E.Name] = A[0].Text == "Public";
  else if (Kind == "CUDA")
    E.Space = llvm::StringSwitch<api::Space>(A.Text)
                  .Case("Pinned", api::Space::Pinned)
                  .Case("Managed", api::Space::Managed)
                  .Case("Unified", api::Space::Managed)
                  .Default(api::Space::Device);
  else if (Kind == "List" || Kind.contains("Shape") ||
           Kind == "AssumedSizeSpec" || Kind == "AssumedRankSpec")
    readShape(A, E);
}

/// A type declaration, or its like in a derived type.
void Declarations::readEntities(const Syntax &D, Scope &S) {
  for (const Syntax &Each : D[2]) {
    Entity &E = declare(Each[0], S);
    E.TypeSpec = &D[0];
    E.At = Each[0].At;
    for (const Syntax &A : D[1])
      readAttribute(A, E);
    readShape(Each[1], E);
    if (Each[4])
      E.Initial = &Each[4];
    E.IsSaved |= E.Initial && !E.IsConstant;
  }
}

/// `target :: a, b(n)` and its kin.
void Declarations::readAttributeStatement(const Syntax &D, Scope &S) {
  bool NamesIt = D.is("IntentStmt") || D.is("CUDAAttributesStmt");
  // These may name what a host or a module declares.
  bool Refers = D.is("NamelistStmt") || D.is("VolatileStmt");
  if (D.is("SaveStmt") && D[0].Kids.empty())
    declare(Absent, S).IsSaved = true;
  D.Kids.back().walk([&](const Syntax &Each) {
    bool HasShape = Each.is("ObjectDecl") || Each.is("PointerDecl") ||
                    Each.is("DimensionStmt::Declaration") ||
                    Each.is("CommonBlockObject");
    if (Each.is("Apply") || HasShape || Each.is("Name")) {
      const Syntax &Name = Each.is("Name") ? Each : Each[0];
      Entity *Found = Refers ? find(Name.Text, S) : nullptr;
      Entity &E = Found ? *Found : declare(Name, S);
      readAttribute(NamesIt ? D[0] : D, E);
      if (HasShape)
        readShape(Each[1], E);
      return false;
    }
    return true;
  });
}

void Declarations::readType(const Syntax &D, Scope &S) {
  Scope &Type = open(Scope::Type, &S);
  Type.Name = &D[0][1];
  Entity &E = declare(D[0][1], S);
  E.Definition = &Type;
  for (const Syntax &A : D[0][0]) {
    readAttribute(A, E);
    Type.IsInteroperable |= A.is("TypeAttrSpec::BindC");
    if (A.is("TypeAttrSpec::Extends"))
      Type.Extends = &A[0];
  }
  for (const Syntax &Each : D[3])
    if (Each.is("DataComponentDefStmt"))
      readEntities(Each, Type);
    else if (Each)
      Type.HasGuessedLayout = true;
}

Scope &Declarations::readHeading(const Syntax &Statement, Scope &Host) {
  Scope &S = open(Scope::Procedure, &Host);
  S.Name = &Statement.kid("Name");
  for (const Syntax &Each : Statement[2]) {
    S.Dummies.push_back(Each.is("Name") ? &declare(Each, S) : nullptr);
    if (S.Dummies.back())
      S.Dummies.back()->IsDummy = true;
  }
  bool IsFunction = Statement.is("FunctionStmt");
  if (IsFunction)
    S.Result = &declare(Statement[3][1] ? Statement[3][1] : *S.Name, S);
  for (const Syntax &Prefix : Statement[0])
    if (Prefix.is("PrefixSpec::Attributes"))
      S.IsDevice = Prefix[0].Kids.size() > 1 || Prefix[0][0].Text != "Host";
    else if (IsFunction && !Prefix.Kind.starts_with("PrefixSpec"))
      S.Result->TypeSpec = &Prefix;
  if (const Syntax &Binding = IsFunction ? Statement[3][0] : Statement[3])
    S.BindsTo = StringRef(Binding[0][1].Text).trim().str();
  return S;
}

void Declarations::readInterface(const Syntax &D, Scope &S) {
  std::vector<std::string> Members;
  for (const Syntax &Each : D[1]) {
    if (Each.is("ProcedureStmt")) {
      for (const Syntax &Name : Each[1])
        Members.push_back(Name.Text);
      continue;
    }
    Scope &Body = readHeading(Each[0], S);
    Body.Implicit = {};
    readSpecification(Each[1], Body);
    declare(*Body.Name, S).Procedure = &Body;
    Members.push_back(Body.Name->Text);
  }
  if (D[0].is("Name"))
    llvm::append_range(declare(D[0], S).Specifics, Members);
}

static void readImplicit(const Syntax &Specs, Scope &S) {
  S.ImplicitNone = !Specs[0].is("ImplicitSpec");
  for (const Syntax &Spec : Specs)
    for (const Syntax &Range : Spec[1])
      for (char Letter = 'a'; Letter <= 'z'; ++Letter)
        if (Range[0].Text[0] <= Letter &&
            Letter <= Range[Range[1] ? 1 : 0].Text[0])
          S.Implicit[Letter - 'a'] = &Spec[0];
}

void Declarations::readDeclaration(const Syntax &D, Scope &S) {
  auto Constant = [&](const Syntax &Definition) -> Entity & {
    Entity &E = declare(Definition[0][0], S);
    E.IsConstant = true;
    E.Initial = &Definition[1];
    return E;
  };
  if (D.is("TypeDeclarationStmt")) {
    readEntities(D, S);
  } else if (D.is("DerivedTypeDef")) {
    readType(D, S);
  } else if (D.is("InterfaceBlock")) {
    readInterface(D, S);
  } else if (D.is("List")) {
    readImplicit(D, S);
  } else if (D.is("ParameterStmt") || D.is("OldParameterStmt")) {
    llvm::for_each(D[0], Constant);
  } else if (D.is("EnumDef")) {
    std::optional<int64_t> Next = 0;
    for (const Syntax &Line : D[1])
      for (const Syntax &Each : Line[0]) {
        Entity &E = Constant(Each);
        E.Resolved = intrinsic("integer", 4);
        E.Folded = Each[1] ? fold(Each[1], S) : Next;
        Next = E.Folded ? std::optional(*E.Folded + 1) : std::nullopt;
      }
  } else if (D.is("AccessStmt")) {
    if (D[1].Kids.empty())
      S.Exports[""] = D[0][0].Text == "Public";
    for (const Syntax &Id : D[1])
      if (Id[0].is("Name"))
        S.Exports[Id[0].Text] = D[0][0].Text == "Public";
  } else if (D.is("CommonStmt")) {
    for (const Syntax &Block : D[0])
      for (const Syntax &Each : Block[1]) {
        Entity &E = declare(Each[0], S);
        E.SharedKey = "/" + Block[0].Text + "/" + E.Name;
        readShape(Each[1], E);
      }
  } else if (D.is("DataStmt")) {
    D.walk([&](const Syntax &Each) {
      const Syntax &Name = Each.is("Apply") ? Each[0] : Each;
      if (Each.IsVariable && Name.is("Name"))
        declare(Name, S).IsSaved = true;
      return !Each.IsVariable;
    });
  } else if (llvm::is_contained({"AllocatableStmt", "BasedPointerStmt",
                                 "CUDAAttributesStmt", "DimensionStmt",
                                 "EquivalenceStmt", "IntentStmt",
                                 "NamelistStmt", "PointerStmt", "SaveStmt",
                                 "TargetStmt", "ValueStmt", "VolatileStmt"},
                                D.Kind)) {
    readAttributeStatement(D, S);
  }
}

void Declarations::readSpecification(const Syntax &Part, Scope &S) {
  for (const Syntax &Use : Part[3])
    S.Uses.push_back(&Use);
  for (const Syntax &D : Part[5][0])
    readDeclaration(D, S);
  for (const Syntax &D : Part[6])
    readDeclaration(D, S);
  bool SavesAll = S.Names.contains("");
  for (Entity *E : S.Entities)
    if ((E->IsSaved || SavesAll) && !E->IsDummy && E != S.Result &&
        S.Kind != Scope::Main && E->SharedKey.empty())
      E->SharedKey = std::to_string(Scopes.size()) + ":" + E->Name;
}

void Declarations::readUnit(const Syntax &Unit, Scope &Host) {
  const Syntax &Specification = Unit.kid("SpecificationPart");
  if (!Specification || Unit.is("BlockData"))
    return;
  Scope *S = nullptr;
  if (Unit.is("Module")) {
    S = Modules[Unit[0][0].Text] = &open(Scope::Module, nullptr);
  } else if (Unit.is("Submodule")) {
    S = &open(Scope::Module, module(Unit[0][0][0].Text));
  } else if (Unit.is("MainProgram")) {
    S = &open(Scope::Main, nullptr);
    S->Name = &Unit[0][0];
  } else if (Unit.is("SeparateModuleSubprogram")) {
    // Its dummies are those of its interface.
    Entity *Heading = find(Unit[0][0].Text, Host);
    if (!Heading || !Heading->Procedure || Heading->Procedure->Statements)
      return;
    S = Heading->Procedure;
    S->Host = &Host;
  } else {
    S = &readHeading(Unit[0], Host);
    declare(*S->Name, Host).Procedure = S;
  }
  readSpecification(Specification, *S);

  const Syntax &Statements = Unit.kid("ExecutionPart");
  if (Statements && !InOtherFile && !S->IsDevice) {
    S->Statements = &Statements[0];
    S->Key = M.save(M.Path + "#" + std::to_string(Bodies.size()));
    Bodies.push_back(S);
  }
  const Syntax &Inner = Unit[Unit.Kids.size() - 2];
  if (!Inner.Kind.ends_with("SubprogramPart"))
    return;
  if (Statements)
    Inner.walk([&](const Syntax &Each) {
      if (Entity *E = Each.is("Name") ? S->Names.lookup(Each.Text) : nullptr)
        E->IsCaptured = true;
      return true;
    });
  for (const Syntax &Each : Inner[1])
    readUnit(Each, *S);
}

std::vector<Scope *> Declarations::readFile(const Syntax &Program) {
  // A module may come after its user, and must then not be sought elsewhere.
  for (bool WantsModules : {true, false})
    for (const Syntax &Unit : Program)
      if (Unit.is("Module") == WantsModules)
        readUnit(Unit, *Externals);
  return Bodies;
}

} // namespace cudatidy::fortran
