// Calls that make streams, queue kernels on them, or order their work.
#include "semantics/Request.h"

namespace cudatidy::semantics {

Stream Request::stream() const {
  return has(Role::Stream) ? M.stream(value(Role::Stream)) : Stream();
}

void Request::createStream() {
  constexpr int64_t NonBlocking = 1;
  std::optional<int64_t> Flags =
      has(Role::Flags) ? size(Role::Flags).integer() : 0;
  Buffer Handle;
  Handle.At = At;
  Handle.Name = nameIn(find(Role::OutPointer)->At.text());
  Handle.IsNonBlocking = Flags && (*Flags & NonBlocking);
  Handle.IsBlocking = Flags && !Handle.IsNonBlocking;
  produce(value(Role::OutPointer), sizeof(void *),
          M.create(std::move(Handle), nullptr));
}

void Request::wait() {
  auto Done = M.begin<Wait>(At, S);
  Done.Does = Does;
  if (has(Role::Stream) || Does == Action::Mark)
    Done.On = stream();
  if (has(Role::Mark))
    Done.Mark = M.pointer(value(Role::Mark), S).Into;
  M.record(std::move(Done), S);
}

void Request::launch() {
  const ir::Function *Kernel = value(Role::Kernel).Function;
  Value List = value(Role::Arguments);
  if (List.Kind != Value::Address)
    Kernel = nullptr;
  LaunchValues Given = {{},
                        value(Role::Grid),
                        value(Role::Block),
                        value(Role::SharedBytes),
                        has(Role::Stream) ? value(Role::Stream) : Value()};
  for (unsigned Number = 1; Kernel && Number <= Kernel->Parameters; ++Number) {
    const ir::Type *Slot = Kernel->Locals[0].Of;
    const ir::Type *Of = Kernel->Locals[Number].Of;
    Value Where =
        M.load(S, offsetBy(List, (Number - 1) * Slot->Size, Slot), Slot);
    Given.Arguments.push_back(Of->isScalar() ? M.load(S, Where, Of) : Where);
  }
  M.launch(Kernel, Call.Node, S, Given);
}

} // namespace cudatidy::semantics
