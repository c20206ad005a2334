// Results as the user reads them, or as another program does.
#ifndef CUDATIDY_REPORT_FORMATS_H
#define CUDATIDY_REPORT_FORMATS_H

#include "run/Run.h"
#include "support/Text.h"
#include "llvm/Support/JSON.h"

namespace cudatidy {

struct Format {
  llvm::StringRef Name;
  void (*Print)(const Results &, llvm::raw_ostream &);
};

/// The values of --format. The first is the default.
llvm::ArrayRef<Format> formats();

/// `note`, `warning` or `error`, as in SARIF.
llvm::StringRef severityName(Severity Level);

/// In Clang's format, in colour if the stream has colours on.
void printFinding(const Finding &Found, const Results &All,
                  llvm::raw_ostream &Out);
void printText(const Results &All, llvm::raw_ostream &Out);
void printJson(const Results &All, llvm::raw_ostream &Out);
void printSarif(const Results &All, llvm::raw_ostream &Out);
void printGitHub(const Results &All, llvm::raw_ostream &Out);
void printGitLab(const Results &All, llvm::raw_ostream &Out);

/// \p Text with broken UTF-8 replaced.
llvm::json::Value jsonText(llvm::StringRef Text);

} // namespace cudatidy

#endif
