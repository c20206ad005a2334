// Calls of the user's procedures, and of those that are out of sight.
#include "frontend/fortran/Builder.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::fortran {

using llvm::StringRef;

std::optional<Builder::Actuals> Builder::match(const Scope &Callee,
                                               const Syntax &E) {
  Actuals Given(Callee.Dummies.size());
  for (auto [Position, Each] : llvm::enumerate(llvm::drop_begin(E.Kids))) {
    StringRef Keyword = Each.Keyword;
    size_t Number = Position;
    if (!Keyword.empty())
      Number = llvm::find_if(Callee.Dummies,
                             [&](const Entity *Dummy) {
                               return Dummy && Dummy->Name == Keyword;
                             }) -
               Callee.Dummies.begin();
    if (Number >= Given.size())
      return std::nullopt;
    Given[Number] = &Each;
  }
  return Given;
}

/// The one specific procedure that the arguments do not rule out.
Scope *Builder::choose(Entity &Generic, const Syntax &E) {
  std::vector<Node> Dropped;
  llvm::SaveAndRestore Quiet(Output, &Dropped);
  auto Suits = [&](const Syntax *Actual, Entity *Dummy) {
    if (!Actual || !Dummy)
      return true;
    DataType Wanted = Names.typeOf(*Dummy);
    Object Data = designate(*Actual);
    if (!Data)
      return Dummy->Shape.empty() || mayBeArray(*Actual);
    return Data.rank() == Dummy->Shape.size() &&
           (Data.Type.IsGuess || Wanted.IsGuess || !Wanted.Of->Size ||
            !Data.Type.Of->Size || Data.Type.Of == Wanted.Of);
  };
  std::vector<Scope *> Left;
  for (const std::string &Name : Generic.Specifics) {
    Entity *Specific = Names.find(Name, *Generic.In);
    if (!Specific || !Specific->Procedure)
      return nullptr;
    if (std::optional<Actuals> Given = match(*Specific->Procedure, E);
        Given && llvm::all_of_zip(*Given, Specific->Procedure->Dummies, Suits))
      Left.push_back(Specific->Procedure);
  }
  return Left.size() == 1 ? Left[0] : nullptr;
}

/// A structure constructor's result.
std::optional<Node> Builder::construct(const Syntax &E) {
  Entity *Named = Names.find(E[0].Text, *Current);
  Scope *Derived = Named && Named->Definition && Named->Specifics.empty()
                       ? Names.typeOf(*Named).Parts
                       : nullptr;
  if (!Derived || Derived->Extends)
    return std::nullopt;
  Node Result = temporary(Derived->Record);
  forget(Result);
  setDefaults(Result, *Derived);
  for (auto [Position, Each] : llvm::enumerate(llvm::drop_begin(E.Kids))) {
    Entity *Part = !Each.Keyword.empty() ? Derived->Names.lookup(Each.Keyword)
                   : Position < Derived->Entities.size()
                       ? Derived->Entities[Position]
                       : nullptr;
    if (Part && Part->Shape.empty() && !Part->IsDeferred && !Part->IsOpaque)
      assignScalar(
          with(make(Op::Member, Derived->Record, {}, Result), Part->Field),
          Names.typeOf(*Part), Each, uneditable(Each.At),
          Derived->Record->Fields[Part->Field].Name);
    else
      emit(make(Op::Use, nullptr, {}, value(Each)));
  }
  return Result;
}

/// The address of a variable, or of a temporary that holds an expression.
Node Builder::reference(const Syntax &Actual, const ir::Type *Of) {
  if (Object Data = designate(Actual))
    return Data.Address;
  Node Held = temporary(Of);
  assignScalar(Held, {Of}, Actual, {}, {});
  return Held;
}

Node Builder::pass(const Syntax &Actual, Entity &Dummy,
                   std::vector<Node> &Changed) {
  if (!Dummy.isData())
    return {};
  const ir::Type *Of = Names.typeOf(Dummy).Of;
  if (!Dummy.hasDescriptor() && !Dummy.IsOpaque)
    return isReference(Dummy) ? reference(Actual, Of) : value(Actual);
  Object Data = designate(Actual);
  if (!Data)
    return make(Op::Unknown, nullptr, {}, value(Actual));
  if (Dummy.IsDeferred && Data.Descriptor && !Dummy.IsOpaque)
    return *Data.Descriptor;
  if (!Dummy.IsReadOnly)
    Changed.push_back(Data.Address);
  if (!Dummy.IsAssumedShape && !Dummy.IsDeferred)
    return Data.Address;
  if (Data.rank() != Dummy.Shape.size())
    return {};
  Object Copy =
      objectAt(temporary(Names.descriptor(Of, Dummy.Shape.size())), Dummy);
  describeLike(Copy, Data);
  return *Copy.Descriptor;
}

