#include "run/NoLint.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "project/Config.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudatidy {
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

/// To that reader a lone carriage return ends no line, and one NOLINT would
/// hide a whole file.
std::string withLineFeeds(StringRef Text) {
  std::string Lines = Text.str();
  for (size_t At = 0; At < Lines.size(); ++At)
    if (Lines[At] == '\r' && Lines[At + 1] != '\n')
      Lines[At] = '\n';
  return Lines;
}

} // namespace

bool isSuppressed(StringRef Text, size_t Offset, StringRef Check) {
  return Text.contains("NOLINT") &&
         Judge(withLineFeeds(Text), Offset, Check).Suppressed;
}

std::vector<std::string> noLintProblems(StringRef Original) {
  std::vector<std::string> Problems;
  if (!Original.contains("NOLINT"))
    return Problems;
  // Blocks are read only for a line that has no comment of its own.
  std::string Text = withLineFeeds(Original) + "\n\n";
  auto Add = [&](size_t Offset, const Twine &Problem) {
    size_t Line = 1 + StringRef(Text).take_front(Offset).count('\n');
    Problems.push_back((Twine(Line) + ": " + Problem).str());
  };
  Judge AtEnd(Text, Text.size(), "");
  for (const tooling::Diagnostic &Each : AtEnd.Unmatched)
    Add(Each.Message.FileOffset, Each.Message.Message);

  llvm::Regex Comment("NOLINT(NEXTLINE|BEGIN)?\\(([^)]*)\\)");
  SmallVector<StringRef, 3> Parts;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (Line.contains("NOLINT") && Comment.match(Line, &Parts))
      for (const std::string &Name : unknownChecks(Parts[2]))
        Add(Line.data() - Text.data(), noSuchCheck(Name));
  return Problems;
}

} // namespace cudatidy
