// Two operations on one piece of memory, reduced to what decides their order.
#ifndef CUDATIDY_MODEL_RACE_H
#define CUDATIDY_MODEL_RACE_H

#include "api/Api.h"

namespace cudatidy {

/// Stored verdicts have these enumerators' numbers in their keys, so a new one
/// goes at the end.
struct Race {
  enum Deed : uint8_t { Copy, Batch, Set, Kernel, Host, Allocate, Free };
  enum Queue : uint8_t { Default, Blocking, NonBlocking };

  struct Party {
    Deed Does = Copy;
    /// It writes the memory that the two share; else it reads it.
    bool Writes = false;
    bool IsAsync = false;
    /// For a copy, where its other side lives.
    api::Space OtherSide = api::Space::Device;
    Queue On = Default;
  };

  enum SettingType : uint8_t {
    Plain,
    /// First is captured, and its graph is launched after Second.
    BeforeReplay,
    /// Second is called while First's stream captures.
    InCapture,
  };
  enum Tie : uint8_t { Nothing, SameStream, Mark, HostWait };

  SettingType Setting = Plain;
  api::Space Memory = api::Space::Device;
  /// 0 if the program leaves it open.
  int64_t Bytes = 0;
  Party First, Second;
  Tie Between = Nothing;
};

} // namespace cudatidy

#endif
