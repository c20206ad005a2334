#include "parse/NameUse.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

/// Where the grammar allows both, custom tells `MAX_SIZE` and `kSize` from
/// `Size`.
static bool isSpelledAsConstant(StringRef Name) {
  return (isCapitalised(Name) && !Name.ends_with("_T")) ||
         (Name.size() > 1 && Name[0] == 'k' && isUpper(Name[1]));
}

/// Whether the parentheses around \p Index may hold declarations.
static bool isAmongParameters(const Words &File, int Index) {
  int Open = File.opener(Index);
  if (Open < 0)
    return false;
  if (File[Open - 1].isOneOf({"]", "catch", "for"}))
    return true;
  if (File[Index].Within == Word::Code || File[Index].InDirective)
    return false;
  // Neither in an initializer, nor in a constructor's list of them.
  for (int I = Open - 1; !File[I].endsStatement(); --I)
    if ((File[I].is("=") && !File[I - 1].is("operator")) ||
        (File[I].is(":") && File[I - 1].is(")")))
      return false;
  return true;
}

static bool isTemplateArgument(const Words &File, int First, int Last) {
  if (!File[First - 1].isOneOf({"<", ","}) ||
      !File[Last + 1].isOneOf({",", ">", ">>", ">>>"}))
    return false;
  for (int I = First - 1; !File[I].endsStatement(); --I)
    if (File.argumentsEnd(I) > Last)
      return true;
  return false;
}

/// For the name from \p First to \p Last, which `*` or `&` follows.
static bool isPointee(const Words &File, int First, int Last) {
  int Next = Last + 1;
  while (File[Next].isOneOf({"*", "&", "&&", "const", "__restrict__"}))
    ++Next;
  if (File[Next].isOneOf(
          {")", ",", ">", ">>", ">>>", "...", ";", "=", "operator"}))
    return true;
  const Word &Before = File[First - 1], &After = File[Next + 1];
  if (!File[Next].isName())
    return false;
  if (After.is("="))
    return true;
  if (Before.isOneOf({"(", ","}))
    return isAmongParameters(File, First);
  if (File[First].Within != Word::Code)
    return Before.endsStatement() || Before.isName() ||
           Before.isOneOf({":", ">"});
  // A brace may also open a list of values.
  return Before.is("{") ? After.is(";") : Before.endsStatement();
}

static bool isCast(const Words &File, int First, int Last) {
  const Word &Outside = File[First - 2], &Operand = File[Last + 2];
  if (!File[First - 1].is("(") || !File[Last + 1].is(")") ||
      (Outside.Kind != Word::Other && !Outside.is("return")))
    return false;
  return Operand.Kind != Word::Other || Operand.is("(") ||
         (!Operand.Text.empty() && isDigit(Operand.Text[0]));
}

static bool isType(const Words &File, int First, int Last) {
  const Word &Before = File[First - 1], &After = File[Last + 1];
  if (After.isName() ||
      After.isOneOf({"const", "volatile", "operator", "{", "..."}) ||
      Before.isOneOf({"new", "const", "volatile", "typename", "typedef",
                      "static", "extern", "inline", "virtual", "constexpr",
                      "mutable", "friend", "public", "protected", "private"}))
    return true;
  if (Before.is("=") && File[First - 3].is("using"))
    return true;
  if (After.isOneOf({"*", "&", "&&"}))
    return isPointee(File, First, Last);
  if (isCast(File, First, Last))
    return true;
  bool IsUnnamedParameter = Before.isOneOf({"(", ","}) &&
                            After.isOneOf({")", ","}) &&
                            isAmongParameters(File, First);
  return (IsUnnamedParameter || isTemplateArgument(File, First, Last)) &&
         !isSpelledAsConstant(File[Last].Text);
}

static NameUse::KindType kindOf(const Words &File, int First, int Last) {
  const Word &Before = File[First - 1];
  if (Before.isOneOf({"using", "namespace"}) || File[First - 3].is("namespace"))
    return NameUse::Imported;
  int End = File.argumentsEnd(Last + 1);
  const Word &After = File[End + 1];
  bool IsResult = File[std::max(End, Last) + 1].is("{");
  bool IsMember = Before.isOneOf({".", "->", "template"}) && !IsResult;
  if (End < 0 || (!After.Text.empty() && isDigit(After.Text[0])))
    return !IsMember && isType(File, First, Last) ? NameUse::Type
                                                  : NameUse::Value;
  // To specialise a guess would be to give it a meaning.
  if (Before.isOneOf({"class", "struct"}))
    return NameUse::Imported;
  bool IsCalled = After.isOneOf({"(", "<<<"}) && !Before.is("new");
  return IsMember || IsCalled ? NameUse::FunctionTemplate
                              : NameUse::ClassTemplate;
}

NameUse useOfName(const Words &File, int Index) {
  int First = Index, Last = Index;
  while (File[First - 1].is("::") && File[First - 2].isName())
    First -= 2;
  while (File[Last + 1].is("::") && File[Last + 2].isName())
    Last += 2;
  NameUse Use;
  for (int I = First; I <= Last; I += 2)
    Use.Path.push_back(File[I].Text);
  Use.Position = (Index - First) / 2;
  Use.Kind = File[Last + 1].is("::")
                 ? NameUse::Type
                 : kindOf(File, First - File[First - 1].is("::"), Last);
  if (int End = File.argumentsEnd(Last + 1);
      Use.Kind == NameUse::ClassTemplate && File[End + 1].is("::") &&
      File[End + 2].isName() && isType(File, First, End + 2))
    Use.MemberType = File[End + 2].Text;
  return Use;
}

} // namespace cudatidy
