// How much of the text the analysis has seen at work.
#ifndef CUDATIDY_DIAGNOSE_SIGHT_H
#define CUDATIDY_DIAGNOSE_SIGHT_H

#include "diagnose/RawText.h"
#include "engine/World.h"
#include <set>

namespace cudatidy::rules {

class Sight {
public:
  Sight(llvm::ArrayRef<const ir::Module *> Modules,
        const engine::Program &Code);

  /// Notes what an entry point did.
  void add(const engine::World &Run);
  void addRoot(const ir::Function &Root) { Roots.insert(&Root); }
  /// The places, by path, of which it was asked how they were run. An answer is
  /// right only if all the runs through the place were added.
  using Places = std::map<llvm::StringRef, std::set<unsigned>>;
  const Places &consulted() const { return Consulted; }
  void consult(const Site &At) const { Consulted[At.path()].insert(At.Offset); }

  bool isRoot(const ir::Function &F) const { return Roots.contains(&F); }
  /// How often the expression at \p At was evaluated.
  unsigned evaluations(const Site &At) const;
  /// Whether \p Name is part of the target of an assignment that was run.
  bool wasAssigned(const SourceFile &File, const Token &Name) const;
  /// Whether \p F may be called with values that no run gave it: by another
  /// file, or by code that is disabled or was not followed. Only the builds
  /// that have the text at \p Edited count.
  bool hasUnseenCallers(const ir::Function &F, const Site &Edited) const;

  /// Whether a condition tests \p Name, or it is a macro with two definitions.
  bool variesByBuild(llvm::StringRef Name) const;
  /// What other builds may make of the type or the constant \p Name.
  enum Variation : uint8_t { Same, AmongBuiltInTypes, Anything };
  Variation variationOf(llvm::StringRef Name) const;
  /// A `?:`, and the result of a function with several `return`s, have several.
  enum Ways : uint8_t { One, SomeTaken, AllTaken };
  Ways waysTo(const Step &At) const;
  /// Whether a build with NDEBUG lacks the code at \p At.
  bool isOnlyForDebugging(const Site &At) const;
  /// Changes when the macros that make it so do.
  uint64_t hashDebugMacros() const;

  const engine::Sizers &sizers() const { return Code.sizers(); }
  const RawText &text(const SourceFile &File) const;
  /// Whether \p Use is in no build that has the text at \p At.
  bool isRival(const SourceFile &File, const Token &Use, const Site &At) const {
    return File.Path == At.path() &&
           text(File).areRivals(Use, *text(File).within(At).begin());
  }
  /// Whether \p Test accepts a mention of \p Name in any of the files.
  bool anyMention(
      llvm::StringRef Name,
      llvm::function_ref<bool(const SourceFile &, const Token &)> Test) const;

private:
  bool mayHideNamelessCall(const ir::Function &F, const Site &Edited) const;

  /// The sites that were run in one way, by path and then by start.
  class Sites {
  public:
    void add(const Site &At) {
      if (At)
        Added.insert({At.File, At.Offset, At.Length});
    }
    /// Whether \p Test accepts one that holds \p Name.
    bool any(const SourceFile &File, const Token &Name,
             llvm::function_ref<bool(llvm::StringRef Before)> Test) const;

  private:
    using Range = std::tuple<const SourceFile *, unsigned, unsigned>;
    llvm::DenseSet<Range> Added;
    mutable std::vector<Site::Key> Sorted;
  };

  const engine::Program &Code;
  mutable Places Consulted;
  /// The files that name NDEBUG, and the macros that only builds without it
  /// have.
  std::set<llvm::StringRef> DebugFiles, DebugMacros;
  std::map<llvm::StringRef, const SourceFile *> Files;
  llvm::DenseSet<const ir::Function *> Roots;
  /// By offset and length, and then by file.
  llvm::DenseMap<std::pair<unsigned, unsigned>,
                 llvm::SmallVector<std::pair<const SourceFile *, unsigned>, 1>>
      Evaluations;
  Sites Assignments, Calls;
  llvm::DenseSet<const ir::Node *> Stores;
  /// For each function that was asked about. Its result has the empty key.
  mutable llvm::DenseMap<const ir::Function *, std::map<Site::Key, Ways>>
      Choices;
  /// The library calls that take a kernel as their first argument.
  Sites Launches;
  mutable std::map<llvm::StringRef, RawText> Texts;
  /// For the names of macros.
  mutable llvm::StringMap<bool> VaryByBuild;
  mutable llvm::StringMap<Variation> Variations;
};

} // namespace cudatidy::rules

#endif
