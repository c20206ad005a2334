#include "support/Git.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {
namespace {

constexpr uint64_t MaxOutputBytes = uint64_t(2) << 30;

/// A git hook sets these for its own checkout, which need not be the one asked
/// about. The last would change a patch's context.
constexpr StringLiteral DroppedVariables[] = {
    "GIT_DIR",    "GIT_WORK_TREE",      "GIT_INDEX_FILE", "GIT_COMMON_DIR",
    "GIT_CONFIG", "GIT_ALLOW_PROTOCOL", "GIT_DIFF_OPTS"};

std::vector<StringRef> environment() {
  // A partial clone would fetch what it lacks, by a program of its choice.
  std::vector<StringRef> Variables = {"GIT_ALLOW_PROTOCOL=none",
                                      "GIT_NO_LAZY_FETCH=1"};
  for (char **Each = environ; *Each; ++Each)
    if (!is_contained(DroppedVariables, StringRef(*Each).split('=').first))
      Variables.emplace_back(*Each);
  return Variables;
}

/// A file in memory, so that no interrupt can leave it behind.
struct Capture {
  Capture() = default;
  Capture(const Capture &) = delete;
  ~Capture() { close(File); }

  const int File = memfd_create("git", 0);
  const std::string Path = "/proc/self/fd/" + std::to_string(File);
};

} // namespace

Expected<Git> Git::open(StringRef Top) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return failure("git is not installed");
  Git Checkout;
  Checkout.Program = *Program;
  // core.worktree could make it look at another folder.
  Checkout.Flags = {"-C",
                    Top.str(),
                    "--work-tree=.",
                    "-c",
                    "core.fsmonitor=",
                    "-c",
                    "core.hooksPath=/dev/null"};
  Expected<std::string> Keys =
      Checkout.run({"config", "--list", "--name-only", "-z"});
  if (!Keys)
    return Keys.takeError();
  for (StringRef Key : split(*Keys, '\0')) {
    if (!Key.starts_with("filter."))
      continue;
    if (Key.contains('='))
      return failure("cannot turn off '" + Key + "' in git's configuration");
    Checkout.Flags.insert(Checkout.Flags.end(), {"-c", (Key + "=").str()});
  }
  return Checkout;
}

Expected<std::string> Git::run(ArrayRef<StringRef> Arguments) const {
  Capture Output, Complaint;
  if (Output.File < 0 || Complaint.File < 0)
    return failure("cannot run git: " + sys::StrError());
  SmallVector<StringRef> Command = {"git"};
  append_range(Command, Flags);
  append_range(Command, Arguments);
  std::optional<StringRef> Streams[] = {"", Output.Path, Complaint.Path};
  std::string Problem;
  bool Failed = sys::ExecuteAndWait(Program, Command, environment(), Streams, 0,
                                    0, &Problem);
  auto Said = readBytes((Failed ? Complaint : Output).Path, MaxOutputBytes);
  if (!Said)
    return Said.takeError();
  if (Failed)
    return failure("git: " + (*Said)->getBuffer().split('\n').first + Problem);
  return (*Said)->getBuffer().str();
}

} // namespace cudatidy
