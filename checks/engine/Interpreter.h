// Runs a function on symbols, and records what it does to memory.
#ifndef CUDATIDY_ENGINE_INTERPRETER_H
#define CUDATIDY_ENGINE_INTERPRETER_H

#include "engine/World.h"

namespace cudatidy::engine {

struct State {
  Store Memory;
  std::shared_ptr<const Guard> Guards;
};

/// The paths that reach a statement. Keeping a few apart keeps related values
/// together, such as an array with its width in elements.
using States = llvm::SmallVector<State, 2>;

struct Arguments;

class Interpreter {
public:
  /// Records into \p Out, if that is not null.
  Interpreter(World &W, Facts *Out);

  /// Runs \p F with nothing known about its arguments.
  States enter(const ir::Function &F);
  bool gaveUp() const { return GaveUp; }

private:
  using Node = ir::Node;
  /// The values of threadIdx, blockIdx, blockDim and gridDim.
  using Coordinates = std::array<Size, 12>;

  struct Frame {
    const ir::Function *F = nullptr;
    const ir::Module *In = nullptr;
    llvm::DenseMap<unsigned, ObjectId> Objects;
    /// The locals that have not ended, oldest first.
    std::vector<unsigned> Live;
    States Returned;
    States *Breaks = nullptr;
    States *Continues = nullptr;
    std::map<llvm::StringRef, States> Jumps;
  };

  /// A range of memory that a loop changes.
  struct Variant {
    ObjectId Object;
    int64_t Begin, End;
    /// Stands for its value, or its offset, at the start of some pass.
    const Symbol *Start = nullptr;
    /// What each pass adds to it, if that is always the same.
    Size Growth;
  };

  // Statements.cpp
  void run(const Node &N, States &Paths);
  void runOnEach(const Node &N, State &S);
  void runBlock(const Node &N, States &Paths);
  void runSwitch(const Node &N, States &Paths);
  void runStore(const Node &N, State &S);
  void runClear(const Node &N, State &S);
  void endLocals(int64_t First, States &Paths);
  ObjectId local(unsigned Number);
  bool spend(int64_t Steps);

  // Loops.cpp
  void runLoop(const Node &N, States &Paths);
  /// One pass. Leaves the paths that go round again; others join \p Exits.
  void runPass(const Node &N, States &Paths, States &Exits);
  void skimLoop(const Node &N, States &Paths);
  bool findVariants(const State &Head, const States &Back, ObjectId FirstNew,
                    std::vector<Variant> &Variants);
  void generalize(State &S, Variant &V, const Symbol *Pass,
                  unsigned Generation);
  void keepVector(State &Back, const Variant &V, States &Exits);
  void findGrowth(const States &Back, unsigned FirstSymbol, Variant &V);

  // Paths.cpp
  /// Sorts \p S into the paths on which \p Condition holds and fails.
  void split(const Node &Condition, State S, States &Yes, States &No);
  void split(const Value &Truth, const Size *Left, const Size *Right, State S,
             States &Yes, States &No);
  /// \p V as 1, 0, a comparison, or 1 minus a comparison.
  Polynomial truth(const Value &V, const Node &N);

  // Joins.cpp
  struct Meeting;
  void unite(States &Into, States More);
  void shrink(States &Paths, size_t Count);
  void join(State &Into, const State &Other);
  Value join(const Cell &A, const Cell &B, ObjectId Id, Meeting &Met);
  Polynomial join(Polynomial A, Polynomial B, const Meeting &Met);

  // Expressions.cpp
  Value evaluate(const Node &N, State &S);
  Value evaluateBinary(const Node &N, const Value &Left, const Value &Right,
                       const State &S);
  Value advance(const Node &N, Value Base, const Value &Count,
                const ir::Type *Of, const State &S);
  Value coordinate(const Node &N);
  /// An unknown integer that all paths through this statement share.
  Polynomial fresh(const Node &N);
  Size number(const Value &V, const Node &N);
  Polynomial named(const Polynomial &Shape, llvm::StringRef Name,
                   const Site &At);
  Route step(Step::KindType Kind, const Site &At, llvm::StringRef Name,
             const Polynomial &Shape, Route From = nullptr,
             Route Other = nullptr);
  Value after(Value V, Step::KindType Kind, const Site &At,
              llvm::StringRef Name = {});
  void use(const Route &Path);

