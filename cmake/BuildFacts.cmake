# Run as a script: writes OUTPUT, which defines what tool/support/Build.h declares.

# Each kind of result also rests on the sources of the kinds before it.
set(hash "")
function(add_sources variable)
  list(TRANSFORM ARGN PREPEND ${ROOT}/)
  file(GLOB_RECURSE files ${ARGN})
  foreach(file IN LISTS files)
    file(MD5 ${file} content)
    string(MD5 hash "${hash}${content}")
  endforeach()
  set(hash ${hash} PARENT_SCOPE)
  set(${variable} ${hash} PARENT_SCOPE)
endfunction()

add_sources(prelude checks/support/* tool/parse/* tool/support/*)
add_sources(module checks/api/* checks/ir/* checks/frontend/* checks/link/*
  checks/model/Source.* checks/model/Symbol.h)
add_sources(finding checks/* tool/project/* tool/run/*)

file(WRITE ${OUTPUT} "#include \"support/Build.h\"
namespace cudatidy::build {
const char Version[] = \"${VERSION}\";
const char ResourceFolder[] = \"${RESOURCE_FOLDER}\";
const char PreludeSources[] = \"${prelude}\";
const char ModuleSources[] = \"${module}\";
const char FindingSources[] = \"${finding}\";
}
")
