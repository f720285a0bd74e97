"""Runs the job's launcher in a JVM of its own."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

from .. import _runtime
from ..errors import JavaError

_BAD_INPUT = 2
# The JVM says these of the Vector API and of Flink's libraries, and a user can do nothing.
_NOISE = b"WARNING: "


def java(jars: Sequence[Path], main_class: str, *flags: str) -> list[str]:
    """The command line for a class that runs on Flink. The user's flags come last, and win."""
    opened = ("java.net", "java.io", "java.time", "java.util.concurrent.locks", "sun.nio.ch")
    opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in opened]
    flags = (*flags, *opens, *_runtime.options())
    return [_runtime.find().launcher, *flags, "-cp", os.pathsep.join(map(str, jars)), main_class]


def launch(jars: Sequence[Path], options: Mapping[str, str], settings: Mapping[str, str]) -> int:
    """Returns the exit status. Ctrl-C and SIGTERM stop the job in good order."""
    command = java(jars, "arknn.flink.Launcher", "-Dlog4j2.level=OFF", "-XX:MaxRAMPercentage=50")
    command += [word for name, value in options.items() for word in (f"--{name}", value)]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A session of its own spares the JVM the terminal's Ctrl-C, which would end it at once.
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stderr=pipe, start_new_session=True) as child:
        assert child.stdin and child.stderr
        try:
            # Settings may hold passwords, which a command line would show to other users.
            child.stdin.write(json.dumps(settings).encode() + b"\n")
            child.stdin.flush()
            _relay(child.stderr)
        except KeyboardInterrupt:
            child.stdin.close()
            try:
                _relay(child.stderr)
            finally:
                child.kill()
            raise
        status = child.wait()
    if status not in (0, _BAD_INPUT):
        raise JavaError(f"Flink's JVM ended with status {status}")
    return status


def _relay(messages: IO[bytes]) -> None:
    for line in messages:
        if not line.startswith(_NOISE):
            print(line.decode(errors="replace"), end="", file=sys.stderr)
