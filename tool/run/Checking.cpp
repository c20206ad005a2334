#include "run/Checking.h"
#include "ir/Serialize.h"
#include "link/Twins.h"
#include "support/Build.h"
#include "support/Pack.h"
#include "support/Paths.h"
#include "support/Stopwatch.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

template <class Archive> void fields(Archive &A, Checked &R) {
  A(static_cast<Report &>(R), R.Texts);
}

namespace {

using Group = std::vector<const Shelved *>;

/// Each group of host sides that has a member in \p Layer, and then the device
/// sides. Those need the other files only to be given a pitch.
void addGroups(ArrayRef<const Sides *> All, StringRef Layer,
               std::vector<Group> &Groups) {
  StringSet<> Replaced;
  for (const Sides *File : All)
    if (File->Layer == Layer)
      Replaced.insert(File->Host.Links.Path);
  std::vector<const Sides *> Files;
  std::vector<const ir::Outline *> Hosts;
  for (const Sides *File : All)
    if (File->Layer == Layer ||
        (File->Layer.empty() && !Replaced.contains(File->Host.Links.Path))) {
      Files.push_back(File);
      Hosts.push_back(&File->Host.Links);
    }
  std::vector<Group> DeviceGroups;
  for (const std::vector<size_t> &Linked : ir::linkGroups(Hosts)) {
    if (none_of(Linked, [&](size_t I) {
          return Files[I]->Layer == Layer && !Files[I]->IsNeighbour;
        }))
      continue;
    Group Host, Device;
    for (size_t Member : Linked) {
      const Sides &File = *Files[Member];
      bool Differs =
          File.Device.hasModule() && File.Device.Hash != File.Host.Hash;
      Host.push_back(&File.Host);
      Device.push_back(Differs ? &File.Device : &File.Host);
    }
    if (none_of(Host, [](const Shelved *S) { return S->Links.MakesRows; })) {
      for (auto [OnHost, OnDevice] : zip(Host, Device))
        if (OnDevice != OnHost)
          DeviceGroups.push_back({OnDevice});
    } else if (Host != Device) {
      DeviceGroups.push_back(std::move(Device));
    }
    Groups.push_back(std::move(Host));
  }
  append_range(Groups, DeviceGroups);
}

std::vector<Group> groupsOf(ArrayRef<const Sides *> Files) {
  std::set<StringRef> Layers;
  for (const Sides *File : Files)
    Layers.insert(File->Layer);
  std::vector<Group> Groups;
  for (StringRef Layer : Layers)
    addGroups(Files, Layer, Groups);
  return Groups;
}

std::string describe(const Group &Members) {
  return displayPath(Members[0]->Links.Path) + " and " +
         std::to_string(Members.size() - 1) + " linked to it";
}

void keepTexts(Checked &Result, ArrayRef<const ir::Module *> Modules) {
  StringSet<> Wanted;
  for (const Finding &Found : Result.Findings) {
    Wanted.insert(Found.At.Path);
    Wanted.insert(Found.InWrapper.At.Path);
    for (const Note &Each : Found.Notes)
      Wanted.insert(Each.At.Path);
    for (const Edit &Each : Found.Fix)
      Wanted.insert(Each.At.Path);
  }
  for (const ir::Module *Module : Modules)
    for (const SourceFile &File : Module->Files)
      if (Wanted.erase(File.Path))
        Result.Texts.emplace_back(File.Path, File.Text);
}

class Checker {
public:
  Checker(const Options &Asked, Cache &Store, const Shelf &Room)
      : Asked(Asked), Store(Store), Room(Room) {}

  Error loadConfigs(const ir::Outline &Module, Configs &Configuration) {
    for (const std::string &Path :
         concat<const std::string>(Module.Files, ArrayRef(Module.Path))) {
      if (Path.empty() || ConfigOf.contains(Path))
        continue;
      Expected<const Config &> Rules = Configuration.forFile(Path);
      if (!Rules)
        return Rules.takeError();
      ConfigOf[Path] = &*Rules;
    }
    return Error::success();
  }

