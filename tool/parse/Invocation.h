// How Clang is run, for a file and for a prelude alike.
#ifndef CUDATIDY_PARSE_INVOCATION_H
#define CUDATIDY_PARSE_INVOCATION_H

#include "parse/Job.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace cudatidy {

/// Lowering never reads a system header's bodies, so they need not be parsed.
class BodySkipper : public clang::ASTConsumer {
  bool shouldSkipFunctionBody(clang::Decl *D) override;
};

/// Goes on after a missing header, and notes in \p Result what is read.
void tolerateAndLog(clang::CompilerInstance &Compiler, Parsed &Result);

/// Runs \p Action, if \p Adjust agrees to the invocation that the driver made.
void runClang(std::vector<std::string> Command,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
              std::unique_ptr<clang::FrontendAction> Action,
              llvm::function_ref<bool(clang::CompilerInvocation &)> Adjust,
              Parsed &Result);

void addInclude(std::vector<std::string> &Command, llvm::StringRef Header);
/// The command that parses all of the prelude.
std::vector<std::string> commandOf(const Prelude &Start);

} // namespace cudatidy

#endif
