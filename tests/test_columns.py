"""What a column is taken for, how to say otherwise, and that no batch or format changes it."""

import json
import re
import shlex
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

import pymoa_arknn as pm
from pymoa_arknn.cli import main
from pymoa_arknn.data import load

CASES = Path(__file__).parent / "cases"
TOPICS = {
    "billing": "refund invoice charged price",
    "bug": "crash error freezes broken",
    "login": "password account locked reset",
    "late": "parcel delayed tracking courier",
}

pytestmark = pytest.mark.filterwarnings("ignore::pymoa_arknn.InputWarning")


@pytest.fixture(scope="module")
def tickets():
    """Words, shops, a field and a tag keep appearing. The first texts are very short."""
    random, records = np.random.default_rng(1), []
    for row in range(240):
        tags = sorted(set(random.choice(list(TOPICS)[: 3 + (row > 100)], 2).tolist()))
        words = [random.choice(TOPICS[tag].split()) for tag in tags] + [f"w{row // 3}", "please"]
        records.append(
            {
                "id": 1000 + row,
                "seen": 1_700_000_000 + 60 * row,
                "asked": " ".join(words) if row > 1 else ["Help", "refund please"][row],
                "shop": f"shop{random.integers(1 + row // 4)}",
                "amount": None if row % 17 == 0 else round(random.gamma(2, 30), 2),
                "note": "sent from my phone" if row > 150 and row % 2 else None,
                "tags": tags if row != 5 else [],
            }
        )
    return records


def tag_sets(predicted):
    return [set(row.index[row == 1]) for _, row in predicted.iterrows()]


@pytest.mark.parametrize("name", ["ARkNN", "ARkNNPlus"])
def test_files_frames_and_dicts_in_any_batches_give_the_same_predictions(name, tickets, tmp_path):
    frame, kind = pd.DataFrame(tickets), getattr(pm, name)
    X, y = frame.drop(columns="tags"), frame["tags"]
    expected = tag_sets(kind().test_then_train(X, y))
    assert np.mean([found == set(tags) for found, tags in zip(expected, y, strict=True)]) > 0.25

    for size in (1, 13):
        model, starts = kind(), range(0, len(X), size)
        batches = [model.test_then_train(X[at : at + size], y[at : at + size]) for at in starts]
        assert [tags for batch in batches for tags in tag_sets(batch)] == expected

    model, found = kind(), []
    for record in tickets:
        x = {key: value for key, value in record.items() if key != "tags"}
        found.append(set(model.tag_one(x, lag=1)))
        model.learn_one(x, set(record["tags"]), lag=1)
    assert found == expected

    (tmp_path / "t.jsonl").write_text("".join(json.dumps(record) + "\n" for record in tickets))
    frame.assign(tags=y.str.join("|")).to_csv(tmp_path / "t.csv", index=False)
    frame.to_parquet(tmp_path / "t.parquet")
    files = [tmp_path / f"t.{ending}" for ending in ("jsonl", "csv", "parquet")]
    for source in (*files, frame, tickets, iter(tickets), pa.table(frame), pl.from_pandas(frame)):
        result = pm.evaluate(name, source, labels="tags", predictions=tmp_path / "p")
        lines = (tmp_path / "p").read_text().splitlines()
        assert [{result.labels.index[int(i)] for i in line.split()} for line in lines] == expected[
            1:
        ]


def test_a_learner_that_cannot_grow_gets_a_first_pass_or_says_so(tickets):
    frame = pd.DataFrame(tickets)
    result = pm.evaluate("MLkNN", frame, labels="tags")
    assert sorted(result.labels.index) == sorted(TOPICS)
    assert result.summary["f_measure"] > 0.55
    X, y = frame[["asked"]], frame["tags"]
    model = pm.MLkNN().fit(X[:50], y[:50])
    with pytest.warns(pm.InputWarning, match="MLkNN cannot grow, so it leaves out new words"):
        model.partial_fit(X[50:100], y[50:100])
    with pytest.raises(pm.InputError, match=r"'late' is not among .* MLkNN cannot add one"):
        model.partial_fit(X[100:], y[100:])


