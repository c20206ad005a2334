#include "link/Program.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::engine {

static void addOnce(llvm::SmallVectorImpl<const ir::Function *> &List,
                    const ir::Function &F) {
  if (List.empty() || List.back() != &F)
    List.push_back(&F);
}

static void addHabits(ir::StreamHabits &All, const ir::StreamHabits &More) {
  All.MakesBlocking |= More.MakesBlocking;
  All.MakesNonBlocking |= More.MakesNonBlocking;
  All.LaunchesOnDefault |= More.LaunchesOnDefault;
  All.BindsLibraries |= More.BindsLibraries;
  if (!All.MakesNonBlockingAt)
    All.MakesNonBlockingAt = More.MakesNonBlockingAt;
}

Program::Program(llvm::ArrayRef<const ir::Module *> Modules)
    : Modules(Modules), Names(Modules), Disputed(Modules) {
  addSummaries();
  const bool HasCallTable = llvm::any_of(Summaries, [](const auto &Each) {
    return Each.first->Facts.StoresCudaFunction;
  });
  std::vector<const ir::Function *> Open;
  for (const ir::Module *M : Modules)
    for (const ir::Function &F : M->Functions) {
      link(F, HasCallTable);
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

void Program::addSummaries() {
  size_t Count = 0;
  for (const ir::Module *M : Modules)
    Count += M->Functions.size();
  Summaries.reserve(Count);
  ById.reserve(Count);
  llvm::DenseMap<uint64_t, const ir::Function *> Signatures;
  for (const ir::Module *M : Modules) {
    const uint64_t Path = PathHashes[M] = nameHash(M->Path);
    ByPath[Path] = M;
    HasMain |= M->HasMain;
    llvm::DenseMap<std::pair<const SourceFile *, unsigned>, unsigned> Instances;
    for (const ir::Function &F : M->Functions) {
      Summary &About = Summaries[&F];
      About.In = M;
      // Two functions of one module may have the same key.
      About.Id = hashAll(Path, F.Key);
      while (!ById.try_emplace(About.Id, &F).second)
        About.Id = hashAll(About.Id);
      About.HasChecks = F.Facts.HasChecks;
      About.Orders = F.Facts.Orders;
      About.NamesGlobal = F.Facts.NamesGlobal;
      if (F.Facts.Signature)
        About.Like =
            Signatures.try_emplace(F.Facts.Signature, &F).first->second;
      About.IsRepeat = F.At && ++Instances[{F.At.File, F.At.Offset}] >
                                   limits::CountedInstantiations;
      Nodes += About.IsRepeat ? 0 : F.Facts.Nodes;
      Registers |= F.Facts.Registers;
      addHabits(Streams, F.Facts.Streams);
    }
  }
}

void Program::link(const ir::Function &F, bool HasCallTable) {
  Summary &About = Summaries[&F];
  auto Find = [&](uint64_t Key) {
    return Names.resolve(Key, *About.In).Function;
  };
  for (const ir::Digest::Call &Each : F.Facts.Calls)
    if (const ir::Function *Callee =
            Each.IsVirtual ? nullptr : Find(Each.Key)) {
      About.Callees.push_back(Callee);
      Summaries[Callee].Callers.push_back(&F);
    }
  for (const ir::Digest::Address &Each : F.Facts.Addresses)
    if (const ir::Function *Target = Find(Each.Key))
      Summaries[Target].AddressTaken = true;
    else
      About.HasChecks |= Each.IsRelevant;
  for (const ir::Digest::Write &Each : F.Facts.Writes) {
    if (Each.IfDefined && !Find(Each.IfDefined))
      continue;
    if (!Each.IsGlobal) {
      addOnce(FieldWriters[Each.Target], F);
      continue;
    }
    const ir::Variable &Global = definitionOf(Each.Target, *About.In);
    Written[Global.Hash] = &Global;
    addOnce(GlobalWriters[Global.Hash], F);
  }
  About.HasChecks |= HasCallTable && F.Facts.CallsThroughPointer;
  About.Relevant = About.HasChecks || F.IsKernel;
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
        uint64_t Cost = F->Facts.Nodes;
        for (const ir::Digest::Call &Each : F->Facts.Calls)
          if (const ir::Function *Callee =
                  Names.resolve(Each.Key, *About.In).Function)
            Cost = llvm::SaturatingMultiplyAdd<uint64_t>(
                Each.Count, about(*Callee).Cost, Cost - Each.Count);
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

const ir::Variable &Program::definitionOf(unsigned Global,
                                          const ir::Module &From) const {
  const ir::Variable &Declared = From.Globals[Global];
  const ir::Variable *Defined =
      Declared.Defined ? nullptr
                       : Names.resolve(nameHash(Declared.Key), From).Global;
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
  return F.Facts.Copies && !F.InHeader && About.Cost <= limits::CheapCallee &&
         !About.Callers.empty() &&
         llvm::none_of(About.Callers, [&](const ir::Function *Caller) {
           return about(*Caller).In == About.In;
         });
}

bool Program::isOpen(const ir::Function &F) const {
  // Nothing links against the file that holds main.
  return F.InHeader || !(F.IsInternal || about(F).In->HasMain);
}

} // namespace cudatidy::engine
