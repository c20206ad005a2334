// The table of library calls that show how long a buffer is.
#include "api/Api.h"

namespace cudatidy::api {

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
      {"cudaMemPrefetchAsync", "devPtr", "count", Unit::Bytes}};
  return All;
}

const Function &touchRow(Unit Counts) {
  return *findFunction(
      Counts == Unit::Bytes ? "[[touch bytes]]" : "[[touch elements]]", 2);
}

const Function &hostUseRow(bool Writes) {
  return *findFunction(Writes ? "[[host writes]]" : "[[host reads]]", 2);
}

} // namespace cudatidy::api
