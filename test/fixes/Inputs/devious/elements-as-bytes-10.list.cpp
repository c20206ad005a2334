#include "elements-as-bytes-10.h"
#include "probe.h"

void listMesh() { note(meshSize()); }
