"""A small LSP client that edits one file, for the tests and the benchmark."""

import json
import signal
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]
PATIENCE_SECONDS = 300


class Session:
    def __init__(self, server: list[str], path: Path) -> None:
        self.process = subprocess.Popen(
            [*server, "--log=error", "--background-index=false"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.uri = path.absolute().as_uri()
        self.text = path.read_text(errors="replace")
        self.version = 0
        self.requests = 0
        self.reported: int | None = None
        self.latest: list[Json] = []
        wanted = {
            "publishDiagnostics": {"relatedInformation": True},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        }
        self.request("initialize", {"rootUri": Path.cwd().as_uri(), "capabilities": {"textDocument": wanted}})
        self.notify("initialized", {})

    def open(self) -> list[Json]:
        document = {"uri": self.uri, "languageId": "cuda-cpp", "version": 0, "text": self.text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        self.first_report()
        return self.settle()

    def edit(self, text: str) -> list[Json]:
        self.type(text)
        return self.settle()

    def type(self, text: str) -> list[Json]:
        """The first diagnostics for the text, which may come before our checks have finished."""
        self.text = text
        self.version += 1
        change = {"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [{"text": text}]}
        # Asking for diagnostics skips clangd's wait for the next keystroke.
        self.notify("textDocument/didChange", {**change, "wantDiagnostics": True})
        return self.first_report()

    def settle(self) -> list[Json]:
        # The first waits for the AST, and the second for our checks of it.
        for _ in range(2):
            self.request("sync", {})
        return self.latest

    def close(self) -> int:
        self.request("shutdown", {})
        self.notify("exit", {})
        signal.alarm(0)
        return self.process.wait(PATIENCE_SECONDS)

    def first_report(self) -> list[Json]:
        while self.reported != self.version:
            self.receive()
        return self.latest

    def request(self, method: str, params: Json) -> Any:
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": params})
        while True:
            message = self.receive()
            if message.get("id") == self.requests and "method" not in message:
                return message["result"]

    def notify(self, method: str, params: Json) -> None:
        self.send({"method": method, "params": params})

    def send(self, message: Json) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Json:
        assert self.process.stdout
        signal.alarm(PATIENCE_SECONDS)
        header = self.process.stdout.readline()
        if not header:
            raise SystemExit(f"the server ended with status {self.process.wait()}")
        self.process.stdout.readline()
        message = dict(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        if message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == self.uri:
            self.reported, self.latest = message["params"].get("version"), message["params"]["diagnostics"]
        return message
