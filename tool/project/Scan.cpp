#include "project/Scan.h"
#include "api/Api.h"
#include "parse/Dialect.h"
#include "parse/Tokens.h"
#include "project/Calls.h"
#include "support/Pack.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cudatidy {
namespace {

using Tokens = ArrayRef<RawToken>;

bool isOneOf(StringRef Text, std::initializer_list<StringRef> Choices) {
  return is_contained(Choices, Text);
}

bool spells(Tokens Code, StringRef Text) {
  return any_of(Code, [&](const RawToken &T) { return T.Text == Text; });
}

StringRef textAt(Tokens Code, size_t Index) {
  return Index < Code.size() ? Code[Index].Text : "";
}

/// Finds the names that a file declares and defines for the linker.
class NameReader {
public:
  NameReader(Scan &Result, bool IsC) : Result(Result), IsC(IsC) {}

  void read(Tokens Code) {
    size_t Begin = 0;
    bool Balanced = true;
    for (size_t I = 0; I < Code.size(); ++I) {
      StringRef End = Code[I].Text;
      if (End != ";" && End != "{" && End != "}")
        continue;
      Scope Opened = readStatement(Code.slice(Begin, I + 1 - Begin));
      Begin = I + 1;
      if (End == "{")
        Open.push_back(Opened);
      else if (End == "}" && Open.size() > 1)
        Open.pop_back();
      else if (End == "}")
        Balanced = false;
    }
    readStatement(Code.drop_front(Begin));
    // The branches of an #if may each open a brace; then scopes tell nothing.
    if (!Balanced || Open.size() > 1)
      readLoosely(Code);
  }

  /// Takes anything that could be a function's name for one.
  void readLoosely(Tokens Code) {
    for (size_t I = 1; I < Code.size(); ++I)
      if (looksDeclared(Code, I) || textAt(Code, I + 1) == "::") {
        add(Result.Declares, Code[I]);
        add(Result.DefinesInline, Code[I]);
      }
  }

private:
  enum Scope { Namespace, Class, Body };

  static void add(std::vector<uint64_t> &Names, const RawToken &Name) {
    if (Name.IsName && !Name.Text.starts_with("__") &&
        !isOneOf(Name.Text, {"main", "std", "template", "class", "struct", "if",
                             "for", "while", "switch", "return", "sizeof"}))
      Names.push_back(hashOf(Name.Text));
  }

  static bool looksDeclared(Tokens Code, size_t I) {
    if (I == 0 || textAt(Code, I + 1) != "(")
      return false;
    const RawToken &Before = Code[I - 1];
    return Before.IsName ? !isOneOf(Before.Text, {"return", "else", "new"})
                         : isOneOf(Before.Text, {"*", "&", ">"});
  }

  /// Returns the scope that the statement opens, if it ends in a brace.
  Scope readStatement(Tokens Code) {
    if (Code.empty())
      return Body;
    bool Opens = Code.back().Text == "{";
    bool Outer = Open.back() == Namespace;
    if (Outer && Opens &&
        (spells(Code, "namespace") ||
         textAt(Code, Code.size() - 3) == "extern"))
      return Namespace;
    if (Opens && Open.back() != Body && readClassHead(Code))
      return Class;
    if (Outer)
      readOuter(Code);
    else if (Open.back() == Body || spells(Code, "friend"))
      readInner(Code);
    return Body;
  }

  /// A class's name stands for all of its members.
  bool readClassHead(Tokens Code) {
    if (isOneOf(textAt(Code, Code.size() - 2), {")", "const", "="}))
      return false;
    for (size_t I = Code.size(); I-- > 0;)
      if (isOneOf(Code[I].Text, {"class", "struct", "union"})) {
        for (++I; I < Code.size() && !isOneOf(Code[I].Text, {":", "<"}); ++I)
          add(Result.Declares, Code[I]);
        return true;
      }
    return false;
  }

