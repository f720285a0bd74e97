"""Arrays, batches and pipes give the rows that files give, and all can fit a model's schema."""

import copy
import gzip
import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.datasets import dump_svmlight_file

import pymoa_arknn as pm
from pymoa_arknn import InputError
from pymoa_arknn.data import convert, describe, open_stream


def rows_of(source, labels=None, model=None, labelled=True):
    """The rows as they reach a learner: a new one, or a copy of a trained one."""
    java = model and copy.deepcopy(model)._state.model
    with open_stream(source, labels, model=java, labelled=labelled, closed=not java) as stream:
        return list(iter(stream.next, None))


def trained_on(source, labels=None):
    return pm.evaluate("ARkNN", source, labels=labels).model


@pytest.fixture(scope="module")
def numbers():
    random = np.random.default_rng(1)
    X = np.where(random.random((120, 25)) < 0.2, random.normal(size=(120, 25)), 0)
    return X, (X[:, :3] > 0).astype(int)


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(2)
    return pd.DataFrame(
        {
            "id": [f"row-{i}" for i in range(30)],
            "when": pd.date_range("2024-01-01", periods=30),
            "size": np.where(random.random(30) < 0.2, np.nan, random.normal(size=30)),
            "colour": random.choice(["red", "green", "blue"], 30),
            "count": pd.array([None, *random.integers(0, 9, 29)], dtype="Int64"),
            "rush": random.random(30) < 0.5,
            "late": random.integers(0, 2, 30),
            "lost": random.choice(["no", "yes"], 30),
        }
    )


def test_every_format_gives_the_same_rows_and_predictions(numbers, tmp_path):
    X, Y = numbers
    table = pd.DataFrame(np.hstack([Y, X])).add_prefix("c")
    table.to_csv(tmp_path / "data.csv")
    table.to_csv(tmp_path / "german.csv.gz", sep=";", decimal=",", index=False, header=False)
    convert((X, Y), tmp_path / "data.arff")
    sources = [
        (tmp_path / "data.arff", None),
        (tmp_path / "data.csv", 3),
        (tmp_path / "german.csv.gz", 3),
        (table, 3),
        (table, ["c0", "c1", "c2"]),
        ([table[:50], table[50:50], table[50:]], 3),
        ((np.asfortranarray(X), Y.astype(bool)), None),
        ((X.tolist(), Y.tolist()), None),
        ((scipy.sparse.csr_matrix(X), scipy.sparse.csc_array(Y)), None),
        ((pd.DataFrame(X).astype(pd.SparseDtype(float, 0)), pd.DataFrame(Y)), None),
        ([(X[i : i + 1], Y[i : i + 1]) for i in range(len(X))], None),
    ]
    expected = rows_of((X, Y))
    np.testing.assert_array_equal([row.features().toDense(25) for row in expected], X)
    predictions = set()
    for source, labels in sources:
        assert rows_of(source, labels) == expected
        pm.evaluate("ARkNN", source, labels=labels, predictions=tmp_path / "predicted")
        predictions.add((tmp_path / "predicted").read_text())
    assert len(predictions) == 1 and predictions.pop().strip()


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_from_scikit_learn(numbers, tmp_path, zero_based):
    X, Y = (numbers[0] + np.eye(25)[np.arange(120) % 25]).round(6), numbers[1]
    path = str(tmp_path / "data.svm")
    dump_svmlight_file(X, Y, path, zero_based=zero_based, multilabel=True)
    assert rows_of(path) == rows_of((X, Y))
    assert rows_of(path, model=trained_on((X, Y))) == rows_of((X, Y))


@pytest.mark.parametrize("labels", [-2, "colour", "class:late"])
def test_a_mixed_frame_reads_as_its_csv_does(frame, tmp_path, labels):
    frame.to_csv(tmp_path / "data.csv", index=False)
    expected = rows_of(tmp_path / "data.csv", labels)
    assert rows_of(frame, labels) == expected
    model = trained_on(tmp_path / "data.csv", labels)
    assert rows_of(frame, labels, model) == rows_of(tmp_path / "data.csv", labels, model)
    assert trained_on(frame, labels).columns_ == model.columns_


def test_tags_in_a_frame(tmp_path):
    joined = pd.DataFrame({"a": [1, 2, 3], "tags": ["q|p", None, "q"]})
    joined.to_csv(tmp_path / "data.csv", index=False)
    expected = rows_of(([[1], [2], [3]], [[1, 1], [0, 0], [0, 1]]))
    assert rows_of(joined, "tags") == rows_of(tmp_path / "data.csv", "tags") == expected
    assert rows_of(joined.assign(tags=[["q", "p"], [], ["q"]]), "tags") == expected


def test_classes_are_ordered_by_number_and_may_be_missing():
    model = pm.kNN().partial_fit(np.eye(4), [10, 2, np.nan, 2], sample_weight=[1, 2, 3, 0])
    assert model.classes_.tolist() == [2, 10]
    assert model.window()["class"].tolist() == [10, 2]


