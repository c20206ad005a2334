#include "run/Parsing.h"
#include "parse/Parse.h"
#include "run/FamilyWorker.h"
#include "support/Build.h"
#include "support/Pack.h"
#include "support/Paths.h"
#include "support/Stopwatch.h"
#include "llvm/Support/Threading.h"
#include <map>

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral ThrustExtra = "cuda-tidy/thrust.h";

static Parsed failedParse(const Twine &Cause) {
  Parsed Result;
  Result.Errors.push_back({"", 0, 0, Cause.str()});
  return Result;
}

std::string cacheKeyOf(const Prelude &Start) {
  return pack(StringRef(build::PreludeSources), clangVersion(), Start);
}

std::string cacheKeyOf(const Job &Work) {
  return pack(StringRef(build::ModuleSources), clangVersion(), Work);
}

/// \p Work with only so many extras in its prelude. Of the rest, it includes
/// those that declare what the file does not ask for.
static Job withShorterPrelude(Job Work, size_t Extras) {
  for (; Work.Start.Extras.size() > Extras; Work.Start.Extras.pop_back())
    if (Work.Start.Extras.back() == ThrustExtra)
      Work.Extras.push_back(Work.Start.Extras.back());
  return Work;
}

/// Each core gets a few families, and an interrupt loses little.
size_t Parsing::familySize(size_t Jobs) const {
  constexpr size_t MostMembers = 64, FamiliesPerWorker = 2;
  const size_t Workers =
      hardware_concurrency(Asked.Allowed.Jobs).compute_thread_count();
  if (!Asked.Shortcuts)
    return 1;
  return Workers == 1 ? MostMembers
                      : std::min(MostMembers,
                                 divideCeil(Jobs, Workers * FamiliesPerWorker));
}

/// Precompiling takes as long as two or three parses of the same text, of which
/// a family makes one. If few files have changed, it is the next runs that
/// gain.
bool Parsing::pays(ArrayRef<Job *> Users, size_t Round) {
  const bool IsEditing = Parses <= 2 && Store.canStore();
  const Prelude &Start = Users[0]->Start;
  size_t Reads = 0;
  std::vector<Job> All;
  append_range(All, make_pointee_range(Users));
  for (const std::vector<size_t> &Alike : withSameFlags(All))
    Reads += divideCeil(Alike.size(), familySize(Round));
  // Headers, device sides and guesses come later, in families of their own.
  constexpr size_t FewFiles = 8;
  const bool MayHaveSequels = Parses == Round && (Start.Lang != Language::Cxx ||
                                                  Users.size() > FewFiles);
  const unsigned Asking = Demand[cacheKeyOf(Start)] +=
      MayHaveSequels ? Users.size() : Reads;
  return IsEditing || (Start.Extras.size() <= 1             ? Asking > 1
                       : Start.Extras.back() == ThrustExtra ? Users.size() > 3
                                                            : Reads > 2);
}

/// Gives each job the longest prelude that is at hand, or that pays.
std::vector<Prelude> Parsing::choosePreludes(MutableArrayRef<Job> Jobs) {
  std::vector<Prelude> Wanted;
  size_t Longest = 0;
  for (const Job &Work : Jobs)
    Longest = std::max(Longest, Work.Start.Extras.size());
  for (size_t Length = Longest + 1; Length--;) {
    std::map<std::string, std::vector<Job *>> Users;
    for (Job &Work : Jobs)
      if (Work.Start.Extras.size() == Length &&
          (Length || !Work.Start.Headers.empty()))
        Users[cacheKeyOf(Work.Start)].push_back(&Work);
    for (const auto &[Key, All] : Users) {
      if (Preludes.contains(Key))
        continue;
      if (std::optional<Product> Found = Store.find(Key))
        Preludes[Key] = std::move(*Found);
      else if (pays(All, Jobs.size()))
        Wanted.push_back(All[0]->Start);
      else if (Length > 1)
        for (Job *Work : All)
          *Work = withShorterPrelude(std::move(*Work), Length - 1);
    }
  }
  return Wanted;
}

void Parsing::precompileFor(MutableArrayRef<Job> Jobs) {
  const std::vector<Prelude> Wanted = choosePreludes(Jobs);
  runIsolated(
      Wanted.size(), Asked.Allowed,
      Progress(Asked.Shows, "precompiling", Wanted.size(),
               [](size_t) { return "the common headers"; }),
      [&](size_t I) {
        Stopwatch Cost(Asked.Profile, "precompile a prelude");
        std::string Sealed = precompile(Wanted[I], Memory::Leak);
        // The cache is quicker than the pipe.
        if (!Sealed.empty() && Store.tryStore(cacheKeyOf(Wanted[I]), Sealed))
          Sealed.clear();
        return Sealed;
      },
      [&](size_t I, Expected<std::string> Sealed) {
        // Without it each file parses the prelude, and reports what is wrong.
        Product &Made = Preludes[cacheKeyOf(Wanted[I])];
        if (!Sealed)
          return consumeError(Sealed.takeError());
        if (Sealed->empty()) {
          Made = Store.find(cacheKeyOf(Wanted[I])).value_or(Product());
          return;
        }
        Product Fresh = Product::open(*Sealed).value_or(Product());
        Store.store(cacheKeyOf(Wanted[I]), *Sealed);
        // Mapped from a file, it costs a worker only the pages that it reads.
        if (auto Mapped = expectedToOptional(Room.get(Room.put(Fresh.Bytes))))
          Made = {(*Mapped)->getBuffer(), std::move(Fresh.Needs),
                  std::move(*Mapped)};
      });
}

