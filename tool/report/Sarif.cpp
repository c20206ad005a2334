// SARIF 2.1.0.
#include "report/Formats.h"
#include "report/Hosted.h"
#include "report/Pages.h"
#include "report/Summary.h"
#include "support/Build.h"
#include "support/Paths.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace cudatidy {
namespace {

constexpr StringLiteral RootName = "%SRCROOT%";

/// In a message, braces mark placeholders and `[text](target)` is a link.
Object message(StringRef Text) {
  const bool LooksLinked = Text.contains("](");
  std::string Plain;
  for (char C : Text) {
    if (C == '{' || C == '}')
      Plain += C;
    else if (LooksLinked && (C == '[' || C == ']'))
      Plain += '\\';
    Plain += C;
  }
  return Object{{"text", jsonText(Plain)}};
}

Object artifact(StringRef Path) {
  StringRef Hosted = hostedPath(Path);
  Object Where{{"uri", uriOf(Hosted)}};
  if (Hosted != Path)
    Where["uriBaseId"] = RootName;
  return Where;
}

Object region(const Place &At, const Results &All) {
  StringRef Text = All.textOf(At.Path);
  return Object{{"startLine", At.Line},
                {"startColumn", utf16Column(Text, At.Offset)},
                {"endLine", At.EndLine},
                {"endColumn", utf16Column(Text, At.Offset + At.Length)}};
}

Object location(const Place &At, const Results &All, StringRef Text = "") {
  Object Where{
      {"physicalLocation", Object{{"artifactLocation", artifact(At.Path)},
                                  {"region", region(At, All)}}}};
  if (!Text.empty())
    Where["message"] = message(Text);
  return Where;
}

Array related(const Finding &Found, const Results &All) {
  Array Places;
  for (const Note &Each : Found.Notes) {
    Object Where = location(Each.At, All, Each.Message);
    Where["id"] = Places.size() + 1;
    Places.push_back(std::move(Where));
  }
  return Places;
}

/// The notes at other places, and then the finding.
Array flowSteps(const Finding &Found, const Results &All) {
  auto Key = [](const Place &At) {
    return std::tie(At.Path, At.Offset, At.Length);
  };
  Array Steps;
  for (const Note &Each : Found.Notes)
    if (Key(Each.At) != Key(Found.At))
      Steps.push_back(
          Object{{"location", location(Each.At, All, Each.Message)}});
  Steps.push_back(Object{{"location", location(Found.At, All, Found.Message)}});
  return Steps;
}

/// json::Array{Object} would be ambiguous between one element and a copy.
Array only(Object Element) {
  Array One;
  One.push_back(std::move(Element));
  return One;
}

Object fix(const Finding &Found, const Results &All) {
  std::map<StringRef, Array> ByFile;
  for (const Edit &Each : Found.Fix)
    ByFile[Each.At.Path].push_back(
        Object{{"deletedRegion", region(Each.At, All)},
               {"insertedContent", Object{{"text", jsonText(Each.Text)}}}});
  Array Changes;
  for (auto &[Path, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(Path)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"artifactChanges", std::move(Changes)}};
}

Object result(const Finding &Found, StringRef Identity, StringRef LineHash,
              const Results &All) {
  Object Result{{"ruleId", Found.Check},
                {"ruleIndex", findCheck(Found.Check) - allChecks().begin()},
                {"level", severityName(Found.Level)},
                {"message", message(Found.Message)},
                {"locations", only(location(Found.At, All))},
                {"relatedLocations", related(Found, All)},
                {"partialFingerprints",
                 Object{{"cudaTidy/v1", Identity.str()},
                        {"primaryLocationLineHash", LineHash.str()}}}};
  if (Array Steps = flowSteps(Found, All); Steps.size() > 1)
    Result["codeFlows"] = only(
        Object{{"threadFlows", only(Object{{"locations", std::move(Steps)}})}});
  if (!Found.Fix.empty())
    Result["fixes"] = only(fix(Found, All));
  return Result;
}

Object driver() {
  Array Rules;
  for (const CheckInfo &Check : allChecks())
    Rules.push_back(Object{
        {"id", Check.Name},
        {"shortDescription", message(Check.Summary)},
        {"defaultConfiguration", Object{{"level", severityName(Check.Level)}}},
        {"fullDescription", message(introductionOf(Check))},
        {"help", Object{{"text", introductionOf(Check)},
                        {"markdown", jsonText(pageOf(Check.Name))}}}});
  return Object{{"name", "cuda-tidy"},
                {"semanticVersion", build::Version},
                {"rules", std::move(Rules)}};
}

Object invocation(const Results &All) {
  Array Notices;
  bool Succeeded = true;
  for (const FileReport &File : All.Files) {
    std::string Trouble = troubleWith(File);
    if (Trouble.empty())
      continue;
    Succeeded &= File.Status != FileReport::Failed;
    Object Where{{"artifactLocation", artifact(File.Path)}};
    Notices.push_back(Object{
        {"level", File.Status == FileReport::Failed ? "error" : "warning"},
        {"message", message(Trouble)},
        {"locations", only(Object{{"physicalLocation", std::move(Where)}})}});
  }
  for (const Cause &Each : causesOf(All.Coverage)) {
    Array Places;
    for (const UncheckedCall *Call : Each.Calls)
      Places.push_back(
          Object{{"physicalLocation",
                  Object{{"artifactLocation", artifact(Call->Path)},
                         {"region", Object{{"startLine", Call->Line}}}}}});
    Notices.push_back(Object{{"level", "warning"},
                             {"message", message(Each.describe())},
                             {"locations", std::move(Places)}});
  }
  return Object{{"executionSuccessful", Succeeded},
                {"toolExecutionNotifications", std::move(Notices)}};
}

} // namespace

void printSarif(const Results &All, raw_ostream &Out) {
  Array Found;
  StringMap<std::vector<std::string>> Hashes;
  for (auto [Index, Identity] : enumerate(identities(All))) {
    const Place &At = All.Findings[Index].At;
    std::vector<std::string> &OfFile = Hashes[At.Path];
    if (OfFile.empty())
      OfFile = lineHashes(All.textOf(At.Path));
    Object Result =
        result(All.Findings[Index], Identity,
               OfFile[std::min<size_t>(At.Line, OfFile.size()) - 1], All);
    if (!All.Trials.empty()) {
      const GpuTrial &Trial = All.Trials[Index];
      Result["properties"] = Object{{"gpuVerdict", Trial.Verdict},
                                    {"gpuEvidence", jsonText(Trial.Evidence)},
                                    {"gpuSource", Trial.Source},
                                    {"gpuAssumed", jsonText(Trial.Assumed)},
                                    {"gpu", jsonText(Trial.Gpu)}};
    }
    Found.push_back(std::move(Result));
  }
  Object Root{{"uri", uriOf(joinPath(sourceRoot(), ""))}};
  Object Run{{"tool", Object{{"driver", driver()}}},
             {"invocations", only(invocation(All))},
             {"originalUriBaseIds", Object{{RootName, std::move(Root)}}},
             {"columnKind", "utf16CodeUnits"},
             {"results", std::move(Found)}};
  json::OStream(Out, /*IndentSize=*/2)
      .value(Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/"
                                "v2.1.0/errata01/os/schemas/"
                                "sarif-schema-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", only(std::move(Run))}});
  Out << '\n';
}

} // namespace cudatidy
