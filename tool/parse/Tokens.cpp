#include "parse/Tokens.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace cudatidy {

static const clang::LangOptions &language() {
  static const clang::LangOptions Language = [] {
    clang::LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.Bool = Options.WChar = Options.CXXOperatorNames = true;
    Options.LineComment = Options.RawStringLiterals = Options.CUDA = true;
    return Options;
  }();
  return Language;
}

bool isKeyword(llvm::StringRef Name) {
  static const clang::IdentifierTable Keywords(language());
  auto Found = Keywords.find(Name);
  return Found != Keywords.end() &&
         Found->second->getTokenID() != clang::tok::identifier;
}

std::vector<RawToken> tokenize(llvm::StringRef Text) {
  clang::Lexer Lexer(clang::SourceLocation(), language(), Text.data(),
                     Text.data(), Text.data() + Text.size());
  std::vector<RawToken> Tokens;
  Tokens.reserve(Text.size() / 8);
  for (clang::Token Token;;) {
    Lexer.LexFromRawLexer(Token);
    if (Token.is(clang::tok::eof))
      return Tokens;
    Tokens.push_back(
        {{Lexer.getBufferLocation() - Token.getLength(), Token.getLength()},
         Token.is(clang::tok::raw_identifier),
         Token.isAtStartOfLine()});
  }
}

} // namespace cudatidy
