// Edits that make Clang read a user's file as nvcc does. Each keeps every
// token's offset and line, so places in the result are places in the file.
#ifndef CUDATIDY_PARSE_DIALECT_H
#define CUDATIDY_PARSE_DIALECT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// What __CUDA_ARCH__ and __HIP_DEVICE_COMPILE__ become for the device side.
/// Only the user's code changes sides, so both sides share one prelude.
inline constexpr char ArchitectureMacro[] = "__TIDY_ARCH__";
inline constexpr char HipDeviceMacro[] = "__TIDY_IS_HIP_DEVICE__";

/// Overwrites a \p Part of \p Text with spaces, and keeps its lines.
void blank(std::string &Text, llvm::StringRef Part);

/// Joins `<< <` and `>> >` in launches, makes `__NVCC__` hold, blanks
/// declarations of `threadIdx` and its kin, and for the \p DeviceSide renames
/// the macros above.
void adaptCuda(std::string &Text, bool DeviceSide);

/// Blanks `__host__` and `__device__` on functions, and keeps them on
/// variables.
void eraseTargets(std::string &Text);

/// The text between the variable and the `)` of each loop over a range in \p
/// Text.
std::vector<llvm::StringRef> rangesOfLoops(llvm::StringRef Text);
/// Clang drops a loop whose range has an error, body and all. With this in
/// place of the range, it is a loop of unknown length over unknown values.
inline constexpr llvm::StringLiteral UnknownRange = "=$;$;";

/// Blanks what other compilers pass over: a closing Ctrl-Z, and the second
/// byte of a GBK or Shift JIS character where it would join two lines.
void adaptEncoding(std::string &Text);

/// The names that the template of the header \p Name may have.
std::vector<std::string> templateNames(llvm::StringRef Name);
bool isTemplate(llvm::StringRef Path);

/// Whether \p Macro is named as builds name the switch for their CUDA code:
/// USE_CUDA, WITH_GPU, _CUDA_ENABLED.
bool switchesCudaOn(llvm::StringRef Macro);

/// Fills in a CMake, Meson or Autoconf template as for a plain CUDA build.
void adaptTemplate(std::string &Text);

} // namespace cudatidy

#endif
