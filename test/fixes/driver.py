"""Applies `cuda-tidy --fix` to programs that have one bug each, and judges the edits by running them.

A program comes with its twin, which lacks the bug. An edit is right if, in every build that the program names, it
compiles and prints what the twin prints: its own probes (Inputs/probe.h), and the final state of the mock device.
cuda-tidy sees CUDA's headers and the probes' declarations, never the mock or the twin.
"""

import argparse
import difflib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

INPUTS = Path(__file__).resolve().parent / "Inputs"
UNITS_PER_EXECUTABLE = 300
LAUNCH = re.compile(r"([\w:]+(?:<[^<>;]*>)?)\s*<<<(.*?)>>>")
SYSTEM_INCLUDE = re.compile(r"^#include <.*>", re.MULTILINE)
DEFINE = re.compile(r"^\s*#\s*define\s+(\w+)", re.MULTILINE)
ASAN_OPTIONS = "detect_leaks=0:symbolize=0:print_legend=0:max_malloc_fill_size=1048576:malloc_context_size=0"

Files = dict[str, str]


@dataclass
class Program:
    name: str
    buggy: Files
    twin: Files
    # The macros that each build defines. cuda-tidy sees the build that defines none.
    builds: list[tuple[str, ...]]
    # What cuda-tidy made of it.
    checks: set[str] = field(default_factory=set)
    fixed: Files = field(default_factory=dict)
    fault: str = ""

    @property
    def edited(self) -> bool:
        return self.fixed != self.buggy


@dataclass
class Unit:
    """One version of a program in one build, and what came of running it."""

    files: Files
    macros: tuple[str, ...]
    ok: bool = False
    output: str = ""

    @property
    def can_share(self) -> bool:
        return len(self.files) == 1 and next(iter(self.files)).endswith(".cu")


def execute(command: list, **options) -> subprocess.CompletedProcess:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace", check=False, **options
    )


