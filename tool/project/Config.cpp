#include "project/Config.h"
#include "clang-tidy/GlobList.h"
#include "diagnose/Check.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "support/Warnings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using clang::tidy::GlobList;

namespace cudatidy {
namespace {

/// A YAML document in memory. LLVM's nodes can be walked only once, and
/// clang-tidy's reader drops a whole file for one key of another version.
struct Value {
  std::string Key, Text;
  std::vector<Value> Items;

  const Value &operator[](StringRef Name) const {
    static const Value None;
    auto Found = find_if(Items, [&](const Value &V) { return V.Key == Name; });
    return Found == Items.end() ? None : *Found;
  }

  std::vector<std::string> texts() const {
    std::vector<std::string> All;
    if (!Text.empty())
      All.push_back(Text);
    for (const Value &Item : Items)
      All.push_back(Item.Text);
    return All;
  }
};

Value load(yaml::Node *From) {
  Value Result;
  SmallString<128> Storage;
  if (auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(From)) {
    Result.Text = Scalar->getValue(Storage).str();
  } else if (auto *Block = dyn_cast_or_null<yaml::BlockScalarNode>(From)) {
    Result.Text = Block->getValue().str();
  } else if (auto *List = dyn_cast_or_null<yaml::SequenceNode>(From)) {
    for (yaml::Node &Item : *List)
      Result.Items.push_back(load(&Item));
  } else if (auto *Map = dyn_cast_or_null<yaml::MappingNode>(From)) {
    for (yaml::KeyValueNode &Pair : *Map) {
      std::string Key = load(Pair.getKey()).Text;
      Result.Items.emplace_back(load(Pair.getValue())).Key = std::move(Key);
    }
  }
  return Result;
}

Expected<Value> loadDocument(StringRef Text) {
  // The parser recurses once for each open bracket.
  if (Text.count('[') + Text.count('{') > 10000)
    return failure("it has too many brackets");
  std::string Problem;
  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &Diagnostic, void *Into) {
        *static_cast<std::string *>(Into) =
            ("line " + Twine(Diagnostic.getLineNo()) + ": " +
             Diagnostic.getMessage())
                .str();
      },
      &Problem);
  yaml::Stream Stream(Text, Sources);
  yaml::Node *Root = Stream.begin()->getRoot();
  Value Document = load(Root);
  if (!Problem.empty())
    return failure(Problem);
  if (!isa_and_present<yaml::MappingNode, yaml::NullNode>(Root))
    return failure("it is not a mapping, such as {Checks: 'cuda-*'}");
  return Document;
}

/// "; did you mean ...?" for the nearest of \p Known, or else \p Otherwise.
std::string suggestion(StringRef Name, ArrayRef<std::string> Known,
                       StringRef Otherwise) {
  constexpr unsigned MaxTypos = 4;
  auto Typos = [&](StringRef Other) {
    return Name.edit_distance(Other, /*AllowReplacements=*/true, MaxTypos);
  };
  const std::string *Nearest = min_element(
      Known, [&](StringRef A, StringRef B) { return Typos(A) < Typos(B); });
  if (Nearest == Known.end() || Typos(*Nearest) > MaxTypos)
    return ("; " + Otherwise).str();
  return "; did you mean '" + *Nearest + "'?";
}

Error setOption(Config &Into, StringRef Key, StringRef Text) {
  std::vector<std::string> Known;
  for (const CheckInfo &Check : allChecks())
    for (const OptionInfo &Option : Check.Options) {
      if (Known.emplace_back((Check.Name + "." + Option.Name).str()) != Key)
        continue;
      int64_t Number;
      std::optional<bool> Switch = yaml::parseBool(Text);
      if (Option.IsSwitch && Switch)
        Number = *Switch;
      else if (Text.getAsInteger(10, Number))
        return failure(Key + " is '" + Text + "', and must be " +
                       (Option.IsSwitch ? "true or false" : "a whole number"));
      Into.Values[Key.str()] = Number;
      return Error::success();
    }
  if (Key.starts_with("cuda"))
    Into.Warnings.push_back(
        "no option is called '" + Key.str() + "'" +
        suggestion(Key, Known, "--list-checks --verbose names them all"));
  return Error::success();
}

