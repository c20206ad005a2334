# The parse tree's classes change with each release of flang.
find_library(FLANG_PARSER_LIBRARY FortranParser
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
set(can_build OFF)
if(FLANG_PARSER_LIBRARY AND LLVM_VERSION_MAJOR EQUAL 22)
  set(can_build ON)
endif()
option(CUDA_TIDY_FORTRAN "Build the Fortran front end" ${can_build})
if(NOT CUDA_TIDY_FORTRAN)
  return()
elseif(NOT can_build)
  message(FATAL_ERROR "CUDA_TIDY_FORTRAN needs LLVM 22 and libflang-22-dev")
endif()

# Optimising the conversion of the tree would take longer than all its runs.
add_library(CudaTidyFlang STATIC Parse.cpp)
target_compile_options(CudaTidyFlang PRIVATE -O0)
target_compile_definitions(CudaTidyFlang PRIVATE FLANG_LITTLE_ENDIAN=1)
target_link_libraries(CudaTidyFlang PRIVATE ${FLANG_PARSER_LIBRARY}
  ${LLVM_LIBRARY_DIR}/libFortranSupport.a CudaTidyCore LLVM)

file(GLOB fortran_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER fortran_sources EXCLUDE REGEX /Parse.cpp$)
add_library(CudaTidyFortran STATIC ${fortran_sources})
target_precompile_headers(CudaTidyFortran REUSE_FROM CudaTidyCore)
target_link_libraries(CudaTidyFortran PUBLIC CudaTidyFlang CudaTidyCore)
