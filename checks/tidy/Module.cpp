// The clang-tidy module. Matchers say whether a file has anything to analyse;
// the checks then share one analysis, and each shows its own findings.
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "diagnose/Check.h"
#include "frontend/clang/Lower.h"
#include "ir/Serialize.h"
#include "link/Digesting.h"
#include "tidy/Review.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/YAMLParser.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

namespace {

AST_MATCHER(NamedDecl, mayStartFinding) {
  return Node.getIdentifier() && api::isRelevantIdentifier(Node.getName());
}

/// As dlsym takes it.
AST_MATCHER(StringLiteral, spellsCall) {
  return Node.isOrdinary() && api::isKnownFunction(Node.getString());
}

Verdict judgeAlone(Review Asked) {
  const Lowered Own = Asked.Lower();
  std::string Ledger;
  return Asked.judge(Own, Own.Module.get(), Ledger);
}

class CudaCheck;

/// What the enabled checks of one translation unit share.
struct Session {
  std::vector<CudaCheck *> Checks;
  ASTContext *Context = nullptr;
  DisabledText Disabled;
  bool HasSites = false;
  llvm::StringMap<FileID> FileIds;
};

/// clang-tidy and clangd make a file's checks together, on one thread.
std::shared_ptr<Session> sessionOf(tidy::ClangTidyContext *Context) {
  thread_local std::pair<tidy::ClangTidyContext *, std::weak_ptr<Session>> Last;
  std::shared_ptr<Session> Shared = Last.second.lock();
  if (!Shared || Last.first != Context || Shared->Context) {
    Shared = std::make_shared<Session>();
    Last = {Context, Shared};
  }
  return Shared;
}

class CudaCheck : public tidy::ClangTidyCheck {
public:
  CudaCheck(const CheckInfo &Info, tidy::ClangTidyContext *Context)
      : ClangTidyCheck(Info.Name, Context), Info(Info),
        Shared(sessionOf(Context)) {
    Shared->Checks.push_back(this);
    for (const OptionInfo &Each : Info.Options)
      Values[Each.Name.str()] = Each.IsSwitch
                                    ? readSwitch(Each)
                                    : Options.get(Each.Name, Each.Default);
  }
  ~CudaCheck() override { llvm::erase(Shared->Checks, this); }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Out) override {
    for (const OptionInfo &Each : Info.Options) {
      if (Each.IsSwitch)
        Options.store(Out, Each.Name,
                      StringRef(Values[Each.Name.str()] ? "true" : "false"));
      else
        Options.store(Out, Each.Name, Values[Each.Name.str()]);
    }
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *Reader,
                           Preprocessor *) override {
    if (Shared->Checks.front() == this)
      Shared->Disabled.watch(*Reader);
  }

  void registerMatchers(MatchFinder *Finder) override {
    if (Shared->Checks.front() != this)
      return;
    Finder->addMatcher(translationUnitDecl(), this);
    auto InUserCode = unless(isExpansionInSystemHeader());
    auto Call = declRefExpr(
        to(functionDecl(anyOf(mayStartFinding(), hasAttr(attr::CUDAGlobal)))));
    auto TemplateCall =
        unresolvedLookupExpr(hasAnyDeclaration(namedDecl(mayStartFinding())));
    auto Pitch = memberExpr(member(
        fieldDecl(anyOf(hasAttr(attr::Annotate),
                        hasDeclContext(recordDecl(mayStartFinding()))))));
    Finder->addMatcher(declRefExpr(Call, InUserCode).bind("site"), this);
    Finder->addMatcher(
        unresolvedLookupExpr(TemplateCall, InUserCode).bind("site"), this);
    Finder->addMatcher(decl(hasAttr(attr::Annotate), InUserCode).bind("site"),
                       this);
    Finder->addMatcher(stringLiteral(spellsCall(), InUserCode).bind("site"),
                       this);
    Finder->addMatcher(memberExpr(Pitch, InUserCode).bind("site"), this);
    Finder->addMatcher(
        functionDecl(anyOf(hasAttr(attr::CUDAGlobal),
                           hasAnyParameter(hasAttr(attr::Annotate))),
                     InUserCode)
            .bind("site"),
        this);
    Finder->addMatcher(
        cxxConstructExpr(hasType(recordDecl(mayStartFinding())), InUserCode)
            .bind("site"),
        this);
  }

