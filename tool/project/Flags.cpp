#include "project/Flags.h"
#include "project/ClangFlags.h"
#include "project/Nvcc.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Whose syntax the flags have. A user may mix nvcc's with Clang's.
enum class Syntax { Gnu, Nvcc, Microsoft, User, Forwarded };

enum class Meaning {
  Folder,
  QuotedFolder,
  SystemFolder,
  Define,
  Undefine,
  Include,
  Standard,
  Language,
  OptionsFile,
  HostFlags,
  DefaultStream,
  Relocatable,
  Sysroot,
  TemplateDepth,
  Ignored,
};

struct ValueFlag {
  StringLiteral Name;
  Meaning Means;
  /// The value may follow the name with nothing between them.
  bool Joins = false;
};

constexpr ValueFlag ValueFlags[] = {
    {"-I", Meaning::Folder, true},
    {"--include-path", Meaning::Folder},
    {"--include-directory", Meaning::Folder},
    {"-iquote", Meaning::QuotedFolder, true},
    {"-isystem", Meaning::SystemFolder, true},
    {"-idirafter", Meaning::SystemFolder, true},
    {"--system-include", Meaning::SystemFolder},
    {"-external:I", Meaning::SystemFolder, true},
    {"-D", Meaning::Define, true},
    {"--define-macro", Meaning::Define},
    {"-U", Meaning::Undefine, true},
    {"--undefine-macro", Meaning::Undefine},
    {"-include-pch", Meaning::Ignored},
    {"-include", Meaning::Include, true},
    {"--include", Meaning::Include},
    {"--pre-include", Meaning::Include},
    {"-imacros", Meaning::Include, true},
    {"-FI", Meaning::Include, true},
    {"-std", Meaning::Standard},
    {"--std", Meaning::Standard},
    {"-std:", Meaning::Standard, true},
    {"-x", Meaning::Language, true},
    {"--x", Meaning::Language},
    {"--options-file", Meaning::OptionsFile},
    {"-optf", Meaning::OptionsFile},
    {"-Xcompiler", Meaning::HostFlags},
    {"--compiler-options", Meaning::HostFlags},
    {"--default-stream", Meaning::DefaultStream},
    {"-default-stream", Meaning::DefaultStream},
    {"-rdc", Meaning::Relocatable},
    {"--relocatable-device-code", Meaning::Relocatable},
    {"--sysroot", Meaning::Sysroot},
    {"--ftemplate-depth", Meaning::TemplateDepth},
    {"-ftemplate-depth", Meaning::TemplateDepth},
    {"-ftemplate-depth-", Meaning::TemplateDepth, true},
};

/// Switches that reach the code as a macro.
constexpr std::pair<StringLiteral, StringLiteral> MacroSwitches[] = {
    {"--extended-lambda -extended-lambda --expt-extended-lambda "
     "-expt-extended-lambda",
     "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"--expt-relaxed-constexpr -expt-relaxed-constexpr",
     "-D__CUDACC_RELAXED_CONSTEXPR__"},
    {"--device-c -dc -fgpu-rdc", "-D__CUDACC_RDC__"},
    {"--extensible-whole-program -ewp", "-D__CUDACC_EWP__"},
    {"-fopenmp -fopenmp=libomp -fopenmp=libgomp -openmp", "-D_OPENMP=201511"},
};

/// Prefixes of flags that we have no use for, and that are no news.
constexpr StringLiteral RoutinePrefixes =
    "-M -L -l -o -m64 -nocuda -nogpu --cuda- --offload- -fopenmp -fvisibility";

/// Prefixes of a build's flags that Clang needs too.
constexpr StringLiteral KeptPrefixes =
    "-fsigned-char -funsigned-char -fshort-enums -fshort-wchar -fpack-struct "
    "-fms-extensions -fdeclspec -fno-operator-names -fchar8_t -fno-char8_t "
    "-mavx -msse -mssse -mfma -mf16c -mbmi -stdlib=";

/// More than any build has; stops options files that name each other.
constexpr unsigned MaxExpansions = 256;

/// nvcc's lists: commas separate, except in quotes or after a backslash.
std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    if (List.substr(I).starts_with("\\,")) {
      Items.back() += List[++I];
    } else if (List[I] == ',' && !Quoted) {
      Items.emplace_back();
    } else {
      Quoted ^= List[I] == '"';
      Items.back() += List[I];
    }
  }
  return Items;
}

std::optional<Language> languageNamed(StringRef Name) {
  if (Name == "cu" || Name == "cuda")
    return Language::Cuda;
  return StringSwitch<std::optional<Language>>(Name)
      .Case("hip", Language::Hip)
      .Case("c++", Language::Cxx)
      .Case("c", Language::C)
      .Default(std::nullopt);
}

class Translator {
public:
  Translator(StringRef Folder, Move Roots) : Folder(Folder), Roots(Roots) {}

