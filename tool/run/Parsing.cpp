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

static std::string keyOf(const Prelude &Start) {
  return pack(StringRef(build::PreludeSources), clangVersion(), Start);
}

static std::string keyOf(const Job &Work) {
  return pack(StringRef(build::ModuleSources), clangVersion(), Work);
}

void Parsing::precompileFor(ArrayRef<const Job *> Jobs) {
  std::map<std::string, std::vector<const Prelude *>> Users;
  for (const Job *Work : Jobs)
    if (!Work->Start.Headers.empty() || !Work->Start.Extras.empty())
      Users[keyOf(Work->Start)].push_back(&Work->Start);

  std::vector<const Prelude *> Wanted;
  for (const auto &[Key, All] : Users) {
    if (Preludes.contains(Key))
      continue;
    if (std::optional<Product> Found = Store.find(Key))
      Preludes[Key] = std::move(*Found);
    else if (All.size() > 1 || Store.canStore())
      Wanted.push_back(All.front());
  }
  runIsolated(
      Wanted.size(), Asked.Allowed,
      [&](size_t I) {
        Stopwatch Cost(Asked.Profile, "precompile a prelude");
        std::vector<Dependency> Needs;
        std::string Bytes = precompile(*Wanted[I], Needs);
        return Product::seal(std::move(Bytes), Needs);
      },
      [&](size_t I, Expected<std::string> Sealed) {
        // Without it each file parses the prelude, and reports what is wrong.
        Product &Made = Preludes[keyOf(*Wanted[I])];
        if (!Sealed)
          return consumeError(Sealed.takeError());
        Product Fresh = Product::open(*Sealed).value_or(Product());
        if (Fresh.Bytes.empty())
          return;
        Store.store(keyOf(*Wanted[I]), *Sealed);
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

std::vector<Shelved> Parsing::run(ArrayRef<Job> Jobs) {
  std::vector<Shelved> Results(Jobs.size());
  std::vector<const Job *> Misses;
  for (auto [Work, Result] : zip(Jobs, Results))
    if (std::optional<Parsed> Found = parsedFrom(Store.find(keyOf(Work))))
      Result = shelve(std::move(*Found));
    else
      Misses.push_back(&Work);
  CacheHits += Jobs.size() - Misses.size();
  Parses += Misses.size();
  if (Asked.Shortcuts)
    precompileFor(Misses);

  size_t Finished = 0;
  runIsolated(
      Misses.size(), Asked.Allowed,
      [&](size_t I) {
        Stopwatch Cost(Asked.Profile,
                       "parse " + displayPath(Misses[I]->Path) +
                           (Misses[I]->Architecture ? " for the device" : ""));
        Product Start = Preludes.lookup(keyOf(Misses[I]->Start));
        Parsed Result = runFrontEnd(*Misses[I], Start.Bytes, Start.Needs);
        return Product::seal(pack(Result), Start.Needs);
      },
      [&](size_t I, Expected<std::string> Sealed) {
        if (Asked.ShowProgress)
          errs() << "\rparsed " << ++Finished << " of " << Misses.size()
                 << "\033[K";
        Shelved &Result = Results[Misses[I] - Jobs.data()];
        Result = shelve(
            Sealed
                ? parsedFrom(Product::open(*Sealed))
                      .value_or(failedParse("the parser's answer was cut off"))
                : failedParse("the parser " + toString(Sealed.takeError())));
        if (Result.hasModule())
          Store.store(keyOf(*Misses[I]), *Sealed);
      });
  if (Finished)
    errs() << "\r\033[K";
  return Results;
}

} // namespace cudatidy
