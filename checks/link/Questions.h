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
    /// What does the name mean in the module Detail, and is it a function?
    Meaning,
    IsDefined,
    /// Is the module in the program?
    Member,
    /// Which functions write the class, in which module is the first, and does
    /// any reach CUDA?
    FieldWriters,
    FirstWriter,
    MeetsCuda,
    /// Which write the global?
    GlobalWriters,
    /// What is the function with that Id, and what do the Sizers say of it?
    EntryPoint,
    Sizes,
    /// Do the writers agree on nothing at the offset in Detail? FieldFacts
    /// answers these, which may take long.
    ClassSilence,
    GlobalSilence,
  };

  KindType Kind = Meaning;
  /// A module, a name or a class is given as a nameHash().
  uint64_t Detail = 0, Subject = 0;

  bool isOfSilence() const { return Kind >= ClassSilence; }
};

template <class Archive> void fields(Archive &A, Question &Q) {
  A(Q.Kind, Q.Detail, Q.Subject);
}

/// Some questions, by their numbers.
using Footprint = llvm::BitVector;

class Questions {
public:
  unsigned number(const Question &Q) {
    auto [Entry, IsNew] =
        Numbers.try_emplace({Q.Subject, Q.Detail, Q.Kind}, All.size());
    if (IsNew)
      All.push_back(Q);
    return Entry->second;
  }
  size_t size() const { return All.size(); }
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
  llvm::DenseMap<std::tuple<uint64_t, uint64_t, uint8_t>, unsigned> Numbers;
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
