#!/usr/bin/env python3
"""Plants bugs in real projects, one at a time, and counts how many cuda-tidy reports.

Sites are drawn evenly from all that the patterns find. Each file is changed in place and then
restored, so use a scratch checkout. A bug is caught if the run has a finding that it did not have
before. Each run covers the whole project, as `cuda-tidy .` does.
"""

import argparse
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SOURCES = {".cu", ".cpp", ".cc", ".c"}
HEADERS = {".cuh", ".h", ".hpp", ".inl"}
CALL = re.compile(
    r"\b(cuda(?:Malloc|HostAlloc|Memcpy|Memset|BindTexture)\w*|cuMem(?:Alloc|cpy|set)\w*"
    r"|make_cuda(?:Extent|PitchedPtr|Pos))\s*\("
)
SIZEOF = r"sizeof\s*\(([^()]*)\)"
SCALING = re.compile(rf"\s*\*\s*{SIZEOF}|{SIZEOF}\s*\*\s*")
ONE_BYTE = re.compile(r"char\s*$|int8|\bbool\b|\bbyte\b|8u\b|\bPixel\b", re.IGNORECASE)
PITCH_DIVISION = re.compile(rf"(?:pitch|stride|step)\w*(?:\(\s*\))?(\s*/\s*{SIZEOF})", re.IGNORECASE)
DEPTH = re.compile(r"\.[dD]epth\s*=\s*([^=;][^;]*);")
KIND = re.compile(r"\bcudaMemcpy(HostToDevice|DeviceToHost)\b")
NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|^\s*#\s*if\s+0\b.*?^\s*#\s*(?:endif|else)', re.DOTALL | re.MULTILINE
)


@dataclass(frozen=True)
class Mutant:
    kind: str
    project: Path
    path: Path
    start: int
    end: int
    text: str


def arguments(code: str, start: int) -> list[tuple[int, int]]:
    """The ranges of a call's arguments, the first of which begins at start."""
    found, depth = [], 0
    for at in range(start, len(code)):
        if not depth and code[at] in ",)":
            found.append((start, at))
            start = at + 1
            if code[at] == ")":
                break
        depth += (code[at] in "([{") - (code[at] in ")]}")
    return found


def edits(code: str) -> Iterator[tuple[str, int, int, str]]:
    for call in CALL.finditer(code):
        ranges = arguments(code, call.end())
        for number, (start, end) in enumerate(ranges):
            # No call reads xsize, and one byte needs no scaling: neither change would be a bug.
            for scaling in SCALING.finditer(code, start, end):
                if (call[1], number) != ("make_cudaPitchedPtr", 2) and not ONE_BYTE.search(scaling[1] or scaling[2]):
                    yield "drop a sizeof", *scaling.span(), ""
        if call[1] == "make_cudaExtent" and len(ranges) == 3 and code[slice(*ranges[2])].strip() != "0":
            yield "zero a depth", *ranges[2], " 0"
        if call[1] in ("cudaMemcpy2D", "cudaMemcpy2DAsync") and len(ranges) >= 7:
            first, second = code[slice(*ranges[1])], code[slice(*ranges[3])]
            if first.split() != second.split():
                yield "swap pitches", ranges[1][0], ranges[3][1], second + code[ranges[1][1] : ranges[3][0]] + first
    for division in PITCH_DIVISION.finditer(code):
        if not ONE_BYTE.search(division[2]):
            yield "drop a pitch division", *division.span(1), ""
    for depth in DEPTH.finditer(code):
        if "xtent" in code[max(0, depth.start() - 30) : depth.start()] and depth[1].strip() != "0":
            yield "zero a depth", *depth.span(1), "0"
    for kind in KIND.finditer(code):
        yield "flip a kind", *kind.span(1), "DeviceToHost" if kind[1] == "HostToDevice" else "HostToDevice"


def mutants(project: Path) -> Iterator[Mutant]:
    for path in sorted(project.rglob("*")):
        if path.suffix in SOURCES | HEADERS and path.is_file():
            code = NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), path.read_bytes().decode("latin-1"))
            for edit in sorted(set(edits(code))):
                yield Mutant(edit[0], project, path, *edit[1:])


def findings(tool: str, project: Path) -> set[tuple[str, int, str]]:
    run = subprocess.run([tool, "--format=json", project], capture_output=True, text=True, check=False)
    if not run.stdout:
        sys.exit(run.stderr)
    return {(each["path"], each["line"], each["message"]) for each in json.loads(run.stdout)["findings"]}


known_findings = cache(findings)


def is_caught(tool: str, mutant: Mutant) -> bool:
    before = known_findings(tool, mutant.project)
    original = mutant.path.read_bytes()
    # The lines stay where they are, so that the old findings do too.
    text = mutant.text.encode("latin-1")
    text += b"\n" * (original[mutant.start : mutant.end].count(b"\n") - text.count(b"\n"))
    try:
        mutant.path.write_bytes(original[: mutant.start] + text + original[mutant.end :])
        return bool(findings(tool, mutant.project) - before)
    finally:
        mutant.path.write_bytes(original)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--tool", default="build/bin/cuda-tidy")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    options = parser.parse_args()

    sites = [mutant for project in options.projects for mutant in mutants(project)]
    planted: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for mutant in random.Random(options.seed).sample(sites, min(options.count, len(sites))):
        found = is_caught(options.tool, mutant)
        planted[mutant.kind] += 1
        caught[mutant.kind] += found
        line = mutant.path.read_bytes().count(b"\n", 0, mutant.start) + 1
        print("caught" if found else "missed", f"{mutant.path}:{line}", mutant.kind, flush=True)
    for kind in sorted(planted):
        print(f"{caught[kind]}/{planted[kind]} {kind}")
    print(f"{caught.total()}/{planted.total()} caught, of {len(sites)} sites")


if __name__ == "__main__":
    main()
