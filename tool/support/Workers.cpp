#include "support/Workers.h"
#include "support/Paths.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <csignal>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {
namespace {

constexpr int OutOfMemoryStatus = 77;
constexpr rlim_t StackBytes = 64 << 20;

struct Child {
  size_t Index;
  pid_t Id;
  int Pipe;
  std::string Output;
};

template <class Resource> void setLimit(Resource Which, rlim_t Value) {
  rlimit Limit;
  if (getrlimit(Which, &Limit) != 0)
    return;
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Which, &Limit);
}

void confine(const Limits &Allowed) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setLimit(RLIMIT_CORE, 0);
  setLimit(RLIMIT_STACK, StackBytes);
  // ASan's shadow memory is over any limit from the start.
  if (Allowed.Megabytes && !LLVM_ADDRESS_SANITIZER_BUILD)
    setLimit(RLIMIT_DATA, (rlim_t(Allowed.Megabytes) << 20) +
                              sys::Process::GetMallocUsage());
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  std::signal(SIGALRM, SIG_DFL);
  alarm(Allowed.Seconds);
}

/// In a worker, the pipe to the main process.
int OutermostPipe = -1;

void send(int Pipe, StringRef Bytes) {
  raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Bytes;
  if (Out.has_error())
    _exit(1);
}

Expected<Child> start(size_t Index, const Limits &Allowed,
                      function_ref<std::string(size_t)> Work) {
  int Ends[2];
  if (pipe(Ends) != 0)
    return failure("could not start: " + sys::StrError());
  pid_t Id = fork();
  if (Id == 0) {
    close(Ends[0]);
    confine(Allowed);
    if (OutermostPipe < 0)
      OutermostPipe = Ends[1];
    std::string Output = Work(Index);
    alarm(0);
    send(Ends[1], Output);
    _exit(0);
  }
  std::string Cause = Id < 0 ? sys::StrError() : "";
  close(Ends[1]);
  if (Id > 0)
    return Child{Index, Id, Ends[0], ""};
  close(Ends[0]);
  return failure("could not start: " + Cause);
}

/// False once the child has closed its pipe.
bool readMore(Child &From) {
  char Chunk[1 << 16];
  ssize_t Size = sys::RetryAfterSignal(-1, read, From.Pipe, +Chunk, 1 << 16);
  if (Size > 0)
    From.Output.append(Chunk, Size);
  return Size > 0;
}

Expected<std::string> finish(Child &Ended, const Limits &Allowed) {
  close(Ended.Pipe);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Ended.Id, &Status, 0);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return failure("took more than " + Twine(Allowed.Seconds) +
                   " s; --timeout raises the limit");
  if (WIFSIGNALED(Status))
    return failure(Twine("crashed (") + strsignal(WTERMSIG(Status)) + ")");
  if (WEXITSTATUS(Status) == OutOfMemoryStatus)
    return failure("needed more than " + Twine(Allowed.Megabytes) +
                   " MiB; --max-memory raises the limit");
  if (WEXITSTATUS(Status) != 0)
    return failure("crashed (exit status " + Twine(WEXITSTATUS(Status)) + ")");
  return std::move(Ended.Output);
}

constexpr int PollMilliseconds = 200;
/// When the first interrupt came, or 0.
std::atomic<time_t> InterruptedAt;

void noteInterrupt(int Signal) {
  InterruptedAt = time(nullptr);
  std::signal(Signal, SIG_DFL);
}

/// A signal that is ignored, as in a background job, stays so.
void onInterrupt(void (*Handler)(int)) {
  for (int Signal : {SIGINT, SIGTERM})
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

} // namespace

Interruptible::Interruptible() { onInterrupt(noteInterrupt); }
Interruptible::~Interruptible() { onInterrupt(SIG_DFL); }
bool Interruptible::wasInterrupted() { return InterruptedAt; }

void answerEarly(StringRef Bytes) { send(OutermostPipe, Bytes); }

void runIsolated(size_t Count, const Limits &Allowed, Progress Meter,
                 function_ref<std::string(size_t)> Work,
                 function_ref<void(size_t, Expected<std::string>)> Done) {
  // If whoever started us ignores this signal, no exit status would be kept.
  std::signal(SIGCHLD, SIG_DFL);
  size_t Width = hardware_concurrency(Allowed.Jobs).compute_thread_count();
  std::vector<Child> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (InterruptedAt &&
        time(nullptr) - InterruptedAt >= Allowed.GraceSeconds) {
      for (Child &Each : Running) {
        kill(Each.Id, SIGKILL);
        consumeError(finish(Each, Allowed).takeError());
        Done(Each.Index, failure(Interruptible::Cause));
      }
      for (; Next < Count; ++Next)
        Done(Next, failure(Interruptible::Cause));
      return;
    }
    while (Next < Count && Running.size() < Width) {
      Expected<Child> Started = start(Next, Allowed, Work);
      if (Started) {
        Running.push_back(std::move(*Started));
      } else if (Running.empty()) {
        Done(Next, Started.takeError());
      } else {
        // The system has room for no more than are running.
        consumeError(Started.takeError());
        Width = Running.size();
        break;
      }
      ++Next;
    }

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Child &Each : Running)
      Pipes.push_back({Each.Pipe, POLLIN, 0});
    if (Pipes.empty())
      continue;
    if (Running.front().Output.empty())
      Meter.show(Next - Running.size(), Running.front().Index);
    if (poll(Pipes.data(), Pipes.size(), PollMilliseconds) < 0)
      continue;
    for (size_t I = Running.size(); I-- > 0;)
      if (Pipes[I].revents && !readMore(Running[I])) {
        Done(Running[I].Index, finish(Running[I], Allowed));
        Running.erase(Running.begin() + I);
      }
  }
}

} // namespace cudatidy
