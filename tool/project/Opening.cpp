#include "project/Opening.h"
#include "support/Pack.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Libraries whose headers need no other to come first, with rough costs.
constexpr std::pair<StringLiteral, unsigned> Libraries[] = {
    {"opencv2/", 120},   {"gtest/", 100},  {"gmock/", 100},
    {"boost/", 60},      {"Eigen/", 100},  {"thrust/", 60},
    {"cub/", 500},       {"cuda/", 30},    {"cooperative_", 200},
    {"cublas", 30},      {"cusolver", 40}, {"cusparse", 30},
    {"cuda_fp16.h", 20}, {"cuda.h", 10},   {"cuda_runtime", 10}};
constexpr StringLiteral LargeStandardHeaders =
    "chrono complex filesystem functional future mutex random regex thread "
    "unordered_map";
constexpr unsigned LargeCost = 30, LeastCost = 5, WordsPerCost = 50;
constexpr unsigned MaxDepth = 100;

bool mayConfigureLibrary(StringRef Macro) {
  static constexpr StringLiteral Beginnings =
      "__ CUDA_API_ CUDA_ENABLE_ CUDA_FORCE_ CV_ OPENCV_ BOOST_ GTEST_ EIGEN_";
  return configuresLibraries(Macro) ||
         any_of(split(Beginnings, ' '),
                [&](StringRef Each) { return Macro.starts_with(Each); });
}

/// In an #include line of either sort.
bool canBeSpelled(StringRef Name) {
  return Name.find_first_of("\">\r\n") == StringRef::npos;
}

StringRef macroOf(const Directive &Line) {
  return getToken(getToken(Line.Text).second, " (").first;
}

/// Whether `#ifndef A` and `#define A` enclose all of the file.
bool hasGuardMacro(const Scan &File) {
  ArrayRef<Directive> All = File.Lines.all().drop_while(
      [](const Directive &Each) { return Each.Kind == Directive::Once; });
  if (All.size() < 3 || All[1].Kind != Directive::Define)
    return false;
  const std::string Name = macroOf(All[1]).str();
  return is_contained({"ifndef " + Name, "if !defined(" + Name + ")"},
                      All[0].Text) &&
         none_of(All.drop_front().drop_back(),
                 [](const Directive &Each) {
                   return Each.After == TopLevel ||
                          (Each.Kind == Directive::Else &&
                           Each.Parent == TopLevel);
                 }) &&
         All[1].Line < File.FirstCodeLine &&
         File.LastCodeLine < All.back().Line;
}

class Walker {
public:
  Walker(const Closure &Reads, Language Lang)
      : Reads(Reads), MayReorder(Lang != Language::C),
        Visited(Reads.Files.size()), Open(Reads.Files.size()) {}

  /// \p Leads says that only headers have come so far, and whether that holds
  /// at the end is returned.
  bool walk(unsigned Number, bool Leads, unsigned Depth = 0) {
    const Scan &File = Reads.Files[Number]->Shows;
    ArrayRef<Directive> Lines = File.Lines.all();
    const bool HasGuard = hasGuardMacro(File);
    const Branch Guard = HasGuard ? Lines[0].Kind == Directive::Once : TopLevel;
    Visited[Number] = Open[Number] = true;
    // A header that this one leads back to would now be read in another order.
    const bool CanComeFirst = Leads && !reachesOpen(Number);
    const bool IsGuarded =
        HasGuard || any_of(Lines, [](const Directive &Each) {
          return Each.Kind == Directive::Once && Each.After == TopLevel;
        });
    bool IsAtTop = CanComeFirst;
    for (auto [Index, Line] : enumerate(Lines)) {
      const bool IsSure = Line.After == TopLevel || Line.After == Guard;
      const bool IsOfGuard =
          HasGuard && (Index <= size_t(Guard) + 1 || Index + 1 == Lines.size());
      IsAtTop &= Line.Line < File.FirstCodeLine;
      if (Line.Kind == Directive::Include && IsSure) {
        IsAtTop = include(Number, Line, IsAtTop, Depth);
      } else if (!IsOfGuard && Line.Kind != Directive::Once) {
        IsAtTop = false;
        IsConfigured |= Line.Kind == Directive::Define &&
                        mayConfigureLibrary(macroOf(Line));
      }
    }
    Open[Number] = false;
    if (IsAtTop && File.LastCodeLine == 0)
      return true;
    if (!Number || !CanComeFirst || !canBeSpelled(Reads.Files[Number]->Path))
      return false;
    addOwn(Number, IsGuarded ? OpeningHeader::Own : OpeningHeader::Unguarded);
    return true;
  }

