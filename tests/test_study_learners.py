"""A study's learners: names, grids, tuning, users' own, and the keys of their stored cells."""

import os
import textwrap
import threading
import zipfile

import numpy as np
import pandas as pd
import pytest
from studies import Page, arff, read_csv

import pymoa_arknn as pm
from pymoa_arknn.cli import main
from pymoa_arknn.study import grid
from pymoa_arknn.study.recipes import Recipe

pytestmark = pytest.mark.usefixtures("cells_in_this_process")

NOTEBOOK = """
import dataclasses, functools, math
SCALE, WORDS, UNUSED = 2, {"a", "b", "c"}, 0

def helper(x):
    return math.floor(SCALE * x)

@dataclasses.dataclass
class Mine:
    k: int = 3
    @property
    def twice(self):
        return 2 * self.k
    def learn_one(self, x, y):
        self.last = [helper(v) for v in x.values() if v in {1.5, "x"}], WORDS
    def predict_one(self, x):
        return self.UNUSED

learner = Mine(k=5)
"""


class Threshold:
    """Right about the made data if its level is 0.6."""

    def __init__(self, level=0.6):
        self.level, self.names = level, []

    def learn_one(self, x, y):
        self.names = list(y)

    def predict_one(self, x):
        return {name: x.get(f"x{i}", 0) > self.level for i, name in enumerate(self.names)}


@pytest.fixture
def data(tmp_path):
    return arff(tmp_path / "a.arff", 1)


def test_option_grids():
    entrants = grid.expand(["A -k {1, 3} -l (B -k {.5,x})", "A  -k 1 -l (B -k x)", "{C,D} {,-x}"])
    assert [one.name for one in entrants] == [
        *(f"A -k {k} -l (B -k {inner})" for k in (1, 3) for inner in (".5", "x")),
        *("C", "C -x", "D", "D -x"),
    ]
    assert [one.options for one in entrants[:2]] == [{"k": 1, "k_2": 0.5}, {"k": 1, "k_2": "x"}]
    with pytest.raises(pm.InputError, match="at most 1,000 learners"):
        grid.expand("A " + "{1,2}" * 60)


def test_names():
    given = ["k=5=ARkNN -k 5", "BR -l (A -s b=c)", Threshold(), Threshold, pm.ARkNN(k=2)]
    names = ["k=5", "BR -l (A -s b=c)", "Threshold", "Threshold 2", "ARkNN -k 2"]
    assert [one.name for one in grid.expand(given)] == names
    for clash in (["A=SLI", "A=FAD"], ["Previous=SLI"]):
        with pytest.raises(pm.InputError, match="give"):
            grid.expand(clash)


def test_a_grids_options_are_columns(data, tmp_path, blank_pictures):
    learners = {
        "Mine": pm.Grid(Threshold, level=[0.9, 0.6]),
        "Ours": pm.Grid(pm.ARkNN, k=[1]),
        "SLI": "SLI -k {2,4}",
    }
    study = pm.compare(learners, data, tmp_path)
    rows = read_csv(tmp_path / "results.csv")
    assert [(row["learner"], row["level"], row["k"]) for row in rows] == [
        *(("Mine (level=0.9)", "0.9", ""), ("Mine (level=0.6)", "0.6", "")),
        *(("Ours (k=1)", "", "1"), ("SLI (k=2)", "", "2"), ("SLI (k=4)", "", "4")),
    ]
    scores = study.table().iloc[0]
    assert scores["Mine (level=0.9)"] < scores["Mine (level=0.6)"] == 1
    assert scores["SLI (k=4)"] == pm.evaluate("SLI -k 4", data).summary["accuracy"]
    assert pm.compare("Other name=ARkNN -k 1", data, tmp_path).computed == 0


def test_tuning_looks_only_at_the_unscored_rows(tmp_path, blank_pictures):
    # The labels' threshold is 0.6 in the first 100 rows, and 0.3 from then on.
    x = np.random.default_rng(1).random((400, 3))
    y = x > [[0.6]] * 100 + [[0.3]] * 300
    frame = pd.DataFrame(x, columns=["x0", "x1", "x2"])
    mine = {"Mine": pm.Grid(Threshold, level=[0.3, 0.6, 0.9])}
    untuned = pm.compare(mine, {"d": (frame, y)}, tmp_path, unscored=100)
    assert untuned.table().idxmax(axis=1).item() == "Mine (level=0.3)"
    tuned = pm.report(tmp_path, tune=True)
    (row,) = tuned.results.itertuples()
    assert (row.learner, row.level, row.prefix_accuracy) == ("Mine", 0.6, 1)
    assert row.accuracy == untuned.table().loc["d", "Mine (level=0.6)"]
    assert read_csv(tmp_path / "tables" / "picked_settings.csv") == [
        {"Data set": "d", "Mine: level": "0.6"}
    ]
    assert list(tuned.settings["level"]) == [0.3, 0.6, 0.9]
    with pytest.raises(pm.InputError, match="needs --unscored"):
        pm.compare(mine, (frame, y), tmp_path, tune=True)


