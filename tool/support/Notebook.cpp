#include "support/Notebook.h"
#include "support/Build.h"
#include "support/Overlay.h"

using namespace llvm;

namespace cudatidy {

void Notebook::open(Cache &From, StringRef Project) {
  Store = &From;
  Key = pack(StringRef("notes"), StringRef(build::FindingSources), Project);
  if (std::optional<Product> Found = From.find(Key))
    if (auto All = unpack<std::vector<std::pair<uint64_t, Note>>>(Found->Bytes))
      Notes.insert(std::move_iterator(All->begin()),
                   std::move_iterator(All->end()));
}

void Notebook::save() {
  if (!HasChanged || Overlay::isActive())
    return;
  // What this run did not use may serve one on other files, or be of files that
  // are gone.
  size_t Room = 32 << 20;
  std::vector<std::pair<uint64_t, Note>> All;
  for (auto &[Subject, Each] : Notes) {
    if (!Each.IsUsed && Each.Bytes.size() > Room)
      continue;
    Room -= Each.IsUsed ? 0 : Each.Bytes.size();
    All.emplace_back(Subject, Each);
  }
  Store->store(Key, Product::seal(pack(All), {}));
}

} // namespace cudatidy
