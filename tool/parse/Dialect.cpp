#include "parse/Dialect.h"
#include "parse/Tokens.h"
#include "parse/Words.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cudatidy {

/// Writes \p New over \p Old, a part of \p Text, and pads it with spaces.
static void overwrite(std::string &Text, StringRef Old, std::string New) {
  New.resize(Old.size(), ' ');
  copy(New, Text.begin() + (Old.data() - Text.data()));
}

void blank(std::string &Text, StringRef Part) {
  for (const char &C : Part)
    if (C != '\n' && C != '\r')
      Text[&C - Text.data()] = ' ';
}

/// The number of leading tokens that together are three of \p Bracket.
static size_t tripleAt(ArrayRef<RawToken> Tokens, char Bracket) {
  size_t Brackets = 0, Count = 0;
  while (Brackets < 3 && Count < Tokens.size() &&
         Tokens[Count].Text.ltrim(Bracket).empty() &&
         (Count == 0 || !Tokens[Count].StartsLine))
    Brackets += Tokens[Count++].Text.size();
  return Brackets == 3 ? Count : 0;
}

/// The `extern const dim3 blockDim;` with which \p Tokens begin, or nothing.
static StringRef builtinDeclarationAt(ArrayRef<RawToken> Tokens) {
  bool NamesBuiltin = false;
  for (const RawToken &Next : Tokens.drop_front()) {
    if (Next.Text == ";" && NamesBuiltin)
      return {Tokens[0].Text.data(),
              size_t(Next.Text.end() - Tokens[0].Text.begin())};
    if (is_contained(
            {"threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize"},
            Next.Text))
      NamesBuiltin = true;
    else if (!is_contained({"const", "__device__", "__device_builtin__", "dim3",
                            "uint3", "int", "\"C\"", ","},
                           Next.Text))
      break;
  }
  return "";
}

void adaptCuda(std::string &Text, bool DeviceSide) {
  std::vector<RawToken> All = tokenize(Text);
  bool InLaunch = false;
  for (size_t I = 0; I < All.size(); ++I) {
    StringRef Word = All[I].Text;
    // The toolkit's headers must still see Clang, so the macro is not defined.
    if (Word == "__NVCC__")
      overwrite(Text, Word, "__CUDA__");
    else if (DeviceSide && Word == "__CUDA_ARCH__")
      overwrite(Text, Word, ArchitectureMacro);
    else if (DeviceSide && Word == "__HIP_DEVICE_COMPILE__")
      overwrite(Text, Word, HipDeviceMacro);
    else if (Word == "extern")
      blank(Text, builtinDeclarationAt(ArrayRef(All).drop_front(I)));
    else if (Word == ";")
      InLaunch = false;

    size_t Count = tripleAt(ArrayRef(All).drop_front(I), InLaunch ? '>' : '<');
    if (Count == 0 || I == 0 || All[I - 1].Text == "operator" ||
        (InLaunch && (I + Count == All.size() || All[I + Count].Text != "(")))
      continue;
    StringRef Span(Word.data(), All[I + Count - 1].Text.end() - Word.data());
    if (!Span.contains('\n'))
      overwrite(Text, Span, InLaunch ? ">>>" : "<<<");
    InLaunch = !InLaunch;
    I += Count - 1;
  }
}

void eraseTargets(std::string &Text) {
  std::vector<RawToken> All = tokenize(Text);
  bool InDirective = false;
  for (auto Token = All.begin(); Token != All.end(); ++Token) {
    if (Token->StartsLine)
      InDirective = Token->Text == "#";
    if (Token->Text != "__host__" && Token->Text != "__device__")
      continue;
    if (InDirective &&
        is_contained({"define", "undef", "ifdef", "ifndef", "defined", "("},
                     Token[-1].Text))
      continue;
    auto End = std::find_if(Token, All.end(), [&](const RawToken &Next) {
      return is_contained({"(", ";", "=", "[", "{", "operator", "__constant__",
                           "__managed__", "__shared__"},
                          Next.Text) ||
             (InDirective && Next.StartsLine);
    });
    if (End == All.end() || End->Text == "(" || End->Text == "operator" ||
        (InDirective && End->StartsLine))
      overwrite(Text, Token->Text, "");
  }
}

