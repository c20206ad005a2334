// Clang's types as sizes and fields.
#include "frontend/clang/Compat.h"
#include "frontend/clang/ModuleBuilder.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudatidy::lowering {

// The room for a field whose size depends on a template parameter.
constexpr unsigned DependentFieldBytes = 64;

/// The element types of a pair or a tuple, unless one is a reference.
static llvm::SmallVector<QualType, 4> tupleTypes(const RecordDecl *Record) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record);
  if (!Instance ||
      (Record->getName() != "pair" && Record->getName() != "tuple"))
    return {};
  llvm::ArrayRef<TemplateArgument> Arguments =
      Instance->getTemplateArgs().asArray();
  if (Arguments.size() == 1 && Arguments[0].getKind() == TemplateArgument::Pack)
    Arguments = Arguments[0].pack_elements();
  llvm::SmallVector<QualType, 4> Types;
  for (const TemplateArgument &Each : Arguments) {
    if (Each.getKind() != TemplateArgument::Type ||
        Each.getAsType()->isReferenceType())
      return {};
    Types.push_back(Each.getAsType());
  }
  return Types;
}

bool isTuple(const RecordDecl *Record) {
  return Record && Record->getIdentifier() && Record->isInStdNamespace() &&
         !tupleTypes(Record).empty();
}

const ir::Type *ModuleBuilder::type(const RecordDecl *Record) {
  return type(compat::typeOfRecord(Context, Record));
}

const ir::Type *ModuleBuilder::type(QualType Written) {
  if (Written.isNull() || isOpaque(Written))
    return type(Context.VoidTy);
  for (const auto *Alias = Written->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == "CUdeviceptr")
      return type(Context.VoidPtrTy);
  if (Written->isPointerType() || Written->isReferenceType()) {
    // The pointee's typedefs matter, so a pointer is known by its pointee.
    const ir::Type *Pointee = type(Written->getPointeeType());
    const auto *Alias = Written->getPointeeType()->getAs<TypedefType>();
    // A library's `value_type` means nothing to the user.
    if (Alias && Alias->getDecl()->isCXXClassMember() &&
        isLibrary(Alias->getDecl()))
      Alias = nullptr;
    const ir::Type *&Known =
        PointerTypes[{Pointee, Alias ? Alias->getDecl() : nullptr}];
    if (!Known) {
      ir::Type &T = M.Types.emplace_back();
      T.Kind = ir::Type::Pointer;
      T.Size = Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity();
      T.Name = M.save((Pointee->Name + " *").str());
      T.Element = Pointee;
      if (Alias)
        T.PointeeAlias = name(Alias->getDecl());
      Known = &T;
    }
    return Known;
  }

  QualType Plain = Written.getCanonicalType().getUnqualifiedType();
  if (const ir::Type *Known = Types.lookup(Plain.getTypePtr()))
    return Known;
  ir::Type &T = M.Types.emplace_back();
  Types[Plain.getTypePtr()] = &T;
  T.Name =
      M.save((Plain->isDependentType() ? Written.getUnqualifiedType() : Plain)
                 .getAsString(Policy));
  const RecordDecl *Innermost =
      Plain->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (Innermost && Innermost->isInvalidDecl())
    return &T;
  // A stand-in's objects need room for their slots, though sizeof is unknown.
  const Described *Class = Library.classOf(Plain);
  bool IsStandIn = Class && Class->IsStandIn;
  if (IsStandIn)
    T.Name = M.save(Class->Record->Name);
  if (!Plain->isDependentType() && !Plain->isIncompleteType() &&
      !Plain->isFunctionType() && !Plain->isPlaceholderType() &&
      !Plain->isUndeducedType() && !Plain->containsErrors() &&
      Plain->isConstantSizeType() && (IsStandIn || !Errors.hidesSize(Plain)))
    if (int64_t Bytes = Context.getTypeSizeInChars(Plain).getQuantity();
        Bytes <= limits::TypeBytes)
      T.Size = Bytes;

  T.IsFloating = Plain->isFloatingType();
  if (Plain->isIntegralOrEnumerationType()) {
    T.Kind = ir::Type::Integer;
    T.IsSigned = Plain->isSignedIntegerOrEnumerationType();
  } else if (Plain->isNullPtrType()) {
    T.Kind = ir::Type::Pointer;
    T.Element = type(Context.VoidTy);
  } else if (const ArrayType *Array = Context.getAsArrayType(Written)) {
    T.Kind = ir::Type::Array;
    T.Element = type(Array->getElementType());
  } else if (const RecordDecl *Record = Plain->getAsRecordDecl()) {
    describeRecord(Record, T);
  }
  return &T;
}

