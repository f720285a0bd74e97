"""Flink's settings for each place where the job can run."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError

RESTORE = "execution.state-recovery.path"
CHECKPOINTS = "execution.checkpointing.dir"

LOOPBACK = dict.fromkeys(
    (
        *("rest.address", "rest.bind-address", "jobmanager.rpc.address"),
        *("jobmanager.bind-host", "taskmanager.host", "taskmanager.bind-host"),
    ),
    "127.0.0.1",
)


def uri(place: str | Path) -> str:
    """Flink wants a scheme, but takes a percent sign as it is, so ``as_uri`` would not do."""
    return str(place) if "://" in str(place) else f"file:///{Path(place).as_posix().lstrip('/')}"


def embedded(scratch: Path) -> dict[str, str]:
    """A Flink inside one JVM, which keeps nothing once it has ended."""
    return LOOPBACK | {
        "execution.target": "local",
        "execution.attached": "true",
        "web.submit.enable": "false",
        # A failure ends the command with its cause, where Flink would try again in silence.
        "restart-strategy.type": "none",
        "taskmanager.memory.managed.size": "1g",
        "io.tmp.dirs": str(scratch),
        "web.tmpdir": str(scratch),
        CHECKPOINTS: uri(scratch / "checkpoints"),
    }


def resuming(folder: Path) -> dict[str, str]:
    """Keeps an embedded job's state in a folder, and goes on from the latest that is there."""
    settings = dict.fromkeys((CHECKPOINTS, "execution.checkpointing.savepoint-dir"), uri(folder))
    if complete := list(folder.rglob("_metadata")):
        settings[RESTORE] = str(max(complete, key=lambda file: file.stat().st_mtime_ns))
        # Flink then deletes it when it is outdated, along with any forgotten row that it holds.
        settings["execution.state-recovery.claim-mode"] = "CLAIM"
    return settings


def cluster(address: str, jars: Sequence[Path], *, waits: bool) -> dict[str, str]:
    parts = re.fullmatch(r"(?:http://)?([^/]+):(\d+)/?", address)
    if parts is None:
        raise InputError(f"--cluster takes a job manager's REST address, HOST:PORT, not {address}")
    return {
        "execution.target": "remote",
        "execution.attached": str(waits).lower(),
        "rest.address": parts[1],
        "rest.port": parts[2],
        "rest.retry.max-attempts": "3",
        "pipeline.jars": ";".join(jar.as_uri() for jar in jars),
    }