  void read(ArrayRef<std::string> Arguments, Syntax Style) {
    while (!Arguments.empty()) {
      ArrayRef<std::string> Whole = Arguments;
      std::string Flag = Arguments.front();
      Arguments = Arguments.drop_front();
      if (Style == Syntax::Microsoft && StringRef(Flag).starts_with("/"))
        Flag[0] = '-';
      if (StringRef(Flag).starts_with("@"))
        apply(Meaning::OptionsFile, StringRef(Flag).drop_front(), Style);
      else if (!readValueFlag(Flag, Arguments, Style) &&
               !readMacroSwitch(Flag) && !skipNvccOption(Flag, Arguments))
        Arguments = readClangFlag(Whole, Style);
    }
    // CMake hides a precompiled header's source behind -Xclang.
    if (!Forwarded.empty() && ++Expansions <= MaxExpansions)
      read(std::exchange(Forwarded, {}), Syntax::Forwarded);
  }

  Flags Result;

private:
  static std::optional<StringRef> valueOf(StringRef Flag, StringRef Name,
                                          bool Joins,
                                          ArrayRef<std::string> &Rest) {
    if (!Flag.consume_front(Name))
      return std::nullopt;
    if (Flag.empty() && !Rest.empty()) {
      Flag = Rest.front();
      Rest = Rest.drop_front();
      return Flag;
    }
    if (Flag.consume_front("=") || Joins || Flag.empty())
      return Flag;
    return std::nullopt;
  }

  bool readValueFlag(StringRef Flag, ArrayRef<std::string> &Rest,
                     Syntax Style) {
    if (!Flag.starts_with("-"))
      return false;
    for (const ValueFlag &Known : ValueFlags) {
      std::optional<StringRef> Value =
          valueOf(Flag, Known.Name, Known.Joins, Rest);
      if (!Value)
        continue;
      // To Clang, `-DF(a,b)=1` is one macro; a user may mean either.
      if (Style == Syntax::Nvcc ||
          (Style == Syntax::User && Known.Means != Meaning::Define))
        for (const std::string &Item : splitList(*Value))
          apply(Known.Means, Item, Style);
      else
        apply(Known.Means, *Value, Style);
      return true;
    }
    return false;
  }

  bool readMacroSwitch(StringRef Flag) {
    for (auto [Names, Macro] : MacroSwitches)
      if (is_contained(split(Names, ' '), Flag)) {
        Result.Macros.push_back(Macro.str());
        return true;
      }
    return false;
  }

  static bool skipNvccOption(StringRef Flag, ArrayRef<std::string> &Rest) {
    StringRef Name = Flag.split('=').first;
    std::optional<NvccValue> Takes = nvccOption(Name);
    // As in -t4.
    if (!Takes)
      return nvccOption(Name.rtrim("0123456789")) == NvccValue::Any &&
             Name != "-m32";
    if (Name == Flag && !Rest.empty() &&
        (Takes == NvccValue::Any ||
         (Takes == NvccValue::NoFlag && isAlnum(Rest[0][0]))))
      Rest = Rest.drop_front();
    return true;
  }

  /// Returns the arguments that follow the flag.
  ArrayRef<std::string> readClangFlag(ArrayRef<std::string> Rest,
                                      Syntax Style) {
    ClangFlag Flag = takeClangFlag(Rest, Style == Syntax::Microsoft);
    auto StartsWithOneOf = [&](StringRef Prefixes) {
      return any_of(split(Prefixes, ' '), [&](StringRef Prefix) {
        return StringRef(Flag.Words[0]).starts_with(Prefix);
      });
    };
    if (Flag.Effect == ClangFlag::Forwards) {
      append_range(Forwarded, Flag.Words);
    } else if (Style != Syntax::User) {
      if (Flag.Effect == ClangFlag::Shapes && StartsWithOneOf(KeptPrefixes))
        append_range(Result.Others, Flag.Words);
      else if (Style == Syntax::Forwarded && Flag.Effect != ClangFlag::Idle)
        append_range(Result.Refused, Flag.Words);
    } else if (Flag.Effect != ClangFlag::Idle &&
               !StartsWithOneOf(RoutinePrefixes)) {
      // Clang names the flag that it does not know.
      bool IsPassed =
          Flag.Effect == ClangFlag::Shapes || Flag.Effect == ClangFlag::Unknown;
      append_range(IsPassed ? Result.Others : Result.Refused, Flag.Words);
    }
    return Rest;
  }

  std::string pathOf(StringRef Value) const {
    std::string Path = resolvePath(Value.trim('"'), Folder);
    if (Roots.From == Roots.To || !isWithin(Path, Roots.From))
      return Path;
    std::string Moved = Roots.To.str() + Path.substr(Roots.From.size());
    return sys::fs::exists(Moved) || !sys::fs::exists(Path) ? Moved : Path;
  }

