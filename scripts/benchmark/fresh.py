"""A learner's time in a new process, as `evaluate` reports it, beside a peer's in a new JVM.

python -m scripts.benchmark.fresh --peer CLASSPATH DATA/*.arff.gz
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from . import common

RUNS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="MEKA ARFF files")
    parser.add_argument("--learner", default="ARkNN")
    parser.add_argument("--peer", required=True, help="the class path of the peer's classes")
    parser.add_argument("--peer-learner", help="its MOA string (default: multilabel.LEARNER)")
    parser.add_argument("--limit", type=int, default=10**9, help="rows (default: all)")
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="shuffle each file's rows")
    args = parser.parse_args()
    peer_learner = args.peer_learner or f"multilabel.{args.learner}"

    table = common.Table(["set", "rows", "ours, µs a row", "peer, µs a row", "times faster"])
    for file in args.files:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            if args.shuffle is None:
                plain = common.unpacked(file, folder)
            else:
                plain = common.shuffled(file, folder, args.shuffle)
            ours = median(_learner_seconds(args.learner, plain, args.limit) for _ in range(RUNS))
            stream = common.stock_stream(plain)
            rows, theirs, _ = common.run_java(
                "ClassifierTimer", peer_learner, stream, args.limit, "fresh", peer=args.peer
            )
        name = common.set_name(file)
        table.add(name, int(rows), 1e6 * ours / rows, 1e6 * theirs / rows, theirs / ours)


def _learner_seconds(learner: str, file: Path, limit: int) -> float:
    command = [sys.executable, "-m", "pymoa_arknn", "evaluate", "--json", "--data", str(file)]
    command += ["--learner", learner, "--limit", str(limit)]
    done = subprocess.run(command, check=True, capture_output=True)
    return float(json.loads(done.stdout)["learner_seconds"])


if __name__ == "__main__":
    main()
