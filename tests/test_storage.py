"""Saved models."""

import json
import os
import pickle
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import drifting
from numpy.testing import assert_array_equal
from service_client import tickets

import pymoa_arknn as pm

FORMAT_1 = Path(__file__).parent / "models" / "format-1.zip"


@pytest.fixture
def saved(tmp_path):
    X, Y = pm.data.load(drifting("-n 50 -a 3 -c 2"))
    pm.ARkNN(k=4, vote="Equal").fit(X, Y.set_axis([7, "é"], axis=1)).save(tmp_path / "model")
    return tmp_path / "model"


def test_load_restores_the_class_parameters_and_names(saved):
    model = pm.load(saved)
    assert repr(model) == "ARkNN(k=4, vote='Equal')"
    assert model.classes_.tolist() == [7, "é"]
    model.save(saved.with_name("again"))
    assert saved.with_name("again").read_bytes() == saved.read_bytes()


def test_models_saved_in_format_1_go_on_as_they_did(tmp_path):
    """The archive holds a model of each learner, more rows, and the probabilities after those."""
    with zipfile.ZipFile(FORMAT_1) as archive:
        archive.extractall(tmp_path)
    rows = np.load(tmp_path / "rows.npz")
    models = sorted(tmp_path.glob("*.model"))
    assert len(models) > 20
    for path in models:
        model = pm.load(path)
        model.partial_fit(rows["X"], rows["Y"] if model._multi_label else rows["y"])
        found = model.predict_proba(rows["queries"])
        if path.stem == "ARkNNPlus":  # It is migrated to a newer algorithm.
            assert np.abs(found - rows[path.stem]).mean() < 0.15
        else:
            assert_array_equal(found, rows[path.stem], path.stem)


@pytest.mark.filterwarnings("ignore::pymoa_arknn.InputWarning")
def test_the_columns_and_classes_of_format_1_become_a_plan(tmp_path):
    """These models began with a CSV file, or with one row and room for classes to come."""
    with zipfile.ZipFile(FORMAT_1.with_name("format-1-columns.zip")) as archive:
        archive.extractall(tmp_path)
    table, expected = (
        pd.read_csv(tmp_path / "rows.csv"),
        json.loads((tmp_path / "expected.json").read_text()),
    )
    tagger = pm.load(tmp_path / "file.model")
    assert_array_equal(tagger.predict_proba(table), expected.pop("file.model"))
    tagger.learn_one({"channel": "fax", "paid": "no", "amount": 3, "note": "a new field"}, {"new"})
    assert tagger.tag_one(
        {"channel": "fax", "paid": "no", "amount": 3, "note": "new field"}, top=4
    )["new"]
    X = pd.DataFrame({"amount": table["amount"], "half": table["amount"] % 7})
    for name, probabilities in expected.items():
        path = tmp_path / name
        model = pickle.loads(path.read_bytes()) if path.suffix == ".pickle" else pm.load(path)
        assert_array_equal(model.predict_proba(X), probabilities, name)
        model.learn_one({"amount": 5, "half": 5}, 0)
        assert pickle.loads(pickle.dumps(model)).classes_.tolist() == [0, 1, 2, 3]


