#include "run/Reading.h"
#include "parse/Dialect.h"
#include "project/Guess.h"
#include "run/Status.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cudatidy {

/// The host side takes the branches for old GPUs, so this takes those for new.
static constexpr unsigned DeviceArchitecture = 900;
static constexpr unsigned MaxGuessesPerUnit = 16, MaxUnitsPerCall = 3;

const View &Reading::view(const Toolchain &Tools) const {
  if (!HostView)
    HostView.emplace(*File, How, Tools);
  return *HostView;
}

const View &Reading::deviceView(const Toolchain &Tools) const {
  if (!DeviceView)
    DeviceView.emplace(*File, Setting{How.Lang, How.Macros, How.Withheld, true},
                       Tools);
  return *DeviceView;
}

bool Reading::shows(const CopyCall &Call, const Toolchain &Tools) const {
  if ((Call.In == &File->source() && Spot::of(Call).Within == TopLevel) ||
      view(Tools).holds(Call))
    return true;
  return Device.hasModule() && deviceView(Tools).holds(Call);
}

void Reader::readAll(ArrayRef<Task> Tasks) {
  std::vector<const Task *> Waiting;
  for (const Task &File : Tasks)
    if (!File.source().Problem.empty())
      addReason(Reports[File.File.Path], FileReport::Failed,
                File.source().Problem);
    else if (File.Needed && (File.Lang != Language::Fortran ||
                             File.Reads.Features & MayHoldFinding))
      Waiting.push_back(&File);

  while (!Waiting.empty()) {
    DenseSet<const Source *> Included;
    for (const Task *File : Waiting)
      Included.insert(File->Reads.Files.begin() + 1, File->Reads.Files.end());
    auto Later = std::stable_partition(
        Waiting.begin(), Waiting.end(), [&](const Task *File) {
          return !File->IsIncluded || !Included.contains(&File->source());
        });
    // Files that include each other are all that is left.
    if (Later == Waiting.begin())
      Later = Waiting.end();
    read(ArrayRef(Waiting).take_front(Later - Waiting.begin()));
    Waiting.erase(Waiting.begin(), Later);
    erase_if(Waiting, [&](const Task *File) { return wasRead(*File); });
  }
}

void Reader::readNeighbours(const Surroundings &Around) {
  Batch All;
  for (const auto *Files : {&Around.Near, &Around.Far})
    for (const Unit *File : *Files) {
      Setting How = Guesser(*File, Sources.Tools).first();
      if (Files == &Around.Far && !Parser.isCached(Sources.jobFor(*File, How)))
        continue;
      All.push_back(
          &Neighbours.emplace_back(*File, std::move(How), Reading::First));
      All.back()->IsNeighbour = true;
    }
  parseHostSides(All);
  dropHarmfulMacros(All);
}

/// An included file is whole if any of its includers read it without error.
bool Reader::wasRead(const Task &File) {
  auto Found = ReadBy.find(File.File.Path);
  if (Found == ReadBy.end())
    return false;
  if (!ReadWhole.contains(File.File.Path))
    addReason(Reports[File.File.Path], FileReport::Partial,
              "parse errors where " + displayPath(Found->second) +
                  " includes it");
  return true;
}

void Reader::noteReads(const Reading &Each) {
  for (const Parsed *Side : {&Each.Host, &Each.Device})
    for (const std::string &Read : Side->UserFiles) {
      bool IsWhole = !is_contained(Side->FilesWithErrors, Read);
      if (!Side->hasModule() || (Each.Role == Reading::Guess && !IsWhole))
        continue;
      ReadBy.try_emplace(Read, Each.Work.Path);
      if (IsWhole)
        ReadWhole.insert(Read);
    }
}

void Reader::read(ArrayRef<const Task *> Files) {
  Batch All;
  for (const Task *File : Files) {
    All.push_back(&Readings.emplace_back(
        *File, Guesser(*File, Sources.Tools).first(), Reading::First));
    StringMap<unsigned> Uses;
    for (const Unit &Other : File->Others) {
      All.push_back(&Readings.emplace_back(Other, Setting{Other.Lang, {}},
                                           Reading::Entry));
      std::string Macros = join(Other.Given.Macros, " ");
      All.back()->Layer = Macros + utostr(++Uses[Macros]);
    }
  }
  parseHostSides(All);
  dropHarmfulMacros(All);
  parseDeviceSides(All);
  for (const Reading *Each : All) {
    report(*Each, Reports[Each->Work.Path]);
    noteReads(*Each);
  }
  guess(All);
}

