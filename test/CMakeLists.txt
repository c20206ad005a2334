find_package(GTest REQUIRED CONFIG)
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(CudaTidyTests ${unit_sources})
set_target_properties(CudaTidyTests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
target_precompile_headers(CudaTidyTests PRIVATE
  <gmock/gmock.h> <gtest/gtest.h> <llvm/ADT/StringSet.h>
  <llvm/Support/Error.h> <deque> <random> <variant>)
# Optimising the tests would take longer than running them.
target_compile_options(CudaTidyTests PRIVATE -O0)
target_link_libraries(CudaTidyTests PRIVATE
  $<TARGET_NAME_IF_EXISTS:CudaTidyTool> CudaTidyConfirm CudaTidyCore ${LLVM_LIBRARIES}
  GTest::gmock GTest::gtest_main)

add_subdirectory(api)
add_subdirectory(gpu)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)

find_program(LIT NAMES lit lit.py REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR}
  ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)
add_test(NAME lit COMMAND ${LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
file(CREATE_LINK ${LIT} ${PROJECT_BINARY_DIR}/lit SYMBOLIC)
