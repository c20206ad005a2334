# ruff: noqa: F821
"""The lit suite. lit supplies `config`; the build's lit.site.cfg.py loads this file."""

import json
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

places = ("HOME", "CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX", "VIRTUAL_ENV", "XDG_DATA_HOME")
for name in (*places, "CUDA_VISIBLE_DEVICES", "ASAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
# FileCheck, not, count and split-file come from LLVM's folders.
programs = [build / "bin", llvm_bin, llvm_bin.parent / "libexec/llvm", os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(map(str, programs))
# The tests share precompiled headers with each other, and nothing with the user.
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")


def find_toolkit():
    """The toolkit that the command finds, laid out as Clang expects one."""
    ask = [build / "bin/cuda-tidy", "commands", Path(config.source_root, "examples/stencil.cu"), "--"]
    answer = subprocess.run(ask, env=config.environment, capture_output=True, text=True, check=False)
    if answer.returncode:
        lit_config.fatal(answer.stderr)
    folders = [Path(word[len("-isystem") :]) for word in json.loads(answer.stdout)[0]["arguments"] if "-isystem" in word]
    include = next(each for each in [*folders, Path("/usr/include")] if (each / "vector_types.h").exists())
    if include.with_name("bin").is_dir():
        return include.parent
    root = build / "test/toolkit"
    (root / "bin").mkdir(parents=True, exist_ok=True)
    (root / "include").unlink(missing_ok=True)
    (root / "include").symlink_to(include)
    return root


toolkit = find_toolkit()


def has_gpu():
    if not shutil.which("nvidia-smi"):
        return False
    return "GPU " in subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=False).stdout


# A name that begins with another comes first.
substitutions = {
    "%cuda-tidy-clangd": build / "bin/cuda-tidy-clangd",
    "%cuda-clang-tidy": build / "bin/cuda-clang-tidy",
    "%cuda-tidy": build / "bin/cuda-tidy",
    "%cuda-path": toolkit,
    "%clang-tidy": llvm_bin / "clang-tidy",
    "%plugin": build / "lib/libCudaTidy.so",
    "%root": config.source_root,
    "%build": build,
}
config.substitutions += [(name, shlex.quote(str(path))) for name, path in substitutions.items()]

features = {
    f"llvm-{config.llvm_major}": True,
    "cuda-13": "CUDART_VERSION 13" in " ".join(Path(toolkit, "include/cuda_runtime_api.h").read_text().split()),
    "fortran": config.fortran,
    "gfortran": shutil.which("gfortran"),
    "math-headers": all(Path(toolkit, "include", name).exists() for name in ("cublas_v2.h", "cufft.h")),
    "cupti": any(Path(find_toolkit(), part, "include/cupti.h").exists() for part in (".", "extras/CUPTI")),
    "gpu": has_gpu(),
    "nvcc": shutil.which("nvcc"),
    "hip": Path("/usr/include/hip/hip_runtime.h").exists() or Path("/opt/rocm/include/hip/hip_runtime.h").exists(),
    "opencv": Path("/usr/include/opencv4/opencv2/core/cuda.hpp").exists(),
}
config.available_features.update(name for name, present in features.items() if present)
