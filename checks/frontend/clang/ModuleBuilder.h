// The parts of a module that functions share: files, types, globals, keys.
#ifndef CUDATIDY_FRONTEND_CLANG_MODULEBUILDER_H
#define CUDATIDY_FRONTEND_CLANG_MODULEBUILDER_H

#include "frontend/clang/Damage.h"
#include "ir/Module.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::lowering {

/// The standard classes that are modelled in place of their code.
enum class Standard : uint8_t { None, Vector, SmartPointer, Array, Tuple };
Standard standardKind(const clang::RecordDecl *Record);

/// The unit that `[[clang::annotate("cuda-tidy:bytes")]]` and its kin declare.
api::Unit annotatedUnit(const clang::Decl *D);

class ModuleBuilder {
public:
  ModuleBuilder(clang::ASTContext &Context, ir::Module &M);

  Site site(clang::SourceRange Range);
  /// In a system header or a GPU toolkit's, however that was included.
  bool isLibrary(const clang::Decl *D);
  const ir::Type *type(clang::QualType T);
  const ir::Type *type(const clang::RecordDecl *Record);
  unsigned global(const clang::VarDecl *Var);
  llvm::StringRef key(const clang::FunctionDecl *F);
  /// The name that a virtual method shares with all its overriders.
  llvm::StringRef slot(const clang::CXXMethodDecl *Method);
  llvm::StringRef name(const clang::NamedDecl *D);
  /// Queues the function's definition, if the user wrote one.
  void require(const clang::FunctionDecl *F);

  clang::ASTContext &Context;
  ir::Module &M;
  Damage Errors;
  /// Functions, and globals with a first value; it grows as it is lowered.
  llvm::SetVector<const clang::Decl *> Queue;
  /// Template patterns of which some instance has no body, and has one.
  llvm::SetVector<const clang::FunctionDecl *> Unused, Instantiated;
  std::vector<llvm::StringRef> Dropped;

private:
  const SourceFile *file(clang::FileID Id);
  bool isToolkitFile(clang::FileID Id);
  void describeRecord(const clang::RecordDecl *Record, ir::Type &T);
  void describeMethods(const clang::CXXRecordDecl *Class, ir::Type &T);
  std::string uniqueSuffix(const clang::NamedDecl *D);

  const clang::SourceManager &Sources;
  clang::PrintingPolicy Policy;
  llvm::DenseMap<clang::FileID, const SourceFile *> Files;
  llvm::DenseMap<clang::FileID, bool> ToolkitFiles;
  llvm::DenseMap<const clang::Type *, const ir::Type *> Types;
  llvm::DenseMap<std::pair<const ir::Type *, const clang::Decl *>,
                 const ir::Type *>
      PointerTypes;
  llvm::DenseMap<const clang::Decl *, unsigned> Globals;
  llvm::DenseMap<const clang::Decl *, llvm::StringRef> Keys;
  unsigned UniqueNames = 0;
};

} // namespace cudatidy::lowering

#endif
