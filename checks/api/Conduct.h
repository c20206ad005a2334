// What library calls with no row in the table do to the order of work.
#ifndef CUDATIDY_API_CONDUCT_H
#define CUDATIDY_API_CONDUCT_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace cudatidy::api {

enum class Conduct : uint8_t {
  /// It may wait for any stream that it is given, or whose owner it is given.
  Unknown,
  /// It has nothing to do with the GPU's queues.
  Idle,
  /// It waits at most for a stream or an event that is itself an argument.
  WaitsForArguments,
  /// It queues work and returns.
  Queues,
  Waits,
  /// The host reads the range between two pointers, if it is given one.
  ReadsRange,
  /// The host reads what its pointers point to, and writes through one of them.
  Reads,
  WritesFirst,
  WritesSecond,
  WritesThird,
};

/// The qualified name with which a function's key, or a call's text, begins.
llvm::StringRef calleeName(llvm::StringRef Key);
Conduct conductOf(llvm::StringRef Callee);
/// Whether a host function may be given device memory too, as MPI's may.
bool takesDeviceMemory(llvm::StringRef Callee);
/// Whether it is an atomic function that reads what its first argument holds.
bool updatesAtomically(llvm::StringRef Callee);
/// Whether it tells a library's handle which stream to use.
bool bindsStream(llvm::StringRef Callee);

enum class Handle : uint8_t { None, Stream, Mark };
/// What a pointer to the struct called \p Pointee is. A graph is a Mark.
Handle handleTo(llvm::StringRef Pointee);

} // namespace cudatidy::api

#endif
