#include "frontend/fortran/Parse.h"
#include "flang/Parser/parsing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TypeName.h"

namespace cudatidy::fortran {
namespace {

namespace flang = Fortran::parser;
namespace common = Fortran::common;
using llvm::StringRef;

/// Maps flang's cooked characters back to the user's text.
class Locator {
public:
  Locator(const flang::AllCookedSources &Cooked, const ParseOptions &Options)
      : Cooked(Cooked), Options(Options) {}

  /// flang drops carriage returns, so its offsets are not the file's.
  Site character(flang::Provenance Origin) {
    size_t Offset = 0;
    const flang::SourceFile *Read =
        Cooked.allSources().GetSourceFile(Origin, &Offset);
    if (!Read)
      return {};
    const Lines &Known = linesOf(*Read);
    flang::SourcePosition At = Read->GetSourcePosition(Offset);
    if (!Known.File || size_t(At.trueLineNumber) > Known.Starts.size())
      return {};
    Offset = Known.Starts[At.trueLineNumber - 1] + At.column - 1;
    if (Offset >= Known.File->Text.size())
      return {};
    return {Known.File, unsigned(Offset), 1, false};
  }

  Site range(flang::CharBlock Block) {
    StringRef Text = StringRef(Block.begin(), Block.size()).trim();
    if (Text.empty())
      return {};
    Site First = character(Text.begin());
    Site Last = character(Text.end() - 1);
    if (!First || First.File != Last.File || Last.Offset < First.Offset)
      return First;
    Site Whole = {First.File, First.Offset, Last.end() - First.Offset, false};
    // A macro or a continuation line makes the two texts differ.
    auto Letters = [](StringRef From) {
      std::string Kept = From.lower();
      llvm::erase_if(Kept, [](char C) { return C == ' ' || C == '\t'; });
      return Kept;
    };
    Whole.Editable = Letters(Whole.text()) == Letters(Text);
    return Whole;
  }

  struct Lines {
    const SourceFile *File = nullptr;
    std::vector<size_t> Starts;
  };

  const Lines &linesOf(const flang::SourceFile &Read) {
    auto [Entry, IsNew] = Files.try_emplace(&Read);
    Lines &Known = Entry->second;
    if (IsNew && (Known.File = Options.Open(Read.path()))) {
      StringRef Text = Known.File->Text;
      Known.Starts = {Text.starts_with("\xef\xbb\xbf") ? size_t(3) : 0};
      for (size_t At = 0; (At = Text.find('\n', At)) != StringRef::npos;)
        Known.Starts.push_back(++At);
    }
    return Known;
  }

private:
  Site character(const char *At) {
    auto Origin = Cooked.GetProvenanceRange(flang::CharBlock(At, 1));
    return Origin ? character(Origin->start()) : Site();
  }

  const flang::AllCookedSources &Cooked;
  const ParseOptions &Options;
  std::map<const flang::SourceFile *, Lines> Files;
};

template <typename T, typename = void> constexpr bool HasSource = false;
template <typename T>
constexpr bool HasSource<T, std::void_t<decltype(T::source)>> = true;

template <typename T, typename... Any>
constexpr bool IsOneOf = (std::is_same_v<T, Any> || ...);

/// Directives stay comments, and their classes are most of the compile time.
template <typename T>
constexpr bool IsSkipped =
    IsOneOf<T, flang::OpenMPConstruct, flang::OpenMPDeclarativeConstruct,
            flang::OpenMPMisplacedEndDirective, flang::OpenMPInvalidDirective,
            flang::OpenACCConstruct, flang::OpenACCDeclarativeConstruct,
            flang::OpenACCRoutineConstruct, flang::AccEndCombinedDirective,
            flang::CompilerDirective, flang::FormatStmt,
            flang::TypeBoundProcedurePart>;

Syntax text(StringRef Text, StringRef Kind = "Text") {
  Syntax Leaf;
  Leaf.Kind = Kind;
  Leaf.Text = Text.str();
  return Leaf;
}

class Converter {
public:
  explicit Converter(Locator &Places) : Places(Places) {}

  template <typename T> Syntax convert(const T &X) {
    Syntax Made = convertClass(X);
    if constexpr (HasSource<T> && !IsSkipped<T>)
      place(Made, X.source);
    if constexpr (IsOneOf<T, flang::Variable>)
      Made.IsVariable = true;
    return Made;
  }

private:
  void place(Syntax &Made, flang::CharBlock Source) {
    if (Site At = Places.range(Source))
      Made.At = At;
  }

