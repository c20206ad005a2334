#include "rules/Queries.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudatidy::rules {

constexpr unsigned MaxGuardsSearched = 64;

const Symbol *sizeOfIn(const Term &T, int Power) {
  for (const Factor &F : T.Factors)
    if (F.Base->Kind == Symbol::SizeOf && F.Base->Definition != 1 &&
        (Power > 0 ? F.Power >= Power : F.Power == Power))
      return F.Base;
  return nullptr;
}

const Symbol *pitchIn(const Polynomial &Shape) {
  return Shape.find([](const Symbol &S) { return S.Kind == Symbol::Pitch; });
}

bool isIndexProduct(const Polynomial &Shape) {
  const Term *T = Shape.asTerm();
  return T && T->isPlainProduct() && !T->Factors.empty() &&
         llvm::all_of(T->Factors, [](const Factor &F) {
           return F.Power == 1 && F.Base->Kind == Symbol::Index;
         });
}

/// For a size such as `h * (w / 2 + 1)`, whose divisor hides its unit.
static std::optional<Count> findDividedCount(const Polynomial &Shape,
                                             const Usage &Of) {
  if (Shape.find([](const Symbol &S) { return S.IsBytes || S.HoldsPitch; }))
    return std::nullopt;
  for (const Span &Each : Of.Spans) {
    const Symbol *Element = (Each.Bytes.Shape / Shape).asSymbol();
    if (Each.Kind == Span::Indexed || !Element ||
        Element->Kind != Symbol::SizeOf || Of.ElementBytes < 2 ||
        Element->Definition != Of.ElementBytes)
      continue;
    // `bytes / 4` may count floats in one place and be a quarter in another.
    if (!Shape.find([&](const Symbol &S) {
          return S.Definition == Element->Definition;
        }))
      return Count{&Each, Polynomial(Element), true};
  }
  return std::nullopt;
}

std::optional<Count> findCount(const Polynomial &Shape, const Usage &Of,
                               bool SkipIndexed) {
  std::optional<int> Degree = byteDegree(Shape);
  if (!Degree)
    return findDividedCount(Shape, Of);
  if (*Degree > 0 || integerOf(Shape) == 1)
    return std::nullopt;
  // A size that is one of the buffer's own, in bytes, is right as it is.
  if (llvm::any_of(Of.Spans, [&](const Span &Each) {
        return Each.Kind == Span::Allocated &&
               byteDegree(Each.Bytes.Shape) == 1 &&
               sameValue(Each.Bytes.Shape, Shape);
      }))
    return std::nullopt;
  std::optional<Count> Found;
  for (const Span &Each : Of.Spans) {
    if (SkipIndexed && Each.Kind == Span::Indexed)
      continue;
    // An array's length is a plain number, whatever constant gave it.
    const Term *Whole = Each.Bytes.Shape.asTerm();
    bool Literal = Whole && Whole->Factors.size() == 1 &&
                   Each.Kind == Span::Allocated && integerOf(Shape) &&
                   Shape.asTerm() &&
                   (Shape.asInteger() || Shape.asTerm()->isPlainProduct());
    Polynomial Ratio = Each.Bytes.Shape / (Literal ? valueOf(Shape) : Shape);
    const Term *T = Ratio.asTerm();
    const Symbol *Element = T ? sizeOfIn(*T) : nullptr;
    if (!Element || T->Denominator != 1 || T->Numerator < 1 ||
        byteDegree(*T) != 1 ||
        llvm::any_of(
            T->Factors,
            [](const Factor &F) { return F.Power < 0 || F.Base->HoldsPitch; }))
      continue;
    bool Exact = Ratio == Polynomial(Element);
    if (Each.Kind == Span::Skipped && !Exact)
      continue;
    // Numbers divide each other by chance, and a small one may be a sizeof.
    if ((Literal || Shape.asInteger()) &&
        (!Exact || sameValue(Shape, Polynomial(Element))))
      continue;
    if (Exact)
      return Count{&Each, Polynomial(Element), true};
    if (!Found)
      Found = Count{&Each, Polynomial(Element), false};
  }
  return Found;
}

llvm::SmallVector<Bound, 3> boundsOf(const Access &A) {
  const Polynomial &Offset = A.Where.Offset.Shape;
  llvm::SmallVector<Bound, 3> Found;
  unsigned Left = MaxGuardsSearched;
  for (const Guard *G = A.Guards.get(); G && Left; G = G->Older.get(), --Left) {
    if (G->Test->Operator != '<' || !G->Holds || varies(G->Right.Shape))
      continue;
    const Polynomial &Index = G->Left.Shape;
    const Symbol *Unit = Index.find([&](const Symbol &S) {
      return S.Kind == Symbol::Index && Index.strideOf(&S) == 1;
    });
    if (!Unit || !Offset.mentions(Unit))
      continue;
    Polynomial Stride = Offset.strideOf(Unit);
    Polynomial Rest = Offset - Stride * Index;
    if (Rest.isValid() && !varies(Stride) && !Index.find([&](const Symbol &S) {
          return S.Kind == Symbol::Index && Rest.mentions(&S);
        }))
      Found.push_back({Stride, G->Right});
  }
  for (const Symbol *S : Offset.symbols())
    if (S->Kind == Symbol::Index && S->Left.isValid() && !isTested(A, S) &&
        !varies(Offset.strideOf(S)))
      Found.push_back({Offset.strideOf(S), S->Left});
  return Found;
}

