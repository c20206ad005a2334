#include "diagnose/Edits.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::rules {

using llvm::StringRef;

static StringRef textBefore(const Site &At) {
  return At.File->Text.take_front(At.Offset);
}

static StringRef textAfter(const Site &At) {
  return At.File->Text.substr(At.end());
}

static std::string lineStart(const Site &Statement) {
  StringRef Before = textBefore(Statement);
  size_t Break = Before.find_last_of('\n');
  StringRef Indent = Before.substr(Break + 1);
  if (!Indent.trim().empty())
    return " ";
  return (Before.take_front(Break).ends_with("\r") ? "\r\n" : "\n") +
         Indent.str();
}

static Edits addStatementAfter(const Step &Copy, const llvm::Twine &Change) {
  size_t End = textAfter(Copy.At).find_first_not_of(" \t");
  if (!textAfter(Copy.At).substr(End).starts_with(";"))
    return {};
  // A comment at the end of the line stays with its statement.
  StringRef Rest = textAfter(Copy.At).substr(End + 1);
  StringRef Line =
      Rest.take_until([](char C) { return C == '\r' || C == '\n'; });
  size_t Skip = End + 1 + (Line.ltrim().starts_with("//") ? Line.size() : 0);
  std::string Start = lineStart(Copy.At);
  if (Start == " ")
    Skip = End + 1;
  return {{{Copy.At.File, unsigned(Copy.At.end() + Skip), 0, true},
           (Start + Copy.Name + Change + ";").str()}};
}

bool isPure(const Site &At, const Sight &Seen) {
  return llvm::none_of(Seen.text(*At.File).within(At), [](const Token &Each) {
    const Token &Before = (&Each)[-1];
    bool Calls =
        Each.Text == "(" && Before.isName() &&
        !llvm::is_contained({"sizeof", "data", "size", "get"}, Before.Text);
    return Calls || Each.Text.ends_with("=") || Each.Text == "++" ||
           Each.Text == "--";
  });
}

/// Whether the text at \p At may be wrapped or moved as a whole.
static bool isWhole(const Site &At, const Sight &Seen) {
  if (!At.Editable || At.has(IsPinned))
    return false;
  // In another build the expression may go on.
  llvm::ArrayRef<Token> Words = Seen.text(*At.File).within(At);
  return Words.begin()[-1].Directive != "endif" &&
         !Words.end()->Directive.starts_with("if") &&
         llvm::all_of(Words,
                      [](const Token &Each) { return Each.Directive.empty(); });
}

/// Whether it binds as a product does, however a build defines its macros.
static bool isAlwaysProduct(const Site &At, const Sight &Seen) {
  return At.has(IsProduct) &&
         llvm::none_of(Seen.text(*At.File).within(At), [&](const Token &Each) {
           return Each.isName() && Seen.variesByBuild(Each.Text);
         });
}

static std::string inParentheses(const llvm::Twine &Text, bool Needed) {
  return Needed ? ("(" + Text + ")").str() : Text.str();
}

/// The operand that is left if the scaling that \p At writes is dropped.
static const Step *unscaled(const Step &At, const Suspicion &S) {
  if (At.Kind != Step::Computed || !At.From || !At.Other)
    return nullptr;
  for (auto [Scale, Rest] :
       {std::tie(At.Other, At.From), std::tie(At.From, At.Other)})
    if (Scale->Kind == Step::SizeOf && Scale->Name == S.Cure.Type &&
        Rest->At.Editable && At.At.contains(Rest->At) &&
        At.Shape == (S.Cure.Kind == Remedy::Multiply
                         ? Rest->Shape / Scale->Shape
                         : Rest->Shape * Scale->Shape))
      return Rest.get();
  return nullptr;
}

static bool isSizeT(const ir::Type *Of) {
  return Of && Of->Size == sizeof(size_t) && !Of->IsSigned;
}

/// `n * sizeof(float) * sizeof(real)`: either may be the one that is meant.
static bool hasRivalScales(const Suspicion &S) {
  auto IsSizeOf = [](const Step &At) { return At.Kind == Step::SizeOf; };
  const Step *First = findStep(S.Culprit, IsSizeOf);
  return findStep(S.Culprit, [&](const Step &At) {
    return IsSizeOf(At) && measuredName(At) != measuredName(*First);
  });
}

/// `n * sizeof(float) / 10`, which may be in bytes after all.
static bool isScaledAlready(const Suspicion &S) {
  return hasStep(S.Culprit, Step::SizeOf) &&
         !findStep(S.Culprit, [](const Step &At) {
           return At.Name == "/" && hasStep(At.Other, Step::SizeOf);
         });
}

