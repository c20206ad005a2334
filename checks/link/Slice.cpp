#include "link/Slice.h"
#include "ir/Views.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::engine {

using ir::Node;
using ir::Op;

bool holdsPointer(const ir::Type *T) {
  return T && (T->Kind == ir::Type::Pointer ||
               (T->Kind == ir::Type::Array && holdsPointer(T->Element)) ||
               llvm::any_of(T->Fields, [](const ir::Field &Each) {
                 return holdsPointer(Each.Of);
               }));
}

namespace {

bool isPartOfAddress(const Node &N) {
  return N.Kind == Op::Member || N.Kind == Op::Index || N.Kind == Op::Cast;
}

/// The local that \p Address lies in, if it is reached through no pointer.
std::optional<unsigned> localAt(const Node &Address) {
  if (isPartOfAddress(Address))
    return localAt(Address.Kids[0]);
  return Address.Kind == Op::Local ? std::optional(Address.Value)
                                   : std::nullopt;
}

bool isElement(const Node &Address) {
  return Address.Kind == Op::Index ||
         (isPartOfAddress(Address) && isElement(Address.Kids[0]));
}

bool holdsStatements(const Node &N) {
  return llvm::is_contained(
      {Op::Block, Op::If, Op::Loop, Op::Switch, Op::Defer}, N.Kind);
}

/// The position of the first kid of a compound statement that is a statement.
size_t firstStatement(const Node &N) {
  return N.Kind == Op::If || N.Kind == Op::Switch;
}

class Slicer {
public:
  Slicer(const ir::Function &F, const Program &Code)
      : F(F), Code(Code), Needed(F.Locals.size()) {}

  Node slice() {
    findAnchors(F.Body);
    for (size_t Before = -1; Before != Needed.count();) {
      Before = Needed.count();
      mark(F.Body);
    }
    return rewrite(F.Body);
  }

private:
  enum Need {
    Idle,
    /// It only leaves a loop or a switch, and matters if that does.
    Jumps,
    Kept
  };

  /// Whether \p N may use memory that the host knows. One use shows a global.
  bool reachesOut(const Node &N) {
    bool Found = false;
    forEachNode(N, [&](const Node &Part) {
      if (Part.Kind == Op::Global)
        Found |= Globals.insert(Part.Value).second;
      else if (Part.Kind == Op::Local)
        Found |= holdsPointer(F.Locals[Part.Value].Of);
      else if (Part.Kind == Op::Call)
        Found |= callReachesOut(Part);
      else
        Found |= Part.Kind == Op::Api || Part.Kind == Op::Launch;
    });
    return Found;
  }

  bool callReachesOut(const Node &Call) {
    const ir::Function *Callee = Code.function(Call.Name, *Code.about(F).In);
    return Callee &&
           (Code.about(*Callee).Relevant ||
            (Code.about(*Callee).NamesGlobal && Called.insert(Callee).second));
  }

  void findAnchors(const Node &N) {
    const bool IsCompound = holdsStatements(N);
    if (IsCompound ? firstStatement(N) && reachesOut(N.Kids[0]) : reachesOut(N))
      Anchors.insert(&N);
    if (IsCompound)
      for (const Node &Kid : llvm::drop_begin(N.Kids, firstStatement(N)))
        findAnchors(Kid);
  }

  bool isNeeded(const Node &Address) const {
    std::optional<unsigned> Local = localAt(Address);
    return Local && Needed[*Local];
  }

  Need needOf(const Node &N) const {
    if (Anchors.contains(&N))
      return Kept;
    if (holdsStatements(N)) {
      Need Most = Idle;
      for (const Node &Kid : llvm::drop_begin(N.Kids, firstStatement(N)))
        if ((Most = std::max(Most, needOf(Kid))) == Kept)
          return Kept;
      return N.Kind == Op::Loop ? Idle : Most;
    }
    if (N.Kind == Op::Break || N.Kind == Op::Continue || N.Kind == Op::Case)
      return Jumps;
    if (llvm::is_contained({Op::Goto, Op::Label, Op::Return, Op::Stop}, N.Kind))
      return Kept;
    const bool Changes = N.Kind == Op::Declare ? Needed[N.Value]
                         : ir::AssignNode::matches(N)
                             ? isNeeded(ir::AssignNode(N).target())
                             : llvm::any_of(N.Kids, [&](const Node &Kid) {
                                 return isNeeded(Kid);
                               });
    return Changes ? Kept : Idle;
  }

  /// \p Counts says whether anything depends on what lies at \p Address.
  void markAddress(const Node &Address, bool Counts) {
    if (Counts || !localAt(Address))
      return markValue(Address, /*Counts=*/true);
    for (const Node *Part = &Address; isPartOfAddress(*Part);
         Part = Part->Kids.data())
      if (Part->Kind == Op::Index)
        markValue(ir::IndexNode(*Part).count(), /*Counts=*/false);
  }

  void markValue(const Node &N, bool Counts) {
    if (N.Kind == Op::Load)
      return markAddress(N.Kids[0], N.Of->Kind == ir::Type::Pointer ||
                                        (Counts && N.Of->isScalar()));
    if (N.Kind == Op::Local)
      Needed.set(N.Value);
    // No size survives an exclusive or.
    const bool Scrambles = N.Kind == Op::Binary && N.Value == '^';
    for (const Node &Kid : N.Kids)
      markValue(Kid, Counts && !Scrambles);
  }

  void markAssignment(ir::AssignNode N) {
    const bool IsData =
        localAt(N.target()) ? !isNeeded(N.target()) : isElement(N.target());
    const bool Counts = holdsPointer(N->Of) || (!IsData && !N->Of->IsFloating);
    markAddress(N.target(), isNeeded(N.target()));
    if (N->Kind == Op::Copy)
      markAddress(N.source(), Counts);
    else
      markValue(N.source(), Counts);
  }

  void mark(const Node &N) {
    if (needOf(N) == Idle)
      return;
    if (ir::AssignNode::matches(N))
      return markAssignment(N);
    if (N.Kind == Op::Call)
      markAddress(ir::CallNode(N).result(), /*Counts=*/false);
    const size_t Values =
        holdsStatements(N) ? firstStatement(N) : N.Kids.size();
    for (size_t At = N.Kind == Op::Call; At < Values; ++At)
      markValue(N.Kids[At], /*Counts=*/true);
    // Backwards, so that one round follows a whole chain of values.
    for (const Node &Kid : llvm::reverse(llvm::drop_begin(N.Kids, Values)))
      mark(Kid);
  }

  Node rewrite(const Node &N) const {
    Node New{N.Kind, N.Value, N.Of, N.Name, N.At, {}};
    if (N.Kind == Op::Load && localAt(N.Kids[0]) && !isNeeded(N.Kids[0])) {
      New.Kind = Op::Unknown;
      if (!isElement(N.Kids[0]))
        return New;
    }
    const bool IsList = N.Kind == Op::Block || N.Kind == Op::Switch;
    for (auto [At, Kid] : llvm::enumerate(N.Kids))
      if (!IsList || At < firstStatement(N) || needOf(Kid) != Idle)
        New.Kids.push_back(rewrite(Kid));
    return New;
  }

  const ir::Function &F;
  const Program &Code;
  llvm::BitVector Needed;
  /// The statements that are kept for their own sake.
  llvm::DenseSet<const Node *> Anchors;
  llvm::DenseSet<int64_t> Globals;
  llvm::DenseSet<const ir::Function *> Called;
};

} // namespace

Node sliceOf(const ir::Function &F, const Program &Code) {
  return Slicer(F, Code).slice();
}

} // namespace cudatidy::engine
