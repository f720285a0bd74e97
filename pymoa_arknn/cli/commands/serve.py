"""Serve live taggers over HTTP, one for each name, and keep all that they learn in a folder."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...errors import InputError
from ...service.settings import TOKEN_VARIABLE, Settings
from .. import arguments


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--store", type=Path, required=True, metavar="DIR", help="made if need be")
    add("--host", default="127.0.0.1", help=f"any but a loopback address needs {TOKEN_VARIABLE}")
    add("--port", type=int, default=8000, metavar="N", help="0 takes a free one (default: 8000)")
    add("--learner", default=Settings.learner, help="for new models (default: %(default)s)")
    arguments.add_columns(parser)
    for flag, default, meaning in (
        ("--wait-days", Settings.wait_days, "how long a predicted row waits for its tags"),
        ("--idle-seconds", Settings.idle_seconds, "how long an unused model stays in memory"),
    ):
        add(flag, type=float, default=default, metavar="N", help=f"{meaning} (default: {default})")
    add(
        "--max-models",
        type=int,
        default=Settings.max_models,
        metavar="N",
        help="the most models in the store (default: %(default)s)",
    )


def run(args: Namespace) -> None:
    try:
        from ...service.server import serve
    except ModuleNotFoundError as missing:
        raise InputError(
            f"serve needs {missing.name}: install pymoa_arknn with its extra, "
            "as in pip install '.[serve]'"
        ) from None
    if not (0 < args.wait_days < 1e6 and args.idle_seconds > 0 and args.max_models > 0):
        raise InputError("--wait-days, --idle-seconds and --max-models must be above 0")
    settings = Settings(
        store=args.store,
        learner=args.learner,
        columns=args.columns or {},
        wait_days=args.wait_days,
        idle_seconds=args.idle_seconds,
        max_models=args.max_models,
        token=os.environ.get(TOKEN_VARIABLE) or None,
    )
    serve(settings, args.host, args.port)
