file(GLOB_RECURSE hashed_sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/checks/* parse/* project/* run/* support/*)
add_custom_command(OUTPUT Build.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=Build.cpp
    -DVERSION=${PROJECT_VERSION}
    -DRESOURCE_FOLDER=${CLANG_RESOURCE_FOLDER}
    -P ${PROJECT_SOURCE_DIR}/cmake/BuildFacts.cmake
  DEPENDS ${hashed_sources} ${PROJECT_SOURCE_DIR}/cmake/BuildFacts.cmake)

# A program takes from this archive only what it calls, so one with flags of
# its own does not get those in command/.
file(GLOB tool_sources CONFIGURE_DEPENDS
  command/*.cpp fix/*.cpp parse/*.cpp project/*.cpp report/*.cpp run/*.cpp
  select/*.cpp support/*.cpp)
add_library(CudaTidyTool STATIC ${tool_sources} Build.cpp)
target_include_directories(CudaTidyTool PUBLIC .)
# clang-tidy is there for its readers of check globs and of NOLINT comments.
target_link_libraries(CudaTidyTool PUBLIC
  CudaTidyConfirm CudaTidyLower CudaTidyCore ${LLVM_LIBRARY_DIR}/libclangTidy.a ${CLANG_LIBRARIES})
if(CUDA_TIDY_FORTRAN)
  target_link_libraries(CudaTidyTool PRIVATE CudaTidyFortran)
  set_source_files_properties(parse/Fortran.cpp PROPERTIES
    COMPILE_DEFINITIONS CUDA_TIDY_FORTRAN)
  # llvm::WritableMemoryBuffer::getFile, by which flang reads a source.
  set(flang_reader _ZN4llvm20WritableMemoryBuffer7getFileERKNS_5TwineEbSt8optionalINS_5AlignEE)
  target_link_options(CudaTidyTool INTERFACE LINKER:--wrap=${flang_reader})
  set_source_files_properties(support/Overlay.cpp PROPERTIES
    COMPILE_DEFINITIONS FLANG_READER="${flang_reader}")
endif()
target_precompile_headers(CudaTidyTool PRIVATE
  <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringSet.h> <llvm/Support/CommandLine.h> <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h> <llvm/Support/JSON.h>
  <llvm/Support/MemoryBuffer.h> <llvm/Support/Path.h>
  <deque> <functional> <map> <set> <variant>)

include(${PROJECT_SOURCE_DIR}/cmake/Pages.cmake)

add_executable(cuda-tidy CudaTidyMain.cpp)
target_link_libraries(cuda-tidy PRIVATE CudaTidyTool)

# The programs find these from their own place, in the build as when installed.
file(GLOB_RECURSE shared_files CONFIGURE_DEPENDS
  RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/share share/*)
foreach(name IN LISTS shared_files)
  configure_file(share/${name} ${PROJECT_BINARY_DIR}/share/cuda-tidy/${name} COPYONLY)
endforeach()
install(TARGETS cuda-tidy DESTINATION bin)
install(DIRECTORY share/ DESTINATION share/cuda-tidy)
