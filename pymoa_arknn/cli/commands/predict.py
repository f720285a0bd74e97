"""Tag rows with a saved model, and write CSV or JSON Lines."""

import csv
import json
import math
import sys
from argparse import ArgumentParser, Namespace
from array import array
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice, repeat
from pathlib import Path
from typing import TextIO

from ... import _bridge, _jvm, _storage
from ..._csv import as_text
from ..._files import replacing
from ..._jvm import Java
from ...errors import InputError
from .. import arguments

# A row's id, if one was asked for, and its labels with their probabilities.
Answer = tuple[str | None, list[tuple[int, float]]]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", required=True, metavar="FILE", help="a model from 'evaluate --save'")
    add("--data", required=True, metavar="SOURCE", help=arguments.SOURCE_HELP)
    arguments.add_reading(parser)
    add("--probabilities", action="store_true", help="write probabilities in place of 0 and 1")
    add("--tags", action="store_true", help="write each row's tags as a list, in JSON Lines")
    add("--top", type=arguments.positive, metavar="N", help="with --tags: the N likeliest")
    add("--threshold", type=float, metavar="P", help="with --tags: all that are this likely")
    add("--id", metavar="COLUMN", help="copy this column into the output (with --tags: 'id')")
    add(
        "--lag",
        type=arguments.positive,
        metavar="N",
        help="the rows go on from the model's stream, the first being N rows after its last",
    )
    add("--output", metavar="FILE", help="write here in place of standard output")


def run(args: Namespace) -> None:
    from ...data import open_stream

    arguments.require_distinct([args.data, args.model], [args.output])
    if args.threshold is not None and not 0 <= args.threshold <= 1:
        raise InputError(f"--threshold must be from 0 to 1, not {args.threshold}")
    as_tags = args.tags or args.top or args.threshold is not None
    model = _storage.read(args.model)
    plan = model.plan()
    if not model.isStarted():
        raise InputError(f"{args.model} has not been trained")
    id_column = args.id or ("id" if as_tags and "id" in (plan.fieldNames() or ()) else None)
    with ExitStack() as stack:
        reading = arguments.reading(args)
        reading.update(carry=filter(None, [id_column]), labelled=False)
        stream = stack.enter_context(open_stream(args.data, args.labels, model=model, **reading))
        out = sys.stdout
        if args.output:
            path = stack.enter_context(replacing(args.output))
            out = stack.enter_context(path.open("w", encoding="utf-8", newline=""))
        form = "TAGS" if as_tags else "SCORES" if args.probabilities else "PREDICTED"
        threshold = math.nan if args.threshold is None else args.threshold
        answers = _bridge.answers(form, min(args.top or 0, 2**31 - 1), threshold)
        job = _bridge.answering()(model, stream, answers, min(args.lag or 0, 2**31 - 1), 0)
        blocks = _blocks(job, answers, live=args.data == "-" or Path(args.data).is_fifo())
        if as_tags:
            _write_tags(blocks, plan, id_column, out)
        else:
            _write_table(blocks, model, id_column, args.probabilities, out)


def _blocks(job: Java, answers: _bridge.Answers, live: bool) -> Iterator[list[Answer]]:
    more = True
    while more:
        more = bool(job.advance(0)) if live else _jvm.advance(job)
        counts, labels, scores = (
            array(code, bytes(memoryview(numbers)))
            for code, numbers in zip(
                "iid", (answers.counts(), answers.labels(), answers.scores()), strict=True
            )
        )
        answers.clear()
        entries = zip(labels, scores, strict=True)
        ids = [None if id is None else str(id) for id in job.takeCarried()] or repeat(None)
        yield [(id, list(islice(entries, count))) for id, count in zip(ids, counts, strict=False)]


def _write_tags(
    blocks: Iterator[list[Answer]], plan: Java, id_column: str | None, out: TextIO
) -> None:
    names = list(map(str, plan.labels()))
    for block in blocks:
        for id, entries in block:
            scores = {names[label]: round(score, 6) for label, score in entries}
            answer = {"tags": list(scores), "scores": scores}
            print(json.dumps({id_column: id, **answer} if id_column else answer), file=out)
        out.flush()


def _write_table(
    blocks: Iterator[list[Answer]], model: Java, id_column: str | None, scores: bool, out: TextIO
) -> None:
    plan, writer = model.plan(), csv.writer(out, lineterminator="\n")
    names = list(map(str, plan.labels()))
    shown = sorted(set(range(len(names))) - set(plan.retiredLabels()))
    if plan.isSingleLabel() or plan.hasTags():
        numbered = all(name.isdecimal() for name in names)
        shown.sort(key=lambda label: int(names[label]) if numbered else names[label])
    column_of = {label: at for at, label in enumerate(shown)}
    one_class = plan.isSingleLabel() and not scores
    titles = [str(model.schema().classColumn())] if one_class else [names[at] for at in shown]
    writer.writerow(map(as_text, [id_column, *titles] if id_column else titles))
    for block in blocks:
        for id, entries in block:
            cells = [""] if one_class else ["0"] * len(shown)
            for label, score in entries:
                if one_class:
                    cells[0] = as_text(names[label])
                else:
                    cells[column_of[label]] = f"{score:.6g}" if scores else "1"
            writer.writerow([as_text(id or ""), *cells] if id_column else cells)
        out.flush()
