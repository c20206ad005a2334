// Lowers one procedure.
#ifndef CUDATIDY_FRONTEND_FORTRAN_BUILDER_H
#define CUDATIDY_FRONTEND_FORTRAN_BUILDER_H

#include "frontend/fortran/Scope.h"
#include "ir/Nodes.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy::fortran {

using ir::binary;
using ir::make;
using ir::Node;
using ir::Op;
using ir::with;

inline Node number(int64_t Value, Site At = {}) {
  return with(make(Op::Integer, nullptr, At), Value);
}

inline Site uneditable(Site At) {
  At.Editable = false;
  return At;
}

/// One dimension of an array, and the part of it that a designator takes.
struct Axis {
  Node Lower, Extent, Count;
  /// It is taken as a range, and not by one subscript.
  bool Ranges = true;
};

/// What a designator names. Nothing is known of it if it has no entity.
struct Object {
  Entity *Is = nullptr;
  DataType Type;
  /// Of its first element.
  Node Address;
  /// The address of its descriptor, if it is all of an entity that has one.
  std::optional<Node> Descriptor;
  std::vector<Axis> Axes;
  api::Space Space = api::Space::Unknown;
  /// It is a component of this record.
  const ir::Type *PartOf = nullptr;
  bool IsTarget = false;

  explicit operator bool() const { return Is; }
  size_t rank() const {
    return llvm::count_if(Axes, [](const Axis &A) { return A.Ranges; });
  }
};

/// What the procedures of a file share.
struct FileState {
  Declarations &Names;
  llvm::StringMap<unsigned> Globals;
  ir::Language Form = ir::Language::FreeFortran;
  /// Directives may give a host variable's name a device address.
  bool MapsHostData = false;
};

class Builder {
public:
  Builder(FileState &File, Scope &Source, ir::Function &F);
  void lower();

private:
  using Emitter = llvm::function_ref<void()>;
  /// The arguments of a call, in the order of the callee's dummies.
  using Actuals = std::vector<const Syntax *>;

  /// A named construct or a loop, which `exit` or `cycle` may leave.
  struct Construct {
    llvm::StringRef Name;
    bool IsLoop;
    unsigned Number;
  };

  // Variables.cpp
  void emit(Node N) { Output->push_back(std::move(N)); }
  Node temporary(const ir::Type *Of, llvm::StringRef Name = {}, Site At = {});
  /// Where the entity, its descriptor, or a reference to either is held.
  Node slot(Entity &E);
  const ir::Type *slotType(Entity &E);
  bool isReference(Entity &E);
  Node load(Node Address, const ir::Type *Of, Site At = {});
  void store(Node Address, Node Value, const ir::Type *Of, Site At = {},
             llvm::StringRef Name = {});
  void forget(Node Address);
  Node field(const Object &Array, size_t Number);
  Object objectAt(Node Address, Entity &E);
  Object designate(const Syntax &E);
  Object subscript(Object Array, const Syntax &E);
  Node extentOf(const Syntax &Lower, const Syntax &Upper);
  void setAxis(const Object &Array, size_t Number, Node Lower, Node Extent);
  /// Gives an array whose axes are set memory of that shape.
  void createMemory(const Object &Array, Site At);
  void beginScope(Scope &S);
  void beginArray(Entity &E, std::optional<Node> Given);
  void setDefaults(const Node &Address, Scope &Derived);

  // Expressions.cpp
  Node value(const Syntax &E);
  /// For a declaration's expression, which a fix must leave alone.
  Node valueIn(const Syntax &E, Scope &S);
  Node constant(Entity &E, Site At);
  Node condition(const Syntax &E);
  Node operation(const Syntax &E);
  std::optional<Node> bitsAsBytes(const Syntax &E);
  std::optional<Node> intrinsic(const Syntax &E);
  std::optional<Node> inquiry(const Syntax &E);
  Node count(const Object &Array);
  Node unknown(const Syntax &E);
  bool mayBeArray(const Syntax &E);
  Site site(const Syntax &E) const;

  // Calls.cpp
  /// Returns the address of the result, whose type is then in Of.
  Node call(const Syntax &E, Site At, bool IsFunction);
  Scope *choose(Entity &Generic, const Syntax &E);
  Node callKnown(Scope &Callee, const Syntax &E, Site At);
  Node callUnknown(const Syntax &E, Site At);
  Node pass(const Syntax &Actual, Entity &Dummy, std::vector<Node> &Changed);
  Node reference(const Syntax &Actual, const ir::Type *Of);
  std::optional<Node> construct(const Syntax &E);
  bool callIntrinsic(const Syntax &E);
  static std::optional<Actuals> match(const Scope &Callee, const Syntax &E);

  // Runtime.cpp
  Node callRow(const api::Function &Row, llvm::StringRef Name, Site At,
               std::vector<Node> Arguments);
  std::optional<Node> callBinding(Scope &Callee, const Syntax &E, Site At);
  std::optional<Node> callCudafor(const Syntax &E, Site At);
  Node asRuntimeStruct(Node Address, const DataType &Type);
  Node addressOf(const Object &Data, Site At);
  bool assignValueAsAddress(const Object &To, const Syntax &From);
  void recordSectionCopy(const Object &To, const Object &From, Site At);

  // Assignments.cpp
  void assign(const Syntax &S);
  void assignScalar(Node Address, const DataType &Type, const Syntax &From,
                    Site At, llvm::StringRef Name);
  void allocate(const Syntax &S);
  void point(const Syntax &S);
  void describeLike(const Object &Array, const Object &Model);
  void bind(const Syntax &Name, const Syntax &Selector, Scope &Inner);

  // Statements.cpp
  Node block(Emitter Emit);
  void statements(llvm::ArrayRef<Syntax> All);
  void statement(const Syntax &S);
  void compound(const Syntax &S);
  void branch(Node Test, Emitter Then, Emitter Else);
  void loop(const Syntax &Control, Site At, Emitter Body);
  void elseIf(const Syntax &S, size_t Next);
  void cases(const Syntax &S, const Node &Chosen, size_t Next);
  void leave(const Syntax &S);
  void jump(Op Kind, const llvm::Twine &Label);
  void finish();
  void skim(const Syntax &S);

  FileState &File;
  Declarations &Names;
  Scope &Source;
  ir::Function &F;
  Scope *Current;
  std::vector<Node> *Output;
  llvm::DenseMap<const Entity *, Node> Slots;
  std::vector<Construct> Constructs;
  std::vector<const Entity *> Counters;
  unsigned ConstructCount = 0;
  /// How many declarations' expressions are being lowered.
  unsigned Borrowed = 0;
};

} // namespace cudatidy::fortran

#endif
