// A mistake for each check, and with -DRIGHT the same lines put right. The
// findings on the first are forged ones for the second. Each scene is a process.
//
// The recordings beside this file hold its line numbers: see test/gpu/own-runs.
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <cuda_runtime.h>
#include <thread>
#include <vector>

#ifdef RIGHT
#define EITHER(wrong, right) right
#else
#define EITHER(wrong, right) wrong
#endif

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

__global__ void fill(float *data, int n) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    data[i] = i;
}
__global__ void fillByPitch(float *image, size_t pitch, int w) {
  if (threadIdx.x < w)
    image[blockIdx.x * EITHER(pitch, (pitch / sizeof(float))) + threadIdx.x] = 1;
}
__global__ void fillPacked(float *image, size_t pitch, int w) {
  if (threadIdx.x < w)
    image[blockIdx.x * EITHER(w, (pitch / sizeof(float))) + threadIdx.x] = 1;
}
__global__ void fillRecords(float3 *image, size_t pitch, int w) {
  float3 *row = EITHER(image + blockIdx.x * (pitch / sizeof(float3)), (float3 *)((char *)image + blockIdx.x * pitch));
  if (threadIdx.x < w)
    row[threadIdx.x].z = 1;
}
__device__ float table[64];

static float *onDevice(int n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  return data;
}
static float *pinned(int n) {
  float *data;
  cudaMallocHost(&data, n * sizeof(float));
  return data;
}
static cudaStream_t newStream() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  return stream;
}
static cudaMemcpy3DParms toArray(float *host, int w) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms copy = {};
  cudaMallocArray(&copy.dstArray, &format, w, 8);
  copy.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, 8);
  copy.kind = Up;
  return copy;
}

void elementsAsBytes(int n) {
  std::vector<float> host(n);
  float *data = onDevice(n);
  cudaMemcpy(data, host.data(), EITHER(n, n * sizeof(float)), Up);
  cudaMemcpy(host.data(), data, n * sizeof(float), Down);
}

void throughDriver(int n) {
  float *data = onDevice(n), *host = pinned(n);
  cuMemcpyDtoH(host, CUdeviceptr(data), EITHER(n, n * sizeof(float)));
}

void narrowAllocation(int n) {
  float *image, *host = pinned(n * 8);
  size_t pitch;
  cudaMallocPitch(&image, &pitch, EITHER(n, n * sizeof(float)), 8);
  cudaMemcpy2D(image, pitch, host, n * sizeof(float), n * sizeof(float), 8, Up);
}

void bytesAsElements(int n) {
  cudaMemcpy3DParms copy = toArray(pinned(n * 8), n);
  copy.extent = make_cudaExtent(EITHER(n * sizeof(float), n), 8, 1);
  cudaMemcpy3D(&copy);
}

void zeroExtent(int n) {
  cudaMemcpy3DParms copy = toArray(pinned(n * 8), n);
  copy.extent = make_cudaExtent(n, 8, EITHER(0, 1));
  cudaMemcpy3D(&copy);
}

void graphArray(int n) {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  cudaMemcpy3DParms copy = toArray(pinned(n * 8), n);
  copy.extent = make_cudaExtent(n, 8, EITHER(2, 1));
  cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy);
}

void incompleteParams(int n) {
  cudaMemcpy3DParms copy = toArray(pinned(n * 8), n);
  copy.dstPtr = make_cudaPitchedPtr(EITHER(onDevice(n * 8), nullptr), n * sizeof(float), n, 8);
  copy.extent = make_cudaExtent(n, 8, 1);
  cudaMemcpy3D(&copy);
}

void mismatchedPitch(int n) {
  std::vector<float> host(n * 8);
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, n * sizeof(float), 8);
  cudaMemcpy2D(image, pitch, host.data(), EITHER(pitch, n * sizeof(float)), n * sizeof(float), 8, Up);
}

void mismatchedSize(int n) {
  cudaMemset(onDevice(n), 0, EITHER(2 * n, n) * sizeof(float));
}

void ignoredPitch(int n) {
  float *image, *host = pinned(n * 8);
  size_t pitch;
  cudaMallocPitch(&image, &pitch, n * sizeof(float), 8);
  cudaMemset2D(image, pitch, 0, n * sizeof(float), 8);
  cudaMemcpy2D(host, n * sizeof(float), image, EITHER(n * sizeof(float), pitch), n * sizeof(float), 8, Down);
}

void luckyPitch(int n) {
  const int w = n + 56;
  float *image, *host = pinned(w * 8);
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), 8);
  cudaMemset2D(image, pitch, 0, w * sizeof(float), 8);
  cudaMemcpy2D(host, w * sizeof(float), image, w * sizeof(float), w * sizeof(float), 8, Down);
}

void pitchAsIndex(int n) {
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, n * sizeof(float), 8);
  fillByPitch<<<8, 256>>>(image, pitch, n);
  cudaDeviceSynchronize();
}

void packedIndex(int n) {
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, n * sizeof(float), 8);
  cudaMemset2D(image, pitch, 0, n * sizeof(float), 8);
  fillPacked<<<8, 256>>>(image, pitch, n);
  cudaDeviceSynchronize();
}

