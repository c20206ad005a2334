// What memory holds on one path.
#ifndef CUDATIDY_ENGINE_STORE_H
#define CUDATIDY_ENGINE_STORE_H

#include "ir/Module.h"
#include "model/Size.h"
#include <array>

namespace cudatidy::engine {

/// Numbers a variable or an allocation. 0 is none.
using ObjectId = unsigned;

/// The end of an object whose size is unknown.
constexpr int64_t Unbounded = int64_t(1) << 40;

struct Value {
  enum KindType : uint8_t {
    Unknown,
    Integer,
    Address,
    Code,
    // The last three fill ranges of any length.
    Unset,
    Zeroes,
    /// What Object held in its Generation, Shift bytes further on. It gets a
    /// symbol when it is first read.
    Lazy,
  };

  KindType Kind = Unknown;
  bool MaybeNull = false;
  /// For Lazy: what the object's writers always store applies to it.
  bool Typical = false;
  ObjectId Object = 0;
  unsigned Generation = 0;
  unsigned MemberBytes = 0;
  int64_t Shift = 0;
  /// An integer, or an address's offset. Every kind has its route here.
  Size Number;
  const ir::Type *Pointee = nullptr;
  /// For Code: a function in sight, or one of the API table.
  const ir::Function *Function = nullptr;
  const api::Function *Row = nullptr;

  static Value integer(Polynomial Shape, Route Path = nullptr);
  static Value address(ObjectId Object, const ir::Type *Pointee);
  static Value lazy(ObjectId Object, unsigned Generation, bool Typical = false);
  static Value filler(KindType Kind, Route Path);

  bool isFiller() const { return Kind >= Unset; }
  bool isZero() const {
    return Kind == Zeroes || (Kind == Integer && Number.Shape.isZero());
  }
  /// Equal but for the route.
  bool sameAs(const Value &Other) const;
};

struct Cell {
  int64_t Begin;
  int64_t End;
  Value Holds;
};

/// An object's bytes, as cells in order that leave no gap.
///
/// After a store at an offset that is not constant, the cells describe the
/// element at that offset, the focus, and the rest of the object is unknown.
class Contents {
public:
  explicit Contents(Value Fill) : Cells{{0, Unbounded, std::move(Fill)}} {}

  const Cell &at(int64_t Offset) const;
  llvm::ArrayRef<Cell> cells() const { return Cells; }
  /// The cells of a range. A scalar that it cuts becomes unknown.
  llvm::SmallVector<Cell, 4> slice(int64_t Begin, int64_t End) const;
  void write(Cell New);
  bool sameAs(const Contents &Other) const;

  Polynomial Focus;

private:
  /// Most objects are scalars: one value, and what lies past it.
  llvm::SmallVector<Cell, 2> Cells;
};

/// Calls \p Callback for each range in which \p A and \p B differ.
void forEachDifference(
    const Contents &A, const Contents &B,
    llvm::function_ref<void(const Cell &InA, const Cell &InB)> Callback);

/// A map from objects to contents. Copies share what neither has changed, so
/// a branch costs nothing and a join costs only what differs.
class Store {
public:
  /// Null if the object still has its first contents.
  const Contents *find(ObjectId Object) const;
  /// The contents, which \p Initial makes if there are none yet.
  Contents &edit(ObjectId Object, llvm::function_ref<Contents()> Initial);
  void set(ObjectId Object, Contents New);
  void erase(ObjectId Object);
  /// Visits the objects that may differ, until \p Callback returns false.
  bool compare(const Store &Other,
               llvm::function_ref<bool(ObjectId)> Callback) const;

  static constexpr unsigned Bits = 3;
  static constexpr unsigned MaxLevels = 8;
  static constexpr ObjectId MaxObjects = 1U << (Bits * MaxLevels);

private:
  using Link = std::shared_ptr<void>;
  using Branch = std::array<Link, 1U << Bits>;

  bool hasRoomFor(ObjectId Object) const {
    return !(Object >> (Bits * Levels));
  }
  void addLevel();
  Link &leaf(ObjectId Object);
  static bool compare(const Link &A, const Link &B, unsigned Level,
                      ObjectId Prefix,
                      llvm::function_ref<bool(ObjectId)> Callback);

  Link Root;
  unsigned Levels = 1;
};

} // namespace cudatidy::engine

#endif
