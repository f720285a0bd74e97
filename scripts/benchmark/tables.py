"""The time that describe takes to read CSV and JSON Lines, as a multiple of Arrow's own readers.

python -m scripts.benchmark.tables [--megabytes N]
Both sides may use every core, and Java is warm. With --endless, it streams rows of ever-new words
and categories through ARkNNPlus instead; set PYMOA_ARKNN_JAVA_OPTIONS=-Xmx512m to bound the heap.
"""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.csv
import pyarrow.json

import pymoa_arknn as pm

from . import common


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=50, help="of each file")
    parser.add_argument("--endless", type=int, metavar="ROWS")
    args = parser.parse_args()
    warnings.simplefilter("ignore", pm.InputWarning)
    if args.endless:
        result = pm.evaluate("ARkNNPlus", _ever_new(args.endless), labels="tags")
        print(f"{result.summary['rows']:,.0f} rows, {result.model.model_bytes / 1e6:.0f} MB")
        return
    table = common.Table(["table", "format", "ours, MB/s", "times Arrow's time"])
    with tempfile.TemporaryDirectory() as folder:
        for name, (frame, labels) in _tables().items():
            for form, text, theirs in _forms(frame):
                path = Path(folder) / f"table.{form}"
                header, body = text.split("\n", 1) if form == "csv" else ("", text)
                copies = args.megabytes * 10**6 // len(body) + 1
                path.write_text(f"{header}\n{body * copies}".lstrip())
                ours = _best(partial(pm.describe, path, labels))
                table.add(
                    name,
                    form,
                    path.stat().st_size / 1e6 / ours,
                    ours / _best(partial(theirs, path)),
                )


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
