"""Count a data set's rows, features and labels."""

import json
import math
from argparse import ArgumentParser, Namespace

from .. import arguments


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--data", metavar="SOURCE", required=True, help=arguments.SOURCE_HELP)
    arguments.add_labels(parser)
    arguments.add_limit(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    from ...data.tools import figures

    found = {
        name: None if isinstance(value, float) and math.isnan(value) else value
        for name, value in figures(args.data, args.labels, args.limit).items()
    }
    if args.json:
        print(json.dumps(found))
        return
    for name, value in found.items():
        if value != "":
            print(f"{name.replace('_', ' '):<20}{_text(value)}")


def _text(value: str | float | None) -> str:
    if isinstance(value, str):
        return "".join(character if character.isprintable() else "?" for character in value)
    if value is None:
        return "undefined"
    return f"{value:.4f}" if isinstance(value, float) else f"{value:,}"
