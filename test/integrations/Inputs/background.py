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
elif sys.argv[2] == "header":
    session = Session([sys.argv[1]], Path("sized.cu"))
    show("opened", session.open())
    Path("size.h").write_text("#define SIZE 16\n")
    session.edit(session.text + "\n")
    show("the header changed", session.settle())
elif sys.argv[2] == "dialect":
    session = Session([sys.argv[1]], Path("dialect.cu"))
    show("opened", session.open())
    show("at once", session.type(session.text + "int broken = absent;\n"))
    session.edit(session.text.replace("int broken = absent;", ""))
    Path(".clangd").write_text("Diagnostics: {ClangTidy: {Remove: [cuda-*]}}")
    show("checks off", session.edit(session.text + "int broken = absent;\n"))
else:
    session = Session([sys.argv[1]], Path("link0.cu"))
    show("opened", session.open())
    near = Path("link1.cu")
    near.write_text(near.read_text().replace("make2(n)", "make2(2 * n)"))
    session.notify("textDocument/didSave", {"textDocument": {"uri": near.absolute().as_uri()}})
    show("a neighbour was saved", session.settle())
assert session.close() == 0
