"""Evaluate several learners on several data sets, and write a report with ranks and tests."""

from argparse import ArgumentParser, Namespace
from functools import partial

from .. import arguments, protocol, studies

_OPTIONS = ("labels", "limit", "seeds", "shuffle", "metrics")


def add_arguments(parser: ArgumentParser) -> None:
    add_list = partial(parser.add_argument, nargs="+", action="extend")
    add_list("--data", required=True, metavar="SOURCE", help=f"each {arguments.SOURCE_HELP}")
    add_list(
        "--learner",
        required=True,
        help='as for evaluate, after NAME= if you like; "ARkNN -k {1,3,5}" is three',
    )
    studies.add_resources(parser)
    arguments.add_reading(parser)
    arguments.add_limit(parser)
    add_list("--seeds", type=int, metavar="SEED", help="repeat each run with these learner seeds")
    add_list("--shuffle", type=int, metavar="SEED", help="repeat each run on these shuffles")
    protocol.add_arguments(parser)
    studies.add_presentation(parser)


def run(args: Namespace) -> int:
    from ...study import compare

    options = {name: getattr(args, name) for name in _OPTIONS}
    options |= arguments.reading(args) | protocol.keywords(args) | studies.resources(args)
    return studies.conclude(compare(args.learner, args.data, tune=bool(args.tune), **options))
