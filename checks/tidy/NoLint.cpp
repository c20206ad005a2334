#include "tidy/NoLint.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "support/Lines.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace cudatidy {

using namespace clang;

namespace {

/// clang-tidy's reader judges a diagnostic, so this makes one and catches it.
class Judge : DiagnosticConsumer {
public:
  Judge(StringRef Text, size_t Offset, StringRef Check) : Check(Check) {
    SourceManagerForFile File("source", Text);
    SourceManager &Sources = File.get();
    DiagnosticsEngine &Engine = Sources.getDiagnostics();
    Engine.setClient(this, /*ShouldOwnClient=*/false);
    Engine.Report(Sources.getComposedLoc(Sources.getMainFileID(),
                                         std::min(Offset, Text.size())),
                  Engine.getCustomDiagID(DiagnosticsEngine::Warning, ""));
  }

  bool Suppressed = false;
  SmallVector<tooling::Diagnostic, 0> Unmatched;

private:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    Suppressed = tidy::NoLintDirectiveHandler().shouldSuppress(
        Level, Info, Check, Unmatched, /*AllowIO=*/true,
        /*EnableNoLintBlocks=*/true);
  }

  StringRef Check;
};

} // namespace

bool isSuppressed(StringRef Text, size_t Offset, StringRef Check) {
  return Text.contains("NOLINT") &&
         Judge(withLineFeeds(Text), Offset, Check).Suppressed;
}

std::vector<std::pair<size_t, std::string>>
unmatchedBlocks(StringRef Original) {
  // Blocks are read only for a line that has no comment of its own.
  std::string Text = withLineFeeds(Original) + "\n\n";
  Judge AtEnd(Text, Text.size(), "");
  std::vector<std::pair<size_t, std::string>> Found;
  for (const tooling::Diagnostic &Each : AtEnd.Unmatched)
    Found.emplace_back(Each.Message.FileOffset, Each.Message.Message);
  return Found;
}

} // namespace cudatidy