  void readInner(Tokens Code) {
    bool Extern = spells(Code, "extern");
    for (size_t I = 0; I < Code.size(); ++I)
      // C may call a function that it never declared.
      if (Extern || looksDeclared(Code, I) || Code[I].Text == "operator" ||
          (IsC && textAt(Code, I + 1) == "("))
        add(Result.Declares, Code[I]);
  }

  void readOuter(Tokens Code) {
    if (isOneOf(Code[0].Text, {"static", "typedef", "using"}))
      return;
    bool Opens = Code.back().Text == "{";
    bool Template = Code[0].Text == "template";
    bool Instantiates = Template && textAt(Code, 1) != "<";
    bool Inline = (Template && !Instantiates) || spells(Code, "inline") ||
                  spells(Code, "__forceinline__") || spells(Code, "constexpr");
    auto &Defines = Inline ? Result.DefinesInline : Result.Defines;
    bool Extern = spells(Code, "extern") && !spells(Code, "=");

    int Depth = 0;
    bool InMacro = false;
    for (size_t I = 0; I < Code.size(); ++I) {
      const RawToken &Token = Code[I];
      StringRef Next = textAt(Code, I + 1);
      // Bounded, or a long list of macro calls would take quadratic time.
      Tokens Ahead = Code.drop_front(I + 1).take_front(64);
      Depth += (Token.Text == "(") - (Token.Text == ")");
      if (Depth > 0) {
        // A macro may declare or define any of its arguments, and
        // `(*name)(...)` is a variable.
        if (InMacro || (Next == ")" && textAt(Code, I + 2) == "(")) {
          add(Result.Declares, Token);
          add(Result.Defines, Token);
        }
        continue;
      }
      InMacro = Next == "(" && (I == 0 || Code[I - 1].Text == ")") &&
                Token.Text == Token.Text.upper();
      if (Next == "(" || Token.Text == "operator") {
        add(Opens || Instantiates ? Defines : Result.Declares, Token);
        // `Type name(1, 2);` is a variable.
        if (!Opens && !Extern && !isHeaderOfFunction(Ahead))
          add(Defines, Token);
      } else if (Next == "::" || Next == "<") {
        if (Opens || Instantiates || namesMember(Ahead))
          add(Defines, Token);
      } else if (isOneOf(Next, {";", "=", "[", ",", "{"})) {
        add(Extern ? Result.Declares : Defines, Token);
        // Several files may share an inline variable, or one of C's.
        if (Inline || IsC)
          add(Result.Declares, Token);
      }
    }
  }

  /// Whether the parentheses that begin \p Code surely hold parameters.
  static bool isHeaderOfFunction(Tokens Code) {
    if (isOneOf(textAt(Code, 1), {")", "void", "int", "float", "double"}))
      return true;
    for (size_t I = 1; I + 1 < Code.size(); ++I)
      if (Code[I].IsName && Code[I + 1].IsName)
        return true;
    return false;
  }

  /// Whether \p Code ends the name of a static member that is being defined.
  static bool namesMember(Tokens Code) {
    for (size_t I = 0; I < Code.size() && Code[I].Text != "("; ++I)
      if (Code[I].Text == "::" && isOneOf(textAt(Code, I + 2), {";", "=", "["}))
        return true;
    return false;
  }

