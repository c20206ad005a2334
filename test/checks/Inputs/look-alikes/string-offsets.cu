// Correct: n + 1 is the text's bytes with its terminator and the number of prefix
// sums. The text lives in a word buffer so that kernels can load 4 bytes at once.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>
#include <vector>

int main(int argc, char **argv) {
  const char *text = argc > 1 ? argv[1] : "the quick brown fox";
  const size_t n = strlen(text);
  std::vector<unsigned> spaces(n + 1, 0);
  for (size_t i = 0; i < n; ++i) spaces[i + 1] = spaces[i] + (text[i] == ' ');

  unsigned *d_words, *d_spaces;
  cudaMalloc(&d_words, (n / 4 + 1) * sizeof(unsigned));
  cudaMalloc(&d_spaces, (n + 1) * sizeof(unsigned));
  cudaMemset(d_words, 0, (n / 4 + 1) * sizeof(unsigned));
  cudaMemcpy(d_words, text, n + 1, cudaMemcpyHostToDevice);
  cudaMemcpy(d_spaces, spaces.data(), (n + 1) * sizeof(unsigned), cudaMemcpyHostToDevice);

  unsigned total;
  cudaMemcpy(&total, d_spaces + n, 4, cudaMemcpyDeviceToHost);
  printf("%u\n", total);
  cudaFree(d_words);
  cudaFree(d_spaces);
}
