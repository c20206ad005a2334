// Runs a function on symbols, and records what it does to memory.
#ifndef CUDATIDY_ENGINE_INTERPRETER_H
#define CUDATIDY_ENGINE_INTERPRETER_H

#include "engine/Analysis.h"
#include "engine/Resources.h"

namespace cudatidy::engine {

/// All that is known on one path.
struct State {
  Store Memory;
  std::shared_ptr<const Guard> Guards;
  Resources Held;
  const History *Past = nullptr;
};

/// The paths that reach a statement. Keeping a few apart keeps related values
/// together, such as an array with its width in elements.
using States = llvm::SmallVector<State, 2>;

/// What a launch is given on one path.
struct LaunchValues {
  std::vector<Value> Arguments;
  /// The first two are addresses.
  Value Grid, Block, SharedBytes, Stream;
  Site StreamAt = {};
};

/// Knows control flow and memory. What library calls do is Analysis::CallApi's.
class Interpreter {
public:
  using Node = ir::Node;

  /// Records into \p Record, if that is not null.
  Interpreter(World &W, Trace *Record);

  /// Runs \p F with nothing known about its arguments.
  States enter(const ir::Function &F);
  bool gaveUp() const { return GaveUp; }
  /// Why some work was left undone; empty if none was.
  llvm::StringRef dropped() const { return Dropped; }

  // The rest of what is public serves the semantics of calls.
  World &world() { return W; }
  void drop(llvm::StringRef Why);

  // Expressions.cpp
  Value evaluate(const Node &N, State &S);
  /// For a node that is evaluated for the record elsewhere.
  Value evaluateAgain(const Node &N, State &S);
  /// An unknown integer that all paths through this statement share.
  Polynomial fresh(const Node &N);
  Polynomial unknownAt(const Value &Where, const Node &Load);
  Route step(Step::KindType Kind, const Site &At, llvm::StringRef Name,
             const Polynomial &Shape, Route From = nullptr,
             Route Other = nullptr, const ir::Type *Of = nullptr,
             ObjectId Source = 0);
  /// \p V with one more step on its route.
  Value after(Value V, Step::KindType Kind, const Site &At,
              llvm::StringRef Name = {}, const ir::Type *Of = nullptr,
              ObjectId Source = 0);
  void use(const Route &Path);

  // Memory.cpp
  /// Like load, but a range that is unset or zeroed is given as such.
  Value peek(State &S, const Value &Where, const ir::Type *Of);
  Value load(State &S, const Value &Where, const ir::Type *Of);
  void write(State &S, const Value &Where, int64_t Bytes, Value V);
  void copy(State &S, const Value &To, const Value &From, const ir::Type *Of,
            Step::KindType Kind, const Site &At, llvm::StringRef Name);
  void forget(State &S, const Value &Where,
              unsigned Depth = limits::UnseenIndirections);
  void forgetConstants(State &S, ObjectId Id, bool OnlyZeroes);
  /// One object for all paths through a statement that allocate the same.
  Value create(Buffer New, const ir::Type *Of);

  // Events.cpp
  bool isRecording() const { return Record; }
  /// An event of this sort that happens here and now.
  template <class Sort> Sort begin(const Site &At, const State &S) const {
    Sort New;
    describe(New, At, S);
    return New;
  }
  template <class Sort> Sort *record(Sort Done, State &S) {
    return Record ? &Record->add(std::move(Done), S.Past) : nullptr;
  }
  Pointer pointer(const Value &V, const State &S);
  void noteLocated(const Value &Variable);
  std::shared_ptr<const Loop> loop() const { return InLoop; }

  // Ordering.cpp
  Stream stream(const Value &V, const State &S, const Site &At = {});
  /// The host, or the kernel that is running, reads or writes at \p Where.
  void recordUse(const Site &At, const Value &Where, const Size &Bytes,
                 bool Writes, State &S, bool IsAtomic = false);

  // Calls.cpp
  /// \p Kernel is null if it is out of sight.
  void launch(const ir::Function *Kernel, ir::CallNode Call,
              llvm::MutableArrayRef<State> Paths,
              llvm::ArrayRef<LaunchValues> Given);

private:
  /// The values of threadIdx, blockIdx, blockDim and gridDim.
  using Coordinates = std::array<Size, 12>;

