// What the observer saw of a program, with each pointer traced to its memory.
#ifndef CUDATIDY_CONFIRM_OBSERVED_RECORDING_H
#define CUDATIDY_CONFIRM_OBSERVED_RECORDING_H

#include "api/Api.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <array>
#include <deque>
#include <map>

namespace cudatidy::observed {

struct SourceLine {
  llvm::StringRef Path;
  unsigned Line = 0;
};

/// Both lists begin with the innermost call.
struct Stack {
  std::vector<SourceLine> Lines;
  std::vector<llvm::StringRef> Objects;
};

struct Operation;

struct Block {
  enum PlaceType : uint8_t {
    Unknown,
    Unmapped,
    /// Pageable memory of no known sort, and then the sorts.
    Host,
    OnStack,
    Static,
    Heap,
    Pinned,
    Managed,
    Device,
    Array,
  };
  PlaceType Place = Unknown;
  /// Bytes is 0 if it is not known. The program may have asked for Slack less.
  uint64_t Base = 0, Bytes = 0, Slack = 0;
  /// For pitched memory and arrays. An array's pitch is its row.
  uint64_t Pitch = 0, RowBytes = 0, Rows = 1, Slices = 1, TexelBytes = 0;
  const Operation *Made = nullptr;
  /// The first few thousand different operations that are given it.
  std::vector<const Operation *> Users = {};

  bool isPageable() const { return Place >= Host && Place <= Heap; }
  bool isOnDevice() const { return Place >= Device; }
  bool isPadded() const { return Pitch > RowBytes; }
};

/// One side of a call, or a kernel's pointer. Numbers are in the call's units.
struct Side {
  uint64_t Address = 0, Handle = 0;
  /// Never null.
  const Block *In = nullptr;
  /// Memory that lay at this address and was freed.
  const Block *Freed = nullptr;
  /// What the word at the address points to; null if that was not looked at.
  const Block *Holds = nullptr;
  uint64_t Pitch = 0, SliceRows = 0, X = 0, Y = 0, Z = 0;
  bool HasPitch = false;
  api::Space Claimed = api::Space::Unknown;

  bool exists() const { return Address || Handle; }
};

/// A copy, set, binding, allocation or free. The last four have only Dst.
struct Move {
  Side Dst, Src;
  uint64_t Width = 0, Height = 1, Depth = 1, Value = 0;
  /// The bytes in a unit of the width, of an x and of a pitch; 0 if unknown.
  uint64_t WidthUnit = 1, XUnit = 1, PitchUnit = 1;
  unsigned Dimensions = 1, Traits = 0;
};

struct Launch {
  llvm::StringRef Kernel;
  std::array<uint64_t, 3> Grid = {}, Threads = {};
  /// The bytes of each.
  std::vector<std::string> Parameters;
  std::vector<Side> Pointers;
};

/// A call with its arguments, which a process may make many times.
struct Operation {
  llvm::StringRef Name;
  /// Null for a launch, and for a call of which only the name is logged.
  const api::Function *Row = nullptr;
  api::Action Does = api::Action::Nothing;
  const Stack *From = nullptr;
  uint64_t Thread = 0, Context = 0;
  std::optional<uint64_t> Stream;
  uint64_t Mark = 0, Result = 0, Flags = 0;
  bool UsesThreadStream = false;
  /// Several for a batch.
  llvm::SmallVector<Move, 1> Moves;
  std::unique_ptr<Launch> Launched;
};

enum class Queue : uint8_t { Legacy, Blocking, NonBlocking, Unknown };

/// One call of an operation.
struct Step {
  static constexpr int NeverReturned = -1;

  const Operation *Op = nullptr;
  int Status = 0;
  /// Its place in Process::Streams.
  unsigned Stream = 0;
  /// Captures are numbered from 1: the one that takes this call or whose graph
  /// it launches, and the latest that is open meanwhile.
  unsigned Capture = 0, OpenCapture = 0;
  /// It is no call: the source of Op's upload was found to have changed.
  bool IsChange = false;

  bool isCaptured() const {
    return Capture && Op->Does != api::Action::LaunchGraph;
  }
};

struct Crash {
  const Stack *At = nullptr;
  bool Aborted = false;
  /// The address that faulted, and CUDA's memory at or just after it.
  uint64_t Address = 0;
  const Block *Near = nullptr;
};

struct Process {
  std::vector<Step> Steps;
  /// How many of the first steps follow each other with no call left out.
  size_t Ordered = 0;
  /// No call is left out at all.
  bool IsWhole = true;
  bool HasSeveralContexts = false;
  std::vector<Queue> Streams = {Queue::Legacy};
  std::optional<Crash> Crashed;

  std::deque<Stack> Stacks;
  std::deque<Block> Blocks;
  std::deque<Operation> Operations;
};

/// A finding as it was when the bundle was written.
struct StoredClaim {
  llvm::StringRef Check, Fingerprint, Key;
  /// The first line of each of its sites.
  std::vector<unsigned> Lines;
};

struct Recording {
  static bool isRecording(llvm::StringRef Text);
  static llvm::Expected<Recording>
  parse(std::unique_ptr<llvm::MemoryBuffer> File);

  /// The PTX of the kernel that \p Op launches; empty if none was found.
  llvm::ArrayRef<llvm::StringRef> codeOf(const Operation &Op) const;

  std::unique_ptr<llvm::MemoryBuffer> Text;
  llvm::StringRef Gpu, Driver, Toolkit;
  unsigned ExitStatus = 0;
  std::vector<StoredClaim> Claims;
  /// The source files that calls were traced to, by their own names.
  llvm::StringMap<std::vector<llvm::StringRef>> Sources;
  /// By object and kernel.
  std::map<std::pair<llvm::StringRef, llvm::StringRef>,
           std::vector<llvm::StringRef>>
      Kernels;
  std::vector<std::unique_ptr<Process>> Processes;
};

} // namespace cudatidy::observed

#endif
