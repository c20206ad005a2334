// Correct: the file has `len` bytes. Read as raw floats it occupies len bytes;
// read as 8-bit PCM it expands to len floats. Each copy uses its own unit.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

int main(int argc, char **argv) {
  if (argc < 2) return 1;
  FILE *f = fopen(argv[1], "rb");
  if (!f) return 1;
  fseek(f, 0, SEEK_END);
  long len = ftell(f);
  rewind(f);
  if (len <= 0 || len % 4) return 1;

  float *raw = (float *)malloc(len);
  float *pcm = new float[len];
  if (fread(raw, 1, len, f) != (size_t)len) return 1;
  fclose(f);
  for (long i = 0; i < len; ++i) pcm[i] = ((unsigned char *)raw)[i] / 127.5f - 1.0f;

  float *d_raw, *d_pcm;
  cudaMalloc(&d_raw, len);
  cudaMalloc(&d_pcm, len * sizeof(float));
  cudaMemcpy(d_raw, raw, len, cudaMemcpyHostToDevice);
  cudaMemcpy(d_pcm, pcm, len * sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(d_raw);
  cudaFree(d_pcm);
  free(raw);
  delete[] pcm;
}