  Scan &Result;
  bool IsC;
  std::vector<Scope> Open = {Namespace};
};

/// Whether the word could become the first or the last piece of a call's name.
bool mayBePasted(Tokens Line, size_t I) {
  static const StringSet<> Beginnings = [] {
    StringSet<> All;
    for (const api::Function &Row : api::functions())
      if (Row.Owner != api::Vendor::Other && api::isChecked(Row))
        for (size_t Length = 2; Length < Row.Name.size(); ++Length)
          All.insert(StringRef(Row.Name).take_front(Length));
    return All;
  }();
  StringRef Word = Line[I].Text;
  StringRef Before = textAt(Line, I - 1), After = textAt(Line, I + 1);
  if (Before == "##")
    return Word.starts_with("Mem") || Word.starts_with("Malloc");
  // It is pasted here, is a macro's argument, or is a macro's whole value.
  return isOneOf(After, {"##", ",", ")", ""}) &&
         !isOneOf(Before, {"namespace", "::", ".", "->"}) &&
         Beginnings.contains(Word);
}

unsigned featuresOfName(StringRef Name) {
  if (!api::isRelevantIdentifier(Name))
    return 0;
  if (!api::isKnownFunction(Name))
    return MayHoldFinding | (Name == "annotate" ? NamesApi : 0U);
  return MayHoldFinding | NamesApi | (isCopyName(Name) ? NamesCopy : 0U) |
         (Name.starts_with("hip") ? NamesHip : NamesCuda);
}

std::optional<std::vector<std::string>> instantiatorsOf(Tokens Code) {
  std::vector<std::string> Macros;
  if (Code.empty() || spells(Code, "{") || spells(Code, "="))
    return std::nullopt;
  while (!Code.empty()) {
    if (Code[0].IsName && textAt(Code, 1) == "(")
      Macros.push_back(Code[0].Text.str());
    else if (Code[0].Text != "template")
      return std::nullopt;
    Code =
        Code.drop_until([](const RawToken &Each) { return Each.Text == ";"; });
    Code = Code.drop_front(!Code.empty());
  }
  return Macros;
}

class Scanner {
public:
  Scan read(const std::string &Text, bool IsC) {
    std::vector<RawToken> All = tokenize(Text), Code;
    NameReader Names(Result, IsC);
    LineCounter Numbers(Text);
    for (Tokens Rest = All; !Rest.empty();) {
      size_t Length = 1;
      while (Length < Rest.size() && !Rest[Length].StartsLine)
        ++Length;
      Tokens Line = Rest.take_front(Length);
      Rest = Rest.drop_front(Length);
      const unsigned Number = Numbers.lineOf(Line[0].Text);
      const size_t Known = Result.Lines.all().size();
      if (Line[0].Text == "#") {
        readDirective(Line, Number);
      } else {
        readWords(Line, /*Always=*/Conditions == 0);
        append_range(Code, Line);
      }
      if (Result.Lines.all().size() == Known) {
        Result.FirstCodeLine = std::min(Result.FirstCodeLine, Number);
        Result.LastCodeLine = Number;
      } else if (textAt(Line, 1) == "define" && Line.size() > 2) {
        Names.readLoosely(Line.drop_front(2));
        noteUses(Line.drop_front(3));
      }
    }
    Names.read(Code);
    if (none_of(Result.Lines.all(), [](const Directive &Each) {
          return Each.Kind == Directive::Define;
        }))
      Result.Instantiators = instantiatorsOf(Code);
    noteUses(Code);
    for (auto *List : {&Result.Words, &Result.Declares, &Result.Defines,
                       &Result.DefinesInline}) {
      sort(*List);
      List->erase(std::unique(List->begin(), List->end()), List->end());
    }
    return std::move(Result);
  }

private:
  void noteUses(Tokens Code) {
    for (const RawToken &Word : Code)
      if (Word.IsName && Used.insert(Word.Text).second)
        Result.Words.push_back(hashOf(Word.Text));
  }

  void readDirective(Tokens Line, unsigned Number) {
    Result.Lines.add(Line.drop_front(), Number);
    StringRef Name = textAt(Line, 1);
    if (Name == "include" || Name == "include_next")
      return readInclude(Line.drop_front(2), Number);
    if (Name.starts_with("if"))
      ++Conditions;
    else if (Name == "endif" && Conditions > 0)
      --Conditions;
    if (Name == "define" && configuresLibraries(textAt(Line, 2)))
      Result.Features |= ConfiguresLibraries;
    if (Name == "define" && switchesCudaOn(textAt(Line, 2)))
      Result.DefinedSwitches.push_back(Line[2].Text.str());
    if (Name.starts_with("if") || Name.starts_with("elif"))
      for (const RawToken &Word : Line)
        if (switchesCudaOn(Word.Text))
          Result.TestedSwitches.push_back(Word.Text.str());
    readWords(Line, /*Always=*/false);
  }