/// Tries other ways while errors suggest them, and keeps the best.
void Reader::parseHostSides(const Batch &All) {
  std::vector<Job> Jobs;
  for (const Reading *Each : All)
    Jobs.push_back(Sources.jobFor(*Each->File, Each->How));
  Batch Owners = All;
  for (bool IsFirst = true; !Jobs.empty(); IsFirst = false) {
    std::vector<Job> Tried = std::exchange(Jobs, {});
    Batch For = std::exchange(Owners, {});
    std::vector<Shelved> Answers = Parser.run(Tried);
    for (auto [Owner, Work, Result] : zip(For, Tried, Answers)) {
      if (std::optional<Job> Next =
              Sources.retry(*Owner->File, Owner->How, Work, Result)) {
        Jobs.push_back(std::move(*Next));
        Owners.push_back(Owner);
      }
      if (IsFirst ||
          (Result.hasModule() && Result.ErrorCount < Owner->Host.ErrorCount)) {
        Owner->How.Lang = Work.Start.Lang;
        Owner->Work = std::move(Work);
        Owner->Host = std::move(Result);
      }
    }
  }
}

bool Reader::deviceSideMayMatter(const Reading &Each) {
  const View &Host = Each.view(Sources.Tools);
  const View &Device = Each.deviceView(Sources.Tools);
  bool IsNew = any_of(Each.File->Calls, [&](const CopyCall &Call) {
    return Device.holds(Call) && !Host.holds(Call);
  });
  for (const Source *Read : Each.File->Reads.Files)
    if (Read->Shows.Features & MayHoldFinding &&
        (Read->Shows.uses("__CUDA_ARCH__") || Host.differsIn(Read, Device)))
      IsNew |= ReadForDevice.insert(Read).second || Each.Role == Reading::Entry;
  // A pitch matters in any kernel, and a named file's may come from another.
  return IsNew || HasRows || Each.File->File.Named || !Sources.Asked.Shortcuts;
}

void Reader::parseDeviceSides(const Batch &All) {
  std::vector<Job> Jobs;
  Batch Owners;
  HasRows |= any_of(
      All, [](const Reading *Each) { return Each->Host.Links.MakesRows; });
  for (Reading *Each : All)
    if (Each->Host.hasModule() && Each->Host.TestsArchitecture &&
        deviceSideMayMatter(*Each)) {
      Jobs.emplace_back(Each->Work).Architecture = DeviceArchitecture;
      Owners.push_back(Each);
    }
  std::vector<Shelved> Answers = Parser.run(Jobs);
  for (auto [Owner, Result] : zip(Owners, Answers))
    Owner->Device = std::move(Result);
}

/// Whether the errors of \p Tried may come from code that \p Without leaves
/// out. With no header missing, any may.
static bool mayBeToBlame(const Reading &Tried, const View &With,
                         const View &Without) {
  if (Tried.Host.Missing.empty())
    return true;
  std::vector<StringRef> Added = With.includes(), Kept = Without.includes();
  return any_of(Tried.Host.Missing, [&](StringRef Name) {
    return is_contained(Added, Name) && !is_contained(Kept, Name);
  });
}

void Reader::dropHarmfulMacros(const Batch &All) {
  std::deque<Reading> Trials;
  Batch Owners, Modest;
  for (Reading *Each : All) {
    if (Each->How.Macros.empty() || !Each->Host.ErrorCount)
      continue;
    Guesser Guesses(*Each->File, Sources.Tools);
    Setting How = Guesses.modest(Each->How);
    if (How.Macros == Each->How.Macros ||
        !mayBeToBlame(*Each, Guesses.viewOf(Each->How), Guesses.viewOf(How)))
      continue;
    Owners.push_back(Each);
    Modest.push_back(&Trials.emplace_back(*Each->File, How, Reading::First));
  }
  parseHostSides(Modest);
  for (auto [Owner, Trial] : zip(Owners, Trials))
    if (Trial.Host.hasModule() &&
        Trial.Host.ErrorCount < Owner->Host.ErrorCount)
      *Owner = std::move(Trial);
}

