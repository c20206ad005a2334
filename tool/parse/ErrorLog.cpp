#include "parse/ErrorLog.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

static constexpr size_t MaxKeptErrors = 50;

static bool leavesCodeWhole(unsigned Id) {
  switch (Id) {
  case diag::err_ref_bad_target:
  case diag::err_ref_bad_target_global_initializer:
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_output_constraint:
  case diag::err_asm_unknown_register_name:
  // Where both targets are forced, a kernel that is declared twice gets this.
  case diag::err_attributes_are_not_compatible:
  case diag::err_cuda_device_exceptions:
  case diag::err_va_arg_in_device:
    return true;
  default:
    return false;
  }
}

static bool isNameClash(unsigned Id) {
  switch (Id) {
  case diag::err_ambiguous_reference:
  case diag::err_ovl_ambiguous_call:
  case diag::err_conflicting_types:
  case diag::err_redefinition:
  case diag::err_redefinition_different_kind:
  case diag::err_redefinition_different_type:
  case diag::err_redefinition_different_typedef:
  case diag::err_using_decl_conflict_reverse:
    return true;
  default:
    return false;
  }
}

static bool isTargetClash(unsigned Id) {
  switch (Id) {
  case diag::err_cuda_ovl_target:
  case diag::err_member_decl_does_not_match:
  case diag::note_cuda_ovl_candidate_target_mismatch:
  case diag::note_ovl_candidate_bad_target:
  case diag::note_implicit_member_target_infer_collision:
    return true;
  default:
    return false;
  }
}

static bool isUnknownName(unsigned Id) {
  switch (Id) {
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_var_use_suggest:
  case diag::err_unknown_typename:
  case diag::err_unknown_typename_suggest:
    return true;
  default:
    // Recovery.cpp gives the others.
    return Id >= diag::DIAG_UPPER_LIMIT;
  }
}

static bool isInFileWithCopies(const Diagnostic &Info) {
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return false;
  const SourceManager &Sources = Info.getSourceManager();
  SourceLocation At = Sources.getExpansionLoc(Info.getLocation());
  StringRef Text = Sources.getBufferData(Sources.getFileID(At));
  return !Sources.isInSystemHeader(At) &&
         (Text.contains("Memcpy") || Text.contains("Memset"));
}

static bool looksLikeKernelCode(StringRef Line) {
  for (StringRef Word :
       {"<<<", "<< <", "__global__", "__device__", "__shared__", "threadIdx",
        "blockIdx", "__syncthreads", "texture<"})
    if (Line.contains(Word))
      return true;
  return false;
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  // No other parse can make such a file whole, so one is only worth its time
  // for the sake of a copy.
  auto IsWorthRetry = [&] { return !LacksNames || isInFileWithCopies(Info); };
  if (!Result.TargetClash && isTargetClash(Info.getID()))
    Result.TargetClash = IsWorthRetry();
  if (Level < DiagnosticsEngine::Error)
    return;
  if (leavesCodeWhole(Info.getID())) {
    Result.ExcusedErrors = true;
    return;
  }
  ++Result.ErrorCount;
  LacksNames |= !Result.Missing.empty() && isUnknownName(Info.getID());
  if (!Result.NameClash && isNameClash(Info.getID()))
    Result.NameClash = IsWorthRetry();

  ParseError Error;
  if (Info.hasSourceManager() && Info.getLocation().isValid()) {
    const SourceManager &Sources = Info.getSourceManager();
    // After a missing header, that is the likelier cause.
    Result.NameClash |=
        Result.Missing.empty() && Sources.isInSystemHeader(Info.getLocation());
    auto [File, Offset] = Sources.getDecomposedExpansionLoc(Info.getLocation());
    if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
      Error = {realPath(Entry->getName()), Sources.getLineNumber(File, Offset),
               Sources.getColumnNumber(File, Offset), ""};
      if (!llvm::is_contained(Result.FilesWithErrors, Error.Path))
        Result.FilesWithErrors.push_back(Error.Path);
      if (Result.Errors.size() < MaxKeptErrors)
        Result.NeedsCuda |=
            looksLikeKernelCode(lineAt(Sources.getBufferData(File), Offset));
    }
  }
  if (Result.Errors.size() < MaxKeptErrors) {
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    // Clang presents each of our guesses as a correction of the spelling.
    Error.Message = Message.str().split("; did you mean").first.str();
    Result.Errors.push_back(std::move(Error));
  }
}

} // namespace cudatidy
