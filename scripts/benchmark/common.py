"""What the benchmarks share: child JVMs on one core, data files, and Markdown tables."""

import gzip
import os
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from pymoa_arknn import _jvm, _runtime

ROOT = Path(__file__).resolve().parents[2]
GENERATOR = "generators.multilabel.DriftingLabelsGenerator"


def use_cores(count: int) -> None:
    """Confine this process and its children, where the system allows it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-count:])


@cache
def bench_classes() -> str:
    subprocess.run([sys.executable, ROOT / "scripts" / "gradle.py", "benchClasses"], check=True)
    return str(ROOT / "build" / "classes" / "java" / "bench")


def peer_classpath(peer: str) -> str:
    """The peer's classes and stock MOA, without our jar."""
    stock = [str(jar) for jar in _runtime.jars() if not jar.name.startswith("arknn")]
    return os.pathsep.join([peer, *stock])


def run_java(main_class: str, *arguments: object, peer: str | None = None) -> list[float]:
    """Run a class of java/bench in its own JVM; returns the numbers on its last line."""
    jars = _runtime.classpath() if peer is None else peer_classpath(peer)
    command = [_runtime.find().launcher, *_runtime.options()]
    command += ["-cp", os.pathsep.join([jars, bench_classes()]), f"arknn.bench.{main_class}"]
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return [float(number) for number in done.stdout.splitlines()[-1].split()]


def set_name(source: str) -> str:
    return Path(source).name.split(".")[0] if Path(source).is_file() else source


def our_stream(source: str) -> str:
    return f"MekaArffFileStream -f ({source})" if Path(source).is_file() else source


def arrays(source: str, limit: int) -> tuple[Any, Any]:
    """The data as NumPy arrays; a nominal value or a class is its index."""
    import pymoa_arknn as pm

    X, Y = pm.data.load(source, limit=limit)
    X = X.apply(lambda column: column.cat.codes if column.dtype == "category" else column)
    Y = Y.cat.codes if Y.ndim == 1 else Y
    return X.to_numpy(float).copy(order="C"), Y.to_numpy().copy(order="C")


@contextmanager
def java_output_discarded() -> Iterator[None]:
    """MOA's tasks print the model."""
    system = _jvm.java_class("java.lang.System")
    original = system.out
    nowhere = _jvm.java_class("java.io.OutputStream").nullOutputStream()
    system.setOut(_jvm.java_class("java.io.PrintStream")(nowhere))
    try:
        yield
    finally:
        system.setOut(original)


def unpacked(source: str, folder: Path) -> Path:
    """The file as plain text, which is all that MOA reads."""
    if not source.endswith(".gz"):
        return Path(source)
    plain = folder / Path(source).stem
    with gzip.open(source) as packed, plain.open("wb") as out:
        shutil.copyfileobj(packed, out)
    return plain


def shuffled(source: str, folder: Path, seed: int) -> Path:
    """A copy of an ARFF file with its rows in random order."""
    head, mark, body = re.split(r"(?im)(^@data\s*\n)", unpacked(source, folder).read_text())
    rows = body.splitlines()
    random.Random(seed).shuffle(rows)
    copy = folder / f"{set_name(source)}.shuffled.arff"
    copy.write_text(head + mark + "\n".join(rows) + "\n")
    return copy


def stock_stream(arff: Path) -> str:
    """The stream string under which stock MOA reads a MEKA or a single-label file."""
    with arff.open() as lines:
        relation = next(line for line in lines if line.lower().startswith("@relation"))
    labels = re.search(r"-C (-?\d+)", relation)
    if labels:
        return f"MultiTargetArffFileStream -c {labels[1]} -f ({arff})"
    return f"ArffFileStream -f ({arff})"


class Table:
    """A Markdown table, printed row by row."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._rows: list[Sequence[object]] = []
        _print_row(columns)
        _print_row(["---"] + ["---:"] * (len(columns) - 1))

    def add(self, *cells: object) -> None:
        self._rows.append(cells)
        _print_row(cells)

    def add_means(self) -> None:
        def mean(column: Sequence[Any]) -> object:
            measured = all(isinstance(cell, float) and cell > 0 for cell in column)
            return geometric_mean(column) if measured else ""

        columns = list(zip(*self._rows, strict=True))[1:]
        _print_row(["geometric mean", *map(mean, columns)])


def _print_row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(_text, cells)) + " |", flush=True)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
