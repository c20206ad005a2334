// From a call's arguments to requests.
#include "semantics/Request.h"
#include "semantics/Semantics.h"
#include "llvm/ADT/Twine.h"

namespace cudatidy::semantics {

Value offsetBy(Value Where, const Polynomial &Bytes, const ir::Type *Pointee) {
  Where.Number.Shape = Where.Number.Shape + Bytes;
  Where.Pointee = Pointee;
  Where.MemberBytes = Pointee->Size;
  return Where;
}

const Request::Entry *Request::find(Role Wanted) const {
  for (const auto &[Means, Found] : Entries)
    if (Means == Wanted)
      return &Found;
  return nullptr;
}

Value Request::value(Role Means) const {
  const Entry *Found = find(Means);
  return Found ? Found->Holds : Value();
}

static Size sizeFrom(const Value &V) {
  if (V.Kind == Value::Zeroes)
    return {0, V.Number.Path};
  return V.Kind == Value::Integer ? V.Number
                                  : Size(Polynomial::invalid(), V.Number.Path);
}

Size Request::size(Role Means) const { return sizeFrom(value(Means)); }

void Request::gatherFields(const Value &Where, const ir::Type *Record,
                           const llvm::Twine &Prefix,
                           const ir::Node &Argument) {
  auto Matches = [&](const api::Layout *L) {
    return llvm::all_of(L->Tags, [&](const api::Tag &Tag) {
      std::optional<ir::Field> F = findField(*Record, Tag.Path);
      return F && M.load(S, offsetBy(Where, F->Offset, F->Of), F->Of)
                      .Number.is(Tag.Value);
    });
  };
  std::vector<const api::Layout *> All;
  if (Record && Where.Kind == Value::Address)
    All = api::findLayouts(Record->Name);
  auto Found = llvm::find_if(All, Matches);
  if (Found == All.end()) {
    Unreadable |= !Where.isZero();
    return;
  }
  Traits |= (*Found)->Traits;
  if ((*Found)->Sets)
    Does = Action::Set;
  for (const api::Member &Part : (*Found)->Members) {
    std::optional<ir::Field> F = findField(*Record, Part.Path);
    if (!F)
      continue;
    Entry New;
    New.Where = offsetBy(Where, F->Offset, F->Of);
    New.Of = F->Of;
    New.Path = W.save(Prefix + Part.Path);
    New.At = Argument.At;
    New.At.Editable = false;
    if (Part.Means == Role::Fields) {
      gatherFields(New.Where, F->Of, New.Path + ".", Argument);
      continue;
    }
    New.Holds = F->Of->isScalar() ? M.peek(S, New.Where, F->Of) : New.Where;
    // Even a field that was never stored has a last step, which names it.
    if (New.Holds.Kind != Value::Unset && New.Holds.Kind != Value::Unknown)
      New.Holds.Number.Path =
          M.step(Step::Read, New.At, New.Path, New.Holds.Number.Shape,
                 New.Holds.Number.Path);
    Entries.emplace_back(Part.Means, std::move(New));
  }
}

void Request::gather(Role Means, Value V, const ir::Node &Argument) {
  if (Means == Role::Fields || Means == Role::Attributes) {
    // The argument's own type holds even if the memory was made as another.
    const ir::Type *Record =
        Argument.Of && Argument.Of->Element ? Argument.Of->Element : V.Pointee;
    return gatherFields(V, Record, "", Argument);
  }
  // The first of a tensor map's dimensions, and of its strides.
  if ((Means == Role::Width || Means == Role::DstPitch) &&
      V.Kind == Value::Address && V.Pointee &&
      V.Pointee->Kind == ir::Type::Integer)
    V = M.load(S, V, V.Pointee);
  Entry New;
  New.Of = Means == Role::Value ? Argument.Of : nullptr;
  New.Holds = std::move(V);
  New.At = Argument.At;
  Entries.emplace_back(Means, std::move(New));
}

void Request::produce(const Value &Where, int64_t Bytes, Value V) {
  Site Whole = At;
  Whole.Editable = false;
  if (V.Kind != Value::Unknown)
    V.Number.Path =
        M.step(Step::Produced, Whole, Call.Name, V.Number.Shape, V.Number.Path);
  M.write(S, Where, Bytes, std::move(V));
}

void Request::perform() {
  switch (Does) {
  case Action::Describe:
    return describeArray();
  case Action::Locate:
    return locate();
  case Action::Inspect:
    return relocate(Space::Unknown);
  case Action::Unregister:
  case Action::Free:
    return release();
  case Action::CreateStream:
    return createStream();
  case Action::CreateMark:
    createHandle();
    return;
  case Action::Instantiate:
    return produce(value(Role::OutPointer), sizeof(void *), value(Role::Mark));
  case Action::BeginCapture:
  case Action::AskCapture:
  case Action::EndCapture:
  case Action::LaunchGraph:
  case Action::Mark:
  case Action::HostWait:
  case Action::StreamWait:
    return wait();
  case Action::Launch:
    return launch();
  default:
    return move();
  }
}

/// The call that this row stands beside evaluates the same arguments.
static void touch(Interpreter &M, const ApiCall &Call, State &S) {
  if (!M.isRecording())
    return;
  if (Call.Row.Traits & (api::HostReads | api::HostWrites))
    return M.recordUse(Call.Node->At,
                       M.evaluateAgain(Call.Node.arguments()[0], S),
                       sizeFrom(M.evaluateAgain(Call.Node.arguments()[1], S)),
                       Call.Row.Traits & api::HostWrites, S);
  auto Done = M.begin<Touch>(Call.Node->At, S);
  Pointer Where = M.pointer(M.evaluateAgain(Call.Node.arguments()[0], S), S);
  Done.Memory = Where.Into;
  Done.Bytes = sizeFrom(M.evaluateAgain(Call.Node.arguments()[1], S));
  Done.Counts = Call.Row.Traits & api::WidthInElements;
  if (Done.Counts && (Where.To.Kind != Element::Data || !Where.To.Bytes))
    return;
  if (Done.Counts)
    Done.Bytes.Shape =
        Done.Bytes.Shape * Polynomial(M.world().Symbols.sizeOf(Where.To.Bytes));
  if (Done.Memory && Done.Bytes.isKnown())
    M.record(std::move(Done), S);
}

/// Entry number \p Number of the list that a batch takes for one role.
static Value entryOf(const Value &List, int64_t Number, Role Means,
                     const ir::Node &Argument, Interpreter &M,
                     const ApiCall &Call, State &S) {
  const ir::Type *Of = Argument.Of ? Argument.Of->Element : nullptr;
  if (!Of || List.Kind != Value::Address)
    return {};
  Value Where = offsetBy(List, Number * Of->Size, Of);
  return Means == Role::Fields ? Where
                               : M.after(M.load(S, Where, Of), Step::Passed,
                                         Argument.At, Call.Name);
}

void callApi(Interpreter &M, const ApiCall &Call, State &S) {
  const api::Function &Row = Call.Row;
  if (Row.Does == Action::Touch)
    return touch(M, Call, S);
  llvm::ArrayRef<ir::Node> Arguments = Call.Node.arguments();
  llvm::SmallVector<Value, 8> Values;
  for (const ir::Node &Argument : Arguments)
    Values.push_back(M.evaluate(Argument, S));
  Value Result = M.evaluate(Call.Node.result(), S);
  if (Result.Pointee)
    M.write(S, Result, Result.Pointee->Size, Value());

  int64_t Count = 1;
  for (auto [Means, V] : llvm::zip(Row.Roles, Values))
    if (Means == Role::Count)
      Count = V.Number.integer().value_or(1);
  if (Count > limits::BatchEntries)
    M.drop("a batch has too many entries");
  for (int64_t Number = 0; Number < std::min(Count, limits::BatchEntries);
       ++Number) {
    Request Asked(M, Call, S, Number);
    for (auto [Means, V, Argument] : llvm::zip(Row.Roles, Values, Arguments)) {
      bool IsList = (Row.Traits & api::Batch) && Means != Role::Count &&
                    Means != Role::Attributes;
      if (Means != Role::Skip)
        Asked.gather(
            Means, IsList ? entryOf(V, Number, Means, Argument, M, Call, S) : V,
            Argument);
      // What no role reads is read all the same, so no fix may change it.
      else if (V.Kind == Value::Integer)
        M.use(V.Number.Path);
    }
    // In a template, a stream that is left out has not been filled in.
    if ((Row.Traits & api::OnStream) && Values.size() > Row.Roles.size())
      Asked.gather(Role::Stream, Values.back(), Arguments.back());
    if (!Asked.has(Role::OutPointer) && Row.Does != Action::Locate)
      Asked.gather(Role::OutPointer, Result, Call.Node.result());
    Asked.perform();
  }
}

} // namespace cudatidy::semantics
