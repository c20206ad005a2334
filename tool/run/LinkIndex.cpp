#include "run/LinkIndex.h"
#include "support/Pack.h"
#include "support/Text.h"

using namespace llvm;

namespace cudatidy {

/// A file's entry names its group and its scope, which have entries of their
/// own.
static std::string entryOf(StringRef Name, Cache &Store) {
  std::optional<Product> Found = Store.find(("links 2 " + Name).str());
  return Found ? Found->Bytes.str() : "";
}

static void setEntry(StringRef Name, const std::string &Bytes, Cache &Store) {
  if (entryOf(Name, Store) != Bytes)
    Store.store(("links 2 " + Name).str(), Product::seal(Bytes, {}));
}

/// Returns its name.
static std::string addEntry(const std::string &Bytes, Cache &Store) {
  std::string Name = std::to_string(hashOf(Bytes));
  setEntry(Name, Bytes, Store);
  return Name;
}

IndexedLinks indexedLinks(StringRef Path, Cache &Store) {
  const std::string Names = entryOf(Path, Store);
  auto [Group, Scope] = StringRef(Names).split(' ');
  auto PathsIn = [&](StringRef Name) {
    return unpack<std::vector<std::string>>(entryOf(Name, Store))
        .value_or(std::vector<std::string>());
  };
  return {PathsIn(Group), PathsIn(Scope)};
}

void indexLinks(ArrayRef<const ir::Outline *> Modules,
                const std::vector<std::string> &Scope, Cache &Store) {
  std::string OfScope;
  for (const std::vector<size_t> &Group : ir::linkGroups(Modules)) {
    if (Group.size() == 1) {
      setEntry(Modules[Group[0]]->Path, "", Store);
      continue;
    }
    if (OfScope.empty())
      OfScope = addEntry(pack(Scope), Store);
    std::vector<std::string> Paths;
    for (size_t Member : Group)
      Paths.push_back(Modules[Member]->Path);
    const std::string Names = addEntry(pack(Paths), Store) + " " + OfScope;
    for (const std::string &Path : Paths)
      setEntry(Path, Names, Store);
  }
}

} // namespace cudatidy
