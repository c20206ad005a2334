// The table of functions. A new call is a new row here.
#include "api/Cudafor.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

namespace cudatidy::api {
namespace {

using R = Role;
using Roles = std::vector<Role>;
using llvm::StringRef;
using llvm::Twine;

Roles after(unsigned Skipped, const Roles &Rest) {
  Roles All(Skipped, R::Skip);
  llvm::append_range(All, Rest);
  return All;
}

Roles operator+(Roles First, const Roles &Rest) {
  llvm::append_range(First, Rest);
  return First;
}

class Row {
public:
  Row(const Twine &Name, Action Does, Roles Parameters) {
    F.Name = F.CudaName = Name.str();
    F.Does = Does;
    F.Roles = std::move(Parameters);
    if (StringRef Rest = F.Name; Rest.consume_front("cuda"))
      Hip = ("hip" + Rest).str();
  }

  Row &traits(unsigned Traits) { return F.Traits |= Traits, *this; }
  Row &to(Space Where) { return F.DstSpace = Where, *this; }
  Row &from(Space Where) { return F.SrcSpace = Where, *this; }
  Row &arity(unsigned Count) { return F.Arity = Count, *this; }
  Row &rests(Basis On) { return F.Rests = On, *this; }
  Row &other() { return F.Owner = Vendor::Other, *this; }
  /// It has a twin with "Async" at the end of its name.
  Row &async() { return HasAsync = true, *this; }
  Row &takes(std::vector<StringRef> Records) {
    return F.Records = std::move(Records), *this;
  }
  Row &hip(const Twine &Name, unsigned MoreTraits = 0) {
    return Hip = Name.str(), HipTraits = MoreTraits, *this;
  }
  /// HIP's twin has "hip" in place of "cu".
  Row &hip() { return hip("hip" + StringRef(F.Name).drop_front(2)); }
  Row &elements(unsigned Bytes = 0) {
    F.ElementBytes = Bytes;
    return traits(WidthInElements);
  }

  void appendTo(std::vector<Function> &Table) const {
    for (const char *Suffix : {"", "Async"}) {
      Function Twin = F;
      Twin.Name += Suffix;
      Twin.CudaName += Suffix;
      if (StringRef(Twin.Name).contains("Async"))
        Twin.Traits = (Twin.Traits | OnStream) & ~OrdersAllStreams;
      Table.push_back(Twin);
      if (!Hip.empty()) {
        Twin.Name = Hip + Suffix;
        Twin.Owner = Vendor::Hip;
        Twin.Traits |= HipTraits;
        if (Twin.Rests == Basis::Measured)
          Twin.Rests = Basis::Documented;
        Table.push_back(Twin);
      }
      if (!HasAsync)
        break;
    }
  }

private:
  Function F;
  std::string Hip;
  unsigned HipTraits = 0;
  bool HasAsync = false;
};

class Table {
public:
  Table() {
    addAllocators();
    addFrees();
    addStreams();
    addRuntimeCopies();
    addDriverCopies();
    addSets();
    addGraphs();
    addTextures();
    addLibraries();
  }

  std::vector<Function> rows() const {
    std::vector<Function> All;
    for (const Row &Each : Rows)
      Each.appendTo(All);
    addCudaforRows(All);
    return All;
  }

private:
  Row &add(const Twine &Name, Action Does, Roles Parameters) {
    return Rows.emplace_back(Name, Does, std::move(Parameters));
  }
  Row &copy(const Twine &Name, Roles Parameters) {
    return add(Name, Action::Copy, std::move(Parameters));
  }
  Row &allocate(const Twine &Name, Space Where) {
    return add(Name, Action::Allocate, {R::OutPointer, R::Width}).to(Where);
  }

  void addAllocators();
  void addFrees();
  void addStreams();
  void addRuntimeCopies();
  void addDriverCopies();
  void addSets();
  void addGraphs();
  void addTextures();
  void addLibraries();

