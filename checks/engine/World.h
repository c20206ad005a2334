// What all paths of one entry point share: objects and symbols.
#ifndef CUDATIDY_ENGINE_WORLD_H
#define CUDATIDY_ENGINE_WORLD_H

#include "engine/Store.h"
#include "link/Program.h"
#include "model/Event.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::engine {

struct Object {
  enum KindType : uint8_t { Local, Global, Foreign, Heap };
  KindType Kind = Foreign;
  unsigned Birth = 0;
  /// The receiver of the method that the analysis started from.
  bool IsThis = false;
  /// Stands for two others, since their paths met.
  bool IsEither = false;
  api::Space Space = api::Space::Unknown;
  /// Its type, or that of its elements.
  const ir::Type *Of = nullptr;
  llvm::StringRef Name;
  Site At;
  /// For a global, and for a local.
  const ir::Variable *Variable = nullptr, *LocalVariable = nullptr;
  /// Stands for its address in a test for null.
  const Symbol *Location = nullptr;
  /// An asynchronous copy uses it, so the host's own uses go on the record.
  bool IsLent = false;
  /// It is a vector's data, and the vector has been copied or moved.
  bool IsHandedOn = false;
  Provenance Source;
  /// Its name and type are learned from its uses, until the run ends.
  std::shared_ptr<Buffer> Memory;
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

struct Analysis;
class Recollection;

class World {
public:
  /// While \p Learning what a writer does, no field facts are used.
  World(Analysis &Shared, bool Learning);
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
  /// Lets either buffer stand for the other, if they are alike in all that
  /// checks of sizes see.
  bool takeAsOne(ObjectId A, ObjectId B);
  /// Notes that \p V, if it is an address, stands for others too.
  void blur(const Value &V);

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
  /// The clock, which orders statements, births and generations.
  unsigned tick() { return ++Ticks; }

  Analysis &Shared;
  const Program &Code;
  const bool Learning;
  SymbolTable Symbols;
  std::deque<Activation> Activations;
  llvm::DenseSet<const ir::Function *> Entered;
  /// How often each editable expression was evaluated for the record.
  llvm::DenseMap<std::tuple<const SourceFile *, unsigned, unsigned>, unsigned>
      Evaluations;
  /// The assignments that were run for the record.
  llvm::DenseSet<const ir::Node *> Assignments;
  void countEvaluation(const Site &At) {
    ++Evaluations[{At.File, At.Offset, At.Length}];
  }

private:
  std::deque<Object> Objects;
  llvm::DenseMap<const ir::Variable *, ObjectId> Globals;
  std::vector<ObjectId> GlobalOrder;
  std::map<std::tuple<ObjectId, unsigned, Polynomial>, ObjectId> Elements;
  std::map<std::tuple<ObjectId, unsigned, int64_t, bool>, Value> Materialized;
  llvm::DenseMap<const Symbol *, Home> Homes;
  std::map<std::pair<ObjectId, int64_t>, unsigned> Groups;
  std::unique_ptr<Recollection> Recalled;
  llvm::StringSet<> Strings;
  unsigned Ticks = Store::MaxObjects;
};

} // namespace cudatidy::engine

#endif
