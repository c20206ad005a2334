#include "run/Coverage.h"
#include "project/Guess.h"
#include "run/Status.h"
#include "support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy {
namespace {

struct Cause {
  std::string Reason, Cure;
};

/// Says why a call was not run, from the parses that could have shown it.
class Explainer {
public:
  Explainer(const std::deque<Reading> &Readings, const Checked &Found,
            const Toolchain &Tools)
      : Found(Found), Tools(Tools) {
    for (const Reading &Each : Readings)
      for (const Source *File : Each.File->Reads.Files)
        Readers[File].push_back(&Each);
  }

  Cause explain(const CopyCall &Call) {
    ArrayRef<const Reading *> All = Readers[Call.In];
    // The parse that got furthest tells what is left to cure.
    auto Trouble = [](const Reading *Each) {
      return std::tuple(!Each->Host.hasModule(), Each->Role == Reading::Dropped,
                        Each->Host.ErrorCount > 0);
    };
    const Reading *Best = nullptr;
    for (const Reading *Each : All)
      if ((!Best || Trouble(Each) < Trouble(Best)) && Each->shows(Call, Tools))
        Best = Each;
    if (Best)
      return whyLost(Call, *Best);
    // A guess may have passed the outer conditions.
    auto IsOfGuess = [](const Reading *Each) {
      return Each->Role == Reading::Guess;
    };
    std::vector<const Reading *> InOrder = All;
    std::stable_partition(InOrder.begin(), InOrder.end(), IsOfGuess);
    for (const Reading *Each : InOrder)
      if (std::optional<Spot> Obstacle =
              Each->view(Tools).obstacle(Spot::of(Call)))
        return whyHidden(Call, *Obstacle, *Each->File);
    return {"no file that was parsed includes it", "name the file as a path"};
  }

private:
  Cause whyHidden(const CopyCall &Call, Spot Obstacle, const Unit &File) const {
    if (Call.IsHip && Tools.HipInclude.empty())
      return lackOfHip();
    const Directives &Lines = Obstacle.File->Shows.Lines;
    std::string Reason = "left out by " + Lines.spell(Obstacle.Within);
    if (File.Listed)
      return {Reason, "add a build that compiles it to the database"};
    std::vector<StringRef> Names;
    for (Branch Each = Obstacle.Within; Each != TopLevel;
         Each = Lines[Each].Previous)
      append_range(Names, Lines[Each].names());
    if (all_of(Names, isBuiltInMacro))
      return {Reason, "run with the platform or toolkit that it is for"};
    return {Reason, "set the macro, with --extra-arg=-DNAME or where the "
                    "source defines it"};
  }

  Cause whyLost(const CopyCall &Call, const Reading &In) const {
    const Parsed &Result = In.Host;
    if (!Result.hasModule())
      return {"the file failed: " + firstError(Result).Message,
              "see the file's status"};
    if (In.Role == Reading::Dropped)
      return {"it does not parse with " + spell(In.How),
              "give the flags of a build that compiles it"};
    for (const auto &[Path, How] : Found.Failures)
      if (Path == In.Work.Path)
        return {"the analysis " + How, "raise --timeout or --max-memory"};

    const bool WasRead = any_of(Result.Copies, [&](const TextRange &Each) {
      return Each.Path == Call.In->Path && Each.Begin <= Call.Offset &&
             Call.Offset < Each.End;
    });
    const ParseError *Near = nullptr;
    for (const ParseError &Each : Result.Errors)
      if (!Near && Each.Path == Call.In->Path && Each.Line <= Call.Line &&
          Each.Line >= Call.FunctionLine)
        Near = &Each;
    if (Near && !WasRead)
      return whyBroken(Call, In, *Near);
    if (Call.IsMacro && !WasRead)
      return {"its macro makes no copy in this build",
              "set what turns the macro on, with --extra-arg=-DNAME"};
    for (const auto &[Path, Limit] : Found.Unfinished)
      if (Path == In.Work.Path)
        return {"the analysis stopped: " + Limit,
                "check the file by itself, or split its longest "
                "functions"};
    if (Result.ErrorCount && !WasRead)
      return whyBroken(Call, In, firstError(Result));
    if (Call.InTemplate)
      return {"no instantiation of its template reaches it",
              "check it together with a file that uses it"};
    return {"on no path that the analysis follows",
            "look for a condition that is always false, or an earlier return"};
  }