  // Memory.cpp
  /// Like load, but a range that is unset or zeroed is given as such.
  Value peek(State &S, const Value &Where, const ir::Type *Of);
  Value load(State &S, const Value &Where, const ir::Type *Of);
  Value loadAnyElement(const Contents &Held, ObjectId Id, int64_t Offset);
  void write(State &S, const Value &Where, int64_t Bytes, Value V);
  Contents *focus(State &S, const Value &Where, int64_t &Offset);
  void copy(State &S, const Value &To, const Value &From, const ir::Type *Of,
            Step::KindType Kind, const Site &At, llvm::StringRef Name);
  void forget(State &S, const Value &Where, unsigned Depth = 2);
  void escape(State &S, const Value &Holder);
  /// A store may yet go through a pointer that is no longer known.
  void loseTrack(State &S, const Value &Lost);
  void forgetGlobals(State &S, bool All);
  void forgetConstants(State &S, ObjectId Id, bool OnlyZeroes);
  Pointer pointer(const Value &V, const State &S);
  void describe(Operation &Done, const Site &At, const State &S);
  void recordAccess(const Node &Address, const Value &Where, const ir::Type *Of,
                    const State &S);

  // Calls.cpp
  void runCall(const Node &N, States &Paths);
  const ir::Function *target(const Node &N, llvm::ArrayRef<Value> Values,
                             State &S);
  bool shouldInline(const Node &N, const ir::Function &Callee);
  /// \p Values holds, for each path, the result's address and the arguments.
  void invoke(const ir::Function &Callee, const Node &Call, States &Paths,
              llvm::ArrayRef<std::vector<Value>> Values);
  void runBody(States &Paths);
  /// As for invoke, with the addresses of the grid and the block at the end.
  void launch(const ir::Function &Kernel, const Node &Call, States Paths,
              std::vector<std::vector<Value>> Values);
  void callUnknown(const Node &N, llvm::ArrayRef<Value> Values, State &S,
                   bool HasCode);

  // ApiCalls.cpp
  void runApi(const Node &N, State &S);
  void gather(Arguments &Args, api::Role Role, Value V, const Node &Arg,
              State &S);
  void gatherFields(Arguments &Args, const Value &Where, const ir::Type *Record,
                    const llvm::Twine &Prefix, const Node &Arg, State &S);
  void perform(const Node &N, Arguments &Args, State &S);
  void touch(const Node &N, bool Counts, State &S);
  void launchByApi(const Node &N, Arguments &Args, State &S);
  Transfer transfer(const Node &N, Arguments &Args, State &S);
  Endpoint endpoint(Arguments &Args, bool IsSource, State &S);
  Polynomial elementBytes(const Arguments &Args, const Transfer &T);

  // Allocations.cpp
  void runNew(const Node &N, State &S);
  void allocate(const Node &N, Arguments &Args, Transfer &T, State &S);
  void describeArray(const Node &N, Arguments &Args, State &S);
  void locate(const Node &N, Arguments &Args, State &S);
  /// One object for all paths through a statement that allocate the same.
  Value create(Buffer New, const ir::Type *Of);
  void produce(State &S, const Node &N, const Value &Where, int64_t Bytes,
               Value V);

  World &W;
  /// Null while a run only finds out what changes.
  Facts *Out;
  Frame *Current = nullptr;
  Coordinates *Launch = nullptr;
  std::shared_ptr<Loop> InLoop;
  llvm::DenseSet<const ir::Function *> Active;
  /// How often a costly call was followed, in a probe or not.
  llvm::DenseMap<std::pair<const Node *, unsigned>, unsigned> Inlinings;
  llvm::DenseMap<const Node *, std::pair<unsigned, const Symbol *>> Unknowns;
  std::map<std::tuple<llvm::StringRef, ObjectId, unsigned, int64_t>, Value>
      Getters;
  llvm::SmallVector<ObjectId, 4> JustCreated;
  int64_t Budget;
  size_t MaxPaths = 8;
  unsigned Visit = 0;
  /// How many loops are being skimmed or probed, and how many are open.
  unsigned Probing = 0;
  unsigned LoopDepth = 0;
  unsigned Unrolled = 1;
  /// The paths differ in so much that keeping them apart costs too much.
  bool Drifted = false;
  bool GaveUp = false;
};

/// The values of a table call's parameters and fields, by role.
struct Arguments {
  struct Entry {
    Value Holds;
    /// Where a field is, with its type and its path from the argument.
    Value Where;
    const ir::Type *Of = nullptr;
    llvm::StringRef Path;
    Site At;
    /// The call does not read it, given its other fields.
    bool Ignored = false;
  };

  Entry *find(api::Role Role);
  const Entry *find(api::Role Role) const {
    return const_cast<Arguments *>(this)->find(Role);
  }
  Value operator[](api::Role Role) const;

  const api::Function *Row = nullptr;
  unsigned Traits = 0;
  unsigned BatchEntry = 0;
  api::Action Does = api::Action::Nothing;
  /// A struct that the call needs could not be read.
  bool Unreadable = false;
  std::vector<std::pair<api::Role, Entry>> Entries;
};

} // namespace cudatidy::engine

#endif