void ModuleBuilder::describeRecord(const RecordDecl *Record, ir::Type &T) {
  T.Kind = ir::Type::Record;
  const Described *Known = Library.classOf(Record);
  if (Known && !Known->Record->IsInline)
    return describeSlots(*Known, T);
  if (isTuple(Record) && Record->getName() == "tuple") {
    // Nothing sees a tuple's real layout, so one without padding will do.
    unsigned Offset = 0;
    for (QualType Each : tupleTypes(Record)) {
      const ir::Type *Of = type(Each);
      T.Fields.push_back(
          {"get()", std::exchange(Offset, Offset + Of->Size), Of});
    }
    return;
  }
  Record = Record->getDefinition();
  if (!Record || Record->isInvalidDecl() || Record->isBeingDefined())
    return;
  bool InLibrary = isLibrary(Record);
  // A program that loads the driver itself declares its structs too.
  if (std::string Tag = T.Name.substr(T.Name.rfind(' ') + 1).str() + "_st";
      !InLibrary && !api::findLayouts(Tag).empty())
    T.Name = M.save(Tag);
  if (InLibrary && Record->getIdentifier()) {
    if (Record->isInStdNamespace() && !Known && Record->getName() != "pair")
      return;
    // The API table knows it by its tag, which C would print with "struct".
    if (!isa<CXXRecordDecl>(Record))
      T.Name = name(Record);
  }

  const ASTRecordLayout *Layout =
      Record->isDependentType() ? nullptr : &Context.getASTRecordLayout(Record);
  std::vector<ir::Field> Fields;
  unsigned Next = 0;
  auto Place = [&](const ir::Type *Of) {
    return std::exchange(Next, Next + std::max(Of->Size, DependentFieldBytes));
  };
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      const ir::Type *Of = type(Base.getType());
      const CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl();
      unsigned Offset = !Layout ? Place(Of)
                        : Base.isVirtual()
                            ? Layout->getVBaseClassOffset(Parent).getQuantity()
                            : Layout->getBaseClassOffset(Parent).getQuantity();
      Fields.push_back({"", Offset, Of});
    }
  std::string Qualified = InLibrary ? Record->getQualifiedNameAsString() : "";
  for (const FieldDecl *Member : Record->fields()) {
    ir::Field F;
    F.Name = M.save(Member->getName());
    F.Of =
        declaredType(Member->isBitField() ? Context.VoidTy : Member->getType(),
                     annotationOf(Member));
    F.Offset = Layout ? Layout->getFieldOffset(Member->getFieldIndex()) / 8
                      : Place(F.Of);
    F.Declared = InLibrary ? api::unitOfField(Qualified, F.Name)
                           : annotationOf(Member).Unit;
    F.Private = Member->getAccess() == AS_private;
    Fields.push_back(F);
  }
  T.Fields = std::move(Fields);
  T.IsFloating =
      !T.Fields.empty() && llvm::all_of(T.Fields, [](const ir::Field &F) {
        return F.Of->IsFloating;
      });
  T.IsClosure = Record->isLambda();
  if (InLibrary)
    return;
  Site At = site(Record->getLocation());
  // Only other files need its offset, which an edit above it would change.
  const unsigned Position =
      At.path() == M.Path
          ? OwnRecords.try_emplace(At.Offset, OwnRecords.size()).first->second
          : At.Offset;
  T.Key =
      M.save((T.Name + "@" + At.path() + ":" + llvm::Twine(Position)).str());
  if (!Class)
    return;
  // What its fields hold is learned from all that may write them.
  for (const CXXMethodDecl *Method : Class->methods())
    if (Method->isUserProvided() && !Method->isConst())
      require(Method);
  if (Layout)
    describeMethods(Class, T);
}

void ModuleBuilder::describeMethods(const CXXRecordDecl *Class, ir::Type &T) {
  for (const CXXMethodDecl *Method : Class->methods())
    if (Method->isUserProvided() && !Method->isConst() && !Method->isStatic() &&
        !Method->isPureVirtual() && !isa<CXXDestructorDecl>(Method))
      T.Methods.push_back(key(Method));
  // A friend or a member template may write a private field out of sight.
  if (Class->hasFriends() || llvm::any_of(Class->decls(), [](const Decl *D) {
        return isa<FunctionTemplateDecl>(D);
      }))
    T.Methods.emplace_back("?");
  if (!Class->isPolymorphic())
    return;
  CXXFinalOverriderMap Overriders;
  Class->getFinalOverriders(Overriders);
  for (auto &[Method, BySubobject] : Overriders)
    if (BySubobject.size() == 1 && BySubobject.begin()->second.size() == 1) {
      const CXXMethodDecl *Final = BySubobject.begin()->second.front().Method;
      T.Virtuals.emplace_back(slot(Method), key(Final));
      require(Final);
    }
}

} // namespace cudatidy::lowering
