// What each library function and parameter struct means.
#ifndef CUDATIDY_API_API_H
#define CUDATIDY_API_API_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy::api {

enum class Vendor : uint8_t { Cuda, Hip, Other };

/// What a row rests on. Measurements hold for NVIDIA's driver only.
enum class Basis : uint8_t { Documented, Measured, Inferred };

enum class Space : uint8_t { Unknown, Host, Pinned, Device, Managed };

enum class Unit : uint8_t { Unknown, Bytes, Elements, Pitch };

enum class Action : uint8_t {
  Copy,
  Set,
  /// Describes memory to a texture or a tensor map.
  Bind,
  /// A surface read or write, whose only size is its x.
  Surface,
  Allocate,
  AllocatePitched,
  AllocateArray,
  /// Makes existing host memory pinned, and pageable again.
  Register,
  Unregister,
  /// Asks where memory lives, so the program is ready for any answer.
  Inspect,
  Free,
  CreateStream,
  CreateMark,
  /// From here a stream's work goes into a graph, and does not run.
  BeginCapture,
  /// Asks about a capture, so the program is ready for one.
  AskCapture,
  EndCapture,
  /// Makes a graph into one that can be launched.
  Instantiate,
  LaunchGraph,
  /// Records a CUDA event: a mark in a stream that others can wait for.
  Mark,
  /// Makes the host wait for a mark, a stream, or with neither the device.
  HostWait,
  /// Makes a stream wait for a mark.
  StreamWait,
  /// Stores an array's shape through its arguments.
  Describe,
  /// Stores a pointer to memory that exists already, or its size.
  Locate,
  Launch,
  /// Uses so much memory. That is evidence about it, and is not checked.
  Touch,
  /// Changes nothing that the analysis tracks.
  Nothing,
};

enum Trait : unsigned {
  GraphNode = 1 << 0,
  /// Updates a node of an instantiated graph.
  ExecUpdate = 1 << 1,
  /// Width and x count elements if an array takes part, else bytes.
  ArrayCountsElements = 1 << 2,
  WidthInElements = 1 << 3,
  PitchInElements = 1 << 4,
  /// A pitch or slice height of 0 means packed.
  ZeroMeansPacked = 1 << 5,
  /// Each side takes exactly one of an array and a pointer.
  OneOfArrayAndPointer = 1 << 6,
  /// A count longer than the array's row goes on in the next.
  Wraps = 1 << 7,
  /// The sizes come in a parameter struct.
  TakesStruct = 1 << 8,
  /// The arguments are arrays with one entry for each copy.
  Batch = 1 << 9,
  /// A vector with a stride: Height elements, each one row.
  Strided = 1 << 10,
  /// The width only caps later reads, so it may pass the memory's end.
  WidthIsLimit = 1 << 11,
  /// The last parameter is the stream on which it is queued.
  OnStream = 1 << 12,
  /// A later call may add to the memory's end.
  GrowsInPlace = 1 << 13,
  /// It names a stream, and yet returns only when it has finished.
  Finishes = 1 << 20,
  /// It follows the earlier work of all streams, and their later work waits.
  OrdersAllStreams = 1 << 21,
  /// The host itself reads the memory, or writes it.
  HostReads = 1 << 22,
  HostWrites = 1 << 23,
  /// It stands beside a library's call, for one of the counts in Lengths.cpp.
  LibraryCount = 1 << 24,
};

/// What a parameter or a field is to the call.
enum class Role : uint8_t {
  Skip,
  Dst,
  Src,
  DstArray,
  SrcArray,
  DstHost,
  SrcHost,
  /// A CUmemorytype, which picks the field that is read.
  DstType,
  SrcType,
  DstPitch,
  SrcPitch,
  DstRows,
  SrcRows,
  DstX,
  SrcX,
  DstY,
  SrcY,
  DstZ,
  SrcZ,
  Width,
  Height,
  Depth,
  Kind,
  /// What a set writes.
  Value,
  ElementBytes,
  /// A CUtensorMapDataType.
  TensorType,
  /// One channel's width in bits; the channels add up.
  Bits,
  /// A CUarray_format, with Channels of it.
  Format,
  Channels,
  Flags,
  /// Means nothing here, but the call reads it.
  Required,
  /// The same, and it must be 0.
  Reserved,
  /// The same, and it must not be 0.
  Chosen,
  /// How many entries a batch has.
  Count,
  /// How many dimensions a tensor map has.
  Rank,
  SharedBytes,
  /// The graph node, or where the new one is stored.
  Node,
  OutNode,
  OutPointer,
  OutPitch,
  OutBytes,
  Kernel,
  Grid,
  Block,
  Arguments,
  Stream,
  /// A CUDA event, or a graph.
  Mark,
  /// A struct, or a pointer to one, that has a Layout.
  Fields,
  /// The same, for all entries of a batch.
  Attributes,
};

