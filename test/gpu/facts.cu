// The behaviour of the GPU on which the checks rest. A driver that changes one
// of these facts fails this program. Sizes are floats, 40 wide, 8 high, 4 deep.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <cuda.h>
#include <cuda_runtime.h>
#include <functional>
#include <numeric>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

constexpr size_t W = 40, H = 8, D = 4, Row = W * sizeof(float);
constexpr size_t Plane = W * H, All = Plane * D;
constexpr cudaError_t Ok = cudaSuccess, BadValue = cudaErrorInvalidValue,
                      BadPitch = cudaErrorInvalidPitchValue;
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice,
                         Down = cudaMemcpyDeviceToHost;

static int Held, Broken;

static void fact(const char *What, bool Holds) {
  printf("%s: %s\n", Holds ? "holds" : "BROKEN", What);
  ++(Holds ? Held : Broken);
  cudaGetLastError();
}

static std::vector<float> Source = [] {
  std::vector<float> Numbers(1 << 16);
  std::iota(Numbers.begin(), Numbers.end(), 1.f);
  return Numbers;
}();

/// Zeroed memory, pitched or an array, with the copy that would fill it.
struct Target {
  cudaMemcpy3DParms Copy = {};
  cudaExtent Whole;

  static Target volume(size_t Width = Row, size_t Allocated = Row) {
    Target T(make_cudaExtent(Width, H, D), Width);
    cudaMalloc3D(&T.Copy.dstPtr, make_cudaExtent(Allocated, H, D));
    cudaMemset(T.Copy.dstPtr.ptr, 0, T.Copy.dstPtr.pitch * H * D);
    return T;
  }

  static Target array(size_t Height = H, size_t Depth = 0, unsigned Flags = 0) {
    Target T(make_cudaExtent(W, Height ? Height : 1, Depth ? Depth : 1), Row);
    cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
    cudaMalloc3DArray(&T.Copy.dstArray, &Format,
                      make_cudaExtent(W, Height, Depth), Flags);
    std::vector<float> Zeros(All);
    cudaMemcpy3DParms Clear = T.Copy;
    Clear.srcPtr.ptr = Zeros.data();
    cudaMemcpy3D(&Clear);
    return T;
  }

  std::vector<float> contents() const {
    std::vector<float> Back(Source.size());
    cudaMemcpy3DParms Read = {};
    Read.srcArray = Copy.dstArray;
    Read.srcPtr = Copy.dstPtr;
    Read.dstPtr = make_cudaPitchedPtr(Back.data(), RowBytes, 0, Whole.height);
    Read.extent = Whole;
    Read.kind = Down;
    cudaDeviceSynchronize();
    cudaMemcpy3D(&Read);
    return Back;
  }

  size_t arrived() const {
    std::vector<float> Back = contents();
    return std::inner_product(Back.begin(), Back.end(), Source.begin(), 0,
                              std::plus<>(), std::equal_to<>());
  }

  /// Whether the copy, after \p Change, gives that status and that many floats.
  template <class Changer, class Caller = decltype(&cudaMemcpy3D)>
  bool gives(Changer Change, cudaError_t Status, size_t Floats,
             Caller Call = cudaMemcpy3D) const {
    cudaMemcpy3DParms Changed = Copy;
    Change(Changed);
    return Call(&Changed) == Status && (Status != Ok || arrived() == Floats);
  }

private:
  Target(cudaExtent Whole, size_t RowBytes) : Whole(Whole), RowBytes(RowBytes) {
    Copy.srcPtr = make_cudaPitchedPtr(Source.data(), RowBytes, W, Whole.height);
    Copy.extent = Whole;
    Copy.kind = Up;
  }

  size_t RowBytes;
};

#define CHANGE(...) [&](cudaMemcpy3DParms &P) { __VA_ARGS__; }

static CUDA_MEMCPY3D forDriver(const Target &T) {
  CUDA_MEMCPY3D P = {};
  P.srcMemoryType = CU_MEMORYTYPE_HOST;
  P.srcHost = Source.data();
  P.srcPitch = P.WidthInBytes = Row;
  P.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  P.dstDevice = CUdeviceptr(T.Copy.dstPtr.ptr);
  P.dstPitch = T.Copy.dstPtr.pitch;
  P.srcHeight = P.dstHeight = P.Height = H;
  P.Depth = D;
  return P;
}

