// What a program does to memory, in one shape for every API and language.
#ifndef CUDATIDY_MODEL_EVENT_H
#define CUDATIDY_MODEL_EVENT_H

#include "model/Buffer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/raw_ostream.h"
#include <vector>

namespace cudatidy {

/// A comparison that is known to be true or false on a path.
struct Guard {
  /// An Opaque symbol: Left < Right, or Left = Right.
  const Symbol *Test;
  bool Holds;
  /// The operands as they were written here.
  Size Left, Right;
  std::shared_ptr<const Guard> Older;
  unsigned Count;
};

struct Loop {
  Site At;
  const Symbol *Pass = nullptr;
  /// Events and births after this tick lie in the loop.
  unsigned Began = 0;
  /// How many calls one pass makes, other than to code that is in sight.
  unsigned Operations = 0;
};

struct Event;

/// What has happened so far on a path, newest first. Where paths met, it has
/// two pasts and no event.
struct History {
  const Event *Last = nullptr;
  const History *Before = nullptr, *OrBefore = nullptr;
  /// Its place in Trace::histories(), after those of its pasts.
  unsigned Number = 0;
};

/// How the one pass of a loop that was run leads to the next.
struct BackEdge {
  std::shared_ptr<const Loop> Of;
  /// The numbers of the histories that the pass made.
  unsigned First = 0, End = 0;
  /// The past of the paths that go round again, and what holds on all of them.
  const History *Again = nullptr;
  std::shared_ptr<const Guard> Guards;
  std::vector<const History *> Exits;
  /// The comparisons that decide between the two.
  std::vector<const Symbol *> Tests;
};

/// Something that a program does, with all that was known at that moment.
struct Event {
  enum SortType : uint8_t {
    // The sorts that are part of a path's History.
    IsTransfer,
    IsLaunch,
    IsWait,
    IsRelease,
    IsUnseenCall,
    IsHostUse,
    IsScopeEnd,
    // The others.
    IsAccess,
    IsAdvance,
    IsTouch,
    IsNarrowPitch,
  };

  SortType Sort = IsTransfer;
  Site At;
  /// The tick of its statement, which the paths through it share.
  unsigned When = 0;
  /// Tells apart the copies that one call makes.
  unsigned BatchEntry = 0;
  std::shared_ptr<const Guard> Guards;
  const History *Past = nullptr;
  const ir::Function *In = nullptr;
  const Activation *During = nullptr;
  bool OnDevice = false;
  /// The tick of the latest call, on any path, to code that was not followed
  /// and may have used the program's memory.
  unsigned LastUnseen = 0;

  /// Whether \p Earlier came before it on some path that leads here.
  bool follows(const Event &Earlier) const;
};

template <Event::SortType Which> struct EventOf : Event {
  explicit EventOf(Event Common = {}) : Event(std::move(Common)) {
    Sort = Which;
  }
  static bool classof(const Event *E) { return E->Sort == Which; }
};

/// The queue in which the GPU gets a piece of work.
struct Stream {
  enum KindType : uint8_t {
    Unknown,
    /// Stream 0, whose meaning the compiler's flags choose.
    Default,
    Legacy,
    PerThread,
    /// One that the program made; Handle tells which.
    Own,
  };
  KindType Kind = Default;
  BufferRef Handle;
  /// For an Own one: nothing shows that it is made without waiting for the
  /// default stream, and something shows that it waits.
  bool IsTakenToBlock = false;
  /// Stands for the handle in a test for null, if there has been one.
  const Symbol *Address = nullptr;
  /// The argument, unless it is left out.
  Site At = {};
};

/// The value of \p Offset in the first pass of each loop, for the first thread.
Polynomial atFirstIndex(const Polynomial &Offset);

/// Memory that a kernel or a library reads or writes.
struct Use {
  Pointer Where;
  bool Writes = false;
  /// Where is an element that is seen to be used, and not just an argument.
  bool IsSeen = false;
  /// Its new value is made from its old one.
  bool IsAtomic = false;
};

/// One side of a transfer. A field that the call does not have is unknown,
/// except for the positions, which are then 0.
struct Endpoint {
  Pointer Linear;
  Pointer Array;
  Size Pitch, SliceRows;
  Size X = Polynomial(), Y = Polynomial(), Z = Polynomial();
  /// Where the call is told that this side lives.
  api::Space Claimed = api::Space::Unknown;

