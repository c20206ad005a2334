#include "run/FamilyWorker.h"
#include "parse/Fortran.h"
#include "parse/Parse.h"
#include "support/Paths.h"
#include "support/Stopwatch.h"

using namespace llvm;

namespace cudatidy {

static std::string describe(const Job &Work) {
  return "parse " + displayPath(Work.Path) +
         (Work.Architecture ? " for the device" : "");
}

/// The job's number and the product's length on a line, and then the product.
static std::string answer(size_t Number, const Parsed &Result,
                          const std::vector<Dependency> &Needs) {
  const std::string Sealed = Result.seal(Needs);
  return (Twine(Number) + " " + Twine(Sealed.size()) + "\n").str() + Sealed;
}

std::map<size_t, StringRef> answersIn(StringRef Output) {
  std::map<size_t, StringRef> Found;
  size_t Number = 0, Length = 0;
  while (!Output.consumeInteger(10, Number) && Output.consume_front(" ") &&
         !Output.consumeInteger(10, Length) && Output.consume_front("\n") &&
         Length <= Output.size()) {
    Found[Number] = Output.take_front(Length);
    Output = Output.drop_front(Length);
  }
  return Found;
}

/// This process has read all that the family has before \p Branch.
static void parseBranch(const Family &Branch, ArrayRef<Job> Jobs,
                        SharedParse &Shared, const Product &Start,
                        const Options &Asked) {
  const Job &First = Jobs[Branch.Members[0]];
  if (Branch.Branches.empty()) {
    Stopwatch Cost(Asked.Profile, describe(First));
    std::vector<Dependency> Needs = Start.Needs;
    if (std::optional<Parsed> Result = Shared.finish(First, Needs))
      answerEarly(answer(Branch.Members[0], *Result, Needs));
    return;
  }
  if (!Branch.Headers.empty()) {
    Stopwatch Cost(Asked.Profile, "share " + Twine(Branch.Headers.size()) +
                                      " headers among " +
                                      Twine(Branch.Members.size()) + " files");
    for (const OpeningHeader &Header : Branch.Headers)
      if (!Shared.include(Header, First))
        return;
  }
  Limits InTurn = Asked.Allowed;
  InTurn.Jobs = 1;
  runIsolated(
      Branch.Branches.size() - 1, InTurn, Progress(),
      [&](size_t I) {
        parseBranch(Branch.Branches[I], Jobs, Shared, Start, Asked);
        return "";
      },
      [](size_t, Expected<std::string> End) { consumeError(End.takeError()); });
  // No one needs this process after the last.
  parseBranch(Branch.Branches.back(), Jobs, Shared, Start, Asked);
}

std::string parseFamily(const Family &Whole, ArrayRef<Job> Jobs,
                        const Product &Start, const Options &Asked) {
  if (Whole.Branches.empty()) {
    const Job &Work = Jobs[Whole.Members[0]];
    Stopwatch Cost(Asked.Profile, describe(Work));
    std::vector<Dependency> Needs = Start.Needs;
    const Parsed Result = Work.Start.Lang == Language::Fortran
                              ? parseWithFlang(Work, Needs)
                              : parseWithClang(Work, Start.Bytes, Needs);
    return answer(Whole.Members[0], Result, Needs);
  }
  std::vector<const Job *> Members;
  for (size_t Number : Whole.Members)
    Members.push_back(&Jobs[Number]);
  shareParse(Members, Start.Bytes, [&](SharedParse &Shared) {
    parseBranch(Whole, Jobs, Shared, Start, Asked);
  });
  return "";
}

} // namespace cudatidy
