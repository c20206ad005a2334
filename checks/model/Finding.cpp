#include "model/Finding.h"

namespace cudatidy {

static std::pair<unsigned, unsigned> lineAndColumn(const SourceFile &File,
                                                   size_t Offset) {
  std::vector<unsigned> &Starts = File.LineStarts;
  llvm::StringRef Text = File.Text;
  if (Starts.empty())
    for (size_t At = 0; At <= Text.size(); ++At)
      if (At == 0 || Text[At - 1] == '\n' ||
          (Text[At - 1] == '\r' && !Text.substr(At).starts_with("\n")))
        Starts.push_back(At);
  auto Next = llvm::upper_bound(Starts, Offset);
  return {Next - Starts.begin(), Offset - Next[-1] + 1};
}

Place placeOf(const Site &At) {
  Place P;
  if (!At)
    return P;
  P.Path = At.File->Path;
  P.Offset = At.Offset;
  P.Length = At.Length;
  std::tie(P.Line, P.Column) = lineAndColumn(*At.File, At.Offset);
  std::tie(P.EndLine, P.EndColumn) = lineAndColumn(*At.File, At.end());
  return P;
}

} // namespace cudatidy
