#include "probe.h"
#include "wrong-direction-6.h"

void seed(float *device) {
  float host[6];
  fill(host, sizeof host);
  Mover().move(device, host, sizeof host);
}
