#include "parse/Fortran.h"
#include "frontend/fortran/Lower.h"
#include "model/Finding.h"
#include "support/Lines.h"
#include "support/Pack.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/Support/Path.h"
#include <sys/mman.h>

using namespace llvm;

namespace cudatidy {

static Parsed refusal(StringRef Cause) {
  Parsed Result;
  Result.Errors.push_back({"", 0, 0, Cause.str()});
  return Result;
}

#ifdef CUDA_TIDY_FORTRAN

constexpr size_t MaxErrorsKept = 20;

static fortran::ParseOptions optionsFor(const Job &Work) {
  fortran::ParseOptions Options;
  Options.Macros = {"_CUDA"};
  Options.IncludeFolders = {sys::path::parent_path(Work.Path).str()};
  for (StringRef Flag :
       concat<const std::string>(Work.Start.Command, Work.Arguments)) {
    if (Flag.consume_front("-D"))
      Options.Macros.push_back(Flag.str());
    else if (Flag.consume_front("-U"))
      erase_if(Options.Macros,
               [&](StringRef Macro) { return Macro.split('=').first == Flag; });
    else if (Flag.consume_front("-I") || Flag.consume_front("-iquote") ||
             Flag.consume_front("-isystem"))
      Options.IncludeFolders.push_back(Flag.str());
  }
  for (const InferredHeader &Header : Work.Inferred)
    if (StringRef Folder = Header.Path; Folder.consume_back("/" + Header.Name))
      Options.IncludeFolders.push_back(Folder.str());
  return Options;
}

/// The name of a file in memory that holds \p Text, until the worker ends.
static std::string inMemory(StringRef Text) {
  int File = memfd_create("source", 0);
  raw_fd_ostream(File, /*shouldClose=*/false) << Text;
  return "/proc/self/fd/" + std::to_string(File);
}

Parsed parseWithFlang(const Job &Work, std::vector<Dependency> &Needs) {
  ir::Module M;
  M.Path = Work.Path;
  fortran::ParseOptions Options = optionsFor(Work);
  // flang ends no line at a CR, so it is given a copy of such a file.
  StringMap<std::string> Originals, PathsOfCopies;
  Options.Open = [&](StringRef Name) -> const SourceFile * {
    std::string Path =
        PathsOfCopies.contains(Name) ? PathsOfCopies[Name] : realPath(Name);
    for (const SourceFile &Known : M.Files)
      if (Known.Path == Path)
        return &Known;
    auto Bytes = expectedToOptional(readBytes(Path));
    if (!Bytes)
      return nullptr;
    StringRef Text = (*Bytes)->getBuffer();
    Needs.push_back({Path, Dependency::Read, hashOf(Text)});
    // flang reads the file for itself, and knows no UTF-16.
    if (Text.contains('\0'))
      return nullptr;
    SourceFile &Read =
        M.Files.emplace_back(SourceFile{Path, M.save(withLineFeeds(Text))});
    if (Read.Text != Text)
      Originals[Path] = Text.str();
    return &Read;
  };
  auto Parse = [&](const std::string &Path) {
    std::string Name =
        Originals.contains(Path) ? inMemory(Options.Open(Path)->Text) : Path;
    PathsOfCopies[Name] = Path;
    return fortran::parse(Name, Options);
  };
  if (!Options.Open(Work.Path))
    return refusal("it is not text that flang can read; save it as UTF-8");

  fortran::ParseResult File = Parse(Work.Path);
  for (const SourceFile &Read : drop_begin(M.Files))
    if (Originals.contains(Read.Path))
      File.Errors.emplace_back(
          Site{&Read}, "flang cannot include a file whose lines end in CR");
  Parsed Result;
  Result.Missing = File.Missing;
  for (const std::string &Name : File.Missing)
    for (const std::string &Folder : Options.IncludeFolders)
      Needs.push_back({joinPath(Folder, Name), Dependency::Absent, 0});
  for (const SourceFile &Read : M.Files)
    Result.UserFiles.push_back(Read.Path);
  Result.ErrorCount = File.Errors.size();
  if (Result.ErrorCount)
    Result.FilesWithErrors = Result.UserFiles;
  for (const auto &[At, Text] :
       ArrayRef(File.Errors).take_front(MaxErrorsKept)) {
    Place Where = placeOf(At);
    Result.Errors.push_back({Where.Path, Where.Line, Where.Column, Text});
  }
  if (!File.Program)
    return Result;

  StringMap<fortran::ParseResult> Others;
  fortran::lower(File, M, [&](StringRef Name) -> const fortran::Syntax * {
    auto Found = find_if(Work.Inferred, [&](const InferredHeader &Each) {
      return Each.Name == ("module " + Name).str();
    });
    if (Found == Work.Inferred.end())
      return nullptr;
    auto [Entry, IsNew] = Others.try_emplace(Found->Path);
    if (IsNew && Options.Open(Found->Path))
      Entry->second = Parse(Found->Path);
    return Entry->second.Errors.empty() ? &Entry->second.Program : nullptr;
  });
  for (SourceFile &Read : M.Files)
    if (Originals.contains(Read.Path))
      Read.Text = M.save(Originals[Read.Path]);
  Result.keep(M);
  return Result;
}

#else

Parsed parseWithFlang(const Job &, std::vector<Dependency> &) {
  return refusal("this build of cuda-tidy has no Fortran front end; configure "
                 "it with -DCUDA_TIDY_FORTRAN=ON");
}

#endif

} // namespace cudatidy
