#include "parse/Invocation.h"
#include "parse/ErrorLog.h"
#include "parse/Parse.h"
#include "parse/SourceFileSystem.h"
#include "support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace cudatidy {
namespace {

class HeaderLog : public PPCallbacks {
public:
  HeaderLog(Parsed &Result, const CompilerInstance &Compiler)
      : Result(Result), Sources(Compiler.getSourceManager()),
        DeviceMacro(Compiler.getLangOpts().HIP    ? "__HIP_DEVICE_COMPILE__"
                    : Compiler.getLangOpts().CUDA ? "__CUDA_ARCH__"
                                                  : "") {}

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
    Result.TestsArchitecture |=
        !DeviceMacro.empty() &&
        Sources.getBufferData(File).contains(DeviceMacro);
  }

private:
  static void addOnce(std::vector<std::string> &List, std::string Item) {
    if (!llvm::is_contained(List, Item))
      List.push_back(std::move(Item));
  }

  Parsed &Result;
  const SourceManager &Sources;
  /// Empty if the language has one side.
  StringRef DeviceMacro;
};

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

} // namespace

bool BodySkipper::shouldSkipFunctionBody(Decl *D) {
  if (!D->getASTContext().getSourceManager().isInSystemHeader(D->getLocation()))
    return false;
  // make_unique, emplace_back and their kin instantiate users' constructors.
  const FunctionDecl *Function = D->getAsFunction();
  return !Function || llvm::none_of(Function->parameters(), [](auto *Param) {
    return Param->isParameterPack();
  });
}

void tolerateAndLog(CompilerInstance &Compiler, Parsed &Result) {
  Compiler.getDiagnostics().setFatalsAsError(true);
  Compiler.getPreprocessor().addPPCallbacks(
      std::make_unique<HeaderLog>(Result, Compiler));
}

void runClang(std::vector<std::string> Command,
              IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
              std::unique_ptr<FrontendAction> Action,
              llvm::function_ref<bool(CompilerInvocation &)> Adjust,
              Parsed &Result) {
  Runner(std::move(Action), Adjust)
      .run(std::move(Command), std::move(Disk), Result);
}

void addInclude(std::vector<std::string> &Command, StringRef Header) {
  Command.insert(Command.end(), {"-include", Header.str()});
}

std::vector<std::string> commandOf(const Prelude &Start) {
  std::vector<std::string> Command = Start.Command;
  if (Start.SkipSystemBodies)
    addInclude(Command, "cuda-tidy/no-bodies.h");
  for (const std::string &Header :
       llvm::concat<const std::string>(Start.Headers, Start.Extras))
    addInclude(Command, Header);
  return Command;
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
  Bare.SkipSystemBodies = false;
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
