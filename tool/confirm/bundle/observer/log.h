// One process's log. It is a mapped file, so a crash loses none of it.
#ifndef OBSERVER_LOG_H
#define OBSERVER_LOG_H

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <string>
#include <string_view>
#include <sys/mman.h>
#include <unistd.h>

namespace observer {

/// Every number in the log is hexadecimal.
inline void appendNumber(std::string &Text, uint64_t Number) {
  char Digits[16];
  Text.append(Digits, std::to_chars(Digits, Digits + 16, Number, 16).ptr);
}

class Log {
public:
  bool open(const std::string &Folder) {
    std::string Path = Folder + "/log.XXXXXX";
    File = mkostemp(Path.data(), O_CLOEXEC);
    void *Mapped =
        mmap(nullptr, Capacity, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
    Text = Mapped == MAP_FAILED ? nullptr : static_cast<char *>(Mapped);
    return Text;
  }

  size_t size() const { return Used; }
  bool isFull() const { return IsFull; }

  /// Returns the end of what was written, or null once there is no more room.
  char *write(std::string_view Line) {
    constexpr std::string_view Cut = "full\n";
    if (IsFull)
      return nullptr;
    // A store into a hole would kill the program if the disk were full.
    while (Used + Line.size() + Cut.size() > Reserved) {
      if (Reserved == Capacity || posix_fallocate(File, Reserved, Step)) {
        if (Reserved)
          memcpy(Text + Used, Cut.data(), Cut.size());
        IsFull = true;
        return nullptr;
      }
      Reserved += Step;
    }
    memcpy(Text + Used, Line.data(), Line.size());
    return Text + (Used += Line.size());
  }

private:
  static constexpr size_t Step = 256 << 10, Capacity = 128 << 20;

  int File = -1;
  char *Text = nullptr;
  size_t Used = 0, Reserved = 0;
  bool IsFull = false;
};

} // namespace observer

#endif
