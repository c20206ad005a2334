// Every inner limit of the front ends and the analysis.
#ifndef CUDATIDY_SUPPORT_LIMITS_H
#define CUDATIDY_SUPPORT_LIMITS_H

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace cudatidy::limits {

//===- Limits that drop work. Meeting one makes the file `partial`. -------===//

/// Steps for one entry point of a program with so many nodes.
constexpr int64_t entryBudget(int64_t Nodes) { return 1'500'000 + 60 * Nodes; }
/// Steps for all of them: a few dozen passes, and many more over a small one.
constexpr int64_t programBudget(int64_t Nodes) {
  return 4'000'000 + 60 * Nodes + 240 * std::min<int64_t>(Nodes, 50'000);
}
/// Instantiations of one template that add to those nodes.
constexpr unsigned CountedInstantiations = 16;
/// A callee with more nodes than this, its own callees' included, is costly.
constexpr uint64_t CheapCallee = 2500;
/// Once an entry point has taken so many steps, it follows a costly callee only
/// so often from one call. That keeps a tree of calls from growing
/// exponentially.
constexpr int64_t CarefreeSteps = 100'000;
constexpr unsigned CostlyCalls = 3;
/// After so many it follows none. Each becomes an entry point of its own.
constexpr int64_t PatientSteps = 1'000'000;
/// Its latest runs, with which a call is compared: a repeat loses nothing.
constexpr size_t Questions = 16;
constexpr size_t CallDepth = 3000;
/// Copies that are read from one batch call.
constexpr int64_t BatchEntries = 256;
/// Depth of an expression that a front end reads.
constexpr unsigned Nesting = 200;

//===- Limits that blur. All is still checked, but a value is unknown. ----===//

/// Paths that are kept apart: on the host, on the device, in a loop's probe.
constexpr size_t HostPaths = 8, DevicePaths = 2, ProbedPaths = 2;
/// Paths that differ in more objects than this are merged at the next branch.
constexpr unsigned PathDifferences = 24;
constexpr unsigned GuardsKept = 1000, GuardsSearched = 64;
/// Runs of a loop's body that find what it changes.
constexpr unsigned LoopProbes = 3;
/// A loop within so many others is probed in one pass, not two.
constexpr unsigned ProbedNesting = 3;
/// Passes of a loop that sets up memory, and of a nest, that are run one by
/// one.
constexpr int64_t UnrolledPasses = 4, UnrolledPassesInAll = 16;
/// Wrappers through which a call is still taken for an allocator's.
constexpr unsigned AllocatorDepth = 2;
/// Nodes of a function that reaches no CUDA call and is run for its values.
constexpr uint64_t CheapHelper = 1000;
/// In a large kernel that has no pitch and no copy: the nodes of a function
/// that is run for its values, and the steps after which the rest of it, and a
/// further launch, is known only by its arguments.
constexpr uint64_t CheapDeviceHelper = 200;
constexpr int64_t StepsOfOneKernel = 20'000;
/// Instantiations of one template for the same types that one entry point
/// follows, and that are entry points, if they lead to launches and no more.
constexpr unsigned LikeInstantiations = 4;
/// An object with more cells, or a list with more items, is a table of data.
constexpr size_t Cells = 256, ListItems = 64;
/// Pointers through which code that is out of sight is taken to write.
constexpr unsigned UnseenIndirections = 2;
/// A longer route keeps its origin and its last steps.
constexpr unsigned RouteSteps = 120;
constexpr size_t PolynomialTerms = 48;
constexpr int PolynomialPower = 8;
/// Constants defined by constants that keep their shape, in C++ and Fortran.
constexpr unsigned NestedConstants = 5, BorrowedConstants = 6;
constexpr unsigned FortranFoldDepth = 64;
/// A larger object is a buffer, whose fields are of no interest.
constexpr int64_t TypeBytes = 1 << 30;

/// What is spent on learning what one writer leaves in fields and globals.
constexpr int64_t WriterBudget = 100'000;
constexpr size_t WriterCallDepth = 6;
/// Past this many writers a class is a general one, and they will not agree.
constexpr size_t Writers = 200;
/// Parts of a class, and elements of an array in it, that are learned.
constexpr size_t LearnedParts = 128, LearnedElements = 8;

/// Sizes and uses of one buffer that serve as evidence. More say nothing new,
/// and would make the checks quadratic.
constexpr size_t Spans = 48, UsesSearched = 32;
/// Events through which queued work is followed, before it counts as finished.
constexpr unsigned OrderWindow = 4000;
/// Places in memory that are kept for one launch, and races for one operation.
constexpr size_t LaunchUses = 64, RacesOfOne = 8;
/// Pointers through which an object is searched for a stream that it owns.
constexpr unsigned OwnerIndirections = 2;
/// Depth of the calls by which two copies of an inline function are compared.
constexpr unsigned TwinCalls = 100;
/// Sums within sums that are opened in search of a count.
constexpr unsigned SumDepth = 3;
/// Rounds in which the functions that fixes would edit are run with no caller.
constexpr unsigned FixRounds = 4;

} // namespace cudatidy::limits

#endif
