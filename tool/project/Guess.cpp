#include "project/Guess.h"
#include "parse/Dialect.h"
#include "support/Pack.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudatidy {

/// Bounds on the search, for one unit and for one condition.
static constexpr size_t MaxViews = 300, MaxConditions = 12, MaxMoves = 24;
static constexpr unsigned MaxNesting = 8;

bool isBuiltInMacro(StringRef Name) {
  static constexpr StringLiteral Beginnings =
      "WIN32 WIN64 WINDOWS WINAPI MSC_ MSVC M_X64 M_IX86 M_ARM MINGW CYGWIN "
      "APPLE MACH ANDROID EMSCRIPTEN QNX FreeBSD GNUC clang INTEL_ PGI "
      "NVCOMPILER "
      "cplusplus cpp_ has_ STDC x86 i386 aarch64 arm ARM powerpc ppc linux "
      "unix CUDA_ARCH CUDACC CUDART_VERSION CUDA_VERSION HIP_DEVICE_COMPILE";
  StringRef Bare = Name.ltrim('_');
  if (Bare == Name)
    return is_contained({"WIN32", "WIN64", "CUDA_VERSION", "CUDART_VERSION",
                         "true", "false", "and", "or", "not"},
                        Name);
  return any_of(split(Beginnings, ' '),
                [&](StringRef Each) { return Bare.starts_with(Each); });
}

/// The language whose compiler defines \p Name.
static std::optional<Language> languageDefining(StringRef Name) {
  if (Name == "__CUDACC__" || Name == "__NVCC__")
    return Language::Cuda;
  if (Name == "__HIPCC__" || Name == "__HIP__" ||
      Name.starts_with("__HIP_PLATFORM_AMD"))
    return Language::Hip;
  return std::nullopt;
}

Language chooseLanguage(const Unit &File, const Setting &Named,
                        const Toolchain &Tools) {
  if (Named.Lang == Language::Fortran || Named.Lang == Language::C ||
      Named.Lang == Language::Hip)
    return Named.Lang;
  unsigned Own = File.source().Shows.Features, All = File.Reads.Features;
  if (Own & AlwaysIncludesHip)
    return Language::Hip;
  if (All & IncludesHip) {
    std::vector<StringRef> Active = View(File, Named, Tools).includes();
    bool SaysCuda = Named.Lang == Language::Cuda && !isHeader(File.File.Path);
    if (any_of(Active, isHipHeader) ? none_of(Active, isCudaHeader)
                                    : !SaysCuda && All & NamesHip &&
                                          !(All & (NamesCuda | IncludesCuda)))
      return Language::Hip;
  }
  return Own & AlwaysHasKernelCode ? Language::Cuda : Named.Lang;
}

const View &Guesser::viewOf(const Setting &How) {
  return Views
      .try_emplace(pack(How.Lang, How.Macros, How.Withheld), File, How, Tools)
      .first->second;
}

/// The calls that \p How leaves in, and that its language can make.
BitVector Guesser::shownBy(const Setting &How) {
  const View &Active = viewOf(How);
  BitVector Shown;
  for (const CopyCall &Call : File.Calls)
    Shown.push_back(Active.holds(Call) &&
                    (!Call.IsHip || How.Lang == Language::Hip));
  return Shown;
}

ArrayRef<Spot> Guesser::definitionsOf(StringRef Name) {
  if (Definitions.empty())
    for (const Source *Read : File.Reads.Files)
      for (auto [Index, Each] : enumerate(Read->Shows.Lines.all()))
        if (Each.Kind == Directive::Define)
          Definitions[getToken(getToken(Each.Text).second, " (").first]
              .push_back({Read, Branch(Index)});
  return Definitions[Name];
}

static bool isGiven(const Flags &Given, StringRef Name) {
  return any_of(Given.Macros, [&](StringRef Flag) {
    return Flag.drop_front(2).split('=').first == Name;
  });
}

/// Whether only an editor's parser sees the line at \p Place, by which it is
/// told to take code as enabled.
static bool isForEditors(Spot Place) {
  const Directives &Lines = Place.File->Shows.Lines;
  const Branch Around = Lines[Place.Within].After;
  return Around != TopLevel &&
         is_contained({"ifdef __CDT_PARSER__", "ifdef __INTELLISENSE__",
                       "ifdef __JETBRAINS_IDE__", "ifdef __CLION_IDE__"},
                      Lines[Around].Text);
}

/// Whether a build could choose \p Name.
bool Guesser::isFree(StringRef Name) {
  auto IsDefault = [&](Spot Definition) {
    if (isForEditors(Definition))
      return true;
    const Directives &Lines = Definition.File->Shows.Lines;
    Branch Around = Lines[Definition.Within].After;
    // An include guard looks the same, and gives no value.
    return Around != TopLevel && is_contained(Lines[Around].names(), Name) &&
           !StringRef(Lines[Definition.Within].Text).ends_with(Name);
  };
  return !isBuiltInMacro(Name) && !isGiven(File.Given, Name) &&
         all_of(definitionsOf(Name), IsDefault);
}

