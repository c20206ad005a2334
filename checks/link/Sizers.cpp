#include "link/Sizers.h"
#include "ir/Views.h"

namespace cudatidy::engine {

using ir::Node;
using ir::Op;

static const Node &withoutCasts(const Node &N) {
  return N.Kind == Op::Cast ? withoutCasts(ir::UnaryNode(N).operand()) : N;
}

/// The address that \p Value is loaded from, if it is just that.
static const Node *placeOf(const Node &Value) {
  const Node &Plain = withoutCasts(Value);
  return Plain.Kind == Op::Load ? &ir::UnaryNode(Plain).operand() : nullptr;
}

/// Sees through the locals of one function.
class Sizers::Body {
public:
  Body(const ir::Function &F, const Program &Code)
      : Code(Code), In(*Code.about(F).In) {
    ir::forEachNode(F.Body, [&](const Node &N) {
      if (N.Kind != Op::Store)
        return;
      const ir::AssignNode Store(N);
      const Node *From = placeOf(Store.source());
      if (Store.target().Kind == Op::Local)
        Values[Store.target().Value].push_back(&Store.source());
      else if (auto To = slotAt(Store.target());
               To && From && From->Kind == Op::Local)
        KeptIn[From->Value].insert(*To);
    });
  }

  std::optional<Slot> slotAt(const Node &Address) const {
    const Node &Plain = withoutCasts(Address);
    if (Plain.Kind == Op::Global) {
      const ir::Variable &Global = Code.global(Plain.Value, In);
      return Slot{Global.Key, Global.Name, /*IsGlobal=*/true};
    }
    // By where it is written, since not each instance of a template is read.
    if (Plain.Kind == Op::Member && !Plain.Of->Key.empty())
      return Slot{Plain.Of->Key.drop_until([](char C) { return C == '@'; }),
                  ir::MemberNode(Plain).field().Name};
    return std::nullopt;
  }

  std::optional<Slot> slotReadBy(const Node &Value) const {
    const Node *Place = placeOf(Value);
    return Place ? slotAt(*Place) : std::nullopt;
  }

  /// The same, also through a local that is given one value, as by `delete`.
  std::optional<Slot> slotBehind(const Node &Value) const {
    const Node *Place = placeOf(Value);
    auto Given = Place && Place->Kind == Op::Local ? Values.find(Place->Value)
                                                   : Values.end();
    return slotReadBy(Given != Values.end() && Given->second.size() == 1
                          ? *Given->second[0]
                          : Value);
  }

  /// Where what is stored at \p Address ends up.
  Slots holdersOf(const Node &Address) const {
    if (std::optional<Slot> Own = slotAt(Address))
      return {*Own};
    const Node &Plain = withoutCasts(Address);
    return Plain.Kind == Op::Local ? KeptIn.lookup(Plain.Value) : Slots();
  }

