#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {
namespace {

constexpr int Interrupts[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

/// Writes a file beside \p Target, and leaves its name in \p Draft.
std::error_code writeDraft(StringRef Target, StringRef Bytes, Sync Durable,
                           std::string &Draft) {
  sys::fs::file_status Old;
  const bool Exists = !sys::fs::status(Target, Old);
  if (Exists && !sys::fs::is_regular_file(Old))
    return std::make_error_code(sys::fs::is_directory(Old)
                                    ? std::errc::is_a_directory
                                    : std::errc::not_supported);
  // createUniqueFile would take each % in the path for a wildcard.
  std::string Name =
      joinPath(sys::path::parent_path(Target),
               sys::path::filename(Target).take_front(200) + ".XXXXXX");
  int File = mkstemp(Name.data());
  if (File < 0)
    return errnoAsErrorCode();
  Draft = Name;

  raw_fd_ostream Out(File, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << Bytes;
  // Only root may give a file away; for others it becomes their own.
  if (Exists)
    (void)sys::fs::changeFileOwnership(File, Old.getUser(), Old.getGroup());
  std::error_code Code = sys::fs::setPermissions(
      File,
      Exists ? Old.permissions() : sys::fs::perms(0666 & ~sys::fs::getUmask()));
  if (!Code && Durable == Sync::Yes && fsync(File) != 0)
    Code = errnoAsErrorCode();
  Out.close();
  if (Out.has_error())
    Code = Out.error();
  Out.clear_error();
  return Code;
}

const char *ScratchPath = nullptr;
pid_t ScratchOwner = 0;

void removeScratchAndDie(int Signal) {
  // Walking a folder allocates, which a signal handler must not do.
  const char *Command[] = {"rm", "-rf", "--", ScratchPath, nullptr};
  if (pid_t Child; getpid() == ScratchOwner &&
                   posix_spawn(&Child, "/bin/rm", nullptr, nullptr,
                               const_cast<char **>(Command), environ) == 0)
    waitpid(Child, nullptr, 0);
  std::signal(Signal, SIG_DFL);
  raise(Signal);
}

/// An interrupt that is ignored, as under nohup, stays so.
void onInterrupt(void (*Handler)(int)) {
  for (int Signal : Interrupts)
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

} // namespace

Uninterrupted::Uninterrupted() {
  sigset_t Held;
  sigemptyset(&Held);
  for (int Signal : Interrupts)
    sigaddset(&Held, Signal);
  pthread_sigmask(SIG_BLOCK, &Held, &Before);
}

Uninterrupted::~Uninterrupted() {
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

Error replaceFiles(ArrayRef<NewContent> Files, Sync Durable) {
  Uninterrupted Whole;
  std::vector<std::string> Targets, Drafts(Files.size());
  for (const NewContent &File : Files)
    Targets.push_back(realPath(File.Path));
  auto GiveUp = [&](StringRef Target, std::error_code Code) {
    for (const std::string &Draft : Drafts)
      if (!Draft.empty())
        sys::fs::remove(Draft);
    return failure("'" + displayPath(Target) + "': " + Code.message());
  };
  for (auto [File, Target, Draft] : zip(Files, Targets, Drafts))
    if (std::error_code Code = writeDraft(Target, File.Bytes, Durable, Draft))
      return GiveUp(Target, Code);
  for (auto [Target, Draft] : zip(Targets, Drafts))
    if (std::error_code Code = sys::fs::rename(Draft, Target))
      return GiveUp(Target, Code);
  return Error::success();
}

Expected<std::unique_ptr<ScratchFolder>> ScratchFolder::create() {
  Uninterrupted Whole;
  SmallString<128> Path;
  if (std::error_code Code = sys::fs::createUniqueDirectory("cuda-tidy", Path))
    return failure("cannot make a temporary folder: " + Code.message());
  return std::unique_ptr<ScratchFolder>(new ScratchFolder(Path));
}

ScratchFolder::ScratchFolder(StringRef Folder) : Path(Folder) {
  assert(!ScratchPath && "scratch folders do not nest");
  ScratchPath = Path.c_str();
  ScratchOwner = getpid();
  onInterrupt(removeScratchAndDie);
}

ScratchFolder::~ScratchFolder() {
  Uninterrupted Whole;
  sys::fs::remove_directories(Path);
  onInterrupt(SIG_DFL);
  ScratchPath = nullptr;
}

} // namespace cudatidy