bool Guesser::isOnlyTested(StringRef Name) const {
  return none_of(File.Reads.Files,
                 [&](const Source *Read) { return Read->Shows.uses(Name); });
}

/// A bare `#define NAME`, which its authors comment out to get the other
/// variant.
bool Guesser::isHandSwitch(StringRef Name, const Setting &How) {
  ArrayRef<Spot> All = definitionsOf(Name);
  if (All.size() != 1 || isBuiltInMacro(Name) || isGiven(File.Given, Name))
    return false;
  const Directives &Lines = All[0].File->Shows.Lines;
  const Directive &Line = Lines[All[0].Within];
  // An include guard is the one condition that it may lie in, but not its own.
  const bool IsUnconditional =
      Line.After == TopLevel ||
      (Line.After == 0 && All[0].Within > 1 && isHeader(All[0].File->Path));
  return IsUnconditional && getToken(Line.Text).second.trim() == Name &&
         isOnlyTested(Name) && !is_contained(How.Withheld, Name);
}

/// Code under `#ifdef USE_CUDA` is the code that we are here for.
std::vector<std::string> Guesser::namedSwitches() {
  std::set<std::string> Names;
  for (const Source *Read : File.Reads.Files)
    Names.insert(Read->Shows.TestedSwitches.begin(),
                 Read->Shows.TestedSwitches.end());
  for (const Source *Read : File.Reads.Files)
    for (const std::string &Name : Read->Shows.DefinedSwitches)
      if (!all_of(definitionsOf(Name), isForEditors))
        Names.erase(Name);
  std::vector<std::string> Free;
  copy_if(Names, std::back_inserter(Free),
          [&](StringRef Name) { return !isGiven(File.Given, Name); });
  return Free;
}

Setting Guesser::after(Setting How, ArrayRef<Move> Moves) const {
  for (const Move &Each : Moves) {
    if (Each.Withholds) {
      How.Withheld.push_back(Each.Name.str());
      continue;
    }
    if (std::optional<Language> Lang = languageDefining(Each.Name)) {
      How.Lang = *Lang;
      continue;
    }
    erase_if(How.Macros, [&](StringRef Macro) {
      return Macro.split('=').first == Each.Name;
    });
    if (Each.Value)
      How.Macros.push_back(Each.Name.str() +
                           (Each.Value == "1" ? "" : "=" + *Each.Value));
  }
  sort(How.Macros);
  return How;
}

/// The values that are worth a try for the name at \p I of a condition: those
/// on either side of what it is compared with.
static std::vector<std::string> comparedValues(ArrayRef<RawToken> Words,
                                               size_t I) {
  auto Compares = [&](size_t At) {
    return is_contained({"==", "!=", "<", "<=", ">", ">="}, Words[At].Text);
  };
  const RawToken *Other = nullptr;
  if (I + 2 < Words.size() && Compares(I + 1))
    Other = &Words[I + 2];
  else if (I > 2 && Compares(I - 1) && !Words[I - 2].IsName)
    Other = &Words[I - 2];
  int32_t Number = 0;
  if (Other && to_integer(Other->Text.rtrim("uUlL"), Number))
    return {itostr(Number), itostr(Number + 1L), itostr(Number - 1L)};
  if (Other && Other->IsName)
    return {Other->Text.str()};
  return {};
}

/// Adds what may change whether the branch at \p Place is taken.
void Guesser::addMoves(Spot Place, const Setting &From,
                       std::vector<Move> &Moves,
                       SetVector<const Directive *> &Visited) {
  const Directives &Lines = Place.File->Shows.Lines;
  for (Branch Each = Place.Within;
       Each != TopLevel && Visited.size() < MaxConditions &&
       Visited.insert(&Lines[Each]);
       Each = Lines[Each].Previous) {
    const Directive &Line = Lines[Each];
    std::vector<RawToken> Words = tokenize(Line.Text);
    for (size_t I = Line.Kind == Directive::Define ? 2 : 1; I < Words.size();
         ++I) {
      StringRef Name = Words[I].Text;
      if (!Words[I].IsName || Name == "defined")
        continue;
      if (languageDefining(Name)) {
        if (From.Lang == Language::Cxx || From.Lang == Language::Cuda)
          Moves.push_back({Name, "1"});
      } else if (isFree(Name)) {
        std::vector<std::string> Values = comparedValues(Words, I);
        // A value made up for a size would be false evidence.
        if (Values.empty() && isOnlyTested(Name))
          Values = {"1", "0"};
        for (std::string &Value : Values)
          Moves.push_back({Name, std::move(Value)});
        if (is_contained(From.Macros, Name))
          Moves.push_back({Name, std::nullopt});
      } else if (isHandSwitch(Name, From)) {
        Moves.push_back({Name, std::nullopt, /*Withholds=*/true});
      } else {
        // The project derives it: from its value, and from where it stands.
        for (Spot Definition : definitionsOf(Name)) {
          addMoves(Definition, From, Moves, Visited);
          const Directives &There = Definition.File->Shows.Lines;
          for (Branch Around = There[Definition.Within].After;
               Around != TopLevel; Around = There[Around].Parent)
            addMoves({Definition.File, Around}, From, Moves, Visited);
        }
      }
    }
  }
}

