// RUN: %expect
void faces(float *host, size_t n) {
  cudaMemcpy3DParms job = {};
  cudaMalloc3D(&job.srcPtr, make_cudaExtent(n * sizeof(float), n, n));
  job.kind = cudaMemcpyDeviceToHost;
  job.dstPtr = make_cudaPitchedPtr(host, sizeof(float), 1, n);
  job.extent = make_cudaExtent(sizeof(float), n, n);
  cudaMemcpy3D(&job);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy3D' moves 'n * n' rows of only 4 bytes, {{.*}} pack them with a kernel {{.*}} [cuda-narrow-copy]
  job.dstPtr = make_cudaPitchedPtr(host, n * sizeof(float), n, 1);
  job.extent = make_cudaExtent(n * sizeof(float), 1, n);
  cudaMemcpy3D(&job);
}

void loops(const char *host, size_t w, size_t h, cudaStream_t *streams) {
  char *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, w, h);
  for (size_t y = 0; y < h; ++y)
    cudaMemcpy(d + y * pitch, host + y * w, w, cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this copies 'h' evenly spaced rows one call at a time
  for (size_t y = 0; y < h; ++y)
    if (host[y * w])
      cudaMemcpy(d + y * pitch, host + y * w, w, cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  for (size_t y = 0; y < h; ++y) {
    cudaMemcpyAsync(d + y * pitch, host + y * w, w, cudaMemcpyHostToDevice, streams[y]);
    cudaStreamSynchronize(streams[y]);
  }
}

void smallGather(float *host, const float *d) {
  cudaMemcpy2D(host, sizeof(float), d, 4096, sizeof(float), 100, cudaMemcpyDeviceToHost);
}
