#include "select/Changes.h"
#include "project/Walk.h"
#include "support/Paths.h"
#include "support/Warnings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace cudatidy {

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

/// Reads `START` or `START,COUNT`.
static std::optional<std::pair<size_t, size_t>> rangeOf(StringRef Text) {
  auto [Start, Length] = Text.split(' ').first.split(',');
  size_t First, Count = 1;
  if (Start.getAsInteger(10, First) ||
      (!Length.empty() && Length.getAsInteger(10, Count)))
    return std::nullopt;
  return std::pair(First, Count);
}

void Changes::addPatch(StringRef Patch, StringRef Top) {
  std::string Path, Former;
  StringRef Blob;
  // An added line can look like a file's header, but never like these two.
  bool InHeader = false;
  for (StringRef Line : split(Patch, '\n')) {
    if (Line.starts_with("diff --git ")) {
      InHeader = true;
      Path.clear();
    } else if (Line.consume_front("@@ -")) {
      InHeader = false;
      auto Old = rangeOf(Line), New = rangeOf(Line.split(" +").second);
      if (Old && New && !Path.empty())
        Files[Path].Hunks.push_back(
            {New->first + (New->second == 0), New->second, Old->second});
    } else if (!InHeader) {
      continue;
    } else if (Line.consume_front("rename from ")) {
      Former = joinPath(Top, unquoted(Line));
    } else if (Line.consume_front("rename to ")) {
      Renames[Former] = joinPath(Top, unquoted(Line));
    } else if (Line.consume_front("index ")) {
      Blob = Line.split("..").first;
    } else if (Line.consume_front("+++ ") && Line != "/dev/null") {
      Path = joinPath(Top, StringRef(unquoted(Line)).substr(strlen("b/")));
      Files[Path] = {{}, Top.str(), Blob.ltrim('0').empty() ? "" : Blob.str()};
    }
  }
}

static Expected<std::vector<std::string>> submodulesOf(const Git &Checkout) {
  Expected<std::string> Index = Checkout.run({"ls-files", "-z", "--stage"});
  if (!Index)
    return Index.takeError();
  std::vector<std::string> Names;
  for (StringRef Entry : split(*Index, '\0'))
    if (Entry.starts_with("160000 "))
      Names.push_back(Entry.split('\t').second.str());
  return Names;
}

Error Changes::addSubmodule(const Git &Outer, StringRef Top, StringRef Name,
                            StringRef Base) {
  std::string Folder = joinPath(Top, Name);
  if (checkoutOf(Folder) != Folder)
    return Error::success();
  Expected<Git> Inner = Git::open(Folder);
  if (!Inner)
    return Inner.takeError();
  // `160000 commit HASH<tab>NAME`, if it was a submodule then too.
  Expected<std::string> Entry =
      Outer.run({"--literal-pathspecs", "ls-tree", "-z", Base, "--", Name});
  if (!Entry)
    return Entry.takeError();
  StringRef Pinned = StringRef(*Entry).split('\t').first;
  if (Pinned.consume_front("160000 commit ")) {
    if (expectedToOptional(Inner->run({"cat-file", "-e", Pinned})))
      return addCheckout(*Inner, Folder, Pinned);
    warnOnce("--diff: all of '" + displayPath(Folder) +
             "' counts as changed, because it lacks its former commit " +
             Pinned + "; fetch that");
  }
  NewFolders.push_back(Folder);
  return Error::success();
}

