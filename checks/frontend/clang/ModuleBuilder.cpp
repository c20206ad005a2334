#include "frontend/clang/ModuleBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy::lowering {

static bool holdsCall(const Stmt *S) {
  return S && (isa<CallExpr, CXXConstructExpr, LambdaExpr, RecoveryExpr>(S) ||
               llvm::any_of(S->children(), holdsCall));
}

bool runsCodeAtStart(const VarDecl *Var) {
  return !Var->isConstexpr() && holdsCall(Var->getInit());
}

ModuleBuilder::ModuleBuilder(ASTContext &Context, const api::Libraries &User,
                             const DisabledText &Disabled, ir::Module &M,
                             LoweringRemarks &Remarks)
    : Context(Context), Disabled(Disabled), M(M), Remarks(Remarks),
      Errors(Context), Library(Context, User),
      Sources(Context.getSourceManager()), Policy(Context.getPrintingPolicy()) {
  Policy.SuppressUnwrittenScope = true;
  if (const SourceFile *Main = file(Sources.getMainFileID()))
    M.Path = Main->Path;
}

const SourceFile *ModuleBuilder::file(FileID Id) {
  auto [Entry, IsNew] = Files.try_emplace(Id, nullptr);
  if (!IsNew)
    return Entry->second;
  OptionalFileEntryRef Ref = Sources.getFileEntryRefForID(Id);
  std::optional<StringRef> Text = Sources.getBufferDataOrNone(Id);
  if (!Ref || !Text)
    return nullptr;
  llvm::SmallString<256> Path(Ref->getName());
  Sources.getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  // Dropping ".." after a symbolic link may name another file.
  if (Sources.getFileManager().getOptionalFileRef(Path) != Ref)
    Path = Sources.getFileManager().getCanonicalName(*Ref);
  M.Files.push_back({std::string(Path), M.save(*Text)});
  return Entry->second = &M.Files.back();
}

Site ModuleBuilder::site(SourceRange Range) {
  if (Range.isInvalid())
    return {};
  const LangOptions &Language = Context.getLangOpts();
  CharSourceRange Chars = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), Sources, Language);
  bool Editable = Chars.isValid();
  if (!Editable) {
    // The innermost macro use that is written in a file.
    SourceLocation Use = Sources.getFileLoc(Range.getBegin());
    Chars = Lexer::getAsCharRange(SourceRange(Use), Sources, Language);
  }
  if (Chars.isInvalid() || Sources.isInSystemHeader(Chars.getBegin()))
    return {};
  auto [Id, Begin] = Sources.getDecomposedLoc(Chars.getBegin());
  unsigned End = Sources.getFileOffset(Chars.getEnd());
  if (End < Begin || isToolkitFile(Id))
    return {};
  return {file(Id), Begin, End - Begin, Editable};
}

bool ModuleBuilder::isToolkitFile(FileID Id) {
  auto [Entry, IsNew] = ToolkitFiles.try_emplace(Id, false);
  OptionalFileEntryRef Ref = Sources.getFileEntryRefForID(Id);
  if (!IsNew || !Ref || Id == Sources.getMainFileID())
    return Entry->second;
  for (StringRef Folder = Ref->getDir().getName(); !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder)) {
    if (llvm::sys::path::filename(Folder) != "include")
      continue;
    for (StringRef Mark : {"/cuda_runtime_api.h", "/hip/hip_runtime_api.h",
                           "/opencv4/opencv2/core.hpp", "/opencv2/core.hpp"})
      if (Sources.getFileManager().getOptionalFileRef((Folder + Mark).str()))
        return Entry->second = true;
  }
  return false;
}

bool ModuleBuilder::isLibrary(const Decl *D) {
  SourceLocation At = Sources.getExpansionLoc(D->getLocation());
  return At.isInvalid() || Sources.isInSystemHeader(At) ||
         isToolkitFile(Sources.getFileID(At));
}

StringRef ModuleBuilder::name(const NamedDecl *D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D)) {
    if (Method->getParent()->isLambda())
      return "lambda";
    if (isa<CXXConstructorDecl>(D))
      D = Method->getParent();
  }
  return D->getIdentifier() ? M.save(D->getName())
                            : M.save(D->getNameAsString());
}

