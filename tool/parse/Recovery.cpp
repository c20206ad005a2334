#include "parse/Recovery.h"
#include "api/Api.h"
#include "frontend/clang/Compat.h"
#include "frontend/clang/Damage.h"
#include "parse/Guesses.h"
#include "parse/Leniency.h"
#include "parse/SourceFileSystem.h"
#include "parse/UnknownMacros.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cudatidy {
namespace {

void reportUnknown(DiagnosticsEngine &Errors, SourceLocation At, StringRef Kind,
                   StringRef Name) {
  Errors.Report(
      At, Errors.getCustomDiagID(DiagnosticsEngine::Error, "unknown %0 '%1'"))
      << Kind << Name;
}

/// The user's files as words. Once a header is missing, it blanks unknown
/// macros ahead of the lexer, as far as the next #include.
class Reader : public PPCallbacks {
public:
  Reader(Preprocessor &Lexing, SourceFileSystem &Disk)
      : Lexing(Lexing), Sources(Lexing.getSourceManager()), Disk(Disk) {}

  bool lacksHeader() const { return !MissingAt.empty(); }

  std::optional<NameUse> useAt(SourceLocation At, StringRef Name) {
    if (At.isInvalid() || Sources.isInSystemHeader(At))
      return std::nullopt;
    auto [Id, Offset] = Sources.getDecomposedSpellingLoc(At);
    if (!Sources.getFileEntryRefForID(Id))
      return NameUse{{Name}};
    const Words &Text = file(Id).Text;
    int Index = Text.find(Sources.getBufferData(Id).data() + Offset);
    return Text[Index].isName() ? useOfName(Text, Index) : NameUse{{Name}};
  }

  /// Reports the blanked macros that the lexer came to. Gives their places and
  /// those of missing headers, any of which may have declared fields.
  std::vector<SourceLocation> finish() {
    std::vector<SourceLocation> Holes = MissingAt;
    for (const auto &[At, Name] : Blanked)
      if (llvm::none_of(Skipped, [&, At = At](SourceRange Range) {
            return Range.fullyContains(At);
          })) {
        reportUnknown(Lexing.getDiagnostics(), At, "macro", Name);
        Holes.push_back(At);
      }
    return Holes;
  }

  std::vector<NameUse> Imports;

private:
  struct File {
    explicit File(StringRef Buffer) : Text(Buffer) {
      for (int I = 0; I < Text.size(); ++I)
        if (Text[I].is("#") && Text[I + 1].is("define"))
          Defines.insert(Text[I + 2].Text);
    }
    Words Text;
    llvm::StringSet<> Defines;
    /// How far it has been searched for macros.
    const char *Searched = nullptr;
  };

  File &file(FileID Id) {
    auto [Entry, IsNew] = Files.try_emplace(Id, Sources.getBufferData(Id));
    const Words &Text = Entry->second.Text;
    for (int I = 0; IsNew && I < Text.size(); ++I)
      if (int Name = I + 1 + Text[I + 1].is("namespace");
          Text[I].is("using") && Text[Name].isName() && !Text[Name + 1].is("="))
        Imports.push_back(useOfName(Text, Name));
    return Entry->second;
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef Found,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (Found && !SourceFileSystem::isStandIn(Found->getName()))
      return;
    MissingAt.push_back(Hash);
    if (!Found)
      blankAhead();
  }
  void LexedFileChanged(FileID, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    blankAhead();
  }
  void FileSkipped(const FileEntryRef &, const Token &,
                   SrcMgr::CharacteristicKind) override {
    blankAhead();
  }
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (lacksHeader() && !Sources.isInSystemHeader(Range.getBegin())) {
      Skipped.push_back(Range);
      blankAhead();
    }
  }

  void blankAhead() {
    auto *Current = static_cast<Lexer *>(Lexing.getCurrentFileLexer());
    if (!lacksHeader() || !Current || !Current->getFileEntry() ||
        Sources.isInSystemHeader(Current->getSourceLocation()))
      return;
    File &Open = file(Current->getFileID());
    const char *Position = Current->getBufferLocation();
    if (Position < Open.Searched)
      return;
    const Words &Text = Open.Text;
    int Begin = Text.find(Position), End = Begin;
    while (End < Text.size() &&
           !(Text[End].is("#") && Text[End + 1].is("include")))
      ++End;
    Open.Searched =
        End < Text.size() ? Text[End].Text.begin() : Current->getBuffer().end();
    auto IsDefined = [&](StringRef Name) {
      return Open.Defines.contains(Name) || Lexing.isMacroDefined(Name);
    };
    for (auto [Name, Surplus] :
         findUnknownMacros(Text, Begin, End, IsDefined)) {
      Blanked.emplace_back(Current->getSourceLocation(Name.data()), Name);
      Disk.edit(Surplus);
    }
    Open.Text.dropBlanks();
  }

