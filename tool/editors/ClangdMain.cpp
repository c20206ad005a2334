// cuda-tidy-clangd: clangd with our checks built in, that reads nvcc commands.
#include "clang-tidy/ClangTidyOptions.h"
#include "editors/Background.h"
#include "editors/Relay.h"
#include "editors/Seam.h"
#include "editors/Translate.h"
#include "report/Pages.h"
#include "support/Paths.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include <mutex>

// clangd's headers are not installed with its libraries.
namespace clang::clangd {
struct CommandMangler;
struct PublishDiagnosticsParams;
int clangdMain(int Argc, char **Argv);
} // namespace clang::clangd

using namespace clang;
using namespace llvm;

namespace cudatidy {

using TidyProvider =
    function_ref<void(tidy::ClangTidyOptions &, StringRef File)>;

// clang-format off
CUDATIDY_SEAM("_ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE",
              void, Mangle, const clangd::CommandMangler *, tooling::CompileCommand &, StringRef);
CUDATIDY_SEAM("_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_",
              tidy::ClangTidyOptions, TidyOptions, TidyProvider, StringRef);
CUDATIDY_SEAM("_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE",
              std::optional<bool>, IsFastCheck, StringRef);
CUDATIDY_SEAM("_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE",
              json::Value, Publish, const clangd::PublishDiagnosticsParams &);
CUDATIDY_SEAM("_ZN5clang19PrecompiledPreamble5BuildERKNS_18CompilerInvocationEPKN4llvm12MemoryBufferENS_14PreambleBoundsENS4_18IntrusiveRefCntPtrINS_17DiagnosticsEngineEEENS9_INS4_3vfs10FileSystemEEESt10shared_ptrINS_22PCHContainerOperationsEEbNS4_9StringRefERNS_17PreambleCallbacksE",
              ErrorOr<PrecompiledPreamble>, BuildPreamble, const CompilerInvocation &, const MemoryBuffer *, PreambleBounds, IntrusiveRefCntPtr<DiagnosticsEngine>, IntrusiveRefCntPtr<vfs::FileSystem>, std::shared_ptr<PCHContainerOperations>, bool, StringRef, PreambleCallbacks &);
CUDATIDY_SEAM("_ZN5clang6clangd16newJSONTransportEP8_IO_FILERN4llvm11raw_ostreamEPS4_bNS0_15JSONStreamStyleE",
              std::unique_ptr<Transport>, NewTransport, FILE *, raw_ostream &, raw_ostream *, bool, int);
// clang-format on

std::unique_ptr<Transport> wrapNewTransport(FILE *In, raw_ostream &Out,
                                            raw_ostream *Mirror, bool Pretty,
                                            int Style) {
  return relay(realNewTransport(In, Out, Mirror, Pretty, Style));
}

ErrorOr<PrecompiledPreamble>
wrapBuildPreamble(const CompilerInvocation &Invocation,
                  const MemoryBuffer *Text, PreambleBounds Bounds,
                  IntrusiveRefCntPtr<DiagnosticsEngine> Errors,
                  IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                  std::shared_ptr<PCHContainerOperations> Containers,
                  bool InMemory, StringRef Folder, PreambleCallbacks &Events) {
  auto Built =
      realBuildPreamble(Invocation, Text, Bounds, Errors, std::move(Disk),
                        std::move(Containers), InMemory, Folder, Events);
  const StringRef File = Invocation.getFrontendOpts().Inputs[0].getFile();
  notePreamble(absolutePath(File), Errors->hasErrorOccurred());
  background::notePreambleBuilt(absolutePath(File));
  return Built;
}

/// Ours goes first, so that the edits in a user's .clangd still apply.
void wrapMangle(const clangd::CommandMangler *Mangler,
                tooling::CompileCommand &Command, StringRef File) {
  translateForClang(Command, File);
  realMangle(Mangler, Command, File);
  // With another output clangd builds the AST again, but keeps the preamble.
  Command.Output += std::to_string(background::rebuilds(absolutePath(File)));
}

/// Which errors nvcc would not give, in the AST that was last built on this
/// thread. That is also the one that publishes them.
static thread_local enum { NoErrors, AllErrors, EarlierErrors } FalseErrors;

static Verdict judge(Review Asked) {
  Verdict Said = background::judge(std::move(Asked));
  if (!Said.FalselyAccused.empty())
    FalseErrors = Said.IsCarried ? EarlierErrors : AllErrors;
  return Said;
}

/// clangd asks as it begins each AST.
tidy::ClangTidyOptions wrapTidyOptions(TidyProvider Provider, StringRef File) {
  FalseErrors = NoErrors;
  tidy::ClangTidyOptions Options = realTidyOptions(Provider, File);
  // With --clang-tidy=false there is no provider.
  if (Provider) {
    std::string Checks = Options.Checks.value_or("");
    Options.Checks = Checks + defaultCheckGlobs(Checks, "");
  }
  return Options;
}

/// clangd runs only the checks that it knows to be fast.
std::optional<bool> wrapIsFastCheck(StringRef Check) {
  return findCheck(Check) ? true : realIsFastCheck(Check);
}

/// An error of the compiler's, and not one that a warning's flag makes.
static bool isParseError(const json::Value &Each) {
  const json::Object &Diagnostic = *Each.getAsObject();
  return Diagnostic.getInteger("severity") == 1 &&
         Diagnostic.getString("source") == "clang" &&
         !Diagnostic.getString("code").value_or("").starts_with("-W");
}

static void dropFalseErrors(json::Array &All, StringRef Uri) {
  static std::mutex Lock;
  static StringMap<StringSet<>> MessagesIn;
  std::lock_guard Hold(Lock);
  StringSet<> &Known = MessagesIn[Uri];
  if (FalseErrors == AllErrors)
    Known.clear();
  All = json::Array(make_filter_range(All, [&](const json::Value &Each) {
    if (!isParseError(Each))
      return true;
    const StringRef Said = *Each.getAsObject()->getString("message");
    if (FalseErrors == AllErrors)
      Known.insert(Said);
    return !Known.contains(Said);
  }));
}

/// clangd would link our checks to pages on LLVM's site that do not exist.
json::Value wrapPublish(const clangd::PublishDiagnosticsParams &Params) {
  json::Value Message = realPublish(Params);
  json::Array &All = *Message.getAsObject()->getArray("diagnostics");
  if (FalseErrors != NoErrors)
    dropFalseErrors(All, *Message.getAsObject()->getString("uri"));
  for (json::Value &Each : All) {
    json::Object &Diagnostic = *Each.getAsObject();
    if (const CheckInfo *Check =
            findCheck(Diagnostic.getString("code").value_or("")))
      Diagnostic["codeDescription"] =
          json::Object{{"href", pageUri(Check->Name)}};
  }
  return Message;
}

/// In place of clangd::remote::getClient, which would need gRPC.
std::unique_ptr<char> noRemoteIndex(StringRef, StringRef) __asm__(
    "_ZN5clang6clangd6remote9getClientEN4llvm9StringRefES3_");
std::unique_ptr<char> noRemoteIndex(StringRef, StringRef) {
  errs() << "cuda-tidy-clangd cannot use a remote index\n";
  return nullptr;
}

} // namespace cudatidy

int main(int Argc, char **Argv) {
  cudatidy::HostProgram = {cudatidy::planRecovery,
                           cudatidy::background::mayBeLinked, cudatidy::judge};
  const int Status = clangd::clangdMain(Argc, Argv);
  outs().flush();
  // A check in the background may still be using the globals.
  sys::Process::Exit(Status, /*NoCleanup=*/true);
}
