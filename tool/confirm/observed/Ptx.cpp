#include "confirm/observed/Ptx.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using llvm::APInt;
using llvm::StringRef;

namespace cudatidy::observed {
namespace {

constexpr uint64_t StepsOfThread = 100000, StepsOfLaunch = 4000000;
constexpr uint64_t WholeGridThreads = 16384, MostBlockThreads = 1024;

struct Value {
  std::optional<uint64_t> Bits;
  /// The parameter's value that it is an offset from, or 0.
  uint64_t Pointer = 0;
};

struct Type {
  unsigned Bits = 0;
  bool IsSigned = false, IsInteger = false;
};

struct Operand {
  /// Several for a vector, and none for a number or an unknown name.
  llvm::SmallVector<unsigned, 1> Registers;
  /// A number, or what an address adds to its register.
  std::optional<uint64_t> Number;
  std::optional<size_t> Parameter;
  StringRef Text;
};

struct Instruction {
  std::optional<unsigned> Guard;
  bool IsNegated = false;
  StringRef Name;
  llvm::SmallVector<StringRef, 4> Modifiers;
  /// Those of the result and of the operands, which differ for `cvt`.
  Type To, From;
  llvm::SmallVector<Operand, 4> Operands;

  bool has(StringRef Modifier) const {
    return llvm::is_contained(Modifiers, Modifier);
  }
};

std::optional<Type> typeNamed(StringRef Name) {
  if (Name == "pred")
    return Type{1, false, true};
  unsigned Bits = 0;
  if (Name.empty() || !StringRef("subf").contains(Name[0]))
    return std::nullopt;
  const bool IsSigned = Name[0] == 's';
  const bool IsInteger = !Name.consume_front("bf") && Name[0] != 'f';
  Name = Name.ltrim("subf");
  if (Name.consumeInteger(10, Bits) || Bits < 8 || Bits > 128)
    return std::nullopt;
  return Type{Name == "x2" ? 2 * Bits : Bits, IsSigned,
              IsInteger && Name.empty() && Bits <= 64};
}

class Program {
public:
  explicit Program(llvm::ArrayRef<StringRef> Code) {
    for (StringRef Line : Code)
      (Text += Line.split("//").first) += '\n';
    StringRef Rest = StringRef(Text).split('{').second;
    while (!(Rest = Rest.ltrim("{} \t\r\n")).empty()) {
      StringRef Word = Rest.take_until([](char C) { return llvm::isSpace(C); });
      if (Word.ends_with(":")) {
        // Inline assembly may use one label in several scopes.
        if (!Labels.try_emplace(Word.drop_back(), Instructions.size()).second)
          Labels[Word.drop_back()] = SIZE_MAX;
        Rest = Rest.drop_front(Word.size());
        continue;
      }
      if (!Rest.starts_with("."))
        read(Rest.split(';').first);
      Rest = Rest.split(';').second;
    }
  }

  unsigned registerNamed(StringRef Name) {
    return Registers.try_emplace(Name, Registers.size()).first->second;
  }

  std::vector<Instruction> Instructions;
  llvm::StringMap<size_t> Labels;
  llvm::StringMap<unsigned> Registers;

private:
  Operand operand(StringRef Spelling) {
    Operand New;
    New.Text = Spelling;
    int64_t Signed = 0;
    if (Spelling.consume_front("[")) {
      auto [Base, Offset] = Spelling.rtrim(']').split('+');
      if (Offset.empty() || !Offset.trim().getAsInteger(0, Signed))
        New.Number = Signed;
      Spelling = Base.trim();
      if (size_t Index = 0;
          !Spelling.rsplit("_param_").second.getAsInteger(10, Index))
        New.Parameter = Index;
    } else if (uint64_t Unsigned = 0;
               !Spelling.rtrim('U').getAsInteger(0, Unsigned)) {
      return New.Number = Unsigned, New;
    } else if (!Spelling.getAsInteger(0, Signed)) {
      return New.Number = Signed, New;
    }
    llvm::SmallVector<StringRef, 4> Names;
    llvm::SplitString(Spelling, Names, "{}()|, \t\n");
    for (StringRef Name : Names)
      New.Registers.push_back(registerNamed(Name));
    return New;
  }

