#include "evidence/ElementTypes.h"
#include "evidence/Units.h"
#include "ir/Nodes.h"

namespace cudatidy::evidence {

constexpr unsigned PointerBytes = 8;

bool isNumber(const ir::Type *T) {
  if (T && T->Kind == ir::Type::Record)
    return T->Key.empty() && T->Fields.size() == 1 && isNumber(T->Fields[0].Of);
  return T && (T->Kind == ir::Type::Integer || T->IsFloating);
}

/// `struct alignas(512) Block { char data; }`, with which a pool holds
/// anything.
static bool isBlockOfBytes(const ir::Type &T) {
  const ir::Type *Only = T.Fields.size() == 1 ? T.Fields[0].Of : nullptr;
  return Only &&
         (Only->Kind == ir::Type::Array ? Only->Element : Only)->Size == 1;
}

/// Whether \p Whole may be viewed as one or more of \p Part.
static bool isMadeOf(const ir::Type &Whole, const ir::Type &Part) {
  if (Whole.Size == Part.Size)
    return true;
  if (Whole.Kind == ir::Type::Array)
    return isMadeOf(*Whole.Element, Part);
  return Whole.Kind == ir::Type::Record && !isNumber(&Whole) &&
         (Whole.Fields.empty() || Whole.Size % Part.Size == 0 ||
          llvm::any_of(Whole.Fields, [&](const ir::Field &F) {
            return isMadeOf(*F.Of, Part);
          }));
}

namespace {

class Judge {
public:
  Judge(const Survey &C, const Transfer &T, const Step &Measure)
      : C(C), T(T), Measure(Measure), Used(*Measure.Of),
        Count(T.Width.Shape / Measure.Shape) {}

  std::optional<WrongSizeOf> verdict() const {
    const Endpoint *Typed = nullptr;
    for (const Side &Each : sidesOf(T)) {
      const Element To = elementOf(Each.Is);
      if (Each.Is.isArray() || To.Kind != Element::Data || To.Bytes == 1)
        return std::nullopt;
      if (To.Bytes && Typed && To.Bytes != elementOf(*Typed).Bytes)
        return betweenTypes();
      if (To.Bytes && !Typed)
        Typed = &Each.Is;
    }
    if (std::optional<WrongSizeOf> Found = inTemplate())
      return Found;
    if (!Typed || !elementOf(*Typed).Of)
      return std::nullopt;
    const Element Held = elementOf(*Typed);
    if (Held.Bytes == Used.Size && !fitsByChance())
      return asKernelSeesIt(*Typed);
    WrongSizeOf Found = {&Measure, nameOfElements(*Typed), Held.Bytes, {}};
    if (Held.Bytes == Used.Size)
      return Found;
    if (!T.isAllocation() && hasKnownSize(Typed->buffer()))
      Found.Shown = allocationOf(*Typed->buffer());
    const Span *Shown = sameCountOf(Held);
    Found.IsProven = Used.Kind == ir::Type::Pointer ||
                     (Shown && T.Does == api::Action::Copy);
    if (Used.Kind == ir::Type::Pointer)
      return Used.Element->Name == Held.Name &&
                     !(T.isAllocation() && Held.Bytes < PointerBytes)
                 ? std::optional(Found)
                 : std::nullopt;

    if (Shown) {
      if (T.isAllocation())
        Found.Shown = remarkOn(*Shown, *Typed->buffer(), C.sizeOf(Held.Bytes));
      return Found;
    }
    if (T.Dimensions > 1 && !T.isAllocation() && !isNumber(Held.Of))
      return std::nullopt;
    if (Used.Size == 1 || isBlockOfBytes(*Held.Of) || isView(*Held.Of) ||
        isUsedAsMeasured())
      return std::nullopt;
    // C has no half, so a `float *` may lead to some, measured as shorts.
    const bool MayBeHalves =
        Used.Kind == ir::Type::Integer && Used.Size == 2 && Held.IsFloating;
    Found.IsDoubtful =
        T.isAllocation() && (Used.Size > Held.Bytes || MayBeHalves);
    return Found;
  }

private:
  /// As the pointer's declaration names them.
  llvm::StringRef nameOfElements(const Endpoint &Side) const {
    const ir::Type *Target = T.StoresAt.To.Of;
    if (Target && !Target->PointeeAlias.empty())
      return Target->PointeeAlias;
    return Side.Linear.To.Bytes ? pointeeName(Side.Linear)
                                : elementOf(Side).Name;
  }

