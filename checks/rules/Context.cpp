#include "rules/Queries.h"

namespace cudatidy::rules {

// More spans than this say nothing new, and would make the rules quadratic.
constexpr size_t MaxSpans = 48;

static void add(Usage &To, Span New) {
  if (New.Bytes.isKnown() && !New.Bytes.Shape.isZero() &&
      To.Spans.size() < MaxSpans &&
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

Usage &Context::open(const Buffer *B) {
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

const Span *Context::memoryOfSize(const Polynomial &Bytes,
                                  const Element &Of) const {
  auto Found = FloatingMemory.find({Bytes, Of.Name});
  return Found == FloatingMemory.end() ? nullptr : &Found->second;
}

void Context::addTransfer(const Transfer &T, const Endpoint &Side) {
  const Buffer *B = Side.buffer();
  if (!B)
    return;
  Usage &U = open(B);
  if (isAllocation(T))
    return;
  U.Sides.emplace_back(&T, &Side);
  Polynomial Pitch = T.pitchInBytes(Side);
  add(U, {Span::Copied,
          {T.widthInBytes(), T.Width.Path},
          T.At,
          0,
          nullptr,
          T.Guards});
  if (Side.isLinear() && !T.isOneRow()) {
    add(U, {Span::Pitch, {Pitch, Side.Pitch.Path}, T.At});
    if (Polynomial Rows = T.Height.Shape * T.Depth.Shape; byteDegree(Rows) == 0)
      add(U, {Span::Copied, {Pitch * Rows, Side.Pitch.Path}, T.At});
    notePitch(U, *B, Pitch, T.At);
  }
  notePitch(U, *B, Side.Linear.Offset.Shape, T.At);
  // What moves a typed pointer to the start of a copy counts its elements.
  for (const Term &Part : Side.Linear.Offset.Shape.terms())
    if (Polynomial Skip(Part); Part.isPlainProduct() &&
                               Part.Factors.size() > 1 && sizeOfIn(Part) &&
                               byteDegree(Skip) == 1 && !varies(Skip))
      add(U, {Span::Skipped, {Skip, Side.Linear.Offset.Path}, T.At});
}

void Context::addAccess(const Access &A) {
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
            A.Where.To.Bytes});
  }
}

Context::Context(const Facts &Run, SymbolTable &Symbols, const Settings &Config,
                 std::deque<Suspicion> &Out)
    : Run(Run), Symbols(Symbols), Config(Config), Out(Out) {
  for (const Transfer &T : Run.Transfers)
    for (const Side &Each : sidesOf(T))
      addTransfer(T, Each.Is);
  for (const Access &A : Run.Accesses)
    addAccess(A);
  // Untyped memory may be filled with one type after another.
  for (const Touch &T : Run.Touches)
    if (T.Memory->Holds.Bytes > 1 &&
        T.Bytes.Shape.mentions(sizeOf(T.Memory->Holds.Bytes).asSymbol()))
      add(open(T.Memory.get()),
          {T.Counts ? Span::Counted : Span::Copied, T.Bytes, T.At});
  for (const Advance &A : Run.Advances)
    if (A.Base.Into)
      open(A.Base.Into.get());

  // A buffer that is copied whole holds the same elements as its peer.
  for (const Transfer &T : Run.Transfers)
    for (const Side &Each : sidesOf(T)) {
      const Buffer *Mine = Each.Is.buffer();
      const Buffer *Peer = Each.Other.buffer();
      if (!Mine || !Peer || Mine == Peer || Mine->Holds.Bytes == 1 ||
          Mine->Kind == Buffer::Array ||
          (T.Width.Shape != Mine->Bytes.Shape &&
           T.Width.Shape != Mine->Width.Shape))
        continue;
      if (std::optional<Count> Found = findCount(T.Width.Shape, open(Peer))) {
        Span Borrowed = *Found->Shown;
        Borrowed.Peer = Peer;
        add(open(Mine), std::move(Borrowed));
      }
    }
}

const Usage &Context::usage(const Buffer *B) const {
  static const Usage None;
  auto Found = Usages.find(B);
  return Found == Usages.end() ? None : Found->second;
}

int64_t Context::option(llvm::StringRef Name, const Operation &Op) const {
  if (Config.Option)
    if (std::optional<int64_t> Set =
            Config.Option(Check->Name, Name, Op.At.path()))
      return *Set;
  return llvm::find_if(
             Check->Options,
             [&](const OptionInfo &Each) { return Each.Name == Name; })
      ->Default;
}

Suspicion &Context::start(const Operation &Op, llvm::StringRef Slot,
                          Route Culprit, std::string Message) {
  Suspicion &S = Out.emplace_back();
  S.Check = Check->Name;
  S.Op = &Op;
  S.Slot = Slot.str();
  S.Culprit = std::move(Culprit);
  S.Message = std::move(Message);
  return S;
}

Suspicion &Context::report(const Advance &Op, const Polynomial &Right,
                           std::string Message) {
  Suspicion &S = start(Op, "index", Op.Count.Path, std::move(Message));
  auto Reaching = [&](const Polynomial &Elements) {
    Access A;
    static_cast<Operation &>(A) = Op;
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
  return S;
}

} // namespace cudatidy::rules
