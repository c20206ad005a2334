"""Edits a file over LSP as a person would, and prints what the server says."""

import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

from session import Session


def show(title, diagnostics):
    print(f"== {title}")
    for each in diagnostics:
        print(f"{each['range']['start']['line'] + 1}: severity {each['severity']}: {each.get('code')}: {each['message']}")
        for note in each.get("relatedInformation", []):
            print(f"note {note['location']['range']['start']['line'] + 1}: {note['message']} ({Path(note['location']['uri']).name})")
        if each.get("code", "").startswith("cuda-"):
            print("page", Path(unquote(urlparse(each["codeDescription"]["href"]).path)).read_text().splitlines()[0])
    return [each for each in diagnostics if each["severity"] == 2 and each.get("code", "").startswith("cuda-")]


def fixed(finding):
    where = {"textDocument": {"uri": session.uri}, "range": finding["range"], "context": {"diagnostics": [finding]}}
    (action,) = [each for each in session.request("textDocument/codeAction", where) if each["kind"] == "quickfix"]
    lines = session.text.splitlines(keepends=True)
    for edit in sorted(action["edit"]["changes"][session.uri], key=lambda e: -e["range"]["start"]["character"]):
        start, end = edit["range"]["start"], edit["range"]["end"]
        line = lines[start["line"]]
        lines[start["line"]] = line[: start["character"]] + edit["newText"] + line[end["character"] :]
    return "".join(lines)


session = Session([sys.argv[1]], Path(sys.argv[2]))
findings = show("opened", session.open())
if "--type" in sys.argv:
    original = session.text
    show("fixed", session.edit(fixed(findings[0])))
    show("half typed", session.edit(original + "void next() { float *p; cudaMemcpy2D(p, "))
    # Every few keystrokes of the file's last function; the server must answer each.
    for length in range(original.rindex("void"), len(original), 17):
        session.edit(original[:length])
    show("typed again", session.edit(original))
print("== status", session.close())
