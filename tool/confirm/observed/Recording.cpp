// Reads the file that a bundle's `observe` writes.
#include "confirm/observed/Recording.h"
#include "confirm/observed/Replay.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using llvm::StringRef;

namespace cudatidy::observed {

constexpr StringRef Heading = "cuda-tidy observations ";
constexpr unsigned FormatVersion = 1;

namespace {

class Reader {
public:
  explicit Reader(Recording &Into) : Into(Into) {}

  /// False if the line makes no sense here.
  bool read(StringRef Line) {
    auto [Keyword, Rest] = Line.split(' ');
    if (Keyword == "process") {
      Into.Processes.push_back(std::make_unique<Process>());
      Current.emplace(*Into.Processes.back());
      Frames = nullptr;
      return true;
    }
    return Current ? readLog(Keyword, Rest) : readHeader(Keyword, Rest);
  }

private:
  bool readHeader(StringRef Keyword, StringRef Rest) {
    for (auto [Name, Field] : {std::pair("gpu", &Into.Gpu),
                               {"driver", &Into.Driver},
                               {"toolkit", &Into.Toolkit},
                               {"object", &Object}})
      if (Keyword == Name)
        return *Field = Rest, true;
    if (Keyword == "exit")
      return !Rest.getAsInteger(10, Into.ExitStatus);
    if (Keyword == "claim")
      return readClaim(Rest);
    if (uint64_t Offset = 0; Keyword == "address") {
      if (Rest.getAsInteger(16, Offset))
        return false;
      Lines = &LinesAt[{Object, Offset}];
      return true;
    }
    if (Keyword == "line" && Lines)
      return readSourceLine(Rest), true;
    if (Keyword == "kernel")
      return beginKernel(Rest), true;
    if (Keyword == "ptx" && Code)
      Code->push_back(Rest);
    return Keyword == "ptx";
  }

  bool readClaim(StringRef Rest) {
    llvm::SmallVector<StringRef> Words;
    Rest.split(Words, ' ');
    if (Words.size() < 3)
      return false;
    StoredClaim &New =
        Into.Claims.emplace_back(StoredClaim{Words[0], Words[1], Words[2], {}});
    return llvm::none_of(llvm::drop_begin(Words, 3), [&](StringRef Word) {
      return Word.getAsInteger(10, New.Lines.emplace_back());
    });
  }

  /// addr2line prints question marks for what it does not know.
  void readSourceLine(StringRef Text) {
    auto [Path, Number] = Text.split(" (discriminator").first.rsplit(':');
    unsigned Line = 0;
    // The toolkit's overloads and nvcc's stubs only pass their arguments on.
    if (Number.getAsInteger(10, Line) || !Line ||
        llvm::any_of(
            std::array{"/cuda_runtime.h", "/device_functions.h", ".stub.c"},
            [Own = Path](StringRef End) { return Own.ends_with(End); }))
      return;
    Lines->push_back({Path, Line});
    auto &Namesakes = Into.Sources[llvm::sys::path::filename(Path)];
    if (!llvm::is_contained(Namesakes, Path))
      Namesakes.push_back(Path);
  }

  /// A kernel comes once for each target. Twice for one, it is two static
  /// kernels of one name, and nothing tells which was launched.
  void beginKernel(StringRef NameAndTarget) {
    auto [Known, IsNew] =
        Into.Kernels.try_emplace({Object, NameAndTarget.split(' ').first});
    Code = IsNew ? &Known->second : nullptr;
    if (!Targets.emplace(Object, NameAndTarget).second)
      Twins.push_back(Known->first);
  }

  bool readLog(StringRef Keyword, StringRef Rest) {
    for (const auto &Each : std::exchange(Twins, {}))
      Into.Kernels[Each].clear();
    if (Keyword == "call")
      return Current->define(Rest);
    if (Keyword == "gap" || Keyword == "full")
      return Current->leaveOutCalls(), true;
    auto [First, Second] = Rest.split(' ');
    uint64_t Number = 0, Form = 0;
    if (First == "?" && !Keyword.getAsInteger(16, Form))
      return Current->call(Form, Step::NeverReturned);
    if (First.getAsInteger(16, Number))
      return false;
    if (Keyword == "stack")
      return (Frames = Current->addStack(Number));
    if (Keyword == "fault" || Keyword == "abort")
      return (Frames = Current->crash(Keyword == "abort", Number));
    if (Keyword == "changed")
      return Current->change(Number);
    if (Keyword == "frame" && Frames) {
      Frames->Objects.push_back(Second);
      llvm::append_range(Frames->Lines, LinesAt[{Second, Number}]);
      return true;
    }
    return !Keyword.getAsInteger(16, Form) && Number <= 0xfff &&
           Current->call(Form, int(Number));
  }

  Recording &Into;
  StringRef Object;
  std::map<std::pair<StringRef, uint64_t>, std::vector<SourceLine>> LinesAt;
  std::vector<SourceLine> *Lines = nullptr;
  std::set<std::pair<StringRef, StringRef>> Targets;
  std::vector<std::pair<StringRef, StringRef>> Twins;
  std::vector<StringRef> *Code = nullptr;
  std::optional<Replay> Current;
  Stack *Frames = nullptr;
};

} // namespace

static StringRef withoutMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

bool Recording::isRecording(StringRef Text) {
  return withoutMark(Text).starts_with(Heading);
}

llvm::Expected<Recording>
Recording::parse(std::unique_ptr<llvm::MemoryBuffer> File) {
  Recording All;
  auto [First, Rest] = withoutMark(File->getBuffer()).split('\n');
  All.Text = std::move(File);
  unsigned Version = 0;
  if (!First.consume_front(Heading) || First.rtrim().getAsInteger(10, Version))
    return llvm::createStringError("this is not a file of observations");
  if (Version != FormatVersion)
    return llvm::createStringError(
        "the observations have version " + llvm::Twine(Version) +
        ", and this cuda-tidy reads version " + llvm::Twine(FormatVersion) +
        "; emit the bundle again");
  Rest = Rest.rtrim();
  if (!Rest.consume_back("\nend"))
    return llvm::createStringError("the observations are cut short");
  Reader Lines(All);
  size_t Number = 1;
  for (StringRef Line : llvm::split(Rest, '\n'))
    if (++Number; !Lines.read(Line.rtrim('\r')))
      return llvm::createStringError("line " + llvm::Twine(Number) +
                                     " is not an observation");
  return All;
}

llvm::ArrayRef<StringRef> Recording::codeOf(const Operation &Op) const {
  for (StringRef Object : Op.From->Objects)
    if (auto Found = Kernels.find({Object, Op.Launched->Kernel});
        Found != Kernels.end())
      return Found->second;
  return {};
}

} // namespace cudatidy::observed
