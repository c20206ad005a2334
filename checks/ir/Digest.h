// What linking needs to know of a function, so that its body can stay packed
// until it is run. link/Digesting.h fills it in.
#ifndef CUDATIDY_IR_DIGEST_H
#define CUDATIDY_IR_DIGEST_H

#include "api/Api.h"
#include "model/Source.h"
#include <optional>

namespace cudatidy::ir {

/// A global, or a field in any object of its class.
struct Slot {
  /// The key of the global or of the class.
  llvm::StringRef Key;
  llvm::StringRef Name;
  bool IsGlobal = false;

  bool operator<(const Slot &Other) const {
    return std::tie(Key, Name) < std::tie(Other.Key, Other.Name);
  }
};

/// What the text of one function says of buffers and their sizes.
struct SizeFacts {
  /// Sorted, each once.
  using Slots = std::vector<Slot>;
  /// An integer, and those that it is computed from or compared with.
  using Relation = std::pair<Slot, Slots>;
  struct Allocation {
    Slots Memory, Sizes;
    Site At;
    api::Space Of = api::Space::Unknown;
    /// If not 0, it is one only if the function of this name allocates.
    uint64_t Callee = 0;
  };
  /// A call of the API table.
  struct Use {
    Site At;
    /// Where its first argument is read from, if that is known.
    Slots First;
    /// The memory on each of its sides, and what its size is computed from.
    std::vector<Slot> Sides;
    Slots Counts;
  };

  std::vector<Relation> Relations;
  std::vector<Allocation> Allocations;
  std::vector<Use> Uses;
  /// It calls an allocator, or what makes untyped memory from a number.
  bool Allocates = false;
};

struct StreamHabits {
  bool MakesBlocking = false, MakesNonBlocking = false;
  /// Set only if the flags are written in the call.
  Site MakesNonBlockingAt;
  bool LaunchesOnDefault = false;
  /// It tells a library's handle which stream to use.
  bool BindsLibraries = false;
};

/// Keys are given as their nameHash().
struct Digest {
  struct Call {
    uint64_t Key = 0;
    unsigned Count = 0;
    bool IsVirtual = false;
    bool IsLibrarys = false;
  };
  struct Address {
    uint64_t Key = 0;
    /// A call through it matters, unless the program defines that name.
    bool IsRelevant = false;
  };
  struct Write {
    /// The number of a global, or the key of a class.
    uint64_t Target = 0;
    bool IsGlobal = false;
    /// If not 0, it counts only if the function of this name is in sight.
    uint64_t IfDefined = 0;
  };

  /// Of all that a run of it depends on in its own module. Moving it within its
  /// file changes nothing.
  uint64_t Hash = 0;
  /// For an inline function: equal in the modules that have the same one.
  uint64_t Twin = 0;
  /// For a kernel or an instantiation: of its place and its parameters' types.
  uint64_t Signature = 0;
  /// Ranges that hold all of its sites. The first is its own text.
  std::vector<Site> Cover;
  unsigned Nodes = 0;

  std::vector<Call> Calls;
  std::vector<Address> Addresses;
  std::vector<Write> Writes;
  bool NamesGlobal = false;
  bool CallsThroughPointer = false;
  /// It takes the address of a call that we check, as for a table.
  bool StoresCudaFunction = false;

  /// It has a checked call or an annotation.
  bool HasChecks = false;
  /// Its copies and sets.
  std::vector<Site> Moves;
  bool Copies = false;
  /// It makes pitched memory or an array.
  bool MakesRows = false;
  /// It pins memory that exists already.
  bool Registers = false;
  /// It waits for the GPU, or orders its work.
  bool Orders = false;
  /// It takes a stream, and makes a copy or a set that is given none.
  bool OmitsStream = false;
  /// How many copies and sets are given one.
  unsigned QueuedMoves = 0;
  StreamHabits Streams;
  SizeFacts Sizes;
};

} // namespace cudatidy::ir

#endif