  std::vector<OpeningHeader> Found;

private:
  ArrayRef<Closure::Edge> edgesFrom(unsigned Number) const {
    auto Before = [&](unsigned Limit) {
      return partition_point(
                 Reads.Edges,
                 [&](const Closure::Edge &Each) { return Each.From < Limit; }) -
             Reads.Edges.begin();
    };
    return ArrayRef(Reads.Edges)
        .take_front(Before(Number + 1))
        .drop_front(Before(Number));
  }

  SetVector<unsigned> reachedFrom(unsigned Number) const {
    SetVector<unsigned> All;
    All.insert(Number);
    for (size_t Next = 0; Next < All.size(); ++Next)
      for (const Closure::Edge &Each : edgesFrom(All[Next]))
        All.insert(Each.To);
    return All;
  }

  bool reachesOpen(unsigned Number) const {
    return any_of(drop_begin(reachedFrom(Number)),
                  [&](unsigned Each) { return Open[Each]; });
  }

  void addOwn(unsigned Number, OpeningHeader::KindType Kind) {
    OpeningHeader New{Reads.Files[Number]->Path, Kind, LeastCost};
    for (unsigned Each : reachedFrom(Number)) {
      New.Reads = hashOf(pack(New.Reads, Reads.Files[Each]->Path));
      New.Cost += Reads.Files[Each]->Shows.Words.size() / WordsPerCost;
    }
    Found.push_back(std::move(New));
  }

  /// 0 if the header must stay in its place.
  unsigned costIfMovable(StringRef Name) const {
    if (!MayReorder || !Reads.SystemHeaders.contains(Name))
      return 0;
    if (Name.find_first_of("./") == StringRef::npos)
      return is_contained(split(LargeStandardHeaders, ' '), Name) ? LargeCost
                                                                  : LeastCost;
    for (auto [Beginning, Cost] : Libraries)
      if (Name.starts_with(Beginning) && !IsConfigured)
        return Cost;
    return 0;
  }

  bool include(unsigned From, const Directive &Line, bool Leads,
               unsigned Depth) {
    for (const Closure::Edge &Each : edgesFrom(From))
      if (Each.Line == Line.Line)
        return Visited[Each.To] ? Leads && Shared.contains(Each.To)
                                : enter(Each.To, Leads, Depth);
    ArrayRef<Scan::Include> All = Reads.Files[From]->Shows.Includes;
    const Scan::Include *Wanted = find_if(
        All, [&](const Scan::Include &Each) { return Each.Line == Line.Line; });
    if (Wanted == All.end() || StringRef(Line.Text).starts_with("include_") ||
        !canBeSpelled(Wanted->Name))
      return false;
    const unsigned Cost = costIfMovable(Wanted->Name);
    if ((Cost || Leads) && Named.insert(Wanted->Name).second)
      Found.push_back({Wanted->Name,
                       Cost ? OpeningHeader::Movable : OpeningHeader::Foreign,
                       std::max(Cost, LeastCost)});
    return Leads;
  }

  bool enter(unsigned Number, bool Leads, unsigned Depth) {
    const bool Goes = Depth < MaxDepth && walk(Number, Leads, Depth + 1);
    // What a header has included is spent, if the header is.
    if (Goes)
      Shared.insert_range(reachedFrom(Number));
    return Goes;
  }

  const Closure &Reads;
  const bool MayReorder;
  /// A macro has been defined that a library may read.
  bool IsConfigured = false;
  std::vector<bool> Visited, Open;
  DenseSet<unsigned> Shared;
  StringSet<> Named;
};

} // namespace

std::vector<OpeningHeader> openingOf(const Closure &Reads, Language Lang) {
  // What a flag includes may define anything.
  if (any_of(Reads.Edges, [](const Closure::Edge &Each) { return !Each.Line; }))
    return {};
  Walker Headers(Reads, Lang);
  Headers.walk(0, /*Leads=*/true);
  return std::move(Headers.Found);
}

} // namespace cudatidy
