#include "editors/Background.h"
#include "editors/Carry.h"
#include "editors/Linked.h"
#include "support/Paths.h"
#include "llvm/Support/thread.h"
#include <condition_variable>

using namespace llvm;

namespace cudatidy::background {

void (*Rebuild)(StringRef) = nullptr;

namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

/// A check that took no longer is waited for the next time, since a rebuild
/// would cost more. So is the first, beside which the preamble took seconds.
constexpr milliseconds Quick(10), LongestWait(200);
/// As the command's workers have it.
constexpr unsigned StackBytes = 64 << 20;

/// Only the file's own thread uses these.
struct Workbench {
  Review Asked;
  Lowered Own;
  LinkedFiles Linked;
  std::string Ledger;
};

struct OpenFile {
  std::optional<Options> Asked;
  const Toolchain *Tools = nullptr;
  unsigned Preambles = 0, Rebuilds = 0;

  // What is to be done.
  std::optional<Review> Waiting;
  bool NeedsLinks = false, SawSave = false;
  bool IsOpen = false, IsBusy = false, IsSearching = false, IsAwaited = false;

  /// A hash of the latest review.
  uint64_t Latest = 0;
  /// The last verdict, and the text and review that it is for.
  Verdict Last;
  std::string LastText;
  uint64_t LastReview = 0;
  bool WasQuick = true;
  /// A hash of what clangd was given last.
  uint64_t Shown = 0;
  Workbench Bench;

  bool hasWork() const { return Waiting || NeedsLinks; }
};

std::mutex Lock;
std::condition_variable Finished;
StringMap<std::shared_ptr<OpenFile>> Files;

const std::shared_ptr<OpenFile> &fileAt(StringRef Path) {
  std::shared_ptr<OpenFile> &File = Files[Path];
  if (!File)
    File = std::make_shared<OpenFile>();
  return File;
}

uint64_t hashOfChecks(const Review &Asked) {
  Hasher Hash;
  for (const auto &[Check, Options] : Asked.Checks) {
    Hash(Check);
    for (const auto &[Name, Value] : Options)
      Hash(Name, Value);
  }
  return Hash.result();
}

uint64_t hashOfVerdict(const Verdict &Said) {
  return hashOf(pack(Said.Findings, Said.WhyPartial,
                     Said.FalselyAccused.empty(),
                     Said.IsCarried && !Said.FalselyAccused.empty()));
}

/// Does one round of what is to be done, and lets go of the lock meanwhile.
void work(const std::string &Path, OpenFile &File,
          std::unique_lock<std::mutex> &Hold) {
  std::optional<Review> Next = std::exchange(File.Waiting, std::nullopt);
  const bool SawSave = std::exchange(File.SawSave, false);
  bool NeedsLinks = File.IsSearching = std::exchange(File.NeedsLinks, false);
  const std::optional<Options> Asked = File.Asked;
  const Toolchain *Tools = File.Tools;
  const uint64_t For = File.Latest;
  Hold.unlock();

  Workbench &Bench = File.Bench;
  NeedsLinks = NeedsLinks || Bench.Linked.haveChanged();
  if (NeedsLinks && Asked)
    Bench.Linked = LinkedFiles(realPath(Path), *Asked, *Tools);
  const Clock::time_point Begun = Clock::now();
  if (Next) {
    if (hashOfChecks(*Next) != hashOfChecks(Bench.Asked))
      Bench.Ledger.clear();
    Bench.Asked = std::move(*Next);
  }
  if (Next || (For && SawSave && !Bench.Asked.OwnModule))
    Bench.Own = Bench.Asked.Lower();
  std::optional<Verdict> Said;
  if (For && (Next || NeedsLinks))
    Said = Bench.Linked.judge(Bench.Asked, Bench.Own, Bench.Ledger);

  Hold.lock();
  File.IsSearching = false;
  if (!Said)
    return;
  File.WasQuick = Clock::now() - Begun <= Quick;
  File.Last = std::move(*Said);
  for (Finding &Each : File.Last.Findings)
    Each.Proof = nullptr;
  File.LastText = Bench.Asked.Text;
  File.LastReview = For;
}

/// With the lock held.
void start(StringRef Path, const std::shared_ptr<OpenFile> &File) {
  if (std::exchange(File->IsBusy, true))
    return;
  llvm::thread(std::optional(StackBytes), [Path = Path.str(), File] {
    std::unique_lock Hold(Lock);
    while (File->hasWork()) {
      work(Path, *File, Hold);
      const uint64_t Now = hashOfVerdict(File->Last);
      if (File->hasWork() || File->IsAwaited || !File->Latest ||
          std::exchange(File->Shown, Now) == Now)
        continue;
      ++File->Rebuilds;
      Hold.unlock();
      Rebuild(Path);
      Hold.lock();
    }
    File->IsBusy = false;
    Finished.notify_all();
  }).detach();
}

} // namespace

