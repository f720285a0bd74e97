"""One model used through several interfaces, on tables as exports have them."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal

import pymoa_arknn as pm
from pymoa_arknn.cli import main

SIZES = pd.DataFrame({"size": [1.0, 5.0, 9.0]})


@pytest.fixture
def tickets():
    random = np.random.default_rng(1)
    X = pd.DataFrame(
        {
            "ticket": [f"T-{i}" for i in range(40)],
            "created": pd.date_range("2024-01-01", periods=40, freq="37min"),
            "channel": random.choice(["web", "mail"], 40),
            "amount": random.gamma(2, 30, 40).round(2),
            "items": random.integers(1, 9, 40),
        }
    )
    return X, pd.DataFrame({"big": X["amount"] > 50, "web": X["channel"] == "web"}).astype(int)


@pytest.fixture
def tag(tmp_path, capsys):
    """What the predict command writes for a file's text."""

    def run(model, text, *options, name="new.csv"):
        model.save(tmp_path / "model")
        (tmp_path / name).write_text(text)
        files = ["--model", str(tmp_path / "model"), "--data", str(tmp_path / name)]
        assert not main(["predict", *files, *options])
        return pd.read_csv(io.StringIO(capsys.readouterr().out))

    return run


def test_predict_never_reads_the_labels(tickets, tag):
    X, Y = tickets
    model = pm.ARkNN().fit(X, Y)
    assert_array_equal(tag(model, X.assign(big="tbd").to_csv()), model.predict(X))
    with_tags = X.assign(tags="new|big").to_csv()
    assert_array_equal(tag(model, with_tags, "--labels", "tags"), model.predict(X))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("new.csv", "x0,class\n9,7\n"),
        ("new.arff", "@relation r\n@attribute x0 real\n@attribute class {7}\n@data\n9,7\n"),
        ("new.svm", "7 0:9\n"),
    ],
)
def test_predict_is_not_stopped_by_a_new_class(tag, name, text):
    model = pm.kNN(k=1).fit(SIZES.to_numpy(), [1, 2, 3])
    assert tag(model, text, name=name)["class"].tolist() == [3]


def test_predict_answers_every_row_that_has_no_values(tickets, tag):
    X, Y = tickets
    model = pm.ARkNN().fit(X, Y)
    X = X.astype(object)
    X.iloc[0], X.iloc[3], X.iloc[7, 1:] = None, None, None
    X.iloc[7, 0] = "late entry"
    assert_array_equal(tag(model, X.to_csv(index=False) + "\n"), model.predict(X))


def test_a_header_of_numbers_is_known_by_the_models_features(tag):
    model = pm.kNN(k=1).fit(pd.DataFrame({"101": [1, 9], "7": [9, 1]}), ["x", "y"])
    assert tag(model, "7,101\n1,9\n9,1\n")["class"].tolist() == ["y", "x"]


