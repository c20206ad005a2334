#include "project/Links.h"
#include "project/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include <unordered_map>

using namespace llvm;

namespace cudatidy {

std::vector<size_t> linkUnits(ArrayRef<const Closure *> Units) {
  MapVector<const Source *, std::vector<unsigned>> Readers;
  for (auto [Index, Unit] : enumerate(Units))
    for (const Source *File : Unit->Files)
      Readers[File].push_back(Index);

  std::unordered_map<uint64_t, std::vector<const Source *>> Definers;
  for (const Source *File : make_first_range(Readers)) {
    for (uint64_t Name : File->Shows.Defines)
      Definers[Name].push_back(File);
    if (!isHeader(File->Path))
      for (uint64_t Name : File->Shows.DefinesInline)
        Definers[Name].push_back(File);
  }

  // A tree may hold many programs with the same names, and the linker never
  // takes a definition from one for another.
  DenseSet<const Source *> OfProgramsOnly;
  for (const auto &[File, All] : Readers)
    if (all_of(All, [&](unsigned Reader) {
          return Units[Reader]->Files[0]->Shows.Features & AlwaysDefinesMain;
        }))
      OfProgramsOnly.insert(File);

  IntEqClasses Classes(Units.size());
  DenseSet<const Source *> Joined;
  // Joins the units that read a file, and returns one of them.
  auto ReaderOf = [&](const Source *File) {
    const std::vector<unsigned> &All = Readers.find(File)->second;
    if (Joined.insert(File).second)
      for (unsigned Reader : All)
        Classes.join(All[0], Reader);
    return All[0];
  };
  for (const Source *File : make_first_range(Readers))
    for (uint64_t Name : File->Shows.Declares) {
      auto Found = Definers.find(Name);
      if (Found == Definers.end())
        continue;
      for (const Source *Definer : Found->second)
        if (Definer != File && !(OfProgramsOnly.contains(File) &&
                                 OfProgramsOnly.contains(Definer)))
          Classes.join(ReaderOf(File), ReaderOf(Definer));
    }

  std::vector<size_t> Leaders(Units.size());
  for (size_t I = 0; I < Units.size(); ++I)
    Leaders[I] = Classes.findLeader(I);
  return Leaders;
}

} // namespace cudatidy
