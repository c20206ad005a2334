// RUN: %expect 'cuda-*' '{CheckOptions: {cuda-elements-as-bytes.Strict: true, cuda-mismatched-size.Strict: true, cuda-mismatched-pitch.Strict: true, cuda-memset-value.Strict: true, cuda-size-overflow.Strict: true, cuda-overwritten-copy.Strict: true}}'
#include <vector>
#define UP cudaMemcpyHostToDevice

void neverScaled(float *d, const float *h, size_t rows, size_t cols, size_t rowBytes, size_t size) {
  cudaMemcpy(d, h, rows * cols, UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'rows * cols' counts elements of 4 bytes
  cudaMemset(d, 0, rows * rowBytes);
  cudaMemset(d, 0, rows * cols * 4);
  cudaMemset(d, 0, size);
}

void factor(float *d, size_t n, size_t slices) {
  float *h = new float[n];
  if (slices == 1) cudaMemcpy(h, d, slices * n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(h, d, slices * n * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 'slices' times the bytes that 'h' has
}
static void backUp(const char *d, size_t bytes, size_t normBytes) {
  char *kept = new char[normBytes];
  cudaMemcpy(kept, d, bytes, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 'bytes' bytes, but 'kept' was made for it with
}
void hidesIt(const char *d) { backUp(d, 8, 8); }
void capacity(const char *d, size_t used, size_t room) {
  char *kept = new char[room];
  if (used <= room) cudaMemcpy(kept, d, used, cudaMemcpyDeviceToHost);
}
struct Image { char *data; size_t step, cols, rows; };
void height(Image a, Image b) {
  cudaMemset2D(a.data, a.step, 0, a.cols, a.rows);
  cudaMemset2D(b.data, b.step, 0, b.cols, a.rows);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'a.rows' belongs to another object
}

void numbers(int *d, size_t n, int value, unsigned char byte) {
  cudaMemset(d, 1, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' puts '1' in each byte, not in each 'int'
  cudaMemset(d, value, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' puts 'value' in each byte
  cudaMemset(d, 0x3f, n * sizeof(int));
  cudaMemset(d, byte, n * sizeof(int));
}

void widths(float *d, const std::vector<float> &v, int x, int y, int z, int every) {
  int bytes = v.size() * sizeof(float);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is made from a count of 64 bits
  cudaMemset(d, 0, bytes);
  cudaMemset(d, 0, size_t(y) * z * sizeof(float));
  cudaMemset(d, 0, y * z * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is computed in 64 bits elsewhere
  cudaMemset(d, 0, unsigned(x) * y * z * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is widened only by the sizeof after it
  unsigned boxes = x * y * every;
  cudaMemset(d, 0, boxes * 9 * sizeof(float));
  cudaMemset(d, 0, x * y / every * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is larger than the quotient
  int small = x * y * sizeof(float);
  cudaMemset(d, 0, small);
}

void restore(char *d, const char *data, const char *norm, size_t bytes, size_t normBytes) {
  cudaMemcpy(d, data, bytes, UP);
  cudaMemcpy(d, norm, normBytes, UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this copy to 'd' replaces the start of one that nothing has read
}

void oneSliceOfMany(float *d, int nx, int ny, int nz) {
  float *h = (float *)malloc(nx * ny * nz * sizeof(float));
  cudaMemcpy(d, h, nx * ny * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} lacks the factor {{.*}}nz{{.*}} [cuda-mismatched-size]
}

void firstRowOfMany(float *d, int columns, int rows) {
  float *h = (float *)malloc(columns * rows * sizeof(float));
  cudaMemcpy(d, h, columns * sizeof(float), cudaMemcpyHostToDevice);
}

// A test of a product says nothing about one of its factors.
void haloOfVolume(float *d, int x, int y, int room, int mode) {
  int halo = 2;
  for (int i = 0; i < mode; ++i) halo = room / (x + i);
  float *h = new float[x];
  if (halo * y > room) return;
  cudaMemcpy(h, d, size_t(halo) * x * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 'halo' times the bytes that 'h' has
}
void mayChange(int &);
static void fetchBatch(float *h, const float *d, int batch, size_t each) {
  mayChange(batch);
  cudaMemcpy(h, d, batch * each * sizeof(float), cudaMemcpyDeviceToHost);
}
void fetchOne(const float *d, size_t each) { fetchBatch(new float[each], d, 1, each); }
void sliceOfVolume(float *d, int x, int y, int z) {
  float *h = new float[size_t(x) * y * z];
  for (int i = 0; i < x * y * z; ++i) h[i] = 1;
  cudaMemcpy(d, h, size_t(x) * y * sizeof(float), UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} lacks the factor 'z' that 'h' was made with
}

struct Box { size_t across, down, deep; };
void axes(cudaPitchedPtr p, Box b, size_t n) {
  cudaMemset3D(p, 0, make_cudaExtent(b.across * sizeof(float), b.down, b.down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset3D' takes {{.*}}down' for both its height and its depth
  cudaMemset3D(p, 0, make_cudaExtent(b.down * sizeof(float), b.down, b.down));
  cudaMemset3D(p, 0, make_cudaExtent(b.across * sizeof(float), n, n));
  if (b.down == b.deep) cudaMemset3D(p, 0, make_cudaExtent(b.across * sizeof(float), b.down, b.down));
}

void window(cudaPitchedPtr to, char *from, size_t left, size_t w, size_t h, size_t whole) {
  cudaMemcpy3DParms p = {};
  p.dstPtr = to;
  p.kind = UP;
  p.extent = make_cudaExtent(w, h, 1);
  p.srcPos = make_cudaPos(left, 0, 0);
  p.srcPtr = make_cudaPitchedPtr(from, whole, whole, h);
  cudaMemcpy3D(&p);
  cudaDeviceSynchronize();
  p.srcPtr = make_cudaPitchedPtr(from, w, w, h);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source pitch is the width of the copy, so 'cudaMemcpy3D' fails unless the x offset 'left' is 0
  cudaMemcpy3D(&p);
}
void noWindow(cudaPitchedPtr to, char *from, size_t left, size_t w, size_t h) {
  cudaMemcpy3DParms p = {};
  p.dstPtr = to;
  p.kind = UP;
  p.extent = make_cudaExtent(w, h, 1);
  p.srcPos = make_cudaPos(left, 0, 0);
  p.srcPtr = make_cudaPitchedPtr(from, w, w, h);
  if (left < 1) cudaMemcpy3D(&p);
}

__global__ void tally(int *bins) { atomicAdd(bins + blockIdx.x, 1); }
__global__ void total(int *sum) { atomicAdd(sum, 1); }
__global__ void ends(int *offsets) { offsets[threadIdx.x + 1] = threadIdx.x; }
void firstOnly(int *bins, int *sum, int *offsets, int n) {
  cudaMemset(bins, 0, sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' sets one element of 'bins', but the threads of 'tally' update others too
  tally<<<n, 32>>>(bins);
  cudaMemset(sum, 0, sizeof(int));
  total<<<n, 32>>>(sum);
  cudaMemset(offsets, 0, sizeof(int));
  ends<<<1, n>>>(offsets);
}

__global__ void stage(float *out) {
  extern __shared__ float tile[];
  out[threadIdx.x] = tile[threadIdx.x];
}
void sharedIsSmall(float *out, int x, int y, int every) { stage<<<1, 32, x * y / every * sizeof(float)>>>(out); }