  void check(const MatchFinder::MatchResult &Result) override {
    Shared->Context = Result.Context;
    Shared->HasSites |= Result.Nodes.getMap().count("site");
  }

  void onEndOfTranslationUnit() override {
    if (Shared->Checks.front() != this || !Shared->Context)
      return;
    Review Asked;
    const SourceManager &Sources = Shared->Context->getSourceManager();
    SmallString<256> Name(
        Sources.getFileEntryRefForID(Sources.getMainFileID())->getName());
    Sources.getFileManager().makeAbsolutePath(Name);
    Asked.Document = Name.str();
    Asked.Path = mainPath().str();
    if (HostProgram.Reparse)
      Asked.Lower = HostProgram.Reparse(*Shared->Context);
    DiagnosticsEngine &Errors = Shared->Context->getDiagnostics();
    // clangd would show nothing that follows a missing header.
    if (Asked.Lower && Errors.hasFatalErrorOccurred())
      Errors.Reset(/*soft=*/true);
    if (!Asked.Lower && !lowerOwnAst(Asked))
      return;
    Asked.Text = Sources.getBufferData(Sources.getMainFileID()).str();
    for (const CudaCheck *Each : Shared->Checks)
      Asked.Checks[Each->Info.Name.str()] = Each->Values;

    const Verdict Said =
        (HostProgram.Judge ? HostProgram.Judge : judgeAlone)(std::move(Asked));
    for (const Finding &Each : Said.Findings)
      if (CudaCheck *Owner = find(Each.Check))
        Owner->show(Each);
    if (!Said.WhyPartial.empty())
      remark(Said.WhyPartial);
  }

private:
  StringRef mainPath() const {
    const SourceManager &Sources = Shared->Context->getSourceManager();
    return Sources.getFileManager().getCanonicalName(
        *Sources.getFileEntryRefForID(Sources.getMainFileID()));
  }

  /// Not by Options.get<bool>: GCC and Clang mangle its name differently, as
  /// they do store<bool>'s, and either may have built clang-tidy.
  bool readSwitch(const OptionInfo &Switch) const {
    std::optional<StringRef> Text = Options.get(Switch.Name);
    if (!Text)
      return Switch.Default;
    if (std::optional<bool> Word = llvm::yaml::parseBool(*Text))
      return *Word;
    if (int64_t Number; !Text->getAsInteger(10, Number))
      return Number;
    configurationDiag("invalid configuration value '%0' for option '%1.%2'; "
                      "expected a bool")
        << *Text << Info.Name << Switch.Name;
    return Switch.Default;
  }

  /// False if there is nothing to check.
  bool lowerOwnAst(Review &Into) {
    const SourceManager &Sources = Shared->Context->getSourceManager();
    FileManager &Files = Sources.getFileManager();
    FileID Main = Sources.getMainFileID();
    llvm::Expected<api::Libraries> User =
        api::userLibraries(mainPath(), Files.getVirtualFileSystem());
    if (!User) {
      diag(Sources.getLocForStartOfFile(Main), "%0", DiagnosticIDs::Error)
          << toString(User.takeError());
      return false;
    }
    // The matchers do not know the user's wrappers.
    if (!Shared->HasSites && User->Path.empty() &&
        !(HostProgram.MayBeLinked && HostProgram.MayBeLinked(Into.Document)))
      return false;
    LoweringRemarks Remarks;
    Lowered Own{lower(*Shared->Context, *User, Shared->Disabled, Remarks),
                Shared->Context->getDiagnostics().hasErrorOccurred(),
                {}};
    for (const auto &[At, Message] : Remarks.Warnings)
      diag(At, "%0") << Message;
    if (HostProgram.Judge) {
      // As the modules have them to which it is linked.
      Own.Module->Path = Into.Path;
      for (SourceFile &File : Own.Module->Files)
        if (OptionalFileEntryRef Entry = Files.getOptionalFileRef(File.Path))
          File.Path = Files.getCanonicalName(*Entry).str();
      Into.OwnModule = hashOf(ir::serialize(*Own.Module));
    }
    Into.Lower = [Own = std::move(Own)]() mutable {
      ir::digest(*Own.Module);
      return std::move(Own);
    };
    return true;
  }

