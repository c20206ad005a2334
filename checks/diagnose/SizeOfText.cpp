// How to write an element's size so that it is right there in every build.
#include "diagnose/Edits.h"

namespace cudatidy::rules {

using llvm::StringRef;

namespace {

class Namer {
public:
  Namer(const Step &At, const Suspicion &S, const Sight &Seen)
      : At(At), S(S), Seen(Seen), Text(Seen.text(*At.At.File)) {}

  std::string name() const {
    const Step *Pointer = nullptr;
    bool IsTyped = false;
    for (const cudatidy::Pointer *P : pointers()) {
      // A byte pointer may be cast from one that has the type.
      bool HasType = P->To.Name == S.Cure.Type;
      if (!HasType && (!S.Pointer || P->To.Bytes > 1))
        continue;
      IsTyped |= HasType;
      if (std::string Cast = HasType ? typeInCast() : ""; !Cast.empty())
        return "sizeof(" + Cast + ")";
      for (const Step *On = P->Offset.Path.get(); On && !Pointer;
           On = On->From.get())
        if (isPointerHere(*On))
          Pointer = On;
    }
    const ir::Variable *Var = Pointer ? visible(Pointer->At.text()) : nullptr;
    if (std::string Declared = Var ? declaredType(*Var) : ""; !Declared.empty())
      return "sizeof(" + Declared + ")";
    if (std::string Own = usersOwn(Pointer); !Own.empty())
      return Own;
    if (Var ||
        (Pointer && Pointer->At.has(IsPostfix) && isPure(Pointer->At, Seen) &&
         S.Op->At.contains(At.At) && S.Op->At.contains(Pointer->At)))
      return ("sizeof(*" + Pointer->At.text() + ")").str();
    return !At.In->IsTemplate && !takesUntypedMemory(*At.In) &&
                   isOnlyName(IsTyped)
               ? "sizeof(" + S.Cure.Type + ")"
               : "";
  }

private:
  llvm::SmallVector<const Pointer *, 2> pointers() const {
    if (const auto *T = llvm::dyn_cast<Transfer>(S.Op))
      return {&T->Dst.Linear, &T->Src.Linear};
    if (const auto *A = llvm::dyn_cast<Advance>(S.Op))
      return {&A->Base};
    return {};
  }

  bool isPointerHere(const Step &On) const {
    return On.Kind == Step::Read && On.During == At.During &&
           (On.At.Editable || visible(On.At.text())) && On.Of &&
           On.Of->Kind == ir::Type::Pointer &&
           On.Of->Element->Name == S.Cure.Type;
  }

  /// The one local by that name, if the edit lies in its scope.
  const ir::Variable *visible(StringRef Name) const {
    auto IsNamed = [&](const ir::Variable &Var) { return Var.Name == Name; };
    if (llvm::count_if(At.In->Locals, IsNamed) != 1)
      return nullptr;
    const ir::Variable &Var = *llvm::find_if(At.In->Locals, IsNamed);
    if (size_t(&Var - At.In->Locals.data()) <= At.In->Parameters)
      return &Var;
    if (Var.At.path() != At.At.path() || Var.At.Offset > At.At.Offset)
      return nullptr;
    int Depth = 0;
    auto Between =
        Text.within({At.At.File, Var.At.Offset, At.At.Offset - Var.At.Offset});
    for (const Token &Each : Between)
      if ((Depth += StringRef("({").contains(Each.Text) -
                    StringRef(")}").contains(Each.Text)) < 0)
        return nullptr;
    // It may be declared only in some builds.
    unsigned Branch = Between.empty() ? 0 : Between.front().Branch;
    return !Branch || Branch == Between.end()->Branch ||
                   Text.hasTwin(Between.front())
               ? &Var
               : nullptr;
  }

  /// Whether \p Name means at the edit what it means elsewhere in the function.
  bool keepsMeaning(StringRef Name) const {
    if (isBuiltInType(Name))
      return true;
    if (llvm::any_of(At.In->Locals,
                     [&](auto &Var) { return Var.Name == Name; }) ||
        !At.In->Extent)
      return false;
    return Text.mentions("typedef", At.In->Extent).empty() &&
           llvm::none_of(
               Text.mentions(Name, At.In->Extent), [](const Token *Each) {
                 return llvm::is_contained({"=", "{", ":"}, Each[1].Text);
               });
  }

  /// The type that ends just before \p Star, if it is one plain name or is made
  /// of keywords.
  std::string typeBefore(const Token *Star) const {
    std::string Type;
    const Token *Word = Star - 1;
    for (; Word->isName() && Word->Directive.empty(); --Word) {
      if (llvm::is_contained({"const", "volatile", "static"}, Word->Text))
        continue;
      if (!Type.empty() && !isBuiltInType(Word->Text))
        return "";
      Type = Word->Text.str() + (Type.empty() ? "" : " ") + Type;
      if (Word->Text == "auto" || !keepsMeaning(Word->Text))
        return "";
    }
    bool Begins =
        !Word->Directive.empty() ||
        llvm::is_contained({"(", ",", ";", "{", "}", "<"}, Word->Text);
    return Star->Text == "*" && Begins ? Type : "";
  }

