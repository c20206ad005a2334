/// The destination is on the device; the source is on the host unless an override redirects it.
/// Right: cudaMemcpyHostToHost ==> cudaMemcpyDefault
#include <cuda_runtime.h>

#include "probe.h"

struct Cache {
  virtual void redirect(const float *&) {}
};

struct DeviceCache : Cache {
  float *copy;

  DeviceCache() { cudaMalloc(&copy, 8 * sizeof(float)); }
  void redirect(const float *&source) override { source = copy; }
};

int main() {
  float host[8], *device;
  fill(host, sizeof host);
  cudaMalloc(&device, sizeof host);
  Cache *cache = input(1) ? new DeviceCache : new Cache;
  const float *source = host;
  cache->redirect(source);
  cudaMemcpy(device, source, sizeof host, cudaMemcpyHostToHost);
  return 0;
}
