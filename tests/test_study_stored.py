"""A study's folder: it holds one whole result, and opens again in any release."""

import errno
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from studies import Page, arff

import pymoa_arknn as pm
from pymoa_arknn.cli import main
from pymoa_arknn.study import folder

pytestmark = pytest.mark.usefixtures("cells_in_this_process", "blank_pictures")


@pytest.fixture
def old(tmp_path):
    """Made by version 0.2.0. It also has the cells of an earlier study, with a delay."""
    with zipfile.ZipFile(Path(__file__).parent / "stored_studies" / "0.2.0.zip") as stored:
        stored.extractall(tmp_path / "old")
    return tmp_path / "old"


def result_files(out):
    files = [path for path in out.rglob("*") if path.is_file()]
    return {p: p.read_bytes() for p in files if p.parent.name != "cells" or p.suffix == ".txt"}


def test_a_study_of_the_first_release_gets_its_report_again(old, capsys):
    names = ("results", "runs", "curves", "labels", "tables/data_sets")
    before = {name: pd.read_csv(old / f"{name}.csv") for name in names}
    cells = {path: path.read_bytes() for path in old.glob("cells/*.json")}
    assert main(["report", str(old), "--metric", "hamming_score", "accuracy"]) == 0
    assert "Cells: 0 run, 12 already stored, 4 without a result" in capsys.readouterr().out
    for name, frame in before.items():
        pd.testing.assert_frame_equal(pd.read_csv(old / f"{name}.csv"), frame)
    assert cells == {path: path.read_bytes() for path in old.glob("cells/*.json")}
    assert (old / "tables" / "hamming_score.tex").exists()
    assert not (old / "tables" / "f_measure.tex").exists()
    assert any("--limit 200" in text for tag, text in Page(old).texts if tag == "pre")
    assert pm.open_study(old).control().mean() == pytest.approx(0.2977, abs=1e-4)


def test_cells_without_a_report_open_too(old):
    whole = pm.open_study(old)
    for path in [*old.glob("*.*"), *old.glob("tables/*")]:
        path.unlink()
    (old / "cells" / f"{whole.findings.runs[0].key}.json").touch()  # Its study is the newest.
    study = pm.report(old)
    assert sorted(study.data.index) == sorted(whole.data["digest"].str[:8])
    assert sorted(study.table().stack()) == sorted(whole.table().stack())


def test_a_study_opens_without_its_data_or_java(tmp_path, python):
    data = arff(tmp_path / "a.arff", 1)
    study = pm.compare({"Ours": "SLI -k {1,3}"}, data, tmp_path / "out", shuffle=[1, 2])
    data.unlink()
    moved = shutil.move(study.out, tmp_path / "moved")
    again = pm.open_study(moved)
    for frame in ("results", "runs", "settings", "curves", "labels"):
        pd.testing.assert_frame_equal(getattr(again, frame), getattr(study, frame))
    program = f"""import sys, pymoa_arknn as pm
print(pm.open_study({str(moved)!r}).learners, "jpype" in sys.modules)"""
    assert python(program) == "['Ours (k=1)', 'Ours (k=3)'] False\n"


def test_what_cannot_be_opened_is_named_and_left_alone(old, tmp_path):
    with pytest.raises(pm.InputError, match="holds no study"):
        pm.report(tmp_path / "nothing")
    assert not (tmp_path / "nothing").exists()
    study = pm.report(old)
    before = result_files(old)
    with pytest.raises(pm.InputError, match="no learner of this study has a value of kappa"):
        pm.report(old, metrics="kappa")
    (old / "cells" / f"{study.findings.runs[0].key}.json").write_text("{")
    with pytest.raises(pm.InputError, match="cell of ARkNN -k 1 on first is missing or damaged"):
        pm.report(old)
    assert result_files(old) == before
    for text, message in (("[", "is damaged"), ('{"format": 2}', "later version")):
        (old / "study.json").write_text(text)
        with pytest.raises(pm.InputError, match=message):
            pm.open_study(old)


@pytest.mark.parametrize(("step", "after"), [("write_bytes", 5), ("replace", 9), ("replace", 75)])
def test_a_failure_while_writing_leaves_the_earlier_result_whole(
    step, after, tmp_path, monkeypatch, capsys
):
    out = tmp_path / "out"
    arguments = ["compare", "--out", str(out), "--data", str(arff(tmp_path / "a.arff", 1))]
    assert main([*arguments, "--learner", "SLI"]) == 0
    before, real, calls = result_files(out), getattr(Path, step), []

    def fail_once(*given):
        calls.append(given)
        if len(calls) == after:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*given)

    monkeypatch.setattr(Path, step, fail_once)
    assert main([*arguments, "--learner", "SLI", "FAD"]) == 2
    assert capsys.readouterr().err == f"error: {out}: No space left on device\n"
    assert result_files(out) == before


def test_a_second_study_cannot_share_the_folder(tmp_path):
    data = arff(tmp_path / "a.arff", 1)
    with folder.claimed(tmp_path):
        for second in (lambda: pm.compare("SLI", data, tmp_path), lambda: pm.report(tmp_path)):
            with pytest.raises(pm.InputError, match="another study is writing"):
                second()
    assert pm.compare("SLI", data, tmp_path).computed == 2
