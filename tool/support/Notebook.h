// Many small results about one project, which share an entry of the cache.
#ifndef CUDATIDY_SUPPORT_NOTEBOOK_H
#define CUDATIDY_SUPPORT_NOTEBOOK_H

#include "support/Cache.h"
#include "support/Pack.h"

namespace cudatidy {

class Notebook {
public:
  /// Until then it keeps nothing.
  void open(Cache &From, llvm::StringRef Project);
  void save();

  /// What \p Work gives for the \p Subject, whose \p Inputs have that hash.
  template <class Function>
  auto recall(uint64_t Subject, uint64_t Inputs, Function Work) {
    using Result = decltype(Work());
    if (!Store)
      return Work();
    if (auto Known = Notes.find(Subject);
        Known != Notes.end() && Known->second.Inputs == Inputs)
      if (std::optional<Result> Found = unpack<Result>(Known->second.Bytes)) {
        Known->second.IsUsed = true;
        return std::move(*Found);
      }
    Result Fresh = Work();
    Notes[Subject] = {Inputs, pack(Fresh), true};
    HasChanged = true;
    return Fresh;
  }

private:
  struct Note {
    uint64_t Inputs = 0;
    std::string Bytes;
    bool IsUsed = false;

    template <class Archive> friend void fields(Archive &A, Note &N) {
      A(N.Inputs, N.Bytes);
    }
  };

  Cache *Store = nullptr;
  std::string Key;
  llvm::DenseMap<uint64_t, Note> Notes;
  bool HasChanged = false;
};

} // namespace cudatidy

#endif
