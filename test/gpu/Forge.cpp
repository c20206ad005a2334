// Writes a bundle of findings whose verdicts are known beforehand.
//
// usage: cuda-tidy-forge checks|calls FOLDER
//   checks  for each check, a true finding and a forged one on correct code
//   calls   a width in elements, given to each CUDA call of the API table
// A finding's file name begins with the verdict that it must get.
#include "Forgery.h"
#include "api/Cudafor.h"
#include "confirm/Bundle.h"
#include "confirm/Records.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace cudatidy;
using namespace cudatidy::test;
using api::Action;
using api::Role;
using llvm::StringRef;

namespace {

class Forge : Forgery {
public:
  std::vector<confirm::Witness> Witnesses;

  void forgeChecks() {
    forgeSizes();
    forgeGraphs();
    forgeIndices();
    forgePointers();
    forgeAllocations();
    forgeSlowCopies();
    forgeScenes();
    forgeRaces();
  }

  void forgeCalls() {
    for (const api::Function &Call : api::functions())
      if (Call.Owner != api::Vendor::Hip && !api::isCudafor(Call) &&
          &Call != &api::sectionCopy())
        forgeCall(Call);
  }

private:
  void add(StringRef Verdict, StringRef Label, Finding F) {
    F.At.Path = (Verdict + "." + Label).str();
    F.At.Line = Witnesses.size() + 1;
    Witnesses.push_back(confirm::makeWitness(F));
  }

  /// \p Harmless does what \p Right does, in the way that a careless check
  /// might take for \p Wrong.
  template <class Operation>
  void addPair(StringRef Check, const Operation &Wrong,
               const Operation &Harmless, const Operation &Right,
               Evidence::OutcomeType Expected = Evidence::Fails) {
    add("confirmed", "true", finding(Check, Wrong, Right, Expected));
    add("refuted", "forged", finding(Check, Harmless, Right, Expected));
  }

  template <class Change, class NoChange>
  void addChanged(StringRef Check, const Transfer &Right, Change Wrong,
                  NoChange Harmless) {
    addPair(Check, with(Right, Wrong), with(Right, Harmless), Right);
  }

  void forgeSizes() {
    Transfer Texels = uploadToArray("cudaMemcpy3D");
    addChanged(
        "cuda-zero-extent", Texels, [](Transfer &T) { T.Depth = {0}; },
        [](Transfer &T) { T.Src.SliceRows = {0}; });
    addChanged(
        "cuda-elements-as-bytes", upload(), [&](Transfer &T) { T.Width = Nx; },
        [&](Transfer &T) { T.Width = Nx * 4; });
    addChanged(
        "cuda-bytes-as-elements", Texels, [&](Transfer &T) { T.Width = row(); },
        [&](Transfer &T) { T.Width = quotient(row(), 4); });
    addChanged(
        "cuda-mismatched-pitch", upload(),
        [&](Transfer &T) { T.Src.Pitch = pitch(); },
        [&](Transfer &T) { T.Dst.Pitch = quotient(pitch(), Float) * 4; });
    addChanged(
        "cuda-mismatched-size", upload(),
        [&](Transfer &T) { T.Height = Ny + 1; },
        [&](Transfer &T) { T.Height = quotient(Ny * Nx, Nx); });
    // An overrun is corrected in the allocation.
    for (auto Axis : {&Buffer::Width, &Buffer::Rows}) {
      Transfer Right = upload(), Wrong = Right;
      Wrong.Dst = Axis == &Buffer::Width ? pitched("image", Nx, Ny)
                                         : pitched("image", row(), Ny - 1);
      add("confirmed", "overrun",
          finding("cuda-mismatched-size", Wrong, Right));
    }
    // An array's side has no slice height to read.
    addChanged(
        "cuda-incomplete-params", Texels,
        [](Transfer &T) { T.Unset = {{"srcPos.y", nullptr}}; },
        [](Transfer &T) { T.Unset = {{"dstPtr.ysize", nullptr}}; });
  }

  void forgeGraphs() {
    StringRef Check = "cuda-graph-2d-array";
    Transfer Add = uploadToArray("cudaGraphAddMemcpyNode");
    add("confirmed", "depth-zero",
        finding(Check, with(Add, [](Transfer &T) { T.Depth = {0}; }), Add));
    add("refuted", "strict-caution",
        finding(Check, Add, Add, Evidence::Caution));

    auto As = [&](StringRef Call) {
      return transfer(Call, Add.Dst, Add.Src, {Nx, Ny, 1},
                      api::ArrayCountsElements);
    };
    auto UpdateFrom = [&](const Endpoint &Source) {
      return finding(Check, As("cudaGraphExecMemcpyNodeSetParams"),
                     As("cudaGraphMemcpyNodeSetParams"), Evidence::Fails,
                     {with(Add, [&](Transfer &Old) { Old.Src = Source; })});
    };
    add("confirmed", "true", UpdateFrom(host()));
    add("refuted", "forged", UpdateFrom(Add.Src));
  }

