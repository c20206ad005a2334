// Modules linked into one program: who calls whom, and who writes what.
#ifndef CUDATIDY_LINK_PROGRAM_H
#define CUDATIDY_LINK_PROGRAM_H

#include "ir/Nodes.h"
#include "link/Disputes.h"
#include "link/Linker.h"
#include "link/Questions.h"
#include "link/Sizers.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::engine {

/// It is made from digests alone, and unpacks a function as it hands it to a
/// run. All that a run learns here must be a Question or part of hashTraits(),
/// or the run would be reused after an edit that changes it.
class Program {
public:
  explicit Program(llvm::ArrayRef<const ir::Module *> Modules);

  struct Summary {
    const ir::Module *In = nullptr;
    /// Which function it is, before and after an edit.
    uint64_t Id = 0;
    llvm::SmallVector<const ir::Function *, 0> Callees, Callers;
    /// Nodes in the body and in all that it calls, counted once a call.
    uint64_t Cost = 0;
    /// A finding could lie in it, or in something it calls.
    bool Relevant = false;
    /// These are as in its digest, or in that of something it calls.
    bool Orders = false, HasChecks = false, NamesGlobal = false;
    bool AddressTaken = false;
    /// Many instantiations of the same template come before it.
    bool IsRepeat = false;
    /// For a kernel or an instantiation: the first with the same text and types
    /// of parameters.
    const ir::Function *Like = nullptr;

    /// Large, and with nothing to check but the memory that it uses.
    bool isMostlyArithmetic() const {
      return Cost > limits::CheapCallee && !HasChecks;
    }
  };

  const Summary &about(const ir::Function &F) const {
    return Summaries.find(&F)->second;
  }
  const Linker &names() const { return Names; }
  const ir::Function *withId(uint64_t Id) const { return ById.lookup(Id); }
  /// Null unless some function writes it.
  const ir::Variable *globalWithHash(uint64_t Hash) const {
    return Written.lookup(Hash);
  }
  /// The relevant functions, in an order that does not depend on that of their
  /// definitions. Repeats come last.
  std::vector<const ir::Function *> relevant() const;
  /// Whether \p F is small, makes a copy, and is called by other files only.
  bool isWrapperForOthers(const ir::Function &F) const;
  /// Whether code that is out of sight may call \p F.
  bool isOpen(const ir::Function &F) const;
  /// The nodes in all functions but the repeats.
  uint64_t size() const { return Nodes; }

  // Answers.cpp has the questions, and the traits.
  const ir::Function &entryPoint(const ir::Function &F) const;
  const ir::Function *function(llvm::StringRef Key,
                               const ir::Module &From) const;
  const ir::Variable &global(unsigned Number, const ir::Module &From) const;
  /// The functions that may change a class's fields, or a global.
  llvm::ArrayRef<const ir::Function *> writers(const Question &Q) const;
  /// Whether \p Class has writers, and all of its methods are in sight.
  bool isSealed(const ir::Type &Class) const;
  /// Whether any writer of \p Class is relevant.
  bool meetsCuda(const ir::Type &Class) const;
  /// Whether no code that is out of sight can fill a \p Class.
  bool seesAllUsers(const ir::Type &Class) const;
  const Sizers &sizers() const;
  uint64_t hashAnswer(const Question &Q) const;
  mutable Questions Asked;

  const Disputes &disputes() const { return Disputed; }
  /// Whether any function pins memory that exists already.
  bool registersMemory() const { return Registers; }
  const ir::StreamHabits &streams() const { return Streams; }
  /// With a main function, the streams that it makes are all that it has.
  bool hasMain() const { return HasMain; }
  uint64_t hashTraits() const;

private:
  using Writers =
      llvm::DenseMap<uint64_t, llvm::SmallVector<const ir::Function *, 1>>;

  void addSummaries();
  void link(const ir::Function &F, bool HasCallTable);
  void addCosts();
  const ir::Variable &definitionOf(unsigned Global,
                                   const ir::Module &From) const;
  llvm::ArrayRef<const ir::Function *> writersFor(const Question &Q) const;
  uint64_t ask(const Question &Q) const;
  uint64_t hashAnswer(const ir::Function &F) const;

  std::vector<const ir::Module *> Modules;
  /// The nameHash() of each one's path.
  llvm::DenseMap<const ir::Module *, uint64_t> PathHashes;
  llvm::DenseMap<uint64_t, const ir::Module *> ByPath;
  Linker Names;
  Disputes Disputed;
  llvm::DenseMap<const ir::Function *, Summary> Summaries;
  llvm::DenseMap<uint64_t, const ir::Function *> ById;
  /// By the nameHash() of a class's key, and by a global's hash.
  Writers FieldWriters, GlobalWriters;
  llvm::DenseMap<uint64_t, const ir::Variable *> Written;
  mutable std::optional<Sizers> SizesOfBuffers;
  uint64_t Nodes = 0;
  bool Registers = false, HasMain = false;
  ir::StreamHabits Streams;
};

} // namespace cudatidy::engine

#endif
