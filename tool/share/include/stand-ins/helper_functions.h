// Stands in for the header of NVIDIA's samples that includes the others.
#pragma once

#include "helper_image.h"
#include "helper_timer.h"