struct Function {
  /// The name as users write it, without version or stream suffixes.
  std::string Name;
  /// The CUDA call that it mirrors, which for a CUDA call is itself.
  std::string CudaName;
  Action Does = Action::Nothing;
  /// One for each leading parameter; those that follow are skipped.
  std::vector<Role> Roles;
  unsigned Traits = 0;
  /// Where the name says that the sides live, or what an allocator returns.
  Space DstSpace = Space::Unknown;
  Space SrcSpace = Space::Unknown;
  /// The element size that the name fixes, as in cuMemsetD32.
  unsigned ElementBytes = 0;
  Vendor Owner = Vendor::Cuda;
  Basis Rests = Basis::Documented;
  /// If not 0, the row holds only for the overload with this many parameters.
  unsigned Arity = 0;
  /// The structs that its Fields parameters are, in CUDA's headers.
  std::vector<llvm::StringRef> Records;

  /// Whether \p Side, Dst or Src, is the name of a device variable.
  bool takesSymbol(Role Side) const {
    return (Side == Role::Dst || Side == Role::Src) &&
           llvm::StringRef(CudaName).contains(Side == Role::Dst ? "ToSymbol"
                                                                : "FromSymbol");
  }
};

struct Member {
  llvm::StringRef Path;
  Role Means;
  /// For Fields, the struct that it is in CUDA's headers.
  llvm::StringRef Record = {};
};

struct Tag {
  llvm::StringRef Path;
  int64_t Value;
  /// That value's name in the runtime's headers, and in the driver's.
  llvm::StringRef Runtime, Driver;
};

/// A parameter struct, or one alternative of one that holds a union.
struct Layout {
  std::vector<llvm::StringRef> Records;
  std::vector<Member> Members;
  unsigned Traits = 0;
  /// The alternative applies if each of these fields has its value.
  std::vector<Tag> Tags = {};
  /// The alternative is a set, whatever the call's row says.
  bool Sets = false;
};

/// A pointer and its length among a library's parameters. Each is given by its
/// name, or by its number from 0 where the names differ between headers.
struct Length {
  /// How the names of the functions begin.
  llvm::StringRef Prefix;
  llvm::StringRef Memory, Count;
  Unit Counts = Unit::Elements;
  /// A parameter with which the row does not hold.
  llvm::StringRef Unless = {};
  /// The parameter that names the type of the elements.
  llvm::StringRef Datatype = {};
};

/// Drops `_v2`, `_ptds` and their kin from a declared name.
llvm::StringRef plainName(llvm::StringRef Declared);

llvm::ArrayRef<Function> functions();
llvm::ArrayRef<Layout> layouts();
llvm::ArrayRef<Length> lengths();

/// The row for a function declared with \p Arity parameters, or null.
const Function *findFunction(llvm::StringRef Declared, unsigned Arity);
bool isKnownFunction(llvm::StringRef Declared);
std::vector<const Layout *> findLayouts(llvm::StringRef Record);
/// The unit that a library gives to a field, as in cv::cuda::GpuMat::step.
Unit unitOfField(llvm::StringRef QualifiedRecord, llvm::StringRef Field);

bool isArrayHandle(llvm::StringRef Pointee);
/// Whether the function only puts its arguments into its result's fields, in
/// order, as make_cudaExtent does.
bool buildsItsResult(llvm::StringRef Function, llvm::StringRef Result);
/// Whether a library's result type is a status, taken to be success.
bool reportsSuccess(llvm::StringRef Function, llvm::StringRef Result);
/// The CUmemorytype for a hipMemoryType, whose values change between releases.
std::optional<int64_t> memoryTypeOf(llvm::StringRef Enumerator);
/// The row for a pointer and the line step that follows it in an NPP call.
const Function *findStep(llvm::StringRef Function, llvm::StringRef Parameter);
/// The row for a call that touches memory of a length in \p Counts.
const Function &touchRow(Unit Counts);
/// The row for a call in which the host reads or writes so many bytes.
const Function &hostUseRow(bool Writes);
/// The row by which that length is checked.
const Function &countRow(Unit Counts);
/// The size of the datatype that NCCL or MPI calls \p Name, or 0.
unsigned datatypeBytes(llvm::StringRef Name);

/// Whether a finding can lie in a call of \p Row.
bool isChecked(const Function &Row);
/// Whether code that spells \p Identifier may start a finding. Code that
/// spells none of these, and is linked to none that does, holds no finding.
bool isRelevantIdentifier(llvm::StringRef Identifier);

} // namespace cudatidy::api

#endif