  /// One report for each group, so that the order does not depend on timing.
  std::vector<Checked> run(ArrayRef<Group> Groups) {
    std::vector<Checked> Results(Groups.size());
    std::vector<size_t> Misses;
    for (size_t I = 0; I < Groups.size(); ++I)
      if (std::optional<Checked> Found = cached(Groups[I]))
        Results[I] = std::move(*Found);
      else
        Misses.push_back(I);

    const std::vector<std::string> LedgerKeys = ledgerKeysOf(Groups);
    std::vector<std::pair<size_t, std::string>> Deaths;
    Limits Allowed = Asked.Allowed;
    Allowed.GraceSeconds = 3;
    runIsolated(
        Misses.size(), Allowed,
        Progress(Asked.Shows, "analysing", Misses.size(),
                 [&](size_t I) { return describe(Groups[Misses[I]]); }),
        [&](size_t I) {
          const Checked Made =
              checkHere(Groups[Misses[I]], LedgerKeys[Misses[I]]);
          return pack(Made, Made.Ledger);
        },
        [&](size_t I, Expected<std::string> Bytes) {
          auto Made = Bytes ? unpack<std::pair<Checked, std::string>>(*Bytes)
                            : std::nullopt;
          if (!Made) {
            Deaths.emplace_back(Misses[I], Bytes ? "gave a broken answer"
                                                 : toString(Bytes.takeError()));
            return;
          }
          auto &[Found, Ledger] = *Made;
          Store.store(keyOf(Groups[Misses[I]]), Product::seal(pack(Found), {}));
          Store.store(LedgerKeys[Misses[I]], Product::seal(Ledger, {}));
          Results[Misses[I]] = std::move(Found);
        });
    for (const auto &[Index, Cause] : Deaths)
      Results[Index] = salvage(Groups[Index], Cause);
    return Results;
  }

  static Checked merge(std::vector<Checked> Parts) {
    Checked All;
    for (Checked &Part : Parts) {
      move(Part.Findings, std::back_inserter(All.Findings));
      move(Part.Texts, std::back_inserter(All.Texts));
      move(Part.Reached, std::back_inserter(All.Reached));
      All.Dump += Part.Dump;
      append_range(All.Unfinished, Part.Unfinished);
      append_range(All.Failures, Part.Failures);
    }
    return All;
  }

private:
  /// Checks the members one by one, which loses only what crosses files.
  Checked salvage(const Group &Members, const std::string &Cause) {
    Checked Result;
    if (Members.size() == 1) {
      Result.Failures.emplace_back(Members[0]->Links.Path, Cause);
      return Result;
    }
    std::vector<Group> Singles;
    for (const Shelved *Member : Members)
      Singles.push_back({Member});
    Result = merge(run(Singles));
    for (const Shelved *Member : Members)
      Result.Unfinished.emplace_back(
          Member->Links.Path,
          "the files linked to it were checked one by one, as their analysis " +
              Cause);
    return Result;
  }

  Checked checkHere(const Group &Members, StringRef LedgerKey) const {
    Stopwatch Cost(Asked.Profile, "analyse " + describe(Members));
    Settings Rules;
    Rules.IsEnabled = [&](StringRef Check, StringRef Path) {
      const Config *Found = ConfigOf.lookup(Path);
      return !Found || Found->Enabled.count(Check);
    };
    Rules.Option = [&](StringRef Check, StringRef Option,
                       StringRef Path) -> std::optional<int64_t> {
      if (const Config *Found = ConfigOf.lookup(Path))
        if (auto Value = Found->Values.find((Check + "." + Option).str());
            Value != Found->Values.end())
          return Value->second;
      return std::nullopt;
    };
    Rules.Dumps = Asked.Dumps;
    const Product Earlier = Store.find(LedgerKey).value_or(Product());
    Rules.Ledger = Earlier.Bytes;
    Checked Result;
    std::vector<std::unique_ptr<ir::Module>> Loaded;
    std::vector<const ir::Module *> Modules;
    ir::Twins Inlines;
    for (const Shelved *Member : Members) {
      Inlines.fold(*Loaded.emplace_back(load(*Member)));
      Modules.push_back(Loaded.back().get());
    }
    static_cast<Report &>(Result) = check(Modules, Rules);
    keepTexts(Result, Modules);
    Cost.remark(formatv(", running {0} of {1} entry points",
                        Result.Runs - Result.Spared, Result.Runs));
    // The worker ends next, which frees them far sooner.
    for (std::unique_ptr<ir::Module> &Each : Loaded)
      BuryPointer(std::move(Each));
    return Result;
  }

