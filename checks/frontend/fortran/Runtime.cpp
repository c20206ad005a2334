// What reaches the CUDA runtime: by bind(C), by cudafor, or by assignment.
#include "api/Cudafor.h"
#include "frontend/fortran/Builder.h"

namespace cudatidy::fortran {

using api::Role;
using api::Space;
using llvm::StringRef;

Node Builder::callRow(const api::Function &Row, StringRef Name, Site At,
                      std::vector<Node> Arguments) {
  Node Result = temporary(Names.integer(4));
  Node Call = with(make(Op::Api, Result.Of, At, Result, Node()),
                   &Row - api::functions().data(), Names.M.save(Name));
  llvm::move(Arguments, std::back_inserter(Call.Kids));
  emit(std::move(Call));
  return Result;
}

Node Builder::addressOf(const Object &Data, Site At) {
  if (!Data)
    return {};
  if (Data.Type.IsGuess)
    return make(Op::Unknown, nullptr, {}, Data.Address);
  return make(Op::Cast, Names.pointerTo(Data.Type.Of), uneditable(At),
              Data.Address);
}

/// A project names its own copy of a struct as it likes; C sees the layout.
Node Builder::asRuntimeStruct(Node Address, const DataType &Type) {
  const ir::Type *Twin =
      Type.Parts && !Type.IsGuess ? Names.runtimeTwin(*Type.Of) : nullptr;
  if (!Twin)
    return Address;
  Site At = Address.At;
  return make(Op::Cast, Names.pointerTo(Twin), At, std::move(Address));
}

std::optional<Node> Builder::callBinding(Scope &Callee, const Syntax &E,
                                         Site At) {
  const api::Function *Row =
      api::findFunction(*Callee.BindsTo, Callee.Dummies.size());
  std::optional<Actuals> Given = match(Callee, E);
  if (!Row || !Given || llvm::is_contained(*Given, nullptr) ||
      llvm::is_contained(Callee.Dummies, nullptr) ||
      Row->Owner == api::Vendor::Other || Row->Traits & api::Batch)
    return std::nullopt;
  bool TakesRuntimeStructs = StringRef(Row->CudaName).starts_with("cuda");
  std::vector<Node> Arguments;
  for (auto [Actual, Dummy] : llvm::zip(*Given, Callee.Dummies)) {
    DataType Type = Names.typeOf(*Dummy);
    bool Locates = Actual->is("Apply") && (*Actual)[0].Text == "c_loc";
    Object Data = designate(Locates ? (*Actual)[1] : *Actual);
    Node Argument;
    if (Dummy->IsValue && !Type.Parts)
      Argument = value(*Actual);
    else if (!Data || Locates)
      Argument = reference(*Actual, Type.Of);
    else
      Argument = addressOf(Data, Actual->At);
    if (TakesRuntimeStructs)
      Argument = asRuntimeStruct(std::move(Argument), Data ? Data.Type : Type);
    Arguments.push_back(std::move(Argument));
  }
  return callRow(*Row, Row->Name, At, std::move(Arguments));
}

/// The name of cudafor's dummy.
static StringRef keywordOf(Role Means, const api::Function &Row) {
  switch (Means) {
  case Role::Dst:
    return "dst";
  case Role::Src:
    return "src";
  case Role::DstPitch:
    return "dpitch";
  case Role::SrcPitch:
    return "spitch";
  case Role::OutPitch:
    return "pitch";
  case Role::OutPointer:
    return "devptr";
  case Role::Height:
    return "height";
  case Role::Width:
    return llvm::is_contained(Row.Roles, Role::Height) ? "width" : "count";
  default:
    return "";
  }
}

std::optional<Node> Builder::callCudafor(const Syntax &E, Site At) {
  const api::Function *Row = api::findCudafor(E[0].Text, /*Typed=*/false);
  if (!Row || !Names.uses("cudafor", *Current))
    return std::nullopt;
  auto Actual = [&](size_t Position) -> const Syntax & {
    return argument(E, Position + 1, keywordOf(Row->Roles[Position], *Row));
  };
  auto IsMemory = [](Role Means) {
    return Means == Role::Dst || Means == Role::Src ||
           Means == Role::OutPointer || Means == Role::Fields;
  };

  // The types of the memory choose the interface, and so the unit.
  std::vector<Object> Memory(Row->Roles.size());
  const ir::Type *Element = nullptr;
  bool Untyped = false;
  for (auto [Position, Means, Data] : llvm::enumerate(Row->Roles, Memory)) {
    if (!IsMemory(Means))
      continue;
    const Syntax &Given = Actual(Position);
    Data = designate(Given);
    if (Data ? Data.Type.isAddress() || Means == Role::Fields
             : StringRef(Given[0].Text).ends_with("loc"))
      Untyped = true;
    else if (Data && !Data.Type.IsGuess &&
             (!Element || Data.Type.Of->Size < Element->Size))
      Element = Data.Type.Of;
    if (Data && Data.Type.isAddress() && !Data.Axes.empty())
      return std::nullopt;
  }
  const api::Function *Chosen =
      Untyped ? Row : api::findCudafor(E[0].Text, /*Typed=*/true);
  if (!Chosen || Untyped == bool(Element))
    return std::nullopt;

  std::vector<Node> Arguments;
  const Object *Allocated = nullptr;
  for (auto [Position, Means, Data] : llvm::enumerate(Row->Roles, Memory)) {
    const Syntax &Given = Actual(Position);
    Node Argument;
    if (Means == Role::OutPointer && !Untyped) {
      if (!Data.Descriptor)
        return std::nullopt;
      Allocated = &Data;
      forget(*Data.Descriptor);
      Argument = field(Data, 0);
    } else if (Means == Role::OutPointer || Means == Role::OutPitch) {
      Argument = reference(Given, Names.integer());
    } else if (Means == Role::Fields) {
      Argument =
          Data ? asRuntimeStruct(addressOf(Data, Given.At), Data.Type) : Node();
    } else if (IsMemory(Means) && !Untyped) {
      Argument = addressOf(Data, Given.At);
    } else if (Means != Role::Kind) {
      // The kind is optional, so what stands in its place may be a stream.
      Argument = value(Given);
    }
    Arguments.push_back(std::move(Argument));
  }
  if (!Untyped)
    Arguments.push_back(make(Op::SizeOf, Element, {}));
  Node Result = callRow(*Chosen, Row->CudaName, At, std::move(Arguments));
  if (Allocated && Row->Does == api::Action::AllocatePitched &&
      Allocated->Axes.size() == 2) {
    setAxis(*Allocated, 0, number(1), value(Actual(1)));
    setAxis(*Allocated, 1, number(1), value(Actual(3)));
  }
  return Result;
}

/// `job%srcPtr%ptr = a(1, 1, 1)`. What follows is checked as if it were mended.
bool Builder::assignValueAsAddress(const Object &To, const Syntax &From) {
  if (!To.Type.isAddress() || !To.PartOf || !Names.runtimeTwin(*To.PartOf))
    return false;
  Object Data = designate(From);
  if (!Data || Data.Axes.empty() || Data.Type.isAddress() || Data.Type.IsGuess)
    return false;
  bool OnDevice = Data.Space == Space::Device;
  // cudafor has both functions; standard Fortran's c_loc wants a target.
  Site At = From.At;
  At.Editable &=
      Names.uses("cudafor", *Current) ||
      (!OnDevice && Data.IsTarget && Names.uses("iso_c_binding", *Current));
  Node Address = addressOf(Data, At);
  callRow(api::valueAsAddress(), OnDevice ? "c_devloc" : "c_loc", At,
          {Address});
  store(To.Address, Address, To.Type.Of);
  return true;
}

void Builder::recordSectionCopy(const Object &To, const Object &From, Site At) {
  bool Crosses = (To.Space == Space::Device) != (From.Space == Space::Device) &&
                 To.Space != Space::Managed && From.Space != Space::Managed;
  if (!Crosses || !To.rank() || To.rank() != From.rank() ||
      To.Type.Of != From.Type.Of || To.Type.IsGuess || !To.Axes[0].Ranges ||
      !From.Axes[0].Ranges)
    return;
  auto HasSlices = [](const Object &Side) {
    return Side.rank() > 2 && Side.Axes[1].Ranges;
  };
  bool IsBox = HasSlices(To) && HasSlices(From);
  std::vector<Node> Arguments;
  for (const Object *Side : {&To, &From}) {
    Arguments.push_back(addressOf(*Side, At));
    Arguments.push_back(Side->Axes[0].Extent);
    Arguments.push_back(IsBox ? Side->Axes[1].Extent : Node());
  }
  // A whole array on the left may take its shape from the right.
  const Object &Taken = To.Descriptor ? From : To;
  Node Depth = number(1);
  for (const Axis &A : llvm::drop_begin(Taken.Axes, IsBox ? 2 : 0))
    if (IsBox)
      Depth = binary('*', std::move(Depth), A.Count);
  Arguments.insert(Arguments.end(), {Taken.Axes[0].Count,
                                     IsBox ? Taken.Axes[1].Count : number(1),
                                     Depth, make(Op::SizeOf, To.Type.Of, {})});
  callRow(api::sectionCopy(), "=", uneditable(At), std::move(Arguments));
}

} // namespace cudatidy::fortran
