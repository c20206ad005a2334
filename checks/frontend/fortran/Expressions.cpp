// Expressions and the intrinsic functions that sizes are made with.
#include "frontend/fortran/Builder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::fortran {

using llvm::StringRef;

/// Intrinsics whose results are not followed, and which change no argument.
static bool isPureIntrinsic(StringRef Name) {
  constexpr llvm::StringLiteral All =
      "abs acos aimag all allocated anint any asin associated atan atan2 btest "
      "c_associated ceiling char cmplx conjg cos count dble dcmplx dot_product "
      "epsilon exp float floor huge iand ichar ieor index ior ishft len "
      "len_trim log log10 matmul maxval merge minval nint norm2 present "
      "product real reshape shape sign sin sngl spread sqrt sum tan tanh tiny "
      "transfer transpose trim";
  return llvm::is_contained(llvm::split(All, ' '), Name);
}

Site Builder::site(const Syntax &E) const {
  return Borrowed ? uneditable(E.At) : E.At;
}

bool Builder::mayBeArray(const Syntax &E) {
  if (E.is("SubscriptTriplet") || E.is("ArrayConstructor"))
    return true;
  const Syntax &Base = E.is("Apply") ? E[0] : E;
  Entity *Named = Base.is("Name") ? Names.find(Base.Text, *Current) : nullptr;
  if (E.is("Name"))
    return Named && !Named->Shape.empty();
  if (E.is("StructureComponent")) {
    std::vector<Node> Dropped;
    llvm::SaveAndRestore Quiet(Output, &Dropped);
    return designate(E).rank() || mayBeArray(E[0]);
  }
  if (E.is("Apply") && Named && Named->Procedure)
    return Named->Procedure->Result && !Named->Procedure->Result->Shape.empty();
  if (E.is("Apply") && !Named &&
      llvm::is_contained({"size", "sizeof", "c_sizeof", "storage_size", "kind",
                          "loc", "c_loc", "c_devloc"},
                         Base.Text))
    return false;
  return llvm::any_of(llvm::drop_begin(E.Kids, E.is("Apply")),
                      [&](const Syntax &Kid) { return mayBeArray(Kid); });
}

Node Builder::unknown(const Syntax &E) {
  Node N;
  for (const Syntax &Kid : llvm::drop_begin(E.Kids, E.is("Apply")))
    if (!Kid.Kids.empty() || (Kid.is("Name") && Kid.At))
      N.Kids.push_back(value(Kid));
  return N;
}

Node Builder::valueIn(const Syntax &E, Scope &S) {
  llvm::SaveAndRestore Theirs(Current, &S);
  llvm::SaveAndRestore Deeper(Borrowed, Borrowed + 1);
  return value(E);
}

Node Builder::constant(Entity &E, Site At) {
  Node Value;
  if (!E.Shape.empty() || !Names.typeOf(E).Of->isScalar())
    return Value;
  // A logical constant is a switch, and the code for both settings is checked.
  if (E.Initial && E.Initial->is("LogicalLiteralConstant"))
    return load(slot(E), Names.typeOf(E).Of, At);
  if (E.Initial && *E.Initial && Borrowed < limits::BorrowedConstants)
    Value = valueIn(*E.Initial, *E.In);
  else if (E.Folded)
    Value = number(*E.Folded);
  if (!E.At)
    return number(*E.Folded, At);
  // What cannot be worked out is still the same number each time.
  if (Value.Kind == Op::Unknown)
    return load(slot(E), Names.typeOf(E).Of, At);
  return with(make(Op::Named, nullptr, At, std::move(Value),
                   make(Op::Unknown, nullptr, E.At)),
              0, Names.M.save(E.spelling()));
}

Node Builder::count(const Object &Array) {
  Node Product = number(1);
  for (const Axis &A : Array.Axes)
    Product = binary('*', std::move(Product), A.Count);
  return Product;
}

