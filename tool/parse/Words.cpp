#include "parse/Words.h"
#include "parse/Tokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

/// What a brace opens that follows \p Before.
static Word::ScopeType scopeAfter(ArrayRef<Word> Before) {
  if (Before.empty() ||
      Before.back().isOneOf({")", "]", "=", "const", "noexcept", "override"}))
    return Word::Code;
  if (Before.back().is("\"C\"") || Before.back().is("\"C++\""))
    return Word::Namespace;
  bool IsClass = false;
  for (size_t I = Before.size(); I-- && !Before[I].isOneOf({";", "{", "}"});) {
    if (Before[I].InDirective)
      continue;
    if (Before[I].is("namespace"))
      return Word::Namespace;
    bool IsParameter = I && Before[I - 1].isOneOf({"<", ",", "(", "enum"});
    IsClass |= Before[I].isOneOf({"class", "struct", "union"}) && !IsParameter;
  }
  return IsClass ? Word::Class : Word::Code;
}

Words::Words(StringRef Text) {
  using Scopes = SmallVector<Word::ScopeType>;
  Scopes Open = {Word::Namespace};
  // Each branch of a conditional may open the same brace.
  std::vector<Scopes> AtConditionals;
  bool InDirective = false;
  for (const RawToken &Token : tokenize(Text)) {
    if (Token.StartsLine && (InDirective || Token.Text == "#")) {
      All.push_back({Token.Text.take_front(0), Word::Other, Open.back()});
      InDirective = Token.Text == "#";
    }
    Word Next{Token.Text,
              !Token.IsName           ? Word::Other
              : isKeyword(Token.Text) ? Word::Keyword
                                      : Word::Name,
              Open.back(), InDirective};
    if (!InDirective) {
      if (Next.is("{"))
        Open.push_back(scopeAfter(All));
      else if (Next.is("}") && Open.size() > 1)
        Open.pop_back();
    } else if (All.back().is("#")) {
      if (Next.Text.starts_with("if"))
        AtConditionals.push_back(Open);
      else if (Next.Text.starts_with("el") && !AtConditionals.empty())
        Open = AtConditionals.back();
      else if (Next.is("endif") && !AtConditionals.empty())
        AtConditionals.pop_back();
    }
    All.push_back(Next);
  }
}

const Word &Words::operator[](int Index) const {
  static const Word None;
  return Index >= 0 && Index < size() ? All[Index] : None;
}

int Words::find(const char *Position) const {
  return partition_point(
             All, [&](const Word &W) { return W.Text.end() <= Position; }) -
         All.begin();
}

int Words::closer(int Open) const {
  for (int Depth = 0; Open < size(); ++Open)
    if (!(Depth += All[Open].is("(") - All[Open].is(")")))
      break;
  return Open;
}

int Words::opener(int Index) const {
  for (int Depth = 0; !(*this)[--Index].endsStatement();)
    if ((Depth += All[Index].is(")") - All[Index].is("(")) < 0)
      return Index;
  return -1;
}

int Words::argumentsEnd(int Open) const {
  if (!(*this)[Open].is("<"))
    return -1;
  for (int I = Open, Depth = 0; !(*this)[I].endsStatement(); ++I) {
    const Word &W = All[I];
    if (W.isOneOf({")", "]", "&&", "||", "?", "=", "==", "!=", "<=", ">="}))
      return -1;
    if (W.is("("))
      I = closer(I);
    else if (W.is("[") && (*this)[I + 1].is("]"))
      ++I;
    else if (W.is("<"))
      ++Depth;
    else if (W.isOneOf({">", ">>", ">>>"}) && (Depth -= W.Text.size()) <= 0)
      return I;
  }
  return -1;
}

void Words::dropBlanks() {
  erase_if(All, [](const Word &W) { return W.Text.starts_with(" "); });
}

bool isCapitalised(StringRef Name) { return none_of(Name, isLower); }

} // namespace cudatidy
