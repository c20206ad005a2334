// Loads, stores and struct copies.
#include "engine/Interpreter.h"

namespace cudatidy::engine {

namespace {
/// An offset as a part that is constant and a part that is not.
struct Position {
  Polynomial Focus;
  int64_t Offset = 0;
  bool isValid() const {
    return Focus.isValid() && Offset >= 0 && Offset < Unbounded / 2;
  }
};
} // namespace

static Position positionOf(const Value &Where) {
  if (Where.Kind != Value::Address)
    return {Polynomial::invalid(), 0};
  if (std::optional<int64_t> Constant = Where.Number.Shape.asInteger())
    return {0, *Constant};
  Polynomial Total = valueOf(Where.Number.Shape);
  int64_t Constant = std::max<int64_t>(Total.constantTerm(), 0);
  return {Total - Constant, Constant};
}

/// What every element of a table has in common with the one last written.
static bool isSharedByElements(const Contents &Table, const Value &V) {
  // Only a loop fills all elements alike.
  auto CountsPasses = [](const Symbol &S) { return S.Kind == Symbol::Index; };
  return (V.Kind == Value::Address && varies(Table.Focus) &&
          Table.Focus.find(CountsPasses)) ||
         (V.Kind == Value::Integer && holdsPitch(V.Number.Shape));
}

/// In an object that has escaped, a default may have been replaced.
static bool mayHaveChanged(const Value &V) {
  return V.Kind == Value::Unset || V.Kind == Value::Zeroes ||
         (V.Kind == Value::Integer && V.Number.integer());
}

/// Whether a loop over all of a vector reaches the element at \p Stored, which
/// was added last. What is true of that element is then true of some pass.
static bool reaches(const Polynomial &Read, const Polynomial &Stored) {
  return Read == Stored || (varies(Read) && !Stored.isZero() &&
                            sameValue(Read.substitute([](const Symbol &S) {
                              return S.Kind == Symbol::Index ? S.Left
                                                             : Polynomial(&S);
                            }),
                                      Stored));
}

/// `pass % 2` or `pass & 1`.
static bool wrapsRound(const Symbol &S) {
  return S.Varies && (S.Operator == '%' || S.Operator == '&') &&
         integerOf(S.Right);
}

/// For `buffers[current]`: any element, if all are alike.
Value Interpreter::loadAnyElement(const State &S, const Contents &Held,
                                  ObjectId Id, int64_t Offset) {
  const ir::Type *Of = W[Id].Of;
  if (!Of)
    return {};
  bool IsArray = Of->Kind == ir::Type::Array;
  int64_t Each = IsArray ? Of->Element->Size : Of->Size;
  int64_t Whole = W[Id].Kind == Object::Heap
                      ? W.buffer(Id)->Bytes.integer().value_or(0)
                  : IsArray ? Of->Size
                            : 0;
  if (!Each || Whole < Each)
    return {};
  const Value &First = Held.at(Offset % Each).Holds;
  for (int64_t At = Offset % Each; At < Whole; At += Each) {
    const Value &Next = Held.at(At).Holds;
    if (Next.isFiller() || Next.Kind != First.Kind ||
        !(Next.sameAs(First) ||
          (Next.Kind == Value::Address &&
           Next.Number.Shape == First.Number.Shape &&
           W.takeAsOne(First.Object, Next.Object) &&
           S.Held[First.Object].Moved == S.Held[Next.Object].Moved)))
      return {};
  }
  return First;
}

Value Interpreter::peek(State &S, const Value &Where, const ir::Type *Of) {
  Position At = positionOf(Where);
  if (!At.isValid())
    return {};
  const Contents *Held = S.Memory.find(Where.Object);
  std::optional<Contents> Initial;
  if (!Held)
    Held = &Initial.emplace(W.initialContents(Where.Object));
  const Cell &C = Held->at(At.Offset);
  bool Whole = C.Begin == At.Offset && C.End == At.Offset + Of->Size;

  if (At.Focus != Held->Focus && !Held->Focus.isZero())
    for (const Cell &Each : Held->cells())
      W.blur(Each.Holds);
  if (!reaches(At.Focus, Held->Focus)) {
    if (!Held->Focus.isZero()) {
      // `table[i + 1]` is an element like `table[i]`.
      const ir::Type *Each = W[Where.Object].Of;
      int64_t Inside =
          Each && Each->Kind != ir::Type::Array && Each->Size && !Whole
              ? At.Offset % Each->Size
              : At.Offset;
      const Cell &Like = Held->at(Inside);
      return Like.Begin == Inside && Like.End == Inside + Of->Size &&
                     isSharedByElements(*Held, Like.Holds)
                 ? Like.Holds
                 : Value();
    }
    if (Held->cells().size() > 1 || C.Holds.Kind != Value::Lazy) {
      Value Any = loadAnyElement(S, *Held, Where.Object, At.Offset);
      if (Any.Kind == Value::Address && At.Focus.find(wrapsRound))
        W.buffer(Any.Object)->TakesTurns = true;
      if (Any.Kind == Value::Unknown && Of->Kind == ir::Type::Pointer)
        for (const Cell &Entry : Held->slice(0, Unbounded))
          loseTrack(S, Entry.Holds);
      return Any;
    }
    // Data that a loop or a thread reads is no size, so it needs no identity.
    if (varies(At.Focus) && Where.MemberBytes == 0)
      return {};
    ObjectId Element = W.element(C.Holds.Object, C.Holds.Generation, At.Focus);
    return W.materialize(Value::lazy(Element, 0, C.Holds.Typical), At.Offset,
                         Of);
  }
  if (C.Holds.Kind == Value::Lazy)
    return C.End >= At.Offset + Of->Size ? W.materialize(C.Holds, At.Offset, Of)
                                         : Value();
  if (S.Held[Where.Object].Escaped && mayHaveChanged(C.Holds))
    return {};
  if (C.Holds.isFiller())
    return C.End >= At.Offset + Of->Size ? C.Holds : Value();
  return Whole ? C.Holds : Value();
}

Value Interpreter::load(State &S, const Value &Where, const ir::Type *Of) {
  Value V = peek(S, Where, Of);
  if (V.Kind == Value::Zeroes)
    return Value::integer(0, V.Number.Path);
  return V.Kind == Value::Unset ? Value() : V;
}

Contents *Interpreter::focus(State &S, const Value &Where, int64_t &Offset) {
  if (Where.Kind != Value::Address)
    return nullptr;
  Position At = positionOf(Where);
  Contents &Held = S.Memory.edit(
      Where.Object, [&] { return W.initialContents(Where.Object); });
  if (!At.isValid() || Held.Focus != At.Focus ||
      Held.cells().size() > limits::Cells) {
    Contents Rest(Value::lazy(Where.Object, Now));
    // A store into one member array leaves the struct's other members alone.
    const ir::Type *Of = W[Where.Object].Of;
    if (At.isValid() && Held.Focus.isZero() && !At.Focus.isZero() && Of &&
        Of->Kind == ir::Type::Record)
      for (const FieldStep &Each : fieldsAt(Of, At.Offset))
        if (const ir::Field &F = *Each.Field; F.Of->Kind == ir::Type::Array) {
          Held.write({Each.Base + F.Offset, Each.Base + F.Offset + F.Of->Size,
                      Rest.at(0).Holds});
          return nullptr;
        }
    Held = std::move(Rest);
    if (!At.isValid())
      return nullptr;
    Held.Focus = At.Focus;
  }
  Offset = At.Offset;
  return &Held;
}

void Interpreter::write(State &S, const Value &Where, int64_t Bytes, Value V) {
  int64_t Offset = 0;
  Contents *Held = focus(S, Where, Offset);
  if (!Held)
    return;
  if (V.Kind == Value::Unknown)
    V = Value::lazy(Where.Object, Now);
  Held->write({Offset, Offset + std::min(Bytes, Unbounded), std::move(V)});
}

void Interpreter::copy(State &S, const Value &To, const Value &From,
                       const ir::Type *Of, Step::KindType Kind, const Site &At,
                       llvm::StringRef Name) {
  if (!Of->Size)
    return forget(S, To, 0);
  if (Of->isScalar())
    return write(S, To, Of->Size, load(S, From, Of));
  Position Source = positionOf(From);
  llvm::SmallVector<Cell, 4> Cells;
  if (Source.isValid()) {
    const Contents *Held = S.Memory.find(From.Object);
    Contents Whole = Held ? *Held : W.initialContents(From.Object);
    if (Source.Focus != Whole.Focus && !Whole.Focus.isZero())
      for (const Cell &Each : Whole.cells())
        W.blur(Each.Holds);
    if (reaches(Source.Focus, Whole.Focus)) {
      Cells = Whole.slice(Source.Offset, Source.Offset + Of->Size);
    } else if (!Whole.Focus.isZero()) {
      Cells = Whole.slice(Source.Offset, Source.Offset + Of->Size);
      llvm::erase_if(Cells, [&](const Cell &C) {
        return !isSharedByElements(Whole, C.Holds);
      });
    }
  }
  if (Source.isValid() && S.Held[From.Object].Escaped)
    llvm::erase_if(Cells,
                   [](const Cell &C) { return mayHaveChanged(C.Holds); });
  // Data moved between buffers holds no sizes.
  if (To.Kind != Value::Address ||
      (Cells.empty() && W[To.Object].Kind != Object::Local &&
       !S.Memory.find(To.Object)))
    return;
  int64_t Offset = 0;
  Contents *Held = focus(S, To, Offset);
  if (!Held)
    return;
  spend(Cells.size());
  Held->write({Offset, Offset + Of->Size, Value::lazy(To.Object, Now)});
  for (Cell &C : Cells) {
    if (C.Holds.Kind == Value::Unknown)
      continue;
    if (C.Holds.Kind == Value::Lazy)
      C.Holds.Shift += Source.Offset - Offset;
    if (C.Holds.Kind == Value::Integer && !Name.empty()) {
      std::string Path = Name.str();
      auto Steps = fieldsAt(Of, C.Begin - Source.Offset);
      if (Kind == Step::Copied)
        for (const FieldStep &Each : Steps)
          if (!Each.Field->Name.empty())
            Path += "." + Each.Field->Name.str();
      Site Statement = At;
      // Only a library's struct is sure to have fields that a fix may assign.
      Statement.Editable &= Of->Key.empty();
      C.Holds = after(std::move(C.Holds), Kind, Statement, W.save(Path),
                      Steps.empty() ? nullptr : Steps.back().Field->Of);
      noteHolder(C.Holds, To, C.Begin - Source.Offset);
    }
    if (W[To.Object].Kind == Object::Foreign ||
        W[To.Object].Kind == Object::Global)
      use(C.Holds.Number.Path);
    Held->write({C.Begin - Source.Offset + Offset,
                 C.End - Source.Offset + Offset, std::move(C.Holds)});
  }
  if (Record && At.Editable)
    W.countEvaluation(At);
}

void Interpreter::forget(State &S, const Value &Where, unsigned Depth) {
  if (Where.Kind != Value::Address)
    return use(Where.Number.Path);
  Position At = positionOf(Where);
  const ir::Type *Pointee = Where.Pointee;
  // A byte pointer to a member may be meant for the whole struct.
  bool OneMember = At.isValid() && At.Focus.isZero() && Where.MemberBytes &&
                   Pointee && Pointee->Size > 1;
  int64_t Begin = OneMember ? At.Offset : 0;
  int64_t End = OneMember ? Begin + std::max(Where.MemberBytes, Pointee->Size)
                          : Unbounded;
  Contents &Held = S.Memory.edit(
      Where.Object, [&] { return W.initialContents(Where.Object); });
  llvm::SmallVector<Cell, 4> Old = Held.slice(Begin, End);
  Value Unknown = Value::lazy(Where.Object, Now,
                              Pointee && !Pointee->Key.empty() &&
                                  W[Where.Object].Kind != Object::Global);
  if (!Held.Focus.isZero())
    Held = Contents(Unknown);
  else
    Held.write({Begin, End, Unknown});
  spend(Old.size());
  for (const Cell &C : Old)
    if (C.Holds.Kind != Value::Address)
      use(C.Holds.Number.Path);
    else if (Depth && S.Memory.find(C.Holds.Object)) {
      if (W[C.Holds.Object].Kind == Object::Local &&
          !S.Held[C.Holds.Object].Escaped)
        S.Held.edit(C.Holds.Object).Escaped = true;
      forget(S, C.Holds, Depth - 1);
    }
}

void Interpreter::loseTrack(State &S, const Value &Lost) {
  if (Lost.Kind == Value::Address && W[Lost.Object].Kind == Object::Local &&
      S.Memory.find(Lost.Object))
    forget(S, Lost, 0);
}

void Interpreter::forgetGlobals(State &S, bool All) {
  spend(W.globals().size() / 16);
  for (ObjectId Id : W.globals()) {
    const Contents *Held = S.Memory.find(Id);
    if (!Held || (!All && W[Id].Variable->Private))
      continue;
    if (All) {
      S.Memory.set(Id, Contents(Value::lazy(Id, Now, /*Typical=*/true)));
      continue;
    }
    // Another file may replace a default, but hardly a live buffer's shape.
    forgetConstants(S, Id, /*OnlyZeroes=*/false);
  }
}

void Interpreter::forgetConstants(State &S, ObjectId Id, bool OnlyZeroes) {
  const Contents *Held = S.Memory.find(Id);
  if (!Held)
    return;
  for (const Cell &C : Held->slice(0, Unbounded))
    if (C.Holds.isZero() || C.Holds.Kind == Value::Unset ||
        (!OnlyZeroes && C.Holds.Kind == Value::Integer &&
         C.Holds.Number.integer()))
      S.Memory.edit(Id, [&] { return W.initialContents(Id); })
          .write({C.Begin, C.End, Value::lazy(Id, Now)});
}

Value Interpreter::create(Buffer New, const ir::Type *Of) {
  auto Same = [](const Size &A, const Size &B) {
    return A.Shape == B.Shape || (!A.isKnown() && !B.isKnown());
  };
  for (ObjectId Id : JustCreated)
    if (const Buffer &Old = *W[Id].Memory;
        Same(Old.Bytes, New.Bytes) && Same(Old.Width, New.Width) &&
        Same(Old.Rows, New.Rows) && Same(Old.Slices, New.Slices) &&
        Old.Holds.Bytes == New.Holds.Bytes &&
        Old.IsBlocking == New.IsBlocking &&
        Old.IsNonBlocking == New.IsNonBlocking)
      return Value::address(Id, Of);
  ObjectId Id = W.create(Object::Heap, Of, {}, New.At);
  New.Birth = Now;
  New.Source = W[Id].Source;
  W[Id].Memory = std::make_shared<Buffer>(std::move(New));
  JustCreated.push_back(Id);
  return Value::address(Id, Of);
}

} // namespace cudatidy::engine
