#include "ir/Verify.h"
#include "ir/Views.h"
#include "llvm/Support/Path.h"

namespace cudatidy::ir {

namespace {

struct Form {
  const char *Name;
  /// A letter for each kid: e for an expression, s for a statement, b for a
  /// block. Any number of More may follow.
  llvm::StringRef Kids;
  char More = 0;
  bool NeedsType = false;
};

/// In the order of Op.
constexpr Form Forms[] = {{"unknown", "", 'e'},
                          {"integer", ""},
                          {"named", "ee"},
                          {"sizeof", "", 0, true},
                          {"local", ""},
                          {"global", ""},
                          {"function", ""},
                          {"launched", ""},
                          {"load", "e", 0, true},
                          {"member", "e", 0, true},
                          {"index", "ee", 0, true},
                          {"cast", "e", 0, true},
                          {"binary", "ee"},
                          {"not", "e"},
                          {"and", "ee"},
                          {"or", "ee"},
                          {"block", "", 's'},
                          {"declare", ""},
                          {"use", "", 'e'},
                          {"defer", "s"},
                          {"store", "ee", 0, true},
                          {"copy", "ee", 0, true},
                          {"clear", "e", 'e'},
                          {"forget", "", 'e'},
                          {"new", "ee", 'e'},
                          {"call", "ee", 'e', true},
                          {"api", "ee", 'e'},
                          {"launch", "eeeeee", 'e', true},
                          {"if", "ebb"},
                          {"loop", "bbb"},
                          {"switch", "e", 's'},
                          {"case", "", 'e'},
                          {"break", ""},
                          {"continue", ""},
                          {"goto", ""},
                          {"label", ""},
                          {"return", ""},
                          {"stop", ""}};
static_assert(std::size(Forms) == size_t(Op::Stop) + 1);

const Form &formOf(const Node &N) { return Forms[size_t(N.Kind)]; }

bool isA(char Letter, const Node &N) {
  return Letter == 'b' ? N.Kind == Op::Block
                       : Letter == (N.Kind >= Op::Block ? 's' : 'e');
}

/// How many things the node's Value may choose from, if it is such a number.
std::optional<size_t> choicesOf(const Node &N, const Function &F,
                                const Module &M) {
  switch (N.Kind) {
  case Op::Local:
  case Op::Declare:
    return F.Locals.size();
  case Op::Global:
    return M.Globals.size();
  case Op::Member:
    return N.Of->Fields.size();
  case Op::Api:
    return api::functions().size();
  default:
    return std::nullopt;
  }
}

const char *flawOf(const Node &N, const Function &F, const Module &M) {
  const Form &Wanted = formOf(N);
  if (N.Kids.size() < Wanted.Kids.size())
    return "has too few kids";
  for (auto [Position, Kid] : llvm::enumerate(N.Kids))
    if (!isA(Position < Wanted.Kids.size() ? Wanted.Kids[Position]
                                           : Wanted.More,
             Kid))
      return "has a kid that does not belong there";
  if (Wanted.NeedsType && !N.Of)
    return "has no type";
  if (std::optional<size_t> Choices = choicesOf(N, F, M);
      Choices && size_t(N.Value) >= *Choices)
    return "has a number that names nothing";
  if (N.At && N.At.end() > N.At.File->Text.size())
    return "lies outside its file";
  return nullptr;
}

void print(const Type &T, llvm::raw_ostream &Out) {
  if (T.Kind == Type::Integer)
    Out << (T.IsSigned ? 'i' : 'u') << 8 * T.Size;
  else
    Out << T.Name;
}

void print(const Node &N, const Function &F, const Module &M, unsigned Depth,
           llvm::raw_ostream &Out) {
  if (N.Kind >= Op::Block)
    (Out << '\n').indent(2 * Depth);
  else
    Out << ' ';
  Out << '(' << formOf(N).Name;
  if (N.Kind == Op::Local || N.Kind == Op::Declare)
    Out << ' ' << F.Locals[N.Value].Name << '%' << N.Value;
  else if (N.Kind == Op::Global)
    Out << ' ' << M.Globals[N.Value].Name;
  else if (N.Kind == Op::Member)
    Out << " ." << MemberNode(N).field().Name;
  else if (N.Kind == Op::Binary)
    Out << ' ' << BinaryNode(N).operation();
  else if (N.Kind == Op::Integer || N.Kind == Op::Launched)
    Out << ' ' << N.Value;
  if (!N.Name.empty())
    Out << " '" << N.Name.split('#').first << '\'';
  if (N.Of)
    print(*N.Of, Out << " :");
  for (const Node &Kid : N.Kids)
    print(Kid, F, M, Depth + 1, Out);
  Out << ')';
}

} // namespace

llvm::Error verify(const Module &M) {
  for (const Function &F : M.Functions) {
    std::vector<const Node *> Open = {&F.Body};
    while (!Open.empty()) {
      const Node &N = *Open.back();
      Open.pop_back();
      if (const char *Flaw = flawOf(N, F, M))
        return llvm::createStringError(llvm::Twine("a '") + formOf(N).Name +
                                       "' node in '" + F.Name + "' " + Flaw);
      llvm::append_range(Open, llvm::make_pointer_range(N.Kids));
    }
  }
  return llvm::Error::success();
}

void dump(const Module &M, llvm::raw_ostream &Out) {
  Out << "module " << llvm::sys::path::filename(M.Path) << '\n';
  for (const Function &F : M.Functions) {
    Out << (F.IsKernel ? "kernel " : "function ") << F.Name;
    for (const Variable &P : llvm::ArrayRef(F.Locals).slice(1, F.Parameters))
      print(*P.Of, Out << ' ' << P.Name << ':');
    print(F.Body, F, M, 1, Out);
    Out << '\n';
  }
}

} // namespace cudatidy::ir
