// How much of a large kernel is run.
//
// Only a pitch, a copy or an annotation makes all of its values matter. Without
// one it shows no more than which memory it uses, and how far.
#include "engine/Interpreter.h"
#include "link/Slice.h"

namespace cudatidy::engine {

static bool isPitched(World &W, const Value &V) {
  const Buffer *B =
      V.Kind == Value::Address ? W[V.Object].Memory.get() : nullptr;
  return holdsPitch(V.Number.Shape) || (B && B->Kind >= Buffer::Pitched);
}

bool Interpreter::isGivenPitch(
    llvm::ArrayRef<State> Paths,
    llvm::ArrayRef<std::vector<Value>> Values) const {
  for (auto [S, Given] : llvm::zip(Paths, Values))
    for (const Value &V : Given) {
      const Contents *Held =
          V.Kind == Value::Address ? S.Memory.find(V.Object) : nullptr;
      if (isPitched(W, V) ||
          (Held && llvm::any_of(Held->cells(), [&](const Cell &Field) {
             return isPitched(W, Field.Holds);
           })))
        return true;
    }
  return false;
}

/// A switch over a template's numbers launches the same kernel many times.
bool Interpreter::isOneInstanceTooMany(
    const ir::Function &Callee, llvm::ArrayRef<State> Paths,
    llvm::ArrayRef<std::vector<Value>> Values) {
  const Program::Summary &About = W.Code.about(Callee);
  if (!About.Like || !About.Relevant || About.HasChecks)
    return false;
  auto &Known = Instances[About.Like];
  if (llvm::is_contained(Known, &Callee))
    return false;
  if (Known.size() == limits::LikeInstantiations)
    return !isGivenPitch(Paths, Values);
  Known.push_back(&Callee);
  return false;
}

bool Interpreter::isGivenHostsMemory(llvm::ArrayRef<Value> Arguments) const {
  return llvm::any_of(Arguments, [&](const Value &V) {
    if (V.Kind != Value::Address)
      return false;
    const Object &Given = W[V.Object];
    const bool IsVariable =
        Given.Kind == Object::Global ||
        (Given.Kind == Object::Local && Given.Space != api::Space::Host);
    return !IsVariable || holdsPointer(Given.Of);
  });
}

const ir::Node &Interpreter::bodyOf(const ir::Function &F) {
  if (!Skims)
    return F.Body;
  return W.Shared.Slices.get(&F, W.Code.Asked,
                             [&](Node &Slice) { Slice = sliceOf(F, W.Code); });
}

} // namespace cudatidy::engine
