#include "ir/Handles.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudatidy::ir {

api::Handle handleOf(const Type *T) {
  return T && T->Kind == Type::Pointer && T->Element
             ? api::handleTo(T->Element->Name)
             : api::Handle::None;
}

static bool ownsHandle(const Type *T, unsigned Indirections,
                       llvm::SmallPtrSetImpl<const Type *> &Seen) {
  if (handleOf(T) != api::Handle::None)
    return true;
  if (!T || (T->Kind == Type::Pointer && !Indirections--) ||
      !Seen.insert(T).second)
    return false;
  return ownsHandle(T->Element, Indirections, Seen) ||
         llvm::any_of(T->Fields, [&](const Field &Each) {
           return ownsHandle(Each.Of, Indirections, Seen);
         });
}

bool ownsHandle(const Type *T) {
  llvm::SmallPtrSet<const Type *, 16> Seen;
  return ownsHandle(T, limits::OwnerIndirections, Seen);
}

std::optional<Field> wrappedStream(const Type *T) {
  if (T && T->Fields.size() == 1 &&
      handleOf(T->Fields[0].Of) == api::Handle::Stream)
    return T->Fields[0];
  return std::nullopt;
}

unsigned streamParameter(const Function &F) {
  unsigned Found = 0;
  for (unsigned Number = 1 + F.IsMethod; Number <= F.Parameters; ++Number) {
    const Type *Of = F.Locals[Number].Of;
    bool IsStream = handleOf(Of) == api::Handle::Stream || wrappedStream(Of) ||
                    (Of->Kind == Type::Pointer &&
                     handleOf(Of->Element) == api::Handle::Stream);
    if (IsStream && std::exchange(Found, Number))
      return 0;
  }
  return Found;
}

} // namespace cudatidy::ir
