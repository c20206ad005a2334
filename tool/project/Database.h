// compile_commands.json, also one written on another machine or long ago.
#ifndef CUDATIDY_PROJECT_DATABASE_H
#define CUDATIDY_PROJECT_DATABASE_H

#include "project/Flags.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

/// Like translateCommand, less a standard that is too old for today's toolkits.
Flags flagsOfCommand(llvm::ArrayRef<std::string> Command,
                     llvm::StringRef Folder, Move Roots = {});

/// LLVM's JSON parser recurses, and no file that we read is deep.
bool nestsTooDeep(llvm::StringRef Json);

/// The length of the whole components with which both paths end.
size_t sharedTail(llvm::StringRef A, llvm::StringRef B);

/// Clang's JSONCompilationDatabase would refuse an entry with a key that it
/// does not know, and split a Windows command as if for a POSIX shell.
class Database {
public:
  /// \p Path is the file or the folder that holds it.
  static llvm::Expected<Database> load(llvm::StringRef Path);
  static llvm::Expected<Database> parse(llvm::StringRef Json,
                                        llvm::StringRef Path);
  /// The database in \p Folder or in a build folder of it; empty if none.
  static std::string locate(llvm::StringRef Folder);

  llvm::StringRef path() const { return Path; }
  size_t size() const { return Entries.size(); }
  /// The files that it lists and that exist.
  std::vector<std::string> files() const;
  /// The others: they are gone, or were listed under another root.
  std::vector<std::string> strays() const;
  /// The tree that holds the database.
  std::string home() const;

  /// The flags of each of \p File's own entries, which may name it under
  /// another root.
  std::vector<Flags> find(llvm::StringRef File) const;
  /// The folders, macros and standard of the entry nearest to \p File.
  Flags borrow(llvm::StringRef File) const;

private:
  struct Entry {
    std::string Folder, File;
    bool Exists;
    /// It was listed by a name that ends in .cu, which a link may hide.
    bool NamedCu;
    /// The command is in one of these.
    std::string Line;
    std::vector<std::string> Words;
  };

  static Flags flagsOf(const Entry &From, Move Roots = {});
  /// Marks the entries that name the tree of which this one is a copy.
  void disownOriginals();

  std::string Path;
  std::vector<Entry> Entries;
  /// By the file's last component, in lower case.
  llvm::StringMap<std::vector<size_t>> ByName;
};

} // namespace cudatidy

#endif