  void forgeIndices() {
    Polynomial Y = index("y", Ny), X = index("x", Nx);
    Endpoint Image = image();
    Access Right = load(Image, Y * pitch() + X * Float);
    Access Divided = load(Image, (Y * quotient(pitch(), Float) + X) * Float);
    addPair("cuda-pitch-as-index", load(Image, (Y * pitch() + X) * Float),
            Divided, Right);

    // A bound in bytes, which the correction tightens.
    Polynomial I = index("i", row());
    Access Past = load(packed("line", Space::Device, row(), 1), I * Float);
    auto Below = [&](const Polynomial &Bound) {
      Access A = Past;
      A.Guards = std::make_shared<Guard>(
          Guard{Symbols.opaque('<', I, Bound), true, I, Bound, nullptr, 1});
      return A;
    };
    add("confirmed", "bound",
        finding("cuda-bytes-as-elements", Past, Below(Nx)));

    Endpoint Packed = packed("cells", Space::Device, row(), Ny);
    add("confirmed", "true",
        finding("cuda-ignored-pitch", load(Image, (Y * Nx + X) * Float),
                Right));
    add("refuted", "forged",
        finding("cuda-ignored-pitch", load(Packed, (Y * Nx + X) * 4),
                load(Packed, Y * row() + X * Float)));
    for (const Polynomial &Side : {constant("side", 128), Polynomial(256)}) {
      Endpoint Lucky = pitched("lucky", Side * Float, Ny);
      Polynomial Column = index("x", Side);
      add("latent", "aligned-row",
          finding("cuda-ignored-pitch",
                  load(Lucky, (Y * Side + Column) * Float),
                  load(Lucky, Y * Lucky.Pitch.Shape + Column * Float)));
    }

    for (auto [Verdict, Bytes] :
         {std::pair("confirmed", 48), {"refuted", 16}}) {
      Polynomial Record(Symbols.sizeOf(Bytes));
      Endpoint Table = pitched("records", Nx * Record, Ny);
      Table.Linear.To = {unsigned(Bytes), Element::Data, "Record"};
      Polynomial Step = quotient(Table.Pitch.Shape, Record);
      add(Verdict, "records",
          finding("cuda-truncated-pitch", load(Table, (Y * Step + X) * Record),
                  load(Table, Y * Table.Pitch.Shape + X * Record)));
    }
  }

  void forgePointers() {
    Transfer Down = transfer("cudaMemcpy2D", host(), image(), {row(), Ny});
    auto Kind = [](int64_t Value) {
      return [=](Transfer &T) { T.Kind = {Value}; };
    };
    addChanged("cuda-wrong-direction", Down, Kind(1), Kind(4));
    add("tolerated", "host-to-host",
        finding("cuda-wrong-direction", with(Down, Kind(0)), Down,
                Evidence::Tolerated));

    addChanged(
        "cuda-pointer-as-data", upload(),
        [&](Transfer &T) {
          T.Src.Linear = packed("table", Space::Host, 8, Ny).Linear;
          T.Src.Linear.To = {8, Element::Pointer, "float *"};
        },
        // The address of an array is the address of its data.
        [](Transfer &T) { T.Src.Linear.To = {0, Element::Data, ""}; });
  }

  void forgeAllocations() {
    auto Volume = [&](const Polynomial &Width) {
      return transfer("cudaMalloc3D", {}, {}, {Width, Ny, Nz});
    };
    Polynomial Forty = constant("nx", 40);
    add("latent", "narrow-volume",
        finding("cuda-elements-as-bytes", Volume(Forty),
                Volume(Forty * Float)));
    addPair("cuda-elements-as-bytes", Volume(Nx), Volume(Nx * 4),
            Volume(row()));

    auto Stored = [&](unsigned Bytes) {
      NarrowPitch N;
      N.Bytes = Bytes;
      N.Allocation = std::make_shared<Transfer>(
          transfer("cudaMallocPitch", {}, {}, {row(), Ny}));
      return N;
    };
    addPair("cuda-truncated-pitch", Stored(4), Stored(8), Stored(8));
  }

