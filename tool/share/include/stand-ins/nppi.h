// One of NPP's headers.
#include "npp.h"
