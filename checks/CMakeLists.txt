# Everything that needs no Clang header.
file(GLOB core_sources CONFIGURE_DEPENDS
  api/*.cpp model/*.cpp ir/*.cpp link/*.cpp engine/*.cpp semantics/*.cpp
  evidence/*.cpp rules/*.cpp diagnose/*.cpp)
add_library(CudaTidyCore STATIC ${core_sources})
# A file in rules/ is all that it takes to add a check.
file(GLOB checks CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/rules rules/*.cpp)
list(TRANSFORM checks REPLACE "(.*)\\.cpp" "CHECK(\\1)\n")
string(JOIN "" checks ${checks})
file(CONFIGURE OUTPUT Checks.inc CONTENT "@checks@" @ONLY)
target_include_directories(CudaTidyCore PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_precompile_headers(CudaTidyCore PRIVATE
  <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringSet.h>
  <llvm/Support/FormatVariadic.h> <deque> <functional> <map> <set> <variant>)

add_subdirectory(frontend/fortran)

file(GLOB lower_sources CONFIGURE_DEPENDS frontend/clang/*.cpp)
add_library(CudaTidyLower STATIC ${lower_sources} tidy/NoLint.cpp tidy/Review.cpp)
target_link_libraries(CudaTidyLower PUBLIC CudaTidyCore)
target_precompile_headers(CudaTidyLower PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>
  <clang/Lex/Lexer.h>)

# An object library, since nothing refers to the module's registration.
add_library(CudaTidyModule OBJECT tidy/Module.cpp)
target_link_libraries(CudaTidyModule PUBLIC CudaTidyLower)
# AST_MATCHER names parameters that a matcher need not use.
target_compile_options(CudaTidyModule PRIVATE -Wno-unused-parameter)

# The plugin takes Clang and LLVM from the clang-tidy that loads it.
add_library(CudaTidy MODULE tidy/VersionGuard.cpp)
target_link_libraries(CudaTidy PRIVATE CudaTidyModule ${CMAKE_DL_LIBS})
target_link_options(CudaTidy PRIVATE LINKER:-z,lazy LINKER:--exclude-libs,ALL)