static void zeroExtents() {
  for (auto Axis :
       {&cudaExtent::width, &cudaExtent::height, &cudaExtent::depth})
    fact("a 3D copy with a zero extent succeeds and copies nothing",
         Target::volume().gives(CHANGE(P.extent.*Axis = 0), Ok, 0));
  Target T = Target::volume();
  CUDA_MEMCPY3D Flat = forDriver(T);
  Flat.Depth = 0;
  fact("so does the driver's", !cuMemcpy3D(&Flat) && T.arrived() == 0);
  Target Layers = Target::array(0, D, cudaArrayLayered);
  fact("1D layers get nothing with height 0, and all with height 1",
       Layers.gives(CHANGE(P.extent.height = 0), Ok, 0) &&
           Layers.gives(CHANGE(), Ok, W * D));
  fact("a 3D set of depth 0 succeeds",
       cudaMemset3D(T.Copy.dstPtr, 1, make_cudaExtent(Row, H, 0)) == Ok);
  fact("a 2D copy of height 0 succeeds",
       cudaMemcpy2DToArray(Target::array().Copy.dstArray, 0, 0, Source.data(),
                           Row, Row, 0, Up) == Ok);
  cudaPitchedPtr None = T.Copy.dstPtr;
  fact("an allocation of depth 0 succeeds and gives null",
       cudaMalloc3D(&None, make_cudaExtent(Row, H, 0)) == Ok && !None.ptr);
}

struct Graph {
  cudaGraph_t Nodes;
  cudaGraphNode_t Node;
  cudaGraphExec_t Exec;

  Graph() { cudaGraphCreate(&Nodes, 0); }
  cudaError_t add(const cudaMemcpy3DParms *P) {
    return cudaGraphAddMemcpyNode(&Node, Nodes, nullptr, 0, P);
  }
  cudaError_t addFlat(void *To, size_t Bytes) {
    return cudaGraphAddMemcpyNode1D(&Node, Nodes, nullptr, 0, To, Source.data(),
                                    Bytes, Up);
  }
  cudaError_t launch() {
    cudaError_t Status = cudaGraphInstantiateWithFlags(&Exec, Nodes, 0);
    return Status != Ok ? Status : cudaGraphLaunch(Exec, nullptr);
  }
};

static cudaError_t asNode(const cudaMemcpy3DParms *P) {
  Graph G;
  cudaError_t Status = G.add(P);
  return Status != Ok ? Status : G.launch();
}

static cudaError_t update(cudaMemcpy3DParms P, size_t Rows, size_t Shift) {
  Graph G;
  P.extent.height = Rows;
  P.extent.depth = 1;
  if (G.add(&P) != Ok || G.launch() != Ok)
    return cudaErrorUnknown;
  P.srcPtr.ptr = Source.data() + Shift;
  return cudaGraphExecMemcpyNodeSetParams(G.Exec, G.Node, &P);
}

static void graphs() {
  fact("a graph node fills a 2D array at depth 1",
       Target::array().gives(CHANGE(), Ok, Plane, asNode));
  fact("also after its parameters are set again",
       Target::array().gives(CHANGE(), Ok, Plane, [](cudaMemcpy3DParms *P) {
         Graph G;
         const Target Earlier = Target::array();
         G.add(&Earlier.Copy);
         cudaError_t Status = cudaGraphMemcpyNodeSetParams(G.Node, P);
         return Status != Ok ? Status : G.launch();
       }));
  fact("also through stream capture",
       Target::array().gives(CHANGE(), Ok, Plane, [](cudaMemcpy3DParms *P) {
         Graph G;
         cudaStreamBeginCapture(cudaStreamPerThread,
                                cudaStreamCaptureModeRelaxed);
         cudaMemcpy3DAsync(P, cudaStreamPerThread);
         cudaError_t Status =
             cudaStreamEndCapture(cudaStreamPerThread, &G.Nodes);
         return Status != Ok ? Status : G.launch();
       }));
  Target T = Target::array();
  for (auto Axis :
       {&cudaExtent::width, &cudaExtent::height, &cudaExtent::depth})
    fact("a graph node refuses a zero extent",
         T.gives(CHANGE(P.extent.*Axis = 0), BadValue, 0, asNode));
  fact("a graph node refuses a second slice of a 2D array",
       T.gives(CHANGE(P.extent.depth = 2), BadValue, 0, asNode) &&
           T.gives(CHANGE(P.dstPos.z = 1), BadValue, 0, asNode));
  fact("a 1D node refuses an array handle",
       Graph().addFlat(T.Copy.dstArray, Row * H) == BadValue);
  for (const Target &Each : {T, Target::volume()})
    fact("an update may change the source of one row only",
         update(Each.Copy, H, Plane) == BadValue &&
             update(Each.Copy, 1, Plane) == Ok &&
             update(Each.Copy, H, 0) == Ok);
  Target Pitched = Target::volume();
  Graph G;
  fact("a 1D node fills only the first row of pitched memory",
       G.addFlat(Pitched.Copy.dstPtr.ptr, Row * H) == Ok && G.launch() == Ok &&
           Pitched.arrived() == W);
}

