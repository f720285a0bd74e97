"""ARFF, CSV and LIBSVM as people save them: the clean file's rows, or the cause."""

import gzip
import json

import arff
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from pymoa_arknn import InputError
from pymoa_arknn.data import convert, describe, load

TABLE = "a,b,c,y,z\n1234.5,-2,red,1,0\n0.25,3.125,grün,0,0\n7,4,red,1,1\n"
SEMICOLONS = TABLE.replace(",", ";")
DECIMAL_COMMAS = SEMICOLONS.replace(".", ",")


@pytest.fixture
def save(tmp_path):
    def write(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def arff_text(columns, rows="", relation="r"):
    declarations = "".join(f"@attribute {column}\n" for column in columns.split(";"))
    return f"@relation '{relation}'\n{declarations}@data\n{rows}"


def each_line(text, form):
    return "".join(form.format(line, index=i or "") + "\n" for i, line in enumerate(text.split()))


SAME_TABLE = {
    "clean": TABLE,
    "bom and crlf": "\ufeff" + TABLE.replace("\n", "\r\n"),
    "cr, no final line end": TABLE.replace("\n", "\r").strip(),
    "tabs": TABLE.replace(",", "\t"),
    "bars": TABLE.replace(",", "|"),
    "spaces after commas": TABLE.replace(",", ", "),
    "semicolons": SEMICOLONS,
    "decimal commas": DECIMAL_COMMAS,
    "quoted decimal commas": each_line(DECIMAL_COMMAS, '"{}"').replace(";", '","'),
    "thousands points": DECIMAL_COMMAS.replace("1234", "1.234"),
    "thousands commas": TABLE.replace("1234.5", '"1,234.5"'),
    "thousands spaces": DECIMAL_COMMAS.replace("1234", "1\u202f234"),
    "minus sign": TABLE.replace("-", "\u2212"),
    "decomposed accent": TABLE.replace("ü", "u\u0308"),
    "titles": "Log, week 12\nMonday, 5 May\n\n" + DECIMAL_COMMAS,
    "padded titles": "Report,,,,\nExported,2024-01-02,,,\n,,,,\n" + TABLE,
    "titles with numbers": "Site,North\nFrom,5,May\nTo,12,May\n" + DECIMAL_COMMAS,
    "margin and gap": each_line(TABLE.replace(",y", ",,y"), ",,{}")
    .replace("d,", "d,,")
    .replace("n,", "n,,"),
    "excel's hint": "sep=;\n" + SEMICOLONS,
    "comments": "# made by hand\n" + TABLE + "# the end\n",
    "numpy's header": "# " + TABLE,
    "trailing separators": each_line(TABLE, "{},,") + ",,,,,,\n",
    "pandas' index": each_line(TABLE, "{index},{}"),
    "spaces": TABLE.replace(",", " "),
    "r's write.table": '"a" "b" "c" "y" "z"\n'
    + each_line(TABLE, '"{index}" {}').split("\n", 1)[1].replace(",", " "),
    "joined files": TABLE.replace("\n7", "\na,b,c,y,z\n7"),
    "label words": TABLE.replace("1,0\n", "TRUE,no\n").replace("1,1\n", "1.0,Yes\n"),
    "gzip": gzip.compress(TABLE[:20].encode()) + gzip.compress(TABLE[20:].encode()),
}


@pytest.mark.parametrize("form", SAME_TABLE)
@pytest.mark.parametrize("name", ["data.csv", "data.txt"])
def test_csv_forms_give_the_same_table(save, form, name):
    X, Y = load(save(SAME_TABLE[form], name), -2)
    assert X.to_dict("list") == {
        "a": [1234.5, 0.25, 7],
        "b": [-2, 3.125, 4],
        "c": ["red", "grün", "red"],
    }
    assert Y.to_dict("list") == {"y": [1, 0, 1], "z": [0, 0, 1]}


@pytest.mark.parametrize(
    ("text", "labels", "cause"),
    [
        (TABLE.replace("0.25", "about 1"), -2, r"line 3, column 1 \('a'\): 'about 1' is not a num"),
        (TABLE.replace("0.25", '"0,25"'), -2, "line 3, .* decimal mark"),
        (TABLE.replace("0.25,", ""), -2, "line 3: 4 values found, 5 expected"),
        (TABLE.replace("1234.5,", ""), -2, "line 2: 4 values found, 5 expected"),
        ("a,b,y,z\n1,5,2,5,0,1\n3,5,4,5,1,1\n", -2, "line 2: 6 values found, but 4 names"),
        (TABLE.replace("grün", '"grün'), -2, "line 3: the quote in column 3 is never closed"),
        (TABLE.replace("red", '"red'), -2, "line 2: the quote in column 3 is never closed"),
        (TABLE.encode("cp1252"), -2, "line 3: .* not UTF-8"),
        (TABLE.encode("utf-16"), -2, "not UTF-8"),
        (gzip.compress(TABLE.encode())[:-12], -2, "cut short"),
        ('a,y,z\n"1,234",0,1\n', -2, "line 2, .* decimal mark or a thousands separator"),
        ("a;y;z\n1.234;0;1\n", -2, "line 2, .* decimal mark or a thousands separator"),
        ("a,y,z\n5.5 kg,0,1\n6 kg,1,1\n", -2, "line 2, .* '5.5 kg' is not a number.* a=number"),
        ("a,y,z\n-,0,1\n-,1,1\n6,1,1\n", -2, "line 4, .* earlier row has '-', which is not"),
        ("a,y,z\n1e999,0,1\n", -2, "too large"),
        ("a,y,z\n1,,1\n2,1,\n", -2, "empty cells but no 0"),
        ("id,a,t\nx,1,p|q\ny,2,p\nTotal,3,\n", "t", "totals"),
        ("id,a,t\nx,1,p|q\nSource: us,,\n", "t", "line 3: .* note"),
        ("a,t\n1,p\n2,\n3,q\n", "t", "class:t or tags:t"),
        ("a,t\n1,0.5\n2,1.5\n", "t", "regression"),
        (TABLE, None, "cannot tell which columns are the labels"),
        (TABLE, "y,w", "no column is named 'w'"),
        ("1,2,0\n3,4,1\n", "y", "No header was found"),
        ("a\ty\n1\t2.5\t0\n2\t3.5\t1\n", "y", "line 2: 3 values found, 2 expected.* row names"),
        (TABLE, "y,y", "given twice"),
        (TABLE, 5, "a label and a feature"),
        (TABLE, "b,y", "line 2, .* label 'b' has the value '-2'"),
        ("a,b,y\n", -1, "no rows"),
        ("", -1, "empty"),
    ],
)
def test_bad_csv_names_the_cause(save, text, labels, cause):
    with pytest.raises(InputError, match=f"data.csv.*{cause}"):
        describe(save(text), labels)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("5.1,3.5,setosa\n4.9,3,virginica\n", 2),
        ("5.1,3.5,0\n4.9,3,2\n", 2),
        ("0,1,2,3\n4.9,3,1,2\n", 1),
        ("400,402,404,kind\n4.9,3,1,oak\n", 1),
        ("colour,size,kind\nred,big,oak\nred,small,elm\n", 2),
        ("red,big,oak\nred,small,elm\n", 2),
        ("red,big,oak\nblue,small,elm\nred,small,oak\n", 3),
        ("smoker,size,kind\nnot,big,oak\nsmoker,small,elm\n", 2),
        ("0,1,2,3,0\n4.9,3,1,2,1\n", 1),
        (",0,1,2,3,0,1\n0,4.9,3,1,2,1,0\n", 1),
        ("0,1,0,1\n1,1,0,0\n", 2),
    ],
)
def test_a_header_is_told_from_a_row(save, text, rows):
    assert describe(save(text), "class:last")["rows"] == rows