/// `y * pitch + pitch`, of which one edit would mend half.
static bool usesCulpritTwice(const Suspicion &S) {
  return S.Within && findStep(S.Culprit, [&](const Step &At) {
           return At.From && At.Other && dependsOn(At.From->Shape, S.Within) &&
                  dependsOn(At.Other->Shape, S.Within);
         });
}

/// Whether a build may make the element a struct, whose size need not divide a
/// pitch.
static bool mayNotDividePitch(const Suspicion &S, const Sight &Seen) {
  const auto *A = llvm::dyn_cast<Advance>(S.Op);
  if (!A || !holdsPitch(A->Count.Shape))
    return false;
  llvm::SmallVector<StringRef> Names;
  llvm::SplitString(pointeeName(A->Base), Names, " :<>,*");
  return llvm::any_of(Names, [&](StringRef Name) {
    // A template's argument may change the padding round it.
    return Seen.variationOf(Name) >=
           (Names.size() > 1 ? Sight::AmongBuiltInTypes : Sight::Anything);
  });
}

static Edits scale(const Step &At, const Suspicion &S, const Sight &Seen) {
  bool Divides = S.Cure.Kind == Remedy::Divide;
  if (usesCulpritTwice(S) ||
      (Divides ? hasRivalScales(S) || mayNotDividePitch(S, Seen)
               : isScaledAlready(S)))
    return {};
  if (At.Kind == Step::Copied) {
    std::string Size = sizeOfText(At, S, Seen);
    return Size.empty()
               ? Edits()
               : addStatementAfter(At, (Divides ? " /= " : " *= ") + Size);
  }
  if (!isWhole(At.At, Seen))
    return {};
  // Another type could pick another overload, or wrap where this one did not.
  if (const Step *Rest = unscaled(At, S);
      Rest && isWhole(Rest->At, Seen) &&
      (isSizeT(Rest->Of) || At.At.has(InLibraryCall) || S.Pointer)) {
    bool Fits = At.At.has(TakesAnything) || isAlwaysProduct(Rest->At, Seen);
    return {{At.At, inParentheses(Rest->At.text(), !Fits)}};
  }
  std::string Size = sizeOfText(At, S, Seen);
  if (Size.empty())
    return {};
  // A quotient keeps the type, and so the sign, that the value has now.
  if (Divides && At.Of && !isSizeT(At.Of))
    Size.insert(0, "(int)");
  return {{At.At, inParentheses(inParentheses(At.At.text(),
                                              !isAlwaysProduct(At.At, Seen)) +
                                    (Divides ? " / " : " * ") + Size,
                                !At.At.has(TakesProduct))}};
}

/// `&x` becomes `x`, or `x.data()`.
static Edits dereference(const Step &At, const Suspicion &S,
                         const Sight &Seen) {
  llvm::ArrayRef<Token> Words = Seen.text(*At.At.File).within(At.At);
  bool IsMacro =
      Words.size() > 1 &&
      Seen.anyMention(Words[1].Text, [](const SourceFile &, const Token &Use) {
        return (&Use)[-1].Text == "define";
      });
  if (!isWhole(At.At, Seen) || Words.size() < 2 || Words[0].Text != "&" ||
      !Words[1].isName() || IsMacro)
    return {};
  // A cursor may have left the data that is meant.
  if (llvm::any_of(
          Seen.text(*At.At.File).mentions(Words.back().Text, At.In->Extent),
          [](const Token *Use) {
            return Use[-1].Text == "++" || Use[1].Text == "++" ||
                   Use[1].Text == "+=";
          }))
    return {};
  return {{At.At, At.At.text().drop_front().ltrim().str() + S.Cure.Type}};
}

static bool rewrites(const Step &At, const Suspicion &S) {
  return llvm::any_of(S.Cure.Edits, [&](auto &Each) {
    return Each.first.key() == At.At.key();
  });
}

static bool mayRewrite(const Remedy &Cure, const Sight &Seen) {
  const Site &First = Cure.Edits.front().first;
  const RawText &Text = Seen.text(*First.File);
  auto MayChange = [&](const Site &At) {
    // Another build would get only a part of the change.
    return isWhole(At, Seen) && (At.path() != First.path() ||
                                 Text.within(At).begin()->Branch ==
                                     Text.within(First).begin()->Branch);
  };
  return llvm::all_of(llvm::make_first_range(Cure.Edits), MayChange) &&
         llvm::all_of(Cure.Moves, [&](const Site &At) {
           return isWhole(At, Seen) && isPure(At, Seen);
         });
}

