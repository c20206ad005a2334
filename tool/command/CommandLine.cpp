#include "command/Command.h"
#include "diagnose/Check.h"
#include "parse/Parse.h"
#include "support/Build.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cudatidy {

cl::OptionCategory &flagCategory() {
  static cl::OptionCategory Category("Options");
  return Category;
}

namespace {

const cl::cat Ours(flagCategory());

cl::list<std::string> Paths(cl::Positional, cl::desc("PATH... [-- FLAGS]"),
                            Ours);
cl::list<std::string>
    Excludes("exclude", cl::value_desc("pattern"), Ours,
             cl::desc("Leave out paths that match, in .gitignore's syntax"));
cl::opt<unsigned> Neighbours(
    "neighbours", cl::value_desc("N"), Ours, cl::init(Options().Neighbours),
    cl::desc("Parse up to N files linked to each named one (default 4)"));
cl::opt<std::string> Shard("shard", cl::value_desc("I/N"), Ours,
                           cl::desc("Analyse share I of N, counting from 1"));

cl::opt<std::string>
    BuildPath("p", cl::value_desc("build"), Ours,
              cl::desc("The folder with compile_commands.json"));
cl::list<std::string> ExtraArgs("extra-arg", cl::value_desc("flag"), Ours,
                                cl::desc("Add a flag to each compile command"));
cl::list<std::string>
    ExtraArgsBefore("extra-arg-before", cl::value_desc("flag"), Ours,
                    cl::desc("Put a flag first in each compile command"));
cl::opt<std::string>
    CudaPath("cuda-path", cl::value_desc("folder"), Ours,
             cl::desc("The CUDA toolkit to take headers from"));

cl::opt<std::string>
    Checks("checks", cl::value_desc("globs"), Ours,
           cl::desc("Turn checks on, or with '-' off, after .clang-tidy"));
cl::opt<bool> Strict("strict", Ours,
                     cl::desc("Turn on every check's Strict option"));
cl::opt<std::string> Config("config", cl::value_desc("yaml"), Ours,
                            cl::desc("Use this in place of .clang-tidy"));
cl::opt<std::string>
    ConfigFile("config-file", cl::value_desc("file"), Ours,
               cl::desc("Use this file in place of .clang-tidy"));

cl::opt<unsigned>
    Jobs("j", cl::Prefix, cl::value_desc("N"), Ours,
         cl::desc("Files at a time (default: one for each core)"));
cl::opt<unsigned>
    Timeout("timeout", cl::value_desc("seconds"), Ours,
            cl::init(Limits().Seconds),
            cl::desc("Give up on a file after this long (default 300)"));
cl::opt<unsigned>
    MaxMemory("max-memory", cl::value_desc("MiB"), Ours,
              cl::init(Limits().Megabytes),
              cl::desc("Give up on a file that needs more (default 8192)"));

cl::opt<bool> NoCache("no-cache", Ours,
                      cl::desc("Neither read nor write the cache"));
cl::opt<unsigned> CacheSize("cache-size", cl::value_desc("MiB"), Ours,
                            cl::init(Options().CacheBytes >> 20),
                            cl::desc("Cap on the cache's size (default 1024)"));
cl::opt<bool>
    NoShortcuts("no-shortcuts", Ours,
                cl::desc("Parse every file in full, with no cache: slow"));
cl::opt<bool>
    Profile("profile", Ours,
            cl::desc("Show the time and memory that each file takes"));
cl::opt<bool> Verbose("verbose", Ours,
                      cl::desc("Show compiler errors and guessed headers"));
cl::opt<bool>
    Quiet("quiet", Ours,
          cl::desc("Print no summary, unless something was not checked"));

cl::bits<DumpKind> Dumps(
    "dump", cl::CommaSeparated, Ours,
    cl::desc("Print what the analysis sees, to stderr"),
    cl::values(clEnumValN(DumpIR, "ir", "each file's functions"),
               clEnumValN(DumpEvents, "events", "what each entry point does"),
               clEnumValN(DumpUnits, "units",
                          "the sizes that seem to be counts")));

Error readShard(Options &Asked) {
  auto [Index, Count] = StringRef(Shard).split('/');
  if (Index.getAsInteger(10, Asked.ShardIndex) ||
      Count.getAsInteger(10, Asked.ShardCount) || Asked.ShardIndex == 0 ||
      Asked.ShardIndex > Asked.ShardCount)
    return failure("--shard takes I/N with I from 1 to N, not '" + Shard + "'");
  --Asked.ShardIndex;
  return Error::success();
}

} // namespace

Expected<Options> parseCommandLine(std::vector<const char *> Arguments,
                                   const char *Overview) {
  Options Asked;
  auto Dashes = find(Arguments, StringRef("--"));
  if (Dashes != Arguments.end()) {
    Asked.FixedFlags.emplace(Dashes + 1, Arguments.end());
    Arguments.erase(Dashes, Arguments.end());
  }
  cl::HideUnrelatedOptions(flagCategory());
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "cuda-tidy " << build::Version << ", on " << clangVersion() << '\n';
  });
  if (!cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), Overview,
                                   &errs()))
    return failure("bad command line; --help lists the options");

  Asked.Paths = Paths;
  Asked.Excludes = Excludes;
  Asked.Neighbours = Neighbours;
  if (Shard.getNumOccurrences())
    if (Error Bad = readShard(Asked))
      return Bad;
  Asked.BuildPath = BuildPath;
  Asked.ExtraArgs = ExtraArgs;
  Asked.ExtraArgsBefore = ExtraArgsBefore;
  Asked.CudaPath = CudaPath;
  Asked.Checks = Checks;
  Asked.Strict = Strict;
  Asked.Config = Config;
  if (!ConfigFile.empty()) {
    if (!Config.empty())
      return failure("give --config or --config-file, not both");
    Expected<std::string> Text = readText(ConfigFile);
    if (!Text)
      return failure("cannot read '" + ConfigFile +
                     "': " + toString(Text.takeError()));
    Asked.Config = *Text + "\n";
  }
  Asked.Allowed = {Jobs, Timeout, MaxMemory};
  Asked.Shortcuts = !NoShortcuts;
  if (!NoCache && !NoShortcuts && CacheSize > 0)
    Asked.CacheFolder = Cache::defaultFolder();
  Asked.CacheBytes = uint64_t(CacheSize) << 20;
  Asked.Dumps = Dumps.getBits();
  Asked.Verbose = Verbose;
  Asked.Quiet = Quiet && !Verbose;
  Asked.Profile = Profile;
  if (!Profile && !Asked.Quiet)
    Asked.Shows =
        sys::Process::StandardErrHasColors() ? Progress::Bar : Progress::Lines;
  return Asked;
}

} // namespace cudatidy