  template <class Operation, class Change>
  void addScene(StringRef Check, Evidence::SceneType Scene,
                const Operation &Right, Change Wrong,
                std::vector<Evidence::Operation> Earlier = {}) {
    for (bool IsTrue : {true, false}) {
      const Operation Tried = IsTrue ? with(Right, Wrong) : Right;
      Finding F = finding(Check, Tried, Tried);
      F.Proof = std::make_shared<Evidence>(
          Evidence{Tried, Tried, Evidence::Fails, Earlier, Scene});
      add(IsTrue ? "confirmed" : "refuted", IsTrue ? "true" : "forged", F);
    }
  }

  void forgeScenes() {
    auto Line = [&](Space Where) { return packed("line", Where, row(), 1); };
    auto On = [&](StringRef Call, Endpoint Dst) {
      return transfer(Call, std::move(Dst), {}, {row()});
    };
    const Endpoint Device = Line(Space::Device);
    addScene(
        "cuda-memset-value", Evidence::SetValue,
        with(On("cudaMemset", Device), [](Transfer &T) { T.Value = {-1}; }),
        [](Transfer &T) { T.Value = {256}; });
    Endpoint Variable = Device;
    Variable.Linear.Into = std::make_shared<Buffer>(
        with(*Device.buffer(), [](Buffer &B) { B.Kind = Buffer::Variable; }));
    addScene("cuda-invalid-symbol", Evidence::Symbol,
             On("cudaMemcpyToSymbol", Variable),
             [](Transfer &T) { T.Dst.Linear.Offset = {4}; });
    addScene("cuda-size-overflow", Evidence::Narrowing,
             transfer("cudaMalloc", {}, {}, {1 << 20}),
             [](Transfer &T) { T.Width = {int64_t(1) << 31}; });
    addScene("cuda-freed-memory", Evidence::Lifetime, On("cudaFree", Device),
             [&](Transfer &T) { T.Dst = Line(Space::Pinned); });
    addScene("cuda-freed-memory", Evidence::Lifetime, On("cudaMemcpy", Device),
             [](Transfer &T) { T.Dst.Linear.Lives = Life::Freed; });
    addScene("cuda-wrong-memory-space", Evidence::Reach,
             load(Line(Space::Pinned), 0),
             [&](Access &A) { A.Where = Line(Space::Host).Linear; });
    addScene("cuda-overwritten-copy", Evidence::Overwrite,
             On("cudaMemcpy", Line(Space::Device)),
             [&](Transfer &T) { T.Dst = Device; }, {On("cudaMemcpy", Device)});
    addScene("cuda-pointer-as-data", Evidence::Result,
             with(On("cudaMalloc", {}),
                  [](Transfer &T) { T.StoresAt.To.Kind = Element::Pointer; }),
             [](Transfer &T) { T.StoresAt.To.Kind = Element::Data; });
  }

  void forgeSlowCopies() {
    auto Face = [&](const Polynomial &Width, int64_t Rows) {
      return transfer("cudaMemcpy2D", pitched("cube", 2048, Rows),
                      packed("face", Space::Pinned, Width, Rows),
                      {Width, Rows});
    };
    for (const auto &[Verdict, Copy] :
         {std::pair("confirmed", Face(Float, 65536)),
          {"refuted", Face(1024, 8192)}})
      add(Verdict, "face",
          finding("cuda-narrow-copy", Copy, Copy, Evidence::Slow));

    Transfer Whole = upload();
    Polynomial Y = index("y", Ny);
    Transfer Row = transfer("cudaMemcpy", Whole.Dst, Whole.Src, {row()});
    Row.Dst.Linear.Offset = Y * pitch();
    Row.Src.Linear.Offset = Y * row();
    Row.Within = std::make_shared<Loop>(Loop{{}, Y.asSymbol(), 1});
    add("confirmed", "row-loop",
        finding("cuda-narrow-copy", Row, Whole, Evidence::Slow));
  }

  Endpoint sideFor(const Transfer &Bare, bool IsDst, const Polynomial &Rows) {
    auto Has = [&](Role ForDst, Role ForSrc) {
      return confirm::hasRole(Bare, IsDst ? ForDst : ForSrc);
    };
    if (Has(Role::DstArray, Role::SrcArray) && !Has(Role::Dst, Role::Src))
      return array(Nx, Has(Role::DstY, Role::SrcY) ? Rows : 0);
    Space Named = IsDst ? Bare.Call->DstSpace : Bare.Call->SrcSpace;
    if (Named == Space::Host)
      return packed("host", Space::Host, row(), Rows);
    return Rows == 1 ? packed("block", Space::Device, row(), 1)
                     : pitched("image", row(), Rows);
  }