@pytest.mark.parametrize(
    ("file", "kinds"),
    [
        ("tickets.csv", "ignore ignore text category tags"),
        ("tickets.jsonl", "ignore ignore text category number tags"),
        ("text_only.csv", "text tags"),
    ],
)
def test_words_are_features_and_ids_are_not(file, kinds):
    found = pm.describe(CASES / file, "tags")
    assert list(found["columns"].values()) == kinds.split()
    assert found["features"] == len(re.findall("text|category|number", kinds))


def test_a_table_of_only_text_is_learned():
    assert (
        pm.evaluate("ARkNN -k 1", CASES / "text_only.csv", labels="tags").summary["f_measure"] > 0.8
    )


@pytest.mark.parametrize(
    "values",
    [
        np.arange(60),
        np.arange(60, 0, -1),
        1_700_000_000 + np.arange(60) * 37 + np.arange(60) % 2,
        1.7e12 + np.arange(60) // 2 * 1000,
        45_000 + np.arange(60) / 4,
        pd.date_range("2024-01-01", periods=60, freq="h", tz="UTC"),
        pd.date_range("2024-01-01", periods=60).strftime("%b %d, %Y"),
        [f"T-{number:x}0" for number in range(60)],
    ],
    ids=["counter", "countdown", "epoch", "millis", "serial date", "time", "date", "id"],
)
def test_counters_times_and_ids_are_left_out_and_that_is_said_once(values):
    X = pd.DataFrame({"c": values, "a": np.sin(np.arange(60)), "b": np.arange(60) % 7})
    model = pm.ARkNN()
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        for first in range(0, 60, 20):
            model.partial_fit(X[first : first + 20], np.ones((20, 2)))
    assert [str(one.message)[:31] for one in said] == ["the column 'c' is left out, as "]
    assert (
        model.columns_["c"] == "ignore" and model.columns_["a"] == model.columns_["b"] == "number"
    )


def test_a_row_id_changes_no_prediction(tmp_path):
    frame = pd.read_csv(CASES / "row_counter.csv")
    with_id = pm.evaluate("OMK", CASES / "row_counter.csv", labels=-2).summary
    without = pm.evaluate("OMK", frame.drop(columns="row_id"), labels=-2).summary
    assert with_id["accuracy"] == without["accuracy"]


def test_a_word_count_named_id_and_a_trend_that_ends_are_numbers():
    X = pd.DataFrame({"id": [0, 0, 1, 0] * 10, "level": [*range(15), *[3, 9, 1, 4, 2] * 5]})
    assert pm.describe((X, np.ones((40, 1))))["features"] == 2
    assert_array_equal(load((X, np.ones((40, 1))))[0], X)


def test_many_categories_decide_the_labels_at_any_batch_size():
    shops = np.random.default_rng(1).integers(200, size=2400)
    X, Y = pd.DataFrame({"shop": [f"s{n}" for n in shops]}), np.stack([shops % 2, shops % 3 > 0], 1)
    for size in (32, 2000):
        model = pm.ARkNN(k=1, window_size=2000)
        for first in range(0, 2000, size):
            model.partial_fit(X[first : first + size], Y[first : first + size])
        assert model.score(X[2000:], Y[2000:]) > 0.97


@pytest.mark.parametrize("declared", [True, False])
def test_a_category_is_the_same_however_its_number_is_written(declared, tmp_path):
    X = pd.DataFrame({"level": pd.Categorical([1, 2, 3]) if declared else [1, 2, 3]})
    model = pm.kNN(k=1, columns={"level": "category"}).fit(X, [*"xyz"])
    (tmp_path / "a.csv").write_text("level,class\n03,z\n01,x\n02,y\n")
    (tmp_path / "a.arff").write_text(
        "@relation r\n@attribute level {03,01,02}\n@attribute class {x,y,z}\n"
        "@data\n03,z\n01,x\n02,y"
    )
    frame = pd.DataFrame({"level": ["03", "1.0", "02"], "class": [*"zxy"]})
    for source in (tmp_path / "a.csv", tmp_path / "a.arff", frame):
        assert pm.evaluate(model.clone(include_attributes=True), source).summary["accuracy"] == 1


