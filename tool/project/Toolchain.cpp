#include "project/Toolchain.h"
#include "parse/Parse.h"
#include "support/Build.h"
#include "support/Paths.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cudatidy {

static std::string environment(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

/// The folder above the `bin` that holds this program.
static std::string ownPrefix() {
  return absolutePath("../..", sys::fs::getMainExecutable("", nullptr));
}

static std::string firstHolding(ArrayRef<std::string> Folders, StringRef File) {
  for (const std::string &Folder : Folders)
    if (sys::fs::exists(joinPath(Folder, File)))
      return realPath(Folder);
  return "";
}

static std::vector<std::string> baseCommand(const Toolchain &Tools) {
  // The driver looks for the C++ library from where it believes it is.
  std::vector<std::string> Command = {
      absolutePath("../../../bin/clang", Tools.Resources),
      "-resource-dir=" + Tools.Resources};
  auto Search = [&](StringRef Flag, const std::string &Folder) {
    // Moving /usr/include forward would break the C++ library's #include_next.
    if (Folder != "/usr/include" && sys::fs::is_directory(Folder))
      Command.push_back((Flag + Folder).str());
  };
  if (Tools.Cuda) {
    Command.push_back("-D__CUDA_TIDY_TOOLKIT__=" +
                      std::to_string(Tools.Cuda->Version));
    Search("-isystem", joinPath(Tools.Shared, "include/toolkit"));
    Search("-isystem", Tools.Cuda->Include);
    Search("-isystem", joinPath(Tools.Cuda->Include, "cccl"));
    for (const std::string &Folder : Tools.Cuda->Components)
      Search("-isystem", Folder);
  }
  Search("-isystem", Tools.HipInclude);
  Search("-isystem", joinPath(Tools.Shared, "include/prelude"));
  // Libraries that distributions put in a folder of their own.
  Search("-idirafter", "/usr/include/eigen3");
  Search("-idirafter", "/usr/include/opencv4");
  return Command;
}

Expected<Toolchain> Toolchain::find(StringRef CudaPath) {
  Toolchain Tools;
  std::string Prefix = ownPrefix();
  Tools.Cuda = CudaPath.empty() ? findToolkit(Prefix) : toolkitAt(CudaPath);
  if (!CudaPath.empty() && !Tools.Cuda)
    return failure("no CUDA toolkit at '" + CudaPath +
                   "': --cuda-path must name the folder that holds "
                   "include/cuda_runtime.h, include/cuda.h and include/crt, or "
                   "an environment with NVIDIA's wheels");
  Tools.HipInclude = firstHolding({environment("HIP_PATH") + "/include",
                                   environment("ROCM_PATH") + "/include",
                                   "/opt/rocm/include", "/usr/include"},
                                  "hip/hip_runtime.h");

  Tools.Shared = joinPath(Prefix, "share/cuda-tidy");
  if (!sys::fs::is_directory(joinPath(Tools.Shared, "include/prelude")))
    return failure("'" + Tools.Shared +
                   "' is missing; it is installed with the program, and must "
                   "move with it");
  std::string Built = absolutePath(build::ResourceFolder, Prefix);
  Tools.Resources = firstHolding(
      {Built, joinPath(Prefix, "lib/clang/" + Twine(LLVM_VERSION_MAJOR))},
      "include/__clang_cuda_runtime_wrapper.h");
  if (Tools.Resources.empty())
    return failure("Clang's own headers are not in '" + Built + "'; install " +
                   (isWithin(Built, Tools.Shared)
                        ? "cuda-tidy again"
                        : "libclang-common-" +
                              std::to_string(LLVM_VERSION_MAJOR) + "-dev"));

  Tools.Command = baseCommand(Tools);
  Tools.SystemFolders = searchedFolders(Tools.Command);
  if (firstHolding(Tools.SystemFolders, "cstdlib").empty())
    return failure("the C++ library's headers are not installed; install g++");
  return Tools;
}

Error Toolchain::requireToolkit() const {
  if (Cuda)
    return Error::success();
  std::string Command = toolkitInstallCommand(ownPrefix());
  // dev runs what follows "get them with:".
  return failure(
      "no CUDA toolkit found, and its headers are needed (no GPU or driver "
      "is); name their folder with --cuda-path or CUDA_PATH, or " +
      (Command.empty() ? "install pip or micromamba and run this again for the "
                         "command that gets them"
                       : "get them with: " + Command));
}

} // namespace cudatidy
