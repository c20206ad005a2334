"""Builds the extension beside this file into the given folder, and calls it."""

import sys
from pathlib import Path

import torch
from torch.utils.cpp_extension import load

source = str(Path(__file__).with_name("extension.cu"))
load("planted", [source], extra_cuda_cflags=["-g"], build_directory=sys.argv[1], is_python_module=False)
ones = torch.ones(200, device="cuda")
result = torch.empty_like(ones)
torch.ops.planted.assign(result, ones)
print(int(result.cpu().sum()), "of 200 arrived")