def test_a_count_in_a_column_declared_as_0_or_1_says_that_the_word_is_there():
    counts = np.random.default_rng(1).integers(2, size=(50, 12))
    X = pd.DataFrame(counts).add_prefix("w")
    model = pm.ARkNN().fit(X.astype(pd.CategoricalDtype([0, 1])), counts[:, :3])
    assert_array_equal(model.predict_proba(2 * X), model.predict_proba(X))


@pytest.mark.parametrize("labels", ["tags:tags", "tags"])
def test_tags_may_be_joined_by_spaces(labels):
    found = pm.describe(CASES / "spaced_tags.csv", labels)
    assert (found["labels"], round(found["cardinality"], 3)) == (3, 1.833)


def test_ids_joined_by_spaces_are_tags_but_names_with_spaces_stay_whole():
    for cells, names in (
        (["2 4 5", "7"], "2457"),
        (["sea view", "old town"], ["old town", "sea view"]),
    ):
        assert list(load(pd.DataFrame({"a": [1, 2], "t": cells}), "tags:t")[1]) == list(names)


@pytest.mark.parametrize("file", ["dict_tags.csv", "vector_tags.csv"])
def test_lists_of_objects_or_of_0_and_1_are_not_taken_for_tags(file):
    with pytest.raises(pm.InputError, match=r"line 2, column 3 \('tags'\): .*tags must be"):
        pm.describe(CASES / file, "tags")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ([f"0{age}Y" for age in range(20, 30)], range(20, 30)),
        (["95.60%", "4%"], [95.6, 4]),
        (["$23.51", "-$1,200.00"], [23.51, -1200]),
        (["3rd", "1st", "2nd", "9th", "8th", "4th", "7th", "5th"], [3, 1, 2, 9, 8, 4, 7, 5]),
    ],
)
def test_the_refusal_of_units_gives_the_option_that_reads_them(cells, numbers, tmp_path, capsys):
    pd.DataFrame({"the size": cells, "y": 1}).to_csv(path := tmp_path / "u.csv", index=False)
    command = ["convert", "--data", str(path), "--labels", "y", "--output", f"{path}.arff"]
    assert main(command) == 2
    option = shlex.split(re.search("--columns '.*?'", capsys.readouterr().err)[0])
    assert main(command + option) == 0
    assert load(f"{path}.arff", columns={"the size": "number"})[0]["the size"].tolist() == list(
        numbers
    )


def test_two_units_in_one_column_are_refused():
    with pytest.raises(pm.InputError, match="'300 g' has another unit than the earlier 'kg'"):
        pm.describe((pd.DataFrame({"m": ["5 kg", "300 g"]}), [[1], [0]]), columns={"m": "number"})


def test_the_refusal_of_an_encoding_gives_the_option_that_reads_it():
    with pytest.raises(pm.InputError, match=r"line 2: .*--encoding cp1252"):
        load(CASES / "windows_1252.csv", "kind")
    X, _ = load(CASES / "windows_1252.csv", "kind", encoding="cp1252")
    assert X[:2].to_dict("list") == {"town": ["Orléans", "Köln"], "price": [2.5, 4.25]}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": {"subjet": "text"}}, "no column is named 'subjet'"),
        ({"columns": {"subject": "prose"}}, "kind is one of .*text.*, not 'prose'"),
        ({"encoding": "rot13"}, "no text encoding named 'rot13'"),
        ({"separator": ";;"}, "one ASCII character"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(pm.InputError, match=cause):
        pm.describe(CASES / "tickets.csv", "tags", **options)


def test_the_users_kinds_are_used_and_saved(tmp_path):
    kinds = {"id": "number", "subject": "ignore", "tags": "tags"}
    pm.evaluate("ARkNN", CASES / "tickets.csv", columns=kinds).model.save(tmp_path / "model")
    model = pm.load(tmp_path / "model")
    assert model.columns == kinds
    assert model.window()["id"].tolist() == list(range(1001, 1011))


def test_a_separator_may_be_any_character(tmp_path):
    (tmp_path / "t.txt").write_text("a~b~y\n1,5~2~0\n2,5~3~1\n")
    assert load(tmp_path / "t.txt", "y", separator="~")[0]["a"].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("text", "rows", "classes"),
    [
        ("1,2,3,yes\n4,1,9,no\n", 2, 2),
        ("1,2,3,oak\n4,1,9,elm\n", 2, 2),
        ("colour,size,kind\nred,big,oak\nblue,small,elm\n" * 2, 4, 2),
        ("\ufeffcolour,kind\nred,oak\n" * 3, 3, 1),
    ],
)
def test_every_row_is_read_and_only_rows(text, rows, classes, tmp_path):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    assert pm.describe(tmp_path / "t.csv", "class:last")[["rows", "labels"]].tolist() == [
        rows,
        classes,
    ]


