// The program and its shared libraries.
#ifndef OBSERVER_OBJECTS_H
#define OBSERVER_OBJECTS_H

#include <cstdint>
#include <link.h>

namespace observer {

struct PlaceInObject {
  /// Empty for the program itself, and null if no object has the address.
  const char *Path = nullptr;
  /// The address as the object's file has it.
  uintptr_t Offset = 0;
};

/// dladdr would wait for a thread that is loading a library, whose constructors
/// may call CUDA and so wait for the observer.
inline PlaceInObject placeOf(uintptr_t Address) {
  PlaceInObject Place = {nullptr, Address};
  dl_iterate_phdr(
      [](dl_phdr_info *Object, size_t, void *Asked) {
        auto &P = *static_cast<PlaceInObject *>(Asked);
        const uintptr_t Offset = P.Offset - Object->dlpi_addr;
        for (unsigned I = 0; I < Object->dlpi_phnum; ++I)
          if (const auto &Part = Object->dlpi_phdr[I];
              Part.p_type == PT_LOAD && Offset - Part.p_vaddr < Part.p_memsz) {
            P = {Object->dlpi_name, Offset};
            return 1;
          }
        return 0;
      },
      &Place);
  return Place;
}

} // namespace observer

#endif
