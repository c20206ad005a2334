#include "confirm/Races.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
using llvm::StringRef;

namespace cudatidy::confirm {

using api::Space;

constexpr int64_t UsualBytes = 1 << 20, MostBytes = 64 << 20;
/// A blocking upload waits for its stream, so nothing can hold it up.
constexpr unsigned UploadTries = 200;

static StringRef homeOf(Space Where) {
  return Where == Space::Pinned ? "Pinned"
         : Where == Space::Host ? "Pageable"
                                : "OnDevice";
}

static bool isBlockingUpload(const Race &R) {
  return R.Setting == Race::Plain && R.First.Does == Race::Copy &&
         !R.First.IsAsync && R.First.OtherSide == Space::Host;
}

namespace {

/// Writes one form of a race. Each operation has memory of its own, called
/// after it, which it copies from or to.
class FormWriter {
public:
  FormWriter(const Race &Form, std::vector<std::string> &Out)
      : R(Form), Out(Out) {
    if (R.Between != Race::SameStream)
      return;
    // The call that has strayed joins the other's stream.
    const bool FirstStrays =
        R.Setting == Race::Plain && R.First.On == Race::Default;
    (FirstStrays ? FirstStream : SecondStream) =
        FirstStrays ? SecondStream : FirstStream;
    Race::Party &Stray = FirstStrays ? R.First : R.Second;
    Stray.IsAsync = true;
    if (Stray.Does == Race::Batch)
      Stray.Does = Race::Copy;
  }

  void write() {
    if (R.Setting == Race::InCapture)
      return writeCapture();
    if (R.Setting == Race::BeforeReplay)
      return writeReplay();
    if (!isBlockingUpload(R))
      add(formatv("holdUp({0});", FirstStream));
    perform(R.First, "First", FirstStream);
    if (R.Between == Race::Mark)
      add(formatv("orderByEvent({0}, {1});", FirstStream, SecondStream));
    else if (R.Between == Race::HostWait)
      add(formatv("CHECK(cudaStreamSynchronize({0}));", FirstStream));
    perform(R.Second, "Second", SecondStream);
    expectProgramOrder();
  }

private:
  void add(const std::string &Line) { Out.push_back("    " + Line); }

  void perform(const Race::Party &P, StringRef Who, StringRef On) {
    const std::string Own = (Who + "Own").str(), Value = ("Of" + Who).str();
    const std::string Sides =
        P.Writes ? "Shared, " + Own + ", Bytes" : Own + ", Shared, Bytes";
    const StringRef Async = P.IsAsync ? "Async" : "";
    const std::string Last = P.IsAsync ? (", " + On).str() : "";
    switch (P.Does) {
    case Race::Copy:
      return add(formatv("CHECK(cudaMemcpy{0}({1}, cudaMemcpyDefault{2}));",
                         Async, Sides, Last));
    case Race::Batch:
      return add(formatv("CHECK(copyAsBatch({0}, {1}));", Sides, On));
    case Race::Set:
      return add(formatv("CHECK(cudaMemset{0}(Shared, {1}, Bytes{2}));", Async,
                         Value, Last));
    case Race::Kernel:
      if (P.Writes)
        return add(formatv("writeAll<<<1, 1024, 0, {0}>>>(Shared, {1}, Bytes);",
                           On, Value));
      return add(formatv("readAll<<<1, 1024, 0, {0}>>>({1});", On, Sides));
    case Race::Host:
      return add(formatv("memcpy({0});", Sides));
    case Race::Allocate:
      return add(formatv("CHECK(cudaMallocAsync(&Shared, Bytes, {0}));", On));
    case Race::Free:
      add(formatv("CHECK(cudaFreeAsync(Shared, {0}));", On));
      add(formatv("CHECK(cudaMallocAsync(&Shared, Bytes, {0}));", On));
      return add(formatv("CHECK(cudaMemsetAsync(Shared, {0}, Bytes, {1}));",
                         Value, On));
    }
  }

  void expect(StringRef What, StringRef Memory, StringRef Value) {
    add(formatv("expect(\"{0}\", {1}, {2}, Bytes);", What, Memory, Value));
  }