Error Changes::addCheckout(const Git &Checkout, StringRef Top, StringRef Base) {
  Checkouts.try_emplace(Top, Checkout);
  // Unlike `diff`, this writes no index, and no setting shapes its patch.
  Expected<std::string> Patch =
      Checkout.run({"diff-index", "--patch", "--unified=0", "--full-index",
                    "--no-ext-diff", "--no-textconv", "--text",
                    "--find-renames", "--ignore-submodules=all", Base, "--"});
  if (!Patch)
    return failure(toString(Patch.takeError()) +
                   "; a partial clone must fetch the former files first");
  addPatch(*Patch, Top);

  Expected<std::string> Untracked =
      Checkout.run({"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();
  for (StringRef Name : split(*Untracked, '\0'))
    // A checkout within this one is named, and not entered.
    if (Name.consume_back("/"))
      NewFolders.push_back(joinPath(Top, Name));
    else if (!Name.empty())
      Files[joinPath(Top, Name)] = {{{1, UINT_MAX, 0}}, Top.str(), ""};

  Expected<std::vector<std::string>> Submodules = submodulesOf(Checkout);
  if (!Submodules)
    return Submodules.takeError();
  for (const std::string &Name : *Submodules)
    if (Error Failed = addSubmodule(Checkout, Top, Name, Base))
      return Failed;
  return Error::success();
}

/// The checkout whose revision is meant for the one at \p Top. That is the
/// outer one, if the user stands in it and \p Top is its submodule.
static Expected<std::string> ownerOf(StringRef Top) {
  std::string Working = absolutePath(".");
  StringRef Here = checkoutOf(Working);
  StringRef Outer = checkoutOf(sys::path::parent_path(Top));
  if (Here.empty() || Outer.empty() || !isWithin(Outer, Here))
    return Top.str();
  Expected<Git> Checkout = Git::open(Outer);
  Expected<std::vector<std::string>> Submodules =
      Checkout ? submodulesOf(*Checkout) : Checkout.takeError();
  if (!Submodules)
    return Submodules.takeError();
  if (!is_contained(*Submodules, Top.substr(Outer.size()).ltrim('/')))
    return Top.str();
  return ownerOf(Outer);
}

static Expected<std::string> baseOf(const Git &Checkout, StringRef Top,
                                    StringRef Revision) {
  Expected<std::string> Commit =
      Checkout.run({"rev-parse", "--verify", "--end-of-options",
                    (Revision + "^{commit}").str()});
  if (!Commit)
    return failure("cannot find the commit '" + Revision + "' in '" + Top +
                   "' (" + toString(Commit.takeError()) +
                   "); a shallow clone must fetch it first");
  // A shallow clone may lack the common ancestor.
  std::string Base =
      expectedToOptional(
          Checkout.run({"merge-base", StringRef(*Commit).trim(), "HEAD"}))
          .value_or(*Commit);
  return StringRef(Base).trim().str();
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
  // Outer ones come first, and bring their submodules.
  for (const std::string &Given : Tops) {
    Expected<std::string> Top = ownerOf(Given);
    if (!Top)
      return Top.takeError();
    auto Holds = [&](StringRef Folder) { return isWithin(*Top, Folder); };
    if (All.Checkouts.contains(*Top) || any_of(All.NewFolders, Holds))
      continue;
    Expected<Git> Checkout = Git::open(*Top);
    Expected<std::string> Base =
        Checkout ? baseOf(*Checkout, *Top, Revision) : Checkout.takeError();
    if (!Base)
      return Base.takeError();
    if (Error Failed = All.addCheckout(*Checkout, *Top, *Base))
      return Failed;
  }
  return All;
}

bool Changes::touch(StringRef Path, size_t First, size_t Last) const {
  if (any_of(NewFolders, [&](StringRef New) { return isWithin(Path, New); }))
    return true;
  auto Known = Files.find(Path);
  return Known != Files.end() && any_of(Known->second.Hunks, [&](Hunk Each) {
           return Each.Added && Each.First <= Last &&
                  First < Each.First + Each.Added;
         });
}

size_t gitLineOf(const Place &At, const Results &All) {
  return 1 + All.textOf(At.Path).take_front(At.Offset).count('\n');
}

bool Changes::touch(const Finding &Found, const Results &All) const {
  auto IsChanged = [&](const Place &At) {
    size_t First = gitLineOf(At, All);
    StringRef Text = All.textOf(At.Path).substr(At.Offset, At.Length);
    return touch(At.Path, First, First + Text.count('\n'));
  };
  return IsChanged(Found.At) || any_of(Found.Notes, [&](const Note &Each) {
           return IsChanged(Each.At);
         });
}

size_t Changes::formerLine(StringRef Path, size_t Line) const {
  size_t Former = Line;
  if (auto Known = Files.find(Path); Known != Files.end())
    for (Hunk Each : Known->second.Hunks)
      if (Each.First <= Line)
        Former += Each.Removed - Each.Added;
  return Former;
}

/// A former text must find its headers where they are today.
std::string Changes::withRenamedIncludes(StringRef Text) const {
  Regex Include("^[ \t]*#[ \t]*include[ \t]*[<\"]([^>\"]+)[>\"]");
  std::vector<std::string> Lines;
  SmallVector<StringRef, 2> Parts;
  for (StringRef Line : split(Text, '\n')) {
    Lines.push_back(Line.str());
    if (!Line.contains("include") || !Include.match(Line, &Parts))
      continue;
    std::string Tail = absolutePath(Parts[1], "/");
    for (const auto &[Former, Now] : Renames)
      if (StringRef(Former).ends_with(Tail))
        Lines.back() =
            ("#include \"" + Now + "\"" + Line.substr(Parts[0].size())).str();
  }
  return join(Lines, "\n");
}

/// Configuration is left as it is: a check that a change turns on does not make
/// the old code new.
static bool isSourceText(StringRef Path) {
  return languageOf(Path) || is_contained({".inc", ".def", ".in", ".fi", ".fh"},
                                          sys::path::extension(Path).lower());
}

Expected<StringMap<std::string>> Changes::formerSources() const {
  StringMap<std::string> Former;
  for (const auto &[Path, Changed] : Files) {
    // The blob of a link is the name that it leads to.
    if (!isSourceText(Path) || realPath(Path) != Path)
      continue;
    if (Changed.Blob.empty()) {
      // A new header does nothing by itself, and may be one that was moved.
      if (languageOf(Path) && !isHeader(Path))
        Former[Path] = "";
      continue;
    }
    Expected<std::string> Bytes =
        Checkouts.at(Changed.Top).run({"cat-file", "blob", Changed.Blob});
    if (!Bytes)
      return Bytes.takeError();
    Former[Path] = withRenamedIncludes(*Bytes);
  }
  return Former;
}

} // namespace cudatidy