@pytest.mark.parametrize("cells", ["p|q r", "p; q r", '"p, q r"', "\"['p', 'q r']\""])
def test_tags_may_be_joined_in_several_ways(save, cells):
    _, Y = load(save(f"a,b,Tags\n1,2,{cells}\n2,2,p\n3,2,\n4,2,?\n"), "tags")
    assert list(Y.columns) == ["p", "q r"]
    np.testing.assert_array_equal(Y, [[1, 1], [1, 0], [0, 0], [np.nan, np.nan]])


@pytest.mark.parametrize(
    ("rows", "printed"),
    [(["it's", "a, b"], form) for form in (list, tuple, set, np.array, json.dumps)]
    + [([7, 10], form) for form in (list, tuple, set, np.array)]
    + [(rows, lambda tags: list(np.array(tags))) for rows in ([7, 10], ["p", "q (r)"])]
    + [(["p", "q"], lambda tags: "{" + ",".join(tags) + "}")],
)
def test_printed_lists_are_tags(save, rows, printed):
    cells = [str(printed(tags)) for tags in (rows, rows[:1], [])]
    _, Y = load(save(pd.DataFrame({"a": [1, 2, 3], "t": cells}).to_csv()), "t")
    assert Y.to_dict("list") == {str(rows[0]): [1, 1, 0], str(rows[1]): [1, 0, 0]}


