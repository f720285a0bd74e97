"""What the tests of studies share."""

import csv
from contextlib import nullcontext
from html.parser import HTMLParser

import numpy as np
import pytest

from pymoa_arknn.study import report, runner
from pymoa_arknn.study.cells import Failure
from pymoa_arknn.study.report import document
from pymoa_arknn.study.workers import measure

NAMES = ["<script>", "=1+1", "a_b%"]


@pytest.fixture(scope="module")
def cells_in_this_process():
    """Spares the starts of JVMs, and the rehearsals."""

    def run(cells, data, *_):
        for cell in cells:
            try:
                outcome = measure.measure(cell, data[cell.digest], lambda _: nullcontext())
            except Exception as error:
                outcome = Failure.of(error)
            yield cell, outcome

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "run_locally", run)
        patch.setattr(measure, "_REHEARSAL_SECONDS", 0)
        patch.setattr(measure, "_REPEATING_SECONDS", 0)
        yield


@pytest.fixture
def no_page(monkeypatch):
    monkeypatch.setattr(report, "write", lambda *_: None)


@pytest.fixture
def blank_pictures(monkeypatch):
    monkeypatch.setattr(document, "_render", lambda *_: b"<svg></svg>")


def arff(path, seed, by_label=False, rows=250):
    """Three labels that follow the features or, if by_label, come in runs and ignore them."""
    x = np.random.default_rng(seed).random((rows, 3)).round(3)
    y = np.eye(3)[np.arange(rows) * 3 // rows] if by_label else x > 0.6
    lines = ["@relation 'made: -C 3'", *(f"@attribute '{name}' {{0,1}}" for name in NAMES)]
    lines += [*(f"@attribute x{column} numeric" for column in range(3)), "@data"]
    lines += [",".join(f"{value:g}" for value in row) for row in np.hstack([y, x])]
    path.write_text("\n".join(lines) + "\n")
    return path


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class Page(HTMLParser):
    def __init__(self, out):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed((out / "report.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append((self.lasttag, data))
