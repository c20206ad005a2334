#include "parse/Guesses.h"
#include "frontend/clang/Catalogue.h"
#include "frontend/clang/Compat.h"
#include "frontend/clang/Damage.h"
#include "parse/StandIns.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace cudatidy {

std::string Guesses::header() {
  return R"(#pragma clang system_header
struct CUstream_st;
namespace __cuda_tidy {
// Without these, Clang would drop a loop with its body.
struct Unknown {
  Unknown *begin() const, *end() const;
  explicit operator bool() const;
};
template <class...> struct AnyArguments;
// No call fits this, so Clang keeps each call's arguments as they are written.
template <class T> typename T::never unknownFunction(typename T::never);
namespace types {}

// For StandIns.cpp.
struct __attribute__((annotate(")" +
         lowering::GuessedMark.str() + R"("))) Described : Unknown {
  void *slots[12];
};
typedef CUstream_st *Stream;
template <class T> struct Innermost { typedef T type; };
template <class T> struct Innermost<T *> : Innermost<T> {};
template <class T, int N> struct Innermost<T[N]> : Innermost<T> {};
}
)" + standInsFor(api::builtinLibraries());
}

template <class Kind> Kind *Guesses::fromHeader(StringRef Name) {
  auto *Space = Context.getTranslationUnitDecl()
                    ->lookup(&Context.Idents.get("__cuda_tidy"))
                    .find_first<NamespaceDecl>();
  return Space->lookup(&Context.Idents.get(Name)).find_first<Kind>();
}

RecordDecl *Guesses::record(StringRef Name, DeclContext *Parent) {
  IdentifierInfo *Id = &Context.Idents.get(Name);
  RecordDecl *Record = Context.getLangOpts().CPlusPlus
                           ? CXXRecordDecl::Create(Context, TagTypeKind::Struct,
                                                   Parent, {}, {}, Id)
                           : RecordDecl::Create(Context, TagTypeKind::Struct,
                                                Parent, {}, {}, Id);
  Record->setAccess(AS_public);
  lowering::markGuessed(Record);
  return Record;
}

void Guesses::define(RecordDecl *Record) {
  Record->startDefinition();
  if (auto *Class = dyn_cast<CXXRecordDecl>(Record)) {
    QualType Unknown =
        compat::typeOfRecord(Context, fromHeader<RecordDecl>("Unknown"));
    CXXBaseSpecifier Base({}, /*V=*/false, /*BC=*/false, AS_public,
                          Context.getTrivialTypeSourceInfo(Unknown), {});
    const CXXBaseSpecifier *Bases[] = {&Base};
    Class->setBases(Bases, 1);
  }
  Record->completeDefinition();
}

RecordDecl *Guesses::type(StringRef Name) {
  RecordDecl *&Known = Types[Name];
  if (!Known)
    define(Known = record(Name, Context.getTranslationUnitDecl()));
  return Known;
}

NamespaceDecl *Guesses::homeOf(NamedDecl *Type) {
  if (auto *Own = dyn_cast<NamespaceDecl>(Type->getDeclContext()))
    return Own;
  auto *Home = fromHeader<NamespaceDecl>("types");
  Home->makeDeclVisibleInContext(Type);
  return Home;
}

NamedDecl *Guesses::classTemplate(StringRef Name, StringRef MemberType) {
  NamedDecl *&Known = Templates[(Name + "::" + MemberType).str()];
  if (Known)
    return Known;
  DeclContext *Unit = Context.getTranslationUnitDecl();
  auto *Pattern = cast<CXXRecordDecl>(record(Name, Unit));
  auto *Template = ClassTemplateDecl::Create(
      Context, Unit, {}, Pattern->getDeclName(),
      fromHeader<ClassTemplateDecl>("AnyArguments")->getTemplateParameters(),
      Pattern);
  Template->setAccess(AS_public);
  Pattern->setDescribedClassTemplate(Template);
  define(Pattern);
  if (!MemberType.empty()) {
    auto *Member = TypedefDecl::Create(
        Context, Pattern, {}, {}, &Context.Idents.get(MemberType),
        Context.getTrivialTypeSourceInfo(
            compat::typeOfRecord(Context, type(MemberType))));
    Member->setAccess(AS_public);
    Pattern->addDecl(Member);
  }
  return Known = Template;
}