std::string ModuleBuilder::uniqueSuffix(const NamedDecl *D) {
  if (D->isExternallyVisible() && !D->getParentFunctionOrMethod() &&
      !D->isTemplated() && !D->isInvalidDecl())
    return "";
  return "#" + std::to_string(++UniqueNames) + M.Path;
}

StringRef ModuleBuilder::key(const FunctionDecl *F) {
  F = F->getCanonicalDecl();
  if (StringRef Known = Keys.lookup(F); !Known.empty())
    return Known;
  std::string Key;
  llvm::raw_string_ostream Out(Key);
  if (F->isExternC()) {
    Out << F->getDeclName();
  } else {
    F->getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
    for (const ParmVarDecl *Parameter : F->parameters())
      Context.getSignatureParameterType(Parameter->getType())
          .getCanonicalType()
          .print(Out << ',', Policy);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
      Out << ';' << Method->isConst() << int(Method->getRefQualifier());
    if (F->hasAttr<CUDADeviceAttr>() && !F->hasAttr<CUDAHostAttr>())
      Out << ";device";
  }
  // Lambdas in a template's arguments all print alike.
  if (F->isTemplateInstantiation() && StringRef(Key).contains("lambda"))
    Out << '#' << ++UniqueNames << M.Path;
  return Keys[F] = M.save(Key + uniqueSuffix(F));
}

StringRef ModuleBuilder::slot(const CXXMethodDecl *Method) {
  while (Method->size_overridden_methods())
    Method = *Method->begin_overridden_methods();
  return key(Method);
}

void ModuleBuilder::require(const FunctionDecl *F) {
  const FunctionDecl *Definition = nullptr;
  if (F->getBody(Definition) && !isLibrary(Definition))
    Queue.insert(Definition);
}

static api::Space spaceOf(const VarDecl *Var, const LangOptions &Language) {
  if (Var->hasAttr<HIPManagedAttr>())
    return api::Space::Managed;
  // Clang marks constexpr variables as constant memory by itself.
  const auto *Constant = Var->getAttr<CUDAConstantAttr>();
  if (Var->hasAttr<CUDADeviceAttr>() || Var->hasAttr<CUDASharedAttr>() ||
      (Constant && !Constant->isImplicit()))
    return api::Space::Device;
  // A host compiler does not see __device__ or __constant__.
  return Language.CUDA ? api::Space::Host : api::Space::Unknown;
}

unsigned ModuleBuilder::global(const VarDecl *Var) {
  auto [Entry, IsNew] =
      Globals.try_emplace(Var->getCanonicalDecl(), M.Globals.size());
  unsigned Number = Entry->second;
  if (!IsNew)
    return Number;
  const VarDecl *Definition = Var->getDefinition();
  if (!Definition)
    Definition = const_cast<VarDecl *>(Var)->getActingDefinition();
  if (Definition)
    Var = Definition;
  ir::Variable &G = M.Globals.emplace_back();
  G.Name = name(Var);
  G.Of = declaredType(Var->getType(), annotationOf(Var));
  G.At = site(Var->getLocation());
  G.Declared = annotationOf(Var).Unit;
  std::string Key;
  llvm::raw_string_ostream Out(Key);
  Var->getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  G.Key = M.save(Key + uniqueSuffix(Var));
  G.Space = spaceOf(Var, Context.getLangOpts());
  // To Clang, CUDA's __managed__ is __device__ and an attribute it ignores.
  if (site(Var->getSourceRange()).text().contains("__managed__"))
    G.Space = api::Space::Managed;
  G.Private = !Var->isExternallyVisible() || Var->isStaticLocal() ||
              Var->getType().isConstant(Context);
  G.Defined = Definition;
  if (Definition && !isLibrary(Var) && !Var->isInvalidDecl() &&
      !Var->isTemplated() && G.Space != api::Space::Device &&
      G.Space != api::Space::Managed)
    Queue.insert(Var);
  return Number;
}

} // namespace cudatidy::lowering
