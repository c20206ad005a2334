#include "select/Changes.h"
#include "project/Walk.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include <set>

using namespace llvm;

namespace cudatidy {

static constexpr uint64_t MaxPatchBytes = uint64_t(2) << 30;

/// What git prints, or else the first line of its complaint.
static Expected<std::string> git(StringRef Top, ArrayRef<StringRef> Arguments) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return failure("git is not installed");
  SmallString<128> Files[2];
  FileRemover Removers[2];
  for (auto [File, Remover] : zip(Files, Removers)) {
    if (std::error_code Code =
            sys::fs::createTemporaryFile("cuda-tidy", "git", File))
      return failure("cannot make a temporary file: " + Code.message());
    Remover.setFile(File);
  }
  SmallVector<StringRef> Command = {"git", "-C", Top};
  append_range(Command, Arguments);
  std::optional<StringRef> Streams[] = {"", Files[0].str(), Files[1].str()};
  bool Failed = sys::ExecuteAndWait(*Program, Command, std::nullopt, Streams);
  auto Said = readBytes(Files[Failed], MaxPatchBytes);
  if (!Said)
    return Said.takeError();
  if (Failed)
    return failure("git: " + (*Said)->getBuffer().split('\n').first);
  return (*Said)->getBuffer().str();
}

/// git writes an unusual name as a C string, and a tab after one with a space.
static std::string unquoted(StringRef Name) {
  Name.consume_back("\t");
  if (!Name.consume_front("\""))
    return Name.str();
  Name.consume_back("\"");
  std::string Plain;
  while (!Name.empty()) {
    char C = Name.front();
    size_t Length = 1;
    if (C == '\\' && Name.size() > 1) {
      unsigned Code;
      size_t Letter = StringRef("abtnvfr").find(Name[1]);
      Length = Name.substr(1, 3).getAsInteger(8, Code) ? 2 : 4;
      C = Length == 4                 ? Code
          : Letter != StringRef::npos ? '\a' + Letter
                                      : Name[1];
    }
    Plain += C;
    Name = Name.substr(Length);
  }
  return Plain;
}

void Changes::addPatch(StringRef Patch, StringRef Top) {
  std::string Path;
  // An added line can look like a file's header, but never like these two.
  bool InHeader = false;
  for (StringRef Line : split(Patch, '\n')) {
    if (Line.starts_with("diff --git ")) {
      InHeader = true;
    } else if (Line.starts_with("@@ -")) {
      InHeader = false;
      auto [Start, Length] =
          Line.split(" +").second.split(' ').first.split(',');
      size_t First, Count = 1;
      if (!Start.getAsInteger(10, First) &&
          (Length.empty() || !Length.getAsInteger(10, Count)) && Count > 0)
        Ranges[Path].emplace_back(First, First + Count - 1);
    } else if (InHeader && Line.consume_front("+++ ")) {
      Path = joinPath(Top, StringRef(unquoted(Line)).substr(strlen("b/")));
    }
  }
}

Error Changes::addCheckout(StringRef Top, StringRef Revision) {
  Expected<std::string> Commit =
      git(Top, {"rev-parse", "--verify", "--end-of-options",
                (Revision + "^{commit}").str()});
  if (!Commit)
    return failure("cannot find the commit '" + Revision + "' in '" + Top +
                   "' (" + toString(Commit.takeError()) +
                   "); a shallow clone must fetch it first");
  // A shallow clone may lack the common ancestor.
  std::string Base =
      expectedToOptional(
          git(Top, {"merge-base", StringRef(*Commit).trim(), "HEAD"}))
          .value_or(*Commit);

  // The flags override whatever the user's configuration does to a patch.
  Expected<std::string> Patch = git(
      Top, {"diff", "--unified=0", "--inter-hunk-context=0", "--no-color",
            "--no-ext-diff", "--no-textconv", "--text", "--find-renames",
            "--submodule=diff", "--ignore-submodules=none", "--src-prefix=a/",
            "--dst-prefix=b/", StringRef(Base).trim(), "--"});
  if (!Patch)
    return Patch.takeError();
  addPatch(*Patch, Top);

  Expected<std::string> Untracked =
      git(Top, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();
  for (StringRef Name : split(*Untracked, '\0'))
    Ranges[joinPath(Top, Name)].emplace_back(1, SIZE_MAX);
  return Error::success();
}

Expected<Changes> Changes::since(StringRef Revision,
                                 ArrayRef<std::string> Paths) {
  std::set<std::string> Tops;
  for (const std::string &Path : Paths) {
    std::string Real = realPath(Path);
    if (checkoutOf(Real).empty())
      return failure("'" + Path + "' is not in a git checkout");
    Tops.emplace(checkoutOf(Real));
  }
  Changes All;
  for (const std::string &Top : Tops) {
    // A submodule's changes are in the patch of the checkout around it.
    if (any_of(Tops, [&](StringRef Outer) {
          return Outer != Top && isWithin(Top, Outer);
        }))
      continue;
    if (Error Failed = All.addCheckout(Top, Revision))
      return Failed;
  }
  return All;
}

bool Changes::touch(StringRef Path, size_t First, size_t Last) const {
  auto Known = Ranges.find(Path);
  return Known != Ranges.end() && any_of(Known->second, [&](auto Range) {
           return Range.first <= Last && First <= Range.second;
         });
}

bool Changes::touch(const Finding &Found, const Results &All) const {
  auto IsChanged = [&](const Place &At) {
    // To git, a lone carriage return ends no line.
    StringRef Text = All.textOf(At.Path);
    size_t First = 1 + Text.take_front(At.Offset).count('\n');
    return touch(At.Path, First,
                 First + Text.substr(At.Offset, At.Length).count('\n'));
  };
  return IsChanged(Found.At) || any_of(Found.Notes, [&](const Note &Each) {
           return IsChanged(Each.At);
         });
}

} // namespace cudatidy
