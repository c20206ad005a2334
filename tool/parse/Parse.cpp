#include "parse/Parse.h"
#include "frontend/clang/Lower.h"
#include "ir/Nodes.h"
#include "ir/Serialize.h"
#include "ir/Views.h"
#include "parse/Dialect.h"
#include "parse/ErrorLog.h"
#include "parse/Guesses.h"
#include "parse/Instances.h"
#include "parse/Recovery.h"
#include "parse/SourceFileSystem.h"
#include "parse/StandIns.h"
#include "parse/Stepper.h"
#include "support/Paths.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Serialization/ASTWriter.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Lowering never reads a system header's bodies, so they need not be parsed.
class BodySkipper : public ASTConsumer {
  bool shouldSkipFunctionBody(Decl *D) override {
    if (!D->getASTContext().getSourceManager().isInSystemHeader(
            D->getLocation()))
      return false;
    // make_unique, emplace_back and their kin instantiate users' constructors.
    const FunctionDecl *Function = D->getAsFunction();
    return !Function || llvm::none_of(Function->parameters(), [](auto *Param) {
      return Param->isParameterPack();
    });
  }
};

/// What goes into the lowering, and what comes of it.
struct Lowering {
  api::Libraries User;
  DisabledText Disabled;
  bool OnlyUsed = false;
  std::unique_ptr<ir::Module> Module;
  LoweringRemarks Remarks;
  std::set<std::string> ImpliedHeaders;
};

class Lowerer : public BodySkipper {
public:
  Lowerer(Lowering &Step, Parsed &Result) : Step(Step), Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    // The prelude holds no code of the user's; listing it would load it all.
    Context.getTranslationUnitDecl()->setHasExternalLexicalStorage(false);
    Step.Module =
        lower(Context, Step.User, Step.Disabled, Step.Remarks, Step.OnlyUsed);
    for (const auto &[At, Message] : Step.Remarks.Warnings) {
      PresumedLoc Place = Context.getSourceManager().getPresumedLoc(At, false);
      Result.Warnings.push_back({realPath(Place.getFilename()), Place.getLine(),
                                 Place.getColumn(), Message});
    }
  }

private:
  Lowering &Step;
  Parsed &Result;
};

class HeaderLog : public PPCallbacks {
public:
  HeaderLog(Parsed &Result, const CompilerInstance &Compiler)
      : Result(Result), Sources(Compiler.getSourceManager()),
        HasSides(Compiler.getLangOpts().CUDA) {}

  /// A missing header would otherwise end all including and instantiating.
  bool FileNotFound(StringRef Name) override {
    addOnce(Result.Missing, Name.str());
    return true;
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (Reason != LexedFileChangeReason::EnterFile || !Entry)
      return;
    if (StringRef Name =
            Entry->getName().split(SourceFileSystem::StandInFolder).second;
        !Name.empty())
      addOnce(Result.Missing, Name.str());
    if (SrcMgr::isSystem(Kind) || !llvm::sys::fs::exists(Entry->getName()))
      return;
    addOnce(Result.UserFiles, realPath(Entry->getName()));
    StringRef Text = Sources.getBufferData(File);
    Result.TestsArchitecture |=
        HasSides && (Text.contains("__CUDA_ARCH__") ||
                     Text.contains("__HIP_DEVICE_COMPILE__"));
  }

private:
  static void addOnce(std::vector<std::string> &List, std::string Item) {
    if (!llvm::is_contained(List, Item))
      List.push_back(std::move(Item));
  }

  Parsed &Result;
  const SourceManager &Sources;
  bool HasSides;
};

/// As if `#pragma clang force_cuda_host_device` enclosed each of the user's
/// files.
class TargetMerger : public PPCallbacks {
public:
  explicit TargetMerger(CompilerInstance &Compiler) : Compiler(Compiler) {}

  void LexedFileChanged(FileID, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (!Compiler.hasSema())
      return;
    // Anew at each change, since loading a prelude resets Clang's count.
    if (Forced)
      Compiler.getSema().CUDA().PopForceHostDevice();
    Forced = !SrcMgr::isSystem(Kind);
    if (Forced)
      Compiler.getSema().CUDA().PushForceHostDevice();
  }

private:
  CompilerInstance &Compiler;
  bool Forced = false;
};