  template <typename... Ts> Syntax node(StringRef Kind, const Ts &...Members) {
    Syntax Made;
    Made.Kind = Kind;
    (Made.Kids.push_back(convert(Members)), ...);
    return Made;
  }

  template <typename T> static StringRef nameOf() {
    StringRef Name = llvm::getTypeName<T>();
    Name.consume_front("Fortran::parser::");
    return Name;
  }

  template <typename T> Syntax convertClass(const T &X) {
    if constexpr (IsSkipped<T>)
      return {};
    else if constexpr (IsOneOf<T, common::CUDADataAttr,
                               common::CUDASubprogramAttrs>)
      return text(common::EnumToString(X), "CUDA");
    else if constexpr (IsOneOf<T, flang::IntentSpec::Intent>)
      return text(flang::IntentSpec::EnumToString(X));
    else if constexpr (IsOneOf<T, flang::AccessSpec::Kind>)
      return text(flang::AccessSpec::EnumToString(X));
    else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      return text(std::to_string(uint64_t(X)));
    else if constexpr (ConstraintTrait<T>)
      return convert(X.thing);
    else if constexpr (UnionTrait<T>)
      return std::visit([&](const auto &Held) { return convert(Held); }, X.u);
    else if constexpr (WrapperTrait<T>)
      return node(nameOf<T>(), X.v);
    else if constexpr (TupleTrait<T>)
      return std::apply(
          [&](const auto &...Each) { return node(nameOf<T>(), Each...); }, X.t);
    else
      return node(nameOf<T>());
  }

  template <typename T> Syntax convert(const std::optional<T> &X) {
    return X ? convert(*X) : Syntax();
  }
  template <typename T> Syntax convert(const common::Indirection<T> &X) {
    return convert(X.value());
  }
  template <typename T> Syntax convert(const std::list<T> &X) {
    Syntax List = node("List");
    for (const T &Each : X)
      List.Kids.push_back(convert(Each));
    return List;
  }
  template <typename T> Syntax convert(const flang::UnlabeledStatement<T> &X) {
    Syntax Made = convert(X.statement);
    place(Made, X.source);
    return Made;
  }
  template <typename T> Syntax convert(const flang::Statement<T> &X) {
    Syntax Made = convert(static_cast<const flang::UnlabeledStatement<T> &>(X));
    Made.Label = X.label.value_or(0);
    return Made;
  }
  template <typename V, typename B>
  Syntax convert(const flang::LoopBounds<V, B> &X) {
    return node("LoopBounds", X.name, X.lower, X.upper, X.step);
  }

  Syntax convert(const std::string &X) { return text(X); }
  Syntax convert(flang::CharBlock X) { return text(X.ToString()); }
  Syntax convert(flang::Location X) { return text(StringRef(X, 1)); }

  Syntax convertClass(const flang::Name &X) {
    return text(X.ToString(), "Name");
  }
  Syntax convertClass(const flang::RealLiteralConstant &X) {
    return node("RealLiteralConstant", X.real.source, X.kind);
  }
  Syntax convertClass(const flang::StructureComponent &X) {
    Syntax Made = node("StructureComponent", X.base, X.component);
    const Site &First = Made[0].At, &Last = Made[1].At;
    if (First && First.File == Last.File && First.Offset < Last.Offset)
      Made.At = {First.File, First.Offset, Last.end() - First.Offset, false};
    return Made;
  }
  Syntax convertClass(const flang::ProcComponentRef &X) { return convert(X.v); }
  Syntax convertClass(const flang::FunctionReference &X) {
    return convert(X.v);
  }
  Syntax convertClass(const flang::ActualArg::PercentVal &X) {
    return node("PercentVal", X.v);
  }

