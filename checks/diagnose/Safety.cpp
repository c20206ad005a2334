#include "diagnose/Safety.h"
#include "ir/Nodes.h"

namespace cudatidy::rules {

using llvm::StringRef;

/// Whether the body of a macro names \p Name, other than as its parameter.
static bool isNamedByMacro(StringRef Name, const Sight &Seen) {
  return Seen.anyMention(Name, [&](const SourceFile &, const Token &Use) {
    if (Use.Directive != "define" || Use.isMember())
      return false;
    const Token *Macro = &Use;
    while (Macro[-1].Text != "define" && !Macro[-1].Directive.empty())
      --Macro;
    bool IsParameter = false;
    if (Macro[1].Text == "(" &&
        Macro[1].Offset == Macro->Offset + Macro->Text.size())
      for (const Token *Each = Macro + 2;
           Each->Text != ")" && !Each->Text.empty(); ++Each)
        IsParameter |= Each->Text == Name;
    return !IsParameter;
  });
}

namespace {

/// Follows an edited value forwards, to the faults and to all else.
class Reach {
public:
  Reach(const Site &Edited, const Suspicion &S, const Takers &Faulty,
        const Sight &Seen)
      : Edited(Edited), S(S), Faulty(Faulty), Seen(Seen) {}

  bool isSafe(const Step &At) {
    return !Done.insert(&At).second ||
           (holds(At) && isAccountedFor(At) &&
            llvm::all_of(Faulty.lookup(&At),
                         [&](const Step *Next) { return isSafe(*Next); }));
  }

private:
  static bool keeps(const Step &At) {
    return At.Kind == Step::Stored || At.Kind == Step::Copied ||
           At.Kind == Step::Passed || At.Kind == Step::Returned;
  }

  /// Whether the new value has room, and the same type, where \p At keeps it.
  bool holds(const Step &At) const {
    if (isFortran(At.In))
      return true;
    if (!keeps(At))
      return S.Cure.Kind != Remedy::Multiply || !isCastToVaryingType(At.At);
    if (S.Cure.Kind == Remedy::Dereference)
      return At.Of && At.Of->Element && At.Of->Element->Name == "void";
    return S.Cure.Kind != Remedy::Multiply ||
           (At.Of && At.Of->Size == sizeof(size_t) && !At.Of->IsSigned &&
            !hasOtherTypeInSomeBuild(At));
  }

  /// `(length_t)n`, `length_t(n)` or `static_cast<length_t>(n)`.
  bool isCastToVaryingType(const Site &Value) const {
    if (!Value)
      return false;
    const Token *Before = Seen.text(*Value.File).within(Value).begin() - 1;
    while (llvm::is_contained({"(", ")", ">"}, Before->Text))
      --Before;
    return Before->isName() && Seen.variationOf(Before->Text);
  }

  /// For the variable or the result that \p At fills.
  bool hasOtherTypeInSomeBuild(const Step &At) const {
    const Site &Name = At.Holder ? At.Holder->At : At.In->At;
    if (!Name ||
        (At.Holder ? !At.Holder->Of->isScalar() : At.Kind != Step::Returned))
      return false;
    const bool IsParameter = At.Kind == Step::Passed;
    for (const Token *Word = Seen.text(*Name.File).within(Name).begin() - 1;
         !llvm::is_contained({"", ";", "{", "}", IsParameter ? "," : ""},
                             Word->Text) &&
         !(IsParameter && Word->Text == "(");
         --Word)
      if (Word->Directive == "endif"
              ? IsParameter
              : Word->isName() && Word->Directive.empty() &&
                    Seen.variationOf(Word->Text))
        return true;
    return false;
  }

  bool isAccountedFor(const Step &At) {
    if (At.Kind == Step::Returned)
      return !Seen.isRoot(*At.In) && !Seen.hasUnseenCallers(*At.In, Edited);
    if (!keeps(At))
      return true;
    if (isFortran(At.In))
      return isAccountedForInFortran(At);
    // Anything may read a field, a global or an element.
    const ir::Variable *Var = At.Holder;
    if (!Var || (!Var->Of->isScalar() && !isLibraryStruct(*Var->Of)))
      return false;
    const ir::Function *Owner = ownerOf(At);
    if (!Owner)
      return false;
    if (Var->Name.empty())
      return true;
    if (!Owner->Extent || !Owner->Extent.contains(Var->At) ||
        isNamedByMacro(Var->Name, Seen))
      return false;
    const RawText &Text = Seen.text(*Owner->Extent.File);
    // Another build may have another function by that name.
    if (At.Kind == Step::Passed &&
        llvm::any_of(Text.within(Owner->At),
                     [&](const Token &Name) { return Text.hasTwin(Name); }))
      return false;
    return llvm::all_of(
        Text.mentions(Var->Name, Owner->Extent), [&](const Token *Name) {
          return Name->isMember() ||
                 Seen.isRival(*Owner->Extent.File, *Name, Edited) ||
                 isHarmless(*Name, At, *Var) ||
                 bindsWriteOnlyAlias(*Name, *Owner) ||
                 isOnlyKernelArgument(*Name, At, *Owner);
        });
  }