  void apply(Meaning Means, StringRef Value, Syntax Style) {
    // Clang would read further flags from `@file`, wherever it stands.
    if (Value.empty() || Value.starts_with("@"))
      return;
    switch (Means) {
    case Meaning::Folder:
      return Result.Folders.push_back(pathOf(Value));
    case Meaning::QuotedFolder:
      return Result.QuotedFolders.push_back(pathOf(Value));
    case Meaning::SystemFolder:
      return Result.SystemFolders.push_back(pathOf(Value));
    case Meaning::Define:
      return Result.Macros.push_back(("-D" + Value).str());
    case Meaning::Undefine:
      return Result.Macros.push_back(("-U" + Value).str());
    case Meaning::Include:
      // If it is not there, the include path is searched for it.
      return Result.ForcedIncludes.push_back(sys::fs::exists(pathOf(Value))
                                                 ? pathOf(Value)
                                                 : withForwardSlashes(Value));
    case Meaning::Standard:
      Result.Standard = Value == "c++latest" ? "c++23" : Value.str();
      return;
    case Meaning::Language:
      if (std::optional<Language> Named = languageNamed(Value))
        Result.Lang = Named;
      return;
    case Meaning::OptionsFile:
      return readOptionsFile(pathOf(Value), Style);
    case Meaning::HostFlags:
      return readHostFlags(Value.trim('"'));
    case Meaning::DefaultStream:
      if (Value == "per-thread")
        Result.Macros.push_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      return;
    case Meaning::Relocatable:
      if (Value == "true")
        Result.Macros.push_back("-D__CUDACC_RDC__");
      return;
    case Meaning::Sysroot:
      if (sys::fs::is_directory(pathOf(Value)))
        Result.Others.push_back("--sysroot=" + pathOf(Value));
      return;
    case Meaning::TemplateDepth:
      return Result.Others.push_back(("-ftemplate-depth=" + Value).str());
    case Meaning::Ignored:
      return;
    }
  }

  void readOptionsFile(const std::string &Path, Syntax Style) {
    std::optional<std::string> Text;
    if (++Expansions <= MaxExpansions)
      Text = expectedToOptional(readText(Path));
    if (Text)
      read(splitCommand(*Text, Style == Syntax::Microsoft), Style);
    else
      Result.Unread.push_back(Path);
  }

  /// `-Xcompiler -isystem,DIR` and `-Xcompiler -isystem -Xcompiler DIR` both
  /// part a flag from its value, so a flag that lacks one waits for it.
  void readHostFlags(StringRef Text) {
    if (++Expansions > MaxExpansions * 16)
      return;
    std::vector<std::string> Arguments = std::exchange(WaitingHostFlag, {});
    append_range(Arguments, splitCommand(Text, isWindowsPath(Folder)));
    if (!Arguments.empty() && any_of(ValueFlags, [&](const ValueFlag &Known) {
          return Known.Name == Arguments.back();
        })) {
      WaitingHostFlag = {Arguments.back()};
      Arguments.pop_back();
    }
    read(Arguments, isWindowsPath(Folder) ? Syntax::Microsoft : Syntax::Gnu);
  }

  StringRef Folder;
  Move Roots;
  unsigned Expansions = 0;
  std::vector<std::string> WaitingHostFlag, Forwarded;
};

} // namespace

void Flags::append(const Flags &Later) {
  if (Later.Lang)
    Lang = Later.Lang;
  if (!Later.Standard.empty())
    Standard = Later.Standard;
  for (auto List :
       {&Flags::QuotedFolders, &Flags::Folders, &Flags::SystemFolders,
        &Flags::Macros, &Flags::ForcedIncludes, &Flags::Others, &Flags::Unread,
        &Flags::Refused})
    append_range(this->*List, Later.*List);
}

Flags translateCommand(ArrayRef<std::string> Command, StringRef Folder,
                       Move Roots) {
  Syntax Style = Syntax::Gnu;
  bool ByHipcc = false;
  // Launchers such as ccache may come before the compiler.
  for (StringRef Word : Command) {
    if (Word.starts_with("-"))
      break;
    std::string Name = sys::path::stem(Word, sys::path::Style::windows).lower();
    ByHipcc |= Name == "hipcc";
    if (StringRef(Name).starts_with("nvcc"))
      Style = Syntax::Nvcc;
    else if (Name == "cl" || Name == "clang-cl")
      Style = Syntax::Microsoft;
    if (Style != Syntax::Gnu)
      break;
  }
  Translator Reader(Folder, Roots);
  if (ByHipcc)
    Reader.Result.Lang = Language::Hip;
  if (!Command.empty())
    Reader.read(Command.drop_front(), Style);
  return std::move(Reader.Result);
}

Flags translateUserFlags(ArrayRef<std::string> Arguments, StringRef Folder) {
  Translator Reader(Folder, {});
  Reader.read(Arguments, Syntax::User);
  return std::move(Reader.Result);
}

std::vector<std::string> splitCommand(StringRef Line, bool Windows) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  (Windows ? cl::TokenizeWindowsCommandLine
           : cl::TokenizeGNUCommandLine)(Line, Saver, Words, false);
  return {Words.begin(), Words.end()};
}

bool isWindowsPath(StringRef Path) {
  return (Path.size() > 2 && isAlpha(Path[0]) && Path[1] == ':') ||
         Path.starts_with("\\\\");
}

std::string resolvePath(StringRef Path, StringRef Folder) {
  std::string Slashed = withForwardSlashes(Path);
  if (isWindowsPath(Path))
    return absolutePath(Slashed, "/");
  return absolutePath(Slashed, Folder.empty() ? "" : resolvePath(Folder, ""));
}

} // namespace cudatidy
