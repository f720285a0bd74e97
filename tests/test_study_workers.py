"""Which worker runs which cell, and how a cell is timed. No process is started."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from conftest import drifting

from pymoa_arknn._run import Protocol
from pymoa_arknn.study import datasets
from pymoa_arknn.study.cells import Cell, longest_first
from pymoa_arknn.study.recipes import Recipe
from pymoa_arknn.study.workers import measure, pool
from pymoa_arknn.study.workers.process import Worker


def cell(command, data="d", timed=True, java=True):
    return Cell(data, Recipe(command, runs_in_java=java), Protocol(), timed=timed)


def test_long_cells_come_first_and_the_control_last():
    cells = [cell("Previous", "long", timed=False), cell("Mine", "short", java=False)]
    cells += [cell(command, data) for data in ("short", "long") for command in ("SLI", "FAD")]
    order = longest_first(cells, {"short": 100, "long": 1000})
    assert [f"{one.recipe.command} {one.digest}" for one in order] == [
        *("Mine short", "FAD long", "SLI long", "FAD short", "SLI short", "Previous long")
    ]


@pytest.fixture
def workers(monkeypatch):
    """The commands that each worker of the pool ran."""
    started = []

    class Idle(Worker):
        def __init__(self, first):
            self.family, self.ran = first.family, []
            self._process = SimpleNamespace(poll=lambda: None)
            started.append(self.ran)

        def run(self, one, *_):
            self.family = one.family
            self.ran.append(one.recipe.command)
            return {}

        def close(self):
            pass

    monkeypatch.setattr(pool, "Worker", Idle)
    return started


def test_a_worker_keeps_to_one_learner_and_may_end_with_the_control(workers):
    cells = [*map(cell, ["A -k 1", "B", "A -k 2", "B -x"]), cell("Previous", timed=False)]
    assert len(list(pool.run_locally(cells, {"d": []}, None, jobs=1))) == 5
    assert workers == [["A -k 1", "A -k 2"], ["B", "B -x", "Previous"]]


def test_a_new_worker_prefers_a_learner_that_has_none(workers):
    list(pool.run_locally([*map(cell, ["A -k 1", "A -k 2", "B"])], {"d": []}, None, jobs=2))
    assert [ran[0] for ran in workers[:2]] == ["A -k 1", "B"]


@pytest.fixture
def rehearse(monkeypatch):
    """Counts the runs of a rehearsal, given each one's seconds and the compiler's in that time."""
    clock = SimpleNamespace(own=0.0, others=0.0, runs=0)
    fake = SimpleNamespace(
        thread_time=lambda: clock.own, process_time=lambda: clock.own + clock.others
    )
    monkeypatch.setattr(measure, "time", fake)

    def run(seconds, compiling):
        def finish(_, progress):
            clock.others += compiling(clock.runs)
            clock.runs += 1
            for _ in range(8):
                clock.own += seconds / 8
                progress()

        monkeypatch.setattr(measure, "_Run", lambda *_: SimpleNamespace(finish=finish))
        measure._rehearse(cell("SLI"), None)
        return clock.runs, clock.own

    return run


def test_a_rehearsal_ends_once_the_compiler_is_quiet(rehearse):
    assert rehearse(0.25, lambda run: 0.2 if run < 3 else 0.01) == (4, 1)


def test_a_rehearsal_ends_in_time_though_the_compiler_never_rests(rehearse):
    assert rehearse(0.25, lambda _: 0.2) == (10, 2.5)


def test_a_slow_learners_rehearsal_is_cut_in_mid_run(rehearse):
    assert rehearse(8, lambda _: 0) == (1, 3)


@pytest.mark.parametrize(
    ("ticks", "expected"), [([0, 0, 0.0156, 0], 0.0039), ([0.03, 0.02, 0.05, 0.04], 0.02)]
)
def test_the_fastest_repeat_counts_unless_the_clock_missed_it(ticks, expected, monkeypatch):
    real, left = measure._run.run, list(ticks)

    def run(*arguments):
        record, seconds = real(*arguments), left.pop(0)
        for name, value in (("learner_seconds", seconds), ("ram_hours", 2 * seconds)):
            record.curve[-1][record.columns.index(name)] = value
        return record

    monkeypatch.setattr(measure._run, "run", run)
    monkeypatch.setattr(measure, "_REHEARSAL_SECONDS", 0)
    monkeypatch.setattr(measure, "_REPEATING_SECONDS", 1000)
    monkeypatch.setattr(measure._Compiler, "has_settled", lambda _: not left)
    data = datasets.read("d", drifting("-n 20"), {}, None)
    summary = measure.measure(cell("SLI"), data.blocks, lambda _: nullcontext())["summary"]
    assert summary["learner_seconds"] == pytest.approx(expected)
    assert summary["ram_hours"] == pytest.approx(2 * expected)
