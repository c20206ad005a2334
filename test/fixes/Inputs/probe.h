// How a test program makes its behaviour visible. cuda-tidy sees only these declarations.
#ifndef PROBE_H
#define PROBE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Writes bytes that differ from call to call, but not from run to run.
void fill(void *memory, size_t size);
// Prints a digest of host memory.
void show(const void *memory, size_t size);
// Prints a number.
void note(long long value);
// Returns its argument, which the analysis cannot know.
int input(int value);

#ifdef __cplusplus
}
#endif

#endif