class Withholder : public PPCallbacks {
public:
  Withholder(Preprocessor &Reader, ArrayRef<std::string> Names)
      : Reader(Reader), Names(Names) {}

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (llvm::is_contained(Names, Name.getIdentifierInfo()->getName()))
      Reader.appendMacroDirective(Name.getIdentifierInfo(),
                                  new (Reader.getPreprocessorAllocator())
                                      UndefMacroDirective(Name.getLocation()));
  }

private:
  Preprocessor &Reader;
  ArrayRef<std::string> Names;
};

template <class Base> class Tolerant : public Base {
public:
  explicit Tolerant(Parsed &Result) : Result(Result) {}

  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Compiler.getDiagnostics().setFatalsAsError(true);
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<HeaderLog>(Result, Compiler));
    return Base::BeginSourceFileAction(Compiler);
  }

protected:
  Parsed &Result;
};

/// Runs the parser in place of Clang's own loop.
using Driver = llvm::function_ref<void(CompilerInstance &)>;

class LowerAction : public Tolerant<ASTFrontendAction> {
public:
  LowerAction(const Job &Work, SourceFileSystem &Disk, Lowering &Step,
              Parsed &Result, Driver Drive)
      : Tolerant(Result), Work(Work), Disk(Disk), Step(Step), Drive(Drive) {}

  void ExecuteAction() override {
    if (Drive)
      return Drive(getCompilerInstance());
    ASTFrontendAction::ExecuteAction();
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<Withholder>(
        Compiler.getPreprocessor(), Work.Withheld));
    Step.Disabled.watch(Compiler.getPreprocessor());
    if (Work.BothTargets)
      Compiler.getPreprocessor().addPPCallbacks(
          std::make_unique<TargetMerger>(Compiler));
    std::vector<std::unique_ptr<ASTConsumer>> All;
    All.push_back(recoverFromUnknownNames(Compiler.getPreprocessor(), Disk,
                                          Step.ImpliedHeaders));
    if (Work.Start.SkipSystemBodies)
      All.push_back(limitInstances());
    All.push_back(std::make_unique<Lowerer>(Step, Result));
    return std::make_unique<MultiplexConsumer>(std::move(All));
  }

private:
  const Job &Work;
  SourceFileSystem &Disk;
  Lowering &Step;
  Driver Drive;
};

/// Drops the lists that serve only diagnostics about the prelude itself. Each
/// file would load all that is on them, which takes longer than a small file.
class PreludeTrimmer : public BodySkipper {
public:
  explicit PreludeTrimmer(CompilerInstance &Compiler) : Compiler(Compiler) {}

  void HandleTranslationUnit(ASTContext &) override {
    Sema &Actions = Compiler.getSema();
    auto &Unused = Actions.UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    Actions.UnusedLocalTypedefNameCandidates.clear();
    Actions.DeclsToCheckForDeferredDiags.clear();
  }

private:
  CompilerInstance &Compiler;
};

class PrecompileAction : public Tolerant<GeneratePCHAction> {
public:
  PrecompileAction(Parsed &Result, std::shared_ptr<PCHBuffer> Bytes)
      : Tolerant(Result), Bytes(std::move(Bytes)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.push_back(std::make_unique<PreludeTrimmer>(Compiler));
    // GeneratePCHAction would write a file, which an interrupt leaves behind.
    Both.push_back(std::make_unique<PCHGenerator>(
        Compiler.getPreprocessor(), Compiler.getModuleCache(), File,
        /*isysroot=*/"", Bytes,
#if LLVM_VERSION_MAJOR >= 22
        Compiler.getCodeGenOpts(),
#endif
        Compiler.getFrontendOpts().ModuleFileExtensions,
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false));
    return std::make_unique<MultiplexConsumer>(std::move(Both));
  }

private:
  std::shared_ptr<PCHBuffer> Bytes;
};

