#include "project/Ignore.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

using namespace llvm;

namespace cudatidy {

/// Without the spaces at its end, but for one that follows a backslash.
static StringRef trimmed(StringRef Line) {
  Line.consume_back("\r");
  StringRef Bare = Line.rtrim(' ');
  size_t Backslashes = Bare.size() - Bare.rtrim('\\').size();
  return Line.take_front(Bare.size() + Backslashes % 2);
}

/// Splits at the slashes outside brackets. Gives nothing if one is left open:
/// git matches nothing then, where fnmatch would take it for a letter.
static SmallVector<StringRef> partsOf(StringRef Pattern) {
  SmallVector<StringRef> Parts;
  size_t Start = 0;
  for (size_t At = 0; At < Pattern.size(); ++At) {
    if (Pattern[At] == '\\') {
      ++At;
    } else if (Pattern[At] == '/') {
      Parts.push_back(Pattern.slice(std::exchange(Start, At + 1), At));
    } else if (Pattern[At] == '[') {
      StringRef Rest = Pattern.substr(At + 1);
      bool Negated = Rest.starts_with("!") || Rest.starts_with("^");
      // A bracket that comes first in the set is a member.
      At = Pattern.find(']', At + 2 + Negated);
      if (At == StringRef::npos)
        return {};
    }
  }
  Parts.push_back(Pattern.substr(Start));
  return Parts;
}

void IgnoreRules::add(StringRef Lines, StringRef Folder) {
  for (StringRef Whole : split(Lines, '\n')) {
    StringRef Line = trimmed(Whole);
    if (Line.starts_with("#"))
      continue;
    Rule New;
    New.Folder = Folder.rtrim('/').str();
    New.Negated = Line.consume_front("!");
    New.FoldersOnly = Line.consume_back("/");
    if (!Line.contains('/'))
      New.Parts.emplace_back("**");
    Line.consume_front("/");
    SmallVector<StringRef> Parts = partsOf(Line);
    if (Line.empty() || Parts.empty())
      continue;
    for (StringRef Part : Parts) {
      bool AnyDepth = Part.size() > 1 && Part.ltrim('*').empty();
      New.Parts.emplace_back(AnyDepth ? "**" : Part);
    }
    // A closing `**` stands for what is inside, not for the folder.
    if (New.Parts.back() == "**")
      New.Parts.emplace_back("*");
    Rules.push_back(std::move(New));
  }
}

void IgnoreRules::addFile(StringRef Path, StringRef Folder) {
  // git follows no link to a .gitignore, and decodes no UTF-16.
  auto Bytes = expectedToOptional(readBytes(Path));
  if (!Bytes || sys::fs::is_symlink_file(Path))
    return;
  StringRef Lines = (*Bytes)->getBuffer();
  Lines.consume_front("\xef\xbb\xbf");
  if (!Lines.contains('\0'))
    add(Lines, Folder);
}

/// Going back only to the last `**` is enough, and keeps this quadratic.
static bool matches(ArrayRef<std::string> Parts, ArrayRef<std::string> Names) {
  size_t Part = 0, Name = 0, AfterStars = 0, Retry = 0;
  while (Name < Names.size()) {
    if (Part < Parts.size() && Parts[Part] == "**") {
      AfterStars = ++Part;
      Retry = Name;
    } else if (Part < Parts.size() &&
               fnmatch(Parts[Part].c_str(), Names[Name].c_str(), 0) == 0) {
      ++Part;
      ++Name;
    } else if (AfterStars) {
      Part = AfterStars;
      Name = ++Retry;
    } else {
      return false;
    }
  }
  return Part == Parts.size();
}

bool IgnoreRules::ignores(StringRef Path, bool IsFolder) const {
  if (Rules.empty())
    return false;
  std::vector<std::string> Names;
  for (StringRef Name : split(Path.drop_front(), '/'))
    Names.push_back(Name.str());
  for (const Rule &Each : reverse(Rules))
    if ((IsFolder || !Each.FoldersOnly) && Path != Each.Folder &&
        isWithin(Path, Each.Folder) &&
        matches(Each.Parts,
                ArrayRef(Names).drop_front(count(Each.Folder, '/'))))
      return !Each.Negated;
  return false;
}

bool IgnoreRules::covers(StringRef Path, bool IsFolder) const {
  for (; Path.size() > 1; Path = sys::path::parent_path(Path), IsFolder = true)
    if (ignores(Path, IsFolder))
      return true;
  return false;
}

} // namespace cudatidy