  Preprocessor &Lexing;
  SourceManager &Sources;
  SourceFileSystem &Disk;
  std::map<FileID, File> Files;
  std::vector<SourceLocation> MissingAt;
  std::vector<SourceRange> Skipped;
  std::vector<std::pair<SourceLocation, std::string>> Blanked;
};

/// Answers for names that Clang cannot find.
class Guesser : public ExternalSemaSource {
public:
  Guesser(Sema &Actions, Reader &Text)
      : Actions(Actions), Context(Actions.Context), Text(Text),
        Made(Context, Actions.CurContext, Text.Imports) {}

  /// Clang asks when it is about to give an error, and then goes on as if the
  /// answer had been written.
  TypoCorrection CorrectTypo(const DeclarationNameInfo &Typo, int Lookup,
                             Scope *, CXXScopeSpec *Qualifier,
                             CorrectionCandidateCallback &Wanted, DeclContext *,
                             bool, const ObjCObjectPointerType *) override {
    std::optional<NameUse> Use = useOf(Typo);
    if (!Use || !isGuessable(Lookup) || (Qualifier && Qualifier->isInvalid()))
      return {};
    if (Lookup == Sema::LookupNestedNameSpecifierName && !Use->isScope())
      Use->Kind = NameUse::Type;
    if (TypoCorrection First = offer(*Use, Typo, Wanted))
      return First;
    // The parser knows better than the words do.
    if (Use->Kind == NameUse::Imported)
      return {};
    Use->Kind = Use->namesType() ? NameUse::Value : NameUse::Type;
    return offer(*Use, Typo, Wanted);
  }

  /// Clang often takes a name that it cannot find for a value, or before `<`
  /// for a function, and asks for no correction until that has gone wrong.
  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    if (!Text.lacksHeader() || Result.isForRedeclaration() ||
        !isGuessable(Result.getLookupKind()))
      return false;
    std::optional<NameUse> Use = useOf(Result.getLookupNameInfo());
    if (!Use || Use->Path.size() > 1)
      return false;
    if (Use->namesType())
      reportUnknown(Actions.Diags, Result.getNameLoc(), "type", Use->Path[0]);
    else if (Use->Kind != NameUse::Value || !Result.isTemplateNameLookup())
      return false;
    Result.addDecl(Made.declareLast(*Use));
    return true;
  }

  /// In a library's namespace that the user has opened too, Clang would take
  /// an unknown type for a value. So it is declared as it is lexed.
  void lexed(const Token &Next) {
    bool IsQualified = std::exchange(AfterScope, Next.is(tok::coloncolon));
    if (!IsQualified || !Text.lacksHeader() || Next.isNot(tok::identifier))
      return;
    DeclarationNameInfo Name(Next.getIdentifierInfo(), Next.getLocation());
    std::optional<NameUse> Use = useOf(Name);
    if (!Use || Use->isScope() || !Use->namesType())
      return;
    NamespaceDecl *Space = namespaceOf(*Use);
    if (!Space || Actions.SourceMgr.isInSystemHeader(Space->getLocation()))
      return;
    LookupResult Found(Actions, Name, Sema::LookupOrdinaryName);
    Found.suppressDiagnostics();
    if (Actions.LookupQualifiedName(Found, Space))
      return;
    reportUnknown(Actions.Diags, Name.getLoc(), "type", Use->Path.back());
    Space->makeDeclVisibleInContext(Made.declareLast(*Use));
  }

  QualType unknownType() {
    return compat::typeOfRecord(Context, Made.type("__unknown"));
  }

private:
  static bool isGuessable(int Lookup) {
    return Lookup == Sema::LookupOrdinaryName ||
           Lookup == Sema::LookupNestedNameSpecifierName;
  }

  std::optional<NameUse> useOf(const DeclarationNameInfo &Name) {
    const IdentifierInfo *Id = Name.getName().getAsIdentifierInfo();
    if (!Id || !Actions.CodeSynthesisContexts.empty())
      return std::nullopt;
    return Text.useAt(Name.getLoc(), Id->getName());
  }

  NamespaceDecl *namespaceOf(const NameUse &Use) {
    NamespaceDecl *Space = nullptr;
    for (StringRef Part : ArrayRef(Use.Path).drop_back()) {
      LookupResult Found(Actions, &Context.Idents.get(Part), {},
                         Sema::LookupNamespaceName);
      Found.suppressDiagnostics();
      if (Space)
        Actions.LookupQualifiedName(Found, Space);
      else
        Actions.LookupName(Found, Actions.getCurScope());
      if (!(Space = Found.getAsSingle<NamespaceDecl>()))
        break;
    }
    return Space;
  }

  TypoCorrection offer(const NameUse &Use, const DeclarationNameInfo &Typo,
                       CorrectionCandidateCallback &Wanted) {
    NamedDecl *Guess = Made.declare(Use);
    if (!Guess)
      return {};
    TypoCorrection Correction(Typo.getName(), Guess);
    Correction.setCorrectionRange(nullptr, Typo);
    if (!Wanted.ValidateCandidate(Correction))
      return {};
    if (!isa<TypeDecl>(Guess) || Use.isScope())
      return Correction;
    // Clang looks a type up again by its name, which in C cannot be qualified.
    if (!Context.getLangOpts().CPlusPlus)
      return {};
    Correction.setCorrectionSpecifier(
        compat::qualifierOf(Context, Made.homeOf(Guess)));
    return Correction;
  }

  Sema &Actions;
  ASTContext &Context;
  Reader &Text;
  Guesses Made;
  bool AfterScope = false;
};

