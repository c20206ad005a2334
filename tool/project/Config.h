// .clang-tidy files and --checks.
#ifndef CUDATIDY_PROJECT_CONFIG_H
#define CUDATIDY_PROJECT_CONFIG_H

#include "project/Options.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

namespace cudatidy {

/// What holds for the files of one folder.
struct Config {
  std::string Checks;
  std::set<std::string, std::less<>> Enabled;
  /// Our checks' options, by `check.Option`.
  std::map<std::string, int64_t> Values;
  std::vector<std::string> ExtraArgsBefore, ExtraArgs;
  std::string HeaderFilter, ExcludeHeaderFilter;
  /// Where the nearest .clang-tidy lies; empty if none was read.
  std::string Folder;
  /// What its own text says in vain, such as the name of no check.
  std::vector<std::string> Warnings;

  /// Lays the YAML \p Text over \p Parent if it asks to inherit.
  static llvm::Expected<Config>
  parse(llvm::StringRef Text,
        llvm::function_ref<llvm::Expected<Config>()> Parent);

  /// \p Names are the absolute paths by which one header is included.
  bool showsHeader(llvm::ArrayRef<std::string> Names) const;
};

/// Our checks that are on, given a file's `Checks` and then the command's.
///
/// All are on to begin with. A file's `-*` turns them off only if the file also
/// asks for one of them: otherwise it was written for clang-tidy alone.
std::set<std::string, std::less<>> enabledChecks(llvm::StringRef FromFile,
                                                 llvm::StringRef FromCommand);

/// The globs in \p List, less their signs, that seem to mean checks of ours
/// and match none.
std::vector<std::string> unknownChecks(llvm::StringRef List);
/// Says so, and names the check that was probably meant.
std::string noSuchCheck(llvm::StringRef Name);

class Configs {
public:
  explicit Configs(const Options &Asked) : Asked(Asked) {}

  /// Fails if --checks names a check that we lack, or leaves none on.
  llvm::Error validate() const;
  /// Fails if a configuration is broken, or a misspelling leaves no check on.
  llvm::Expected<const Config &> forFile(llvm::StringRef Path);

private:
  llvm::Expected<Config> fromFiles(llvm::StringRef Folder);

  const Options &Asked;
  /// With the command line's settings, and before them.
  llvm::StringMap<Config> ByFolder, Read;
};

} // namespace cudatidy

#endif
