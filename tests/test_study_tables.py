"""Studies of tables and raw text, whose columns and labels keep appearing."""

import numpy as np
import pandas as pd
import pytest
from studies import read_csv

import pymoa_arknn as pm
from pymoa_arknn.cli import main

pytestmark = [
    pytest.mark.usefixtures("cells_in_this_process"),
    pytest.mark.filterwarnings("ignore:.*is left out"),
]

SAME = ["rows", "accuracy", "hamming_score", "macro_f_measure", "rare_recall"]


def tickets(rows=240):
    """New topics, and so new words and tags, appear as the rows go on."""
    random = np.random.default_rng(1)
    topics = [random.integers(2 + row // 40) for row in range(rows)]
    return pd.DataFrame(
        {
            "id": range(rows),
            "opened": pd.date_range("2024-01-01", periods=rows, freq="h").astype(str),
            "title": [f"café about topic{t} and word{random.integers(50)} too" for t in topics],
            "zip": [100 + topic % 3 for topic in topics],
            "tags": [f"tag{t}" + "|odd" * int(t % 2) for t in topics],
        }
    )


class LastTagsOfTheWord:
    def __init__(self):
        self.seen = {}

    def learn_one(self, x, y):
        self.seen[x["title"].split()[2]] = y

    def predict_one(self, x):
        return self.seen.get(x["title"].split()[2], {})


@pytest.mark.parametrize(
    "options", [{}, {"limit": 150, "shuffle": 1}, {"time": "opened", "delay": "9h"}]
)
def test_every_kind_of_learner_scores_as_it_does_alone(options, tmp_path, no_page):
    network = pytest.importorskip("sklearn.neural_network").MLPClassifier
    tickets().to_csv(data := tmp_path / "tickets.csv", index=False)
    learners = {name: name for name in ("ARkNNPlus", "ARkNN", "MLSAMPkNN", "BR")}
    learners |= {"text": LastTagsOfTheWord, "matrix": lambda: network(4, random_state=0)}
    study = pm.compare(learners, data, tmp_path / "out", labels="tags", **options)
    assert study.failures.empty
    for name, learner in learners.items():
        alone = pm.evaluate(learner, data, labels="tags", **options).summary
        assert [study.table(metric)[name].item() for metric in SAME] == list(alone[SAME]), name


def test_the_command_reads_a_file_as_it_is_told(tmp_path, blank_pictures):
    tickets().to_csv(data := tmp_path / "t.csv", index=False, sep="^", encoding="cp1252")
    reading = {"encoding": "cp1252", "separator": "^", "labels": "tags"}
    flags = [word for name, value in reading.items() for word in (f"--{name}", value)]
    arguments = ["compare", "--data", str(data), "--learner", "ARkNN", "--out", str(tmp_path)]
    assert main([*arguments, *flags, "--columns", "title=ignore,zip=category"]) == 0
    columns = {"title": "ignore", "zip": "category"}
    (row,) = read_csv(tmp_path / "results.csv")
    assert (
        float(row["accuracy"])
        == pm.evaluate("ARkNN", data, columns=columns, **reading).summary.accuracy
    )
    assert "--columns title=ignore,zip=category" in pm.open_study(tmp_path).findings.command


def test_a_list_of_dicts_is_one_data_set(tmp_path, no_page):
    study = pm.compare("ARkNNPlus", tickets(30).to_dict("records"), tmp_path, labels="tags")
    assert list(study.data["rows"]) == [30]


def test_a_learners_own_columns_are_not_dropped_in_silence(tmp_path):
    with pytest.raises(pm.InputError, match="give them to compare"):
        pm.compare(pm.ARkNN(columns={"zip": "ignore"}), tickets(), tmp_path, labels="tags")
