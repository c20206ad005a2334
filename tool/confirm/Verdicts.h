// The verdicts that a bundle's run wrote.
#ifndef CUDATIDY_CONFIRM_VERDICTS_H
#define CUDATIDY_CONFIRM_VERDICTS_H

#include "confirm/Witness.h"
#include "llvm/Support/Error.h"

namespace cudatidy::confirm {

struct Verdict {
  enum KindType : uint8_t {
    Confirmed,
    Latent,
    Tolerated,
    Refuted,
    Inconclusive
  };
  KindType Kind = Inconclusive;
  /// What the run showed, or why it showed nothing.
  std::string Evidence;
  /// The finding has a witness, and the results hold no run of it.
  bool IsOutOfDate = false;
};

/// "confirmed", "latent" and so on.
llvm::StringRef nameOf(Verdict::KindType Kind);

struct Verdicts {
  struct Entry {
    std::string Check, Fingerprint;
    /// Empty in version 1, where the fingerprint alone names the finding.
    std::string Claim;
    Verdict Said;
  };

  std::string Gpu, Driver, Toolkit;
  std::vector<Entry> Entries;

  static llvm::Expected<Verdicts> parse(llvm::StringRef Json);

  /// A result counts only for the very evidence that was tried.
  Verdict verdictFor(const Witness &W) const;
  /// \p F must still have its Proof.
  Verdict verdictFor(const Finding &F) const {
    return verdictFor(makeWitness(F));
  }
};

} // namespace cudatidy::confirm

#endif
