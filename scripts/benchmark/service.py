"""The service's accuracy, durability, capacity and speed, on loopback. It needs wrk and River.

python -m scripts.benchmark.service {replay,kills,restart,models,load,batches} TICKETS.jsonl.gz

Each line of the file has an id, a time, tags and fields of text.
"""

import argparse
import gzip
import json
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from http.client import HTTPException
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import pymoa_arknn as pm
from tests.service_client import Client, Service

from . import common

Event = dict[str, Any]
LOAD_SECONDS = 6
# Each request is the next row under a new id, so each is written to the store.
WRK_SCRIPT = """
local rows, sent = {}, math.floor(os.time() %% 100000) * 1e7
for line in io.lines("%s") do rows[#rows + 1] = line end
request = function()
  sent = sent + 1
  local body = string.format('{"id":"w%%.0f","row":%%s}', sent, rows[sent %% #rows + 1])
  return wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body)
end
done = function(all, latency)
  local failed = all.errors.status + all.errors.timeout
  print("figures", all.requests / all.duration * 1e6, latency:percentile(99) / 1e3, failed)
end
"""


def read(path: str) -> list[Event]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [
            {key: row.pop(key, None) for key in ("id", "time", "tags")} | {"row": row}
            for row in map(json.loads, lines)
        ]


def lessons(tickets: list[Event], count: int, skip: int = 0) -> Iterator[Event]:
    for number, ticket in enumerate(islice(cycle(tickets), skip, skip + count)):
        yield {"id": number, "row": ticket["row"], "tags": ticket["tags"]}


def late_events(tickets: list[Event]) -> Iterator[Event]:
    """Each ticket is predicted when it comes, and its tags are sent two days later."""
    due: deque[tuple[datetime, Event]] = deque()
    for ticket in tickets:
        now = datetime.fromisoformat(ticket["time"].rstrip("Z"))
        while due and due[0][0] <= now:
            yield due.popleft()[1]
        yield {"op": "predict", "id": ticket["id"], "row": ticket["row"]}
        lesson = {"op": "learn", "id": ticket["id"], "tags": ticket["tags"]}
        due.append((now + timedelta(days=2), lesson))


def replay(tickets: list[Event], store: Path) -> None:
    library, scores, differing = pm.ARkNNPlus(), [], 0
    coming, rows = iter(tickets), {}
    events = list(late_events(tickets))
    with Service(store) as service:
        answers = service.batch("a", "predict", events)
        print(service.summary("a"))
    for event, answer in zip(events, answers, strict=True):
        if event["op"] == "learn":
            library.learn_one(rows[event["id"]], set(event["tags"]), id=event["id"])
        else:
            ticket = next(coming)
            rows[ticket["id"]] = ticket["row"]
            differing += answer["scores"] != library.tag_one(ticket["row"])
            predicted, true = set(answer["tags"]), set(ticket["tags"])
            scores.append(2 * len(predicted & true) / (len(predicted) + len(true)))
    print(f"F {sum(scores) / len(scores):.3f}; {differing} answers differ from the library's")


def kills(tickets: list[Event], store: Path) -> None:
    """Four clients predict and learn until the process is killed, then send the rest again."""
    streams = {f"m{n}": list(lessons(tickets, 20_000, 2000 * n)) for n in range(4)}
    done, draw = dict.fromkeys(streams, 0), random.Random(1)

    def feed(service: Service, name: str) -> None:
        with suppress(OSError, HTTPException):
            for event in streams[name][done[name] :]:
                service.post(name, "predict", {"id": event["id"], "row": event["row"]})
                service.post(name, "learn", {"id": event["id"], "tags": event["tags"]})
                done[name] += 1

    for _ in range(50):
        # With so short an idle time, snapshots are written each second.
        with ThreadPoolExecutor() as pool, Service(store, "--idle-seconds", 0.001) as service:
            before = sum(done.values())
            for name, count in done.items():
                assert service.summary(name).get("rows_learned", 0) in (count, count + 1)
                pool.submit(feed, service, name)
            while sum(done.values()) == before:
                time.sleep(0.01)
            time.sleep(draw.uniform(0, 1.5))
    probes = [ticket["row"] for ticket in tickets[-200:]]
    with Service(store) as service:
        for name, events in streams.items():
            sent = events[: done[name] + 1]
            service.batch(name, "learn", sent[-1:])
            service.batch(f"unbroken {name}", "learn", sent)
            assert service.scores(name, probes) == service.scores(f"unbroken {name}", probes)
    print(f"50 kills, {sum(done.values()):,} rows acknowledged: all equal an unbroken run's")


