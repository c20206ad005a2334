// cuda-invalid-symbol
#include "diagnose/Rule.h"

namespace cudatidy::rules {

using api::Role;
using api::Space;

/// What \p P is, if it cannot name a device variable.
static llvm::StringRef flawOf(const Pointer &P) {
  const Buffer &B = *P.Into;
  if (B.Kind == Buffer::Variable && P.Space == Space::Host)
    return B.Name.empty() ? (P.To.Bytes == 1 ? "a string" : "a temporary")
                          : "a host variable";
  if (B.Kind == Buffer::Variable && P.Space == Space::Device)
    return P.Offset.integer().value_or(0) ? "a part of a device variable" : "";
  return B.Kind != Buffer::Foreign && B.Kind != Buffer::Variable
             ? "allocated memory"
             : "";
}

/// Whether the host takes a device variable's name for its address.
static bool isShadow(const Context &C, const Pointer &P) {
  return P.Into && P.Into->Kind == Buffer::Variable &&
         P.Space == Space::Device && !C.Run.Located.contains(P.Into.get());
}

static void reportShadow(Context &C, const Event &Op, const Pointer &P,
                         llvm::StringRef Taker) {
  Transfer Tried(Op);
  Tried.Call = api::findFunction("cudaMemcpy", 4);
  Tried.Name = Taker;
  Tried.Dst.Linear = P;
  Suspicion &S = C.report(
      Op, Evidence::Symbol, Tried, P.Offset.Path,
      phrase("{0} is a device variable, whose address on the host is not one "
             "that {1} can use; 'cudaGetSymbolAddress' gives that",
             nameOf(*P.Into), quoted(Taker)));
  S.Because.push_back(allocationOf(*P.Into));
}

static void checkSide(Context &C, const Transfer &T, const Side &Each) {
  const Pointer &P = Each.Is.Linear;
  if (!T.Call->takesSymbol(&Each.Is == &T.Dst ? Role::Dst : Role::Src)) {
    if (isShadow(C, P))
      reportShadow(C, T, P, T.Name);
    return;
  }
  const llvm::StringRef Flaw = P.Into ? flawOf(P) : "";
  // HIP's own macro may take the address of the variable, or make a string.
  if (Flaw.empty() || (!T.isNvidia() && P.Into->Name.empty()))
    return;
  Transfer Tried = T;
  Tried.Dst = Each.Is;
  Suspicion &S = C.report(
      T, Evidence::Symbol, Tried, P.Offset.Path,
      phrase("the symbol is {0}, but {1} takes only a whole device variable",
             Flaw, quoted(T.Name)));
  S.Because.push_back(allocationOf(*P.Into));
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers())
    if (!T.OnDevice && !isFortran(T.In) &&
        T.Call->Owner != api::Vendor::Other &&
        (T.Does == api::Action::Copy || T.Does == api::Action::Set))
      for (const Side &Each : sidesOf(T))
        checkSide(C, T, Each);
  for (const Launch &L : C.Run.all<Launch>())
    for (const Pointer &P : L.Memory)
      if (!L.OnDevice && !isFortran(L.In) && isShadow(C, P))
        reportShadow(C, L, P, L.Kernel);
}

template <> Rule declare<Checks::InvalidSymbol>() {
  return Rule("cuda-invalid-symbol",
              "a symbol that is no device variable, or one used as a pointer",
              checkAll)
      .yieldsTo(Checks::PointerAsData)
      .supersedes(Checks::MismatchedSize)
      .explains(Layout | Direction);
}

} // namespace cudatidy::rules
