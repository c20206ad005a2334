// RUN: %expect
// What is still known after paths have parted and met.
#include <cstdlib>

bool option(int);
int number(int);

// The size was chosen so many branches ago that its paths have merged.
void chosenLongAgo(float *host) {
  int samples = 2400;
  if (option(0))
    samples = number(0);
  float *d;
  cudaMalloc(&d, samples * sizeof(float));
  int a = 0, b = 0, c = 0, e = 0;
  if (option(1)) a = number(1);
  if (option(2)) b = number(2);
  if (option(3)) c = number(3);
  if (option(4)) e = number(4);
  cudaMemcpy(host, d, samples * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemset(d, a + b + c + e, samples);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'samples' counts elements of 4 bytes
}

void zeroOnOnePath() {
  int count = option(0) ? number(0) : 0;
  int *d;
  cudaMalloc(&d, count * sizeof(int));
  cudaMemset(d, 0, count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'count' counts elements of 4 bytes
}

void nullOnOnePath(cudaPitchedPtr image, const float *data, size_t w, size_t h) {
  const float *host = option(0) ? data : nullptr;
  cudaMemcpy2D(image.ptr, w * sizeof(float), host, image.pitch, w * sizeof(float), h, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source and destination pitches of 'cudaMemcpy2D' are swapped
}

void eitherOfTwo(float *host, size_t bytes, int turn) {
  float **both = (float **)malloc(2 * sizeof(float *));
  for (int i = 0; i < 2; ++i)
    cudaMalloc(&both[i], bytes);
  cudaMemcpy(host, both[turn % 2], bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the source is on the host
}

// Two mistakes in one call.
void sizeAndKind(size_t n) {
  float *d, *host = new float[n];
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, host, n, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements of 4 bytes
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: the kind says that the destination is on the host
}

template <class T> struct Image {
  T *Data;
  size_t Pitch, Width, Height;
  // Nothing instantiates this.
  template <class From> void load(From *host, size_t hostPitch) {
    cudaMemcpy2D(Data, hostPitch, host, Pitch, Width * sizeof(T), Height, cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source and destination pitches of 'cudaMemcpy2D' are swapped
  }
};
Image<float> Canvas;

// Spared from here on.
void hostAndDevice(float *to, size_t bytes, int side) {
  float **both = (float **)malloc(2 * sizeof(float *));
  cudaMalloc(&both[0], bytes);
  both[1] = (float *)malloc(bytes);
  if (side == 1)
    cudaMemcpy(to, both[side], bytes, cudaMemcpyHostToDevice);
}

void relatedFlags(size_t n, bool inBytes) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  size_t size = option(0) ? n * sizeof(float) : n;
  if (inBytes)
    cudaMemset(d, 0, size);
}

void emptyByChoice(cudaPitchedPtr plane, size_t rowBytes, size_t rows) {
  cudaMemset3D(plane, 0, make_cudaExtent(option(0) ? rowBytes : 0, rows, 1));
}

// Only the path on which nothing moves can reach the copy.
void emptyWhenReached(const float *d, int kind) {
  const size_t count = kind == 1 ? 1024 : 0;
  float small[4];
  if (!option(kind))
    cudaMemcpy(small, d, count * sizeof(float), cudaMemcpyDeviceToHost);
}

template <class T> void eachType(const T *host, size_t n) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  if (sizeof(T) == 1)
    cudaMemcpy(d, host, n, cudaMemcpyHostToDevice);
  else
    cudaMemcpy(d, host, n * sizeof(T), cudaMemcpyHostToDevice);
}

void unlikeEntries(int which) {
  float *d, **starts = (float **)malloc(2 * sizeof(float *));
  cudaMalloc(&d, 1024);
  starts[0] = d + 128;
  starts[1] = d;
  int(*sizes)[2] = (int(*)[2])malloc(4 * sizeof(int));
  sizes[0][0] = sizes[0][1] = 4096;
  sizes[1][0] = sizes[1][1] = 4;
  if (which > 0) {
    cudaMemset(starts[which], 0, 1024);
    cudaMemset(d, 0, sizes[which][0]);
  }
}

// A short loop makes no more passes where code out of sight may change its counter.
struct Watch { size_t *step; };
void attach(Watch *);
void watchedCounter(float *d) {
  float *table = new float[24];
  size_t step = 0;
  Watch w{&step};
  attach(&w);
  for (int round = 0; round < 100; ++round)
    for (step = 0; step < 3; ++step)
      cudaMemcpy(d, table + step * 8, 8 * sizeof(float), cudaMemcpyHostToDevice);
}

struct Sheet {
  char *bytes;
  size_t unit;
};
struct Paste {
  char *canvas;
  size_t canvasColumns, columns, rows;
  Sheet *sheet;
  void run() {
    cudaMemcpy2D(canvas, canvasColumns * sheet->unit, sheet->bytes, columns * sheet->unit, columns * sheet->unit, rows,
                 cudaMemcpyDeviceToDevice);
  }
};
