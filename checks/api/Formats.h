// The sizes that CUDA's enumerations of element types stand for.
#ifndef CUDATIDY_API_FORMATS_H
#define CUDATIDY_API_FORMATS_H

#include <cstdint>
#include <iterator>

namespace cudatidy::api {

/// The bytes in one channel of a CUarray_format.
inline int64_t channelBytes(int64_t Format) {
  enum { U8 = 1, U16, U32, S8 = 8, S16, S32, Half = 16, Float = 32 };
  if (Format == U8 || Format == S8)
    return 1;
  if (Format == U16 || Format == S16 || Format == Half)
    return 2;
  return Format == U32 || Format == S32 || Format == Float ? 4 : 0;
}

/// The bytes in an element of a CUtensorMapDataType; 0 for the packed ones.
inline int64_t tensorElementBytes(int64_t Type) {
  static constexpr int64_t Bytes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
  return uint64_t(Type) < std::size(Bytes) ? Bytes[Type] : 0;
}

} // namespace cudatidy::api

#endif