NamedDecl *Guesses::value(StringRef Name) {
  NamedDecl *&Known = Values[Name];
  if (Known)
    return Known;
  // Clang allows anything of a type that rests on an error, and evaluates none.
  Expr *Error = RecoveryExpr::Create(Context, Context.DependentTy, {}, {}, {});
  QualType T = Context.getLangOpts().CPlusPlus
                   ? Context.getDecltypeType(Error, Context.DependentTy)
                   : Context.getTypeOfExprType(Error, TypeOfKind::Qualified);
  return Known =
             VarDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {},
                             &Context.Idents.get(Name), T,
                             Context.getTrivialTypeSourceInfo(T), SC_Extern);
}

static NamedDecl *lookUp(const DeclContext *Scope, ArrayRef<StringRef> Path) {
  NamedDecl *Found = nullptr;
  for (StringRef Name : Path) {
    if (!Scope)
      return nullptr;
    Found = Scope->lookup(&Scope->getParentASTContext().Idents.get(Name))
                .find_first<NamedDecl>();
    Scope = dyn_cast_or_null<NamespaceDecl>(Found);
  }
  return Found;
}

NamedDecl *Guesses::standIn(const NameUse &Use) {
  auto Within = [&](ArrayRef<StringRef> Scope) -> NamedDecl * {
    SmallVector<StringRef> Path = {lowering::AbsentNamespace};
    llvm::append_range(Path, Scope);
    llvm::append_range(Path, Use.Path);
    NamedDecl *Found = lookUp(Context.getTranslationUnitDecl(), Path);
    if (!Found || isa<NamespaceDecl>(Found))
      return nullptr;
    // It may be looked up in a class that stands for its namespace.
    Found->setAccess(AS_public);
    return Found;
  };
  SmallVector<StringRef> Around;
  for (const DeclContext *Scope = Current; Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope))
      Around.insert(Around.begin(), Space->getName());
  for (size_t Length = Around.size() + 1; Length--;)
    if (NamedDecl *Found = Within(ArrayRef(Around).take_front(Length)))
      return Found;
  for (const NameUse &Import : Imports)
    for (size_t Dropped : {0, 1})
      if (NamedDecl *Found = Within(ArrayRef(Import.Path).drop_back(Dropped)))
        return Found;
  return nullptr;
}

NamedDecl *Guesses::declareLast(const NameUse &Use) {
  if (NamedDecl *Described =
          Use.Kind == NameUse::Imported ? nullptr : standIn(Use))
    return Described;
  StringRef Name = Use.Path.back();
  bool HasTemplates = Context.getLangOpts().CPlusPlus;
  switch (Use.Kind) {
  case NameUse::Value:
    return value(Name);
  case NameUse::FunctionTemplate:
    return HasTemplates ? fromHeader<FunctionTemplateDecl>("unknownFunction")
                        : value(Name);
  case NameUse::Type:
    return type(Name);
  case NameUse::ClassTemplate:
    return HasTemplates ? classTemplate(Name, Use.MemberType) : value(Name);
  case NameUse::Imported:
    return nullptr;
  }
  llvm_unreachable("a kind with no guess");
}

/// Classes and not namespaces, so that `void Absent::run() const {` parses.
/// Clang takes a qualified name that it cannot find for a value, without
/// asking, so a type is put at the end of the path at once.
NamedDecl *Guesses::scope(const NameUse &Use) {
  RecordDecl *Outermost = nullptr;
  DeclContext *Parent = Current->getEnclosingNamespaceContext();
  for (StringRef Name : ArrayRef(Use.Path).drop_back().slice(Use.Position)) {
    RecordDecl *Next = record(Name, Parent);
    define(Next);
    if (Outermost)
      Parent->addDecl(Next);
    else
      Outermost = Next;
    Parent = Next;
  }
  if (Use.namesType() || standIn(Use))
    Parent->makeDeclVisibleInContext(declareLast(Use));
  return Outermost;
}

NamedDecl *Guesses::declare(const NameUse &Use) {
  if (!Use.isScope())
    return declareLast(Use);
  return Use.Kind != NameUse::Imported && Context.getLangOpts().CPlusPlus
             ? scope(Use)
             : nullptr;
}

} // namespace cudatidy