/// Runs an action, if \p Adjust agrees to the invocation that the driver made.
class Runner : public tooling::FrontendActionFactory {
public:
  Runner(std::unique_ptr<FrontendAction> Action,
         llvm::function_ref<bool(CompilerInvocation &)> Adjust)
      : Action(std::move(Action)), Adjust(Adjust) {}

  void run(std::vector<std::string> Command,
           IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk, Parsed &Result) {
    ErrorLog Errors(Result);
    auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(),
                                                        std::move(Disk));
    Command.insert(Command.begin() + 1, "-fsyntax-only");
    tooling::ToolInvocation Invocation(
        std::move(Command), this, Files.get(),
        std::make_shared<PCHContainerOperations>());
    Invocation.setDiagnosticConsumer(&Errors);
    Invocation.run();
  }

private:
  std::unique_ptr<FrontendAction> create() override {
    return std::move(Action);
  }

  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation,
                     FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Errors) override {
    Invocation->getDiagnosticOpts().ShowCarets = false;
    Invocation->getDiagnosticOpts().ErrorLimit = 0;
    return Adjust(*Invocation) &&
           FrontendActionFactory::runInvocation(std::move(Invocation), Files,
                                                std::move(Containers), Errors);
  }

  std::unique_ptr<FrontendAction> Action;
  llvm::function_ref<bool(CompilerInvocation &)> Adjust;
};

void addInclude(std::vector<std::string> &Command, StringRef Header) {
  Command.insert(Command.end(), {"-include", Header.str()});
}

std::vector<std::string> commandOf(const Prelude &Start) {
  std::vector<std::string> Command = Start.Command;
  for (const std::string &Header :
       llvm::concat<const std::string>(Start.Headers, Start.Extras))
    addInclude(Command, Header);
  return Command;
}

/// What a first parse has shown that a second needs, to see more calls.
struct Mends {
  std::vector<TextEdit> Edits;
  std::set<std::string> Headers;

  bool empty() const { return Edits.empty() && Headers.empty(); }
};

Mends mendsFor(const Lowering &Step, SourceFileSystem &Disk) {
  Mends Found{{}, Step.ImpliedHeaders};
  for (StringRef Text : Step.Remarks.Dropped)
    for (StringRef Range : rangesOfLoops(Text))
      Found.Edits.push_back(Disk.edit(Range, UnknownRange));
  return Found;
}

std::vector<TextRange> copiesIn(const ir::Module &Module) {
  std::map<Site::Key, TextRange> Found;
  for (const ir::Function &F : Module.Functions)
    ir::forEachNode(F.Body, [&](const ir::Node &N) {
      if (N.Kind == ir::Op::Api && N.At &&
          llvm::is_contained({api::Action::Copy, api::Action::Set},
                             ir::ApiNode(N).row().Does))
        Found[N.At.key()] = {N.At.path().str(), N.At.Offset,
                             N.At.Offset + N.At.Length};
    });
  std::vector<TextRange> Ranges;
  llvm::append_range(Ranges, llvm::make_second_range(Found));
  return Ranges;
}

/// One run of Clang, and what comes of it.
class Run : public SharedParse {
public:
  Run(const Job &Work, StringRef Precompiled, std::optional<StringRef> Unsaved,
      Mends Applied = {})
      : First(Work), Precompiled(Precompiled), Unsaved(Unsaved),
        Applied(std::move(Applied)),
        Disk(llvm::makeIntrusiveRefCnt<SourceFileSystem>(
            Work, Precompiled, Unsaved, this->Applied.Edits)) {}

  Parsed alone(std::vector<Dependency> &Needs) {
    compile(First.Path, nullptr);
    return conclude(First, Needs);
  }

  void share(ArrayRef<const Job *> All,
             llvm::function_ref<void(SharedParse &)> Use) {
    for (const Job *Each : All)
      Disk->expect(*Each);
    Disk->addFile(SourceFileSystem::RootFile, Stepper::rootText());
    compile(SourceFileSystem::RootFile, [&](CompilerInstance &Compiler) {
      Steps.emplace(Compiler);
      Use(*this);
      Steps.reset();
    });
  }

