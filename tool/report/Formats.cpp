#include "report/Formats.h"

namespace cudatidy {

llvm::ArrayRef<Format> formats() {
  static const Format All[] = {
      {"text", printText},     {"json", printJson},     {"sarif", printSarif},
      {"github", printGitHub}, {"gitlab", printGitLab},
  };
  return All;
}

llvm::StringRef severityName(Severity Level) {
  static constexpr llvm::StringLiteral Names[] = {"note", "warning", "error"};
  return Names[size_t(Level)];
}

} // namespace cudatidy
