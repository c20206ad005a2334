#include "engine/Store.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::engine {

Value Value::integer(Polynomial Shape, Route Path) {
  Value V;
  V.Kind = Shape.isValid() ? Integer : Unknown;
  V.Number = {std::move(Shape), std::move(Path)};
  return V;
}

Value Value::address(ObjectId Object, const ir::Type *Pointee) {
  Value V;
  V.Kind = Address;
  V.Object = Object;
  V.Number.Shape = 0;
  V.Pointee = Pointee;
  return V;
}

Value Value::lazy(ObjectId Object, unsigned Generation, bool Typical) {
  Value V;
  V.Kind = Lazy;
  V.Object = Object;
  V.Generation = Generation;
  V.Typical = Typical;
  return V;
}

Value Value::filler(KindType Kind, Route Path) {
  Value V;
  V.Kind = Kind;
  V.Number.Path = std::move(Path);
  return V;
}

bool Value::sameAs(const Value &Other) const {
  if (isZero() && Other.isZero())
    return true;
  return Kind == Other.Kind && Object == Other.Object &&
         Generation == Other.Generation && Shift == Other.Shift &&
         Function == Other.Function && Row == Other.Row &&
         MaybeNull == Other.MaybeNull &&
         ((Kind != Integer && Kind != Address) ||
          Number.Shape == Other.Number.Shape);
}

static Cell cut(const Cell &Whole, int64_t Begin, int64_t End) {
  Cell Part = {std::max(Whole.Begin, Begin), std::min(Whole.End, End),
               Whole.Holds};
  if (!Whole.Holds.isFiller() &&
      (Part.Begin != Whole.Begin || Part.End != Whole.End))
    Part.Holds = Whole.Holds.isZero()
                     ? Value::filler(Value::Zeroes, Whole.Holds.Number.Path)
                     : Value();
  return Part;
}

const Cell &Contents::at(int64_t Offset) const {
  return *llvm::partition_point(Cells,
                                [&](const Cell &C) { return C.End <= Offset; });
}

llvm::SmallVector<Cell, 4> Contents::slice(int64_t Begin, int64_t End) const {
  llvm::SmallVector<Cell, 4> Parts;
  for (const Cell *C = &at(Begin);
       C != Cells.data() + Cells.size() && C->Begin < End; ++C)
    Parts.push_back(cut(*C, Begin, End));
  return Parts;
}

void Contents::write(Cell New) {
  New.End = std::min(New.End, Unbounded);
  if (New.Begin < 0 || New.Begin >= New.End)
    return;
  auto First = Cells.begin() + (&at(New.Begin) - Cells.data());
  auto Last = Cells.begin() + (&at(New.End - 1) - Cells.data());
  if (First == Last && First->Begin == New.Begin && First->End == New.End) {
    *First = std::move(New);
    return;
  }
  llvm::SmallVector<Cell, 3> Parts;
  if (First->Begin < New.Begin)
    Parts.push_back(cut(*First, 0, New.Begin));
  if (const int64_t End = Parts.emplace_back(std::move(New)).End;
      Last->End > End)
    Parts.push_back(cut(*Last, End, Unbounded));
  Cells.insert(Cells.erase(First, Last + 1),
               std::make_move_iterator(Parts.begin()),
               std::make_move_iterator(Parts.end()));
}

bool Contents::sameAs(const Contents &Other) const {
  bool Same = Focus == Other.Focus;
  if (Same)
    forEachDifference(*this, Other,
                      [&](const Cell &, const Cell &) { Same = false; });
  return Same;
}

