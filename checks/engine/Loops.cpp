// A loop's body is run once, for a pass whose number is a symbol.
//
// Probing runs find what the body changes. A value that grows by the same
// amount in each pass becomes `first + pass * growth`; any other, unknown.
#include "engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Op;

/// `do { ... } while (0)`, as in most error macros.
static bool runsOnce(ir::LoopNode Loop) {
  llvm::ArrayRef<ir::Node> Step = Loop.step().statements();
  if (Step.size() != 1 || Step[0].Kind != Op::If)
    return false;
  const ir::Node *Test = &ir::IfNode(Step[0]).condition();
  bool Negated = false;
  for (; Test->Kind == Op::Not; Negated = !Negated)
    Test = &ir::UnaryNode(*Test).operand();
  return !Negated && Test->Kind == Op::Integer && Test->Value == 0;
}

static bool setsUpMemory(const ir::Node &Loop) {
  bool Found = false;
  forEachNode(Loop, [&](const ir::Node &N) {
    Found |= N.Kind == Op::Api || N.Kind == Op::Call || N.Kind == Op::Launch ||
             (N.Kind == Op::Copy && N.Of->isAggregate());
  });
  return Found;
}

void Interpreter::runPass(ir::LoopNode N, States &Paths, States &Exits) {
  States Continuing;
  llvm::SaveAndRestore Breaks(Current->Breaks, exitTo(Exits));
  llvm::SaveAndRestore Continues(Current->Continues, exitTo(Continuing));
  run(N.test(), Paths);
  run(N.body(), Paths);
  unite(Paths, std::move(Continuing));
  run(N.step(), Paths);
}

/// Finds only what a loop may change, for the probe of a loop around it.
void Interpreter::skimLoop(ir::LoopNode N, States &Paths) {
  llvm::SaveAndRestore Deeper(Probing, Probing + 1);
  States Exits;
  // A second pass sees the branches that the first values ruled out.
  for (unsigned Passes = Probing <= limits::ProbedNesting ? 2 : 1; Passes;
       --Passes) {
    States Back = Paths;
    runPass(N, Back, Exits);
    if (Back.empty()) {
      Paths.clear();
      break;
    }
    unite(Paths, std::move(Back));
    shrink(Paths, 1);
  }
  unite(Paths, std::move(Exits));
  shrink(Paths, 1);
}

bool Interpreter::findVariants(const State &Head, const States &Back,
                               ObjectId FirstNew,
                               std::vector<Variant> &Variants) {
  size_t Known = Variants.size();
  auto Add = [&](ObjectId Id, int64_t Begin, int64_t End) {
    if (llvm::none_of(Variants, [&](const Variant &V) {
          return V.Object == Id && V.Begin <= Begin && End <= V.End;
        }))
      Variants.push_back({Id, Begin, End, nullptr, {}});
  };
  for (const State &S : Back)
    Head.Memory.compare(S.Memory, [&](ObjectId Id) {
      const Contents *After = S.Memory.find(Id);
      bool Reachable = Id < FirstNew || W[Id].Kind == Object::Global ||
                       W[Id].Kind == Object::Foreign;
      if (!After || !Reachable)
        return true;
      const Contents *Held = Head.Memory.find(Id);
      Contents Before = Held ? *Held : W.initialContents(Id);
      if (Before.Focus != After->Focus)
        Add(Id, 0, Unbounded);
      else
        forEachDifference(Before, *After, [&](const Cell &A, const Cell &B) {
          // Swapping two like buffers changes nothing that a check sees.
          if (A.Holds.Kind != Value::Address ||
              B.Holds.Kind != Value::Address ||
              A.Holds.Number.Shape != B.Holds.Number.Shape ||
              !W.takeAsOne(A.Holds.Object, B.Holds.Object) ||
              Head.Held[A.Holds.Object].Moved != S.Held[B.Holds.Object].Moved)
            Add(Id, A.Begin, A.End);
        });
      return true;
    });
  return Variants.size() > Known;
}

