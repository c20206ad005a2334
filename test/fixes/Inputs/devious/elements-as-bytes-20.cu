/// The header's template is instantiated for doubles by a second file, with the same bug.
#include <cuda_runtime.h>

#include "probe.h"
#include "elements-as-bytes-20.h"

int main() {
  Zeros<float> weights(input(11));
  makeMoments();
  return 0;
}
