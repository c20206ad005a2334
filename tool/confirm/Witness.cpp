#include "confirm/Witness.h"
#include "confirm/Assumptions.h"
#include "confirm/Body.h"
#include "confirm/Races.h"
#include "confirm/Scenes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cudatidy::confirm {

static bool isFortran(StringRef Path) {
  std::string Extension = llvm::sys::path::extension(Path).lower();
  return Extension == ".cuf" || StringRef(Extension).starts_with(".f");
}

static std::string writeCode(const Body &Text, const Choice &Chosen,
                             const Evidence &Proof, const Witness &W) {
  std::string Code = W.IsTimed ? "#include \"timing.h\"\n" : "";
  Code += "#include \"witness.h\"\n";
  if (W.UsesCublas)
    Code += "#include <cublas_v2.h>\n";
  Code += "\n" + llvm::join(Text.Globals, "\n") +
          "\n\nstatic void operation(witness::Trial &Run) {\n";
  for (const std::string &Line : Text.Statements)
    Code += (Line.empty() ? "" : "  " + Line) + "\n";
  StringRef Claim = W.IsTimed                               ? "Slow"
                    : Proof.Expected == Evidence::Tolerated ? "Forbidden"
                                                            : "Fails";
  return Code +
         llvm::formatv("}\n\nint main() {{\n"
                       "  return witness::confirm(operation, witness::{0}, "
                       "/*OwnRounds=*/{1}, /*Rounds=*/{2});\n}\n",
                       Claim, Chosen.OwnRounds, Chosen.Rounds.size())
             .str();
}

static std::string writeHeading(const Finding &F, const Witness &W) {
  std::string Text = "// " + asComment(W.Place + ": " + F.Message) + " [" +
                     asComment(F.Check) + "]\n//\n" +
                     "// Makes that operation as written and as corrected, and "
                     "compares each with a\n// reference on the host.\n";
  Text += "// It assumes " + W.Assumed + ".\n";
  for (const std::string &Departure : W.Departures)
    Text += "// Here " + Departure + ".\n";
  return Text + "// Build: nvcc -std=c++17 FILE -lcuda" +
         (W.UsesCublas ? " -lcublas\n" : "\n");
}

static llvm::Error writeSource(const Finding &F, const Plan &P,
                               const Choice &Chosen, Witness &W) {
  llvm::Expected<Body> Text = writeBody(P, Chosen);
  if (!Text)
    return Text.takeError();
  if (P.IsMended && llvm::none_of(Text->Statements, [](StringRef Line) {
        return Line.contains("Run.Fixed");
      }))
    return refusal("mending the call's other faults mends this one too");
  if (isFortran(F.At.Path))
    W.Departures.emplace_back("the Fortran is replayed in bytes as CUDA C++");
  for (const std::string &Departure : P.Departures)
    if (!llvm::is_contained(W.Departures, Departure))
      W.Departures.push_back(Departure);
  if (Chosen.Shrunk)
    W.Departures.emplace_back("the program's sizes are scaled down to the cap");
  W.IsTimed = P.Wanted.Large;
  W.UsesCublas = llvm::any_of(Text->Statements, [](StringRef Line) {
    return Line.contains("CHECK(cublas");
  });
  std::string Code = writeCode(*Text, Chosen, *F.Proof, W);
  W.Claim = keyOf(*F.Proof);
  W.Source = writeHeading(F, W) + Code;
  return llvm::Error::success();
}

static void buildRace(const Finding &F, Witness &W) {
  RaceText Text = writeRace(std::get<Race>(F.Proof->Written),
                            std::get<Race>(F.Proof->Corrected));
  W.Departures = std::move(Text.Departures);
  W.Claim = keyOf(*F.Proof);
  Body Code;
  Code.Globals = {"#include \"order.h\""};
  Code.Statements = std::move(Text.Statements);
  Choice Once;
  Once.Rounds.emplace_back();
  Once.OwnRounds = 1;
  W.Source = writeHeading(F, W) + writeCode(Code, Once, *F.Proof, W);
}

static llvm::Error build(const Finding &F, Witness &W) {
  if (!F.Proof)
    return refusal("the finding names no operation to run");
  W.Assumed = asComment(assumptionsOf(*F.Proof));
  if (std::holds_alternative<Race>(F.Proof->Written) &&
      std::holds_alternative<Race>(F.Proof->Corrected)) {
    buildRace(F, W);
    return llvm::Error::success();
  }
  if (F.Proof->Scene != Evidence::Layout) {
    llvm::Expected<std::string> Code = writeScene(*F.Proof);
    if (!Code)
      return Code.takeError();
    W.Departures.emplace_back(
        "the operation is made on a small buffer of its own");
    W.Claim = keyOf(*F.Proof);
    W.Source = writeHeading(F, W) + *Code;
    return llvm::Error::success();
  }
  // Each attempt departs further from the program.
  constexpr std::pair<Mending, bool> Attempts[] = {
      {Mending::Nothing, false},
      {Mending::Layouts, false},
      {Mending::LayoutsAndSizes, false},
      {Mending::Nothing, true}};
  for (auto [Mend, MayShrink] : Attempts) {
    Plan P;
    if (llvm::Error Failure = makePlan(*F.Proof, Mend, P))
      return Failure;
    Choice Chosen = chooseSizes(P.Wanted, MayShrink);
    if (!Chosen.Rounds.empty())
      return writeSource(F, P, Chosen, W);
  }
  return refusal("the correction does not fit the sizes that the code gives, "
                 "or none within the cap");
}

Witness makeWitness(const Finding &F) {
  Witness W;
  W.Check = F.Check;
  W.Fingerprint = F.Fingerprint;
  W.InWrapper = F.InWrapper.Fingerprint;
  W.Place = llvm::formatv("{0}:{1}:{2}", llvm::sys::path::filename(F.At.Path),
                          F.At.Line, F.At.Column);
  if (llvm::Error Failure = build(F, W))
    W.WhyNone = llvm::toString(std::move(Failure));
  return W;
}

} // namespace cudatidy::confirm
