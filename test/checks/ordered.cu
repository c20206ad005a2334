// RUN: %expect
// Work that is in order, and that the checks of order must spare.
#include <algorithm>
#include <cstring>
#include <utility>

__global__ void add(float *sums) { sums[threadIdx.x] += 1; }
__global__ void addFrom(float *sums, int first) { sums[first + threadIdx.x] += 1; }
__global__ void peek(float *to, float *from) { to[threadIdx.x] = from[threadIdx.x]; }
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

static float *pinned(size_t count) {
  float *h;
  cudaMallocHost(&h, count * sizeof(float));
  return h;
}
static float *download(const float *d, cudaStream_t s) {
  float *h = pinned(1);
  cudaMemcpyAsync(h, d, sizeof(float), Down, s);
  return h;
}

void blocking(float *sums, size_t bytes) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMemset(sums, 0, bytes);
  add<<<1, 32, 0, s>>>(sums);
}

static void accumulate(float *sums, size_t bytes, cudaStream_t s) {
  cudaMemset(sums, 0, bytes);
  add<<<1, 32, 0, s>>>(sums);
}
void blockingCaller(float *sums, size_t bytes) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  accumulate(sums, bytes, s);
}

class Member {
public:
  Member() { cudaStreamCreate(&queue); }
  void step(float *sums, size_t bytes) {
    cudaMemset(sums, 0, bytes);
    add<<<1, 32, 0, queue>>>(sums);
  }

private:
  cudaStream_t queue;
};

void byChoice(float *sums, size_t bytes, cudaStream_t s) {
  if (s)
    cudaMemsetAsync(sums, 0, bytes, s);
  else
    cudaMemset(sums, 0, bytes);
  add<<<1, 32, 0, s>>>(sums);
}

void byEvent(float *sums, size_t bytes, cudaStream_t s, cudaEvent_t ready) {
  cudaMemset(sums, 0, bytes);
  cudaEventRecord(ready);
  cudaStreamWaitEvent(s, ready);
  add<<<1, 32, 0, s>>>(sums);
}

void bothRead(float *d, float *e, float *h, size_t bytes, cudaStream_t a, cudaStream_t b) {
  peek<<<1, 32, 0, a>>>(e, d);
  cudaMemcpyAsync(h, d, bytes, Down, b);
}

__global__ void outOfSight(float *to, float *from);
void mayOnlyRead(float *d, float *e, float *h, size_t bytes, cudaStream_t a, cudaStream_t b) {
  cudaMemcpyAsync(h, d, bytes, Down, a);
  outOfSight<<<1, 32, 0, b>>>(e, d);
}

__global__ void interior(float *rows, int width) {
  if (blockIdx.x > 0)
    rows[blockIdx.x * width + threadIdx.x] = 1;
}
void halo(float *rows, float *h, int width, int height, cudaStream_t a, cudaStream_t b) {
  interior<<<height, width, 0, a>>>(rows, width);
  cudaMemcpyAsync(rows, h, width * sizeof(float), Up, b);
}

void consume(void *);
void hostFunction(const float *d, cudaStream_t s) { cudaLaunchHostFunc(s, consume, download(d, s)); }

void throughDefault(float *d, float *h, float *other, size_t bytes) {
  cudaStream_t a, b;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  cudaMemcpyAsync(d, h, bytes, Up, a);
  add<<<1, 32>>>(other);
  add<<<1, 32, 0, b>>>(d);
}

struct Context {
  cudaStream_t stream;
  cudaEvent_t done;
};
void finish(cudaStream_t), finish(Context &), finish();
float givenStream(const float *d, cudaStream_t s) {
  float *h = download(d, s);
  finish(s);
  return *h;
}
float givenOwner(const float *d, Context &c) {
  float *h = download(d, c.stream);
  finish(c);
  return *h;
}
float givenNothing(const float *d, cudaStream_t s) {
  float *h = download(d, s);
  finish();
  return *h;
}
float onOnePath(const float *d, cudaStream_t s, bool wait) {
  float *h = download(d, s);
  if (wait)
    cudaStreamSynchronize(s);
  return *h;
}
float laterCopy(const float *d, cudaStream_t s) {
  float *h = download(d, s), other;
  cudaMemcpyAsync(&other, d, sizeof other, Down, s);
  return *h + other;
}
float polled(const float *d, cudaStream_t s) {
  volatile float *h = download(d, s);
  while (*h == 0) {
  }
  return *h;
}