def test_a_crash_is_a_failed_cell_with_its_traceback(data, tmp_path, blank_pictures, capsys):
    (tmp_path / "crashing.py").write_text(
        "class Mine:\n  def predict_one(self, x): return {}\n"
        "  def learn_one(self, x, y): raise ValueError('<b>no</b>')\n"
    )
    out = tmp_path / "out"
    learners = ["--learner", f"Mine={tmp_path / 'crashing.py'}:Mine", "SLI"]
    assert main(["compare", "--data", str(data), "--out", str(out), *learners]) == 1
    assert "in learn_one" in capsys.readouterr().err
    (failure,) = pm.open_study(out).failures.itertuples()
    assert (failure.status, failure.message) == ("failed", "ValueError: <b>no</b>")
    assert 'crashing.py", line 3, in learn_one' in failure.traceback
    assert ("pre", failure.traceback) in Page(out).texts


def test_a_learner_that_cannot_travel_is_told_so(data, tmp_path):
    learner = Threshold(level=threading.Lock())
    with pytest.raises(pm.InputError, match=r"cannot be sent to a worker.*give its class"):
        pm.compare(learner, data, tmp_path)


def notebook_code(text, cell="<cell 1>"):
    names = {"__name__": "__main__"}
    exec(compile(text, cell, "exec"), names)
    return Recipe.of(names["learner"]).code


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("k=5", "k=6"), ("k=5", "k=5.0"), ("= 2,", "= 3,"), ('"c"', '"d"'), ("floor", "ceil")),
        *(("2 * self", "3 * self"), ('"x"}', '"y"}'), ("Mine(k=5)", "lambda: Mine(k=5)")),
    ],
)
def test_an_edit_in_a_notebook_changes_the_key(old, new):
    assert old in NOTEBOOK
    assert notebook_code(NOTEBOOK.replace(old, new)) != notebook_code(NOTEBOOK)


def test_comments_and_other_variables_leave_the_key_alone():
    edited = "# A remark.\n" + NOTEBOOK.replace('"c"}, 0', '"c"}, 1')
    assert notebook_code(edited, "<cell 2>") == notebook_code(NOTEBOOK)


def test_the_key_is_the_same_in_every_session(python):
    pytest.importorskip("river")
    program = NOTEBOOK + textwrap.dedent("""
        from river import forest, preprocessing
        from pymoa_arknn.study.recipes import Recipe
        unseeded = preprocessing.StandardScaler() | forest.ARFClassifier()
        print(Recipe.of(learner).code, Recipe.of(unseeded).code)""")
    first, second = (python(program, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second


def test_the_key_follows_a_modules_imports(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "front.py").write_text("def make():\n  import behind\n")
    (tmp_path / "behind.py").write_text("LEVEL = 1")
    make = __import__("front").make
    recipe = Recipe.of(make)
    (tmp_path / "unrelated.py").write_text("LEVEL = 1")
    assert Recipe.of(make).code == recipe.code
    recipe.verify()
    (tmp_path / "behind.py").write_text("LEVEL = 2")
    assert Recipe.of(make).code != recipe.code
    with pytest.raises(pm.Error, match="'behind' was changed while the study ran"):
        recipe.verify()


@pytest.mark.parametrize("entry", ["mine.jar", "*", "classes"])
def test_the_key_covers_the_class_path_for_learners_that_come_from_it(entry, tmp_path, monkeypatch):
    def codes(helper, year=2020):
        (tmp_path / "classes").mkdir(exist_ok=True)
        with zipfile.ZipFile(tmp_path / "mine.jar", "w") as jar:
            for name, content in (("Mine.class", "same"), ("Helper.class", helper)):
                jar.writestr(zipfile.ZipInfo(f"lab/{name}", (year, 1, 1, 0, 0, 0)), content)
                (tmp_path / "classes" / name).write_text(content)
        return [Recipe.of(one).code for one in ("lab.Mine -k 2", "BR -l (lab.Mine)", "ARkNN")]

    monkeypatch.setenv("CLASSPATH", str(tmp_path / entry))
    first, rebuilt, edited = codes("a"), codes("a", year=2021), codes("b")
    assert first == rebuilt
    assert [a != b for a, b in zip(first, edited, strict=True)] == [True, True, False]
