# What is installed besides the programs, and the packages that CPack makes.
install(TARGETS CudaTidy DESTINATION lib COMPONENT plugin)
install(FILES README.md DESTINATION share/doc/cuda-tidy OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/cuda-tidy)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(CudaTidyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/CudaTidyConfig.cmake ${PROJECT_BINARY_DIR}/CudaTidyConfigVersion.cmake
  DESTINATION lib/cmake/CudaTidy)

set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cuda-tidy authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds and fixes misuse of CUDA's memory copies")
if(CUDA_TIDY_PORTABLE)
  set(CPACK_GENERATOR TGZ)
  set(needs linux)
else()
  set(CPACK_GENERATOR DEB TGZ)
  set(needs llvm${LLVM_VERSION_MAJOR})
endif()
set(CPACK_PACKAGE_FILE_NAME cuda-tidy-${PROJECT_VERSION}-${needs}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A command, a clang-tidy plugin, and builds of clangd and clang-tidy
that read nvcc's compile commands. They need a CUDA toolkit's headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A parse reads Clang's own headers and the C++ library's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${LLVM_VERSION_MAJOR}-dev, g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}, git")
include(CPack)
