// Checks open files beside clangd's own work, so that it never waits for long.
// A verdict that comes late is shown by having clangd build the file again.
#ifndef CUDATIDY_EDITORS_BACKGROUND_H
#define CUDATIDY_EDITORS_BACKGROUND_H

#include "editors/Recover.h"

namespace cudatidy::background {

/// Until this is set, as under --check, each verdict is waited for.
extern void (*Rebuild)(llvm::StringRef Path);

// All of these take absolute paths, with their links, and may be called on any
// thread.

/// How to find the files that are linked to \p Path, once that is open.
void noteOptions(llvm::StringRef Path, const Options &Asked,
                 const Toolchain &Tools);
bool mayBeLinked(llvm::StringRef Path);
/// The verdict if it is quick, and else what is left of the last one.
Verdict judge(Review Asked);
/// Grows with each rebuild that is asked for.
unsigned rebuilds(llvm::StringRef Path);
void notePreambleBuilt(llvm::StringRef Path);
/// Any open file may include the one that was saved, or be linked to it now.
void noteSave();
void open(llvm::StringRef Path);
void close(llvm::StringRef Path);
void waitUntilIdle();

} // namespace cudatidy::background

#endif
