// Stands in for the header of NVIDIA's samples, which projects often borrow.
#pragma once

#include "helper_string.h"
#include <cuda_runtime.h>

#define checkCudaErrors(Call) ((void)(Call))
#define getLastCudaError(Message) ((void)(Message))
#define printLastCudaError(Message) ((void)(Message))

int findCudaDevice(int argc, const char **argv);
int gpuDeviceInit(int device);
int gpuGetMaxGflopsDeviceId(void);
int _ConvertSMVer2Cores(int major, int minor);
const char *_cudaGetErrorEnum(int error);