def test_brackets_in_a_class_do_not_make_it_tags(save):
    classes = ["[0,5]", "(5,10]", "(other)"]
    assert list(load(save(pd.DataFrame({"a": 1, "t": classes}).to_csv()), "t")[1]) == classes


@pytest.mark.parametrize("text", ["a,b,y,z\n1,,0,1\n2,red,1,1\n", "a;y;z\n1.125;0;1\n2.5;1;1\n"])
def test_a_pipe_whose_first_row_leaves_a_doubt_is_read_like_the_file(cli, save, text):
    piped = cli("describe", "--data", "-", "--labels", "y,z", "--json", input=text)
    figures = json.loads(piped.stdout)
    for name, value in describe(save(text), "y,z").items():
        assert name == "name" or figures[name] == value


def test_the_nulls_of_database_dumps_are_missing(save):
    X, _ = load(save("a\tb\ty\n1\tred\t0\n\\N\t\\N\t1\n2\tblue\t1\n"), "y")
    assert X.isna().to_numpy().tolist() == [[False, False], [True, True], [False, False]]


def test_ids_and_times_are_skipped_and_late_categories_kept(save):
    rows = [f"id-{i},2024-01-02 10:00,{'late' if i == 1500 else 'usual'},1" for i in range(1501)]
    path = save("id,time,kind,y\n" + "\n".join(rows))
    assert describe(path, "y")["skipped_columns"] == "id, time"
    assert load(path, "y")[0]["kind"].value_counts().to_dict() == {"usual": 1500, "late": 1}


@pytest.mark.parametrize(
    ("columns", "relation", "labels", "expected"),
    [
        ("a real;c {p,q,r}", "r", None, "single-label"),
        ("a real;b real;c {0,1}", "r", None, "single-label"),
        ("a {0,1};b {0,1};Class {0,1}", "r", None, "single-label"),
        ("a real;b {0,1};c {0,1}", "r", None, None),
        ("a {0,1};b {0,1};c {p,q,r}", "r", None, None),
        ("a real;b real", "r", None, None),
        ("a real;b {0,1};c {0,1}", "r", "class:b", "single-label"),
        ("a real;b {0,1};c {0,1}", "r", "b", "multi-label"),
        ("a {p,q};b real", "r", 1, "single-label"),
        ("a {-1,1};b {no,yes};c real", "r: -C 2", None, "multi-label"),
        (
            "a {0,1};c real",
            "r: -C 1-weka.filters.unsupervised.attribute.Center",
            None,
            "multi-label",
        ),
        ("a {0,1};c real", "r: -C 1-weka.filters.unsupervised.attribute.Remove-R1", None, None),
    ],
)
def test_the_task_is_found_or_asked_for(save, columns, relation, labels, expected):
    path = save(arff_text(columns, relation=relation), "data.arff")
    if expected is None:
        with pytest.raises(InputError, match="--labels"):
            describe(path, labels)
    else:
        assert describe(path, labels)["task"] == expected


