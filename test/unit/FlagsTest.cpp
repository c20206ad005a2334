#include "project/Flags.h"
#include "project/ClangFlags.h"
#include "project/Database.h"
#include "llvm/Support/FileUtilities.h"
#include <gmock/gmock.h>

namespace cudatidy {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Flags translate(llvm::StringRef Line) {
  return translateCommand(splitCommand(Line, false), "/build");
}

TEST(Flags, KeepsWhatShapesTheParseOfACMakeCommand) {
  Flags F = translate(
      "ccache /opt/bin/nvcc -forward-unknown-to-host-compiler -ccbin /bin/g++ "
      "-DA=1 -I../inc -isystem=/sys --generate-code=arch=compute_75,code=sm_75 "
      "-Xptxas -O3 -Werror all-warnings -std=c++20 -x cu -c a.cpp -o -Dno.o");
  EXPECT_THAT(F.Macros, ElementsAre("-DA=1"));
  EXPECT_THAT(F.Folders, ElementsAre("/inc"));
  EXPECT_THAT(F.SystemFolders, ElementsAre("/sys"));
  EXPECT_THAT(F.Others, IsEmpty());
  EXPECT_EQ(F.Standard, "c++20");
  EXPECT_EQ(F.Lang, Language::Cuda);
}

TEST(Flags, CommasSeparateOnlyForNvcc) {
  EXPECT_THAT(translate(R"(nvcc -DA,B -DC=1\\,2 '-DD="x,y"')").Macros,
              ElementsAre("-DA", "-DB", "-DC=1,2", "-DD=\"x,y\""));
  EXPECT_THAT(translate("g++ '-DF(a,b)=a'").Macros, ElementsAre("-DF(a,b)=a"));
}

TEST(Flags, ReadsHostCompilerFlagsInEachSpelling) {
  Flags F =
      translate("nvcc -Xcompiler=-DA,-fPIC -Xcompiler '-DB -funsigned-char' "
                "-Xcompiler -isystem,/x --compiler-options -I -Xcompiler /y");
  EXPECT_THAT(F.Macros, ElementsAre("-DA", "-DB"));
  EXPECT_THAT(F.Others, ElementsAre("-funsigned-char"));
  EXPECT_THAT(F.SystemFolders, ElementsAre("/x"));
  EXPECT_THAT(F.Folders, ElementsAre("/y"));
}

TEST(Flags, ReadsMicrosoftCommands) {
  Flags F = translateCommand(
      splitCommand(R"(C:\vs\cl.exe /nologo /DA /I..\inc /std:c++20 /c a.cpp)",
                   true),
      "C:\\p\\build");
  EXPECT_THAT(F.Macros, ElementsAre("-DA"));
  EXPECT_THAT(F.Folders, ElementsAre("/C:/p/inc"));
  EXPECT_EQ(F.Standard, "c++20");
}

TEST(Flags, TakesTheSourceOfAPrecompiledHeader) {
  EXPECT_THAT(translate("clang++ -Xclang -include-pch -Xclang /p.pch "
                        "-Xclang -include -Xclang /p.h")
                  .ForcedIncludes,
              ElementsAre("/p.h"));
}

TEST(Flags, PassesAUsersUnknownFlagsToClang) {
  Flags F =
      translateUserFlags({"-arch=sm_80", "--use_fast_math", "-fwrapv"}, "/");
  EXPECT_THAT(F.Others, ElementsAre("-fwrapv"));
}

constexpr llvm::StringLiteral Harmful =
    "-Xclang -dependency-file -Xclang out -Xclang=-load -Xclang=a.so "
    "-fplugin=a.so -fpass-plugin=a.so -MD -MF out -MJ out -Wp,-MD,out "
    "-Xpreprocessor -MD --serialize-diagnostics out -fmodules -ftime-trace "
    "-fmodules-cache-path=out --config=./a.cfg --target=./a -B. -save-temps "
    "-save-stats -gen-cdb-fragment-path out --offload-arch=native -mllvm "
    "-stats "
    "-Xarch_host -fplugin=a.so -include @file -D@file -o out ";

TEST(Flags, NoneThatWritesOrLoadsReachesClang) {
  std::vector<std::string> Words =
      splitCommand((Harmful + "-fwrapv -Xclang -DA -Wp,-DB").str(), false);
  Flags F = translateUserFlags(Words, "/");
  EXPECT_THAT(F.Others, ElementsAre("-fwrapv"));
  EXPECT_THAT(F.Macros, ElementsAre("-DA", "-DB"));
  EXPECT_THAT(F.ForcedIncludes, IsEmpty());
  EXPECT_THAT(harmlessFlags(Words), ElementsAre("-fwrapv", "-DA", "-DB"));
  EXPECT_THAT(translate(("clang++ " + Harmful).str()).Others, IsEmpty());
}

TEST(Flags, AHarmlessCommandKeepsItsSpelling) {
  std::vector<std::string> Words = splitCommand(
      "c++ -Wall -O2 -I inc -DA -std=c++20 -x c++ -march=x86-64 -fno-rtti "
      "--target=x86_64-linux-gnu -isystem sys -c -- a.cpp",
      false);
  std::vector<std::string> Kept = harmlessCommand(Words);
  Words.insert(Words.begin() + 1, "--no-default-config");
  EXPECT_EQ(Kept, Words);
  EXPECT_THAT(harmlessCommand({"clang-cl", "/DA", "/clang:-fplugin=a.so"}),
              ElementsAre("clang-cl", "--no-default-config", "/DA"));
}

TEST(Flags, StopsAtAnOptionsFileThatNamesItself) {
  int File;
  llvm::SmallString<64> Path;
  ASSERT_FALSE(
      llvm::sys::fs::createTemporaryFile("options", "rsp", File, Path));
  llvm::FileRemover Remove(Path);
  llvm::raw_fd_ostream(File, true) << "-DA @" << Path << " -optf " << Path;
  Flags F = translate(("nvcc --options-file " + Path).str());
  EXPECT_THAT(F.Macros, testing::Contains("-DA"));
  EXPECT_THAT(F.Unread, testing::Contains(std::string(Path)));
}

TEST(Database, FindsAnEntryWrittenUnderAnotherRoot) {
  Database Commands = llvm::cantFail(Database::parse(
      R"([{"directory": "C:\\old\\build", "file": "..\\src\\A.cu",
           "command": "nvcc.exe -IC:\\old\\inc -DRIGHT"},
          {"directory": "C:\\old\\build", "file": "..\\other\\a.cu",
           "command": "nvcc.exe -DWRONG"}])",
      "/new/compile_commands.json"));
  Flags F = Commands.find("/new/src/a.cu").at(0);
  EXPECT_THAT(F.Folders, ElementsAre("/new/inc"));
  EXPECT_THAT(F.Macros, ElementsAre("-DRIGHT"));
  EXPECT_THAT(Commands.find("/new/src/b.cu"), IsEmpty());
}

TEST(Database, RefusesWhatIsNoListOfCommands) {
  for (const std::string &Text : std::vector<std::string>{
           "", "{}", "[1]", R"([{"file": "a"}])", std::string(100000, '[')})
    EXPECT_TRUE(llvm::errorToBool(Database::parse(Text, "/d").takeError()))
        << Text.substr(0, 20);
}

} // namespace
} // namespace cudatidy