/// Whether the errors beside the calls that \p Guess adds are fewer than those.
/// A real build may have a few that only Clang gives.
static bool gainsMoreThanItBreaks(const Parsed &Guess,
                                  ArrayRef<const CopyCall *> Added) {
  auto HoldsAdded = [&](StringRef Path) {
    return any_of(Added,
                  [&](const CopyCall *Call) { return Call->In->Path == Path; });
  };
  if (none_of(Guess.FilesWithErrors, HoldsAdded))
    return true;
  size_t Elsewhere = count_if(Guess.Errors, [&](const ParseError &Each) {
    return !HoldsAdded(Each.Path);
  });
  return Guess.ErrorCount - Elsewhere < Added.size();
}

/// Errors that no missing header explains say that no build is like this.
static bool isUnlikely(const Reading &Guess, const Reading &Base,
                       ArrayRef<const CopyCall *> Added) {
  auto IsNewCudaSwitch = [&](const std::string &Macro) {
    return switchesCudaOn(Macro) || is_contained(Base.How.Macros, Macro);
  };
  bool IsPlainBuild = Guess.How.Macros.size() > Base.How.Macros.size() &&
                      all_of(Guess.How.Macros, IsNewCudaSwitch);
  return !Guess.Host.hasModule() ||
         (Guess.Host.ErrorCount > Base.Host.ErrorCount &&
          Guess.Host.Missing.empty() && !IsPlainBuild &&
          !gainsMoreThanItBreaks(Guess.Host, Added));
}

/// Parses again for each call that no parse has shown, if macros can show it.
void Reader::guess(const Batch &Known) {
  const Toolchain &Tools = Sources.Tools;
  auto NoteShown = [&](const Reading &Each) {
    std::vector<const CopyCall *> Added;
    for (const CopyCall &Call : Each.File->Calls)
      if (!Shown.contains(Call.key()) && Each.shows(Call, Tools)) {
        Shown.insert(Call.key());
        Added.push_back(&Call);
      }
    return Added;
  };
  for (const Reading *Each : Known)
    if (Each->Host.hasModule())
      NoteShown(*Each);

  Batch Guesses, Bases;
  std::vector<std::vector<const CopyCall *>> Gains;
  for (Reading *Base : Known) {
    if (!Base->File->MayGuess || !Base->Host.hasModule())
      continue;
    Guesser Search(*Base->File, Tools);
    size_t Limit = Guesses.size() + MaxGuessesPerUnit;
    auto Add = [&](const Setting &How) {
      Reading &New = Readings.emplace_back(*Base->File, How, Reading::Guess);
      New.Layer = spell(How);
      Gains.push_back(NoteShown(New));
      Guesses.push_back(&New);
      Bases.push_back(Base);
    };
    if (std::optional<Setting> Plain = Search.displaced(Base->How))
      Add(*Plain);
    for (const CopyCall &Call : Base->File->Calls) {
      if (Shown.contains(Call.key()) || Guesses.size() == Limit ||
          Failures.lookup(Call.key()) == MaxUnitsPerCall)
        continue;
      if (std::optional<Setting> How = Search.show(Call, Base->How))
        Add(*How);
      else
        ++Failures[Call.key()];
    }
  }

  parseHostSides(Guesses);
  Batch Kept;
  for (auto [Each, Base, Added] : zip(Guesses, Bases, Gains))
    if (isUnlikely(*Each, *Base, Added))
      Each->Role = Reading::Dropped;
    else
      Kept.push_back(Each);
  parseDeviceSides(Kept);
  for (const Reading *Each : Kept)
    noteReads(*Each);
  for (const Reading *Each : Guesses)
    report(*Each, Reports[Each->Work.Path]);
}

std::vector<const Sides *> Reader::modules(bool Guessed) const {
  std::vector<const Sides *> Found;
  // A further entry often comes to the same module.
  std::set<std::pair<uint64_t, uint64_t>> Seen;
  for (const Reading &Each : Readings)
    if (Each.Host.hasModule() && Each.Role != Reading::Dropped &&
        Seen.emplace(Each.Host.Hash, Each.Device.Hash).second &&
        (Each.Role == Reading::Guess) == Guessed)
      Found.push_back(&Each);
  if (Guessed || Neighbours.empty())
    return Found;
  for (const Reading &Each : Neighbours)
    if (Each.Host.hasModule())
      Found.push_back(&Each);
  // As a run on all of them has it, whose results the cache may hold.
  stable_sort(Found, [](const Sides *A, const Sides *B) {
    return A->Host.Links.Path < B->Host.Links.Path;
  });
  return Found;
}

} // namespace cudatidy
