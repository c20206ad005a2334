#include "run/LinkIndex.h"
#include "support/Pack.h"
#include "support/Text.h"

using namespace llvm;

namespace cudatidy {

/// A file's entry names its group, and a group's entry holds the paths.
static std::string entryOf(StringRef Name, Cache &Store) {
  std::optional<Product> Found = Store.find(("links 1 " + Name).str());
  return Found ? Found->Bytes.str() : "";
}

static void setEntry(StringRef Name, const std::string &Bytes, Cache &Store) {
  if (entryOf(Name, Store) != Bytes)
    Store.store(("links 1 " + Name).str(), Product::seal(Bytes, {}));
}

std::vector<std::string> indexedLinks(StringRef Path, Cache &Store) {
  return unpack<std::vector<std::string>>(entryOf(entryOf(Path, Store), Store))
      .value_or(std::vector<std::string>());
}

void indexLinks(ArrayRef<const ir::Outline *> Modules, Cache &Store) {
  for (const std::vector<size_t> &Group : ir::linkGroups(Modules)) {
    if (Group.size() == 1)
      continue;
    std::vector<std::string> Paths;
    for (size_t Member : Group)
      Paths.push_back(Modules[Member]->Path);
    const std::string List = pack(Paths), Name = std::to_string(hashOf(List));
    setEntry(Name, List, Store);
    for (const std::string &Path : Paths)
      setEntry(Path, Name, Store);
  }
}

} // namespace cudatidy
