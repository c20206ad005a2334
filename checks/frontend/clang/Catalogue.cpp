#include "frontend/clang/Catalogue.h"
#include "frontend/clang/Damage.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudatidy::lowering {

using api::Meaning;

static StringRef lastPart(StringRef Name) {
  return Name.substr(Name.rfind(':') + 1);
}

/// Whether \p D has the qualified \p Name.
static bool isNamed(const NamedDecl *D, StringRef Name) {
  for (const DeclContext *Scope = D->getDeclContext();;
       Scope = Scope->getParent()) {
    if (Scope->isInlineNamespace() || Scope->isTransparentContext())
      continue;
    if (!D->getIdentifier() || D->getName() != lastPart(Name))
      return false;
    Name = Name.drop_back(D->getName().size());
    D = dyn_cast<NamedDecl>(Scope);
    bool IsOutermost = !D || D->getName() == AbsentNamespace;
    if (IsOutermost || !Name.consume_back("::"))
      return IsOutermost && Name.empty();
  }
}

static bool isStandIn(const Decl *D) {
  for (const DeclContext *Scope = D->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope);
        Space && Space->getName() == AbsentNamespace)
      return true;
  return false;
}

static QualType builtinType(StringRef Name, const ASTContext &Context) {
  Name.consume_front("unsigned ");
  return llvm::StringSwitch<QualType>(Name)
      .Case("char", Context.CharTy)
      .Case("short", Context.ShortTy)
      .Case("int", Context.IntTy)
      .Case("long", Context.LongTy)
      .Case("float", Context.FloatTy)
      .Case("double", Context.DoubleTy)
      .Default({});
}

static api::Space memoryOf(const api::Class &Record,
                           llvm::ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Each : Arguments) {
    if (Each.getKind() == TemplateArgument::Pack)
      return memoryOf(Record, Each.pack_elements());
    const RecordDecl *Named = Each.getKind() == TemplateArgument::Type
                                  ? Each.getAsType()->getAsRecordDecl()
                                  : nullptr;
    for (const auto &[Name, Where] : Record.MemoryByArgument)
      if (Named &&
          (isOpaque(Each.getAsType()) ? Named->getName() == lastPart(Name)
                                      : isNamed(Named, Name)))
        return Where;
  }
  return Record.Memory;
}

static bool needsSlot(const Described &Class, Meaning Means) {
  const api::Class &Record = *Class.Record;
  switch (Means) {
  case Meaning::Data:
    return Record.has(Means) || Record.has(Meaning::Element) ||
           Record.has(Meaning::Allocate);
  case Meaning::Count:
    return Record.IsExact ||
           ((Record.has(Means) || Record.has(Meaning::Bytes)) &&
            !(Record.has(Meaning::Rows) && Record.has(Meaning::Columns)));
  case Meaning::ElementSize:
    return Class.Element.isNull() &&
           (Record.has(Means) || Record.has(Meaning::Bytes));
  default:
    return Record.has(Means);
  }
}

std::optional<unsigned> Described::slot(Meaning Means) const {
  const auto *Found = llvm::find(Slots, Means);
  return Found == Slots.end() ? std::nullopt
                              : std::optional<unsigned>(Found - Slots.begin());
}

const api::Signature *Described::field(StringRef Name) const {
  for (const api::Signature &Each : Record->Members)
    if (Each.IsField && Each.Name == Name)
      return &Each;
  return nullptr;
}

Catalogue::Catalogue(ASTContext &Context, const api::Libraries &User)
    : Context(Context) {
  for (const api::Libraries *Each : {&User, &api::builtinLibraries()}) {
    for (const api::Class &Record : Each->Classes)
      Classes[lastPart(Record.Name)].push_back(&Record);
    for (const api::Signature &Function : Each->Functions)
      Functions[lastPart(Function.Name)].push_back(&Function);
  }
}

