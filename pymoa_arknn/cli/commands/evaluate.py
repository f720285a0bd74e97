"""Test then train a learner on a stream, and report its scores and cost."""

import csv
import math
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from ... import _bridge, _run, _storage, outside
from ..._files import replacing
from ..._jvm import Java
from ...errors import InputError
from .. import arguments, summary
from .. import protocol as protocol_options
from ..progress import row_progress
from ..status import INTERRUPTED

_PLOT_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", metavar="SOURCE", help=f"{arguments.SOURCE_HELP} (default: a built-in stream)")
    add("--then", action="append", default=[], metavar="SOURCE", help="splice on another source")
    add("--splice", metavar="OPTIONS", help='when they change, as in "-every 1000 -width 200"')
    arguments.add_reading(parser)
    add(
        "--learner",
        help='a short name with options, as in "ARkNN -k 5", a MOA learner string, or module:name '
        "for a learner written in Python",
    )
    add("--model", metavar="FILE", help="go on with a saved model, in place of a new learner")
    arguments.add_limit(parser)
    add("--shuffle", type=int, metavar="SEED", help="shuffle those rows")
    add("--seed", type=int, help="seed the learner and the run's random choices")
    protocol_options.add_arguments(parser)
    add("--every", type=arguments.positive, metavar="N", help="rows between points of the curve")
    add(
        "--alpha", type=float, default=_run.Protocol().alpha, help="fading factor of the faded view"
    )
    add("--predictions", metavar="FILE", help="write the predicted label indices, a line a row")
    add("--output", metavar="FILE", help="write the learning curve as CSV")
    add("--plot", metavar="FILE", help="draw the learning curve (.png, .svg or .pdf)")
    add("--save", metavar="FILE", help="save the trained model")
    arguments.add_json(parser)


def run(args: Namespace) -> int:
    from ...data import open_stream

    own = {name: getattr(args, name) for name in ("limit", "shuffle", "seed", "every", "alpha")}
    protocol = _run.Protocol.of(**own, **protocol_options.keywords(args))
    if args.plot and not args.plot.lower().endswith(_PLOT_SUFFIXES):
        raise InputError(f"{args.plot}: a plot's name must end in {', '.join(_PLOT_SUFFIXES)}")
    if args.model and args.learner:
        raise InputError("a saved model has its learner already; give --model or --learner")
    arguments.require_distinct(
        [args.data, *args.then], [args.predictions, args.output, args.plot, args.save]
    )
    arguments.require_distinct([args.model], [args.predictions, args.output, args.plot])
    learner = name = None
    if args.learner:
        found = outside.resolve(args.learner)
        name, learner = outside.name_of(found), outside.resolve(outside.made(found, args.seed))
    in_python = not (learner is None or isinstance(learner, str))
    if in_python and args.save:
        raise InputError("--save is for this package's learners; pickle yours from Python")
    model: Java = _storage.read(args.model) if args.model else None
    if not (model or in_python):
        model = _bridge.new_model(learner, args.seed)
    reading = protocol.reading(arguments.reading(args))
    reading |= outside.reading_for(learner) if in_python else {}
    with ExitStack() as stack:
        # Claimed before the run, so that a bad path does not waste it.
        output, plot, save = (
            stack.enter_context(replacing(path)) if path else None
            for path in (args.output, args.plot, args.save)
        )
        with open_stream(_source(args), args.labels, model=model, **reading) as stream:
            if in_python:
                model = outside.new_model(learner, stream, args.seed, copy=False, name=name)
            else:
                model.learner()  # The data has now chosen the default learner.
            if save and not args.model:
                _storage.to_bytes(model)  # Refuses now a learner that cannot be saved.
            with row_progress(str(model.command())) as progress:
                record = _run.run(model, stream, protocol, args.predictions, progress)
        if save:
            _storage.write(model, save)
        if output:
            _write_curve(record, output)
        if plot:
            from ...results import Result

            Result.of(record).plot().savefig(plot)
    print(summary.as_json(record) if args.json else summary.as_text(record, protocol))
    return INTERRUPTED if record.interrupted else 0


def _source(args: Namespace) -> object:
    if args.splice and not args.then:
        raise InputError("--splice needs a second source; give it with --then")
    if not args.then:
        return args.data
    from ...splicing import Splice

    return Splice([args.data, *args.then], args.splice or "")


def _write_curve(record: _run.Record, path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(record.columns)
        for rows, *figures in record.curve:
            writer.writerow([int(rows), *("" if math.isnan(x) else x for x in figures)])
