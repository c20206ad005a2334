// A translation unit reduced to what the analysis needs.
//
// Expressions have no effects and no control flow: a front end moves calls,
// assignments and `?:` into statements. Records are handled by address.
#ifndef CUDATIDY_IR_MODULE_H
#define CUDATIDY_IR_MODULE_H

#include "api/Api.h"
#include "ir/Digest.h"
#include "support/Limits.h"
#include "support/Pack.h"
#include <deque>
#include <vector>

namespace cudatidy::ir {

struct Type;

struct Field {
  /// Empty for a base class or an anonymous member.
  llvm::StringRef Name;
  unsigned Offset = 0;
  const Type *Of = nullptr;
  api::Unit Declared = api::Unit::Unknown;
  /// Only the class's own methods can change it.
  bool Private = false;
};

struct Type {
  enum KindType : uint8_t {
    Other,
    Integer,
    Pointer,
    Array,
    Record,
    /// A record of a pointer at offset 0 and a count at 8: std::vector.
    Container,
  };

  KindType Kind = Other;
  /// 0 for void and where unknown.
  unsigned Size = 0;
  /// As it could be written in a fix.
  llvm::StringRef Name;
  /// For a record of the user's, the same in each module that defines it.
  llvm::StringRef Key;
  /// The pointee or array element.
  const Type *Element = nullptr;
  /// For a pointer, the typedef by which it names its pointee, if any.
  llvm::StringRef PointeeAlias;
  std::vector<Field> Fields;
  /// The keys of the methods that the class declares.
  std::vector<llvm::StringRef> Methods;
  /// For each virtual method's slot, the key of its final overrider.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Virtuals;

  /// What the user or a library's record declares of a pointer or an integer.
  api::Space Into = api::Space::Unknown;
  api::Unit Declared = api::Unit::Unknown;
  /// Each pointer in it points to just as many elements as field 1 counts.
  bool IsExact = false;

  bool IsClosure = false;
  /// For an integer, whose width is its Size.
  bool IsSigned = true;
  /// A floating-point number, or a record of nothing else.
  bool IsFloating = false;

  bool isScalar() const { return Kind == Integer || Kind == Pointer; }
  bool isAggregate() const { return Kind >= Array; }
  /// Whether an integer of this type can have \p Value.
  bool holds(int64_t Value) const {
    return IsSigned ? llvm::isIntN(8 * Size, Value)
                    : Value >= 0 && llvm::isUIntN(8 * Size, Value);
  }
};

/// ir/Views.h names the kids of each, and ir/Verify.cpp holds them to that.
enum class Op : uint8_t {
  // Expressions. Of is the result's type unless a comment says otherwise.
  Unknown,  ///< Kids are used, to no known effect.
  Integer,  ///< Value.
  Named,    ///< The constant Kids[0], called Name and defined at Kids[1].At.
  SizeOf,   ///< The size of Of.
  Local,    ///< The address of local number Value.
  Global,   ///< The address of global number Value.
  Function, ///< The address of the function with key Name.
  Launched, ///< threadIdx, blockIdx, blockDim, gridDim: 3 * which + axis.
  Load,     ///< The scalar at the address Kids[0].
  Member,   ///< The address of field number Value of the Of at Kids[0].
  Index,    ///< The pointer Kids[0] + Kids[1], in elements of type Of.
  Cast,     ///< Kids[0] as the pointer or narrower integer type Of.
  Binary,   ///< Kids[0] and Kids[1] under the operator Value; see Symbol.
  Not,
  And, ///< Only as a condition.
  Or,  ///< Only as a condition.

