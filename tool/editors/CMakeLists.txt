# The seams into clangd and clang-tidy are those of one version of LLVM.
if(NOT LLVM_VERSION_MAJOR EQUAL 22 OR NOT EXISTS ${LLVM_LIBRARY_DIR}/libclangdMain.a)
  message(WARNING "cuda-tidy-clangd and cuda-clang-tidy are left out: they need "
    "the clangd libraries of LLVM 22. -DCUDA_TIDY_EDITORS=OFF hides this warning.")
  return()
endif()

add_library(CudaTidyEditors STATIC Background.cpp Carry.cpp Linked.cpp Recover.cpp Relay.cpp Translate.cpp)
target_link_libraries(CudaTidyEditors PUBLIC CudaTidyTool)
target_precompile_headers(CudaTidyEditors REUSE_FROM CudaTidyTool)

function(add_editor_program name main)
  add_executable(${name} ${main})
  file(STRINGS ${main} seams REGEX "^CUDATIDY_SEAM")
  list(TRANSFORM seams REPLACE ".*\"(.*)\".*" "LINKER:--wrap=\\1")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${main})
  target_link_options(${name} PRIVATE ${seams})
  file(GLOB tidy_archives ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)
  foreach(part IN ITEMS Tidy TidyUtils Query IncludeCleaner ${ARGN})
    list(APPEND tidy_archives ${LLVM_LIBRARY_DIR}/libclang${part}.a)
  endforeach()
  target_link_libraries(${name} PRIVATE CudaTidyModule CudaTidyEditors
    -Wl,--start-group ${tidy_archives} -Wl,--end-group ${CLANG_LIBRARIES})
  install(TARGETS ${name} DESTINATION bin COMPONENT editors)
endfunction()

add_editor_program(cuda-clang-tidy ClangTidyMain.cpp TidyMain)
# Plugins that it loads take clang-tidy's classes from it.
set_target_properties(cuda-clang-tidy PROPERTIES ENABLE_EXPORTS ON)
if(CUDA_TIDY_PORTABLE)
  # clang-tidy registers every target's assembler, a quarter of the program, and only
  # x86's `__asm` blocks use one. For the others it registers the target's name again.
  list(REMOVE_ITEM LLVM_TARGETS_TO_BUILD X86)
  foreach(target IN LISTS LLVM_TARGETS_TO_BUILD)
    foreach(part IN ITEMS TargetMC AsmParser)
      target_link_options(cuda-clang-tidy PRIVATE
        LINKER:--defsym=LLVMInitialize${target}${part}=LLVMInitialize${target}TargetInfo)
    endforeach()
  endforeach()
endif()

add_editor_program(cuda-tidy-clangd ClangdMain.cpp dMain Daemon dSupport)
# Nothing refers to a refactoring, which only registers itself.
target_link_options(cuda-tidy-clangd PRIVATE
  LINKER:--whole-archive,${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a,--no-whole-archive)