/// For a product with `storage_size(x)` in it, an eighth of that product.
std::optional<Node> Builder::bitsAsBytes(const Syntax &E) {
  if (E.is("Expr::Parentheses"))
    return bitsAsBytes(E[0]);
  if (E.is("Expr::Multiply"))
    for (size_t Side : {0, 1})
      if (std::optional<Node> Bytes = bitsAsBytes(E[Side]))
        return binary('*', value(E[1 - Side]), std::move(*Bytes));
  if (!E.is("Apply") || E[0].Text != "storage_size")
    return std::nullopt;
  Object Data = designate(E[1]);
  DataType Type = Data ? Data.Type : Names.typeOf(E[1], *Current);
  if (!Type.Of || Type.IsGuess)
    return std::nullopt;
  return make(Op::SizeOf, Type.Of, uneditable(E.At));
}

/// The intrinsics that ask about their argument's type or shape.
std::optional<Node> Builder::inquiry(const Syntax &E) {
  StringRef Name = E[0].Text;
  bool InBytes = Name == "sizeof" || Name == "c_sizeof";
  if (!InBytes && Name != "size" && Name != "lbound" && Name != "ubound")
    return std::nullopt;
  Object Data = designate(E[1]);
  if (InBytes) {
    DataType Type = Data ? Data.Type : Names.typeOf(E[1], *Current);
    if (!Type.Of || Type.IsGuess || (!Data && mayBeArray(E[1])))
      return Node();
    if (!Data.rank())
      return make(Op::SizeOf, Type.Of, site(E));
    return binary('*', count(Data), make(Op::SizeOf, Type.Of, uneditable(E.At)),
                  site(E));
  }
  if (!Data.rank())
    return Node();
  // The product stops a fix from following the size back to the declaration.
  auto Result = [&](Node N) {
    return binary('*', std::move(N), number(1), site(E));
  };
  const Syntax &Which = argument(E, 2, "dim");
  if (!Which)
    return Name == "size" ? Result(count(Data)) : Node();
  int64_t Number = Names.fold(Which, *Current).value_or(0);
  if (Number < 1 || size_t(Number) > Data.rank() ||
      Data.rank() != Data.Axes.size())
    return Node();
  const Axis &A = Data.Axes[Number - 1];
  Node Lower = E[1].is("Apply") ? number(1) : A.Lower;
  if (Name == "size")
    return Result(A.Count);
  return Result(Name == "lbound"
                    ? Lower
                    : binary('+', A.Count, binary('-', Lower, number(1))));
}

std::optional<Node> Builder::intrinsic(const Syntax &E) {
  StringRef Name = E[0].Text;
  if (!E[0].is("Name") || Names.find(Name, *Current) || Names.external(Name))
    return std::nullopt;
  if (std::optional<Node> Answer = inquiry(E))
    return Answer;
  if (Name == "c_loc" || Name == "c_devloc" || Name == "loc") {
    Object Data = designate(E[1]);
    return addressOf(Data, site(E));
  }
  // The conversion is the place to scale, since its kind has room for bytes.
  if (Name == "int" || Name == "int8")
    return make(Op::Named, nullptr, site(E), value(E[1]), Node());
  if (char Operator = llvm::StringSwitch<char>(Name)
                          .Case("min", 'm')
                          .Case("max", 'M')
                          .Case("mod", '%')
                          .Case("modulo", '%')
                          .Default(0)) {
    Node Result = value(E[1]);
    for (size_t Next = 2; Next < E.Kids.size(); ++Next)
      Result = binary(Operator, std::move(Result), value(E[Next]));
    Result.At = site(E);
    return Result;
  }
  if (std::optional<int64_t> Known = Names.fold(E, *Current))
    return number(*Known, site(E));
  if (Name == "kind" || Name == "storage_size" || isPureIntrinsic(Name))
    return unknown(E);
  return std::nullopt;
}