/// The header that declares the checked call \p Name, or empty.
StringRef headerOf(StringRef Name) {
  static constexpr std::pair<StringRef, StringRef> Prefixes[] = {
      {"cuda", "cuda_runtime.h"},
      {"cublas", "cublas_v2.h"},
      {"cu", "cuda.h"},
      {"hip", "hip/hip_runtime_api.h"}};
  for (auto [Prefix, Header] : Prefixes)
    if (Name.starts_with(Prefix))
      return api::isKnownFunction(Name) ? Header : "";
  return "";
}

class Recovery : public SemaConsumer, public ASTMutationListener {
public:
  Recovery(Reader &Text, std::set<std::string> &Implied)
      : Text(Text), Implied(Implied) {}

private:
  void InitializeSema(Sema &Actions) override {
    Names = llvm::makeIntrusiveRefCnt<Guesser>(Actions, Text);
    Actions.addExternalSource(Names.get());
    Actions.PP.setTokenWatcher(
        [this, Dialect = Leniency(Actions.PP)](const Token &Next) mutable {
          Dialect.lexed(Next);
          Names->lexed(Next);
          if (Text.lacksHeader() && Next.is(tok::identifier) &&
              !headerOf(Next.getIdentifierInfo()->getName()).empty())
            Calls.insert(Next.getIdentifierInfo());
        });
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

  /// One bad field makes a class invalid, and then all that uses the class.
  void CompletedTagDefinition(const TagDecl *Tag) override {
    auto *Record = dyn_cast<RecordDecl>(const_cast<TagDecl *>(Tag));
    if (!Record || Record->getLocation().isInvalid() ||
        Record->getASTContext().getSourceManager().isInSystemHeader(
            Record->getLocation()))
      return;
    Records.push_back(Record);
    if (!Record->isInvalidDecl())
      return;
    for (FieldDecl *Field : Record->fields())
      if (Field->isInvalidDecl()) {
        Field->setType(Names->unknownType());
        Field->setTypeSourceInfo(
            Record->getASTContext().getTrivialTypeSourceInfo(
                Field->getType(), Field->getLocation()));
        if (Field->isBitField())
          Field->removeBitWidth();
        Field->setInvalidDecl(false);
      }
    Record->setInvalidDecl(false);
    lowering::markGuessed(Record);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    for (const IdentifierInfo *Name : Calls)
      if (llvm::all_of(Context.getTranslationUnitDecl()->lookup(Name),
                       [](const Decl *D) { return D->isImplicit(); }))
        Implied.insert(headerOf(Name->getName()).str());

    const SourceManager &Sources = Context.getSourceManager();
    std::vector<SourceLocation> Holes = Text.finish();
    llvm::sort(Holes);
    for (RecordDecl *Record : Records) {
      CharSourceRange Range =
          Sources.getExpansionRange(Record->getSourceRange());
      auto Next = llvm::lower_bound(Holes, Range.getBegin());
      if (Next != Holes.end() && *Next < Range.getEnd())
        lowering::markGuessed(Record);
    }
  }

  Reader &Text;
  std::set<std::string> &Implied;
  IntrusiveRefCntPtr<Guesser> Names;
  llvm::DenseSet<const IdentifierInfo *> Calls;
  std::vector<RecordDecl *> Records;
};

} // namespace

std::unique_ptr<ASTConsumer>
recoverFromUnknownNames(Preprocessor &Lexing, SourceFileSystem &Disk,
                        std::set<std::string> &Implied) {
  auto Text = std::make_unique<Reader>(Lexing, Disk);
  auto Consumer = std::make_unique<Recovery>(*Text, Implied);
  Lexing.addPPCallbacks(std::move(Text));
  return Consumer;
}

} // namespace cudatidy
