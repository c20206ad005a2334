// A finding's message, notes and fingerprint.
#include "diagnose/Blame.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy::rules {

// A long route shows its start and its end.
constexpr size_t FirstSteps = 2;
constexpr size_t LastSteps = 4;
constexpr size_t MaxSubjectLength = 48;

static std::string describe(const Step &At) {
  std::string Name = quoted(At.Name);
  if (At.Name.empty())
    return "";
  switch (At.Kind) {
  case Step::Produced:
    if (At.Shape.isZero())
      return "";
    return Name + (holdsPitch(At.Shape) ? " stores a byte pitch here"
                                        : " stores it here");
  case Step::Given:
    return holdsPitch(At.Shape) || byteDegree(At.Shape) == 1
               ? Name + " is declared to be in bytes here"
               : "";
  case Step::Cleared:
    return Name + " is zeroed here";
  case Step::Declared:
    return Name + " is declared here, with no value";
  case Step::Stored:
    return "stored in " + Name + " here";
  case Step::Copied:
    return "copied to " + Name + " here";
  case Step::Passed:
    return "passed to " + Name + " here";
  case Step::Returned:
    return "returned by " + Name + " here";
  default:
    return "";
  }
}

static std::vector<Remark> routeNotes(const Blame &V) {
  std::vector<Remark> Notes;
  const std::vector<const Step *> Steps = routeOf(*V.Fault);
  for (const Step *At : llvm::reverse(Steps)) {
    std::string Text = describe(*At);
    if (At->Kind == Step::Produced && At->Shape.isZero() &&
        V.Fault->Cure.Kind == Remedy::One)
      Text = quoted(At->Name) + " gives 0 for an absent dimension";
    if (!Text.empty() && At->At && !At->At.contains(V.At) &&
        (Notes.empty() || Notes.back().At.key() != At->At.key()))
      Notes.push_back({At->At, std::move(Text)});
  }
  if (Notes.size() > FirstSteps + LastSteps)
    Notes.erase(Notes.begin() + FirstSteps, Notes.end() - LastSteps);
  return Notes;
}

static std::string fingerprint(const Blame &V, const ir::Function &In) {
  llvm::StringRef Text = V.At.File->Text;
  size_t Begin = Text.find_last_of("\r\n", V.At.Offset) + 1;
  llvm::StringRef Line =
      Text.slice(Begin, Text.find_first_of("\r\n", V.At.Offset));
  std::string Key = V.Fault->Check->Name.str() + '\0' + In.Name.str() + '\0';
  llvm::StringRef Comment = isFortran(V.Fault->Op->In) ? "!" : "//";
  // The place on the line is the count of what precedes it, less white space.
  for (auto [At, Each] : llvm::enumerate(Line.split(Comment).first)) {
    if (Begin + At == V.At.Offset)
      Key += '\0';
    if (!llvm::isSpace(Each) && llvm::isASCII(Each))
      Key += Each;
  }
  return llvm::utohexstr(llvm::xxh3_64bits(Key), /*LowerCase=*/true, 16);
}

/// The routes of all the sizes and pointers of a fault.
static std::vector<Route> routesOf(const Suspicion &S) {
  std::vector<Route> All = {S.Culprit};
  auto Add = [&](const Pointer &P) {
    All.push_back(P.Offset.Path);
    if (const Buffer *B = P.Into.get())
      All.insert(All.end(),
                 {B->Bytes.Path, B->Width.Path, B->Rows.Path, B->Slices.Path});
  };
  if (const auto *T = std::get_if<Transfer>(&S.Proof.Written)) {
    All.insert(All.end(), {T->Width.Path, T->Height.Path, T->Depth.Path,
                           T->Dst.Pitch.Path, T->Src.Pitch.Path});
    Add(T->Dst.memory());
    Add(T->Src.memory());
  } else if (const auto *A = std::get_if<Access>(&S.Proof.Written)) {
    Add(A->Where);
  }
  return All;
}

/// How \p Wanted is written on \p Path, for a reader who is in \p Here.
static std::string nameOn(const Route &Path, const Symbol &Wanted,
                          const ir::Function *Here) {
  constexpr size_t LongestName = 32;
  const Step *Written = findStep(Path, [&](const Step &At) {
    llvm::StringRef Text = At.At.text();
    if (At.Shape.asSymbol() != &Wanted)
      return false;
    if (Wanted.Kind == Symbol::SizeOf)
      return At.Kind == Step::SizeOf;
    return At.Kind == Step::Read && At.In == Here && At.At.Editable &&
           Text.size() <= LongestName &&
           Text.find_first_of(" ?\n") == Text.npos;
  });
  if (!Written)
    return "";
  return Wanted.Kind == Symbol::SizeOf
             ? ("sizeof(" + measuredName(*Written) + ")").str()
             : Written->At.text().str();
}

