// Finds the macros and the language under which a unit shows its copy calls.
#ifndef CUDATIDY_PROJECT_GUESS_H
#define CUDATIDY_PROJECT_GUESS_H

#include "project/View.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy {

/// The compiler, the platform or the toolkit sets it, and no build does.
bool isBuiltInMacro(llvm::StringRef Name);

/// The language that the flags and the name give \p File, unless its active
/// includes or its kernels ask for another.
Language chooseLanguage(const Unit &File, const Setting &Named,
                        const Toolchain &Tools);

class Guesser {
public:
  Guesser(const Unit &File, const Toolchain &Tools)
      : File(File), Tools(Tools) {}

  /// What a plain CUDA build would define. A program that parses a file only
  /// once, as an editor does, takes this.
  Setting first();
  /// The plain build, if \p How, to show a call, hides code that it has. Some
  /// findings need no copy.
  std::optional<Setting> displaced(const Setting &How);
  /// \p How less the macros that show few of its calls, to try if it gave
  /// errors.
  Setting modest(Setting How);
  /// The least change to \p From that shows \p Call and reaches no #error.
  std::optional<Setting> show(const CopyCall &Call, Setting From);

  const View &viewOf(const Setting &How);

private:
  /// A name and its value; with no value, it is undefined.
  struct Move {
    llvm::StringRef Name;
    std::optional<std::string> Value;
    bool Withholds = false;
  };

  llvm::BitVector shownBy(const Setting &How);
  std::vector<std::string> namedSwitches();
  std::optional<Setting> pass(Spot Obstacle, const Setting &From, bool ForHip);
  void addMoves(Spot Place, const Setting &From, std::vector<Move> &Moves,
                llvm::SetVector<const Directive *> &Visited);
  bool isFree(llvm::StringRef Name);
  bool isOnlyTested(llvm::StringRef Name) const;
  bool isHandSwitch(llvm::StringRef Name, const Setting &How);
  llvm::ArrayRef<Spot> definitionsOf(llvm::StringRef Name);
  Setting after(Setting How, llvm::ArrayRef<Move> Moves) const;

  const Unit &File;
  const Toolchain &Tools;
  std::map<std::string, View> Views;
  /// Where each macro's #define lines are; here, Within is their own index.
  llvm::StringMap<std::vector<Spot>> Definitions;
};

} // namespace cudatidy

#endif
