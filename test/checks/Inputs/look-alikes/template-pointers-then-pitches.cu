// Correct: the member templates, never instantiated, take both pointers and then
// both pitches. Each pitch reaches cudaMemcpy2D next to its own pointer.
#include <cuda_runtime.h>

template <class T> struct Blitter {
  size_t cols, rows;

  template <class U> cudaError_t upload(T *dst, const U *src, size_t dstPitch, size_t srcPitch) {
    static_assert(sizeof(U) == sizeof(T), "same width");
    return cudaMemcpy2D(dst, dstPitch, src, srcPitch, cols * sizeof(T), rows, cudaMemcpyHostToDevice);
  }
  template <class U> cudaError_t download(const T *from, U *to, size_t toStep, size_t fromStep) {
    static_assert(sizeof(U) == sizeof(T), "same width");
    return cudaMemcpy2D(to, toStep, from, fromStep, cols * sizeof(U), rows, cudaMemcpyDeviceToHost);
  }
  template <class Ld> cudaError_t clone(const T *a, T *b, Ld lda, Ld ldb) {
    return cudaMemcpy2D(b, ldb * sizeof(T), a, lda * sizeof(T), cols * sizeof(T), rows,
                        cudaMemcpyDeviceToDevice);
  }
};

int main() {
  Blitter<float> b{64, 32};
  return b.cols == 0;
}