def test_arff_cells_that_moa_misreads(save):
    columns = "y {0,1};z {1,0};n {'p q',r};x real;d date 'yyyy-MM-dd'"
    rows = "1.0,0,r,'2.5',1970-01-02\n{3 ?,2 'p q',0 ?} % unsorted\n0,1,r,-Infinity,?,{3}\n"
    X, Y = load(save(arff_text(columns, rows), "data.arff"), ["y", "z"], columns={"d": "number"})
    np.testing.assert_array_equal(Y, [[1, 0], [np.nan, 1], [0, 1]])
    np.testing.assert_array_equal(X[["x", "d"]], [[2.5, 864e5], [np.nan, 0], [np.nan, np.nan]])
    assert list(X["n"]) == ["r", "p q", "r"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,0,2,3", "line 6: 4 values found, 3 expected"),
        ("1,,2", r"line 6, column 2 \('z'\): the value is empty"),
        ("2,0,2", r"line 6, column 1 \('y'\): the value '2' is not among"),
        ("1,2,2", r"line 6, column 2 .*multi-target"),
        ("1,0,2x", r"line 6, column 3 \('x'\): '2x' is not a number"),
        ("1,0,'2", "line 6: .*never closed"),
        ("{3 1}", "line 6: expected an index from 0 to 2"),
        ("{2 1,2 3}", "line 6: the index 2 occurs twice"),
        ("{2 1", "line 6: .*no closing"),
        ("{2 1},{-1}", "line 6: .*weight"),
    ],
)
def test_bad_arff_names_the_cause(save, row, cause):
    with pytest.raises(InputError, match=f"data.arff, {cause}"):
        describe(save(arff_text("y {0,1};z real;x real", row), "data.arff"), 2)


def test_mulan_xml_is_found_for_a_split_and_wins_over_the_header(save):
    save('<labels><label name="c"><label name="b"/></label></labels>', "set.xml")
    path = save(arff_text("a {0,1};b {0,1};c {0,1}", "1,0,1", "r: -C 1"), "set-test.arff")
    assert load(path)[1].to_dict("list") == {"b": [0], "c": [1]}


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<labels><label name="b">', "set.xml, line 1, column"),
        ('<labels><label name="q"/></labels>', "no column is named 'q'.*set.xml"),
        ('<!DOCTYPE labels [<!ENTITY e "b">]><labels><label name="&e;"/></labels>', "DOCTYPE"),
        ("<labels>" + '<label name="b">' * 300, "depth"),
    ],
    ids=["cut", "foreign", "dtd", "deep"],
)
def test_bad_mulan_xml(save, xml, cause):
    save(xml, "set.xml")
    with pytest.raises(InputError, match=cause):
        describe(save(arff_text("a real;b {0,1}"), "set.arff"))


@pytest.mark.parametrize(
    "text",
    [
        "0,2 1:0.5 3:2\n 2:1\n",
        "# from 0\n0, 2 qid:4 2:2 0:0.5 # unsorted\r\n\r\n1:1",
        "2 3 3\n0,2 0:0.5 2:2\n 1:1\n",
    ],
)
def test_libsvm_forms(save, text):
    X, Y = load(save(text, "data.txt"))
    np.testing.assert_array_equal(X, [[0.5, 0, 2], [0, 1, 0]])
    np.testing.assert_array_equal(Y, [[1, 0, 1], [0, 0, 0]])


@pytest.mark.parametrize("first", [0, 1])
def test_libsvm_ids_past_a_models_last_are_ignored(cli, save, tmp_path, first):
    rows = f"0 {first}:1\n1 2:1\n" * 3
    model = tmp_path / "m.model"
    cli("evaluate", "--data", save(rows, "old.svm"), "--learner", "kNN -k 1", "--save", model)
    wider = save(rows.replace("\n", " 3:5 9:2\n"), "new.svm")
    assert cli("predict", "--model", model, "--data", wider).stdout.split()[1:] == ["0", "1"] * 3


