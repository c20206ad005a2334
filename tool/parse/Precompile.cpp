// Makes a prelude into a precompiled header, in memory.
#include "parse/Guesses.h"
#include "parse/Invocation.h"
#include "parse/Parse.h"
#include "parse/SourceFileSystem.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cudatidy {
namespace {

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

class PrecompileAction : public GeneratePCHAction {
public:
  PrecompileAction(Parsed &Result, std::shared_ptr<PCHBuffer> Bytes)
      : Result(Result), Bytes(std::move(Bytes)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    tolerateAndLog(Compiler, Result);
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
  Parsed &Result;
  std::shared_ptr<PCHBuffer> Bytes;
};

} // namespace

std::string precompile(const Prelude &Start, Memory After) {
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
    Options.DisableFree = Invocation.getCodeGenOpts().DisableFree =
        After == Memory::Leak;
    Options.SkipFunctionBodies = Start.SkipSystemBodies;
    Invocation.getLangOpts().PCHInstantiateTemplates = true;
    Disk->beginParse();
    return Result.ErrorCount == 0;
  };
  runClang(std::move(Command), Disk,
           std::make_unique<PrecompileAction>(Result, Bytes), Adjust, Result);
  std::vector<Dependency> Needs;
  Disk->addNeedsTo(Needs);
  if (!Bytes->IsComplete || Result.ErrorCount)
    return "";
  return Product::seal({Bytes->Data.data(), Bytes->Data.size()}, Needs);
}

} // namespace cudatidy
