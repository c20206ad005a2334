#include "parse/Instances.h"
#include "api/Api.h"
#include "parse/Tokens.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cudatidy {
namespace {

constexpr unsigned MaxInstances = 32, MaxKernels = 8;

bool hasNumberArgument(const FunctionDecl *Instance) {
  const TemplateArgumentList *All = Instance->getTemplateSpecializationArgs();
  return All && llvm::any_of(All->asArray(), [](const TemplateArgument &Each) {
           return Each.getKind() == TemplateArgument::Integral;
         });
}

class InstanceLimit : public SemaConsumer {
  void InitializeSema(Sema &Given) override { Actions = &Given; }

  /// Clang has just put \p Instance on its list.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Instance) override {
    const FunctionDecl *Pattern = Instance->getTemplateInstantiationPattern();
    auto &Pending = Actions->PendingInstantiations;
    if (!Pattern || !hasNumberArgument(Instance) || Pending.empty() ||
        Pending.back().first != Instance ||
        Actions->SourceMgr.isInSystemHeader(Pattern->getLocation()))
      return;
    // With no body, one that takes a lambda would be an error.
    const unsigned Limit =
        Instance->hasAttr<CUDAGlobalAttr>() ? MaxKernels : MaxInstances;
    if (++Counts[Pattern] > Limit && isSpare(Pattern) &&
        !Actions->isExternalWithNoLinkageType(Instance))
      Pending.pop_back();
  }

  bool isSpare(const FunctionDecl *Pattern) {
    auto [Entry, IsNew] = Spare.try_emplace(Pattern, false);
    if (!IsNew || !Pattern->hasBody())
      return Entry->second;
    const SourceManager &Sources = Actions->SourceMgr;
    const std::string Text =
        Lexer::getSourceText(
            Sources.getExpansionRange(Pattern->getSourceRange()), Sources,
            Actions->getLangOpts())
            .str();
    return Entry->second =
               llvm::none_of(tokenize(Text), [](const RawToken &Word) {
                 return api::isKnownFunction(Word.Text) &&
                        api::isRelevantIdentifier(Word.Text);
               });
  }

  Sema *Actions = nullptr;
  llvm::DenseMap<const FunctionDecl *, unsigned> Counts;
  llvm::DenseMap<const FunctionDecl *, bool> Spare;
};

} // namespace

std::unique_ptr<ASTConsumer> limitInstances() {
  return std::make_unique<InstanceLimit>();
}

} // namespace cudatidy
