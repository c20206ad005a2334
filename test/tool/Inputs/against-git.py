"""Makes folders with seeded random ignore rules, and holds the files that cuda-tidy takes against git's."""

import json
import random
import subprocess
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
FOLDERS = ["", "a/", "b/", "a/b/", "a/a/", "b/a/b/", "x y/", "d.c/"]
NAMES = ["a.c", "b.c", "ab.c", "[a].c", "#a.c", "!a.c", "A.c", "[.c"]
PARTS = [
    *["a", "b", "a", "b", "*", "**", "**", "***", "?", "a.c", "b.c", "*.c", "a*", "*b*", "?.c", "d.c", "x y", "x\\ y", "."],
    *["[ab]", "[!a].c", "[^b].c", "[a-b]*", "[[:upper:]].c", "[a].c", "\\[a].c", "[.c", "\\#a.c", "#a.c", "\\!a.c", ""],
]


def pattern():
    body = "/".join(rng.choices(PARTS, k=rng.choice([1, 1, 1, 2, 2, 3])))
    return rng.choice(["", "", "", "!", "/", "!/"]) + body + rng.choice(["", "", "", "", "/", "  ", "\r", "\\ ", "\\"])


def git(folder, *arguments):
    command = ["git", "--literal-pathspecs", "-C", folder, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def taken(folder):
    names = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    return {str(Path(folder, name)) for name in names if name.endswith(".c") and Path(folder, name).is_file()}


def plant(top):
    for folder in FOLDERS:
        Path(top, folder).mkdir(parents=True, exist_ok=True)
        for name in NAMES:
            Path(top, folder, name).touch()
    for folder in ["", *rng.sample(FOLDERS, 2)]:
        Path(top, folder, ".gitignore").write_text("".join(pattern() + "\n" for _ in range(rng.randint(1, 4))))
    return [f"{top}/{rng.choice(FOLDERS)}{rng.choice(NAMES)}" for _ in range(rng.choice([0, 0, 3]))]


git(".", "init", "-q")
git(".", "add", "-f", *(name for n in range(int(sys.argv[2])) for name in plant(f"case{n}")))
Path(".git/info/exclude").write_text("/case1*/b/\nab.c\n")
# No rule from outside holds in a checkout of its own.
plant("inner")
git("inner", "init", "-q")

expected = taken(".") | taken("inner")
report = subprocess.run(["cuda-tidy", "--format=json", "."], check=True, stdout=subprocess.PIPE).stdout
found = {file["path"] for file in json.loads(report)["files"]}
for path in sorted(found ^ expected)[:10]:
    print("taken" if path in found else "left out", path)
everything = sum(path.is_file() for path in Path().rglob("*.c"))
print(f"{len(found ^ expected)} differ; git takes {len(expected)} of {everything}")
sys.exit(found != expected or not everything / 4 < len(expected) < everything * 0.9)
