// The table of library calls that show how long a buffer is.
#include "api/Api.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::api {

/// NCCL and MPI put the datatype after the count.
static Length message(llvm::StringRef Prefix, bool HasTwoBuffers = false) {
  return {Prefix,         "0", HasTwoBuffers ? "2" : "1",
          Unit::Elements, "",  HasTwoBuffers ? "3" : "2"};
}

llvm::ArrayRef<Length> lengths() {
  static const std::vector<Length> All = {
      // With a matrix that is not square, either dimension may be the length.
      {"cublas", "x", "n", Unit::Elements, "m"},
      {"cublas", "y", "n", Unit::Elements, "m"},
      {"curandGenerate", "outputPtr", "n"},
      {"curandGenerate", "outputPtr", "num"},
      {"cusolverDn", "Workspace", "Lwork"},
      {"cusolverDn", "work", "lwork"},
      {"cusparseCreate", "csrColInd", "nnz"},
      {"cusparseCreate", "csrValues", "nnz"},
      {"cusparseCreateConstDnVec", "values", "size"},
      {"cusparseCreateDnVec", "values", "size"},
      {"cudaMemAdvise", "devPtr", "count", Unit::Bytes},
      {"cudaMemPrefetchAsync", "devPtr", "count", Unit::Bytes},
      {"cuMemAdvise", "devPtr", "count", Unit::Bytes},
      {"cuMemPrefetchAsync", "devPtr", "count", Unit::Bytes},
      {"cufftPlan1d", "", "nx"},
      {"cufftPlan2d", "", "nx"},
      {"cufftPlan2d", "", "ny"},
      {"cufftPlan3d", "", "nx"},
      {"cufftPlan3d", "", "ny"},
      {"cufftPlan3d", "", "nz"},
      // In a kernel: cooperative groups, libcu++, and the primitive.
      {"memcpy_async", "_dst", "count", Unit::Bytes},
      {"memcpy_async", "_src", "count", Unit::Bytes},
      {"memcpy_async", "__destination", "__size", Unit::Bytes},
      {"memcpy_async", "__source", "__size", Unit::Bytes},
      {"__pipeline_memcpy_async", "dst_shared", "size_and_align", Unit::Bytes},
      message("ncclSend"),
      message("ncclRecv"),
      message("ncclBcast"),
      message("ncclBroadcast", true),
      message("ncclReduce", true),
      message("ncclAllReduce", true),
      message("ncclAllGather", true),
      message("MPI_Send"),
      message("MPI_Isend"),
      message("MPI_Recv"),
      message("MPI_Irecv"),
      message("MPI_Bcast"),
      message("MPI_Reduce", true),
      message("MPI_Allreduce", true)};
  return All;
}

const Function &touchRow(Unit Counts) {
  return *findFunction(
      Counts == Unit::Bytes ? "[[touch bytes]]" : "[[touch elements]]", 2);
}

const Function &hostUseRow(bool Writes) {
  return *findFunction(Writes ? "[[host writes]]" : "[[host reads]]", 2);
}

const Function &countRow(Unit Counts) {
  return *findFunction(
      Counts == Unit::Bytes ? "[[count bytes]]" : "[[count elements]]", 3);
}

unsigned datatypeBytes(llvm::StringRef Name) {
  static const std::pair<unsigned, std::vector<llvm::StringRef>> Sizes[] = {
      {1, {"Char", "Int8", "Uint8", "BYTE", "CHAR", "UNSIGNED_CHAR"}},
      {2, {"Half", "Float16", "Bfloat16", "SHORT"}},
      {4,
       {"Int", "Int32", "Uint32", "Float", "Float32", "INT", "UNSIGNED",
        "FLOAT"}},
      {8, {"Int64", "Uint64", "Double", "Float64", "DOUBLE", "LONG_LONG"}}};
  if (Name.consume_front("nccl") || Name.consume_front("MPI_"))
    for (const auto &[Bytes, Names] : Sizes)
      if (llvm::is_contained(Names, Name))
        return Bytes;
  return 0;
}

} // namespace cudatidy::api
