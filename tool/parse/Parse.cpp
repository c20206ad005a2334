#include "parse/Parse.h"
#include "frontend/clang/Lower.h"
#include "ir/Nodes.h"
#include "ir/Views.h"
#include "parse/Dialect.h"
#include "parse/Guesses.h"
#include "parse/Instances.h"
#include "parse/Invocation.h"
#include "parse/Recovery.h"
#include "parse/SourceFileSystem.h"
#include "parse/StandIns.h"
#include "parse/Stepper.h"
#include "support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace cudatidy {
namespace {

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

/// Runs the parser in place of Clang's own loop.
using Driver = llvm::function_ref<void(CompilerInstance &)>;

class LowerAction : public ASTFrontendAction {
public:
  LowerAction(const Job &Work, SourceFileSystem &Disk, Lowering &Step,
              Parsed &Result, Driver Drive)
      : Work(Work), Disk(Disk), Step(Step), Result(Result), Drive(Drive) {}

  void ExecuteAction() override {
    if (Drive)
      return Drive(getCompilerInstance());
    ASTFrontendAction::ExecuteAction();
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    tolerateAndLog(Compiler, Result);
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
  Parsed &Result;
  Driver Drive;
};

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
  runClang(commandFor(Path), Disk,
           std::make_unique<LowerAction>(First, *Disk, Step, Result, Drive),
           Adjust, Result);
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
      File.Text = Module->save(*Original);
  }
  Result.keep(*Module);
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

} // namespace cudatidy
