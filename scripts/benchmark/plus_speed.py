"""ARkNNPlus's warm CPU time beside its rivals', on one core.

python -m scripts.benchmark.plus_speed DATA [--tables forest text]

DATA has the folders drift/ and text/. The tables text and embeddings need vowpalwabbit and
faiss-cpu.
"""

import argparse
import gzip
import json
import re
import tempfile
import time
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import pymoa_arknn as pm
from pymoa_arknn import _jvm

from . import common

OURS = "ARkNNPlus"
FOREST = "meta.AdaptiveRandomForest -s 30"
MICROSECONDS = 1e6
WARMING_PASSES = 2


def _per_row(learner: str, source: object, **options: object) -> float:
    summary = pm.evaluate(learner, source, **options).summary
    return float(MICROSECONDS * summary["learner_seconds"] / summary["rows"])


def forest(data: Path, limit: int) -> None:
    table = common.Table(["set", "ours, µs a row", "the forest", "times faster"])
    files = sorted((data / "drift").glob("*.csv.gz"))
    for file in files * WARMING_PASSES:
        _per_row(OURS, file, labels="class:class", limit=limit)
    for file in files:
        ours, theirs = (
            _per_row(one, file, labels="class:class", limit=limit) for one in (OURS, FOREST)
        )
        table.add(common.set_name(str(file)), ours, theirs, theirs / ours)
    table.add_means()


def text(data: Path, limit: int) -> None:
    """Ours goes from the raw file to the scores. Vowpal Wabbit only trains, on ready tokens."""
    columns = ["ours, µs a row", "its learner alone", "with -w 100", "reading alone"]
    table = common.Table(["set", *columns, "from Parquet", "dict by dict", "--plt", "times faster"])
    files = sorted((data / "text").glob("*.jsonl.gz"))
    for file in files * WARMING_PASSES:
        _per_row(OURS, file, labels="tags", limit=limit)
    for turn, file in enumerate([files[-1], *files]):  # The first turn warms the other ways in.
        with gzip.open(file) as lines:
            records = list(map(json.loads, islice(lines, limit)))
        with tempfile.TemporaryDirectory() as folder:
            parquet = Path(folder) / "table.parquet"
            pd.DataFrame(records).to_parquet(parquet)
            calls = (
                partial(pm.evaluate, OURS, file, labels="tags", limit=limit),
                partial(pm.describe, file, "tags", limit=limit),
                partial(pm.evaluate, OURS, parquet, labels="tags"),
                partial(_dict_by_dict, records),
            )
            ours, *others = (MICROSECONDS * _cpu_seconds(call) / len(records) for call in calls)
        alone = (
            _per_row(one, file, labels="tags", limit=limit) for one in (OURS, f"{OURS} -w 100")
        )
        theirs = MICROSECONDS * _vowpal_wabbit_seconds(records) / len(records)
        if turn:
            table.add(common.set_name(str(file)), ours, *alone, *others, theirs, theirs / ours)
    table.add_means()


def _cpu_seconds(call: Callable[[], object]) -> float:
    """Of the whole process, with Java's compiler and collector; the less of two runs."""
    return min(timeit.repeat(call, timer=time.process_time, number=1, repeat=2))


def _dict_by_dict(records: list[dict[str, Any]]) -> None:
    model = pm.ARkNNPlus()
    for record in records:
        x = {key: value for key, value in record.items() if key != "tags"}
        model.tag_one(x, lag=1)
        model.learn_one(x, record["tags"], lag=1)


def _vowpal_wabbit_seconds(records: list[dict[str, Any]]) -> float:
    import vowpalwabbit

    tags: dict[str, int] = {}
    with tempfile.TemporaryDirectory() as folder:
        tokens = Path(folder) / "tokens.txt"
        with tokens.open("w", encoding="utf-8") as out:
            for row in records:
                out.write(",".join(str(tags.setdefault(tag, len(tags))) for tag in row["tags"]))
                for space, name in zip("abc", ("title", "body", "text"), strict=True):
                    words = set(re.findall(r"\w+", (row.get(name) or "").lower()))
                    out.write(f" |{space} {' '.join(sorted(words))}")
                out.write("\n")
        options = f"--plt {len(tags)} --loss_function logistic -b 24 --quiet".split()
        options += ["-d", str(tokens)]
        return _cpu_seconds(lambda: vowpalwabbit.Workspace(arg_list=options).finish())


def embeddings(_: Path, __: int, window: int = 100_000, timed: int = 2000) -> None:
    """A whole predict and train with a full window, beside FAISS's bare exact search."""
    import faiss

    draw = np.random.default_rng(1)
    classes = draw.integers(50, size=window + timed)
    X = draw.standard_normal((50, 384), np.float32)[classes]
    X += 3 * draw.standard_normal(X.shape, np.float32)
    Y = np.eye(50, dtype=np.int8)[classes]
    model = pm.ARkNNPlus(window_size=window).partial_fit(X[:window], Y[:window])
    start = time.process_time()
    model.test_then_train(X[window:], Y[window:])
    ours = (time.process_time() - start) / timed
    index = faiss.IndexFlatIP(X.shape[1])
    index.add(X[:window])
    start = time.process_time()
    for row in range(window, window + 100):
        index.search(X[row : row + 1], 20)
    theirs = (time.process_time() - start) / 100
    table = common.Table(["ours, µs a row", "FAISS", "times faster"])
    table.add(MICROSECONDS * ours, MICROSECONDS * theirs, theirs / ours)


def labels(_: Path, limit: int) -> None:
    table = common.Table(["rows", "100 labels, µs a row", "10,000 labels", "ratio"])
    for form, options in {"dense": "", "sparse": "-a 5000 -z 30 -v Binary"}.items():
        streams = [f"{common.GENERATOR} -d None {options} -c {count}" for count in (100, 10_000)]
        few, many = (min(_per_row(OURS, one, limit=limit) for _ in range(2)) for one in streams)
        table.add(form, few, many, many / few)


def main() -> None:
    tables = {table.__name__: table for table in (forest, text, embeddings, labels)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tables", nargs="+", choices=list(tables), default=list(tables))
    parser.add_argument("--limit", type=int, default=20_000, help="rows (default: %(default)s)")
    args = parser.parse_args()
    warnings.simplefilter("ignore", pm.InputWarning)
    common.use_cores(1)
    _jvm.java_class("arknn.simd.WarmUp").finish()
    for name in args.tables:
        print(f"\n{name}\n")
        tables[name](args.data, args.limit)


if __name__ == "__main__":
    main()
