#include "project/View.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Headers with no guards can include each other without end.
constexpr unsigned MaxMarks = 1 << 20;

/// Sets the bit for each number that comes out of the preprocessor.
class MarkReader : public clang::PreprocessorFrontendAction {
public:
  explicit MarkReader(BitVector &Taken) : Taken(Taken) {}

  void ExecuteAction() override {
    clang::Preprocessor &Reader = getCompilerInstance().getPreprocessor();
    Reader.getDiagnostics().setSuppressAllDiagnostics(true);
    Reader.EnterMainSourceFile();
    clang::Token Mark;
    for (unsigned Left = MaxMarks; Left; --Left) {
      Reader.Lex(Mark);
      if (Mark.is(clang::tok::eof))
        return;
      if (unsigned Bit = 0;
          to_integer(Reader.getSpelling(Mark), Bit) && Bit < Taken.size())
        Taken.set(Bit);
    }
  }

private:
  BitVector &Taken;
};

std::vector<std::string> flagsFor(const Unit &File, const Setting &How,
                                  const Toolchain &Tools) {
  std::vector<std::string> Flags = {How.Lang == Language::C ? "-xc" : "-xc++",
                                    "-w",
                                    "-nostdinc",
                                    "--no-default-config",
                                    "-D__has_include(x)=1",
                                    "-D_Pragma(x)="};
  auto Define = [&](std::initializer_list<std::string> Macros) {
    for (const std::string &Macro : Macros)
      Flags.push_back("-D" + Macro);
  };
  unsigned Version = Tools.Cuda ? Tools.Cuda->Version : 0;
  if (How.Lang == Language::Hip)
    Define({"__HIPCC__", "__HIP__", "__HIP_PLATFORM_AMD__"});
  else
    Define({"CUDA_VERSION=" + utostr(Version),
            "CUDART_VERSION=" + utostr(Version)});
  if (How.Lang == Language::Cuda)
    Define({"__CUDACC__", "__NVCC__", "__CUDA__",
            "__CUDACC_VER_MAJOR__=" + utostr(Version / 1000),
            "__CUDACC_VER_MINOR__=" + utostr(Version % 1000 / 10)});
  if (How.Lang == Language::Fortran)
    Define({"_CUDA"});
  if (How.ForDevice)
    Define({How.Lang == Language::Hip ? "__HIP_DEVICE_COMPILE__"
                                      : "__CUDA_ARCH__=900"});
  append_range(Flags, File.Given.Macros);
  for (const std::string &Macro : How.Macros)
    Define({Macro});
  for (const Closure::Edge &Each : File.Reads.Edges)
    if (Each.Line == 0)
      Flags.insert(Flags.end(), {"-include", "/" + utostr(Each.To)});
  return Flags;
}

} // namespace

/// The directives, with the number of its bit wherever a branch begins.
std::string View::skeletonOf(unsigned File, const Setting &How) const {
  const Source *Read = Reads->Files[File];
  unsigned Bit = FirstBit.lookup(Read);
  std::string Text = utostr(Bit) + "\n";
  auto Edge = partition_point(Reads->Edges, [&](const Closure::Edge &Each) {
    return Each.From < File || Each.Line == 0;
  });
  for (const Directive &Each : Read->Shows.Lines.all()) {
    ++Bit;
    const bool IsWithheld =
        Each.Kind == Directive::Define &&
        is_contained(How.Withheld, getToken(Each.Text).second.trim());
    if (Each.Kind != Directive::Include && Each.Kind != Directive::Error &&
        !IsWithheld)
      Text += "#" + Each.Text + "\n\n";
    if (is_contained({Directive::If, Directive::Else, Directive::Error},
                     Each.Kind))
      Text += utostr(Bit) + "\n";
    if (Edge != Reads->Edges.end() && Edge->From == File &&
        Edge->Line == Each.Line)
      Text += "#include \"/" + utostr(Edge++->To) + "\"\n";
  }
  return Text;
}

View::View(const Unit &File, const Setting &How, const Toolchain &Tools)
    : Reads(&File.Reads) {
  for (const Source *Read : Reads->Files) {
    FirstBit[Read] = Taken.size();
    Taken.resize(Taken.size() + 1 + Read->Shows.Lines.all().size());
  }
  const std::vector<std::string> Flags = flagsFor(File, How, Tools);
  auto Preprocess = [&] {
    auto Disk = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    for (unsigned I = 0; I < Reads->Files.size(); ++I)
      Disk->addFile("/" + utostr(I), 0,
                    MemoryBuffer::getMemBufferCopy(skeletonOf(I, How)));
    clang::tooling::runToolOnCodeWithArgs(std::make_unique<MarkReader>(Taken),
                                          "", Disk, Flags, "/0");
    return to_vector(Taken.set_bits());
  };
  Hasher Inputs;
  for (const Source *Read : Reads->Files)
    Inputs(Read->Path, Read->TextHash);
  for (const Closure::Edge &Each : Reads->Edges)
    Inputs(Each.From, Each.Line, Each.To);
  for (unsigned Bit :
       Reads->Notes->recall(hashAll(StringRef("view"), File.File.Path,
                                    pack(Flags, How.Withheld)),
                            Inputs.result(), Preprocess))
    Taken.set(Bit);
}

bool View::holds(Spot Place) const {
  auto First = FirstBit.find(Place.File);
  return First != FirstBit.end() && Taken[First->second + 1 + Place.Within];
}

bool View::differsIn(const Source *File, const View &Other) const {
  return any_of(
      seq<Branch>(TopLevel, File->Shows.Lines.all().size()), [&](Branch Each) {
        return holds(Spot{File, Each}) != Other.holds(Spot{File, Each});
      });
}

std::optional<Spot> View::obstacle(Spot Place) const {
  if (holds(Place) || !FirstBit.contains(Place.File))
    return std::nullopt;
  // The first edge to a file comes from one that lies nearer the main file.
  while (!holds(Spot{Place.File, TopLevel})) {
    const Closure::Edge *Way = nullptr;
    for (const Closure::Edge &Each : Reads->Edges)
      if (Reads->Files[Each.To] == Place.File &&
          (!Way || holds(Spot{Reads->Files[Each.From], TopLevel})))
        Way = &Each;
    if (!Way || Place.File == Reads->Files[0])
      return std::nullopt;
    Place = Spot::at(Reads->Files[Way->From], Way->Line);
  }
  if (holds(Place))
    return std::nullopt;
  const Directives &Lines = Place.File->Shows.Lines;
  while (!holds(Spot{Place.File, Lines[Place.Within].Parent}))
    Place.Within = Lines[Place.Within].Parent;
  return Place;
}

std::vector<StringRef> View::includes() const {
  std::vector<StringRef> Names;
  for (const Source *File : Reads->Files)
    for (const Scan::Include &Each : File->Shows.Includes)
      if (holds(Spot::at(File, Each.Line)))
        Names.push_back(Each.Name);
  return Names;
}

unsigned View::errors() const {
  unsigned Count = 0;
  for (const Source *File : Reads->Files)
    for (auto [Index, Each] : enumerate(File->Shows.Lines.all()))
      Count += Each.Kind == Directive::Error && holds(Spot{File, int(Index)});
  return Count;
}

} // namespace cudatidy
