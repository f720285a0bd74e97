"""One slot of the embedded Flink beside a bare Java loop, on the same events.

python -m scripts.benchmark.flink TICKETS.jsonl.gz [--events N] [--models N] [--learner LEARNER]

The tickets are dealt to the models at random. Each is predicted, and its tags come 5,000 later.
"""

import argparse
import gzip
import json
import random
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from tests import flink_events

from . import common

Event = dict[str, Any]


def events(path: str, models: int) -> Iterator[Event]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        tickets = [json.loads(line) for line in lines]
    draw, due = random.Random(1), deque[Event]()
    for number in count():
        ticket, key = draw.choice(tickets), {"model": f"m{draw.randrange(models)}", "id": number}
        row = {name: value for name, value in ticket.items() if name not in ("id", "time", "tags")}
        yield key | {"op": "predict", "row": row}
        due.append(key | {"op": "learn", "tags": ticket["tags"]})
        if len(due) > 5000:
            yield due.popleft()


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def flink(source: Path, output: Path, *options: str) -> tuple[float, float, list[Event]]:
    """Returns the seconds, the CPU seconds, and Flink's own figures for its checkpoints."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]

    def rest(path: str) -> Any:
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}") as body:
            return json.load(body)

    command = [sys.executable, "-m", "pymoa_arknn", "flink", "--events", source, "--output", output]
    start, cpu, checkpoints = time.perf_counter(), cpu_seconds(), {}
    job = subprocess.Popen([*command, "-D", f"rest.bind-port={port}", *options])
    while job.poll() is None:
        with suppress(subprocess.TimeoutExpired):
            job.wait(4)
        with suppress(OSError, IndexError):
            history = rest(f"jobs/{rest('jobs')['jobs'][0]['id']}/checkpoints")["history"]
            checkpoints |= {each["id"]: each for each in history if each["status"] == "COMPLETED"}
    if job.returncode:
        sys.exit(job.returncode)
    figures = [checkpoints[number] for number in sorted(checkpoints)]
    return time.perf_counter() - start, cpu_seconds() - cpu, figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    for flag, default in (("--events", 120_000), ("--models", 1000)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--learner", default="ARkNNPlus")
    args, options = parser.parse_known_args()
    options += ["--learner", args.learner]
    common.bench_classes()
    with tempfile.TemporaryDirectory() as name:
        folder, stream = Path(name), islice(events(args.file, args.models), args.events)
        source = flink_events.write(folder / "events.jsonl", stream)
        (folder / "empty.jsonl").touch()
        start, start_cpu, _ = flink(folder / "empty.jsonl", folder / "none", *options)
        whole, whole_cpu, checkpoints = flink(source, folder / "flink", *options)
        (folder / "bare").mkdir()
        cpu = cpu_seconds()
        bare, file_bytes, heap_bytes = common.run_java(
            "EventLoop", source, folder / "bare" / "0.jsonl", args.learner
        )
        bare_cpu = cpu_seconds() - cpu
        if flink_events.read(folder / "flink") != flink_events.read(folder / "bare"):
            sys.exit("The answers differ.")
        print(f"An event has {source.stat().st_size / args.events:,.0f} bytes.")
    table = common.Table(["", "seconds", "CPU seconds", "events a second", "ratio"])
    for label, seconds, cpu in [
        ("bare loop", bare, bare_cpu),
        ("Flink, less its start on an empty file", whole - start, whole_cpu - start_cpu),
        ("Flink, the whole command", whole, whole_cpu),
    ]:
        table.add(label, seconds, cpu, args.events / seconds, bare / seconds)
    print(f"A model has {file_bytes / 1e3:,.0f} kB as a file, {heap_bytes / 1e3:,.0f} in the heap.")
    for each in checkpoints:
        print(
            f"Checkpoint {each['id']}: {each['state_size'] / 1e6:,.0f} MB, of which "
            f"{each['checkpointed_size'] / 1e6:,.0f} are new, in {each['end_to_end_duration']} ms."
        )


if __name__ == "__main__":
    main()