def restart(tickets: list[Event], store: Path) -> None:
    """A million lessons in one model, of the first field alone to save time, and then a kill."""
    brief = [ticket | {"row": dict(islice(ticket["row"].items(), 1))} for ticket in tickets]
    with Service(store) as service:
        start = time.perf_counter()
        service.batch("a", "learn", lessons(brief, 1_004_500))
        print(f"learned in {time.perf_counter() - start:.0f} s")
    start = time.perf_counter()
    with Service(store) as service:
        service.post("a", "predict", {"row": brief[0]["row"]})
        print(f"first answer {time.perf_counter() - start:.1f} s after the command")


def models(tickets: list[Event], store: Path) -> None:
    """10,000 models of 30 rows each in a heap of 1 GB; each is then asked again."""
    probe, first = [tickets[-1]["row"]], []
    with Service(store, PYMOA_ARKNN_JAVA_OPTIONS="-Xmx1g") as service:
        for number in range(10_000):
            service.batch(f"m{number}", "learn", lessons(tickets, 30, number % 1000))
            first.append(service.scores(f"m{number}", probe))
        start = time.perf_counter()
        assert [service.scores(f"m{number}", probe) for number in range(10_000)] == first
        print(f"{(time.perf_counter() - start) / 10:.1f} ms an answer, loading included")
        print(f"{service.metric('arknn_models_in_memory'):,.0f} in memory", service.log)


@contextmanager
def peer() -> Iterator[Client]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "uvicorn", "scripts.benchmark.service_peers:app"]
    command += ["--port", str(port), "--no-access-log", "--no-proxy-headers"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr or () if "running on" in line)
        try:
            yield Client(f"http://127.0.0.1:{port}")
        finally:
            process.kill()


def load(tickets: list[Event], store: Path) -> None:
    """Single predictions under wrk, on 32 connections."""
    rows, script = store / "rows.jsonl", store / "predict.lua"
    rows.write_text("".join(json.dumps(ticket["row"]) + "\n" for ticket in tickets))
    script.write_text(WRK_SCRIPT % rows)
    table = common.Table(["server", "requests a second", "99th percentile, ms", "failed"])

    def wrk(client: Client, name: str | None) -> None:
        command = ["wrk", "-t1", "-c32", f"-d{LOAD_SECONDS}", "-s", str(script)]
        done = subprocess.run([*command, f"{client.url}/models/a/predict"], capture_output=True)
        figures = re.split(rb"figures", done.stdout)[1].split()
        if name:
            table.add(name, *map(float, figures))

    with peer() as nothing, Service(store / "store") as service, ThreadPoolExecutor() as pool:
        for name in "ab":
            service.batch(name, "learn", lessons(tickets, len(tickets)))
        # The next lesson is the one that sets off a snapshot.
        service.batch("c", "learn", lessons(tickets, 9999))
        wrk(service, None)
        wrk(nothing, "empty handler")
        wrk(service, "service")
        last = {"id": "last", "row": tickets[0]["row"], "tags": []}
        for name, act in [
            ("while a snapshot is written", lambda: service.post("c", "learn", last)),
            ("while another model forgets a row", lambda: service.delete("b", "7")),
        ]:
            running = pool.submit(wrk, service, name)
            time.sleep(1)
            act()
            running.result()


def batches(tickets: list[Event], store: Path) -> None:
    """All tickets with late tags, in batches of 500 events, each time for a new model."""

    def rate(client: Client, name: str) -> float:
        start = time.perf_counter()
        return len(client.batch(name, "predict", events)) / (time.perf_counter() - start)

    events = list(late_events(tickets))
    with peer() as river, Service(store) as service:
        cold, _, warm = (rate(service, name) for name in "abc")
        theirs = rate(river, "a")
    print(f"events a second: {cold:,.0f} at first, {warm:,.0f} when warm; River {theirs:,.0f}")


def main() -> None:
    trials = {trial.__name__: trial for trial in (replay, kills, restart, models, load, batches)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("file")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials[args.trial](read(args.file), Path(folder))


if __name__ == "__main__":
    main()
