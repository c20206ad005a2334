// Follows one process's log, and keeps the books of its memory and streams.
#ifndef CUDATIDY_CONFIRM_OBSERVED_REPLAY_H
#define CUDATIDY_CONFIRM_OBSERVED_REPLAY_H

#include "confirm/observed/Recording.h"

namespace cudatidy::observed {

/// Each member returns false or null if what it is told makes no sense.
class Replay {
public:
  explicit Replay(Process &Into);

  Stack *addStack(uint64_t Number);
  /// The next form: a call's name, its arguments, and where they point.
  bool define(llvm::StringRef Text);
  bool call(uint64_t Number, int Status);
  bool change(uint64_t Number);
  Stack *crash(bool Aborted, uint64_t Address);
  void leaveOutCalls() { Into.IsWhole = false; }

private:
  class Arguments;
  struct Form {
    llvm::StringRef Text;
    /// What it meant when Epoch had this value.
    Operation *Meaning = nullptr;
    uint64_t Epoch = 0;
  };
  using Books = std::map<uint64_t, Block *>;

  Operation *interpret(llvm::StringRef Text);
  /// Memory that no logged call made, of which there is one Block for each
  /// range.
  Block *untracked(const Block &Like);
  bool noteBlock(llvm::StringRef Word);
  Side pointerTo(uint64_t Address, const Operation &User);
  Side sideOf(const Arguments &Given, bool IsSource, const Operation &Op);
  Move moveOf(const Arguments &Given, const Operation &Op);
  void allocate(Operation &Op);
  void release(const Operation &Op);
  void queue(Step &New);

  Process &Into;
  std::vector<Form> Forms;
  std::vector<const Stack *> Stacks;
  /// Grows whenever memory is made or freed.
  uint64_t Epoch = 1, FirstContext = 0;
  Books Live, Freed, Arrays, FreedArrays;
  /// What the observer says of the addresses in the call that is being read.
  Books Told, Held;
  std::map<std::tuple<Block::PlaceType, uint64_t, uint64_t>, Block *> Untracked;
  /// By handle, and a thread's own stream by its thread too.
  std::map<std::pair<uint64_t, uint64_t>, unsigned> Streams;
  /// The capture of each stream, and of each event or graph.
  std::map<unsigned, unsigned> Capturing;
  std::map<uint64_t, unsigned> Captured;
  unsigned Captures = 0;
};

} // namespace cudatidy::observed

#endif
