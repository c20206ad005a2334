// Stands in for the file helpers of NVIDIA's samples.
#pragma once

#include "helper_string.h"

template <class T>
bool sdkLoadPGM(const char *file, T **data, unsigned *width, unsigned *height);
template <class T>
bool sdkLoadPPM4(const char *file, T **data, unsigned *width, unsigned *height);
bool sdkLoadPPM4ub(const char *file, unsigned char **data, unsigned *width,
                   unsigned *height);
template <class T>
bool sdkSavePGM(const char *file, T *data, unsigned width, unsigned height);
bool sdkSavePPM4ub(const char *file, unsigned char *data, unsigned width,
                   unsigned height);
template <class T>
bool sdkReadFile(const char *file, T **data, unsigned *count, bool verbose);
template <class T, class Error>
bool sdkWriteFile(const char *file, const T *data, unsigned count, Error,
                  bool verbose, bool append = false);
template <class T, class Error>
bool compareData(const T *, const T *, unsigned count, Error, float threshold);
bool sdkCompareL2fe(const float *, const float *, unsigned count, float error);
bool sdkComparePGM(const char *, const char *, float, float, bool verbose);
bool sdkComparePPM(const char *, const char *, float, float, bool verbose);
