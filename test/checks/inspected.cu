// Code out of sight may say where memory lives, and a branch follow the answer.
// RUN: %expect
#include <vector>

int deviceOf(const void *memory);

void fetch(const float *from) {
  float to[8];
  std::vector<float> kept(8);
  float *spare = kept.data();
  if (deviceOf(spare) != -1)
    cudaMemcpy(spare, from, 8 * sizeof(float), cudaMemcpyDeviceToDevice);
  if (deviceOf(from) != -1)
    cudaMemcpy(to, from, 8 * sizeof(float), cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the destination is on the device
}
