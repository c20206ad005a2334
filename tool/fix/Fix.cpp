#include "fix/Fix.h"
#include "fix/Patch.h"
#include "fix/Scope.h"
#include "fix/Trial.h"
#include "project/Checkout.h"
#include "report/Hosted.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Warnings.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

Expected<SourceText> readToEdit(StringRef Path, StringRef Analysed) {
  Expected<SourceText> Source = readSource(Path);
  if (!Source)
    return Source;
  if (Source->Text != Analysed)
    return failure("it changed while it was analysed");
  // Root may write anything, so the mode is asked too.
  ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(Path);
  if (!Mode || !(*Mode & sys::fs::all_write) || !sys::fs::can_write(Path))
    return failure("it is read-only");
  if (!sys::fs::can_write(sys::path::parent_path(Path)))
    return failure("its folder is read-only");
  return Source;
}

/// The files that the fixes would edit, less those that must be left alone.
Draft::Originals readTargets(const Results &All, const Options &Asked,
                             FixOutcome &Outcome) {
  FixScope Scope(Asked, All);
  Draft::Originals Sources;
  StringSet<> Seen;
  for (const Finding &Found : All.Findings)
    for (const Edit &Each : Found.Fix) {
      const std::string &Path = Each.At.Path;
      if (!Seen.insert(Path).second)
        continue;
      if (StringRef Objection = Scope.objectionTo(Path); !Objection.empty())
        warnOnce(displayPath(Path) + ": not fixed, because " + Objection);
      else if (auto Source = readToEdit(Path, All.textOf(Path)))
        Sources[Path] = std::move(*Source);
      else
        Outcome.Problems.push_back("cannot fix '" + displayPath(Path) +
                                   "': " + toString(Source.takeError()));
    }
  return Sources;
}

Error write(ArrayRef<FileChange> Files) {
  std::vector<std::string> Texts;
  for (const FileChange &File : Files) {
    // The trials took time, in which an editor may have saved the file.
    auto Now = expectedToOptional(readBytes(File.Path));
    if (!Now || (*Now)->getBuffer() != File.Bytes)
      return failure("'" + displayPath(File.Path) +
                     "': it changed while it was analysed");
    Texts.push_back(replaced(File.Bytes, File.Changes));
  }
  std::vector<NewContent> Contents;
  for (auto [File, Text] : zip(Files, Texts))
    Contents.push_back({File.Path, Text});
  return replaceFiles(Contents);
}

/// `git apply` takes paths from the top of the checkout, wherever it is run.
StringRef patchPath(StringRef Path) {
  StringRef Hosted = hostedPath(Path);
  return Hosted != Path ? Hosted
                        : Path.substr(checkoutOf(Path).size()).ltrim('/');
}

} // namespace

FixOutcome applyFixes(const Results &All, const Options &Asked,
                      raw_ostream *Patch) {
  FixOutcome Outcome;
  const Draft::Originals Sources = readTargets(All, Asked, Outcome);
  auto IsOurs = [&](const Edit &Each) {
    return Sources.contains(Each.At.Path);
  };
  Draft Wanted(Sources);
  for (const Finding &Found : All.Findings)
    if (!Found.Fix.empty() && all_of(Found.Fix, IsOurs) && !Wanted.add(Found))
      ++Outcome.Deferred;
  if (Wanted.fixed().empty())
    return Outcome;

  auto GiveUp = [&](const Twine &What, Error Cause) {
    Outcome.Problems.push_back((What + toString(std::move(Cause))).str());
    return Outcome;
  };
  Expected<Draft> Good = keepGoodFixes(Wanted, Sources, All, Asked);
  Expected<std::vector<FileChange>> Files =
      Good ? Good->changes() : Good.takeError();
  if (!Files)
    return GiveUp("cannot try the fixes: ", Files.takeError());
  if (Patch) {
    for (const FileChange &File : *Files)
      printPatch(File, patchPath(File.Path), *Patch);
  } else if (Error Failed = write(*Files)) {
    return GiveUp("cannot fix ", std::move(Failed));
  }
  Outcome.Applied = Good->fixed().size();
  return Outcome;
}

} // namespace cudatidy
