// For a parse that skips the bodies of system functions: marks as read the
// headers that only those bodies use.
#pragma once

#define __CUDA_TIDY_NO_BODIES__

#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
#define __nv_tex_surf_handler(...)

// libstdc++'s.
#define _GLIBCXX_TR1_BESSEL_FUNCTION_TCC
#define _GLIBCXX_TR1_BETA_FUNCTION_TCC
#define _GLIBCXX_TR1_ELL_INTEGRAL_TCC
#define _GLIBCXX_TR1_EXP_INTEGRAL_TCC
#define _GLIBCXX_TR1_GAMMA_TCC
#define _GLIBCXX_TR1_HYPERGEOMETRIC_TCC
#define _GLIBCXX_TR1_LEGENDRE_FUNCTION_TCC
#define _GLIBCXX_TR1_MODIFIED_BESSEL_FUNC_TCC
#define _GLIBCXX_TR1_POLY_HERMITE_TCC
#define _GLIBCXX_TR1_POLY_LAGUERRE_TCC
#define _GLIBCXX_TR1_RIEMANN_ZETA_TCC

#define _BASIC_IOS_TCC
#define _FSTREAM_TCC
#define _ISTREAM_TCC
#define _LOCALE_CLASSES_TCC
#define _LOCALE_FACETS_NONIO_TCC
#define _LOCALE_FACETS_TCC
#define _OSTREAM_TCC
#define _SSTREAM_TCC
#define _STREAMBUF_TCC
// From C++20 on, a string may be part of a constant.
#if __cplusplus <= 201703L
#define _BASIC_STRING_TCC
#endif
