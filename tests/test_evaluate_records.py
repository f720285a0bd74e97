"""Runs on raw records, whose words, fields and tags appear as the stream goes."""

import json
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from river import feature_extraction, multioutput, naive_bayes, stream
from sklearn import metrics
from sklearn.linear_model import SGDClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from test_outside import Repeater

import pymoa_arknn as pm
from pymoa_arknn.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::pymoa_arknn.InputWarning")

ROWS = 240


@pytest.fixture(scope="module")
def tickets():
    """A new tag comes every 20 rows or so, and the title names the tags."""
    random = np.random.default_rng(0)
    tags = [
        sorted({f"t{tag}" for tag in random.integers(0, 1 + row // 20, 2)}) for row in range(ROWS)
    ]
    opened = pd.Timestamp("2024-01-01") + pd.to_timedelta(
        random.integers(0, 90, ROWS).cumsum(), "min"
    )
    return pd.DataFrame(
        {
            "opened": opened,
            "closed": opened + pd.to_timedelta(random.integers(1, 900, ROWS), "min"),
            "title": [f"Please, do look at {' and '.join(own)} for me" for own in tags],
            "plan": random.choice(["free", "pro"], ROWS),
            "size": random.random(ROWS).round(3),
            "tags": tags,
        }
    )


def as_file(table, path):
    table.to_json(path, orient="records", lines=True, date_format="iso")
    return path


def test_scores_are_over_the_tags_so_far_however_the_rows_come(tickets, tmp_path):
    whole = pm.evaluate("ARkNN", tickets, labels="tags", predictions=tmp_path / "p")
    scores = whole.curve.iloc[:, :-3]
    batches = (tickets[first : first + 13] for first in range(0, ROWS, 13))
    assert pm.evaluate("ARkNN", batches, labels="tags").curve.iloc[:, :-3].equals(scores)
    head = pm.evaluate("ARkNN", tickets[:100], labels="tags")
    assert head.curve.iloc[:, :-3].equals(scores[:1])

    binarizer = MultiLabelBinarizer(classes=whole.labels.index)
    truth = binarizer.fit_transform(tickets["tags"])[1:]
    lines = (tmp_path / "p").read_text().splitlines()
    predicted = binarizer.transform(
        whole.labels.index[list(map(int, line.split()))] for line in lines
    )
    assert whole.summary["hamming_score"] == pytest.approx(
        1 - metrics.hamming_loss(truth, predicted)
    )
    macro = metrics.f1_score(truth, predicted, average="macro")
    assert whole.summary["macro_f_measure"] == pytest.approx(macro)


def test_a_first_pass_changes_no_score(tickets):
    grown, read_ahead = (
        pm.evaluate(learner, tickets, labels="tags").curve.filter(regex="macro|hamming")
        for learner in (Repeater, "Previous")
    )
    assert grown.equals(read_ahead)


def test_a_learner_with_no_labels_yet_is_not_given_the_first_class():
    data = pd.DataFrame(
        {"x": [1.5, 0.5] * 10, "y": [0.5, 2.5] * 10, "kind": ["a"] * 12 + ["b"] * 8}
    )
    result = pm.evaluate("kNN", data, labels="class:kind", delay=9, limit=12)
    assert result.summary["accuracy"] == pytest.approx(2 / 12)


@pytest.mark.parametrize("options", [{}, {"shuffle": 1, "drift": "SwapLabels"}])
def test_a_river_learner_gets_text_and_categories_as_they_stand(tickets, options, tmp_path):
    path = as_file(tickets, tmp_path / "t.jsonl")
    asked = pm.evaluate(Repeater, path, labels="tags", **options).model.asked
    expected = tickets[["title", "plan", "size"]].to_dict("records")
    assert sorted(asked, key=lambda x: (x["size"], x["title"])) == sorted(
        expected, key=lambda x: (x["size"], x["title"])
    )


def test_a_river_learner_sees_no_field_or_tag_before_its_time():
    records = [{"a": 1.5, "tags": ["x"]}] * 5 + [{"a": 2.5, "b": 7.5, "tags": ["y"]}] * 2
    taught = pm.evaluate(Repeater, records, labels="tags").model.taught
    assert taught[4] == ({"a": 1.5}, {"x": True})
    assert taught[5] == ({"a": 2.5, "b": 7.5}, {"x": False, "y": True})


def test_python_learners_learn_from_raw_text(tickets):
    words = feature_extraction.BagOfWords(on="title")
    for learner in (
        words | multioutput.PerOutputClassifier(naive_bayes.BernoulliNB(alpha=0.01)),
        MultiOutputClassifier(SGDClassifier(random_state=0)),
    ):
        result = pm.evaluate(learner, tickets, labels="tags", limit=100, unscored=50)
        assert (
            result.summary["f_measure"]
            > 0.7
            > pm.evaluate(Repeater, tickets[:100], labels="tags").summary["f_measure"]
        )


class Witness(Repeater):
    def predict_one(self, x):
        self.asked.append(len(self.taught))


@pytest.mark.parametrize(
    ("delay", "rivers"),
    [("3h", timedelta(hours=3)), (timedelta(days=1), timedelta(days=1)), ("closed", "wait")],
)
@pytest.mark.parametrize("from_file", [False, True])
def test_timed_labels_arrive_as_in_rivers_simulation(tickets, delay, rivers, from_file, tmp_path):
    rows = tickets.assign(wait=tickets["closed"] - tickets["opened"]).to_dict("records")
    events = stream.simulate_qa(((row, True) for row in rows), "opened", rivers)
    is_answer = np.array([y is not None for _, _, y in events])
    data = as_file(tickets, tmp_path / "t.jsonl") if from_file else tickets
    witness = pm.evaluate(Witness, data, labels="tags", time="opened", delay=delay).model
    assert witness.asked == is_answer.cumsum()[~is_answer].tolist()
    assert {name for x, _ in witness.taught for name in x} == {"title", "plan", "size"}


def test_times_may_be_numbers_in_any_unit(tickets):
    data = tickets[["title", "tags"]].assign(day=np.arange(ROWS) * 0.5)
    timed = pm.evaluate(
        "ARkNN", data, labels="tags", time="day", delay=5.5, columns={"day": "ignore"}
    )
    counted = pm.evaluate("ARkNN", data.drop(columns="day"), labels="tags", delay=10)
    assert timed.summary["accuracy"] == counted.summary["accuracy"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"delay": "2h"}, "needs the time column"),
        ({"delay": 5, "time": "opened"}, "needs a unit"),
        ({"delay": "2h", "time": "closed"}, r"row \d+, column 'closed'.*sort the rows"),
        ({"delay": "2h", "time": "plan"}, "neither a number nor a time"),
        ({"delay": "2h", "time": "absent"}, "no column is named 'absent'"),
        ({"delay": "2 hours", "time": "opened"}, "no column is named '2 hours'"),
        ({"delay": "2h", "time": "opened", "shuffle": 1}, "no longer in the order"),
    ],
)
def test_a_delay_that_cannot_be_timed_says_why(tickets, options, message):
    with pytest.raises(pm.InputError, match=message):
        pm.evaluate("ARkNN", tickets, labels="tags", **options)


@pytest.mark.parametrize("learner", ["ARkNN", "MLkNN", Repeater])
def test_a_splice_matches_columns_by_name(tickets, learner):
    whole = pm.evaluate(learner, tickets, labels="tags")
    spliced = pm.evaluate(
        learner, pm.splice(tickets[:130], tickets.iloc[130:, ::-1]), labels="tags"
    )
    assert spliced.summary["accuracy"] == whole.summary["accuracy"]
    assert spliced.drops["row"].tolist() == [130]
    if learner is Repeater:
        assert spliced.model.asked == whole.model.asked


def test_the_command_line_splices_files(tickets, tmp_path, capsys):
    first, second = (
        as_file(tickets[:130], tmp_path / "a.jsonl"),
        as_file(tickets[130:], tmp_path / "b.jsonl"),
    )
    arguments = ["--data", str(first), "--then", str(second), "--splice", "-every 50 -width 10"]
    assert main(["evaluate", *arguments, "--labels", "tags", "--json"]) == 0
    drops = json.loads(capsys.readouterr().out)["drops"]
    assert [(drop["row"], drop["width"]) for drop in drops] == [
        (row, 10) for row in (50, 100, 150, 200)
    ]
