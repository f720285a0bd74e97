"""Repeat Tables 3 and 4 of the ARkNN paper on those of its data sets that are in a folder."""

from argparse import ArgumentParser, Namespace

from .. import studies


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", required=True, metavar="DIR", help="holds files such as Yeast.arff(.gz)"
    )
    studies.add_resources(parser)


def run(args: Namespace) -> int:
    from ...study import reproduce

    study = reproduce(args.data_dir, **studies.resources(args))
    status = studies.conclude(study)
    print(f"Beside the paper: {study.out / 'reproduction.md'}")
    return status
