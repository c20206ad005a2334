// How nodes are put together and walked.
#ifndef CUDATIDY_IR_NODES_H
#define CUDATIDY_IR_NODES_H

#include "ir/Module.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy::ir {

/// Builds a node from its kids without copying them.
template <typename... Nodes>
Node make(Op Kind, const Type *Of, Site At, Nodes &&...Kids) {
  Node N{Kind, 0, Of, {}, At, {}};
  N.Kids.reserve(sizeof...(Kids));
  (N.Kids.push_back(std::forward<Nodes>(Kids)), ...);
  return N;
}

inline Node with(Node N, int64_t Value, llvm::StringRef Name = {}) {
  N.Value = Value;
  N.Name = Name;
  return N;
}

inline Node binary(char Operator, Node Left, Node Right, Site At = {}) {
  return with(make(Op::Binary, nullptr, At, std::move(Left), std::move(Right)),
              Operator);
}

void forEachNode(const Node &Root,
                 llvm::function_ref<void(const Node &)> Callback);

} // namespace cudatidy::ir

#endif
