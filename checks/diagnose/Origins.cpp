#include "diagnose/Origins.h"
#include "diagnose/Triage.h"

namespace cudatidy::rules {

using llvm::StringRef;

static bool mayBeWritten(const Token &Name) {
  StringRef Before = (&Name)[-1].Text, After = (&Name)[1].Text;
  return (After.ends_with("=") &&
          !llvm::is_contained({"==", "!=", "<=", ">="}, After)) ||
         llvm::is_contained({"++", "--", "&"}, Before) ||
         llvm::is_contained({"++", "--"}, After);
}

/// Whether no build that has the text at \p Edited has another in place of that
/// at \p At.
static bool isInEveryBuildOf(const Site &At, const Site &Edited,
                             const Sight &Seen) {
  const RawText &Text = Seen.text(*At.File);
  const Token &Here = *Text.within(At).begin();
  return !Text.hasTwin(Here) ||
         (At.path() == Edited.path() &&
          Text.encloses(Here, *Text.within(Edited).begin()));
}

bool isSameInEveryBuild(const Suspicion &S, const Site &Edited,
                        const Sight &Seen) {
  if (isFortran(S.Op->In))
    return true;
  if (const auto *T = llvm::dyn_cast<Transfer>(S.Op))
    for (const Side &Each : sidesOf(*T)) {
      const Step *Given = Each.Is.memory().Offset.Path.get();
      // A struct's field is given where it is stored, whichever call reads it.
      if (Given && Given->Kind == Step::Read && !Given->Name.empty())
        Given = Given->From.get();
      if (Given && Given->At && !isInEveryBuildOf(Given->At, Edited, Seen))
        return false;
    }
  return llvm::all_of(memoryOf(*S.Op), [&](const Buffer *B) {
    return !B || !B->At || B->Kind == Buffer::Foreign ||
           isInEveryBuildOf(B->At, Edited, Seen);
  });
}

/// Whether \p Name has an assignment that was not run: in \p Scope if it is a
/// local, else anywhere.
static bool hasUnseenAssignment(StringRef Path, const Site &Scope,
                                const Site &Edited, const Sight &Seen) {
  StringRef Name = Path.substr(Path.find_last_of(".>:") + 1);
  return !Name.empty() &&
         Seen.anyMention(Name, [&](const SourceFile &File, const Token &Use) {
           if ((Scope && !Scope.contains({&File, Use.Offset, 0})) ||
               Seen.isRival(File, Use, Edited))
             return false;
           // The same field of another local.
           if (Scope && Use.isMember() &&
               !File.Text.take_front(Use.Offset + Name.size()).ends_with(Path))
             return false;
           // A macro that is defined for each build.
           if ((&Use)[-1].Text == "define")
             return Seen.text(File).hasTwin(Use);
           if (!mayBeWritten(Use) || Seen.wasAssigned(File, Use))
             return false;
           // Elsewhere the name may be another variable's, and what is enabled
           // has been learned from.
           return Scope ? (&Use)[-1].Text != "&" ||
                              Use.Branch !=
                                  Seen.text(File).within(Scope).front().Branch
                        : Seen.text(File).hasTwin(Use);
         });
}

bool hasSteadyPremises(const Suspicion &S, const Site &Edited,
                       const Sight &Seen) {
  auto MayChange = [&](const Step &At) {
    if (!At.At || !At.In || isFortran(At.In))
      return false;
    if (At.Kind == Step::Stored)
      return hasUnseenAssignment(At.Name, At.Holder ? At.In->Extent : Site(),
                                 Edited, Seen);
    return Seen.waysTo(At) == Sight::SomeTaken ||
           (At.Kind == Step::Read && Seen.variationOf(At.At.text()));
  };
  return llvm::none_of(S.Cure.Premises, [&](const Route &Value) {
    return findStep(Value, MayChange);
  });
}

/// Then it is right as it is, in the unit that it has there.
static bool sizedMemory(const Step &At, const Suspicion &S) {
  auto Holds = [&](const Route &Path) {
    return findStep(Path, [&](const Step &Each) {
      return Each.Kind == At.Kind && Each.At.key() == At.At.key();
    });
  };
  return At.At && (Holds(S.Cure.Example) ||
                   llvm::any_of(memoryOf(*S.Op), [&](const Buffer *B) {
                     return B && (Holds(B->Bytes.Path) || Holds(B->Rows.Path) ||
                                  Holds(B->Slices.Path));
                   }));
}

/// Whether the value passes a choice whose other way may give the right unit,
/// in another build or for another caller.
static bool mayChooseOtherUnit(llvm::ArrayRef<const Step *> Route,
                               const Suspicion &S, const Sight &Seen) {
  const Activation *Edited = Route.front()->During;
  const auto *Choice = llvm::find_if(Route, [&](const Step *At) {
    const Sight::Ways Taken = Seen.waysTo(*At);
    // It may have been another call that took the other way.
    const bool IsInCallee =
        Edited && At->During != Edited && Edited->encloses(At->During);
    return Taken == Sight::SomeTaken ||
           (Taken == Sight::AllTaken && IsInCallee);
  });
  return Choice != Route.end() &&
         std::none_of(Route.begin(), Choice + 1,
                      [&](const Step *At) { return sizedMemory(*At, S); });
}

/// `i < n;`, `[n - 1]` and `n * sizeof`.
static bool isWrittenAsCount(const Token *Name) {
  return (Name[-1].Text == "<" && Name[1].Text == ";") ||
         (Name[-1].Text == "[" &&
          (Name[1].Text == "]" || Name[1].Text == "-")) ||
         (Name[1].Text == "*" && Name[2].Text == "sizeof");
}

bool mendsOnlyPart(llvm::ArrayRef<const Step *> Route, const Suspicion &S,
                   const Takers &Faulty, const Sight &Seen) {
  if (isFortran(S.Op->In) || S.Within)
    return false;
  for (const Step *At : Route.drop_front()) {
    if (At->Kind == Step::Computed || sizedMemory(*At, S))
      break;
    const ir::Variable *Var = At->Holder;
    if (!Var || !Var->At || At->Kind == Step::Passed)
      continue;
    const size_t FaultyUses = Faulty.lookup(At).size();
    llvm::ArrayRef<const Token *> Mentions =
        Seen.text(*Var->At.File).mentions(Var->Name, At->In->Extent);
    if (At->Uses > FaultyUses ||
        (Var->Of->isScalar() && Mentions.size() > 1 + FaultyUses))
      return S.Cure.Kind == Remedy::One ||
             (S.Cure.Kind == Remedy::Multiply &&
              llvm::none_of(Mentions, isWrittenAsCount));
  }
  return false;
}

bool hasOnlySeenSources(llvm::ArrayRef<const Step *> Route, const Suspicion &S,
                        const Sight &Seen) {
  if (isFortran(Route.front()->In))
    return true;
  if (mayChooseOtherUnit(Route, S, Seen))
    return false;
  const Site &Edited = Route.front()->At;
  // With no caller it is just as wrong, so no caller matters.
  bool IsOwnFault = Seen.isRoot(*Route.front()->In);
  const ir::Function *Within = Route.front()->In;
  for (const Step *At : Route.drop_front()) {
    if (At->Kind == Step::Passed && !IsOwnFault && Within &&
        Seen.hasUnseenCallers(*Within, Edited))
      return false;
    if (At->Kind != Step::Passed && At->At &&
        !isInEveryBuildOf(At->At, Edited, Seen))
      return false;
    bool Keeps = At->Kind == Step::Stored || At->Kind == Step::Copied ||
                 At->Kind == Step::Remembered;
    if (Keeps &&
        hasUnseenAssignment(At->Name, At->Holder ? At->In->Extent : Site(),
                            Edited, Seen))
      return false;
    // A parameter is assigned in the function that reads it.
    if (At->Kind == Step::Passed && At->Holder && Within &&
        hasUnseenAssignment(At->Holder->Name, Within->Extent, Edited, Seen))
      return false;
    if (At->In)
      Within = At->In;
    IsOwnFault |= At->Kind == Step::Passed && Within && Seen.isRoot(*Within);
  }
  return true;
}

} // namespace cudatidy::rules
