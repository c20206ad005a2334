// The library that the CUDA driver loads into each process of the program. It
// logs calls and where their memory lies, and judges nothing.
#include "arguments.h"
#include "stacks.h"
#include <cerrno>
#include <csignal>
#include <deque>
#include <mutex>
#include <unordered_set>

namespace observer {
namespace {

struct Watched {
  enum When {
    /// Before the call, so that one which crashes is in the log.
    Before,
    /// After it, since it waits or has results.
    After,
    /// The same; it makes memory.
    Makes,
    /// Before it; it ends memory, or may.
    Ends,
  };
  CUpti_CallbackDomain Domain;
  CUpti_CallbackId Id;
  const char *Name;
  When Logged;
  void (*Read)(Arguments &, const CUpti_CallbackData &);
};

template <class Params>
void readLaunch(Arguments &A, const CUpti_CallbackData &Call) {
  const auto &P = *static_cast<const Params *>(Call.functionParams);
  A.launch(P, P.f, Call.symbolName, P.kernelParams);
}

template <class Params>
void readConfigured(Arguments &A, const CUpti_CallbackData &Call) {
  const auto &P = *static_cast<const Params *>(Call.functionParams);
  if (P.config)
    A.launch(*P.config, P.f, Call.symbolName, P.kernelParams);
}

#define LAUNCH(Name, Reader)                                                   \
  {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_##Name, #Name,          \
   Watched::Before, Reader<Name##_params>}

const Watched Calls[] = {
    // Each launch of the runtime ends in one of these.
    LAUNCH(cuLaunchKernel, readLaunch),
    LAUNCH(cuLaunchKernel_ptsz, readLaunch),
    LAUNCH(cuLaunchCooperativeKernel, readLaunch),
    LAUNCH(cuLaunchCooperativeKernel_ptsz, readLaunch),
    LAUNCH(cuLaunchKernelEx, readConfigured),
    LAUNCH(cuLaunchKernelEx_ptsz, readConfigured),
#include "calls.inc"
};

/// The start of a pinned buffer that an upload was queued from. The bytes are
/// kept to see whether the host changes them, and are not logged.
struct Upload {
  unsigned Call = 0;
  const void *Source = nullptr;
  size_t Bytes = 0;
  char Start[64];
};

class Recorder {
public:
  Log Out;
  Stacks Callers{Out};
  std::mutex Lock;

  /// Returns where the call's status goes, or null.
  char *record(const Watched &Row, const CUpti_CallbackData &Call,
               bool HasResults) {
    static thread_local unsigned Thread = 0;
    std::lock_guard<std::mutex> Held(Lock);
    if (Out.isFull())
      return nullptr;
    if (!Thread)
      Thread = ++Threads;
    logChangedUploads();
    A.Items.clear();
    A.HasResults = HasResults;
    const unsigned Stack =
        Callers.current(uintptr_t(__builtin_frame_address(0)));
    A.number("Stack", Stack);
    A.number("Thread", Thread);
    A.number("Context", Call.contextUid);
    Row.Read(A, Call);

    const bool ChangesMemory =
        Row.Logged == Watched::Makes || Row.Logged == Watched::Ends;
    if (!HasGap && (++Steps > MostSteps || Out.size() > MostOrderedBytes)) {
      HasGap = true;
      Out.write("gap\n");
    }
    Key.assign(reinterpret_cast<const char *>(A.Items.data()),
               A.Items.size() * sizeof(Arguments::Item));
    Key += Row.Name;
    auto Found = Seen.find(Key);
    if (HasGap && !ChangesMemory &&
        (Found != Seen.end() || FormsOf[Stack] >= FormsAfterGap))
      return nullptr;
    if (Found == Seen.end())
      Found = Seen.emplace(Key, Form()).first;
    Form &Known = Found->second;
    if (Known.Epoch != Epoch)
      describe(Row, Stack, Known);

    if (ChangesMemory)
      ++Epoch;
    if (Row.Logged == Watched::Ends)
      Uploads.clear();
    if (Known.Watch.Bytes)
      watch(Known.Watch);
    Line.clear();
    appendNumber(Line, Known.Number);
    Line += " ?  \n";
    char *End = Out.write(Line);
    return End ? End - 4 : nullptr;
  }

  void lookAtUploads() {
    std::lock_guard<std::mutex> Held(Lock);
    logChangedUploads();
  }

private:
  /// Beyond these the order of calls is no longer kept, and only a few more
  /// calls with new arguments are logged for each stack.
  static constexpr size_t MostSteps = 1000000, MostOrderedBytes = 48 << 20;
  static constexpr unsigned FormsAfterGap = 64;
  /// So many calls of each stack get a close look at their host memory.
  static constexpr unsigned CloseLooks = 4;
  static constexpr size_t MostUploads = 4;

  /// A call with all its arguments.
  struct Form {
    unsigned Number = 0;
    /// When the driver was last asked about its memory, and what it said.
    uint64_t Epoch = 0;
    std::string Blocks;
    Upload Watch;
  };

  static void append(std::string &Text, char Mark, uint64_t Address,
                     const Block &B) {
    (Text += ' ') += Mark;
    appendNumber(Text, Address);
    ((Text += ':') += B.Space) += ':';
    appendNumber(Text, B.Base);
    Text += ':';
    appendNumber(Text, B.Bytes);
  }

  /// Where \p Address lies, and the sort and size of what it holds a pointer
  /// to.
  void appendHost(uint64_t Address) {
    const Block Own = Books.askHost(Address);
    append(Line, '@', Address, Own);
    uint64_t Word = 0;
    if (Memory::read(Address, &Word, sizeof Word) != sizeof Word)
      return;
    Block Held = {"unmapped"};
    if (Memory::mayBeAddress(Word))
      if (Held = Books.askDriver(Word); Held.is("host"))
        Held = Books.askHost(Word);
    append(Line, '*', Address, {Held.Space, 0, Held.Bytes});
  }

  /// Logs the call's arguments, unless nothing about them has changed.
  void describe(const Watched &Row, unsigned Stack, Form &Known) {
    std::string Blocks;
    std::vector<uint64_t> OnHost;
    Upload Watch;
    uint64_t Room = 0;
    for (const auto &[Role, Is, Value] : A.Items) {
      if (!strcmp(Role, "OutPointer"))
        Allocated.insert(Value);
      if (Watch.Source && !Watch.Bytes && !strcmp(Role, "Width"))
        Watch.Bytes = std::min(Value, Room);
      if ((Is != Arguments::Address && Is != Arguments::Word) ||
          !Memory::mayBeAddress(Value))
        continue;
      const Block B = Books.askDriver(Value);
      if (!B.is("host"))
        append(Blocks, '@', Value, B);
      else if (OnHost.size() < 8 && (Is == Arguments::Address || Value >> 22))
        OnHost.push_back(Value);
      // Registered memory may be unmapped with no call that shows it.
      if (!strcmp(Role, "Src") && B.is("pinned") && Allocated.count(B.Base) &&
          strstr(Row.Name, "Async")) {
        Watch.Source = reinterpret_cast<const void *>(Value);
        Room = std::min<uint64_t>(sizeof Watch.Start, B.Base + B.Bytes - Value);
      }
    }
    const bool IsSame = Known.Epoch && Known.Blocks == Blocks;
    Known.Epoch = Epoch;
    if (IsSame)
      return;
    Known.Number = Watch.Call = Forms++;
    Known.Watch = Watch;
    Known.Blocks = std::move(Blocks);

    (Line = "call ") += Row.Name;
    for (const auto &[Role, Is, Value] : A.Items) {
      if (Is == Arguments::Entry) {
        Line += " |";
        continue;
      }
      Is == Arguments::Word ? Line += ',' : ((Line += ' ') += Role) += '=';
      if (Is == Arguments::Text)
        Line += reinterpret_cast<const char *>(Value);
      else
        appendNumber(Line, Value);
    }
    Line += Known.Blocks;
    if (FormsOf[Stack]++ < CloseLooks)
      for (uint64_t Address : OnHost)
        appendHost(Address);
    Out.write(Line += '\n');
  }

  void watch(const Upload &New) {
    for (const Upload &Each : Uploads)
      if (Each.Call == New.Call)
        return;
    if (Uploads.size() == MostUploads)
      Uploads.pop_front();
    memcpy(Uploads.emplace_back(New).Start, New.Source, New.Bytes);
  }

  void logChangedUploads() {
    for (auto Each = Uploads.begin(); !HasGap && Each != Uploads.end();) {
      if (!memcmp(Each->Start, Each->Source, Each->Bytes)) {
        ++Each;
        continue;
      }
      Line = "changed ";
      appendNumber(Line, Each->Call);
      Out.write(Line += '\n');
      Each = Uploads.erase(Each);
    }
  }

  Memory Books;
  Arguments A;
  std::string Key, Line;
  std::unordered_map<std::string, Form> Seen;
  std::unordered_map<unsigned, unsigned> FormsOf;
  std::unordered_set<uint64_t> Allocated;
  std::deque<Upload> Uploads;
  /// Grows with each call that makes or ends memory.
  uint64_t Epoch = 1;
  unsigned Forms = 0, Threads = 0;
  size_t Steps = 0;
  bool HasGap = false;
};

/// Never destroyed, since CUDA calls may come from any destructor. Null in the
/// child of a fork, which shares the log.
Recorder *Active = nullptr;
std::vector<const Watched *> *RowsOf = nullptr;

void setStatus(char *Slot, int Status) {
  if (Slot)
    std::to_chars(Slot, Slot + 3, Status & 0xfff, 16);
}

void CUPTIAPI onCall(void *, CUpti_CallbackDomain Domain, CUpti_CallbackId Id,
                     const void *Data) {
  // The runtime's calls are made of the driver's, and only the outermost
  // counts.
  static thread_local unsigned Depth = 0;
  const std::vector<const Watched *> &Rows =
      RowsOf[Domain == CUPTI_CB_DOMAIN_DRIVER_API];
  if (!Active || Id >= Rows.size() || !Rows[Id])
    return;
  const Watched &Row = *Rows[Id];
  const auto &Call = *static_cast<const CUpti_CallbackData *>(Data);
  const bool IsLate =
      Row.Logged == Watched::After || Row.Logged == Watched::Makes;
  const int Errno = errno;
  auto *&Slot = *reinterpret_cast<char **>(Call.correlationData);
  if (Call.callbackSite == CUPTI_API_ENTER) {
    Slot = nullptr;
    if (!Depth++ && !IsLate)
      Slot = Active->record(Row, Call, /*HasResults=*/false);
    else if (Depth == 1)
      Active->lookAtUploads();
  } else if (Depth && !--Depth) {
    const int Status = *static_cast<const int *>(Call.functionReturnValue);
    // A program may ask a million times whether a stream has finished.
    if (IsLate && Status != CUDA_ERROR_NOT_READY)
      Slot = Active->record(Row, Call, /*HasResults=*/!Status);
    setStatus(Slot, Status);
  }
  errno = Errno;
}

void onCrash(int Signal, siginfo_t *Info, void *) {
  // Another thread lets go of the lock soon, and this one never would.
  for (int Tries = 0; Active && Tries < 100; ++Tries, usleep(1000))
    if (Active->Lock.try_lock()) {
      Backtrace B;
      B.unwind();
      Active->Callers.describe(
          B, Signal == SIGABRT ? "abort" : "fault",
          Info && Info->si_code > 0 ? uintptr_t(Info->si_addr) : 0);
      Active->Lock.unlock();
      break;
    }
  signal(Signal, SIG_DFL);
  raise(Signal);
}

/// A program that handles a signal itself is left to it.
void watchCrashes() {
  struct sigaction Ours = {}, Theirs = {};
  Ours.sa_sigaction = onCrash;
  Ours.sa_flags = SA_SIGINFO;
  for (int Signal : {SIGSEGV, SIGBUS, SIGABRT})
    if (!sigaction(Signal, nullptr, &Theirs) && Theirs.sa_handler == SIG_DFL)
      sigaction(Signal, &Ours, nullptr);
}

void start() {
  // The log goes beside this library, so one variable is all that a rank needs.
  Dl_info Self;
  if (Active || !dladdr(reinterpret_cast<void *>(start), &Self))
    return;
  const std::string Path = Self.dli_fname;
  auto *New = new Recorder;
  if (!New->Out.open(Path.substr(0, Path.rfind('/'))))
    return;
  New->Out.write("process\n");
  RowsOf = new std::vector<const Watched *>[2];
  CUpti_SubscriberHandle Subscriber = nullptr;
  if (CUptiResult Failure = cuptiSubscribe(&Subscriber, onCall, nullptr)) {
    const char *Why = "an unknown error";
    cuptiGetResultString(Failure, &Why);
    New->Out.write(std::string("refused ") + Why + "\n");
    return;
  }
  for (const Watched &Row : Calls) {
    auto &Rows = RowsOf[Row.Domain == CUPTI_CB_DOMAIN_DRIVER_API];
    Rows.resize(std::max<size_t>(Rows.size(), Row.Id + 1));
    Rows[Row.Id] = &Row;
  }
  Active = New;
  for (const Watched &Row : Calls)
    cuptiEnableCallback(1, Subscriber, Row.Domain, Row.Id);
  pthread_atfork(nullptr, nullptr, [] { Active = nullptr; });
  watchCrashes();
}

} // namespace
} // namespace observer

/// The driver calls this in the library that CUDA_INJECTION64_PATH names.
extern "C" __attribute__((visibility("default"))) int
InitializeInjection() { // NOLINT(readability-identifier-naming)
  observer::start();
  return 1;
}
