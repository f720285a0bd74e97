"""The service's answers and refusals."""

import json
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from service_client import Service, tickets

import pymoa_arknn as pm

ROW = {"title": "a refund please"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("store")) as running:
        yield running
        assert "Traceback" not in "".join(running.log)


def test_late_tags_and_corrections_give_the_librarys_answers(service):
    events, library, hits = tickets(150), pm.ARkNNPlus(), []
    answers = {}
    for at, event in enumerate(events):
        answer = service.post("late", "predict", {"id": event["id"], "row": event["row"]})
        scores = library.tag_one(event["row"])
        assert answer == {"id": event["id"], "tags": list(scores), "scores": scores}
        answers[event["id"]] = set(scores)
        if at >= 10:
            late = events[at - 10]
            for tags in [["wrong"]] * (at % 7 == 0) + [late["tags"]]:
                assert service.post("late", "learn", {"id": late["id"], "tags": tags})["changed"]
                library.learn_one(late["row"], set(tags), id=late["id"])
                if (predicted := answers.pop(late["id"], None)) is not None:
                    hits.append(len(predicted & set(tags)) / len(predicted | set(tags)))
            assert not service.post("late", "learn", late)["changed"]
    summary = service.summary("late")
    assert (summary["rows_learned"], summary["rows_corrected"]) == (140, 140)
    assert summary["accuracy"] == pytest.approx(sum(hits) / 140)
    assert summary["accuracy"] > 0.4
    assert service.metric('arknn_accuracy{model="late"}') == summary["accuracy"]


def test_a_drift_raises_an_alarm(service):
    events = tickets(1200)
    service.batch("drift", "learn", events[:900])
    before = service.summary("drift")["alarms"]
    swapped = dict(zip("billing login speed 退款".split(), "abcd", strict=True))  # noqa: SIM905
    service.batch("drift", "learn", [e | {"tags": [swapped[e["tags"][0]]]} for e in events[900:]])
    assert service.metric('arknn_alarms_total{model="drift"}') > before


BAD_EVENTS = [
    (["not an event"], 422, "JSON object"),
    ({"op": "train", "id": "x"}, 422, "'op'"),
    ({"op": "forget", "id": "t1"}, 422, "DELETE"),
    ({"op": "learn", "id": "never", "tags": ["a"]}, 404, "was not predicted"),
    ({"op": "learn", "id": "x", "row": ROW}, 422, "'tags' must be a list"),
    ({"op": "learn", "id": "x", "row": ROW, "tags": "billing"}, 422, "'tags' must be a list"),
    ({"op": "learn", "id": "x", "row": ROW, "labels": ["a"]}, 422, "not 'labels'"),
    ({"op": "learn", "id": "x", "row": ROW, "tags": ["\ud800"]}, 422, "broken Unicode"),
    ({"op": "learn", "id": "x", "row": ROW, "tags": [f"t{n}" for n in range(257)]}, 422, "256"),
    ({"op": "learn", "id": "x" * 257, "row": ROW, "tags": []}, 422, "256 characters"),
    ({"op": "learn", "id": "t3", "row": {"new": "a b", "age": "old"}, "tags": ["z"]}, 422, "age"),
    ({"op": "predict", "row": dict.fromkeys(map(str, range(2001)), 1)}, 422, "2000 fields"),
    ({"op": "predict", "row": {"title": "a" * (1 << 20)}}, 413, "1 MiB"),
    ({"op": "predict", "row": ROW, "threshold": 2}, 422, "from 0 to 1"),
]


def test_a_bad_event_changes_nothing_and_spares_its_batch(service):
    good = [{"op": "learn", **event} for event in tickets(200)]
    mixed = [*good[:150], *(event for event, _, _ in BAD_EVENTS), *good[150:]]
    answers = service.post("mixed", "batch", {"events": mixed})["answers"]
    for answer, (_, status, cause) in zip(answers[150:-50], BAD_EVENTS, strict=True):
        assert answer["status"] == status and cause in answer["error"]
    service.post("clean", "batch", {"events": good})
    rows = [event["row"] for event in tickets(20, seed=2)]
    assert service.scores("mixed", rows) == service.scores("clean", rows)
    assert service.summary("mixed")["rows_learned"] == 200


def test_a_bad_request_makes_no_model(service):
    for action, body in [("predict", b"{"), ("learn", {"id": "a", "tags": []}), ("batch", {})]:
        assert service.send("POST", f"/models/unmade/{action}", body)[0] in (404, 422)
    assert service.send("GET", "/models/unmade")[0] == 404
    assert service.delete("unmade", "a") == 404


