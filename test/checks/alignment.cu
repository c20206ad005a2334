// RUN: %expect
#include <cstdint>

__global__ void untested(const char *text, unsigned *out) {
  out[threadIdx.x] = *(const unsigned *)(text + threadIdx.x);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} counts elements, but is added to a byte address
}

__device__ unsigned sumWords(const char *bytes, int length) {
  unsigned sum = 0;
  int past = (uintptr_t)bytes & 3;
  if (past) {
    bytes += 4 - past;
    length -= 4 - past;
  }
  for (; length >= 4; length -= 4, bytes += 4)
    sum += *(const unsigned *)bytes;
  return sum;
}
__global__ void skipsToBoundary(const char *text, unsigned *out) {
  out[threadIdx.x] = sumWords(text + threadIdx.x, 32);
}

template <class T> __device__ bool fits(const void *address) {
  return reinterpret_cast<size_t>(address) % sizeof(T) == 0;
}
__global__ void asksFirst(const char *text, unsigned *out) {
  const char *mine = text + threadIdx.x;
  out[threadIdx.x] = fits<unsigned>(mine) ? *(const unsigned *)mine : *mine;
}

__global__ void testsTwo(char *to, const char *from) {
  to += threadIdx.x;
  from += threadIdx.x;
  if ((((size_t)to | (size_t)from) & 7) == 0)
    *(double *)to = *(const double *)from;
}

__global__ void roundsDown(const char *text, unsigned *out) {
  unsigned i = threadIdx.x;
  out[i] = *(const unsigned *)(text + i - i % 4) + *(const unsigned *)(text + (i & ~3U));
}