__global__ void fillRows(float *To, size_t Stride) {
  To[blockIdx.x * Stride + threadIdx.x] = blockIdx.x * W + threadIdx.x + 1;
}

static void units() {
  fact("a width in elements moves a quarter of the data",
       Target::volume().gives(CHANGE(P.extent.width = W), Ok, All / 4));
  fact("an allocation in elements works by luck at 40 floats, and not at 200",
       Target::volume(Row, W).gives(CHANGE(), Ok, All) &&
           Target::volume(800, 200).gives(CHANGE(), BadPitch, 0));
  fact("an array refuses a width in bytes",
       Target::array().gives(CHANGE(P.extent.width = Row), BadValue, 0));
  for (size_t XSize : {size_t(0), W, Row})
    fact("no copy reads xsize",
         Target::volume().gives(CHANGE(P.srcPtr.xsize = P.dstPtr.xsize = XSize),
                                Ok, All));
  for (bool ToArray : {true, false}) {
    Target T = ToArray ? Target::array() : Target::volume();
    T.gives(CHANGE(P.srcPos.x = 8, P.extent.width /= 2), Ok, 0);
    fact("a pointer's x counts elements with an array, and else bytes",
         T.contents()[0] == Source[ToArray ? 8 : 2]);
  }
  Target T = Target::array();
  fact("a flat copy to an array wraps",
       cudaMemcpyToArray(T.Copy.dstArray, 0, 0, Source.data(), Row * H, Up) ==
               Ok &&
           T.arrived() == Plane);
}

static void pitches() {
  Target T = Target::volume();
  const cudaPitchedPtr To = T.Copy.dstPtr;
  auto Copy2D = [&](size_t ToPitch, size_t FromPitch, size_t Rows) {
    return cudaMemcpy2D(To.ptr, ToPitch, Source.data(), FromPitch, Row, Rows,
                        Up);
  };
  fact("a pitch is a multiple of 512 bytes", To.pitch == 512);
  fact("a pitch below the width is refused, except for one row",
       Copy2D(To.pitch, W, H) == BadPitch && Copy2D(0, 0, 1) == Ok);
  fact("swapped pitches succeed", Copy2D(Row, To.pitch, H) == Ok);
  for (size_t Stride : {To.pitch, W}) {
    Target Rows = Target::volume();
    fillRows<<<H, W>>>((float *)Rows.Copy.dstPtr.ptr, Stride);
    fact("a wrong stride raises no error, and only the first row is right",
         cudaDeviceSynchronize() == Ok && Rows.arrived() == W);
  }
  fact("ysize 0 works for one slice only",
       Target::volume().gives(CHANGE(P.srcPtr.ysize = 0, P.extent.depth = 1),
                              Ok, Plane) &&
           T.gives(CHANGE(P.srcPtr.ysize = 0), BadPitch, 0));
  Target Packed = Target::volume();
  CUDA_MEMCPY3D Slices = forDriver(Packed);
  Slices.dstHeight = 0;
  fact("the driver takes a slice height of 0 as packed",
       !cuMemcpy3D(&Slices) && Packed.arrived() == All);
  fact("an array and a pointer on one side are refused",
       Target::array().gives(CHANGE(P.dstPtr = To), BadValue, 0));
  void *Small;
  cudaMalloc(&Small, Row);
  fact("a flat copy past the allocation is refused",
       cudaMemcpy(Small, Source.data(), 4 * Row, Up) == BadValue);
}