  void readInclude(Tokens Line, unsigned Number) {
    if (Line.empty())
      return;
    StringRef Text(Line.front().Text.begin(),
                   Line.back().Text.end() - Line.front().Text.begin());
    bool Angled = Text.consume_front("<");
    if (!Angled && !Text.consume_front("\"")) {
      Result.Features |= MayHoldFinding;
      return;
    }
    StringRef Name = Text.split(Angled ? '>' : '"').first;
    Result.Includes.push_back({Name.str(), Angled, Number});
    if (isHipHeader(Name))
      Result.Features |= IncludesHip | (Conditions ? 0U : AlwaysIncludesHip);
    if (isCudaHeader(Name))
      Result.Features |= IncludesCuda;
    if (!Conditions && isOneOf(Name, {"concepts", "span", "ranges", "bit",
                                      "numbers", "source_location", "compare"}))
      Result.Features |= UsesCxx20;
  }

  void readWords(Tokens Line, bool Always) {
    for (size_t I = 0; I < Line.size(); ++I) {
      StringRef Word = Line[I].Text, Next = textAt(Line, I + 1);
      if (Word == "__global__" || Word == "<<<" || Word == "__device__" ||
          (Word == "<<" && Next == "<" && textAt(Line, I - 1) != "operator"))
        Result.Features |= (Always ? AlwaysHasKernelCode : 0U);
      // As in dlsym(library, "cuMemcpyHtoD_v2").
      if (Word.starts_with("\"") && api::isKnownFunction(Word.trim('"')))
        Result.Features |= featuresOfName(Word.trim('"')) & MayHoldFinding;
      if (!Line[I].IsName)
        continue;
      if (Next == "<" && (Word == "texture" || Word == "surface"))
        Result.Features |= UsesTextureReferences;
      if (Word == "main" && Next == "(")
        Result.Features |= DefinesMain;
      if (Always && I == 1 && Word == "main" && Next == "(" &&
          Line[0].Text == "int" && Line.back().Text != ";")
        Result.Features |= AlwaysDefinesMain;
      if (mayBePasted(Line, I))
        Result.Features |= MayHoldFinding | NamesApi;
      if (Next == ")" && Word.starts_with("Mem"))
        Result.Features |= NamesCopy;
      if (Always && (Word == "consteval" || Word == "constinit" ||
                     (Word == "concept" && textAt(Line, I + 2) == "=")))
        Result.Features |= UsesCxx20;
      if (Seen.insert(Word).second)
        Result.Features |= featuresOfName(Word);
    }
  }

  Scan Result;
  unsigned Conditions = 0;
  DenseSet<StringRef> Seen, Used;
};

} // namespace

bool Scan::uses(StringRef Name) const {
  return binary_search(Words, hashOf(Name));
}

bool isCudaHeader(StringRef Name) {
  return isOneOf(Name, {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h"});
}

bool isHipHeader(StringRef Name) { return Name.starts_with("hip/"); }

bool configuresLibraries(StringRef Macro) {
  Macro = Macro.ltrim('_');
  return Macro.starts_with("THRUST_") || Macro.starts_with("CUB_") ||
         Macro.starts_with("CCCL_") || Macro.starts_with("LIBCUDACXX_") ||
         Macro.starts_with("CG_ABI") || Macro.starts_with("CUDA_NO_");
}

Scan scanSource(const std::string &Text, bool IsC) {
  return Scanner().read(Text, IsC);
}

} // namespace cudatidy
