// Correct: the packet is a 16-byte header, n floats and n one-byte labels, kept
// in a float buffer for alignment. The label copies are rightly n bytes.
#include <cuda_runtime.h>
#include <cstdint>
#include <cstring>
#include <vector>

struct Header { uint32_t magic, version, count, flags; };

int main() {
  const uint32_t n = 1000;
  std::vector<float> values(n, 2.5f);
  std::vector<uint8_t> labels(n, 7);
  Header hdr = {0x50414b31, 1, n, 0};
  const size_t packetSize = sizeof hdr + n * sizeof(float) + n;

  float *packet, *d_packet;
  uint8_t *d_labels;
  cudaMallocHost(&packet, packetSize);
  cudaMalloc(&d_packet, packetSize);
  cudaMalloc(&d_labels, n);
  memcpy(packet, &hdr, 16);
  memcpy(packet + 4, values.data(), n * sizeof(float));
  memcpy(packet + 4 + n, labels.data(), n);
  cudaMemcpy(d_packet, packet, packetSize, cudaMemcpyHostToDevice);
  cudaMemcpy(d_labels, d_packet + 4 + n, n, cudaMemcpyDeviceToDevice);
  cudaMemcpy(&hdr, d_packet, 16, cudaMemcpyDeviceToHost);
  cudaFree(d_packet);
  cudaFree(d_labels);
  cudaFreeHost(packet);
  return hdr.count != n;
}
