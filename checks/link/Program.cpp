#include "link/Program.h"
#include "api/Conduct.h"
#include "ir/Views.h"
#include "support/Limits.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::engine {

using ir::Op;

static void addOnce(std::vector<const ir::Function *> &List,
                    const ir::Function &F) {
  if (List.empty() || List.back() != &F)
    List.push_back(&F);
}

/// Whether \p M takes the address of a call that we check, as for a table.
static bool storesCudaFunction(const ir::Module *M) {
  bool Found = false;
  for (const ir::Function &F : M->Functions)
    forEachNode(F.Body, [&](const ir::Node &N) {
      Found |= N.Kind == Op::Function && api::isKnownFunction(N.Name) &&
               api::isRelevantIdentifier(N.Name);
    });
  return Found;
}

static bool callsThroughPointer(const ir::Function &F) {
  bool Found = false;
  forEachNode(F.Body, [&](const ir::Node &N) {
    Found |= N.Kind == Op::Call && N.Kids[1].Kind == Op::Load;
  });
  return Found;
}

static std::string signatureOf(const ir::Function &F) {
  std::string Text = pack(F.At.path(), F.At.Offset, F.Name);
  for (const ir::Variable &Each :
       llvm::ArrayRef(F.Locals).slice(1, F.Parameters))
    Text += pack(Each.Of->Name, Each.Of->Size);
  return Text;
}

Program::Program(llvm::ArrayRef<const ir::Module *> Modules)
    : Modules(Modules), Names(Modules), Disputed(Modules) {
  llvm::StringMap<const ir::Function *> Signatures;
  for (const ir::Module *M : Modules) {
    llvm::DenseMap<std::pair<const SourceFile *, unsigned>, unsigned> Written;
    Streams.IsWhole |= M->HasMain;
    for (const ir::Function &F : M->Functions) {
      Summary &About = Summaries[&F];
      About.In = M;
      About.HasChecks = llvm::any_of(F.Locals, [](const ir::Variable &Var) {
        return Var.Declared != api::Unit::Unknown;
      });
      if (F.IsKernel || F.Key.contains('<'))
        About.Like = Signatures.try_emplace(signatureOf(F), &F).first->second;
      About.IsRepeat = F.At && ++Written[{F.At.File, F.At.Offset}] >
                                   limits::CountedInstantiations;
    }
  }
  const bool HasCallTable = llvm::any_of(Modules, storesCudaFunction);
  std::vector<const ir::Function *> Open;
  for (const ir::Module *M : Modules)
    for (const ir::Function &F : M->Functions) {
      scan(F, F.Body, /*OnlyRead=*/false);
      Summary &About = Summaries[&F];
      About.HasChecks |= HasCallTable && callsThroughPointer(F);
      About.Relevant = About.HasChecks || F.IsKernel;
      for (const ir::Function *Callee : about(F).Callees)
        Summaries[Callee].Callers.push_back(&F);
      if (about(F).Relevant)
        Open.push_back(&F);
    }
  while (!Open.empty()) {
    const ir::Function *Next = Open.back();
    Open.pop_back();
    for (const ir::Function *Caller : about(*Next).Callers)
      if (!std::exchange(Summaries[Caller].Relevant, true))
        Open.push_back(Caller);
  }
  addCosts();
}

void Program::scanOrder(Summary &About, const ir::Node &Call) {
  if (Call.Kind == Op::Launch) {
    const ir::Node &On = ir::LaunchNode(Call).stream();
    Streams.LaunchesOnDefault |= !On.At || On.Kind == Op::Integer;
    return;
  }
  if (Call.Kind != Op::Api) {
    const llvm::StringRef Name = api::calleeName(Call.Name);
    Streams.BindsLibraries |= api::bindsStream(Name);
    // Which stream the driver's launches use is not followed.
    Streams.LaunchesOnDefault |=
        Name.starts_with("cuLaunch") || Name == "hipModuleLaunchKernel";
    return;
  }
  const api::Function &Row = ir::ApiNode(Call).row();
  About.Orders |= Row.Owner != api::Vendor::Other;
  if (Row.Does == api::Action::Copy || Row.Does == api::Action::Set) {
    const bool HasStream =
        (Row.Traits & api::OnStream) && ir::ApiNode(Call).arguments().back().At;
    About.OmitsStream |= !HasStream;
    About.QueuedMoves += HasStream;
  }
  if (Row.Does != api::Action::CreateStream)
    return;
  bool Blocks = true;
  if (llvm::is_contained(Row.Roles, api::Role::Flags)) {
    const ir::Node &Flags = ir::ApiNode(Call).arguments()[1];
    const ir::Node &Given =
        Flags.Kind == Op::Named ? ir::NamedNode(Flags).value() : Flags;
    Blocks = Given.Kind == Op::Integer && !Given.Value;
    if (Given.Kind == Op::Integer && !Blocks && !Streams.MakesNonBlockingAt)
      Streams.MakesNonBlockingAt = Call.At;
  }
  (Blocks ? Streams.MakesBlocking : Streams.MakesNonBlocking) = true;
}

