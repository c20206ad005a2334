#include "run/LinkIndex.h"
#include "support/Pack.h"
#include "support/Text.h"

using namespace llvm;

namespace cudatidy {

/// A file's entry names two lists of paths, which have entries of their own.
static std::string entryOf(StringRef Name, Cache &Store) {
  std::optional<Product> Found = Store.find(("links 2 " + Name).str());
  return Found ? Found->Bytes.str() : "";
}

static void setEntry(StringRef Name, const std::string &Bytes, Cache &Store) {
  if (entryOf(Name, Store) != Bytes)
    Store.store(("links 2 " + Name).str(), Product::seal(Bytes, {}));
}

static std::string addList(const std::vector<std::string> &Paths,
                           Cache &Store) {
  const std::string List = pack(Paths);
  std::string Name = std::to_string(hashOf(List));
  setEntry(Name, List, Store);
  return Name;
}

IndexedLinks indexedLinks(StringRef Path, Cache &Store) {
  auto ListOf = [&](StringRef Name) {
    return unpack<std::vector<std::string>>(entryOf(Name, Store))
        .value_or(std::vector<std::string>());
  };
  const std::string Names = entryOf(Path, Store);
  auto [Group, Covered] = StringRef(Names).split(' ');
  return {ListOf(Group), ListOf(Covered)};
}

void indexLinks(ArrayRef<const ir::Outline *> Modules,
                const std::vector<std::string> &Covered, Cache &Store) {
  std::string OfCovered;
  for (const std::vector<size_t> &Group : ir::linkGroups(Modules)) {
    if (Group.size() == 1)
      continue;
    if (OfCovered.empty())
      OfCovered = addList(Covered, Store);
    std::vector<std::string> Paths;
    for (size_t Member : Group)
      Paths.push_back(Modules[Member]->Path);
    const std::string Names = addList(Paths, Store) + " " + OfCovered;
    for (const std::string &Path : Paths)
      setEntry(Path, Names, Store);
  }
}

} // namespace cudatidy