/// Tries each move, then all names at once, then each pair.
std::optional<Setting> Guesser::pass(Spot Obstacle, const Setting &From,
                                     bool ForHip) {
  std::vector<Move> Moves;
  SetVector<const Directive *> Visited;
  addMoves(Obstacle, From, Moves, Visited);
  // Where either compiler will do, a later branch may ask for CUDA's.
  std::stable_partition(Moves.begin(), Moves.end(), [&](const Move &Each) {
    return ForHip || languageDefining(Each.Name) != Language::Hip;
  });
  Moves.resize(std::min(Moves.size(), MaxMoves));
  std::vector<std::vector<Move>> Trials;
  for (const Move &Each : Moves)
    Trials.push_back({Each});
  for (auto [I, First] : enumerate(Moves))
    for (const Move &Second : drop_begin(Moves, I + 1))
      if (First.Name != Second.Name)
        Trials.push_back({First, Second});
  // Of a name's moves the last is applied last, and the first is the likeliest.
  Trials.emplace(Trials.begin() + Moves.size(), Moves.rbegin(), Moves.rend());

  unsigned Errors = viewOf(From).errors();
  for (const std::vector<Move> &Each : Trials) {
    if (Views.size() >= MaxViews)
      break;
    Setting Tried = after(From, Each);
    if (viewOf(Tried).holds(Obstacle) && viewOf(Tried).errors() <= Errors)
      return Tried;
  }
  return std::nullopt;
}

std::optional<Setting> Guesser::show(const CopyCall &Call, Setting From) {
  for (unsigned Left = MaxNesting; Left; --Left) {
    std::optional<Spot> Obstacle = viewOf(From).obstacle(Spot::of(Call));
    std::optional<Setting> Next =
        Obstacle ? pass(*Obstacle, From, Call.IsHip) : std::nullopt;
    if (!Next)
      break;
    From = std::move(*Next);
  }
  From.Lang = chooseLanguage(File, From, Tools);
  bool HasHeaders = From.Lang == Language::Hip ? !Tools.HipInclude.empty()
                                               : Tools.Cuda && !Call.IsHip;
  if (HasHeaders && viewOf(From).holds(Call))
    return From;
  return std::nullopt;
}

static bool namesGpu(StringRef Macro) {
  return Macro.contains_insensitive("cuda") ||
         Macro.contains_insensitive("gpu");
}

Setting Guesser::first() {
  Setting How{File.Lang, {}};
  if (!File.MayGuess)
    return How;
  if (File.Lang != Language::Hip)
    How.Macros = namedSwitches();
  for (const std::string &Name : std::vector(How.Macros)) {
    Setting Without = after(How, Move{Name, std::nullopt});
    BitVector With = shownBy(How), Else = shownBy(Without);
    bool Hides = Else.test(With) && Else.count() >= With.count();
    if (Hides ||
        (viewOf(Without).errors() < viewOf(How).errors() && !With.test(Else)))
      How = std::move(Without);
  }

  // Other switches for CUDA are known by the calls that they show.
  for (const CopyCall &Call : File.Calls) {
    if (Call.In != &File.source() || Spot::of(Call).Within == TopLevel ||
        viewOf(How).holds(Call))
      continue;
    std::optional<Setting> Wider = show(Call, How);
    if (Wider && Wider->Lang == How.Lang && Wider->Withheld.empty() &&
        !shownBy(How).test(shownBy(*Wider)) &&
        (shownBy(How).none() || all_of(Wider->Macros, namesGpu)))
      How = std::move(*Wider);
  }
  return How;
}

std::optional<Setting> Guesser::displaced(const Setting &How) {
  Setting Plain = How;
  erase_if(Plain.Macros, [](StringRef Macro) {
    return !namesGpu(Macro) && !switchesCudaOn(Macro);
  });
  if (Plain.Macros == How.Macros ||
      viewOf(Plain).errors() > viewOf(How).errors())
    return std::nullopt;
  for (size_t Index : seq(File.source().Shows.Lines.all().size())) {
    Spot Place{&File.source(), Branch(Index)};
    if (viewOf(Plain).holds(Place) && !viewOf(How).holds(Place))
      return Plain;
  }
  return std::nullopt;
}

Setting Guesser::modest(Setting How) {
  unsigned Shown = shownBy(How).count();
  for (StringRef Macro : std::vector(How.Macros)) {
    Setting Without = after(How, Move{Macro.split('=').first, std::nullopt});
    if (!switchesCudaOn(Macro) || 2 * shownBy(Without).count() >= Shown)
      How = std::move(Without);
  }
  return How;
}

} // namespace cudatidy
