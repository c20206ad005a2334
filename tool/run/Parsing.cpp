#include "run/Parsing.h"
#include "parse/Fortran.h"
#include "parse/Parse.h"
#include "support/Build.h"
#include "support/Pack.h"
#include "support/Paths.h"
#include "support/Stopwatch.h"
#include <map>

using namespace llvm;

namespace cudatidy {

static Parsed failedParse(const Twine &Cause) {
  Parsed Result;
  Result.Errors.push_back({"", 0, 0, Cause.str()});
  return Result;
}

/// Runs in a worker.
static Parsed runFrontEnd(const Job &Work, StringRef Precompiled,
                          std::vector<Dependency> &Needs) {
  if (Work.Start.Lang == Language::Fortran)
    return parseWithFlang(Work, Needs);
  return parseWithClang(Work, Precompiled, Needs);
}

std::string cacheKeyOf(const Prelude &Start) {
  return pack(StringRef(build::PreludeSources), clangVersion(), Start);
}

std::string cacheKeyOf(const Job &Work) {
  return pack(StringRef(build::ModuleSources), clangVersion(), Work);
}

/// \p Work with only so many extras in its prelude. It includes the rest
/// itself.
static Job withShorterPrelude(Job Work, size_t Extras) {
  for (; Work.Start.Extras.size() > Extras; Work.Start.Extras.pop_back())
    Work.Arguments.insert(Work.Arguments.begin(),
                          {"-include", Work.Start.Extras.back()});
  return Work;
}

/// Precompiling takes as long as two or three parses of the same text. For one
/// file that is being edited, it is the next runs that gain.
bool Parsing::pays(const Prelude &Start, unsigned Users) {
  const bool IsEditing = Parses + CacheHits <= 2 && Store.canStore();
  return IsEditing || Users > (Start.Extras.size() > 1 ? 2 : 1);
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
      else if (pays(All[0]->Start, Demand[Key] += All.size()))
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
        std::vector<Dependency> Needs;
        std::string Bytes = precompile(Wanted[I], Needs);
        return Product::seal(std::move(Bytes), Needs);
      },
      [&](size_t I, Expected<std::string> Sealed) {
        // Without it each file parses the prelude, and reports what is wrong.
        Product &Made = Preludes[cacheKeyOf(Wanted[I])];
        if (!Sealed)
          return consumeError(Sealed.takeError());
        Product Fresh = Product::open(*Sealed).value_or(Product());
        if (Fresh.Bytes.empty())
          return;
        Store.store(cacheKeyOf(Wanted[I]), *Sealed);
        // Mapped from a file, it costs a worker only the pages that it reads.
        if (auto Mapped = expectedToOptional(Room.get(Room.put(Fresh.Bytes))))
          Made = {(*Mapped)->getBuffer(), std::move(Fresh.Needs),
                  std::move(*Mapped)};
      });
}

static std::optional<Parsed> parsedFrom(const std::optional<Product> &Made) {
  return Made ? unpack<Parsed>(Made->Bytes) : std::nullopt;
}

Shelved Parsing::shelve(Parsed Result) {
  std::string Module = std::exchange(Result.Module, {});
  return {std::move(Result), Room.put(Module), hashOf(Module)};
}

bool Parsing::isCached(const Job &Work) {
  return Store.find(cacheKeyOf(Work)).has_value();
}

std::vector<Shelved> Parsing::run(ArrayRef<Job> Jobs) {
  std::vector<Shelved> Results(Jobs.size());
  std::vector<const Job *> Misses;
  for (auto [Work, Result] : zip(Jobs, Results))
    if (std::optional<Parsed> Found = parsedFrom(Store.find(cacheKeyOf(Work))))
      Result = shelve(std::move(*Found));
    else
      Misses.push_back(&Work);
  CacheHits += Jobs.size() - Misses.size();
  Parses += Misses.size();
  std::vector<Job> Plans;
  append_range(Plans, make_pointee_range(Misses));
  if (Asked.Shortcuts)
    precompileFor(Plans);

  runIsolated(
      Misses.size(), Asked.Allowed,
      Progress(Asked.Shows, "parsing", Misses.size(),
               [&](size_t I) { return displayPath(Misses[I]->Path); }),
      [&](size_t I) {
        Stopwatch Cost(Asked.Profile,
                       "parse " + displayPath(Misses[I]->Path) +
                           (Misses[I]->Architecture ? " for the device" : ""));
        Product Start = Preludes.lookup(cacheKeyOf(Plans[I].Start));
        Parsed Result = runFrontEnd(Plans[I], Start.Bytes, Start.Needs);
        return Product::seal(pack(Result), Start.Needs);
      },
      [&](size_t I, Expected<std::string> Sealed) {
        Shelved &Result = Results[Misses[I] - Jobs.data()];
        Result = shelve(
            Sealed
                ? parsedFrom(Product::open(*Sealed))
                      .value_or(failedParse("the parser's answer was cut off"))
                : failedParse("the parser " + toString(Sealed.takeError())));
        if (Result.hasModule())
          Store.store(cacheKeyOf(*Misses[I]), *Sealed);
      });
  return Results;
}

} // namespace cudatidy
