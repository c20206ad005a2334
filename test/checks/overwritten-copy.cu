// RUN: %expect
#define UP cudaMemcpyHostToDevice
__constant__ float alpha, beta;
__global__ void use(float *p) { p[0] += alpha; }
void unseen();

void pasted(float a, float b, float *x, float *y, const float *hx, const float *hy, size_t bytes) {
  cudaMemcpyToSymbol(alpha, &a, sizeof a);
  cudaMemcpyToSymbol(alpha, &b, sizeof b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this copy to 'alpha' replaces one that nothing has read [cuda-overwritten-copy]
  // CHECK: note: the earlier copy is here
  cudaMemcpy(x, hx, bytes, UP);
  cudaMemcpyToSymbol(beta, &b, sizeof b);
  cudaMemcpy(x, hy, bytes, UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this copy to 'x' replaces
}

void acrossAWait(float a, float b) {
  cudaMemcpyToSymbol(beta, &a, sizeof a);
  cudaDeviceSynchronize();
  cudaMemcpyToSymbol(beta, &b, sizeof b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this copy to 'beta' replaces
}

void parts(char *d, char *e, const char *head, const char *tail, size_t headBytes, size_t tailBytes) {
  cudaMemcpy(d, head, headBytes, UP);
  cudaMemcpy(d + tailBytes, tail, tailBytes, UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this part starts at its own size, 'tailBytes', but the one before it has 'headBytes' bytes
  cudaMemcpy(e, head, headBytes, UP);
  cudaMemcpy(e + headBytes, tail, tailBytes, UP);
}

// Spared: halves, and a first part that is known to fit its half.
void halves(char *d, char *e, const char *head, const char *tail, size_t used, size_t half) {
  cudaMemcpy(d, head, half, UP);
  cudaMemcpy(d + half, tail, half, UP);
  if (used > half) return;
  cudaMemcpy(e, head, used, UP);
  cudaMemcpy(e + half, tail, half, UP);
}

static void setAlpha(float value) { cudaMemcpyToSymbol(alpha, &value, sizeof value); }
void lookAlikes(float *d, float *e, float *a, float *b, size_t bytes, bool other) {
  setAlpha(1), setAlpha(2);
  cudaMemset(d, 0, bytes);
  cudaMemcpy(d, a, bytes, UP);
  cudaMemcpy(d, a, bytes, UP);
  use<<<1, 1>>>(d);
  cudaMemcpy(d, b, bytes, UP);
  unseen();
  cudaMemcpy(d, a, bytes, UP);
  cudaMemcpy(e, d, bytes, cudaMemcpyDeviceToDevice);
  cudaMemcpy(d, b, bytes, UP);
  cudaMemcpy(d + 1, a, bytes, UP);
  cudaDeviceSynchronize();
  cudaMemcpy(d, b, bytes, UP);
  cudaMemcpy(d, a, sizeof(float), UP);
  cudaDeviceSynchronize();
  cudaMemcpy(d, b, bytes, UP);
  if (other) cudaMemcpy(d, a, bytes, UP);
}
