#include "engine/Resources.h"

namespace cudatidy::engine {

template <class Range> static auto firstFrom(Range &&Entries, ObjectId Id) {
  return llvm::partition_point(
      Entries, [&](const auto &Each) { return Each.first < Id; });
}

llvm::ArrayRef<Resources::Entry> Resources::entries() const {
  return Entries ? llvm::ArrayRef(*Entries) : llvm::ArrayRef<Entry>();
}

Resource Resources::operator[](ObjectId Id) const {
  const Entry *Found = firstFrom(entries(), Id);
  return Found != entries().end() && Found->first == Id ? Found->second
                                                        : Resource();
}

Resource &Resources::edit(ObjectId Id) {
  if (Entries.use_count() != 1)
    Entries = std::make_shared<std::vector<Entry>>(entries().vec());
  auto Found = firstFrom(*Entries, Id);
  if (Found == Entries->end() || Found->first != Id)
    Found = Entries->insert(Found, {Id, {}});
  return Found->second;
}

void Resources::join(const Resources &Other) {
  if (Entries == Other.Entries)
    return;
  auto Joined = std::make_shared<std::vector<Entry>>();
  llvm::ArrayRef<Entry> Mine = entries(), Theirs = Other.entries();
  while (!Mine.empty() || !Theirs.empty()) {
    ObjectId Id = std::min(Mine.empty() ? ~0U : Mine[0].first,
                           Theirs.empty() ? ~0U : Theirs[0].first);
    auto Take = [&](llvm::ArrayRef<Entry> &From) {
      if (From.empty() || From[0].first != Id)
        return Resource();
      return std::exchange(From, From.drop_front())[0].second;
    };
    Resource A = Take(Mine), B = Take(Theirs);
    Joined->push_back({Id,
                       {A.Moved == B.Moved ? A.Moved : api::Space::Unknown,
                        A.Lives == B.Lives ? A.Lives : Life::MaybeFreed,
                        A.Escaped || B.Escaped, A.Node ? A.Node : B.Node,
                        A.BoundTo == B.BoundTo ? A.BoundTo : 0}});
  }
  Entries = std::move(Joined);
}

bool Resources::placesAlike(const Resources &Other) const {
  auto AgreeWith = [](const Resources &A, const Resources &B) {
    return llvm::all_of(A.entries(), [&](const Entry &Each) {
      return !Each.second.Moved || Each.second.Moved == B[Each.first].Moved;
    });
  };
  return Entries == Other.Entries ||
         (AgreeWith(*this, Other) && AgreeWith(Other, *this));
}

} // namespace cudatidy::engine
