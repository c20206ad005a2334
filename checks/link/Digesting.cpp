#include "link/Digesting.h"
#include "api/Conduct.h"
#include "ir/Handles.h"
#include "ir/Views.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::ir {
namespace {

class Scanner {
public:
  explicit Scanner(Function &F) : F(F), Out(F.Facts) {}

  void scan() {
    Out.HasChecks = llvm::any_of(F.Locals, [](const Variable &Var) {
      return Var.Declared != api::Unit::Unknown;
    });
    scan(F.Body, {});
    Out.OmitsStream = Out.OmitsStream && streamParameter(F);
  }

private:
  /// What is done at the address that a node yields.
  struct Context {
    bool OnlyRead = false;
    uint64_t IfDefined = 0;
  };

  void scan(const Node &N, Context Here) {
    ++Out.Nodes;
    if (N.Kind == Op::Api) {
      scanApi(N);
    } else if (N.Kind == Op::Call || N.Kind == Op::Launch) {
      scanCall(N);
    } else if (N.Kind == Op::Function) {
      const bool IsRelevant = api::isRelevantIdentifier(N.Name);
      Out.Addresses.push_back({nameHash(N.Name), IsRelevant});
      Out.StoresCudaFunction |= IsRelevant && api::isKnownFunction(N.Name);
    } else if (N.Kind == Op::Member) {
      Out.HasChecks |= MemberNode(N).field().Declared != api::Unit::Unknown;
      if (!Here.OnlyRead && !N.Of->Key.empty())
        addWrite({nameHash(N.Of->Key), /*IsGlobal=*/false, Here.IfDefined});
    } else if (N.Kind == Op::Global) {
      Out.NamesGlobal = true;
      if (!Here.OnlyRead)
        addWrite({uint64_t(N.Value), /*IsGlobal=*/true, Here.IfDefined});
    }
    for (auto [Position, Kid] : llvm::enumerate(N.Kids))
      scan(Kid, contextOf(N, Position, Here));
  }

  Context contextOf(const Node &N, size_t Position, Context Outer) const {
    if (Position == 0 &&
        (N.Kind == Op::Member || N.Kind == Op::Index || N.Kind == Op::Cast))
      return Outer;
    if (N.Kind == Op::Load || (N.Kind == Op::Copy && Position == 1) ||
        (CallNode::matches(N) && Position >= 2 &&
         CallNode(N).onlyReads(Position - 2)))
      return {true, 0};
    if (F.Written == Language::CFamily)
      return {};
    // Fortran passes all by address, and a write of no known value teaches
    // nothing. It could only spoil a constant, of which Fortran has none to
    // learn.
    return {N.Kind == Op::Forget || N.Kind == Op::Unknown,
            N.Kind == Op::Call ? nameHash(N.Name) : 0};
  }

  void addWrite(const Digest::Write &New) {
    if (Written.insert({New.Target, New.IsGlobal, New.IfDefined}).second)
      Out.Writes.push_back(New);
  }

  void scanCall(const Node &Call) {
    const bool IsVirtual = Call.Value & CallVirtual;
    auto [Entry, IsNew] =
        Called.try_emplace({nameHash(Call.Name), IsVirtual}, Out.Calls.size());
    if (IsNew)
      Out.Calls.push_back(
          {Entry->first.first, 0, IsVirtual,
           Call.Kind == Op::Call && (Call.Value & CallLibrary)});
    ++Out.Calls[Entry->second].Count;

    if (Call.Kind == Op::Launch) {
      const Node &On = LaunchNode(Call).stream();
      Out.Streams.LaunchesOnDefault |= !On.At || On.Kind == Op::Integer;
      return;
    }
    Out.CallsThroughPointer |= Call.Kids[1].Kind == Op::Load;
    if (!IsNew)
      return;
    const llvm::StringRef Name = api::calleeName(Call.Name);
    Out.Streams.BindsLibraries |= api::bindsStream(Name);
    // Which stream the driver's launches use is not followed.
    Out.Streams.LaunchesOnDefault |=
        Name.starts_with("cuLaunch") || Name == "hipModuleLaunchKernel";
  }

  void scanApi(ApiNode Call) {
    const api::Function &Row = Call.row();
    Out.HasChecks |= api::isChecked(Row);
    Out.Orders |= Row.Owner != api::Vendor::Other;
    Out.Copies |= Row.Does == api::Action::Copy;
    Out.MakesRows |= Row.Does == api::Action::AllocatePitched ||
                     Row.Does == api::Action::AllocateArray;
    Out.Registers |= Row.Does == api::Action::Register;
    if (Row.Does == api::Action::Copy || Row.Does == api::Action::Set) {
      if (Call->At)
        Out.Moves.push_back(Call->At);
      const bool HasStream =
          (Row.Traits & api::OnStream) && Call.arguments().back().At;
      Out.OmitsStream |= !HasStream;
      Out.QueuedMoves += HasStream;
    } else if (Row.Does == api::Action::CreateStream) {
      scanNewStream(Call);
    }
  }

  void scanNewStream(ApiNode Call) {
    StreamHabits &Streams = Out.Streams;
    bool Blocks = true;
    if (llvm::is_contained(Call.row().Roles, api::Role::Flags)) {
      const Node &Flags = Call.arguments()[1];
      const Node &Given =
          Flags.Kind == Op::Named ? NamedNode(Flags).value() : Flags;
      Blocks = Given.Kind == Op::Integer && !Given.Value;
      if (Given.Kind == Op::Integer && !Blocks && !Streams.MakesNonBlockingAt)
        Streams.MakesNonBlockingAt = Call->At;
    }
    (Blocks ? Streams.MakesBlocking : Streams.MakesNonBlocking) = true;
  }

  const Function &F;
  Digest &Out;
  /// The position of each in Out.Calls.
  llvm::DenseMap<std::pair<uint64_t, unsigned>, size_t> Called;
  llvm::DenseSet<std::tuple<uint64_t, unsigned, uint64_t>> Written;
};

} // namespace

void digest(Module &M) {
  for (Function &F : M.Functions) {
    Scanner(F).scan();
    F.Facts.Sizes = sizeFactsOf(F, M);
  }
  addHashes(M);
}

} // namespace cudatidy::ir
