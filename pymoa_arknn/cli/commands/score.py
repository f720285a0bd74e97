"""Score predictions that were made elsewhere, as evaluate would."""

from argparse import ArgumentParser, Namespace

from ..._protocol import Protocol
from .. import arguments, summary
from .. import protocol as protocol_options


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", metavar="SOURCE", required=True, help=arguments.SOURCE_HELP)
    arguments.add_reading(parser)
    add(
        "--predictions",
        metavar="FILE",
        required=True,
        help="a line of label indices for each row, or a .csv with a column for each label",
    )
    arguments.add_limit(parser)
    protocol_options.add_scoring(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    from ... import scoring

    protocol = Protocol.of(limit=args.limit, **protocol_options.keywords(args))
    record = scoring.record(
        args.data, args.labels, args.predictions, None, protocol, arguments.reading(args)
    )
    print(summary.as_json(record) if args.json else summary.as_text(record, protocol))
