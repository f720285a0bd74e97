"""The Flink job, on the embedded Flink. scripts/flink_cluster.py tries Kafka and a cluster."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from importlib.util import find_spec
from zipfile import ZipFile

import pytest
from flink_events import by_model, expected, generated, read, write

import pymoa_arknn as pm

needs_flink = pytest.mark.skipif(
    not (find_spec("pyflink") or os.environ.get("WITH_FLINK")),
    reason="Flink is a large download: set WITH_FLINK=1, or pip install '.[flink]'",
)
# Only the model in use stays in the heap, so the others must come back from the state.
NO_ROOM = ("-D", "arknn.heap-share=0")
BAD = [
    (b"{no JSON", "bad JSON"),
    (b"[1]", "must be a JSON object"),
    (b'{"op": "predict", "row": {}}', "'model'"),
    (b'{"model": "customer-1", "op": "guess"}', "'op'"),
    (b'{"model": "customer-1", "op": "predict", "row": {"title": "caf\xe9"}}', "UTF-8"),
    (b'{"model": "customer-1", "op": "learn", "id": "never", "tags": []}', "no row has the id"),
]


@pytest.fixture(autouse=True)
def quick_start(monkeypatch):
    monkeypatch.setenv("PYMOA_ARKNN_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")


@needs_flink
@pytest.mark.parametrize(("parallelism", "options"), [(1, ()), (2, NO_ROOM)])
def test_answers_are_the_python_learners_and_bad_events_are_set_aside(
    parallelism, options, cli, tmp_path
):
    events = generated(models=4, count=2500)
    source, out = write(tmp_path / "events.jsonl", events), tmp_path / "out"
    lines = source.read_bytes().splitlines()
    lines[100:100] = [line for line, _ in BAD]
    source.write_bytes(b"\n".join(lines))

    done = cli("flink", "--events", source, "--output", out, "--parallelism", parallelism, *options)

    assert done.returncode == 0, done.stderr
    assert by_model(read(out)) == by_model(expected(events))
    assert len({file.name[:13] for file in out.glob("*.jsonl")}) == parallelism
    assert done.stderr == f"note: 6 events were refused; see {out / 'refused'}\n"
    refusals = sorted(read(out / "refused"), key=lambda refusal: refusal["line"])
    for number, (refusal, (line, cause)) in enumerate(zip(refusals, BAD, strict=True), 101):
        assert (refusal["line"], refusal["event"]) == (number, line.decode(errors="replace"))
        assert cause in refusal["error"]


@needs_flink
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send SIGTERM")
def test_a_stopped_job_goes_on_at_another_parallelism_with_its_own_learner(cli, tmp_path):
    events = generated(models=6, count=20_000)
    source, out = write(tmp_path / "events.jsonl", events), tmp_path / "out"
    job = ["flink", "--events", source, "--output", out, "--checkpoints", tmp_path / "state"]
    # Without room for models it is slow, and with small buffers it soon takes a checkpoint.
    slow = [*NO_ROOM, "-D", "execution.checkpointing.interval=200ms"]
    slow += ["-D", "taskmanager.memory.segment-size=4kb", "--learner", "ARkNN -k 5"]
    slow += ["--columns", "seats=ignore"]
    with subprocess.Popen([sys.executable, "-m", "pymoa_arknn", *job, *slow]) as first:
        try:
            while len(read(out)) < 100 and first.poll() is None:
                time.sleep(0.05)
        finally:
            first.send_signal(signal.SIGTERM)
    answers = expected(events, lambda: pm.ARkNN(k=5, columns={"seats": "ignore"}))
    assert 100 <= len(read(out)) < len(answers)

    done = cli(*job, "--parallelism", 2)

    assert done.returncode == 0, done.stderr
    assert sorted(read(out), key=lambda answer: answer["id"]) == answers
    assert not list((tmp_path / "state").rglob("savepoint-*/_metadata"))


@needs_flink
def test_rows_expire_in_a_file_as_windows_saves_it(cli, tmp_path):
    row = {"model": 7, "op": "predict", "row": {"title": "refund please"}}
    events = [row | {"id": "old"}, *[row] * 500]
    events += [{"model": 7, "op": "learn", "id": "old", "tags": ["billing"]}, row]
    text = "\ufeff" + "\r\n\r\n".join(map(json.dumps, events))
    source, out = tmp_path / "_50% of é.jsonl.gz", tmp_path / "my 100% answers"
    source.write_bytes(gzip.compress(text.encode()))

    done = cli("flink", "--events", source, "--output", out, "--wait-days", 1e-8)

    assert done.stdout == f"502 answers in {out}\n", done.stderr
    assert read(out)[-1] == {"model": 7, "id": None, "tags": [], "scores": {}}
    (refusal,) = read(out / "refused")
    assert (refusal["status"], refusal["line"]) == (404, 1003)


@needs_flink
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--events", "absent.jsonl"), "absent.jsonl is not a file"),
        (("--events", "wide.jsonl"), "is UTF-16"),
        (("--learner", "MLkNN"), "cannot take new words"),
        (("--output", "used"), "has the answers of another run"),
        (("--events", "kafka://events"), "needs --checkpoints"),
        (("--cluster", "no port"), "HOST:PORT"),
        (("--include", "events.jsonl"), "is not a jar"),
    ],
)
def test_a_job_that_cannot_run_is_refused_with_one_message(options, cause, cli, tmp_path):
    (tmp_path / "events.jsonl").touch()
    (tmp_path / "wide.jsonl").write_text("{}\n", "utf-16")
    (tmp_path / "used").mkdir()
    (tmp_path / "used" / "part-a-0.jsonl").touch()
    done = cli("flink", "--events", "events.jsonl", "--output", "out", *options, cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1


def test_the_jobs_jar_holds_its_libraries(cli, tmp_path):
    with ZipFile(tmp_path / "connector.jar", "w") as connector:
        connector.writestr("org/apache/flink/connector/kafka/source/KafkaSource.class", "")
    done = cli("flink", "--write-jar", "job.jar", "--include", "connector.jar", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with ZipFile(tmp_path / "job.jar") as jar:
        assert b"Main-Class: arknn.flink.TaggerJob" in jar.read("META-INF/MANIFEST.MF")
        assert {"lib/arknn.jar", "lib/connector.jar"} < set(jar.namelist())


def test_without_maven_the_jar_is_written_and_the_missing_connector_is_named(
    cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", "")
    done = cli("flink", "--write-jar", tmp_path / "job.jar")
    assert (tmp_path / "job.jar").exists()
    assert "flink-sql-connector-kafka" in done.stderr
