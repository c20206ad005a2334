// Which fields and globals give each buffer its size, by the program's text.
//
// This holds where the values are lost: across paths, and between functions
// that no caller in sight connects.
#ifndef CUDATIDY_LINK_SIZERS_H
#define CUDATIDY_LINK_SIZERS_H

#include "link/Program.h"
#include <map>
#include <set>

namespace cudatidy::engine {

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

/// `cudaMemset(weights, 0, biasBytes)`.
struct BorrowedSize {
  struct Allocation {
    Slot Memory, Size;
    Site At;
  };
  /// Of the memory that is used, and of that whose size is.
  Allocation Own, Other;
};

class Sizers {
public:
  Sizers(llvm::ArrayRef<const ir::Module *> Modules, const Program &Code);

  /// For the copy or set at \p At in \p F: if its size is what other memory is
  /// allocated with, and has nothing to do with that of its own.
  std::optional<BorrowedSize> findBorrowed(const ir::Function &F,
                                           const Site &At) const;

  /// Whether the field or global that the free at \p At in \p F is given may
  /// get memory of the space \p Of anywhere.
  bool mayHold(const ir::Function &F, const Site &At, api::Space Of) const;

private:
  using Slots = std::set<Slot>;
  struct Allocation {
    Slots Sizes;
    Site At;
    api::Space Of;
  };
  class Body;

  bool allocates(const ir::Node &Call, const ir::Module &In,
                 unsigned Depth) const;
  void learn(const ir::Function &F);
  Slots sourcesOf(Slots Open) const;
  bool areRelated(const Slots &A, const Slots &B) const;
  bool mayAgree(const Slot &Memory, const Slots &Own, const Slots &Used) const;

  const Program &Code;
  std::map<Slot, std::vector<Allocation>> Allocations;
  /// What each is computed from, or is compared with.
  std::map<Slot, Slots> Sources;
};

} // namespace cudatidy::engine

#endif