void chunks(float *d, int n) {
  float *h = pinned(4 * n);
  cudaStream_t s[4];
  for (int i = 0; i < 4; ++i)
    cudaStreamCreateWithFlags(&s[i], cudaStreamNonBlocking);
  for (int i = 0; i < 4; ++i)
    cudaMemcpyAsync(d + i * n, h + i * n, n * sizeof(float), Up, s[i]);
  for (int i = 0; i < 4; ++i)
    addFrom<<<1, n, 0, s[i]>>>(d, i * n);
}

void doubleBuffered(float *d, int n, int steps, cudaStream_t s) {
  float *h[2] = {pinned(n), pinned(n)};
  cudaEvent_t sent[2];
  for (cudaEvent_t &each : sent)
    cudaEventCreate(&each);
  for (int i = 0; i < steps; ++i) {
    cudaMemcpyAsync(d, h[i % 2], n * sizeof(float), Up, s);
    cudaEventSynchronize(sent[(i + 1) % 2]);
    std::fill(h[(i + 1) % 2], h[(i + 1) % 2] + n, i);
    cudaEventRecord(sent[i % 2], s);
  }
}

void swapped(float *d, int n, int steps, cudaStream_t s, cudaEvent_t before) {
  float *front = pinned(n), *back = pinned(n);
  for (int i = 0; i < steps; ++i) {
    front[0] = i;
    cudaEventRecord(before, s);
    cudaMemcpyAsync(d, front, n * sizeof(float), Up, s);
    cudaEventSynchronize(before);
    std::swap(front, back);
  }
}

void filledOnce(float *d, int steps, cudaStream_t s) {
  float *h = pinned(1);
  for (int i = 0; i < steps; ++i) {
    if (i == 0)
      *h = 1;
    cudaMemcpyAsync(d + i, h, sizeof(float), Up, s);
  }
}

void waitsBeforeLeaving(float *d, int steps, cudaStream_t s) {
  float *h = pinned(1);
  for (int i = 0;; ++i) {
    cudaStreamSynchronize(s);
    if (i == steps)
      break;
    *h = i;
    cudaMemcpyAsync(d + i, h, sizeof(float), Up, s);
  }
  *h = 0;
}

int pageable(int *d, cudaStream_t s) {
  int value = 1;
  cudaMemcpyAsync(d, &value, sizeof value, Up, s);
  value = 2;
  cudaMemcpyAsync(&value, d, sizeof value, Down, s);
  return value;
}

void takesTurnsByParity(float *in, float *out, int chunk, int chunks) {
  float *pinned;
  cudaStream_t even, odd;
  cudaMallocHost(&pinned, chunks * chunk * sizeof(float));
  cudaStreamCreate(&even);
  cudaStreamCreate(&odd);
  cudaMemcpyAsync(in, pinned, chunk * sizeof(float), cudaMemcpyHostToDevice, even);
  for (int i = 0; i < chunks; ++i)
    if (i % 2)
      cudaMemcpyAsync(pinned + i * chunk, out, chunk * sizeof(float), cudaMemcpyDeviceToHost, odd);
  cudaDeviceSynchronize();
}

struct OwnedStream {
  cudaStream_t handle;
  OwnedStream() { cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking); }
  ~OwnedStream() { cudaStreamSynchronize(handle); }
};
static void fetchOn(const OwnedStream &stream, float *to, const float *from) {
  cudaMemcpyAsync(to, from, sizeof(float), cudaMemcpyDeviceToHost, stream.handle);
}
float waitsAsTheTemporaryEnds(const float *device) {
  float *pinned;
  cudaMallocHost(&pinned, sizeof(float));
  fetchOn(OwnedStream(), pinned, device);
  return *pinned;
}
