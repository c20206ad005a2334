// The table of parameter structs.
#include "api/Api.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::api {
namespace {

using R = Role;
using Members = std::vector<Member>;

Members operator+(Members First, const Members &Rest) {
  llvm::append_range(First, Rest);
  return First;
}

void addRuntimeCopies(std::vector<Layout> &All) {
  // xsize is absent: no copy reads it.
  Members Sides = {{"srcArray", R::SrcArray},
                   {"srcPos.x", R::SrcX},
                   {"srcPos.y", R::SrcY},
                   {"srcPos.z", R::SrcZ},
                   {"srcPtr.ptr", R::Src},
                   {"srcPtr.pitch", R::SrcPitch},
                   {"srcPtr.ysize", R::SrcRows},
                   {"dstArray", R::DstArray},
                   {"dstPos.x", R::DstX},
                   {"dstPos.y", R::DstY},
                   {"dstPos.z", R::DstZ},
                   {"dstPtr.ptr", R::Dst},
                   {"dstPtr.pitch", R::DstPitch},
                   {"dstPtr.ysize", R::DstRows},
                   {"extent", R::Fields, "cudaExtent"}};
  unsigned Traits = TakesStruct | ArrayCountsElements | OneOfArrayAndPointer;
  All.push_back({{"cudaMemcpy3DParms", "hipMemcpy3DParms"},
                 Sides + Members{{"kind", R::Kind}},
                 Traits});
  All.push_back(
      {{"cudaMemcpy3DPeerParms", "hipMemcpy3DPeerParms"},
       Sides + Members{{"srcDevice", R::Required}, {"dstDevice", R::Required}},
       Traits});
  All.push_back(
      {{"cudaExtent", "hipExtent", "CUextent3D_st"},
       {{"width", R::Width}, {"height", R::Height}, {"depth", R::Depth}}});
  All.push_back(
      {{"cudaPitchedPtr", "hipPitchedPtr"},
       {{"ptr", R::Dst}, {"pitch", R::DstPitch}, {"ysize", R::DstRows}}});
}

void addDriverCopies(std::vector<Layout> &All) {
  Members Flat = {{"srcXInBytes", R::SrcX},
                  {"srcY", R::SrcY},
                  {"srcMemoryType", R::SrcType},
                  {"srcHost", R::SrcHost},
                  {"srcDevice", R::Src},
                  {"srcArray", R::SrcArray},
                  {"srcPitch", R::SrcPitch},
                  {"dstXInBytes", R::DstX},
                  {"dstY", R::DstY},
                  {"dstMemoryType", R::DstType},
                  {"dstHost", R::DstHost},
                  {"dstDevice", R::Dst},
                  {"dstArray", R::DstArray},
                  {"dstPitch", R::DstPitch},
                  {"WidthInBytes", R::Width},
                  {"Height", R::Height}};
  Members Deep =
      Flat + Members{{"srcZ", R::SrcZ},         {"srcLOD", R::Reserved},
                     {"srcHeight", R::SrcRows}, {"dstZ", R::DstZ},
                     {"dstLOD", R::Reserved},   {"dstHeight", R::DstRows},
                     {"Depth", R::Depth}};
  unsigned Traits = TakesStruct | ZeroMeansPacked;
  All.push_back({{"CUDA_MEMCPY2D_st", "hip_Memcpy2D"}, Flat, Traits});
  All.push_back({{"CUDA_MEMCPY3D_PEER_st", "HIP_MEMCPY3D"}, Deep, Traits});
  All.push_back(
      {{"CUDA_MEMCPY3D_st"},
       Deep + Members{{"reserved0", R::Reserved}, {"reserved1", R::Reserved}},
       Traits});
}

void addBatches(std::vector<Layout> &All) {
  All.push_back({{"cudaMemcpyAttributes", "CUmemcpyAttributes_st"},
                 {{"srcAccessOrder", R::Chosen}}});
  constexpr int64_t IsPointer = 1;
  constexpr int64_t IsArray = 2;
  Members Src[] = {{{"src.op.ptr.ptr", R::Src},
                    {"src.op.ptr.rowLength", R::SrcPitch},
                    {"src.op.ptr.layerHeight", R::SrcRows}},
                   {{"src.op.array.array", R::SrcArray},
                    {"src.op.array.offset.x", R::SrcX},
                    {"src.op.array.offset.y", R::SrcY},
                    {"src.op.array.offset.z", R::SrcZ}}};
  Members Dst[] = {{{"dst.op.ptr.ptr", R::Dst},
                    {"dst.op.ptr.rowLength", R::DstPitch},
                    {"dst.op.ptr.layerHeight", R::DstRows}},
                   {{"dst.op.array.array", R::DstArray},
                    {"dst.op.array.offset.x", R::DstX},
                    {"dst.op.array.offset.y", R::DstY},
                    {"dst.op.array.offset.z", R::DstZ}}};
  auto Operand = [](llvm::StringRef Path, int64_t Type) {
    return Type == IsPointer ? Tag{Path, Type, "cudaMemcpyOperandTypePointer",
                                   "CU_MEMCPY_OPERAND_TYPE_POINTER"}
                             : Tag{Path, Type, "cudaMemcpyOperandTypeArray",
                                   "CU_MEMCPY_OPERAND_TYPE_ARRAY"};
  };
  for (int64_t From : {IsPointer, IsArray})
    for (int64_t To : {IsPointer, IsArray}) {
      unsigned Traits = TakesStruct | ZeroMeansPacked;
      if (From == IsArray || To == IsArray)
        Traits |= ArrayCountsElements | PitchInElements;
      All.push_back({{"cudaMemcpy3DBatchOp", "CUDA_MEMCPY3D_BATCH_OP_st"},
                     Src[From - 1] + Dst[To - 1] +
                         Members{{"extent", R::Fields, "cudaExtent"},
                                 {"srcAccessOrder", R::Chosen}},
                     Traits,
                     {Operand("src.type", From), Operand("dst.type", To)}});
    }
}

void addGraphNodes(std::vector<Layout> &All) {
  All.push_back(
      {{"cudaMemsetParams", "cudaMemsetParamsV2", "hipMemsetParams",
        "CUDA_MEMSET_NODE_PARAMS_st", "CUDA_MEMSET_NODE_PARAMS_v2_st"},
       {{"dst", R::Dst},
        {"pitch", R::DstPitch},
        {"value", R::Required},
        {"elementSize", R::ElementBytes},
        {"width", R::Width},
        {"height", R::Height}},
       TakesStruct | WidthInElements});
  auto AddGeneric = [&](const std::vector<llvm::StringRef> &Records,
                        llvm::StringRef Copy) {
    All.push_back({Records,
                   {{"memcpy.copyParams", R::Fields, Copy}},
                   0,
                   {{"type", 1, "cudaGraphNodeTypeMemcpy",
                     "CU_GRAPH_NODE_TYPE_MEMCPY"}}});
    All.push_back(
        {Records,
         {{"memset", R::Fields, "cudaMemsetParams"}},
         0,
         {{"type", 2, "cudaGraphNodeTypeMemset", "CU_GRAPH_NODE_TYPE_MEMSET"}},
         true});
  };
  AddGeneric({"cudaGraphNodeParams", "hipGraphNodeParams"},
             "cudaMemcpy3DParms");
  AddGeneric({"CUgraphNodeParams_st"}, "CUDA_MEMCPY3D_st");
  All.push_back({{"cudaKernelNodeParams", "hipKernelNodeParams"},
                 {{"func", R::Kernel},
                  {"gridDim", R::Grid},
                  {"blockDim", R::Block},
                  {"sharedMemBytes", R::SharedBytes},
                  {"kernelParams", R::Arguments}}});
}

void addDescriptors(std::vector<Layout> &All) {
  All.push_back(
      {{"cudaChannelFormatDesc", "hipChannelFormatDesc"},
       {{"x", R::Bits}, {"y", R::Bits}, {"z", R::Bits}, {"w", R::Bits}}});
  Members Flat = {{"Width", R::Width},
                  {"Height", R::Height},
                  {"Format", R::Format},
                  {"NumChannels", R::Channels}};
  All.push_back({{"CUDA_ARRAY_DESCRIPTOR_st", "HIP_ARRAY_DESCRIPTOR"},
                 Flat,
                 TakesStruct});
  All.push_back({{"CUDA_ARRAY3D_DESCRIPTOR_st", "HIP_ARRAY3D_DESCRIPTOR"},
                 Flat + Members{{"Depth", R::Depth}, {"Flags", R::Flags}},
                 TakesStruct});

  std::vector<llvm::StringRef> Runtime = {"cudaResourceDesc",
                                          "hipResourceDesc"};
  std::vector<llvm::StringRef> Driver = {"CUDA_RESOURCE_DESC_st",
                                         "HIP_RESOURCE_DESC_st"};
  Tag IsLinear = {"resType", 2, "cudaResourceTypeLinear",
                  "CU_RESOURCE_TYPE_LINEAR"};
  Tag IsPitched = {"resType", 3, "cudaResourceTypePitch2D",
                   "CU_RESOURCE_TYPE_PITCH2D"};
  Members Linear = {{"res.linear.devPtr", R::Dst},
                    {"res.linear.sizeInBytes", R::Width}};
  Members Pitched = {{"res.pitch2D.devPtr", R::Dst},
                     {"res.pitch2D.width", R::Width},
                     {"res.pitch2D.height", R::Height},
                     {"res.pitch2D.pitchInBytes", R::DstPitch}};
  All.push_back({Runtime,
                 Linear + Members{{"res.linear.desc", R::Fields,
                                   "cudaChannelFormatDesc"}},
                 TakesStruct,
                 {IsLinear}});
  All.push_back({Driver, Linear, TakesStruct, {IsLinear}});
  All.push_back({Runtime,
                 Pitched + Members{{"res.pitch2D.desc", R::Fields,
                                    "cudaChannelFormatDesc"}},
                 TakesStruct | WidthInElements,
                 {IsPitched}});
  All.push_back({Driver,
                 Pitched + Members{{"res.pitch2D.format", R::Format},
                                   {"res.pitch2D.numChannels", R::Channels}},
                 TakesStruct | WidthInElements,
                 {IsPitched}});
}

} // namespace

llvm::ArrayRef<Layout> layouts() {
  static const std::vector<Layout> Table = [] {
    std::vector<Layout> All;
    addRuntimeCopies(All);
    addDriverCopies(All);
    addBatches(All);
    addGraphNodes(All);
    addDescriptors(All);
    return All;
  }();
  return Table;
}

} // namespace cudatidy::api
