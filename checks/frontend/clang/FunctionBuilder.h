// Lowers one function's body.
#ifndef CUDATIDY_FRONTEND_CLANG_FUNCTIONBUILDER_H
#define CUDATIDY_FRONTEND_CLANG_FUNCTIONBUILDER_H

#include "frontend/clang/ModuleBuilder.h"
#include "ir/Nodes.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/StmtCXX.h"

namespace cudatidy::lowering {

using ir::binary;
using ir::make;
using ir::Node;
using ir::Op;
using ir::with;

inline Node integer(int64_t Value, Site At = {}) {
  return with(make(Op::Integer, nullptr, At), Value);
}

inline Node member(Node Object, const ir::Type *Record, unsigned Field) {
  if (Field >= Record->Fields.size())
    return {};
  return with(make(Op::Member, Record, {}, std::move(Object)), Field);
}

/// An object of a described class.
struct Instance {
  const Described *Class;
  const ir::Type *Of;
  Node Address;
};

class FunctionBuilder {
public:
  FunctionBuilder(ModuleBuilder &Shared, ir::Function &Result);

  void lowerFunction(const clang::FunctionDecl *Source);
  void lowerInitializer(const clang::VarDecl *Global);

private:
  using Expr = clang::Expr;
  using Arguments = llvm::ArrayRef<const Expr *>;
  using Emitter = llvm::function_ref<void()>;

  // Statements.cpp
  void statement(const clang::Stmt *S);
  void compound(const clang::CompoundStmt *Body);
  void forgetNamesBetween(clang::SourceLocation After,
                          clang::SourceLocation Before);
  void forgetNames(const llvm::StringSet<> &Names);
  void declare(const clang::VarDecl *Var);
  void memberInitializers(const clang::CXXConstructorDecl *Constructor);
  void loop(const clang::Stmt *S, Emitter Test, Emitter Body, Emitter Step);
  void leaveUnless(Node Condition);
  void rangeLoop(const clang::CXXForRangeStmt *For);
  void switchStatement(const clang::SwitchStmt *Switch);
  void tryStatement(const clang::CXXTryStmt *Try);
  void branch(Node Condition, Emitter Then, Emitter Else);
  /// Collects what \p Emit emits. Its locals end with it if \p Scoped.
  Node block(Emitter Emit, bool Scoped = true);
  void emit(Node N) { Output->push_back(std::move(N)); }

  // Values.cpp
  /// A scalar's value. For a glvalue, that is a load.
  Node value(const Expr *E);
  Node castValue(const clang::CastExpr *Cast);
  Node unaryValue(const clang::UnaryOperator *Unary);
  Node binaryValue(const clang::BinaryOperator *Binary);
  Node arithmetic(clang::BinaryOperatorKind Kind, Node Left,
                  clang::QualType LeftType, const Expr *Right, Site At);
  Node literal(const clang::IntegerLiteral *Literal);
  Node sizeOf(clang::QualType T, Site At);
  std::optional<Node> constant(const Expr *E);
  std::optional<Node> launchCoordinate(const Expr *E);
  Node condition(const Expr *E);
  /// Evaluates what it can of \p E, and gives up on what that may change.
  Node unknown(const Expr *E);
  /// What unknown code can change, if it is given \p E.
  Node exposed(const Expr *E);
  void discard(const Expr *E);

  // Objects.cpp
  /// The address of a glvalue, or of a temporary that holds a prvalue.
  Node address(const Expr *E);
  Node variableAddress(const clang::ValueDecl *D, Site At);
  Node fieldAddress(Node Object, const clang::FieldDecl *Field);
  Node baseAddress(Node Object, const clang::CastExpr *Cast);
  Node self();
  Node assign(const clang::BinaryOperator *Assignment);
  Node increment(const clang::UnaryOperator *Unary);
  /// Stores \p Init at \p Target. \p Label and \p At describe that to users.
  void initialize(const Node &Target, clang::QualType T, const Expr *Init,
                  llvm::StringRef Label = {}, Site At = {});
  void initializeList(const Node &Target, clang::QualType T, Arguments Inits,
                      const clang::FieldDecl *UnionField, llvm::StringRef Label,
                      Site At);
  void copyAssign(const Node &Target, const Expr *Left, const Expr *Right,
                  const Expr *Whole);
  void store(Node Target, const ir::Type *Of, Node Value,
             llvm::StringRef Label = {}, Site At = {});
  Node load(Node Address, clang::QualType T, Site At = {});
  Node local(llvm::StringRef Name, const ir::Type *Of, Site At);
  Node temporary(clang::QualType T);
  Node pointerTemporary() { return temporary(Context.VoidPtrTy); }

