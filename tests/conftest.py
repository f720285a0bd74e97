import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

pytest_plugins = ["studies"]

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of benchmark data and reference outputs, which is not part of the repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the benchmark data is absent: expected a folder 'shared' beside the checkout")
    return SHARED


@pytest.fixture(scope="session")
def cli():
    """Runs the command line as its own process; keywords go to subprocess.run."""

    def run(*arguments, **keywords):
        command = [sys.executable, "-m", "pymoa_arknn", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **keywords)

    return run


@pytest.fixture(scope="session")
def python():
    """Runs a program in a new interpreter, which must succeed; returns what it printed."""

    def run(program, **keywords):
        command = [sys.executable, "-c", textwrap.dedent(program)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **keywords)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def drifting(options=""):
    """The built-in generator's stream string."""
    return f"generators.multilabel.DriftingLabelsGenerator {options}".strip()