def test_a_model_has_a_limit_on_its_fields(service):
    wide = [
        {"id": n, "row": {f"f{n}_{i}": 1.5 for i in range(900)}, "tags": ["a"]} for n in range(3)
    ]
    answers = service.batch("wide", "learn", wide)
    assert [answer.get("status") for answer in answers] == [None, None, 422]
    assert "2000 fields" in answers[2]["error"]


def test_a_large_body_is_refused_before_it_is_sent(service):
    host, port = service.url.split("//")[1].split(":")
    with socket.create_connection((host, int(port)), timeout=30) as link:
        link.sendall(
            b"POST /models/a/learn HTTP/1.1\r\nHost: localhost\r\n"
            b"Content-Type: application/json\r\nContent-Length: 9000000000\r\n\r\n"
        )
        assert b" 413 " in link.recv(100)
    assert service.send("POST", "/models/a/batch", {"events": [{}] * 1001})[0] == 413


def test_names_and_ids_are_neither_paths_nor_sql(service):
    files = set(service.store.parent.rglob("*"))
    for name in ["..", "x'; DROP TABLE models;--", "C:\\con", "ünï 名"]:
        service.post(name, "learn", {"id": f"../{name}/?", "row": ROW, "tags": [name]})
        assert service.summary(name)["name"] == name
    service.post("ids", "learn", {"id": "../a/b?c", "row": ROW, "tags": ["a"]})
    assert service.delete("ids", "../a/b?c") == 204
    assert service.summary("ids")["rows_learned"] == 0
    assert {path.parent.name for path in set(service.store.parent.rglob("*")) - files} <= {
        "snapshots"
    }


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "rebound.example.org:8000"}, 403),
        ({"Host": "127.0.0.1.example.org"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
    ],
)
def test_a_web_page_cannot_drive_it(service, headers, status):
    assert service.send("POST", "/models/page/predict", {"row": ROW}, headers)[0] == status


def test_a_second_process_and_an_open_address_are_refused(service, cli, tmp_path):
    second = cli("serve", "--store", service.store, "--port", 0, timeout=60)
    assert (second.returncode, "another process is using" in second.stderr) == (2, True)
    everyone = cli("serve", "--store", tmp_path, "--host", "0.0.0.0", timeout=60)
    assert (everyone.returncode, "PYMOA_ARKNN_TOKEN" in everyone.stderr) == (2, True)
    fixed = cli("serve", "--store", tmp_path, "--port", 0, "--learner", "MLkNN", timeout=60)
    assert (fixed.returncode, "cannot take new words" in fixed.stderr) == (2, True)


def test_the_token_the_wait_the_limit_on_models_and_idling(tmp_path):
    options = ("--wait-days", 1e-5, "--max-models", 1, "--idle-seconds", 0.1)
    with Service(tmp_path, *options, PYMOA_ARKNN_TOKEN="sésame") as service:
        token = {"Authorization": "Bearer sésame".encode()}

        def send(method, path, body=None):
            return service.send(method, path, body, token)

        for headers in ({}, {"Authorization": "Bearer wrong"}):
            assert service.send("GET", "/metrics", None, headers)[0] == 401
        assert service.send("GET", "/health")[0] == 200

        send("POST", "/models/a/batch", {"events": [{"op": "learn", **e} for e in tickets(30)]})
        before = send("POST", "/models/a/predict", {"id": "old", "row": ROW})
        assert send("POST", "/models/b/predict", {"row": ROW})[0] == 409
        time.sleep(1)
        status, answer = send("POST", "/models/a/learn", {"id": "old", "tags": ["a"]})
        assert status == 404 and "expired" in answer["error"]
        deadline = time.monotonic() + 60
        while "arknn_models_in_memory 0.0" not in send("GET", "/metrics")[1]:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert send("POST", "/models/a/predict", {"id": "old", "row": ROW}) == before


def test_no_request_made_from_the_schema_gets_a_server_error(service, tmp_path):
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json"]
    command += ["--checks", "not_a_server_error,response_schema_conformance", "--seed", "1"]
    command += ["--max-examples", "15", "--phases", "examples,coverage,fuzzing"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 7" in done.stdout


def test_the_guide_leads_to_a_working_tagger(service, python, tmp_path):
    guide = (Path(__file__).parents[1] / "docs" / "service.md").read_text("utf-8")
    program = "\n".join(re.findall(r"^```py\n(.*?)^```", guide, re.MULTILINE | re.DOTALL))
    old = [{"id": e["id"], **e["row"], "tags": e["tags"]} for e in tickets(300)]
    (tmp_path / "tickets.jsonl").write_text("".join(json.dumps(row) + "\n" for row in old))
    printed = python(program.replace("http://127.0.0.1:8000", service.url), cwd=tmp_path)
    assert printed.startswith("{'id': 'new-1', 'tags': ['billing'], 'scores': {'billing': 0.")
    assert service.summary("acme")["rows_learned"] == 301
