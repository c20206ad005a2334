#include "project/Checkout.h"
#include "support/Git.h"
#include "support/Paths.h"
#include "support/Warnings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace llvm;

namespace cudatidy {

static bool isTop(StringRef Folder) {
  return sys::fs::exists(joinPath(Folder, ".git"));
}

StringRef checkoutOf(StringRef Folder) {
  while (!Folder.empty() && !isTop(Folder))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

/// Adds the files in the index of \p Top, and the folders that lead to them.
static Error addTracked(StringRef Top, StringSet<> &Paths) {
  std::string Dot = joinPath(Top, ".git");
  if (sys::fs::is_directory(Dot) && !sys::fs::exists(joinPath(Dot, "index")))
    return Error::success();
  Expected<Git> Checkout = Git::open(Top);
  Expected<std::string> Names =
      Checkout ? Checkout->run({"ls-files", "-z"}) : Checkout.takeError();
  if (!Names)
    return Names.takeError();
  for (StringRef Name : split(*Names, '\0'))
    while (!Name.empty() && Paths.insert(Name).second)
      Name = sys::path::parent_path(Name);
  return Error::success();
}

static bool isTracked(StringRef Path) {
  // The editors ask from several threads.
  static std::mutex Lock;
  static StringMap<StringSet<>> ByCheckout;
  // A walk may have come here through a link.
  std::string Folder = realPath(sys::path::parent_path(Path));
  StringRef Top = checkoutOf(Folder);
  if (Top.empty())
    return false;
  std::lock_guard Hold(Lock);
  auto [Known, IsNew] = ByCheckout.try_emplace(Top);
  if (IsNew)
    if (Error Failed = addTracked(Top, Known->second))
      warnOnce("what .gitignore matches in '" + Top +
               "' is left out even if it is tracked, because " +
               toString(std::move(Failed)));
  std::string Real = joinPath(Folder, sys::path::filename(Path));
  return Known->second.contains(StringRef(Real).substr(Top.size()).ltrim('/'));
}

FolderView FolderView::from(StringRef Top) {
  FolderView View;
  View.Folder = Top.str();
  View.Rules.addFile(joinPath(Top, ".git/info/exclude"), Top);
  View.Rules.addFile(joinPath(Top, ".gitignore"), Top);
  return View;
}

FolderView FolderView::enter(StringRef Path) const {
  // No rule reaches into a submodule.
  if (isTop(Path))
    return from(Path);
  FolderView View = *this;
  View.Folder = Path.str();
  // To git a link is a file, so one that it tracks brings all that it leads to.
  View.OnlyTracked = (OnlyTracked || Rules.ignores(Path, true)) &&
                     !sys::fs::is_symlink_file(Path);
  View.Rules.addFile(joinPath(Path, ".gitignore"), Path);
  return View;
}

bool FolderView::ignores(StringRef Path, bool IsFolder) const {
  return (OnlyTracked || Rules.ignores(Path, IsFolder)) && !isTracked(Path);
}

/// The entry of \p Folder on the way down to \p Path.
static StringRef stepTowards(StringRef Path, StringRef Folder) {
  return Path.take_front(Path.find('/', Folder.size() + 1));
}

bool FolderView::ignoresBelow(StringRef Path, bool IsFolder) const {
  if (Path == Folder)
    return false;
  StringRef Next = stepTowards(Path, Folder);
  if (Next == Path)
    return ignores(Path, IsFolder);
  return ignores(Next, true) || enter(Next).ignoresBelow(Path, IsFolder);
}

FolderView FolderView::descendTo(StringRef Path) const {
  return Path == Folder ? *this
                        : enter(stepTowards(Path, Folder)).descendTo(Path);
}

FolderView FolderView::of(StringRef Folder) {
  StringRef Top = checkoutOf(Folder);
  if (Top.empty())
    return from(Folder);
  FolderView View = from(Top).descendTo(Folder);
  return View.OnlyTracked ? from(Folder) : View;
}

bool isInCheckout(StringRef Folder) {
  StringRef Top = checkoutOf(Folder);
  return !Top.empty() && !FolderView::of(Top).ignoresBelow(Folder, true);
}

} // namespace cudatidy
