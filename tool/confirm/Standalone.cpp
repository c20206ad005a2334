// The harness is ours and is formatted, so its layout tells where each of its
// declarations begins and ends.
#include "confirm/Standalone.h"
#include "confirm/Bundle.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace cudatidy::confirm {
namespace {

using Lines = llvm::SmallVector<StringRef, 0>;

/// A declaration, a member function, or the lines of a class between two.
struct Piece {
  /// Empty if it is kept whenever its class is.
  StringRef Name;
  StringRef Class;
  Lines Text;
  bool IsUsed = false;
};

bool isWordPart(char C) { return llvm::isAlnum(C) || C == '_'; }

StringRef withoutComment(StringRef Line) {
  return Line.split("//").first.rtrim();
}

/// The name that a declaration, of which these are the first lines, declares.
StringRef nameIn(llvm::ArrayRef<StringRef> Text) {
  static const llvm::Regex Prefix(
      "^ *(template <[^>]*> *|.*__attribute__.*|(class|struct|enum) )");
  for (StringRef Line : Text) {
    if (Line.consume_front("#define "))
      return Line.take_while(isWordPart);
    for (llvm::SmallVector<StringRef, 3> Found; Prefix.match(Line, &Found);)
      Line = Line.drop_front(Found[0].size());
    Line =
        Line.take_until([](char C) { return StringRef("({=;[").contains(C); })
            .rtrim();
    if (!Line.empty() && isWordPart(Line.back()))
      return Line.drop_front(
          llvm::find_if_not(llvm::reverse(Line), isWordPart).base() -
          Line.begin());
  }
  return "";
}

class Harness {
public:
  void include(StringRef Line) {
    // brief.h stands for witness.h and for trial.h, which uses.h includes.
    if (!Line.contains('"'))
      Includes.insert(Line);
    else if (Line.contains("witness.h"))
      include("\"uses.h\"");
    else if (StringRef Name = Line.split('"').second.split('"').first;
             Headers.insert(Name).second)
      read(harnessFile(Name == "trial.h" ? "brief.h" : Name));
  }

  /// Keeps whatever \p Code names, and what that names in turn.
  void use(StringRef Code) {
    while (!(Code = Code.drop_until(isWordPart)).empty()) {
      const StringRef Word = Code.take_while(isWordPart);
      const bool IsLiteral = Code.data()[-1] == '"';
      Code = Code.drop_front(Word.size());
      if (IsLiteral || !Named.insert(Word).second)
        continue;
      for (Piece &P : Pieces)
        if (!P.IsUsed && (P.Name.empty() || Named.contains(P.Name)) &&
            (P.Class.empty() || Named.contains(P.Class))) {
          P.IsUsed = true;
          for (StringRef Line : P.Text)
            use(Line);
        }
    }
  }

  std::string text() const {
    std::string All = llvm::join(Includes, "\n") + "\n\nnamespace witness {\n";
    for (const Piece &P : Pieces)
      if (P.IsUsed)
        All += llvm::join(P.Text, "\n") + "\n";
    return All + "} // namespace witness\n";
  }

private:
  /// Takes the lines up to the end of one declaration from \p Rest.
  static Lines next(llvm::ArrayRef<StringRef> &Rest) {
    Lines Taken;
    const bool IsConditional = Rest.front().starts_with("#if");
    for (ptrdiff_t Depth = 0; !Rest.empty();) {
      const StringRef Line = Taken.emplace_back(Rest.consume_front());
      Depth += ptrdiff_t(Line.count('{')) - ptrdiff_t(Line.count('}'));
      if (IsConditional ? Line.starts_with("#endif")
          : Taken[0].starts_with("#")
              ? !Line.ends_with("\\")
              : !Depth && StringRef(";}:").contains(Line.back()))
        break;
    }
    return Taken;
  }

  void addClass(llvm::ArrayRef<StringRef> Text, StringRef Class) {
    size_t Head = 1;
    while (!Text[Head - 1].ends_with("{"))
      ++Head;
    Pieces.push_back({"", Class, Lines(Text.take_front(Head))});
    for (auto Rest = Text.slice(Head).drop_back(); !Rest.empty();) {
      Lines Member = next(Rest);
      const StringRef Name = nameIn(Member);
      const bool IsFunction =
          Member.back().ends_with("}") && Name != "operator";
      Pieces.push_back({IsFunction ? Name : "", Class, std::move(Member)});
    }
    Pieces.push_back({"", Class, {Text.back()}});
  }

  void read(StringRef Header) {
    Lines Code;
    for (StringRef Line : llvm::split(Header, '\n'))
      if (Line.starts_with("#include"))
        include(Line);
      else if (!withoutComment(Line).empty() && !Line.contains("WITNESS_") &&
               !Line.contains("namespace witness"))
        Code.push_back(withoutComment(Line));
    // The last line closes the include guard.
    for (auto Rest = llvm::ArrayRef(Code).drop_back(!Code.empty());
         !Rest.empty();) {
      Lines Text = next(Rest);
      const bool IsClass =
          Text.size() > 1 &&
          Text[0].contains("class " + nameIn(Text).str() + " {");
      // An enumeration is known by its enumerators, and so are two constants.
      const bool HasOneName =
          !Text[0].starts_with("enum") &&
          !(Text[0].starts_with("constexpr") && Text[0].contains(','));
      const StringRef Name =
          nameIn(llvm::ArrayRef(Text).drop_front(Text[0].starts_with("#if")));
      if (IsClass)
        addClass(Text, Name);
      else
        Pieces.push_back({HasOneName ? Name : "", "", std::move(Text)});
    }
  }

  llvm::StringSet<> Headers, Named;
  llvm::SetVector<StringRef> Includes;
  std::vector<Piece> Pieces;
};

} // namespace

std::string standAlone(StringRef Witness) {
  Harness Parts;
  std::string Heading, Code;
  for (StringRef Line : llvm::split(Witness.rtrim(), '\n'))
    if (Line.starts_with("#include"))
      Parts.include(Line);
    else
      (Line.starts_with("//") && Code.empty() ? Heading : Code) +=
          Line.str() + "\n";
  Code.insert(
      0, "\n// The witness. All above it only runs it and checks its result.");
  Parts.use(StringRef(Code).drop_front().split('\n').second);
  return Heading + Parts.text() + Code;
}

} // namespace cudatidy::confirm
