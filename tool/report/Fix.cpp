#include "report/Fix.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {
namespace {

struct Target {
  /// Empty if the file must be left alone.
  std::optional<SourceText> Source;
  std::vector<Edit> Edits;
};

Expected<SourceText> readUnchanged(StringRef Path, StringRef Analysed) {
  Expected<SourceText> Source = readSource(Path);
  if (Source && Source->Text != Analysed)
    return failure("it changed while it was analysed");
  if (Source && !sys::fs::can_write(Path))
    return failure("it is read-only");
  return Source;
}

bool isSame(const Edit &A, const Edit &B) {
  return A.At.Offset == B.At.Offset && A.At.Length == B.At.Length &&
         A.Text == B.Text;
}

/// Edits that only touch clash too: their order would be a guess.
bool clashes(const Edit &A, const Edit &B) {
  return !isSame(A, B) && A.At.Offset <= B.At.Offset + B.At.Length &&
         B.At.Offset <= A.At.Offset + A.At.Length;
}

void applyEdits(std::string &Text, std::vector<Edit> Edits) {
  stable_sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.At.Offset, A.At.Length) <
           std::tie(B.At.Offset, B.At.Length);
  });
  std::string LineEnd = StringRef(Text).detectEOL().str();
  for (const Edit &Each : reverse(Edits)) {
    SmallVector<StringRef> Lines;
    for (StringRef Line : split(Each.Text, '\n'))
      Lines.push_back(Line.rtrim('\r'));
    Text.replace(Each.At.Offset, Each.At.Length, join(Lines, LineEnd));
  }
}

Error replaceFile(StringRef Path, const SourceText &Source) {
  Expected<std::string> Bytes = encodeSource(Source);
  if (!Bytes)
    return Bytes.takeError();
  sys::fs::file_status Old;
  std::error_code Code = sys::fs::status(Path, Old);
  if (Code)
    return errorCodeToError(Code);
  // The draft is private until it has the file's own mode.
  std::string Name =
      joinPath(sys::path::parent_path(Path), ".cuda-tidy-XXXXXX");
  int File = mkstemp(Name.data());
  if (File < 0)
    return errorCodeToError(errnoAsErrorCode());

  raw_fd_ostream Out(File, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << *Bytes;
  // Only root may give a file away; for others it becomes their own.
  (void)sys::fs::changeFileOwnership(File, Old.getUser(), Old.getGroup());
  Code = sys::fs::setPermissions(File, Old.permissions());
  if (!Code && fsync(File) != 0)
    Code = errnoAsErrorCode();
  Out.close();
  if (Out.has_error())
    Code = Out.error();
  Out.clear_error();
  if (!Code)
    Code = sys::fs::rename(Name, Path);
  if (Code)
    sys::fs::remove(Name);
  return errorCodeToError(Code);
}

} // namespace

FixOutcome applyFixes(const Results &All) {
  FixOutcome Outcome;
  std::map<std::string, Target> Targets;
  auto Refuse = [&](const std::string &Path, Error Cause) {
    Outcome.Problems.push_back("cannot fix '" + displayPath(Path) +
                               "': " + toString(std::move(Cause)));
    Targets[Path].Source.reset();
  };
  auto IsWritable = [&](const Edit &Each) {
    auto [It, IsNew] = Targets.try_emplace(Each.At.Path);
    if (IsNew) {
      if (auto Source = readUnchanged(It->first, All.textOf(It->first)))
        It->second.Source = std::move(*Source);
      else
        Refuse(It->first, Source.takeError());
    }
    return It->second.Source.has_value();
  };
  auto Fits = [&](const Edit &Each) {
    return none_of(Targets[Each.At.Path].Edits,
                   [&](const Edit &Other) { return clashes(Each, Other); });
  };

  std::vector<const Finding *> Taken;
  for (const Finding &Found : All.Findings) {
    if (Found.Fix.empty() || !all_of(Found.Fix, IsWritable))
      continue;
    if (!all_of(Found.Fix, Fits)) {
      ++Outcome.Deferred;
      continue;
    }
    Taken.push_back(&Found);
    for (const Edit &Each : Found.Fix) {
      std::vector<Edit> &Edits = Targets[Each.At.Path].Edits;
      if (none_of(Edits,
                  [&](const Edit &Other) { return isSame(Each, Other); }))
        Edits.push_back(Each);
    }
  }
  for (auto &[Path, File] : Targets) {
    if (File.Edits.empty())
      continue;
    applyEdits(File.Source->Text, File.Edits);
    if (Error Failed = replaceFile(Path, *File.Source))
      Refuse(Path, std::move(Failed));
  }
  Outcome.Applied = count_if(Taken, [&](const Finding *Found) {
    return all_of(Found->Fix, IsWritable);
  });
  return Outcome;
}

} // namespace cudatidy