Node Builder::callKnown(Scope &Callee, const Syntax &E, Site At) {
  std::optional<Actuals> Given = match(Callee, E);
  if (!Given)
    return callUnknown(E, At);
  Entity *Result = Callee.Result;
  Node Where =
      temporary(Result && !Result->hasDescriptor() ? Names.typeOf(*Result).Of
                                                   : Names.Void);
  Node Call = make(Op::Call, Where.Of, At, Where, Node());
  Call.Name = Callee.Statements ? Callee.Key : "?";
  std::vector<Node> Changed;
  for (auto [Position, Actual, Dummy] :
       llvm::enumerate(*Given, Callee.Dummies)) {
    Call.Kids.push_back(Actual && Dummy ? pass(*Actual, *Dummy, Changed)
                                        : Node());
    if (Dummy && Dummy->IsReadOnly && ir::CallReadOnlyShift + Position < 63)
      Call.Value |= int64_t(1) << (ir::CallReadOnlyShift + Position);
  }
  if (Callee.BindsTo && StringRef(*Callee.BindsTo).starts_with("cuda"))
    Call.Value |= ir::CallLibrary;
  emit(std::move(Call));
  for (Node &Each : Changed)
    forget(std::move(Each));
  return Where;
}

Node Builder::callUnknown(const Syntax &E, Site At) {
  StringRef Name = E[0].Text;
  bool IsLibrary = llvm::any_of(
      std::array{"cuda", "cufft", "cublas", "curand", "mpi_", "random_number"},
      [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  Node Where = temporary(Names.guess().Of);
  Node Call = with(make(Op::Call, Where.Of, At, Where, Node()),
                   IsLibrary ? ir::CallLibrary : 0, "?");
  auto Add = [&](const Syntax &Actual) {
    Object Data = designate(Actual);
    if (!Data || Data.Is->IsReadOnly || llvm::is_contained(Counters, Data.Is))
      return Call.Kids.push_back(value(Actual));
    // It may be allocated anew.
    if (Data.Descriptor && Data.Is->IsDeferred && !IsLibrary)
      Call.Kids.push_back(*Data.Descriptor);
    Call.Kids.push_back(std::move(Data.Address));
  };
  if (E[0].is("StructureComponent"))
    Add(E[0][0]);
  llvm::for_each(llvm::drop_begin(E.Kids), Add);
  emit(std::move(Call));
  return Where;
}

bool Builder::callIntrinsic(const Syntax &E) {
  if (E[0].Text != "c_f_pointer")
    return false;
  Object Array = designate(argument(E, 2, "fptr"));
  if (!Array.Descriptor)
    return false;
  const ir::Type *Pointer = Names.pointerTo(Array.Type.Of);
  store(field(Array, 0),
        make(Op::Cast, Pointer, {}, value(argument(E, 1, "cptr"))), Pointer);
  const Syntax &Shape = argument(E, 3, "shape");
  const Syntax &Extents = Shape[0][1];
  bool Listed =
      Shape.is("ArrayConstructor") && Extents.Kids.size() == Array.Axes.size();
  for (size_t Number = 0; Number < Array.Axes.size(); ++Number)
    setAxis(Array, Number, E[4] ? Node() : number(1),
            Listed ? value(Extents[Number]) : Node());
  return true;
}

Node Builder::call(const Syntax &E, Site At, bool IsFunction) {
  if (!E[0].is("Name"))
    return callUnknown(E, At);
  if (std::optional<Node> Made = IsFunction ? construct(E) : std::nullopt)
    return *Made;
  Entity *Named = Names.find(E[0].Text, *Current);
  if (!Named && callIntrinsic(E))
    return {};
  Scope *Callee = nullptr;
  if (Named && !Named->Specifics.empty())
    Callee = choose(*Named, E);
  else if (Named && !Named->IsDummy)
    Callee = Named->Procedure;
  // A function's type may be declared where it is called, too.
  bool IsExternal = !Named || (Named->isData() && !Named->IsDummy) ||
                    (Callee && !Callee->Statements && !Callee->BindsTo);
  if (Scope *Defined =
          IsExternal ? Names.external(Callee ? Callee->Name->Text : E[0].Text)
                     : nullptr)
    Callee = Defined;

  std::optional<Node> Result;
  if (Callee && Callee->BindsTo && !Callee->Statements)
    Result = callBinding(*Callee, E, At);
  else if (!Callee && !Named)
    Result = callCudafor(E, At);
  if (Result)
    return *Result;
  return Callee ? callKnown(*Callee, E, At) : callUnknown(E, At);
}

} // namespace cudatidy::fortran
