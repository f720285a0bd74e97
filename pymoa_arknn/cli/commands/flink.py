"""Run live taggers on Apache Flink, one for each model's name, from a file or a Kafka topic."""

import json
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack
from pathlib import Path

from ...errors import InputError
from ...flink import settings
from ...service.settings import Settings
from ..arguments import add_columns, positive

_KAFKA = "kafka://"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    topic = "or kafka://HOST:PORT/TOPIC"
    add("--events", type=_place, metavar="SOURCE", help=f"a JSON Lines file, {topic}")
    add("--output", type=_place, metavar="SINK", help=f"for the answers: a folder, {topic}")
    add(
        "--refused",
        type=_place,
        metavar="SINK",
        help="for bad events (default: FOLDER/refused, or TOPIC-refused)",
    )
    add("--learner", default=Settings.learner, help="for new models (default: %(default)s)")
    add_columns(parser)
    add("--parallelism", type=positive, default=1, metavar="N", help="slots (default: 1)")
    add(
        "--wait-days",
        type=float,
        default=Settings.wait_days,
        metavar="N",
        help="how long a row is kept by its id (default: %(default)s)",
    )
    add(
        "--checkpoints",
        type=_place,
        metavar="DIR",
        help="where the state is kept; an embedded job goes on from what is there",
    )
    add("--restore", type=_place, metavar="SAVEPOINT", help="start from this savepoint")
    add("--cluster", metavar="HOST:PORT", help="submit to this job manager, not an embedded one")
    add(
        "-D",
        type=_setting,
        action="append",
        default=[],
        dest="settings",
        metavar="KEY=VALUE",
        help="a setting of Flink's or, if KEY begins with 'kafka.', of Kafka's clients",
    )
    add("--include", type=Path, action="append", default=[], metavar="JAR", help="add a jar")
    add("--write-jar", type=Path, metavar="FILE", help="only write the jar for 'flink run'")


def run(args: Namespace) -> int:
    from ...flink import jars
    from ...flink.launch import launch

    places = [place for place in (args.events, args.output, args.refused) if place]
    if not args.write_jar and not (args.events and args.output):
        raise InputError("flink needs --events and --output, or --write-jar")
    if args.write_jar and places:
        raise InputError("--write-jar runs no job; give --events and --output to 'flink run'")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pymoa_arknn")))
        if args.write_jar:
            jars.write(args.write_jar, args.include, scratch)
            return 0
        flink = jars.flink()
        chosen = {} if args.cluster else _embedded(args, scratch, stack)
        kafka = any(place.startswith(_KAFKA) for place in places)
        job = [jars.job(), *jars.libraries(args.include, kafka=kafka, scratch=scratch)]
        if args.cluster:
            chosen = settings.cluster(args.cluster, job, waits=not args.events.startswith(_KAFKA))
            if args.checkpoints:
                chosen[settings.CHECKPOINTS] = settings.uri(args.checkpoints)
        chosen = _given({settings.RESTORE: args.restore}) | chosen
        chosen |= {"parallelism.default": str(args.parallelism), **dict(args.settings)}
        if settings.RESTORE not in chosen:
            _require_no_answers(args.output)
        options = {"events": args.events, "output": args.output, "refused": args.refused}
        options |= {"learner": args.learner, "wait-days": str(args.wait_days)}
        options["columns"] = json.dumps(args.columns or {})
        return launch([*flink, *job], _given(options), chosen)


def _embedded(args: Namespace, scratch: Path, stack: ExitStack) -> dict[str, str]:
    from filelock import FileLock, Timeout

    chosen = settings.embedded(scratch)
    if args.checkpoints is None:
        if args.events.startswith(_KAFKA):
            raise InputError("a topic needs --checkpoints DIR, or a restart would repeat answers")
        return chosen
    if "://" in args.checkpoints:
        raise InputError("an embedded Flink keeps its --checkpoints in a local folder")
    # The state holds a position in these events, so other events must not go on from it.
    folder = Path(args.checkpoints, Path(args.events).name)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        stack.enter_context(FileLock(folder / "lock", timeout=0))
    except Timeout:
        raise InputError(f"another job is using {folder}") from None
    chosen |= settings.resuming(folder)
    if args.restore and settings.RESTORE in chosen:
        raise InputError(f"{folder} has state already; leave out --restore, or name a new folder")
    return chosen


def _require_no_answers(output: str) -> None:
    if "://" not in output and any(Path(output).glob("part-*.jsonl")):
        raise InputError(f"{output} has the answers of another run; name a new folder")


def _given(values: dict[str, str | None]) -> dict[str, str]:
    return {key: value for key, value in values.items() if value is not None}


def _place(text: str) -> str:
    return text if "://" in text else str(Path(text).resolve())


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"expected KEY=VALUE, not '{text}'")
    return key, value
