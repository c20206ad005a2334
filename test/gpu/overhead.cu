// The observer's benchmark: a loop of small copies and launches. It prints the
// seconds that the loop takes.
//
// usage: overhead same|varied
// With "varied", no two passes have the same arguments, so each call is logged
// in full.
#include <chrono>
#include <cstdio>
#include <cstring>
#include <cuda_runtime.h>

__global__ void bump(int *Data) { ++Data[threadIdx.x]; }

int main(int Count, char **Arguments) {
  constexpr int Passes = 50000, Ints = 64;
  const bool Varies = Count > 1 && !strcmp(Arguments[1], "varied");
  static int Host[Ints];
  int *Device = nullptr;
  cudaMalloc(&Device, (Passes + Ints) * sizeof(int));
  bump<<<1, Ints>>>(Device);
  cudaDeviceSynchronize();

  const auto Start = std::chrono::steady_clock::now();
  for (int Pass = 0; Pass < Passes; ++Pass) {
    int *At = Device + (Varies ? Pass : 0);
    cudaMemcpy(At, Host, sizeof Host, cudaMemcpyHostToDevice);
    bump<<<1, Ints>>>(At);
  }
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;
  const std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;
  printf("%f\n", Taken.count());
}
