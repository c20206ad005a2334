// The ends of variables, members and what `delete` is given.
#include "frontend/clang/FunctionBuilder.h"

namespace cudatidy::lowering {

using namespace clang;

std::optional<Node> FunctionBuilder::destruction(Node Target, QualType T,
                                                 Site At) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl() ||
      T->isDependentType() || Class->hasTrivialDestructor() ||
      Shared.isLibrary(Class) || !Class->getDestructor())
    return std::nullopt;
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  Shared.require(Destructor);
  At.Editable = false;
  return with(make(Op::Call, type(Context.VoidTy), At, Node(), Node(),
                   std::move(Target)),
              0, Shared.key(Destructor));
}

void FunctionBuilder::destroyAtExit(Node Target, QualType T, Site At) {
  if (std::optional<Node> Call = destruction(std::move(Target), T, At))
    emit(make(Op::Defer, nullptr, {}, std::move(*Call)));
}

void FunctionBuilder::destroyPartsAtExit(const CXXRecordDecl *Class) {
  if (Class->isUnion())
    return;
  for (auto [Number, Base] : llvm::enumerate(Class->bases()))
    destroyAtExit(member(self(), Shared.type(Class), Number), Base.getType(),
                  F.At);
  for (const FieldDecl *Field : Class->fields())
    destroyAtExit(fieldAddress(self(), Field), Field->getType(), F.At);
}

void FunctionBuilder::deleteObject(const CXXDeleteExpr *Delete) {
  QualType T = typeOf(Delete->getArgument());
  Node Held = temporary(T);
  store(Held, type(T), value(Delete->getArgument()));
  const CXXRecordDecl *Class = T->getPointeeCXXRecordDecl();
  // Which destructors an array or an object of another class has is not known.
  if (Class && Class->hasDefinition() && !Delete->isArrayForm() &&
      !Class->isPolymorphic())
    if (std::optional<Node> Call =
            destruction(load(Held, T), T->getPointeeType(), site(Delete)))
      branch(load(Held, T), [&] { emit(std::move(*Call)); }, [] {});
  callRow(*api::findFunction("[[delete]]", 1), "delete", site(Delete), {},
          {load(Held, T)});
}

} // namespace cudatidy::lowering
