#include "editors/Recover.h"
#include "ir/Serialize.h"
#include "parse/Parse.h"
#include "project/Guess.h"
#include "run/Parsing.h"
#include "support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include <mutex>

using namespace llvm;

namespace cudatidy {
namespace {

struct OpenFile {
  std::shared_ptr<Description> Known;
  bool PreambleHasErrors = false;
  /// Whether the text had errors when it was last as on disk. Those that come
  /// and go as the user types are not worth a second parse.
  bool SavedHasErrors = true;
  /// The way to parse it that has given the fewest errors.
  std::optional<Job> Best;
};

std::mutex Lock;
StringMap<OpenFile> Files;

/// Kept in the command's cache, so that it is seldom made.
Product preludeFor(const Prelude &Start) {
  static std::mutex Making;
  static StringMap<Product> Made;
  std::lock_guard Hold(Making);
  std::string Key = cacheKeyOf(Start);
  auto [Entry, IsNew] = Made.try_emplace(Key);
  if (!IsNew || (Start.Headers.empty() && Start.Extras.empty()))
    return Entry->second;
  Cache Store(Cache::defaultFolder(), Options().CacheBytes);
  if (std::optional<Product> Found = Store.find(Key))
    return Entry->second = std::move(*Found);
  auto Sealed = std::make_shared<std::string>(precompile(Start, Memory::Free));
  if (!Sealed->empty())
    Store.store(Key, *Sealed);
  Entry->second = Product::open(*Sealed).value_or(Product());
  Entry->second.Owner = Sealed;
  return Entry->second;
}

Parsed parse(const Job &Work, StringRef Text) {
  std::vector<Dependency> Unused;
  return parseWithClang(Work, preludeFor(Work.Start).Bytes, Unused, Text);
}

/// Tries other ways while errors suggest them, as the command does.
std::pair<Job, Parsed> tryWays(const Project &Sources, const Unit &File,
                               function_ref<Parsed(const Job &)> Parse) {
  const Setting How = Guesser(File, Sources.Tools).first();
  std::optional<std::pair<Job, Parsed>> Best;
  for (std::optional<Job> Next = Sources.jobFor(File, How); Next;) {
    Job Tried = std::move(*Next);
    Parsed Result = Parse(Tried);
    Next = Sources.retry(File, How, Tried, Result);
    if (!Best ||
        (Result.hasModule() && Result.ErrorCount < Best->second.ErrorCount))
      Best.emplace(std::move(Tried), std::move(Result));
  }
  return std::move(Best).value_or(std::pair<Job, Parsed>());
}

Parsed parseBest(OpenFile &File, StringRef Text) {
  if (File.Best)
    return parse(*File.Best, Text);
  auto [Work, Result] =
      tryWays(File.Known->Sources, File.Known->File,
              [&](const Job &Tried) { return parse(Tried, Text); });
  File.Best = std::move(Work);
  return std::move(Result);
}

Lowered recover(const std::string &Path, OpenFile File, StringRef Text) {
  Parsed Result = parseBest(File, Text);
  if (std::lock_guard Hold(Lock); Files[Path].Known == File.Known)
    Files[Path].Best = File.Best;
  if (!Result.hasModule())
    return {nullptr, true, {}};
  const bool MayHideErrors = Result.ExcusedErrors || File.Best->BothTargets;
  if (Result.ErrorCount || !Result.Missing.empty() || MayHideErrors)
    Result.UserFiles.clear();
  return {cantFail(ir::deserialize(Result.Module, Result.Owner)),
          Result.ErrorCount > 0, std::move(Result.UserFiles)};
}

} // namespace

Parsed cachedParse(const Project &Sources, const Unit &File, Cache &Store) {
  return tryWays(Sources, File,
                 [&](const Job &Work) {
                   return Parsed::from(Store.find(cacheKeyOf(Work)))
                       .value_or(Parsed());
                 })
      .second;
}

Parsed parseSaved(const Project &Sources, const Unit &File, Cache &Store) {
  return tryWays(Sources, File,
                 [&](const Job &Work) {
                   if (std::optional<Parsed> Known =
                           Parsed::from(Store.find(cacheKeyOf(Work))))
                     return std::move(*Known);
                   Product Start = preludeFor(Work.Start);
                   Parsed Result =
                       parseWithClang(Work, Start.Bytes, Start.Needs);
                   if (Result.hasModule())
                     Store.store(cacheKeyOf(Work), Result.seal(Start.Needs));
                   return Result;
                 })
      .second;
}

void noteDescription(StringRef Path, std::shared_ptr<Description> Known) {
  std::lock_guard Hold(Lock);
  Files[Path].Known = std::move(Known);
  Files[Path].Best.reset();
}

void notePreamble(StringRef Path, bool HasErrors) {
  std::lock_guard Hold(Lock);
  Files[Path].PreambleHasErrors = HasErrors;
}

unique_function<Lowered()> planRecovery(clang::ASTContext &Context) {
  const clang::SourceManager &Sources = Context.getSourceManager();
  clang::FileID Main = Sources.getMainFileID();
  SmallString<256> Name(Sources.getFileEntryRefForID(Main)->getName());
  Sources.getFileManager().makeAbsolutePath(Name);
  const std::string Path = absolutePath(Name);
  const StringRef Text = Sources.getBufferData(Main);
  const bool HasErrors = Context.getDiagnostics().hasErrorOccurred();
  auto Saved = MemoryBuffer::getFile(Path);

  std::unique_lock Hold(Lock);
  if (Saved && (*Saved)->getBuffer() == Text)
    Files[Path].SavedHasErrors = HasErrors;
  OpenFile File = Files[Path];
  Hold.unlock();
  if (!File.Known ||
      !(File.PreambleHasErrors || (HasErrors && File.SavedHasErrors)))
    return {};
  return [Path, File, Text = Text.str()] { return recover(Path, File, Text); };
}

} // namespace cudatidy