  /// `sizeof(real)` for an `int`, which holds until `real` becomes `double`.
  bool fitsByChance() const {
    return Used.IsFloating && isNumber(&Used) &&
           measuredName(Measure) != Used.Name &&
           Measure.At.text().contains(measuredName(Measure)) &&
           llvm::all_of(sidesOf(T), [](const Side &Each) {
             const ir::Type *Of = elementOf(Each.Is).Of;
             return Of && Of->Kind == ir::Type::Integer;
           });
  }

  /// `sizeof(float)` for a `T *`, in a template that has no instance in sight.
  std::optional<WrongSizeOf> inTemplate() const {
    for (const Side &Each : sidesOf(T))
      if (const ir::Type *Of = Each.Is.Linear.To.Of;
          T.In->IsTemplate && T.Does == api::Action::Copy && Of && !Of->Size &&
          Of->Kind == ir::Type::Other && Of->Name != "void" && Used.IsFloating)
        // Beside a pointer to the measured type, it may be a table of any data.
        return WrongSizeOf{&Measure,
                           Of->Name,
                           0,
                           {},
                           /*IsDoubtful=*/elementOf(Each.Other).Bytes ==
                               Used.Size};
    return std::nullopt;
  }

  /// One type is a way to count the other: channels, fields or words.
  bool isView(const ir::Type &Held) const {
    if (isMadeOf(Held, Used) || isMadeOf(Used, Held))
      return true;
    // Integers are storage, which a literal may convert: `8 *
    // sizeof(uint64_t)`.
    const Polynomial Value = valueOf(Count);
    return Held.Kind == ir::Type::Integer &&
           (!isNumber(&Used) ||
            (Value.asTerm() && Value.asTerm()->Numerator > 1 &&
             (Used.Size > Held.Size ||
              Value.asTerm()->Numerator * Used.Size % Held.Size == 0) &&
             Used.Kind == ir::Type::Integer));
  }

  /// The memory is also typed, or read, as what is measured.
  bool isUsedAsMeasured() const {
    return llvm::any_of(sidesOf(T), [&](const Side &Each) {
      const Buffer *B = Each.Is.buffer();
      const Usage &U = C.usage(B);
      return B && (B->Holds.Bytes == Used.Size ||
                   llvm::any_of(U.Accesses,
                                [&](const Access *A) {
                                  return A->Where.To.Bytes == Used.Size;
                                }) ||
                   llvm::any_of(U.Sides, [&](const auto &Use) {
                     return Use.first != &T &&
                            llvm::any_of(sidesOf(*Use.first), [&](auto &Peer) {
                              return Peer.Is.Linear.To.Bytes == Used.Size;
                            });
                   }));
    });
  }

  /// An allocation's use, or a use's allocation, of \p Bytes or rows of them.
  const Span *spanOf(const Buffer &B, const Polynomial &Bytes) const {
    for (const Span &S : C.usage(&B).Spans)
      if ((S.Kind == Span::Allocated) != T.isAllocation() &&
          (S.Bytes.Shape == Bytes || S.Bytes.Shape == Bytes * T.Height.Shape) &&
          !isOfOtherBranch(S, B, T))
        return &S;
    return nullptr;
  }

  /// A span that shows the count to be one of \p Held. For a copy, each side's
  /// allocation must: else it may take a field of each struct.
  const Span *sameCountOf(const Element &Held) const {
    const Polynomial Each = C.sizeOf(Held.Bytes);
    const Span *Shown = nullptr;
    for (const Side &One : sidesOf(T)) {
      const Buffer *B = One.Is.buffer();
      if (!hasKnownSize(B))
        return nullptr;
      Shown = spanOf(*B, Count * Each);
      if (!Shown && T.isAllocation())
        for (const Buffer *Other : C.alternativesOf(*B))
          if (!Shown)
            Shown = spanOf(*Other, Other->Bytes.Shape / Measure.Shape * Each);
      if (!Shown)
        return nullptr;
    }
    // Scratch memory may be allocated for the larger of two uses.
    bool IsShared = T.Does != api::Action::Copy && isUsedAsMeasured();
    return Count.asInteger() || IsShared ? nullptr : Shown;
  }