  /// Fortran has no handlers or destructors, so the module holds all uses but
  /// those that the preprocessor hides.
  bool isAccountedForInFortran(const Step &At) const {
    bool AllRun = true;
    ir::forEachNode(At.In->Body, [&](const ir::Node &N) {
      AllRun &= N.Kind != ir::Op::Load || !N.At.Editable ||
                N.At.Offset < At.At.end() ||
                !N.At.text().equals_insensitive(At.Name) ||
                Seen.evaluations(N.At);
    });
    const SourceFile &File = *Edited.File;
    llvm::ArrayRef<Token> All =
        Seen.text(File).within({&File, 0, unsigned(File.Text.size())});
    return AllRun && llvm::none_of(All, [&](const Token &Use) {
             return Use.Branch && Use.Text.equals_insensitive(At.Name) &&
                    !Seen.evaluations(
                        {&File, Use.Offset, unsigned(Use.Text.size())}) &&
                    !Seen.isRival(File, Use, Edited) &&
                    Use.Offset != At.At.Offset;
           });
  }

  static bool isLibraryStruct(const ir::Type &T) {
    return T.Kind == ir::Type::Record && T.Key.empty();
  }

  /// The function whose local \p At puts the value in.
  const ir::Function *ownerOf(const Step &At) const {
    auto Owns = [&](const ir::Function *F) {
      return F && At.Holder >= F->Locals.data() &&
             At.Holder <= &F->Locals.back();
    };
    for (const Step *Next : Faulty.lookup(&At))
      for (const Activation *Run = Next->During; Run; Run = Run->Caller)
        if (Owns(Run->Function))
          return Run->Function;
    return Owns(At.In) ? At.In : nullptr;
  }

  bool isHarmless(const Token &Name, const Step &At,
                  const ir::Variable &Var) const {
    auto Covers = [&](const Site &Range) {
      return Range.path() == Var.At.path() && Range.Offset <= Name.Offset &&
             Name.Offset < Range.end();
    };
    if (Name.Offset == Var.At.Offset ||
        (At.Kind != Step::Passed && At.At && At.At.Offset == Name.Offset))
      return true;
    if (namesOtherField(Name, At, *Var.Of) || onlyWrites(Name) ||
        (!Var.Of->isScalar() && onlyClears(Name)))
      return true;
    return llvm::any_of(Faulty.lookup(&At), [&](const Step *Next) {
      // A struct is read whole, by a copy or by the call.
      if (!Var.Of->isScalar())
        return Covers(Next->At) || ((&Name)[-1].Text == "&" && Next->At &&
                                    Seen.isRival(*Var.At.File, Name, Next->At));
      return Next->At.Editable && Covers(Next->At);
    });
  }

  /// `Params &copy = node.memcpy.copyParams;`, if `copy` is only written.
  bool bindsWriteOnlyAlias(const Token &Name, const ir::Function &In) const {
    const Token *Alias = &Name - 2, *End = &Name + 1;
    while (End->Text == "." && End[1].isName())
      End += 2;
    if (Alias[1].Text != "=" || Alias[-1].Text != "&" || End->Text != ";" ||
        isNamedByMacro(Alias->Text, Seen))
      return false;
    return llvm::all_of(
        Seen.text(*In.Extent.File).mentions(Alias->Text, In.Extent),
        [&](const Token *Use) { return Use == Alias || onlyWrites(*Use); });
  }

  /// `void *args[] = {&pitch};`, if a launch that is at fault alone takes
  /// `args`.
  bool isOnlyKernelArgument(const Token &Name, const Step &At,
                            const ir::Function &In) const {
    const Token *Open = &Name;
    while (!llvm::is_contained({"{", ";", ""}, Open->Text))
      --Open;
    const Token *List = Open - 4;
    if ((&Name)[-1].Text != "&" || Open->Text != "{" || List[1].Text != "[" ||
        isNamedByMacro(List->Text, Seen))
      return false;
    llvm::ArrayRef<const Token *> Uses =
        Seen.text(*In.Extent.File).mentions(List->Text, In.Extent);
    return Uses.size() == 2 &&
           llvm::any_of(Faulty.lookup(&At), [&](const Step *Next) {
             return Next->Kind == Step::Passed &&
                    Next->At.contains({In.Extent.File, Uses[1]->Offset, 0});
           });
  }

  /// `job.extent.depth = 1;`
  static bool onlyWrites(const Token &Name) {
    const Token *After = &Name + 1;
    while (After->Text == ".")
      After += After[1].Text.empty() ? 1 : 2;
    const Token &Before = (&Name)[-1];
    return After->Text == "=" &&
           (!Before.Directive.empty() ||
            llvm::is_contained({";", "{", "}"}, Before.Text));
  }

  /// `memset(&job, 0, sizeof(job))`
  static bool onlyClears(const Token &Name) {
    const Token *At = &Name;
    return At[-1].Text == "sizeof" || At[-2].Text == "sizeof" ||
           (At[-1].Text == "&" && At[-3].Text == "memset");
  }

  /// `job.kind`, where the value lies in `job.extent.width`.
  static bool namesOtherField(const Token &Name, const Step &At,
                              const ir::Type &Of) {
    const Token *Next = &Name + 1;
    for (const engine::FieldStep &Each : engine::fieldsAt(&Of, At.HeldAt)) {
      if (Each.Field->Name.empty())
        continue;
      if (Next->Text != ".")
        return false;
      if (Next[1].Text != Each.Field->Name)
        return true;
      Next += 2;
    }
    return false;
  }

  const Site &Edited;
  const Suspicion &S;
  const Takers &Faulty;
  const Sight &Seen;
  llvm::DenseSet<const Step *> Done;
};

} // namespace

bool reachesOnlyFaults(const Step &At, const Suspicion &S, const Takers &Faulty,
                       const Sight &Seen) {
  return Reach(At.At, S, Faulty, Seen).isSafe(At);
}

} // namespace cudatidy::rules
