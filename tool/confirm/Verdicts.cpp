#include "confirm/Verdicts.h"
#include "confirm/Plan.h"
#include "confirm/Speller.h"
#include "llvm/Support/JSON.h"

using llvm::StringRef;
namespace json = llvm::json;

namespace cudatidy::confirm {

constexpr int64_t FormatVersion = 2;
constexpr StringRef VerdictNames[] = {"confirmed", "latent", "tolerated",
                                      "refuted", "inconclusive"};

StringRef nameOf(Verdict::KindType Kind) { return VerdictNames[Kind]; }

static bool fromJSON(const json::Value &Value, Verdicts::Entry &E,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  std::string Name;
  if (!Fields || !Fields.map("check", E.Check) ||
      !Fields.map("fingerprint", E.Fingerprint) ||
      !Fields.mapOptional("claim", E.Claim) || !Fields.map("verdict", Name) ||
      !Fields.map("evidence", E.Said.Evidence))
    return false;
  const StringRef *Known = llvm::find(VerdictNames, Name);
  if (Known == std::end(VerdictNames)) {
    Path.field("verdict").report("unknown verdict");
    return false;
  }
  E.Said.Kind = Verdict::KindType(Known - VerdictNames);
  // The text ends up in reports, where a line break could pass for a finding.
  E.Said.Evidence = asComment(E.Said.Evidence);
  return true;
}

llvm::Expected<Verdicts> Verdicts::parse(StringRef Json) {
  // The parser recurses, and results nest three deep.
  constexpr int TooDeep = 100;
  int Depth = 0;
  for (char C : Json)
    if ((Depth += (C == '[' || C == '{') - (C == ']' || C == '}')) > TooDeep)
      return refusal("this is not a file of results");
  Json.consume_front("\xEF\xBB\xBF");
  llvm::Expected<json::Value> Value = json::parse(Json);
  if (!Value)
    return Value.takeError();
  json::Path::Root Root("results");
  json::ObjectMapper Fields(*Value, Root);
  int64_t Version = 0;
  if (!Fields || !Fields.map("version", Version))
    return Root.getError();
  if (Version < 1 || Version > FormatVersion)
    return refusal("the results have version " + llvm::Twine(Version) +
                   ", and this cuda-tidy reads versions 1 to " +
                   llvm::Twine(FormatVersion) + "; emit the bundle again");
  Verdicts All;
  if (!Fields.map("gpu", All.Gpu) || !Fields.map("driver", All.Driver) ||
      !Fields.map("toolkit", All.Toolkit) ||
      !Fields.map("results", All.Entries))
    return Root.getError();
  if (Version > 1 &&
      llvm::any_of(All.Entries, [](const Entry &E) { return E.Claim.empty(); }))
    return refusal("a result has no \"claim\"");
  for (std::string *Text : {&All.Gpu, &All.Driver, &All.Toolkit})
    *Text = asComment(*Text);
  return All;
}

Verdict Verdicts::verdictFor(const Witness &W) const {
  if (W.Source.empty())
    return {Verdict::Inconclusive, W.WhyNone};
  bool Changed = false;
  for (const Entry &E : Entries) {
    bool IsOld = E.Claim.empty();
    if (E.Check != W.Check || (E.Fingerprint != W.Fingerprint &&
                               !(IsOld && E.Fingerprint == W.InWrapper)))
      continue;
    Changed = !IsOld && E.Claim != W.Claim;
    if (Changed)
      continue;
    Verdict Said = E.Said;
    for (const std::string &Departure : W.Departures)
      Said.Evidence += "; " + Departure;
    return Said;
  }
  return {Verdict::Inconclusive,
          Changed ? "its result is rejected, because the code has changed since"
                  : "the results hold no run of this code",
          true};
}

} // namespace cudatidy::confirm
