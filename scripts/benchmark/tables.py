"""Reading tables and raw text: its time, its memory, and that every way in gives the same answers.

python -m scripts.benchmark.tables speed
python -m scripts.benchmark.tables {same,models} TEXT.jsonl.gz...
PYMOA_ARKNN_JAVA_OPTIONS=-Xmx512m python -m scripts.benchmark.tables endless
"""

import argparse
import gc
import gzip
import json
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from operator import ne
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.csv
import pyarrow.json

import pymoa_arknn as pm
from pymoa_arknn import _jvm

from . import common

MEGABYTES = 30
ENDLESS_ROWS = 5_000_000
MODELS, ROWS_A_MODEL = 2000, 100


def speed(_: list[str]) -> None:
    """describe, which parses, encodes and counts, beside Arrow's reader; warm, on one core."""
    common.use_cores(1)
    pyarrow.set_cpu_count(1)
    table = common.Table(["table", "format", "ours, MB/s", "times Arrow's time"])
    with tempfile.TemporaryDirectory() as folder:
        for name, (frame, labels) in _tables().items():
            for form, text, theirs in _forms(frame):
                path = Path(folder) / f"table.{form}"
                header, body = text.split("\n", 1) if form == "csv" else ("", text)
                path.write_text(f"{header}\n{body * (MEGABYTES * 10**6 // len(body) + 1)}".lstrip())
                ours, arrows = (
                    _best(partial(pm.describe, path, labels)),
                    _best(partial(theirs, path)),
                )
                table.add(name, form, path.stat().st_size / 1e6 / ours, ours / arrows)


def same(files: list[str]) -> None:
    """How many answers differ from those for the file."""
    table = common.Table(["set", "rows", "one frame", "frames of 13", "of 1", "dicts"])
    for file in files:
        records = _records(file)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "predictions"
            names = pm.evaluate("ARkNNPlus", file, labels="tags", predictions=path).labels.index
            lines = path.read_text().splitlines()
        expected = [{names[int(at)] for at in line.split()} for line in lines]
        ways = [_in_frames(records, size) for size in (len(records), 13, 1)] + [_in_dicts(records)]
        differing = (sum(map(ne, expected, islice(way, 1, None))) for way in ways)
        table.add(common.set_name(file), len(records), *differing)


def _records(file: str) -> list[dict[str, Any]]:
    with gzip.open(file) as lines:
        return list(map(json.loads, lines))


def _in_frames(records: list[dict[str, Any]], size: int) -> Iterator[set[str]]:
    model, X = pm.ARkNNPlus(), pd.DataFrame(records)
    y = X.pop("tags")
    for at in range(0, len(X), size):
        answers = model.test_then_train(X[at : at + size], y[at : at + size])
        yield from (set(answers.columns[row]) for row in answers.to_numpy(bool))


def _in_dicts(records: list[dict[str, Any]]) -> Iterator[set[str]]:
    model = pm.ARkNNPlus()
    for record in records:
        x = {key: value for key, value in record.items() if key != "tags"}
        yield set(model.tag_one(x, lag=1))
        model.learn_one(x, set(record["tags"]), lag=1)


def models(files: list[str]) -> None:
    """Many small models at once."""
    X = pd.DataFrame(_records(files[0]))
    y = X.pop("tags")
    pm.ARkNNPlus().partial_fit(X[:100], y[:100])
    before = _heap_in_use()
    start = time.perf_counter()
    made = [pm.ARkNNPlus() for _ in range(MODELS)]
    print(f"{1e3 * (time.perf_counter() - start) / MODELS:.2f} ms for an empty model")
    for number, model in enumerate(made):
        first = number * ROWS_A_MODEL % (len(X) - ROWS_A_MODEL)
        model.partial_fit(X[first : first + ROWS_A_MODEL], y[first : first + ROWS_A_MODEL])
    stated = sum(model.model_bytes for model in made)
    print(f"heap {(_heap_in_use() - before) / 1e6:,.0f} MB, model_bytes {stated / 1e6:,.0f} MB")


def _heap_in_use() -> int:
    gc.collect()
    runtime = _jvm.java_class("java.lang.Runtime").getRuntime()
    runtime.gc()
    return int(runtime.totalMemory() - runtime.freeMemory())


def endless(_: list[str]) -> None:
    result = pm.evaluate("ARkNNPlus", _ever_new(ENDLESS_ROWS), labels="tags")
    print(result.summary[["rows", "accuracy", "learner_seconds", "model_bytes"]].to_string())


def main() -> None:
    trials = {trial.__name__: trial for trial in (speed, same, models, endless)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("files", nargs="*")
    args = parser.parse_args()
    warnings.simplefilter("ignore", pm.InputWarning)
    trials[args.trial](args.files)


def _tables() -> dict[str, tuple[pd.DataFrame, str]]:
    random, rows = np.random.default_rng(1), 5000
    numbers = pd.DataFrame(random.normal(size=(rows, 40)).round(6)).add_prefix("f")
    tags = [[f"tag{tag}" for tag in random.integers(50, size=2)] for _ in range(rows)]
    words = random.zipf(1.3, (rows, 80)) % 50_000
    return {
        "numbers": (
            numbers.assign(p=numbers["f0"] > 0, q=numbers["f1"] > 0).astype({"p": int, "q": int}),
            "p,q",
        ),
        "mixed": (
            numbers.iloc[:, :8].assign(shop=[f"s{n % 200}" for n in words[:, 0]], tags=tags),
            "tags",
        ),
        "text": (
            pd.DataFrame({"body": [" ".join(f"w{n}" for n in row) for row in words], "tags": tags}),
            "tags",
        ),
    }


def _forms(frame: pd.DataFrame) -> list[tuple[str, str, Callable[[Path], object]]]:
    joined = frame.assign(tags=frame["tags"].str.join("|")) if "tags" in frame else frame
    return [
        ("csv", joined.to_csv(index=False), pyarrow.csv.read_csv),
        ("jsonl", frame.to_json(orient="records", lines=True), pyarrow.json.read_json),
    ]


def _best(call: Callable[[], object]) -> float:
    times = []
    for _ in range(4):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def _ever_new(rows: int) -> Iterator[pd.DataFrame]:
    for first in range(0, rows, 10_000):
        numbers = range(first, min(rows, first + 10_000))
        yield pd.DataFrame(
            {
                "text": [f"topic{n % 7} a{n}z b{n}z c{n}z" for n in numbers],
                "shop": [f"s{n // 2}" for n in numbers],
                "tags": [[f"t{n % 7}"] for n in numbers],
            }
        )


if __name__ == "__main__":
    main()