Node Builder::operation(const Syntax &E) {
  StringRef Kind = E.Kind.drop_front(strlen("Expr::"));
  if (Kind == "Parentheses" || Kind == "UnaryPlus") {
    Node Inner = value(E[0]);
    if (Inner.Kind == Op::Binary)
      Inner.At = site(E);
    return Inner;
  }
  if (Kind == "Negate")
    return binary('-', number(0), value(E[0]), site(E));
  if (Kind == "NOT")
    return make(Op::Not, nullptr, {}, value(E[0]));
  if (Kind == "Power") {
    if (std::optional<int64_t> Known = Names.fold(E, *Current))
      return number(*Known, site(E));
    std::optional<int64_t> Times = Names.fold(E[1], *Current);
    if (Times != 2 && Times != 3)
      return unknown(E);
    Node Base = value(E[0]);
    return binary('*', Times == 2 ? Base : binary('*', Base, Base), Base,
                  site(E));
  }
  if (Kind == "Divide" && Names.fold(E[1], *Current) == 8)
    if (std::optional<Node> Bytes = bitsAsBytes(E[0])) {
      Bytes->At = site(E);
      return *Bytes;
    }
  char Operator = llvm::StringSwitch<char>(Kind)
                      .Case("Add", '+')
                      .Case("Subtract", '-')
                      .Case("Multiply", '*')
                      .Case("Divide", '/')
                      .Cases({"LT", "GT", "LE", "GE"}, '<')
                      .Cases({"EQ", "NE"}, '=')
                      .Default(0);
  if (!Operator)
    return unknown(E);
  Node Left = value(E[0]), Right = value(E[1]);
  if (Kind == "GT" || Kind == "LE")
    std::swap(Left, Right);
  Node Result = binary(Operator, std::move(Left), std::move(Right), site(E));
  if (Kind == "LE" || Kind == "GE" || Kind == "NE")
    return make(Op::Not, nullptr, {}, std::move(Result));
  return Result;
}

Node Builder::condition(const Syntax &E) {
  if (E.is("Expr::Parentheses"))
    return condition(E[0]);
  if (E.is("Expr::NOT"))
    return make(Op::Not, nullptr, {}, condition(E[0]));
  if (!E.is("Expr::AND") && !E.is("Expr::OR"))
    return value(E);
  Node Left = condition(E[0]);
  return make(E.is("Expr::AND") ? Op::And : Op::Or, nullptr, {},
              std::move(Left), condition(E[1]));
}

Node Builder::value(const Syntax &E) {
  if (E.is("IntLiteralConstant") || E.is("LogicalLiteralConstant")) {
    std::optional<int64_t> Known = numberIn(E[0]);
    return Known ? number(*Known, site(E)) : Node();
  }
  if (E.is("PercentVal"))
    return value(E[0]);
  if (E.Kind.starts_with("Expr::"))
    return operation(E);
  if (E.is("Name"))
    if (Entity *Found = Names.find(E.Text, *Current);
        Found && Found->IsConstant)
      return constant(*Found, site(E));
  if (Object Data = designate(E))
    return Data.rank() ? make(Op::Unknown, nullptr, {}, Data.Address)
                       : load(std::move(Data.Address), Data.Type.Of, site(E));
  if (E.is("StructureComponent") || E.Kind.contains("Literal"))
    return {};
  if (!E.is("Apply"))
    return unknown(E);
  if (std::optional<Node> Known = intrinsic(E))
    return *Known;
  // An array that is not followed, or a substring.
  if (Entity *Found = Names.find(E[0].Text, *Current);
      Found && Found->isData() && !Found->Shape.empty())
    return unknown(E);
  Node Result = call(E, site(E), /*IsFunction=*/true);
  const ir::Type *Of = Result.Of;
  return Of ? load(std::move(Result), Of, site(E)) : Node();
}

} // namespace cudatidy::fortran