  void read(StringRef Statement) {
    Instruction New;
    StringRef Word;
    std::tie(Word, Statement) = llvm::getToken(Statement);
    if (Word.consume_front("@")) {
      New.IsNegated = Word.consume_front("!");
      New.Guard = registerNamed(Word);
      std::tie(Word, Statement) = llvm::getToken(Statement);
    }
    New.Name = Word.split('.').first;
    for (StringRef Part : llvm::split(Word.split('.').second, '.')) {
      New.Modifiers.push_back(Part);
      if (std::optional<Type> Named = typeNamed(Part)) {
        New.From = *Named;
        if (!New.To.Bits)
          New.To = *Named;
      }
    }
    while (!(Statement = Statement.ltrim(", \t\r\n")).empty()) {
      const size_t Closer = Statement.front() == '{'   ? Statement.find('}')
                            : Statement.front() == '[' ? Statement.find(']')
                                                       : 0;
      const size_t End = Statement.find(',', Closer);
      New.Operands.push_back(operand(Statement.substr(0, End).rtrim()));
      Statement = Statement.substr(End);
    }
    // Missing operands are unknown ones.
    New.Operands.resize(std::max<size_t>(New.Operands.size(), 5));
    Instructions.push_back(std::move(New));
  }

  std::string Text;
};

std::optional<bool> compare(StringRef How, const APInt &A, const APInt &B,
                            bool IsSigned) {
  const int Order = A == B ? 0 : (IsSigned ? A.slt(B) : A.ult(B)) ? -1 : 1;
  return llvm::StringSwitch<std::optional<bool>>(How)
      .Case("eq", Order == 0)
      .Case("ne", Order != 0)
      .Cases({"lt", "lo"}, Order < 0)
      .Cases({"le", "ls"}, Order <= 0)
      .Cases({"gt", "hi"}, Order > 0)
      .Cases({"ge", "hs"}, Order >= 0)
      .Default(std::nullopt);
}

APInt product(const Instruction &I, const APInt &A, const APInt &B) {
  const unsigned Bits = A.getBitWidth();
  if (I.has("lo"))
    return A * B;
  const APInt Whole = I.From.IsSigned ? A.sext(2 * Bits) * B.sext(2 * Bits)
                                      : A.zext(2 * Bits) * B.zext(2 * Bits);
  return I.has("hi") ? Whole.extractBits(Bits, Bits) : Whole;
}

/// An instruction on two integers.
std::optional<APInt> combine(const Instruction &I, const APInt &A,
                             const APInt &B, uint64_t Shift) {
  const StringRef Name = I.Name;
  const bool IsSigned = I.From.IsSigned;
  const auto By = unsigned(std::min<uint64_t>(Shift, A.getBitWidth()));
  if (Name == "add")
    return A + B;
  if (Name == "sub")
    return A - B;
  if (Name == "mul" || Name == "mad")
    return product(I, A, B);
  if (Name == "div" && !B.isZero())
    return IsSigned ? A.sdiv(B) : A.udiv(B);
  if (Name == "rem" && !B.isZero())
    return IsSigned ? A.srem(B) : A.urem(B);
  if (Name == "and")
    return A & B;
  if (Name == "or")
    return A | B;
  if (Name == "xor")
    return A ^ B;
  if (Name == "shl")
    return A.shl(By);
  if (Name == "shr")
    return IsSigned ? A.ashr(By) : A.lshr(By);
  if (Name == "min" || Name == "max")
    return compare("lt", A, B, IsSigned) == (Name == "min") ? A : B;
  if (Name == "setp" && I.Modifiers.size() == 2)
    if (std::optional<bool> Holds = compare(I.Modifiers[0], A, B, IsSigned))
      return APInt(2, *Holds);
  return std::nullopt;
}

class Machine {
public:
  Machine(llvm::ArrayRef<StringRef> Code, const Launch &Run)
      : Code(Code), Run(Run) {}

