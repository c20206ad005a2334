#include "project/Calls.h"
#include "api/Api.h"
#include "project/Walk.h"
#include "support/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy {

bool isCopyName(StringRef Name) {
  const api::Function *Row = api::findFunction(Name, ~0U);
  // A graph's generic node may be of any kind.
  return Row && Row->Owner != api::Vendor::Other &&
         (Row->Does == api::Action::Copy || Row->Does == api::Action::Set) &&
         (Name.contains("Mem") || !Name.contains("Graph"));
}

namespace {

using Tokens = ArrayRef<RawToken>;

/// Whether the name at \p I, before a parenthesis, has a type and parameters.
bool isDeclared(Tokens Code, size_t I) {
  if (I == 0 || is_contained({"return", "else", "do"}, Code[I - 1].Text) ||
      !(Code[I - 1].IsName || Code[I - 1].Text == "*"))
    return false;
  Tokens First = Code.drop_front(I + 2).take_front(3);
  return First.size() == 3 && First[0].IsName &&
         (First[1].IsName || First[1].Text == "*" || First[0].Text == "void");
}

bool isCall(Tokens Code, size_t I, ArrayRef<StringRef> Macros) {
  if (!Code[I].IsName || I + 2 >= Code.size())
    return false;
  StringRef Name = Code[I].Text, Next = Code[I + 1].Text;
  if (Next == "(")
    return (isCopyName(Name) || is_contained(Macros, Name)) &&
           !isDeclared(Code, I);
  // As in GPU(Memset)(...).
  if (Next == ")" && Code[I + 2].Text == "(")
    return Name.starts_with("Mem") && isCopyName(("cuda" + Name).str());
  return Next == ";" && I > 0 && is_contained(Macros, Name) &&
         is_contained({";", "{", "}", ")", "else"}, Code[I - 1].Text);
}

std::vector<CopyCall> findInC(const Source &File, const std::string &Text,
                              ArrayRef<StringRef> Macros) {
  std::vector<RawToken> Code;
  bool InDirective = false;
  for (const RawToken &Word : tokenize(Text)) {
    if (Word.StartsLine)
      InDirective = Word.Text == "#";
    if (!InDirective)
      Code.push_back(Word);
  }

  std::vector<CopyCall> Calls;
  // What holds within each open brace, and within the statement in hand.
  std::vector<CopyCall> Open = {{&File}};
  CopyCall Here = Open.back();
  LineCounter Lines(Text);
  for (auto [I, Word] : enumerate(Code)) {
    Here.InTemplate |= Word.Text == "template" && !Here.FunctionLine &&
                       I + 2 < Code.size() && Code[I + 2].Text != ">";
    if (Word.Text == "(" && !Here.FunctionLine)
      Here.FunctionLine = Lines.lineOf(Word.Text);
    if (isCall(Code, I, Macros)) {
      CopyCall &Found = Calls.emplace_back(Here);
      Found.Offset = Word.Text.data() - Text.data();
      Found.Line = Lines.lineOf(Word.Text);
      Found.IsMacro = is_contained(Macros, Word.Text);
      Found.IsOfCudaRuntime = !Found.IsMacro && Word.Text.starts_with("cuda");
      Found.IsHip = Word.Text.starts_with("hip");
    }
    if (Word.Text == "{")
      Open.push_back(Here);
    else if (Word.Text == "}" && Open.size() > 1)
      Open.pop_back();
    if (Word.Text == ";" || Word.Text == "}")
      Here = Open.back();
  }
  return Calls;
}

std::vector<CopyCall> findInFortran(const Source &File,
                                    const std::string &Text) {
  static const Regex Call(
      "(=|call|\\() *((cuda|hip)mem(cpy|set)([23]d)?(peer)?(async)?) *\\(",
      Regex::IgnoreCase);
  std::vector<CopyCall> Calls;
  LineCounter Lines(Text);
  for (auto [Line, Rest] = getToken(Text, "\r\n"); !Line.empty();
       std::tie(Line, Rest) = getToken(Rest, "\r\n")) {
    bool IsFixedComment =
        Line.size() > 1 && Line[1] == ' ' && StringRef("cC*").contains(Line[0]);
    Line = Line.ltrim();
    Line.consume_front_insensitive("!@cuf");
    SmallVector<StringRef> Parts;
    if (IsFixedComment || Line.starts_with("#") ||
        !Line.contains_insensitive("mem") ||
        !Call.match(Line.split('!').first, &Parts))
      continue;
    Calls.push_back({&File, unsigned(Parts[2].data() - Text.data()),
                     Lines.lineOf(Parts[2])});
  }
  return Calls;
}

/// The macros whose expansion may spell a copy.
SetVector<StringRef> copyingMacros(const Closure &Reads) {
  SetVector<StringRef> Macros;
  auto Collect = [&](const Source &File, StringRef Hint, auto Copies) {
    for (const Directive &Each : File.Shows.Lines.all())
      if (Each.Kind == Directive::Define && StringRef(Each.Text).contains(Hint))
        if (std::vector<StringRef> Names = Each.names();
            !Names.empty() && any_of(drop_begin(Names), Copies))
          Macros.insert(Names[0]);
  };
  for (const Source *File : Reads.Files)
    if (File->Shows.Features & NamesCopy)
      Collect(*File, "", isCopyName);
  for (size_t I = 0; I < Macros.size(); ++I)
    for (const Source *File : Reads.Files)
      if (StringRef Inner = Macros[I]; File->Shows.uses(Inner))
        Collect(*File, Inner, [&](StringRef Name) { return Name == Inner; });
  return Macros;
}

} // namespace

std::vector<CopyCall> findCalls(const Source &File, const std::string &Text,
                                ArrayRef<StringRef> Macros) {
  std::vector<CopyCall> Calls = languageOf(File.Path) == Language::Fortran
                                    ? findInFortran(File, Text)
                                    : findInC(File, Text, Macros);
  erase_if(Calls, [&](const CopyCall &Each) {
    return File.Shows.Lines.isDead(File.Shows.Lines.branchAt(Each.Line));
  });
  return Calls;
}

std::vector<CopyCall> CallFinder::callsOf(const Closure &Reads) {
  std::vector<CopyCall> All;
  SetVector<StringRef> Macros = copyingMacros(Reads);
  for (const Source *File : Reads.Files) {
    std::vector<StringRef> Used;
    copy_if(Macros, std::back_inserter(Used),
            [&](StringRef Name) { return File->Shows.uses(Name); });
    if (Used.empty() && !(File->Shows.Features & NamesCopy))
      continue;
    sort(Used);
    auto [Entry, IsNew] = Known.try_emplace({File, Used});
    if (IsNew)
      Entry->second = Reads.Notes->recall(
          hashAll(StringRef("calls"), File->Path, pack(Used)), File->TextHash,
          [&] {
            auto Read = expectedToOptional(readSource(File->Path));
            return Read ? findCalls(*File, Read->Text, Used)
                        : std::vector<CopyCall>();
          });
    for (CopyCall &Each : Entry->second)
      Each.In = File;
    append_range(All, Entry->second);
  }
  return All;
}

} // namespace cudatidy