void Program::scan(const ir::Function &F, const ir::Node &N, bool OnlyRead) {
  Summary &About = Summaries[&F];
  Nodes += !About.IsRepeat;
  if (ir::CallNode::matches(N))
    scanOrder(About, N);
  if (N.Kind == Op::Api) {
    const api::Function &Row = ir::ApiNode(N).row();
    About.HasChecks |= api::isChecked(Row);
    About.Copies |= Row.Does == api::Action::Copy;
    if (N.At && (Row.Does == api::Action::Copy || Row.Does == api::Action::Set))
      About.Moves.push_back(N.At);
    Registers |= Row.Does == api::Action::Register;
  } else if (N.Kind == Op::Call || N.Kind == Op::Launch) {
    if (const ir::Function *Callee = function(N.Name, *About.In);
        Callee && !(N.Value & ir::CallVirtual))
      About.Callees.insert(Callee);
  } else if (N.Kind == Op::Function) {
    if (const ir::Function *Target = function(N.Name, *About.In))
      Summaries[Target].AddressTaken = true;
    else
      About.HasChecks |= api::isRelevantIdentifier(N.Name);
  } else if (N.Kind == Op::Member) {
    About.HasChecks |= ir::MemberNode(N).field().Declared != api::Unit::Unknown;
    if (!OnlyRead && !N.Of->Key.empty())
      addOnce(FieldWriters[N.Of->Key], F);
  } else if (N.Kind == Op::Global) {
    About.NamesGlobal = true;
    if (!OnlyRead)
      addOnce(GlobalWriters[&global(N.Value, *About.In)], F);
  }

  // Fortran passes all by address, and a write of no known value teaches
  // nothing. It could only spoil a constant, of which Fortran has none to
  // learn.
  bool Untelling = F.Written != ir::Language::CFamily &&
                   (N.Kind == Op::Forget || N.Kind == Op::Unknown ||
                    (N.Kind == Op::Call && !function(N.Name, *About.In)));
  for (auto [Position, Kid] : llvm::enumerate(N.Kids)) {
    bool Passed = ir::CallNode::matches(N) && Position >= 2 &&
                  ir::CallNode(N).onlyReads(Position - 2);
    bool PartOfAddress =
        Position == 0 &&
        (N.Kind == Op::Member || N.Kind == Op::Index || N.Kind == Op::Cast);
    scan(F, Kid,
         N.Kind == Op::Load || (N.Kind == Op::Copy && Position == 1) ||
             Passed || Untelling || (PartOfAddress && OnlyRead));
  }
}

void Program::addCosts() {
  // Callees first, without recursion: call chains can be very long.
  llvm::DenseSet<const ir::Function *> Seen;
  std::vector<std::pair<const ir::Function *, size_t>> Stack;
  for (const ir::Module *M : Modules)
    for (const ir::Function &Root : M->Functions) {
      if (Seen.insert(&Root).second)
        Stack.emplace_back(&Root, 0);
      while (!Stack.empty()) {
        const ir::Function *F = Stack.back().first;
        Summary &About = Summaries[F];
        if (size_t Next = Stack.back().second++; Next < About.Callees.size()) {
          if (Seen.insert(About.Callees[Next]).second)
            Stack.emplace_back(About.Callees[Next], 0);
          continue;
        }
        uint64_t Cost = 0;
        forEachNode(F->Body, [&](const ir::Node &N) {
          const ir::Function *Callee =
              N.Kind == Op::Call || N.Kind == Op::Launch
                  ? function(N.Name, *About.In)
                  : nullptr;
          Cost = llvm::SaturatingAdd(Cost, Callee ? about(*Callee).Cost
                                                  : uint64_t(1));
        });
        About.Cost = Cost;
        for (const ir::Function *Callee : About.Callees) {
          About.Orders |= about(*Callee).Orders;
          About.HasChecks |= about(*Callee).HasChecks;
          About.NamesGlobal |= about(*Callee).NamesGlobal;
        }
        Stack.pop_back();
      }
    }
}

const ir::Variable &Program::global(unsigned Number,
                                    const ir::Module &From) const {
  const ir::Variable &Declared = From.Globals[Number];
  const ir::Variable *Defined =
      Declared.Defined ? nullptr : Names.resolve(Declared.Key, From).Global;
  return Defined ? *Defined : Declared;
}

std::vector<const ir::Function *> Program::relevant() const {
  std::vector<const ir::Function *> Found;
  for (const ir::Module *M : Modules)
    for (const ir::Function &F : M->Functions)
      if (about(F).Relevant)
        Found.push_back(&F);
  auto Rank = [&](const ir::Function *F) {
    return std::tuple(about(*F).IsRepeat, llvm::StringRef(about(*F).In->Path),
                      F->Key.split('#').first);
  };
  llvm::stable_sort(Found, [&](auto *A, auto *B) { return Rank(A) < Rank(B); });
  return Found;
}

bool Program::isWrapperForOthers(const ir::Function &F) const {
  const Summary &About = about(F);
  return About.Copies && !F.InHeader && About.Cost <= limits::CheapCallee &&
         !About.Callers.empty() &&
         llvm::none_of(About.Callers, [&](const ir::Function *Caller) {
           return about(*Caller).In == About.In;
         });
}

bool Program::seesAllUsers(const ir::Type &Class) const {
  return llvm::any_of(Modules, [&](const ir::Module *M) {
    return M->HasMain || Class.Key.rsplit(':').first.ends_with("@" + M->Path);
  });
}

bool Program::isOpen(const ir::Function &F) const {
  // Nothing links against the file that holds main.
  return F.InHeader || !(F.IsInternal || about(F).In->HasMain);
}

llvm::ArrayRef<const ir::Function *>
Program::writers(llvm::StringRef TypeKey) const {
  auto Found = FieldWriters.find(TypeKey);
  if (Found == FieldWriters.end())
    return {};
  return Found->second;
}

llvm::ArrayRef<const ir::Function *>
Program::writers(const ir::Variable &G) const {
  auto Found = GlobalWriters.find(&G);
  if (Found == GlobalWriters.end())
    return {};
  return Found->second;
}

} // namespace cudatidy::engine
