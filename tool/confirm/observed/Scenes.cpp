// Claims that are not about which bytes move: one for each of Evidence's
// scenes.
#include "confirm/observed/Claim.h"
#include "confirm/observed/Geometry.h"
#include "confirm/observed/Ptx.h"
#include "llvm/ADT/bit.h"
#include <cmath>

using llvm::formatv;

namespace cudatidy::observed {

using api::Action;

static bool isLaunch(const Operation &Op) { return Op.Launched != nullptr; }

static Verdict judgeValue(const Claim &C, const Transfer &T,
                          const Instance &Call) {
  const Move &M = Call.op().Moves.front();
  const auto Value = int32_t(M.Value);
  const bool SetsBytes = M.WidthUnit == 1;
  const uint32_t Word = SetsBytes ? uint8_t(Value) * 0x01010101U : Value;
  const std::string Fact =
      formatv("'{0}' was given the value {1}, and set {2} to words of {3:x8}",
              Call.op().Name, Value, describe(M), Word);
  if (Call.step().Status || !M.Width)
    return say<Inconclusive>("'{0}' set nothing{1}", Call.op().Name,
                             Call.outcome());
  if (T.ValueIsFloating) {
    // A small whole number has the bits of a float next to nothing.
    const auto AsFloat = llvm::bit_cast<float>(Word);
    if (!Value)
      return {Latent, Fact};
    if (std::abs(AsFloat) < 1e-30F || (std::isnan(AsFloat) && !SetsBytes))
      return say<Confirmed>("{0}, which as a float is {1:e1}", Fact, AsFloat);
    return SetsBytes ? Verdict{Inconclusive, Fact} : C.denied(Fact);
  }
  if (Word == uint32_t(Value))
    return T.Value.integer() ? C.denied(Fact) : Verdict{Latent, Fact};
  if (Value < INT8_MIN || Value > UINT8_MAX)
    return {Confirmed, Fact};
  return T.Value.integer() && T.Value.integer() != Value
             ? C.denied(Fact)
             : say<Inconclusive>("{0}, which may be the pattern that is meant",
                                 Fact);
}

static Verdict judgeNarrowing(const Transfer &T, const Instance &Call) {
  const Move &M = Call.op().Moves.front();
  const llvm::StringRef Name = Call.op().Name;
  const unsigned Bits =
      8 * std::clamp<int64_t>(T.ElementBytes.integer().value_or(4), 1, 4);
  const uint64_t Wrap = uint64_t(1) << Bits;
  for (uint64_t Size : {M.Width, M.Dst.Pitch, M.Src.Pitch})
    if (int64_t(Size) < 0)
      return say<Confirmed>("'{0}' was given a size of {1}, which is {2}{3}",
                            Name, Size, int64_t(Size), Call.outcome());
  if (std::optional<int64_t> Meant = T.Width.integer();
      Meant && *Meant % Wrap && M.Width % (*Meant % Wrap) == 0 && M.Width &&
      M.Width < uint64_t(*Meant))
    return say<Confirmed>("'{0}' was given {1}, where the code computes {2}",
                          Name, describe(M), *Meant);
  for (const Side *Each : {&M.Dst, &M.Src}) {
    const Block &B = *Each->In;
    if (B.Bytes > M.Width && (B.Bytes - M.Width) % Wrap == 0)
      return say<Confirmed>(
          "'{0}' was given {1} for {2}, which is that size cut "
          "to {3} bits",
          Name, describe(M), describe(B), Bits);
    for (const Operation *User : B.Users)
      for (const Move &Use : User->Moves)
        if (T.isAllocation() && Use.Width > B.Bytes &&
            (Use.Width - B.Bytes) % Wrap == 0)
          return say<Confirmed>("'{0}' allocated {1}, and {2} used {3}", Name,
                                describe(M), describe(*User), describe(Use));
  }
  const bool IsSmall = M.Width < Wrap / 2 && !Call.step().Status;
  if (IsSmall && !T.isAllocation() &&
      (Span(M, M.Dst).fillsBlock() || Span(M, M.Src).fillsBlock()))
    return say<Latent>("'{0}' was given {1}, which {2} bits can hold", Name,
                       describe(M), Bits);
  return say<Inconclusive>("'{0}' was given {1}{2}, and nothing shows that the "
                           "size wrapped",
                           Name, describe(M), Call.outcome());
}

static Verdict judgeFree(const Claim &C, const Instance &Call) {
  const Side &Given = Call.op().Moves.front().Dst;
  const Block &In = *Given.In;
  const std::string What = Given.Freed && !In.Made
                               ? "memory that had been freed"
                           : In.Made && Given.Address != In.Base
                               ? formatv("a pointer {0} bytes into {1}",
                                         Given.Address - In.Base, describe(In))
                                     .str()
                           : Given.Address ? describe(In)
                                           : "a null pointer";
  const std::string Fact =
      formatv("'{0}' was given {1}{2}", Call.op().Name, What, Call.outcome());
  if (Call.wasRejected() || (Given.Freed && !In.Made))
    return {Confirmed, Fact};
  // The address of freed memory may have been given out again.
  return Call.step().Status || Given.Freed ? Verdict{Inconclusive, Fact}
                                           : C.denied(Fact + ", and succeeded");
}

static Verdict judgeUseAfterFree(const Claim &C, const Instance &Call) {
  const Operation &Op = Call.op();
  std::vector<Side> Given;
  if (Op.Launched)
    Given = Op.Launched->Pointers;
  for (const Move &M : Op.Moves)
    llvm::append_range(Given, std::array{M.Dst, M.Src});
  const std::string Name =
      Op.Launched ? "the kernel" : "'" + Op.Name.str() + "'";
  bool IsSure = !Call.step().Status;
  for (const Side &S : Given) {
    if (S.Freed && !S.In->Made)
      return say<Confirmed>("{0} was given {1} that had been freed{2}", Name,
                            describe(*S.Freed), Call.outcome());
    IsSure &= !S.Freed;
  }
  if (C.Proof.Expected == Evidence::Tolerated)
    return {Inconclusive, "frees of pageable memory cannot be seen"};
  if (IsSure && !Given.empty())
    return C.denied(Name + " was given only memory that was alive");
  return say<Inconclusive>("{0} was given an address that may have been "
                           "allocated again{1}",
                           Name, Call.outcome());
}

static Verdict judgeLifetime(const Claim &C, const Transfer &T) {
  if (T.Does != Action::Free)
    return C.judgeCalls(
        [](const Operation &Op) {
          return Op.Does <= Action::Set || Op.Launched;
        },
        [&](const Instance &Call) { return judgeUseAfterFree(C, Call); });
  if (T.Call && T.Call->Owner != api::Vendor::Other)
    return C.judgeCalls(
        [&](const Operation &Op) { return isCallOf(T, Op); },
        [&](const Instance &Call) { return judgeFree(C, Call); });
  const Crash *Died = C.crash();
  if (Died && Died->Near)
    return say<Confirmed>(
        "the program crashed in this call, at the start of {0}",
        describe(*Died->Near));
  if (Died && Died->Aborted)
    return {Confirmed, "the C library aborted the program in this call"};
  return {Inconclusive, "the C library's frees cannot be seen, and the program "
                        "did not crash in this one"};
}

static Verdict judgeHostPointer(const Claim &C, const Instance &Call) {
  const Launch &Run = *Call.op().Launched;
  const std::optional<int> Fault = Call.deviceFault(/*Alone=*/false);
  for (const Side &S : Run.Pointers) {
    if (!S.In->isPageable())
      continue;
    const bool IsUsed = llvm::any_of(
        footprintOf(C.Run.codeOf(Call.op()), Run).Accesses,
        [&](const DeviceAccess &A) { return A.Pointer == S.Address; });
    const std::string Fact =
        formatv("{0} {1} {2}", describe(Call.op()),
                IsUsed ? "used" : "was given", describe(*S.In));
    if (Fault && (IsUsed || Call.deviceFault()))
      return say<Confirmed>("{0}, and faulted with {1}", Fact,
                            nameOfStatus(*Fault));
    return say<Inconclusive>("{0}, and no fault was traced to it", Fact);
  }
  if (Fault || Call.op().Launched->Pointers.empty())
    return {Inconclusive,
            "no argument of the kernel was seen to be host memory"};
  return C.denied("each pointer that the kernel was given was one of CUDA's");
}

static Verdict judgeSymbol(const Claim &C, const Instance &Call) {
  if (Call.op().Launched)
    return judgeHostPointer(C, Call);
  constexpr int InvalidSymbol = 13;
  const Move &M = Call.op().Moves.front();
  const std::string Fact = formatv("'{0}' was given its variable{1}",
                                   Call.op().Name, Call.outcome());
  const bool IsShadow =
      M.Dst.In->Place == Block::Static || M.Src.In->Place == Block::Static;
  if (Call.step().Status == InvalidSymbol || (Call.wasRejected() && IsShadow))
    return {Confirmed, Fact};
  // With a kind that is inferred, the copy goes to the host's shadow.
  return Call.step().Status || (IsShadow && !Call.op().Name.contains("Symbol"))
             ? Verdict{Inconclusive, Fact}
             : C.denied(Fact + ", and succeeded");
}

static Verdict judgeOverwrite(const Claim &C, const Instance &Call) {
  const Move &M = Call.op().Moves.front();
  const Span Own(M, M.Dst);
  for (size_t At = Call.Number; At-- && Call.Number < Call.In.Ordered;) {
    const Step &Earlier = Call.In.Steps[At];
    const Operation &Op = *Earlier.Op;
    // A kernel may reach the memory through a pointer that it is not given.
    if (Op.Launched || Op.Does == Action::LaunchGraph)
      return say<Inconclusive>("{0} ran before this copy, and may "
                               "have read the earlier data",
                               describe(Op));
    for (const Move &Other : Op.Moves) {
      if (Op.Does != Action::Copy || Earlier.Status || Earlier.IsChange)
        continue;
      if (Span(Other, Other.Src).overlaps(Own))
        return C.denied(
            formatv("{0} read the earlier data first", describe(Op)));
      if (Span(Other, Other.Dst).Start == Own.Start && !Call.step().Status)
        return say<Confirmed>("'{0}' wrote {1} over the {2} of {3}, and no "
                              "kernel or copy came between",
                              Call.op().Name, describe(M), describe(Other),
                              describe(Op));
    }
  }
  return Call.Number < Call.In.Ordered
             ? C.denied("no earlier copy went to the same address")
             : Verdict{Inconclusive,
                       "the calls before it were too many to keep"};
}

static Verdict judgeReach(const Claim &C, const Access &A) {
  if (A.OnDevice)
    return C.judgeCalls(isLaunch, [&](const Instance &Call) {
      return judgeHostPointer(C, Call);
    });
  const Crash *Died = C.crash();
  if (Died && Died->Near && Died->Near->isOnDevice())
    return say<Confirmed>("the program crashed here, at byte {0} of {1}",
                          int64_t(Died->Address - Died->Near->Base),
                          describe(*Died->Near));
  // The address of a device variable comes from no allocation.
  if (Died && !Died->Aborted && A.Where.Into && !A.Where.Into->Allocator &&
      Died->Address >> 32)
    return say<Confirmed>("the program crashed here, at address {0:x}",
                          Died->Address);
  return {Inconclusive,
          "the host's own accesses cannot be seen, and the program "
          "did not crash on device memory here"};
}

Verdict judgeScene(const Claim &C) {
  if (const auto *A = std::get_if<Access>(&C.Proof.Written))
    return judgeReach(C, *A);
  const auto &T = std::get<Transfer>(C.Proof.Written);
  auto OfItsCalls = [&](auto Judge) {
    return C.judgeCalls([&](const Operation &Op) { return isCallOf(T, Op); },
                        Judge);
  };
  switch (C.Proof.Scene) {
  case Evidence::SetValue:
    return OfItsCalls(
        [&](const Instance &Call) { return judgeValue(C, T, Call); });
  case Evidence::Narrowing:
    return OfItsCalls(
        [&](const Instance &Call) { return judgeNarrowing(T, Call); });
  case Evidence::Overwrite:
    return OfItsCalls(
        [&](const Instance &Call) { return judgeOverwrite(C, Call); });
  case Evidence::Lifetime:
    return judgeLifetime(C, T);
  case Evidence::Symbol:
    return C.judgeCalls(
        [&](const Operation &Op) {
          return api::isKnownFunction(T.Name)
                     ? Op.Name == api::plainName(T.Name) && !Op.Moves.empty()
                     : isLaunch(Op);
        },
        [&](const Instance &Call) { return judgeSymbol(C, Call); });
  default:
    if (C.crash())
      return say<Confirmed>("the program crashed in '{0}'", T.Name);
    return OfItsCalls([](const Instance &Call) {
      return Call.wasRejected()
                 ? say<Confirmed>("'{0}' was asked for memory{1}",
                                  Call.op().Name, Call.outcome())
                 : say<Inconclusive>(
                       "what '{0}' stored its pointer in cannot be seen",
                       Call.op().Name);
    });
  }
}

} // namespace cudatidy::observed
