# The command carries the harness and the observer that it writes into each bundle.
file(GLOB_RECURSE harness CONFIGURE_DEPENDS bundle/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${harness})
set(embedded "")
foreach(path IN LISTS harness)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR}/bundle ${path})
  file(READ ${path} text)
  string(APPEND embedded "{\"${name}\", R\"harness(${text})harness\"},\n")
endforeach()
file(CONFIGURE OUTPUT Harness.inc CONTENT "@embedded@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp observed/*.cpp)
add_library(CudaTidyConfirm STATIC ${sources})
target_include_directories(CudaTidyConfirm
  PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(CudaTidyConfirm PUBLIC CudaTidyCore ${LLVM_LIBRARIES} PRIVATE CudaTidyTool)
target_precompile_headers(CudaTidyConfirm REUSE_FROM CudaTidyCore)
