#include "diagnose/RawText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::rules {

using llvm::StringRef;

constexpr size_t Margin = 4;

static bool isWordPart(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '$' || !llvm::isASCII(C);
}

bool Token::isName() const {
  return !Text.empty() && isWordPart(Text[0]) && !llvm::isDigit(Text[0]);
}

bool Token::isMember() const {
  return llvm::is_contained({".", "->", "::"}, this[-1].Text);
}

bool isBuiltInType(StringRef Word) {
  return llvm::is_contained(
      {"char", "short", "int", "long", "unsigned", "signed", "float", "double"},
      Word);
}

/// How far \p Rest goes to the end of \p End, or else to its own.
static size_t through(StringRef Rest, StringRef End, size_t From) {
  size_t Found = Rest.find(End, From);
  return Found == StringRef::npos ? Rest.size() : Found + End.size();
}

/// The length of the comment, space or joined line that starts \p Rest.
static size_t gapLength(StringRef Rest) {
  if (Rest.starts_with("/*"))
    return through(Rest, "*/", 2);
  if (Rest.starts_with("//"))
    return std::min(Rest.find_first_of("\r\n"), Rest.size());
  if (Rest.starts_with("\\\r\n"))
    return 3;
  return Rest.starts_with("\\\n") ? 2 : llvm::isSpace(Rest[0]);
}

static size_t tokenLength(StringRef Rest) {
  if (Rest.starts_with("R\""))
    return through(Rest, (")" + Rest.slice(2, Rest.find('(')) + "\"").str(), 2);
  size_t Length = 1;
  if (Rest[0] == '"' || Rest[0] == '\'') {
    // Disabled text may leave a quote open.
    while (Length < Rest.size() && Rest[Length] != Rest[0] &&
           Rest[Length] != '\n')
      Length += Rest[Length] == '\\' ? 2 : 1;
    return Length < Rest.size() && Rest[Length] == Rest[0] ? Length + 1 : 1;
  }
  if (isWordPart(Rest[0]))
    return Rest
        .take_while([&](char C) {
          return isWordPart(C) || (C == '\'' && llvm::isDigit(Rest[0]));
        })
        .size();
  for (StringRef Operator : {"<<=", ">>=", "->", "::", "++", "--", "&&"})
    if (Rest.starts_with(Operator))
      return Operator.size();
  return StringRef("+-*/%&|^<>=!").contains(Rest[0]) && Rest.substr(1, 1) == "="
             ? 2
             : 1;
}

static bool startsDebugBranch(StringRef Directive) {
  std::string Line =
      Directive.take_front(Directive.find_first_of("\r\n/")).str();
  llvm::erase_if(Line, [](char C) { return StringRef(" \t()").contains(C); });
  return Line == "#ifndefNDEBUG" || Line == "#if!definedNDEBUG";
}

RawText::RawText(const SourceFile &File) : Tokens(Margin) {
  StringRef Directive;
  unsigned Open = 0;
  for (StringRef Rest = File.Text; !Rest.empty();) {
    if (size_t Gap = gapLength(Rest)) {
      if (Rest[0] == '\n' || Rest[0] == '\r')
        Directive = {};
      Rest = Rest.drop_front(Gap);
      continue;
    }
    if (Rest[0] == '#' && Directive.empty()) {
      Directive = Rest.drop_front().ltrim(" \t").take_while(isWordPart);
      bool IsTwin = Directive.starts_with("el") && Open;
      Branches[Open].HasTwin |= IsTwin;
      unsigned First = IsTwin ? Branches[Open].First : Branches.size();
      if (IsTwin || Directive == "endif")
        Open = Branches[Open].Outer;
      if (IsTwin || Directive.starts_with("if")) {
        Branches.push_back({Open, First, IsTwin});
        Open = Branches.size() - 1;
        Branches[Open].IsForDebugging = startsDebugBranch(Rest);
      }
    }
    StringRef Text = Rest.take_front(tokenLength(Rest));
    if (Branches[Open].First != Open && Text.contains_insensitive("sync"))
      Branches[Branches[Open].First].IsForDebugging = false;
    Tokens.push_back(
        {Text, unsigned(Text.data() - File.Text.data()), Directive, Open});
    Rest = Rest.drop_front(Text.size());
  }
  Tokens.resize(Tokens.size() + Margin);
  for (const Token &Each : Tokens)
    if (Each.isName())
      Names[Each.Text].push_back(&Each);
}

