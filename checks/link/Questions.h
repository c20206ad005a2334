// What a run has asked about the program. While the answers stay the same, so
// does the run, whatever else is edited.
#ifndef CUDATIDY_LINK_QUESTIONS_H
#define CUDATIDY_LINK_QUESTIONS_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>
#include <vector>

namespace cudatidy::engine {

/// It holds no pointer, so it can be put to a later version of the program.
struct Question {
  enum KindType : uint8_t {
    /// What does the name mean in that module?
    Meaning,
    /// Which functions write the class, and do any of them reach CUDA?
    FieldWriters,
    MeetsCuda,
    /// Which write the global with that hash?
    GlobalWriters,
    /// What is the function with that Id, and what do the Sizers say of it?
    EntryPoint,
    Sizes,
  };

  KindType Kind = Meaning;
  unsigned Module = 0;
  uint64_t Subject = 0;
};

template <class Archive> void fields(Archive &A, Question &Q) {
  A(Q.Kind, Q.Module, Q.Subject);
}

/// Some questions, by their numbers.
using Footprint = llvm::BitVector;

class Questions {
public:
  unsigned number(const Question &Q) {
    auto [Entry, IsNew] =
        Numbers.try_emplace({Q.Subject, Q.Module << 8 | Q.Kind}, All.size());
    if (IsNew)
      All.push_back(Q);
    return Entry->second;
  }
  const Question &operator[](unsigned Number) const { return All[Number]; }

  void note(const Question &Q) {
    const unsigned Number = number(Q);
    if (Number >= Current.size())
      Current.resize(Number + 1);
    Current.set(Number);
  }
  /// For a result that is kept: whoever uses it asks what it asked.
  void note(const Footprint &Earlier) { Current |= Earlier; }
  /// What \p Work asks. That does not count for the work around it.
  Footprint watch(llvm::function_ref<void()> Work) {
    Footprint Outer = std::exchange(Current, {});
    Work();
    return std::exchange(Current, std::move(Outer));
  }

private:
  std::vector<Question> All;
  llvm::DenseMap<std::pair<uint64_t, unsigned>, unsigned> Numbers;
  Footprint Current;
};

/// Results that are worked out once, and shared by all entry points.
template <class Key, class Value> class Memo {
public:
  const Value &get(const Key &Of, Questions &Asked,
                   llvm::function_ref<void(Value &)> Fill) {
    auto [Entry, IsNew] = Known.try_emplace(Of);
    auto &[Result, Rests] = Entry->second;
    if (IsNew)
      Rests = Asked.watch([&, &Into = Result] { Fill(Into); });
    Asked.note(Rests);
    return Result;
  }

private:
  std::map<Key, std::pair<Value, Footprint>> Known;
};

} // namespace cudatidy::engine

#endif
