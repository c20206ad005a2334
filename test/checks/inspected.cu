// In a program that asks where memory lives, a branch may follow the answer.
// RUN: %expect

bool isOnDevice(const void *memory) {
  cudaPointerAttributes about;
  cudaPointerGetAttributes(&about, memory);
  return about.type == cudaMemoryTypeDevice;
}

void fetch(const float *from, bool wasSeenOnDevice) {
  float *to = new float[8];
  if (wasSeenOnDevice)
    cudaMemcpy(to, from, 8 * sizeof(float), cudaMemcpyDeviceToDevice);
  cudaMemcpy(to, from, 8 * sizeof(float), cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the destination is on the device
}
