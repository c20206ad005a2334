// Parses a run's files in each of the ways that may show a copy.
#ifndef CUDATIDY_RUN_READING_H
#define CUDATIDY_RUN_READING_H

#include "project/View.h"
#include "run/Checking.h"
#include "run/Plan.h"
#include "run/Run.h"
#include "run/Surroundings.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace cudatidy {

/// One parse of one file.
struct Reading : Sides {
  enum RoleType : uint8_t {
    First,
    /// For a further entry in the database.
    Entry,
    /// With macros that may show more calls. It cannot lower a file's status.
    Guess,
    /// A guess that added errors, and is not analysed.
    Dropped,
  };

  Reading(const Unit &File, Setting How, RoleType Role)
      : File(&File), How(std::move(How)), Role(Role) {}

  const View &view(const Toolchain &Tools) const;
  const View &deviceView(const Toolchain &Tools) const;
  bool shows(const CopyCall &Call, const Toolchain &Tools) const;

  const Unit *File;
  Setting How;
  RoleType Role;
  Job Work;

private:
  mutable std::optional<View> HostView, DeviceView;
};

class Reader {
public:
  Reader(const Project &Sources, Parsing &Parser,
         llvm::StringMap<FileReport> &Reports)
      : Sources(Sources), Parser(Parser), Reports(Reports) {}

  /// Includers go first; what they did not read is then parsed alone.
  void readAll(llvm::ArrayRef<Task> Tasks);

  /// Their host sides, with no guess and no report.
  void readNeighbours(const Surroundings &Around);

  /// The modules to analyse: of the guesses, or of all else.
  std::vector<const Sides *> modules(bool Guessed) const;

  std::deque<Reading> Readings, Neighbours;

private:
  using Batch = std::vector<Reading *>;

  void read(llvm::ArrayRef<const Task *> Files);
  void parseHostSides(const Batch &All);
  bool deviceSideMayMatter(const Reading &Each);
  void parseDeviceSides(const Batch &All);
  void dropHarmfulMacros(const Batch &All);
  void guess(const Batch &Known);
  void noteReads(const Reading &Each);
  bool wasRead(const Task &File);

  const Project &Sources;
  Parsing &Parser;
  llvm::StringMap<FileReport> &Reports;
  /// For each file that a parse read, the first main file that did.
  llvm::StringMap<std::string> ReadBy;
  llvm::StringSet<> ReadWhole;
  /// Some file makes pitched memory or an array.
  bool HasRows = false;
  /// The files with CUDA calls that a parse for the device has read.
  llvm::DenseSet<const Source *> ReadForDevice;
  llvm::DenseSet<CopyCall::Key> Shown;
  /// How many units found no way to show a call.
  llvm::DenseMap<CopyCall::Key, unsigned> Failures;
};

} // namespace cudatidy

#endif
