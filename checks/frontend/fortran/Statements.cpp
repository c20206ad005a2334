// A procedure's entry and exit, and the control flow between them.
#include "frontend/fortran/Builder.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::fortran {

// Blocks that end no locals say so with this first local.
constexpr int64_t NoLocals = std::numeric_limits<int32_t>::max();

Builder::Builder(FileState &File, Scope &Source, ir::Function &F)
    : File(File), Names(File.Names), Source(Source), F(F), Current(&Source),
      Output(nullptr) {}

void Builder::lower() {
  const Syntax &Name = *Source.Name;
  F.Key = Source.Key;
  F.Name = Names.M.save(Name.At.Editable ? Name.At.text() : Name.Text);
  F.At = Name.At;
  F.Written = File.Form;
  F.IsInternal = Source.Host && Source.Host->Kind != Scope::Module;
  F.Parameters = Source.Dummies.size();
  F.Body = block([&] {
    temporary(Names.pointerTo(Names.Void));
    std::vector<std::pair<Entity *, Node>> Captured;
    for (Entity *E : Source.Dummies) {
      if (!E || !E->isData()) {
        temporary(Names.pointerTo(Names.Void));
      } else if (E->hasDescriptor() && !isReference(*E)) {
        temporary(Names.pointerTo(Names.typeOf(*E).Of), E->spelling(), E->At);
      } else if (Node Given = temporary(slotType(*E), E->spelling(), E->At);
                 E->IsCaptured) {
        Captured.emplace_back(E, Given);
      } else {
        Slots[E] = Given;
      }
    }
    for (auto &[E, Given] : Captured)
      store(slot(*E), load(Given, Given.Of), Given.Of);
    beginScope(Source);
    statements(Source.Statements->Kids);
    finish();
  });
}

void Builder::finish() {
  if (Entity *Result = Source.Result; Result && !Result->hasDescriptor()) {
    const ir::Type *Of = Names.typeOf(*Result).Of;
    Node To = load(make(Op::Local, nullptr, {}), F.Locals[0].Of);
    if (Of->isAggregate())
      emit(make(Op::Copy, Of, {}, std::move(To), slot(*Result)));
    else
      store(std::move(To), load(slot(*Result), Of), Of, uneditable(F.At));
  }
  emit(make(Op::Return, nullptr, {}));
}

Node Builder::block(Emitter Emit) {
  Node Block = with(make(Op::Block, nullptr, {}), NoLocals);
  llvm::SaveAndRestore Redirect(Output, &Block.Kids);
  Emit();
  return Block;
}

void Builder::jump(Op Kind, const llvm::Twine &Label) {
  emit(with(make(Kind, nullptr, {}), 0, Names.M.save(Label.str())));
}

void Builder::branch(Node Test, Emitter Then, Emitter Else) {
  Node Taken = block(Then);
  emit(make(Op::If, nullptr, {}, std::move(Test), std::move(Taken),
            block(Else)));
}

/// For a statement that is not followed: what it reads and what it may change.
void Builder::skim(const Syntax &S) {
  S.walk([&](const Syntax &Each) {
    bool Reads = Each.is("Name") || Each.is("Apply") ||
                 Each.is("StructureComponent") || Each.Kind.starts_with("Expr");
    if (Each.is("LoopBounds") || Each.is("ConcurrentControl"))
      forget(designate(Each[0]).Address);
    else if (Each.IsVariable)
      forget(designate(Each).Address);
    else if (Reads)
      emit(make(Op::Use, nullptr, {}, value(Each)));
    return !Reads;
  });
}

