#include "diagnose/Sight.h"
#include "ir/Nodes.h"
#include "ir/Views.h"

namespace cudatidy::rules {

using llvm::StringRef;

Sight::Sight(llvm::ArrayRef<const ir::Module *> Modules,
             const engine::Program &Code)
    : Code(Code) {
  for (const ir::Module *M : Modules)
    for (const SourceFile &File : M->Files)
      Files.emplace(File.Path, &File);
  for (auto [Path, File] : Files) {
    if (!mayDependOnDebugging(*File))
      continue;
    DebugFiles.insert(Path);
    for (const Token *Keyword : text(*File).mentions("define"))
      if (text(*File).isOnlyForDebugging(Keyword[1]))
        DebugMacros.insert(Keyword[1].Text);
  }
}

void Sight::add(const engine::World &Run) {
  for (auto [At, Count] : Run.Evaluations) {
    auto [File, Offset, Length] = At;
    auto &ByFile = Evaluations[{Offset, Length}];
    if (ByFile.empty() || ByFile.back().first != File)
      ByFile.emplace_back(File, 0);
    ByFile.back().second += Count;
  }
  for (const ir::Node *Each : Run.Assignments)
    if (!Each->Name.empty())
      Assignments.add(Each->At);
  Stores.insert_range(Run.Assignments);
  Choices.clear();
  for (const Activation &Each : Run.Activations)
    (Each.Function->IsKernel && !Each.At.text().contains("<<<") ? Launches
                                                                : Calls)
        .add(Each.At);
}

unsigned Sight::evaluations(const Site &At) const {
  consult(At);
  unsigned Total = 0;
  for (auto [File, Count] : Evaluations.lookup({At.Offset, At.Length}))
    Total += File->Path == At.path() ? Count : 0;
  return Total;
}

bool Sight::Sites::any(const SourceFile &File, const Token &Name,
                       llvm::function_ref<bool(StringRef)> Test) const {
  // The name is the callee or the target, so it stands near the start.
  constexpr unsigned Near = 200;
  if (Sorted.size() != Added.size()) {
    Sorted.clear();
    for (auto [In, Offset, Length] : Added)
      Sorted.emplace_back(In->Path, Offset, Length);
    llvm::sort(Sorted);
  }
  auto From = [&](unsigned Offset) {
    return llvm::lower_bound(Sorted, Site::Key(File.Path, Offset, 0));
  };
  return std::any_of(From(Name.Offset - std::min(Name.Offset, Near)),
                     From(Name.Offset + 1), [&](const Site::Key &Each) {
                       auto [Path, Offset, Length] = Each;
                       return Name.Offset < Offset + Length &&
                              Test(File.Text.slice(Offset, Name.Offset));
                     });
}

bool Sight::wasAssigned(const SourceFile &File, const Token &Name) const {
  consult({&File, Name.Offset});
  return Assignments.any(File, Name, [](StringRef Before) {
    return Before.find_first_of("=([") == StringRef::npos;
  });
}

const RawText &Sight::text(const SourceFile &File) const {
  return Texts.try_emplace(File.Path, File).first->second;
}

bool Sight::anyMention(
    StringRef Name,
    llvm::function_ref<bool(const SourceFile &, const Token &)> Test) const {
  return llvm::any_of(
      llvm::make_second_range(Files), [&](const SourceFile *File) {
        const bool IsLexed = Texts.count(File->Path);
        return (IsLexed || File->Text.contains(Name)) &&
               llvm::any_of(text(*File).mentions(Name), [&](const Token *Each) {
                 return Test(*File, *Each);
               });
      });
}

bool Sight::variesByBuild(StringRef Name) const {
  auto [Entry, IsNew] = VaryByBuild.try_emplace(Name);
  if (IsNew)
    Entry->second =
        anyMention(Name, [&](const SourceFile &File, const Token &Use) {
          return Use.Directive.starts_with("if") ||
                 ((&Use)[-1].Text == "define" && text(File).hasTwin(Use));
        });
  return Entry->second;
}

Sight::Variation Sight::variationOf(StringRef Name) const {
  if (isBuiltInType(Name) || !Variations.try_emplace(Name, Same).second)
    return Variations.lookup(Name);
  Variation Widest = Same;
  bool HasOtherParts = false;
  anyMention(Name, [&](const SourceFile &File, const Token &Use) {
    llvm::ArrayRef<Token> Parts = text(File).definitionAt(Use);
    // `#ifndef N` before `#define N 4` lets the build choose.
    const bool IsDefault = Use.Directive == "define" && variesByBuild(Name);
    if (!Parts.empty() && (text(File).hasTwin(Use) || IsDefault))
      Widest = std::max(Widest, AmongBuiltInTypes);
    for (const Token &Part : Parts) {
      const Variation Its = Part.Branch != Use.Branch ? Anything
                            : Part.isName()           ? variationOf(Part.Text)
                                                      : Same;
      Widest = std::max(Widest, Its);
      HasOtherParts |= !isBuiltInType(Part.Text) && (Parts.size() > 1 || !Its);
    }
    return false;
  });
  return Variations[Name] = Widest && HasOtherParts ? Anything : Widest;
}

Sight::Ways Sight::waysTo(const Step &At) const {
  if (!At.In || !At.At || (At.Kind != Step::Read && At.Kind != Step::Returned))
    return One;
  auto [Entry, IsNew] = Choices.try_emplace(At.In);
  std::map<Site::Key, Ways> &Found = Entry->second;
  if (IsNew) {
    // A `?:` is two stores to a temporary, and then a load of it.
    llvm::DenseMap<int64_t, std::pair<unsigned, unsigned>> WrittenAndRun;
    auto Note = [&](int64_t Local, Site::Key Where) {
      if (auto [Written, Run] = WrittenAndRun.lookup(Local); Written > 1)
        Found[Where] = Run < Written ? SomeTaken : AllTaken;
    };
    ir::forEachNode(At.In->Body, [&](const ir::Node &N) {
      if (N.Kind == ir::Op::Load && N.Kids[0].Kind == ir::Op::Local && N.At)
        Note(N.Kids[0].Value, N.At.key());
      if (N.Kind != ir::Op::Store)
        return;
      const ir::AssignNode Store(N);
      const bool IsTemporary =
          Store.target().Kind == ir::Op::Local && N.Name.empty();
      if (IsTemporary || Store.setsResult()) {
        auto &[Written, Run] =
            WrittenAndRun[IsTemporary ? Store.target().Value : 0];
        ++Written;
        Run += Stores.contains(&N);
      }
    });
    Note(0, {});
  }
  auto Choice = Found.find(At.Kind == Step::Read ? At.At.key() : Site::Key());
  if (Choice == Found.end())
    return One;
  consult(At.At);
  return Choice->second;
}

bool Sight::isOnlyForDebugging(const Site &At) const {
  if (!At || (DebugMacros.empty() && !DebugFiles.count(At.path())))
    return false;
  llvm::ArrayRef<Token> Written = text(*At.File).within(At);
  return !Written.empty() && (text(*At.File).isOnlyForDebugging(Written[0]) ||
                              DebugMacros.count(Written[0].Text));
}

uint64_t Sight::hashDebugMacros() const {
  Hasher Hash;
  for (StringRef Name : DebugMacros)
    Hash(Name);
  return Hash.result();
}

/// `void name(`, `class name` and `~name`, as opposed to a use.
static bool declares(const Token &Name) {
  const Token &Before = (&Name)[-1];
  return Before.Text == "~" ||
         (Before.isName() && Before.Directive.empty() &&
          (llvm::is_contained({"class", "struct"}, Before.Text) ||
           (&Name)[1].Text == "(") &&
          !llvm::is_contained({"return", "else", "do", "new", "throw"},
                              Before.Text));
}

/// A lambda or an operator has no name to look for, so any call counts that
/// another build may have: in its text, or in its own form of a macro.
bool Sight::mayHideNamelessCall(const ir::Function &F,
                                const Site &Edited) const {
  const SourceFile &File = *F.At.File;
  const RawText &Text = text(File);
  const unsigned Own =
      Text.within(Edited.path() == F.At.path() ? Edited : F.At).begin()->Branch;
  const bool NeedsNoParentheses =
      F.Name.starts_with("operator") && F.Name != "operator()";
  const bool IsInText =
      llvm::any_of(Text.within({&File, F.At.Offset,
                                unsigned(File.Text.size()) - F.At.Offset}),
                   [&](const Token &Each) {
                     return Each.Branch && Each.Branch != Own &&
                            Each.Directive.empty() &&
                            (Each.Text == "(" || NeedsNoParentheses) &&
                            !isRival(File, Each, Edited);
                   });
  return IsInText ||
         anyMention("define", [&](const SourceFile &In, const Token &Keyword) {
           const Token *Each = &Keyword + 1;
           if (Keyword.Directive != "define" || !text(In).hasTwin(*Each))
             return false;
           for (++Each; Each->Directive == "define" && Each->Text != "#";
                ++Each)
             if (Each->isName() && Each[1].Text == "(")
               return true;
           return false;
         });
}

bool Sight::hasUnseenCallers(const ir::Function &F, const Site &Edited) const {
  if (isRoot(F))
    return false;
  if (Code.isOpen(F))
    return true;
  if (F.Written != ir::Language::CFamily)
    return false;
  if (F.At.text() != F.Name)
    return !F.At || mayHideNamelessCall(F, Edited);
  return anyMention(F.Name, [&](const SourceFile &File, const Token &Name) {
    bool IsItself = File.Path == F.At.path() && Name.Offset == F.At.Offset;
    if (IsItself || declares(Name) || isRival(File, Name, Edited))
      return false;
    consult({&File, Name.Offset});
    return !Launches.any(File, Name, [](StringRef Before) {
      return !Before.contains(',');
    }) && !Calls.any(File, Name, [](StringRef Before) {
      return Before.count('(') == Before.count(')');
    });
  });
}

} // namespace cudatidy::rules