  /// If the disk fails, the worker ends, and that is reported for its files.
  std::unique_ptr<ir::Module> load(const Shelved &Member) const {
    ExitOnError Must("cuda-tidy: cannot read back " + Member.Links.Path + ": ",
                     2);
    if (!Member.Moved)
      return Must(ir::deserialize(Member.Module, Member.Owner));
    std::shared_ptr<MemoryBuffer> Bytes = Must(Room.get(*Member.Moved));
    return Must(ir::deserialize(Bytes->getBuffer(), Bytes));
  }

  /// The rules of the first member, and those of each file that has others.
  std::string configOf(const Group &Members) const {
    Packer Key;
    auto Add = [&](const Config &Rules) {
      Key(Rules.Enabled.size(), Rules.Values.size());
      for (const std::string &Check : Rules.Enabled)
        Key(Check);
      for (const auto &[Name, Value] : Rules.Values)
        Key(Name, Value);
    };
    const Config &Usual = *ConfigOf.lookup(Members[0]->Links.Path);
    Add(Usual);
    std::map<StringRef, const Config *> Others;
    SmallPtrSet<const Config *, 8> Alike = {&Usual};
    for (const Shelved *Member : Members)
      for (const std::string &Path : Member->Links.Files) {
        const Config *Rules = ConfigOf.lookup(Path);
        if (Alike.contains(Rules) ||
            (Rules->Enabled == Usual.Enabled && Rules->Values == Usual.Values))
          Alike.insert(Rules);
        else
          Others[Path] = Rules;
      }
    for (auto [Path, Rules] : Others) {
      Key(Path);
      Add(*Rules);
    }
    return std::move(Key.Bytes);
  }

  std::string keyOf(const Group &Members) const {
    Packer Key;
    Key(StringRef(build::FindingSources), Asked.Dumps, configOf(Members));
    for (const Shelved *Member : Members)
      Key(Member->Hash);
    return std::move(Key.Bytes);
  }

  /// A ledger serves any program that is much like its own. Groups of the same
  /// files, such as the host's and the device's, are told apart by their order.
  std::vector<std::string> ledgerKeysOf(ArrayRef<Group> Groups) const {
    std::vector<std::string> Keys;
    StringMap<unsigned> Namesakes;
    for (const Group &Members : Groups) {
      const std::string Key = pack(
          StringRef("ledger"), StringRef(build::FindingSources),
          Members[0]->Links.Path, Log2_64(Members.size()), configOf(Members));
      Keys.push_back(Key + std::to_string(Namesakes[Key]++));
    }
    return Keys;
  }

  std::optional<Checked> cached(const Group &Members) {
    std::optional<Product> Found = Store.find(keyOf(Members));
    return Found ? unpack<Checked>(Found->Bytes) : std::nullopt;
  }

  const Options &Asked;
  Cache &Store;
  const Shelf &Room;
  StringMap<const Config *> ConfigOf;
};

} // namespace

Expected<Checked> checkAll(ArrayRef<const Sides *> Files,
                           ArrayRef<const Sides *> Guesses,
                           Configs &Configuration, const Options &Asked,
                           Cache &Store, const Shelf &Room) {
  Checker Checks(Asked, Store, Room);
  for (const Sides *File : concat<const Sides *const>(Files, Guesses))
    for (const Shelved *Side : {&File->Host, &File->Device})
      if (Error Bad = Checks.loadConfigs(Side->Links, Configuration))
        return Bad;
  std::vector<Group> Groups = groupsOf(Files);
  size_t Certain = Groups.size();
  append_range(Groups, groupsOf(Guesses));
  std::vector<Checked> Parts = Checks.run(Groups);
  for (Checked &Guessed : drop_begin(Parts, Certain)) {
    Guessed.Unfinished.clear();
    Guessed.Failures.clear();
  }
  return Checker::merge(std::move(Parts));
}

} // namespace cudatidy
