#include "engine/FieldFacts.h"
#include "engine/Interpreter.h"
#include "ir/Nodes.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace cudatidy::engine {

using Observations = std::map<int64_t, std::vector<Observation>>;
using PartVisitor = llvm::function_ref<void(int64_t, const ir::Type &)>;

/// Visits \p T and what it is made of, while \p Left lasts.
static void forEachPart(const ir::Type &T, int64_t Offset, size_t &Left,
                        PartVisitor Callback) {
  if (!Left)
    return;
  --Left;
  Callback(Offset, T);
  if (T.Kind == ir::Type::Container || T.IsExact)
    return;
  for (const ir::Field &F : T.Fields)
    forEachPart(*F.Of, Offset + F.Offset, Left, Callback);
  if (T.Kind == ir::Type::Array && T.Element->Size)
    for (unsigned At = 0;
         At < T.Size && At < limits::LearnedElements * T.Element->Size;
         At += T.Element->Size)
      forEachPart(*T.Element, Offset + At, Left, Callback);
}

static void forEachPart(const ir::Type &T, PartVisitor Callback) {
  size_t Left = limits::LearnedParts;
  forEachPart(T, 0, Left, Callback);
}

static void observe(World &W, const Store &After, ObjectId Id, int64_t Base,
                    const ir::Type &Of, bool AsClass, Observations &Seen) {
  const Contents *Now = After.find(Id);
  if (!Now)
    return;
  bool IsGlobal = W[Id].Kind == Object::Global && !AsClass;
  auto Kept = std::make_shared<Anchors>();
  auto Keep = [&](const Value &V, Anchor At) {
    const Symbol *S =
        V.Kind == Value::Integer ? V.Number.Shape.asSymbol() : nullptr;
    if (S && !S->HoldsPitch && !S->Definition.asInteger())
      Kept->try_emplace(S, At);
  };
  forEachPart(Of, [&](int64_t Offset, const ir::Type &Part) {
    if (!Part.isScalar())
      return;
    const Cell &C = Now->at(Base + Offset);
    Value V = C.Holds;
    if (V.Kind == Value::Lazy && V.Generation == 0 &&
        (V.Object == Id || W[V.Object].Of == W[Id].Of))
      return; // Untouched, or taken over from another such object.
    if (!Now->Focus.isZero() || V.Kind == Value::Unset ||
        (!V.isFiller() && C.Begin != Base + Offset))
      V = Value();
    Keep(V, {IsGlobal ? W[Id].Variable : nullptr, Offset, &Part});
    Seen[Offset].push_back({V, Kept, &W});
  });
  for (ObjectId Other : W.globals())
    if (const Contents *Held = After.find(Other); Held && IsGlobal)
      for (const Cell &C : Held->cells())
        if (auto Steps = fieldsAt(W[Other].Of, C.Begin); !C.Holds.isFiller())
          Keep(C.Holds, {W[Other].Variable, C.Begin,
                         Steps.empty() ? W[Other].Of : Steps.back().Field->Of});

  // What the writer only read is still where it was.
  llvm::SmallVector<const Symbol *, 16> Open;
  auto Scan = [&](const Polynomial &P) {
    llvm::append_range(Open, P.symbols());
  };
  for (const Cell &C : Now->cells()) {
    Scan(C.Holds.Number.Shape);
    if (C.Holds.Kind != Value::Address)
      continue;
    const Buffer &B = *W.buffer(C.Holds.Object);
    for (const Size *S : {&B.Bytes, &B.Width, &B.Rows, &B.Slices})
      Scan(S->Shape);
  }
  for (size_t Left = limits::LearnedParts; Left && !Open.empty(); --Left) {
    const Symbol *S = Open.pop_back_val();
    Scan(S->Left);
    Scan(S->Right);
    const Home *At = W.homeOf(S);
    if (!At)
      continue;
    const Contents *There = After.find(At->Object);
    if (There && There->at(At->Offset).Holds.Kind != Value::Lazy)
      continue;
    if (W[At->Object].Kind == Object::Global)
      Kept->try_emplace(S, Anchor{W[At->Object].Variable, At->Offset, At->Of});
    else if (At->Object == Id && At->Offset >= Base &&
             At->Offset < Base + Of.Size)
      Kept->try_emplace(S, Anchor{nullptr, At->Offset - Base, At->Of});
  }
}

static void doubtConstants(Observations &Seen) {
  for (auto &[Offset, All] : Seen)
    All.emplace_back();
}

