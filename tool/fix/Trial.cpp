#include "fix/Trial.h"
#include "run/Plan.h"
#include "run/Status.h"
#include "select/Again.h"
#include "support/Cache.h"
#include "support/Files.h"
#include "support/Overlay.h"
#include "support/Paths.h"
#include "support/Warnings.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// An edit to a header must hold in each file that includes it, also in those
/// that the user did not ask about.
Error addIncluders(Options &Asked, const Draft &Wanted, const Results &All) {
  Options Wider = Asked;
  Wider.Paths.clear();
  for (const Finding *Found : Wanted.fixed())
    for (const Edit &Each : Found->Fix)
      if (isHeader(Each.At.Path) && !is_contained(Wider.Paths, Each.At.Path))
        Wider.Paths.push_back(Each.At.Path);
  if (Wider.Paths.empty())
    return Error::success();
  Expected<Toolchain> Tools = Toolchain::find(Asked.CudaPath);
  if (!Tools)
    return Tools.takeError();
  Project Sources(Wider, std::move(*Tools));
  Expected<std::vector<Task>> Tasks = plan(Sources);
  if (!Tasks)
    return Tasks.takeError();
  StringSet<> Known;
  for (const FileReport &File : All.Files)
    Known.insert(File.Path);
  for (const Task &File : *Tasks)
    if (File.IsContext && !Known.contains(File.File.Path))
      Asked.Paths.push_back(File.File.Path);
  return Error::success();
}

/// An edit moves the errors that follow it.
std::string withoutPlaces(std::string Text) {
  static const Regex Place(":[0-9]+:[0-9]+");
  while (Place.match(Text))
    Text = Place.sub("", Text);
  return Text;
}

/// What went wrong with a file that had not before; empty if nothing.
std::string newTrouble(const FileReport &Before, const FileReport &After) {
  StringMap<int> Known;
  for (const ParseError &Error : Before.Errors)
    ++Known[withoutPlaces(describe(Error))];
  for (const ParseError &Error : After.Errors)
    if (--Known[withoutPlaces(describe(Error))] < 0)
      return "add an error: " + describe(Error);
  // Only the first errors are kept, but the reason counts them all. It also
  // tells of what the parser had to guess.
  if (!After.Reason.empty() &&
      withoutPlaces(After.Reason) != withoutPlaces(Before.Reason))
    return ("leave " + displayPath(After.Path) + " " +
            statusName(After.Status) + ": " + After.Reason)
        .str();
  return "";
}

class Trial {
public:
  Trial(const Options &Asked, const Results &Before,
        const Draft::Originals &Sources)
      : Good(Sources), Asked(Asked), Before(Before) {}

  /// Adds to the good fixes as many of \p Fixes as it can. Most are good, so
  /// they are tried all at once, and then by halves.
  Error sift(ArrayRef<const Finding *> Fixes) {
    Draft Next = Good;
    for (const Finding *Found : Fixes)
      Next.add(*Found);
    Expected<std::string> Harm = harmOf(Next);
    if (!Harm)
      return Harm.takeError();
    if (Harm->empty()) {
      Good = std::move(Next);
    } else if (Fixes.size() == 1) {
      const Place &At = Fixes[0]->At;
      warnOnce(displayPath(At.Path) + ":" + Twine(At.Line) + ":" +
               Twine(At.Column) + ": not fixed, because the edit would " +
               *Harm);
    } else {
      if (Error Failed = sift(Fixes.take_front(Fixes.size() / 2)))
        return Failed;
      return sift(Fixes.drop_front(Fixes.size() / 2));
    }
    return Error::success();
  }

  Draft Good;

private:
  /// To follow "the edit would"; empty if it does none.
  Expected<std::string> harmOf(const Draft &Edited) const {
    Expected<std::vector<FileChange>> Files = Edited.changes();
    if (!Files)
      return Files.takeError();
    StringMap<std::string> Contents;
    for (const FileChange &File : *Files)
      Contents[File.Path] = replaced(File.Bytes, File.Changes);
    Overlay InMemory(std::move(Contents));
    Expected<Results> After = run(Asked);
    if (!After)
      return After.takeError();
    if (After->Files.size() != Before.Files.size())
      return failure("files came or went while the fixes were tried");
    for (auto [Old, New] : zip(Before.Files, After->Files))
      if (std::string Trouble = newTrouble(Old, New); !Trouble.empty())
        return Trouble;
    if (After->Coverage.Unchecked.size() > Before.Coverage.Unchecked.size())
      return "keep a copy from being checked";
    return newFinding(Edited, *After);
  }

  /// Each finding that is left must be one that no fix was made for.
  std::string newFinding(const Draft &Edited, const Results &After) const {
    StringMap<std::vector<const Finding *>> Unfixed;
    for (const Finding &Old : Before.Findings)
      if (none_of(Edited.fixed(), [&](const Finding *Fixed) {
            return std::tie(Fixed->At.Offset, Fixed->At.Path, Fixed->Check) ==
                   std::tie(Old.At.Offset, Old.At.Path, Old.Check);
          }))
        Unfixed[Old.At.Path].push_back(&Old);

    for (const Finding &New : After.Findings) {
      auto IsSame = [&](const Finding *Old) {
        auto [Begin, End] = Edited.rangeOf(Old->At);
        return Old->At.Path == New.At.Path && Old->Check == New.Check &&
               Begin <= New.At.Offset + New.At.Length && New.At.Offset <= End;
      };
      std::vector<const Finding *> &Left = Unfixed[New.At.Path];
      if (auto Old = find_if(Left, IsSame); Old != Left.end())
        Left.erase(Old);
      else if (any_of(Edited.fixed(), IsSame))
        return "leave the finding as it is";
      else
        return ("add a finding: " + displayPath(New.At.Path) + ":" +
                Twine(New.At.Line) + ": " + New.Message + " [" + New.Check +
                "]")
            .str();
    }
    return "";
  }

  const Options &Asked;
  const Results &Before;
};

} // namespace

Expected<Draft> keepGoodFixes(const Draft &Wanted,
                              const Draft::Originals &Sources,
                              const Results &All, const Options &Asked) {
  Options Again = sameFiles(Asked, All);
  if (Error Failed = addIncluders(Again, Wanted, All))
    return Failed;
  // With no cache, each trial would parse every file anew.
  std::unique_ptr<ScratchFolder> Scratch;
  if (!Cache(Again.CacheFolder, 0).canStore())
    Scratch = expectedToOptional(ScratchFolder::create()).value_or(nullptr);
  if (Scratch) {
    Again.CacheFolder = Scratch->Path;
    Again.CacheBytes = Options().CacheBytes;
  }
  // This has the findings that --diff or a baseline hid, too.
  Expected<Results> Before = run(Again);
  if (!Before)
    return Before.takeError();
  Trial Tried(Again, *Before, Sources);
  if (Error Failed = Tried.sift(Wanted.fixed()))
    return Failed;
  return std::move(Tried.Good);
}

} // namespace cudatidy