  /// A copy does not convert `double` to `float`.
  std::optional<WrongSizeOf> betweenTypes() const {
    auto IsReal = [](const Element &E) {
      return isNumber(E.Of) && E.Of->Kind != ir::Type::Integer;
    };
    const Element To = elementOf(T.Dst), From = elementOf(T.Src);
    if (!IsReal(To) || !IsReal(From) ||
        (Used.Size != To.Bytes && Used.Size != From.Bytes))
      return std::nullopt;
    const Endpoint &Other = Used.Size == To.Bytes ? T.Src : T.Dst;
    if (const Buffer *B = Other.buffer(); B && B->Holds.Bytes == Used.Size)
      return std::nullopt;
    return WrongSizeOf{&Measure,
                       elementOf(Other).Name,
                       elementOf(Other).Bytes,
                       {T.At, "the two sides have different types, and a copy "
                              "does not convert"},
                       /*IsDoubtful=*/Other.buffer() &&
                           Other.buffer()->Bytes.Shape == T.Width.Shape};
  }

  /// A set of `n` floats, in memory that a kernel takes as `n` records.
  std::optional<WrongSizeOf> asKernelSeesIt(const Endpoint &Side) const {
    if (T.Does != api::Action::Set || T.Dimensions > 1 || integerOf(Count))
      return std::nullopt;
    for (const Access *A : llvm::ArrayRef(C.usage(Side.buffer()).Accesses)
                               .take_front(limits::UsesSearched))
      for (const Bound &Each : boundsOf(*A)) {
        const Symbol *Record = Each.Stride.asSymbol();
        if (!Record || Record->Kind != Symbol::SizeOf ||
            Each.Limit.Shape != Count ||
            !provablyExceeds(Each.Stride, Used.Size))
          continue;
        const Step *Cast = findStep(A->Where.Offset.Path, [](const Step &At) {
          return At.Kind == Step::Computed && At.At;
        });
        return WrongSizeOf{
            &Measure,
            "",
            unsigned(*integerOf(Each.Stride)),
            {Cast ? Cast->At : A->At, "as many records are indexed here"}};
      }
    return std::nullopt;
  }

  const Survey &C;
  const Transfer &T;
  const Step &Measure;
  const ir::Type &Used;
  const Polynomial Count;
};

} // namespace

/// Whether \p Measure is one of several sizes that a function may return, by a
/// tag that also says how the memory is used.
static bool isChosenAtRunTime(const Step &Measure, const Transfer &T) {
  bool HasOthers = false;
  if (Measure.In && findStep(T.Width.Path, [&](const Step &At) {
        return At.Kind == Step::Returned && At.In == Measure.In;
      }))
    ir::forEachNode(Measure.In->Body, [&](const ir::Node &N) {
      HasOthers |=
          N.Kind == ir::Op::SizeOf && N.Of && N.Of->Size != Measure.Of->Size;
    });
  return HasOthers;
}

std::optional<WrongSizeOf> findWrongSizeOf(const Survey &C, const Transfer &T) {
  const Step *Measure = findStep(
      T.Width.Path, [](const Step &S) { return S.Kind == Step::SizeOf; });
  const Symbol *Scale = Measure ? Measure->Shape.asSymbol() : nullptr;
  if (!Scale || !Measure->Of->Size || T.WidthUnit != api::Unit::Bytes ||
      byteDegree(T.Width.Shape) != 1 || countsBits(T.Width) ||
      !llvm::all_of(T.Width.Shape.terms(),
                    [&](const Term &Part) { return Part.powerOf(Scale) == 1; }))
    return std::nullopt;
  // Dynamic shared memory is raw storage, whatever type it is declared with.
  if (const Buffer *B = T.Dst.buffer();
      B && B->Kind == Buffer::Variable && !B->Bytes.isKnown())
    return std::nullopt;
  if (isChosenAtRunTime(*Measure, T))
    return std::nullopt;
  // With two, the size may be a conversion from one type to the other.
  if (findStep(T.Width.Path, [&](const Step &S) {
        return S.Kind == Step::SizeOf && S.Shape != Measure->Shape;
      }))
    return std::nullopt;
  return Judge(C, T, *Measure).verdict();
}

} // namespace cudatidy::evidence
