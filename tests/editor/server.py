"""A client of rust-analyzer, as small as an editor's can be."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

# What a server answers when an edit overtakes a request, which is then asked again.
OVERTAKEN = (-32800, -32801, -32802)


class Server:
    def __init__(self, root: Path) -> None:
        self.log = root / "server.log"
        with self.log.open("w") as log:
            program = os.environ.get("RUST_ANALYZER", "rust-analyzer")
            self.process = subprocess.Popen(
                [program], cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log
            )
        self.count = 0
        capabilities = {
            "experimental": {"serverStatusNotification": True},
            "textDocument": {"diagnostic": {}},
        }
        # Without `cargo check`, every diagnostic is one that shows while typing.
        options = {"checkOnSave": False, "cachePriming": {"enable": False}}
        self.request(
            "initialize", rootUri=root.as_uri(), capabilities=capabilities, initializationOptions=options
        )
        self.notify("initialized")
        while not (status := self.receive().get("params") or {}).get("quiescent"):
            pass
        assert status["health"] == "ok", status

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        header = self.process.stdout.readline()
        assert header, f"the server ended:\n{self.log.read_text()}"
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(int(header.split(b":")[1])))

    def notify(self, method: str, **parameters: Any) -> None:
        self.send(method=method, params=parameters)

    def request(self, method: str, **parameters: Any) -> Any:
        while True:
            self.count += 1
            self.send(id=self.count, method=method, params=parameters)
            while "method" in (reply := self.receive()) or reply["id"] != self.count:
                pass
            if "error" not in reply:
                return reply["result"]
            assert reply["error"]["code"] in OVERTAKEN, f"{method}: {reply['error']}"

    def write(self, file: Path, text: str) -> dict[str, str]:
        """Puts unsaved text in the editor, and returns the document's name."""
        document = {"uri": file.as_uri()}
        self.count += 1
        self.notify(
            "textDocument/didOpen",
            textDocument={**document, "languageId": "rust", "version": self.count, "text": text},
        )
        return document
