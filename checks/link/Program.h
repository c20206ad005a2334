// Modules linked into one program: who calls whom, and who writes what.
#ifndef CUDATIDY_LINK_PROGRAM_H
#define CUDATIDY_LINK_PROGRAM_H

#include "ir/Nodes.h"
#include "link/Disputes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy::engine {

/// Finds the one definition that a name in a module can mean.
class Linker {
public:
  explicit Linker(llvm::ArrayRef<const ir::Module *> Modules);

  struct Definition {
    const ir::Module *In = nullptr;
    const ir::Function *Function = nullptr;
    const ir::Variable *Global = nullptr;
  };
  /// Empty if there is no definition, or several that could be meant.
  Definition resolve(llvm::StringRef Key, const ir::Module &From) const;

private:
  llvm::DenseMap<const ir::Module *,
                 llvm::DenseMap<llvm::StringRef, Definition>>
      Own;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Definition, 1>> Shared;
};

class Program {
public:
  explicit Program(llvm::ArrayRef<const ir::Module *> Modules);

  struct Summary {
    const ir::Module *In = nullptr;
    llvm::SetVector<const ir::Function *> Callees;
    std::vector<const ir::Function *> Callers;
    /// Nodes in the body and in all that it calls, counted once a call.
    uint64_t Cost = 0;
    /// A finding could lie in it, or in something it calls.
    bool Relevant = false;
    /// It waits for the GPU or orders its work, or something that it calls
    /// does.
    bool Orders = false;
    /// It has a checked call or an annotation, or something that it calls has.
    bool HasChecks = false;
    /// It names a global, or something that it calls does.
    bool NamesGlobal = false;
    bool AddressTaken = false;
    /// The copies and sets in its own body.
    std::vector<Site> Moves;
    /// Its own body makes a copy.
    bool Copies = false;
    /// Its own body makes a copy or a set that is given no stream.
    bool OmitsStream = false;
    /// How many copies and sets of its own body are given one.
    unsigned QueuedMoves = 0;
    /// Many instantiations of the same template come before it.
    bool IsRepeat = false;
    /// For a kernel or an instantiation: the first with the same text and types
    /// of
    /// parameters.
    const ir::Function *Like = nullptr;

    /// Large, and with nothing to check but the memory that it uses.
    bool isMostlyArithmetic() const {
      return Cost > limits::CheapCallee && !HasChecks;
    }
  };

  const Summary &about(const ir::Function &F) const {
    return Summaries.find(&F)->second;
  }
  const ir::Function *function(llvm::StringRef Key,
                               const ir::Module &From) const {
    return Names.resolve(Key, From).Function;
  }
  const ir::Variable &global(unsigned Number, const ir::Module &From) const;
  const Disputes &disputes() const { return Disputed; }
  /// The relevant functions, in an order that does not depend on that of their
  /// definitions. Repeats come last.
  std::vector<const ir::Function *> relevant() const;
  /// Whether \p F is small, makes a copy, and is called by other files only.
  bool isWrapperForOthers(const ir::Function &F) const;
  /// Whether no code that is out of sight can fill a \p Class.
  bool seesAllUsers(const ir::Type &Class) const;
  /// Whether any function pins memory that exists already.
  bool registersMemory() const { return Registers; }
  struct StreamHabits {
    bool MakesBlocking = false, MakesNonBlocking = false;
    /// Set only if the flags are written in the call.
    Site MakesNonBlockingAt;
    bool LaunchesOnDefault = false;
    /// It tells a library's handle which stream to use.
    bool BindsLibraries = false;
    /// With a main function, the streams that it makes are all that it has.
    bool IsWhole = false;
  };
  const StreamHabits &streams() const { return Streams; }
  /// Whether code that is out of sight may call \p F.
  bool isOpen(const ir::Function &F) const;
  /// The functions that may change a class's fields, or a global.
  llvm::ArrayRef<const ir::Function *> writers(llvm::StringRef TypeKey) const;
  llvm::ArrayRef<const ir::Function *> writers(const ir::Variable &G) const;
  /// The nodes in all functions but the repeats.
  uint64_t size() const { return Nodes; }

private:
  void scan(const ir::Function &F, const ir::Node &N, bool OnlyRead);
  void scanOrder(Summary &About, const ir::Node &Call);
  void addCosts();

  std::vector<const ir::Module *> Modules;
  Linker Names;
  Disputes Disputed;
  llvm::DenseMap<const ir::Function *, Summary> Summaries;
  llvm::StringMap<std::vector<const ir::Function *>> FieldWriters;
  llvm::DenseMap<const ir::Variable *, std::vector<const ir::Function *>>
      GlobalWriters;
  uint64_t Nodes = 0;
  bool Registers = false;
  StreamHabits Streams;
};

} // namespace cudatidy::engine

#endif
