// Which files git counts as part of a checkout.
#ifndef CUDATIDY_PROJECT_CHECKOUT_H
#define CUDATIDY_PROJECT_CHECKOUT_H

#include "project/Ignore.h"

namespace cudatidy {

/// The top of the git checkout that holds \p Folder; empty if none does.
llvm::StringRef checkoutOf(llvm::StringRef Folder);

/// A folder as git sees it: what its rules match is left out, unless tracked.
class FolderView {
public:
  /// Of the real \p Folder. If a checkout ignores it, it is a tree of its own.
  static FolderView of(llvm::StringRef Folder);

  /// \p Path is directly in this folder.
  bool ignores(llvm::StringRef Path, bool IsFolder) const;
  /// The view of the folder \p Path, which is directly in this one.
  FolderView enter(llvm::StringRef Path) const;
  /// The same as ignores(), for a \p Path at any depth below this folder.
  bool ignoresBelow(llvm::StringRef Path, bool IsFolder) const;

private:
  FolderView() = default;
  static FolderView from(llvm::StringRef Top);
  FolderView descendTo(llvm::StringRef Folder) const;

  std::string Folder;
  IgnoreRules Rules;
  /// The rules match this folder or one above it, and so all that is in it.
  bool OnlyTracked = false;
};

/// Whether a checkout holds the real \p Folder, and does not ignore it.
bool isInCheckout(llvm::StringRef Folder);

} // namespace cudatidy

#endif
