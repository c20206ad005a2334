// What a program does to memory, in one shape for every API and language.
#ifndef CUDATIDY_MODEL_OPERATION_H
#define CUDATIDY_MODEL_OPERATION_H

#include "model/Buffer.h"
#include "llvm/ADT/DenseSet.h"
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
  /// Visits and births after this one lie in the loop.
  unsigned FirstVisit = 0;
  /// How many calls one pass makes, other than to code that is in sight.
  unsigned Operations = 0;
};

struct Operation {
  Site At;
  /// Shared by the alternative paths through one run of a statement.
  unsigned Visit = 0;
  /// Tells apart the copies that one call makes.
  unsigned BatchEntry = 0;
  std::shared_ptr<const Guard> Guards;
  const ir::Function *In = nullptr;
  bool OnDevice = false;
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
struct Transfer : Operation {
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
  api::Unit XUnit = api::Unit::Bytes;
  api::Unit PitchUnit = api::Unit::Bytes;
  /// Bytes in the element that those units count, if known.
  Size ElementBytes;
  /// A cudaMemcpyKind.
  Size Kind;
  std::vector<UnsetField> Unset;
  /// For an update of a graph node, the copy that the node had.
  std::shared_ptr<const Transfer> Replaces;
  std::shared_ptr<const Loop> Within;

  bool has(api::Trait T) const { return Traits & T; }
  /// Sizes in bytes, whatever the call counts in; invalid if unknown.
  Polynomial widthInBytes() const;
  Polynomial xInBytes(const Endpoint &Side) const;
  Polynomial pitchInBytes(const Endpoint &Side) const;
  bool isOneRow() const { return Height.is(1) && Depth.is(1); }
};

/// A load or store through Where, whose To is the element.
struct Access : Operation {
  Pointer Where;
  /// The element is a number or a vector type, which a GPU must find aligned.
  bool Aligned = false;
};

/// Pointer arithmetic: Base moved by Count of its elements.
struct Advance : Operation {
  Pointer Base;
  Size Count;
  /// The pointer as written.
  Site BaseAt;
};

/// A call that is not checked, but shows how much of a buffer it uses.
struct Touch {
  Site At;
  BufferRef Memory;
  Size Bytes;
  /// The call takes a count of elements, which Bytes is made from.
  bool Counts = false;
};

/// An allocation that stores its pitch in something narrower than size_t.
struct NarrowPitch : Operation {
  unsigned Bytes = 0;
  Site Argument;
  std::shared_ptr<const Transfer> Allocation;
};

/// Everything that one run from one entry point does.
struct Facts {
  std::deque<Transfer> Transfers;
  std::deque<Access> Accesses;
  std::deque<Advance> Advances;
  std::deque<Touch> Touches;
  std::deque<NarrowPitch> NarrowPitches;
  /// Memory whose address is masked or divided, as to see how it is aligned.
  llvm::DenseSet<const Buffer *> AlignmentTested;
};

} // namespace cudatidy

#endif
