#include "evidence/Queues.h"
#include "support/Limits.h"

namespace cudatidy::evidence {

/// The last bit of a set stands for all that have no number of their own.
constexpr unsigned Others = 63;

/// Code that names two parameters, two globals or two fields of one object
/// means two things.
static bool areSiblings(const Provenance &A, const Provenance &B) {
  if (A.Kind == B.Kind &&
      (A.Kind == Provenance::Made || A.Kind == Provenance::Parameter))
    return true;
  if (!A.Holder || !B.Holder)
    return false;
  return A.Holder == B.Holder ? A.Offset != B.Offset
                              : A.IsInGlobal && B.IsInGlobal;
}

bool mayBeSame(const Buffer *A, const Buffer *B) {
  if (!A || !B || A == B)
    return true;
  auto IsNewer = [](const Provenance &New, const Provenance &Old) {
    return New.Kind == Provenance::Made && Old.Since < New.Since;
  };
  return !areSiblings(A->Source, B->Source) && !IsNewer(A->Source, B->Source) &&
         !IsNewer(B->Source, A->Source);
}

bool mayBeSame(const Stream &A, const Stream &B) {
  if (A.Kind == Stream::Unknown || B.Kind == Stream::Unknown)
    return true;
  if (A.Kind == Stream::Own && B.Kind == Stream::Own)
    return mayBeSame(A.Handle.get(), B.Handle.get());
  // The compiler's flags may make stream 0 the thread's own.
  if (A.Kind != Stream::Own && B.Kind != Stream::Own)
    return true;
  auto [Own, BuiltIn] = A.Kind == Stream::Own ? std::tie(A, B) : std::tie(B, A);
  return BuiltIn.Kind == Stream::PerThread &&
         Own.Handle->Source.Kind != Provenance::Made;
}

bool isNullAt(const Stream &On, const Event &Op) {
  unsigned Left = On.Address ? limits::GuardsSearched : 0;
  for (const Guard *G = Op.Guards.get(); G && Left; G = G->Older.get(), --Left)
    if (G->Test->Left.asSymbol() == On.Address)
      return G->Holds;
  return false;
}

Queues::Set Queues::add(const Entry &New) {
  const Entry *Found = llvm::find_if(Entries, [&](const Entry &Old) {
    return Old.On && New.On ? Old.On->Kind == New.On->Kind &&
                                  Old.On->Handle == New.On->Handle
                            : !Old.On && !New.On && Old.Mark == New.Mark;
  });
  size_t Number = Found - Entries.begin();
  if (Number == Entries.size() && Number < Others)
    Entries.push_back(New);
  return Set(1) << Number;
}

Queues::Set Queues::of(const Stream &On) { return add({On, nullptr}); }
Queues::Set Queues::of(const Buffer *Mark) { return add({std::nullopt, Mark}); }

bool Queues::anyStream(Set Among,
                       llvm::function_ref<bool(const Stream &)> Test) const {
  for (auto [Number, Each] : llvm::enumerate(Entries))
    if ((Among >> Number & 1) && Each.On && Test(*Each.On))
      return true;
  return Among >> Others;
}

bool Queues::mayHold(Set Among, const Stream &On) const {
  return anyStream(Among,
                   [&](const Stream &Each) { return mayBeSame(Each, On); });
}

bool Queues::mayHold(Set Among, const Buffer *Mark) const {
  for (auto [Number, Each] : llvm::enumerate(Entries))
    if ((Among >> Number & 1) && !Each.On && mayBeSame(Each.Mark, Mark))
      return true;
  return Among >> Others;
}

bool Queues::blocks(const Stream &On) const {
  return !isNonBlocking(On) && (Taken == Doubt::Blocks || !mayNotBlock(On));
}

bool Queues::mayPrecede(Set Among, const Stream &On) const {
  return anyStream(Among, [&](const Stream &Each) {
    return mayBeSame(Each, On) || (isDefault(Each) && blocks(On)) ||
           (isDefault(On) && blocks(Each));
  });
}

} // namespace cudatidy::evidence
