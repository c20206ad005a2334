// Correct: each pitch is declared before its pointer, so the parameter that follows
// a pointer belongs to the other buffer. The calls pair them rightly.
#include <cuda_runtime.h>

template <class T, int Channels> class Surface {
 public:
  Surface(int w, int h) : w_(w), h_(h) {}

  template <class Stream>
  void transfer(size_t inPitch, const T *in, size_t outPitch, T *out, Stream s) const {
    cudaMemcpy2DAsync(out, outPitch, in, inPitch, rowBytes(), h_, cudaMemcpyDefault, s);
  }
  template <cudaMemcpyKind Kind> void move(size_t p0, T *buf0, size_t p1, const T *buf1) const {
    cudaMemcpy2D(buf0, p0, buf1, p1, rowBytes(), h_, Kind);
  }
  size_t rowBytes() const { return sizeof(T) * Channels * w_; }

 private:
  int w_, h_;
};

int main() {
  Surface<unsigned short, 3> s(320, 200);
  return s.rowBytes() != 1920;
}
