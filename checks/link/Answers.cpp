// What a run may ask of the program, and whether an answer has changed.
#include "ir/Serialize.h"
#include "link/Program.h"

namespace cudatidy::engine {

const ir::Function &Program::entryPoint(const ir::Function &F) const {
  Asked.note({Question::EntryPoint, 0, about(F).Id});
  ir::unpack(F, *about(F).In);
  return F;
}

const ir::Function *Program::function(llvm::StringRef Key,
                                      const ir::Module &From) const {
  const Question Q{Question::Meaning, PathHashes.lookup(&From), nameHash(Key)};
  Asked.note(Q);
  const Linker::Definition Found = Names.resolve(Q.Subject, From);
  if (Found.Function)
    ir::unpack(*Found.Function, *Found.In);
  return Found.Function;
}

const ir::Variable &Program::global(unsigned Number,
                                    const ir::Module &From) const {
  if (const ir::Variable &Declared = From.Globals[Number]; !Declared.Defined)
    Asked.note(
        {Question::Meaning, PathHashes.lookup(&From), nameHash(Declared.Key)});
  return definitionOf(Number, From);
}

llvm::ArrayRef<const ir::Function *>
Program::writersFor(const Question &Q) const {
  const Writers &All =
      Q.Kind == Question::GlobalWriters ? GlobalWriters : FieldWriters;
  auto Found = All.find(Q.Subject);
  if (Found == All.end())
    return {};
  return Found->second;
}

llvm::ArrayRef<const ir::Function *> Program::writers(const Question &Q) const {
  Asked.note(Q);
  for (const ir::Function *F : writersFor(Q))
    ir::unpack(*F, *about(*F).In);
  return writersFor(Q);
}

uint64_t Program::ask(const Question &Q) const {
  Asked.note(Q);
  return hashAnswer(Q);
}

bool Program::isSealed(const ir::Type &Class) const {
  const uint64_t Home = ask({Question::FirstWriter, 0, nameHash(Class.Key)});
  return Home && llvm::all_of(Class.Methods, [&](llvm::StringRef Key) {
           return ask({Question::IsDefined, Home, nameHash(Key)});
         });
}

bool Program::meetsCuda(const ir::Type &Class) const {
  return ask({Question::MeetsCuda, 0, nameHash(Class.Key)});
}

bool Program::seesAllUsers(const ir::Type &Class) const {
  // A key is NAME@PATH:OFFSET, and a name may have other keys in it.
  bool IsOfOneFile = false;
  for (llvm::StringRef Path = Class.Key.rsplit(':').first;
       !(Path = Path.split('@').second).empty();)
    IsOfOneFile |= bool(ask({Question::Member, 0, nameHash(Path)}));
  return HasMain || IsOfOneFile;
}

const Sizers &Program::sizers() const {
  return SizesOfBuffers ? *SizesOfBuffers
                        : SizesOfBuffers.emplace(Modules, *this);
}

/// A run reads no more of a summary than this.
uint64_t Program::hashAnswer(const ir::Function &F) const {
  const Summary &About = about(F);
  return hashAll(About.Id, F.Facts.Hash,
                 std::min(About.Cost, limits::CheapCallee + 1), About.Relevant,
                 About.Orders, About.HasChecks, About.NamesGlobal,
                 About.Like ? about(*About.Like).Id : 0);
}

uint64_t Program::hashAnswer(const Question &Q) const {
  switch (Q.Kind) {
  case Question::Meaning:
  case Question::IsDefined: {
    const ir::Module *From = ByPath.lookup(Q.Detail);
    const Linker::Definition Found =
        From ? Names.resolve(Q.Subject, *From) : Linker::Definition();
    if (Q.Kind == Question::IsDefined)
      return bool(Found.Function);
    return Found.Function ? hashAnswer(*Found.Function)
           : Found.Global ? Found.Global->Hash
                          : 0;
  }
  case Question::Member:
    return ByPath.contains(Q.Subject);
  case Question::FieldWriters:
  case Question::GlobalWriters: {
    Hasher Hash;
    for (const ir::Function *F : writersFor(Q))
      Hash(hashAnswer(*F));
    return Hash.result();
  }
  case Question::FirstWriter:
    return writersFor(Q).empty()
               ? 0
               : PathHashes.lookup(about(*writersFor(Q)[0]).In);
  case Question::MeetsCuda:
    return llvm::any_of(writersFor(Q), [&](const ir::Function *F) {
      return about(*F).Relevant;
    });
  case Question::EntryPoint:
  case Question::Sizes: {
    const ir::Function *F = withId(Q.Subject);
    if (!F)
      return 0;
    return Q.Kind == Question::Sizes
               ? sizers().hashAnswers(*F)
               : hashAll(hashAnswer(*F), about(*F).Callers.empty());
  }
  case Question::ClassSilence:
  case Question::GlobalSilence:
    break;
  }
  llvm_unreachable("not the program's to answer");
}

uint64_t Program::hashTraits() const {
  return hashAll(Disputed.hash(), Registers, HasMain, Streams.MakesBlocking,
                 Streams.MakesNonBlocking, bool(Streams.MakesNonBlockingAt),
                 Streams.LaunchesOnDefault, Streams.BindsLibraries);
}

} // namespace cudatidy::engine