static void directions() {
  Target T = Target::volume();
  auto Download = [&](void *To, cudaMemcpyKind Kind) {
    cudaMemcpy3DParms P = T.Copy;
    std::swap(P.srcPtr, P.dstPtr);
    P.dstPtr.ptr = memset(To, 0, All * sizeof(float));
    P.kind = Kind;
    return cudaMemcpy3D(&P) == Ok && cudaDeviceSynchronize() == Ok &&
           !memcmp(To, Source.data(), All * sizeof(float));
  };
  std::vector<float> Pageable(All);
  fact("host-to-host works in both directions",
       T.gives(CHANGE(P.kind = cudaMemcpyHostToHost), Ok, All) &&
           Download(Pageable.data(), cudaMemcpyHostToHost));
  for (cudaMemcpyKind Kind : {Down, cudaMemcpyDeviceToDevice})
    fact("another kind is refused with pageable memory",
         cudaMemcpy(T.Copy.dstPtr.ptr, Source.data(), Row, Kind) == BadValue);
  void *Pinned;
  cudaMallocHost(&Pinned, All * sizeof(float));
  fact("host-to-device downloads in 3D into pinned memory",
       Download(Pinned, Up));
}

static __global__ void spin(long long Cycles) {
  for (long long Start = clock64(); clock64() - Start < Cycles;) {
  }
}
static __global__ void store(int *To, int Value) { *To = Value; }
static __global__ void load(int *To, const int *From) { *To = *From; }

/// Two numbers on the device and a pinned one, all 0, and idle streams.
struct Scene {
  int *First, *Second, *Pinned;
  cudaStream_t Blocking, Free;

  Scene() {
    cudaMalloc(&First, sizeof(int));
    cudaMalloc(&Second, sizeof(int));
    cudaMallocHost(&Pinned, sizeof(int));
    cudaStreamCreate(&Blocking);
    cudaStreamCreateWithFlags(&Free, cudaStreamNonBlocking);
    // Loading a kernel at its first launch would order the streams.
    spin<<<1, 1>>>(*Pinned = 0);
    store<<<1, 1>>>(First, 0);
    load<<<1, 1>>>(Second, First);
    cudaDeviceSynchronize();
  }
  static void holdUp(cudaStream_t On) { spin<<<1, 1, 0, On>>>(200'000'000); }
  static int valueOf(const int *Device) {
    int Value = -1;
    cudaDeviceSynchronize();
    cudaMemcpy(&Value, Device, sizeof Value, Down);
    return Value;
  }
  /// Queues a 7 for \p Host behind a long kernel.
  void downloadLate(int *Host, cudaStream_t On) const {
    holdUp(On);
    store<<<1, 1, 0, On>>>(First, 7);
    cudaMemcpyAsync(Host, First, sizeof(int), Down, On);
  }
};

static void streams() {
  for (bool Blocks : {true, false}) {
    Scene S;
    cudaStream_t On = Blocks ? S.Blocking : S.Free;
    S.holdUp(0);
    cudaMemset(S.First, 1, 1);
    load<<<1, 1, 0, On>>>(S.Second, S.First);
    fact("only a blocking stream waits for cudaMemset",
         S.valueOf(S.Second) == Blocks);
    int Got = 0;
    S.holdUp(On);
    store<<<1, 1, 0, On>>>(S.First, 7);
    cudaMemcpy(&Got, S.First, sizeof Got, Down);
    fact("cudaMemcpy waits only for a blocking stream", (Got == 7) == Blocks);
  }
  Scene S;
  S.holdUp(S.Free);
  store<<<1, 1, 0, S.Free>>>(S.First, 7);
  cudaMemcpyAsync(S.Second, S.First, sizeof(int), cudaMemcpyDefault,
                  S.Blocking);
  fact("two streams do not wait for each other", S.valueOf(S.Second) == 0);

  int *Block, *Next;
  cudaMallocAsync(&Block, sizeof(int), S.Blocking);
  cudaStreamSynchronize(S.Blocking);
  cudaFreeAsync(Block, S.Blocking);
  cudaMallocAsync(&Next, sizeof(int), S.Blocking);
  fact("a stream reuses at once what it has freed", Next == Block);
}

