#include "diagnose/Check.h"
#include "parse/Dialect.h"
#include "project/Config.h"
#include "project/Ignore.h"
#include "project/Links.h"
#include "run/NoLint.h"
#include <gmock/gmock.h>

namespace cudatidy {
namespace {

bool ignores(llvm::StringRef Patterns, llvm::StringRef Path) {
  IgnoreRules Rules;
  Rules.add(Patterns, "/p");
  return Rules.covers(Path, false);
}

TEST(Ignore, FollowsGit) {
  EXPECT_TRUE(ignores("*.cu\r\n", "/p/a/b.cu"));
  EXPECT_FALSE(ignores("*.cu", "/q/b.cu"));
  EXPECT_FALSE(ignores("*.cu\n!b.cu", "/p/b.cu"));
  EXPECT_TRUE(ignores("a/\n!b.cu", "/p/a/b.cu"));
  EXPECT_FALSE(ignores("b.cu/", "/p/b.cu"));
  EXPECT_FALSE(ignores("/b.cu", "/p/a/b.cu"));
  EXPECT_FALSE(ignores("a/*.cu", "/p/a/x/b.cu"));
  EXPECT_TRUE(ignores("a/**/b.cu", "/p/a/b.cu"));
  EXPECT_TRUE(ignores("a/**/b.cu", "/p/a/x/y/b.cu"));
  EXPECT_FALSE(ignores("a/**\n!a/b.cu", "/p/a/b.cu"));
  EXPECT_FALSE(ignores("# b.cu", "/p/# b.cu"));
}

TEST(Checks, AFileWrittenForClangTidyAloneLeavesOursOn) {
  size_t All = allChecks().size();
  EXPECT_EQ(enabledChecks("-*,bugprone-*", "").size(), All);
  EXPECT_EQ(enabledChecks("-*,-cuda-zero-extent", "").size(), All - 1);
  EXPECT_EQ(enabledChecks("-*,\n cuda-zero-extent", "").size(), 1U);
  EXPECT_EQ(enabledChecks("-cuda-*", "").size(), 0U);
  EXPECT_EQ(enabledChecks("-cuda-*", "cuda-zero-extent").size(), 1U);
  EXPECT_EQ(enabledChecks("", "-*").size(), 0U);
}

bool hidden(llvm::StringRef Text) {
  return isSuppressed(Text, Text.find('@'), "cuda-a");
}

TEST(NoLint, FollowsClangTidy) {
  EXPECT_TRUE(hidden("@ // NOLINT"));
  EXPECT_TRUE(hidden("@ // NOLINT(other, cuda-*): why"));
  EXPECT_FALSE(hidden("@ // NOLINT(other)"));
  EXPECT_FALSE(hidden("@ // NOLINT()"));
  EXPECT_FALSE(hidden("@ // NOLINTNEXTLINE"));
  EXPECT_FALSE(hidden("// NOLINT\n@"));
  EXPECT_TRUE(hidden("// NOLINTNEXTLINE(cuda-a)\r\n@"));
  EXPECT_FALSE(hidden("// NOLINTNEXTLINE\n\n@"));
  EXPECT_TRUE(hidden("// NOLINTBEGIN(cuda-a)\n\n@\n// NOLINTEND(cuda-a)"));
  EXPECT_FALSE(hidden("// NOLINTBEGIN\n@\n"));
  EXPECT_FALSE(hidden("// NOLINT\r\r@"));
  EXPECT_TRUE(hidden("// NOLINTNEXTLINE\r@"));
  EXPECT_FALSE(
      hidden("// NOLINTBEGIN\n// NOLINTEND\n@\n// NOLINTBEGIN\n// NOLINTEND"));
}

std::string adapted(std::string Text) {
  adaptCuda(Text, false);
  return Text;
}

TEST(Dialect, JoinsTheBracketsOfLaunchesOnly) {
  EXPECT_EQ(adapted("k<T> << <n >> 1, b>> >(x);"),
            "k<T> <<< n >> 1, b>>> (x);");
  for (const char *Same : {"friend A operator<< <T>(B<C<D<T>> >(x));",
                           "// k<< <1, 1>> >()", "a<b<c<d>> >(x);"})
    EXPECT_EQ(adapted(Same), Same);
}

TEST(Dialect, ErasesTheTargetsOfFunctionsOnly) {
  std::string Text = "__device__ int f();__device__ int v[2];\n"
                     "#ifndef __host__\n#define HD __host__\nint i;";
  eraseTargets(Text);
  EXPECT_EQ(Text, "           int f();__device__ int v[2];\n"
                  "#ifndef __host__\n#define HD         \nint i;");
}

bool mayLink(const std::string &User, const std::string &Owner) {
  Source A{"/p/a.cu", scanSource(User), ""},
      B{"/p/b.cpp", scanSource(Owner), ""};
  Closure First, Second;
  First.Files = {&A};
  Second.Files = {&B};
  return linkUnits({&First, &Second})[1] == 0;
}

TEST(Links, SeesEachWayThatFilesShareAName) {
  EXPECT_TRUE(mayLink("int f(int);", "namespace { } int f(int) { return 1; }"));
  EXPECT_TRUE(mayLink("void g() { int f(); }", "extern \"C\" { int f() {} }"));
  EXPECT_TRUE(mayLink("extern size_t p, q;", "size_t q = 4;"));
  EXPECT_TRUE(mayLink("extern A a;", "A a(1, 2);"));
  EXPECT_TRUE(mayLink("class API C : B { C(); };", "C::C() : x{1} {}"));
  EXPECT_TRUE(mayLink("struct C { static int n; };", "int C::n = 3;"));
  EXPECT_TRUE(mayLink("template <class T> int f();", "template int f<int>();"));
  EXPECT_TRUE(mayLink("A operator+(A, A);", "A operator+(A, A) {}"));
  EXPECT_TRUE(mayLink("int f();", "GETTER(f, 4)"));
  EXPECT_TRUE(
      mayLink("int f();",
              "#if A\nvoid g() {\n#else\nvoid g(int) {\n#endif\n} int f() {}"));
}

TEST(Links, KeepsStrangersApart) {
  EXPECT_FALSE(mayLink("int f(); int main() {}", "int g() {} int main() {}"));
  EXPECT_FALSE(mayLink("int f();", "static int f() {}"));
  EXPECT_FALSE(mayLink("int f();", "// int f() {}"));
}

} // namespace
} // namespace cudatidy
