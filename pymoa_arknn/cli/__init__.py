"""The command line.

Each module in ``commands`` is one command, with ``add_arguments(parser)`` and ``run(args)``; its
docstring is the help. They import pandas and start Java only inside ``run``.
"""

import argparse
import importlib
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence

from .._version import __version__
from ..errors import Error
from . import commands
from .status import BAD_INPUT, INTERRUPTED


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    warnings.showwarning = _note
    try:
        return args.run(args) or 0
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"error: {place}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT


def _note(message: Warning | str, *_: object, **__: object) -> None:
    print(f"note: {message}", file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m pymoa_arknn",
        description="Fast nearest-neighbour classifiers for drifting data streams.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(
            found.name, help=module.__doc__, description=module.__doc__
        )
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser
