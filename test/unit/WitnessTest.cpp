#include "../gpu/Forgery.h"
#include "confirm/Forms.h"
#include "confirm/Verdicts.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <random>

namespace cudatidy::confirm {
namespace {

using test::with;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct WitnessTest : testing::Test, test::Forgery {
  /// A width that counts elements, in \p Right.
  Finding narrowed(const Transfer &Right) {
    return finding(
        "cuda-elements-as-bytes",
        with(Right, [&](Transfer &T) { T.Width = T.Width.Shape / Float; }),
        Right);
  }
  Witness witnessFor(const Transfer &Right) {
    return makeWitness(narrowed(Right));
  }
};

TEST_F(WitnessTest, MakesTheFindingsOwnCallInBothForms) {
  Nx = constant("cols", 41);
  std::string Source = witnessFor(upload()).Source;
  EXPECT_THAT(Source, HasSubstr("Run.pick(\"cols\", {41, "));
  EXPECT_THAT(Source,
              HasSubstr("cudaMemcpy2D(image.data(), pitch, host.data(), "
                        "cols * sizeof(T), cols, ny,"));
  EXPECT_THAT(Source, HasSubstr("cols * sizeof(T), cols * sizeof(T), ny,"));
}

TEST_F(WitnessTest, MakesMemoryThatTheAnalysisNeverSaw) {
  Transfer Copy = upload();
  Copy.Src.Linear.Into = nullptr;
  Copy.Src.Linear.State = Pointer::MaybeNull;
  Copy.Src.Pitch = Copy.Height = Size();
  EXPECT_THAT(witnessFor(Copy).Source, HasSubstr("Run.host(\"source\", "));
}

TEST_F(WitnessTest, UsesNoManagedMemory) {
  Witness W = witnessFor(transfer("cudaMallocManaged", {}, {}, {row()}));
  EXPECT_THAT(W.Source, HasSubstr("CHECK(cudaMalloc("));
  EXPECT_THAT(W.Departures,
              ElementsAre("cudaMalloc stands in for cudaMallocManaged"));
}

TEST_F(WitnessTest, ScalesDownSizesBeyondTheCap) {
  Nx = constant("cols", 1 << 20);
  Ny = constant("rows", 1 << 19);
  EXPECT_THAT(witnessFor(upload()).Departures,
              ElementsAre(HasSubstr("scaled down")));
  Nx = Ny = 1 << 20;
  EXPECT_THAT(witnessFor(upload()).Source,
              HasSubstr("Run.pick(\"width\", {8192})"));
  Nx = 4;
  Ny = 1 << 30;
  EXPECT_THAT(witnessFor(upload()).WhyNone, HasSubstr("cap"));
}

TEST_F(WitnessTest, MendsAnotherFaultInBothRuns) {
  Witness W =
      witnessFor(with(upload(), [](Transfer &T) { T.Src.Pitch = {0}; }));
  EXPECT_THAT(W.Departures, ElementsAre(HasSubstr("other faults")));
}

TEST_F(WitnessTest, LeavesHipAlone) {
  Witness W = witnessFor(transfer("hipMemcpy2D", image(), host(), {row(), Ny}));
  EXPECT_EQ(W.Source, "");
  EXPECT_THAT(Verdicts().verdictFor(W).Evidence, HasSubstr("HIP"));
  EXPECT_FALSE(Verdicts().verdictFor(W).IsOutOfDate);
}

TEST_F(WitnessTest, SaysThatItReplaysFortran) {
  Finding F = narrowed(upload());
  F.At.Path = "cube.CUF";
  EXPECT_THAT(makeWitness(F).Departures, ElementsAre(HasSubstr("Fortran")));
}

TEST_F(WitnessTest, KeepsTheUsersTextOutOfTheCode) {
  Nx = input("\"); abort(); //");
  Ny = input("new");
  Finding F = narrowed(upload());
  F.Message = "first\nabort();\\";
  std::string Source = makeWitness(F).Source;
  EXPECT_THAT(Source, HasSubstr("const long abort = "));
  EXPECT_THAT(Source, HasSubstr("const long new_ = "));
  EXPECT_THAT(Source, Not(HasSubstr("\nabort")));
  EXPECT_THAT(Source, Not(HasSubstr("\\")));
}

TEST_F(WitnessTest, AResultHoldsOnlyForTheCodeThatWasRun) {
  Finding F = narrowed(upload());
  Verdicts Run;
  Run.Entries.push_back({F.Check, F.Fingerprint, makeWitness(F).Claim,
                         Verdict{Verdict::Confirmed, "seen"}});
  F.At.Line += 10;
  EXPECT_EQ(Run.verdictFor(F).Kind, Verdict::Confirmed);
  Ny = 9;
  Verdict Changed = Run.verdictFor(narrowed(upload()));
  EXPECT_EQ(Changed.Kind, Verdict::Inconclusive);
  EXPECT_TRUE(Changed.IsOutOfDate);
}

TEST_F(WitnessTest, EvidenceThatIsReadBackGivesTheSameWitness) {
  Finding F = narrowed(upload());
  std::string Bytes = serialize(*F.Proof);
  Finding Read = F;
  Read.Proof = deserializeEvidence(Bytes);
  ASSERT_TRUE(Read.Proof);
  EXPECT_EQ(makeWitness(Read).Source, makeWitness(F).Source);
  for (size_t Length = 0; Length < Bytes.size(); ++Length)
    EXPECT_FALSE(deserializeEvidence(Bytes.substr(0, Length)));
}

/// Users' results are stored under it.
TEST_F(WitnessTest, TheKeyOfEvidenceIsTheSameInEachReleaseAndForAnyNames) {
  EXPECT_EQ(keyOf(*narrowed(upload()).Proof), "8dcb8178d1086684");
  Nx = input("columns");
  EXPECT_EQ(keyOf(*narrowed(upload()).Proof), "8dcb8178d1086684");
}

/// Whatever is chosen meets the demands, and what can be met is.
TEST_F(WitnessTest, ChosenSizesFitARegionInItsBuffer) {
  std::mt19937 Random(7);
  for (int Case = 0; Case < 40; ++Case) {
    Polynomial X = input("x"), Width = input("w"), Whole = input("n");
    int64_t Halo = Random() % 50, Step = 1 << Random() % 4;
    Demands Wanted;
    Wanted.Widths = {Width};
    Wanted.Conditions = {{Condition::AtMost, X + Width + Halo, Whole},
                         {Condition::AtMost, 1, Width},
                         {Condition::MultipleOf, X, Step},
                         {Condition::AtMost, Whole * Whole, 1 << 20}};
    Choice Chosen = chooseSizes(Wanted, false);
    ASSERT_FALSE(Chosen.Rounds.empty());
    for (const Round &R : Chosen.Rounds) {
      auto Of = [&](const Polynomial &P) { return R.valueOf(*P.asSymbol()); };
      EXPECT_LE(Of(X) + Of(Width) + Halo, Of(Whole));
      EXPECT_GE(Of(Width), 1);
      EXPECT_EQ(Of(X) % Step, 0);
      EXPECT_LE(Of(Whole), 1024);
    }
  }
}

TEST_F(WitnessTest, EvaluationRefusesOverflowAndDivisionByZero) {
  Round R;
  R.Values = {{Nx.asSymbol(), int64_t(1) << 40}, {Ny.asSymbol(), 0}};
  EXPECT_EQ(R.evaluate(Nx * Nx), std::nullopt);
  EXPECT_EQ(R.evaluate(quotient(Nx, Ny)), std::nullopt);
  EXPECT_EQ(R.evaluate(pitchFor(Ny + 513)), 1024);
}

/// Taking one side of each branch gives back that side's lines.
TEST(InterleaveTest, KeepsBothForms) {
  std::mt19937 Random(3);
  for (int Case = 0; Case < 200; ++Case) {
    Lines Forms[2], Taken[2];
    for (Lines &Form : Forms)
      for (unsigned Left = Random() % 7; Left; --Left)
        Form.emplace_back(1, 'a' + Random() % 5);
    int Branch = -1;
    for (llvm::StringRef Line : interleave(Forms[0], Forms[1])) {
      if (Line.contains("{") || Line == "}")
        Branch = Line == "}" ? -1 : Line.contains("corrected");
      else
        for (int Form : {0, 1})
          if (Branch != !Form)
            Taken[Form].push_back(Line.trim().str());
    }
    EXPECT_EQ(Taken[0], Forms[0]);
    EXPECT_EQ(Taken[1], Forms[1]);
  }
}

std::string errorOf(llvm::StringRef Json) {
  return llvm::toString(Verdicts::parse(Json).takeError());
}

TEST(VerdictsTest, NamesWhatIsWrongWithAFile) {
  EXPECT_THAT(errorOf(R"({"version": 3})"), HasSubstr("version 3"));
  EXPECT_THAT(errorOf(R"({"version": 1})"), HasSubstr("results.gpu"));
  EXPECT_THAT(errorOf("[]"), HasSubstr("expected object"));
  EXPECT_THAT(errorOf(R"({"version": 1, "gpu": "", "driver": "", "toolkit": "",
                  "results": [{"check": "", "fingerprint": "", "witness": "",
                               "verdict": "sure", "evidence": ""}]})"),
              HasSubstr("unknown verdict"));
}

} // namespace
} // namespace cudatidy::confirm