  /// The integers that \p Value is computed from. For a local that is kept in a
  /// slot, that stands.
  Slots countsIn(const Node &Value) const {
    Slots Found;
    llvm::SetVector<const Node *> Open;
    Open.insert(&Value);
    for (size_t Next = 0; Next < Open.size(); ++Next)
      ir::forEachNode(*Open[Next], [&](const Node &N) {
        if (N.Kind != Op::Load || N.Of->Kind != ir::Type::Integer)
          return;
        const Node &From = ir::UnaryNode(N).operand();
        const Slots Holders = holdersOf(From);
        Found.insert(Holders.begin(), Holders.end());
        if (From.Kind == Op::Local && Holders.empty())
          Open.insert_range(Values.lookup(From.Value));
      });
    return Found;
  }

private:
  const Program &Code;
  const ir::Module &In;
  llvm::DenseMap<int64_t, llvm::SmallVector<const Node *, 1>> Values;
  llvm::DenseMap<int64_t, Slots> KeptIn;
};

Sizers::Sizers(llvm::ArrayRef<const ir::Module *> Modules, const Program &Code)
    : Code(Code) {
  for (const ir::Module *M : Modules)
    for (const ir::Function &F : M->Functions)
      if (!F.IsDevice && !Code.about(F).IsRepeat)
        learn(F);
}

/// Whether \p Call is of an allocator, of a function that wraps one, or of one
/// that makes untyped memory from a number.
bool Sizers::allocates(const Node &Call, const ir::Module &In,
                       unsigned Depth) const {
  if (Call.Kind == Op::Api)
    return ir::ApiNode(Call).row().Does == api::Action::Allocate;
  if (Call.Kind != Op::Call)
    return false;
  if (Call.Of->Kind == ir::Type::Pointer && Call.Of->Element->Name == "void")
    return true;
  const ir::Function *Callee = Depth ? Code.function(Call.Name, In) : nullptr;
  if (!Callee || Callee->IsMethod || !Code.about(*Callee).HasChecks ||
      Code.about(*Callee).Cost > limits::CheapCallee)
    return false;
  bool Found = false;
  ir::forEachNode(Callee->Body, [&](const Node &N) {
    Found = Found || allocates(N, *Code.about(*Callee).In, Depth - 1);
  });
  return Found;
}

void Sizers::learn(const ir::Function &F) {
  const Body Text(F, Code);
  auto Derive = [&](const Slots &All, const Slots &From) {
    for (const Slot &Each : All)
      Sources[Each].insert(From.begin(), From.end());
  };
  auto Allocate = [&](llvm::ArrayRef<Node> Sizes, const Node &To, Site At,
                      api::Space Of) {
    for (const Slot &Memory : Text.holdersOf(To)) {
      Allocation &New =
          Allocations[Memory].emplace_back(Allocation{{}, At, Of});
      for (const Node &Each : Sizes)
        New.Sizes.merge(Text.countsIn(Each));
    }
  };
  ir::forEachNode(F.Body, [&](const Node &N) {
    if (N.Kind == Op::Store && N.Of->Kind == ir::Type::Integer) {
      const ir::AssignNode Store(N);
      Derive(Text.holdersOf(Store.target()), Text.countsIn(Store.source()));
    } else if (N.Kind == Op::Binary && llvm::StringRef("<=mM").contains(
                                           ir::BinaryNode(N).operation())) {
      const Slots Left = Text.countsIn(ir::BinaryNode(N).left()),
                  Right = Text.countsIn(ir::BinaryNode(N).right());
      Derive(Left, Right);
      Derive(Right, Left);
    } else if (N.Kind == Op::New) {
      Allocate(ir::NewNode(N).sizes(), ir::NewNode(N).target(), N.At,
               ir::NewNode(N).space());
    } else if (allocates(N, *Code.about(F).In, limits::AllocatorDepth)) {
      const ir::CallNode Call(N);
      const bool ReturnsIt = N.Of && N.Of->Kind == ir::Type::Pointer;
      if (ReturnsIt || !Call.arguments().empty())
        Allocate(Call.arguments(),
                 ReturnsIt ? Call.result() : Call.arguments().front(), N.At,
                 N.Kind == Op::Api ? ir::ApiNode(N).row().DstSpace
                                   : api::Space::Unknown);
    }
  });
}

Sizers::Slots Sizers::sourcesOf(Slots Found) const {
  std::vector<Slot> Open(Found.begin(), Found.end());
  for (size_t Next = 0; Next < Open.size(); ++Next)
    if (auto Known = Sources.find(Open[Next]); Known != Sources.end())
      for (const Slot &Each : Known->second)
        if (Found.insert(Each).second)
          Open.push_back(Each);
  return Found;
}

/// Whether all of one goes into the other.
bool Sizers::areRelated(const Slots &A, const Slots &B) const {
  return llvm::includes(sourcesOf(A), B) || llvm::includes(sourcesOf(B), A);
}

/// Whether \p Used may be as large as \p Memory, which has the size \p Own.
bool Sizers::mayAgree(const Slot &Memory, const Slots &Own,
                      const Slots &Used) const {
  // A global that each object stores its size in holds that of any of them.
  auto IsOfAnyObject = [&](const Slot &Each) {
    auto Known = Sources.find(Each);
    return Each.IsGlobal && !Memory.IsGlobal && !Own.begin()->IsGlobal &&
           Known != Sources.end() && Known->second.count(*Own.begin());
  };
  return Own.size() != 1 || Used.count(*Own.begin()) ||
         (areRelated(Own, Used) && !llvm::all_of(Used, IsOfAnyObject));
}

static const Node *callAt(const ir::Function &F, const Site &At) {
  const Node *Found = nullptr;
  ir::forEachNode(F.Body, [&](const Node &N) {
    if (N.Kind == Op::Api && N.At.key() == At.key() &&
        !ir::ApiNode(N).arguments().empty())
      Found = &N;
  });
  return Found;
}

bool Sizers::mayHold(const ir::Function &F, const Site &At,
                     api::Space Of) const {
  const Node *Free = callAt(F, At);
  const std::optional<Slot> Memory =
      Free ? Body(F, Code).slotBehind(ir::ApiNode(*Free).arguments()[0])
           : std::nullopt;
  auto Known = Memory ? Allocations.find(*Memory) : Allocations.end();
  return Known != Allocations.end() &&
         llvm::any_of(Known->second, [&](const Allocation &Each) {
           return Each.Of == Of || Each.Of == api::Space::Unknown;
         });
}

std::optional<BorrowedSize> Sizers::findBorrowed(const ir::Function &F,
                                                 const Site &At) const {
  const Node *Found = callAt(F, At);
  if (!Found)
    return std::nullopt;
  const Body Text(F, Code);
  const ir::ApiNode Call(*Found);
  Slots Used;
  std::vector<Slot> Sides;
  for (auto [Role, Argument] : llvm::zip(Call.row().Roles, Call.arguments()))
    if (Role == api::Role::Width) {
      Used = Text.countsIn(Argument);
    } else if (Role == api::Role::Dst || Role == api::Role::Src) {
      const std::optional<Slot> Memory = Text.slotReadBy(Argument);
      // Memory of unknown origin may well have this size.
      if (!Memory || !Allocations.count(*Memory))
        return std::nullopt;
      Sides.push_back(*Memory);
    }
  if (Sides.empty() || Used.empty())
    return std::nullopt;
  for (const Slot &Memory : Sides)
    for (const Allocation &Each : Allocations.at(Memory))
      if (mayAgree(Memory, Each.Sizes, Used))
        return std::nullopt;

  const Allocation &Own = Allocations.at(Sides[0]).front();
  for (const auto &[Memory, All] : Allocations)
    for (const Allocation &Each : All)
      if (Each.Sizes.size() == 1 && Used.count(*Each.Sizes.begin()) &&
          !mayAgree(Sides[0], Own.Sizes, Each.Sizes))
        return BorrowedSize{{Sides[0], *Own.Sizes.begin(), Own.At},
                            {Memory, *Each.Sizes.begin(), Each.At}};
  return std::nullopt;
}

} // namespace cudatidy::engine
