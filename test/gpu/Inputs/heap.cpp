// The observer finds the size of each of the C library's blocks, in any thread.
#include "memory.h"
#include <atomic>
#include <thread>
#include <vector>

static std::atomic<unsigned> Wrong;

static void measure() {
  observer::Memory Books;
  std::vector<void *> All;
  for (size_t Bytes : {24, 100, 800, 6400, 100000, 4000000}) {
    const auto Address = uint64_t(All.emplace_back(malloc(Bytes)));
    const observer::Block Found = Books.askHost(Address);
    const size_t Rounding = Found.is("pages") ? 4096 + 16 : 16;
    if (Found.Base != Address || Found.Bytes - Bytes >= Rounding) {
      printf("%zu bytes were taken for %zu\n", Bytes, size_t(Found.Bytes));
      ++Wrong;
    }
  }
}

int main() {
  free(malloc(1));
  measure();
  std::thread(measure).join();
  return Wrong != 0;
}
