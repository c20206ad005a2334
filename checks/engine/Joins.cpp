// How paths meet again.
#include "engine/Interpreter.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::engine {

/// What one meeting of two paths has merged so far.
struct Interpreter::Meeting {
  /// An integer that was A on one path and B on the other.
  struct Choice {
    Value A, B;
    ObjectId Object;
    int64_t Offset, End;
  };

  unsigned Generation;
  const Resources &OnA, &OnB;
  llvm::SmallVector<Choice, 4> Choices;
  llvm::SmallMapVector<std::pair<ObjectId, ObjectId>, ObjectId, 2> Buffers;
};

static std::shared_ptr<const Guard> shared(std::shared_ptr<const Guard> A,
                                           std::shared_ptr<const Guard> B) {
  while (A && B && A != B)
    if (A->Count >= B->Count)
      A = A->Older;
    else
      B = B->Older;
  return A == B ? A : nullptr;
}

Value Interpreter::join(const Cell &InA, const Cell &InB, ObjectId Id,
                        Meeting &Met) {
  for (auto [A, B] :
       {std::tie(InA.Holds, InB.Holds), std::tie(InB.Holds, InA.Holds)}) {
    // Nothing may rely on an unset value or use a null pointer, but a zero
    // that only one path has must not pass for certain.
    if (A.Kind == Value::Unset && !B.isFiller() && !B.isZero())
      return B;
    if (A.isZero() && B.Kind == Value::Address) {
      Value Either = B;
      Either.MaybeNull = true;
      return Either;
    }
    if (A.isZero() && B.Kind == Value::Integer && holdsPitch(B.Number.Shape))
      return B;
  }
  const Value &A = InA.Holds;
  const Value &B = InB.Holds;
  if (A.Kind == Value::Address && B.Kind == Value::Address &&
      A.Number.Shape == B.Number.Shape &&
      (A.Object == B.Object ||
       Met.OnA[A.Object].Moved == Met.OnB[B.Object].Moved)) {
    Value Either = A;
    Either.MaybeNull |= B.MaybeNull;
    if (A.Object == B.Object || W.takeAsOne(A.Object, B.Object))
      return Either;
    ObjectId &Common = Met.Buffers[{A.Object, B.Object}];
    if (!Common)
      Common = W.either(A.Object, B.Object);
    Either.Object = Common;
    if (Common)
      return Either;
  }
  // An earlier meeting leaves an integer lazy.
  auto MayCount = [](const Value &V) {
    return V.Kind == Value::Integer || (V.Kind == Value::Lazy && !V.Typical);
  };
  if (MayCount(A) && MayCount(B) && InA.End - InA.Begin <= 8 &&
      Met.Choices.size() < limits::PathDifferences)
    Met.Choices.push_back({A, B, Id, InA.Begin, InA.End});
  return Value::lazy(Id, Met.Generation);
}

/// \p Whole / \p Part, if that is one of its factors, and no mere number.
static Polynomial without(const Polynomial &Whole, const Polynomial &Part) {
  Polynomial Rest = Whole / Part;
  bool Divides = !Part.asInteger() && byteDegree(Part) == 0 &&
                 llvm::all_of(Rest.terms(), [](const Term &T) {
                   return T.Denominator == 1 &&
                          llvm::all_of(T.Factors, [](const Factor &F) {
                            return F.Power > 0;
                          });
                 });
  return Divides ? Rest : Polynomial::invalid();
}

/// `a * sizeof(T)` and `b * sizeof(T)` are `n * sizeof(T)`, if `n` is a
/// variable that was `a` and `b`.
Polynomial Interpreter::join(Polynomial A, Polynomial B, const Meeting &Met) {
  static const ir::Type Number = [] {
    ir::Type Long;
    Long.Kind = ir::Type::Integer;
    Long.Size = 8;
    return Long;
  }();
  Polynomial Chosen = 1;
  for (const Meeting::Choice &Each : Met.Choices) {
    auto ShapeOf = [&](const Value &V) {
      return (V.Kind == Value::Lazy ? W.materialize(V, Each.Offset, &Number)
                                    : V)
          .Number.Shape;
    };
    Polynomial RestOfA = without(A, ShapeOf(Each.A));
    Polynomial RestOfB = without(B, ShapeOf(Each.B));
    if (A == B || !RestOfA.isValid() || !RestOfB.isValid())
      continue;
    A = RestOfA;
    B = RestOfB;
    Chosen = Chosen * ShapeOf(Value::lazy(Each.Object, Met.Generation));
  }
  return A == B ? Chosen * A : Polynomial::invalid();
}

/// A variable that is a product of others on both paths stays one.
void Interpreter::keepProducts(State &Into, Meeting &Met) {
  auto IsProduct = [](const Value &V) {
    const Term *T =
        V.Kind == Value::Integer ? V.Number.Shape.asTerm() : nullptr;
    return T && T->Factors.size() > 1;
  };
  llvm::SmallVector<Meeting::Choice, 2> Products;
  llvm::erase_if(Met.Choices, [&](const Meeting::Choice &Each) {
    const bool Is = IsProduct(Each.A) && IsProduct(Each.B);
    if (Is)
      Products.push_back(Each);
    return Is;
  });
  for (const Meeting::Choice &Each : Products) {
    const Polynomial Both = join(Each.A.Number.Shape, Each.B.Number.Shape, Met);
    const Contents *Held = Into.Memory.find(Each.Object);
    if (Both.isValid() && Held && Held->Focus.isZero())
      Into.Memory.edit(Each.Object, [&] { return *Held; })
          .write({Each.Offset, Each.End, Value::integer(Both)});
    else
      Met.Choices.push_back(Each);
  }
}

