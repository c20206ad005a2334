#include "diagnose/Phrase.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::rules {

Phrase amount(Size Value) {
  Phrase Result;
  Result.Parts.push_back({Phrase::Part::Amount, "", std::move(Value)});
  return Result;
}

Phrase Phrase::fill(llvm::StringRef Form, llvm::ArrayRef<Phrase> Values) {
  Phrase Result;
  while (!Form.empty()) {
    auto [Words, Rest] = Form.split('{');
    llvm::StringRef Hole;
    std::tie(Hole, Form) = Rest.split('}');
    Result += Words;
    if (Hole == "it")
      Result.Parts.push_back({Part::Culprit, "", {}});
    else if (!Hole.empty())
      Result += Values[Hole[0] - '0'];
  }
  return Result;
}

Phrase &Phrase::operator+=(const Phrase &More) {
  llvm::append_range(Parts, More.Parts);
  return *this;
}

bool Phrase::namesCulprit() const {
  return llvm::any_of(Parts,
                      [](const Part &P) { return P.Kind == Part::Culprit; });
}

std::string
Phrase::spell(llvm::StringRef Culprit,
              llvm::function_ref<std::string(const Size &)> Spell) const {
  std::string Text;
  for (const Part &Each : Parts)
    Text += Each.Kind == Part::Words    ? Each.Text
            : Each.Kind == Part::Amount ? Spell(Each.Value)
                                        : Culprit.str();
  return Text;
}

} // namespace cudatidy::rules
