// Modules as bytes, to cross a process boundary or rest in a cache.
#ifndef CUDATIDY_IR_SERIALIZE_H
#define CUDATIDY_IR_SERIALIZE_H

#include "ir/Module.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace cudatidy::ir {

/// The bytes can be read only by the build that wrote them.
std::string serialize(const Module &M);

/// The module points into \p Bytes, and keeps their \p Owner. Most functions
/// are never run, so they all stay packed.
llvm::Expected<std::unique_ptr<Module>>
deserialize(llvm::StringRef Bytes, std::shared_ptr<const void> Owner);

/// Reads the locals and the body of \p F, unless it has them.
void unpack(const Function &F, const Module &In);

} // namespace cudatidy::ir

#endif