/// A field is not always 0 if \p Writer sets it on a path that was not seen to
/// end, as one into code that throws.
static void doubtZeroes(const ir::Function &Writer, uint64_t Class,
                        Observations &Seen) {
  ir::forEachNode(Writer.Body, [&](const ir::Node &N) {
    if (N.Kind != ir::Op::Store || N.Of->Kind != ir::Type::Integer)
      return;
    const ir::AssignNode Store(N);
    if (Store.target().Kind != ir::Op::Member ||
        nameHash(Store.target().Of->Key) != Class ||
        (Store.source().Kind == ir::Op::Integer && !Store.source().Value))
      return;
    auto Known = Seen.find(ir::MemberNode(Store.target()).field().Offset);
    if (Known != Seen.end() &&
        llvm::all_of(Known->second,
                     [](const Observation &O) { return O.Holds.isZero(); }))
      Known->second.emplace_back();
  });
}

const FieldFacts::Outcome &FieldFacts::outcomeOf(const ir::Function &Writer) {
  return Outcomes.get(&Writer, Shared.Code.Asked, [&](Outcome &Left) {
    Left.In = std::make_unique<World>(Shared, /*Learning=*/true);
    Interpreter Run(*Left.In, nullptr);
    for (State &End : Run.enter(Writer))
      Left.Ends.push_back(std::move(End.Memory));
    Left.GaveUp = Run.gaveUp();
  });
}

void FieldFacts::learnClass(uint64_t Class, Observations &Seen) {
  if (Shared.Code.disputes().has(Class))
    return;
  const auto Writers = Shared.Code.writers({Question::FieldWriters, 0, Class});
  std::set<Site::Key> Done;
  bool HandsOut = false;
  for (const ir::Function *F : Writers) {
    // Each module that includes a header has its own copy of the same writer.
    if (!F->IsTemplate && !Done.insert(F->At.key()).second)
      continue;
    const Outcome &Run = outcomeOf(*F);
    if (Run.GaveUp || Done.size() > limits::Writers) {
      Seen.clear();
      break;
    }
    World &W = *Run.In;
    for (const Store &End : Run.Ends)
      End.compare(Store(), [&](ObjectId Id) {
        // A getter that returns a reference lets anyone write the field.
        if (W[Id].Kind == Object::Foreign && !W[Id].IsThis)
          for (const Cell &C : End.find(Id)->cells())
            HandsOut |= C.Holds.Kind == Value::Address &&
                        W[C.Holds.Object].IsThis && C.Holds.MemberBytes;
        if (W[Id].Of)
          forEachPart(*W[Id].Of, [&](int64_t Base, const ir::Type &Part) {
            if (!Part.Key.empty() && nameHash(Part.Key) == Class)
              observe(W, End, Id, Base, Part, /*AsClass=*/true, Seen);
          });
        return true;
      });
  }
  if (HandsOut)
    doubtConstants(Seen);
  for (const ir::Function *F : Writers)
    doubtZeroes(*F, Class, Seen);
}

void FieldFacts::learnGlobal(uint64_t Hash, Observations &Seen) {
  const auto Writers = Shared.Code.writers({Question::GlobalWriters, 0, Hash});
  if (Writers.empty() || Writers.size() > limits::Writers)
    return;
  const ir::Variable &Global = *Shared.Code.globalWithHash(Hash);
  bool IsHandedOut = false;
  for (const ir::Function *F : Writers) {
    const Outcome &Run = outcomeOf(*F);
    if (Run.GaveUp) {
      Seen.clear();
      break;
    }
    for (const Store &End : Run.Ends)
      observe(*Run.In, End, Run.In->global(Global), 0, *Global.Of,
              /*AsClass=*/false, Seen);
    // Its address may live on, and be written through later.
    IsHandedOut |= !F->IsInitializer || F->Key.drop_front() != Global.Key;
  }
  if (IsHandedOut)
    doubtConstants(Seen);
}

/// Equal for sizes that two writers make alike.
static std::string signature(const Polynomial &Shape, const Anchors &Kept) {
  if (!Shape.isValid())
    return "?";
  std::vector<std::string> Terms;
  for (const Term &T : Shape.terms()) {
    std::vector<std::string> Parts = {std::to_string(T.Numerator)};
    for (auto [S, Power] : T.Factors) {
      auto At = Kept.find(S);
      std::string Part = "_";
      if (At != Kept.end())
        Part = llvm::utostr(uintptr_t(At->second.Global)) + "@" +
               llvm::itostr(At->second.Offset);
      else if (std::optional<int64_t> Constant = S->Definition.asInteger())
        Part = (S->IsBytes ? "S" : "C") + llvm::itostr(*Constant);
      else if (S->HoldsPitch)
        Part = S->Kind == Symbol::Pitch
                   ? "P"
                   : "Q(" + signature(S->Left, Kept) + "," +
                         signature(S->Right, Kept) + ")";
      Parts.push_back(Part + "^" + llvm::itostr(Power));
    }
    llvm::sort(Parts);
    Terms.push_back(llvm::join(Parts, "*"));
  }
  llvm::sort(Terms);
  return llvm::join(Terms, "+");
}

