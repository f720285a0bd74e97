"""A tagger whose words, fields and tags arrive as it goes."""

import copy
import enum
import json
import multiprocessing
import os
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import pymoa_arknn as pm
from pymoa_arknn import _jvm
from pymoa_arknn.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::pymoa_arknn.InputWarning")

LESSONS = [
    ({"id": "a1", "title": "Please refund my order", "plan": "pro"}, {"billing"}),
    ({"id": "a2", "title": "The app crashes on start", "plan": "free"}, {"bug"}),
    ({"id": "a3", "title": "Refund page crashes again", "plan": "pro"}, {"billing", "bug"}),
]
QUERY = {"id": "q", "title": "I want a refund please", "plan": "pro"}


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


@pytest.fixture
def tagger():
    model = pm.ARkNN(k=2)
    for x, tags in LESSONS:
        model.learn_one(x, tags)
    return model


def test_tags_come_with_their_probabilities_likeliest_first(tagger):
    chances = {tag: p[True] for tag, p in tagger.predict_proba_one(QUERY).items()}
    assert chances["billing"] == 1 and 0 < chances["bug"] < 0.5
    assert tagger.tag_one(QUERY) == tagger.tag_one(QUERY, top=1) == {"billing": 1}
    assert list(tagger.tag_one(QUERY, top=5).items()) == list(chances.items())
    assert tagger.tag_one(QUERY, threshold=chances["bug"]) == chances
    assert (
        tagger.tag([QUERY, QUERY], top=5)
        == tagger.tag(pd.DataFrame([QUERY] * 2), top=5)
        == [chances] * 2
    )
    assert pm.ARkNNPlus().tag_one(QUERY) == {}


@pytest.mark.parametrize("column", ["title", "asked"])
def test_the_words_of_very_short_texts_count_from_the_first_row(column):
    model = pm.ARkNN(k=1)
    model.learn_one({column: "Refund please"}, {"billing"})
    model.learn_one({column: "App crashes"}, {"bug"})
    queries = ["I want a refund", "crashes", "it crashes again"]
    assert [list(model.tag_one({column: text})) for text in queries] == [
        ["billing"],
        ["bug"],
        ["bug"],
    ]


def test_predicting_new_words_and_fields_changes_nothing(tagger):
    before = pickle.dumps(tagger)
    tagger.predict([QUERY | {"title": "wholly new words", "new": 3, "plan": "team"}])
    tagger.score([QUERY], [["new tag"]])
    assert pickle.dumps(tagger) == before


def test_explain_shows_the_words_in_common(tagger):
    table = tagger.explain({"title": "It crashes after the refund", "plan": "pro"})
    assert list(table.columns[4:]) == ["tags", "title", "plan"]
    assert table.iloc[0, 4:].tolist() == [["billing", "bug"], "refund crashes", "pro"]


def test_a_misspelt_field_is_noticed(tagger):
    with pytest.warns(pm.InputWarning, match="lacks 'title'.* 'titel', which is new"):
        tagger.tag_one({"titel": "refund", "plan": "pro"})
    with pytest.raises(pm.InputError, match="lacks the model's features 'title'"):
        tagger.predict(pd.DataFrame({"titel": ["refund"], "plan": ["pro"]}))


def test_a_misspelt_field_that_only_some_rows_have_is_noticed():
    model = pm.ARkNN().start(["cheap", "flight"], 2)
    model.learn_one({"cheap": 1}, [1, 0])
    model.learn_one({"flight": 1}, [0, 1])
    with pytest.warns(pm.InputWarning, match="no field 'fligth'. Is it 'flight'"):
        model.predict_one({"fligth": 1})


def test_tags_can_be_renamed_and_retired(tagger, tmp_path):
    tagger.rename_tag("billing", "money")
    tagger.retire_tag("bug")
    with pytest.raises(pm.InputError, match="no label 'bug'"):
        tagger.rename_tag("bug", "fault")
    tagger.save(tmp_path / "model")
    for model in (tagger, pm.load(tmp_path / "model")):
        assert model.tag_one(LESSONS[2][0], top=5) == {"money": 1}
        assert list(model.predict([QUERY])) == ["money"]
        assert (
            pm.evaluate(copy.deepcopy(model), ([LESSONS[2][0]], [["money"]])).summary["accuracy"]
            == 1
        )
        model.learn_one({"title": "a wholly new fault", "plan": "team"}, {"bug"})
        assert model.classes_.tolist() == ["bug", "money"]
        assert "bug" not in model.tag_one(LESSONS[2][0])


def test_a_dict_of_only_the_present_tags_is_a_set():
    by_set, by_dict = pm.ARkNN(), pm.ARkNN()
    for x, tags in LESSONS * 3:
        by_set.learn_one(x, tags)
        by_dict.learn_one(x, dict.fromkeys(sorted(tags), True))
    assert by_dict.predict_proba_one(QUERY) == by_set.predict_proba_one(QUERY)


def test_a_long_run_of_rows_that_only_confirm_labels_is_said():
    model = pm.ARkNN()
    model.learn_one({"a": 1, "b": 2}, {"p": True, "q": False})
    with pytest.warns(pm.InputWarning, match="only confirmed some.* give a set"):
        for _ in range(50):
            model.learn_one({"a": 1, "b": 2}, {"p": True})
    assert model.window()["q"].isna().sum() == 50


