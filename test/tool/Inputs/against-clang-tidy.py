"""Holds the command's findings against those of clang-tidy with the plugin.

usage: against-clang-tidy.py configuration|comments|headers CLANG_TIDY PLUGIN SEED
"""

import random
import re
import subprocess
import sys
from pathlib import Path

subject, clang_tidy, plugin, seed = sys.argv[1:]
rng = random.Random(int(seed))
# No toolkit header, so that each of the many parses is quick.
DECLARATIONS = """#pragma GCC system_header
typedef __SIZE_TYPE__ size_t;
int cudaMalloc(void **, size_t);
int cudaMemset(void *, int, size_t);
int cudaMemset2D(void *, size_t, int, size_t, size_t);
"""
API = f'#include "{Path.cwd()}/api.h"\n'
UNITS = "{ float *d; cudaMalloc((void **)&d, n * sizeof(float)); cudaMemset(d, 0, n); }"
ZERO = "{ cudaMemset2D(d, 512, 0, 512, 0); }"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def findings(*command):
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    places = re.findall(r"^(\S+):(\d+):\d+: warning: .*\[(cuda-[\w-]+)\]$", output, re.MULTILINE)
    return {(str(Path(path).resolve()), int(line), check) for path, line, check in places}


def compare(files, *options):
    # Given several files, clang-tidy judges the last finding of one by the configuration of the next.
    theirs = set().union(*(findings(clang_tidy, f"--load={plugin}", "--allow-no-checks", f, *options) for f in files))
    ours = findings("cuda-tidy", *files, *options)
    if ours != theirs:
        sys.exit(f"{options}\nonly ours: {sorted(ours - theirs)}\nonly clang-tidy's: {sorted(theirs - ours)}")
    return len(ours)


def settings():
    """Each starts from `-*` or inherits, and names a check of ours: only there are the defaults the same."""
    globs = ["cuda-*", "-cuda-*", "cuda-zero-extent", "-cuda-zero-*", "cuda-*-bytes", "- cuda-elements-as-bytes", "-*"]
    inherits = rng.random() < 0.5
    chosen = ([] if inherits else ["-*", rng.choice(globs[0:5:2])]) + rng.choices(globs, k=rng.randint(inherits, 2))
    forms = [f"'{','.join(chosen)}'", f'"{" , ".join(chosen)}"', repr(chosen)]
    forms += ["|\n  " + "\n  ".join(chosen), ">-\n  " + ",\n  ".join(chosen), "".join(f"\n  - '{g}'" for g in chosen)]
    text = f"Checks: {rng.choice(forms)}\nInheritParentConfig: {rng.choice(['true', 'Yes']) if inherits else 'false'}\n"
    for key in ("ExtraArgs", "ExtraArgsBefore"):
        text += rng.choice(["", "", f"{key}: [-DGONE]\n", f"{key}: ['-UGONE']\n"])
    return text


def configuration():
    write(".clang-tidy", "Checks: '-*,cuda-*'\n")
    files = []
    for n in range(8):
        for depth, folder in enumerate([f"{n}", f"{n}/a", f"{n}/a/b"]):
            if (text := rng.choice([None, "", settings(), settings(), settings()])) is not None:
                write(f"{folder}/.clang-tidy", text)
            files.append(f"{folder}/x.c")
            write(files[-1], f"{API}void f{n}_{depth}(size_t n) {UNITS}\n#ifndef GONE\nvoid g{n}_{depth}(void *d) {ZERO}\n#endif\n")
    found = compare(files, "--")
    compare(files[:6], "--checks=-cuda-zero-extent,cuda-elements-*", "--")
    compare(files[:6], "--config={InheritParentConfig: true, Checks: '-cuda-zero-extent'}", "--")
    compare(files[:6], "--config={Checks: '-*,cuda-zero-extent'}", "--")
    return found, 2 * len(files)


def comments():
    write(".clang-tidy", "Checks: '-*,cuda-*'\n")
    lists = ["", "", "()", "(*)", "(cuda-*)", "(x, cuda-elements-as-bytes)", "(x,cuda-elements-as-bytes )", "(x)"]
    lists += ["(-cuda-*)", "(*,-cuda-*)", " (x)", "(x", "(cuda-element?-as-bytes)"]

    def comment():
        kind = rng.choice(["", "NEXTLINE", "BEGIN", "BEGIN", "END", "END", "S"])
        return f"/* NOLINT{kind}{rng.choice(lists[: rng.choice([2, 7, 99])])} */" * (rng.random() < 0.35)

    files = [f"{n}.c" for n in range(15)]
    for n, name in enumerate(files):
        end = rng.choice(["\n", "\r\n"])
        write(name, API + "".join(f"{comment()}{end}{comment()}void f{n}_{i}(size_t n) {UNITS}{comment()}{end}" for i in range(12)))
    return compare(files, "--"), 12 * len(files)


def headers():
    places = ["include/a.h", "src/b.h", "common/c.h", "vendor/include/d.h", "other/e.h"]
    for n, place in enumerate(places):
        write(place, f"void f{n}(size_t n) {UNITS}\n")
    Path("linked").symlink_to("other")
    includes = "".join(f'#include "{name}"\n' for name in ["a.h", "b.h", "../common/c.h", "d.h", "e.h"])
    write("src/x.c", f"{API}{includes}void g(size_t n) {{ f4(n); }}\n")
    # The call gives the last finding a note in the source. It is the source's configuration that decides.
    write("include/.clang-tidy", "{Checks: 'cuda-*', HeaderFilterRegex: nothing}\n")
    shown = [".*", "^include/", "include/", "/src/", "linked/", r"^(include|vendor)/.*\.h$", r"\.hpp$"]
    filters = [f"HeaderFilterRegex: '{each}'" for each in shown]
    filters += [f"HeaderFilterRegex: '.*'\nExcludeHeaderFilterRegex: '{each}'" for each in ["^vendor/", "/common/", "d.h$"]]
    found = 0
    for each in filters:
        write(".clang-tidy", f"Checks: '-*,cuda-*'\n{each}\n")
        print(each)
        found += compare(["src/x.c"], "--", "-Iinclude", "-Ivendor/include", "-Ilinked")
    return found, len(places) * len(filters)


write("api.h", DECLARATIONS)
found, planted = {"configuration": configuration, "comments": comments, "headers": headers}[subject]()
print(f"both show {found} of {planted}")
sys.exit(not planted / 10 < found < planted * 0.9)