  /// `real` for `const real *__restrict__ p`.
  std::string declaredType(const ir::Variable &Var) const {
    llvm::ArrayRef<Token> Name =
        Var.At.Editable && Var.At.path() == At.At.path()
            ? Text.within(Var.At)
            : llvm::ArrayRef<Token>();
    if (Name.empty() || Text.hasTwin(Name.front()) ||
        Var.Of->Kind != ir::Type::Pointer)
      return "";
    const Token *Before = Name.data() - 1;
    while (Before->Text == "const" || Before->Text.starts_with("__restrict"))
      --Before;
    // In `float *a, *b` the type stands before the first name.
    while (Before->Text == "*" && Before[-1].Text == "," &&
           Before[-2].isName() && Before[-3].Text == "*")
      Before -= 3;
    return typeBefore(Before);
  }

  /// `float` for `(float *)base + i`, if the edit is in that expression.
  std::string typeInCast() const {
    if (!S.Pointer.Editable || !S.Op->At.contains(At.At))
      return "";
    llvm::ArrayRef<Token> Cast = Text.within(S.Pointer);
    const Token *Star =
        llvm::find_if(Cast, [](const Token &T) { return T.Text == "*"; });
    bool IsCast =
        Star != Cast.end() && (Star[1].Text == ")" || Star[1].Text == ">") &&
        (Cast[0].Text == "(" || Cast[0].Text.ends_with("_cast")) &&
        llvm::count_if(llvm::ArrayRef(Cast.begin(), Star),
                       [](const Token &T) { return !T.isName(); }) == 1;
    return IsCast ? typeBefore(Star) : "";
  }

  /// The sizeof, or the `new T[n]`, in this function that shows the size.
  std::string usersOwn(const Step *Pointer) const {
    const Step *Own = findStep(S.Cure.Example, [&](const Step &Each) {
      return Each.Kind == Step::SizeOf && Each.In == At.In &&
             Each.Name == S.Cure.Type && Each.At.Editable &&
             (Each.At.text().starts_with("sizeof") || isNewArray(Each.At)) &&
             Each.At.path() == At.At.path() && Each.At.Offset < At.At.end();
    });
    if (!Own)
      return "";
    llvm::ArrayRef<Token> Words = Text.within(Own->At).drop_front();
    std::string Size = Own->At.text().str();
    if (isNewArray(Own->At)) {
      Words = Words.take_front();
      Size = ("sizeof(" + Words.front().Text + ")").str();
    }
    StringRef Alias = Pointer ? Pointer->Of->PointeeAlias : "";
    bool IsSound = !Text.hasTwin(Words.front()) &&
                   llvm::all_of(Words, [&](const Token &Each) {
                     return !Each.isName() || Each.isMember() ||
                            visible(Each.Text) || keepsMeaning(Each.Text);
                   });
    bool SuitsPointer = Alias.empty() || StringRef(Size).contains(Alias);
    return IsSound && SuitsPointer ? Size : "";
  }

  bool isNewArray(const Site &Range) const {
    if (Range.path() != At.At.path())
      return false;
    llvm::ArrayRef<Token> Words = Text.within(Range);
    return Words.size() > 2 && Words[0].Text == "new" && Words[1].isName() &&
           Words[2].Text == "[";
  }

  /// Whether the type is a keyword, or with \p IsTyped false a library's, and
  /// the user's text gives it no other name.
  bool isOnlyName(bool IsTyped) const {
    StringRef Word = StringRef(S.Cure.Type).rsplit(' ').second;
    if (Word.empty())
      Word = S.Cure.Type;
    if (!isBuiltInType(Word) &&
        (IsTyped || !keepsMeaning(Word) || Word.contains(':')))
      return false;
    bool IsWritten = false;
    bool IsRenamed =
        Seen.anyMention(Word, [&](const SourceFile &, const Token &Use) {
          IsWritten = true;
          const Token *First = &Use;
          while (First[-1].isName() && First->Text != "typedef")
            --First;
          return First->Text == "typedef" ||
                 llvm::is_contained({"struct", "class"}, First->Text) ||
                 (First[-1].Text == "=" && First[-3].Text == "using") ||
                 (Use.Directive == "define" && (&Use)[-1].Text != "(");
        });
    return IsWritten && !IsRenamed;
  }

  const Step &At;
  const Suspicion &S;
  const Sight &Seen;
  const RawText &Text;
};

} // namespace

std::string sizeOfText(const Step &At, const Suspicion &S, const Sight &Seen) {
  return Namer(At, S, Seen).name();
}

} // namespace cudatidy::rules
