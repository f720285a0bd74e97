"""Studies in real processes, some of which are killed."""

import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pandas as pd
import pytest
from conftest import drifting

import pymoa_arknn as pm
from pymoa_arknn import _jvm, _runtime
from pymoa_arknn._run import Protocol
from pymoa_arknn.study import datasets, report
from pymoa_arknn.study.cells import Cell
from pymoa_arknn.study.recipes import Recipe
from pymoa_arknn.study.workers.process import Worker

psutil = pytest.importorskip("psutil")

STREAM = drifting()
DATA = [f"{STREAM} -n 300 -r {seed}" for seed in (1, 2)]
LEARNERS = "ARkNN -k {1,3}"
METRICS = ["rows", "subset_accuracy", "accuracy", "f_measure", "ranking_loss"]


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """No page, and workers that are soon warm because they lack the optimising compiler."""
    _jvm.java_class("java.lang.Object")  # This process's own JVM keeps it.
    monkeypatch.setenv("PYMOA_ARKNN_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
    monkeypatch.setattr(report, "write", lambda *_: None)


def assert_unbroken(study):
    unbroken = [
        pm.evaluate(learner, data).summary[METRICS] for data in DATA for learner in study.learners
    ]
    assert study.results[METRICS].equals(pd.DataFrame(unbroken).reset_index(drop=True))


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_script_leaves_no_worker_and_resumes(tmp_path):
    script, out = tmp_path / "study.py", tmp_path / "out"
    call = f"pm.compare({LEARNERS!r}, {DATA!r}, {str(out)!r}, jobs=1)"
    script.write_text(f"import pymoa_arknn as pm\n{call}\n")  # With no __main__ guard.
    with subprocess.Popen([sys.executable, script]) as parent:
        try:
            until(lambda: any(out.glob("cells/[!.]*.json")))
            time.sleep(random.Random(6).uniform(0, 0.5))
            workers = until(psutil.Process(parent.pid).children)
        finally:
            parent.kill()
    until(lambda: all(map(is_gone, workers)))
    study = pm.compare(LEARNERS, DATA, out, jobs=2)
    assert study.reused > 0
    assert study.computed > 0
    assert study.environments["Java"].str.endswith(" -XX:TieredStopAtLevel=1").all()
    assert_unbroken(study)


def test_a_time_out_spares_the_other_cells(tmp_path):
    data = {"long": f"{STREAM} -n 50000", "short": f"{STREAM} -n 5"}
    study = pm.compare("AESAKNNS -s 50", data, tmp_path, timeout=1, jobs=1)
    assert list(study.results["status"]) == ["timed out", "ok"]
    assert list(study.failures["message"]) == ["not finished after 1 s"]


def test_a_worker_that_dies_fails_its_cell(monkeypatch):
    data = datasets.read("data", DATA[0], {}, None)
    monkeypatch.setenv("PYMOA_ARKNN_JAVA_OPTIONS", "-Xmx1k")
    cell = Cell(data.facts.digest, Recipe("SLI"), Protocol())
    worker = Worker(cell)
    failure = worker.run(cell, data.blocks, None)
    assert not worker.serves(cell)
    worker.close()
    assert failure.status == "failed"
    assert "heap" in failure.message


def test_a_dask_run_survives_the_loss_of_a_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
    cluster = distributed.SpecCluster(scheduler={"cls": distributed.Scheduler, "options": private})
    address = cluster.scheduler_address
    command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads=1"]
    command += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]
    workers = [subprocess.Popen([*command, "--no-nanny"], cwd=tmp_path) for _ in range(2)]
    lost, kept = (psutil.Process(worker.pid) for worker in workers)

    class Repeater:  # No worker can import it, as with a notebook's.
        last = None

        def learn_one(self, x, y):
            self.last = y

        def predict_one(self, x):
            return self.last

    def kill_in_mid_cell():
        children = until(lost.children)
        lost.kill()
        return children

    try:
        until(lambda: len(cluster.scheduler.workers) == 2)
        with ThreadPoolExecutor() as threads:
            orphans = threads.submit(kill_in_mid_cell)
            study = pm.compare(LEARNERS, DATA, tmp_path / "out", scheduler=address)
        assert_unbroken(study)
        own = pm.compare(Repeater, DATA[0], tmp_path / "own", scheduler=address)
        assert own.table().iloc[0, 0] == own.control().iloc[0]
        until(lambda: all(map(is_gone, orphans.result())))
        assert not kept.children()
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
        cluster.close()


def test_a_worker_leaves_standard_input_alone(tmp_path):
    """On Windows, the JVM cannot start while another thread is reading it."""

    def make():
        assert os.path.samestat(os.fstat(0), os.stat(os.devnull))  # noqa: PTH116
        sys.exit("standard input is empty")

    study = pm.compare(make, DATA[0], tmp_path, progress=False, jobs=1)
    assert list(study.failures["message"]) == ["SystemExit: standard input is empty"]


def test_a_rebuilt_java_learner_runs_again_and_its_crash_is_a_failed_cell(tmp_path, monkeypatch):
    javac = shutil.which("javac") or pytest.skip("there is no Java compiler")
    monkeypatch.setenv("CLASSPATH", str(tmp_path))

    def compare(votes):
        (tmp_path / "Mine.java").write_text(
            "public class Mine extends moa.classifiers.functions.NoChange {"
            "public double[] getVotesForInstance(com.yahoo.labs.samoa.instances.Instance row) {"
            f"{votes}; }} }}"
        )
        subprocess.run([javac, "-cp", _runtime.classpath(), tmp_path / "Mine.java"], check=True)
        return pm.compare("Mine", "generators.SEAGenerator", tmp_path, limit=50, progress=False)

    assert compare("return new double[] {1, 0}").failures.empty
    (failure,) = compare('throw new IllegalStateException("no")').failures.itertuples()
    assert failure.status == "failed"
    assert "at Mine.getVotesForInstance" in failure.traceback


@pytest.mark.skipif(not find_spec("capymoa"), reason="CapyMOA is not installed")
def test_capymoas_classifiers_travel_to_workers(python, tmp_path):
    python(f"""
        from capymoa.classifier import HoeffdingTree, SGDClassifier
        from capymoa.stream.generator import SEA
        import pymoa_arknn as pm

        schema, data = SEA().get_schema(), "generators.SEAGenerator"
        learners = [HoeffdingTree(schema, grace_period=20), HoeffdingTree]
        learners.append(SGDClassifier(schema, random_seed=4))
        study = pm.compare(learners, data, {str(tmp_path)!r}, limit=2000)
        alone = [pm.evaluate(one, data, limit=2000).summary["accuracy"] for one in learners]
        assert list(study.results["accuracy"]) == alone and len(set(alone)) == 3, alone
    """)
