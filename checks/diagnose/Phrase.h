// A message whose sizes are spelled once it is known where it is shown.
#ifndef CUDATIDY_DIAGNOSE_PHRASE_H
#define CUDATIDY_DIAGNOSE_PHRASE_H

#include "model/Size.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy::rules {

class Phrase {
public:
  Phrase() = default;
  Phrase(std::string Words) : Parts{{Part::Words, std::move(Words), {}}} {}
  Phrase(llvm::StringRef Words) : Phrase(Words.str()) {}
  Phrase(const char *Words) : Phrase(std::string(Words)) {}
  template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
  Phrase(T Number) : Phrase(std::to_string(Number)) {}

  /// {0} to {9} in \p Form stand for \p Values, and {it} for the faulty
  /// expression.
  static Phrase fill(llvm::StringRef Form, llvm::ArrayRef<Phrase> Values);
  friend Phrase amount(Size Value);

  Phrase &operator+=(const Phrase &More);
  bool namesCulprit() const;
  std::string spell(llvm::StringRef Culprit,
                    llvm::function_ref<std::string(const Size &)> Spell) const;

private:
  struct Part {
    enum { Words, Amount, Culprit } Kind;
    std::string Text;
    Size Value;
  };
  std::vector<Part> Parts;
};

/// A size: its number if it has one, else its formula, in the names and types
/// that its route has.
Phrase amount(Size Value);

template <class... Ts> Phrase phrase(llvm::StringRef Form, const Ts &...Each) {
  return Phrase::fill(Form, {Phrase(Each)...});
}

} // namespace cudatidy::rules

#endif
