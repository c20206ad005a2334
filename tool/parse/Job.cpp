#include "parse/Job.h"
#include "ir/Serialize.h"
#include "link/Digesting.h"

namespace cudatidy {

void Parsed::keep(ir::Module &Lowered) {
  ir::digest(Lowered);
  auto Bytes = std::make_shared<std::string>(ir::serialize(Lowered));
  Module = *Bytes;
  Owner = std::move(Bytes);
  Hash = hashOf(Module);
  Links = ir::outlineOf(Lowered);
}

std::string Parsed::seal(const std::vector<Dependency> &Needs) const {
  return Product::seal(pack(*this).append(Module), Needs);
}

std::optional<Parsed> Parsed::from(const std::optional<Product> &Made) {
  if (!Made)
    return std::nullopt;
  Pool Unused;
  Unpacker Archive(Made->Bytes, Unused);
  Parsed Result;
  Archive(Result);
  Result.Module = Archive.takeRest();
  Result.Owner = Made->Owner;
  return Archive.readAll() ? std::optional(std::move(Result)) : std::nullopt;
}

} // namespace cudatidy
