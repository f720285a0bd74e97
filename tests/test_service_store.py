"""What the service keeps, loses and erases."""

import random
import re
import sqlite3
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path

import pytest
from service_client import Service, secret, tickets

import pymoa_arknn as pm
from pymoa_arknn.service.store import Store

FORMAT_1 = Path(__file__).parent / "stores" / "format-1.zip"
PROBES = [event["row"] for event in tickets(20, seed=9)]


def library_scores(events, learner=pm.ARkNNPlus):
    model = learner()
    for event in events:
        model.learn_one(event["row"], set(event["tags"]), id=event["id"])
    return [model.tag_one(row, threshold=0) for row in PROBES]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_deleted_row_is_in_no_answer_and_no_file(tmp_path):
    events = tickets(300)
    events[7]["tags"] = ["onlyhere"]
    gone = [events[n]["id"] for n in (0, 7, 150, 299)]
    with Service(tmp_path, "--idle-seconds", 0.1) as service:
        service.batch("a", "predict", [{"id": e["id"], "row": e["row"]} for e in events])
        service.batch("a", "learn", [{"id": e["id"], "tags": e["tags"]} for e in events])
        service.post("a", "learn", {"id": "t150", "tags": ["corrected"]})
        for text in ("first", "second"):
            service.post("a", "predict", {"id": "waits", "row": {text: secret("waits")}})
        wait_for((tmp_path / "snapshots" / "1.model").exists)
        for id in [*gone, "waits"]:
            assert secret(id).encode() in service.stored_bytes()
            assert service.delete("a", id) == 204
            assert secret(id).encode() not in service.stored_bytes()
        assert service.delete("a", "t0") == 204
        assert service.summary("a")["rows_learned"] == 296
        assert service.scores("a", PROBES) == library_scores(
            [event for event in events if event["id"] not in gone]
        )
        assert service.send("POST", "/models/a/learn", {"id": "t7", "tags": []})[0] == 404


def test_no_erased_text_stays_in_a_busy_file(tmp_path):
    """SQLite's own secure_delete leaves about one in 400 of these behind."""
    draw, store, live = random.Random(1), Store(tmp_path), []
    store.begin(durable=False)
    for number in range(12_000):
        text = f"<{number}>".encode() * draw.choice([5, 20, 60, 120, 900])
        store.add_waiting(1, str(number), text, b"[]", 0)
        live.append(number)
        if number > 500 and draw.random() < 0.7:
            store.forget(1, str(live.pop(-draw.randint(1, 400))))
    store.commit()
    store.scrub()
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert {int(number) for number in re.findall(rb"<(\d+)>", stored)} == set(live)


def test_kills_under_load_lose_and_double_nothing(tmp_path):
    streams = {name: tickets(120, seed) for seed, name in enumerate("abc")}
    acknowledged = dict.fromkeys(streams, 0)

    def feed(service, name):
        """An event that got no answer is sent again."""
        try:
            for event in streams[name][acknowledged[name] :]:
                service.post(name, "predict", {"id": event["id"], "row": event["row"]})
                service.post(name, "learn", {"id": event["id"], "tags": event["tags"]})
                acknowledged[name] += 1
        except (OSError, HTTPException):
            pass

    for kill_at in (70, 200, None):
        with ThreadPoolExecutor() as pool, Service(tmp_path, "--idle-seconds", 0.01) as service:
            for name, count in acknowledged.items():
                assert service.summary(name).get("rows_learned", 0) in (count, count + 1)
            feeders = [pool.submit(feed, service, name) for name in streams]
            if kill_at:
                wait_for(lambda least=kill_at: sum(acknowledged.values()) >= least)
                continue
            for feeder, (name, events) in zip(feeders, streams.items(), strict=True):
                feeder.result()
                assert service.scores(name, PROBES) == library_scores(events)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_refuses_events_and_loses_none(tmp_path):
    import resource

    events, learned = tickets(200), 0
    with Service(tmp_path) as service:
        pid, no_limit = service.process.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1_000_000, no_limit))
        while (status := service.send("POST", "/models/a/learn", events[learned])[0]) == 200:
            learned += 1
        assert status == 503 and learned > 5
        assert service.summary("a")["rows_learned"] == learned
        assert service.scores("a", PROBES) == library_scores(events[:learned])
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
        service.batch("a", "learn", events[learned:])
        assert service.scores("a", PROBES) == library_scores(events)


def test_a_store_of_format_1_opens_whole(tmp_path):
    """It has 40 tickets in each of two models, with one snapshot sound and one damaged."""
    with zipfile.ZipFile(FORMAT_1) as archive:
        archive.extractall(tmp_path)
    with Service(tmp_path, "--wait-days", 99_999) as service:
        for name in ("sound", "damaged"):
            assert service.summary(name)["rows_learned"] == 40
            service.post(name, "learn", {"id": "t40", "tags": tickets(41)[40]["tags"]})
            assert service.scores(name, PROBES) == library_scores(tickets(41), pm.ARkNN)


def test_foreign_and_later_files_are_refused_untouched(tmp_path):
    path = tmp_path / "store.sqlite"
    Store(tmp_path).close()
    for change, cause in [("user_version = 2", "upgrade"), ("application_id = 1", "not a store")]:
        db = sqlite3.connect(path)
        db.execute(f"PRAGMA {change}")
        db.close()
        before = path.read_bytes()
        with pytest.raises(pm.InputError, match=cause):
            Store(tmp_path)
        assert path.read_bytes() == before