void noteOptions(StringRef Path, const Options &Asked, const Toolchain &Tools) {
  std::lock_guard Hold(Lock);
  const std::shared_ptr<OpenFile> &File = fileAt(Path);
  File->Asked = Asked;
  File->Tools = &Tools;
  File->NeedsLinks = true;
  // The index asks for the command of every file.
  if (File->IsOpen)
    start(Path, File);
}

bool mayBeLinked(StringRef Path) {
  std::lock_guard Hold(Lock);
  return fileAt(absolutePath(Path))->Asked.has_value();
}

Verdict judge(Review Asked) {
  std::unique_lock Hold(Lock);
  const std::string Path = absolutePath(Asked.Document), Real = Asked.Path,
                    Text = Asked.Text;
  const std::shared_ptr<OpenFile> File = fileAt(Path);
  const uint64_t This =
      hashAll(Text, Asked.OwnModule, File->Preambles, hashOfChecks(Asked));
  if (std::exchange(File->Latest, This) != This) {
    File->Waiting = std::move(Asked);
    const bool MaySearchLong =
        File->LastReview && (File->NeedsLinks || File->IsSearching);
    start(Path, File);
    auto IsDone = [&] { return !File->IsBusy; };
    File->IsAwaited = true;
    if (!Rebuild)
      Finished.wait(Hold, IsDone);
    else if (File->WasQuick && !MaySearchLong)
      File->WasQuick &= Finished.wait_for(Hold, LongestWait, IsDone);
    File->IsAwaited = false;
  }
  Verdict Said = File->LastReview == This
                     ? File->Last
                     : carry(File->Last, Real, File->LastText, Text);
  File->Shown = hashOfVerdict(Said);
  return Said;
}

unsigned rebuilds(StringRef Path) {
  std::lock_guard Hold(Lock);
  return fileAt(Path)->Rebuilds;
}

void notePreambleBuilt(StringRef Path) {
  std::lock_guard Hold(Lock);
  ++fileAt(Path)->Preambles;
}

void noteSave() {
  std::lock_guard Hold(Lock);
  for (const auto &[Path, File] : Files)
    if (File->Latest) {
      File->NeedsLinks = File->SawSave = true;
      start(Path, File);
    }
}

void open(StringRef Path) {
  std::lock_guard Hold(Lock);
  fileAt(Path)->IsOpen = true;
}

/// The way to find its links stays, since that is told only once.
void close(StringRef Path) {
  std::lock_guard Hold(Lock);
  const std::shared_ptr<OpenFile> Old = fileAt(Path);
  Files.erase(Path);
  OpenFile &New = *fileAt(Path);
  New.Asked = Old->Asked;
  New.Tools = Old->Tools;
  New.NeedsLinks = true;
  Old->Latest = 0;
}

void waitUntilIdle() {
  std::unique_lock Hold(Lock);
  Finished.wait(Hold, [] {
    return none_of(Files, [](const auto &Each) { return Each.second->IsBusy; });
  });
}

} // namespace cudatidy::background