  bool isArray() const;
  bool isLinear() const;
  const Pointer &memory() const { return isArray() ? Array : Linear; }
  const Buffer *buffer() const { return memory().Into.get(); }
};

/// A field of a parameter struct that the call reads and nothing has set.
struct UnsetField {
  std::string Path;
  Route Declaration;
  api::Role Means = api::Role::Skip;
};

/// A copy, set, allocation or texture binding. The last three have only Dst.
struct Transfer : EventOf<Event::IsTransfer> {
  using EventOf::EventOf;

  const api::Function *Call = nullptr;
  /// The function that the program calls.
  llvm::StringRef Name;
  /// The call's statement, editable if another may be put before it.
  Site Statement;
  api::Action Does = api::Action::Copy;
  /// The table's traits for the call and for its parameter struct.
  unsigned Traits = 0;
  Endpoint Dst, Src;
  /// A flat call has only a width, and 1 for the others.
  Size Width, Height = Polynomial(1), Depth = Polynomial(1);
  /// How many of those three the call has.
  unsigned Dimensions = 1;
  api::Unit WidthUnit = api::Unit::Bytes;
  /// For NVIDIA's driver; see xUnit().
  api::Unit XUnit = api::Unit::Bytes;
  api::Unit PitchUnit = api::Unit::Bytes;
  /// Bytes in the element that those units count, if known.
  Size ElementBytes;
  /// A cudaMemcpyKind.
  Size Kind;
  /// What a set writes.
  Size Value;
  /// That is given as a floating-point number, and converted.
  bool ValueIsFloating = false;
  /// Where an allocation is told to store its pointer.
  Pointer StoresAt;
  std::vector<UnsetField> Unset;
  /// For an update of a graph node, the copy that the node had.
  const Transfer *Replaces = nullptr;
  std::shared_ptr<const Loop> Within;
  Stream On;

  bool has(api::Trait T) const { return Traits & T; }
  bool isAllocation() const {
    return Does >= api::Action::Allocate && Does <= api::Action::AllocateArray;
  }
  /// Whether what was measured on NVIDIA's GPUs applies to it.
  bool isNvidia() const { return !Call || Call->Owner != api::Vendor::Hip; }
  api::Unit xUnit(const Endpoint &Side) const;
  /// Sizes in bytes, whatever the call counts in; invalid if unknown.
  Polynomial widthInBytes() const;
  Polynomial xInBytes(const Endpoint &Side) const;
  Polynomial pitchInBytes(const Endpoint &Side) const;
  bool isOneRow() const { return Height.is(1) && Depth.is(1); }
};

/// A load or store through Where, whose To is the element.
struct Access : EventOf<Event::IsAccess> {
  using EventOf::EventOf;

