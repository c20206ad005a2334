#include "evidence/Placement.h"
#include "evidence/Queries.h"
#include "ir/Nodes.h"
#include "ir/Views.h"

namespace cudatidy::evidence {

using Nodes = llvm::SmallVector<const ir::Node *>;

/// Adds the nodes from the one at \p At up to \p N, if that holds it.
static bool findWay(const ir::Node &N, const Site &At, Nodes &Way) {
  const bool Holds =
      N.At.key() == At.key() || llvm::any_of(N.Kids, [&](const ir::Node &Kid) {
        return findWay(Kid, At, Way);
      });
  if (Holds)
    Way.push_back(&N);
  return Holds;
}

/// Whether \p Test accepts an If or a Switch of \p F, and its arm that holds \p
/// At.
static bool
anyChoiceOf(const ir::Function &F, const Site &At,
            llvm::function_ref<bool(const ir::Node &, const ir::Node &)> Test) {
  Nodes Way;
  findWay(F.Body, At, Way);
  for (size_t I = 1; I < Way.size(); ++I)
    if ((Way[I]->Kind == ir::Op::If || Way[I]->Kind == ir::Op::Switch) &&
        Way[I - 1] != &Way[I]->Kids.front() && Test(*Way[I], *Way[I - 1]))
      return true;
  return false;
}

bool isInBranch(const Event &Op) {
  Site At = Op.At;
  for (const Activation *Run = Op.During; Run; At = Run->At, Run = Run->Caller)
    if (anyChoiceOf(*Run->Function, At, [](auto &, auto &) { return true; }))
      return true;
  return false;
}

static bool allocatesElsewhere(const ir::Node &Code, api::Space Than) {
  bool Found = false;
  ir::forEachNode(Code, [&](const ir::Node &N) {
    if (N.Kind == ir::Op::New)
      Found |= ir::NewNode(N).space() != Than;
    else if (N.Kind == ir::Op::Api)
      Found |= ir::ApiNode(N).row().Does == api::Action::Allocate &&
               ir::ApiNode(N).row().DstSpace != Than;
  });
  return Found;
}

static bool callsVirtually(const ir::Function &F, const Site &At) {
  bool Found = false;
  ir::forEachNode(F.Body, [&](const ir::Node &N) {
    Found |= N.Kind == ir::Op::Call && N.At.key() == At.key() &&
             ir::CallNode(N).has(ir::CallVirtual) && N.Of &&
             N.Of->Kind == ir::Type::Pointer;
  });
  return Found;
}

/// Whether \p Use's own function has shown \p B to code out of sight that could
/// not change it, as in `deviceOf(p)`.
static bool mayHaveAsked(const Buffer &B, const Event &Use, const Trace &Run) {
  return llvm::any_of(Run.all<UnseenCall>(), [&](const UnseenCall &Call) {
    return Call.During == Use.During && Call.Uses.size() == 1 &&
           !Call.Uses[0].Writes && Call.Uses[0].Where.Into.get() == &B &&
           Use.follows(Call);
  });
}

bool isPlacedByTag(const Buffer &B, const Event &Use, const Trace &Run) {
  if (mayHaveAsked(B, Use, Run) && isInBranch(Use))
    return true;
  auto All = Run.all<Transfer>();
  // Where paths meet, a buffer is made anew.
  auto Made = llvm::find_if(All, [&](const Transfer &T) {
    const Buffer *Its = T.Dst.buffer();
    return T.isAllocation() && Its && Its->Birth == B.Birth &&
           Its->At.key() == B.At.key();
  });
  if (Made == All.end())
    return false;
  const Transfer &Own = *Made;
  // The tag was unknown at the call, so the other paths were lost by chance.
  // For a copy, one wrong branch of an allocator is a finding.
  if (!llvm::isa<Transfer>(Use) && !Own.During->encloses(Use.During) &&
      llvm::any_of(All, [&](const Transfer &Other) {
        return Other.isAllocation() && Other.During == Own.During &&
               Other.Dst.buffer() && Other.Dst.buffer()->Space != B.Space &&
               Other.Dst.buffer()->Name == B.Name &&
               excludeEachOther(Other.Guards.get(), Own.Guards.get());
      }))
    return true;
  auto HasRivalArm = [&](const ir::Node &Choice, const ir::Node &Own) {
    return llvm::any_of(Choice.Kids, [&](const ir::Node &Arm) {
      return &Arm != &Own && allocatesElsewhere(Arm, B.Space);
    });
  };
  Site At = Own.At;
  for (const Activation *In = Own.During; In && !In->encloses(Use.During);
       At = In->At, In = In->Caller)
    if (anyChoiceOf(*In->Function, At, HasRivalArm) ||
        (In->Caller && callsVirtually(*In->Caller->Function, In->At)))
      return isInBranch(Use);
  return false;
}

} // namespace cudatidy::evidence