static std::string messageOf(const Blame &V) {
  auto Spell = [&](const Size &Value) {
    if (std::optional<int64_t> Number = Value.integer())
      return std::to_string(*Number);
    std::vector<Route> Routes = routesOf(*V.Fault);
    return quoted(spell(Value.Shape, [&](const Symbol &Part) {
      // A variable has one name in all of a message, but types of one size
      // share a symbol.
      std::string Name =
          Part.Kind == Symbol::SizeOf ? nameOn(Value.Path, Part, V.In) : "";
      for (const Route &Path : Routes)
        if (Name.empty())
          Name = nameOn(Path, Part, V.In);
      return Name;
    }));
  };
  return V.Fault->Message.spell(V.AtCulprit && V.At.Length <= MaxSubjectLength
                                    ? quoted(V.At.text())
                                    : "this value",
                                Spell);
}

static Severity severityOf(const Suspicion &S) {
  if (S.Proof.Expected == Evidence::Slow ||
      S.Proof.Expected == Evidence::Caution)
    return Severity::Note;
  bool Works = S.WorksByLuck || S.Proof.Expected == Evidence::Tolerated;
  return std::min(S.Check->Level, Works ? Severity::Warning : Severity::Error);
}

/// A call in a macro's arguments is ascribed to the line of the macro's name.
static SourceLines linesOf(const Site &At, bool OnDevice) {
  const Place Own = placeOf(At);
  SourceLines Lines = {Own.Path, Own.Line, Own.EndLine, OnDevice};
  llvm::StringRef Before = At.File->Text.take_front(At.Offset - Own.Column + 1);
  while (Lines.First > 1 && Before.rtrim().ends_with("(")) {
    Before = Before.take_front(Before.drop_back().rfind('\n') + 1);
    --Lines.First;
  }
  return Lines;
}

static CallChain chainOf(const Event &Op) {
  CallChain Chain;
  bool OnDevice = Op.OnDevice;
  Site At = Op.At;
  for (const Activation *Run = Op.During; Run;
       At = Run->At, Run = Run->Caller) {
    if (At)
      Chain.push_back(linesOf(At, OnDevice));
    OnDevice &= !Run->Function->IsKernel;
  }
  return Chain;
}

Finding render(const Blame &V, const Blame &InWrapper) {
  const Suspicion &S = *V.Fault;
  Finding F;
  F.Check = S.Check->Name.str();
  F.Level = severityOf(S);
  F.At = placeOf(V.At);
  F.Message = messageOf(V);

  std::vector<Remark> Notes = S.Because;
  llvm::append_range(Notes, routeNotes(V));
  if (!S.Op->At.contains(V.At) &&
      !std::holds_alternative<Race>(S.Proof.Written)) {
    const auto *Call = std::get_if<Transfer>(&S.Proof.Written);
    Notes.push_back({S.Op->At, Call ? quoted(Call->Name) + " is called here"
                                    : "used in this access"});
  }
  for (const Remark &Each : Notes)
    if (Each.At)
      F.Notes.push_back({placeOf(Each.At), Each.Text});
  for (const auto &[At, Text] : V.Fix)
    F.Fix.push_back({placeOf(At), Text});
  F.Fingerprint = fingerprint(InWrapper, *S.Op->In);
  if (V.At.key() != InWrapper.At.key())
    F.InWrapper = {placeOf(InWrapper.At),
                   std::exchange(F.Fingerprint, fingerprint(V, *V.In))};
  Evidence Proof = S.Proof;
  // An update of a graph node cannot be tried without the node.
  if (const auto *T = llvm::dyn_cast<Transfer>(S.Op); T && T->Replaces)
    Proof.Earlier.emplace_back(*T->Replaces);
  Proof.Site = chainOf(*S.Op);
  if (S.Other)
    Proof.OtherSite = chainOf(*S.Other);
  if (const auto *A = std::get_if<Access>(&Proof.Written))
    if (const Buffer *B = A->Where.Into.get(); B && B->Allocator && B->At)
      Proof.Allocation = {linesOf(B->At, /*OnDevice=*/false)};
  F.Proof = deserializeEvidence(serialize(Proof));
  return F;
}

} // namespace cudatidy::rules