def test_damaged_and_foreign_files_are_refused_by_name(saved):
    whole = saved.read_bytes()
    damaged = [whole[:length] for length in (3, 10, 17, len(whole) // 2, len(whole) - 1)]
    damaged.append(whole[:200] + bytes([whole[200] ^ 1]) + whole[201:])
    cases = [(data, "cut short or damaged") for data in damaged]
    cases += [(b"", "not a saved model"), (pickle.dumps([1]), "not a saved model")]
    cases.append((whole[:11] + b"\x03" + whole[12:], "format 3.*upgrade"))
    for data, cause in cases:
        saved.write_bytes(data)
        with pytest.raises(pm.InputError, match=f"model .*{cause}"):
            pm.load(saved)


def test_a_file_cannot_name_a_class_that_is_not_a_learner_of_ours(saved):
    def text(name):
        return len(name).to_bytes(4, "big") + name

    whole = saved.read_bytes()
    body = whole[16:].replace(text(b"moa.classifiers.multilabel.ARkNN"), text(b"moa.gui.GUI"))
    saved.write_bytes(whole[:12] + zlib.crc32(body).to_bytes(4, "big") + body)
    with pytest.raises(pm.InputError, match=r"has no learner moa\.gui\.GUI"):
        pm.load(saved)


def test_a_failed_save_keeps_the_old_file(saved):
    before = saved.read_bytes()
    with pytest.raises(pm.InputError, match="use pickle"):
        pm.MoaLearner("bayes.NaiveBayes").fit([[1], [2]], [0, 1]).save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_no_wrong_number_under_a_right_checksum_escapes_as_a_java_error(tmp_path):
    X, Y = pm.data.load(drifting("-n 6 -a 2 -c 2"))
    path, refused = tmp_path / "model", 0
    for name in ["ARkNN", "ARkNNPlus", "MLkNN", "MLSAMkNN", "MLSAkNN", "ODM", "kNN", "PCAkNN"]:
        model = getattr(pm, name)()
        model.fit(X, Y.iloc[:, 0] if name in ("kNN", "PCAkNN") else Y).save(path)
        whole = path.read_bytes()
        for at in np.random.default_rng(1).choice(np.arange(16, len(whole) - 4), 30):
            for number in (-1, -7, 2**31 - 1, 2**29):
                body = whole[16:at] + number.to_bytes(4, "big", signed=True) + whole[at + 4 :]
                path.write_bytes(whole[:12] + zlib.crc32(body).to_bytes(4, "big") + body)
                try:
                    pm.load(path)
                except pm.InputError:
                    refused += 1
    assert refused > 250


def test_a_model_of_half_the_heap_saves_predicts_and_loads(python, tmp_path):
    program = """
        import numpy as np, pymoa_arknn as pm
        random = np.random.default_rng(1)
        model = pm.kNN(window_size=16_000)
        for _ in range(32):
            X = random.random((500, 384))
            model.partial_fit(X, X[:, 0] > 0.5)
        assert model.model_bytes > 70e6
        answers = model.predict(X)
        model.save("large.model")
        del model
        assert (pm.load("large.model").predict(X) == answers).all()
    """
    python(program, cwd=tmp_path, env=os.environ | {"PYMOA_ARKNN_JAVA_OPTIONS": "-Xmx220m"})


@pytest.mark.parametrize("name", ["MLkNN", "kNN"])
def test_a_model_that_ran_out_of_heap_in_a_row_refuses_to_go_on(python, name):
    program = f"""
        import pickle, jpype, numpy as np, pymoa_arknn as pm
        model, random = pm.{name}(window_size=100_000), np.random.default_rng(1)
        y = {1 if name == "kNN" else [1, 0]}
        model.learn_one(random.random(3000), y)
        ballast = jpype.JByte[50_000_000]
        try:
            while True:
                model.learn_one(random.random(3000), y)
        except pm.JavaError:
            del ballast
        for call in (lambda: model.predict_one(np.ones(3000)), lambda: pickle.dumps(model)):
            try:
                call()
            except pm.InputError as error:
                print(error)
    """
    small_heap = os.environ | {"PYMOA_ARKNN_JAVA_OPTIONS": "-Xmx64m -XX:+UseG1GC"}
    # If the heap runs out while a row is only being encoded, the model is whole and says nothing.
    said = (python(program, env=small_heap, timeout=60) for _ in range(8))
    assert next(filter(None, said), "").count("in the middle of a row") == 2


def test_models_saved_in_format_2_open_whole_and_train_on(tmp_path):
    """Each has learned 60 tickets by id; the archive also holds its tags for the 61st."""
    with zipfile.ZipFile(FORMAT_1.with_name("format-2.zip")) as archive:
        archive.extractall(tmp_path)
    event = tickets(61)[60]
    for name, expected in json.loads((tmp_path / "expected.json").read_text()).items():
        model = pm.load(tmp_path / f"{name}.model")
        assert model.tag_one(event["row"], threshold=0) == expected
        assert model.metadata == {"offset": 60}
        model.learn_one(
            event["row"], event["tags"][0] if name == "kNN" else event["tags"], id="new"
        )
        assert model.forget("t59")
        assert model.window()["id"].iloc[-1] == "new"
