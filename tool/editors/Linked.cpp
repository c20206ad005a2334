#include "editors/Linked.h"
#include "ir/Serialize.h"
#include "project/Neighbours.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include <condition_variable>
#include <thread>

using namespace llvm;

namespace cudatidy {
namespace {

/// They are analysed at each keystroke.
constexpr size_t MaxNodes = 60'000;
constexpr std::chrono::seconds FirstWait(5);

struct Found {
  SharedModules Modules;
  sys::TimePoint<> Begun;
};

struct OpenFile {
  Options Asked;
  const Toolchain *Tools = nullptr;
  Found Last;
  bool IsSearching = false, IsOutdated = false, WasAwaited = false;
};

std::mutex Lock;
std::condition_variable Finished;
StringMap<OpenFile> Files;

Found search(const std::string &Path, const Options &Asked,
             const Toolchain &Tools) {
  Found Result{{}, std::chrono::system_clock::now()};
  Project Sources(Asked, Tools);
  const IgnoreRules None;
  NeighbourFinder Finder(Sources, None);
  const Unit *Own = Finder.unitOf({Path, projectRoot(Path), true});
  if (!Own)
    return Result;
  size_t Nodes = 0;
  for (const Unit *Other : Finder.nearest(*Own, Asked.Neighbours)) {
    const Parsed Read = parseSaved(Sources, *Other);
    if (!Read.hasModule())
      continue;
    std::shared_ptr<const ir::Module> M =
        cantFail(ir::deserialize(Read.Module, Read.Owner));
    size_t Size = 0;
    for (const ir::Function &F : M->Functions)
      Size += F.Facts.Nodes;
    if (Nodes + Size > MaxNodes)
      continue;
    Nodes += Size;
    Result.Modules.push_back(std::move(M));
  }
  return Result;
}

/// With the lock held.
void start(StringRef Path, OpenFile &File) {
  File.IsOutdated = true;
  if (std::exchange(File.IsSearching, true))
    return;
  std::thread([Path = Path.str(), &File] {
    std::unique_lock Hold(Lock);
    while (std::exchange(File.IsOutdated, false)) {
      const Options Asked = File.Asked;
      const Toolchain &Tools = *File.Tools;
      Hold.unlock();
      Found Fresh = search(Path, Asked, Tools);
      Hold.lock();
      File.Last = std::move(Fresh);
    }
    File.IsSearching = false;
    Finished.notify_all();
  }).detach();
}

/// A date in the future is no sign of a change.
bool hasChanged(const Found &Last) {
  for (const auto &M : Last.Modules)
    for (const SourceFile &Read : M->Files)
      if (sys::fs::file_status Now;
          !sys::fs::status(Read.Path, Now) &&
          Now.getLastModificationTime() > Last.Begun &&
          Now.getLastModificationTime() < std::chrono::system_clock::now())
        return true;
  return false;
}

} // namespace

void refreshNeighbours(StringRef Path, const Options &Asked,
                       const Toolchain &Tools) {
  const std::string Real = realPath(Path);
  std::lock_guard Hold(Lock);
  OpenFile &File = Files[Real];
  File.Asked = Asked;
  File.Tools = &Tools;
  start(Real, File);
}

SharedModules neighboursOf(StringRef Path) {
  std::unique_lock Hold(Lock);
  auto Entry = Files.find(Path);
  if (Entry == Files.end())
    return {};
  OpenFile &File = Entry->second;
  if (!std::exchange(File.WasAwaited, true))
    Finished.wait_for(Hold, FirstWait, [&] { return !File.IsSearching; });
  if (!hasChanged(File.Last))
    return File.Last.Modules;
  // What they say may be wrong by now.
  if (!File.IsSearching)
    start(Path, File);
  return {};
}

} // namespace cudatidy