void Builder::loop(const Syntax &Control, Site At, Emitter Body) {
  Object Counter = Control.is("LoopBounds") ? designate(Control[0]) : Object();
  const ir::Type *Int = Names.integer();
  Node Pass, Passes, First, Stride;
  auto Kept = [&](Node Value) {
    Node Where = temporary(Int);
    store(Where, std::move(Value), Int);
    return load(Where, Int);
  };
  // Passes count from 0, so that `do i = 1, n` bounds an index by n itself.
  if (Counter) {
    First = Kept(value(Control[1]));
    Stride = Control[3] ? Kept(value(Control[3])) : number(1);
    Passes = extentOf(Control[1], Control[2]);
    if (Control[3])
      Passes = binary(
          '/', binary('+', binary('-', value(Control[2]), First), Stride),
          Stride);
    Passes = Kept(std::move(Passes));
    Pass = Kept(number(0));
  }
  Node Test = block([&] {
    Node Continues = number(1);
    if (Counter) {
      store(Counter.Address, binary('+', First, binary('*', Pass, Stride)),
            Counter.Type.Of);
      Continues = binary('<', Pass, Passes);
    } else if (Control.is("LoopControl::Concurrent") ||
               Control.is("LoopBounds")) {
      skim(Control);
      Continues = Node();
    } else if (Control) {
      Continues = condition(Control);
    }
    branch(std::move(Continues), [] {}, [&] { jump(Op::Break, ""); });
  });
  Counters.push_back(Counter.Is);
  Node Passing = block(Body);
  Counters.pop_back();
  Node Step = block([&] {
    if (Counter)
      store(Pass.Kids[0], binary('+', Pass, number(1)), Int);
  });
  emit(make(Op::Loop, nullptr, uneditable(At), std::move(Test),
            std::move(Passing), std::move(Step)));
}

void Builder::leave(const Syntax &S) {
  bool Exits = S.is("ExitStmt");
  bool Innermost = true;
  for (const Construct &Each : llvm::reverse(Constructs)) {
    if (S[0] ? Each.Name == S[0].Text : Each.IsLoop) {
      if (Innermost && Each.IsLoop)
        return jump(Exits ? Op::Break : Op::Continue, "");
      return jump(Op::Goto,
                  (Exits ? "exit " : "cycle ") + llvm::Twine(Each.Number));
    }
    Innermost &= !Each.IsLoop;
  }
}

void Builder::elseIf(const Syntax &S, size_t Next) {
  const Syntax &Arm = S[2][Next];
  if (!Arm)
    return statements(S[3][1].Kids);
  branch(
      condition(Arm[0][0]), [&] { statements(Arm[1].Kids); },
      [&] { elseIf(S, Next + 1); });
}

/// The arms of a `select` of any kind. The default may stand anywhere.
void Builder::cases(const Syntax &S, const Node &Chosen, size_t Next) {
  auto IsDefault = [](const Syntax &Arm) { return Arm[0][0].is("Default"); };
  const Syntax &Arm = S[1][Next];
  if (!Arm) {
    if (auto Default = llvm::find_if(S[1], IsDefault); Default != S[1].end())
      statements((*Default)[1].Kids);
    return;
  }
  if (IsDefault(Arm))
    return cases(S, Chosen, Next + 1);
  Node Test = S.is("CaseConstruct") ? number(0) : Node();
  if (S.is("CaseConstruct"))
    for (const Syntax &Value : Arm[0][0])
      Test = make(Op::Or, nullptr, {}, std::move(Test),
                  binary('=', Chosen, value(Value)));
  branch(
      std::move(Test), [&] { statements(Arm[1].Kids); },
      [&] { cases(S, Chosen, Next + 1); });
}