  template <typename T, typename Argument>
  Syntax apply(const T &Base, const std::list<Argument> &Arguments) {
    Syntax Made = node("Apply", Base);
    Made.At = Made[0].At;
    Made.At.Editable = false;
    for (const Argument &Each : Arguments)
      Made.Kids.push_back(convert(Each));
    return Made;
  }
  template <typename T>
  Syntax argument(const std::optional<flang::Keyword> &Keyword, const T &X) {
    Syntax Made = convert(X);
    if (Keyword)
      Made.Keyword = Keyword->v.ToString();
    return Made;
  }
  Syntax convertClass(const flang::ArrayElement &X) {
    return apply(X.base, X.subscripts);
  }
  Syntax convertClass(const flang::Call &X) {
    return apply(std::get<0>(X.t), std::get<1>(X.t));
  }
  Syntax convertClass(const flang::StructureConstructor &X) {
    return apply(std::get<0>(std::get<0>(X.t).t), std::get<1>(X.t));
  }
  Syntax convertClass(const flang::ActualArgSpec &X) {
    return argument(std::get<0>(X.t), std::get<1>(X.t));
  }
  Syntax convertClass(const flang::ComponentSpec &X) {
    return argument(std::get<0>(X.t), std::get<1>(X.t).v);
  }

  Syntax convertClass(const flang::CallStmt &X) {
    return node("CallStmt", X.call, X.chevrons);
  }
  Syntax convertClass(const flang::ReadStmt &X) {
    return node("ReadStmt", X.controls, X.items);
  }
  Syntax convertClass(const flang::WriteStmt &X) {
    return node("WriteStmt", X.controls, X.items);
  }
  Syntax convertClass(const flang::Suffix &X) {
    return node("Suffix", X.binding, X.resultName);
  }
  Syntax convertClass(const flang::UseStmt &X) {
    const auto *Only = std::get_if<std::list<flang::Only>>(&X.u);
    return Only ? node("UseOnlyStmt", X.moduleName, *Only)
                : node("UseStmt", X.moduleName, std::get<0>(X.u));
  }

  Locator &Places;
};

/// \p Columns is the width of fixed form, or 0 for free form.
ParseResult parseAs(const std::string &Path, const ParseOptions &Options,
                    int Columns) {
  flang::Options Flags;
  Flags.isFixedForm = Columns != 0;
  if (Columns)
    Flags.fixedFormColumns = Columns;
  Flags.features.Enable(common::LanguageFeature::CUDA);
  Flags.searchDirectories = Options.IncludeFolders;
  for (StringRef Macro : Options.Macros) {
    auto [Name, Value] = Macro.split('=');
    Flags.predefinitions.emplace_back(Name, Name == Macro ? "1" : Value);
  }
  flang::AllSources Sources;
  flang::AllCookedSources Cooked(Sources);
  flang::Parsing Parser(Cooked);
  bool Opened = Parser.Prescan(Path, Flags);
  if (Opened)
    Parser.Parse(llvm::nulls());

  ParseResult Result;
  Result.IsFixedForm = Flags.isFixedForm;
  Locator Places(Cooked, Options);
  for (const flang::Message &Said : Parser.messages().messages()) {
    if (!Said.IsFatal())
      continue;
    std::string Text = Said.ToString();
    auto Origin = Said.GetProvenanceRange(Cooked);
    if (StringRef Name = StringRef(Text).split("Source file '").second;
        Opened && Name.consume_back("' was not found"))
      Result.Missing.push_back(Name.str());
    else
      Result.Errors.emplace_back(
          Origin ? Places.character(Origin->start()) : Site(), Text);
  }
  if (Result.Errors.empty() &&
      (!Parser.parseTree() || !Parser.consumedWholeFile()))
    Result.Errors.emplace_back(Site(), "the parser stopped before the end");
  if (Parser.parseTree())
    Result.Program =
        std::move(Converter(Places).convert(*Parser.parseTree()).Kids[0]);
  // A file that only defines macros has no node, but the result rests on it.
  for (size_t At = 1; At <= Sources.size(); ++At)
    if (const flang::SourceFile *Read = Sources.GetSourceFile(At))
      Places.linesOf(*Read);
  return Result;
}

} // namespace

ParseResult parse(const std::string &Path, const ParseOptions &Options) {
  constexpr int Free = 0, Fixed = 72, Extended = 132;
  bool NamedFixed = llvm::is_contained(
      {".f", ".for", ".f77"}, llvm::sys::path::extension(Path).lower());
  ParseResult First = parseAs(Path, Options, NamedFixed ? Fixed : Free);
  if (!First.Errors.empty())
    for (int Columns : {NamedFixed ? Free : Fixed, Extended})
      if (ParseResult Other = parseAs(Path, Options, Columns);
          Other.Errors.empty() && !Other.Program.Kids.empty())
        return Other;
  return First;
}

} // namespace cudatidy::fortran