  const Roles Flat = {R::Dst, R::Src, R::Width, R::Kind};
  const Roles ToSymbol = {R::Dst, R::Src, R::Width, R::DstX, R::Kind};
  const Roles FromSymbol = {R::Dst, R::Src, R::Width, R::SrcX, R::Kind};
  std::vector<Row> Rows;
};

void Table::addAllocators() {
  allocate("cudaMalloc", Space::Device).async();
  allocate("cudaMallocFromPoolAsync", Space::Device);
  allocate("cudaMallocManaged", Space::Managed);
  allocate("cudaMallocHost", Space::Pinned);
  allocate("cudaHostAlloc", Space::Pinned);
  allocate("cuMemAlloc", Space::Device).async();
  allocate("cuMemAllocFromPoolAsync", Space::Device);
  allocate("cuMemAllocManaged", Space::Managed);
  allocate("cuMemAllocHost", Space::Pinned).hip();
  allocate("cuMemHostAlloc", Space::Pinned).hip("hipHostMalloc");
  allocate("cuMemAddressReserve", Space::Unknown).traits(GrowsInPlace).hip();
  add("cudaHostRegister", Action::Register, {R::Dst, R::Width});
  add("cuMemHostRegister", Action::Register, {R::Dst, R::Width});
  add("cuMemMap", Action::Bind, {R::Dst, R::Width}).hip();
  add("cuMemCreate", Action::Bind, {R::Skip, R::Width}).hip();

  Roles Pitched = {R::OutPointer, R::OutPitch, R::Width, R::Height};
  add("cudaMallocPitch", Action::AllocatePitched, Pitched);
  add("cuMemAllocPitch", Action::AllocatePitched, Pitched).hip();
  add("cudaMalloc3D", Action::AllocatePitched, {R::OutPointer, R::Fields})
      .takes({"cudaExtent"});

  auto Array = [&](StringRef Name, const Roles &Rest) -> Row & {
    return add(Name, Action::AllocateArray, Roles{R::OutPointer} + Rest)
        .elements();
  };
  Array("cudaMallocArray", {R::Fields, R::Width, R::Height})
      .takes({"cudaChannelFormatDesc"});
  Array("cudaMalloc3DArray", {R::Fields, R::Fields, R::Flags})
      .takes({"cudaChannelFormatDesc", "cudaExtent"});
  Array("cudaMallocMipmappedArray", {R::Fields, R::Fields, R::Skip, R::Flags})
      .takes({"cudaChannelFormatDesc", "cudaExtent"});
  Array("cuArrayCreate", {R::Fields}).takes({"CUDA_ARRAY_DESCRIPTOR_st"}).hip();
  Array("cuArray3DCreate", {R::Fields})
      .takes({"CUDA_ARRAY3D_DESCRIPTOR_st"})
      .hip();
  Array("cuMipmappedArrayCreate", {R::Fields})
      .takes({"CUDA_ARRAY3D_DESCRIPTOR_st"})
      .hip();

  add("cudaArrayGetInfo", Action::Describe,
      {R::Fields, R::Fields, R::Skip, R::SrcArray});
  add("cuArrayGetDescriptor", Action::Describe, {R::Fields, R::SrcArray}).hip();
  add("cuArray3DGetDescriptor", Action::Describe, {R::Fields, R::SrcArray})
      .hip();
  add("cudaGetSymbolAddress", Action::Locate, {R::OutPointer, R::Src});
  add("cudaGetSymbolSize", Action::Locate, {R::OutBytes, R::Src});
  for (StringRef Name :
       {"cudaGraphicsResourceGetMappedPointer",
        "cuGraphicsResourceGetMappedPointer", "cuModuleGetGlobal"})
    add(Name, Action::Locate, {R::OutPointer, R::OutBytes}).to(Space::Device);
  add("cuMemGetAddressRange", Action::Locate, {R::OutPointer, R::OutBytes});
  add("cudaPointerGetAttributes", Action::Inspect, {R::Skip, R::Dst});
  add("cuPointerGetAttribute", Action::Inspect, after(2, {R::Dst})).hip();
  add("cuPointerGetAttributes", Action::Inspect, after(3, {R::Dst}));
  add("cudaHostGetFlags", Action::Inspect, {R::Skip, R::Dst});

  add("malloc", Action::Allocate, {R::Width}).to(Space::Host).other();
  for (StringRef Name : {"realloc", "aligned_alloc", "memalign"})
    add(Name, Action::Allocate, after(1, {R::Width})).to(Space::Host).other();
  add("calloc", Action::Allocate, {R::Width, R::ElementBytes})
      .elements()
      .to(Space::Host)
      .other();
  add("posix_memalign", Action::Allocate, {R::OutPointer, R::Skip, R::Width})
      .to(Space::Host)
      .other();
}

void Table::addFrees() {
  auto Free = [&](StringRef Name, Space Where) -> Row & {
    return add(Name, Action::Free, {R::Dst}).to(Where);
  };
  Free("cudaFree", Space::Device).async();
  Free("cudaFreeArray", Space::Device);
  Free("cudaFreeHost", Space::Pinned);
  Free("cuMemFree", Space::Device).async();
  Free("cuArrayDestroy", Space::Device).hip();
  Free("cuMemFreeHost", Space::Pinned).hip("hipHostFree");
  Free("free", Space::Host).other();
  Free("[[delete]]", Space::Host).other();
  add("cudaHostUnregister", Action::Unregister, {R::Dst});
  add("cuMemHostUnregister", Action::Unregister, {R::Dst});
}

void Table::addStreams() {
  add("cudaStreamCreate", Action::CreateStream, {R::OutPointer});
  for (StringRef Name :
       {"cudaStreamCreateWithFlags", "cudaStreamCreateWithPriority",
        "cuStreamCreate", "cuStreamCreateWithPriority"})
    add(Name, Action::CreateStream, {R::OutPointer, R::Flags});
  add("cudaDeviceSynchronize", Action::HostWait, {});
  add("cudaThreadSynchronize", Action::HostWait, {});
  add("cuCtxSynchronize", Action::HostWait, {}).hip();
  for (StringRef Prefix : {"cuda", "cu"}) {
    add(Prefix + "StreamSynchronize", Action::HostWait, {R::Stream});
    add(Prefix + "EventSynchronize", Action::HostWait, {R::Mark});
    add(Prefix + "EventRecord", Action::Mark, {R::Mark}).traits(OnStream);
    add(Prefix + "StreamWaitEvent", Action::StreamWait, {R::Stream, R::Mark});
    add(Prefix + "EventCreate", Action::CreateMark, {R::OutPointer});
    add(Prefix + "EventRecordWithFlags", Action::Mark, {R::Mark, R::Stream});
    // A program that asks is taken to act on the answer.
    add(Prefix + "StreamQuery", Action::HostWait, {R::Stream});
    add(Prefix + "EventQuery", Action::HostWait, {R::Mark});

    for (StringRef Form : {"", "ToGraph"})
      add(Prefix + "StreamBeginCapture" + Form, Action::BeginCapture,
          {R::Stream});
    for (StringRef Name : {"StreamIsCapturing", "StreamGetCaptureInfo"})
      add(Prefix + Name, Action::AskCapture, {R::Stream});
    add(Prefix + "ThreadExchangeStreamCaptureMode", Action::AskCapture, {});
    add(Prefix + "StreamEndCapture", Action::EndCapture,
        {R::Stream, R::OutPointer});
    for (StringRef Form : {"", "WithFlags"})
      add(Prefix + "GraphInstantiate" + Form, Action::Instantiate,
          {R::OutPointer, R::Mark});
    add(Prefix + "GraphLaunch", Action::LaunchGraph, {R::Mark, R::Stream});
  }
  add("cudaEventCreateWithFlags", Action::CreateMark, {R::OutPointer});
}

void Table::addRuntimeCopies() {
  copy("cudaMemcpy", Flat).async();
  copy("cudaMemcpyPeer", {R::Dst, R::Skip, R::Src, R::Skip, R::Width})
      .traits(OrdersAllStreams)
      .async()
      .to(Space::Device)
      .from(Space::Device);
  copy("cudaMemcpyToSymbol", ToSymbol).async();
  copy("cudaMemcpyFromSymbol", FromSymbol).async();

  Roles ToRows = {R::Dst, R::DstPitch};
  Roles FromRows = {R::Src, R::SrcPitch};
  Roles ToArray = {R::DstArray, R::DstX, R::DstY};
  Roles FromArray = {R::SrcArray, R::SrcX, R::SrcY};
  Roles Rectangle = {R::Width, R::Height, R::Kind};
  Roles Run = {R::Width, R::Kind};
  copy("cudaMemcpy2D", ToRows + FromRows + Rectangle).async();
  copy("cudaMemcpy2DToArray", ToArray + FromRows + Rectangle).async();
  copy("cudaMemcpy2DFromArray", ToRows + FromArray + Rectangle).async();
  copy("cudaMemcpy2DArrayToArray", ToArray + FromArray + Rectangle);
  copy("cudaMemcpyToArray", ToArray + Roles{R::Src} + Run)
      .async()
      .traits(Wraps)
      .rests(Basis::Measured);
  copy("cudaMemcpyFromArray", Roles{R::Dst} + FromArray + Run)
      .async()
      .traits(Wraps);
  copy("cudaMemcpyArrayToArray", ToArray + FromArray + Run).traits(Wraps);

  copy("cudaMemcpy3D", {R::Fields})
      .takes({"cudaMemcpy3DParms"})
      .async()
      .rests(Basis::Measured);
  copy("cudaMemcpy3DPeer", {R::Fields})
      .takes({"cudaMemcpy3DPeerParms"})
      .traits(OrdersAllStreams)
      .async()
      .to(Space::Device)
      .from(Space::Device)
      .rests(Basis::Inferred);
  for (StringRef Prefix : {"cuda", "cu"}) {
    copy(Prefix + "MemcpyBatchAsync",
         {R::Dst, R::Src, R::Width, R::Count, R::Attributes})
        .traits(Batch)
        .rests(Basis::Inferred);
    copy(Prefix + "Memcpy3DBatchAsync", {R::Count, R::Fields})
        .takes({Prefix == "cu" ? "CUDA_MEMCPY3D_BATCH_OP_st"
                               : "cudaMemcpy3DBatchOp"})
        .traits(Batch);
  }
}

void Table::addDriverCopies() {
  Roles Plain = {R::Dst, R::Src, R::Width};
  copy("cuMemcpy", Plain).async();
  copy("cuMemcpyPeer", {R::Dst, R::Skip, R::Src, R::Skip, R::Width})
      .traits(OrdersAllStreams)
      .async();
  auto Between = [&](StringRef Name, Space From, Space To) {
    copy(Name, Plain).async().hip().from(From).to(To);
  };
  Between("cuMemcpyHtoD", Space::Host, Space::Device);
  Between("cuMemcpyDtoH", Space::Device, Space::Host);
  Between("cuMemcpyDtoD", Space::Device, Space::Device);

  Roles ToArray = {R::DstArray, R::DstX, R::Src, R::Width};
  Roles FromArray = {R::Dst, R::SrcArray, R::SrcX, R::Width};
  copy("cuMemcpyHtoA", ToArray).async().hip().from(Space::Host);
  copy("cuMemcpyDtoA", ToArray).hip().from(Space::Device);
  copy("cuMemcpyAtoH", FromArray).async().hip().to(Space::Host);
  copy("cuMemcpyAtoD", FromArray).hip().to(Space::Device);
  copy("cuMemcpyAtoA", {R::DstArray, R::DstX, R::SrcArray, R::SrcX, R::Width})
      .hip();

  copy("cuMemcpy2D", {R::Fields})
      .takes({"CUDA_MEMCPY2D_st"})
      .async()
      .hip("hipMemcpyParam2D");
  copy("cuMemcpy2DUnaligned", {R::Fields})
      .takes({"CUDA_MEMCPY2D_st"})
      .hip("hipDrvMemcpy2DUnaligned");
  copy("cuMemcpy3D", {R::Fields})
      .takes({"CUDA_MEMCPY3D_st"})
      .async()
      .hip("hipDrvMemcpy3D")
      .rests(Basis::Measured);
  copy("cuMemcpy3DPeer", {R::Fields})
      .takes({"CUDA_MEMCPY3D_PEER_st"})
      .traits(OrdersAllStreams)
      .async();

  // HIP's blocking copy on a stream has no CUDA name of its own.
  copy("cudaMemcpy", Flat).hip("hipMemcpyWithStream", OnStream | Finishes);
}

void Table::addSets() {
  Roles Run = {R::Dst, R::Value, R::Width};
  Roles Rectangle = {R::Dst, R::DstPitch, R::Value, R::Width, R::Height};
  add("cudaMemset", Action::Set, Run).async();
  add("cudaMemset2D", Action::Set, Rectangle).async();
  add("cudaMemset3D", Action::Set, {R::Fields, R::Value, R::Fields})
      .takes({"cudaPitchedPtr", "cudaExtent"})
      .async()
      .rests(Basis::Measured);
  add("cuMemsetD8", Action::Set, Run).async().hip();
  add("cuMemsetD2D8", Action::Set, Rectangle).async().hip();
  for (unsigned Bits : {16, 32}) {
    add("cuMemsetD" + Twine(Bits), Action::Set, Run)
        .async()
        .hip()
        .elements(Bits / 8);
    add("cuMemsetD2D" + Twine(Bits), Action::Set, Rectangle)
        .async()
        .hip()
        .elements(Bits / 8);
  }
}

void Table::addGraphs() {
  const Roles Add = {R::OutNode, R::Skip, R::Skip, R::Skip};
  const Roles Set = {R::Node};
  const Roles Update = {R::Skip, R::Node};
  auto Family = [&](StringRef Prefix, StringRef Node, StringRef Form,
                    Action Does, const Roles &Rest,
                    std::vector<StringRef> Records = {}) {
    auto One = [&](const Twine &Name, const Roles &First, unsigned Traits) {
      Row &New =
          add(Prefix + Name, Does, First + Rest).traits(Traits).takes(Records);
      if (Prefix == "cu")
        New.hip("hipDrv" + Name);
      if (Does == Action::Copy)
        New.rests(Basis::Measured);
    };
    One("GraphAdd" + Node + Form, Add, GraphNode);
    One("Graph" + Node + "SetParams" + Form, Set, GraphNode);
    One("GraphExec" + Node + "SetParams" + Form, Update,
        GraphNode | ExecUpdate);
  };
  Family("cuda", "MemcpyNode", "1D", Action::Copy, Flat);
  Family("cuda", "MemcpyNode", "ToSymbol", Action::Copy, ToSymbol);
  Family("cuda", "MemcpyNode", "FromSymbol", Action::Copy, FromSymbol);
  Family("cuda", "KernelNode", "", Action::Launch, {R::Fields},
         {"cudaKernelNodeParams"});
  for (StringRef Prefix : {"cuda", "cu"}) {
    bool Driver = Prefix == "cu";
    Family(Prefix, "MemcpyNode", "", Action::Copy, {R::Fields},
           {Driver ? "CUDA_MEMCPY3D_st" : "cudaMemcpy3DParms"});
    Family(Prefix, "MemsetNode", "", Action::Set, {R::Fields},
           {Driver ? "CUDA_MEMSET_NODE_PARAMS_st" : "cudaMemsetParams"});
    StringRef AnyNode = Driver ? "CUgraphNodeParams_st" : "cudaGraphNodeParams";
    // CUDA 13 put the dependencies' data before their count.
    add(Prefix + "GraphAddNode", Action::Copy, Add + after(1, {R::Fields}))
        .traits(GraphNode)
        .takes({AnyNode})
        .arity(6);
    Family(Prefix, "Node", "", Action::Copy, {R::Fields}, {AnyNode});
  }
  for (StringRef Name : {"cudaLaunchKernel", "cudaLaunchCooperativeKernel"})
    add(Name, Action::Launch,
        {R::Kernel, R::Grid, R::Block, R::Arguments, R::SharedBytes})
        .traits(OnStream);
}

void Table::addTextures() {
  add("cudaCreateTextureObject", Action::Bind, {R::Skip, R::Fields})
      .takes({"cudaResourceDesc"});
  add("cuTexObjectCreate", Action::Bind, {R::Skip, R::Fields})
      .takes({"CUDA_RESOURCE_DESC_st"})
      .hip();
  add("cuTexRefSetAddress", Action::Bind, after(2, {R::Dst, R::Width})).hip();
  add("cuTexRefSetAddress2D", Action::Bind,
      {R::Skip, R::Fields, R::Dst, R::DstPitch})
      .takes({"CUDA_ARRAY_DESCRIPTOR_st"})
      .elements()
      .hip();
  add("cuTensorMapEncodeTiled", Action::Bind,
      {R::Skip, R::TensorType, R::Rank, R::Dst, R::Width, R::DstPitch})
      .elements();

  // Texture references left CUDA with version 12.
  Roles Rectangle = {R::Width, R::Height, R::DstPitch};
  add("cudaBindTexture", Action::Bind, after(2, {R::Dst, R::Width}))
      .traits(WidthIsLimit)
      .arity(4);
  add("cudaBindTexture", Action::Bind, after(2, {R::Dst, R::Skip, R::Width}))
      .traits(WidthIsLimit);
  add("cudaBindTexture2D", Action::Bind, after(2, {R::Dst}) + Rectangle)
      .elements()
      .arity(6);
  add("cudaBindTexture2D", Action::Bind,
      after(2, {R::Dst, R::Fields}) + Rectangle)
      .takes({"cudaChannelFormatDesc"})
      .elements();

  // A front end passes the texel's size in place of the texel.
  for (StringRef Shape : {"1D", "2D", "3D", "1DLayered", "2DLayered", "Cubemap",
                          "CubemapLayered"})
    for (StringRef Verb : {"read", "write"})
      add("surf" + Shape + Verb, Action::Surface,
          {R::ElementBytes, R::Skip, R::DstX});
}

void Table::addLibraries() {
  Roles Sides = {R::ElementBytes, R::Src, R::SrcPitch, R::Dst, R::DstPitch};
  for (StringRef Suffix : {"", "Async", "_64", "Async_64"})
    for (bool Up : {true, false}) {
      auto One = [&](StringRef Shape, const Roles &First, unsigned Traits) {
        StringRef Verb = Up ? "Set" : "Get";
        copy("cublas" + Verb + Shape + Suffix, First + Sides)
            .hip("hipblas" + Verb + Shape + Suffix)
            .elements()
            .traits(PitchInElements | Traits)
            .from(Up ? Space::Host : Space::Device)
            .to(Up ? Space::Device : Space::Host);
      };
      One("Matrix", {R::Width, R::Height}, 0);
      One("Vector", {R::Height}, Strided);
    }

  std::pair<StringRef, unsigned> Samples[] = {
      {"8u", 1},  {"16u", 2},  {"16s", 2}, {"16sc", 4},
      {"32s", 4}, {"32sc", 8}, {"32f", 4}, {"32fc", 8}};
  for (auto [Sample, Bytes] : Samples)
    for (unsigned Channels = 1; Channels <= 4; ++Channels)
      add("nppiMalloc_" + Sample + "_C" + Twine(Channels),
          Action::AllocatePitched, {R::Width, R::Height, R::OutPitch})
          .elements(Bytes * Channels)
          .other();
  add("nppi*", Action::Bind, {R::Dst, R::DstPitch}).other();

  // Parameters and fields whose unit the user declares.
  add("[[bytes]]", Action::Bind, {R::Dst, R::Width}).other();
  add("[[elements]]", Action::Bind, {R::Dst, R::Width}).elements().other();
  add("[[pitch]]", Action::Bind, {R::Dst, R::DstPitch}).other();
  add("[[host]]", Action::Bind, {R::Dst}).to(Space::Host).other();
  add("[[device]]", Action::Bind, {R::Dst}).to(Space::Device).other();

  // What a front end makes of the rows in Lengths.cpp, and of memcpy.
  add("[[touch bytes]]", Action::Touch, {R::Dst, R::Width}).other();
  add("[[count bytes]]", Action::Bind, {R::Dst, R::Width})
      .traits(LibraryCount)
      .other();
  add("[[count elements]]", Action::Bind, {R::Dst, R::Width, R::ElementBytes})
      .elements()
      .traits(LibraryCount)
      .other();
  add("[[touch elements]]", Action::Touch, {R::Dst, R::Width})
      .elements()
      .other();

  add("[[host reads]]", Action::Touch, {R::Dst, R::Width})
      .traits(HostReads)
      .other();
  add("[[host writes]]", Action::Touch, {R::Dst, R::Width})
      .traits(HostWrites)
      .other();

  // OpenCV's constructors that wrap existing memory.
  add("cv::cuda::GpuMat", Action::Bind,
      {R::Height, R::Skip, R::Skip, R::Dst, R::DstPitch})
      .traits(ZeroMeansPacked)
      .arity(5)
      .other();
  add("cv::cuda::PtrStep", Action::Bind, {R::Dst, R::DstPitch})
      .arity(2)
      .other();
  add("cv::cuda::PtrStepSz", Action::Bind,
      {R::Height, R::Skip, R::Dst, R::DstPitch})
      .arity(4)
      .other();
}

} // namespace

llvm::ArrayRef<Function> functions() {
  static const std::vector<Function> All = Table().rows();
  return All;
}

} // namespace cudatidy::api
