// Reads from one function's text what link/Sizers.h puts together.
#include "ir/Nodes.h"
#include "ir/Views.h"
#include "link/Digesting.h"
#include "llvm/ADT/SetVector.h"
#include <map>
#include <set>

namespace cudatidy::ir {
namespace {

using Slots = std::set<Slot>;

SizeFacts::Slots listOf(const Slots &All) { return {All.begin(), All.end()}; }

const Node &withoutCasts(const Node &N) {
  return N.Kind == Op::Cast ? withoutCasts(UnaryNode(N).operand()) : N;
}

/// The address that \p Value is loaded from, if it is just that.
const Node *placeOf(const Node &Value) {
  const Node &Plain = withoutCasts(Value);
  return Plain.Kind == Op::Load ? &UnaryNode(Plain).operand() : nullptr;
}

/// Sees through the locals of one function.
class Body {
public:
  Body(const Function &F, const Module &In) : In(In) {
    forEachNode(F.Body, [&](const Node &N) {
      if (N.Kind != Op::Store)
        return;
      const AssignNode Store(N);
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
      const Variable &Global = In.Globals[Plain.Value];
      return Slot{Global.Key, Global.Name, /*IsGlobal=*/true};
    }
    // By where it is written, since not each instance of a template is read.
    if (Plain.Kind == Op::Member && !Plain.Of->Key.empty())
      return Slot{Plain.Of->Key.drop_until([](char C) { return C == '@'; }),
                  MemberNode(Plain).field().Name};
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
      forEachNode(*Open[Next], [&](const Node &N) {
        if (N.Kind != Op::Load || N.Of->Kind != Type::Integer)
          return;
        const Node &From = UnaryNode(N).operand();
        const Slots Holders = holdersOf(From);
        Found.insert(Holders.begin(), Holders.end());
        if (From.Kind == Op::Local && Holders.empty())
          Open.insert_range(Values.lookup(From.Value));
      });
    return Found;
  }

private:
  const Module &In;
  llvm::DenseMap<int64_t, llvm::SmallVector<const Node *, 1>> Values;
  llvm::DenseMap<int64_t, Slots> KeptIn;
};

/// Whether \p N calls an allocator, or what makes untyped memory from a number.
bool allocates(const Node &N) {
  return N.Kind == Op::Api
             ? ApiNode(N).row().Does == api::Action::Allocate
             : N.Kind == Op::Call && N.Of->Kind == Type::Pointer &&
                   N.Of->Element->Name == "void";
}

void addAllocation(const Node &N, const Body &Text, SizeFacts &Out) {
  auto Add = [&](llvm::ArrayRef<Node> Sizes, const Node &To, api::Space Of) {
    const Slots Memory = Text.holdersOf(To);
    if (Memory.empty())
      return;
    Slots Counts;
    for (const Node &Each : Sizes)
      Counts.merge(Text.countsIn(Each));
    Out.Allocations.push_back(
        {listOf(Memory), listOf(Counts), N.At, Of,
         N.Kind == Op::New || allocates(N) ? 0 : nameHash(N.Name)});
  };
  if (N.Kind == Op::New)
    return Add(NewNode(N).sizes(), NewNode(N).target(), NewNode(N).space());
  const CallNode Call(N);
  const bool ReturnsIt = N.Of && N.Of->Kind == Type::Pointer;
  if (ReturnsIt || !Call.arguments().empty())
    Add(Call.arguments(), ReturnsIt ? Call.result() : Call.arguments().front(),
        N.Kind == Op::Api ? ApiNode(N).row().DstSpace : api::Space::Unknown);
}

void addSources(const Function &F, const Body &Text, SizeFacts &Out) {
  std::map<Slot, Slots> Sources;
  auto Derive = [&](const Slots &All, const Slots &From) {
    for (const Slot &Each : All)
      if (!From.empty())
        Sources[Each].insert(From.begin(), From.end());
  };
  forEachNode(F.Body, [&](const Node &N) {
    if (N.Kind == Op::Store && N.Of->Kind == Type::Integer) {
      if (const Slots To = Text.holdersOf(AssignNode(N).target()); !To.empty())
        Derive(To, Text.countsIn(AssignNode(N).source()));
    } else if (N.Kind == Op::Binary &&
               llvm::StringRef("<=mM").contains(BinaryNode(N).operation())) {
      const Slots Left = Text.countsIn(BinaryNode(N).left()),
                  Right = Text.countsIn(BinaryNode(N).right());
      Derive(Left, Right);
      Derive(Right, Left);
    } else if (N.Kind == Op::New || N.Kind == Op::Call || allocates(N)) {
      addAllocation(N, Text, Out);
    }
  });
  for (const auto &[To, From] : Sources)
    Out.Relations.emplace_back(To, listOf(From));
}

SizeFacts::Use useBy(ApiNode Call, const Body &Text) {
  SizeFacts::Use Found;
  Found.At = Call->At;
  if (std::optional<Slot> First = Text.slotBehind(Call.arguments()[0]))
    Found.First = {*First};
  for (auto [Role, Argument] : llvm::zip(Call.row().Roles, Call.arguments()))
    if (Role == api::Role::Width) {
      Found.Counts = listOf(Text.countsIn(Argument));
    } else if (Role == api::Role::Dst || Role == api::Role::Src) {
      const std::optional<Slot> Memory = Text.slotReadBy(Argument);
      if (!Memory) {
        Found.Sides.clear();
        break;
      }
      Found.Sides.push_back(*Memory);
    }
  return Found;
}

} // namespace

SizeFacts sizeFactsOf(const Function &F, const Module &In) {
  SizeFacts Out;
  // All the calls in a macro have one place, for which the last stands.
  std::map<Site::Key, const Node *> Calls;
  forEachNode(F.Body, [&](const Node &N) {
    Out.Allocates |= allocates(N);
    if (N.Kind == Op::Api && !ApiNode(N).arguments().empty())
      Calls[N.At.key()] = &N;
  });
  if (F.IsDevice && Calls.empty())
    return Out;
  const Body Text(F, In);
  if (!F.IsDevice)
    addSources(F, Text, Out);
  for (const Node *Call : llvm::make_second_range(Calls))
    if (SizeFacts::Use Found = useBy(*Call, Text);
        !Found.First.empty() || !Found.Sides.empty())
      Out.Uses.push_back(std::move(Found));
  return Out;
}

} // namespace cudatidy::ir