def test_rows_are_copies_and_large_arrays_cross_in_pieces():
    X, Y = np.arange(1.0, 1_200_001).reshape(-1, 400), np.ones((3000, 2))
    X.flags.writeable = False
    rows = rows_of((X, Y))
    Y[:] = 0
    assert [row.features().value(0) for row in rows] == list(X[:, 0])
    assert rows[2999].labels().has(1)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ((np.eye(2), [[0, 1], [2, 0]]), "row 1, .*label 'y0' has the value '2'"),
        ((np.eye(2), scipy.sparse.csr_array([[0, 0], [0, -1]])), "row 1, .*label 'y1'.* '-1'"),
        (
            [(np.eye(2), np.eye(2)), (np.eye(2), np.eye(2) * np.array([1, 3]))],
            "row 3, .*label 'y1'",
        ),
        ([(np.eye(2), np.eye(2)), (np.eye(3), np.eye(3))], "has 2 features, but the data has 3"),
        ((np.eye(3), np.eye(2)), "X has 3 rows, but Y has 2"),
        ((np.ones(2), np.eye(2)), "not 1-D"),
        ((np.eye(2), [0.5, 1.5]), "regression"),
        ((pd.DataFrame({"a": [1, 2, "x"]}), np.eye(3)), "row 2, column 'a': 'x' is not a number"),
        (pd.DataFrame(np.eye(3)), "cannot tell which columns are the labels"),
        (np.eye(3), "pair"),
        ([], "no batches"),
        (7, "type int"),
    ],
)
def test_bad_arrays_name_the_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        describe(source)


def test_batches_are_drawn_only_as_needed_and_their_errors_pass_through():
    def batches():
        yield np.eye(2), np.eye(2)
        raise ZeroDivisionError

    assert describe(batches(), limit=2)["rows"] == 2
    with pytest.raises(ZeroDivisionError):
        describe(batches())


@pytest.mark.parametrize("form", ["frame", "csv", "arff"])
def test_new_data_is_matched_with_a_schema_by_name(frame, tmp_path, form):
    model, expected = trained_on(frame, -2), rows_of(frame, -2)

    def conformed(table, labelled=True):
        if form == "csv":
            table.to_csv(tmp_path / "new.csv", index=False)
        if form == "arff":
            convert((table, np.zeros((len(table), 2))), tmp_path / "new.arff")
            text = (tmp_path / "new.arff").read_text()
            (tmp_path / "new.arff").write_text(text.replace(": -C 2", ""))
        source = table if form == "frame" else tmp_path / f"new.{form}"
        return rows_of(source, None, model, labelled)

    shuffled = frame.iloc[:, ::-1].assign(
        colour=pd.Categorical(frame["colour"], ["red", "pink", "blue", "green"])
    )
    assert conformed(shuffled.rename(columns={"size": "SIZE"})) == expected
    with pytest.raises(InputError, match="no column has the name of one of the model's labels"):
        conformed(shuffled.drop(columns=["late", "lost"]))
    unlabelled = conformed(shuffled.drop(columns=["late", "lost"]).assign(extra=5), labelled=False)
    assert [row.features() for row in unlabelled] == [row.features() for row in expected]
    assert {row.labels().knownCount() for row in unlabelled} == {0}
    assert {row.labels().knownCount() for row in conformed(shuffled.drop(columns="late"))} == {1}
    with pytest.raises(InputError, match="lacks the model's features 'size'"):
        conformed(shuffled.drop(columns="size"), labelled=False)
    with pytest.warns(pm.InputWarning, match="lacks 'size'.* 'sise', which is new"):
        conformed(shuffled.rename(columns={"size": "sise"}))


def test_nameless_columns_are_matched_by_position(tmp_path):
    model = trained_on((np.eye(2), np.eye(2)))
    path = tmp_path / "new.csv"
    path.write_text("a,b,p,q\n1,0,1,0\n0,1,0,1\n")
    assert rows_of(path, -2, model) == rows_of((np.eye(2), np.eye(2)))
    with pytest.raises(InputError, match="the model has 2 features, but the data has 4"):
        rows_of(path, model=model, labelled=False)


def test_an_unlabelled_arff_may_keep_its_stale_header(tmp_path):
    model = trained_on(pd.DataFrame({"y": [1], "a": [1], "b": [0]}), 1)
    path = tmp_path / "new.arff"
    path.write_text("@relation 'r: -C 1'\n@attribute a real\n@attribute b real\n@data\n1,4\n")
    assert list(rows_of(path, None, model, False)[0].features().toDense(2)) == [1, 4]


@pytest.mark.parametrize("packed", [False, True])
def test_standard_input_is_read_twice_where_need_be(frame, monkeypatch, tmp_path, packed):
    text = frame.to_csv(index=False).encode()
    (tmp_path / "piped").write_bytes(gzip.compress(text) if packed else text)
    with (tmp_path / "piped").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert rows_of("-", -2) == rows_of(frame, -2)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("@relation 'r: -C 1'\n@attribute y {0,1}\n@attribute a real\n@data\n1,2.5\n", None),
        ("time,y,z,a,b\r\n2024-01-02 10:00,1,0,2.5,true\r\n", "y,z"),
        ("9 1 2\n0 0:2.5\n", None),
    ],
)
def test_a_live_pipe_delivers_a_row_without_waiting_for_more(monkeypatch, text, labels):
    reader, writer = os.pipe()
    os.write(writer, text.encode())
    with os.fdopen(reader) as stdin, os.fdopen(writer, "w") as still_open:
        monkeypatch.setattr(sys, "stdin", stdin)
        rescue = threading.Timer(20, still_open.close)
        rescue.start()
        try:
            with open_stream("-", labels) as stream:
                assert stream.next().features().value(0) == 2.5
            assert not still_open.closed
        finally:
            rescue.cancel()


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_ends_the_wait_for_standard_input():
    command = [sys.executable, "-m", "pymoa_arknn", "describe", "--data", "-", "--labels", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        # More than a pipe holds, so the child is reading by the time this returns.
        child.stdin.write(b"y,z,a\n" + b"1,0,5\n" * 50_000)
        child.stdin.flush()
        time.sleep(1)  # By now it has read all, and waits for more.
        child.send_signal(signal.SIGINT)
        assert child.wait(20) == 130
        assert b"Traceback" not in child.stderr.read()
