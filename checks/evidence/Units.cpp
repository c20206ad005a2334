#include "evidence/Units.h"
#include "evidence/Clues.h"
#include "model/Finding.h"
#include "llvm/Support/Path.h"

namespace cudatidy::evidence {

const Symbol *scaleOf(const Polynomial &Shape) {
  if (byteDegree(Shape).value_or(0) < 1)
    return nullptr;
  const Symbol *Scale = sizeOfIn(Shape.terms().front());
  return llvm::all_of(Shape.terms(),
                      [&](const Term &T) { return T.powerOf(Scale) > 0; })
             ? Scale
             : nullptr;
}

/// The operand beside an 8, in a step that multiplies or divides by that.
static const Step *besideEight(const Step &At) {
  if (At.Kind != Step::Computed || !At.From || !At.Other)
    return nullptr;
  for (auto [Eight, Rest] :
       {std::tie(At.Other, At.From), std::tie(At.From, At.Other)})
    if (integerOf(Eight->Shape) == 8 && byteDegree(Eight->Shape) == 0)
      return Rest.get();
  return nullptr;
}

bool countsBits(const Size &Value) {
  return findStep(Value.Path, [](const Step &At) {
    const Step *Word = besideEight(At);
    while (Word && Word->Kind != Step::SizeOf && Word->Kind != Step::Computed)
      Word = Word->From.get();
    return Word && Word->Kind == Step::SizeOf && !Word->Of->IsFloating;
  });
}

bool isOfOtherBranch(const Span &Shown, const Buffer &B, const Event &Here) {
  bool IsOfItsType = B.Holds.Bytes > 1 &&
                     (!Shown.AccessBytes || Shown.AccessBytes == B.Holds.Bytes);
  return !IsOfItsType &&
         excludeEachOther(Shown.Guards.get(), Here.Guards.get());
}

namespace {

/// The size is right as it stands for memory that is used byte by byte.
bool fitsByteData(const Survey &C, const Polynomial &Shape,
                  const Endpoint &Side, unsigned PeerBytes) {
  const Buffer *B = Side.buffer();
  if (!B)
    return false;
  // Then a shorter copy is likely to be one plane.
  bool IsCopiedWhole = llvm::any_of(C.usage(B).Spans, [&](const Span &Each) {
    return Each.Kind == Span::Copied &&
           sameValue(Each.Bytes.Shape, B->Bytes.Shape);
  });
  return llvm::any_of(C.usage(B).Spans, [&](const Span &Each) {
    bool OfBytes = Each.Kind == Span::Indexed ? Each.AccessBytes == 1
                   : B->Kind == Buffer::Foreign
                       ? B->Holds.Bytes == 1
                       : B->Holds.Bytes == 1 && Each.Kind == Span::Allocated;
    Polynomial Ratio = valueOf(Each.Bytes.Shape) / valueOf(Shape);
    // `w * h * 4` bytes hold as many of the other side's elements of that size.
    return OfBytes && Ratio.asTerm() &&
           (PeerBytes < 2 || Ratio != PeerBytes || IsCopiedWhole) &&
           !findCount(Shape, Usage{{Each}, {}, {}, {}}) &&
           llvm::all_of(Ratio.asTerm()->Factors,
                        [](const Factor &F) { return F.Power > 0; });
  });
}

bool usedByteByByte(const Survey &C, const Quantity &Q, const Count &Is) {
  const Polynomial &Shape = Q.Value.Shape;
  // Elements of a run-time size can only be held as bytes.
  if (byteDegree(Is.Element) == 0)
    return false;
  if (Q.Role == Quantity::Width)
    return fitsByteData(C, Shape, Q.Of->Is, elementOf(Q.Of->Other).Bytes);
  bool IsPacked = Q.Role == Quantity::Pitch && Shape == Q.In.Width.Shape;
  return fitsByteData(C, Shape, Q.Of->Is, 0) ||
         (IsPacked && fitsByteData(C, Shape, Q.Of->Other, 0));
}

/// This copy, or another of that size from the same memory, is as long as one
/// side, whose own size was scaled to bytes.
bool fillsOneSide(const Survey &C, const Quantity &Q, const Count &) {
  auto IsFilled = [&](const Buffer *B) {
    return B && sameValue(B->Bytes.Shape, Q.Value.Shape) &&
           B->Bytes.Shape.asTerm() && sizeOfIn(*B->Bytes.Shape.asTerm());
  };
  auto FillsPeer = [&](const auto &Use) {
    return Use.first->Width.Shape == Q.Value.Shape &&
           (IsFilled(Use.first->Dst.buffer()) ||
            IsFilled(Use.first->Src.buffer()));
  };
  const Buffer *Own = Q.Of->Is.buffer();
  return Q.Role == Quantity::Width && !Q.In.isAllocation() &&
         (IsFilled(Own) || (Q.In.has(api::LibraryCount) &&
                            llvm::any_of(C.usage(Own).Sides, FillsPeer)));
}

/// A pitched allocation that serves as an arena.
bool scaledInHeight(const Survey &, const Quantity &Q, const Count &) {
  return Q.Role == Quantity::Width && Q.In.isAllocation() &&
         byteDegree(Q.In.Height.Shape * Q.In.Depth.Shape) != 0;
}

bool shownOnOtherBranch(const Survey &C, const Quantity &Q, const Count &Is) {
  const Buffer *B = Q.Of->Is.buffer();
  return Is.From && llvm::any_of(C.usage(B).Spans, [&](const Span &Each) {
           return Each.Bytes.Shape == Is.From->Bytes.Shape &&
                  isOfOtherBranch(Each, *B, Q.In);
         });
}

/// `width * bits / 8` is in bytes, though it holds no sizeof.
bool convertedFromBits(const Survey &, const Quantity &Q, const Count &Is) {
  return !Is.Certain && findStep(Q.Value.Path, [](const Step &At) {
    return At.Name == "/" && besideEight(At) == At.From.get() && At.From;
  });
}

/// The span is several times as long, so a literal factor that the element's
/// size divides may be the conversion.
bool hasOwnFactor(const Survey &, const Quantity &Q, const Count &Is) {
  std::optional<int64_t> Bytes = integerOf(Is.Element);
  const Term *T = Q.Value.Shape.asTerm();
  return !Is.Certain && Bytes && T && T->Numerator % *Bytes == 0;
}

constexpr unsigned Lengths = Quantity::Width | Quantity::Pitch;

/// On each side, the first that applies speaks.
const struct Clue {
  const char *Name;
  unsigned Roles;
  std::optional<Count> (*Find)(const Survey &, const Quantity &);
  /// Asked only if no side has another.
  bool IsWeak = false;
  bool NeedsStrict = false;
} Clues[] = {
    {"scaled-elsewhere", Lengths, scaledElsewhere},
    {"one-more-than-a-count", Lengths, oneMoreThanCount},
    {"declared-a-count", Lengths, declaredCount},
    {"divided-by-sizeof", Lengths, dividedBySizeOf},
    {"made-of-row-counts", Quantity::XOffset, madeOfRowCounts},
    {"inside-an-element", Quantity::XOffset, insideAnElement},
    {"like-floating-memory", Quantity::Width, likeFloatingMemory, true},
    {"part-of-an-element", Quantity::Width, partOfAnElement, true},
    {"never-scaled", Lengths, neverScaled, true, true},
    {"scaled-at-run-time", Quantity::Width | Quantity::XOffset, scaledAtRunTime,
     true, true},
};

/// One that applies on any side settles it.
const struct Excuse {
  const char *Name;
  bool (*Applies)(const Survey &, const Quantity &, const Count &);
} Excuses[] = {
    {"scaled-in-the-height", scaledInHeight},
    {"fills-one-side", fillsOneSide},
    {"used-byte-by-byte", usedByteByByte},
    {"shown-on-another-branch", shownOnOtherBranch},
    {"converted-from-bits", convertedFromBits},
    {"has-its-own-factor", hasOwnFactor},
};

} // namespace

std::optional<Count> unitOf(const Survey &C, Quantity Asked) {
  llvm::SmallVector<Side, 2> Sides = sidesOf(Asked.In);
  llvm::ArrayRef<Side> Own = Asked.Of ? llvm::ArrayRef(*Asked.Of) : Sides;
  std::optional<Count> Best;
  const char *Because = nullptr;
  for (bool Weak : {false, true})
    for (const Side &Each : Own)
      for (const Clue &Next : Clues) {
        if (Next.IsWeak != Weak || !(Next.Roles & Asked.Role) ||
            (Weak && Best) || (Next.NeedsStrict && !Asked.IsStrict))
          continue;
        Asked.Of = &Each;
        std::optional<Count> Found = Next.Find(C, Asked);
        if (!Found)
          continue;
        if (!Best || (Found->Certain && !Best->Certain)) {
          Best = std::move(Found);
          Because = Next.Name;
        }
        break;
      }
  if (!Best)
    return std::nullopt;

  const Excuse *Excused = llvm::find_if(Excuses, [&](const Excuse &Next) {
    return llvm::any_of(Own, [&](const Side &Each) {
      Asked.Of = &Each;
      return Next.Applies(C, Asked, *Best);
    });
  });
  bool Stands = Excused == std::end(Excuses);
  if (C.Log)
    *C.Log << "  " << llvm::sys::path::filename(Asked.In.At.path()) << ':'
           << placeOf(Asked.In.At).Line << ' ' << spell(Asked.Value.Shape)
           << ": clue " << Because << (Stands ? "" : ", excuse ")
           << (Stands ? "" : Excused->Name) << '\n';
  return Stands ? Best : std::nullopt;
}

} // namespace cudatidy::evidence
