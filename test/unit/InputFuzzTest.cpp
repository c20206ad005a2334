// Seeded random input for each of the command's own readers.
#include "parse/Dialect.h"
#include "project/Config.h"
#include "project/Database.h"
#include "project/Ignore.h"
#include "project/Scan.h"
#include "report/Formats.h"
#include "run/NoLint.h"
#include "support/Cache.h"
#include "support/Pack.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include <gtest/gtest.h>
#include <random>

namespace cudatidy {
namespace {

constexpr int Rounds = 1500;

class InputFuzz : public testing::Test {
protected:
  /// A string of the pieces that `|` separates, and now and then of any byte.
  std::string soup(llvm::StringRef Pieces) {
    llvm::SmallVector<llvm::StringRef> Choices;
    Pieces.split(Choices, '|');
    std::string Text;
    for (unsigned Left = Random() % 24; Left; --Left)
      if (Random() % 16)
        Text += Choices[Random() % Choices.size()];
      else
        Text += static_cast<char>(Random());
    return Text;
  }

  std::string mangled(std::string Text) {
    size_t At = Random() % Text.size();
    if (Random() % 4 == 0)
      Text.resize(At);
    else if (Random() % 2)
      Text.erase(At, 1 + Random() % 8);
    else
      Text[At] ^= static_cast<char>(1 + Random() % 255);
    return Text;
  }