/// With no \p Pass, for a probe: the range starts as a symbol of its own.
void Interpreter::generalize(State &S, Variant &V, const Symbol *Pass,
                             unsigned Generation) {
  Contents &Held =
      S.Memory.edit(V.Object, [&] { return W.initialContents(V.Object); });
  const Cell &Old = Held.at(V.Begin);
  Value New = Old.Holds;
  if (New.Kind == Value::Zeroes && V.End - V.Begin <= 8)
    New = Value::integer(0);
  else if (Old.Begin != V.Begin || Old.End != V.End)
    New = Value();
  if ((New.Kind != Value::Integer && New.Kind != Value::Address) ||
      (Pass && !V.Growth.isKnown())) {
    New = Value::lazy(V.Object, Generation);
  } else if (Pass) {
    New.Number.Shape = New.Number.Shape + Polynomial(Pass) * V.Growth.Shape;
    Site Nowhere;
    New.Number.Path = step(Step::Computed, Nowhere, {}, New.Number.Shape,
                           New.Number.Path, V.Growth.Path);
    New.MemberBytes = 0;
    if (!New.Number.isKnown())
      New = Value::lazy(V.Object, Generation);
  } else {
    V.Start = W.Symbols.freshIndex("", Polynomial::invalid());
    New.Number = Polynomial(V.Start);
  }
  if (V.End == Unbounded && V.Begin == 0)
    Held.Focus = 0;
  Held.write({V.Begin, V.End, std::move(New)});
}

void Interpreter::findGrowth(const States &Back, unsigned FirstSymbol,
                             Variant &V) {
  if (!V.Start)
    return;
  for (const State &S : Back) {
    const Contents *Held = S.Memory.find(V.Object);
    Size End = Held ? Held->at(V.Begin).Holds.Number : Size();
    Polynomial Growth = End.Shape - Polynomial(V.Start);
    bool Steady = Growth.isValid() && !Growth.find([&](const Symbol &Part) {
      return Part.Varies && Part.Id >= FirstSymbol;
    });
    if (!Steady || (V.Growth.isKnown() && V.Growth.Shape != Growth)) {
      V.Growth = {};
      return;
    }
    V.Growth = {Growth, End.Path};
  }
}

/// The number of passes, if the newest guard is `first + Pass * step < end`.
static Polynomial passCount(const Guard *Test, const Symbol *Pass) {
  if (!Test || Test->Test->Operator != '<')
    return Polynomial::invalid();
  Polynomial Room = Test->Holds ? Test->Right.Shape - Test->Left.Shape
                                : Test->Left.Shape - Test->Right.Shape + 1;
  std::optional<int64_t> Stride = integerOf(Room.strideOf(Pass));
  if (!Stride || *Stride >= 0)
    return Polynomial::invalid();
  Room = Room.substitute([&](const Symbol &S) {
    return &S == Pass ? Polynomial() : Polynomial(&S);
  });
  if (*Stride == -1)
    return Room;
  std::optional<int64_t> Total = integerOf(Room);
  return Total && *Total > 0 ? Polynomial((*Total - 1) / -*Stride + 1)
                             : Polynomial::invalid();
}

/// A vector that each pass adds to ends as the last pass left it.
void Interpreter::keepVector(State &Back, const Variant &V, States &Exits) {
  auto Steps = fieldsAt(W[V.Object].Of, V.Begin);
  const Contents *Held = Back.Memory.find(V.Object);
  if (!Held || Steps.empty() ||
      Steps.back().Record->Kind != ir::Type::Container ||
      Steps.back().Base != V.Begin ||
      Held->at(V.Begin).Holds.Kind != Value::Lazy)
    return;
  Value Vector = Held->at(V.Begin).Holds;
  ObjectId Data = W.materialize(Vector, V.Begin, Steps.back().Field->Of).Object;
  const Contents *Elements = Back.Memory.find(Data);
  if (!Elements)
    return;
  for (State &S : Exits) {
    S.Memory.edit(V.Object, [&] { return W.initialContents(V.Object); })
        .write({V.Begin, V.Begin + Steps.back().Record->Size, Vector});
    S.Memory.set(Data, *Elements);
  }
}

