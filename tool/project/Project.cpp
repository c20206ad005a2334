#include "project/Project.h"
#include "project/Guess.h"
#include "project/Opening.h"
#include "support/Pack.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cudatidy {

Expected<const Database *> Project::databaseFor(StringRef Folder,
                                                StringRef Root) {
  if (Asked.FixedFlags)
    return nullptr;
  StringRef Path = Asked.BuildPath;
  for (; Path.empty() && !Folder.empty() && isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder)) {
    auto [Located, IsNew] = DatabasePaths.try_emplace(Folder);
    if (IsNew)
      Located->second = Database::locate(Folder);
    Path = Located->second;
  }
  if (Path.empty())
    return nullptr;
  if (!Databases.contains(Path)) {
    Expected<Database> Loaded = Database::load(Path);
    if (!Loaded)
      return Loaded.takeError();
    Databases[Path] = std::move(*Loaded);
  }
  return &Databases[Path];
}

/// What the flags and the file's name say.
Language Project::namedLanguage(const Unit &File) {
  const std::string &Path = File.File.Path;
  Language ByName = languageOf(Path).value_or(Language::Cuda);
  if (ByName == Language::Fortran || File.Given.Lang)
    return ByName == Language::Fortran ? ByName : *File.Given.Lang;
  auto IsCudaLink = [&](StringRef Given) {
    return Given.ends_with(".cu") && realPath(Given) == Path;
  };
  bool MayBeLinked = (ByName == Language::Cxx || ByName == Language::C) &&
                     !File.Listed && File.Reads.Features & MayHoldFinding;
  return MayBeLinked && (Includes.isLinkedAsCuda(Path, File.File.Root) ||
                         any_of(Asked.Paths, IsCudaLink))
             ? Language::Cuda
             : ByName;
}

/// Equal for two entries that read a file alike, as those of a static and a
/// shared library do.
static std::string signatureOf(const Unit &File) {
  const Flags &Given = File.Given;
  std::vector<std::string> Macros;
  for (StringRef Flag : Given.Macros) {
    StringRef Name = getToken(Flag.drop_front(2), "=(").first;
    auto Mentions = [&](const Source *Read) {
      return Read->Shows.uses(Name) ||
             any_of(Read->Shows.Lines.all(), [&](const Directive &Each) {
               return StringRef(Each.Text).contains(Name);
             });
    };
    auto ExpandsToIt = [&](StringRef Other) {
      return Other.split('=').second.contains(Name);
    };
    if (!File.Reads.Libraries.empty() || any_of(File.Reads.Files, Mentions) ||
        any_of(Given.Macros, ExpandsToIt))
      Macros.push_back(Flag.str());
  }
  return pack(File.Lang, Macros, Given.Standard, Given.QuotedFolders,
              Given.Folders, Given.SystemFolders, Given.ForcedIncludes,
              Given.Others);
}

/// A finding may lie in a call of the user's wrappers, or of a class's members.
static bool namesAnyOf(const api::Libraries &Described, const Closure &Reads) {
  auto IsUsed = [&](const api::Signature &Each) {
    StringRef Name = StringRef(Each.Name).substr(Each.Name.rfind(':') + 1);
    return any_of(Reads.Files,
                  [&](const Source *Read) { return Read->Shows.uses(Name); });
  };
  return any_of(Described.Functions, IsUsed) ||
         any_of(Described.Classes, [&](const api::Class &Each) {
           return any_of(Each.Members, IsUsed);
         });
}

