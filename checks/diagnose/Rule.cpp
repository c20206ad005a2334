#include "diagnose/Rule.h"
#include "api/Cudafor.h"
#include "diagnose/Sight.h"
#include "evidence/Order.h"

namespace cudatidy::rules {

void Suspicion::worksOnly(const Phrase &Why) {
  Message += phrase("; it works only {0}", Why);
  WorksByLuck = true;
}

void Suspicion::worksIfAligned(const Polynomial &Row) {
  if (std::optional<int64_t> Bytes = integerOf(Row);
      Bytes && *Bytes % PitchAlignment == 0)
    worksOnly(phrase(
        "because a row of {0} bytes is a multiple of the pitch alignment",
        *Bytes));
}

Remedy scaleBy(Remedy::KindType Kind, const Polynomial &Scale, Route Example,
               llvm::ArrayRef<Element> Types) {
  Remedy Cure;
  const Step *Spelled = findStep(Example, [&](const Step &S) {
    return S.Kind == Step::SizeOf && S.Shape == Scale;
  });
  for (const Element &Type : Types)
    if (Cure.Type.empty() && integerOf(Scale) == Type.Bytes)
      Cure.Type = Type.Name.str();
  if (Cure.Type.empty() && Spelled)
    Cure.Type = Spelled->Name.str();
  if (Cure.Type.empty() || llvm::StringRef(Cure.Type).contains('('))
    return {};
  Cure.Kind = Kind;
  Cure.Example = std::move(Example);
  return Cure;
}

void Context::run(const Rule &Next) {
  Check = &Next;
  Next.Run(*this);
}

Order &Context::order() {
  if (!Ordered)
    Ordered = std::make_shared<Order>(
        Run, [this](const Site &At) { return Seen.isOnlyForDebugging(At); });
  return *Ordered;
}

bool Context::sees(const Transfer &T) const {
  // An assignment is evidence for the calls, but has no units to get wrong.
  if (T.Call == &api::sectionCopy())
    return false;
  // A message between two hosts is no business of CUDA's.
  if (T.has(api::LibraryCount) && T.Dst.Linear.Space == api::Space::Host &&
      usage(T.Dst.buffer()).Sides.empty())
    return false;
  return !api::hasInferredUnit(T.Call) || Check->Inferred == Rule::Always ||
         (Check->Inferred == Rule::UnderStrict && option("Strict", T));
}

int64_t Context::option(llvm::StringRef Name, const Event &Op) const {
  if (Config.Option)
    if (std::optional<int64_t> Set =
            Config.Option(Check->Name, Name, Op.At.path()))
      return *Set;
  return llvm::find_if(
             Check->Options,
             [&](const OptionInfo &Each) { return Each.Name == Name; })
      ->Default;
}

Suspicion &Context::start(const Event &Op, llvm::StringRef Slot, Route Culprit,
                          Phrase Message) {
  Suspicion &S = Out.emplace_back();
  S.Check = Check;
  S.Op = &Op;
  S.Slot = Slot.str();
  S.Culprit = std::move(Culprit);
  S.Message = std::move(Message);
  return S;
}

Suspicion &Context::report(const Event &Op, const Race &Written,
                           Phrase Message) {
  Suspicion &S = start(Op, "order", nullptr, std::move(Message));
  S.Proof.Written = S.Proof.Corrected = Written;
  return S;
}

Suspicion &Context::report(const Event &Op, Evidence::SceneType Scene,
                           Evidence::Operation Tried, Route Culprit,
                           Phrase Message) {
  Suspicion &S = start(Op, "argument", std::move(Culprit), std::move(Message));
  S.Proof.Written = S.Proof.Corrected = std::move(Tried);
  S.Proof.Scene = Scene;
  return S;
}

Suspicion &Context::report(const Advance &Op, const Polynomial &Right,
                           Phrase Message) {
  Suspicion &S = start(Op, "index", Op.Count.Path, std::move(Message));
  auto Reaching = [&](const Polynomial &Elements) {
    Access A(Op);
    A.Where = Op.Base;
    const Polynomial Element = sizeOf(Op.Base.To.Bytes);
    Polynomial &Offset = A.Where.Offset.Shape;
    // In a loop, the earlier passes took the same step.
    for (const Symbol *Pass : Op.Base.Offset.Shape.symbols())
      if (Pass->Kind == Symbol::Index &&
          Offset.strideOf(Pass) == Op.Count.Shape * Element)
        Offset =
            Offset + Polynomial(Pass) * (Elements - Op.Count.Shape) * Element;
    Offset = Offset + Elements * Element;
    if (Op.Base.To.Bytes == 1 && Op.Base.Into && Op.Base.Into->Holds.Bytes)
      A.Where.To = Op.Base.Into->Holds;
    return A;
  };
  S.Proof.Written = Reaching(Op.Count.Shape);
  S.Proof.Corrected = Reaching(Right);
  S.Pointer = Op.BaseAt;
  auto IsCount = [&](const Step &At) { return &At == Op.Count.Path.get(); };
  for (const Transfer &T : Run.all<Transfer>())
    for (const Endpoint *Side : {&T.Dst, &T.Src})
      if (!S.Other && Side->Linear.Into == Op.Base.Into &&
          findStep(Side->Linear.Offset.Path, IsCount))
        S.Other = &T;
  return S;
}

} // namespace cudatidy::rules
