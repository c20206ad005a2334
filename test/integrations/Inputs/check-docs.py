"""check-docs.py ROOT: names the recipes that no test takes, and the links that lead nowhere."""

import os
import re
import shlex
import sys
from collections import Counter
from pathlib import Path

RECIPE_PAGES = ["../README", "adopting", "ci", "editors", "fixes", "install", "plugin", "pre-commit"]
LANGUAGES = {"cmake", "cuda", "lua", "sh", "yaml"}
BLOCK_OR_HEADING = re.compile(r"^```(\w*)\n.*?^```$|^#+ ([^\n]*)$", re.MULTILINE | re.DOTALL)

root = Path(sys.argv[1])
tests = "".join(path.read_text() for path in [*root.glob("test/integrations/*.test"), root / "test/fresh-machine"])
taken = {
    (page, shlex.split(heading)[0], int(number or 1))
    for page, heading, number in re.findall(r"recipe (\S+\.md) ('[^']*'|[\w-]+)(?: (\d)\b)?", tests)
}
faults = []

for name in RECIPE_PAGES:
    seen = Counter()
    for language, title in BLOCK_OR_HEADING.findall((root / f"docs/{name}.md").read_text()):
        if title:
            heading = title
            continue
        seen[heading] += 1
        if language in LANGUAGES and (f"{name}.md", heading, seen[heading]) not in taken:
            faults.append(f"no test takes block {seen[heading]} under '{heading}' in {name}.md")


def anchors(page):
    titles = (title for _, title in BLOCK_OR_HEADING.findall(page.read_text()))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


for page in [root / "README.md", *root.glob("docs/**/*.md")]:
    prose = re.sub(r"`[^`\n]*`", "", BLOCK_OR_HEADING.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            faults.append(f"{os.path.relpath(page, root)} links to {path}#{anchor}, which is not there")

sys.exit("\n".join(faults) or 0)
