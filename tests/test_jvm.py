"""Sharing a process: with another JVM user, with CapyMOA, and after a fork."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from conftest import drifting

import pymoa_arknn as pm
from pymoa_arknn import _runtime

STREAMS = [drifting("-n 700 -v Signed"), drifting("-n 700 -a 300 -z 12 -v Binary")]
# A command string, a nested class option, copy(), a Python callback and a saved model.
WORK = f"""
import pickle, pymoa_arknn as pm
X, Y = pm.data.load({STREAMS[0]!r})
result = pm.evaluate("Compressed -l (multilabel.ARkNN -k 5)", iter([(X, Y)]))
pickle.loads(pickle.dumps(result.model)).predict(X)
pm.evaluate("meta.OzaBag -l lazy.CS_kNN -s 2", "generators.RandomRBFGenerator", limit=50)
print(result.summary["accuracy"])
"""


@pytest.fixture(scope="module")
def expected():
    return str(pm.evaluate("Compressed -l (multilabel.ARkNN -k 5)", STREAMS[0]).summary["accuracy"])


def test_a_jvm_that_someone_else_started_on_another_moa(python, expected):
    stock = [str(jar) for jar in _runtime.jars()[1:]]
    start = f"import jpype; jpype.startJVM({_runtime.find().library!r}, classpath={stock!r})"
    assert python(start + WORK).strip() == expected


def test_capymoas_jar_gets_the_class_path_when_we_start_the_jvm(python, expected, tmp_path):
    (tmp_path / "capymoa").mkdir()
    (tmp_path / "capymoa" / "__init__.py").touch()
    moa = str(_runtime.jars()[1])
    after = """
import jpype
print(jpype.JClass("java.lang.System").getProperty("java.class.path"))
print(pm.evaluate("trees.HoeffdingTree", "generators.SEAGenerator", limit=50).model.model_bytes)
"""
    program = f"import sys; sys.path.insert(0, {str(tmp_path)!r})" + WORK + after
    accuracy, path, size = python(program, env=os.environ | {"CAPYMOA_MOA_JAR": moa}).splitlines()
    assert (accuracy, path.split(os.pathsep)[0]) == (expected, moa)
    assert "arknn.jar" not in path
    assert float(size) > 0


@pytest.mark.skipif(not find_spec("capymoa"), reason="CapyMOA is not installed")
@pytest.mark.parametrize("capymoa_first", [True, False])
def test_beside_capymoa(python, expected, capymoa_first, tmp_path):
    theirs = """
from capymoa.classifier import PLASTIC
from capymoa.evaluation import prequential_evaluation
from capymoa.stream.generator import SEA
stream = SEA()
assert prequential_evaluation(stream, PLASTIC(stream.get_schema()), 500).accuracy() > 50
"""
    program = theirs + WORK if capymoa_first else WORK + theirs
    assert python(program, cwd=tmp_path).strip() == expected


def test_every_learner_scores_the_same_without_the_vector_module(python):
    program = f"""
import hashlib, pymoa_arknn as pm
from pymoa_arknn._jvm import java_class
java_class("arknn.simd.WarmUp").finish()
print(java_class("arknn.simd.Kernels").active().getClass().getSimpleName())
for stream in {STREAMS!r}:
    X, Y = pm.data.load(stream)
    for name in pm.learners.NAMES:
        kind = getattr(pm, name)
        if issubclass(java_class(kind._java_class), java_class("arknn.adapt.LearnerFactory")):
            y = Y if kind._multi_label else Y.iloc[:, 0]
            scores = kind().fit(X[:600], y[:600]).predict_proba(X[600:])
            print(name, hashlib.md5(scores.__array__().tobytes()).hexdigest())
"""
    bare_start = f"import jpype; jpype.startJVM({_runtime.find().library!r})"
    vector, scalar = python(program).splitlines(), python(bare_start + program).splitlines()
    assert (vector[0], scalar[0]) == ("VectorKernels", "ScalarKernels")
    assert vector[1:] == scalar[1:] != []


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_gets_an_error(python):
    program = """
        import os, pymoa_arknn as pm
        model = pm.ARkNN().fit([[1, 2]], [[0, 1]])
        if os.fork() == 0:
            for call in (model.predict, model.predict_one, lambda _: pm.evaluate()):
                try:
                    call([[1, 2]])
                except pm.JavaError as error:
                    print(error, flush=True)
            raise SystemExit
        os.wait()
    """
    assert python(program, timeout=60).count("spawn") == 3


def test_python_exits_past_a_learners_thread_pool(cli):
    learner, stream = "meta.AdaptiveRandomForest -j 2 -s 3", "generators.SEAGenerator"
    done = cli("evaluate", "--learner", learner, "--data", stream, "--limit", 200, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(os.name == "nt", reason="needs links and a shell")
@pytest.mark.parametrize("kind", ["link", "script"])
def test_a_java_home_that_only_leads_to_the_runtime(cli, tmp_path, kind):
    """Homebrew's has links in bin/, and a version manager's has scripts."""
    java, real = tmp_path / "bin" / "java", _runtime.find().launcher
    java.parent.mkdir()
    if kind == "link":
        java.symlink_to(real)
    else:
        java.write_text(f'#!/bin/sh\nexec "{real}" "$@"\n')
        java.chmod(0o755)
    done = cli("evaluate", "--limit", 5, env=os.environ | {"JAVA_HOME": str(tmp_path)})
    assert (done.returncode, done.stderr) == (0, "")


def test_an_install_path_with_an_equals_sign(python, tmp_path):
    site = tmp_path / "python=3.12"
    shutil.copytree(Path(pm.__file__).parent, site / "pymoa_arknn")
    program = """
        import pymoa_arknn as pm
        curve = pm.run_task("EvaluatePrequential -l trees.HoeffdingTree -i 100")
        print(pm.__file__, curve["model serialized size (bytes)"].iloc[0] > 0)
    """
    assert python(program, cwd=site).split() == [str(site / "pymoa_arknn/__init__.py"), "True"]