void truncatedPitch(int n) {
  float3 *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, n * sizeof(float3), 8);
  cudaMemset2D(image, pitch, 0, n * sizeof(float3), 8);
  fillRecords<<<8, 256>>>(image, pitch, n);
  cudaDeviceSynchronize();
}

void wrongDirection(int n) {
  std::vector<float> host(n);
  cudaMemcpy(host.data(), onDevice(n), n * sizeof(float), EITHER(Up, Down));
}

void pointerAsData(int n) {
  float *data = onDevice(n);
  cudaMemcpy(EITHER(&data, data), pinned(n), n * sizeof(float), Up);
}

void overlappingCopy(int n) {
  float *data = onDevice(2 * n);
  cudaMemcpy(EITHER(data, onDevice(n)), data + 1, n * sizeof(float), cudaMemcpyDeviceToDevice);
}

void overwrittenCopy(int n) {
  float *first = onDevice(n), *second = onDevice(n), *x = pinned(n), *y = pinned(n);
  cudaMemcpy(first, x, n * sizeof(float), Up);
  cudaMemcpy(EITHER(first, second), y, n * sizeof(float), Up);
}

void memsetValue(int n) {
  cudaMemset(onDevice(n), EITHER(1000000, 0), n * sizeof(float));
}

void invalidSymbol(int) {
  float host[64] = {};
  cudaMemcpyToSymbol(EITHER((const void *)onDevice(64), table), host, sizeof host);
}

void freedMemory(int n) {
  float *data = onDevice(n), *host = pinned(n);
  EITHER(cudaFree(data), (void)0);
  cudaMemcpy(host, data, n * sizeof(float), Down);
}

void wrongMemorySpace(int n) {
  std::vector<float> host(n);
  fill<<<1, 256>>>(EITHER(host.data(), onDevice(n)), n);
  cudaDeviceSynchronize();
}

void hostReadsDevice(int n) {
  float *data = EITHER(onDevice(n), pinned(n));
  exit(data[3] == 5);
}

void sizeOverflow(int) {
  void *data;
  const size_t wanted = size_t(3) << 30;
  EITHER(int, size_t) bytes = wanted;
  cudaMalloc(&data, bytes);
}

void narrowCopy(int) {
  constexpr int Rows = 65536;
  cudaMemcpy2D(pinned(EITHER(1, 64) * Rows), EITHER(4, 256), onDevice(64 * Rows), 256, EITHER(4, 256), Rows, Down);
}

void missingSync(int n) {
  float *data = onDevice(n);
  cudaStream_t stream = newStream();
  cudaMemsetAsync(data, 0, n * sizeof(float), EITHER(0, stream));
  fill<<<1, 256, 0, stream>>>(data, n);
  cudaDeviceSynchronize();
}

void missingEvent(int n) {
  float *data = onDevice(n), *host = pinned(n);
  cudaStream_t first = newStream(), second = newStream();
  cudaEvent_t filled;
  cudaEventCreate(&filled);
  fill<<<1, 256, 0, first>>>(data, n);
  cudaEventRecord(filled, first);
  EITHER((void)0, cudaStreamWaitEvent(second, filled));
  cudaMemcpyAsync(host, data, n * sizeof(float), Down, second);
  cudaDeviceSynchronize();
}

void asyncLifetime(int n) {
  float *data = onDevice(n), *host = pinned(n);
  cudaStream_t stream = newStream();
  host[0] = 1;
  cudaMemcpyAsync(data, host, n * sizeof(float), Up, stream);
  EITHER((void)0, cudaStreamSynchronize(stream));
  host[0] = 2;
  cudaDeviceSynchronize();
}

void captureUnsafeCopy(int n) {
  float *data = onDevice(n);
  cudaStream_t stream = newStream();
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(data, 0, n * sizeof(float), EITHER(0, stream));
  cudaStreamEndCapture(stream, &graph);
}

// Put right, the width is in bytes though it holds no sizeof.
void sizeFromBits(int n) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t width = n * EITHER(1, format.x / 8);
  float *image, *host = pinned(n * 8);
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width, 8);
  cudaMemcpy2D(host, n * sizeof(float), image, pitch, width, 8, Down);
}

void neverRuns(int n) { cudaMemset(onDevice(n), 0, n); }

void (*scenes[])(int) = {
    elementsAsBytes, throughDriver, narrowAllocation, bytesAsElements, zeroExtent, graphArray,
    incompleteParams, mismatchedPitch, mismatchedSize, ignoredPitch, luckyPitch, pitchAsIndex,
    packedIndex, truncatedPitch, wrongDirection, pointerAsData, overlappingCopy, overwrittenCopy,
    memsetValue, invalidSymbol, freedMemory, wrongMemorySpace, hostReadsDevice, sizeOverflow,
    narrowCopy, missingSync, missingEvent, asyncLifetime, captureUnsafeCopy, sizeFromBits};

// With no argument, it says how many scenes there are by its exit status.
int main(int argc, char **argv) {
  if (argc < 2)
    return sizeof scenes / sizeof *scenes;
  const int scene = atoi(argv[1]);
  if (scene % 2)
    std::thread(scenes[scene], 200).join();
  else
    scenes[scene](200);
}