def write(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def for_host(text: str) -> str:
    return LAUNCH.sub(r"for (mock::Launch mockLaunch(\2); mockLaunch.next();) \1", text)


class Host:
    """Builds programs against the mock, under AddressSanitizer, and runs them."""

    def __init__(self, options: argparse.Namespace, folder: Path):
        self.folders = (folder / str(number) for number in count())
        self.compiler = [options.cxx, "-O0", "-pipe", "-fsanitize=address", "-ftrivial-auto-var-init=pattern"]
        self.compiler += ["-Werror=narrowing", "-Werror=return-type", "-Werror=pointer-arith", "-Wno-attributes"]
        self.compiler += ["-I", INPUTS, "-idirafter", options.cuda_path / "include"]
        self.mock = folder / "mock.o"
        folder.mkdir()
        build = execute([*self.compiler, "-c", INPUTS / "mock.cpp", "-o", self.mock])
        if build.returncode:
            sys.exit(f"cannot build the mock:\n{build.stdout}")

    def run(self, units: list[Unit]) -> None:
        shared = [unit for unit in units if unit.can_share]
        for start in range(0, len(shared), UNITS_PER_EXECUTABLE):
            self.run_together(shared[start : start + UNITS_PER_EXECUTABLE])
        for unit in units:
            if not unit.can_share:
                self.run_alone(unit)

    def build_and_run(self, files: Files, flags: list[str]) -> tuple[bool, subprocess.CompletedProcess]:
        """Whether the files built, and the outcome of the program or else of the compiler."""
        folder = next(self.folders)
        write(folder, files)
        command = [*self.compiler, *flags, "-include", "mock.h", self.mock, "-o", "program"]
        for name in files:
            if not name.endswith(".h"):
                command += ["-x", "c" if name.endswith(".c") else "c++", name]
        result = execute(command, cwd=folder)
        built = result.returncode == 0
        if built:
            result = execute([folder / "program"], env=os.environ | {"ASAN_OPTIONS": ASAN_OPTIONS}, timeout=600)
        shutil.rmtree(folder)
        return built, result

    def run_alone(self, unit: Unit) -> None:
        files = {name: for_host(text) for name, text in unit.files.items()}
        built, result = self.build_and_run(files, [f"-D{macro}" for macro in unit.macros])
        unit.ok = result.returncode == 0
        unit.output = result.stdout if built else f"does not build:\n{result.stdout}"

    def run_together(self, units: list[Unit]) -> None:
        """Gives each unit a namespace in one compilation, and a process."""
        if len(units) < 2:
            for unit in units:
                self.run_alone(unit)
            return
        includes, lines = set(), []
        for number, unit in enumerate(units):
            (text,) = unit.files.values()
            includes.update(SYSTEM_INCLUDE.findall(text))
            lines += [f"#define {macro} 1" for macro in unit.macros]
            lines += [f"namespace unit{number} {{", f'#line 1 "unit{number}"', for_host(SYSTEM_INCLUDE.sub("", text))]
            lines += ["}", *(f"#undef {macro}" for macro in (*unit.macros, *DEFINE.findall(text)))]
        lines += ['#line 1 "main"', "int main() {", *(f"mock::run(unit{n}::main);" for n in range(len(units))), "}"]
        built, result = self.build_and_run({"all.cpp": "\n".join([*sorted(includes), *lines, ""])}, [])
        if built:
            outcomes = re.findall(r"(.*?)@@ (\d+)\n", result.stdout, re.DOTALL)
            if len(outcomes) != len(units):
                sys.exit(f"the programs did not all run:\n{result.stdout[-2000:]}")
            for unit, (output, status) in zip(units, outcomes, strict=True):
                unit.ok, unit.output = status == "0", output
            return
        # An error may spill into the next unit, so only a build of its own convicts one.
        suspects = {int(number) for number in re.findall(r"^unit(\d+):[\d:]+ error", result.stdout, re.MULTILINE)}
        if suspects:
            for number in suspects:
                self.run_alone(units[number])
            self.run_together([unit for number, unit in enumerate(units) if number not in suspects])
        else:
            self.run_together(units[: len(units) // 2])
            self.run_together(units[len(units) // 2 :])


def apply_fixes(programs: list[Program], options: argparse.Namespace, folder: Path) -> None:
    write(folder, {".clang-tidy": 'Checks: "cuda-*"\n', "probe.h": (INPUTS / "probe.h").read_text()})
    owners = {}
    for program in programs:
        write(folder, program.buggy)
        owners |= dict.fromkeys(program.buggy, program)
    command = [options.tool, "--fix", "--format=json", "--fail-on-partial", f"--cuda-path={options.cuda_path}"]
    run = subprocess.run([*command, f"-j{options.jobs}", "."], cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"cuda-tidy exited with {run.returncode}:\n{run.stderr}")
    for finding in json.loads(run.stdout)["findings"]:
        owners[finding["path"]].checks.add(finding["check"])
    for program in programs:
        program.fixed = {name: (folder / name).read_text(encoding="utf-8") for name in program.buggy}


def excerpt(text: str) -> str:
    return "".join(f"    {line}\n" for line in text.splitlines()[:12])


def difference(twin: Unit, other: Unit) -> str:
    lines = difflib.ndiff(twin.output.splitlines(), other.output.splitlines()[:40])
    return excerpt("\n".join(line for line in lines if line[0] in "+-") if other.ok else other.output)


def judge(programs: list[Program], options: argparse.Namespace, folder: Path) -> list[str]:
    """Sets the fault of each program that was edited wrongly. Returns what is amiss with the programs themselves."""
    units: dict[tuple, Unit] = {}

    def unit(files: Files, macros: tuple[str, ...]) -> Unit:
        return units.setdefault((tuple(files.items()), macros), Unit(files, macros))

    trials, controls = [], []
    for program in programs:
        if program.edited or options.validate:
            for macros in program.builds:
                fixed = unit(program.fixed, macros) if program.edited else None
                trials.append((program, unit(program.twin, macros), fixed))
        if options.validate:
            controls.append((program, unit(program.twin, ()), unit(program.buggy, ())))
    Host(options, folder).run(list(units.values()))

    unsound = []
    for program, twin, fixed in trials:
        build = " ".join(f"-D{macro}" for macro in twin.macros) or "the default build"
        if not twin.ok:
            unsound.append(f"{program.name} fails even without its bug, with {build}:\n{excerpt(twin.output)}")
        elif fixed and not program.fault and not (fixed.ok and fixed.output == twin.output):
            program.fault = f"with {build}:\n{difference(twin, fixed)}"
    for program, twin, buggy in controls:
        if buggy.output.startswith("does not build"):
            unsound.append(f"{program.name} {buggy.output}")
        elif buggy.ok and buggy.output == twin.output:
            unsound.append(f"{program.name} behaves the same with its bug\n")
    return unsound


def show(program: Program) -> None:
    print(f"WRONG EDIT: {program.name}, {program.fault}", end="")
    for name, text in program.buggy.items():
        before, after = text.splitlines(keepends=True), program.fixed[name].splitlines(keepends=True)
        sys.stdout.writelines(difflib.unified_diff(before, after, name, name, n=len(before)))
    print()


def tally(programs: list[Program]) -> str:
    reported = sum(bool(program.checks) for program in programs)
    edited = sum(program.edited for program in programs)
    wrong = sum(bool(program.fault) for program in programs)
    return f"{len(programs)} made, {reported} reported, {edited} edited, {wrong} wrong"


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    toolkit = os.environ.get("CUDA_PATH") or os.environ.get("CUDA_HOME") or "/usr/local/cuda"
    parser.add_argument("--tool", type=os.path.abspath, default="build/bin/cuda-tidy")
    parser.add_argument("--cuda-path", type=lambda path: Path(path).absolute(), default=toolkit)
    parser.add_argument("--cxx", default="g++", help="the host compiler")
    parser.add_argument("--jobs", type=int, default=1, help="cuda-tidy's -j")
    parser.add_argument("--show", type=int, default=10, metavar="N", help="print at most N wrong edits in full")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="copy the programs there, before and after")
    parser.add_argument("--validate", action="store_true", help="also prove that each twin runs and each bug shows")
    return parser


def trial(programs: list[Program], options: argparse.Namespace) -> bool:
    """Fixes and judges the programs, and prints the outcome. Returns whether every edit was right."""
    with tempfile.TemporaryDirectory() as scratch:
        apply_fixes(programs, options, Path(scratch, "project"))
        if options.keep:
            for program in programs:
                for name, files in ("buggy", program.buggy), ("fixed", program.fixed), ("twin", program.twin):
                    write(options.keep / name, files | {"probe.h": (INPUTS / "probe.h").read_text()})
        unsound = judge(programs, options, Path(scratch, "host"))

    for complaint in unsound:
        print("UNSOUND TEST:", complaint)
    wrong = [program for program in programs if program.fault]
    for program in wrong[: options.show]:
        show(program)
    if wrong:
        print("wrong:", *(program.name for program in wrong))
    # A program's name is its kind of bug and a number.
    kinds = defaultdict(list)
    for program in programs:
        kinds[program.name.rpartition("-")[0]].append(program)
    for kind in sorted(kinds):
        print(f"  {kind}: {tally(kinds[kind])}")
    print(tally(programs))
    return not wrong and not unsound
