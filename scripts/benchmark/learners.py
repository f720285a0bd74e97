"""A learner's warm time and size beside a peer's, each in its own JVM on one core.

python -m scripts.benchmark.learners --peer CLASSPATH --learner ARkNN DATA/*.arff.gz
"""

import argparse
import tempfile
from pathlib import Path

import pymoa_arknn as pm

from . import common


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", help="ARFF files or MOA stream strings")
    parser.add_argument("--learner", default="ARkNN")
    parser.add_argument("--peer", help="the class path of the peer's compiled classes")
    parser.add_argument("--peer-learner", help="its MOA string (default: multilabel.LEARNER)")
    parser.add_argument("--moa", metavar="STRING", help="also time ours as this MOA classifier")
    parser.add_argument("--limit", type=int, default=30_000, help="rows (default: %(default)s)")
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="shuffle each file's rows")
    args = parser.parse_args()

    common.bench_classes()
    common.use_cores(1)
    columns = ["set", "rows", "ours, µs a row", "ours, kB"]
    if args.learner == "ARkNN":
        columns.append("its values, kB")
    if args.peer is not None:
        columns += ["peer, µs a row", "peer, kB", "times faster", "times smaller"]
    if args.moa:
        columns += ["ours through MOA, µs a row"]
    table = common.Table(columns)
    for source in args.sources:
        with tempfile.TemporaryDirectory() as folder:
            table.add(*_measure(source, Path(folder), args))
    table.add_means()


def _measure(source: str, folder: Path, args: argparse.Namespace) -> list[object]:
    if common.GENERATOR in source and args.peer is not None:  # The peer's JVM lacks our generator.
        file = folder / "generated.arff"
        pm.convert(source, file, limit=args.limit)
        return [source.removeprefix(common.GENERATOR), *_measure(str(file), folder, args)[1:]]
    is_file = Path(source).is_file()
    if is_file and args.shuffle is not None:
        source = str(common.shuffled(source, folder, args.shuffle))
    ours = common.our_stream(source)
    rows, seconds, size, bare = common.run_java("EvaluateTimer", args.learner, ours, args.limit)
    row: list[object] = [common.set_name(source), int(rows), 1e6 * seconds / rows, size / 1e3]
    if args.learner == "ARkNN":
        row.append(bare / 1e3)
    if args.peer is None and not args.moa:
        return row
    stock = common.stock_stream(common.unpacked(source, folder)) if is_file else source
    if args.peer is not None:
        learner = args.peer_learner or f"multilabel.{args.learner}"
        _, theirs, their_size = common.run_java(
            "ClassifierTimer", learner, stock, args.limit, peer=args.peer
        )
        row += [1e6 * theirs / rows, their_size / 1e3, theirs / seconds, their_size / size]
    if args.moa:
        row += [1e6 * common.run_java("ClassifierTimer", args.moa, stock, args.limit)[1] / rows]
    return row


if __name__ == "__main__":
    main()
