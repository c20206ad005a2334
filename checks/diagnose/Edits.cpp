#include "diagnose/Edits.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::rules {

using llvm::StringRef;

static StringRef textBefore(const Site &At) {
  return StringRef(At.File->Text).take_front(At.Offset);
}

static StringRef textAfter(const Site &At) {
  return StringRef(At.File->Text).substr(At.end());
}

/// Whether \p Text binds at least as tightly as a product.
static bool isProduct(StringRef Text) {
  int Depth = 0;
  for (; !Text.empty(); Text = Text.drop_front()) {
    Depth +=
        StringRef("([").contains(Text[0]) - StringRef(")]").contains(Text[0]);
    if (Text.starts_with("->"))
      Text = Text.drop_front();
    else if (!Depth && StringRef("+-<>=&|^?,").contains(Text[0]))
      return false;
  }
  return true;
}

/// Whether \p At is a whole argument, index or right-hand side.
static bool standsAlone(const Site &At) {
  StringRef Before = textBefore(At).rtrim();
  StringRef After = textAfter(At).ltrim();
  return !After.empty() && StringRef("),;]").contains(After[0]) &&
         (Before.ends_with("return") ||
          (!Before.empty() && StringRef("(,=[").contains(Before.back())));
}

/// In braces, a size_t where an int was would be a narrowing error.
static bool isInBraces(const Site &At) {
  StringRef After = textAfter(At).ltrim();
  if (!After.starts_with(",") && !After.starts_with("}"))
    return false;
  int Depth = 0;
  for (char Each : llvm::reverse(textBefore(At))) {
    Depth += StringRef(")]}").contains(Each) - StringRef("([{").contains(Each);
    if (Depth < 0 || Each == ';')
      return Each == '{';
  }
  return false;
}

/// How to write the remedy's size in the function of \p At, or nothing.
static std::string sizeText(const Step &At, const Suspicion &S) {
  if (const Step *Spelled = findStep(S.Cure.Example, [&](const Step &Each) {
        return Each.Kind == Step::SizeOf && Each.In == At.In &&
               Each.Name == S.Cure.Type &&
               Each.At.text().starts_with("sizeof") &&
               Each.At.Offset < At.At.end();
      }))
    return Spelled->At.text().str();
  if (At.In->IsTemplate) {
    StringRef Pointer = S.Pointer.text();
    bool IsName = !Pointer.empty() && llvm::all_of(Pointer, [](char Each) {
      return llvm::isAlnum(Each) || Each == '_';
    });
    return IsName && At.In == S.Op->In && S.Cure.Kind == Remedy::Divide &&
                   S.Op->At.contains(At.At)
               ? ("sizeof(*" + Pointer + ")").str()
               : "";
  }
  // A function that takes untyped memory is meant to serve any type.
  auto Parameters = llvm::ArrayRef(At.In->Locals).slice(1, At.In->Parameters);
  if (llvm::any_of(Parameters, [](const ir::Variable &P) {
        return P.Of->Name == "void *";
      }))
    return "";
  return "sizeof(" + S.Cure.Type + ")";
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

static Edits scale(const Step &At, const Suspicion &S) {
  StringRef Operator = S.Cure.Kind == Remedy::Multiply ? "*" : "/";
  // To undo a scaling that is written right here, drop it.
  if (At.Kind == Step::Computed && At.From && At.Other)
    for (auto [Scale, Rest] :
         {std::tie(At.Other, At.From), std::tie(At.From, At.Other)})
      if (Scale->Kind == Step::SizeOf && Scale->Name == S.Cure.Type &&
          Rest->At.Editable && At.At.contains(Rest->At) &&
          At.Shape == (Operator == "*" ? Rest->Shape / Scale->Shape
                                       : Rest->Shape * Scale->Shape) &&
          (standsAlone(At.At) || isProduct(Rest->At.text())) &&
          !isInBraces(At.At))
        return {{At.At, Rest->At.text().str()}};
  std::string Size = sizeText(At, S);
  if (Size.empty())
    return {};
  if (At.Kind == Step::Copied)
    return addStatementAfter(At, " " + Operator + "= " + Size);
  if (isInBraces(At.At))
    return {};
  std::string Text = At.At.text().str();
  if (!isProduct(Text))
    Text = "(" + Text + ")";
  Text += (" " + Operator + " " + Size).str();
  return {{At.At, standsAlone(At.At) ? Text : "(" + Text + ")"}};
}

Edits editsAt(const Step &At, const Suspicion &S) {
  if (isFortran(At.In))
    return fortranEditsAt(At, S);
  StringRef Text = At.At.text();
  switch (S.Cure.Kind) {
  case Remedy::Multiply:
  case Remedy::Divide:
    return scale(At, S);
  case Remedy::One:
    if (At.Kind == Step::Copied)
      return addStatementAfter(At, " = 1");
    return Text == "0" ? Edits{{At.At, "1"}} : Edits();
  case Remedy::Dereference:
    if (!Text.consume_front("&") || Text.ltrim().starts_with("*"))
      return {};
    return {{At.At, Text.ltrim().str() + S.Cure.Type}};
  case Remedy::Rewrite:
    return llvm::any_of(
               S.Cure.Edits,
               [&](auto &Each) { return Each.first.key() == At.At.key(); })
               ? S.Cure.Edits
               : Edits();
  default:
    return {};
  }
}

Edits editsBeforeCall(const Suspicion &S) {
  const auto &T = std::get<Transfer>(S.Proof.Written);
  const Step *Field = S.Culprit.get();
  StringRef Struct = Field ? Field->At.text() : "";
  // Only a field that nothing sets, in a struct of this very function.
  if (!T.Statement.Editable || !Field || Field->Name.empty() || !Field->From ||
      Field->From->Kind != Step::Cleared || !Struct.consume_front("&") ||
      llvm::none_of(
          llvm::drop_begin(T.In->Locals, T.In->Parameters + 1),
          [&](const ir::Variable &Var) { return Var.Name == Struct; }) ||
      T.Statement.text().count(';') > 1)
    return {};
  return {
      {{T.Statement.File, T.Statement.Offset, 0, true},
       (Struct + "." + Field->Name + " = 1;" + lineStart(T.Statement)).str()}};
}

} // namespace cudatidy::rules
