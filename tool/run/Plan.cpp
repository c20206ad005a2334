#include "run/Plan.h"
#include "project/Links.h"
#include "support/Paths.h"
#include "support/Warnings.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Support/Path.h"
#include <numeric>
#include <set>

using namespace llvm;

namespace cudatidy {

/// Finds the files that the database lists under another root: in the tree that
/// holds the database, or in the one that we are in.
static void addStrays(const Database &Commands,
                      std::vector<std::string> &Paths) {
  std::vector<std::string> Strays = Commands.strays(), Lost;
  erase_if(Strays, [](StringRef Path) { return !languageOf(Path); });
  if (Strays.empty())
    return;
  StringMap<std::vector<std::string>> ByName;
  for (const std::string &Root : {Commands.home(), projectRoot(realPath("."))})
    for (const Input &File : expectedToOptional(findInputs(Root, IgnoreRules()))
                                 .value_or(std::vector<Input>()))
      ByName[sys::path::filename(File.Path).lower()].push_back(File.Path);
  for (const std::string &Stray : Strays) {
    ArrayRef<std::string> Named = ByName[sys::path::filename(Stray).lower()];
    size_t Best = 0;
    for (const std::string &Path : Named)
      Best = std::max(Best, sharedTail(Path, Stray));
    copy_if(Named, std::back_inserter(Paths),
            [&](StringRef Path) { return sharedTail(Path, Stray) == Best; });
    if (Named.empty())
      Lost.push_back(Stray);
  }
  if (!Lost.empty())
    warnOnce(Twine(Lost.size()) +
             " of the database's files cannot be found, such as '" +
             displayPath(Lost[0]) + "'");
}

/// With -p and no path, the database says which files there are.
static Expected<std::vector<std::string>> pathsToSearch(Project &Sources) {
  if (!Sources.Asked.Paths.empty())
    return Sources.Asked.Paths;
  Expected<const Database *> Commands = Sources.databaseFor("", "");
  if (!Commands)
    return Commands.takeError();
  std::vector<std::string> Paths;
  if (!*Commands)
    return failure("no file or folder given; try `cuda-tidy .` or --help");
  Paths = (*Commands)->files();
  erase_if(Paths, [](StringRef Path) { return !languageOf(Path); });
  addStrays(**Commands, Paths);
  if (Paths.empty())
    return failure("the database '" + displayPath((*Commands)->path()) +
                   "' lists no source that exists; write it again");
  return Paths;
}

/// A header means what its includers make of it, so they are parsed too.
static void addIncluders(Project &Sources, std::vector<Task> &Tasks,
                         const IgnoreRules &Excluded) {
  DenseSet<const Source *> Headers;
  std::vector<std::string> Roots;
  StringSet<> Known;
  for (const Task &Each : Tasks) {
    Known.insert(Each.File.Path);
    if (!Each.File.Named || !isHeader(Each.File.Path))
      continue;
    Headers.insert(&Each.source());
    if (!is_contained(Roots, Each.File.Root))
      Roots.push_back(Each.File.Root);
  }
  // What is wrong with files that were not asked for is no error of this run.
  for (const Input &File : expectedToOptional(findInputs(Roots, Excluded))
                               .value_or(std::vector<Input>())) {
    if (isHeader(File.Path) || Known.contains(File.Path))
      continue;
    std::optional<Unit> Other = expectedToOptional(Sources.describe(File));
    if (Other && any_of(Other->Reads.Files, [&](const Source *Read) {
          return Headers.contains(Read);
        }))
      Tasks.emplace_back(Task{std::move(*Other)}).IsContext = true;
  }
}

static std::vector<size_t> leadersOf(ArrayRef<Task> Tasks) {
  std::vector<Closure> Merged;
  Merged.reserve(Tasks.size());
  std::vector<const Closure *> Units;
  for (const Task &Each : Tasks) {
    Units.push_back(Each.Others.empty() ? &Each.Reads
                                        : &Merged.emplace_back(Each.Reads));
    for (const Unit &Other : Each.Others)
      append_range(Merged.back().Files, Other.Reads.Files);
  }
  return linkUnits(Units);
}

static void markNeeded(Project &Sources, std::vector<Task> &Tasks) {
  std::vector<size_t> Leaders = leadersOf(Tasks);
  std::vector<bool> Needed(Tasks.size());
  for (size_t I = 0; I < Tasks.size(); ++I)
    if (!Needed[Leaders[I]] && Sources.mayHoldFinding(Tasks[I]))
      Needed[Leaders[I]] = true;
  for (size_t I = 0; I < Tasks.size(); ++I)
    Tasks[I].Needed = Needed[Leaders[I]];
}

/// Whether \p File only instantiates templates, of which none makes a copy.
static bool onlyInstantiates(const Task &File) {
  auto Instantiates = [&](StringRef Macro) {
    return any_of(File.Reads.Files, [&](const Source *Read) {
      return any_of(Read->Shows.Lines.all(), [&](const Directive &Line) {
        return Line.Kind == Directive::Define &&
               StringRef(Line.Text).contains(Macro) &&
               Line.names().front() == Macro &&
               is_contained(Line.names(), "template") &&
               !StringRef(Line.Text).contains('{');
      });
    });
  };
  const auto &Macros = File.source().Shows.Instantiators;
  return Macros && all_of(*Macros, Instantiates) &&
         none_of(File.Calls, [&](const CopyCall &Call) {
           return Call.InTemplate || Call.In == &File.source();
         });
}

/// Of the files that instantiate the same headers, the first stands for all.
static void skipRepeatedInstances(std::vector<Task> &Tasks) {
  std::set<std::vector<const Source *>> Instantiated;
  for (Task &Each : Tasks)
    if (Each.Needed && !Each.IsIncluded && !Each.File.Named &&
        onlyInstantiates(Each))
      Each.Needed =
          Instantiated
              .emplace(Each.Reads.Files.begin() + 1, Each.Reads.Files.end())
              .second;
}

/// Files that may exchange values stay together, and so does an included file
/// with one of its includers. The heaviest set goes to the lightest shard.
static void keepShard(std::vector<Task> &Tasks, const Options &Asked) {
  IntEqClasses Sets(Tasks.size());
  std::vector<size_t> Leaders = leadersOf(Tasks);
  DenseMap<const Source *, size_t> Includer;
  for (size_t I = 0; I < Tasks.size(); ++I) {
    Sets.join(I, Leaders[I]);
    if (!Tasks[I].IsIncluded)
      for (const Source *Read : Tasks[I].Reads.Files)
        Includer.try_emplace(Read, I);
  }
  for (size_t I = 0; I < Tasks.size(); ++I)
    if (auto Found = Includer.find(&Tasks[I].source());
        Tasks[I].IsIncluded && Found != Includer.end())
      Sets.join(I, Found->second);
  // These are here only for a header's sake, and show nothing without it.
  DenseMap<const Source *, size_t> Named;
  for (size_t I = 0; I < Tasks.size(); ++I)
    if (Tasks[I].File.Named && isHeader(Tasks[I].File.Path))
      Named[&Tasks[I].source()] = I;
  for (size_t I = 0; I < Tasks.size(); ++I)
    for (const Source *Read : Tasks[I].Reads.Files)
      if (Tasks[I].IsContext && Named.contains(Read))
        Sets.join(I, Named[Read]);
  Sets.compress();

  std::vector<size_t> Weights(Sets.getNumClasses()), Order(Weights.size());
  for (size_t I = 0; I < Tasks.size(); ++I)
    Weights[Sets[I]] += Tasks[I].IsIncluded ? 1 : 10;
  std::iota(Order.begin(), Order.end(), 0);
  stable_sort(Order,
              [&](size_t A, size_t B) { return Weights[A] > Weights[B]; });
  std::vector<size_t> Loads(std::min<size_t>(Asked.ShardCount, Order.size()));
  std::vector<size_t> ShardOf(Order.size());
  for (size_t Set : Order) {
    ShardOf[Set] = min_element(Loads) - Loads.begin();
    Loads[ShardOf[Set]] += Weights[Set];
  }

  std::vector<Task> Kept;
  for (size_t I = 0; I < Tasks.size(); ++I)
    if (ShardOf[Sets[I]] == Asked.ShardIndex)
      Kept.push_back(std::move(Tasks[I]));
  Tasks = std::move(Kept);
}

static bool needsToolkit(const Task &File) {
  if (File.Lang == Language::Cuda && !isHeader(File.File.Path))
    return true;
  return File.Lang != Language::Hip && File.Lang != Language::Fortran &&
         File.Reads.Features & MayHoldFinding &&
         (File.Lang == Language::Cuda || File.Reads.Features & IncludesCuda);
}

Expected<std::vector<Task>> plan(Project &Sources) {
  const Options &Asked = Sources.Asked;
  Expected<std::vector<std::string>> Paths = pathsToSearch(Sources);
  if (!Paths)
    return Paths.takeError();
  IgnoreRules Excluded = exclusions(Asked.Excludes, *Paths);
  Expected<std::vector<Input>> Inputs = findInputs(*Paths, Excluded);
  if (!Inputs)
    return Inputs.takeError();
  if (Inputs->empty() && Asked.Excludes.empty())
    return failure("no CUDA, HIP, C, C++ or Fortran source in '" +
                   Paths->front() + "' that git does not ignore");

  std::vector<Task> Tasks;
  for (const Input &File : *Inputs) {
    Expected<Unit> Described = Sources.describe(File);
    if (!Described)
      return Described.takeError();
    Tasks.push_back({std::move(*Described)});
  }
  addIncluders(Sources, Tasks, Excluded);
  sort(Tasks,
       [](const Task &A, const Task &B) { return A.File.Path < B.File.Path; });

  DenseSet<const Source *> Included;
  for (const Task &Each : Tasks)
    Included.insert(Each.Reads.Files.begin() + 1, Each.Reads.Files.end());
  for (Task &Each : Tasks)
    Each.IsIncluded = !Each.Listed && Included.contains(&Each.source());
  if (Asked.Shortcuts) {
    markNeeded(Sources, Tasks);
    skipRepeatedInstances(Tasks);
  }
  if (Asked.ShardCount > 1)
    keepShard(Tasks, Asked);

  if (any_of(Tasks, needsToolkit))
    if (Error Missing = Sources.Tools.requireToolkit())
      return Missing;
  return Tasks;
}

} // namespace cudatidy
