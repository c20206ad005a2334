#include "diagnose/Callers.h"
#include "ir/Nodes.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallSet.h"

namespace cudatidy::rules {

/// A transfer between pointers of which nothing is known vouches for nothing.
static bool isTelling(const Transfer &T) {
  return llvm::any_of(sidesOf(T), [&](const Side &Each) {
    const Buffer *B = Each.Is.buffer();
    return B && B->Kind != Buffer::Foreign && B->Birth < T.During->Began;
  });
}

void Callers::add(const Trace &Run, const std::deque<Suspicion> &Found) {
  llvm::DenseSet<unsigned> Suspect;
  for (const Suspicion &S : Found)
    Suspect.insert(S.Op->When);
  for (const Transfer &T : Run.all<Transfer>())
    if (!Suspect.contains(T.When) && isTelling(T))
      for (const Activation *In = T.During; In->Caller; In = In->Caller)
        RightCalls[{T.At.key(), In->Function->At.key()}].insert(In->At.key());
}

namespace {

/// Where the values of a fault enter one run of a function.
class Inflow {
public:
  explicit Inflow(const Activation &Run) : Run(Run) {}

  /// Follows \p Head back to where it leaves the run.
  void trace(const Step *Head, std::optional<unsigned> Source = {}) {
    for (const Step *At = Head; At && Seen.insert(At).second;
         At = At->From.get()) {
      if (!Run.encloses(At->During)) {
        Outside.push_back(At);
        break;
      }
      if (At->Kind == Step::Read && At->Source)
        Source = parameterOf(At->Source);
      if (At->Kind == Step::SizeOf)
        Scales.push_back(At);
      if (At->Kind == Step::Computed) {
        IsAltered |= At->Of && !isProduct(*At);
        trace(At->From.get());
        return trace(At->Other.get());
      }
      // What the function made itself came from nowhere.
      if (!At->From && At->Kind != Step::Read)
        return;
    }
    if (Source)
      Sources.insert(*Source);
  }

  bool hasArgument() const {
    return llvm::any_of(Sources,
                        [](unsigned Each) { return Each != OwnState; });
  }

  /// The receiver and the globals, which no caller chooses.
  static constexpr unsigned OwnState = 0;
  llvm::SmallSet<unsigned, 4> Sources;
  /// The first steps of the routes that lie outside the run.
  llvm::SmallVector<const Step *, 4> Outside;
  llvm::SmallVector<const Step *, 2> Scales;
  /// The function does more to a size than multiply what it is given.
  bool IsAltered = false;

private:
  unsigned parameterOf(unsigned Object) const {
    for (auto [Given, Number] : Run.Given)
      if (Given == Object && !(Run.Function->IsMethod && Number == 1))
        return Number;
    return OwnState;
  }

  bool isProduct(const Step &At) const {
    auto IsOwnNumber = [&](const Route &Operand) {
      return !Operand || (Operand->Kind != Step::SizeOf &&
                          !findStep(Operand, [&](const Step &Each) {
                            return Each.Kind == Step::SizeOf ||
                                   !Run.encloses(Each.During);
                          }));
    };
    return !IsOwnNumber(At.From) && !IsOwnNumber(At.Other) &&
           At.Shape == At.From->Shape * At.Other->Shape;
  }

  const Activation &Run;
  llvm::SmallPtrSet<const Step *, 16> Seen;
};

} // namespace

/// Whether \p F has no way to know the size of an element. A typed pointer is
/// one, and so may be a parameter that is left unused.
static bool knowsNoScale(const ir::Function &F) {
  auto IsTyped = [](const ir::Variable &P) {
    return P.Of->Kind == ir::Type::Pointer && P.Of->Element->Size > 1;
  };
  if (!takesUntypedMemory(F) || llvm::any_of(llvm::ArrayRef(F.Locals)
                                                 .slice(1, F.Parameters)
                                                 .drop_front(F.IsMethod),
                                             IsTyped))
    return false;
  llvm::SmallSet<int64_t, 8> Used;
  ir::forEachNode(F.Body, [&](const ir::Node &N) {
    if (N.Kind == ir::Op::Local && N.Value && N.Value <= F.Parameters)
      Used.insert(N.Value);
  });
  return Used.size() == F.Parameters;
}

/// Whether \p Scale is the size of what \p T is typed to move.
static bool suits(const Step &Scale, const Transfer &T) {
  return llvm::all_of(sidesOf(T), [&](const Side &Each) {
    unsigned Bytes = Each.Is.memory().To.Bytes;
    return Bytes < 2 || integerOf(Scale.Shape) == Bytes;
  });
}

const Activation *Callers::wronglyCalled(const Suspicion &S) const {
  const auto *T = llvm::dyn_cast<Transfer>(S.Op);
  if (!T || (S.At && S.At.key() != T->At.key()))
    return nullptr;
  llvm::SmallVector<const Step *, 4> Values;
  for (const Route &Each : S.Clash)
    Values.push_back(Each.get());
  if (Values.empty())
    Values.push_back(S.Culprit.get());
  bool Scales =
      S.Cure.Kind == Remedy::Multiply || S.Cure.Kind == Remedy::Divide;

  const Activation *Called = nullptr;
  for (const Activation *Run = T->During; Run->Caller && Run->At;
       Run = Run->Caller) {
    Inflow In(*Run);
    for (const Step *Each : Values)
      In.trace(Each);
    bool MadeItsMemory = llvm::any_of(sidesOf(*T), [&](const Side &Each) {
      const Buffer *B = Each.Is.buffer();
      return B && B->Birth > Run->Began &&
             llvm::is_contained(S.Clash, Each.Is.memory().Offset.Path);
    });
    if (!In.hasArgument() || MadeItsMemory)
      break;

    auto Right = RightCalls.find({T->At.key(), Run->Function->At.key()});
    bool ServesOthers =
        Right != RightCalls.end() &&
        Right->second.size() > Right->second.count(Run->At.key());
    // A lone pointer that does not suit the function's own memory.
    Inflow Memory(*Run);
    for (const Side &Each : sidesOf(*T))
      Memory.trace(Each.Is.memory().Offset.Path.get());
    bool MeetsOwnState =
        Run == T->During && Memory.Sources.count(Inflow::OwnState);
    bool OnlyForwards =
        !S.MayBeOwnMistake && !In.IsAltered &&
        llvm::all_of(In.Scales,
                     [&](const Step *By) { return suits(*By, *T); }) &&
        (S.Clash.empty()
             ? Scales && In.Scales.empty() && knowsNoScale(*Run->Function)
             : In.Sources.size() > 1 || MeetsOwnState);
    if (!ServesOthers && !OnlyForwards)
      break;
    Called = Run;
    Values = In.Outside;
  }
  return Called;
}

} // namespace cudatidy::rules