Expected<Unit> Project::describe(const Input &File) {
  Expected<const Config &> Rules = Configuration.forFile(File.Path);
  if (!Rules)
    return Rules.takeError();
  Expected<const Database *> Commands =
      databaseFor(sys::path::parent_path(File.Path), File.Root);
  if (!Commands)
    return Commands.takeError();

  std::vector<Flags> Builds;
  if (*Commands)
    Builds = (*Commands)->find(File.Path);
  bool Listed = !Builds.empty();
  if (Asked.FixedFlags)
    Builds = {translateUserFlags(*Asked.FixedFlags, "")};
  else if (!Listed)
    Builds = {*Commands ? (*Commands)->borrow(File.Path) : Flags()};

  Unit First = describe(File, *Rules, Builds[0], Listed);
  auto [Described, IsNew] =
      UserLibraries.try_emplace(sys::path::parent_path(File.Path));
  if (IsNew)
    if (Error Bad = api::userLibraries(File.Path, *vfs::getRealFileSystem())
                        .moveInto(Described->second)) {
      UserLibraries.erase(Described);
      return Bad;
    }
  if (namesAnyOf(Described->second, First.Reads))
    First.Reads.Features |= MayHoldFinding;
  StringSet<> Signatures;
  if (Builds.size() > 1)
    Signatures.insert(signatureOf(First));
  for (const Flags &Build : drop_begin(Builds))
    if (Unit Other = describe(File, *Rules, Build, Listed);
        Signatures.insert(signatureOf(Other)).second)
      First.Others.push_back(std::move(Other));
  return First;
}

Unit Project::describe(const Input &File, const Config &Rules,
                       const Flags &Build, bool Listed) {
  Unit Result;
  Result.File = File;
  Result.Listed = Listed;
  Result.MayGuess = !Listed && !Asked.FixedFlags;
  Flags &Given = Result.Given;
  Given = translateUserFlags(Rules.ExtraArgsBefore, "");
  Given.append(translateUserFlags(Asked.ExtraArgsBefore, ""));
  Given.append(Build);
  Given.append(translateUserFlags(Rules.ExtraArgs, ""));
  Given.append(translateUserFlags(Asked.ExtraArgs, ""));

  // The headers of two toolkits do not mix, and these are searched anyway.
  for (auto *Folders : {&Given.Folders, &Given.SystemFolders})
    erase_if(*Folders, [&](const std::string &Folder) {
      return is_contained(Tools.SystemFolders, realPath(Folder)) ||
             (Tools.Cuda &&
              sys::fs::exists(joinPath(Folder, "driver_types.h")));
    });
  Result.Reads = Includes.follow(File.Path, Given, File.Root);
  Result.Lang = chooseLanguage(Result, {namedLanguage(Result), {}}, Tools);
  Result.Calls = Calls.callsOf(Result.Reads);
  return Result;
}

static void addLanguage(Prelude &Start, const Toolchain &Tools) {
  auto Add = [&](std::initializer_list<const char *> Flags) {
    Start.Command.insert(Start.Command.end(), Flags.begin(), Flags.end());
  };
  // Guessing at a misspelt name is slow, and puts false code in the AST.
  Add({"-w", "-Wno-everything", "-fno-spell-checking"});
  switch (Start.Lang) {
  case Language::C:
    return Add({"-xc"});
  case Language::Cxx:
    return Add({"-xc++"});
  case Language::Cuda:
    // Clang's own search for a toolkit accepts fewer layouts than ours.
    Add({"-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-fgpu-rdc",
         "--cuda-path=/dev/null", "-Xclang", "-target-sdk-version=12.0",
         "-Xclang", "-fcuda-allow-variadic-functions"});
    if (Tools.Cuda)
      Start.Headers.emplace_back("cuda-tidy/nvcc.h");
    return;
  case Language::Hip:
    Add({"-xhip", "--cuda-host-only", "-nogpuinc", "-nogpulib"});
    Start.Headers.emplace_back("cuda-tidy/hipcc.h");
    // HIP has a Thrust of its own. NVIDIA's would be read slowly, and in vain.
    if (Tools.Cuda)
      erase(Start.Command, "-isystem" + joinPath(Tools.Cuda->Include, "cccl"));
    return;
  case Language::Fortran:
    return;
  }
}

