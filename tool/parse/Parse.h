// The Clang front end. Parsing a file from disk leaks, to save time, so it
// belongs in a worker process.
#ifndef CUDATIDY_PARSE_PARSE_H
#define CUDATIDY_PARSE_PARSE_H

#include "parse/Job.h"
#include "support/Cache.h"

namespace cudatidy {

/// Parses and lowers a file, adding what it looked at to \p Needs.
/// \p Precompiled is the job's prelude, or empty to parse that too. With an
/// editor's \p Unsaved text for the file, it frees what it has allocated.
Parsed parseWithClang(const Job &Work, llvm::StringRef Precompiled,
                      std::vector<Dependency> &Needs,
                      std::optional<llvm::StringRef> Unsaved = std::nullopt);

/// A parse that several jobs with the same flags begin with. Each goes on from
/// it in a fork of the process.
class SharedParse {
public:
  virtual ~SharedParse() = default;
  /// Reads \p Header as \p For would. After false, nothing can be finished.
  virtual bool include(const OpeningHeader &Header, const Job &For) = 0;
  /// Nothing if the job has to be parsed alone.
  virtual std::optional<Parsed> finish(const Job &Work,
                                       std::vector<Dependency> &Needs) = 0;
};

/// Calls \p Use, unless Clang cannot start.
void shareParse(llvm::ArrayRef<const Job *> All, llvm::StringRef Precompiled,
                llvm::function_ref<void(SharedParse &)> Use);

/// A process that is about to end need not free Clang's memory.
enum class Memory : bool { Free, Leak };
/// A sealed Product, or nothing if the prelude has errors.
std::string precompile(const Prelude &Start, Memory After);

/// The folders that \p Command searches for the system's C++ headers.
std::vector<std::string> searchedFolders(std::vector<std::string> Command);

/// The job as a command line for any tool built on Clang, file last. Flags
/// cannot express what Dialect.h and the stand-ins for missing headers do.
std::vector<std::string> portableCommand(const Job &Work);

std::string clangVersion();

} // namespace cudatidy

#endif
