// A verdict's message, notes and fingerprint.
#include "diagnose/Blame.h"
#include "ir/Module.h"
#include "rules/Fortran.h"
#include "rules/Queries.h"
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

static std::vector<Remark> routeNotes(const Verdict &V) {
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

static std::string fingerprint(const Verdict &V) {
  llvm::StringRef Text = V.At.File->Text;
  size_t Begin = Text.find_last_of("\r\n", V.At.Offset) + 1;
  llvm::StringRef Line =
      Text.slice(Begin, Text.find_first_of("\r\n", V.At.Offset));
  std::string Key =
      V.Fault->Check.str() + '\0' + V.Fault->Op->In->Name.str() + '\0';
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

Finding render(const Verdict &V) {
  const Suspicion &S = *V.Fault;
  Finding F;
  F.Check = S.Check.str();
  F.At = placeOf(V.At);
  F.Message = S.Message;
  if (F.Message[0] == ' ')
    F.Message.insert(0, V.AtCulprit && V.At.Length <= MaxSubjectLength
                            ? quoted(V.At.text())
                            : "this value");

  std::vector<Remark> Notes = S.Because;
  llvm::append_range(Notes, routeNotes(V));
  if (!S.Op->At.contains(V.At)) {
    const auto *Call = std::get_if<Transfer>(&S.Proof.Written);
    Notes.push_back({S.Op->At, Call ? quoted(Call->Name) + " is called here"
                                    : "used in this access"});
  }
  for (const Remark &Each : Notes)
    if (Each.At)
      F.Notes.push_back({placeOf(Each.At), Each.Text});
  for (const auto &[At, Text] : V.Fix)
    F.Fix.push_back({placeOf(At), Text});
  F.Fingerprint = fingerprint(V);
  return F;
}

} // namespace cudatidy::rules
