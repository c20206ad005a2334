// Works out the addresses that a launch uses, from the PTX in the program and
// the launch's own grid and arguments.
#ifndef CUDATIDY_CONFIRM_OBSERVED_PTX_H
#define CUDATIDY_CONFIRM_OBSERVED_PTX_H

#include "confirm/observed/Recording.h"

namespace cudatidy::observed {

struct DeviceAccess {
  /// The parameter's value from which the address is computed.
  uint64_t Pointer = 0;
  uint64_t Address = 0, Bytes = 0;
  bool Writes = false;
};

struct Footprint {
  std::vector<DeviceAccess> Accesses;
  /// Each thread that was tried ran to its end, and all addresses were known.
  bool IsComplete = true;
};

/// Tries all threads of a small grid, and else those of its corner blocks. A
/// thread stops at a branch that depends on data, so each access is certain.
Footprint footprintOf(llvm::ArrayRef<llvm::StringRef> Code, const Launch &Run);

} // namespace cudatidy::observed

#endif