  /// Where a break or a continue leads.
  struct Exit {
    States *Paths = nullptr;
    /// How many deferred statements stay pending.
    size_t Deferred = 0;
  };

  struct Frame {
    const ir::Function *F = nullptr;
    const ir::Module *In = nullptr;
    /// Null unless this run is recorded.
    Activation *Run = nullptr;
    llvm::DenseMap<unsigned, ObjectId> Objects;
    /// The locals that have not ended, oldest first.
    std::vector<unsigned> Live;
    /// The destructors' calls that are pending, oldest first.
    std::vector<const Node *> Deferred;
    States Returned;
    Exit Breaks, Continues;
    std::map<llvm::StringRef, States> Jumps;
  };

  /// What a costly callee was once run on.
  struct Question {
    std::vector<Value> Values;
    Store Memory;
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
  void runBlock(ir::BlockNode N, States &Paths);
  void runSwitch(ir::SwitchNode N, States &Paths);
  void runStore(ir::AssignNode N, State &S);
  void runClear(ir::ClearNode N, State &S);
  void runNew(ir::NewNode N, State &S);
  void runDeferred(size_t From, States &Paths);
  Exit exitTo(States &Paths) const {
    return {&Paths, Current->Deferred.size()};
  }
  void endLocals(int64_t First, States &Paths);
  ObjectId local(unsigned Number);
  bool spend(int64_t Steps);

  // Loops.cpp
  void runLoop(ir::LoopNode N, States &Paths);
  /// One pass. Leaves the paths that go round again; others join \p Exits.
  void runPass(ir::LoopNode N, States &Paths, States &Exits);
  void skimLoop(ir::LoopNode N, States &Paths);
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
  /// Joins all but the memory and the guards.
  void joinCourse(State &Into, const State &Other);
  Value join(const Cell &A, const Cell &B, ObjectId Id, Meeting &Met);
  Polynomial join(Polynomial A, Polynomial B, const Meeting &Met);
  void keepProducts(State &Into, Meeting &Met);

  // Expressions.cpp
  Value evaluateBinary(const Node &N, const Value &Left, const Value &Right,
                       State &S);
  Value evaluateCast(ir::UnaryNode N, State &S);
  Value advance(const Node &N, Value Base, const Value &Count,
                const ir::Type *Of, State &S);
  /// Tells the step that just put \p V at \p Offset from \p Where which local
  /// that is.
  void noteHolder(const Value &V, const Value &Where, int64_t Offset);
  Value coordinate(const Node &N);
  Size number(const Value &V, const Node &N);
  Polynomial named(const Polynomial &Shape, llvm::StringRef Name,
                   const Site &At);

  // Memory.cpp
  Value loadAnyElement(const State &S, const Contents &Held, ObjectId Id,
                       int64_t Offset);
  Contents *focus(State &S, const Value &Where, int64_t &Offset);
  /// A store may yet go through a pointer that is no longer known.
  void loseTrack(State &S, const Value &Lost);
  void forgetGlobals(State &S, bool All);

  // Events.cpp
  void describe(Event &Done, const Site &At, const State &S) const;
  void recordAccess(const Node &Address, const Value &Where, const ir::Type *Of,
                    State &S);
  void recordScopeEnd(ObjectId Id, State &S);
  void recordSharedSize(const Launch &Queued, const Value &Bytes, State S);

  // Ordering.cpp
  bool isTakenToBlock(const Buffer &Handle) const;
  void recordStreamGiven(State &S);
  void recordArguments(Launch &Queued, ir::CallNode Call,
                       llvm::ArrayRef<Value> Arguments, const State &S);
  void recordBackEdge(std::shared_ptr<const Loop> Of, unsigned First,
                      const State &Again, const States &Exits);
  /// Notes that the vector of type \p Of at \p From is copied or moved.
  void handOn(const Value &From, const ir::Type *Of, State &S);
  void recordEndOfData(ObjectId Vector, State &S);

  // UnseenCalls.cpp
  /// \p Callee is null if it is out of sight.
  void recordUnseenCall(ir::CallNode N, const ir::Function *Callee,
                        llvm::ArrayRef<Value> Arguments, State &S);
  /// For code that could not be read, and that names \p Named.
  void recordUnseenMention(const Value &Named, State &S);
  void addGiven(UnseenCall &Call, Value V, bool Writes, const Site &At,
                State &S);

