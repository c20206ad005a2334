#include "engine/FieldFacts.h"
#include "engine/Interpreter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

namespace cudatidy::engine {

constexpr size_t MaxScalars = 128;
// Past this many writers a class is a general one, and they will not agree.
constexpr size_t MaxWriters = 200;

using PartVisitor = llvm::function_ref<void(int64_t, const ir::Type &)>;

/// Visits \p T and what it is made of, while \p Left lasts.
static void forEachPart(const ir::Type &T, int64_t Offset, size_t &Left,
                        PartVisitor Visit) {
  if (!Left)
    return;
  --Left;
  Visit(Offset, T);
  if (T.Kind == ir::Type::Container)
    return;
  for (const ir::Field &F : T.Fields)
    forEachPart(*F.Of, Offset + F.Offset, Left, Visit);
  if (T.Kind == ir::Type::Array && T.Element->Size)
    for (unsigned At = 0; At < T.Size && At < 8 * T.Element->Size;
         At += T.Element->Size)
      forEachPart(*T.Element, Offset + At, Left, Visit);
}

static void forEachPart(const ir::Type &T, PartVisitor Visit) {
  size_t Left = MaxScalars;
  forEachPart(T, 0, Left, Visit);
}

void FieldFacts::observe(const Store &After, ObjectId Id, int64_t Base,
                         const ir::Type &Of, bool AsClass, Observations &Seen) {
  const Contents *Now = After.find(Id);
  if (!Now)
    return;
  bool IsGlobal = W[Id].Kind == Object::Global && !AsClass;
  auto Kept = std::make_shared<Anchors>();
  auto Anchor = [&](const Value &V, Home At) {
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
    Anchor(V, {IsGlobal ? Id : 0, Offset, &Part});
    Seen[Offset].push_back({V, Kept});
  });
  for (ObjectId Other : W.globals())
    if (const Contents *Held = After.find(Other); Held && IsGlobal)
      for (const Cell &C : Held->cells())
        if (auto Steps = fieldsAt(W[Other].Of, C.Begin); !C.Holds.isFiller())
          Anchor(C.Holds,
                 {Other, C.Begin,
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
  for (size_t Left = MaxScalars; Left && !Open.empty(); --Left) {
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
      Kept->try_emplace(S, *At);
    else if (At->Object == Id && At->Offset >= Base &&
             At->Offset < Base + Of.Size)
      Kept->try_emplace(S, Home{0, At->Offset - Base, At->Of});
  }
}

void FieldFacts::doubtConstants(Observations &Seen) {
  for (auto &[Offset, All] : Seen)
    All.push_back({Value(), nullptr});
}

const FieldFacts::Outcome &FieldFacts::outcomeOf(const ir::Function &Writer) {
  auto [Entry, IsNew] = Outcomes.try_emplace(&Writer);
  Outcome &Left = Entry->second;
  if (!IsNew)
    return Left;
  llvm::SaveAndRestore Learning(W.Learning, true);
  Left.First = W.objectCount();
  Interpreter Run(W, nullptr);
  for (State &End : Run.enter(Writer))
    Left.Ends.push_back(std::move(End.Memory));
  Left.GaveUp = Run.gaveUp();
  return Left;
}

const FieldFacts::Observations &FieldFacts::learn(const ir::Type &Class) {
  auto [Entry, IsNew] = Classes.try_emplace(Class.Key);
  Observations &Seen = Entry->second;
  if (!IsNew)
    return Seen;
  std::set<Site::Key> Done;
  bool HandsOut = false;
  for (const ir::Function *F : W.Code.writers(Class.Key)) {
    // Each module that includes a header has its own copy of the same writer.
    if (!F->IsTemplate && !Done.insert(F->At.key()).second)
      continue;
    const Outcome &Run = outcomeOf(*F);
    if (Run.GaveUp || Done.size() > MaxWriters) {
      Seen.clear();
      break;
    }
    for (const Store &End : Run.Ends)
      End.compare(Store(), [&](ObjectId Id) {
        // A getter that returns a reference lets anyone write the field.
        if (W[Id].Kind == Object::Foreign && !W[Id].IsThis)
          for (const Cell &C : End.find(Id)->cells())
            HandsOut |= C.Holds.Kind == Value::Address &&
                        W[C.Holds.Object].IsThis && C.Holds.MemberBytes;
        if (W[Id].Of && (Id >= Run.First || W[Id].Kind == Object::Global))
          forEachPart(*W[Id].Of, [&](int64_t Base, const ir::Type &Part) {
            if (Part.Key == Class.Key)
              observe(End, Id, Base, Part, /*AsClass=*/true, Seen);
          });
        return true;
      });
  }
  if (HandsOut)
    doubtConstants(Seen);
  return Seen;
}

const FieldFacts::Observations &FieldFacts::learn(const ir::Variable &Global) {
  auto [Entry, IsNew] = Globals.try_emplace(&Global);
  Observations &Seen = Entry->second;
  auto Writers = W.Code.writers(Global);
  if (!IsNew || Writers.size() > MaxWriters)
    return Seen;
  bool Shared = false;
  for (const ir::Function *F : Writers) {
    const Outcome &Run = outcomeOf(*F);
    if (Run.GaveUp) {
      Seen.clear();
      break;
    }
    for (const Store &End : Run.Ends)
      observe(End, W.global(Global), 0, *Global.Of, /*AsClass=*/false, Seen);
    // Its address may live on, and be written through later.
    Shared |= !F->IsInitializer || F->Key.drop_front() != Global.Key;
  }
  if (Shared)
    doubtConstants(Seen);
  return Seen;
}

std::string FieldFacts::signature(const Polynomial &Shape,
                                  const Anchors &Kept) {
  if (!Shape.isValid())
    return "?";
  std::vector<std::string> Terms;
  for (const Term &T : Shape.terms()) {
    std::vector<std::string> Parts = {std::to_string(T.Numerator)};
    for (auto [S, Power] : T.Factors) {
      auto At = Kept.find(S);
      std::string Part = "_";
      if (At != Kept.end())
        Part = llvm::utostr(At->second.Object) + "@" +
               llvm::itostr(At->second.Offset);
      else if (std::optional<int64_t> Constant = S->Definition.asInteger())
        Part = (S->IsBytes ? "S" : "C") + llvm::itostr(*Constant);
      else if (S->HoldsPitch)
        Part = S->Kind == Symbol::Pitch ? "P" : "Q" + llvm::utostr(S->Id);
      Parts.push_back(Part + "^" + llvm::itostr(Power));
    }
    llvm::sort(Parts);
    Terms.push_back(llvm::join(Parts, "*"));
  }
  llvm::sort(Terms);
  return llvm::join(Terms, "+");
}

std::string FieldFacts::signature(const Observation &Seen) {
  std::string Text = signature(Seen.Holds.Number.Shape, *Seen.Kept);
  if (Seen.Holds.Kind != Value::Address)
    return Text;
  const Buffer &B = *W.buffer(Seen.Holds.Object);
  Text += {' ', char('0' + B.Kind), char('0' + int(B.Space))};
  for (const Size *S : {&B.Bytes, &B.Width, &B.Rows, &B.Slices})
    Text += " " + signature(S->Shape, *Seen.Kept);
  return Text;
}

const FieldFacts::Observation *
FieldFacts::agree(llvm::ArrayRef<Observation> All, bool Sealed) {
  auto IsConstant = [](const Observation &O) {
    return O.Holds.isZero() ||
           (O.Holds.Kind == Value::Integer && O.Holds.Number.integer());
  };
  if (llvm::all_of(All, IsConstant))
    return Sealed && llvm::all_of(All,
                                  [&](const Observation &O) {
                                    return O.Holds.sameAs(All[0].Holds);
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
          ? W[V.Object].Kind != Object::Heap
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

bool FieldFacts::isSealed(const ir::Type &Class) {
  auto Writers = W.Code.writers(Class.Key);
  return !Writers.empty() &&
         llvm::all_of(Class.Methods, [&](llvm::StringRef Key) {
           return W.Code.function(Key, *W.Code.about(*Writers[0]).In);
         });
}

Polynomial FieldFacts::rename(const Polynomial &Shape, const Anchors &Kept,
                              Instance &To) {
  return Shape.substitute([&](const Symbol &S) {
    if (S.Kind == Symbol::SizeOf || S.Definition.asInteger())
      return Polynomial(&S);
    if (auto Found = To.Symbols.find(&S); Found != To.Symbols.end())
      return Found->second;
    Polynomial New = Polynomial::invalid();
    if (auto At = Kept.find(&S);
        At != Kept.end() && At->second.Of->isScalar()) {
      Home From = At->second;
      Value Range = To.Range;
      Range.Shift = 0;
      New = (From.Object ? W.materialize(Value::lazy(From.Object, 0, true),
                                         From.Offset, From.Of)
                         : W.materialize(Range, To.Base + From.Offset, From.Of))
                .Number.Shape;
    } else if (S.Left.isValid() && S.Kind != Symbol::Index) {
      Polynomial Left = rename(S.Left, Kept, To);
      Polynomial Right = rename(S.Right, Kept, To);
      New = Polynomial(S.Kind == Symbol::Pitch   ? W.Symbols.pitchFor(Left)
                       : S.Kind == Symbol::Named ? W.Symbols.sum(Left)
                       : S.Kind == Symbol::Quotient
                           ? W.Symbols.quotient(Left, Right)
                           : W.Symbols.opaque(S.Operator, Left, Right));
    }
    if (!New.isValid())
      New = Polynomial(W.Symbols.fresh(
          S.Kind == Symbol::Pitch ? S.Kind : Symbol::Input, S.Name));
    return To.Symbols[&S] = New;
  });
}

ObjectId FieldFacts::renameBuffer(ObjectId Id, const Anchors &Kept,
                                  Instance &To, bool Trusted) {
  if (ObjectId Known = To.Buffers.lookup(Id))
    return Known;
  auto Copy = std::make_shared<Buffer>(*W.buffer(Id));
  ObjectId New = W.create(Object::Foreign, W[Id].Of, W[Id].Name, W[Id].At);
  Copy->Birth = W.nextVisit();
  for (Size *S :
       {&Copy->Bytes, &Copy->Width, &Copy->Rows, &Copy->Slices, &Copy->Pitch})
    S->Shape = rename(S->Shape, Kept, To);
  // Anyone may fill a plain struct, say with host memory of the same shape.
  if (!Trusted && Copy->Kind != Buffer::Array) {
    Copy->Kind = Buffer::Foreign;
    Copy->Space = api::Space::Unknown;
  }
  W[New].Memory = std::move(Copy);
  return To.Buffers[Id] = New;
}

std::optional<Value> FieldFacts::recall(const Value &Range, int64_t Offset,
                                        const ir::Type *Of,
                                        llvm::StringRef Name) {
  const Observation *Fact = nullptr;
  int64_t Base = 0;
  bool Trusted = true;
  bool Written = false;
  auto Consult = [&](const Observations &Seen, bool Sealed) {
    auto All = Seen.find(Offset - Base);
    if (All != Seen.end())
      Fact = agree(All->second, Sealed);
    return All != Seen.end();
  };
  if (const ir::Variable *Global = W[Range.Object].Variable)
    Written = Consult(learn(*Global), Global->Private);
  else
    for (const FieldStep &Each : fieldsAt(W[Range.Object].Of, Offset)) {
      // A class that never meets CUDA is not worth learning.
      if (Each.Record->Key.empty() || Written ||
          !(W[Range.Object].IsThis ||
            llvm::any_of(W.Code.writers(Each.Record->Key),
                         [&](const ir::Function *F) {
                           return W.Code.about(*F).Relevant;
                         })))
        continue;
      Base = Each.Base;
      Trusted = Each.Field->Private || (W[Range.Object].IsThis && !Base);
      Written = Consult(learn(*Each.Record),
                        Each.Field->Private && isSealed(*Each.Record));
    }
  if (!Fact)
    return std::nullopt;

  Value V = Fact->Holds;
  if (V.isZero())
    V = Value::integer(0, V.Number.Path);
  else if ((V.Kind == Value::Address) != (Of->Kind == ir::Type::Pointer))
    return std::nullopt;
  // Globals make up one object, so that a pointer and its pitch stay related.
  bool IsGlobal = W[Range.Object].Variable;
  Instance &To = Instances[{IsGlobal ? 0 : Range.Object,
                            IsGlobal ? 0 : Range.Generation, Base}];
  To.Range = Range;
  To.Base = Base;
  V.Number.Shape = rename(V.Number.Shape, *Fact->Kept, To);
  if (!V.Number.isKnown())
    return std::nullopt;
  if (V.Kind == Value::Address) {
    V.Object = renameBuffer(V.Object, *Fact->Kept, To, Trusted);
    V.MaybeNull = true;
  }
  auto Recalled = std::make_shared<Step>();
  Recalled->Kind = Step::Remembered;
  Recalled->Name = Name;
  Recalled->Shape = V.Number.Shape;
  Recalled->From = V.Number.Path;
  V.Number.Path = std::move(Recalled);
  return V;
}

} // namespace cudatidy::engine
