// One thing that a call is asked to do, on one path.
#ifndef CUDATIDY_SEMANTICS_REQUEST_H
#define CUDATIDY_SEMANTICS_REQUEST_H

#include "engine/Interpreter.h"

namespace cudatidy::semantics {

using namespace engine;
using api::Action;
using api::Role;
using api::Space;

/// A call's parameters and fields by role, and what it does with them. A batch
/// makes a request for each of its entries.
class Request {
public:
  Request(Interpreter &Machine, const ApiCall &Call, State &S,
          unsigned BatchEntry)
      : M(Machine), W(Machine.world()), S(S), Call(Call), Row(Call.Row),
        At(Call.Node->At), Traits(Row.Traits), Does(Row.Does),
        BatchEntry(BatchEntry) {}

  // Request.cpp
  void gather(Role Means, Value V, const ir::Node &Argument);
  bool has(Role Means) const { return find(Means); }
  void perform();

private:
  struct Entry {
    Value Holds;
    /// Where a field is, with its type and its path from the argument.
    Value Where;
    const ir::Type *Of = nullptr;
    llvm::StringRef Path;
    Site At;
    /// The call does not read it, given its other fields.
    bool Ignored = false;
  };

  const Entry *find(Role Means) const;
  /// Unknown if the call has no such part.
  Value value(Role Means) const;
  Size size(Role Means) const;
  void gatherFields(const Value &Where, const ir::Type *Record,
                    const llvm::Twine &Prefix, const ir::Node &Argument);
  /// Stores a result of the call.
  void produce(const Value &Where, int64_t Bytes, Value V);

  // Transfers.cpp
  void move();
  Transfer transfer();
  Endpoint endpoint(bool IsSource);
  Polynomial elementBytes(const Transfer &T) const;
  void changeTarget(const Transfer &T);

  // Allocations.cpp
  void allocate(Transfer &T);
  void describeArray();
  void locate();
  void relocate(std::optional<Space> To);
  void release();

  // Streams.cpp
  Stream stream() const;
  void createStream();
  /// Makes a CUDA event or a graph, and stores it as the call's result.
  Value createHandle(Buffer Handle = {});
  void wait();
  /// Notes that the host may use the memory of \p T while that is queued.
  void lend(const Transfer &T);
  void launch();

  Interpreter &M;
  World &W;
  State &S;
  const ApiCall &Call;
  const api::Function &Row;
  const Site At;
  /// The row's, as far as its parameter struct changes them.
  unsigned Traits;
  Action Does;
  const unsigned BatchEntry;
  /// A struct that the call needs could not be read.
  bool Unreadable = false;
  std::vector<std::pair<Role, Entry>> Entries;
};

/// `image` for `(void **)&image`.
std::string nameIn(llvm::StringRef Argument);
/// The address of the \p Pointee that lies \p Bytes further on.
Value offsetBy(Value Where, const Polynomial &Bytes, const ir::Type *Pointee);

} // namespace cudatidy::semantics

#endif
