#include "evidence/Survey.h"
#include "evidence/Units.h"

namespace cudatidy::evidence {

static void add(Usage &To, Span New) {
  if (New.Bytes.isKnown() && !New.Bytes.Shape.isZero() &&
      To.Spans.size() < limits::Spans &&
      llvm::none_of(To.Spans, [&](const Span &Old) {
        return Old.Kind == New.Kind && Old.Bytes.Shape == New.Bytes.Shape;
      }))
    To.Spans.push_back(std::move(New));
}

llvm::SmallVector<Side, 2> sidesOf(const Transfer &T) {
  if (T.Does != api::Action::Copy)
    return {{&Transfer::Dst, T.Dst, T.Src, ""}};
  return {{&Transfer::Dst, T.Dst, T.Src, "destination "},
          {&Transfer::Src, T.Src, T.Dst, "source "}};
}

Usage &Survey::open(const Buffer *B) {
  auto [Entry, IsNew] = Usages.try_emplace(B);
  Usage &U = Entry->second;
  if (!IsNew)
    return U;
  U.ElementBytes = B->Holds.Bytes;
  for (const Size *Own : {&B->Bytes, &B->Width})
    if (B->Holds.IsFloating && byteDegree(Own->Shape) == 1)
      FloatingMemory.try_emplace({Own->Shape, B->Holds.Name},
                                 Span{Span::Allocated, *Own, B->At});
  Size Row = B->Width;
  if (B->Kind == Buffer::Array)
    Row.Shape = B->Holds.Bytes ? Row.Shape * sizeOf(B->Holds.Bytes)
                               : Polynomial::invalid();
  add(U, {Span::Allocated, Row, B->At});
  add(U, {Span::Allocated, B->Bytes, B->At});
  add(U, {Span::Allocated, B->Pitch, B->At});
  if (byteDegree(B->Rows.Shape) == 0)
    add(U, {Span::Allocated, Row.Shape * B->Rows.Shape, B->At});
  return U;
}

static void notePitch(Usage &U, const Buffer &B, const Polynomial &Shape,
                      const Site &At) {
  if (const Symbol *Own = B.Pitch.Shape.asSymbol();
      Own && !U.HonoursPitch && dependsOn(Shape, Own))
    U.HonoursPitch = At;
}

llvm::SmallVector<const Buffer *, 2>
Survey::alternativesOf(const Buffer &B) const {
  llvm::SmallVector<const Buffer *, 2> Found;
  for (const Access &A : Run.all<Access>())
    if (const Buffer *Other = A.Where.Into.get();
        Other && Other != &B && Other->Birth == B.Birth &&
        Other->At.key() == B.At.key() && !llvm::is_contained(Found, Other))
      Found.push_back(Other);
  return Found;
}

const Span *Survey::memoryOfSize(const Polynomial &Bytes,
                                 const Element &Of) const {
  auto Found = FloatingMemory.find({Bytes, Of.Name});
  return Found == FloatingMemory.end() ? nullptr : &Found->second;
}

void Survey::addTransfer(const Transfer &T, const Endpoint &Side) {
  const Buffer *B = Side.buffer();
  if (!B)
    return;
  Usage &U = open(B);
  if (T.isAllocation() || T.has(api::LibraryCount))
    return;
  U.Sides.emplace_back(&T, &Side);
  Polynomial Pitch = T.pitchInBytes(Side);
  add(U, {Span::Copied, {T.widthInBytes(), T.Width.Path}, T.At, 0, T.Guards});
  if (Side.isLinear() && !T.isOneRow()) {
    add(U, {Span::Pitch, {Pitch, Side.Pitch.Path}, T.At, 0, T.Guards});
    if (Polynomial Rows = T.Height.Shape * T.Depth.Shape; byteDegree(Rows) == 0)
      add(U,
          {Span::Copied, {Pitch * Rows, Side.Pitch.Path}, T.At, 0, T.Guards});
    notePitch(U, *B, Pitch, T.At);
  }
  notePitch(U, *B, Side.Linear.Offset.Shape, T.At);
  // What moves a typed pointer to the start of a copy counts its elements.
  for (const Term &Part : Side.Linear.Offset.Shape.terms())
    if (Polynomial Skip(Part); Part.isPlainProduct() &&
                               Part.Factors.size() > 1 && sizeOfIn(Part) &&
                               byteDegree(Skip) == 1 && !varies(Skip))
      add(U,
          {Span::Skipped, {Skip, Side.Linear.Offset.Path}, T.At, 0, T.Guards});
}

void Survey::addAccess(const Access &A) {
  const Buffer *B = A.Where.Into.get();
  if (!B)
    return;
  Usage &U = open(B);
  U.Accesses.push_back(&A);
  notePitch(U, *B, A.Where.Offset.Shape, A.At);
  for (const Bound &Each : boundsOf(A)) {
    // If a stride is also a pitch, it is the index that is in doubt.
    if (holdsPitch(Each.Stride) || llvm::any_of(U.Spans, [&](const Span &S) {
          return S.Kind == Span::Pitch && !S.Bytes.Shape.asInteger() &&
                 S.Bytes.Shape.find([&](const Symbol &Part) {
                   return !Part.IsBytes && Each.Stride.mentions(&Part) &&
                          byteDegree(S.Bytes.Shape) == 0;
                 });
        }))
      continue;
    add(U, {Span::Indexed,
            {Each.Stride * Each.Limit.Shape, Each.Limit.Path},
            A.At,
            A.Where.To.Bytes,
            A.Guards});
  }
}

Survey::Survey(const Trace &Run, SymbolTable &Symbols)
    : Run(Run), Symbols(Symbols) {
  for (const Transfer &T : Run.all<Transfer>())
    for (const Side &Each : sidesOf(T))
      addTransfer(T, Each.Is);
  for (const Access &A : Run.all<Access>())
    addAccess(A);
  // Untyped memory may be filled with one type after another.
  for (const Touch &T : Run.all<Touch>())
    if (T.Memory->Holds.Bytes > 1 &&
        T.Bytes.Shape.mentions(sizeOf(T.Memory->Holds.Bytes).asSymbol()))
      add(open(T.Memory.get()), {T.Counts ? Span::Counted : Span::Copied,
                                 T.Bytes, T.At, 0, T.Guards});
  for (const Advance &A : Run.all<Advance>())
    if (A.Base.Into)
      open(A.Base.Into.get());

  // A buffer that is copied whole holds the same elements as its peer.
  for (const Transfer &T : Run.all<Transfer>())
    for (const Side &Each : sidesOf(T)) {
      const Buffer *Mine = Each.Is.buffer();
      const Buffer *Peer = Each.Other.buffer();
      if (!Mine || !Peer || Mine == Peer || Mine->Holds.Bytes == 1 ||
          Mine->Kind == Buffer::Array ||
          (T.Width.Shape != Mine->Bytes.Shape &&
           T.Width.Shape != Mine->Width.Shape))
        continue;
      if (std::optional<Multiple> Found =
              findCount(T.Width.Shape, open(Peer))) {
        Span Borrowed = *Found->Shown;
        Borrowed.Peer = Peer;
        add(open(Mine), std::move(Borrowed));
      }
    }
}

const Usage &Survey::usage(const Buffer *B) const {
  static const Usage None;
  auto Found = Usages.find(B);
  return Found == Usages.end() ? None : Found->second;
}

} // namespace cudatidy::evidence
