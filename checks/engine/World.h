// What all paths and all entry points share: objects, symbols and the budget.
#ifndef CUDATIDY_ENGINE_WORLD_H
#define CUDATIDY_ENGINE_WORLD_H

#include "engine/Store.h"
#include "link/Program.h"
#include "model/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::engine {

struct Object {
  enum KindType : uint8_t { Local, Global, Foreign, Heap };
  KindType Kind = Foreign;
  /// The receiver of the method that the analysis started from.
  bool IsThis = false;
  /// Code that is not followed keeps its address, so its constants may change.
  bool Escaped = false;
  /// Stands for two others, since their paths met.
  bool IsEither = false;
  api::Space Space = api::Space::Unknown;
  /// Its type, or that of its elements.
  const ir::Type *Of = nullptr;
  llvm::StringRef Name;
  Site At;
  const ir::Variable *Variable = nullptr;
  /// Stands for its address in a test for null.
  const Symbol *Location = nullptr;
  std::shared_ptr<Buffer> Memory;
  /// For a graph node, what it does.
  std::shared_ptr<const Transfer> Node;
};

/// A scalar in an object.
struct Home {
  ObjectId Object = 0;
  int64_t Offset = 0;
  const ir::Type *Of = nullptr;
};

Element elementOf(const ir::Type *T);
/// The scalar field that \p Path, such as "srcPtr.pitch", names in \p Record.
std::optional<ir::Field> findField(const ir::Type &Record,
                                   llvm::StringRef Path);
/// The fields that lead to the scalar at \p Offset, each with its record and
/// that record's offset.
struct FieldStep {
  const ir::Type *Record;
  const ir::Field *Field;
  int64_t Base;
};
llvm::SmallVector<FieldStep, 4> fieldsAt(const ir::Type *T, int64_t Offset);

class FieldFacts;

class World {
public:
  explicit World(llvm::ArrayRef<const ir::Module *> Modules);
  ~World();

  ObjectId create(Object::KindType Kind, const ir::Type *Of,
                  llvm::StringRef Name, Site At);
  Object &operator[](ObjectId Id) { return Objects[Id]; }
  ObjectId objectCount() const { return Objects.size(); }
  ObjectId global(const ir::Variable &G);
  llvm::ArrayRef<ObjectId> globals() const { return GlobalOrder; }
  /// The element of \p Id at an offset that is not constant.
  ObjectId element(ObjectId Id, unsigned Generation, const Polynomial &Focus);
  std::shared_ptr<Buffer> buffer(ObjectId Id);
  Contents initialContents(ObjectId Id);
  /// Whether either buffer could stand for the other in any check.
  bool alike(ObjectId A, ObjectId B);

  /// For two alternatives of one allocation, a new buffer like the first.
  ObjectId either(ObjectId A, ObjectId B);

  /// The scalar of type \p Of at \p Offset in the lazy range \p Range.
  Value materialize(const Value &Range, int64_t Offset, const ir::Type *Of);
  /// A value of type \p Of that comes from outside.
  Value input(const ir::Type *Of, llvm::StringRef Name, Site At,
              api::Unit Declared);
  /// Notes that the input \p V came with the others at that place.
  void group(const Value &V, ObjectId Holder, int64_t Offset);
  /// Where an input symbol was first read, if in an object's first contents.
  const Home *homeOf(const Symbol *S) const;
  /// The size of \p Of, in sizeof symbols.
  Polynomial sizeOf(const ir::Type *Of);
  llvm::StringRef save(const llvm::Twine &Text);
  unsigned nextVisit() { return ++Visits; }

  /// How often the expression at a site was evaluated for the record.
  unsigned evaluations(const Site &At) const;
  void countEvaluation(const Site &At);

  Program Code;
  SymbolTable Symbols;
  llvm::DenseSet<const ir::Function *> Entered;
  /// How often a costly call was followed, from all entry points.
  llvm::DenseMap<const ir::Node *, unsigned> Inlinings;
  /// Steps left for all entry points together.
  int64_t Budget;
  /// The writers of a class are being read, so its facts are not yet known.
  bool Learning = false;

private:
  std::deque<Object> Objects;
  llvm::DenseMap<const ir::Variable *, ObjectId> Globals;
  std::vector<ObjectId> GlobalOrder;
  std::map<std::tuple<ObjectId, unsigned, Polynomial>, ObjectId> Elements;
  /// Apart for learning and for the rest, as only the rest sees field facts.
  std::array<std::map<std::tuple<ObjectId, unsigned, int64_t, bool>, Value>, 2>
      Materialized;
  llvm::DenseMap<const Symbol *, Home> Homes;
  std::map<std::pair<ObjectId, int64_t>, unsigned> Groups;
  llvm::DenseMap<std::pair<unsigned, unsigned>,
                 llvm::SmallVector<std::pair<const SourceFile *, unsigned>, 1>>
      Evaluations;
  std::unique_ptr<FieldFacts> Learned;
  llvm::StringSet<> Strings;
  unsigned Visits = 0;
};

} // namespace cudatidy::engine

#endif
