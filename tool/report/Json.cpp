#include "report/Formats.h"
#include "support/Paths.h"

using namespace llvm;

namespace cudatidy {

/// Goes up when a field is dropped or changes its meaning.
static constexpr int JsonVersion = 1;

json::Value jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static void writePlace(json::OStream &Json, const Place &At) {
  Json.attribute("path", jsonText(displayPath(At.Path)));
  Json.attribute("line", At.Line);
  Json.attribute("column", At.Column);
  Json.attribute("endLine", At.EndLine);
  Json.attribute("endColumn", At.EndColumn);
}

static void writeFinding(json::OStream &Json, const Finding &Found) {
  Json.attribute("check", Found.Check);
  writePlace(Json, Found.At);
  Json.attribute("message", jsonText(Found.Message));
  Json.attribute("severity", severityName(Found.Level));
  Json.attribute("fingerprint", Found.Fingerprint);
  Json.attributeArray("notes", [&] {
    for (const Note &Each : Found.Notes)
      Json.object([&] {
        writePlace(Json, Each.At);
        Json.attribute("message", jsonText(Each.Message));
      });
  });
  Json.attributeArray("fixes", [&] {
    for (const Edit &Each : Found.Fix)
      Json.object([&] {
        writePlace(Json, Each.At);
        Json.attribute("offset", Each.At.Offset);
        Json.attribute("length", Each.At.Length);
        Json.attribute("text", jsonText(Each.Text));
      });
  });
}

static void writeTrial(json::OStream &Json, const GpuTrial &Trial) {
  Json.attribute("gpuVerdict", Trial.Verdict);
  Json.attribute("gpuEvidence", jsonText(Trial.Evidence));
  Json.attribute("gpuSource", Trial.Source);
  Json.attribute("gpuAssumed", jsonText(Trial.Assumed));
  Json.attribute("gpu", jsonText(Trial.Gpu));
}

void printJson(const Results &All, raw_ostream &Out) {
  json::OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", JsonVersion);
    Json.attributeArray("files", [&] {
      for (const FileReport &File : All.Files)
        Json.object([&] {
          Json.attribute("path", jsonText(displayPath(File.Path)));
          Json.attribute("status", statusName(File.Status));
          Json.attribute("reason", jsonText(File.Reason));
        });
    });
    Json.attributeArray("findings", [&] {
      for (size_t Index = 0; Index < All.Findings.size(); ++Index)
        Json.object([&] {
          writeFinding(Json, All.Findings[Index]);
          if (!All.Trials.empty())
            writeTrial(Json, All.Trials[Index]);
        });
    });
    Json.attribute("copies", All.Coverage.Calls);
    Json.attributeArray("unchecked", [&] {
      for (const UncheckedCall &Call : All.Coverage.Unchecked)
        Json.object([&] {
          Json.attribute("path", jsonText(displayPath(Call.Path)));
          Json.attribute("line", Call.Line);
          Json.attribute("reason", jsonText(Call.Reason));
        });
    });
  });
  Out << '\n';
}

} // namespace cudatidy