Described Catalogue::describe(const api::Class &Record, const RecordDecl *D) {
  Described Class;
  Class.Record = &Record;
  Class.IsStandIn = isStandIn(D);
  Class.Element = builtinType(Record.Element, Context);
  llvm::ArrayRef<TemplateArgument> Arguments;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(D))
    Arguments = Instance->getTemplateArgs().asArray();
  Class.Memory = memoryOf(Record, Arguments);
  for (auto [Role, Given] : llvm::zip(Record.Arguments, Arguments)) {
    if (Role.Means == Meaning::Count && Given.getKind() == Given.Integral)
      Class.Length = Given.getAsIntegral().tryExtValue();
    if (Given.getKind() != Given.Type ||
        (Role.Means != Meaning::Element && Role.Means != Meaning::Shape))
      continue;
    QualType T = Given.getAsType();
    // The element of unique_ptr<float[]>, and of View<float *[3]>, is float.
    while (T->isIncompleteArrayType() ||
           (Role.Means == Meaning::Shape &&
            (T->isPointerType() || T->isArrayType())))
      T = T->isPointerType() ? T->getPointeeType()
                             : Context.getAsArrayType(T)->getElementType();
    Class.Element = T;
  }
  if (!Record.IsInline)
    for (Meaning Means :
         {Meaning::Data, Meaning::Count, Meaning::ElementSize, Meaning::Rows,
          Meaning::Columns, Meaning::Pitch, Meaning::Stream})
      if (needsSlot(Class, Means))
        Class.Slots.push_back(Means);
  return Class;
}

const Described *Catalogue::classOf(const RecordDecl *D) {
  auto Candidates =
      D && D->getIdentifier() ? Classes.find(D->getName()) : Classes.end();
  if (Candidates == Classes.end() || D->isDependentType())
    return nullptr;
  auto [Entry, IsNew] = Known.try_emplace(D->getCanonicalDecl());
  std::optional<Described> &Found = Entry->second;
  for (const api::Class *Record : Candidates->second)
    if (IsNew && !Found && isNamed(D, Record->Name))
      Found = describe(*Record, D);
  // vector<bool> packs bits, and has no data.
  if (!Found || (D->isInStdNamespace() && Found->Record->has(Meaning::Append) &&
                 !Found->Element.isNull() && Found->Element->isBooleanType()))
    return nullptr;
  return &*Found;
}

bool Catalogue::accepts(Meaning Means, QualType Given) {
  switch (Means) {
  case Meaning::Data:
  case Meaning::To:
  case Meaning::From:
    return Given->isPointerType() || Given->isArrayType();
  case Meaning::Out:
    return Given->isPointerType();
  case Meaning::Object:
    return classOf(Given) || Given->isConstantArrayType();
  case Meaning::Stream: {
    const Described *Holder = classOf(Given);
    return Holder ? Holder->slot(Meaning::Stream).has_value()
                  : Given->isScalarType() || Given->isRecordType();
  }
  case Meaning::Any:
    return true;
  default:
    return Given->isIntegralOrEnumerationType();
  }
}

bool Catalogue::accepts(const api::Signature &Wanted, Arguments Args) {
  size_t Count = Wanted.Parameters.size();
  while (Args.size() > Count && isa<CXXDefaultArgExpr>(Args.back()))
    Args = Args.drop_back();
  if (Wanted.IsField || Args.size() < Count ||
      (Args.size() > Count && !Wanted.IsOpen))
    return false;
  for (auto [Parameter, Arg] : llvm::zip(Wanted.Parameters, Args)) {
    // An object may be passed as its base, which has no record.
    const Expr *Given =
        Parameter.Means == Meaning::Object ? Arg->IgnoreParenImpCasts() : Arg;
    if (Given->getType().isNull() ||
        !accepts(Parameter.Means, Given->getType()))
      return false;
  }
  return true;
}

const api::Signature *Catalogue::member(const Described &Class,
                                        const FunctionDecl *Method,
                                        Arguments Args) {
  std::string Name = isa<CXXConstructorDecl>(Method) ? "constructor"
                     : isa<CXXConversionDecl>(Method)
                         ? "operator auto"
                         : Method->getNameAsString();
  // A class's own members follow, and so replace, those that it is like.
  for (const api::Signature &Each : llvm::reverse(Class.Record->Members))
    if (Each.Name == Name && accepts(Each, Args))
      return &Each;
  return nullptr;
}

const api::Signature *Catalogue::function(const FunctionDecl *Callee,
                                          Arguments Args) {
  auto Candidates = Callee->getIdentifier() ? Functions.find(Callee->getName())
                                            : Functions.end();
  if (Candidates != Functions.end())
    for (const api::Signature *Each : Candidates->second)
      if (isNamed(Callee, Each->Name) && accepts(*Each, Args))
        return Each;
  return nullptr;
}

} // namespace cudatidy::lowering