void Builder::compound(const Syntax &S) {
  unsigned Number = ++ConstructCount;
  Constructs.push_back({S[0][0].Text, S.is("DoConstruct"), Number});
  auto EndLabel = [&] {
    if (uint64_t Label = S.Kids.back().Label)
      jump(Op::Label, llvm::Twine(Label));
  };
  Scope &Inner = Names.open(Scope::Block, Current);
  if (S.is("AssociateConstruct"))
    for (const Syntax &Each : S[0][1])
      bind(Each[0], Each[1], Inner);
  // Each arm sees the selector as another type or rank.
  if (S.Kind.starts_with("Select")) {
    forget(designate(S[0][2]).Address);
    if (const Syntax &Name = S[0][1] ? S[0][1] : S[0][2]; Name.is("Name"))
      Names.declare(Name, Inner).IsOpaque = true;
  }
  llvm::SaveAndRestore Inside(Current, &Inner);

  if (S.is("DoConstruct")) {
    loop(S[0][2], S[0].At, [&] {
      statements(S[1].Kids);
      EndLabel();
      jump(Op::Label, "cycle " + llvm::Twine(Number));
    });
  } else if (S.is("IfConstruct")) {
    branch(
        condition(S[0][1]), [&] { statements(S[1].Kids); },
        [&] { elseIf(S, 0); });
  } else if (S.is("BlockConstruct")) {
    Names.readSpecification(S[1][0], Inner);
    beginScope(Inner);
    statements(S[2].Kids);
  } else if (S.is("CaseConstruct") || S.Kind.starts_with("Select")) {
    cases(S, S.is("CaseConstruct") ? value(S[0][1]) : Node(), 0);
  } else {
    statements(S[1].Kids);
  }
  if (!S.is("DoConstruct"))
    EndLabel();
  jump(Op::Label, "exit " + llvm::Twine(Number));
  Constructs.pop_back();
}

void Builder::statement(const Syntax &S) {
  if (S.is("AssignmentStmt")) {
    assign(S);
  } else if (S.is("CallStmt") && S[1]) {
    // A kernel changes none of the host's sizes.
    skim(S[1]);
    emit(make(Op::Use, nullptr, {}, unknown(S[0])));
  } else if (S.is("CallStmt")) {
    call(S[0], uneditable(S.At), /*IsFunction=*/false);
  } else if (S.is("AllocateStmt")) {
    allocate(S);
  } else if (S.is("DeallocateStmt") || S.is("NullifyStmt")) {
    for (const Syntax &Each : S[0])
      forget(designate(Each).Descriptor.value_or(Node()));
    skim(S[1]);
  } else if (S.is("PointerAssignmentStmt")) {
    point(S);
  } else if (S.is("IfStmt")) {
    branch(condition(S[0]), [&] { statement(S[1]); }, [] {});
  } else if (S.is("CUFKernelDoConstruct")) {
    statement(S[1]);
  } else if (S.is("ExitStmt") || S.is("CycleStmt")) {
    leave(S);
  } else if (S.is("GotoStmt")) {
    jump(Op::Goto, S[0].Text);
  } else if (S.is("ReturnStmt")) {
    finish();
  } else if (S.is("StopStmt") || S.is("ErrorRecovery")) {
    // What could not be parsed may have set anything.
    jump(Op::Stop, "");
  } else if (S.Kind.ends_with("Construct") && !S.is("WhereConstruct") &&
             !S.is("ForallConstruct")) {
    compound(S);
  } else {
    skim(S);
  }
}

void Builder::statements(llvm::ArrayRef<Syntax> All) {
  for (size_t Next = 0; Next < All.size(); ++Next) {
    const Syntax &S = All[Next];
    if (uint64_t Label = S.Kind.ends_with("Construct") ? S[0].Label : S.Label)
      jump(Op::Label, llvm::Twine(Label));
    if (!S.is("LabelDoStmt")) {
      statement(S);
      continue;
    }
    // The parser leaves `do 10 ... 10 continue` as a run of statements.
    llvm::ArrayRef<Syntax> Rest = All.drop_front(Next + 1);
    size_t Before = Rest.take_until([&](const Syntax &Each) {
                          return std::to_string(Each.Label) == S[0].Text;
                        })
                        .size();
    Constructs.push_back({"", true, ++ConstructCount});
    loop(S[1], S.At, [&] { statements(Rest.take_front(Before + 1)); });
    Constructs.pop_back();
    Next += Before + 1;
  }
}

} // namespace cudatidy::fortran
