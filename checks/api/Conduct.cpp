#include "api/Conduct.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include <vector>

using llvm::StringRef;

namespace cudatidy::api {

/// The first pattern that matches a name holds.
static constexpr std::pair<Conduct, llvm::StringLiteral> Patterns[] = {
    {Conduct::Idle, "thrust::make_* thrust::*_iterator thrust::device_ptr"},
    {Conduct::Waits,
     "cudaDeviceReset hipDeviceReset cudaThreadExit cuCtxDestroy* "
     "cudaGraphicsUnmap* cudaFree* cudaMemcpy* cudaMemset* hipFree* hipMemcpy* "
     "thrust::* ncclComm* MPI_Barrier MPI_Wait* pthread_join "
     "pthread_cond_*wait "
     "pthread_barrier_wait sem_wait std::thread* std::async std::future "
     "std::function std::condition_variable* std::call_once std::invoke"},
    // These return a number to the host, or copy.
    {Conduct::Waits, "cublas?dot* cublas*nrm2* cublas*asum* cublasI*am* "
                     "cublasDot* cublasNrm2* cublas[SG]et[VM][ea][ct]* "
                     "cublasDestroy*"},
    {Conduct::Idle,
     "__cudaPushCallConfiguration *StreamDestroy* *EventDestroy* *GraphDestroy "
     "*GraphExecDestroy "
     "cu*SetStream* hip*SetStream* cu*GetStream* nvtx* *::get*CUDAStream "
     "ncclGroup* ncclGet* cublasCreate* cublas[SG]et*Mode*"},
    {Conduct::Queues,
     "cub::* hipcub::* nccl* cublas* hipblas* cufftExec* curandGenerate* "
     "cudnn*Forward cudnn*Backward* cuLaunchKernel cuLaunchCooperativeKernel "
     "hipModuleLaunchKernel *MemPrefetchAsync*"},
    {Conduct::WritesFirst, "std::fill std::fill_n std::iota std::generate "
                           "std::sort memmove fread MPI_Recv"},
    {Conduct::WritesSecond, "read pread recv"},
    {Conduct::WritesThird, "std::copy std::copy_n"},
    {Conduct::Reads, "std::accumulate std::equal std::max_element "
                     "std::min_element std::count std::*basic_string memcmp "
                     "fwrite write MPI_Send"},
    {Conduct::Idle,
     "std::span std::distance std::basic_string_view std::pair std::make_*"},
    {Conduct::ReadsRange, "std::*"},
    {Conduct::Idle, "__gnu_cxx::* __builtin_* operator* *printf *puts "
                    "fflush __assert* clock* gettimeofday *rand omp_get_*"},
    {Conduct::WaitsForArguments, "cuda[A-Z]* hip[A-Z]* cu[A-Z]*"},
};

StringRef calleeName(StringRef Key) {
  return Key.take_while(
      [](char C) { return llvm::isAlnum(C) || C == '_' || C == ':'; });
}

Conduct conductOf(StringRef Callee) {
  static const auto Rows = [] {
    std::vector<std::pair<Conduct, llvm::GlobPattern>> All;
    for (const auto &[Does, Names] : Patterns)
      for (StringRef Name : llvm::split(Names, ' '))
        All.emplace_back(Does, llvm::cantFail(llvm::GlobPattern::create(Name)));
    return All;
  }();
  Callee.consume_front("::");
  for (const auto &[Does, Pattern] : Rows)
    if (Pattern.match(Callee))
      return Does;
  return Conduct::Unknown;
}

bool takesDeviceMemory(StringRef Callee) { return Callee.starts_with("MPI_"); }

bool updatesAtomically(StringRef Callee) {
  return Callee.consume_front("atomic") &&
         llvm::is_contained({"Add", "Sub", "Inc", "Dec", "Min", "Max", "And",
                             "Or", "Xor", "CAS"},
                            Callee.split('_').first);
}

bool bindsStream(StringRef Callee) {
  return (Callee.starts_with("cu") || Callee.starts_with("hip")) &&
         Callee.contains("SetStream");
}

Handle handleTo(StringRef Pointee) {
  Pointee.consume_front("struct ");
  if (Pointee == "CUstream_st" || Pointee == "ihipStream_t")
    return Handle::Stream;
  return llvm::is_contained({"CUevent_st", "ihipEvent_t", "CUgraph_st",
                             "CUgraphExec_st", "ihipGraph", "hipGraphExec"},
                            Pointee)
             ? Handle::Mark
             : Handle::None;
}

} // namespace cudatidy::api