  void expectProgramOrder() {
    if (!R.First.Writes)
      expect("that the first operation read", "FirstOwn", "Old");
    if (R.Second.Writes)
      expect("that the second operation wrote", "Shared", "OfSecond");
    else if (R.First.Does != Race::Allocate)
      expect("that the second operation read", "SecondOwn",
             R.First.Writes ? "OfFirst" : "Old");
  }

  void beginCapture() {
    add("cudaGraph_t Graph;");
    add("CHECK(cudaStreamBeginCapture(First, cudaStreamCaptureModeGlobal));");
  }

  void writeReplay() {
    beginCapture();
    perform(R.First, "First", FirstStream);
    add("CHECK(cudaStreamEndCapture(First, &Graph));");
    if (R.Between == Race::Nothing)
      perform(R.Second, "Second", SecondStream);
    add("launch(Graph, First);");
    add("CHECK(cudaStreamSynchronize(First));");
    if (R.Between != Race::Nothing)
      perform(R.Second, "Second", SecondStream);
    expectProgramOrder();
  }

  void writeCapture() {
    const bool Writes = R.Second.Writes;
    beginCapture();
    add("spin<<<1, 1, 0, First>>>(0);");
    perform(R.Second, "Second",
            R.Second.Does == Race::Batch ? FirstStream : SecondStream);
    add("CHECK(cudaStreamEndCapture(First, &Graph));");
    add("PREPARE(cudaDeviceSynchronize());");
    add("// Undoes what has run already.");
    add(Writes ? "fill(Shared, Old, Bytes);"
               : "fill(SecondOwn, OfSecond, Bytes);");
    add("launch(Graph, First);");
    expect("that the graph should write", Writes ? "Shared" : "SecondOwn",
           Writes ? "OfSecond" : "Old");
  }

  Race R;
  std::vector<std::string> &Out;
  StringRef FirstStream = "First", SecondStream = "Second";
};

} // namespace

static std::string declarationsOf(const Race::Party &P, StringRef Who) {
  static constexpr StringRef Streams[] = {"0", "makeStream(cudaStreamDefault)",
                                          "makeStream(cudaStreamNonBlocking)"};
  return formatv("cudaStream_t {0} = {1};\n  "
                 "Byte *{0}Own = makeMemory({2}, Bytes);",
                 Who, Streams[P.On],
                 homeOf(P.Does == Race::Host ? Space::Host : P.OtherSide));
}

RaceText writeRace(const Race &Written, const Race &Corrected) {
  RaceText Text;
  const int64_t Bytes =
      Written.Bytes ? std::min(Written.Bytes, MostBytes) : UsualBytes;
  const bool IsPooled = Written.Second.Does == Race::Free;
  Text.Departures = {
      "the two operations are flat CUDA calls, and nothing else runs"};
  if (Written.First.On == Race::NonBlocking ||
      Written.Second.On == Race::NonBlocking)
    Text.Departures.emplace_back(
        "a stream that is not known to be blocking is non-blocking");
  if (Written.Second.Does == Race::Host && Written.Second.Writes)
    Text.Departures.emplace_back("memory that ends is overwritten instead");

  std::vector<std::string> &Out = Text.Statements;
  Out = {"using namespace witness;",
         formatv("const size_t Bytes = {0};", Bytes),
         "loadKernels();",
         formatv("Byte *Shared = makeMemory({0}, Bytes);",
                 IsPooled ? "InPool" : homeOf(Written.Memory)),
         declarationsOf(Written.First, "First"),
         declarationsOf(Written.Second, "Second"),
         formatv("for (int Try = 0; Try < (Run.Fixed ? 1 : {0}); ++Try) {{",
                 isBlockingUpload(Written) ? UploadTries : 1),
         "  fill(Shared, Old, Bytes);",
         "  fill(FirstOwn, OfFirst, Bytes);",
         "  fill(SecondOwn, OfSecond, Bytes);",
         "  if (Run.Fixed) {"};
  FormWriter(Corrected, Out).write();
  Out.emplace_back("  } else {");
  FormWriter(Written, Out).write();
  Out.insert(Out.end(), {"  }", "}", "pass();"});
  return Text;
}

} // namespace cudatidy::confirm
