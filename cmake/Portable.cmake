# Programs that need only the C library. packaging/build supplies the toolchain.
find_library(ZLIB_ARCHIVE libz.a REQUIRED HINTS ${LLVM_LIBRARY_DIR})
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED HINTS ${LLVM_LIBRARY_DIR})
# lld takes what is called from any archive, whatever their order.
file(GLOB LLVM_LIBRARIES ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(APPEND LLVM_LIBRARIES ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE} pthread rt ${CMAKE_DL_LIBS})
file(GLOB CLANG_LIBRARIES ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)
list(APPEND CLANG_LIBRARIES ${LLVM_LIBRARIES})
add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections)

# omp.h is a link to another package's file, and has a stand-in.
install(DIRECTORY ${CLANG_RESOURCE_FOLDER}/include DESTINATION share/cuda-tidy/clang PATTERN omp.h EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION share/doc/cuda-tidy)
# The programs are not to look in a folder of the machine that built them.
set(CLANG_RESOURCE_FOLDER share/cuda-tidy/clang)
