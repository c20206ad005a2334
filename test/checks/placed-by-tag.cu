// Memory whose place a tag chooses, where the same tag also chooses the use.
// RUN: %expect
#include <cstdlib>

enum Place { Host, Device };
struct Block {
  Place place;
  void *data;
};
void relabel(Place *place);

static void make(Block &block, Place place, size_t bytes) {
  block.place = place;
  if (place == Host)
    block.data = malloc(bytes);
  else
    cudaMalloc(&block.data, bytes);
}

void clearsByTag(size_t bytes) {
  Block block;
  make(block, Host, bytes);
  void *data = block.data;
  relabel(&block.place);
  if (block.place == Device)
    cudaMemset(data, 0, bytes);
}

void clearsAlways(size_t bytes) {
  Block block;
  make(block, Host, bytes);
  cudaMemset(block.data, 0, bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'block.data' is pageable host memory, but 'cudaMemset' sets device memory
}

struct Allocator {
  virtual void *obtain(size_t bytes) = 0;
};
struct HostAllocator : Allocator {
  void *obtain(size_t bytes) override { return malloc(bytes); }
};

void uploadsByTag(const void *from, size_t bytes, Place place) {
  HostAllocator plain;
  Allocator *chosen = &plain;
  void *data = chosen->obtain(bytes);
  if (place == Device)
    cudaMemcpy(data, from, bytes, cudaMemcpyHostToDevice);
}

class Mirror {
  float *host, *device;
  bool isManaged;

public:
  void manage(size_t bytes) {
    cudaMallocManaged(&device, bytes);
    host = device;
  }
  void mirror(size_t count, bool twice) {
    for (size_t i = 0; i < count; ++i)
      if (twice)
        host = new float[2 * count];
  }
  ~Mirror() {
    if (!isManaged)
      delete[] host;
  }
};

static size_t itemBytes(int type) {
  if (type == 16)
    return sizeof(short);
  return sizeof(double);
}

void sizedByTag(const float *from, size_t count) {
  float *items;
  cudaMalloc(&items, count * itemBytes(16));
}

void holdsHalves(float **halves, size_t count) { cudaMalloc(halves, count * sizeof(short)); }

static size_t chromaBytes(int format, size_t width) {
  if (format == 3)
    return 0;
  return width / 2;
}

void copiesChroma(void *to, const void *from, size_t pitch, size_t width, size_t rows) {
  if (rows)
    cudaMemcpy2D(to, pitch, from, pitch, chromaBytes(3, width), rows, cudaMemcpyDeviceToDevice);
}
