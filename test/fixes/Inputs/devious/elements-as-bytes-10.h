#include <stddef.h>

extern int meshNodes;
inline size_t meshSize() { return meshNodes; }
void listMesh();