/// Macros of these kinds configure the system's and the toolkit's headers.
static bool shapesPrelude(StringRef Flag) {
  StringRef Name = Flag.drop_front(2);
  return Name.starts_with("_") || Name.starts_with("CUDA_API_") ||
         Name.starts_with("CUDA_ENABLE_") || Name.starts_with("CUDA_FORCE_") ||
         Name.starts_with("HIP_") || configuresLibraries(Name);
}

static bool isLargeThrustHeader(StringRef Name) {
  return Name.consume_front("thrust/") && !Name.contains("error") &&
         Name != "version.h";
}

/// The toolkit's template libraries take longer than all the rest of a file.
static void addLibraries(Prelude &Start, const Closure &Reads) {
  auto Includes = [&](std::initializer_list<StringRef> Prefixes) {
    return any_of(Reads.SystemHeaders.keys(), [&](StringRef Name) {
      return any_of(Prefixes,
                    [&](StringRef Each) { return Name.starts_with(Each); });
    });
  };
  if (Start.Lang != Language::Cuda || Reads.Features & ConfiguresLibraries)
    return;
  if (Includes({"bits/stdc++.h"}))
    Start.Extras.emplace_back("bits/stdc++.h");
  const bool NeedsThrust =
      any_of(Reads.SystemHeaders.keys(), isLargeThrustHeader);
  if (NeedsThrust)
    Start.Extras.emplace_back("cuda-tidy/thrust.h");
  if (Includes({"cub/"}))
    Start.Extras.emplace_back("cub/cub.cuh");
  if (Includes({"cooperative_groups", "cuda/", "mma.h"}))
    Start.Extras.emplace_back("cuda-tidy/device-libraries.h");
  // Its macros have everyday names, so only those who ask get it.
  if (Includes({"curand_kernel.h"}))
    Start.Extras.emplace_back("curand_kernel.h");
}

/// Host code often keeps Thrust under a condition, with types of its own in
/// the other branch.
static bool usesThrustOnHost(const Unit &File, const Setting &How,
                             const Toolchain &Tools) {
  auto IsThrust = [](StringRef Name) { return Name.starts_with("thrust/"); };
  return How.Lang == Language::Cxx &&
         !(File.Reads.Features & ConfiguresLibraries) &&
         any_of(File.Reads.SystemHeaders.keys(), IsThrust) &&
         any_of(View(File, How, Tools).includes(), IsThrust);
}

/// A parse would find that out too, but only at its end, and would begin again.
static bool getsRuntimeFromMissingHeader(const Unit &File, const Setting &How,
                                         const Toolchain &Tools) {
  auto IsRuntime = [](StringRef Name) {
    return Name.starts_with("cuda_runtime");
  };
  if (How.Lang != Language::Cxx || !Tools.Cuda || File.Reads.Missing.empty() ||
      File.Calls.empty() || any_of(File.Reads.SystemHeaders.keys(), IsRuntime))
    return false;
  const View Active(File, How, Tools);
  return any_of(File.Calls,
                [&](const CopyCall &Call) {
                  return Call.IsOfCudaRuntime && Active.holds(Call);
                }) &&
         any_of(Active.includes(), [&](StringRef Name) {
           return File.Reads.Missing.contains(Name);
         });
}

