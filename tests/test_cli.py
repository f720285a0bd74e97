import io
import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest
from conftest import drifting

import pymoa_arknn as pm
from pymoa_arknn import _runtime
from pymoa_arknn.cli import main

STREAM = drifting("-n 300 -c 3 -a 4")


def test_evaluate_prints_one_json_object_and_writes_its_files(cli, tmp_path):
    curve, plot, predictions = (tmp_path / name for name in ("c ü.csv", "p.png", "p ü.txt"))
    done = cli(
        "evaluate", "--json", "--output", curve, "--plot", plot, "--predictions", predictions
    )
    assert (done.returncode, done.stderr) == (0, "")
    figures = json.loads(done.stdout)
    assert figures["rows"] == 20_000 == len(predictions.read_text().splitlines()) + 1
    assert figures["accuracy"] == pm.evaluate().summary["accuracy"]
    assert min(figures[cost] for cost in ("learner_seconds", "ram_hours", "model_bytes")) > 0
    assert pd.read_csv(curve)["f_measure"].iloc[-1] == pytest.approx(figures["f_measure"])
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_the_summary_is_readable(capsys):
    assert main(["evaluate", "--data", STREAM]) == 0
    accuracy = pm.evaluate(data=STREAM).summary["accuracy"]
    assert f"accuracy {accuracy:.4f}" in " ".join(capsys.readouterr().out.split())


def test_help_and_evaluate_load_no_more_than_they_need(python, tmp_path):
    pm.convert(STREAM, tmp_path / "d.arff")
    program = f"""
        import contextlib, sys
        from pymoa_arknn.cli import main
        def loaded():
            return sorted({{"jpype", "pandas", "scipy", "matplotlib"}} & set(sys.modules))
        with contextlib.suppress(SystemExit):
            main(["--help"])
        after_help = loaded()
        main(["evaluate", "--data", {str(tmp_path / "d.arff")!r}])
        print(after_help, loaded())
    """
    assert python(program).splitlines()[-1] == "[] ['jpype']"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--data", "absent.arff"], "absent.arff"),
        (["--learner", "ARkNN -k many"], "many"),
        (["--learner", "ARkN"], "ARkNN"),
        (["--plot", "curve.docx"], "must end in"),
        (["--output", "no/such/folder/curve.csv"], "no/such/folder/curve.csv"),
        (["--output", "same", "--predictions", "same"], "named twice"),
        (["--data", "kept.arff", "--output", "kept.arff"], "named twice"),
        (["--data", "kept.arff", "--predictions", "kept.txt"], "line 7"),
        (["--model", "kept.arff"], "kept.arff is not a saved model"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(
    arguments, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    files = {
        "kept.arff": "@relation 'r -C 1'\n@attribute y {0,1}\n@attribute x real\n@data\n"
        "0,1\n1,2\n1,x\n",
        "kept.txt": "earlier predictions",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert main(["evaluate", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("error: ")) == ("", 1)
    assert message in err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_keeps_the_curve_so_far(tmp_path):
    command = [sys.executable, "-m", "pymoa_arknn", "evaluate", "--data", drifting("-n 0")]
    command += ["--json", "--output", tmp_path / "curve.csv", "--predictions", tmp_path / "p"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not any(f.stat().st_size for f in tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        figures = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, figures["interrupted"]) == (130, True)
    assert pd.read_csv(tmp_path / "curve.csv")["rows"].iloc[-1] == figures["rows"]
    assert len((tmp_path / "p").read_text().splitlines()) == figures["rows"] - 1


def test_save_resume_and_predict(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    X, Y = pm.data.load(STREAM)
    Y.columns = ["=1+1", "b, c", "d"]
    pm.convert((X[:100], Y[:100]), "first.arff")
    pm.convert((X[100:200], Y[100:200]), "second.arff")
    X[200:].iloc[:, ::-1].to_csv("new.csv", index=False)

    assert main(["evaluate", "--data", "first.arff", "--learner", "ARkNN -k 5", "--save", "m"]) == 0
    assert main(["evaluate", "--data", "second.arff", "--model", "m", "--save", "m"]) == 0
    assert main(["predict", "--data", "new.csv", "--model", "m", "--output", "tags.csv"]) == 0
    capsys.readouterr()
    assert main(["predict", "--data", "new.csv", "--model", "m", "--probabilities"]) == 0

    expected = pm.ARkNN(k=5).fit(X[:200], Y[:200])
    tags = pd.read_csv("tags.csv")
    assert tags.columns.tolist() == ["'=1+1", "b, c", "d"]
    assert tags.to_numpy().tolist() == expected.predict(X[200:]).to_numpy().tolist()
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out)).to_numpy()
    assert printed == pytest.approx(expected.predict_proba(X[200:]).to_numpy(), abs=1e-6)


def test_predict_gives_the_classes_that_a_model_has_seen(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    model = pm.kNN(k=4)
    for x, y in enumerate("abbbaaa"):
        model.learn_one({"x": x}, y)
    model.save("m")
    pd.DataFrame({"x": [0, 6]}).to_csv("new.csv", index=False)
    for flags, expected in [([], "class b a"), (["--probabilities"], "a,b 0.25,0.75 0.75,0.25")]:
        assert main(["predict", "--data", "new.csv", "--model", "m", *flags]) == 0
        assert capsys.readouterr().out.split() == expected.split()


def test_learners_lists_names_and_options(capsys):
    assert main(["learners"]) == main(["learners", "ARkNN"]) == 0
    words = capsys.readouterr().out.split()
    assert {*pm.learners.NAMES, "windowSize"} <= set(words)


def test_no_java_and_old_java_say_what_to_install(cli, tmp_path):
    bare = {name: value for name, value in os.environ.items() if name != "JAVA_HOME"}
    (tmp_path / "release").write_text('JAVA_VERSION="1.8.0_402"\n')
    for change, cause in [({"PATH": ""}, "not found"), ({"JAVA_HOME": str(tmp_path)}, "1.8.0_402")]:
        done = cli("evaluate", env=bare | change)
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
        assert cause in done.stderr and "Install Java 17" in done.stderr


def test_a_full_heap_names_the_setting_to_raise(cli):
    small_heap = os.environ | {_runtime.OPTIONS_VARIABLE: "-Xmx24m"}
    done = cli("evaluate", "--data", drifting("-n 900000 -a 500"), "--shuffle", 1, env=small_heap)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert f"{_runtime.OPTIONS_VARIABLE}=-Xmx" in done.stderr
