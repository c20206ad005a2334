// A typed view of each kind of node, which names its parts.
#ifndef CUDATIDY_IR_VIEWS_H
#define CUDATIDY_IR_VIEWS_H

#include "ir/Module.h"

namespace cudatidy::ir {

template <Op... Kinds> class View {
public:
  static bool matches(const Node &N) { return ((N.Kind == Kinds) || ...); }
  /// Implicit, so that a function can ask for the kind of node that it needs.
  View(const Node &N) : N(N) { assert(matches(N)); }
  operator const Node &() const { return N; }
  const Node *operator->() const { return &N; }

protected:
  llvm::ArrayRef<Node> kids() const { return N.Kids; }
  const Node &N;
};

/// A load, a cast or a negation.
struct UnaryNode : View<Op::Load, Op::Cast, Op::Not> {
  using View::View;
  const Node &operand() const { return N.Kids[0]; }
};

struct BinaryNode : View<Op::Binary, Op::And, Op::Or> {
  using View::View;
  char operation() const { return char(N.Value); }
  const Node &left() const { return N.Kids[0]; }
  const Node &right() const { return N.Kids[1]; }
};

struct NamedNode : View<Op::Named> {
  using View::View;
  const Node &value() const { return N.Kids[0]; }
  const Site &definedAt() const { return N.Kids[1].At; }
};

struct MemberNode : View<Op::Member> {
  using View::View;
  const Node &object() const { return N.Kids[0]; }
  const Field &field() const { return N.Of->Fields[N.Value]; }
};

struct IndexNode : View<Op::Index> {
  using View::View;
  const Node &base() const { return N.Kids[0]; }
  const Node &count() const { return N.Kids[1]; }
};

struct BlockNode : View<Op::Block> {
  using View::View;
  llvm::ArrayRef<Node> statements() const { return kids(); }
  /// The locals from this one on end with it.
  int64_t firstLocal() const { return N.Value; }
};

struct DeferNode : View<Op::Defer> {
  using View::View;
  const Node &statement() const { return N.Kids[0]; }
};

/// A store of a scalar, or a copy of an object.
struct AssignNode : View<Op::Store, Op::Copy> {
  using View::View;
  const Node &target() const { return N.Kids[0]; }
  const Node &source() const { return N.Kids[1]; }
  bool isFirstValue() const { return N.Value; }
  /// Whether the target is the address in local 0.
  bool setsResult() const {
    return target().Kind == Op::Load &&
           UnaryNode(target()).operand().Kind == Op::Local &&
           UnaryNode(target()).operand().Value == 0;
  }
};

struct ClearNode : View<Op::Clear> {
  using View::View;
  const Node &target() const { return N.Kids[0]; }
  /// Null if it clears one object of its type.
  const Node *bytes() const { return N.Kids.size() > 1 ? &N.Kids[1] : nullptr; }
};

struct NewNode : View<Op::New> {
  using View::View;
  const Node &target() const { return N.Kids[0]; }
  /// The bytes in all; if it has a shape, also in a row, and rows and slices.
  llvm::ArrayRef<Node> sizes() const { return kids().drop_front(); }
  api::Space space() const { return api::Space(N.Value & ~NewDeclared); }
  bool isDeclaration() const { return N.Value & NewDeclared; }
};

struct CallNode : View<Op::Call, Op::Launch, Op::Api> {
  using View::View;
  static constexpr size_t LaunchKids = 4;

  const Node &result() const { return N.Kids[0]; }
  /// The pointer to the callee, if the call has no Name.
  const Node &target() const { return N.Kids[1]; }
  llvm::ArrayRef<Node> arguments() const {
    return kids().drop_front(2).drop_back(N.Kind == Op::Launch ? LaunchKids
                                                               : 0);
  }
  bool has(CallFlags Flag) const { return N.Kind != Op::Api && N.Value & Flag; }
  /// Whether the callee cannot write through this argument.
  bool onlyReads(size_t Argument) const {
    size_t Bit = CallReadOnlyShift + Argument;
    return N.Kind != Op::Api && Bit < 63 && (N.Value >> Bit & 1);
  }
};

struct ApiNode : CallNode {
  using CallNode::CallNode;
  const api::Function &row() const { return api::functions()[N.Value]; }
  /// Editable if another statement may be put before it.
  const Site &statement() const { return N.Kids[1].At; }
};

struct LaunchNode : CallNode {
  using CallNode::CallNode;
  const Node &grid() const { return N.Kids.end()[-4]; }
  const Node &block() const { return N.Kids.end()[-3]; }
  const Node &sharedBytes() const { return N.Kids.end()[-2]; }
  const Node &stream() const { return N.Kids.end()[-1]; }
};

struct IfNode : View<Op::If> {
  using View::View;
  const Node &condition() const { return N.Kids[0]; }
  const Node &then() const { return N.Kids[1]; }
  const Node &otherwise() const { return N.Kids[2]; }
};

struct LoopNode : View<Op::Loop> {
  using View::View;
  BlockNode test() const { return N.Kids[0]; }
  BlockNode body() const { return N.Kids[1]; }
  BlockNode step() const { return N.Kids[2]; }
};

struct SwitchNode : View<Op::Switch> {
  using View::View;
  const Node &value() const { return N.Kids[0]; }
  /// Statements, with a CaseNode wherever a case begins.
  llvm::ArrayRef<Node> body() const { return kids().drop_front(); }
};

struct CaseNode : View<Op::Case> {
  using View::View;
  /// Null for the default.
  const Node *value() const { return N.Kids.empty() ? nullptr : N.Kids.data(); }
};

} // namespace cudatidy::ir

#endif
