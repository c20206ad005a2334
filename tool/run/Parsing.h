// Runs front ends in workers, behind the cache.
#ifndef CUDATIDY_RUN_PARSING_H
#define CUDATIDY_RUN_PARSING_H

#include "parse/Job.h"
#include "project/Options.h"
#include "run/Families.h"
#include "support/Cache.h"
#include "support/Shelf.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudatidy {

/// A front end's answer. Its module is mapped from the cache, or else has been
/// moved to the shelf.
struct Shelved : Parsed {
  std::optional<Shelf::Slot> Moved;
};

std::string cacheKeyOf(const Prelude &Start);
std::string cacheKeyOf(const Job &Work);

class Parsing {
public:
  Parsing(const Options &Asked, Cache &Store, Shelf &Room)
      : Asked(Asked), Store(Store), Room(Room) {}

  /// One result for each job. If it has no module, its one error says why.
  std::vector<Shelved> run(llvm::ArrayRef<Job> Jobs);
  /// Whether \p Work would cost no parse.
  bool isCached(const Job &Work);

  unsigned Parses = 0, CacheHits = 0;

private:
  size_t familySize(size_t Jobs) const;
  /// \p Round is the number of jobs in hand.
  bool pays(llvm::ArrayRef<Job *> Users, size_t Round);
  std::vector<Prelude> choosePreludes(llvm::MutableArrayRef<Job> Jobs);
  void precompileFor(llvm::MutableArrayRef<Job> Jobs);
  std::vector<Family> plan(llvm::ArrayRef<Job> Jobs) const;
  /// Gives the numbers of the jobs that their families could not finish.
  std::vector<size_t>
  runFamilies(llvm::ArrayRef<Job> Jobs, llvm::ArrayRef<Family> Families,
              llvm::function_ref<void(size_t, llvm::Expected<llvm::StringRef>)>
                  Keep) const;
  Shelved shelve(Parsed Result);

  const Options &Asked;
  Cache &Store;
  Shelf &Room;
  /// By their keys in the cache.
  llvm::StringMap<Product> Preludes;
  /// How many jobs have asked for each that is not there.
  llvm::StringMap<unsigned> Demand;
};

} // namespace cudatidy

#endif
