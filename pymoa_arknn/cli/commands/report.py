"""Write a stored study's report, tables and figures again, without running anything."""

from argparse import ArgumentParser, Namespace

from .. import studies


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the --out of a study, of any release")
    studies.add_presentation(parser)


def run(args: Namespace) -> None:
    from ...study.opening import report

    studies.conclude(report(args.folder, metrics=args.metrics, tune=args.tune))