  CudaCheck *find(StringRef Check) const {
    auto Found = llvm::find_if(Shared->Checks, [&](CudaCheck *Each) {
      return Each->Info.Name == Check;
    });
    return Found == Shared->Checks.end() ? nullptr : *Found;
  }

  FileID fileAt(StringRef Path) const {
    SourceManager &Sources = Shared->Context->getSourceManager();
    auto [Known, IsNew] = Shared->FileIds.try_emplace(Path);
    OptionalFileEntryRef File =
        IsNew ? Sources.getFileManager().getOptionalFileRef(Path)
              : std::nullopt;
    if (!File)
      return Known->second;
    // A linked file is not in the AST, and a search would load all the
    // preamble.
    const bool IsOpenedAnew = HostProgram.MayBeLinked && Path != mainPath();
    return Known->second = IsOpenedAnew
                               ? Sources.createFileID(*File, {}, SrcMgr::C_User)
                               : Sources.translateFile(*File);
  }

  CharSourceRange rangeOf(const Place &At) const {
    const SourceManager &Sources = Shared->Context->getSourceManager();
    const FileID Id = fileAt(At.Path);
    if (Id.isInvalid() || At.Offset + At.Length > Sources.getFileIDSize(Id))
      return {};
    SourceLocation Begin = Sources.getComposedLoc(Id, At.Offset);
    return CharSourceRange::getCharRange(Begin,
                                         Begin.getLocWithOffset(At.Length));
  }

  void show(const Finding &F) {
    CharSourceRange Range = rangeOf(F.At);
    if (Range.isInvalid())
      return;
    {
      DiagnosticBuilder Warning = diag(Range.getBegin(), "%0");
      Warning << F.Message << Range;
      // A fix that reaches into a linked file cannot be given in part.
      if (llvm::all_of(F.Fix, [&](const Edit &Each) {
            return rangeOf(Each.At).isValid() &&
                   (!HostProgram.MayBeLinked || Each.At.Path == mainPath());
          }))
        for (const Edit &Each : F.Fix)
          Warning << FixItHint::CreateReplacement(rangeOf(Each.At), Each.Text);
    }
    for (const Note &Each : F.Notes)
      if (CharSourceRange At = rangeOf(Each.At); At.isValid())
        diag(At.getBegin(), "%0", DiagnosticIDs::Note) << Each.Message;
  }

  void remark(StringRef Why) {
    const SourceManager &Sources = Shared->Context->getSourceManager();
    diag(Sources.getLocForStartOfFile(Sources.getMainFileID()),
         "the cuda checks analysed this file only in part, because %0",
         DiagnosticIDs::Remark)
        << Why;
  }

  const CheckInfo &Info;
  std::shared_ptr<Session> Shared;
  std::map<std::string, int64_t> Values;
};

class CudaModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Info : allChecks())
      Factories.registerCheckFactory(
          Info.Name, [&Info](StringRef, tidy::ClangTidyContext *Context) {
            return std::make_unique<CudaCheck>(Info, Context);
          });
  }
};

const tidy::ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Finds misuse of CUDA's memory copies.");

} // namespace
} // namespace cudatidy