def test_libsvm_has_only_the_labels_that_are_meant_and_all_its_rows(tmp_path):
    (tmp_path / "t.svm").write_text("1,3 1:2\n \n2 2:1\n")
    assert load(tmp_path / "t.svm")[1].to_dict("list") == {
        "y1": [1, 0, 0],
        "y2": [0, 0, 1],
        "y3": [1, 0, 0],
    }


def test_arff_may_have_attribute_weights_and_strings(tmp_path):
    (path := tmp_path / "t.arff").write_text(
        "@relation 'r: -C 1'\n@attribute y {0,1} {0.5}\n@attribute a numeric {2.0}\n"
        "@attribute colour string\n@attribute note string\n@data\n"
        "1,5,red,'a fine old oak'\n0,2,blue,?\n{0 1,2 red,3 'an old elm'}\n"
    )
    kinds = {"a": "number", "colour": "category", "note": "text", "y": "label"}
    assert pm.describe(path)["columns"] == kinds
    through_moa = pm.describe(f"MekaArffFileStream -f {path}")["columns"]
    assert {"colour=red", "note:oak"} <= set(through_moa)
    pm.convert(path, tmp_path / "copy.arff")
    assert load(tmp_path / "copy.arff")[0].astype(object).equals(load(path)[0].astype(object))


def test_arrow_and_polars_are_read_as_pandas_is():
    frame = pd.DataFrame({"a": [0.5, 4, 9], "b": [3, 1, 2.5], "word": ["p", None, "q"]})
    tags = [["x"], ["x", "y"], []]
    expected = pm.SLI(k=1).fit(frame, pd.Series(tags)).predict(frame)
    arrow_tags = pd.Series(tags, dtype=pd.ArrowDtype(pa.list_(pa.string())))
    for X, y in (
        (pa.table(frame), pa.array(tags)),
        (pl.from_pandas(frame), tags),
        (frame, arrow_tags),
    ):
        assert_array_equal(pm.SLI(k=1).fit(X, y).predict(X), expected)
    model = pm.kNN(k=1).fit(
        frame.convert_dtypes(dtype_backend="pyarrow"), pd.Series([1, 2, 3], dtype="double[pyarrow]")
    )
    assert model.predict_one(pl.from_pandas(frame[1:2])) == 2


def test_one_column_of_two_values_suits_any_learner():
    frame = pd.DataFrame(
        {"a": [0.1, 5, 0.2, 6] * 5, "b": [3, 0.1, 4, 0.2] * 5, "class": [0, 1] * 10}
    )
    assert pm.evaluate("kNN -k 1", frame[:16], labels="class").summary["accuracy"] == 14 / 16
    assert pm.evaluate("ARkNN -k 1", frame, labels="class:class").summary["accuracy"] > 0.8
    assert pm.evaluate("Previous", frame, labels="class:class").summary["accuracy"] < 0.1
    X, column = frame[["a", "b"]], frame[["class"]].to_numpy()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        assert pm.kNN(k=1).fit(X[:4], column[:4]).predict(X).tolist() == [0, 1] * 10


