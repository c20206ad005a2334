#include "tidy/Review.h"
#include "diagnose/Check.h"
#include "tidy/NoLint.h"

using llvm::StringRef;

namespace cudatidy {

Host HostProgram;

/// clang-tidy itself heeds only the comments at a warning's own place.
static bool isSilencedInWrapper(const Finding &F, const ir::Module &M) {
  return llvm::any_of(M.Files, [&](const SourceFile &File) {
    return File.Path == F.InWrapper.At.Path &&
           isSuppressed(File.Text, F.InWrapper.At.Offset, F.Check);
  });
}

Verdict Review::judge(const Lowered &Own,
                      llvm::ArrayRef<const ir::Module *> Group,
                      std::string &Ledger) const {
  Verdict Result{{}, Own.HasErrors ? "it has errors" : "", Own.FalselyAccused};
  if (!Own.Module)
    return Result;
  Settings Config;
  Config.IsEnabled = [&](StringRef Check, StringRef) {
    return Checks.count(Check);
  };
  Config.Option = [&](StringRef Check, StringRef Option,
                      StringRef) -> std::optional<int64_t> {
    if (auto Found = Checks.find(Check); Found != Checks.end())
      if (auto Value = Found->second.find(Option.str());
          Value != Found->second.end())
        return Value->second;
    return std::nullopt;
  };
  Config.Ledger = Ledger;
  Report Found = check(Group, Config);
  Ledger = std::move(Found.Ledger);
  for (Finding &Each : Found.Findings)
    if (llvm::none_of(Group, [&](const ir::Module *M) {
          return isSilencedInWrapper(Each, *M);
        }))
      Result.Findings.push_back(std::move(Each));
  for (const auto &[In, Why] : Found.Unfinished)
    if (In == Own.Module->Path)
      Result.WhyPartial = Why;
  return Result;
}

} // namespace cudatidy
