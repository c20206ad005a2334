// What a file's names mean. flang's own semantics would need `.mod` files.
#ifndef CUDATIDY_FRONTEND_FORTRAN_SCOPE_H
#define CUDATIDY_FRONTEND_FORTRAN_SCOPE_H

#include "frontend/fortran/Syntax.h"
#include "ir/Module.h"
#include <array>
#include <functional>
#include <map>

namespace cudatidy::fortran {

struct Scope;

struct DataType {
  const ir::Type *Of = nullptr;
  /// A derived type's components.
  Scope *Parts = nullptr;
  /// An intrinsic type's kind, or 0.
  int64_t Kind = 0;
  /// Its size is only a stand-in, so memory of this type proves nothing.
  bool IsGuess = false;

  bool isAddress() const { return Of->Kind == ir::Type::Pointer; }
};

/// A dimension's bounds as declared; either may be "None".
struct Dimension {
  const Syntax *Lower, *Upper;
};

struct Entity {
  /// In lower case.
  std::string Name;
  Site At;
  Scope *In = nullptr;
  const Syntax *TypeSpec = nullptr;
  const Syntax *Initial = nullptr;
  std::vector<Dimension> Shape;
  api::Space Space = api::Space::Unknown;
  /// Variables with one key are one variable, which outlives any call.
  std::string SharedKey;
  /// Its number among the globals, if it is one and has no such key.
  std::optional<unsigned> Global;
  std::optional<int64_t> Folded;
  std::optional<DataType> Resolved;
  /// A component's number in its record.
  unsigned Field = 0;
  bool IsConstant = false, IsDummy = false, IsValue = false, IsReadOnly = false;
  bool IsTarget = false, IsSaved = false, IsAssumedShape = false;
  /// It is allocatable, or a pointer.
  bool IsDeferred = false;
  /// It may change in ways that are not followed.
  bool IsOpaque = false;
  /// A procedure inside its own names it.
  bool IsCaptured = false;

  /// If it names a derived type.
  Scope *Definition = nullptr;
  /// If it names a procedure, and if it names a generic interface.
  Scope *Procedure = nullptr;
  std::vector<std::string> Specifics;

  bool isData() const { return !Definition && !Procedure && Specifics.empty(); }
  /// It is reached through a record of a pointer, then each dimension's lower
  /// bound and extent. Other data lies in place.
  bool hasDescriptor() const;
  llvm::StringRef spelling() const { return At.Editable ? At.text() : Name; }
};

struct Scope {
  enum KindType : uint8_t { File, Module, Main, Procedure, Block, Type };

  KindType Kind = File;
  Scope *Host = nullptr;
  const Syntax *Name = nullptr;
  llvm::StringMap<Entity *> Names;
  std::vector<Entity *> Entities;
  std::vector<const Syntax *> Uses;
  /// Whether a module exports each name; the empty name is the default.
  llvm::StringMap<bool> Exports;
  std::array<const Syntax *, 26> Implicit = {};
  bool ImplicitNone = false;

  /// For a procedure. An alternate return is a null dummy.
  std::vector<Entity *> Dummies;
  Entity *Result = nullptr;
  const Syntax *Statements = nullptr;
  std::optional<std::string> BindsTo;
  llvm::StringRef Key;
  bool IsDevice = false;

  /// For a derived type.
  const Syntax *Extends = nullptr;
  ir::Type *Record = nullptr;
  bool IsInteroperable = false;
  bool HasGuessedLayout = false;
};

class Declarations {
public:
  /// The parsed file that defines a module, or null.
  using ModuleFinder = std::function<const Syntax *(llvm::StringRef Name)>;

  Declarations(ir::Module &M, ModuleFinder Find);

  // Declarations.cpp
  /// Returns the procedures that have statements, and the main program.
  std::vector<Scope *> readFile(const Syntax &Program);
  Scope &open(Scope::KindType Kind, Scope *Host);
  void readSpecification(const Syntax &Part, Scope &S);
  Entity &declare(const Syntax &Name, Scope &S);

  // Lookup.cpp
  Entity *find(llvm::StringRef Name, Scope &From);
  /// As find, but a name that nothing in sight declares becomes a variable.
  Entity &variable(const Syntax &Name, Scope &From);
  Scope *external(llvm::StringRef Name);
  bool uses(llvm::StringRef Module, Scope &From);
  std::optional<int64_t> fold(const Syntax &E, Scope &In);

  // Types.cpp
  DataType typeOf(Entity &E);
  DataType typeOf(Scope &Derived);
  /// The type of a literal or of a name; with no Of for anything else.
  DataType typeOf(const Syntax &E, Scope &In);
  /// The type of the variable or field that stands for \p E.
  const ir::Type *storageOf(Entity &E);
  const ir::Type *descriptor(const ir::Type *Element, size_t Rank);
  const ir::Type *pointerTo(const ir::Type *Pointee);
  const ir::Type *integer(unsigned Bytes = 8);
  /// For what is out of sight. If it is used as a size, it is an integer.
  DataType guess();
  /// The runtime's struct that is laid out as \p Own is, or null.
  const ir::Type *runtimeTwin(const ir::Type &Own);

  ir::Module &M;
  const ir::Type *Void;

private:
  void readUnit(const Syntax &Unit, Scope &Host);
  Scope &readHeading(const Syntax &Statement, Scope &Host);
  void readDeclaration(const Syntax &D, Scope &S);
  void readEntities(const Syntax &D, Scope &S);
  void readAttribute(const Syntax &A, Entity &E);
  void readAttributeStatement(const Syntax &D, Scope &S);
  void readType(const Syntax &D, Scope &S);
  void readInterface(const Syntax &D, Scope &S);

  Scope *module(llvm::StringRef Name);
  Entity *findIn(llvm::StringRef Name, Scope &S);
  std::optional<int64_t> foldCall(const Syntax &E, Scope &In);

  void addLibrary();
  DataType resolve(const Syntax &Spec, Scope &In);
  DataType intrinsic(llvm::StringRef Class, int64_t Kind);
  const ir::Type *named(ir::Type::KindType Kind, unsigned Size,
                        const llvm::Twine &Name,
                        const ir::Type *Element = nullptr);

  ModuleFinder FindModule;
  std::deque<Scope> Scopes;
  std::deque<Entity> Entities;
  /// The externals, what cudafor and the intrinsic modules declare, and what
  /// modules that are out of sight do.
  Scope *Externals, *Library, *Unseen;
  llvm::StringMap<Scope *> Modules;
  std::vector<Scope *> Bodies;
  std::map<std::pair<std::string, const ir::Type *>, ir::Type *> Types;
  /// The scopes that the current lookup has searched.
  std::vector<const Scope *> Searched;
  unsigned FoldDepth = 0;
  bool InOtherFile = false;
};

/// The digits of a literal, if they fit.
std::optional<int64_t> numberIn(const Syntax &Text);
/// An intrinsic's argument, by its position from 1 or by its keyword.
const Syntax &argument(const Syntax &Call, size_t Position,
                       llvm::StringRef Keyword);

} // namespace cudatidy::fortran

#endif
