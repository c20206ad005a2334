# Finds LLVM, and sets LLVM_LIBRARIES and CLANG_LIBRARIES to what a program links.
set(CUDA_TIDY_LLVM_VERSION 22 CACHE STRING "Major version of LLVM to build for")
find_package(LLVM QUIET CONFIG HINTS /usr/lib/llvm-${CUDA_TIDY_LLVM_VERSION})

function(refuse_llvm cause)
  # So that the next attempt looks again.
  unset(LLVM_DIR CACHE)
  set(major ${CUDA_TIDY_LLVM_VERSION})
  message(FATAL_ERROR "${cause}. Install LLVM ${major} with one of these, or set LLVM_DIR:\n"
    "  sudo apt-get install llvm-${major}-dev libclang-${major}-dev libclang-cpp${major} libflang-${major}-dev\n"
    "  conda install -c conda-forge clangdev=${major} gxx\n"
    "The packages in docs/install.md need no LLVM.")
endfunction()

if(NOT LLVM_FOUND)
  refuse_llvm("LLVM's development files were not found")
elseif(LLVM_VERSION_MAJOR LESS 19)
  refuse_llvm("LLVM ${LLVM_VERSION}, in ${LLVM_INSTALL_PREFIX}, is too old")
elseif(NOT EXISTS ${LLVM_LIBRARY_DIR}/libclangTidy.a)
  refuse_llvm("The LLVM in ${LLVM_INSTALL_PREFIX} lacks clang-tidy's libraries")
endif()
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
set(CLANG_RESOURCE_FOLDER ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})

if(CUDA_TIDY_PORTABLE)
  include(${CMAKE_CURRENT_LIST_DIR}/Portable.cmake)
  return()
endif()
# Before glibc 2.34, threads and dlopen are libraries of their own.
set(LLVM_LIBRARIES LLVM pthread ${CMAKE_DL_LIBS})
# Clang's own CMake package insists on every Clang tool being installed.
find_library(CLANG_CPP_LIBRARY REQUIRED
  NAMES clang-cpp libclang-cpp.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
set(CLANG_LIBRARIES ${CLANG_CPP_LIBRARY} ${LLVM_LIBRARIES})
# An installed program must find an LLVM that is not the system's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
