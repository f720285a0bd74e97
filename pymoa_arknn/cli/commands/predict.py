"""Tag rows with a saved model, and write a CSV with a column for each label."""

import csv
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from ... import _jvm, _storage
from ..._csv import as_text
from ..._files import replacing
from .. import arguments

_SLICE_NANOS = 100_000_000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", required=True, metavar="FILE", help="a model from 'evaluate --save'")
    add("--data", required=True, metavar="SOURCE", help=arguments.SOURCE_HELP)
    arguments.add_labels(parser)
    add("--probabilities", action="store_true", help="write probabilities in place of 0 and 1")
    add("--output", metavar="FILE", help="write here in place of standard output")


def run(args: Namespace) -> None:
    from ...data import open_stream

    arguments.require_distinct([args.data, args.model], [args.output])
    model = _storage.read(args.model)
    schema = model.schema()
    with ExitStack() as stack:
        stream = stack.enter_context(
            open_stream(args.data, args.labels, schema=schema, labelled=False)
        )
        out = sys.stdout
        if args.output:
            path = stack.enter_context(replacing(args.output))
            out = stack.enter_context(path.open("w", encoding="utf-8", newline=""))
        writer = csv.writer(out, lineterminator="\n")
        names = [as_text(str(name)) for name in model.outputs()]
        width = len(names)
        one_class = not schema.isMultiLabel() and not args.probabilities
        writer.writerow([as_text(str(schema.classColumn()))] if one_class else names)
        line = ",".join(["%.6g" if args.probabilities else "%d"] * width) + "\n"
        tagger = _jvm.java_class("arknn.bridge.Tagger")(model, stream, args.probabilities)
        live = args.data == "-" or Path(args.data).is_fifo()
        while block := memoryview(tagger.next(0 if live else _SLICE_NANOS)).tolist():
            if one_class:
                writer.writerows([names[at % width]] for at, chosen in enumerate(block) if chosen)
            else:
                out.write(line * (len(block) // width) % tuple(block))
            out.flush()