def test_embeddings_lists_and_nested_fields_are_features():
    vectors = np.random.default_rng(1).normal(size=(30, 8))
    y = (vectors[:, :2] > 0).astype(int)
    expected = pm.ARkNN().fit(vectors, y).predict_proba(vectors)
    for cells in (list(vectors), vectors.tolist(), list(map(json.dumps, vectors.tolist()))):
        X = pd.DataFrame({"e": cells})
        assert_array_equal(pm.ARkNN().fit(X, y).predict_proba(X), expected)
    model = pm.ARkNN()
    model.learn_one({"user": {"plan": "pro", "age": 3}, "keys": ["a", "b"], "e": [0.5, 1]}, {"t"})
    kinds = model.columns_
    assert [kinds[name] for name in ("user.plan", "user.age", "keys", "e")] == [
        "category",
        "number",
        "category",
        "vector",
    ]
    with pytest.raises(pm.InputError, match="field 'e': expected a list of 2 numbers"):
        model.learn_one({"e": [1.0]}, {"t"})


@pytest.mark.parametrize(
    ("texts", "query"),
    [
        (["我想申请退款谢谢", "应用程序总是崩溃"], "请给我退款"),
        (["ВЕРНИТЕ мои деньги", "приложение снова падает"], "верните"),
        (["ฉันต้องการคืนเงิน", "แอปหยุดทำงานบ่อย"], "ขอคืนเงิน"),
        (["Re\u0301glez ma facture", "rien ne marche"], "réglez!"),
    ],
)
def test_words_are_found_in_any_script(texts, query):
    model = pm.kNN(k=1).fit(pd.DataFrame({"t": texts[::-1]}), ["bug", "billing"])
    assert model.explain({"t": query})["t"][0]
    assert pm.ARkNN(k=1).fit(texts, [["billing"], ["bug"]]).tag_one(query) == {"billing": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1, "t": ["x"]}\n{"a": 2, "t": ["x"\n', "line 2: bad JSON"),
        ('[{"a": 1, "t": ["x"]},\n{"a": 2}]', "line 1: this is JSON, but not JSON Lines"),
        ('{"a": 1.5, "t": ["x"]}\n\n{"a": "m", "t": []}', "line 3, field 'a': 'm' is not a number"),
        ('{"a": 1, "tags": ["x"]}', "no column is named 't'"),
        ('{"a": 1, "t": []}\n7', "line 2: each line must be one JSON object"),
        ('{"t": [], "a": ' + "[" * 99, "line 1: bad JSON: .*depth"),
    ],
)
def test_bad_json_lines_name_the_cause(text, cause, tmp_path):
    (tmp_path / "t.jsonl").write_text(text)
    with pytest.raises(pm.InputError, match=f"t.jsonl.*{cause}"):
        pm.describe(tmp_path / "t.jsonl", "t")


def test_json_lines_may_change_their_keys_and_types(tmp_path):
    lines = [{"id": 1, "a": 2}, {"id": "b7", "a": 2.5, "t": "x"}, {"t": ["x", "y"], "new": True}]
    (tmp_path / "t.txt").write_text("\n".join(map(json.dumps, lines)))
    X, Y = load(tmp_path / "t.txt", "tags:t")
    assert X.to_dict("list") == {"a": [2, 2.5, 0], "new": [0, 0, 1]}
    assert_array_equal(Y, [[np.nan, np.nan], [1, 0], [1, 1]])


def test_a_large_csv_with_lines_inside_cells_is_read_whole_and_its_errors_are_placed(tmp_path):
    text = 'a line, with "quotes"\nand another ' + "word " * 100
    frame = pd.DataFrame({"body": text, "a": np.arange(5000) % 9 / 2, "y": np.arange(5000) % 2})
    frame.to_csv(path := tmp_path / "t.csv", index=False)
    X, _ = load(path, "y")
    assert (X["body"] == text.strip()).all() and X["a"].equals(frame["a"])
    frame.assign(y=frame["y"].where(frame.index != 4000, 7)).to_csv(path, index=False)
    with pytest.raises(pm.InputError, match=r"line 8002, column 3 \('y'\)"):
        pm.describe(path, "y")
