#include "editors/Translate.h"
#include "editors/Background.h"
#include "parse/Parse.h"
#include "project/ClangFlags.h"
#include "project/Project.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace llvm;
using clang::tooling::CompileCommand;

namespace cudatidy {
namespace {

using Words = std::vector<std::string>;

void warn(Error Problem) {
  errs() << "cuda-tidy: warning: " + toString(std::move(Problem)) + "\n";
}

/// Null, after a warning, if Clang's headers or ours are missing.
const Toolchain *toolchainFor(const Words &Command) {
  StringRef CudaPath;
  for (StringRef Word : Command)
    if (Word.consume_front("--cuda-path="))
      CudaPath = Word;
  static std::mutex Lock;
  static StringMap<std::optional<Toolchain>> Known;
  std::lock_guard Hold(Lock);
  auto [It, IsNew] = Known.try_emplace(CudaPath);
  if (IsNew)
    if (Error Missing = Toolchain::find(CudaPath).moveInto(It->second))
      warn(std::move(Missing));
  return It->second ? &*It->second : nullptr;
}

bool usesCompiler(const Words &Command, StringRef Name) {
  // Launchers such as ccache may come before the compiler.
  for (StringRef Word : Command) {
    if (Word.starts_with("-"))
      break;
    if (sys::path::stem(Word, sys::path::Style::windows) == Name)
      return true;
  }
  return false;
}

bool isGpuLanguage(std::optional<Language> Lang) {
  return Lang == Language::Cuda || Lang == Language::Hip;
}

Words argumentsOf(const Flags &Given) {
  Words All;
  static const std::map<Language, StringRef> Names = {{Language::C, "c"},
                                                      {Language::Cxx, "c++"},
                                                      {Language::Cuda, "cuda"},
                                                      {Language::Hip, "hip"}};
  if (Given.Lang && Names.count(*Given.Lang))
    All = {"-x", Names.at(*Given.Lang).str()};
  if (!Given.Standard.empty())
    All.push_back("-std=" + Given.Standard);
  for (auto [Flag, Values] : {std::pair("-iquote", &Given.QuotedFolders),
                              std::pair("-I", &Given.Folders),
                              std::pair("-isystem", &Given.SystemFolders),
                              std::pair("-include", &Given.ForcedIncludes)})
    for (const std::string &Value : *Values)
      All.insert(All.end(), {Flag, Value});
  append_range(All, Given.Macros);
  append_range(All, Given.Others);
  return All;
}

/// The database that a guessed command came from. Its entries say more than
/// the guess, which Clang made without knowing nvcc's flags.
std::string databaseAbove(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(joinPath(Folder, "compile_commands.json")))
      return Folder.str();
  return "";
}

/// The command hides Clang's warnings, which an editor's user wants.
void restoreWarnings(Words &Command, const Words &Original, StringRef File) {
  erase_if(Command, [](StringRef Word) {
    return Word == "-w" || Word == "-Wno-everything" ||
           Word == "-fno-spell-checking";
  });
  Words Warnings = {"-Wno-unknown-warning-option"};
  for (StringRef Word : Original)
    if (Word == "-w" || (Word.starts_with("-W") && !Word.contains(',') &&
                         !Word.starts_with("-Werror")))
      Warnings.push_back(Word.str());
  if (isHeader(File))
    Warnings.emplace_back("-Wno-pragma-once-outside-header");
  Command.insert(Command.end() - 1, Warnings.begin(), Warnings.end());
}

/// Empty if the file is no GPU code.
Expected<Words> translate(const CompileCommand &Command, StringRef File,
                          const Toolchain &Tools) {
  const Words &Line = Command.CommandLine;
  Flags Given = flagsOfCommand(Line, Command.Directory);
  const bool ByNvcc = usesCompiler(Line, "nvcc");
  const bool IsCertain =
      ByNvcc || usesCompiler(Line, "hipcc") || isGpuLanguage(Given.Lang) ||
      is_contained({".cu", ".cuh", ".hip", ".hcu"}, sys::path::extension(File));
  // Clang's tools call the compiler so when flags came with no database.
  const bool IsListed =
      Command.Heuristic.empty() && !usesCompiler(Line, "clang-tool");
  if (IsListed && !IsCertain)
    return Words();

  Options Asked;
  // The caller applies .clang-tidy itself.
  Asked.Config = "{}";
  if (IsListed) {
    Asked.FixedFlags = argumentsOf(Given);
  } else {
    if (!Command.Heuristic.empty())
      Given.Lang.reset();
    if (StringRef(Command.Heuristic).starts_with("inferred"))
      Asked.BuildPath = databaseAbove(Command.Directory);
    Asked.ExtraArgs = argumentsOf(Given);
  }
  auto Known = std::make_shared<Description>(std::move(Asked), Tools);
  Project &Sources = Known->Sources;
  std::string Real = realPath(File);
  Expected<Unit> Described = Sources.describe({Real, projectRoot(Real), true});
  if (!Described)
    return Described.takeError();
  if (!IsCertain && !(Described->Reads.Features &
                      (IncludesCuda | IncludesHip | AlwaysHasKernelCode)))
    return Words();
  if (Described->Lang == Language::Cuda)
    if (Error Missing = Tools.requireToolkit())
      return Missing;

  Words Translated = portableCommand(Sources.jobFor(*Described));
  // The editor knows the file by the name that it gave, links and all.
  Translated.back() = File.str();
  restoreWarnings(Translated, Line, File);
  if (HostProgram.MayBeLinked && !isHeader(File))
    background::noteOptions(File, Known->Asked, Tools);
  Known->File = std::move(*Described);
  noteDescription(File, Sources.mayHoldFinding(Known->File) ? Known : nullptr);
  return Translated;
}

/// clangd asks at every keystroke, and the answer changes only with a save.
Words remembered(const CompileCommand &Command, StringRef File,
                 const Toolchain &Tools) {
  sys::fs::file_status Status;
  sys::TimePoint<> Saved;
  if (!sys::fs::status(File, Status))
    Saved = Status.getLastModificationTime();
  struct Answer {
    CompileCommand For;
    sys::TimePoint<> Saved;
    Words Translated;
  };
  static std::mutex Lock;
  static StringMap<Answer> Answers;
  {
    std::lock_guard Hold(Lock);
    if (auto Known = Answers.find(File); Known != Answers.end() &&
                                         Known->second.For == Command &&
                                         Known->second.Saved == Saved)
      return Known->second.Translated;
  }
  Words Translated;
  if (Error Failed = translate(Command, File, Tools).moveInto(Translated))
    warn(std::move(Failed));
  std::lock_guard Hold(Lock);
  Answers[File] = {Command, Saved, Translated};
  return Translated;
}

} // namespace

void translateForClang(CompileCommand &Command, StringRef File) {
  Words &Line = Command.CommandLine;
  const Toolchain *Tools = toolchainFor(Line);
  if (Line.empty())
    return;
  Words Translated =
      Tools ? remembered(Command, absolutePath(File), *Tools) : Words();
  Line = Translated.empty() ? harmlessCommand(Line) : std::move(Translated);
  if (Tools &&
      none_of(Line, [](StringRef W) { return W.starts_with("-resource-dir"); }))
    Line.insert(find(Line, "--"), "-resource-dir=" + Tools->Resources);
}

std::string defaultCheckGlobs(StringRef FromFiles, StringRef FromCommandLine) {
  std::string Globs;
  for (const std::string &Check : enabledChecks(FromFiles, FromCommandLine))
    Globs += "," + Check;
  return Globs;
}

} // namespace cudatidy