void forEachDifference(
    const Contents &A, const Contents &B,
    llvm::function_ref<void(const Cell &InA, const Cell &InB)> Callback) {
  const Cell *I = A.cells().begin();
  const Cell *J = B.cells().begin();
  for (int64_t Begin = 0; Begin < Unbounded;) {
    int64_t End = std::min(I->End, J->End);
    bool Aligned = I->Begin == J->Begin && I->End == J->End;
    if (!I->Holds.sameAs(J->Holds) ||
        !(Aligned || I->Holds.isFiller() || J->Holds.isFiller() ||
          I->Holds.Kind == Value::Unknown))
      Callback(cut(*I, Begin, End), cut(*J, Begin, End));
    I += I->End == End;
    J += J->End == End;
    Begin = End;
  }
}

static unsigned digit(ObjectId Object, unsigned Level) {
  return Object >> (Store::Bits * (Level - 1)) & ((1U << Store::Bits) - 1);
}

const Contents *Store::find(ObjectId Object) const {
  const void *At = hasRoomFor(Object) ? Root.get() : nullptr;
  for (unsigned Level = Levels; At && Level; --Level)
    At = (*static_cast<const Branch *>(At))[digit(Object, Level)].get();
  return static_cast<const Contents *>(At);
}

void Store::addLevel() {
  if (Root)
    Root = std::make_shared<Branch>(Branch{std::move(Root)});
  ++Levels;
}

Store::Link &Store::leaf(ObjectId Object) {
  while (!hasRoomFor(Object))
    addLevel();
  Link *At = &Root;
  for (unsigned Level = Levels; Level; --Level) {
    if (!*At)
      *At = std::make_shared<Branch>();
    else if (At->use_count() > 1)
      *At = std::make_shared<Branch>(*static_cast<Branch *>(At->get()));
    At = &(*static_cast<Branch *>(At->get()))[digit(Object, Level)];
  }
  return *At;
}

Contents &Store::edit(ObjectId Object, llvm::function_ref<Contents()> Initial) {
  Link &At = leaf(Object);
  if (!At)
    At = std::make_shared<Contents>(Initial());
  else if (At.use_count() > 1)
    At = std::make_shared<Contents>(*static_cast<Contents *>(At.get()));
  return *static_cast<Contents *>(At.get());
}

void Store::set(ObjectId Object, Contents New) {
  leaf(Object) = std::make_shared<Contents>(std::move(New));
}

void Store::erase(ObjectId Object) {
  if (!find(Object))
    return;
  leaf(Object).reset();
  // Empty branches would make later comparisons walk every dead local.
  std::array<Link *, MaxLevels> Path{};
  Link *At = &Root;
  for (unsigned Level = Levels; Level; --Level) {
    Path[Level - 1] = At;
    At = &(*static_cast<Branch *>(At->get()))[digit(Object, Level)];
  }
  for (Link *Each : llvm::ArrayRef(Path).take_front(Levels)) {
    if (llvm::any_of(*static_cast<Branch *>(Each->get()),
                     [](const Link &Kid) { return bool(Kid); }))
      break;
    Each->reset();
  }
}

bool Store::compare(const Store &Other,
                    llvm::function_ref<bool(ObjectId)> Callback) const {
  if (Levels == Other.Levels)
    return compare(Root, Other.Root, Levels, 0, Callback);
  Store Mine = *this, Theirs = Other;
  (Levels < Other.Levels ? Mine : Theirs).addLevel();
  return Mine.compare(Theirs, Callback);
}

bool Store::compare(const Link &A, const Link &B, unsigned Level,
                    ObjectId Prefix,
                    llvm::function_ref<bool(ObjectId)> Callback) {
  if (A == B)
    return true;
  if (!Level)
    return Callback(Prefix);
  static const Branch Empty{};
  const Branch &Left = A ? *static_cast<const Branch *>(A.get()) : Empty;
  const Branch &Right = B ? *static_cast<const Branch *>(B.get()) : Empty;
  for (unsigned I = 0; I < Left.size(); ++I)
    if (Left[I] != Right[I] &&
        !compare(Left[I], Right[I], Level - 1, Prefix << Bits | I, Callback))
      return false;
  return true;
}

} // namespace cudatidy::engine
