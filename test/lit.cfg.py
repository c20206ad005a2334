# ruff: noqa: F821
"""The lit suite. lit supplies `config`; the build's lit.site.cfg.py loads this file."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import lit.formats

build = Path(config.build_root)
llvm_bin = Path(config.llvm_bin)

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".cuf", ".hip", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(config.source_root) / "test")
config.test_exec_root = str(build / "test")

for name in ("HOME", "CUDA_HOME", "CUDA_PATH", "CUDA_VISIBLE_DEVICES", "XDG_DATA_HOME", "ASAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
# FileCheck, not, count and split-file come from LLVM's folder.
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), str(llvm_bin), os.environ["PATH"]])
# The tests share precompiled headers with each other, and nothing with the user.
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")


def find_toolkit():
    nvcc = shutil.which("nvcc")
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    roots = [os.environ.get("CUDA_PATH"), os.environ.get("CUDA_HOME"), nvcc and Path(nvcc).resolve().parents[1]]
    roots += ["/usr/local/cuda", "/opt/cuda", data / "cuda-tidy/toolkit", "/usr"]
    for root in filter(None, roots):
        if (Path(root) / "include/cuda_runtime.h").exists():
            return root
    lit_config.fatal("the tests need the CUDA headers: set CUDA_PATH, or run ./dev test")


def has_gpu():
    if not shutil.which("nvidia-smi"):
        return False
    return "GPU " in subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=False).stdout


# A name that begins with another comes first.
substitutions = {
    "%cuda-tidy-clangd": build / "bin/cuda-tidy-clangd",
    "%cuda-clang-tidy": build / "bin/cuda-clang-tidy",
    "%cuda-tidy": build / "bin/cuda-tidy",
    "%cuda-path": find_toolkit(),
    "%clang-tidy": llvm_bin / "clang-tidy",
    "%plugin": build / "lib/libCudaTidy.so",
    "%root": config.source_root,
    "%build": build,
}
config.substitutions += [(name, shlex.quote(str(path))) for name, path in substitutions.items()]

features = {
    f"llvm-{config.llvm_major}": True,
    "cuda-13": "CUDART_VERSION 13" in " ".join(Path(find_toolkit(), "include/cuda_runtime_api.h").read_text().split()),
    "fortran": config.fortran,
    "gfortran": shutil.which("gfortran"),
    "cupti": any(Path(find_toolkit(), part, "include/cupti.h").exists() for part in (".", "extras/CUPTI")),
    "gpu": has_gpu(),
    "nvcc": shutil.which("nvcc"),
    "hip": Path("/usr/include/hip/hip_runtime.h").exists() or Path("/opt/rocm/include/hip/hip_runtime.h").exists(),
    "opencv": Path("/usr/include/opencv4/opencv2/core/cuda.hpp").exists(),
}
config.available_features.update(name for name, present in features.items() if present)
