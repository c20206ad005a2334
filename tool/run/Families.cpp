#include "run/Families.h"
#include "support/Pack.h"
#include "llvm/Support/MathExtras.h"
#include <map>

using namespace llvm;

namespace cudatidy {
namespace {

constexpr unsigned ExtraCost = 1000;

/// A job, and the headers that it has yet to be given.
struct Member {
  size_t Number;
  std::vector<OpeningHeader> Left;

  /// Those that may come next.
  std::vector<const OpeningHeader *> choices() const {
    std::vector<const OpeningHeader *> Found;
    for (const OpeningHeader &Each : Left)
      if (Found.empty() || Each.Kind == OpeningHeader::Movable)
        Found.push_back(&Each);
    return Found;
  }

  bool take(const OpeningHeader &Next) {
    for (const OpeningHeader *Each : choices())
      if (Each->key() == Next.key()) {
        Left.erase(Left.begin() + (Each - Left.data()));
        return true;
      }
    return false;
  }
};

/// The header that is best read next: one that all have, or else the one that
/// saves most. A split makes both sides read all that follows.
std::optional<OpeningHeader> mostShared(ArrayRef<Member> All) {
  std::map<OpeningHeader::Key, size_t> Users;
  for (const Member &Each : All)
    for (const OpeningHeader *Choice : Each.choices())
      ++Users[Choice->key()];
  const OpeningHeader *Best = nullptr;
  size_t MostSaved = 0;
  for (const Member &Each : All)
    for (const OpeningHeader *Choice : Each.choices()) {
      const size_t Count = Users[Choice->key()];
      if (Count > 1 && Count == All.size())
        return *Choice;
      if (size_t Saved = (Count - 1) * Choice->Cost; Saved > MostSaved) {
        MostSaved = Saved;
        Best = Choice;
      }
    }
  return Best ? std::optional(*Best) : std::nullopt;
}

Family grow(std::vector<Member> All) {
  Family Whole;
  while (std::optional<OpeningHeader> Next = mostShared(All)) {
    std::vector<Member> With, Without;
    for (Member &Each : All)
      (Each.take(*Next) ? With : Without).push_back(std::move(Each));
    if (Without.empty() && Whole.Branches.empty()) {
      Whole.Headers.push_back(*Next);
      All = std::move(With);
      continue;
    }
    Family &Branch = Whole.Branches.emplace_back(grow(std::move(With)));
    Branch.Headers.insert(Branch.Headers.begin(), *Next);
    All = std::move(Without);
  }
  if (All.size() == 1 && Whole.Branches.empty())
    return {{}, {All[0].Number}, {}};
  for (const Member &Each : All)
    Whole.Branches.push_back({{}, {Each.Number}, {}});
  for (const Family &Branch : Whole.Branches)
    append_range(Whole.Members, Branch.Members);
  return Whole;
}

} // namespace

std::vector<std::vector<size_t>> withSameFlags(ArrayRef<Job> Jobs) {
  std::vector<std::vector<size_t>> Sets;
  StringMap<size_t> SetOf;
  for (auto [Number, Work] : enumerate(Jobs)) {
    const std::string Key =
        Work.Start.Lang == Language::Fortran
            ? pack(Number)
            : pack(Work.Start, Work.Arguments, Work.Withheld, Work.Architecture,
                   Work.BothTargets);
    auto [Entry, IsNew] = SetOf.try_emplace(Key, Sets.size());
    (IsNew ? Sets.emplace_back() : Sets[Entry->second]).push_back(Number);
  }
  return Sets;
}

std::vector<Family> familiesOf(ArrayRef<Job> Jobs, ArrayRef<size_t> Numbers,
                               const StringSet<> &Had, size_t MaxMembers) {
  if (Numbers.size() == 1)
    return {{{}, {Numbers[0]}, {}}};
  std::map<size_t, Member> Members;
  for (size_t Number : Numbers) {
    std::vector<OpeningHeader> Left = Jobs[Number].Opening();
    for (const std::string &Name : Jobs[Number].Extras)
      Left.insert(Left.begin(), {Name, OpeningHeader::Movable, ExtraCost});
    erase_if(Left, [&](const OpeningHeader &Each) {
      return !Each.isOwn() && Had.contains(Each.Name);
    });
    Members.try_emplace(Number, Member{Number, std::move(Left)});
  }
  auto GrowFrom = [&](ArrayRef<size_t> Some) {
    std::vector<Member> All;
    for (size_t Number : Some)
      All.push_back(Members.at(Number));
    return grow(std::move(All));
  };
  // Planning is quadratic at worst, and a folder's files are most alike.
  constexpr size_t MaxPlanned = 512;
  std::vector<Family> Families;
  for (; !Numbers.empty();
       Numbers = Numbers.drop_front(std::min(MaxPlanned, Numbers.size()))) {
    // In this order, neighbours have most in common.
    const std::vector<size_t> Order =
        GrowFrom(Numbers.take_front(MaxPlanned)).Members;
    const size_t Each =
        divideCeil(Order.size(), divideCeil(Order.size(), MaxMembers));
    for (size_t First = 0; First < Order.size(); First += Each)
      Families.push_back(
          GrowFrom(ArrayRef(Order).drop_front(First).take_front(Each)));
  }
  return Families;
}

} // namespace cudatidy
