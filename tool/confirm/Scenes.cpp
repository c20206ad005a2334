#include "confirm/Scenes.h"
#include "confirm/Plan.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
using llvm::StringRef;

namespace cudatidy::confirm {

static StringRef placeOf(const Pointer &P) {
  if (P.Into && P.Into->Kind == Buffer::Array)
    return "witness::InArray";
  static constexpr StringRef Places[] = {
      "witness::InDevice", "witness::InHost", "witness::InPinned",
      "witness::InDevice", "witness::InManaged"};
  return Places[int(P.Space == api::Space::Unknown && P.Into ? P.Into->Space
                                                             : P.Space)];
}

/// An offset that only a run knows is tried as one element.
static int64_t offsetOf(const Pointer &P) {
  constexpr int64_t Largest = 1024;
  return std::clamp<int64_t>(P.Offset.integer().value_or(sizeof(int)), 0,
                             Largest);
}

static std::string setValue(const Transfer &T) {
  const unsigned Bytes = T.Dst.Linear.To.Bytes;
  const StringRef Type = T.ValueIsFloating ? "float"
                         : Bytes == 2      ? "short"
                         : Bytes == 8      ? "long"
                                           : "int";
  return formatv("setValue<{0}>(Run, {1}, /*Words=*/{2})", Type,
                 T.ValueIsFloating
                     ? "2.75f"
                     : std::to_string(T.Value.integer().value_or(300)),
                 T.WidthUnit == api::Unit::Elements);
}

static std::string nameSymbol(const Transfer &T) {
  const Pointer &P = T.Dst.Linear;
  const bool IsVariable = P.Into && P.Into->Kind == Buffer::Variable;
  return formatv("nameSymbol(Run, {0}, /*IsVariable=*/{1}, /*Offset=*/{2}, "
                 "/*AsPointer=*/{3})",
                 placeOf(P), IsVariable, offsetOf(P),
                 !T.Call->takesSymbol(api::Role::Dst) &&
                     !T.Call->takesSymbol(api::Role::Src));
}

static std::string endOrUse(const Transfer &T) {
  const Pointer &P = T.Dst.Linear;
  const StringRef Name = T.Call->CudaName;
  const StringRef As =
      T.Does != api::Action::Free              ? "witness::Nowhere"
      : Name.contains("Array")                 ? "witness::InArray"
      : T.Call->DstSpace == api::Space::Host   ? "witness::InHost"
      : T.Call->DstSpace == api::Space::Pinned ? "witness::InPinned"
                                               : "witness::InDevice";
  return formatv("endOrUse(Run, {0}, /*IsFreed=*/{1}, /*FreedAs=*/{2}, "
                 "/*Offset=*/{3})",
                 placeOf(P), P.Lives == Life::Freed, As,
                 T.Does == api::Action::Free ? offsetOf(P) : 0);
}

llvm::Expected<std::string> writeScene(const Evidence &Proof) {
  const auto *T = std::get_if<Transfer>(&Proof.Written);
  if (T && T->Call && T->Call->Owner == api::Vendor::Hip)
    return refusal("HIP findings are not confirmed on an NVIDIA GPU");
  if (bool(T) == (Proof.Scene == Evidence::Reach))
    return refusal("the finding names another kind of operation");
  std::string Call;
  unsigned Rounds = 1;
  switch (Proof.Scene) {
  case Evidence::SetValue:
    Call = setValue(*T);
    break;
  case Evidence::Symbol:
    Call = nameSymbol(*T);
    break;
  case Evidence::Narrowing: {
    // If only a run knows the size, a small one is tried before a large one.
    const int64_t Least =
        integerOf(valueOf(T->Width.Shape).substitute([](const Symbol &) {
          return Polynomial(1);
        })).value_or(1);
    Rounds = T->Width.integer() ? 1 : 2;
    Call = formatv("narrow<{0}>(Run, {1}L)",
                   T->ElementBytes.is(1)   ? "signed char"
                   : T->ElementBytes.is(2) ? "short"
                                           : "int",
                   std::max<int64_t>(Least, 1));
    break;
  }
  case Evidence::Lifetime:
    Call = endOrUse(*T);
    break;
  case Evidence::Reach: {
    const auto &Load = std::get<Access>(Proof.Written);
    Call = formatv("reach(Run, {0}, /*FromKernel=*/{1})", placeOf(Load.Where),
                   Load.OnDevice);
    break;
  }
  case Evidence::Overwrite: {
    const auto *First = Proof.Earlier.empty()
                            ? nullptr
                            : std::get_if<Transfer>(&Proof.Earlier.front());
    Call = formatv("uploadTwice(Run, /*ToOnePlace=*/{0})",
                   First && First->Dst.buffer() == T->Dst.buffer());
    break;
  }
  default:
    Call = formatv("allocateInto(Run, /*GivesAddress=*/{0})",
                   T->StoresAt.To.Kind == Element::Pointer);
  }
  return formatv("#include \"scenes.h\"\n\n"
                 "static void operation(witness::Trial &Run) {{\n"
                 "  witness::{0};\n}\n\n"
                 "int main() {{\n"
                 "  return witness::confirm(operation, witness::{1}, "
                 "/*OwnRounds=*/1, /*Rounds=*/{2});\n}\n",
                 Call,
                 Proof.Expected == Evidence::Tolerated ? "Forbidden" : "Fails",
                 Rounds)
      .str();
}

} // namespace cudatidy::confirm
