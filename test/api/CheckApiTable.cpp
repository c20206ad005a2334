// usage: check-api-table HEADER [FLAG...]
//
// Holds each row of the API table against its declaration in HEADER: a
// parameter's type must suit its role, and its name must not contradict it.
#include "api/Api.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/raw_ostream.h"

using namespace clang;
using cudatidy::api::Role;
namespace api = cudatidy::api;

static bool isOneOf(Role Means, std::initializer_list<Role> Roles) {
  return llvm::is_contained(Roles, Means);
}

static bool typeSuits(Role Means, QualType T, bool IsList) {
  if (Means == Role::Skip || Means == Role::Required || Means == Role::Reserved)
    return true;
  if (Means == Role::Fields || Means == Role::Attributes) {
    const RecordDecl *Record =
        (T->isPointerType() ? T->getPointeeType() : T)->getAsRecordDecl();
    return Record && !api::findLayouts(Record->getName()).empty();
  }
  if (isOneOf(Means, {Role::Grid, Role::Block}))
    return T->isRecordType();
  if (isOneOf(Means, {Role::Dst, Role::Src}))
    return T->isPointerType() ||
           StringRef(T.getAsString()).contains("deviceptr");
  if (isOneOf(Means, {Role::DstArray, Role::SrcArray}))
    return T->isPointerType() && api::isArrayHandle(T->getPointeeType()
                                                        .getCanonicalType()
                                                        .getUnqualifiedType()
                                                        .getAsString());
  if (isOneOf(Means, {Role::DstHost, Role::SrcHost}) || Means >= Role::Node)
    return T->isPointerType();
  if (IsList && T->isPointerType())
    T = T->getPointeeType();
  return T->isIntegralOrEnumerationType();
}

static bool nameSuits(Role Means, StringRef Written) {
  std::string Lower = Written.lower();
  StringRef Name = Lower;
  bool IsSide = Means >= Role::Dst && Means <= Role::SrcZ;
  bool IsSource = (int(Means) - int(Role::Dst)) % 2;
  if (IsSide && Name.contains(IsSource ? "dst" : "src"))
    return false;
  if (Means == Role::Skip || Means == Role::Fields)
    return true;
  if (Name.ends_with("pitch") || Name.ends_with("pitchinbytes"))
    return isOneOf(Means, {Role::DstPitch, Role::SrcPitch, Role::OutPitch});
  if (Name.starts_with("width") || Name.starts_with("byte"))
    return isOneOf(Means, {Role::Width, Role::OutBytes});
  if (Name == "height" || Name == "depth" || Name == "kind")
    return Means == (Name == "height"  ? Role::Height
                     : Name == "depth" ? Role::Depth
                                       : Role::Kind);
  return !Name.contains("offset") ||
         (Means >= Role::DstX && Means <= Role::SrcZ);
}

static const FieldDecl *findField(const RecordDecl *Record, StringRef Path) {
  auto [First, Rest] = Path.split('.');
  for (const FieldDecl *Field : Record->fields()) {
    const RecordDecl *Inner = Field->getType()->getAsRecordDecl();
    if (Field->getName() == First)
      return Rest.empty() ? Field : Inner ? findField(Inner, Rest) : nullptr;
    if (Field->isAnonymousStructOrUnion())
      if (const FieldDecl *Found = findField(Inner, Path))
        return Found;
  }
  return nullptr;
}

namespace {
struct Tally {
  unsigned Functions = 0, Layouts = 0, Mismatches = 0;
  llvm::SetVector<const api::Length *> Lengths;

  void expect(bool Fits, StringRef Owner, StringRef Part) {
    if (Fits)
      return;
    ++Mismatches;
    llvm::outs() << "mismatch: " << Owner << ": " << Part << "\n";
  }

