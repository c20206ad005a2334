"""usage: background.py SERVER SCENE. Prints what the server says at once, and when our checks have finished."""

import sys
from pathlib import Path

from session import Session


def show(title, diagnostics):
    said = [f"{each['range']['start']['line'] + 1} {each['code']}" + " fix" * ("(fix" in each["message"]) for each in diagnostics]
    print(f"{title}: {', '.join(sorted(said))}.")


if sys.argv[2] == "typing":
    session = Session([sys.argv[1]], Path("large.cu"))
    show("opened", session.open())
    added = "void more(char *d) { cudaMalloc(&d, 4); cudaMemset(d, 0, 8); }\nint broken = absent;\n"
    show("at once", session.type(added + session.text))
    show("later", session.settle())
    show("mended, at once", session.type(session.text.replace("0, count)", "0, count * sizeof(float))")))
else:
    session = Session([sys.argv[1]], Path("link0.cu"))
    show("opened", session.open())
    near = Path("link1.cu")
    near.write_text(near.read_text().replace("make2(n)", "make2(2 * n)"))
    session.notify("textDocument/didSave", {"textDocument": {"uri": near.absolute().as_uri()}})
    show("a neighbour was saved", session.settle())
assert session.close() == 0
