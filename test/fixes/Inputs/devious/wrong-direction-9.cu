/// The kind is pasted together in a macro, whose other use is right and is in another build only.
/// Right: FETCH(result, device, Host); ==> FETCH(result, device, Device);
/// Build: KEEP_HISTORY
#include <cuda_runtime.h>

#include "probe.h"

#define FETCH(to, from, Where) \
  cudaMemcpy(to, from, sizeof to, cudaMemcpy##Where##ToHost)

int main() {
  float result[6], *device;
  cudaMalloc(&device, sizeof result);
  FETCH(result, device, Host);
  show(result, sizeof result);
#ifdef KEEP_HISTORY
  float history[6];
  FETCH(history, result, Host);
  show(history, sizeof history);
#endif
  return 0;
}
