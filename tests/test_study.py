"""Whole studies. To spare JVM starts their cells run in this process; see test_study_processes."""

import json
import re
import shutil
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from conftest import drifting
from studies import NAMES, Page, arff, read_csv

import pymoa_arknn as pm
from pymoa_arknn import _runtime
from pymoa_arknn.cli import main
from pymoa_arknn.study import datasets, environment, paper
from pymoa_arknn.study.report import latex, tables

pytestmark = pytest.mark.usefixtures("cells_in_this_process")

STREAM = drifting()


@pytest.fixture(scope="module")
def study(tmp_path_factory, cells_in_this_process):
    folder = tmp_path_factory.mktemp("study")
    data = {name: arff(folder / f"{n}.arff", n, by_label=n == 2) for n, name in enumerate(NAMES)}
    return pm.compare(["ARkNN -k {1,5}", "SLI"], data, folder / "out")


def test_each_row_of_the_results_is_what_evaluate_gives(study):
    rows = read_csv(study.out / "results.csv")
    assert len(rows) == 9
    for row in rows:
        number = NAMES.index(row["data"].lstrip("'"))
        expected = pm.evaluate(row["learner"], study.out.parent / f"{number}.arff").summary
        for metric in ("rows", "subset_accuracy", "accuracy", "f_measure"):
            assert float(row[metric]) == expected[metric]
        # The size includes the names of the columns, and scratch space that the kernels choose.
        assert float(row["model_bytes"]) == pytest.approx(expected["model_bytes"], rel=0.1)


def test_sizes_have_one_unit_in_every_form_of_a_table(study):
    size = study.table("model_bytes")["SLI"].mean()
    summary = pd.read_csv(study.out / "tables" / "summary.csv", index_col="Learner")
    assert summary.loc["SLI", "Model (bytes)"] == pytest.approx(size)
    for name in ("summary.tex", "model_bytes.tex"):
        assert f"{size:,.0f}" in (study.out / "tables" / name).read_text()


