// Any event that uses memory, as the order of work sees it.
#ifndef CUDATIDY_EVIDENCE_WORK_H
#define CUDATIDY_EVIDENCE_WORK_H

#include "model/Event.h"
#include "model/Race.h"

namespace cudatidy::evidence {

/// A part of a buffer that is read or written.
struct Region {
  const Buffer *Memory = nullptr;
  /// In bytes. Either may be unknown.
  Polynomial Begin = Polynomial::invalid(), Bytes = Polynomial::invalid();
  bool Writes = false;
  bool IsWhole = false;
  /// Where the memory lives, as far as that is known.
  api::Space Space = api::Space::Unknown;
  /// It is a copy's side on the host, pinned or not.
  bool IsHostSide = false;
  /// A kernel or a library gets this pointer, and may use any part after it.
  bool IsOnlyArgument = false;
  /// The event that names it. For a graph, that is one that was captured.
  const Event *By = nullptr;
};

struct Work {
  const Event *Op = nullptr;
  Race::Deed Does = Race::Host;
  /// Unknown for what the host does itself.
  Stream On = {Stream::Unknown, nullptr};
  llvm::SmallVector<Region, 2> Regions;
  /// It may still be running when its call has returned.
  bool IsQueued = false;
  /// Its call waits for the earlier work of its stream, or of all streams.
  bool WaitsForStream = false, WaitsForAll = false;
  bool IsAsyncCall = false;
  /// For a copy: where its sides live. Unknown if that may be the device.
  api::Space From = api::Space::Unknown, To = api::Space::Unknown;
  /// It goes into a graph, and does not run here.
  bool IsCaptured = false;

  bool isOnHost() const { return Does == Race::Host; }
  bool isCopyOrSet() const { return Does <= Race::Set; }
  bool isDownload() const;
  /// A download that the driver finishes before its call returns.
  bool mayDownloadToPageable() const;
  const Transfer *transfer() const { return llvm::dyn_cast<Transfer>(Op); }
};

/// Nothing if \p Op neither uses memory nor takes a place in a stream.
std::optional<Work> workOf(const Event &Op);

/// Whether the two are known to have a byte in common, in some pass of the
/// loops that they lie in.
bool overlap(const Region &A, const Region &B);
/// The same, if the two are in the same one of the buffers that theirs may be.
bool overlapIfSame(const Region &A, const Region &B);
/// Whether one writes what the other reads or writes.
bool shareMemory(const Work &A, const Work &B);
bool isKnownToBePartial(const Region &R);
/// Whether \p R is the same memory in each pass of \p Loop.
bool staysPut(const Region &R, const BackEdge &Loop);

} // namespace cudatidy::evidence

#endif
