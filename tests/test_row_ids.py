"""Rows with ids: repeats, corrections and forgetting."""

import pickle

import pandas as pd
import pytest
from service_client import tickets

import pymoa_arknn as pm

EVENTS = tickets(400)


def taught(model, events):
    for event in events:
        model.learn_one(event["row"], set(event["tags"]), id=event["id"])
    return model


@pytest.mark.parametrize("kind", [pm.ARkNNPlus, pm.ARkNN])
def test_an_id_stands_for_one_row_also_after_loading(kind, tmp_path):
    model, row = taught(kind(), EVENTS[:40]), EVENTS[39]["row"]
    before = pickle.dumps(model)
    model.learn_one(dict(reversed(row.items())), set(EVENTS[39]["tags"]), id="t39")
    assert pickle.dumps(model) == before

    model.metadata["offset"] = 40
    model.save(tmp_path / "model")
    model = pm.load(tmp_path / "model")
    assert model.metadata == {"offset": 40}
    model.learn_one(row, {"corrected"}, id="t39")
    assert model.window()["id"].tolist().count("t39") == 1
    assert model.explain(row)["id"].iloc[0] == "t39"
    assert model.forget("t39") and not model.forget("t39")
    assert "t39" not in {*model.window()["id"], *model.explain(row)["id"]}


def test_a_batch_takes_an_id_for_each_row():
    X = pd.DataFrame([event["row"] for event in EVENTS[:50]])
    tags, ids = pd.Series([event["tags"] for event in EVENTS[:50]]), [f"t{n}" for n in range(50)]
    model = (
        pm.ARkNNPlus().partial_fit(X, tags, ids=ids).partial_fit(X[20:], tags[20:], ids=ids[20:])
    )
    single = taught(pm.ARkNNPlus(), EVENTS[:50])
    assert model.window()["id"].tolist() == ids
    assert model.tag_one(EVENTS[60]["row"]) == single.tag_one(EVENTS[60]["row"])


def test_a_learner_that_cannot_forget_takes_no_ids():
    with pytest.raises(pm.InputError, match="MLkNN cannot forget"):
        pm.MLkNN().learn_one([1.0, 2.0], [0, 1], id="a")