  /// A count must be an integer, and its memory a pointer or an address.
  void checkLengths(const FunctionDecl &F) {
    auto Find = [&](StringRef Name) -> const ParmVarDecl * {
      for (const ParmVarDecl *Each : F.parameters())
        if (!Name.empty() &&
            (Each->getName() == Name ||
             std::to_string(Each->getFunctionScopeIndex()) == Name))
          return Each;
      return nullptr;
    };
    for (const api::Length &Row : api::lengths()) {
      const ParmVarDecl *Memory = Find(Row.Memory), *Count = Find(Row.Count);
      if (!F.getIdentifier() || !F.getName().starts_with(Row.Prefix) ||
          !Count || (!Memory && !Row.Memory.empty()))
        continue;
      const ParmVarDecl *Datatype = Find(Row.Datatype);
      if (Count->getType()->isIntegerType() &&
          (!Memory || typeSuits(Role::Dst, Memory->getType(), false)) &&
          (Row.Datatype.empty() ||
           (Datatype && Datatype->getName().contains("type"))))
        Lengths.insert(&Row);
    }
  }

  void check(const FunctionDecl &F) {
    checkLengths(F);
    if (!F.getIdentifier() || !F.isFirstDecl() ||
        !api::isKnownFunction(F.getName()))
      return;
    const api::Function *Row = api::findFunction(F.getName(), F.getNumParams());
    expect(Row, F.getName(), "too few parameters");
    if (!Row)
      return;
    ++Functions;
    bool IsList = (Row->Traits & api::Batch) || Row->Does == api::Action::Bind;
    for (auto [Means, Parameter] : llvm::zip(Row->Roles, F.parameters()))
      expect(typeSuits(Means, Parameter->getType(), IsList) &&
                 nameSuits(Means, Parameter->getName()),
             F.getName(), Parameter->getName());
    if (Row->Traits & api::OnStream)
      expect(StringRef(F.parameters().back()->getType().getAsString())
                 .contains_insensitive("stream"),
             F.getName(), "the last parameter is no stream");
  }

  void check(const RecordDecl &Record) {
    for (const api::Layout *L : api::findLayouts(Record.getName())) {
      ++Layouts;
      for (const api::Member &M : L->Members) {
        const FieldDecl *Field = findField(&Record, M.Path);
        expect(Field && typeSuits(M.Means, Field->getType(), false) &&
                   nameSuits(M.Means, M.Path),
               Record.getName(), M.Path);
      }
      for (const api::Tag &Tag : L->Tags)
        expect(findField(&Record, Tag.Path), Record.getName(), Tag.Path);
    }
  }

  void check(const DeclContext &Scope) {
    for (const Decl *D : Scope.decls()) {
      if (const auto *F = dyn_cast<FunctionDecl>(D))
        check(*F);
      else if (const auto *Linkage = dyn_cast<LinkageSpecDecl>(D))
        check(static_cast<const DeclContext &>(*Linkage));
      else if (const auto *Record = dyn_cast<RecordDecl>(D);
               Record && Record->isCompleteDefinition())
        check(*Record);
    }
  }
};
} // namespace

int main(int Count, char **Arguments) {
  if (Count < 2)
    return 2;
  std::vector<std::string> Flags = {
      "-w", "-resource-dir=" CLANG_RESOURCE_FOLDER, "-include", Arguments[1]};
  Flags.insert(Flags.end(), Arguments + 2, Arguments + Count);
  std::unique_ptr<ASTUnit> Unit = tooling::buildASTFromCodeWithArgs("", Flags);
  if (!Unit || Unit->getDiagnostics().hasErrorOccurred())
    return 2;
  Tally Result;
  Result.check(static_cast<const DeclContext &>(
      *Unit->getASTContext().getTranslationUnitDecl()));
  llvm::outs() << Result.Functions << " functions and " << Result.Layouts
               << " layouts fit\n";
  for (const api::Length *Row : Result.Lengths)
    llvm::outs() << "length: " << Row->Prefix << " " << Row->Count << "\n";
  return Result.Mismatches != 0;
}
