"""Count a data set's rows, features and labels."""

import json
import math
from argparse import ArgumentParser, Namespace

from .. import arguments

_MOST_NAMES = 8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--data", metavar="SOURCE", required=True, help=arguments.SOURCE_HELP)
    arguments.add_reading(parser)
    arguments.add_limit(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    from ...data.sources import Opener
    from ...data.tools import figures

    opener = Opener.of(args.data, args.labels, args.encoding, args.separator)
    found = {
        name: None if isinstance(value, float) and math.isnan(value) else value
        for name, value in figures(opener, args.columns, args.limit).items()
    }
    if args.json:
        print(json.dumps(found))
        return
    kinds = found.pop("columns") or {}
    for kind in ("text", "category", "vector"):
        names = [name for name in kinds if kinds[name] == kind]
        more = f" and {len(names) - _MOST_NAMES:,} more" * (len(names) > _MOST_NAMES)
        found[f"{kind}_columns"] = ", ".join(names[:_MOST_NAMES]) + more
    for name, value in found.items():
        if value != "":
            print(f"{name.replace('_', ' '):<20}{_text(value)}")


def _text(value: str | float | None) -> str:
    if isinstance(value, str):
        return "".join(character if character.isprintable() else "?" for character in value)
    if value is None:
        return "undefined"
    return f"{value:.4f}" if isinstance(value, float) else f"{value:,}"
