#include "api/Cudafor.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace cudatidy::api {

constexpr llvm::StringLiteral Untyped = "cudafor::", Typed = "cudafor::typed::";

void addCudaforRows(std::vector<Function> &Table) {
  auto Add = [&](StringRef Name, std::optional<Basis> WithArrays) {
    Function Row = *llvm::find_if(
        Table, [&](const Function &Each) { return Each.Name == Name; });
    Row.Name = (Untyped + Name).str();
    Row.Rests = Basis::Inferred;
    // The stream is one of several optional arguments, which are not read.
    Row.Traits &= ~OnStream;
    Table.push_back(Row);
    if (!WithArrays)
      return;
    Row.Name = (Typed + Name).str();
    Row.Rests = *WithArrays;
    Row.Traits |= WidthInElements;
    if (llvm::is_contained(Row.Roles, Role::Height))
      Row.Traits |= PitchInElements;
    Row.Roles.push_back(Role::ElementBytes);
    Table.push_back(Row);
  };
  for (StringRef Name :
       {"cudaMemcpy", "cudaMemcpyAsync", "cudaMemcpy2D", "cudaMemcpy2DAsync",
        "cudaMemcpyPeer", "cudaMemcpyPeerAsync", "cudaMallocPitch"})
    Add(Name, Basis::Documented);
  for (StringRef Name :
       {"cudaMalloc", "cudaMemset", "cudaMemsetAsync", "cudaMemset2D"})
    Add(Name, Basis::Inferred);
  for (StringRef Name : {"cudaMalloc3D", "cudaMemset3D"})
    Add(Name, std::nullopt);

  Function Statement;
  Statement.Owner = Vendor::Other;
  Statement.Name = "[[value as address]]";
  Statement.Roles = {Role::Dst};
  Table.push_back(Statement);
  Statement.Name = "[[section copy]]";
  Statement.Does = Action::Copy;
  Statement.Traits = WidthInElements | PitchInElements;
  Statement.Roles = {Role::Dst,         Role::DstPitch, Role::DstRows,
                     Role::Src,         Role::SrcPitch, Role::SrcRows,
                     Role::Width,       Role::Height,   Role::Depth,
                     Role::ElementBytes};
  Table.push_back(Statement);
}

const Function *findCudafor(StringRef Name, bool IsTyped) {
  // These hand their struct to the runtime as it is.
  for (StringRef Same : {"cudaMemcpy3D", "cudaMemcpy3DAsync"})
    if (Name.equals_insensitive(Same))
      return IsTyped ? nullptr : findFunction(Same, 1);
  std::string Wanted = ((IsTyped ? Typed : Untyped) + Name).str();
  for (const Function &Row : functions())
    if (StringRef(Row.Name).equals_insensitive(Wanted))
      return &Row;
  return nullptr;
}

bool isCudafor(const Function &Row) {
  return StringRef(Row.Name).starts_with(Untyped);
}

bool hasInferredUnit(const Function *Row) {
  return Row && isCudafor(*Row) && Row->Rests == Basis::Inferred;
}

const Function &valueAsAddress() {
  static const Function *Row = findFunction("[[value as address]]", ~0U);
  return *Row;
}

const Function &sectionCopy() {
  static const Function *Row = findFunction("[[section copy]]", ~0U);
  return *Row;
}

} // namespace cudatidy::api
