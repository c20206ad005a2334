#include <Kokkos_Core.hpp>
#include <cuda_runtime.h>
void count(Kokkos::View<float **> v) { cudaMemset(v.data(), 0, v.size()); } // warn
void host(Kokkos::View<float *, Kokkos::HostSpace> v) { cudaMemset(v.data(), 0, v.size() * sizeof(float)); } // warn
void right(Kokkos::View<float *[3]> v) { cudaMemset(v.data(), 0, v.span() * sizeof(float)); }