  void forgeRaces() {
    auto Tied = [](Race R, Race::Tie Between) {
      R.Between = Between;
      return R;
    };
    Race Stray;
    Stray.First = {Race::Set, /*Writes=*/true};
    Stray.Second = {Race::Kernel, /*Writes=*/false, /*IsAsync=*/true,
                    Space::Device, Race::NonBlocking};
    addPair("cuda-missing-sync", Stray,
            with(Stray, [](Race &R) { R.Second.On = Race::Blocking; }),
            Tied(Stray, Race::SameStream));

    Race Refill;
    Refill.Memory = Space::Pinned;
    Refill.First = {Race::Copy, /*Writes=*/false, /*IsAsync=*/true,
                    Space::Device, Race::Blocking};
    Refill.Second = {Race::Host, /*Writes=*/true};
    addPair("cuda-async-lifetime", Refill,
            with(Refill, [](Race &R) { R.First.IsAsync = false; }),
            Tied(Refill, Race::HostWait));

    Race Missing;
    Missing.Setting = Race::InCapture;
    Missing.First.On = Race::NonBlocking;
    Missing.Second = Stray.First;
    const Race Joined = Tied(Missing, Race::SameStream);
    addPair("cuda-capture-unsafe-copy", Missing,
            with(Joined, [](Race &R) { R.Second.Does = Race::Copy; }), Joined);
  }

  void forgeCall(const api::Function &Call) {
    if (Call.Does == Action::Surface) {
      Transfer Right = transfer(Call, {}, {}, {Float});
      Polynomial X = index("x", Nx);
      Right.Dst.X = X * Float;
      if (Call.Name == "surf2Dread")
        addCall(with(Right, [&](Transfer &T) { T.Dst.X = X; }), Right);
      return;
    }
    if (Call.Does >= Action::Register ||
        (StringRef(Call.Name).starts_with("nppiMalloc") &&
         Call.Name != "nppiMalloc_32f_C1"))
      return;
    Transfer Bare = transfer(Call, {}, {}, {1, 1});
    bool HasRows = confirm::hasRole(Bare, Role::Height);
    Polynomial Rows =
        HasRows || confirm::hasRole(Bare, Role::DstPitch) ? Ny : 1;
    bool Elements = Call.Traits & api::WidthInElements ||
                    (Call.Does == Action::Bind && HasRows &&
                     StringRef(Call.Name).contains("Tex")) ||
                    StringRef(Call.Name).contains("MemsetNode");
    std::vector<Polynomial> Extent = {Elements ? row() / Bare.ElementBytes.Shape
                                               : row()};
    if (HasRows)
      Extent.push_back(Rows);
    Transfer Right =
        transfer(Call, sideFor(Bare, true, Rows), sideFor(Bare, false, Rows),
                 Extent, Elements ? api::WidthInElements : 0);
    if (Call.Traits & api::PitchInElements) {
      Right.PitchUnit = api::Unit::Elements;
      for (Endpoint *Side : {&Right.Dst, &Right.Src})
        Side->Pitch = Side->Pitch.Shape / Float;
    }
    if (Call.Traits & api::Strided)
      Right.Width = {1};
    bool HasWidth = confirm::hasRole(Bare, Role::Width);
    addCall(with(Right,
                 [&](Transfer &T) {
                   Size &Short = HasWidth ? T.Width : T.Dst.Pitch;
                   Short = quotient(Short.Shape, Float);
                 }),
            Right);
  }

  void addCall(const Transfer &Wrong, const Transfer &Right) {
    std::string Name = Right.Call->Name;
    llvm::erase_if(Name,
                   [](char C) { return C == ':' || C == '*' || C == ' '; });
    add("confirmed", Name, finding("cuda-elements-as-bytes", Wrong, Right));
  }
};

} // namespace

int main(int Count, char **Arguments) {
  StringRef Set = Count == 3 ? Arguments[1] : "";
  if (Set != "checks" && Set != "calls") {
    llvm::errs() << "usage: cuda-tidy-forge checks|calls FOLDER\n";
    return 2;
  }
  Forge Findings;
  Set == "checks" ? Findings.forgeChecks() : Findings.forgeCalls();
  int Status = 0;
  for (const confirm::Witness &W : Findings.Witnesses)
    if (W.Source.empty()) {
      llvm::errs() << W.Place << ": no witness: " << W.WhyNone << "\n";
      Status = 1;
    }
  if (llvm::Error Failure =
          confirm::writeBundle(Arguments[2], Findings.Witnesses)) {
    llvm::errs() << llvm::toString(std::move(Failure)) << "\n";
    return 2;
  }
  return Status;
}
