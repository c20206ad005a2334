#include "parse/UnknownMacros.h"

using namespace llvm;

namespace cudatidy {
namespace {

bool isBuiltinType(const Word &W) {
  return W.isOneOf({"void", "bool", "char", "short", "int", "long", "float",
                    "double", "signed", "unsigned", "auto"});
}

bool isSpecifier(const Word &W) {
  return W.isOneOf({"static", "inline", "extern", "virtual", "explicit",
                    "constexpr", "friend", "__global__", "__device__",
                    "__host__", "__forceinline__"});
}

bool isClassKey(const Word &W) {
  return W.isOneOf({"class", "struct", "union", "enum"});
}

/// Neither a type's name nor a value can come right before these.
bool followsNoName(const Word &W) {
  return isBuiltinType(W) || isSpecifier(W) || isClassKey(W) ||
         W.isOneOf({"namespace", "template", "typedef", "typename", "using",
                    "public", "protected", "private", "return", "if", "for",
                    "while", "do", "switch", "case"});
}

/// In capitals, perhaps after a short prefix as in `Py_BEGIN_ALLOW_THREADS`.
bool isSpelledAsMacro(StringRef Name) {
  auto [Prefix, Rest] = Name.split('_');
  return Name.size() > 2 &&
         (isCapitalised(Name) || Prefix.empty() ||
          (Prefix.size() <= 3 && Rest.contains('_') && isCapitalised(Rest)));
}

bool endsPrototype(const Word &W) {
  return W.isOneOf({"const", "noexcept", "override", "final"});
}

class Finder {
public:
  Finder(const Words &File, function_ref<bool(StringRef)> IsDefined)
      : File(File), IsDefined(IsDefined) {}

  std::vector<UnknownMacro> run(int Begin, int End) {
    std::vector<UnknownMacro> Found;
    for (int I = Begin, Previous = Begin - 1; I < End; ++I) {
      int Last = endOfUse(I);
      if (isSectionLabel(I)) {
        Found.push_back({File[I].Text, File[I].Text});
      } else if (!mayBeMacro(File[I]) || holdsCode(I, Last)) {
        Previous = I;
      } else if (isSurplus(Previous, I, Last)) {
        Found.push_back({File[I].Text, span(I, Last)});
        I = Last;
      } else {
        // Without its arguments, `TEST(Suite, Name) {` is a function.
        if (Last > I + 2 && File[I].Within == Word::Namespace &&
            File[Previous].endsStatement() && File[Last + 1].is("{"))
          Found.push_back({File[I].Text, span(I + 2, Last - 1)});
        Previous = I;
      }
    }
    return Found;
  }

private:
  StringRef span(int First, int Last) const {
    const char *Begin = File[First].Text.begin();
    return StringRef(Begin, File[Last].Text.end() - Begin);
  }

  bool isPlainName(const Word &W) const {
    return W.isName() && !endsPrototype(W) && !IsDefined(W.Text);
  }

  bool mayBeMacro(const Word &W) const {
    return W.isName() && !W.InDirective && isSpelledAsMacro(W.Text) &&
           !IsDefined(W.Text);
  }

  /// `BEGIN_SCOPE` on a line of its own, or `TRY` before a block.
  bool isStatement(int I) const {
    const Word &After = File[I + 1];
    int End = I + 2;
    while (!File[End].endsStatement())
      ++End;
    if (After.is("{"))
      return File[End].isOneOf({";", "{"}) ||
             !File[End + 1].isOneOf({",", ";", "}"});
    return After.Kind != Word::Other && span(I, I + 1).contains('\n');
  }

  /// As in Qt's `public slots:`.
  bool isSectionLabel(int I) const {
    return File[I - 1].isOneOf({"public", "protected", "private"}) &&
           File[I + 1].is(":") && isPlainName(File[I]);
  }

  int endOfUse(int Name) const {
    return File[Name + 1].is("(") && mayBeMacro(File[Name])
               ? File.closer(Name + 1)
               : Name;
  }

  /// Whether the arguments that end at \p Last may hold a call, or never end.
  bool holdsCode(int Name, int Last) const {
    for (int I = Name + 2; I <= Last; ++I)
      if (File[I].is("(") || File[I].endsStatement())
        return true;
    return false;
  }

  /// Whether a type and then a declared name begin at \p I.
  bool startsDeclaration(int I) const {
    I += File[I].is("const");
    I += File[I].is("::");
    for (;; I += 2) {
      if (!isPlainName(File[I]))
        return followsNoName(File[I]);
      I = std::max(I, File.argumentsEnd(I + 1));
      if (!File[I + 1].is("::"))
        break;
    }
    while (File[++I].isOneOf({"*", "&", "&&", "const"}))
      ;
    return isPlainName(File[I]) || File[I].is("operator");
  }

  /// Whether a function's parameters, and perhaps qualifiers, end at \p I.
  bool endsParameters(int I) const {
    while (endsPrototype(File[I]))
      --I;
    if (!File[I].is(")"))
      return false;
    int Open = File.opener(I);
    const Word &Name = File[Open - 1];
    return (isPlainName(Name) && !mayBeMacro(Name)) ||
           File[Open - 2].is("operator") || File[Open - 3].is("operator");
  }

  bool isSurplus(int Previous, int First, int Last) const {
    const Word &Before = File[Previous], &After = File[Last + 1];
    const Word::ScopeType Within = File[First].Within;
    const bool HasArguments = Last != First;
    if (isClassKey(Before))
      return isPlainName(After) &&
             (File[Last + 2].isOneOf({"{", ":", "final"}) ||
              (Before.is("class") && File[Last + 2].is(";")));
    if (endsParameters(Previous))
      return endsPrototype(After) || mayBeMacro(After) ||
             After.isOneOf({"{", ";", "=", ":"});
    // In a function, that is a call with no semicolon after it.
    if (HasArguments && Within == Word::Code)
      return false;
    if (Within == Word::Code && Before.endsStatement() && isStatement(First))
      return true;
    if (followsNoName(After))
      return !HasArguments || !Before.isOneOf({"::", "~"});
    // A calling convention, or `restrict`.
    if (isBuiltinType(Before) || Before.isOneOf({"*", "&"}) ||
        (isPlainName(Before) && !HasArguments))
      return isPlainName(After);

    bool IsFirst = Before.endsStatement() || isSpecifier(Before) ||
                   Before.isOneOf({":", ">", "\"C\""});
    if (!IsFirst)
      return false;
    if (After.is("~") || startsDeclaration(Last + 1))
      return true;
    if (Within == Word::Code || !Before.endsStatement())
      return false;
    // It stands for whole declarations.
    if (HasArguments)
      return After.isOneOf({"", "}"}) || isPlainName(After);
    return After.isOneOf({"", "}"}) ||
           (mayBeMacro(After) && File[Last + 2].is("(") &&
            isSurplus(Previous, Last + 1, endOfUse(Last + 1)));
  }

  const Words &File;
  function_ref<bool(StringRef)> IsDefined;
};

} // namespace

std::vector<UnknownMacro>
findUnknownMacros(const Words &File, int Begin, int End,
                  function_ref<bool(StringRef)> IsDefined) {
  return Finder(File, IsDefined).run(Begin, End);
}

} // namespace cudatidy