  // Statements.
  Block,   ///< Runs Kids, then ends the locals from number Value on.
  Declare, ///< Local number Value begins, unset.
  Use,     ///< Evaluates Kids.
  /// Runs Kids[0], a destructor's call, when the enclosing block is left.
  Defer,
  /// Stores the scalar Kids[1] of type Of at Kids[0], called Name. Value is 1
  /// for a variable's first value.
  Store,
  /// Copies the Of at Kids[1] to Kids[0], called Name. At is editable if a
  /// statement may be added after it.
  Copy,
  Clear,  ///< Zeroes the Of at Kids[0], or Kids[1] bytes there.
  Forget, ///< What Kids point to changes, to no known value.
  /// Stores at Kids[0] new memory of Kids[1] bytes; Value is a Space. If it has
  /// a shape, the bytes in a row and the counts of rows and slices follow.
  New,
  /// Calls the function with key Name, or else the one that Kids[1] points
  /// to. Kids[0] is where the result of type Of goes; arguments follow both.
  /// Value holds CallFlags.
  Call,
  /// Calls row number Value of the API table, as Name. Kids are as for Call,
  /// but Kids[1].At is the statement, editable if another may precede it.
  Api,
  /// Like Call, with four more kids: the addresses of the grid and the block,
  /// the bytes of shared memory, and the stream.
  Launch,
  If,     ///< Kids: condition, then, else.
  Loop,   ///< Kids: test, body, step. The test leaves by Break.
  Switch, ///< Kids: value, then statements and Case marks.
  Case,   ///< For the value Kids[0], or the default if there is none.
  Break,
  Continue,
  Goto,   ///< To the label Name.
  Label,  ///< Called Name.
  Return, ///< The result is already stored at the address in local 0.
  Stop,   ///< The path ends: exit, throw.
};

enum CallFlags : unsigned {
  /// Name is a slot, resolved by the object that the first argument names.
  CallVirtual = 1 << 0,
  /// A const method, taken to give the same result each time.
  CallGetter = 1 << 1,
  /// Declared by a library, so it changes none of the user's globals.
  CallLibrary = 1 << 2,
  /// Argument N cannot be written through if bit CallReadOnlyShift + N is set.
  CallReadOnlyShift = 8,
};

/// Added to the Value of a New that stands for an array's declaration.
constexpr int64_t NewDeclared = 1 << 8;

struct Node {
  Op Kind = Op::Unknown;
  int64_t Value = 0;
  const Type *Of = nullptr;
  llvm::StringRef Name;
  Site At;
  std::vector<Node> Kids;
};

struct Variable {
  llvm::StringRef Name;
  const Type *Of = nullptr;
  Site At;
  api::Unit Declared = api::Unit::Unknown;
  /// For a global: its name in all modules.
  llvm::StringRef Key;
  api::Space Space = api::Space::Unknown;
  /// For a global: no other module can change it.
  bool Private = false;
  /// For a global: this module defines it.
  bool Defined = false;
  /// For a global: of all the above, and of which module has it.
  uint64_t Hash = 0;
};

enum class Language : uint8_t { CFamily, FreeFortran, FixedFortran };

struct Function {
  /// Its name in all modules.
  llvm::StringRef Key;
  llvm::StringRef Name;
  Site At;
  /// All of its definition, if that is written out in a file.
  Site Extent;
  /// Local 0 holds the address for the result. The parameters come next, with
  /// `this` first.
  std::vector<Variable> Locals;
  unsigned Parameters = 0;
  Node Body;
  /// What messages and fixes for it must be written in.
  Language Written = Language::CFamily;
  bool IsMethod = false;
  bool IsKernel = false;
  /// Runs only on the device.
  bool IsDevice = false;
  /// Other modules cannot call this copy of it.
  bool IsInternal = false;
  /// Defined in a header, where other files may call it too.
  bool InHeader = false;
  bool IsTemplate = false;
  /// Gives a global its first value.
  bool IsInitializer = false;
  /// An expression in it lay too deep to be read.
  bool IsCutShort = false;
  Digest Facts;
  /// In a stored module, Locals and Body stay in here until ir::unpack.
  llvm::StringRef Packed;
};

/// Owns all that its nodes point to, so it cannot be copied.
struct Module {
  Module() = default;
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;

  llvm::StringRef save(llvm::StringRef Text) { return Owned.save(Text); }

  /// The main file's absolute path.
  std::string Path;
  bool HasMain = false;
  std::deque<SourceFile> Files;
  std::deque<Type> Types;
  std::deque<Variable> Globals;
  std::deque<Function> Functions;
  /// The functions that it gave up, since another module has the same.
  struct Loan {
    const Module *In = nullptr;
    const Function *Is = nullptr;
  };
  std::vector<Loan> Borrowed;
  Pool Owned;
  /// For a stored module, what reads its packed functions.
  std::unique_ptr<Unpacker> Reader;
};

} // namespace cudatidy::ir

#endif