  bool include(const OpeningHeader &Header, const Job &For) override {
    Disk->inferAs(For);
    if (!Header.isOwn())
      return Steps->parse("#include <" + Header.Name + ">\n");
    if (!Steps->parse("#include \"" + Header.Name + "\"\n"))
      return false;
    if (Header.Kind == OpeningHeader::Unguarded)
      Steps->skipOnce(Header.Name);
    return true;
  }

  std::optional<Parsed> finish(const Job &Work,
                               std::vector<Dependency> &Needs) override {
    Disk->inferAs(Work);
    for (const std::string &Header : Work.Extras)
      if (!include({Header, OpeningHeader::Movable}, Work))
        return std::nullopt;
    const std::string Described = standInsFor(Step.User);
    if (errorToBool(api::userLibraries(Work.Path, *Disk).moveInto(Step.User)) ||
        standInsFor(Step.User) != Described || !Steps->finishWith(Work.Path) ||
        llvm::is_contained(Result.FilesWithErrors, SourceFileSystem::RootFile))
      return std::nullopt;
    return conclude(Work, Needs);
  }

private:
  std::vector<std::string> commandFor(StringRef Path) const;
  void compile(StringRef Path, Driver Drive);
  Parsed conclude(const Job &Work, std::vector<Dependency> &Needs);

  const Job &First;
  StringRef Precompiled;
  std::optional<StringRef> Unsaved;
  Mends Applied;
  IntrusiveRefCntPtr<SourceFileSystem> Disk;
  Parsed Result;
  Lowering Step;
  std::optional<Stepper> Steps;
};

std::vector<std::string> Run::commandFor(StringRef Path) const {
  std::vector<std::string> Command =
      Precompiled.empty() ? commandOf(First.Start) : First.Start.Command;
  if (First.Start.Lang != Language::C) {
    if (Precompiled.empty())
      addInclude(Command, SourceFileSystem::GuessesFile);
    addInclude(Command, SourceFileSystem::DescribedFile);
  }
  if (Path == First.Path)
    for (const std::string &Header : First.Extras)
      addInclude(Command, Header);
  llvm::append_range(Command, First.Arguments);
  for (const std::string &Header : Applied.Headers)
    addInclude(Command, Header);
  if (Applied.Headers.count("hip/hip_runtime_api.h"))
    Command.emplace_back("-D__HIP_PLATFORM_AMD__");
  Command.push_back(("-iquote" + SourceFileSystem::QuotedFolder).str());
  Command.push_back(("-I" + SourceFileSystem::AngledFolder).str());
  if (First.Architecture && First.Start.Lang == Language::Hip)
    Command.push_back(std::string("-D") + HipDeviceMacro);
  else if (First.Architecture)
    Command.push_back(std::string("-D") + ArchitectureMacro + "=" +
                      std::to_string(First.Architecture));
  Command.push_back(Path.str());
  return Command;
}

void Run::compile(StringRef Path, Driver Drive) {
  Disk->addFile(SourceFileSystem::GuessesFile, Guesses::header());
  Step.OnlyUsed = First.Start.SkipSystemBodies;
  auto Adjust = [&](CompilerInvocation &Invocation) {
    Invocation.getFrontendOpts().SkipFunctionBodies =
        First.Start.SkipSystemBodies;
    if (!Precompiled.empty()) {
      PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
      Options.ImplicitPCHInclude = SourceFileSystem::PreludeFile.str();
      // The cache has checked the contents, where Clang would check the dates.
      Options.DisablePCHOrModuleValidation =
          DisableValidationForModuleKind::PCH;
    }
    Invocation.getFrontendOpts().DisableFree = !Unsaved;
    Invocation.getCodeGenOpts().DisableFree = !Unsaved;
    Disk->beginParse();
    // Read through the parse's own disk, it is one of the result's needs.
    if (llvm::Error Bad =
            api::userLibraries(First.Path, *Disk).moveInto(Step.User)) {
      Result.Errors.push_back({"", 0, 0, toString(std::move(Bad))});
      return false;
    }
    Disk->addFile(SourceFileSystem::DescribedFile, standInsFor(Step.User));
    return Result.ErrorCount == 0;
  };
  Runner(std::make_unique<LowerAction>(First, *Disk, Step, Result, Drive),
         Adjust)
      .run(commandFor(Path), Disk, Result);
}