def test_libsvm_with_one_label_a_row_is_single_label(save):
    assert list(load(save("+1 1:2\n-1 2:3\n", "data.svm"))[1]) == ["1", "-1"]
    assert describe(save("1 1:2\n0 2:3\n", "data.svm"), "tags:first")["task"] == "multi-label"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,1 1:2\n1 2:x\n", "line 2: expected a number after the colon at character 3"),
        ("0.5 1:2\n", "line 1: expected a label id"),
        ("0,1 1:2 1:3\n", "line 1: the feature 1 occurs twice"),
        ("2 3 3\n0 0:1\n", "promises 2 rows, but there are only 1"),
        ("1 3 3\n0 3:1\n", "line 2: the feature id 3 is not from 0 to 2"),
        ("0,1 99999999999:1\n", "line 1: .*limit"),
        ("0,2000000000 1:1\n", "line 1: .*limit"),
        ("1 2000000000 3\n0 3:1\n", "line 1: .*limit"),
    ],
)
def test_bad_libsvm_names_the_cause(save, text, cause):
    with pytest.raises(InputError, match=cause):
        describe(save(text, "data.svm"))


def test_columns_of_one_name_stay_apart(save):
    X, Y = load(save(arff_text("y {0,1};y {0,1};a real;a real", "1,0,2,3", "r: -C 2"), "data.arff"))
    assert (X.to_dict("list"), Y.to_dict("list")) == (
        {"a": [2], "a (2)": [3]},
        {"y": [1], "y (2)": [0]},
    )


def test_too_many_columns_are_refused(save):
    with pytest.raises(InputError, match="more columns than the limit"):
        describe(save("a," * 5_000_001 + "\n"), -1)


@pytest.mark.parametrize("name", ["data.arff.gz", "data.csv.gz", "data.jsonl.gz"])
def test_an_endless_line_is_refused(save, name):
    with pytest.raises(InputError, match="limit of 64 MiB"):
        describe(save(gzip.compress(b"7" * 2**20) * 1000, name))


@pytest.mark.parametrize("name", ["Yeast.arf", "data/Yeast", "MyStream.csv", "Yeest"])
def test_a_mistyped_name_is_no_such_file(name):
    with pytest.raises(InputError, match=f"{name}: no such file"):
        describe(name)


def test_convert_keeps_every_bit_and_liac_arff_reads_it(tmp_path):
    random = np.random.default_rng(1)
    values = random.normal(size=(40, 30)) * 10.0 ** random.integers(-30, 30, (40, 30))
    X = pd.DataFrame(np.where(random.random((40, 30)) < 0.2, values, 0)).add_prefix("x ")
    X.iloc[3, 4] = np.nan
    X["kind"] = pd.Categorical(random.choice(["it's", 'a "b", {c}', "50%\\", "é\n."], 40))
    Y = pd.DataFrame(random.choice([0, 1, np.nan], (40, 2), p=[0.5, 0.4, 0.1]), columns=["p", "q"])
    convert((X, Y), tmp_path / "out.arff.gz")
    for ours, original in zip(load(tmp_path / "out.arff.gz"), (X, Y), strict=True):
        assert_frame_equal(ours, original, check_exact=True)
    with gzip.open(tmp_path / "out.arff.gz", "rt", encoding="utf-8") as file:
        theirs = pd.DataFrame(arff.load(file)["data"])
    np.testing.assert_array_equal(theirs.iloc[:, 2:-1].astype(float), X.iloc[:, :-1])


def test_a_failed_convert_loses_nothing(save, tmp_path):
    target = save(arff_text("a real;b {p,q}"), "out.arff")
    with pytest.raises(InputError, match="line 3"):
        convert(save("a,y,z\n1,0,1\n2,0,5\n"), target, -2)
    with pytest.raises(InputError, match="is the input"):
        convert(target, target)
    assert target.read_text() == arff_text("a real;b {p,q}")
    assert len(list(tmp_path.iterdir())) == 2


def test_commands(cli, save, tmp_path):
    out = tmp_path / "out.arff"
    assert cli("convert", "--data", save(TABLE), "--labels", "-2", "--output", out).returncode == 0
    found = json.loads(cli("describe", "--data", out, "--json").stdout)
    assert [found[key] for key in ("rows", "features", "labels", "cardinality")] == [3, 3, 2, 1]
    refused = cli("describe", "--data", save(TABLE))
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--labels" in refused.stderr and "Traceback" not in refused.stderr


def test_an_endless_generator_needs_a_limit():
    stream = "generators.RandomRBFGenerator -a 7"
    with pytest.raises(InputError, match="no end"):
        describe(stream)
    assert describe(stream, limit=5)[["rows", "features"]].tolist() == [5, 7]