  Pointer Where;
  /// The element is a number or a vector type, which a GPU must find aligned.
  bool Aligned = false;
};

/// Pointer arithmetic: Base moved by Count of its elements.
struct Advance : EventOf<Event::IsAdvance> {
  Pointer Base;
  Size Count;
  /// The pointer as written.
  Site BaseAt;
};

/// A call that is not checked, but shows how much of a buffer it uses.
struct Touch : EventOf<Event::IsTouch> {
  BufferRef Memory;
  Size Bytes;
  /// The call takes a count of elements, which Bytes is made from.
  bool Counts = false;
};

/// An allocation that stores its pitch in something narrower than size_t.
struct NarrowPitch : EventOf<Event::IsNarrowPitch> {
  unsigned Bytes = 0;
  Site Argument;
  std::shared_ptr<const Transfer> Allocation;
};

struct Launch : EventOf<Event::IsLaunch> {
  llvm::StringRef Kernel;
  Stream On;
  Size SharedBytes;
  /// The arguments that are pointers.
  std::vector<Pointer> Memory;
  std::vector<Use> Uses;
};

/// A call that orders work, or records a mark for others to wait for.
struct Wait : EventOf<Event::IsWait> {
  /// From BeginCapture to StreamWait.
  api::Action Does = api::Action::HostWait;
  /// The stream that it names, if it names one.
  std::optional<Stream> On;
  /// The handle of the CUDA event or the graph, if it names one that is known.
  BufferRef Mark;
};

/// A free, or the end of a registration.
struct Release : EventOf<Event::IsRelease> {
  const api::Function *Call = nullptr;
  Pointer Memory;
  Stream On;
};

/// A call of code that is not followed, and that may queue work or wait for it.
struct UnseenCall : EventOf<Event::IsUnseenCall> {
  llvm::StringRef Name;
  enum ReachType : uint8_t { Nothing, Given, OwnStreams, AllStreams };
  ReachType MayWaitFor = Nothing;
  /// It is the program's own, so it may wait for a stream that is in a global.
  bool ReachesGlobals = false;
  /// It may queue work on the default stream.
  bool UsesDefault = false;
  std::vector<Stream> Streams;
  /// The CUDA events and graphs that it is given.
  std::vector<BufferRef> Marks;
  std::vector<Use> Uses;
};

/// The host reads or writes device memory, or a side of an asynchronous copy.
struct HostUse : EventOf<Event::IsHostUse> {
  Pointer Where;
  Size Bytes;
  bool Writes = false;
};

/// The end of a variable that an earlier event pointed to.
struct ScopeEnd : EventOf<Event::IsScopeEnd> {
  BufferRef Memory;
  /// Memory is a vector's data, which may live on in another vector.
  bool IsHandedOn = false;
};

/// All that one entry point does, in the order in which it is run. The paths
/// through one statement follow each other.
class Trace {
public:
  Trace() = default;
  Trace(const Trace &) = delete;
  Trace &operator=(const Trace &) = delete;

  /// Appends \p New to the list, and to \p Past if its sort has a place there.
  template <class Sort> Sort &add(Sort New, const History *&Past) {
    auto Kept = std::make_shared<Sort>(std::move(New));
    Events.push_back(Kept);
    if (Kept->Sort <= Event::IsScopeEnd)
      Past = &Histories.emplace_back(
          History{Kept.get(), Past, nullptr, unsigned(Histories.size())});
    return *Kept;
  }
  /// The past of a path in which two have met.
  const History *meet(const History *A, const History *B);

  const std::deque<History> &histories() const { return Histories; }

  /// The events of one sort, in order.
  template <class Sort = Event> auto all() const {
    return llvm::map_range(
        llvm::make_filter_range(
            Events, [](const auto &E) { return llvm::isa<Sort>(*E); }),
        [](const auto &E) -> const Sort & { return llvm::cast<Sort>(*E); });
  }

  /// Memory whose address is masked or divided, as to see how it is aligned.
  llvm::DenseSet<const Buffer *> AlignmentTested;
  /// The tick, the offset and Writes of each host use that is right on a path.
  llvm::DenseSet<std::tuple<unsigned, unsigned, unsigned>> UsesOfHostMemory;
  /// Inner loops come first.
  std::vector<BackEdge> BackEdges;
  /// For each run of a function that takes one stream, what it was given.
  llvm::DenseMap<const Activation *, Stream> StreamGiven;
  /// Where the program makes a non-blocking stream, if all its kernels run on
  /// such streams and only code that is out of sight calls the entry point.
  Site NonBlockingWorld;
  /// Device variables whose real address the program has asked for.
  llvm::DenseSet<const Buffer *> Located;

private:
  std::vector<std::shared_ptr<const Event>> Events;
  std::deque<History> Histories;
};

/// One line for each event, for --dump=events.
void dump(const Trace &Run, llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
