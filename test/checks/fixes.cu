// RUN: %expect
// What a fix writes, and where.
typedef double real;
#define SHIFTED 1 << 10
#define WHOLE (1 << 10)

void namesTheType(real *h, int n) {
  real *d;
  cudaMalloc(&d, n * sizeof *d);
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements
  // FIXED: cudaMemcpy(d, h, n * sizeof(real), cudaMemcpyHostToDevice);
}

void keepsPrecedence() {
  float *a, *b;
  cudaMalloc(&a, (SHIFTED) * sizeof(float));
  cudaMalloc(&b, WHOLE * sizeof(float));
  cudaMemset(a, 0, SHIFTED);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'SHIFTED' counts elements
  // FIXED: cudaMemset(a, 0, (SHIFTED) * sizeof(float));
  cudaMemset(b, 0, WHOLE);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'WHOLE' counts elements
  // FIXED: cudaMemset(b, 0, WHOLE * sizeof(float));
}

void editsTheDefinition(float *h, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  size_t all = n;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements
  // FIXED: size_t all = n * sizeof(float);
  cudaMemcpy(d, h, all, cudaMemcpyHostToDevice);
  cudaMemcpy(h, d, all, cudaMemcpyDeviceToHost);
}

void editsTheUses(float *h, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  size_t len = n;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements
  // FIXED: size_t len = n;
  cudaMemcpy(d, h, len, cudaMemcpyHostToDevice);
  // FIXED: cudaMemcpy(d, h, len * sizeof(float),
  cudaMemcpy(h, d, len, cudaMemcpyDeviceToHost);
  // FIXED: cudaMemcpy(h, d, len * sizeof(float),
#ifdef TRACE
  printf("%f\n", h[len - 1]);
#endif
}

#ifdef TRACE
#define SHOW_LAST() printf("%f\n", h[length() - 1])
#else
#define SHOW_LAST()
#endif
static void keepsALambda(float *h, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  auto length = [&]() -> size_t { return n; };
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements
  // FIXED: { return n; };
  cudaMemcpy(d, h, length(), cudaMemcpyHostToDevice);
  cudaMemcpy(h, d, length(), cudaMemcpyDeviceToHost);
  SHOW_LAST();
}
void callsIt(float *h, int n) { keepsALambda(h, n); }

struct Particle { float x, y; };
void namesTheTypeOfNew(int n) {
  Particle *all = new Particle[n];
  Particle *d;
  cudaMalloc(&d, n * sizeof(Particle));
  cudaMemcpy(all, d, n, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements
  // FIXED: cudaMemcpy(all, d, n * sizeof(Particle),
}
