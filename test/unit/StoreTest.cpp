// Seeded property tests: the store must behave as plain maps and arrays do.
#include "engine/Store.h"
#include "ir/Serialize.h"
#include "gtest/gtest.h"
#include <random>

namespace cudatidy::engine {
namespace {

TEST(Contents, LastWriteWins) {
  std::mt19937 Random(7);
  Contents Held(Value::lazy(1, 0));
  std::array<unsigned, 64> Bytes{};
  for (unsigned Generation = 1; Generation < 400; ++Generation) {
    int64_t Begin = Random() % Bytes.size();
    int64_t End = Begin + 1 + Random() % (Bytes.size() - Begin);
    Held.write({Begin, End, Value::lazy(1, Generation)});
    std::fill(Bytes.begin() + Begin, Bytes.begin() + End, Generation);
    for (size_t At = 0; At < Bytes.size(); ++At)
      ASSERT_EQ(Held.at(At).Holds.Generation, Bytes[At]);
  }
}

TEST(Contents, ACutScalarIsUnknown) {
  Contents Held(Value::lazy(1, 0));
  Held.write({0, 8, Value::integer(7)});
  Held.write({0, 4, Value::integer(1)});
  EXPECT_EQ(Held.at(4).Holds.Kind, Value::Unknown);
}

TEST(Store, CopiesAreIndependent) {
  std::mt19937 Random(11);
  std::vector<std::pair<Store, std::map<ObjectId, unsigned>>> All(1);
  for (unsigned Generation = 1; Generation < 500; ++Generation) {
    auto [Memory, Expected] = All[Random() % All.size()];
    ObjectId Id = 1 + Random() % 20 * 4099;
    if (Random() % 4) {
      Memory.set(Id, Contents(Value::lazy(Id, Generation)));
      Expected[Id] = Generation;
    } else {
      Memory.erase(Id);
      Expected.erase(Id);
    }
    All.emplace_back(Memory, Expected);
  }
  for (const auto &Each : All) {
    std::map<ObjectId, unsigned> Found;
    Each.first.compare(Store(), [&](ObjectId Id) {
      Found[Id] = Each.first.find(Id)->at(0).Holds.Generation;
      return true;
    });
    EXPECT_EQ(Found, Each.second);
  }
}

TEST(Module, SurvivesStorageAndRefusesATornOne) {
  ir::Module M;
  M.Files.push_back({"a.cu", "text"});
  ir::Type &Self = M.Types.emplace_back();
  Self.Element = &Self;
  ir::Node &Body = M.Functions.emplace_back().Body;
  Body.Kids.push_back({ir::Op::Integer,
                       -5,
                       &Self,
                       M.save("n"),
                       {&M.Files.front(), 1, 2, true},
                       {}});
  std::string Bytes = ir::serialize(M);

  std::unique_ptr<ir::Module> Read =
      llvm::cantFail(ir::deserialize(Bytes, nullptr));
  EXPECT_TRUE(Read->Functions[0].Body.Kids.empty());
  ir::unpack(Read->Functions[0], *Read);
  const ir::Node &Kid = Read->Functions[0].Body.Kids[0];
  EXPECT_EQ(Kid.Value, -5);
  EXPECT_EQ(Kid.Of->Element, Kid.Of);
  EXPECT_EQ(Kid.At.text(), "ex");
  for (size_t At = 0; At < Bytes.size(); ++At)
    EXPECT_TRUE(llvm::errorToBool(
        ir::deserialize(Bytes.substr(0, At), nullptr).takeError()));
}

} // namespace
} // namespace cudatidy::engine