/// Unlike clang-tidy this also splits at spaces, which is what YAML's `>` makes
/// of a list with no commas.
std::vector<std::string> globsOf(StringRef List) {
  SmallVector<StringRef> Words;
  SplitString(List, Words, ", \t\r\n");
  std::vector<std::string> Globs;
  for (StringRef Word : Words)
    if (!Globs.empty() && Globs.back() == "-")
      Globs.back() += Word;
    else
      Globs.push_back(Word.str());
  return Globs;
}

Expected<Config> load(StringRef Name, Expected<std::string> Text,
                      function_ref<Expected<Config>()> Parent) {
  Expected<Config> Result =
      Text ? Config::parse(*Text, Parent) : Text.takeError();
  if (!Result)
    return failure("cannot use " + Name + ": " + toString(Result.takeError()));
  for (const std::string &Warning : Result->Warnings)
    warnOnce(Name + ": " + Warning);
  return Result;
}

/// \p Path as a compiler that ran in \p Folder might have been given it.
std::optional<std::string> below(StringRef Path, StringRef Folder) {
  if (Folder.empty() || !isWithin(Path, Folder))
    return std::nullopt;
  return Path.substr(Folder.size()).ltrim('/').str();
}

} // namespace

std::vector<std::string> unknownChecks(StringRef List) {
  std::vector<std::string> Unknown;
  for (const std::string &Signed : globsOf(List)) {
    StringRef Glob = Signed;
    Glob.consume_front("-");
    GlobList Pattern(Glob);
    if (Glob.starts_with("cuda") &&
        none_of(allChecks(), [&](const CheckInfo &Check) {
          return Pattern.contains(Check.Name);
        }))
      Unknown.push_back(Glob.str());
  }
  return Unknown;
}

std::string noSuchCheck(StringRef Name) {
  std::vector<std::string> Known;
  for (const CheckInfo &Check : allChecks())
    Known.push_back(Check.Name.str());
  return "no check is called '" + Name.str() + "'" +
         suggestion(Name, Known, "--list-checks names them all");
}

/// The globs that decide, in order, given that all checks are on at first.
static std::string effectiveGlobs(StringRef FromFile, StringRef FromCommand) {
  std::vector<std::string> Globs = globsOf(FromFile);
  if (none_of(Globs, [](StringRef Glob) { return Glob.starts_with("cuda"); }))
    erase(Globs, "-*");
  append_range(Globs, globsOf(FromCommand));
  return "*," + join(Globs, ",");
}

std::set<std::string, std::less<>> enabledChecks(StringRef FromFile,
                                                 StringRef FromCommand) {
  std::string Globs = effectiveGlobs(FromFile, FromCommand);
  GlobList List(Globs);
  std::set<std::string, std::less<>> Enabled;
  for (const CheckInfo &Check : allChecks())
    if (List.contains(Check.Name))
      Enabled.insert(Check.Name.str());
  return Enabled;
}

Expected<Config> Config::parse(StringRef Text,
                               function_ref<Expected<Config>()> Parent) {
  Expected<Value> Loaded = loadDocument(Text);
  if (!Loaded)
    return Loaded.takeError();
  const Value &Document = *Loaded;
  Expected<Config> Result =
      yaml::parseBool(Document["InheritParentConfig"].Text).value_or(false)
          ? Parent()
          : Config();
  if (!Result)
    return Result;

  std::string Checks = join(Document["Checks"].texts(), ",");
  Result->Checks += "," + Checks;
  Result->Warnings.clear();
  for (const std::string &Name : unknownChecks(Checks))
    Result->Warnings.push_back(noSuchCheck(Name));
  append_range(Result->ExtraArgsBefore, Document["ExtraArgsBefore"].texts());
  append_range(Result->ExtraArgs, Document["ExtraArgs"].texts());
  for (auto [Key, Filter] :
       {std::pair("HeaderFilterRegex", &Result->HeaderFilter),
        std::pair("ExcludeHeaderFilterRegex", &Result->ExcludeHeaderFilter)}) {
    if (Document[Key].Key.empty())
      continue;
    *Filter = Document[Key].Text;
    if (std::string Why; !Filter->empty() && !Regex(*Filter).isValid(Why))
      Result->Warnings.push_back(Key + (" '" + *Filter) +
                                 "' hides nothing, since it is broken: " + Why);
  }
  for (const Value &Item : Document["CheckOptions"].Items)
    if (Error Bad = Item.Key.empty() ? setOption(*Result, Item["key"].Text,
                                                 Item["value"].Text)
                                     : setOption(*Result, Item.Key, Item.Text))
      return Bad;
  return Result;
}

