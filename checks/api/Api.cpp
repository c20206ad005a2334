#include "api/Api.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace cudatidy::api {

StringRef plainName(StringRef Declared) {
  for (StringRef Stream : {"_ptds", "_ptsz", "_spt"})
    Declared.consume_back(Stream);
  StringRef Stem = Declared.rtrim("0123456789");
  return Stem != Declared && Stem.consume_back("_v") ? Stem : Declared;
}

static llvm::ArrayRef<const Function *> rowsNamed(StringRef Declared) {
  static const auto ByName = [] {
    llvm::StringMap<llvm::SmallVector<const Function *, 1>> Rows;
    for (const Function &F : functions())
      Rows[F.Name].push_back(&F);
    return Rows;
  }();
  auto Found = ByName.find(plainName(Declared));
  if (Found == ByName.end())
    return {};
  return Found->second;
}

const Function *findFunction(StringRef Declared, unsigned Arity) {
  for (const Function *F : rowsNamed(Declared))
    if (F->Arity ? F->Arity == Arity : F->Roles.size() <= Arity)
      return F;
  return nullptr;
}

bool isKnownFunction(StringRef Declared) {
  return !rowsNamed(Declared).empty();
}

std::vector<const Layout *> findLayouts(StringRef Record) {
  std::vector<const Layout *> Found;
  for (const Layout &L : layouts())
    if (llvm::is_contained(L.Records, Record))
      Found.push_back(&L);
  return Found;
}

Unit unitOfField(StringRef QualifiedRecord, StringRef Field) {
  static constexpr std::pair<StringRef, StringRef> Pitches[] = {
      {"cudaPitchedPtr", "pitch"},  {"hipPitchedPtr", "pitch"},
      {"cv::cuda::GpuMat", "step"}, {"cv::cuda::PtrStep", "step"},
      {"cv::gpu::GpuMat", "step"},  {"cv::gpu::PtrStep", "step"}};
  return llvm::is_contained(Pitches, std::pair(QualifiedRecord, Field))
             ? Unit::Pitch
             : Unit::Unknown;
}

bool isArrayHandle(StringRef Pointee) {
  Pointee.consume_front("struct ");
  return llvm::is_contained({"cudaArray", "CUarray_st", "hipArray"}, Pointee);
}

bool buildsItsResult(StringRef Function, StringRef Result) {
  if (Function == "cudaCreateChannelDesc" || Function == "hipCreateChannelDesc")
    return true;
  return Function.consume_front("make_") && Function == Result;
}

bool reportsSuccess(StringRef Function, StringRef Result) {
  // A query's status is its answer.
  return llvm::is_contained({"cudaError", "cudaError_enum", "hipError_t",
                             "cublasStatus_t", "cufftResult_t", "NppStatus"},
                            Result) &&
         !Function.contains("Query");
}

std::optional<int64_t> memoryTypeOf(StringRef Enumerator) {
  return llvm::StringSwitch<std::optional<int64_t>>(Enumerator)
      .Case("hipMemoryTypeHost", 1)
      .Case("hipMemoryTypeDevice", 2)
      .Case("hipMemoryTypeArray", 3)
      .Case("hipMemoryTypeUnified", 4)
      .Default(std::nullopt);
}

const Function *findStep(StringRef Function, StringRef Parameter) {
  if (!Function.starts_with("nppi") || !Parameter.ends_with("Step"))
    return nullptr;
  return findFunction("nppi*", 2);
}

bool isChecked(const Function &Row) {
  bool OnlyOrders = Row.Does >= Action::Unregister &&
                    Row.Does <= Action::StreamWait && Row.Does != Action::Free;
  // The C library's allocators only describe memory that other calls use.
  bool OnlyDescribes =
      Row.Owner == Vendor::Other &&
      (Row.Does == Action::Allocate || Row.Does == Action::Free);
  return Row.Does != Action::Touch && !(Row.Traits & LibraryCount) &&
         !OnlyOrders && !OnlyDescribes;
}

bool isRelevantIdentifier(StringRef Identifier) {
  const Function *Row =
      isKnownFunction(Identifier) ? rowsNamed(Identifier).front() : nullptr;
  if (Row)
    return isChecked(*Row);
  return Identifier.starts_with("nppi") || Identifier.starts_with("PtrStep") ||
         llvm::is_contained({"cudaPitchedPtr", "hipPitchedPtr", "GpuMat",
                             "annotate", "__global__", "__device__"},
                            Identifier);
}

} // namespace cudatidy::api
