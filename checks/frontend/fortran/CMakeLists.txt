set(CUDA_TIDY_FLANG_PREFIX "" CACHE PATH "Where flang is installed, if not with LLVM")
set(flang ${LLVM_INSTALL_PREFIX})
set(flang_libraries ${LLVM_LIBRARY_DIR})
if(CUDA_TIDY_FLANG_PREFIX)
  set(flang ${CUDA_TIDY_FLANG_PREFIX})
  set(flang_libraries ${flang}/lib)
endif()
# The parse tree's classes change with each release of flang. The linker can
# send its reads to support/Overlay.cpp only from an archive.
set(can_build OFF)
if(EXISTS ${flang_libraries}/libFortranParser.a AND LLVM_VERSION_MAJOR EQUAL 22)
  set(can_build ON)
endif()
option(CUDA_TIDY_FORTRAN "Build the Fortran front end" ${can_build})
if(NOT CUDA_TIDY_FORTRAN)
  return()
elseif(NOT can_build)
  message(FATAL_ERROR "CUDA_TIDY_FORTRAN needs LLVM 22 and the archives of libflang-22-dev")
endif()

# Optimising the conversion of the tree would take longer than all its runs.
add_library(CudaTidyFlang STATIC Parse.cpp)
target_compile_options(CudaTidyFlang PRIVATE -O0 -idirafter${flang}/include)
target_compile_definitions(CudaTidyFlang PRIVATE FLANG_LITTLE_ENDIAN=1)
target_link_libraries(CudaTidyFlang PRIVATE ${flang_libraries}/libFortranParser.a
  ${flang_libraries}/libFortranSupport.a CudaTidyCore ${LLVM_LIBRARIES})

file(GLOB fortran_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER fortran_sources EXCLUDE REGEX /Parse.cpp$)
add_library(CudaTidyFortran STATIC ${fortran_sources})
target_precompile_headers(CudaTidyFortran REUSE_FROM CudaTidyCore)
target_link_libraries(CudaTidyFortran PUBLIC CudaTidyFlang CudaTidyCore)
