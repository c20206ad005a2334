#include "diagnose/StreamEdits.h"
#include "diagnose/RawText.h"
#include "evidence/DroppedStreams.h"

namespace cudatidy::rules {

using llvm::StringRef;

/// How many arguments the call in \p Tokens has, if its text alone tells.
static std::optional<size_t> countArguments(llvm::ArrayRef<Token> Tokens) {
  size_t Count = 1;
  int Depth = 0;
  for (const Token &Each : Tokens) {
    if (!Each.Directive.empty())
      return std::nullopt;
    Depth += StringRef("([{").contains(Each.Text) -
             StringRef(")]}").contains(Each.Text);
    Count += Depth == 1 && Each.Text == ",";
  }
  return Count;
}

/// Whether \p Spelling is a name, or a chain of members and calls with no
/// arguments, that has one value in all of \p Op's function from \p Op on.
static bool isSteadyAt(StringRef Spelling, const Event &Op,
                       const RawText &Text) {
  const SourceFile Alone{"", Spelling};
  const RawText Parts(Alone);
  llvm::ArrayRef<Token> Chain =
      Parts.within({&Alone, 0, unsigned(Spelling.size())});
  const bool IsChain =
      !Chain.empty() && Chain[0].isName() && (&Chain[0])[1].Text != "(" &&
      llvm::all_of(Chain, [](const Token &Each) {
        return Each.isName() || Each.Text == "." || Each.Text == "->" ||
               Each.Text == ")" || (Each.Text == "(" && (&Each)[1].Text == ")");
      });
  if (!IsChain || !Op.In->Extent.contains(Op.At))
    return false;
  // A local may be out of scope here, or have no value yet.
  if (llvm::any_of(llvm::drop_begin(Op.In->Locals, Op.In->Parameters + 1),
                   [&](const ir::Variable &Local) {
                     return Local.Name == Chain[0].Text;
                   }))
    return false;
  auto MayBeSet = [&](const Token *Use) {
    const bool IsDeclaration =
        llvm::any_of(Op.In->Locals, [&](const ir::Variable &Parameter) {
          return Parameter.At.Offset == Use->Offset;
        });
    return !IsDeclaration && (Use[-1].Text == "&" || Use[1].Text == "=");
  };
  return llvm::none_of(Chain, [&](const Token &Each) {
    return Each.isName() &&
           llvm::any_of(Text.mentions(Each.Text, Op.In->Extent), MayBeSet);
  });
}

Remedy moveToStream(const Work &Moved, const Stream &On, StringRef Spelling,
                    Order &Whole) {
  const Transfer *T = Moved.transfer();
  // The host may count on when a copy reads or writes its memory.
  const bool StaysOnDevice =
      Moved.IsQueued &&
      (Moved.Does == Race::Set ||
       (Moved.From == api::Space::Device && Moved.To == api::Space::Device));
  if (!T || !Moved.isCopyOrSet() || !StaysOnDevice || !T->At.Editable ||
      T->On.At || T->Name != T->Call->Name)
    return {};
  const RawText Text(*T->At.File);
  llvm::ArrayRef<Token> Call = Text.within(T->At);
  const std::string Async =
      (T->Name + (Moved.IsAsyncCall ? "" : "Async")).str();
  const bool IsPlainCall = Call.size() > 3 && Call[0].Text == T->Name &&
                           Call.back().Text == ")" &&
                           countArguments(Call) == T->Call->Roles.size();
  if (!IsPlainCall || !api::isKnownFunction(Async) ||
      !isSteadyAt(Spelling, *T, Text) || launchesOnDefault(*T->During, Whole) ||
      !Whole.isSafeOn(Moved, On))
    return {};

  Remedy Cure;
  Cure.Kind = Remedy::Always;
  if (!Moved.IsAsyncCall)
    Cure.Edits.push_back(
        {{T->At.File, T->At.Offset, unsigned(T->Name.size()), true}, Async});
  const Token &Last = Call.end()[-2];
  Cure.Edits.push_back(
      {{T->At.File, unsigned(Last.Offset + Last.Text.size()), 0, true},
       (", " + Spelling).str()});
  return Cure;
}

} // namespace cudatidy::rules
