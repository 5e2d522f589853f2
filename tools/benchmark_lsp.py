#!/usr/bin/env python3
"""Time `shadelab lsp` over the protocol. Each request directly follows an edit, so no analysis is cached."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

METHODS = ("completion", "hover", "signatureHelp", "definition", "references", "documentSymbol")


class Client:
    def __init__(self, shadelab: Path) -> None:
        self.process = subprocess.Popen([shadelab, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, *messages: dict[str, Any]) -> None:
        assert self.process.stdin
        for body in (json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages):
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, key: str) -> dict[str, Any]:
        """Return the next message that has `key`."""
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            message: dict[str, Any] = json.loads(self.process.stdout.read(length + 2))
            if key in message:
                return message

    def get_cpu_ms(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shadelab", type=Path)
    parser.add_argument("file", type=Path, help="a shader or an include file")
    parser.add_argument("anchor", help="the cursor is placed after the last occurrence of this text")
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()

    text = arguments.file.read_text(encoding="utf-8-sig", errors="replace")
    lines = text[: text.rindex(arguments.anchor) + len(arguments.anchor)].split("\n")
    position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
    document = {"uri": arguments.file.resolve().as_uri(), "version": 1}
    change_params = {"textDocument": document, "contentChanges": [{"text": text}]}
    change = {"method": "textDocument/didChange", "params": change_params}
    request_params = {"textDocument": document, "position": position}
    client = Client(arguments.shadelab.resolve())
    client.send({"id": 0, "method": "initialize", "params": {}})
    client.send({"method": "textDocument/didOpen", "params": {"textDocument": {**document, "text": text}}})
    client.receive("method")
    for method in METHODS:
        request = {"id": 1, "method": f"textDocument/{method}", "params": request_params}
        wall_ms, cpu_ms = [], []
        for _ in range(arguments.runs):
            start, start_cpu_ms = time.perf_counter(), client.get_cpu_ms()
            client.send(change, request)
            response = client.receive("id")
            wall_ms.append((time.perf_counter() - start) * 1000)
            cpu_ms.append(client.get_cpu_ms() - start_cpu_ms)
        size = len(json.dumps(response["result"]))
        median_wall_ms, median_cpu_ms = statistics.median(wall_ms), statistics.median(cpu_ms)
        print(f"{method:15} {median_wall_ms:7.1f} ms, {median_cpu_ms:7.1f} ms CPU, {size} bytes")
    client.send({"id": 2, "method": "shutdown"}, {"method": "exit"})
    client.process.communicate()
    return client.process.returncode


if __name__ == "__main__":
    sys.exit(main())
