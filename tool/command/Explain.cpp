// cuda-tidy explain: prints a check's page.
#include "command/Command.h"
#include "project/Config.h"
#include "report/Pages.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

static void printPage(StringRef Page) {
  bool InCode = false;
  for (StringRef Line : split(Page.rtrim('\n'), '\n')) {
    InCode ^= Line.starts_with("```");
    if (!InCode && Line.starts_with("#")) {
      outs().changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Line;
      outs().resetColor() << '\n';
    } else {
      outs() << Line << '\n';
    }
  }
}

int runExplain(const Options &Asked) {
  if (Asked.Paths.size() != 1)
    return reportTrouble(
        failure("explain takes one check; --list-checks names them all"));
  std::string Name = Asked.Paths[0];
  if (!StringRef(Name).starts_with("cuda-"))
    Name.insert(0, "cuda-");
  if (!findCheck(Name))
    return reportTrouble(failure(noSuchCheck(Name)));
  if (pageOf(Name).empty())
    return reportTrouble(
        failure("docs/checks/" + Name + ".md was missing from this build"));
  printPage(pageOf(Name));
  return ExitClean;
}

} // namespace cudatidy
