#include "frontend/clang/Damage.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::lowering {

void markGuessed(RecordDecl *Record) {
  Record->addAttr(AnnotateAttr::CreateImplicit(Record->getASTContext(),
                                               GuessedMark, nullptr, 0));
}

static bool isGuessed(const RecordDecl *Record) {
  return llvm::any_of(
      Record->specific_attrs<AnnotateAttr>(),
      [](const auto *Note) { return Note->getAnnotation() == GuessedMark; });
}

bool isOpaque(QualType T) {
  // Clang reads a typedef that it could not parse as int.
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->isInvalidDecl())
      return true;
  const RecordDecl *Record = T->getAsRecordDecl();
  return Record && Record->getLocation().isInvalid() && isGuessed(Record);
}

/// Clang also marks each use of a variable whose first value had an error,
/// though that variable is simply unknown.
bool isDamaged(const Stmt *S) {
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E || !E->containsErrors())
    return false;
  if (E->isTypeDependent() ||
      isa<RecoveryExpr, UnaryExprOrTypeTraitExpr, StmtExpr>(E))
    return true;
  return E->children().empty() ? !isa<DeclRefExpr>(E)
                               : llvm::any_of(E->children(), isDamaged);
}

bool onlyReads(BinaryOperatorKind Operator) {
  return BinaryOperator::isMultiplicativeOp(Operator) ||
         BinaryOperator::isAdditiveOp(Operator) ||
         BinaryOperator::isComparisonOp(Operator) || Operator == BO_Shl;
}

/// A type keeps only the value of a length or of a template's argument, so
/// those are looked at where they are written.
class Damage::Finder : public RecursiveASTVisitor<Finder> {
public:
  explicit Finder(Damage &Found) : Found(Found) {}

  bool shouldVisitTemplateInstantiations() const { return true; }

  bool VisitArrayTypeLoc(ArrayTypeLoc Array) {
    if (Found.hidesValue(Array.getSizeExpr()))
      Found.Arrays.insert(Array.getType().getCanonicalType().getTypePtr());
    return true;
  }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc Type) {
    for (unsigned I = 0; I < Type.getNumArgs(); ++I)
      note(Type.getType()->getAsRecordDecl(), Type.getArgLoc(I));
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *Name) {
    for (const TemplateArgumentLoc &Each : Name->template_arguments())
      note(Name->getDecl(), Each);
    return true;
  }

private:
  void note(const Decl *Instance, const TemplateArgumentLoc &Argument) {
    if (Instance &&
        Argument.getArgument().getKind() == TemplateArgument::Expression &&
        Found.hidesValue(Argument.getSourceExpression()))
      Found.Known[Instance->getCanonicalDecl()] = true;
  }

  Damage &Found;
};

Damage::Damage(ASTContext &Context)
    : Context(Context), HasErrors(Context.getDiagnostics().hasErrorOccurred()) {
  if (!HasErrors)
    return;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!Context.getSourceManager().isInSystemHeader(D->getLocation()))
      Finder(*this).TraverseDecl(D);
}

bool Damage::hidesSize(QualType T) {
  if (!HasErrors || T.isNull())
    return false;
  if (isOpaque(T))
    return true;
  if (const ArrayType *Array = Context.getAsArrayType(T))
    return Arrays.contains(
               T.getCanonicalType().getUnqualifiedType().getTypePtr()) ||
           hidesSize(Array->getElementType());
  return hides(T->getAsRecordDecl());
}

bool Damage::hidesValue(const Stmt *S) {
  if (!HasErrors || !S)
    return false;
  if (const auto *E = dyn_cast<Expr>(S); E && E->containsErrors())
    return true;
  if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(S))
    return hidesSize(Trait->getTypeOfArgument().getNonReferenceType());
  if (const auto *Offset = dyn_cast<OffsetOfExpr>(S))
    return hidesSize(Offset->getTypeSourceInfo()->getType());
  if (const auto *Argument = dyn_cast<SubstNonTypeTemplateParmExpr>(S))
    return hides(Argument->getAssociatedDecl());
  if (const auto *Name = dyn_cast<DeclRefExpr>(S))
    return hides(Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(S);
      Member && hides(Member->getMemberDecl()))
    return true;
  return llvm::any_of(S->children(),
                      [&](const Stmt *Child) { return hidesValue(Child); });
}

bool Damage::hides(const Decl *D) {
  if (!HasErrors || !D)
    return false;
  auto [Entry, IsNew] = Known.try_emplace(D->getCanonicalDecl(), false);
  if (!IsNew)
    return Entry->second;
  bool Hides = D->isInvalidDecl() || examine(D);
  return Known[D->getCanonicalDecl()] = Hides;
}

/// For `is_same<T, float>::value` and its kin, where T is opaque.
static bool isTraitOfOpaque(const VarDecl *Var) {
  const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(Var);
  return Instance && llvm::any_of(Instance->getTemplateArgs().asArray(),
                                  [](const TemplateArgument &Each) {
                                    return Each.getKind() == Each.Type &&
                                           isOpaque(Each.getAsType());
                                  });
}

bool Damage::examine(const Decl *D) {
  if (const auto *Var = dyn_cast<VarDecl>(D))
    return Var->getType().isConstQualified() &&
           (isTraitOfOpaque(Var) || hidesValue(Var->getAnyInitializer()));
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->isConstexpr() && hidesValue(Function->getBody());
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D)) {
    const Expr *Base = nullptr;
    for (const auto *Each :
         cast<EnumDecl>(D->getDeclContext())->enumerators()) {
      if (Each->getInitExpr())
        Base = Each->getInitExpr();
      if (Each == Enumerator)
        break;
    }
    return hidesValue(Base);
  }
  if (llvm::any_of(D->specific_attrs<AlignedAttr>(), [](const auto *Align) {
        return Align->isAlignmentErrorDependent();
      }))
    return true;
  if (const auto *Field = dyn_cast<FieldDecl>(D))
    return hidesSize(Field->getType());
  const auto *Record = dyn_cast<RecordDecl>(D);
  if (!Record || !(Record = Record->getDefinition()))
    return false;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  return isGuessed(Record) || Record->isInvalidDecl() ||
         llvm::any_of(Record->fields(),
                      [&](const FieldDecl *Field) { return hides(Field); }) ||
         (Class && llvm::any_of(Class->bases(), [&](const auto &Base) {
            return hidesSize(Base.getType());
          }));
}

} // namespace cudatidy::lowering