bool belongsAt(const Step &At, const Suspicion &S) {
  if (isFortran(At.In))
    return !fortranEditsAt(At, S).empty();
  switch (S.Cure.Kind) {
  case Remedy::Multiply:
  case Remedy::Divide: {
    bool KnowsTheType =
        findStep(S.Cure.Example,
                 [&](const Step &Each) {
                   return Each.Kind == Step::SizeOf && Each.In == At.In &&
                          Each.At && Each.At.Offset < At.At.end();
                 }) ||
        (At.In->IsTemplate ? S.Cure.Kind == Remedy::Divide && S.Pointer &&
                                 S.Op->At.contains(At.At)
                           : !takesUntypedMemory(*At.In));
    return !At.At.has(InBraces) && (KnowsTheType || unscaled(At, S));
  }
  case Remedy::One:
    return At.Kind == Step::Copied || At.At.text() == "0";
  case Remedy::Dereference:
    return At.At.text().starts_with("&");
  case Remedy::Rewrite:
    return rewrites(At, S);
  default:
    return false;
  }
}

Edits editsAt(const Step &At, const Suspicion &S, const Sight &Seen) {
  if (isFortran(At.In))
    return fortranEditsAt(At, S);
  switch (S.Cure.Kind) {
  case Remedy::Multiply:
  case Remedy::Divide:
    return scale(At, S, Seen);
  case Remedy::One:
    if (At.Kind == Step::Copied)
      return addStatementAfter(At, " = 1");
    return At.At.text() == "0" && !At.At.has(IsPinned) ? Edits{{At.At, "1"}}
                                                       : Edits();
  case Remedy::Dereference:
    return dereference(At, S, Seen);
  case Remedy::Rewrite:
    return rewrites(At, S) && mayRewrite(S.Cure, Seen) ? S.Cure.Edits : Edits();
  default:
    return {};
  }
}

/// Whether a jump may pass the declaration at \p At, and stay in its scope.
static bool mayBeJumpedOver(const Site &At, const ir::Function &In,
                            const Sight &Seen) {
  if (!In.Extent.contains(At))
    return true;
  const RawText &Text = Seen.text(*At.File);
  if (!Text.mentions("goto", In.Extent).empty() ||
      Seen.anyMention("goto", [](const SourceFile &, const Token &Use) {
        return !Use.Directive.empty();
      }))
    return true;
  int Depth = 0;
  for (const Token &Each :
       Text.within({At.File, At.Offset, In.Extent.end() - At.Offset})) {
    if ((Depth += (Each.Text == "{") - (Each.Text == "}")) < 0)
      break;
    if (!Depth && (Each.Text == "case" || Each.Text == "default"))
      return true;
  }
  return false;
}

static Edits editsBeforeCall(const Suspicion &S, const Sight &Seen) {
  const auto &T = std::get<Transfer>(S.Proof.Written);
  const Step *Field = S.Culprit.get();
  StringRef Struct = Field ? Field->At.text() : "";
  // Only a field that nothing sets, in a struct of this very function.
  if (!T.Statement.Editable || !Field || Field->Name.empty() || !Field->From ||
      Field->From->Kind != Step::Cleared || !Struct.consume_front("&") ||
      llvm::none_of(
          llvm::drop_begin(T.In->Locals, T.In->Parameters + 1),
          [&](const ir::Variable &Var) { return Var.Name == Struct; }) ||
      T.Statement.text().count(';') > 1 ||
      // Another build, or another path, may give the field its value.
      Seen.anyMention(Field->Name.substr(Field->Name.rfind('.') + 1),
                      [&](const SourceFile &File, const Token &Use) {
                        return T.In->Extent.contains({&File, Use.Offset, 0}) &&
                               !Seen.wasAssigned(File, Use) &&
                               !Seen.isRival(File, Use, T.Statement);
                      }))
    return {};
  return {
      {{T.Statement.File, T.Statement.Offset, 0, true},
       (Struct + "." + Field->Name + " = 1;" + lineStart(T.Statement)).str()}};
}

Edits editsOffRoute(const Suspicion &S, const Sight &Seen) {
  switch (S.Cure.Kind) {
  case Remedy::One:
    return editsBeforeCall(S, Seen);
  case Remedy::Initialize:
    return mayBeJumpedOver(S.Cure.Edits[0].first, *S.Cure.Example->In, Seen)
               ? Edits()
               : S.Cure.Edits;
  case Remedy::Always:
    return S.Cure.Edits;
  default:
    return {};
  }
}

} // namespace cudatidy::rules
