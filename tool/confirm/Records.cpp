#include "confirm/Records.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace cudatidy::confirm {

using api::Action;
using api::Role;

bool isDriver(const api::Function &F) {
  StringRef Name = F.CudaName;
  return Name.starts_with("cu") && !Name.starts_with("cuda") &&
         !Name.starts_with("cublas");
}

const api::Layout *layoutOf(StringRef Record, const Transfer &T) {
  for (const api::Layout *L : api::findLayouts(Record)) {
    auto Has = [&](Role R) {
      return llvm::any_of(L->Members,
                          [&](const api::Member &M) { return M.Means == R; });
    };
    if (L->Tags.empty() ||
        (T.Does == Action::Bind ? Has(Role::Height) == (T.Dimensions > 1)
         : T.has(api::Batch)    ? Has(Role::SrcArray) == T.Src.isArray() &&
                                      Has(Role::DstArray) == T.Dst.isArray()
                                : L->Sets == (T.Does == Action::Set)))
      return L;
  }
  return nullptr;
}

static bool recordHas(StringRef Record, const Transfer &T, Role Wanted) {
  const api::Layout *L = layoutOf(Record, T);
  return L && llvm::any_of(L->Members, [&](const api::Member &M) {
           return M.Means == Wanted ||
                  (M.Means == Role::Fields && recordHas(M.Record, T, Wanted));
         });
}

bool hasRole(const Transfer &T, Role Wanted) {
  return T.Call && (llvm::is_contained(T.Call->Roles, Wanted) ||
                    llvm::any_of(T.Call->Records, [&](StringRef Record) {
                      return recordHas(Record, T, Wanted);
                    }));
}

} // namespace cudatidy::confirm
