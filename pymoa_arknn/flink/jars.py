"""Finds Flink's jars and its Kafka connector, and writes the job's own jar."""

import shutil
import subprocess
import warnings
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from .. import _runtime
from .._files import replacing
from ..errors import InputError

KAFKA_CONNECTOR = "org.apache.flink:flink-sql-connector-kafka:5.0.0-2.2"
_ZSTD = "com.github.luben:zstd-jni:1.5.6-10"  # Flink itself has Kafka's other compressions.
_KAFKA_CLASS = "org/apache/flink/connector/kafka/source/KafkaSource.class"
_NEEDED = ("flink-dist", "flink-connector-files", "log4j-api", "log4j-core", "log4j-slf4j")


class NoConnector(InputError):
    """A job on files can do without it, and a cluster may have its own."""


def flink() -> list[Path]:
    """The jars of the extra that the job needs."""
    try:
        files = metadata.distribution("apache-flink-libraries").files or []
    except metadata.PackageNotFoundError:
        raise InputError(
            "flink needs Flink's jars: install pymoa_arknn with its extra, "
            "as in pip install '.[flink]'"
        ) from None
    return [Path(file.locate()) for file in files if file.name.startswith(_NEEDED)]


def job() -> Path:
    return _runtime.jars()[0].parent / "flink" / "arknn-flink.jar"


def libraries(included: Sequence[Path], *, kafka: bool, scratch: Path) -> list[Path]:
    """What the job needs besides Flink: our jars, the user's, and perhaps the Kafka connector."""
    has_connector = [_KAFKA_CLASS in _contents(jar) for jar in included]
    fetched = _fetch_connector(scratch / "kafka") if kafka and not any(has_connector) else []
    return [*_runtime.jars(), *(jar.resolve() for jar in included), *fetched]


def _contents(jar: Path) -> list[str]:
    try:
        with ZipFile(jar) as archive:
            return archive.namelist()
    except BadZipFile:
        raise InputError(f"{jar} is not a jar") from None


def _fetch_connector(folder: Path) -> list[Path]:
    """Maven uses the user's mirrors, and keeps what it has downloaded."""
    advice = f"get {KAFKA_CONNECTOR} and name its jar with --include"
    maven = shutil.which("mvn")
    if maven is None:
        raise NoConnector(f"Kafka needs Flink's connector: put Maven (mvn) on PATH, or {advice}")
    folder.mkdir()
    for artifact in (KAFKA_CONNECTOR, _ZSTD):
        copy = [maven, "-q", "-B", "dependency:copy", "-DoutputDirectory=."]
        done = subprocess.run([*copy, f"-Dartifact={artifact}"], cwd=folder, capture_output=True)
        if done.returncode:
            why = (done.stdout + done.stderr).decode(errors="replace").strip().partition("\n")[0]
            raise NoConnector(f"Maven could not fetch {artifact}; {advice}. It said: {why}")
    return sorted(folder.glob("*.jar"))


def write(target: Path, included: Sequence[Path], scratch: Path) -> None:
    """``flink run`` unpacks the jars in a job's lib folder, so none need be merged."""
    try:
        needed = libraries(included, kafka=True, scratch=scratch)
    except NoConnector as why:
        warnings.warn(f"the jar has no Kafka connector. {why}", stacklevel=1)
        needed = libraries(included, kafka=False, scratch=scratch)
    with replacing(target) as temporary:
        shutil.copyfile(job(), temporary)
        with ZipFile(temporary, "a", strict_timestamps=False) as archive:
            for jar in needed:
                archive.write(jar, f"lib/{jar.name}")