  // LibraryArguments.cpp
  /// A string for a symbol, or a floating-point number for a set's value.
  std::optional<Node> oddArgument(const api::Function &Row, unsigned Position,
                                  const Expr *Arg);
  /// Emits the rows of Lengths.cpp. \p Callee is null if nothing declares it.
  void noteLengths(llvm::StringRef Name, const clang::FunctionDecl *Callee,
                   Arguments Args, Site At,
                   llvm::function_ref<Node(size_t)> ValueOf);
  bool launchWithConfig(const clang::FunctionDecl *Callee, Arguments Args,
                        const Expr *Call);

  // Calls.cpp
  /// Emits the call; its result, or the address it refers to, goes to Result.
  void call(const clang::CallExpr *Call, const Node &Result);
  /// The paths on which a call of CUDA fails are not followed.
  void assumeSuccess(const clang::FunctionDecl *Callee, const Node &Result);
  bool callTable(llvm::StringRef Name, const clang::FunctionDecl *Callee,
                 Arguments Args, const Expr *Call, const Node &Result);
  void callRow(const api::Function &Row, llvm::StringRef Name, Site At,
               Node Result, std::vector<Node> Args);
  void callCode(Node Call, const clang::FunctionDecl *Callee, Arguments Args,
                const api::Signature *Row = nullptr);
  Node argument(const Expr *Arg, const clang::FunctionDecl *Callee,
                unsigned Position);
  void construct(const Node &Target, const clang::CXXConstructExpr *Construct,
                 llvm::StringRef Label, Site At);
  Node allocate(const clang::CXXNewExpr *New);

  // Targets.cpp
  /// Null unless it is known before the program runs.
  const clang::FunctionDecl *calleeOf(const clang::CallExpr *Call);
  Node functionAddress(const clang::FunctionDecl *Function, Site At);
  std::optional<Node> rowAddress(llvm::StringRef Name, Site At);
  /// A loader declares each call as a pointer, under the call's own name.
  Node pointerTarget(const Expr *Callee);
  /// For std::invoke of a function, or of a pointer to one.
  bool invoke(const Expr *Target, Arguments Args, const Expr *Call,
              const Node &Result);
  /// False unless \p Name finds a function by a string, as dlsym does.
  bool callLoader(llvm::StringRef Name, Arguments Args, const Node &Result);

  // Annotations.cpp
  /// Holds \p Value to what is \p Said of it. A size is that of \p Memory.
  void checkDeclared(Declared Said, llvm::StringRef Name, Site At, Node Memory,
                     Node Value);

  // DescribedObjects.cpp
  std::optional<Instance> instanceAt(Node Address, clang::QualType T);
  /// The object that \p E is or points to. If there is none, nothing is
  /// emitted.
  std::optional<Instance> instanceOf(const Expr *E);
  Node slot(const Instance &Object, std::optional<unsigned> Number);
  Node held(const Instance &Object, api::Meaning Means, Site At = {});
  Node dataOf(const Instance &Object, clang::QualType Pointee, Site At);
  void hold(const Instance &Object, api::Meaning Means, Node Value);
  /// Forgets at least the slots that are not about to be \p Given values.
  void renew(const Instance &Object, llvm::ArrayRef<api::Meaning> Given);
  Node describedField(const Instance &Object, const clang::FieldDecl *Field);
  /// The first element and the count of an array or a described container.
  std::optional<std::pair<Node, Node>> elements(const Node &Object,
                                                clang::QualType T, Site At);

