// Claims about an index. A kernel's addresses come from the program's own PTX,
// so the finding says only which launch and which memory to look at.
#include "confirm/observed/Claim.h"
#include "confirm/observed/Geometry.h"
#include "confirm/observed/Ptx.h"

using llvm::formatv;

namespace cudatidy::observed {

static std::optional<Verdict> judgeUses(const Footprint &Found,
                                        const Side &Given, bool IsAboutPitch) {
  const Block &B = *Given.In;
  size_t Count = 0, Outside = 0, Misaligned = 0, InPadding = 0;
  int64_t Furthest = 0, FirstInPadding = 0, FirstMisaligned = 0;
  // A kernel that uses the padding on purpose does so in the last row too.
  bool PadsLastRow = false, ReachesEnd = false;
  for (const DeviceAccess &A : Found.Accesses) {
    if (A.Pointer != Given.Address)
      continue;
    ++Count;
    const uint64_t At = A.Address - B.Base;
    if (A.Address % A.Bytes && !Misaligned++)
      FirstMisaligned = int64_t(At);
    if (At >= B.Bytes) {
      Furthest = Outside++ ? std::max(Furthest, int64_t(At)) : int64_t(At);
      continue;
    }
    ReachesEnd |= At + A.Bytes + (B.Pitch - B.RowBytes) >= B.Bytes;
    if (B.isPadded() && At % B.Pitch >= B.RowBytes) {
      PadsLastRow |= B.Bytes - At <= B.Pitch;
      if (!InPadding++)
        FirstInPadding = int64_t(At);
    }
  }
  if (!Count)
    return std::nullopt;
  const std::string Lead =
      formatv("with this launch's grid and arguments, of {0} accesses that the "
              "kernel's compiled code makes to {1}",
              Count, describe(B));
  if (Outside)
    return say<Confirmed>("{0}, {1} lie outside it, as far as byte {2}", Lead,
                          Outside, Furthest);
  if (Misaligned)
    return say<Confirmed>("{0}, {1} are misaligned, the first at byte {2}",
                          Lead, Misaligned, FirstMisaligned);
  if (InPadding && !PadsLastRow)
    return say<Confirmed>(
        "{0}, {1} lie in the padding of its pitch of {2}, the "
        "first at byte {3}",
        Lead, InPadding, B.Pitch, FirstInPadding);
  if (IsAboutPitch && B.Pitch && ReachesEnd &&
      (!B.isPadded() || B.Bytes == B.Pitch))
    return say<Latent>("{0}, none is wrong, since no padding lies between rows",
                       Lead);
  return Verdict{Found.IsComplete && ReachesEnd && !InPadding ? Refuted
                                                              : Inconclusive,
                 Lead + ", all lie within it"};
}

static Verdict judgeLaunch(const Claim &C, const Access &Written,
                           const Instance &Call) {
  const Launch &Run = *Call.op().Launched;
  if (Call.step().Status)
    return say<Inconclusive>("the launch did not start{0}", Call.outcome());
  const llvm::ArrayRef<llvm::StringRef> Code = C.Run.codeOf(Call.op());
  const Footprint Found = footprintOf(Code, Run);
  const std::optional<int> Fault = Call.deviceFault();

  auto IsNamed = [&](const Side &S) {
    return S.In->Made && C.Allocation.depthIn(*S.In->Made->From);
  };
  const bool KnowsWhich = llvm::any_of(Run.Pointers, IsNamed);
  // These faults go away when the pitch is the width, or a multiple of a size.
  const Polynomial &Wrong = Written.Where.Offset.Shape;
  const Polynomial &Right =
      std::get<Access>(C.Proof.Corrected).Where.Offset.Shape;
  const bool IsAboutPitch = holdsPitch(Wrong) != holdsPitch(Right);
  Tally Verdicts;
  for (const Side &Given : Run.Pointers)
    if (Given.In->Bytes && (!KnowsWhich || IsNamed(Given)))
      if (std::optional<Verdict> V = judgeUses(Found, Given, IsAboutPitch))
        Verdicts.add(*V);

  // A rounded pitch is exact while the element's size divides it.
  if (const Symbol *Rounded = Wrong.find([&](const Symbol &S) {
        return S.Kind == Symbol::Quotient && holdsPitch(S.Left) &&
               !Right.mentions(&S);
      });
      Rounded && Verdicts.Best && Verdicts.Best->Kind == Refuted)
    for (const Side &Given : Run.Pointers)
      if (int64_t By = integerOf(Rounded->Right).value_or(0);
          By > 0 && Given.In->Pitch && Given.In->Pitch % By == 0)
        return say<Latent>("{0} divides the pitch of {1}", By, Given.In->Pitch);

  if (Verdicts.isSettled()) {
    if (Fault)
      Verdicts.Best->Evidence +=
          "; it faulted with " + nameOfStatus(*Fault).str();
    return *Verdicts.Best;
  }
  if (Fault && (!Verdicts.Best || !Found.IsComplete))
    return say<Confirmed>("the kernel faulted with {0}", nameOfStatus(*Fault));
  return Verdicts.Best.value_or(say<Inconclusive>(
      "the kernel ran, and its addresses cannot be seen from the host: {0}",
      Code.empty() ? "cuobjdump found no PTX for it"
                   : "they depend on data, or on code that is not inlined"));
}

/// A pointer that has left its allocation lies in none, or in a neighbour. It
/// is traced by an earlier pass of the same call, which was still inside.
static const Block *originOf(const Claim &C, const Instance &Call,
                             const Side &Given) {
  if (Given.Freed ||
      (Given.In->Made && C.Allocation.depthIn(*Given.In->Made->From)) ||
      Call.Number >= Call.In.Ordered)
    return nullptr;
  const bool IsSource = &Given == &Call.op().Moves.front().Src;
  for (const Step &Earlier :
       llvm::reverse(llvm::ArrayRef(Call.In.Steps).take_front(Call.Number)))
    if (Earlier.Op->From == Call.op().From && !Earlier.Op->Moves.empty()) {
      const Move &M = Earlier.Op->Moves.front();
      const Block *B = (IsSource ? M.Src : M.Dst).In;
      if (B->Made && C.Allocation.depthIn(*B->Made->From))
        return Given.Address > B->Base && !Given.In->Made && !Given.In->Bytes &&
                       Given.In->Place != Block::OnStack
                   ? B
                   : nullptr;
    }
  return nullptr;
}

/// On the host, an index shows only in a call that is given the pointer.
static Verdict judgeOnHost(const Claim &C) {
  const Claim OfUse = {C.Run, C.Proof, C.OtherSite, C.OtherSite, C.Allocation};
  Verdict V = OfUse.judgeCalls(
      [](const Operation &Op) {
        return Op.Does <= api::Action::Bind && !Op.Moves.empty();
      },
      [&](const Instance &Call) -> Verdict {
        const Move &M = Call.op().Moves.front();
        for (const Side *Each : {&M.Dst, &M.Src}) {
          if (Misfit Fault = misfitOf(Span(M, *Each)))
            return say<Confirmed>("{0} {1}{2}", describe(Call.op()), Fault.Text,
                                  Call.outcome());
          if (const Block *B = originOf(C, Call, *Each))
            return say<Confirmed>("{0} was given byte {1} of {2}{3}",
                                  describe(Call.op()), Each->Address - B->Base,
                                  describe(*B), Call.outcome());
        }
        return {};
      });
  if (V.Kind == Confirmed)
    return V;
  return {Inconclusive,
          "the host's own accesses cannot be seen, and no CUDA call "
          "was given the pointer out of its place"};
}

Verdict judgeAccess(const Claim &C, const Access &Written) {
  if (!Written.OnDevice)
    return judgeOnHost(C);
  return C.judgeCalls(
      [](const Operation &Op) { return Op.Launched != nullptr; },
      [&](const Instance &Call) { return judgeLaunch(C, Written, Call); });
}

} // namespace cudatidy::observed
