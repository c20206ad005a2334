// Library classes and wrappers as data. docs/libraries.md explains the form.
#ifndef CUDATIDY_API_CLASSES_H
#define CUDATIDY_API_CLASSES_H

#include "api/Api.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cudatidy::api {

/// What a parameter or a template's argument is, or what a member gives or
/// does.
enum class Meaning : uint8_t {
  // What an object holds.
  Data,
  Count,
  ElementSize,
  Rows,
  Columns,
  Pitch,
  Stream,
  // What follows from that.
  Bytes,
  Element,
  // Parameters and arguments alone.
  Any,
  Index,
  Row,
  Object,
  To,
  From,
  Out,
  Shape,
  // Effects.
  Allocate,
  Adopt,
  Make,
  Append,
  Iterate,
  Change,
  Copy,
  Set,
  // Results that say nothing of memory.
  Number,
  New,
  Nothing,
};

struct Term {
  Meaning Means = Meaning::Any;
  Space Where = Space::Unknown;
};

struct Signature {
  /// `constructor`, `operator auto` for any conversion, or the name as written.
  std::string Name;
  std::vector<Term> Parameters;
  /// More arguments may follow.
  bool IsOpen = false;
  bool IsField = false;
  Term Does;
  /// The class of which a function that is Meaning::New returns an object.
  std::string Result;

  std::optional<size_t> find(Meaning Means) const;
};

struct Class {
  std::string Name;
  std::vector<Term> Arguments;
  /// A built-in type, where no argument names the element.
  std::string Element;
  Space Memory = Space::Unknown;
  /// The memory, by the class that one of the template's arguments names.
  std::vector<std::pair<std::string, Space>> MemoryByArgument;
  /// Its data is just as long as its count says.
  bool IsExact = false;
  /// The object is its own data, as a std::array is.
  bool IsInline = false;
  std::vector<Signature> Members;

  bool has(Meaning Means) const;
};

/// Names are qualified, and leave out inline namespaces.
struct Libraries {
  /// Where it was read from; empty for the records that are built in.
  std::string Path;
  std::vector<Class> Classes;
  std::vector<Signature> Functions;
  /// Other names for classes, which only missing headers need.
  std::vector<std::pair<std::string, std::string>> Aliases;

  const Class *findClass(llvm::StringRef Name) const;
};

inline constexpr llvm::StringLiteral LibrariesFile = ".cuda-tidy-libraries";

const Libraries &builtinLibraries();
/// An error says where in the file \p Path the \p Text is wrong.
llvm::Expected<Libraries> readLibraries(llvm::StringRef Text,
                                        llvm::StringRef Path);
/// From the nearest file in or above the folder of \p Source; else empty.
llvm::Expected<Libraries> userLibraries(llvm::StringRef Source,
                                        llvm::vfs::FileSystem &Disk);

/// The unit that a parameter or a result of this meaning has.
Unit unitOf(Meaning Means);
std::optional<Space> spaceNamed(llvm::StringRef Word);

} // namespace cudatidy::api

#endif
