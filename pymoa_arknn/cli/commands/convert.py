"""Write any data as MEKA ARFF, for MOA's GUI and for other tools."""

from argparse import ArgumentParser, Namespace

from .. import arguments


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--data", metavar="SOURCE", required=True, help=arguments.SOURCE_HELP)
    arguments.add_reading(parser)
    parser.add_argument("--output", metavar="FILE", required=True, help="a .arff or .arff.gz file")
    arguments.add_limit(parser)


def run(args: Namespace) -> None:
    from ...data import convert

    convert(args.data, args.output, args.labels, limit=args.limit, **arguments.reading(args))
