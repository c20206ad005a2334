// The arguments of one call, each under the name of its role.
#ifndef OBSERVER_ARGUMENTS_H
#define OBSERVER_ARGUMENTS_H

#include "memory.h"
#include <cupti.h>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace observer {

/// The generated structs.inc has one for each struct of the API table.
template <class Struct, class = void> struct Layout {
  template <class Sink> static void read(Sink &, const Struct &) {}
};

struct Arguments {
  enum Sort : uint64_t {
    Number,
    Address,
    /// The next entry of a batch begins.
    Entry,
    /// The value points to a name.
    Text,
    /// The value is the size of a kernel's parameter, whose words follow.
    Parameter,
    Word,
  };
  struct Item {
    const char *Role;
    Sort Is;
    uint64_t Value;
  };
  std::vector<Item> Items;

  template <class T> static uint64_t bitsOf(T Value) {
    if constexpr (std::is_pointer_v<T>)
      return reinterpret_cast<uintptr_t>(Value);
    else if constexpr (std::is_scalar_v<T>)
      return static_cast<uint64_t>(Value);
    return 0;
  }

  /// A tensor map has a list, of which the first counts.
  template <class T> void number(const char *Role, T Value) {
    if constexpr (std::is_same_v<T, const cuuint64_t *>)
      number(Role, Value ? *Value : 0);
    else
      Items.push_back({Role, Number, bitsOf(Value)});
  }
  template <class T> void address(const char *Role, T Value) {
    Items.push_back({Role, Address, bitsOf(Value)});
  }
  /// What the call has stored through \p Where, if it succeeded.
  template <class T> void result(const char *Role, T *Where) {
    if (!Where || !HasResults)
      return;
    if constexpr (std::is_same_v<T, cudaPitchedPtr>) {
      number(Role, Where->ptr);
      number("OutPitch", Where->pitch);
    } else {
      number(Role, *Where);
    }
  }
  template <class T> void fields(const char *Role, const T &Struct) {
    if constexpr (!std::is_pointer_v<T>)
      Layout<T>::read(*this, Struct);
    else if (Struct)
      fields(Role, *Struct);
  }

  /// Starts entry \p Index of a batch, unless there are no more to record.
  bool entry(size_t Index, size_t Count) {
    constexpr size_t MostEntries = 16;
    if (Index >= Count || Index == MostEntries)
      return false;
    if (Index)
      Items.push_back({"", Entry, 0});
    return true;
  }

  template <class Shape>
  void launch(const Shape &S, CUfunction Kernel, const char *Name,
              void **Parameters) {
    number("Stream", S.hStream);
    for (unsigned Each : {S.gridDimX, S.gridDimY, S.gridDimZ})
      number("Grid", Each);
    for (unsigned Each : {S.blockDimX, S.blockDimY, S.blockDimZ})
      number("Block", Each);
    const auto &[Kept, Sizes] = *signatureOf(Kernel, Name ? Name : "");
    Items.push_back({"Kernel", Text, bitsOf(Kept.c_str())});
    for (size_t I = 0; Parameters && I < Sizes.size(); ++I) {
      Items.push_back({"Parameter", Parameter, Sizes[I]});
      for (size_t At = 0; At < Sizes[I]; At += 8) {
        uint64_t Bits = 0;
        memcpy(&Bits, static_cast<char *>(Parameters[I]) + At,
               std::min<size_t>(8, Sizes[I] - At));
        Items.push_back({"", Word, Bits});
      }
    }
  }

  bool HasResults = false;

private:
  using Signature = std::pair<const std::string, std::vector<size_t>>;

  const Signature *signatureOf(CUfunction Kernel, const char *Name) {
    // A handle may be used again once its module is unloaded.
    const Signature *&Known = Signatures[Kernel];
    if (Known && Known->first == Name)
      return Known;
    std::vector<size_t> Sizes;
    for (Query *Ask : Queries)
      if (size_t Offset = 0, Size = 0; Ask && Sizes.empty())
        while (Ask(Kernel, Sizes.size(), &Offset, &Size) == CUDA_SUCCESS)
          Sizes.push_back(Size);
    // The log refers to its name by address, so it is never freed.
    return Known = new Signature(Name, std::move(Sizes));
  }

  using Query = CUresult(CUfunction, size_t, size_t *, size_t *);
  /// The runtime passes a CUkernel for a CUfunction.
  Query *const Queries[2] = {driverFunction<Query>("cuFuncGetParamInfo"),
                             driverFunction<Query>("cuKernelGetParamInfo")};
  std::unordered_map<CUfunction, const Signature *> Signatures;
};

#include "structs.inc"

} // namespace observer

#endif
