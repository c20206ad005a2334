// Clang's errors, less those that nvcc would not give and that lose no code.
#ifndef CUDATIDY_PARSE_ERRORLOG_H
#define CUDATIDY_PARSE_ERRORLOG_H

#include "parse/Job.h"
#include "clang/Basic/Diagnostic.h"

namespace cudatidy {

class ErrorLog : public clang::DiagnosticConsumer {
public:
  explicit ErrorLog(Parsed &Result) : Result(Result) {}
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  Parsed &Result;
  /// A header is missing, and a name that it must have declared was used.
  bool LacksNames = false;
};

} // namespace cudatidy

#endif
