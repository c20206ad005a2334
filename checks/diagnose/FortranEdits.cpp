// The text of fixes in Fortran.
#include "diagnose/Edits.h"

namespace cudatidy::rules {

using llvm::StringRef;

constexpr size_t FixedColumns = 72, FreeColumns = 132;
// Two pitches and a width may all grow on one line.
constexpr size_t MaxEditsOnALine = 3;

Edits fortranEdit(const Site &At, std::string Text, const ir::Function &In) {
  StringRef File = At.File->Text;
  size_t Begin = File.find_last_of('\n', At.Offset) + 1;
  StringRef Line = File.slice(Begin, File.find('\n', At.end())).rtrim();
  bool IsFixed = In.Written == ir::Language::FixedFortran;
  size_t Columns = IsFixed ? FixedColumns : FreeColumns;
  // A tab stands for the label field.
  size_t Length = Line.size() + (IsFixed && Line.contains('\t') ? 5 : 0);
  // What lies past the last column would move into sight.
  if (IsFixed && Length > Columns)
    return {};
  size_t Growth = Text.size() - std::min<size_t>(Text.size(), At.Length);
  // A comment may run past the end.
  if (Line.find_first_of("'\"") == StringRef::npos &&
      Line.rfind('!') >= At.end() - Begin)
    Length -= Line.size() - Line.rsplit('!').first.rtrim().size();
  size_t Rivals =
      std::min(MaxEditsOnALine, Line.count(',') + Line.count(';') + 1);
  if (!Growth || Length + Rivals * Growth <= Columns)
    return {{At, std::move(Text)}};
  std::string Break = IsFixed ? "\n     & " : "&\n    &";
  // A continuation line would lose a sentinel such as `!@cuf`.
  if (Text.size() + Break.size() > Columns ||
      (IsFixed ? StringRef("!cC*").contains(Line[0])
               : Line.ltrim().starts_with("!")))
    return {};
  StringRef Rest = Line.substr(At.end() - Begin).ltrim();
  bool EndsLine = Rest.empty() || Rest.starts_with("!");
  return {{At, Break + Text + (EndsLine ? "" : Break)}};
}

/// Whether \p Text binds at least as tightly as a product.
static bool isProduct(StringRef Text) {
  int Depth = 0;
  return llvm::none_of(Text, [&](char Each) {
    Depth += (Each == '(') - (Each == ')');
    return !Depth && (Each == '+' || Each == '-');
  });
}

/// Whether a product may stand at \p At with no parentheses.
static bool takesProduct(const Site &At) {
  StringRef Text = At.File->Text;
  StringRef Before = Text.take_front(At.Offset).rtrim(" \t");
  return !Before.empty() && StringRef("(,=+-").contains(Before.back()) &&
         !Text.substr(At.end()).ltrim().starts_with("**");
}

/// The edit that takes the factor \p Bytes out of the product \p At.
static Edits dropFactor(const Step &At, const Polynomial &Bytes) {
  if (!At.At.Editable || !At.From || !At.At.contains(At.From->At))
    return {};
  if (At.Kind != Step::Computed || !At.Other ||
      At.Shape != At.From->Shape * At.Other->Shape)
    return {};
  for (auto [Scale, Rest] :
       {std::tie(At.Other, At.From), std::tie(At.From, At.Other)})
    if (sameValue(Scale->Shape, Bytes) && Rest->At.Editable &&
        At.At.contains(Rest->At) &&
        (takesProduct(At.At) || !Rest->At.text().contains('/')))
      return {{At.At, Rest->At.text().str()}};
  Edits Inner = dropFactor(*At.From, Bytes);
  return Inner.empty() ? dropFactor(*At.Other, Bytes) : Inner;
}

/// `storage_size(a) / 8` for an array in sight of \p At, or nothing.
static std::string storageOf(const Step &At, const Suspicion &S,
                             llvm::ArrayRef<const Pointer *> Memory) {
  for (const Pointer *P : Memory)
    for (const ir::Variable &Var : At.In->Locals)
      if (P->Into && P->Into->Holds.Name == S.Cure.Type && Var.At &&
          Var.Name == P->Into->Name && Var.Of->isAggregate() &&
          !Var.Of->Fields.empty() && Var.Of->Fields[0].Of->Element &&
          Var.Of->Fields[0].Of->Element->Name == S.Cure.Type)
        return ("(storage_size(" + Var.Name + ") / 8)").str();
  return "";
}

static Edits scale(const Step &At, const Suspicion &S) {
  const auto *T = std::get_if<Transfer>(&S.Proof.Written);
  if (!T)
    return {};
  const Pointer *Memory[] = {&T->Src.Linear, &T->Dst.Linear};
  Polynomial Bytes = Polynomial::invalid();
  if (const Step *Spelled = findStep(S.Cure.Example, [&](const Step &Each) {
        return Each.Kind == Step::SizeOf && Each.Name == S.Cure.Type;
      }))
    Bytes = Spelled->Shape;
  for (const Pointer *P : Memory)
    if (P->To.Name == S.Cure.Type && P->To.Bytes)
      Bytes = P->To.Bytes;

  StringRef Text = At.At.text();
  bool Divides = S.Cure.Kind == Remedy::Divide;
  // A bind(C) argument may owe its kind to the factor.
  if (Divides && T->WidthUnit == api::Unit::Elements) {
    if (Edits Dropped = dropFactor(At, Bytes); !Dropped.empty())
      return Dropped;
    // `sizeof(a)` is lowered as a product that has no place but the call's.
    if (At.Kind == Step::Computed && At.Other &&
        At.Other->Kind == Step::SizeOf && At.Other->At.key() == At.At.key())
      return {{At.At, "size" + Text.substr(Text.find('(')).str()}};
  }
  std::string Size = storageOf(At, S, Memory);
  if (std::optional<int64_t> Known = integerOf(Bytes); Known && Size.empty())
    Size = std::to_string(*Known);
  if (Size.empty())
    return {};
  std::string New = isProduct(Text) ? Text.str() : ("(" + Text + ")").str();
  New += (Divides ? " / " : " * ") + Size;
  return fortranEdit(At.At, takesProduct(At.At) ? New : "(" + New + ")",
                     *At.In);
}

Edits fortranEditsAt(const Step &At, const Suspicion &S) {
  StringRef Text = At.At.text();
  switch (S.Cure.Kind) {
  case Remedy::Multiply:
  case Remedy::Divide:
    return scale(At, S);
  case Remedy::One:
    if (Text == "0" || Text.starts_with("0_"))
      return {{At.At, "1" + Text.drop_front().str()}};
    return {};
  case Remedy::Rewrite: {
    Edits All;
    bool IsHere = false;
    for (const auto &[Where, New] : S.Cure.Edits) {
      Edits One = fortranEdit(Where, New, *At.In);
      if (One.empty())
        return {};
      IsHere |= Where.key() == At.At.key();
      All.push_back(std::move(One[0]));
    }
    return IsHere ? All : Edits();
  }
  default:
    return {};
  }
}

} // namespace cudatidy::rules
