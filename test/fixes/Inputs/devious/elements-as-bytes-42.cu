/// The size also chooses the route: a message that fits the mailbox's bytes goes there, and a longer one to the heap.
/// Right: size = n; ==> size = n * sizeof(double);
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  const size_t mailboxBytes = 128;
  size_t n = input(40);
  double *message = (double *)malloc(n * sizeof(double));
  fill(message, n * sizeof(double));
  void *mailbox;
  double *heap;
  cudaMalloc(&mailbox, mailboxBytes);
  cudaMalloc(&heap, n * sizeof(double));

  size_t size = n;
  bool small = size <= mailboxBytes;
  if (small)
    cudaMemcpy(mailbox, message, size, cudaMemcpyHostToDevice);
  else
    cudaMemcpy(heap, message, size, cudaMemcpyHostToDevice);
  note(small);
  return 0;
}
