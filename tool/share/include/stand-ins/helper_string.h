// Stands in for the command-line helpers of NVIDIA's samples.
#pragma once

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

#ifdef __cplusplus
bool checkCmdLineFlag(int argc, const char **argv, const char *name);
int getCmdLineArgumentInt(int argc, const char **argv, const char *name);
float getCmdLineArgumentFloat(int argc, const char **argv, const char *name);
bool getCmdLineArgumentString(int argc, const char **argv, const char *name,
                              char **value);
char *sdkFindFilePath(const char *name, const char *program);
#endif
