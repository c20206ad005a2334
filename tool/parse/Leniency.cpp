#include "parse/Leniency.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cudatidy {

void Leniency::lexed(const Token &Next) {
  if (LaunchDepth || Next.is(tok::lesslessless))
    typeBracedDimension(Next);
  if (Next.is(tok::identifier))
    releaseBuiltin(Next);
  Previous = Next.getKind();
}

/// `kernel<<<1, {32, 8}>>>` gets a `dim3` before the brace.
void Leniency::typeBracedDimension(const Token &Next) {
  if (Next.is(tok::lesslessless)) {
    LaunchDepth = 1;
    LaunchArguments = 0;
  } else if (Next.isOneOf(tok::l_paren, tok::l_brace)) {
    ++LaunchDepth;
  } else if (Next.isOneOf(tok::r_paren, tok::r_brace)) {
    --LaunchDepth;
  } else if (Next.isOneOf(tok::greatergreatergreater, tok::semi)) {
    LaunchDepth = 0;
  }
  if (LaunchDepth != 1 || !Next.isOneOf(tok::lesslessless, tok::comma) ||
      ++LaunchArguments > 2)
    return;
  const SourceManager &Sources = Lexing.getSourceManager();
  std::optional<Token> Ahead =
      Lexer::findNextToken(Sources.getSpellingLoc(Next.getLocation()), Sources,
                           Lexing.getLangOpts());
  if (!Ahead || Ahead->isNot(tok::l_brace))
    return;
  auto Type = std::make_unique<Token[]>(1);
  Type[0].startToken();
  Type[0].setKind(tok::identifier);
  Type[0].setIdentifierInfo(Lexing.getIdentifierInfo("dim3"));
  Type[0].setLocation(Next.getLocation());
  Lexing.EnterTokenStream(std::move(Type), 1, /*DisableMacroExpansion=*/true,
                          /*IsReinject=*/false);
}

/// To GCC, `__rdtsc` and `_mm_pause` are names that a program may declare.
void Leniency::releaseBuiltin(const Token &Next) {
  IdentifierInfo &Name = *Next.getIdentifierInfo();
  if (Name.getBuiltinID() < Builtin::FirstTSBuiltin ||
      Lexing.getSourceManager().isInSystemHeader(Next.getLocation()))
    return;
  if (llvm::is_contained({tok::identifier, tok::kw_void, tok::kw_int,
                          tok::kw_long, tok::kw_unsigned},
                         Previous))
    Name.clearBuiltinID();
}

} // namespace cudatidy
