/// The element type is chosen by a trait, and a lambda's parameter hides the alias at the call.
/// Build: PRECISE
/// Right: 0, n) ==> 0, n * sizeof(*wave))
#include <cuda_runtime.h>

#include "probe.h"

template <bool> struct Precision { using type = float; };
template <> struct Precision<true> { using type = double; };
#ifdef PRECISE
constexpr bool precise = true;
#else
constexpr bool precise = false;
#endif
using sample = Precision<precise>::type;

int main() {
  size_t n = input(14);
  sample *wave;
  cudaMalloc(&wave, n * sizeof(sample));
  auto silence = [&](short sample) {
    note(sample);
    cudaMemset(wave, 0, n);
  };
  silence(3);
  return 0;
}
