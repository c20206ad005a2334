// Works out, for any file, how it is to be parsed.
#ifndef CUDATIDY_PROJECT_PROJECT_H
#define CUDATIDY_PROJECT_PROJECT_H

#include "api/Classes.h"
#include "project/Config.h"
#include "project/Database.h"
#include "project/Unit.h"

namespace cudatidy {

class Project {
public:
  Project(const Options &Asked, Toolchain Tools)
      : Asked(Asked), Tools(std::move(Tools)), Configuration(Asked),
        Includes(this->Tools, Notes) {}
  Project(const Project &) = delete;

  llvm::Expected<Unit> describe(const Input &File);
  const Source &source(llvm::StringRef Path) { return Includes.source(Path); }
  /// Null if there is none, or if the user gave flags in its place.
  llvm::Expected<const Database *> databaseFor(llvm::StringRef Folder,
                                               llvm::StringRef Root);

  /// False if only a link to another file can bring a finding into \p File.
  bool mayHoldFinding(const Unit &File) {
    return File.Reads.Features & MayHoldFinding ||
           Includes.libraryNamesApi(File.Reads, File.Given) ||
           llvm::any_of(File.Others, [&](const Unit &Other) {
             return mayHoldFinding(Other);
           });
  }

  /// The first way to parse a unit's host side.
  Job jobFor(const Unit &File, const Setting &How) const;
  /// The same, with the macros that are the first guess.
  Job jobFor(const Unit &File) const;
  /// Another way, if \p Result suggests one. Each is suggested once at most.
  std::optional<Job> retry(const Unit &File, const Setting &How,
                           const Job &Tried, const Parsed &Result) const;

  const Options &Asked;
  const Toolchain Tools;
  Configs Configuration;
  Notebook Notes;

private:
  Unit describe(const Input &File, const Config &Rules, const Flags &Build,
                bool Listed);
  Language namedLanguage(const Unit &File);

  IncludeFinder Includes;
  CallFinder Calls;
  llvm::StringMap<std::string> DatabasePaths;
  llvm::StringMap<Database> Databases;
  /// By folder.
  llvm::StringMap<api::Libraries> UserLibraries;
};

} // namespace cudatidy

#endif