Job Project::jobFor(const Unit &File, const Setting &How) const {
  Language Lang = How.Lang;
  const Flags &Given = File.Given;
  Job Work;
  Work.Path = File.File.Path;
  Work.Inferred = File.Reads.Inferred;
  Work.Withheld = How.Withheld;
  Work.Opening = [&File, Lang] { return openingOf(File.Reads, Lang); };
  Prelude &Start = Work.Start;
  Start.Lang = Lang;
  Start.SkipSystemBodies = Asked.Shortcuts;
  Start.Command = Tools.Command;
  Start.SystemFolders = Tools.SystemFolders;
  addLanguage(Start, Tools);

  bool IsC = Lang == Language::C;
  if (!Given.Standard.empty() && StringRef(Given.Standard).contains('+') != IsC)
    Start.Command.push_back("-std=" + Given.Standard);
  else if (!IsC)
    Start.Command.emplace_back(
        File.Reads.Features & UsesCxx20 ? "-std=gnu++20" : "-std=gnu++17");
  append_range(Start.Command, Given.Others);
  if (!IsC && Lang != Language::Fortran)
    Start.Extras.emplace_back("cuda-tidy/common.h");
  addLibraries(Start, File.Reads);
  if (usesThrustOnHost(File, How, Tools))
    append_range(Start.Extras,
                 std::array{"thrust/device_vector.h", "thrust/host_vector.h",
                            "thrust/sort.h"});
  if (getsRuntimeFromMissingHeader(File, How, Tools))
    Work.Extras.emplace_back("cuda_runtime.h");

  for (const std::string &Macro : Given.Macros)
    (shapesPrelude(Macro) ? Start.Command : Work.Arguments).push_back(Macro);
  for (const std::string &Macro : How.Macros)
    Work.Arguments.push_back("-D" + Macro);
  if (IsC && File.Reads.Features & IncludesHip)
    Work.Arguments.emplace_back("-D__HIP_PLATFORM_AMD__");
  for (auto [Flag, Folders] : {std::pair("-iquote", &Given.QuotedFolders),
                               std::pair("-I", &Given.Folders),
                               std::pair("-isystem", &Given.SystemFolders)})
    for (const std::string &Folder : *Folders)
      Work.Arguments.push_back(Flag + Folder);
  Work.Arguments.push_back("-idirafter" +
                           joinPath(Tools.Shared, "include/stand-ins"));
  // Newer code is free to use the names `texture` and `surface`.
  if (Lang == Language::Cuda && File.Reads.Features & UsesTextureReferences)
    Work.Arguments.insert(Work.Arguments.end(),
                          {"-include", "cuda-tidy/texture-references.h"});
  for (const std::string &Header : Given.ForcedIncludes)
    Work.Arguments.insert(Work.Arguments.end(), {"-include", Header});
  return Work;
}

Job Project::jobFor(const Unit &File) const {
  return jobFor(File, Guesser(File, Tools).first());
}

std::optional<Job> Project::retry(const Unit &File, const Setting &How,
                                  const Job &Tried,
                                  const Parsed &Result) const {
  if (Result.NeedsCuda && Tried.Start.Lang == Language::Cxx)
    return jobFor(File, {Language::Cuda, How.Macros, How.Withheld});
  Job Work = Tried;
  if (Result.ErrorCount && Result.TargetClash && !Tried.BothTargets &&
      (Tried.Start.Lang == Language::Cuda ||
       Tried.Start.Lang == Language::Hip)) {
    Work.BothTargets = true;
    return Work;
  }
  // No parse of the toolkit's libraries as HIP gets any further.
  auto IsInToolkit = [&](const ParseError &Each) {
    return Tools.Cuda && isWithin(Each.Path, realPath(Tools.Cuda->Include));
  };
  if (!Result.NameClash ||
      (Tried.Start.Lang == Language::Hip && any_of(Result.Errors, IsInToolkit)))
    return std::nullopt;
  if (!Work.Extras.empty()) {
    Work.Extras.clear();
    return Work;
  }
  // C++17 took `byte`, `size` and `data` from code that uses namespace std.
  auto Standard = find(Work.Start.Command, "-std=gnu++17");
  bool MayGoBack =
      File.Given.Standard.empty() && Standard != Work.Start.Command.end();
  bool LostByte = any_of(Result.Errors, [](const ParseError &Each) {
    return Each.Message == "reference to 'byte' is ambiguous";
  });
  if (MayGoBack && (LostByte || Work.Start.Extras.empty()))
    *Standard = "-std=gnu++14";
  else if (!Work.Start.Extras.empty())
    Work.Start.Extras.clear();
  else
    return std::nullopt;
  return Work;
}

} // namespace cudatidy
