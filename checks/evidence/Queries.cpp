#include "evidence/Queries.h"
#include "api/Cudafor.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudatidy::evidence {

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

llvm::SmallVector<Bound, 3> boundsOf(const Access &A) {
  const Polynomial &Offset = A.Where.Offset.Shape;
  llvm::SmallVector<Bound, 3> Found;
  unsigned Left = limits::GuardsSearched;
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

/// `size == 4` on one path, and `size == 8` on the other.
static bool equalOtherNumbers(const Guard &A, const Guard &B) {
  return A.Holds && B.Holds && A.Test->Operator == '=' &&
         B.Test->Operator == '=' && integerOf(A.Test->Right) &&
         integerOf(B.Test->Right) && sameValue(A.Test->Left, B.Test->Left);
}

bool excludeEachOther(const Guard *A, const Guard *B) {
  for (unsigned Left = limits::GuardsSearched; A && Left;
       A = A->Older.get(), --Left) {
    const Guard *G = B;
    for (unsigned Steps = limits::GuardsSearched; G && Steps;
         G = G->Older.get(), --Steps)
      if (G->Test == A->Test ? G->Holds != A->Holds : equalOtherNumbers(*A, *G))
        return true;
  }
  return false;
}

bool isTested(const Guard *Newest, const Symbol *S) {
  unsigned Left = limits::GuardsSearched;
  for (const Guard *G = Newest; G && Left; G = G->Older.get(), --Left)
    if (dependsOn(G->Left.Shape, S) || dependsOn(G->Right.Shape, S))
      return true;
  return false;
}

bool isCompared(const Event &Op, const Symbol *S) {
  auto IsAlone = [&](const Size &Operand) {
    return Operand.Shape.mentions(S) && Operand.Shape.symbols().size() == 1;
  };
  unsigned Left = limits::GuardsSearched;
  for (const Guard *G = Op.Guards.get(); G && Left; G = G->Older.get(), --Left)
    if (IsAlone(G->Left) || IsAlone(G->Right))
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

bool hasKnownSize(const Buffer *B) {
  return B && B->Kind != Buffer::Foreign &&
         !api::hasInferredUnit(B->Allocator) &&
         !(B->Allocator && (B->Allocator->Traits & api::GrowsInPlace));
}

llvm::SmallVector<const Symbol *, 4> runTimeFactors(const Term &T) {
  llvm::SmallVector<const Symbol *, 4> Found;
  for (auto [S, Power] : T.Factors)
    if (S->Kind != Symbol::SizeOf && !integerOf(Polynomial(S)))
      Found.append(std::max(Power, 0), S);
  return Found;
}

Site argumentOf(const Transfer &T, const Size &S) {
  return S.Path && S.Path->At.Editable && T.At.contains(S.Path->At) ? S.Path->At
                                                                    : Site();
}

bool isOnPathTo(const Event &Earlier, const Event &Later) {
  const Guard *G = Later.Guards.get();
  while (G && G != Earlier.Guards.get())
    G = G->Older.get();
  return G == Earlier.Guards.get() && Later.follows(Earlier);
}

bool takesUntypedMemory(const ir::Function &F) {
  return llvm::any_of(llvm::ArrayRef(F.Locals).slice(1, F.Parameters),
                      [](const ir::Variable &P) {
                        return P.Of->Kind == ir::Type::Pointer &&
                               P.Of->Element->Name == "void";
                      });
}

Element elementOf(const Endpoint &Side) {
  return Side.memory().To.Bytes || !Side.buffer() ? Side.memory().To
                                                  : Side.buffer()->Holds;
}

bool isUnrelatedHostMemory(const Transfer &T, const Survey &C) {
  return T.Does == api::Action::Allocate &&
         T.Call->Owner == api::Vendor::Other &&
         C.usage(T.Dst.buffer()).Sides.empty();
}

} // namespace cudatidy::evidence
