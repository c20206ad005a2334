// Calls that make streams, queue kernels on them, or order their work.
#include "semantics/Request.h"

namespace cudatidy::semantics {

Stream Request::stream() const {
  const Entry *Given = find(Role::Stream);
  return Given ? M.stream(Given->Holds, S, Given->At) : Stream();
}

Value Request::createHandle(Buffer Handle) {
  Handle.At = At;
  Handle.Name = nameIn(find(Role::OutPointer)->At.text());
  Value Made = M.create(std::move(Handle), nullptr);
  const Value Where = value(Role::OutPointer);
  produce(Where, sizeof(void *), Made);
  Provenance &Source = W.buffer(Made.Object)->Source;
  Source.IsInGlobal = W[Where.Object].Kind == Object::Global;
  if (std::optional<int64_t> Offset = Where.Number.integer()) {
    Source.Holder = Where.Object;
    Source.Offset = *Offset;
  }
  return Made;
}

void Request::lend(const Transfer &T) {
  if (!T.has(api::OnStream))
    return;
  for (Role Side : {Role::Dst, Role::Src, Role::DstHost, Role::SrcHost})
    if (Value Memory = value(Side); Memory.Kind == Value::Address &&
                                    M.pointer(Memory, S).Space != Space::Device)
      W[Memory.Object].IsLent = true;
}

void Request::createStream() {
  constexpr int64_t NonBlocking = 1;
  std::optional<int64_t> Flags =
      has(Role::Flags) ? size(Role::Flags).integer() : 0;
  Buffer Handle;
  Handle.IsNonBlocking = Flags && (*Flags & NonBlocking);
  Handle.IsBlocking = Flags && !Handle.IsNonBlocking;
  createHandle(std::move(Handle));
}

void Request::wait() {
  auto Done = M.begin<Wait>(At, S);
  Done.Does = Does;
  if (has(Role::Stream) || Does == Action::Mark)
    Done.On = stream();
  if (has(Role::Mark))
    Done.Mark = M.pointer(value(Role::Mark), S).Into;
  if (Does == Action::EndCapture)
    Done.Mark = M.pointer(createHandle(), S).Into;
  // In HIP, a wait for the null stream is one for the device.
  if (Does == Action::HostWait && Row.Owner == api::Vendor::Hip && Done.On &&
      Done.On->Kind == Stream::Default)
    Done.On.reset();
  if (Does == Action::AskCapture)
    for (const ir::Node &Answer :
         Call.Node.arguments().drop_front(Row.Roles.size()))
      M.forget(S, M.evaluateAgain(Answer, S), 0);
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
  if (const Entry *On = find(Role::Stream))
    Given.StreamAt = On->At;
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