  Footprint run() && {
    const uint64_t Threads = volume(Run.Threads), Blocks = volume(Run.Grid);
    if (Code.Instructions.empty() || !Blocks || Threads > MostBlockThreads)
      return {{}, false};
    std::vector<Point> Tried;
    if (llvm::SaturatingMultiply(Threads, Blocks) <= WholeGridThreads)
      for (uint64_t Number = 0; Threads && Number < Blocks; ++Number)
        Tried.push_back(pointIn(Run.Grid, Number));
    else
      for (unsigned Corner = 0; Corner < 8; ++Corner) {
        Point At = pointIn({2, 2, 2}, Corner);
        for (auto [Coordinate, Extent] : llvm::zip(At, Run.Grid))
          Coordinate *= Extent - 1;
        if (!llvm::is_contained(Tried, At))
          Tried.push_back(At);
      }
    // If the steps run out, each block has had its first threads.
    for (uint64_t Number = 0; Number < Threads; ++Number)
      for (const Point &Block : Tried)
        Found.IsComplete &= runThread(Block, pointIn(Run.Threads, Number));
    return std::move(Found);
  }

private:
  using Point = std::array<uint64_t, 3>;

  static uint64_t volume(const Point &P) {
    return llvm::SaturatingMultiply(P[0], llvm::SaturatingMultiply(P[1], P[2]));
  }
  static Point pointIn(const Point &Shape, uint64_t Number) {
    return {Number % Shape[0], Number / Shape[0] % Shape[1],
            Number / Shape[0] / Shape[1]};
  }

  bool runThread(const Point &Block, const Point &Thread) {
    if (!StepsLeft)
      return false;
    Registers.assign(Code.Registers.size(), Value());
    for (auto [Name, At] : {std::pair("%tid.", &Thread),
                            {"%ntid.", &Run.Threads},
                            {"%ctaid.", &Block},
                            {"%nctaid.", &Run.Grid}})
      for (unsigned Axis = 0; Axis < 3; ++Axis)
        if (auto Used = Code.Registers.find(Name + std::string(1, "xyz"[Axis]));
            Used != Code.Registers.end())
          Registers[Used->second].Bits = (*At)[Axis];

    size_t Next = 0;
    for (uint64_t Steps = 0; Steps < StepsOfThread && StepsLeft; ++Steps) {
      --StepsLeft;
      if (Next >= Code.Instructions.size())
        return false;
      const Instruction &I = Code.Instructions[Next++];
      const bool Ends = I.Name == "ret" || I.Name == "exit" || I.Name == "trap";
      if (I.Guard && !Registers[*I.Guard].Bits) {
        if (Ends || I.Name.starts_with("br"))
          return false;
        Found.IsComplete = false;
        forget(I.Operands[0]);
      } else if (I.Guard &&
                 bool(*Registers[*I.Guard].Bits & 1) == I.IsNegated) {
        continue;
      } else if (Ends) {
        return true;
      } else if (I.Name == "bra" || I.Name == "brx") {
        auto Target = Code.Labels.find(I.Operands[0].Text);
        Next = Target == Code.Labels.end() ? SIZE_MAX : Target->second;
      } else {
        execute(I);
      }
    }
    return false;
  }

  Value get(const Operand &O) const {
    return O.Registers.empty()       ? Value{O.Number}
           : O.Registers.size() == 1 ? Registers[O.Registers[0]]
                                     : Value();
  }

  void forget(const Operand &Result) {
    if (!Result.Text.starts_with("["))
      for (unsigned Each : Result.Registers)
        Registers[Each] = {};
  }

  static APInt as(Type T, uint64_t Bits) {
    return APInt(64, Bits).zextOrTrunc(T.Bits);
  }
  static uint64_t widened(const APInt &Number, bool IsSigned) {
    return (IsSigned ? Number.sextOrTrunc(64) : Number.zextOrTrunc(64))
        .getZExtValue();
  }

  void loadParameter(const Instruction &I) {
    const Operand &From = I.Operands[1];
    if (From.Parameter >= Run.Parameters.size() || !From.Parameter ||
        !From.Number || !I.To.IsInteger)
      return;
    const unsigned Bytes = I.To.Bits / 8;
    StringRef Data =
        StringRef(Run.Parameters[*From.Parameter]).substr(*From.Number);
    for (unsigned To : I.Operands[0].Registers) {
      if (Data.size() < Bytes)
        return;
      uint64_t Bits = 0;
      for (unsigned At = 0; At < Bytes; ++At)
        Bits |= uint64_t(uint8_t(Data[At])) << 8 * At;
      const bool IsPointer = llvm::any_of(
          Run.Pointers, [&](const Side &S) { return S.Address == Bits; });
      Registers[To] = {widened(as(I.To, Bits), I.To.IsSigned),
                       IsPointer ? Bits : 0};
      Data = Data.drop_front(Bytes);
    }
  }

