#!/usr/bin/env python3
"""Times cuda-tidy-clangd from an edit to its diagnostics, with our checks and without."""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

from session import Session

# Naming any check replaces clangd's default ones, so both servers are given these.
STOCK_CHECKS = [
    "bugprone-integer-division",
    "bugprone-sizeof-expression",
    "bugprone-suspicious-missing-comma",
    "bugprone-unused-raii",
    "bugprone-unused-return-value",
    "misc-definitions-in-headers",
    "misc-unused-alias-decls",
    "misc-unused-using-decls",
    "readability-misleading-indentation",
]


def start(server: str, path: Path, settings: Path, removed: list[str]) -> Session:
    checks = {"Add": STOCK_CHECKS, "Remove": removed}
    config = {"Diagnostics": {"ClangTidy": checks}, "Index": {"StandardLibrary": False}}
    (settings / "clangd").mkdir(parents=True)
    (settings / "clangd/config.yaml").write_text(json.dumps(config))
    return Session(["env", f"XDG_CONFIG_HOME={settings}", server], path)


def measure(server: str, path: Path, edits: int, scratch: Path) -> list[tuple[float, float]]:
    """The median seconds from an edit to its first and its final diagnostics, without the checks and with them."""
    sessions = [start(server, path, scratch / "without", ["cuda-*"]), start(server, path, scratch / "with", [])]
    samples: list[list[tuple[float, float]]] = [[], []]
    for session in sessions:
        session.open()
    # The two servers take turns, so that a busy machine slows both alike.
    for number in range(edits):
        for session, times in zip(sessions, samples):
            begun = time.perf_counter()
            session.type(session.text + f"\nint typed{number};")
            first = time.perf_counter() - begun
            session.settle()
            times.append((first, time.perf_counter() - begun))
    for session in sessions:
        session.close()
    return [(statistics.median(a for a, _ in times), statistics.median(b for _, b in times)) for times in samples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="cuda-tidy-clangd")
    parser.add_argument("--edits", type=int, default=21)
    parser.add_argument("files", nargs="+", type=Path)
    asked = parser.parse_args()
    print("ms without    with   ratio  all findings  file")
    for path in asked.files:
        with tempfile.TemporaryDirectory() as scratch:
            (stock, _), (first, final) = measure(asked.server, path, asked.edits, Path(scratch))
        print(f"{stock * 1e3:10.1f}{first * 1e3:8.1f}{first / stock:8.2f}{final * 1e3:14.1f}  {path}")


if __name__ == "__main__":
    main()