std::vector<StringRef> rangesOfLoops(StringRef Text) {
  const std::string Copy = Text.str();
  const Words All(Copy);
  std::vector<StringRef> Ranges;
  for (int I = 0; I < All.size(); ++I) {
    if (!All[I].is("for") || !All[I + 1].is("("))
      continue;
    int End = All.closer(I + 1), Colon = I;
    while (Colon < End && !All[Colon].isOneOf({":", ";"}))
      ++Colon;
    if (End == All.size() || !All[Colon].is(":"))
      continue;
    StringRef Range = Text.slice(All[Colon - 1].Text.end() - Copy.data(),
                                 All[End].Text.data() - Copy.data());
    if (Range.split('\n').first.rtrim('\r').size() >= UnknownRange.size())
      Ranges.push_back(Range);
  }
  return Ranges;
}

void adaptEncoding(std::string &Text) {
  if (!Text.empty() && Text.back() == '\x1a')
    Text.back() = ' ';
  const auto *Begin = reinterpret_cast<const UTF8 *>(Text.data());
  if (isLegalUTF8String(&Begin, Begin + Text.size()))
    return;
  for (size_t I = 1; I + 1 < Text.size(); ++I)
    if (Text[I] == '\\' && !isASCII(Text[I - 1]) &&
        (Text[I + 1] == '\n' || Text[I + 1] == '\r'))
      Text[I] = ' ';
}

std::vector<std::string> templateNames(StringRef Name) {
  auto [Stem, Ending] = Name.rsplit('.');
  return {(Name + ".in").str(), (Name + ".cmake").str(),
          (Name + ".cmake.in").str(), (Stem + ".in." + Ending).str()};
}

bool isTemplate(StringRef Path) {
  return Path.ends_with(".in") || Path.ends_with(".cmake") ||
         Path.rsplit('.').first.ends_with(".in");
}

/// The `@NAME@` or `${NAME}` with which \p Text begins, or nothing.
static StringRef placeholderAt(StringRef Text) {
  StringRef Rest = Text;
  bool Braced = Rest.consume_front("${");
  if (!Braced && !Rest.consume_front("@"))
    return "";
  Rest = Rest.drop_while([](char C) { return isAlnum(C) || C == '_'; });
  return Rest.consume_front(Braced ? "}" : "@") ? Text.drop_back(Rest.size())
                                                : "";
}

bool switchesCudaOn(StringRef Macro) {
  SmallVector<StringRef> Words;
  SplitString(Macro, Words, "_");
  if (!Words.empty() &&
      is_contained({"ENABLED", "FOUND", "SUPPORT", "AVAILABLE"}, Words.back()))
    Words.pop_back();
  const bool IsCompilers = Macro.starts_with("__") || Macro.starts_with("_NV");
  return !IsCompilers && !Words.empty() &&
         is_contained(
             {"CUDA", "GPU", "USECUDA", "USEGPU", "WITHCUDA", "WITHGPU"},
             Words.back()) &&
         none_of(Words, [](StringRef Word) {
           return is_contained({"NO", "NOT", "NON", "WITHOUT", "DISABLE",
                                "SKIP", "FAKE", "EMULATE", "DEBUG"},
                               Word);
         });
}

/// Whether a build with the toolkit on this system would find \p Option true.
static bool holdsHere(StringRef Option) {
  return switchesCudaOn(Option) || Option.ends_with("THRUST") ||
         is_contained({"UNIX", "LINUX"}, Option.trim('_'));
}

void adaptTemplate(std::string &Text) {
  for (size_t I = 0; I < Text.size(); ++I)
    if (StringRef Found = placeholderAt(StringRef(Text).substr(I));
        !Found.empty()) {
      // `#define USE_CUDA @HAVE_CUDA@`: either name may say what it is.
      const StringRef Before = StringRef(Text).take_front(I).rtrim(" \t");
      const bool Holds =
          holdsHere(Found.trim("@${}")) ||
          holdsHere(Before.substr(Before.find_last_of(" \t\n") + 1));
      overwrite(Text, Found,
                Found.contains("VERSION") ? "99"
                : Holds                   ? "1"
                                          : "0");
    }
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.trim();
    StringRef Rest = Line;
    if (!Rest.consume_front("#"))
      continue;
    Rest = Rest.ltrim();
    StringRef Name = getToken(getToken(Rest).second).first;
    if (Rest.starts_with("cmakedefine01"))
      overwrite(Text, Line,
                ("#define " + Name + (holdsHere(Name) ? " 1" : " 0")).str());
    else if (Rest.starts_with("cmakedefine") || Rest.starts_with("mesondefine"))
      overwrite(Text, Line,
                holdsHere(Name) ? ("#define " + Name + " 1").str() : "");
  }
}

} // namespace cudatidy
