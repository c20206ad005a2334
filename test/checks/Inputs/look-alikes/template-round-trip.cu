// Correct: restore() undoes save(), so it copies from `dst` back to `src`, each
// with its own pitch. Nothing instantiates the member templates.
#include <cuda_runtime.h>

template <class T> struct Checkpoint {
  size_t width;  // bytes
  size_t height;

  template <class Tag> void save(T *dst, const T *src, size_t spitch, size_t dpitch, Tag) {
    cudaMemcpy2D(dst, dpitch, src, spitch, width, height, cudaMemcpyDeviceToHost);
  }
  template <class Tag> void restore(const T *dst, T *src, size_t spitch, size_t dpitch, Tag) {
    cudaMemcpy2D(src, spitch, dst, dpitch, width, height, cudaMemcpyHostToDevice);
  }
  template <class View> void evenRows(View &to, const View &from) {
    cudaMemcpy2D(to.ptr, to.pitch, from.ptr, 2 * from.pitch, width, height / 2,
                 cudaMemcpyDeviceToDevice);
  }
};

int main() {
  Checkpoint<double> c;
  c.width = 40 * sizeof(double);
  c.height = 10;
  return c.width != 320;
}
