// Correct: w / 2 + 1 is the bins per row: a count for the float2 spectrum, and
// both a count and a byte width for the one-byte mask.
#include <cuda_runtime.h>
#include <vector>

__global__ void gate(float2 *s, size_t sp, const unsigned char *m, size_t mp) {
  float2 *row = (float2 *)((char *)s + blockIdx.x * sp);
  if (!m[blockIdx.x * mp + threadIdx.x]) row[threadIdx.x] = make_float2(0, 0);
}

int main() {
  const int w = 510, h = 64;
  std::vector<float2> spec((w / 2 + 1) * h, make_float2(1, 0));
  std::vector<unsigned char> mask((w / 2 + 1) * h, 1);
  float2 *d_spec, *d_scratch;
  size_t specPitch, maskPitch;
  cudaMallocPitch(&d_spec, &specPitch, (w / 2 + 1) * sizeof(float2), h);
  cudaMallocPitch(&d_scratch, &maskPitch, w / 2 + 1, h);
  cudaMemcpy2D(d_spec, specPitch, spec.data(), (w / 2 + 1) * sizeof(float2),
               (w / 2 + 1) * sizeof(float2), h, cudaMemcpyHostToDevice);
  cudaMemcpy2D(d_scratch, maskPitch, mask.data(), w / 2 + 1, w / 2 + 1, h, cudaMemcpyHostToDevice);
  gate<<<h, w / 2 + 1>>>(d_spec, specPitch, (unsigned char *)d_scratch, maskPitch);
  cudaMemcpy2D(spec.data(), (w / 2 + 1) * 8, d_spec, specPitch, (w / 2 + 1) * 8, h,
               cudaMemcpyDeviceToHost);
  cudaFree(d_spec);
  cudaFree(d_scratch);
}
