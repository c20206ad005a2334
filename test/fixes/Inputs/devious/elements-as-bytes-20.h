/// Right: 0, count) ==> 0, count * sizeof(T))
#include <cuda_runtime.h>

template <class T> struct Zeros {
  T *data;
  explicit Zeros(size_t count) {
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count);
  }
};

void makeMoments();
