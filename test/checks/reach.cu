// RUN: %expect
// Copies that no caller leads to, and fields that free functions fill.
void work();

static void optional(bool wanted) {
  float *d;
  cudaMalloc(&d, 4);
  if (wanted)
    cudaMemset(d, 0, 8);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' goes on for 8 bytes
}
void never() { optional(false); }

void handler() {
  float *d;
  cudaMalloc(&d, 4);
  size_t bytes = 8;
  try {
    bytes = 4;
    work();
  } catch (...) {
    cudaMemset(d, 0, bytes);
    cudaMemset(d, 0, 12);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' goes on for 12 bytes
  }
}

struct Field { float *even; int bytes; };
void create(Field *f) { cudaMalloc(&f->even, f->bytes); }
void fetch(Field *f, float *h) { cudaMemcpy(h, f->even, f->bytes, cudaMemcpyHostToDevice); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the source is on the host
