#include "elements-as-bytes-20.h"
#include "probe.h"

void makeMoments() { Zeros<double> moments(input(7)); }