static std::string signature(const Observation &Seen) {
  std::string Text = signature(Seen.Holds.Number.Shape, *Seen.Kept);
  if (Seen.Holds.Kind != Value::Address)
    return Text;
  const Buffer &B = *Seen.In->buffer(Seen.Holds.Object);
  Text += {' ', char('0' + B.Kind), char('0' + int(B.Space)),
           char('0' + B.IsBlocking + 2 * B.IsNonBlocking)};
  for (const Size *S : {&B.Bytes, &B.Width, &B.Rows, &B.Slices})
    Text += " " + signature(S->Shape, *Seen.Kept);
  return Text;
}

static const Observation *agree(llvm::ArrayRef<Observation> All, bool Sealed) {
  // A table of functions that is filled once.
  const Observation *Code = llvm::find_if(
      All, [](const Observation &O) { return O.Holds.Kind == Value::Code; });
  if (Code != All.end())
    return llvm::all_of(All,
                        [&](const Observation &O) {
                          return !O.In || O.Holds.isZero() ||
                                 O.Holds.sameAs(Code->Holds);
                        })
               ? Code
               : nullptr;

  auto IsConstant = [](const Observation &O) {
    return O.Holds.isZero() ||
           (O.Holds.Kind == Value::Integer && O.Holds.Number.integer());
  };
  if (llvm::all_of(All, IsConstant))
    return Sealed && llvm::all_of(
                         All,
                         [&](const Observation &O) {
                           return O.Holds.Number.integer().value_or(0) ==
                                  All[0].Holds.Number.integer().value_or(0);
                         })
               ? All.begin()
               : nullptr;

  // Zero is how an empty object is marked, and says nothing about a full one.
  llvm::SmallVector<const Observation *, 4> Telling;
  for (const Observation &O : All)
    if (!O.Holds.isZero() &&
        (O.Holds.Kind == Value::Integer || O.Holds.Kind == Value::Address))
      Telling.push_back(&O);
  if (Telling.empty())
    return nullptr;
  const Observation **Pitched = llvm::find_if(Telling, [](auto *O) {
    return O->Holds.Kind == Value::Integer && holdsPitch(O->Holds.Number.Shape);
  });
  const Observation *Chosen = Pitched == Telling.end() ? Telling[0] : *Pitched;
  const Value &V = Chosen->Holds;
  const Symbol *Alone = V.Number.Shape.asSymbol();
  if (V.Kind == Value::Address
          ? (*Chosen->In)[V.Object].Kind != Object::Heap
          : IsConstant(*Chosen) || varies(V.Number.Shape) ||
                (Alone && !Alone->HoldsPitch))
    return nullptr;
  std::string Wanted = signature(*Chosen);
  for (const Observation *O : Telling) {
    // A pitch that a caller supplies is in the unit of the field's others.
    const Polynomial &Shape = O->Holds.Number.Shape;
    const Symbol *Given = Shape.asSymbol();
    bool SameUnit =
        Pitched != Telling.end() && O->Holds.Kind == Value::Integer &&
        ((Given && Given->Kind == Symbol::Input) ||
         (byteDegree(Shape) == 1 && byteDegree(V.Number.Shape) == 1));
    if (!SameUnit && signature(*O) != Wanted)
      return nullptr;
  }
  return Chosen;
}

Agreement FieldFacts::consult(const Observations &Seen, int64_t Offset,
                              bool Sealed) {
  auto Found = Seen.find(Offset);
  if (Found == Seen.end())
    return {};
  llvm::ArrayRef<Observation> All = Found->second;
  auto [Entry, IsNew] = Agreed.try_emplace({All.data(), Sealed});
  if (IsNew)
    Entry->second = {
        agree(All, Sealed), true, llvm::all_of(All, [](const Observation &O) {
          return O.Holds.isZero() || O.Holds.Kind == Value::Address;
        })};
  return Entry->second;
}

} // namespace cudatidy::engine
