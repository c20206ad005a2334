#include "project/Directives.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace cudatidy {

/// Conditions are evaluated outside the workers, and by recursion.
static constexpr size_t MaxConditionTokens = 500;

std::vector<StringRef> Directive::names() const {
  std::vector<StringRef> Names;
  std::vector<RawToken> Words = tokenize(Text);
  for (const RawToken &Word : drop_begin(Words))
    if (Word.IsName && Word.Text != "defined")
      Names.push_back(Word.Text);
  return Names;
}

void Directives::add(ArrayRef<RawToken> Words, unsigned Line) {
  if (Words.empty())
    return;
  StringRef Keyword = Words[0].Text;
  std::optional<Directive::KindType> Kind =
      StringSwitch<std::optional<Directive::KindType>>(Keyword)
          .StartsWith("if", Directive::If)
          .StartsWith("elif", Directive::Else)
          .Case("else", Directive::Else)
          .Case("endif", Directive::Endif)
          .Case("define", Directive::Define)
          .Case("undef", Directive::Undef)
          .StartsWith("include", Directive::Include)
          .Case("error", Directive::Error)
          .Default(std::nullopt);
  if (Keyword == "pragma" && Words.back().Text == "once" && Words.size() == 2)
    Kind = Directive::Once;
  Branch Open = All.empty() ? TopLevel : All.back().After;
  bool Closes = Kind == Directive::Else || Kind == Directive::Endif;
  if (!Kind || (Closes && Open == TopLevel))
    return;

  Directive New{*Kind, Line, Open, Open, TopLevel, ""};
  if (Closes) {
    New.After = New.Parent = All[Open].Parent;
    New.Previous = Open;
  }
  if (Kind == Directive::If || Kind == Directive::Else)
    New.After = All.size();
  const char *End = Keyword.begin();
  for (const RawToken &Word : Words.take_front(MaxConditionTokens)) {
    New.Text += Word.Text.begin() == End ? "" : " ";
    New.Text += Word.Text;
    End = Word.Text.end();
  }
  All.push_back(std::move(New));
}

Branch Directives::branchAt(unsigned Line) const {
  auto Next = partition_point(
      All, [&](const Directive &Each) { return Each.Line <= Line; });
  return Next == All.begin() ? TopLevel : Next[-1].After;
}

bool Directives::isDead(Branch Inner) const {
  for (; Inner != TopLevel; Inner = All[Inner].Parent) {
    const Directive &Head = All[Inner];
    if (is_contained({"if 0", "elif 0", "if (0)", "if false"}, Head.Text) ||
        (Head.Previous != TopLevel && All[Head.Previous].Text == "if 1"))
      return true;
  }
  return false;
}

std::string Directives::spell(Branch Index) const {
  const Directive &Head = All[Index];
  if (StringRef(Head.Text).starts_with("else"))
    return "the #else of #" + All[Head.Previous].Text;
  return "#" + Head.Text;
}

} // namespace cudatidy
