#include "project/Toolkit.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy {

using Folders = std::vector<std::string>;

static std::string environment(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

static std::string dataFolder() {
  std::string Data = environment("XDG_DATA_HOME");
  return (Data.empty() ? environment("HOME") + "/.local/share" : Data) +
         "/cuda-tidy";
}

/// The folder above the `bin` that holds \p Program.
static std::string prefixOf(StringRef Program, bool FollowLinks) {
  ErrorOr<std::string> Path = sys::findProgramByName(Program);
  return Path ? absolutePath("../..", FollowLinks ? realPath(*Path) : *Path)
              : "";
}

/// What the shell would make of `Parent/*/Below`.
static Folders eachWithin(const std::string &Parent, StringRef Below) {
  Folders Found;
  for (const FolderEntry &Each : tryListFolder(Parent))
    if (std::string Path = joinPath(Each.Path, Below); sys::fs::exists(Path))
      Found.push_back(Path);
  return Found;
}

static std::optional<Toolkit> toolkitIn(StringRef Root, StringRef Include,
                                        const Folders &Components = {}) {
  // crt/ comes in a package of its own, which PyTorch, for one, does without.
  auto HasCrt = [](StringRef Folder) {
    return sys::fs::exists(joinPath(Folder, "crt/host_config.h"));
  };
  auto Header = expectedToOptional(readBytes(joinPath(Include, "cuda.h")));
  if (!Header || !sys::fs::exists(joinPath(Include, "cuda_runtime.h")) ||
      !(HasCrt(Include) || any_of(Components, HasCrt)))
    return std::nullopt;
  Toolkit Found{realPath(Root), realPath(Include), 0, Components};
  StringRef Text = (*Header)->getBuffer().split("#define CUDA_VERSION").second;
  if (Text.ltrim().consumeInteger(10, Found.Version))
    return std::nullopt;
  return Found;
}

/// NVIDIA's layout, a distribution's or conda's.
static std::optional<Toolkit> installedAt(StringRef Root) {
  Folders Includes = {joinPath(Root, "include"), Root.str()};
  append_range(Includes, eachWithin(joinPath(Root, "targets"), "include"));
  for (const std::string &Include : Includes)
    if (std::optional<Toolkit> Found = toolkitIn(Root, Include))
      return Found;
  return std::nullopt;
}

/// NVIDIA's wheels. Those of CUDA 13 share nvidia/cu13, and each of CUDA 12 has
/// its own folder, such as nvidia/cuda_runtime.
static std::optional<Toolkit> wheelsAt(StringRef Root) {
  Folders Namespaces = {joinPath(Root, "nvidia")};
  for (const char *Library : {"lib", "lib64"})
    for (const char *Site : {"site-packages/nvidia", "dist-packages/nvidia"})
      append_range(Namespaces, eachWithin(joinPath(Root, Library), Site));
  for (const std::string &Namespace : Namespaces) {
    Folders Components;
    for (const std::string &Include : eachWithin(Namespace, "include")) {
      StringRef Name = sys::path::filename(sys::path::parent_path(Include));
      if (Regex("^cu[0-9]+$").match(Name)) {
        if (std::optional<Toolkit> Whole = toolkitIn(Root, Include))
          return Whole;
      } else if (Name != "cuda_runtime") {
        Components.push_back(realPath(Include));
      }
    }
    if (std::optional<Toolkit> Found = toolkitIn(
            Root, joinPath(Namespace, "cuda_runtime/include"), Components))
      return Found;
  }
  return std::nullopt;
}

std::optional<Toolkit> toolkitAt(StringRef Root) {
  std::optional<Toolkit> Found = installedAt(Root);
  return Found ? Found : wheelsAt(Root);
}

std::optional<Toolkit> findToolkit(StringRef Prefix) {
  // Wheels come after whole toolkits, which have more libraries' headers.
  const std::pair<std::string, decltype(&toolkitAt)> Places[] = {
      {environment("CUDA_PATH"), toolkitAt},
      {environment("CUDA_HOME"), toolkitAt},
      {prefixOf("nvcc", /*FollowLinks=*/true), installedAt},
      {environment("CONDA_PREFIX"), installedAt},
      {"/usr/local/cuda", installedAt},
      {"/opt/cuda", installedAt},
      {dataFolder() + "/toolkit", installedAt},
      {"/usr", installedAt},
      {environment("VIRTUAL_ENV"), wheelsAt},
      {environment("CONDA_PREFIX"), wheelsAt},
      {Prefix.str(), toolkitAt},
      {prefixOf("python3", /*FollowLinks=*/false), toolkitAt},
      {environment("HOME") + "/.local", wheelsAt},
      {"/usr/local", wheelsAt},
      {dataFolder() + "/headers", toolkitAt},
  };
  for (const auto &[Root, Look] : Places)
    if (std::optional<Toolkit> Found = Root.empty() ? std::nullopt : Look(Root))
      return Found;
  return std::nullopt;
}

/// sys::printArg would leave quotes, backticks and `;` to the shell.
static std::string shellWord(StringRef Text) {
  if (Regex("^[[:alnum:]/._-]+$").match(Text))
    return Text.str();
  return "'" + join(split(Text, '\''), "'\\''") + "'";
}

std::string toolkitInstallCommand(StringRef Prefix) {
  const char *Conda = "--override-channels -c conda-forge cuda-version=13.0 "
                      "cuda-cudart-dev_linux-64 cuda-crt-dev_linux-64 "
                      "cuda-cccl_linux-64 libcurand-dev";
  const char *Wheels =
      "'nvidia-cuda-runtime==13.0.*' 'nvidia-cuda-crt==13.0.*' "
      "'nvidia-cuda-cccl==13.0.*' 'nvidia-curand==10.4.0.*'";
  // Each installs into a folder of ours, so it needs no root and disturbs no
  // environment.
  const struct {
    std::string Program;
    const char *Verb, *Packages;
  } Managers[] = {
      {"micromamba", "create -y -p", Conda},
      {"mamba", "create -y -p", Conda},
      {"conda", "create -y -p", Conda},
      // A shell that has activated one may have it only as a function.
      {environment("MAMBA_EXE"), "create -y -p", Conda},
      {environment("CONDA_EXE"), "create -y -p", Conda},
      {"uv", "pip install --target", Wheels},
      {"pip3", "install --target", Wheels},
      {joinPath(Prefix, "bin/pip3"), "install --target", Wheels}};
  for (const auto &[Program, Verb, Packages] : Managers) {
    if (Program.empty())
      continue;
    ErrorOr<std::string> Path = sys::findProgramByName(Program);
    if (!Path || !sys::fs::can_execute(*Path))
      continue;
    return join_items(' ', shellWord(Program), Verb,
                      shellWord(dataFolder() + "/headers"), Packages);
  }
  return "";
}

} // namespace cudatidy
