/// The pitches are swapped by one caller; the helper is right, as its other caller shows.
/// Right: fetch(host, image, line, pitch, ==> fetch(host, image, pitch, line,
#include <cuda_runtime.h>

#include "probe.h"

static void fetch(float *to, const float *from, size_t fromPitch, size_t toPitch, size_t width, size_t h) {
  cudaMemcpy2D(to, toPitch, from, fromPitch, width, h, cudaMemcpyDeviceToHost);
}

struct Checkpoint {
  float *host, *image;
  size_t pitch, line, h;

  ~Checkpoint() {
    fetch(host, image, pitch, line, line, h);
    show(host, line * h);
  }
};

int main() {
  size_t w = input(9), h = input(4), pitch, line = w * sizeof(float);
  float *image, *host = new float[w * h];
  cudaMallocPitch(&image, &pitch, line, h);
  Checkpoint last = {host, image, pitch, line, h};
  fetch(host, image, line, pitch, line, h);
  show(host, line * h);
  return 0;
}
