"""usage: notices.py CONDA-PREFIX [FILE...]

Prints the licences of what the portable programs hold, from the packages that it came in, and then each FILE.
"""

import json
import sys
from pathlib import Path

BUNDLED = ("clangdev", "llvmdev", "libstdcxx", "libgcc", "zlib", "zstd-static")


def section(title: str, files: list[Path]) -> None:
    print("=" * 80, title, "=" * 80, *(file.read_text() for file in files), sep="\n")


def main(prefix: Path, others: list[Path]) -> None:
    records = (json.loads(path.read_text()) for path in (prefix / "conda-meta").glob("*.json"))
    installed = {record["name"]: record for record in records}
    print("cuda-tidy's programs and headers include the following work of others.\n")
    for name in BUNDLED:
        record = installed[name]
        unpacked = Path(record["extracted_package_dir"])
        files = [path for folder in ("info", "share") for path in sorted(unpacked.glob(f"{folder}/licenses/**/*"))]
        files = [path for path in files if path.is_file()]
        if not files:
            sys.exit(f"{unpacked} holds no licence; if conda's cache was cleaned, delete {prefix} and try again")
        section(f"{name} ({record['license']})", files)
    for file in others:
        section(file.parent.name, [file])


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
