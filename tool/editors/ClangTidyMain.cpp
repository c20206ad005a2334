// cuda-clang-tidy: clang-tidy with our checks built in, that reads nvcc
// commands.
#include "clang-tidy/tool/ClangTidyMain.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "editors/Recover.h"
#include "editors/Seam.h"
#include "editors/Translate.h"
#include "project/ClangFlags.h"
#include "support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace llvm;

namespace cudatidy {
namespace {

class TranslatedDatabase : public tooling::CompilationDatabase {
public:
  explicit TranslatedDatabase(const CompilationDatabase &Given)
      : Given(Given) {}

  std::vector<tooling::CompileCommand>
  getCompileCommands(StringRef File) const override {
    std::vector<tooling::CompileCommand> All = Given.getCompileCommands(File);
    for (tooling::CompileCommand &Command : All)
      translateForClang(Command, File);
    return All;
  }

private:
  const CompilationDatabase &Given;
};

/// The files of the translation units whose errors nvcc would not give, and of
/// those with other errors.
StringSet<> Accepted, Doubted;

unique_function<Lowered()> recoverAndRemember(ASTContext &Context) {
  unique_function<Lowered()> Recover = planRecovery(Context);
  Lowered Result = Recover ? Recover() : Lowered();
  Accepted.insert_range(Result.FalselyAccused);
  if (Context.getDiagnostics().hasErrorOccurred() &&
      Result.FalselyAccused.empty())
    for (const auto &Read :
         make_range(Context.getSourceManager().fileinfo_begin(),
                    Context.getSourceManager().fileinfo_end()))
      Doubted.insert(realPath(Read.first.getName()));
  if (!Result.Module)
    return nullptr;
  return [Result = std::move(Result)]() mutable { return std::move(Result); };
}

bool isFalseError(const tidy::ClangTidyError &Error) {
  std::string Path = realPath(Error.Message.FilePath);
  return Error.DiagnosticName == "clang-diagnostic-error" &&
         Accepted.contains(Path) && !Doubted.contains(Path);
}

} // namespace

using Errors = std::vector<tidy::ClangTidyError>;
using Disk = IntrusiveRefCntPtr<vfs::OverlayFileSystem>;
using Provider = tidy::ClangTidyOptionsProvider;

// clang-format off
CUDATIDY_SEAM("_ZN5clang4tidy12runClangTidyERNS0_16ClangTidyContextERKNS_7tooling19CompilationDatabaseEN4llvm8ArrayRefINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEENS7_18IntrusiveRefCntPtrINS7_3vfs17OverlayFileSystemEEEbbNS7_9StringRefEb",
              Errors, Run, tidy::ClangTidyContext &, const tooling::CompilationDatabase &, ArrayRef<std::string>, Disk, bool, bool, StringRef, bool);
CUDATIDY_SEAM("_ZN5clang4tidy24ClangTidyOptionsProvider10getOptionsEN4llvm9StringRefE",
              tidy::ClangTidyOptions, GetOptions, Provider *, StringRef);
// clang-format on

Errors wrapRun(tidy::ClangTidyContext &Context,
               const tooling::CompilationDatabase &Commands,
               ArrayRef<std::string> Files, Disk Base, bool Fix, bool Profile,
               StringRef ProfileFolder, bool Quiet) {
  HostProgram.Reparse = recoverAndRemember;
  Errors Found = realRun(Context, TranslatedDatabase(Commands), Files,
                         std::move(Base), Fix, Profile, ProfileFolder, Quiet);
  erase_if(Found, isFalseError);
  return Found;
}

tidy::ClangTidyOptions wrapGetOptions(Provider *Sources, StringRef File) {
  tidy::ClangTidyOptions Options = realGetOptions(Sources, File);
  for (auto *Flags : {&Options.ExtraArgs, &Options.ExtraArgsBefore})
    if (*Flags)
      *Flags = harmlessFlags(**Flags);
  std::string FromFiles, FromCommandLine;
  for (const auto &[Layer, Origin] : Sources->getRawOptions(File))
    (Origin == Provider::OptionsSourceTypeCheckCommandLineOption
         ? FromCommandLine
         : FromFiles) += "," + Layer.Checks.value_or("");
  // A provider that knows no command line hands on options that are settled.
  if (!FromCommandLine.empty())
    Options.Checks = Options.Checks.value_or("") +
                     defaultCheckGlobs(FromFiles, FromCommandLine);
  return Options;
}

} // namespace cudatidy

int main(int Argc, const char **Argv) {
  return tidy::clangTidyMain(Argc, Argv);
}
