// RUN: %expect
// A sizeof may count the bytes of a word, each of which gets an element.

__global__ void widen(const int *words, float *wide) {
  const signed char *bytes = (const signed char *)&words[threadIdx.x];
  for (int b = 0; b < sizeof(int); ++b)
    wide[sizeof(int) * threadIdx.x + b] = bytes[b];
}

__global__ void clearByBytes(float *cells) {
  for (int b = 0; b < sizeof(float); ++b)
    cells[sizeof(float) * threadIdx.x + b] = 0;
  // CHECK: [[@LINE-1]]:{{.*}}[cuda-bytes-as-elements]
}

void run(int n) {
  int *words;
  float *wide, *cells;
  cudaMalloc(&words, n * sizeof(int));
  cudaMalloc(&wide, 4 * n * sizeof(float));
  cudaMalloc(&cells, n * sizeof(float));
  widen<<<1, n>>>(words, wide);
  clearByBytes<<<1, n>>>(cells);
}
