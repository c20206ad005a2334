// Each upload leases a pinned block from a cache, and the lease returns it when it ends.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

constexpr int kCount = 256;

struct BlockCache {
  std::vector<float *> idle;
  BlockCache() : idle(2) {
    for (float *&block : idle) TRY(cudaMallocHost(&block, kCount * sizeof(float)));
  }
  ~BlockCache() { for (float *block : idle) cudaFreeHost(block); }
};

class Lease {
public:
  explicit Lease(BlockCache &cache) : cache_(cache), block_(cache.idle.back()) { cache.idle.pop_back(); }
  Lease(const Lease &) = delete;
  ~Lease() { cache_.idle.push_back(block_); }
  float *get() const { return block_; }
private:
  BlockCache &cache_;
  float *block_;
};

static void upload(BlockCache &cache, float *device, const std::vector<float> &values, cudaStream_t stream) {
  Lease staging(cache);
  std::copy(values.begin(), values.end(), staging.get());
  TRY(cudaMemcpyAsync(device, staging.get(), values.size() * sizeof(float), cudaMemcpyHostToDevice, stream)); // BUG(cuda-async-lifetime)
#ifdef FIXED
  TRY(cudaStreamSynchronize(stream));
#endif
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  BlockCache cache;
  float *keys, *queries;
  cudaStream_t stream;
  TRY(cudaStreamCreate(&stream));
  TRY(cudaMalloc(&keys, kCount * sizeof(float)));
  TRY(cudaMalloc(&queries, kCount * sizeof(float)));
  const std::vector<float> ones(kCount, 1.f), twos(kCount, 2.f);
  busy<<<1, 1, 0, stream>>>();
  upload(cache, keys, ones, stream);
  upload(cache, queries, twos, stream);
  TRY(cudaStreamSynchronize(stream));
  std::vector<float> got(kCount);
  TRY(cudaMemcpy(got.data(), keys, kCount * sizeof(float), cudaMemcpyDeviceToHost));
  return got == ones ? 0 : 1;
}
