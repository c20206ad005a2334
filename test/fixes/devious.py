#!/usr/bin/env python3
"""Tries `cuda-tidy --fix` on the programs of Inputs/devious, most of which tempt a fixer into a wrong edit.

Each must be reported by the check that it is named after, and then be left alone or edited rightly. The files of a
program share the part of their name before the first dot. These comments, which cuda-tidy does not see, describe it:

  /// Right: OLD ==> NEW   the twin without the bug has NEW for OLD, which occurs once in this file
  /// Build: MACRO...      a further build, which defines these macros
  /// Easy                 a right fix is easy; at least half of these must be edited
"""

import re
import sys
from pathlib import Path

import driver

DESCRIPTION = re.compile(r"^///.*\n", re.MULTILINE)


def load(name: str, paths: list[Path]) -> driver.Program:
    program = driver.Program(name, {}, {}, [()])
    for path in paths:
        text = path.read_text(encoding="utf-8")
        program.buggy[path.name] = twin = DESCRIPTION.sub("", text)
        for old, new in re.findall(r"^/// Right: (.*) ==> (.*)", text, re.MULTILINE):
            if twin.count(old) != 1:
                sys.exit(f"{path}: '{old}' must occur once")
            twin = twin.replace(old, new)
        program.twin[path.name] = twin
        program.builds += [tuple(macros.split()) for macros in re.findall(r"^/// Build: (.*)", text, re.MULTILINE)]
    return program


def main() -> None:
    parser = driver.arguments(__doc__)
    parser.add_argument("names", nargs="*", help="the programs to try, such as zero-extent-1 (default: all)")
    options = parser.parse_args()

    files: dict[str, list[Path]] = {}
    for path in sorted((driver.INPUTS / "devious").iterdir()):
        files.setdefault(path.name.partition(".")[0], []).append(path)
    if unknown := set(options.names) - set(files):
        parser.error(f"no such program: {', '.join(sorted(unknown))}")
    programs = [load(name, files[name]) for name in options.names or files]
    passed = driver.trial(programs, options)

    for program in programs:
        check = "cuda-" + program.name.rpartition("-")[0]
        if check not in program.checks:
            print(f"{program.name} is not reported by {check}")
            passed = False
    easy = [each for each in programs if any("/// Easy\n" in path.read_text() for path in files[each.name])]
    print(f"of these, easy: {driver.tally(easy)}")
    if 2 * sum(program.edited for program in easy) < len(easy):
        print("too few easy programs were edited; left alone:", *(each.name for each in easy if not each.edited))
        passed = False
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