void Interpreter::join(State &Into, const State &Other) {
  unsigned Generation = W.tick();
  Meeting Met{Generation, Into.Held, Other.Held, {}, {}};
  Store Before = Into.Memory;
  unsigned Differences = 0;
  llvm::SmallVector<Value, 2> Lost;
  Before.compare(Other.Memory, [&](ObjectId Id) {
    spend(1);
    Diverged |= ++Differences > limits::PathDifferences;
    const Contents *Mine = Before.find(Id);
    const Contents *Theirs = Other.Memory.find(Id);
    if (!Mine || !Theirs) {
      // A local or an allocation that one path lacks is out of its reach.
      if (W[Id].Kind == Object::Local || W[Id].Kind == Object::Heap) {
        if (!Mine && W[Id].Kind == Object::Heap)
          Into.Memory.set(Id, *Theirs);
        else if (!Mine)
          Into.Memory.set(Id, Contents(Value::lazy(Id, Generation)));
        return true;
      }
    }
    const Contents Initial = W.initialContents(Id);
    const Contents &A = Mine ? *Mine : Initial, &B = Theirs ? *Theirs : Initial;
    Contents Joined = A;
    // A table of which one path knows nothing is taken to be as the other has
    // it.
    auto IsBlank = [](const Contents &C) { return C.cells().size() == 1; };
    bool Apart = A.Focus != B.Focus;
    if (Apart &&
        (A.Focus.isZero() ? IsBlank(A) : !B.Focus.isZero() || IsBlank(B))) {
      Joined = A.Focus.isZero() || IsBlank(A) ? B : A;
      Joined.Focus =
          Polynomial(W.Symbols.freshIndex("", Polynomial::invalid()));
    } else if (Apart)
      Joined = Contents(Value::lazy(Id, Generation));
    else
      forEachDifference(A, B, [&](const Cell &InA, const Cell &InB) {
        Value Either = join(InA, InB, Id, Met);
        for (const Cell *Old : {&InA, &InB})
          if (Either.Kind == Value::Lazy && Old->Holds.Kind == Value::Address)
            Lost.push_back(Old->Holds);
        Joined.write({InA.Begin, InA.End, std::move(Either)});
      });
    Into.Memory.set(Id, std::move(Joined));
    return true;
  });
  if (!Thread)
    keepProducts(Into, Met);
  for (auto [Both, Common] : Met.Buffers)
    if (Common) {
      const Size &First = W.buffer(Both.first)->Bytes;
      W.buffer(Common)->Bytes = {
          join(First.Shape, W.buffer(Both.second)->Bytes.Shape, Met),
          First.Path};
      if (std::optional<api::Space> Moved = Into.Held[Both.first].Moved)
        Into.Held.edit(Common).Moved = Moved;
    }
  for (const Value &Each : Lost)
    loseTrack(Into, Each);
  Into.Guards = shared(Into.Guards, Other.Guards);
  joinCourse(Into, Other);
}

void Interpreter::joinCourse(State &Into, const State &Other) {
  Into.Held.join(Other.Held);
  if (Record)
    Into.Past = Record->meet(Into.Past, Other.Past);
}

void Interpreter::shrink(States &Paths, size_t Count) {
  // Neighbours parted at the oldest branch, which matters least by now.
  for (size_t At = 0; Paths.size() > Count; ++At) {
    if (At + 1 >= Paths.size())
      At = 0;
    join(Paths[At], Paths[At + 1]);
    Paths.erase(Paths.begin() + At + 1);
  }
}

static bool sameMemory(const Store &A, const Store &B) {
  return A.compare(B, [&](ObjectId Id) {
    const Contents *Mine = A.find(Id);
    const Contents *Theirs = B.find(Id);
    return Mine && Theirs && Mine->sameAs(*Theirs);
  });
}

void Interpreter::unite(States &Into, States More) {
  States Distinct;
  for (State &S : More) {
    auto Twin = [&](const State &T) {
      return sameMemory(S.Memory, T.Memory) && S.Held.placesAlike(T.Held);
    };
    State *Found = llvm::find_if(Into, Twin);
    if (Found == Into.end() &&
        (Found = llvm::find_if(Distinct, Twin)) == Distinct.end()) {
      Distinct.push_back(std::move(S));
      continue;
    }
    Found->Guards = shared(Found->Guards, S.Guards);
    joinCourse(*Found, S);
  }
  size_t Limit = Probing ? limits::ProbedPaths : MaxPaths;
  if (Into.size() + Distinct.size() > Limit) {
    shrink(Into, std::max(Limit / 2, Limit - std::min(Limit, Distinct.size())));
    shrink(Distinct, Limit - Into.size());
  }
  llvm::move(Distinct, std::back_inserter(Into));
}

} // namespace cudatidy::engine