static void hostSides() {
  for (bool IsPinned : {true, false}) {
    Scene S;
    int Local = 0, *Host = IsPinned ? S.Pinned : &Local;
    S.holdUp(S.Free);
    cudaMemcpyAsync(S.Second, Host, sizeof(int), Up, S.Free);
    fact("a small async upload does not wait for its stream",
         cudaStreamQuery(S.Free) == cudaErrorNotReady);
    *Host = 5;
    fact("only a pinned source is read after the call",
         (S.valueOf(S.Second) == 5) == IsPinned);
    S.downloadLate(Host, S.Free);
    fact("only a pinned download arrives after the call",
         (*Host != 7) == IsPinned);
  }
  auto ArrivesAfter = [](std::function<void(Scene &)> Call) {
    Scene S;
    S.downloadLate(S.Pinned, S.Free);
    Call(S);
    return *S.Pinned == 7;
  };
  fact("cudaFree waits", ArrivesAfter([](Scene &S) { cudaFree(S.Second); }));
  fact("a pageable download waits for its stream", ArrivesAfter([](Scene &S) {
         int Other;
         cudaMemcpyAsync(&Other, S.Second, sizeof Other, Down, S.Free);
       }));
  fact("cudaStreamDestroy does not wait",
       !ArrivesAfter([](Scene &S) { cudaStreamDestroy(S.Free); }));
  fact("cudaMalloc does not wait",
       !ArrivesAfter([](Scene &S) { cudaMalloc(&S.Second, 1); }));
  fact("a wait for stream 0 leaves out a non-blocking stream",
       !ArrivesAfter([](Scene &) { cudaStreamSynchronize(0); }));
}

static void captures() {
  Scene S;
  cudaGraph_t Graph;
  size_t Nodes = 0;
  cudaStreamBeginCapture(S.Blocking, cudaStreamCaptureModeGlobal);
  fact("cudaMemset fails while a blocking stream captures",
       cudaMemset(S.First, 1, 1) != Ok);
  fact("and the capture is lost",
       cudaStreamEndCapture(S.Blocking, &Graph) != Ok);

  int Local = 0;
  cudaStreamBeginCapture(S.Free, cudaStreamCaptureModeGlobal);
  fact("cudaMemset succeeds while a non-blocking stream captures",
       cudaMemset(S.First, 1, 1) == Ok);
  cudaMemcpyAsync(S.Second, &Local, sizeof Local, Up, S.Free);
  cudaStreamEndCapture(S.Free, &Graph);
  cudaGraphGetNodes(Graph, nullptr, &Nodes);
  fact("and it runs once, outside the graph",
       Nodes == 1 && S.valueOf(S.First) == 1);
  cudaGraphExec_t Ready;
  cudaGraphInstantiateWithFlags(&Ready, Graph, 0);
  Local = 9;
  cudaGraphLaunch(Ready, S.Free);
  fact("a captured upload reads even pageable memory at the launch",
       S.valueOf(S.Second) == 9);
}

/// An unset struct may be refused or may crash, so this has a process of its
/// own, made before the first CUDA call.
static void dirtyStruct() {
  if (fork() == 0) {
    cudaMemcpy3DParms Set = Target::array().Copy, P;
    memset(&P, 0x5a, sizeof P);
    P.srcPtr = Set.srcPtr;
    P.dstArray = Set.dstArray;
    P.extent = Set.extent;
    P.kind = Set.kind;
    _exit(Set.dstArray && asNode(&P) != Ok);
  }
  int Status = 0;
  wait(&Status);
  fact("a struct that was not zeroed fails", Status != 0);
}

int main() {
  dirtyStruct();
  if (cudaFree(nullptr) != Ok) {
    puts("no usable GPU");
    return 2;
  }
  zeroExtents();
  graphs();
  units();
  pitches();
  directions();
  streams();
  hostSides();
  captures();
  printf("%d facts hold, %d are broken\n", Held, Broken);
  return Broken != 0;
}
