// Call stacks, each unwound once and then known by its return addresses.
#ifndef OBSERVER_STACKS_H
#define OBSERVER_STACKS_H

#include "log.h"
#include "objects.h"
#include <climits>
#include <cstdio>
#include <map>
#include <unordered_map>
#include <unwind.h>
#include <vector>

namespace observer {

struct Backtrace {
  static constexpr unsigned Deepest = 48;
  /// An address within each frame's call, and where that frame begins.
  uintptr_t Calls[Deepest], Frames[Deepest];
  unsigned Depth = 0;

  void unwind() {
    _Unwind_Backtrace(
        [](_Unwind_Context *Frame, void *Self) {
          auto &B = *static_cast<Backtrace *>(Self);
          int IsExact = 0;
          uintptr_t Next = _Unwind_GetIPInfo(Frame, &IsExact);
          if (!Next)
            return _URC_END_OF_STACK;
          B.Calls[B.Depth] = Next - !IsExact;
          B.Frames[B.Depth] = _Unwind_GetCFA(Frame);
          return ++B.Depth == Deepest ? _URC_END_OF_STACK : _URC_NO_REASON;
        },
        this);
  }
};

class Stacks {
public:
  explicit Stacks(Log &Out) : Out(Out) {
    if (readlink("/proc/self/exe", Program, sizeof Program - 1) < 0)
      Program[0] = '?';
  }

  /// The number of the stack above \p Top, an address in the caller's frame.
  unsigned current(uintptr_t Top) {
    std::vector<Known> &Alike = ByTop[Top];
    for (Known &Each : Alike)
      if (Each.isCurrent())
        return Each.Number;
    Backtrace B;
    B.unwind();
    auto [Found, IsNew] = Numbers.try_emplace(
        std::vector<uintptr_t>(B.Calls, B.Calls + B.Depth), Numbers.size());
    if (IsNew)
      describe(B, "stack", Found->second);
    if (Known New{Found->second, {}}; New.findSlots(B, Top)) {
      if (Alike.size() == MostAlike)
        Alike.clear();
      Alike.push_back(std::move(New));
    }
    return Found->second;
  }

  /// Allocates nothing, since a crash may have broken the heap.
  void describe(const Backtrace &B, const char *Keyword, uint64_t Number) {
    char Line[PATH_MAX + 64];
    Out.write({Line, size_t(sprintf(Line, "%s %lx\n", Keyword, Number))});
    for (unsigned I = 0; I < B.Depth; ++I) {
      auto [Object, Offset] = placeOf(B.Calls[I]);
      if (!Object || strchr(Object, '\n') || strlen(Object) >= PATH_MAX)
        continue;
      // The script that reads the log may have another working folder.
      char Whole[PATH_MAX];
      if (!*Object)
        Object = Program;
      else if (*Object != '/' && realpath(Object, Whole))
        Object = Whole;
      Out.write(
          {Line, size_t(sprintf(Line, "frame %lx %s\n", Offset, Object))});
    }
  }

private:
  static constexpr size_t MostAlike = 64;

  struct Known {
    unsigned Number;
    /// Where each return address is kept, and its value.
    std::vector<std::pair<const uintptr_t *, uintptr_t>> Slots;

    bool isCurrent() const {
      for (auto [Slot, Value] : Slots)
        if (*Slot != Value)
          return false;
      return true;
    }

    /// On x86 a call leaves its return address just below the caller's frame.
    /// Elsewhere this fails, and each call is unwound.
    bool findSlots(const Backtrace &B, uintptr_t Top) {
      for (unsigned I = 0; I < B.Depth; ++I) {
        if (B.Frames[I] <= Top)
          continue;
        const auto *Slot = reinterpret_cast<uintptr_t *>(B.Frames[I]) - 1;
        if (*Slot != B.Calls[I] + 1)
          return false;
        Slots.emplace_back(Slot, *Slot);
      }
      return !Slots.empty();
    }
  };

  Log &Out;
  char Program[PATH_MAX] = {};
  std::unordered_map<uintptr_t, std::vector<Known>> ByTop;
  std::map<std::vector<uintptr_t>, unsigned> Numbers;
};

} // namespace observer

#endif
