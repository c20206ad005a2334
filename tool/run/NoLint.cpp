#include "run/NoLint.h"
#include "project/Config.h"
#include "support/Lines.h"
#include "tidy/NoLint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy {
std::vector<std::string> noLintProblems(StringRef Original) {
  std::vector<std::string> Problems;
  if (!Original.contains("NOLINT"))
    return Problems;
  std::string Text = withLineFeeds(Original);
  auto Add = [&](size_t Offset, const Twine &Problem) {
    size_t Line = 1 + StringRef(Text).take_front(Offset).count('\n');
    Problems.push_back((Twine(Line) + ": " + Problem).str());
  };
  for (const auto &[Offset, Problem] : unmatchedBlocks(Text))
    Add(Offset, Problem);

  llvm::Regex Comment("NOLINT(NEXTLINE|BEGIN)?\\(([^)]*)\\)");
  SmallVector<StringRef, 3> Parts;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (Line.contains("NOLINT") && Comment.match(Line, &Parts))
      for (const std::string &Name : unknownChecks(Parts[2]))
        Add(Line.data() - Text.data(), noSuchCheck(Name));
  return Problems;
}

} // namespace cudatidy
