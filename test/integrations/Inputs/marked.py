"""usage: marked.py SERVER FILE...

Opens each file over LSP. `// warn` wants a finding or one of its notes on that line, and no finding may miss every
such line. A line `// whole` wants no error, and `// args: . -- FLAGS` gives flags.
"""

import sys
import tempfile
from pathlib import Path

from session import Session


def faults_in(source):
    with tempfile.TemporaryDirectory() as folder:
        lines = source.read_text().splitlines()
        path = Path(folder, source.name)
        path.write_text(source.read_text())
        flags = [flag for line in lines if line.startswith("// args:") for flag in line.partition(" -- ")[2].split()]
        if flags:
            Path(folder, "compile_flags.txt").write_text("\n".join(flags))
        session = Session([sys.argv[1]], path)
        said = session.open()
        assert session.close() == 0

    marks = {number for number, line in enumerate(lines) if line.endswith("// warn")}
    unmet = set(marks)
    for each in said:
        ranges = [each["range"], *(note["location"]["range"] for note in each.get("relatedInformation", []))]
        places = {where["start"]["line"] for where in ranges}
        if each["severity"] == 2 and each.get("code", "").startswith("cuda-"):
            unmet -= places
            if not places & marks:
                yield f"false alarm on line {min(places) + 1}: {each['message']}"
        elif "// whole" in lines and (each["severity"] == 1 or "only in part" in each["message"]):
            yield f"not whole: {each['message']}"
    yield from (f"missed line {number + 1}" for number in sorted(unmet))


sys.exit("\n".join(f"{name}: {fault}" for name in sys.argv[2:] for fault in faults_in(Path(name))) or None)