def test_a_pipe_of_words_is_answered_line_by_line(tmp_path):
    X = pd.DataFrame({"channel": ["web", "mail"], "plan": ["a", "b"]})
    pm.kNN(k=1).fit(X, ["x", "y"]).save(tmp_path / "model")
    command = [sys.executable, "-m", "pymoa_arknn", "predict", "--model", "model", "--data", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ThreadPoolExecutor(1) as pool, subprocess.Popen(command, cwd=tmp_path, **pipes) as tagger:
        try:
            print("plan,channel\nb,mail", file=tagger.stdin, flush=True)
            lines = pool.submit(lambda: [tagger.stdout.readline() for _ in range(2)])
            assert lines.result(timeout=30) == ["class\n", "y\n"]
        finally:
            tagger.stdin.close()


def test_a_time_with_no_readings_is_a_row_and_a_note_is_not(tmp_path):
    log = tmp_path / "log.csv"
    text = "time,heat,fault\n2024-01-01 10:00,3,0\n2024-01-01 10:01,,\n2024-01-01 10:02,4,1\n"
    log.write_text(text)
    assert pm.describe(log, "fault")[["rows", "missing_features"]].tolist() == [3, 1]
    log.write_text(text + "Exported in 2024,,\n")
    with pytest.raises(pm.InputError, match="is a note"):
        pm.describe(log, "fault")


def test_going_on_needs_the_labels_and_names_the_new_data(tickets, tmp_path):
    X, Y = tickets
    model = pm.ARkNN().fit(X, Y)
    more = X.assign(tags="big|web")
    more.to_csv(tmp_path / "more.csv")
    for source in (more, tmp_path / "more.csv"):
        with pytest.raises(pm.InputError, match="Say where they are with --labels"):
            pm.evaluate(model, source)
    assert pm.evaluate(model, tmp_path / "more.csv", labels="tags").data == "more"


def test_a_batch_brings_new_classes_as_its_rows_would(tmp_path):
    by_batch, by_row = pm.kNN(k=1), pm.kNN(k=1)
    for model in (by_batch, by_row):
        model.learn_one({"size": 20}, 7)
    with pytest.raises(pm.InputError, match="X has 3 rows"):
        by_batch.partial_fit(SIZES, [8, 9])
    assert by_batch.classes_.tolist() == [7]
    assert by_batch.test_then_train(SIZES, [3, 7, 2]).tolist() == [7, 3, 7]
    for size, y in zip(SIZES["size"], [3, 7, 2], strict=True):
        by_row.learn_one({"size": size}, y)
    for model in (by_batch, by_row):
        model.learn_one({"size": 2}, 3)
    assert by_batch.window().equals(by_row.window())
    by_batch.partial_fit(SIZES, [3, 7, 2], classes=[1, 2]).save(tmp_path / "model")
    assert pm.load(tmp_path / "model").classes_.tolist() == [1, 2, 3, 7]


def test_a_learner_that_cannot_grow_has_spare_classes_that_are_never_shown():
    model = pm.CSkNN()
    model.learn_one({"size": 1}, None)
    with pytest.raises(pm.NotFittedError):
        model.predict(SIZES)
    model.learn_one({"size": 1}, "a")
    assert pm.evaluate(model, (SIZES, ["a"] * 3)).labels.index.tolist() == ["a"]
    with pytest.raises(pm.InputError, match=r"row 255.*CSkNN cannot add one"):
        model.partial_fit(np.zeros((300, 1)), np.arange(300))


def test_classes_may_list_the_tags():
    tags = pd.Series([["b"], [], None])
    assert pm.SLI().partial_fit(SIZES, tags, ["a", "b"]).classes_.tolist() == ["a", "b"]


def test_a_category_that_was_not_declared_is_kept_apart_from_those_that_were(tmp_path):
    model = pm.kNN(k=1).fit(pd.DataFrame({"level": pd.Categorical([0, 1, 2])}), [*"xyz"])
    model.partial_fit(pd.DataFrame({"level": [7, 2, -1]}), [*"uzv"])
    (tmp_path / "a.arff").write_text(
        "@relation r\n@attribute level real\n@attribute class {w}\n@data\n3,w\n"
    )
    pm.evaluate(model, tmp_path / "a.arff")
    assert model.window()["level"].tolist() == ["0", "1", "2", "7", "2", "-1", "3"]
    assert model.predict(pd.DataFrame({"level": [7, 3, 1]})).tolist() == [*"uwy"]


@pytest.mark.parametrize("labels", ["tags:tags", "class:kind"])
def test_a_question_mark_is_missing_in_a_frame_as_in_its_file(tmp_path, labels):
    path = tmp_path / "t.csv"
    path.write_text("n,kind,tags\n1,a,x|y\nNULL,?,y\n?,b,?\n2,a,\n")
    frame = pd.read_csv(path, keep_default_na=False)
    for ours, files in zip(pm.data.load(frame, labels), pm.data.load(path, labels), strict=True):
        assert ours.equals(files)


@pytest.mark.parametrize(
    ("form", "features"), [("1.{}.0", 2), ("10.0.0.{}", 2), ("{}.3.2024", 1), ("0{}.03.24", 1)]
)
def test_versions_and_addresses_are_categories_and_dates_are_not(form, features):
    X = pd.DataFrame({"n": np.arange(27) % 5, "value": [form.format(1 + i % 9) for i in range(27)]})
    assert pm.describe((X, np.ones((27, 1))))["features"] == features


@pytest.mark.parametrize("words", [("true", "false"), ("01", "02"), ("e\u0301", "a\xa0b")])
def test_a_file_and_what_pandas_reads_from_it_serve_each_others_models(tmp_path, words):
    path = tmp_path / "t.csv"
    rows = "".join(f"{i % 2},{words[i % 2]}\n" for i in range(6))
    path.write_text(f" n ,kind\n{rows}", encoding="utf-8")
    frame = pd.read_csv(path)
    X, y = frame.iloc[:, :1], frame["kind"]
    from_file = pm.evaluate("kNN -k 1", path, labels="class:kind").model
    from_file.learn_one([0], y[0])
    assert from_file.partial_fit(X, y).score(X, y) == 1
    assert pm.evaluate(pm.kNN(k=1).fit(X, y), path).summary["accuracy"] == 1


def test_every_form_of_a_tables_row_is_matched_by_name(tickets):
    X, Y = tickets
    model = pm.ARkNN().fit(X, Y)
    new = X.iloc[:, ::-1].assign(order=range(40))
    for rows in (
        new.to_dict("records"),
        new.itertuples(),
        new[["items", "amount", "channel"]].itertuples(index=False),
        [new[i : i + 1] for i in range(40)],
    ):
        found = [model.predict_proba_one(row)["big"][True] for row in rows]
        assert found == model.predict_proba(X)["big"].tolist()


def test_a_row_to_learn_may_have_an_id(tickets):
    X, Y = tickets
    by_batch, by_row = pm.SLI().fit(X, Y), pm.SLI().fit(X[:20], Y[:20])
    for x, y in zip(X[20:].to_dict("records"), Y[20:].to_dict("records"), strict=True):
        by_row.learn_one(x, y)
    assert by_row.window().equals(by_batch.window())


def test_a_very_wide_window_shows_only_the_features_in_use():
    X = scipy.sparse.csr_array(([2, np.nan, 3], ([0, 0, 1], [5, 9, 100_000])), (2, 100_001))
    model = pm.SLI(k=1).fit(X, [[1], [0]])
    window = model.window().iloc[:, 4:]
    assert list(window) == ["x5", "x9", "x100000"]
    assert_array_equal(window, [[2, np.nan, 0], [0, 0, 3]])
    assert list(model.explain({5: 1}))[5:] == ["x5", "x9"]
    assert len(pm.SLI().start(100_001, 1).window()) == 0


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_a_row_may_be_a_table_of_one_row(tickets):
    X, Y = tickets[0][["amount", "items"]], tickets[1]
    model, sparse = pm.ARkNN().fit(X[:5], Y[:5]), scipy.sparse.csr_matrix(X.to_numpy())
    for row in range(5, 40):
        model.learn_one(sparse[row].todense(), Y.iloc[[row], ::-1])
    assert model.window().equals(pm.ARkNN().fit(X, Y).window())


@pytest.mark.parametrize(("trained", "scored"), [(bool, int), (int, bool), (bool, float)])
def test_score_takes_true_for_1(trained, scored):
    y = np.array([0, 1, 1])
    model = pm.kNN(k=1).fit(SIZES, y.astype(trained))
    assert model.score(SIZES, y.astype(scored)) == 1
    assert model.score(SIZES, (1 - y).astype(scored)[:, None]) == 0
    with pytest.raises(pm.InputError, match="single-label, but the data is multi-label"):
        model.score(SIZES, np.eye(3))


@pytest.mark.parametrize("name", ["on\xa0time", "cafe\u0301"])
def test_a_name_is_found_however_its_accents_and_blanks_are_encoded(name, tmp_path):
    X, Y = SIZES.add_prefix(name), pd.DataFrame({name: [0, 1, 1], "other": [1, 0, 0]})
    fitted = pm.ARkNN().fit(X, Y)
    started = pm.ARkNN().start(list(X), list(Y)).partial_fit(X, Y)
    assert started.predict_proba(X).equals(fitted.predict_proba(X))
    X.join(Y).to_csv(tmp_path / "more.csv", index=False)
    pm.evaluate(started, tmp_path / "more.csv")
    assert started.predict_proba(X).equals(fitted.partial_fit(X, Y).predict_proba(X))
    assert fitted.score(X, Y[name]) == fitted.score(X, Y[[name]])