  // DescribedCalls.cpp
  struct DescribedCall;
  /// False, with nothing emitted, unless a record says what \p Callee does.
  bool callDescribed(const clang::FunctionDecl *Callee,
                     const std::optional<Instance> &Object, Arguments Args,
                     const Expr *Call, const Node &Result,
                     llvm::StringRef Label = {});
  void readArguments(DescribedCall &C);
  /// For an element, \p Value is its address.
  void yield(const DescribedCall &C, api::Meaning Means, Node Value);
  void yieldData(DescribedCall &C);
  /// Allocates or adopts.
  void fill(DescribedCall &C, const Instance &Object);
  Node bytesOf(DescribedCall &C, clang::QualType Element);
  void allocateDescribed(DescribedCall &C);
  void transferDescribed(DescribedCall &C);
  void append(const Instance &Object, const Expr *Item);
  void makeOwned(const Instance &Owner, Arguments Args, const Expr *Call);

  // DamagedCalls.cpp
  void callDamaged(const Expr *Call, const Expr *Target, Arguments Args,
                   const Node &Result);
  /// A library's status, whichever overload was meant, or else a dependent
  /// type.
  clang::QualType typeOfDamaged(const clang::CallExpr *Call);
  bool callDamagedRow(llvm::ArrayRef<const clang::FunctionDecl *> Overloads,
                      Arguments Args, const Expr *Call, const Node &Result);
  /// An argument that has not been converted to the type that is \p Wanted.
  Node looseArgument(const Expr *Arg, clang::QualType Wanted);
  /// False unless \p Broken is what is left of a call to a known function.
  bool recoverCall(const clang::RecoveryExpr *Broken);
  /// GCC adds to a `void *` in C++ too.
  std::optional<Node> recoverVoidArithmetic(const clang::RecoveryExpr *Broken);
  /// Gives up on what is named in the text of \p Broken, but not in its parts.
  void forgetDroppedNames(const clang::RecoveryExpr *Broken);

  // StandardLibrary.cpp
  /// The answer of a library call that depends on types alone.
  std::optional<int64_t> libraryConstant(const Expr *E);
  bool callStandardFunction(const clang::FunctionDecl *Callee, Arguments Args,
                            const Expr *Call, const Node &Result);
  bool callMemoryFunction(llvm::StringRef Name, Arguments Args,
                          const Expr *Call);
  bool fillTuple(const Node &Target, clang::QualType T, Arguments Args);
  bool constructStandard(const Node &Target,
                         const clang::CXXConstructExpr *Construct);

  // Destructors.cpp
  /// The call of the user's destructor for the object at \p Target, if any.
  std::optional<Node> destruction(Node Target, clang::QualType T, Site At);
  void destroyAtExit(Node Target, clang::QualType T, Site At);
  void destroyPartsAtExit(const clang::CXXRecordDecl *Class);
  void deleteObject(const clang::CXXDeleteExpr *Delete);

  /// Whether what is being read lies too deep, which the function then records.
  bool isTooDeep() {
    F.IsCutShort |= Nesting >= limits::Nesting;
    return Nesting >= limits::Nesting;
  }
  // Spelling.cpp
  Site site(const clang::Stmt *S);
  /// The traits of SpellingTrait that follow from what is around \p E.
  unsigned surroundings(const Expr *E);

  llvm::StringRef label(const Expr *E);
  const ir::Type *type(clang::QualType T) { return Shared.type(T); }
  /// The type that \p E has in every instantiation, as far as that is known.
  clang::QualType typeOf(const Expr *E);

  ModuleBuilder &Shared;
  clang::ASTContext &Context;
  ir::Function &F;
  const clang::FunctionDecl *Source = nullptr;
  std::optional<clang::ParentMap> Parents;
  std::vector<Node> *Output;
  llvm::DenseMap<const clang::ValueDecl *, unsigned> Locals;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  /// The innermost statement, if it stands directly in braces.
  const clang::Stmt *Braced = nullptr;
  /// Where `this` points while a default member initializer is read.
  const Node *Aggregate = nullptr;
  /// How many constants' and defaults' definitions are being read.
  unsigned Inlined = 0;
  unsigned Nesting = 0;
};

} // namespace cudatidy::lowering

#endif