void Interpreter::runLoop(ir::LoopNode N, States &Paths) {
  States Exits;
  if (runsOnce(N)) {
    runPass(N, Paths, Exits);
    return unite(Paths, std::move(Exits));
  }
  llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  if (Probing)
    return skimLoop(N, Paths);

  std::vector<Variant> Variants;
  Symbol *Pass = W.Symbols.fresh(Symbol::Index);
  bool Repeats = true;
  Resources AtAnyPass;
  {
    llvm::SaveAndRestore Quiet(Record, static_cast<Trace *>(nullptr));
    llvm::SaveAndRestore Probe(Probing, 1U);
    llvm::SaveAndRestore Returned(Current->Returned, States());
    llvm::SaveAndRestore Jumps(Current->Jumps, {});
    llvm::SaveAndRestore Uncounted(InLoop, std::shared_ptr<Loop>());
    States Merged = Paths;
    shrink(Merged, 1);
    State Head = Merged.front();
    ObjectId FirstNew = W.objectCount();
    States Back;
    bool Settled = false;
    for (unsigned Round = 0; Round < limits::LoopProbes && Repeats && !Settled;
         ++Round) {
      States Ignored;
      Back = {Head};
      runPass(N, Back, Ignored);
      Repeats = Round || !Back.empty();
      size_t Known = Variants.size();
      Settled = !findVariants(Head, Back, FirstNew, Variants);
      for (Variant &V : llvm::drop_begin(Variants, Known))
        generalize(Head, V, nullptr, W.tick());
      for (const State &S : Back)
        Head.Held.join(S.Held);
    }
    for (Variant &V : Variants)
      findGrowth(Back, Pass->Id, V);
    // What the probe saw change must be what the real paths point to.
    if (llvm::any_of(Variants, [&](const Variant &V) {
          const Buffer *B = W[V.Object].Memory.get();
          return W[V.Object].IsEither ||
                 (B && B->Kind == Buffer::Linear && !B->Bytes.isKnown());
        }))
      Paths = Merged;

    AtAnyPass = Head.Held;
    Head = Merged.front();
    for (Variant &V : Variants)
      generalize(Head, V, Pass, W.tick());
    States Ignored;
    Back = {Head};
    llvm::SaveAndRestore Breaks(Current->Breaks, exitTo(Ignored));
    run(N.test(), Back);
    if (Back.size() == 1)
      Pass->Left = passCount(Back[0].Guards.get(), Pass);
    // Paths with different bounds would lose them when the body made them meet.
    if (Paths.size() > MaxPaths / 2 && Pass->Left.find([&](const Symbol &S) {
          return S.IsMerged && S.Id > Pass->Id;
        }))
      Paths = Merged;
  }

  std::optional<int64_t> Passes = Repeats ? integerOf(Pass->Left) : 1;
  if (!Repeats ||
      (Passes && *Passes <= limits::UnrolledPasses && !Thread &&
       Unrolled * *Passes <= limits::UnrolledPassesInAll && setsUpMemory(N))) {
    llvm::SaveAndRestore Copies(
        Unrolled, Unrolled * unsigned(std::max<int64_t>(*Passes, 1)));
    for (int64_t I = 0; I < *Passes; ++I)
      runPass(N, Paths, Exits);
    // The last test fails, even on a path that has lost the counter's value.
    {
      llvm::SaveAndRestore Breaks(Current->Breaks, exitTo(Exits));
      run(N.test(), Paths);
    }
    return unite(Paths, std::move(Exits));
  }

  unsigned Generation = W.tick();
  for (State &S : Paths) {
    S.Held.join(AtAnyPass);
    for (Variant &V : Variants)
      generalize(S, V, Pass, Generation);
  }
  auto This = std::make_shared<Loop>(Loop{N->At, Pass, Generation, 0});
  const unsigned FirstHistory = Record ? Record->histories().size() : 0;
  {
    llvm::SaveAndRestore Innermost(InLoop, This);
    runPass(N, Paths, Exits);
  }
  if (InLoop)
    InLoop->Operations += This->Operations;
  shrink(Paths, 1);
  if (!Paths.empty())
    recordBackEdge(This, FirstHistory, Paths[0], Exits);
  // The paths that leave may have gone round before.
  for (State &S : Exits)
    if (!Paths.empty())
      joinCourse(S, Paths[0]);
  // A table that the loop filled is known by the element it wrote last.
  for (const Variant &V : Variants)
    if (const Contents *Table =
            Paths.empty() ? nullptr : Paths[0].Memory.find(V.Object);
        Table && !Table->Focus.isZero()) {
      Contents Kept = *Table;
      Kept.Focus = Polynomial(W.Symbols.freshIndex("", Pass->Left));
      for (State &S : Exits)
        S.Memory.set(V.Object, Kept);
    }
  for (const Variant &V : Variants)
    if (!Paths.empty())
      keepVector(Paths[0], V, Exits);
  Paths = std::move(Exits);
}

} // namespace cudatidy::engine
