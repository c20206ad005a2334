// Units and memory spaces that the user declares, in the source or in a record.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudatidy::lowering {

constexpr llvm::StringLiteral Prefix = "cuda-tidy:";

/// Empty if \p Word is not one of ours.
static Declared declaredBy(StringRef Word) {
  return {llvm::StringSwitch<api::Unit>(Word)
              .Case("bytes", api::Unit::Bytes)
              .Case("elements", api::Unit::Elements)
              .Case("pitch", api::Unit::Pitch)
              .Default(api::Unit::Unknown),
          api::spaceNamed(Word).value_or(api::Space::Unknown)};
}

Declared annotationOf(const Decl *D) {
  for (const auto *Note : D->specific_attrs<AnnotateAttr>())
    if (StringRef Word = Note->getAnnotation(); Word.consume_front(Prefix))
      if (Declared Said = declaredBy(Word))
        return Said;
  return {};
}

Declared declaredBy(api::Term Said) {
  return {api::unitOf(Said.Means), Said.Where};
}

void ModuleBuilder::vetAnnotations(const Decl *D) {
  for (const auto *Note : D->specific_attrs<AnnotateAttr>()) {
    StringRef Word = Note->getAnnotation();
    if (Note->isInherited() || !Word.consume_front(Prefix) || declaredBy(Word))
      continue;
    Remarks.Warnings.emplace_back(
        Sources.getExpansionLoc(Note->getLocation()),
        ("unknown annotation '" + Note->getAnnotation() +
         "'; expected bytes, elements, pitch, host, pinned, device or managed")
            .str());
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    for (const ParmVarDecl *Parameter : Function->parameters())
      vetAnnotations(Parameter);
}

const ir::Type *ModuleBuilder::declaredType(QualType Written, Declared Said) {
  const ir::Type *Plain = type(Written);
  if (!Said || !Plain->isScalar() || Written->isReferenceType())
    return Plain;
  ir::Type &T = M.Types.emplace_back(*Plain);
  T.Declared = Said.Unit;
  T.Into = Said.Space;
  return &T;
}

void FunctionBuilder::checkDeclared(Declared Said, StringRef Name, Site At,
                                    Node Memory, Node Value) {
  // Pinned and managed memory serve both sides.
  if (Said.Space == api::Space::Host || Said.Space == api::Space::Device)
    callRow(*api::findFunction(
                Said.Space == api::Space::Host ? "[[host]]" : "[[device]]", 1),
            Name, At, {}, {std::move(Value)});
  else if (Said.Unit != api::Unit::Unknown)
    callRow(*api::findFunction(Said.Unit == api::Unit::Bytes   ? "[[bytes]]"
                               : Said.Unit == api::Unit::Pitch ? "[[pitch]]"
                                                               : "[[elements]]",
                               2),
            Name, At, {}, {std::move(Memory), std::move(Value)});
}

} // namespace cudatidy::lowering
