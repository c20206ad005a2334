add_executable(check-api-table CheckApiTable.cpp)
set_target_properties(check-api-table PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
target_compile_definitions(check-api-table PRIVATE
  CLANG_RESOURCE_FOLDER="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_compile_options(check-api-table PRIVATE -O0)
target_link_libraries(check-api-table PRIVATE CudaTidyCore ${CLANG_LIBRARIES})
