// RUN: %expect 'cuda-*' '{CheckOptions: {cuda-mismatched-size.Strict: true}}'
// RUN: %cuda-tidy --config='{}' %s -- | count 0
void *reserve(size_t bytes);

class Layer {
  void *weights, *biases, *spare;
  size_t weightBytes, biasBytes, used, room;
  static void *staging;
  static size_t stagingBytes;

public:
  void create();
  void grow();
  void clear();
  void fill(const void *given);
};
void Layer::create() {
  weights = reserve(weightBytes);
  cudaMalloc(&biases, biasBytes);
  if (weightBytes > stagingBytes) {
    stagingBytes = weightBytes;
    staging = reserve(stagingBytes);
  }
}
void Layer::grow() {
  room = 2 * biasBytes;
  spare = reserve(room);
}
void Layer::clear() {
  cudaMemset(weights, 0, weightBytes);
  cudaMemset(biases, 0, weightBytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'weightBytes' is the size of 'weights', but 'biases' was allocated with 'biasBytes' [cuda-mismatched-size]
  // CHECK: note: 'biases' is allocated here
  // CHECK: note: 'weights' is allocated here
  cudaMemset(weights, 0, stagingBytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'stagingBytes' is the size of 'staging', but 'weights' was allocated with 'weightBytes'
  // A capacity is made from the size, and a count that sizes nothing may be any part.
  cudaMemset(spare, 0, biasBytes);
  cudaMemset(weights, 0, used);
  cudaMemset(staging, 0, weightBytes);
}
// The size may be that of the other side.
void Layer::fill(const void *given) {
  cudaMemcpy(weights, biases, biasBytes, cudaMemcpyDeviceToDevice);
  cudaMemcpy(spare, given, weightBytes, cudaMemcpyHostToDevice);
}

float *eastOnHost, *eastOnDevice, *northOnHost, *northOnDevice;
int eastCells, northCells;
void makeFaces(int nx, int ny, bool thick) {
  int east = ny, north = nx;
  if (thick) east *= 2, north *= 2;
  eastCells = east;
  northCells = north;
  eastOnHost = new float[east];
  northOnHost = (float *)malloc(north * sizeof(float));
  cudaMalloc(&eastOnDevice, east * sizeof(float));
  cudaMalloc(&northOnDevice, north * sizeof(float));
}
void fetchFaces() {
  const int east = eastCells;
  cudaMemcpy(eastOnHost, eastOnDevice, east * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(northOnHost, northOnDevice, east * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'eastCells' is the size of 'eastOnDevice', but 'northOnHost' was allocated with 'northCells'
}
