// The parts of a module that functions share: files, types, globals, keys.
#ifndef CUDATIDY_FRONTEND_CLANG_MODULEBUILDER_H
#define CUDATIDY_FRONTEND_CLANG_MODULEBUILDER_H

#include "frontend/clang/Catalogue.h"
#include "frontend/clang/Damage.h"
#include "frontend/clang/Lower.h"
#include "ir/Module.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::lowering {

/// A std::pair or a std::tuple that holds no reference.
bool isTuple(const clang::RecordDecl *Record);

/// Whether a static variable gets its first value by a call.
bool runsCodeAtStart(const clang::VarDecl *Var);

/// What the user says of an integer's unit, or of where a pointer points.
struct Declared {
  api::Unit Unit = api::Unit::Unknown;
  api::Space Space = api::Space::Unknown;

  explicit operator bool() const {
    return Unit != api::Unit::Unknown || Space != api::Space::Unknown;
  }
};
/// By `[[clang::annotate("cuda-tidy:bytes")]]` and its kin.
Declared annotationOf(const clang::Decl *D);
Declared declaredBy(api::Term Said);

class ModuleBuilder {
public:
  ModuleBuilder(clang::ASTContext &Context, const api::Libraries &User,
                const DisabledText &Disabled, ir::Module &M,
                LoweringRemarks &Remarks);

  Site site(clang::SourceRange Range);
  /// In a system header or a GPU toolkit's, however that was included.
  bool isLibrary(const clang::Decl *D);
  const ir::Type *type(clang::QualType T);
  const ir::Type *type(const clang::RecordDecl *Record);
  const ir::Type *declaredType(clang::QualType T, Declared Said);
  /// Warns of annotations that look like ours, and are not.
  void vetAnnotations(const clang::Decl *D);
  unsigned global(const clang::VarDecl *Var);
  llvm::StringRef key(const clang::FunctionDecl *F);
  /// The name that a virtual method shares with all its overriders.
  llvm::StringRef slot(const clang::CXXMethodDecl *Method);
  llvm::StringRef name(const clang::NamedDecl *D);
  /// Queues the function's definition, if the user wrote one.
  void require(const clang::FunctionDecl *F);

  clang::ASTContext &Context;
  const DisabledText &Disabled;
  ir::Module &M;
  LoweringRemarks &Remarks;
  Damage Errors;
  Catalogue Library;
  /// Described classes whose objects only point to their slots.
  llvm::DenseSet<const ir::Type *> SharedSlots;
  /// Functions, and globals with a first value; it grows as it is lowered.
  llvm::SetVector<const clang::Decl *> Queue;
  /// Template patterns of which some instance has no body, and has one.
  llvm::SetVector<const clang::FunctionDecl *> Unused, Instantiated;

private:
  const SourceFile *file(clang::FileID Id);
  bool isToolkitFile(clang::FileID Id);
  void describeRecord(const clang::RecordDecl *Record, ir::Type &T);
  void describeSlots(const Described &Class, ir::Type &T);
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
  /// A number for each record of the main file, by its offset.
  llvm::DenseMap<unsigned, unsigned> OwnRecords;
};

} // namespace cudatidy::lowering

#endif