llvm::ArrayRef<Token> RawText::within(const Site &Range) const {
  auto Real = llvm::ArrayRef(Tokens).drop_front(Margin).drop_back(Margin);
  auto FirstFrom = [&](unsigned Offset) {
    return llvm::partition_point(
        Real, [&](const Token &T) { return T.Offset < Offset; });
  };
  return {FirstFrom(Range.Offset), FirstFrom(Range.end())};
}

llvm::ArrayRef<const Token *> RawText::mentions(StringRef Name,
                                                const Site &Range) const {
  auto Found = Names.find(Name);
  if (Found == Names.end())
    return {};
  llvm::ArrayRef<const Token *> All = Found->second;
  auto FirstFrom = [&](unsigned Offset) {
    return llvm::partition_point(
        All, [&](const Token *T) { return T->Offset < Offset; });
  };
  return Range ? llvm::ArrayRef(FirstFrom(Range.Offset), FirstFrom(Range.end()))
               : All;
}

bool RawText::areRivals(const Token &A, const Token &B) const {
  for (unsigned Mine = A.Branch; Mine; Mine = Branches[Mine].Outer)
    for (unsigned Theirs = B.Branch; Theirs; Theirs = Branches[Theirs].Outer)
      if (Mine != Theirs && Branches[Mine].First == Branches[Theirs].First)
        return true;
  return false;
}

/// From \p At in steps of \p By to the end of its statement, past whole pairs
/// of braces.
static const Token *statementEnd(const Token *At, int By) {
  for (int Depth = 0; !At->Text.empty(); At += By) {
    Depth += By * ((At->Text == "{") - (At->Text == "}"));
    if (Depth < 0 || (!Depth && At->Text == ";"))
      break;
  }
  return At;
}

llvm::ArrayRef<Token> RawText::definitionAt(const Token &Name) const {
  const Token *At = &Name, *End = At + 1;
  if (At[-1].Text == "define") {
    while (End->Directive == "define" && End[1].Text != "define")
      ++End;
    return {At + 1, End};
  }
  const Token *First = At;
  while (First[-1].isName() && First[-1].Directive.empty())
    --First;
  auto Says = [&](std::initializer_list<StringRef> Words) {
    return std::any_of(First, At, [&](const Token &Each) {
      return llvm::is_contained(Words, Each.Text);
    });
  };
  const bool MayBeEnumerator = At[-1].Text == "{" || At[-1].Text == ",";
  if (At[1].Text == "=" &&
      (MayBeEnumerator || Says({"using", "const", "constexpr"})))
    return {At + 2, statementEnd(At, 1)};
  if (At[1].Text == "{" || At[1].Text == ":") {
    // An alignment may stand between the keyword and the name.
    const bool IsClass =
        At[-1].Text == ")" || Says({"struct", "class", "union"});
    return IsClass ? llvm::ArrayRef(At + 1, statementEnd(At, 1))
                   : llvm::ArrayRef<Token>();
  }
  if (At[1].Text != ";" && At[1].Text != "[")
    return {};
  const Token *Keyword =
      std::find_if(statementEnd(At - 1, -1), At,
                   [](const Token &Each) { return Each.Text == "typedef"; });
  return {std::min(Keyword + 1, At), At};
}

bool RawText::encloses(const Token &Outer, const Token &Inner) const {
  unsigned In = Inner.Branch;
  while (In && In != Outer.Branch)
    In = Branches[In].Outer;
  return In == Outer.Branch;
}

bool RawText::isOnlyForDebugging(const Token &At) const {
  for (unsigned In = At.Branch; In; In = Branches[In].Outer)
    if (Branches[In].IsForDebugging)
      return true;
  return false;
}

bool RawText::hasTwin(const Token &At) const {
  for (unsigned In = At.Branch; In; In = Branches[In].Outer)
    if (Branches[In].HasTwin)
      return true;
  return false;
}

} // namespace cudatidy::rules
