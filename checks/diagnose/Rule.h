// How a check is declared, what it sees, and what it may say.
#ifndef CUDATIDY_DIAGNOSE_RULE_H
#define CUDATIDY_DIAGNOSE_RULE_H

#include "diagnose/Check.h"
#include "diagnose/Phrase.h"
#include "evidence/Units.h"

namespace cudatidy::evidence {
class Order;
} // namespace cudatidy::evidence

namespace cudatidy::rules {

using namespace evidence;

/// One for each file in rules/, with that file's name.
enum class Checks : uint8_t {
#define CHECK(File) File,
#include "Checks.inc"
#undef CHECK
};

class Context;
class Sight;

/// The parts of an operation that can be wrong independently of each other.
enum Aspect : unsigned {
  Layout = 1 << 0,
  Direction = 1 << 1,
  UnsetFields = 1 << 2,
};

/// A check's declaration.
struct Rule : CheckInfo {
  Rule(llvm::StringRef Name, llvm::StringRef Summary, void (*Run)(Context &))
      : CheckInfo{Name, Summary, {}}, Run(Run) {}

  Rule &severity(Severity Usual) { return Level = Usual, *this; }
  Rule &option(llvm::StringRef Name, int64_t Default) {
    return Options.push_back({Name, Default, false}), *this;
  }
  Rule &hasStrict() { return Options.push_back({"Strict", 0, true}), *this; }
  /// Where both find a fault in one operation, only this check speaks. It also
  /// supersedes all that \p Other does.
  Rule &supersedes(Checks Other) { return Beats.push_back(Other), *this; }
  Rule &yieldsTo(Checks Other) { return LosesTo.push_back(Other), *this; }
  /// The aspects in which its findings supersede others.
  Rule &explains(unsigned Aspects) { return Explains = Aspects, *this; }
  /// Its faults lie in how a value is written, so a path that is right excuses
  /// them only if it uses the same memory. By default any such path does.
  Rule &excusedOnlyOnSameMemory() { return NeedsSameMemory = true, *this; }
  /// It is about the order of work. It reports only what holds on all paths,
  /// and has entry points of its own.
  Rule &judgesOrder() { return JudgesOrder = true, *this; }
  /// Under Strict, it also sees each function that copies with no caller.
  Rule &judgesAlone() { return JudgesAlone = true, hasStrict(); }
  /// A path that \p Test accepts is neither right nor wrong.
  Rule &neutralPaths(bool (*Test)(const Transfer &)) {
    return IsNeutral = Test, *this;
  }

  /// When it sees the calls of CUDA Fortran whose unit is not documented.
  enum Trust : uint8_t { Never, UnderStrict, Always };
  Rule &seesInferredUnits(Trust When) { return Inferred = When, *this; }