def test_rows_with_ids_replace_each_other_and_can_be_forgotten():
    model, (X, y) = pm.ARkNN(k=1), zip(*LESSONS, strict=True)
    model.partial_fit(list(X), list(y), ids=["t1", "t2", "t3"])
    model.learn_one(X[0], {"praise"}, id="t1")
    assert model.forget("t2") and not model.forget("t2")
    assert model.window()[["id", "tags"]].to_numpy().tolist() == [
        ["t3", ["billing", "bug"]],
        ["t1", ["praise"]],
    ]


def test_metadata_is_kept_with_the_model(tagger, tmp_path):
    tagger.metadata["offset"] = 7
    tagger.save(tmp_path / "model")
    assert pm.load(tmp_path / "model").metadata == copy.deepcopy(tagger).metadata == {"offset": 7}


def test_the_predict_command_writes_tags_beside_the_id(tagger, tmp_path, capsys):
    tagger.save(tmp_path / "model")
    (tmp_path / "new.jsonl").write_text(json.dumps(QUERY))
    command = ["predict", "--model", str(tmp_path / "model"), "--data", str(tmp_path / "new.jsonl")]
    assert main([*command, "--tags"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "id": "q",
        "tags": ["billing"],
        "scores": {"billing": 1},
    }
    assert main([*command, "--id", "id"]) == 0
    assert capsys.readouterr().out == "id,billing,bug\nq,1,0\n"


def test_rows_are_independent_unless_their_lag_is_given(tmp_path, capsys):
    random = np.random.default_rng(1)
    X, Y = random.random((600, 4)), np.eye(3, dtype=int)[np.arange(600) // 20 % 3]
    model = pm.ARkNNPlus()
    model.test_then_train(X[:590], Y[:590])
    assert model.predict_proba(X[590:591], lag=1)[0, 2] > 0.8
    assert model.predict_proba(X[590:])[:, 2].mean() < 0.6
    assert (
        model.predict_proba_one(X[590], lag=1)[2][True] == model.predict_proba(X[590:], lag=1)[0, 2]
    )
    model.save(tmp_path / "model")
    np.savetxt(tmp_path / "new.csv", X[590:], delimiter=",")
    command = ["predict", "--model", str(tmp_path / "model"), "--data", str(tmp_path / "new.csv")]
    for options, lag in (([], None), (["--lag", "1"], 1)):
        main([*command, "--probabilities", *options])
        written = np.loadtxt(capsys.readouterr().out.splitlines(), delimiter=",", skiprows=1)
        np.testing.assert_allclose(written, model.predict_proba(X[590:], lag=lag), atol=1e-6)


def test_an_interrupted_fit_keeps_the_old_model_and_partial_fit_tells_its_rows(monkeypatch):
    X = np.random.default_rng(1).random((400, 3))
    Y = (X > 0.5).astype(int)
    model = pm.SLI().fit(X[:10], Y[:10])

    def interrupted_once_training(job):
        for _ in range(40):  # Given no time, a job takes a few rows.
            job.advance(0)
        raise KeyboardInterrupt

    monkeypatch.setattr(_jvm, "advance", interrupted_once_training)
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, Y)
    assert len(model.window()) == 10
    with pytest.raises(KeyboardInterrupt) as told:
        model.partial_fit(X, Y)
    learned = len(model.window()) - 10
    assert 0 < learned < 400 and f"first {learned} of the 400 rows" in str(told.value)


@pytest.mark.parametrize(
    "classes",
    [list(Colour), list(pd.cut([1, 9], 2)), [("a", 1), ("b", 2)]],
    ids=["enums", "intervals", "tuples"],
)
def test_classes_of_any_type_survive_a_pickle_and_are_refused_by_save(classes, tmp_path):
    model = pm.kNN(k=1).fit([[1], [9]], pd.Series(classes))
    for twin in (model, copy.deepcopy(model), pickle.loads(pickle.dumps(model))):
        twin.learn_one([8], classes[1])
        assert twin.predict([[0], [8]]).tolist() == classes
        assert twin.predict_one([0]) == classes[0] and len(twin.classes_) == 2
    with pytest.raises(pm.InputError, match="cannot hold; use pickle"):
        model.save(tmp_path / "model")


def test_a_trained_model_does_not_go_on_under_other_parameters():
    X, Y = np.eye(3), np.eye(3)
    model = pm.ARkNN().fit(X, Y).set_params(k=1)
    for twin in (model, copy.deepcopy(model)):
        with pytest.raises(
            pm.InputError, match="trained as ARkNN, and its parameters have changed"
        ):
            twin.partial_fit(X, Y)
    assert len(model.fit(X, Y).partial_fit(X, Y).explain(X[0])) == 1
    model.k = 2
    with pytest.raises(pm.InputError, match="trained as ARkNN -k 1"):
        model.learn_one(X[0], Y[0])


def predict_in_worker(model):
    return model.tag_one(QUERY)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_worker_gives_its_error_to_the_parent(tagger):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        pool = multiprocessing.get_context("fork").Pool(1)
    with pool, pytest.raises(pm.JavaError, match="forked"):
        pool.apply_async(predict_in_worker, [tagger]).get(30)


def test_a_models_size_follows_what_it_has_seen():
    wide = pm.ARkNN().start(2**20, 50)
    wide.learn_one({5: 1.0, 2**20 - 1: 2.0}, {3})
    assert wide.model_bytes < 6 << 20
    assert_array_equal(wide.window()[["x5", "x1048575", "y3"]], [[1, 2, 1]])
