#include "project/Neighbours.h"
#include "support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

/// In a tree with more files and folders, only a part around the file is read.
static constexpr size_t MaxAreaEntries = 3000;
/// A name that more sources define or use says nothing of any one.
static constexpr size_t MaxDefiners = 4, MaxUsers = 32;
/// A link counts for more if the other file calls CUDA itself, and for less
/// with each file that lies between.
static constexpr double CudaBonus = 4, StepLoss = 8;

static bool declares(const Unit &File, uint64_t Name) {
  return any_of(File.Reads.Files, [&](const Source *Read) {
    return binary_search(Read->Shows.Declares, Name);
  });
}

const Unit *NeighbourFinder::unitOf(const Input &File) {
  auto [Entry, IsNew] = Units.try_emplace(File.Path);
  if (IsNew)
    Entry->second = expectedToOptional(Sources.describe(File));
  return Entry->second ? &*Entry->second : nullptr;
}

const NeighbourFinder::Area &NeighbourFinder::areaAround(const Input &File) {
  static const Area Nothing;
  SmallVector<StringRef> Folders;
  for (StringRef Up = sys::path::parent_path(File.Path);
       !Up.empty() && isWithin(Up, File.Root); Up = sys::path::parent_path(Up))
    Folders.push_back(Up);
  for (StringRef Folder : reverse(Folders)) {
    auto [Entry, IsNew] = Areas.try_emplace(Folder);
    if (auto Inputs = IsNew ? expectedToOptional(findInputs(
                                  Folder.str(), Excluded, MaxAreaEntries))
                            : std::nullopt) {
      Area &Found = Entry->second.emplace();
      for (const Input &Each : *Inputs)
        if (!isHeader(Each.Path) && languageOf(Each.Path) != Language::Fortran)
          Found.Files.push_back(&Sources.source(Each.Path));
      for (const Source *Each : Found.Files)
        for (auto *Names : {&Each->Shows.Defines, &Each->Shows.DefinesInline})
          for (uint64_t Name : *Names)
            Found.Definers[Name].push_back(Each);
    }
    if (Entry->second)
      return *Entry->second;
  }
  return Nothing;
}

void NeighbourFinder::addLinks(const Unit &From, const Area &Around,
                               double Share, Weights &Links) {
  const Source &Own = From.source();
  auto Link = [&](ArrayRef<const Source *> Others) {
    for (const Source *Other : Others)
      Links[Other] += Share / double(Others.size()) *
                      (Other->Shows.Features & NamesApi ? CudaBonus : 1);
  };
  auto DefinersOf = [&](uint64_t Name) -> ArrayRef<const Source *> {
    auto Found = Around.Definers.find(Name);
    if (Found == Around.Definers.end() || Found->second.size() > MaxDefiners)
      return {};
    return Found->second;
  };
  for (uint64_t Name : Own.Shows.Words) {
    ArrayRef<const Source *> Definers = DefinersOf(Name);
    if (Definers.empty())
      continue;
    if (!is_contained(Definers, &Own)) {
      if (declares(From, Name))
        Link(Definers);
      continue;
    }
    SmallVector<const Source *> Users;
    copy_if(Around.Files, std::back_inserter(Users), [&](const Source *Other) {
      return Other != &Own && binary_search(Other->Shows.Words, Name);
    });
    if (Users.size() > MaxUsers)
      continue;
    erase_if(Users, [&](const Source *Other) {
      if (binary_search(Other->Shows.Declares, Name))
        return false;
      const Unit *User = declares(From, Name) || !is_contained(Definers, Other)
                             ? unitOf({Other->Path, From.File.Root, false})
                             : nullptr;
      return !User || !declares(*User, Name);
    });
    Link(Users);
  }
}

std::vector<const Unit *> NeighbourFinder::nearest(const Unit &File,
                                                   unsigned Count) {
  std::vector<const Unit *> Found;
  const Area &Around = areaAround(File.File);
  // No run on the whole tree would see an ignored file with the others.
  if (!is_contained(Around.Files, &File.source()))
    return Found;

  const bool HasMain = File.source().Shows.Features & AlwaysDefinesMain;
  std::vector<const Source *> Left = Around.Files;
  erase_if(Left, [&](const Source *Other) {
    return is_contained(File.Reads.Files, Other);
  });
  Weights Links;
  double Share = 1;
  addLinks(File, Around, Share, Links);
  while (Found.size() < Count && !Left.empty()) {
    auto Best = max_element(Left, [&](const Source *A, const Source *B) {
      return Links.lookup(A) < Links.lookup(B);
    });
    const Source *Next = *Best;
    Left.erase(Best);
    if (Links.lookup(Next) == 0)
      break;
    const bool IsProgram = Next->Shows.Features & AlwaysDefinesMain;
    const Unit *Other = HasMain && IsProgram
                            ? nullptr
                            : unitOf({Next->Path, File.File.Root, false});
    if (!Other || (File.Listed && !Other->Listed) ||
        is_contained(Other->Reads.Files, &File.source()))
      continue;
    Found.push_back(Other);
    addLinks(*Other, Around, Share /= StepLoss, Links);
  }
  return Found;
}

} // namespace cudatidy