  void (*Run)(Context &);
  std::vector<Checks> Beats, LosesTo;
  unsigned Explains = Layout | UnsetFields;
  bool NeedsSameMemory = false, JudgesOrder = false, JudgesAlone = false;
  bool (*IsNeutral)(const Transfer &) = nullptr;
  Trust Inferred = Never;
};

/// Each file in rules/ defines this for its own name.
template <Checks Which> Rule declare();

/// In the order of allChecks().
llvm::ArrayRef<Rule> allRules();
bool supersedes(const Rule &Winner, const Rule &Loser);

struct Remedy {
  enum KindType : uint8_t {
    None,
    /// By the size of Type.
    Multiply,
    Divide,
    /// Make a zero 1.
    One,
    /// `&x` becomes `x` followed by Type, which may be empty.
    Dereference,
    /// Edits, if the culprit's expression is wrong each time it is evaluated.
    Rewrite,
    /// Edits, which give a first value to what Example declares.
    Initialize,
    /// Edits, which cannot harm.
    Always,
  };
  KindType Kind = None;
  std::string Type;
  /// A value that may hold a spelling of that size, for use in templates.
  Route Example;
  std::vector<std::pair<Site, std::string>> Edits;
  /// The expressions whose text those edits put elsewhere.
  std::vector<Site> Moves = {};
  /// The edits are right only while these have the values that were seen.
  std::vector<Route> Premises = {};
};

/// A remedy that scales by \p Element, if one type of that size is in sight.
Remedy scaleBy(Remedy::KindType Kind, const Polynomial &Element, Route Example,
               llvm::ArrayRef<cudatidy::Element> Types);

/// One event's fault. Those with one cause become one finding.
struct Suspicion {
  const Rule *Check = nullptr;
  const Event *Op = nullptr;
  /// The other of two operations that race, or the call that gets a pointer.
  const Event *Other = nullptr;
  /// What the faulty value is to the event: "width", "source pitch". Paths are
  /// wrong in the same way if this is equal.
  std::string Slot;
  Aspect About = Layout;
  /// The route of the faulty value.
  Route Culprit;
  /// If set, the fault is the part of that value that holds this symbol.
  const Symbol *Within = nullptr;
  /// The values that are each plausible and do not fit together, if the fault
  /// is of that kind. The warning goes to the call that brings them together.
  std::vector<Route> Clash;
  /// They would fit if the event itself were written another way, so only a
  /// call that is right shows a caller to be wrong.
  bool MayBeOwnMistake = false;
  Phrase Message;
  std::vector<Remark> Because;
  Remedy Cure;
  Evidence Proof;
  bool WorksByLuck = false;
  /// Its path is sure to be possible, so one that is right does not excuse it.
  bool StandsAlone = false;
  /// Where to warn, if not at the culprit or the event.
  Site At;
  /// For pointer arithmetic, the pointer as written.
  Site Pointer;

  /// Ends the message with why the code works all the same.
  void worksOnly(const Phrase &Why);
  /// The same, if \p Row bytes need no padding.
  void worksIfAligned(const Polynomial &Row);
};

class Context : public Survey {
public:
  Context(const Trace &Run, SymbolTable &Symbols, const Settings &Config,
          const Sight &Seen, std::deque<Suspicion> &Out)
      : Survey(Run, Symbols), Config(Config), Seen(Seen), Out(Out) {}

  void run(const Rule &Next);
  /// The transfers of Run whose sizes the running check can rely on.
  auto transfers() const {
    return llvm::make_filter_range(
        Run.all<Transfer>(), [this](const Transfer &T) { return sees(T); });
  }
  int64_t option(llvm::StringRef Name, const Event &Op) const;
  /// What comes before what on the GPU. It is worked out when first asked for.
  Order &order();
  const Sight &sight() const { return Seen; }
  bool isStrict(const Event &Op) const { return option("Strict", Op); }

  /// The caller changes Proof.Corrected, which starts as a copy of \p Op.
  template <typename Sort>
  Suspicion &report(const Sort &Op, llvm::StringRef Slot, Route Culprit,
                    Phrase Message) {
    Suspicion &S = start(Op, Slot, std::move(Culprit), std::move(Message));
    S.Proof.Written = S.Proof.Corrected = Op;
    return S;
  }
  /// For a fault that a witness shows by doing \p Tried in \p Scene.
  Suspicion &report(const Event &Op, Evidence::SceneType Scene,
                    Evidence::Operation Tried, Route Culprit, Phrase Message);
  /// \p Right is the count of elements that the pointer should move by.
  Suspicion &report(const Advance &Op, const Polynomial &Right, Phrase Message);
  /// For a fault of order, which is shown at \p Op.
  Suspicion &report(const Event &Op, const Race &Written, Phrase Message);

private:
  bool sees(const Transfer &T) const;
  Suspicion &start(const Event &Op, llvm::StringRef Slot, Route Culprit,
                   Phrase Message);

  const Settings &Config;
  const Sight &Seen;
  std::deque<Suspicion> &Out;
  const Rule *Check = nullptr;
  std::shared_ptr<Order> Ordered;
};

inline Transfer &corrected(Suspicion &S) {
  return std::get<Transfer>(S.Proof.Corrected);
}
inline Access &correctedAccess(Suspicion &S) {
  return std::get<Access>(S.Proof.Corrected);
}

} // namespace cudatidy::rules

#endif
