#include "model/Event.h"

namespace cudatidy {

bool Event::follows(const Event &Earlier) const {
  llvm::SmallVector<const History *> Open = {Past};
  llvm::DenseSet<const History *> Seen;
  while (!Open.empty()) {
    const History *Next = Open.pop_back_val();
    if (!Next || !Seen.insert(Next).second)
      continue;
    if (Next->Last == &Earlier)
      return true;
    if (!Next->Last || Next->Last->When >= Earlier.When)
      Open.append({Next->Before, Next->OrBefore});
  }
  return false;
}

const History *Trace::meet(const History *A, const History *B) {
  if (A == B || !B || (A && A->Before == B))
    return A;
  if (!A || B->Before == A)
    return B;
  return &Histories.emplace_back(
      History{nullptr, A, B, unsigned(Histories.size())});
}

Polynomial atFirstIndex(const Polynomial &Offset) {
  return valueOf(Offset).substitute([](const Symbol &Part) {
    // 0 stays 0 when it is divided, masked or shifted.
    const bool KeepsZero = Part.Kind == Symbol::Quotient ||
                           (Part.Kind == Symbol::Opaque &&
                            llvm::StringRef("%&lr").contains(Part.Operator));
    const bool IsZero =
        Part.Kind == Symbol::Index ||
        (KeepsZero && Part.Varies && atFirstIndex(Part.Left).isZero());
    return IsZero ? Polynomial() : Polynomial(&Part);
  });
}

static bool isAbsent(const Pointer &P) {
  return P.State == Pointer::Null || P.State == Pointer::Unset;
}

// Of two pointers that may each be null, a valid program sets exactly one.
static bool wins(const Pointer &P, const Pointer &Rival) {
  return !isAbsent(P) && (isAbsent(Rival) || (P.State == Pointer::Valid &&
                                              Rival.State != Pointer::Valid));
}

bool Endpoint::isArray() const { return wins(Array, Linear); }
bool Endpoint::isLinear() const { return wins(Linear, Array); }

static Polynomial inBytes(const Size &S, api::Unit Unit, const Size &Element) {
  if (Unit == api::Unit::Bytes || S.Shape.isZero())
    return S.Shape;
  return Unit == api::Unit::Elements ? S.Shape * Element.Shape
                                     : Polynomial::invalid();
}

Polynomial Transfer::widthInBytes() const {
  return inBytes(Width, WidthUnit, ElementBytes);
}

api::Unit Transfer::xUnit(const Endpoint &Side) const {
  // Only NVIDIA's driver counts a pointer's x in an array's elements.
  return Side.isLinear() && !isNvidia() ? api::Unit::Bytes : XUnit;
}

Polynomial Transfer::xInBytes(const Endpoint &Side) const {
  return inBytes(Side.X, xUnit(Side), ElementBytes);
}

Polynomial Transfer::pitchInBytes(const Endpoint &Side) const {
  return inBytes(Side.Pitch, PitchUnit, ElementBytes);
}

} // namespace cudatidy
