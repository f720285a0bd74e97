"""The public data sets, in the halves on which ARkNNPlus was and was not tuned.

The data folder has meka/ and more/ (NAME.arff.gz), drift/ (NAME.csv.gz) and text/ (NAME.jsonl.gz).
"""

from pathlib import Path

Halves = dict[str, tuple[str, ...]]

PAPER: Halves = {
    "tuning": (
        *("Birds", "CAL500", "Corel5k", "Emotions", "Enron", "Genbase", "Langlog", "Ohsumed"),
        *("Scene", "Slashdot", "Water-Quality", "Yeast", "Yelp"),
    ),
    "held out": (
        *("20NG", "Bibtex", "CHD49", "Corel16k", "Flags", "GnegativePseAAC", "Imdb", "Medical"),
        *("PlantPseAAC", "Reuters-K500", "Stackex-chess", "Tmc2007", "VirusGO"),
    ),
}
MORE: Halves = {
    "tuning": ("Delicious", "Diatoms", "Foodtruck", "Stackex-cooking", "Thyroid", "Yahoo-Arts"),
    "held out": (
        *("EukaryoteGO", "ImCLEF07A", "Rcv1-sub2"),
        *("Stackex-chemistry", "Stackex-philosophy", "Yahoo-Business"),
    ),
}
CLASSES: Halves = {
    "tuning": (
        *("Electricity", "Weather", "Outdoor", "MovingSquares", "TransientChessboard"),
        *("SEA", "MovingRBF"),
    ),
    "held out": (
        *("Covertype", "GasSensor", "Spam", "Keystroke", "Luxembourg", "InterchangingRBF"),
        "RotatingHyperplane",
    ),
}
TEXTS: Halves = {
    "tuning": ("RustIssues", "Blogmarks", "GoEmotions"),
    "held out": ("Reuters", "Netflix"),
}


def every(*groups: Halves) -> list[str]:
    return [name for halves in groups for half in halves.values() for name in half]


def file(data: Path, name: str) -> Path:
    return next(data.glob(f"[dmt]*/{name}.*.gz"))


def labels(name: str) -> str | None:
    return "class:class" if name in every(CLASSES) else "tags" if name in every(TEXTS) else None