Shelved Parsing::shelve(Parsed Result) {
  const Shelf::Slot Moved = Room.put(std::exchange(Result.Module, {}));
  return {std::move(Result), Moved};
}

bool Parsing::isCached(const Job &Work) {
  return Store.find(cacheKeyOf(Work)).has_value();
}

/// The system's headers that \p Made holds, as an #include names them.
static StringSet<> headersIn(const Product &Made, const Prelude &Start) {
  StringSet<> Names;
  for (const Dependency &Need : Made.Needs)
    for (const std::string &Folder : Start.SystemFolders)
      if (StringRef Name = Need.Path; Need.State == Dependency::Read &&
                                      Name.consume_front(Folder) &&
                                      Name.consume_front("/"))
        Names.insert(Name);
  return Names;
}

std::vector<Family> Parsing::plan(ArrayRef<Job> Jobs) const {
  std::vector<Family> Families;
  for (const std::vector<size_t> &Numbers : withSameFlags(Jobs)) {
    const Prelude &Start = Jobs[Numbers[0]].Start;
    append_range(
        Families,
        familiesOf(Jobs, Numbers,
                   headersIn(Preludes.lookup(cacheKeyOf(Start)), Start),
                   familySize(Jobs.size())));
  }
  return Families;
}

std::vector<size_t> Parsing::runFamilies(
    ArrayRef<Job> Jobs, ArrayRef<Family> Families,
    function_ref<void(size_t, Expected<StringRef>)> Keep) const {
  Progress Meter(Asked.Shows, "parsing", Families.size(), [&](size_t I) {
    return displayPath(Jobs[Families[I].Members[0]].Path);
  });
  for (const Family &Each : Families)
    Meter.Sizes.push_back(Each.Members.size());
  std::vector<size_t> Left;
  runIsolated(
      Families.size(), Asked.Allowed, Meter,
      [&](size_t I) {
        const Prelude &Start = Jobs[Families[I].Members[0]].Start;
        return parseFamily(Families[I], Jobs,
                           Preludes.lookup(cacheKeyOf(Start)), Asked);
      },
      [&](size_t I, Expected<std::string> Output) {
        ArrayRef<size_t> Members = Families[I].Members;
        if (!Output && Members.size() == 1)
          return Keep(Members[0], Output.takeError());
        const std::string Whole =
            expectedToOptional(std::move(Output)).value_or("");
        std::map<size_t, StringRef> Answers = answersIn(Whole);
        for (size_t Number : Members)
          if (Members.size() == 1 || Answers.count(Number))
            Keep(Number, Answers[Number]);
          else
            Left.push_back(Number);
      });
  return Left;
}

std::vector<Shelved> Parsing::run(ArrayRef<Job> Jobs) {
  std::vector<Shelved> Results(Jobs.size());
  std::vector<const Job *> Misses;
  for (auto [Work, Result] : zip(Jobs, Results))
    if (std::optional<Parsed> Found =
            Parsed::from(Store.find(cacheKeyOf(Work))))
      Result = {std::move(*Found), std::nullopt};
    else
      Misses.push_back(&Work);
  CacheHits += Jobs.size() - Misses.size();
  Parses += Misses.size();
  std::vector<Job> Plans;
  append_range(Plans, make_pointee_range(Misses));
  if (Asked.Shortcuts)
    precompileFor(Plans);

  auto Keep = [&](size_t I, Expected<StringRef> Sealed) {
    Shelved &Result = Results[Misses[I] - Jobs.data()];
    Result = shelve(
        Sealed ? Parsed::from(Product::open(*Sealed))
                     .value_or(failedParse("the parser's answer was cut off"))
               : failedParse("the parser " + toString(Sealed.takeError())));
    if (Result.hasModule())
      Store.store(cacheKeyOf(*Misses[I]), *Sealed);
  };
  // What a family fails at is tried alone, which also finds whose fault it is.
  std::vector<Family> Alone;
  for (size_t Number : runFamilies(Plans, plan(Plans), Keep))
    Alone.push_back({{}, {Number}, {}});
  runFamilies(Plans, Alone, Keep);
  return Results;
}

} // namespace cudatidy