// clang-tidy matches a header's path as the flags spelt it. That is lost here,
// so each likely spelling is tried, and in doubt the header is shown.
bool Config::showsHeader(ArrayRef<std::string> Names) const {
  // A pattern that is empty or broken hides nothing.
  Regex Shown(HeaderFilter), Hidden(ExcludeHeaderFilter);
  bool IsShown = !Shown.isValid(), IsHidden = false;
  const std::string Here = absolutePath(".");
  const StringRef Top = Folder.empty() ? Here : Folder;
  // Such a match says where the project lies, and nothing about the header.
  const bool HidesByPlace = Hidden.match(joinPath(Top, ""));
  for (StringRef Name : Names) {
    IsShown |= Shown.match(Name);
    IsHidden |= Hidden.match(Name) && !(HidesByPlace && isWithin(Name, Top));
    for (StringRef Base : {StringRef(Here), Top}) {
      std::optional<std::string> Relative = below(Name, Base);
      if (!Relative)
        continue;
      IsHidden |= Hidden.match(*Relative);
      // The last two are for a build folder in the project.
      for (const char *Start : {"", "./", "../", "../../"})
        IsShown |= Shown.match(Start + *Relative);
    }
  }
  return IsShown && !IsHidden;
}

Error Configs::validate() const {
  if (std::vector<std::string> Unknown = unknownChecks(Asked.Checks);
      !Unknown.empty())
    return failure(noSuchCheck(Unknown.front()));
  if (enabledChecks("", Asked.Checks).empty())
    return failure("--checks leaves no check on; --list-checks names them all");
  return Error::success();
}

/// Fails if a misspelt name would have been on, had there been such a check.
static Error rejectMisspelling(const Config &Rules, StringRef FromCommand,
                               StringRef Path) {
  std::string Globs = effectiveGlobs(Rules.Checks, FromCommand);
  for (const std::string &Name : unknownChecks(Rules.Checks))
    if (GlobList(Globs).contains(Name))
      return failure("the configuration leaves no check on for '" +
                     displayPath(Path) + "', because " + noSuchCheck(Name));
  return Error::success();
}

Expected<const Config &> Configs::forFile(StringRef Path) {
  StringRef Folder = sys::path::parent_path(Path);
  if (auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  auto FromFiles = [&] { return fromFiles(Folder); };
  Expected<Config> Result =
      Asked.Config.empty()
          ? FromFiles()
          : load("the given configuration", Asked.Config, FromFiles);
  if (!Result)
    return Result.takeError();
  Result->Enabled = enabledChecks(Result->Checks, Asked.Checks);
  for (const CheckInfo &Check : allChecks())
    for (const OptionInfo &Option : Check.Options)
      if (Asked.Strict && Option.Name == "Strict")
        Result->Values[(Check.Name + ".Strict").str()] = 1;
  if (Result->Enabled.empty())
    if (Error Misspelt = rejectMisspelling(*Result, Asked.Checks, Path))
      return Misspelt;
  return ByFolder[Folder] = std::move(*Result);
}

Expected<Config> Configs::fromFiles(StringRef Folder) {
  if (Folder.empty())
    return Config();
  if (auto Known = Read.find(Folder); Known != Read.end())
    return Known->second;
  auto Parent = [&] { return fromFiles(sys::path::parent_path(Folder)); };
  std::string Path = joinPath(Folder, ".clang-tidy");
  // clang-tidy passes over a file with no bytes.
  sys::fs::file_status Status;
  const bool HasOwn = !sys::fs::status(Path, Status) &&
                      sys::fs::is_regular_file(Status) && Status.getSize() > 0;
  Expected<Config> Result = HasOwn ? load("'" + displayPath(Path) + "'",
                                          readText(Path, 1 << 20), Parent)
                                   : Parent();
  if (!Result)
    return Result;
  if (HasOwn)
    Result->Folder = Folder.str();
  return Read[Folder] = std::move(*Result);
}

} // namespace cudatidy