  void access(const Instruction &I) {
    const bool HasResult = I.Name != "st" && I.Name != "red";
    const Operand &Where = I.Operands[HasResult];
    const Value Base = get(Where);
    forget(I.Operands[0]);
    if (I.has("param"))
      return HasResult ? loadParameter(I) : void();
    if (llvm::any_of(I.Modifiers, [](StringRef Space) {
          return Space.starts_with("shared") || Space == "local" ||
                 Space == "const";
        }))
      return;
    if (!Base.Bits || !Base.Pointer || !Where.Number || I.To.Bits < 8) {
      Found.IsComplete = false;
      return;
    }
    const uint64_t Count = I.has("v2")   ? 2
                           : I.has("v4") ? 4
                           : I.has("v8") ? 8
                                         : 1;
    Found.Accesses.push_back({Base.Pointer, *Base.Bits + *Where.Number,
                              Count * I.To.Bits / 8,
                              !I.Name.starts_with("ld")});
  }

  Value evaluate(const Instruction &I) const {
    const StringRef Name = I.Name;
    const Value A = get(I.Operands[1]), B = get(I.Operands[2]),
                C = get(I.Operands[3]);
    if (!I.To.IsInteger || !I.From.IsInteger || I.has("sat") || I.has("cc") ||
        I.has("relu"))
      return {};
    if (Name == "selp")
      return !C.Bits ? Value() : *C.Bits & 1 ? A : B;
    if (Name == "mov" || (Name == "cvta" && I.has("global")))
      return A;
    if (!A.Bits)
      return {};
    const APInt Left = as(I.From, *A.Bits);
    auto Result = [&](const APInt &Number, uint64_t Pointer = 0) {
      return Value{widened(Number, I.To.IsSigned), Pointer};
    };
    if (Name == "cvt")
      return Result(as(I.To, widened(Left, I.From.IsSigned)));
    if (Name == "neg" || Name == "not" || Name == "abs")
      return Result(Name == "neg" ? -Left : Name == "not" ? ~Left : Left.abs());
    if (!B.Bits)
      return {};
    if (const Value Length = get(I.Operands[4]); Name == "bfi" && C.Bits &&
                                                 Length.Bits && *C.Bits < 64 &&
                                                 *Length.Bits < 64) {
      const uint64_t Mask = ((uint64_t(1) << *Length.Bits) - 1) << *C.Bits;
      return Result(as(I.To, (*B.Bits & ~Mask) | (*A.Bits << *C.Bits & Mask)));
    }
    const std::optional<APInt> Number =
        combine(I, Left, as(I.From, *B.Bits), uint32_t(*B.Bits));
    if (!Number || (Name == "mad" && !C.Bits))
      return {};
    if (Name == "mad")
      return Result(*Number + as({Number->getBitWidth()}, *C.Bits), C.Pointer);
    const bool Moves =
        Name == "add" ? !A.Pointer || !B.Pointer : Name == "sub" && !B.Pointer;
    return Result(*Number, Moves ? A.Pointer | B.Pointer : 0);
  }

  void execute(const Instruction &I) {
    if (llvm::is_contained({"ld", "ldu", "st", "atom", "red"}, I.Name))
      return access(I);
    Found.IsComplete &= I.Name != "call" && I.Name != "cp";
    const Value Result = evaluate(I);
    const Operand &To = I.Operands[0];
    forget(To);
    if (To.Registers.size() == 1 && !To.Text.starts_with("["))
      Registers[To.Registers[0]] = Result;
    // `mov.b64 {low, high}, whole`
    if (I.Name == "mov" && To.Registers.size() == 2 && Result.Bits)
      for (auto [Half, Each] : llvm::enumerate(To.Registers))
        Registers[Each].Bits = *Result.Bits >> Half * I.To.Bits / 2;
  }

  Program Code;
  const Launch &Run;
  std::vector<Value> Registers;
  uint64_t StepsLeft = StepsOfLaunch;
  Footprint Found;
};

} // namespace

Footprint footprintOf(llvm::ArrayRef<StringRef> Code, const Launch &Run) {
  return Machine(Code, Run).run();
}

} // namespace cudatidy::observed
