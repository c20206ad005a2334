// What a finding rests on, for a GPU to try.
#ifndef CUDATIDY_MODEL_EVIDENCE_H
#define CUDATIDY_MODEL_EVIDENCE_H

#include "model/Event.h"
#include "model/Race.h"
#include <variant>

namespace cudatidy {

struct Pool;

/// The lines to which a compiler may ascribe a call or an access.
struct SourceLines {
  std::string Path;
  unsigned First = 0, Last = 0;
  bool OnDevice = false;
};
/// Where something happens, and then each call that leads there.
using CallChain = std::vector<SourceLines>;

/// The faulty operation and its correction.
///
/// Each side has its own buffers, so a faulty allocation differs in them. For
/// a faulty Advance, the Access is the element that the moved pointer names.
struct Evidence {
  enum OutcomeType : uint8_t {
    Fails,     ///< Wrong data or an error.
    Tolerated, ///< Forbidden by the documentation, let through by the driver.
    Slow,      ///< Right data, slowly.
    Caution,   ///< Expected to work; reported only under Strict.
  };
  using Operation = std::variant<Transfer, Access, NarrowPitch, Race>;

  /// What a witness sets up and looks at. All but the first need no layout.
  enum SceneType : uint8_t {
    Layout,    ///< Which bytes the operation moves or reaches.
    SetValue,  ///< What the elements hold after a set.
    Symbol,    ///< How a device variable is named.
    Narrowing, ///< A size that passes through an integer of ElementBytes.
    Lifetime,  ///< A free, or a use of memory that may be freed.
    Reach,     ///< Whether the host or a kernel can read the memory.
    Overwrite, ///< Whether the data of an earlier copy is still there.
    Result,    ///< Where an allocator stores its pointer.
  };

  Operation Written, Corrected;
  OutcomeType Expected = Fails;
  /// The operations that the fault needs, in the order in which they came.
  std::vector<Operation> Earlier = {};
  SceneType Scene = Layout;
  /// Where a run of the program shows the operation, and its partner in a race
  /// or the call that gets its pointer.
  CallChain Site = {}, OtherSite = {};
  /// For an access, where its memory is allocated, if that is in sight.
  CallChain Allocation = {};
  /// The symbols and names, once the evidence has been read back.
  std::shared_ptr<const Pool> Owned = nullptr;
};

/// Keeps the values, and leaves out what points into the program: sites,
/// routes, functions and histories.
std::string serialize(const Evidence &Proof);
/// Evidence that owns all it refers to, or null if the bytes hold none.
std::shared_ptr<const Evidence> deserializeEvidence(llvm::StringRef Bytes);

/// A hash of the calls, memory and sizes. It does not change with names, places
/// or the release, since users store verdicts under it.
std::string keyOf(const Evidence &Proof);

} // namespace cudatidy

#endif
