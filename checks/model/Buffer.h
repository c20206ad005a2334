// Memory, and pointers into it.
#ifndef CUDATIDY_MODEL_BUFFER_H
#define CUDATIDY_MODEL_BUFFER_H

#include "api/Api.h"
#include "model/Size.h"

namespace cudatidy {

/// What a pointer's type says it points to.
struct Element {
  enum KindType : uint8_t { Data, Pointer, Container };
  /// 0 for void and for types of unknown size.
  unsigned Bytes = 0;
  KindType Kind = Data;
  llvm::StringRef Name;
  /// It is made of floating-point numbers, in which no one packs bytes.
  bool IsFloating = false;
  /// Null in evidence that was read back.
  const ir::Type *Of = nullptr;
};

/// Where the analysis got an address from. Two that it cannot trace may be one.
struct Provenance {
  enum KindType : uint8_t { Unknown, Made, Parameter, Read };
  KindType Kind = Unknown;
  /// The tick from which it is the same address.
  unsigned Since = 0;
  /// The object that it was read from or made into, and where in it.
  unsigned Holder = 0;
  int64_t Offset = 0;
  bool IsInGlobal = false;
};

/// What is true of a piece of memory all its life. What changes with time is in
/// each Pointer to it.
struct Buffer {
  enum KindType : uint8_t {
    Foreign,  ///< Made by code that is out of sight.
    Variable, ///< A local or global variable.
    Linear,   ///< Packed memory from any allocator.
    Pitched,  ///< Rows that lie Pitch bytes apart.
    Array,    ///< An opaque CUDA array.
  };

  KindType Kind = Foreign;
  /// Where it was allocated.
  api::Space Space = api::Space::Unknown;
  /// Shared by the alternatives that one run of an allocation gives.
  unsigned Birth = 0;
  /// For foreign memory, as for a Symbol.
  unsigned GivenIn = 0;
  std::string Name;
  Site At;
  /// The call that allocated it, if that is in the table.
  const api::Function *Allocator = nullptr;
  /// For an array, its texel; else what its first pointer pointed to.
  Element Holds;
  /// The whole size, padding included. Unknown for an array.
  Size Bytes;
  /// Bytes in a row if Pitched, texels if Array. An array's absent dimensions
  /// are 0; pitched memory has 1 slice unless it was allocated in 3D.
  Size Width, Rows, Slices;
  Size Pitch;
  bool Layered = false;
  /// One of several blocks that a loop allocated to fill a table of pointers.
  bool IsTableRow = false;
  bool IsGlobal = false;
  /// Known from how other objects of a plain struct are filled.
  bool IsPresumed = false;
  /// For a stream's handle: it is known to wait for the default stream, or not.
  bool IsBlocking = false, IsNonBlocking = false;
  /// It also stands for others that are like it, as in `buffers[i % 2]`.
  bool IsOneOfSeveral = false;
  /// An index that wraps round chooses among those.
  bool TakesTurns = false;
  Provenance Source;
};

using BufferRef = std::shared_ptr<const Buffer>;

enum class Life : uint8_t { Alive, MaybeFreed, Freed };

struct Pointer {
  enum StateType : uint8_t { Null, Unset, MaybeNull, Valid };
  StateType State = Null;
  /// Null if the pointer is, or if nothing is known about it.
  BufferRef Into;
  /// In bytes. Its route is the pointer's own.
  Size Offset = Polynomial();
  /// The last pointee type that was not void.
  Element To;
  /// The size of the variable or member whose address it is, or 0.
  unsigned MemberBytes = 0;
  /// The memory as it was on this path, at this moment.
  api::Space Space = api::Space::Unknown;
  Life Lives = Life::Alive;
};

} // namespace cudatidy

#endif
