// Which fields and globals give each buffer its size, by the program's text.
//
// This holds where the values are lost: across paths, and between functions
// that no caller in sight connects.
#ifndef CUDATIDY_LINK_SIZERS_H
#define CUDATIDY_LINK_SIZERS_H

#include "ir/Module.h"
#include <map>
#include <set>

namespace cudatidy::engine {

class Program;
using ir::Slot;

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

  /// Changes when an answer about a call in \p F does.
  uint64_t hashAnswers(const ir::Function &F) const;

private:
  using Slots = ir::SizeFacts::Slots;
  using Allocation = ir::SizeFacts::Allocation;
  using Use = ir::SizeFacts::Use;

  bool wrapsAllocator(uint64_t Key, const ir::Module &From,
                      unsigned Depth) const;
  const Use &useAt(const ir::Function &F, const Site &At) const;
  llvm::ArrayRef<const Allocation *> allocationsOf(const Slot &Memory) const;
  const std::set<Slot> &sourcesOf(const Slot &Result) const;
  bool goInto(const Slots &Parts, const Slots &Whole) const;
  bool mayAgree(const Slot &Memory, const Slots &Own, const Slots &Used) const;
  std::optional<BorrowedSize> findBorrowed(const Use &Call) const;

  const Program &Code;
  std::map<Slot, std::vector<const Allocation *>> Allocations;
  /// What each is computed from, or is compared with.
  std::map<Slot, std::set<Slot>> Sources;
  /// The same through any number of steps, for those that were asked about.
  mutable std::map<Slot, std::set<Slot>> AllSources;
};

} // namespace cudatidy::engine

#endif
