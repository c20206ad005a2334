// Which memory an address lies in, by the driver's and the C library's books.
#ifndef OBSERVER_MEMORY_H
#define OBSERVER_MEMORY_H

#include "objects.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/uio.h>
#include <unistd.h>

namespace observer {

/// Null if the driver is too old to have it.
template <class Function> Function *driverFunction(const char *Name) {
  static void *Driver = dlopen("libcuda.so.1", RTLD_LAZY);
  return reinterpret_cast<Function *>(dlsym(Driver, Name));
}

struct Block {
  const char *Space = "host";
  /// Both 0 if they are not known.
  uint64_t Base = 0, Bytes = 0;

  bool is(const char *Name) const { return !strcmp(Space, Name); }
};

class Memory {
public:
  static bool mayBeAddress(uint64_t Word) {
    return Word >> 16 && !(Word >> 56);
  }

  /// All that CUDA does not know is "host".
  Block askDriver(uint64_t Address) const {
    CUpointer_attribute Asked[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    unsigned Type = 0, IsManaged = 0;
    Block Found;
    void *Answers[] = {&Type, &IsManaged, &Found.Base, &Found.Bytes};
    if (GetAttributes(4, Asked, Answers, Address) != CUDA_SUCCESS)
      return {"unknown"};
    if (!Type)
      return {};
    Found.Space = IsManaged                    ? "managed"
                  : Type == CU_MEMORYTYPE_HOST ? "pinned"
                                               : "device";
    return Found;
  }

  /// Slow, since it may walk the heap.
  Block askHost(uint64_t Address) {
    pthread_attr_t Thread;
    void *Stack = nullptr;
    size_t StackBytes = 0;
    if (!pthread_getattr_np(pthread_self(), &Thread)) {
      pthread_attr_getstack(&Thread, &Stack, &StackBytes);
      pthread_attr_destroy(&Thread);
    }
    if (Address - uint64_t(Stack) < StackBytes)
      return {"stack"};
    if (Address >= HeapStart && Address < uint64_t(sbrk(0)))
      return findChunk(Address, HeapStart, uint64_t(sbrk(0)));
    if (const PlaceInObject Place = placeOf(Address); Place.Path)
      return findVariable(Place, Address);
    // glibc gives a large block pages of its own, and marks it with bit 1.
    if (uint64_t Header[2];
        Address % 4096 == 16 && read(Address - 16, Header, 16) == 16 &&
        !Header[0] && Header[1] % 4096 == 2 && Header[1] > 65536)
      return {"pages", Address, Header[1] - 2 - 16};
    // Another thread's heap is aligned, and begins with a header and its arena.
    constexpr uint64_t HeapAlignment = 64 << 20, ArenaBytes = 2208;
    const uint64_t Heap = Address - Address % HeapAlignment;
    if (struct { uint64_t Arena, Previous, Bytes; } Header;
        read(Heap, &Header, sizeof Header) == sizeof Header &&
        Header.Arena - Heap <= 64 && !Header.Previous &&
        Header.Bytes <= HeapAlignment && Address - Heap < Header.Bytes)
      return findChunk(Address, Header.Arena + ArenaBytes, Heap + Header.Bytes);
    char Byte = 0;
    return {CanRead && !read(Address, &Byte, 1) ? "unmapped" : "host"};
  }

  /// Reads what it can, where a plain load might fault.
  static size_t read(uint64_t Address, void *To, size_t Bytes) {
    iovec Ours = {To, Bytes},
          Theirs = {reinterpret_cast<void *>(Address), Bytes};
    ssize_t Got = process_vm_readv(getpid(), &Ours, 1, &Theirs, 1, 0);
    return Got < 0 ? 0 : Got;
  }

private:
  static uint64_t findHeap() {
    uint64_t Start = UINT64_MAX;
    if (FILE *Maps = fopen("/proc/self/maps", "re")) {
      for (char Line[512];
           Start == UINT64_MAX && fgets(Line, sizeof Line, Maps);)
        if (strstr(Line, "[heap]"))
          Start = strtoull(Line, nullptr, 16);
      fclose(Maps);
    }
    return Start;
  }

  /// Its size is in the symbol table, which is in the file alone.
  static Block findVariable(PlaceInObject Place, uint64_t Address) {
    Block Found = {"static"};
    FILE *File = fopen(*Place.Path ? Place.Path : "/proc/self/exe", "re");
    if (!File)
      return Found;
    auto Read = [&](auto &Into) { return fread(&Into, sizeof Into, 1, File); };
    Elf64_Ehdr Header = {};
    Elf64_Shdr Section = {};
    if (Read(Header) && !fseek(File, long(Header.e_shoff), SEEK_SET))
      while (Header.e_shnum-- && Section.sh_type != SHT_SYMTAB && Read(Section))
        continue;
    Elf64_Sym Symbol = {};
    if (Section.sh_type == SHT_SYMTAB &&
        !fseek(File, long(Section.sh_offset), SEEK_SET))
      for (size_t Left = Section.sh_size / sizeof Symbol;
           Left-- && Read(Symbol);)
        if (const uint64_t Base = Address - Place.Offset + Symbol.st_value;
            ELF64_ST_TYPE(Symbol.st_info) == STT_OBJECT &&
            Address - Base < Symbol.st_size && Symbol.st_size > Found.Bytes)
          Found = {"static", Base, Symbol.st_size};
    fclose(File);
    return Found;
  }

  /// Follows glibc's chunks from the first, so data never passes for a header.
  /// Under another allocator the chain breaks at once.
  Block findChunk(uint64_t Address, uint64_t First, uint64_t End) {
    constexpr uint64_t PreviousInUse = 1, InThreadHeap = 4;
    uint64_t Begin = 0, Bytes = 0, Holder = 0;
    for (uint64_t Chunk = First;;) {
      if (Chunk + 16 > Begin + Bytes) {
        Begin = Chunk;
        if (!WindowsLeft || (Bytes = read(Begin, Window, sizeof Window)) < 16)
          return {};
        --WindowsLeft;
      }
      const uint64_t Header = Window[(Chunk - Begin) / 8 + 1];
      const uint64_t Size = Header & ~(PreviousInUse | InThreadHeap);
      if (Size < 32 || Size % 16 || Size > End - Chunk)
        return {};
      // The next header says whether a chunk is in use.
      if (Holder)
        return Header & PreviousInUse
                   ? Block{"heap", Holder + 16, Chunk - Holder - 8}
                   : Block();
      if (Address < Chunk + 16)
        return {};
      if (Address < Chunk + Size + 8)
        Holder = Chunk;
      Chunk += Size;
    }
  }

  decltype(cuPointerGetAttributes) *const GetAttributes =
      driverFunction<decltype(cuPointerGetAttributes)>(
          "cuPointerGetAttributes");
  const uint64_t HeapStart = findHeap();
  uint64_t Window[2048];
  const bool CanRead = read(uint64_t(&HeapStart), Window, 1);
  /// Bounds the time that all walks take together to a fraction of a second.
  unsigned WindowsLeft = 50000;
};

} // namespace observer

#endif
