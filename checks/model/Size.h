// A size, and the route by which it came.
#ifndef CUDATIDY_MODEL_SIZE_H
#define CUDATIDY_MODEL_SIZE_H

#include "model/Symbol.h"
#include <memory>

namespace cudatidy {

namespace ir {
struct Function;
struct Type;
struct Variable;
} // namespace ir

/// One run of a function that the analysis followed.
struct Activation {
  const ir::Function *Function = nullptr;
  /// The call, and the run that made it. An entry point has neither.
  Site At;
  const Activation *Caller = nullptr;
  /// Memory with a later birth was made in this run.
  unsigned Began = 0;
  /// Each object that is a parameter or that one points to, with its number.
  llvm::SmallVector<std::pair<unsigned, unsigned>, 4> Given;

  /// Whether \p Inner is this run, or one of those that it led to.
  bool encloses(const Activation *Inner) const {
    while (Inner && Inner != this)
      Inner = Inner->Caller;
    return Inner;
  }
};

struct Step;
using Route = std::shared_ptr<const Step>;

/// One thing that happened to a value. Steps point back towards its origin.
struct Step {
  enum KindType : uint8_t {
    Produced,   ///< The call Name stored it.
    Given,      ///< The parameter or field Name held it on entry.
    Cleared,    ///< The object Name was zeroed.
    Declared,   ///< The object Name was left without a value.
    SizeOf,     ///< It is the size of the type Name.
    Read,       ///< The expression yields it unchanged.
    Computed,   ///< The expression computes it from From and Other.
    Narrowed,   ///< It was converted to the smaller integer type Of.
    Stored,     ///< It was stored in Name.
    Copied,     ///< The statement copied the struct that holds it to Name.
    Passed,     ///< It was passed to the function Name.
    Returned,   ///< The function Name returned it.
    Remembered, ///< Other code left it in the field or global Name.
  };

  KindType Kind = Read;
  Site At;
  llvm::StringRef Name;
  Polynomial Shape;
  Route From;
  Route Other;
  const ir::Function *In = nullptr;
  const Activation *During = nullptr;
  /// For SizeOf, the type that is measured. Else the type, with its width and
  /// sign, in which the value is computed or kept, if that is known.
  const ir::Type *Of = nullptr;
  /// For a Read, the object that it is loaded from, or 0.
  unsigned Source = 0;
  /// For a step that puts the value somewhere: the local or parameter, if it is
  /// one, and the offset in it.
  const ir::Variable *Holder = nullptr;
  unsigned HeldAt = 0;
  unsigned Depth = 0;
  /// How many later steps and operations took the value from here. An edit is
  /// safe only if all of them are wrong in the same way.
  mutable unsigned Uses = 0;
};

/// The shape keeps sizeof and named constants as symbols, so `64 *
/// sizeof(float)` and `256` have one value but only the first has a unit.
struct Size {
  Polynomial Shape = Polynomial::invalid();
  Route Path;

  Size() = default;
  Size(Polynomial Shape, Route Path = nullptr)
      : Shape(std::move(Shape)), Path(std::move(Path)) {}

  bool isKnown() const { return Shape.isValid(); }
  std::optional<int64_t> integer() const { return integerOf(Shape); }
  bool is(int64_t Value) const { return integer() == Value; }
};

} // namespace cudatidy

#endif