def test_the_page_stands_alone_and_notes_where_the_control_wins(study):
    page = Page(study.out)
    assert all(link.startswith("#") for link in page.links)
    assert page.tags.count("svg") == 1 + 12 + 1 + 2 + 1  # Ranks, diagrams, grid, costs, curves.
    (notice,) = [text for _, text in page.texts if "more accurate than every learner" in text]
    assert [name in notice for name in NAMES] == [False, False, True]
    assert any(text.startswith(pm.__version__) for _, text in page.texts)
    for name in ("stacked_ranks", "critical_difference_accuracy", "learning_curves"):
        assert (study.out / "figures" / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert "SLI" in "".join(
            ElementTree.parse(study.out / "figures" / f"{name}.svg").getroot().itertext()
        )


def test_names_stay_text(study):
    page = Page(study.out)
    assert "script" not in page.tags
    for name in NAMES:
        assert {("th", name), ("summary", name), ("text", name)} <= set(page.texts)
    inert = {"<script>", "'=1+1", "a_b%"}
    assert {row["label"] for row in read_csv(study.out / "labels.csv")} == inert
    assert {row["data"] for row in read_csv(study.out / "results.csv")} == inert
    for path in study.out.rglob("*.csv"):
        assert not re.search(r'(^|,)"?[=+@]', path.read_text(encoding="utf-8"), re.MULTILINE)
    tabular = (study.out / "tables" / "accuracy.tex").read_text()
    for escaped in (r"\textless{}script\textgreater{}", "=1+1", r"a\_b\%"):
        assert f"\n{escaped} & " in tabular
    markdown = (study.out / "tables" / "accuracy.md").read_text(encoding="utf-8")
    assert "| &lt;script> |" in markdown
    assert r"| a\_b% |" in markdown


def test_escapes():
    assert latex.escape("[\\$x^2\n&") == r"{[}\textbackslash{}\$x\textasciicircum{}2 \&"
    assert tables.markdown("a|b\n[c](d) *e*") == r"a\|b \[c\](d) \*e\*"
    frame = pd.DataFrame({"@a": ["-x", " =y", "z"], "b": [-1.5, None, 2]})
    assert tables.csv(frame).splitlines() == ["'@a,b", "'-x,-1.5", "' =y,", "z,2.0"]


def test_a_rerun_does_only_what_is_missing_or_changed(tmp_path, no_page, monkeypatch, capsys):
    data, out = [arff(tmp_path / f"{name}.arff", seed) for seed, name in enumerate("ab")], tmp_path

    def computed(learners="SLI", **options):
        return pm.compare(learners, data, out, **options).computed

    assert [computed(), computed()] == [4, 0]  # With the control's cells.
    assert computed(["SLI", "SLI -k 1"]) == 2
    data[0] = data[0].rename(tmp_path / "moved.arff")
    assert computed() == 0
    arff(data[0], seed=9)
    assert computed() == 2
    assert [computed(delay=5), computed(limit=100), computed(limit=10**6)] == [4, 4, 0]
    for path in (out / "cells").glob("*.json"):
        if json.loads(path.read_text())["learner"] == "SLI":
            path.write_text(path.read_text()[:100])
    assert computed() == 2
    assert not capsys.readouterr().err
    monkeypatch.setattr(environment, "build", lambda: "another")
    assert computed(["SLI", "FAD"]) == 6
    assert "Another version of pymoa_arknn measured 4 of" in capsys.readouterr().err


@pytest.mark.parametrize("setting", ["pymoa_arknn", "Java", "Processor"])
def test_times_from_unlike_setups_get_a_notice(setting, tmp_path, blank_pictures, monkeypatch):
    notice, data = ("strong", "The times come from unlike setups"), arff(tmp_path / "a.arff", 1)
    pm.compare("SLI", data, tmp_path)
    assert notice not in Page(tmp_path).texts
    other = environment.describe() | {setting: "another"}
    monkeypatch.setattr(environment, "describe", lambda: other)
    pm.compare(["SLI", "FAD"], data, tmp_path)
    assert notice in Page(tmp_path).texts


def test_the_build_changes_with_all_our_code_that_measures(tmp_path, monkeypatch):
    jars = [tmp_path / "moa-1.jar", tmp_path / "arknn.jar"]
    monkeypatch.setattr(_runtime, "jars", lambda: jars)
    monkeypatch.setattr(environment, "_PACKAGE", tmp_path)
    (tmp_path / "report").mkdir()
    builds = []
    for changed in ("arknn.jar", "arknn.jar", "paper.py", "report/page.py"):
        (tmp_path / changed).write_text(str(len(builds)))
        builds.append(environment.build.__wrapped__())
    jars[0] = tmp_path / "moa-2.jar"
    builds.append(environment.build.__wrapped__())
    assert [builds.index(build) for build in builds] == [0, 1, 2, 2, 4]


def test_repeats_are_averaged(tmp_path, no_page):
    data = f"{STREAM} -n 300"
    study = pm.compare("ARkNN", data, tmp_path, seeds=[1, 2], shuffle=[3, 4], labelled_fraction=0.5)
    each = [
        pm.evaluate("ARkNN", data, seed=seed, shuffle=order, labelled_fraction=0.5).summary.accuracy
        for seed in (1, 2)
        for order in (3, 4)
    ]
    assert len(set(each)) == 4
    assert list(study.runs["accuracy"]) == each
    (row,) = study.results.itertuples()
    assert (row.accuracy, row.accuracy_std) == pytest.approx((np.mean(each), np.std(each, ddof=1)))
    assert study.spread().iloc[0, 0] == pytest.approx(row.accuracy_std)


def test_arrays_and_files_of_one_name(tmp_path, no_page):
    x = np.random.default_rng(1).random((50, 3))
    pair = x, (x > 0.5).astype(int)
    (tmp_path / "other").mkdir()
    files = [arff(tmp_path / "a.arff", 1), arff(tmp_path / "other" / "a.arff", 2)]
    study = pm.compare("SLI", [pair, *files], tmp_path)
    assert list(study.results["data"]) == ["data 1", *map(str, files)]
    assert pm.compare("SLI", pair, tmp_path).reused == 2


def test_a_glob_is_several_sources_and_a_generator_of_batches_is_one(tmp_path, no_page):
    for seed, name in enumerate("ba"):
        arff(tmp_path / f"{name}.arff", seed)
    assert list(pm.compare("SLI", tmp_path.glob("*.arff"), tmp_path).data.index) == ["a", "b"]
    x = np.random.default_rng(1).random((50, 3))
    batches = ((part, (part > 0.5).astype(int)) for part in np.split(x, 2))
    assert list(pm.compare("SLI", batches, tmp_path).data["rows"]) == [50]


def test_shuffle_false_keeps_the_order(tmp_path, no_page):
    data = arff(tmp_path / "a.arff", 1, by_label=True)
    study = pm.compare("SLI", data, tmp_path, shuffle=False)
    assert study.table().iloc[0, 0] == pm.evaluate("SLI", data).summary["accuracy"]


def test_a_table_refuses_a_learner_that_did_not_run(study):
    with pytest.raises(KeyError, match="no learner 'ARkNN'"):
        study.table("accuracy", ["SLI", "ARkNN"])


def test_single_label_streams_need_a_limit(tmp_path, blank_pictures, monkeypatch):
    monkeypatch.setattr(datasets, "_ENDLESS_BYTES", 1000)
    learners, data = ["kNN", "bayes.NaiveBayes"], "generators.SEAGenerator"
    with pytest.raises(pm.InputError, match="give a limit"):
        pm.compare(learners, data, tmp_path)
    study = pm.compare(learners, data, tmp_path, limit=300)
    assert study.table("kappa").iloc[0, 0] == pm.evaluate("kNN", data, limit=300).summary["kappa"]
    assert study.control("kappa_temporal").iloc[0] == 0
    assert (tmp_path / "tables" / "kappa.tex").exists()


def test_bad_input_spares_the_other_cells(tmp_path, blank_pictures, capsys):
    good, bad, out = arff(tmp_path / "good.arff", 1), tmp_path / "bad.arff", tmp_path / "out"
    bad.write_text(good.read_text() + "0,1\n")
    arguments = ["compare", "--out", str(out), "--learner", "Nonesuch"]
    assert main([*arguments, "--data", str(good)]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert not out.exists()
    assert main([*arguments, "SLI", "--data", str(good), str(bad)]) == 2
    assert re.search(r"bad\.arff.*259", capsys.readouterr().err)
    rows = read_csv(out / "results.csv")
    assert [row["status"] for row in rows] == ["bad input", "ok", "bad input", "bad input"]
    assert [bool(row["accuracy"]) for row in rows] == [False, True, False, False]
    assert ("strong", "3 cells gave no result") in Page(out).texts


def test_one_row_gives_a_report_without_scores(tmp_path, blank_pictures):
    study = pm.compare("SLI", arff(tmp_path / "one.arff", 1, rows=1), tmp_path)
    assert study.results["accuracy"].isna().all()
    assert ("th", "one") in Page(tmp_path).texts


def test_the_results_never_overwrite_the_data(tmp_path):
    (tmp_path / "labels.csv").write_text("x,y\n1,0\n")
    with pytest.raises(pm.InputError, match="overwritten"):
        pm.compare("SLI", tmp_path / "labels.csv", tmp_path, labels=-1)


def test_an_earlier_studys_figures_go_and_the_users_files_stay(study, tmp_path, blank_pictures):
    out = shutil.copytree(study.out, tmp_path / "out")
    (out / "figures" / "mine.svg").write_text("mine")
    pm.compare("SLI", study.out.parent / "2.arff", out)
    assert not (out / "figures" / "stacked_ranks.pdf").exists()
    assert (out / "figures" / "mine.svg").exists()


def test_reproduce(tmp_path, blank_pictures, capsys):
    arguments = ["reproduce", "--data-dir", str(tmp_path), "--out", str(tmp_path / "out")]
    assert main(arguments) == 2
    assert "none of the paper's data sets" in capsys.readouterr().err
    files = [arff(tmp_path / "CHD_49.arff", 1), arff(tmp_path / "scene.arff", 2, by_label=True)]
    arff(tmp_path / "NotInThePaper.arff", 3)
    assert main(arguments) == 0
    results = pd.read_csv(tmp_path / "out" / "results.csv").set_index(["learner", "data"])
    assert len(results) == 13 * 2

    curves = [pm.evaluate("SLI", file, every=100).curve for file in files]
    precision, recall = curves[0]["faded_precision"], curves[0]["faded_recall"]
    harmonic = 2 * precision * recall / (precision + recall)
    assert results.loc[("SLI", "CHD49"), "checkpoint_f_measure"] == pytest.approx(harmonic.mean())
    # Where no ratio is undefined, the authors' sums are ours.
    scene = results.loc[("SLI", "Scene")]
    assert scene["paper_accuracy"] == pytest.approx(scene["checkpoint_accuracy"])

    markdown = (tmp_path / "out" / "reproduction.md").read_text(encoding="utf-8")
    faded = np.mean([curve["faded_subset_accuracy"].mean() for curve in curves])
    cumulative = np.mean([curve["subset_accuracy"].iloc[-1] for curve in curves])
    assert f"| SLI | 0.2790 | {faded:.4f} | {cumulative:.4f} |" in markdown.replace("**", "")
    assert "2 of the paper's 37" in markdown
    assert all(f"\n| {learner} |" in markdown for learner in paper.TABLE_4)
    claim = read_csv(tmp_path / "out" / "tables" / "table_4_claims.csv")[0]
    gaps = (results.loc["ARkNN", "accuracy":] - results.loc["MLkNN", "accuracy":]).astype(float)
    assert float(claim["Published gap"]) == pytest.approx(0.3353 - 0.2171)
    assert float(claim["Paper's protocol: Gap"]) == pytest.approx(gaps.paper_subset_accuracy.mean())
    sign = "same" if gaps.paper_subset_accuracy.mean() > 0 else "other"
    assert claim["Paper's protocol: Verdict"] == f"{sign} sign"  # Two sets prove nothing.


def test_both_kinds_of_data_share_a_study(tmp_path, blank_pictures):
    data = {"labels": STREAM, "classes": "generators.SEAGenerator"}
    study = pm.compare(["ARkNNPlus", "ODM"], data, tmp_path, limit=200)
    for row in study.results.itertuples():
        assert row.accuracy == pm.evaluate(row.learner, data[row.data], limit=200).summary.accuracy
    assert list(read_csv(tmp_path / "tables" / "summary.csv")[0])[1:4] == [
        *("Accuracy", "Macro F-measure", "Macro G-mean")
    ]


@pytest.mark.parametrize(
    ("option", "message"),
    [({"drift": "Nonesuch"}, "Nonesuch"), ({"unscored": 250}, "all 250 rows")],
)
def test_an_option_that_fits_no_data_is_refused_before_any_cell(option, message, tmp_path):
    with pytest.raises(pm.InputError, match=f"^a: .*{message}"):
        pm.compare("SLI", arff(tmp_path / "a.arff", 1), tmp_path / "out", **option)
    assert not (tmp_path / "out").exists()
