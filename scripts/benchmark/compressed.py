"""The tables and the plot of Bahri et al.'s slides on compressed kNN, and the cost of width.

python -m scripts.benchmark.compressed accuracy memory time DATA/*.arff.gz
python -m scripts.benchmark.compressed time --peer CLASSPATH DATA/*.arff.gz
python -m scripts.benchmark.compressed width
python -m scripts.benchmark.compressed plot --out FILE.png DATA/CNAE.arff.gz

The slides' generated streams are added to the files given.
"""

import argparse
import random
import tempfile
from pathlib import Path
from statistics import mean, stdev

from matplotlib.figure import Figure

import pymoa_arknn as pm

from . import common

GENERATED = {
    "Tweet₁": "generators.TextGenerator -a 500",
    "Tweet₂": "generators.TextGenerator -a 1000",
    "Tweet₃": "generators.TextGenerator -a 1500",
    "RBF": "generators.RandomRBFGenerator -a 200 -c 10",
}
# With the number of seeds behind each mean.
LEARNERS = {"kNN": 1, "CSkNN": 20, "CSkNN -p Sign": 20, "CSBkNN": 5, "HTkNN": 20, "PCAkNN": 1}
DIMENSIONS = [10, 20, 30, 40, 50, 70, 100]
PLOTTED_SEEDS = 3
WIDTHS = [1000, 40_000]
NON_ZEROS = 20

Sources = dict[str, str]


def main() -> None:
    parts = {"accuracy": accuracy, "memory": memory, "time": time, "width": width, "plot": plot}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="+", metavar="PART_OR_FILE", help=", ".join(parts))
    parser.add_argument("--limit", type=int, default=10_000, help="rows (default: %(default)s)")
    parser.add_argument("--peer", help="time: the class path of the authors' compiled CS_kNN")
    parser.add_argument("--out", default="accuracy-by-dimensions.png", help="plot: its file")
    args = parser.parse_intermixed_args()
    files = [word for word in args.words if word not in parts]
    if len(files) == len(args.words) or not all(Path(file).is_file() for file in files):
        parser.error(f"expected one or more of {', '.join(parts)}, and ARFF files that exist")
    sources = {common.set_name(file): file for file in files} | GENERATED
    for word in args.words:
        if word in parts:
            parts[word](sources, args)
            print()


def _accuracies(learner: str, source: str, seeds: int, limit: int) -> list[float]:
    runs = (pm.evaluate(learner, source, limit=limit, seed=seed + 1) for seed in range(seeds))
    return [100 * run.summary["accuracy"] for run in runs]


def accuracy(sources: Sources, args: argparse.Namespace) -> None:
    table = common.Table(["accuracy, %", *LEARNERS])
    for name, source in sources.items():
        cells = []
        for learner, seeds in LEARNERS.items():
            runs = _accuracies(learner, source, seeds, args.limit)
            cells.append(f"{mean(runs):.1f}" + (f" ± {stdev(runs):.1f}" if seeds > 1 else ""))
        table.add(name, *cells)


def memory(sources: Sources, args: argparse.Namespace) -> None:
    table = common.Table(["model, MB", *LEARNERS])
    for name, source in sources.items():
        runs = (pm.evaluate(learner, source, limit=args.limit) for learner in LEARNERS)
        table.add(name, *(f"{run.summary['model_bytes'] / 1e6:.2f}" for run in runs))


def _micros(learner: str, source: str, limit: int) -> float:
    """Warm microseconds a row, in a JVM of its own."""
    rows, seconds, *_ = common.run_java("EvaluateTimer", learner, common.our_stream(source), limit)
    return 1e6 * seconds / rows


def _peer_micros(source: str, args: argparse.Namespace) -> list[float]:
    """Those of MOA's kNN and of the authors' class, which must be told the width."""
    features = pm.describe(source, limit=1)["features"]
    with tempfile.TemporaryDirectory() as folder:
        is_file = Path(source).is_file()
        stream = common.stock_stream(common.unpacked(source, Path(folder))) if is_file else source
        runs = [
            common.run_java("ClassifierTimer", learner, stream, args.limit, peer=args.peer)
            for learner in ("lazy.kNN -k 5", f"lazy.CS_kNN -k 5 -d 40 -f {features}")
        ]
    return [1e6 * seconds / rows for rows, seconds, _ in runs]


def time(sources: Sources, args: argparse.Namespace) -> None:
    common.bench_classes()
    common.use_cores(1)
    peers = ["lazy.kNN", "authors' CS_kNN", "kNN, times faster", "CSkNN, times faster"]
    table = common.Table(["µs a row", *LEARNERS, *(peers if args.peer else [])])
    for name, source in sources.items():
        cells = [_micros(learner, source, args.limit) for learner in LEARNERS]
        if args.peer:
            plain, compressed = _peer_micros(source, args)
            cells += [plain, compressed, plain / cells[0], compressed / cells[1]]
        table.add(name, *cells)


def _write_sparse(path: Path, features: int, rows: int) -> None:
    draw = random.Random(1)
    with path.open("w") as out:
        out.write("@relation sparse\n")
        out.writelines(f"@attribute x{i} numeric\n" for i in range(features))
        out.write("@attribute class {a,b}\n@data\n")
        for _ in range(rows):
            indices = sorted(draw.sample(range(features), NON_ZEROS))
            values = ",".join(f"{i} {draw.randint(1, 9)}" for i in indices)
            out.write(f"{{{values},{features} {draw.choice('ab')}}}\n")


def width(_: Sources, args: argparse.Namespace) -> None:
    common.bench_classes()
    common.use_cores(1)
    columns = [f"{count:,} features, {unit}" for unit in ("µs a row", "MB") for count in WIDTHS]
    table = common.Table([f"{NON_ZEROS} non-zeros a row", *columns, "ratio of times"])
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{count}.arff" for count in WIDTHS]
        for file, count in zip(files, WIDTHS, strict=True):
            _write_sparse(file, count, args.limit)
        for learner in ("CSkNN -p Sign", "CSkNN", "HTkNN", "kNN"):
            micros = [_micros(learner, str(file), args.limit) for file in files]
            sizes = [pm.evaluate(learner, file).summary["model_bytes"] / 1e6 for file in files]
            table.add(learner, *micros, *sizes, micros[1] / micros[0])


def plot(sources: Sources, args: argparse.Namespace) -> None:
    """A panel for each file, and one for a stream of tweets."""
    shown = [name for name in sources if name not in GENERATED or name == "Tweet₂"]
    figure = Figure(figsize=(1 + 3.4 * len(shown), 3.4), dpi=100, layout="constrained")
    for name, axes in zip(shown, figure.subplots(1, len(shown), squeeze=False)[0], strict=True):
        plain = _accuracies("kNN", sources[name], 1, args.limit)[0]
        axes.axhline(plain, color="grey", linestyle="--", label="kNN, all features")
        for learner in ("CSkNN", "CSBkNN", "HTkNN", "PCAkNN"):
            seeds = min(PLOTTED_SEEDS, LEARNERS[learner])
            command = "CSBkNN -l (CSkNN -d {})" if learner == "CSBkNN" else learner + " -d {}"
            means = [
                mean(_accuracies(command.format(count), sources[name], seeds, args.limit))
                for count in DIMENSIONS
            ]
            axes.plot(DIMENSIONS, means, marker="o", markersize=3, label=learner)
        axes.set(title=name, xlabel="dimensions", ylabel="accuracy, %")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=5, frameon=False)
    figure.savefig(args.out)


if __name__ == "__main__":
    main()