  /// Most errors come of a missing header, if there is one.
  Cause whyBroken(const CopyCall &Call, const Reading &In,
                  const ParseError &Error) const {
    if (In.How.Lang == Language::Hip && Tools.HipInclude.empty())
      return lackOfHip();
    auto Blame = [&](StringRef Header) {
      bool HasStandIn = sys::fs::exists(
          joinPath(Tools.Shared, "include/stand-ins/" + Header));
      bool IsOwn = any_of(Call.In->Shows.Includes, [&](const auto &Each) {
        return Each.Name == Header;
      });
      return std::pair(!HasStandIn, IsOwn);
    };
    const std::vector<std::string> &Missing = In.Host.Missing;
    auto Header = max_element(
        Missing, [&](StringRef A, StringRef B) { return Blame(A) < Blame(B); });
    if (Header != Missing.end())
      return {"the header '" + *Header + "' is missing",
              "install it, or name its folder with --extra-arg=-IFOLDER"};
    return {"parse error: " + Error.Message,
            "give the build's flags with -p; --verbose shows the errors"};
  }

  static Cause lackOfHip() {
    return {"HIP's headers are missing", "install them, or set HIP_PATH"};
  }

  static ParseError firstError(const Parsed &Result) {
    return Result.Errors.empty()
               ? ParseError{"", 0, 0, "the parser did not start"}
               : Result.Errors.front();
  }

  const Checked &Found;
  const Toolchain &Tools;
  DenseMap<const Source *, std::vector<const Reading *>> Readers;
};

/// The calls of each selected file and of the project's headers that it uses,
/// by their offsets.
using CallsByFile = MapVector<const Source *, std::map<unsigned, CopyCall>>;

void addCalls(const Unit &File, CallsByFile &Calls) {
  for (const Source *Read : File.Reads.Files)
    if (Read == &File.source() || isWithin(Read->Path, File.File.Root))
      Calls[Read];
  for (const CopyCall &Call : File.Calls)
    if (Calls.contains(Call.In))
      Calls[Call.In].try_emplace(Call.Offset, Call);
  for (const Unit &Other : File.Others)
    addCalls(Other, Calls);
}

} // namespace

CallCoverage measureCoverage(ArrayRef<Task> Tasks,
                             const std::deque<Reading> &Readings,
                             const Checked &Found, const Toolchain &Tools,
                             function_ref<bool(StringRef)> Counts) {
  CallsByFile Calls;
  for (const Task &File : Tasks)
    if (!File.IsContext)
      addCalls(File, Calls);
  // For each file, where the calls that ran begin and end.
  StringMap<std::map<unsigned, unsigned>> Reached;
  for (const Place &At : Found.Reached) {
    unsigned &End = Reached[At.Path][At.Offset];
    End = std::max(End, At.Offset + std::max(At.Length, 1U));
  }

  CallCoverage Result;
  Explainer Causes(Readings, Found, Tools);
  for (auto &[File, InText] : Calls) {
    const std::map<unsigned, unsigned> &Ranges = Reached[File->Path];
    if ((InText.empty() && Ranges.empty()) || !Counts(File->Path))
      continue;
    Result.Calls += InText.size();
    std::map<unsigned, CopyCall> Left = InText;
    for (auto [Begin, End] : Ranges) {
      // The text does not show a call by an alias or a library's macro.
      Result.Calls += InText.lower_bound(Begin) == InText.lower_bound(End);
      Left.erase(Left.lower_bound(Begin), Left.lower_bound(End));
    }
    for (const CopyCall &Call : make_second_range(Left)) {
      Cause Why = Causes.explain(Call);
      Result.Unchecked.push_back(
          {File->Path, Call.Line, std::move(Why.Reason), std::move(Why.Cure)});
    }
  }
  stable_sort(Result.Unchecked,
              [](const UncheckedCall &A, const UncheckedCall &B) {
                return A.Path < B.Path;
              });
  return Result;
}

} // namespace cudatidy
