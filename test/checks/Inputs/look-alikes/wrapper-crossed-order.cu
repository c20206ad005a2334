// Correct: copyPlane takes (dst, srcPitch, src, dstPitch) and passes each pitch
// with its own pointer. Both callers follow that order.
#include <cuda_runtime.h>
#include <vector>

cudaError_t copyPlane(void *dst, size_t srcPitch, const void *src, size_t dstPitch,
                      size_t rowBytes, size_t rows, cudaMemcpyKind kind) {
  return cudaMemcpy2D(dst, dstPitch, src, srcPitch, rowBytes, rows, kind);
}

int main() {
  const size_t w = 100, h = 50;
  std::vector<float> host(w * h, 1.0f);
  const size_t hostPitch = w * sizeof(float);
  float *dev;
  size_t devPitch;
  cudaMallocPitch(&dev, &devPitch, hostPitch, h);

  copyPlane(dev, hostPitch, host.data(), devPitch, hostPitch, h, cudaMemcpyHostToDevice);
  host.assign(w * h, 0.0f);
  copyPlane(host.data(), devPitch, dev, hostPitch, hostPitch, h, cudaMemcpyDeviceToHost);

  cudaFree(dev);
  return host.back() != 1.0f;
}
