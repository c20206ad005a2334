#include "select/Baseline.h"
#include "project/Database.h"
#include "report/Formats.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

/// Goes up when fields or fingerprints change their meaning.
static constexpr int64_t BaselineVersion = 1;

static bool fromJSON(const json::Value &Value, Baseline::Entry &Into,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("path", Into.Path) &&
         Fields.map("check", Into.Check) &&
         Fields.map("fingerprint", Into.Fingerprint) &&
         Fields.mapOptional("message", Into.Message);
}

static std::string relativePath(StringRef Path, StringRef Folder) {
  std::string Up;
  for (; !isWithin(Path, Folder); Folder = sys::path::parent_path(Folder))
    Up += "../";
  return Up + Path.drop_front(Folder.size()).ltrim('/').str();
}

static Error unusable(StringRef Path, Error Cause) {
  return failure("cannot use the baseline '" + Path +
                 "': " + toString(std::move(Cause)));
}

Baseline::Baseline(StringRef Given) {
  // The folder exists even if the file does not, and may be behind a link.
  std::string Absolute = absolutePath(Given);
  Path = realPath(joinPath(realPath(sys::path::parent_path(Absolute)),
                           sys::path::filename(Absolute)));
}

Expected<Baseline> Baseline::read(StringRef Path) {
  Expected<std::string> Json = readText(Path);
  if (!Json)
    return unusable(Path, Json.takeError());
  Expected<Baseline> Known = parse(*Json, Path);
  if (!Known)
    return unusable(Path, Known.takeError());
  return Known;
}

Expected<Baseline> Baseline::parse(StringRef Json, StringRef Path) {
  if (nestsTooDeep(Json))
    return failure("it is not a baseline");
  Expected<json::Value> Value = json::parse(Json);
  if (!Value)
    return failure("bad JSON at " + toString(Value.takeError()));
  json::Path::Root Root("baseline");
  json::ObjectMapper Fields(*Value, Root);
  int64_t Version = 0;
  if (!Fields || !Fields.map("version", Version))
    return Root.getError();
  if (Version != BaselineVersion)
    return failure("it has version " + Twine(Version) +
                   ", and this cuda-tidy reads version " +
                   Twine(BaselineVersion));
  Baseline Known(Path);
  if (!Fields.map("accepted", Known.Entries))
    return Root.getError();
  for (Entry &Each : Known.Entries)
    Each.Path = absolutePath(Each.Path, sys::path::parent_path(Known.Path));
  return Known;
}

/// The files for which a run's findings are all that there are.
static StringSet<> wholeFiles(const Results &All) {
  StringSet<> Whole;
  for (const FileReport &File : All.Files)
    if (File.Status == FileReport::Analysed)
      Whole.insert(File.Path);
  return Whole;
}

size_t Baseline::hide(Results &All) const {
  // An entry whose file is gone may be found in any, so files can be renamed.
  using Key = std::tuple<StringRef, StringRef, StringRef>;
  std::map<Key, size_t> Left;
  for (const Entry &Each : Entries)
    ++Left[{sys::fs::exists(Each.Path) ? StringRef(Each.Path) : "", Each.Check,
            Each.Fingerprint}];
  // An entry for a place in a wrapper accepts all the calls that show there.
  std::vector<size_t *> Wrappers;
  erase_if(All.Findings, [&](const Finding &Found) {
    for (StringRef File : {StringRef(Found.InWrapper.At.Path), StringRef()})
      if (auto Known =
              Left.find({File, Found.Check, Found.InWrapper.Fingerprint});
          Known != Left.end()) {
        Wrappers.push_back(&Known->second);
        return true;
      }
    for (StringRef File : {StringRef(Found.At.Path), StringRef()})
      if (auto Known = Left.find({File, Found.Check, Found.Fingerprint});
          Known != Left.end() && Known->second > 0) {
        --Known->second;
        return true;
      }
    return false;
  });

  for (size_t *Used : Wrappers)
    *Used = 0;

  StringSet<> Whole = wholeFiles(All);
  size_t Stale = 0;
  for (const auto &[Known, Count] : Left)
    if (Whole.contains(std::get<0>(Known)))
      Stale += Count;
  return Stale;
}

void Baseline::update(const Results &All) {
  StringSet<> Seen;
  for (const FileReport &File : All.Files)
    Seen.insert(File.Path);
  for (const Finding &Found : All.Findings)
    Seen.insert(Found.At.Path);
  erase_if(Entries, [&](const Entry &Each) {
    // Each call of the wrapper now gets an entry of its own.
    bool IsInWrapper = any_of(All.Findings, [&](const Finding &Found) {
      return Found.InWrapper.Fingerprint == Each.Fingerprint &&
             Found.InWrapper.At.Path == Each.Path;
    });
    return IsInWrapper || Seen.contains(Each.Path) ||
           !sys::fs::exists(Each.Path);
  });
  for (const Finding &Found : All.Findings)
    Entries.push_back(
        {Found.At.Path, Found.Check, Found.Fingerprint, Found.Message});
  // Not by line, so that moving code leaves the file as it is.
  sort(Entries, [](const Entry &A, const Entry &B) {
    return std::tie(A.Path, A.Check, A.Fingerprint, A.Message) <
           std::tie(B.Path, B.Check, B.Fingerprint, B.Message);
  });
}

Error Baseline::write() const {
  StringRef Folder = sys::path::parent_path(Path);
  std::string Text;
  raw_string_ostream Out(Text);
  json::OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", BaselineVersion);
    Json.attributeArray("accepted", [&] {
      for (const Entry &Each : Entries)
        Json.object([&] {
          Json.attribute("path", jsonText(relativePath(Each.Path, Folder)));
          Json.attribute("check", Each.Check);
          Json.attribute("fingerprint", Each.Fingerprint);
          Json.attribute("message", jsonText(Each.Message));
        });
    });
  });
  return replaceFile(Path, Text + "\n");
}

} // namespace cudatidy