bool excludeEachOther(const Guard *A, const Guard *B) {
  for (unsigned Left = MaxGuardsSearched; A && Left;
       A = A->Older.get(), --Left) {
    const Guard *G = B;
    for (unsigned Steps = MaxGuardsSearched; G && Steps;
         G = G->Older.get(), --Steps)
      if (G->Test == A->Test && G->Holds != A->Holds)
        return true;
  }
  return false;
}

bool isTested(const Operation &Op, const Symbol *S) {
  unsigned Left = MaxGuardsSearched;
  for (const Guard *G = Op.Guards.get(); G && Left; G = G->Older.get(), --Left)
    if (dependsOn(G->Left.Shape, S) || dependsOn(G->Right.Shape, S))
      return true;
  return false;
}

const Step *findStep(const Route &Path,
                     llvm::function_ref<bool(const Step &)> Test) {
  llvm::SmallVector<const Step *, 8> Open = {Path.get()};
  llvm::SmallPtrSet<const Step *, 16> Seen;
  while (!Open.empty()) {
    const Step *Next = Open.pop_back_val();
    if (!Next || !Seen.insert(Next).second)
      continue;
    if (Test(*Next))
      return Next;
    Open.append({Next->From.get(), Next->Other.get()});
  }
  return nullptr;
}

bool hasStep(const Route &Path, Step::KindType Kind) {
  return findStep(Path, [&](const Step &S) { return S.Kind == Kind; });
}

bool isAllocation(const Transfer &T) {
  return T.Does >= api::Action::Allocate &&
         T.Does <= api::Action::AllocateArray;
}

Element elementOf(const Endpoint &Side) {
  return Side.memory().To.Bytes || !Side.buffer() ? Side.memory().To
                                                  : Side.buffer()->Holds;
}

bool isUnrelatedHostMemory(const Transfer &T, const Context &C) {
  return T.Does == api::Action::Allocate &&
         T.Call->Owner == api::Vendor::Other &&
         C.usage(T.Dst.buffer()).Sides.empty();
}

std::string quoted(llvm::StringRef Text) {
  std::string Line;
  for (char Each : Text)
    if (Each > ' ' || Each < 0)
      Line += Each;
    else if (!Line.empty() && Line.back() != ' ')
      Line += ' ';
  return "'" + Line + "'";
}

std::string nameOf(const Buffer &B) {
  if (!B.Name.empty() && B.Name.size() <= 40)
    return quoted(B.Name);
  return B.Kind == Buffer::Array ? "the array" : "the buffer";
}

std::string amount(const Polynomial &Shape) {
  std::optional<int64_t> Number = integerOf(Shape);
  return Number ? std::to_string(*Number) : quoted(spell(Shape));
}

Remark allocationOf(const Buffer &B) {
  std::string Text = nameOf(B);
  if (B.Kind == Buffer::Variable)
    Text += " is declared here";
  else if (B.Kind == Buffer::Foreign)
    Text += " comes from here";
  else if (B.Kind == Buffer::Pitched)
    Text += " is allocated here with padded rows";
  else
    Text += " is allocated here";
  return {B.At, Text};
}

Remark remarkOn(const Span &Shown, const Buffer &B, const Polynomial &Element) {
  std::optional<int64_t> Bytes = integerOf(Element);
  std::string Each = Bytes ? llvm::formatv("{0} bytes", *Bytes).str()
                           : quoted(spell(Element)) + " bytes";
  if (Shown.Kind == Span::Indexed)
    return {Shown.At,
            "the same count bounds this index into elements of " + Each};
  if (Shown.Kind == Span::Counted)
    return {Shown.At, "this call takes the same count of elements of " + Each};
  if (Shown.Kind == Span::Skipped)
    return {Shown.At, "the same count skips elements of " + Each + " here"};
  if (Shown.Kind == Span::Allocated)
    return {Shown.At,
            llvm::formatv("{0} is given {1} for each element here",
                          nameOf(Shown.Peer ? *Shown.Peer : B), Each)};
  return {Shown.At, "this call scales the same count by " + Each};
}

std::string luckOfAlignment(const Polynomial &Row) {
  std::optional<int64_t> Bytes = integerOf(Row);
  if (!Bytes || *Bytes % PitchAlignment)
    return "";
  return llvm::formatv("; it works only because a row of {0} bytes is a "
                       "multiple of the pitch alignment",
                       *Bytes);
}

Remedy scaleBy(Remedy::KindType Kind, const Polynomial &Scale, Route Example,
               llvm::ArrayRef<Element> Types) {
  Remedy Cure;
  const Step *Spelled = findStep(Example, [&](const Step &S) {
    return S.Kind == Step::SizeOf && S.Shape == Scale;
  });
  for (const Element &Type : Types)
    if (Cure.Type.empty() && integerOf(Scale) == Type.Bytes)
      Cure.Type = Type.Name.str();
  if (Cure.Type.empty() && Spelled)
    Cure.Type = Spelled->Name.str();
  if (Cure.Type.empty() || llvm::StringRef(Cure.Type).contains('('))
    return {};
  Cure.Kind = Kind;
  Cure.Example = std::move(Example);
  return Cure;
}

} // namespace cudatidy::rules