Parsed Run::conclude(const Job &Work, std::vector<Dependency> &Needs) {
  Disk->addNeedsTo(Needs);
  std::unique_ptr<ir::Module> &Module = Step.Module;
  if (!Module)
    return std::move(Result);
  if (Mends Needed = Applied.empty() ? mendsFor(Step, *Disk) : Mends();
      !Needed.empty())
    return Run(Work, Precompiled, Unsaved, std::move(Needed)).alone(Needs);

  Module->Path = Work.Path;
  for (SourceFile &File : Module->Files) {
    File.Path = realPath(File.Path);
    if (const std::string *Original = Disk->originalOf(File.Path))
      File.Text = *Original;
  }
  Result.Module = ir::serialize(*Module);
  Result.Links = ir::outlineOf(*Module);
  Result.Copies = copiesIn(*Module);
  return std::move(Result);
}

} // namespace

Parsed parseWithClang(const Job &Work, StringRef Precompiled,
                      std::vector<Dependency> &Needs,
                      std::optional<StringRef> Unsaved) {
  return Run(Work, Precompiled, Unsaved).alone(Needs);
}

void shareParse(ArrayRef<const Job *> All, StringRef Precompiled,
                llvm::function_ref<void(SharedParse &)> Use) {
  Run(*All.front(), Precompiled, std::nullopt).share(All, Use);
}

std::string precompile(const Prelude &Start, std::vector<Dependency> &Needs) {
  auto Bytes = std::make_shared<PCHBuffer>();
  Job Work;
  Work.Start = Start;
  std::vector<std::string> Command = commandOf(Start);
  addInclude(Command, SourceFileSystem::GuessesFile);
  Command.push_back(SourceFileSystem::EmptyFile.str());
  Parsed Result;
  auto Disk = llvm::makeIntrusiveRefCnt<SourceFileSystem>(Work, "");
  Disk->addFile(SourceFileSystem::GuessesFile, Guesses::header());
  auto Adjust = [&](CompilerInvocation &Invocation) {
    FrontendOptions &Options = Invocation.getFrontendOpts();
    Options.ProgramAction = frontend::GeneratePCH;
    Options.DisableFree = Invocation.getCodeGenOpts().DisableFree = false;
    Options.SkipFunctionBodies = Start.SkipSystemBodies;
    Invocation.getLangOpts().PCHInstantiateTemplates = true;
    Disk->beginParse();
    return Result.ErrorCount == 0;
  };
  Runner(std::make_unique<PrecompileAction>(Result, Bytes), Adjust)
      .run(std::move(Command), Disk, Result);
  Disk->addNeedsTo(Needs);
  if (!Bytes->IsComplete || Result.ErrorCount)
    return "";
  return {Bytes->Data.begin(), Bytes->Data.end()};
}

std::vector<std::string> searchedFolders(std::vector<std::string> Command) {
  std::vector<std::string> Folders;
  auto Collect = [&](CompilerInvocation &Invocation) {
    for (const auto &Entry : Invocation.getHeaderSearchOpts().UserEntries)
      Folders.push_back(Entry.Path);
    return false;
  };
  Command.insert(Command.end(), {"-xc++", "/dev/null"});
  Parsed Unused;
  Runner(nullptr, Collect)
      .run(std::move(Command), llvm::vfs::getRealFileSystem(), Unused);
  return Folders;
}

std::vector<std::string> portableCommand(const Job &Work) {
  Prelude Bare = Work.Start;
  Bare.Extras.clear();
  std::vector<std::string> Command = commandOf(Bare);
  llvm::append_range(Command, Work.Arguments);
  for (const InferredHeader &Header : Work.Inferred) {
    StringRef Folder = Header.Path;
    if (!Folder.consume_back("/" + Header.Name))
      continue;
    std::string Flag = ((Header.Angled ? "-I" : "-iquote") + Folder).str();
    if (!llvm::is_contained(Command, Flag))
      Command.push_back(std::move(Flag));
  }
  Command.push_back(Work.Path);
  return Command;
}

std::string clangVersion() { return getClangFullVersion(); }

} // namespace cudatidy
