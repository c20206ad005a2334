#include "project/Config.h"
#include "diagnose/Check.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// A YAML document in memory. LLVM's nodes can be walked only once, and its
/// typed reader refuses the keys of other clang-tidy versions.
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

Error setOption(Config &Into, StringRef Key, StringRef Text) {
  auto [CheckName, OptionName] = Key.split('.');
  for (const CheckInfo &Check : allChecks())
    for (const OptionInfo &Option : Check.Options) {
      if (Check.Name != CheckName || Option.Name != OptionName)
        continue;
      int64_t Number;
      std::optional<bool> Switch = yaml::parseBool(Text);
      if (Option.IsSwitch && Switch)
        Number = *Switch;
      else if (Text.getAsInteger(10, Number))
        return failure(Key + " is '" + Text + "', and must be " +
                       (Option.IsSwitch ? "true or false" : "a whole number"));
      Into.Values[Key.str()] = Number;
    }
  return Error::success();
}

SmallVector<StringRef> globsOf(StringRef List) {
  SmallVector<StringRef> Globs;
  SplitString(List, Globs, ", \t\r\n");
  return Globs;
}

} // namespace

bool matchesGlob(StringRef Glob, StringRef Name) {
  std::optional<GlobPattern> Pattern =
      expectedToOptional(GlobPattern::create(Glob));
  return Pattern && Pattern->match(Name);
}

std::set<std::string, std::less<>> enabledChecks(StringRef FromFile,
                                                 StringRef FromCommand) {
  SmallVector<StringRef> Globs = globsOf(FromFile);
  if (none_of(Globs, [](StringRef Glob) { return Glob.starts_with("cuda"); }))
    erase(Globs, "-*");
  append_range(Globs, globsOf(FromCommand));
  std::set<std::string, std::less<>> Enabled;
  for (const CheckInfo &Check : allChecks()) {
    bool On = true;
    for (StringRef Glob : Globs)
      if (bool Off = Glob.consume_front("-"); matchesGlob(Glob, Check.Name))
        On = !Off;
    if (On)
      Enabled.insert(Check.Name.str());
  }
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

  Result->Checks += "," + join(Document["Checks"].texts(), ",");
  append_range(Result->ExtraArgsBefore, Document["ExtraArgsBefore"].texts());
  append_range(Result->ExtraArgs, Document["ExtraArgs"].texts());
  for (auto [Key, Filter] :
       {std::pair("HeaderFilterRegex", &Result->HeaderFilter),
        std::pair("ExcludeHeaderFilterRegex", &Result->ExcludeHeaderFilter)})
    if (!Document[Key].Text.empty())
      *Filter = Document[Key].Text;
  for (const Value &Item : Document["CheckOptions"].Items)
    if (Error Bad = Item.Key.empty() ? setOption(*Result, Item["key"].Text,
                                                 Item["value"].Text)
                                     : setOption(*Result, Item.Key, Item.Text))
      return Bad;
  return Result;
}

bool Config::showsHeader(StringRef Path) const {
  // A pattern that is empty or broken hides nothing.
  Regex Shown(HeaderFilter), Hidden(ExcludeHeaderFilter);
  return (!Shown.isValid() || Shown.match(Path)) && !Hidden.match(Path);
}

Error Configs::validate() const {
  for (StringRef Glob : globsOf(Asked.Checks)) {
    Glob.consume_front("-");
    if (Glob.starts_with("cuda") &&
        none_of(allChecks(), [&](const auto &Check) {
          return matchesGlob(Glob, Check.Name);
        }))
      return failure("no check is called '" + Glob +
                     "'; --list-checks names them all");
  }
  if (enabledChecks("", Asked.Checks).empty())
    return failure("--checks leaves no check on; --list-checks names them all");
  return Error::success();
}

Expected<const Config &> Configs::forFile(StringRef Path) {
  return forFolder(sys::path::parent_path(Path));
}

Expected<const Config &> Configs::forFolder(StringRef Folder) {
  if (auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  Expected<Config> Result = read(Folder);
  if (!Result)
    return Result.takeError();
  Result->Enabled = enabledChecks(Result->Checks, Asked.Checks);
  return ByFolder[Folder] = std::move(*Result);
}

Expected<Config> Configs::read(StringRef Folder) {
  auto Parent = [&]() -> Expected<Config> {
    if (Folder.empty())
      return Config();
    return forFolder(sys::path::parent_path(Folder));
  };
  auto Parse = [](StringRef Name, Expected<std::string> Text,
                  function_ref<Expected<Config>()> Above) -> Expected<Config> {
    Expected<Config> Result =
        Text ? Config::parse(*Text, Above) : Text.takeError();
    if (Result)
      return Result;
    return failure("cannot use " + Name + ": " + toString(Result.takeError()));
  };
  if (Folder.empty() && !Asked.Config.empty())
    return Parse("the given configuration", Asked.Config, Parent);
  std::string Path = joinPath(Folder, ".clang-tidy");
  if (Folder.empty() || !Asked.Config.empty() ||
      !sys::fs::is_regular_file(Path))
    return Parent();
  return Parse("'" + displayPath(Path) + "'", readText(Path, 1 << 20), Parent);
}

} // namespace cudatidy
