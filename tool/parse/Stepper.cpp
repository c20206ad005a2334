#include "parse/Stepper.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {

static constexpr size_t RestingPlaces = 2048;

std::string Stepper::rootText() {
  // The parser would take all on one line as one.
  return llvm::join(std::vector<StringRef>(RestingPlaces, ";"), "\n");
}

Stepper::Stepper(CompilerInstance &Compiler)
    : Compiler(Compiler), Sources(Compiler.getSourceManager()),
      Root(Sources.getMainFileID()) {
  Compiler.createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
  Reader.emplace(Compiler.getPreprocessor(), Compiler.getSema(),
                 bool(Compiler.getFrontendOpts().SkipFunctionBodies));
  Compiler.getPreprocessor().EnterMainSourceFile();
  if (ExternalASTSource *Prelude = Compiler.getASTContext().getExternalSource())
    Prelude->StartTranslationUnit(&Compiler.getASTConsumer());
  Reader->Initialize();
  Compiler.getSema().ActOnStartOfTranslationUnit();
  runToRest();
}

/// The parser holds one token of the root, so a new file begins after that.
bool Stepper::runToRest() {
  auto IsInRoot = [&] {
    return Sources.getFileID(Reader->getCurToken().getLocation()) == Root;
  };
  // The second pass spends a token at which the parser may have looked ahead.
  for (int Pass = 0; Pass < 2; ++Pass)
    do
      IsAtEnd = IsAtEnd || Reader->ParseTopLevelDecl();
    while (!IsAtEnd && !IsInRoot());
  IsAtEnd |= Reader->getCurToken().is(tok::eof);
  return !IsAtEnd;
}

bool Stepper::parse(StringRef Text) {
  if (IsAtEnd)
    return false;
  const SourceLocation At = Reader->getCurToken().getLocation();
  Compiler.getPreprocessor().EnterSourceFile(
      Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Text),
                           SrcMgr::C_User, 0, 0, At),
      /*Dir=*/nullptr, At);
  return runToRest();
}

void Stepper::skipOnce(StringRef Path) {
  class Reopener : public PPCallbacks {
  public:
    Reopener(HeaderSearch &Headers, FileEntryRef File)
        : Headers(Headers), File(File) {}
    void FileSkipped(const FileEntryRef &Skipped, const Token &,
                     SrcMgr::CharacteristicKind) override {
      if (File && Skipped == *File)
        Headers.getFileInfo(*std::exchange(File, std::nullopt)).isPragmaOnce =
            false;
    }

  private:
    HeaderSearch &Headers;
    OptionalFileEntryRef File;
  };
  Preprocessor &Lexing = Compiler.getPreprocessor();
  HeaderSearch &Headers = Lexing.getHeaderSearchInfo();
  OptionalFileEntryRef File =
      Compiler.getFileManager().getOptionalFileRef(Path);
  if (!File || Headers.getFileInfo(*File).isPragmaOnce)
    return;
  Headers.MarkFileIncludeOnce(*File);
  Lexing.addPPCallbacks(std::make_unique<Reopener>(Headers, *File));
}

bool Stepper::finishWith(StringRef Path) {
  OptionalFileEntryRef File =
      Compiler.getFileManager().getOptionalFileRef(Path, /*OpenFile=*/true);
  if (IsAtEnd || !File)
    return false;
  const SourceLocation At = Reader->getCurToken().getLocation();
  const FileID Main = Sources.createFileID(*File, At, SrcMgr::C_User);
  Sources.setMainFileID(Main);
  Compiler.getPreprocessor().markIncluded(*File);
  if (Compiler.getPreprocessor().EnterSourceFile(Main, /*Dir=*/nullptr, At) ||
      !runToRest())
    return false;
  Compiler.getSema().ActOnEndOfTranslationUnit();
  Compiler.getASTConsumer().HandleTranslationUnit(Compiler.getASTContext());
  return true;
}

} // namespace cudatidy