  /// --gtest_shuffle with --gtest_repeat gives other seeds.
  std::mt19937 Random{
      GTEST_FLAG_GET(shuffle)
          ? unsigned(testing::UnitTest::GetInstance()->random_seed())
          : 1U};
};

constexpr llvm::StringLiteral FlagPieces =
    " | | |-I|-D|-U|-Xcompiler|-Xclang|-isystem|-include|-x|-std|=|,|\\|\"|'|/|"
    "a|..|C:|cu|-o|-rdc|-optf |@|\n";

void expectWellFormed(const Flags &F) {
  for (llvm::StringRef Folder : F.Folders)
    EXPECT_TRUE(Folder.starts_with("/")) << Folder.str();
  for (llvm::StringRef Macro : F.Macros)
    EXPECT_TRUE(Macro.size() > 2 && Macro[0] == '-') << Macro.str();
}

TEST_F(InputFuzz, Commands) {
  for (int I = 0; I < Rounds; ++I) {
    std::string Line = (I % 3 ? "nvcc " : "cl ") + soup(FlagPieces);
    std::vector<std::string> Words = splitCommand(Line, I % 2);
    expectWellFormed(translateCommand(Words, "/no/such/folder"));
    expectWellFormed(translateUserFlags(Words, "/no/such/folder"));
  }
}

TEST_F(InputFuzz, OptionsFiles) {
  llvm::SmallString<64> Path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("options", "rsp", Path));
  llvm::FileRemover Remove(Path);
  for (int I = 0; I < Rounds / 10; ++I) {
    std::error_code Code;
    llvm::raw_fd_ostream(Path, Code)
        << soup((FlagPieces + "|\xff\xfe|" + Path).str());
    expectWellFormed(translateCommand({"nvcc", "-optf", std::string(Path)},
                                      "/no/such/folder"));
  }
}

TEST_F(InputFuzz, Databases) {
  int Accepted = 0;
  for (int I = 0; I < Rounds; ++I) {
    auto Commands = Database::parse(
        mangled(
            R"([{"directory":"C:\\p","file":"a.cu","command":"nvcc -Ii"},)"
            R"({"directory":"b","file":"a.cu","arguments":["nvcc","-DA"]}])"),
        "/p/compile_commands.json");
    if (!Commands) {
      EXPECT_NE(toString(Commands.takeError()).find("compile_commands.json"),
                std::string::npos);
      continue;
    }
    ++Accepted;
    llvm::for_each(Commands->find("/q/a.cu"), expectWellFormed);
    expectWellFormed(Commands->borrow("/q/a.cu"));
  }
  EXPECT_GT(Accepted, 0);
}

TEST_F(InputFuzz, Configurations) {
  int Accepted = 0;
  for (int I = 0; I < Rounds; ++I) {
    auto Rules = Config::parse(
        soup("Checks: |CheckOptions: |InheritParentConfig: true|key: |value: |"
             "\n|  |- |{|}|[|]|,|'|\"|>|&a |*a|? |cuda-*|---"),
        [] { return Config(); });
    if (Rules)
      ++Accepted;
    else
      EXPECT_FALSE(toString(Rules.takeError()).empty());
  }
  EXPECT_GT(Accepted, 0);
}

TEST_F(InputFuzz, AdaptingASourceKeepsItsLength) {
  for (int I = 0; I < Rounds; ++I) {
    std::string Text = soup(
        "<|<<|>|>>| |\n|\\\n|(|)|{|}|;|::|#|include|define|cmakedefine01 |@|${|"
        "__NVCC__|__CUDA_ARCH__|__device__ |class |template|extern "
        "|k|\"|R\"(|/*");
    scanSource(Text, I % 2);
    std::string Adapted = Text;
    adaptEncoding(Adapted);
    adaptTemplate(Adapted);
    adaptCuda(Adapted, true);
    eraseTargets(Adapted);
    EXPECT_EQ(Adapted.size(), Text.size());
    EXPECT_EQ(llvm::count(Adapted, '\n'), llvm::count(Text, '\n')) << Text;
  }
}

TEST_F(InputFuzz, DecodingThenEncodingGivesTheSameBytes) {
  for (int I = 0; I < Rounds; ++I) {
    const char *Marks[] = {"", "\xff\xfe", "\xfe\xff", "\xef\xbb\xbf"};
    std::string Bytes = Marks[I % 4] + soup("ab|\r\n|\xd8\xd8|\xdc\xdc|\xe9 ");
    if (auto Source = llvm::expectedToOptional(decodeSource(Bytes)))
      EXPECT_EQ(llvm::cantFail(encodeSource(*Source)), Bytes);
    EXPECT_TRUE(llvm::json::isUTF8(printable(Bytes)));
  }
}

TEST_F(InputFuzz, ALastNegationWinsOverAnyPatterns) {
  for (int I = 0; I < Rounds; ++I) {
    IgnoreRules Rules;
    Rules.add("!a\n" + soup("*|**|/|a|b|!|[|]|\\| |\n|?"), "/p");
    Rules.covers("/p/a/b/a", false);
    Rules.add("!a", "/p");
    EXPECT_FALSE(Rules.ignores("/p/a/b/a", false));
  }
}

TEST_F(InputFuzz, NoLintForAnotherCheckHidesNothing) {
  for (int I = 0; I < Rounds; ++I) {
    std::string Text = soup("NOLINT(x)|NOLINTBEGIN(x)|NOLINTEND(x)|\n|\r|(|)");
    EXPECT_FALSE(isSuppressed(Text, Random() % (Text.size() + 2), "cuda-a"));
  }
}

TEST_F(InputFuzz, ADamagedCacheEntryIsRefused) {
  Parsed Result;
  Result.Module = "module";
  Result.Errors = {{"/a.cu", 1, 2, "message"}};
  std::string Sealed =
      Product::seal(pack(Result), {{"/a.cu", Dependency::Read, 7}});
  Product Whole = Product::open(Sealed).value_or(Product());
  ASSERT_EQ(Whole.Needs.size(), 1U);
  EXPECT_EQ(pack(unpack<Parsed>(Whole.Bytes).value_or(Parsed())), Whole.Bytes);
  for (int I = 0; I < Rounds; ++I) {
    EXPECT_FALSE(Product::open(mangled(Sealed)));
    std::string Bytes = mangled(pack(Result));
    if (std::optional<Parsed> Read = unpack<Parsed>(Bytes))
      EXPECT_EQ(pack(unpack<Parsed>(pack(*Read)).value_or(Parsed())),
                pack(*Read));
  }
}

} // namespace
} // namespace cudatidy
