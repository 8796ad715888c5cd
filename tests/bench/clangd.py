"""Lets clangd's background index run to its end."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import IO, Any

from timing import Times


def send(stream: IO[bytes], **message: Any) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def receive(stream: IO[bytes]) -> dict[str, Any]:
    length = int(stream.readline().split(b":")[1])
    stream.readline()
    message: dict[str, Any] = json.loads(stream.read(length))
    return message


def index(commands: Path, project: Path) -> Times:
    """An empty document starts it, so that no source is parsed for an editor as well."""
    shutil.rmtree(commands.parent / ".cache/clangd", ignore_errors=True)
    start = time.perf_counter()
    server = subprocess.Popen(
        ["clangd", f"--compile-commands-dir={commands.parent}"],
        cwd=project, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert server.stdin is not None and server.stdout is not None
    send(
        server.stdin,
        id=1,
        method="initialize",
        params={
            "rootUri": project.as_uri(),
            "capabilities": {
                "window": {
                    "workDoneProgress": True}}})
    send(server.stdin, method="textDocument/didOpen", params={"textDocument": {
        "uri": (project / "empty.c").as_uri(), "languageId": "c", "version": 1, "text": ""}})
    while True:
        message = receive(server.stdout)
        if message.get("method") == "window/workDoneProgress/create":
            send(server.stdin, id=message["id"], result=None)
        if message.get("method") == "$/progress" and message["params"]["value"]["kind"] == "end":
            break
    wall = time.perf_counter() - start
    server.kill()
    usage = os.wait4(server.pid, 0)[2]
    return Times(wall, usage.ru_utime + usage.ru_stime)