  // Kernels.cpp
  bool isOneInstanceTooMany(const ir::Function &Callee,
                            llvm::ArrayRef<State> Paths,
                            llvm::ArrayRef<std::vector<Value>> Values);
  bool isGivenPitch(llvm::ArrayRef<State> Paths,
                    llvm::ArrayRef<std::vector<Value>> Values) const;
  /// On the device: whether any argument leads beyond the kernel's variables.
  bool isGivenHostsMemory(llvm::ArrayRef<Value> Arguments) const;
  const Node &bodyOf(const ir::Function &F);

  // Calls.cpp
  void runCall(ir::CallNode N, States &Paths);
  void runLaunch(ir::LaunchNode N, States &Paths);
  /// A Code value, or an unknown one.
  Value target(ir::CallNode N, llvm::ArrayRef<Value> Arguments, State &S);
  /// \p Values is as for invoke.
  bool shouldFollow(const Node &N, const ir::Function &Callee,
                    llvm::ArrayRef<State> Paths,
                    llvm::ArrayRef<std::vector<Value>> Values);
  /// Whether a call has nothing to show that \p Earlier had not.
  bool repeats(const Question &Earlier, llvm::ArrayRef<Value> Values,
               const Store &Memory);
  /// \p Values holds, for each path, the result's address and the arguments.
  void invoke(const ir::Function &Callee, ir::CallNode Call, States &Paths,
              llvm::ArrayRef<std::vector<Value>> Values);
  Frame frameFor(const ir::Function &F, const Site &Call);
  void runBody(States &Paths);
  void useAll(const Value &Argument, const State &S);
  void callUnknown(ir::CallNode N, llvm::ArrayRef<Value> Values, State &S,
                   bool HasCode);

  World &W;
  /// Null while a run only finds out what changes.
  Trace *Record;
  Frame *Current = nullptr;
  /// Null on the host.
  Coordinates *Thread = nullptr;
  /// A large kernel is running, of which only the addresses matter.
  bool Skims = false;
  /// The steps that each such kernel has taken, with its like instantiations.
  llvm::DenseMap<const ir::Function *, int64_t> Skimmed;
  /// The value of Spent at which the skimming in hand ends.
  int64_t SkimsUntil = limits::StepsOfOneKernel;
  /// Those that have been followed, by the one that they are like.
  llvm::DenseMap<const ir::Function *,
                 llvm::SmallVector<const ir::Function *, 4>>
      Instances;
  /// The launch that is being followed, once for each path.
  llvm::SmallVector<Launch *, 2> Running;
  const ir::Function *Root = nullptr;
  /// The `extern __shared__` array that the running kernel has named, if any.
  Value DynamicShared;
  unsigned LastUnseen = 0;
  std::shared_ptr<Loop> InLoop;
  llvm::DenseSet<const ir::Function *> Active;
  /// How often a costly call was followed, in a probe or not.
  llvm::DenseMap<std::pair<const Node *, unsigned>, unsigned> Followed;
  llvm::DenseMap<const ir::Function *, std::vector<Question>> Asked;
  llvm::DenseMap<const Node *, std::pair<unsigned, const Symbol *>> Unknowns;
  /// The unknown integers that the statement of tick UnknownsReadAt has read.
  llvm::SmallVector<std::pair<Value, Polynomial>, 4> UnknownsRead;
  unsigned UnknownsReadAt = 0;
  std::map<std::tuple<llvm::StringRef, ObjectId, unsigned, int64_t>, Value>
      Getters;
  llvm::SmallVector<ObjectId, 4> JustCreated;
  const int64_t Budget;
  int64_t Spent = 0;
  size_t MaxPaths = limits::HostPaths;
  /// The tick of the statement that is being run.
  unsigned Now = 0;
  /// How many loops are being skimmed or probed, and how many are open.
  unsigned Probing = 0;
  unsigned LoopDepth = 0;
  unsigned Unrolled = 1;
  /// The paths differ in so much that keeping them apart costs too much.
  bool Diverged = false;
  bool GaveUp = false;
  llvm::StringRef Dropped;
};

} // namespace cudatidy::engine

#endif
