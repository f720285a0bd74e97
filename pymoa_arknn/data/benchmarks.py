"""The benchmark sets by name: from the user's data folder, or downloaded once to a cache."""

import csv
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .._files import replacing
from ..errors import InputError

FOLDER_VARIABLE = "PYMOA_ARKNN_DATA"
CACHE_VARIABLE = "PYMOA_ARKNN_CACHE"
MIRROR_VARIABLE = "PYMOA_ARKNN_MIRROR"

_GITHUB = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30


class Origin(NamedTuple):
    """A set's published file, at the commit whose row order the documented results have."""

    name: str
    labels: str
    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def file_name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        host = os.environ.get(MIRROR_VARIABLE) or _GITHUB
        return f"{host.rstrip('/')}/{self.repository}/{self.commit}/{self.path}"


class Located(NamedTuple):
    """What to pass to ``open_stream``. The labels are None if the file itself gives them."""

    path: Path
    labels: str | None


@cache
def origins() -> dict[str, Origin]:
    """The sets that can be downloaded, by their names in lower case."""
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as table:
        return {row["name"].lower(): Origin(**row) for row in csv.DictReader(table, delimiter="\t")}


def is_known(name: str) -> bool:
    return name.lower() in origins()


def locate(name: str, folder: str | os.PathLike[str] | None = None) -> Located:
    """Find a set, in any letter case, and download it if need be.

    The data folders are ``folder`` or else those in PYMOA_ARKNN_DATA, of which the first counts
    most. They may hold any set as NAME.arff or NAME.csv, plain or gzipped, and a known set also as
    the file that would be downloaded.
    """
    folders = [folder] if folder else os.environ.get(FOLDER_VARIABLE, "").split(os.pathsep)
    origin = origins().get(name.lower())
    for place in map(Path, filter(None, folders)):
        if origin and not place.is_dir():
            raise InputError(f"the data folder {place} does not exist")
        if found := _within(place, name, origin):
            return found
    if origin is None:
        raise InputError(_not_found(name))
    return Located(_unpacked(_download(origin), origin), origin.labels)


def _within(folder: Path, name: str, origin: Origin | None) -> Located | None:
    files = {file.name.lower(): file for file in folder.glob("*.*")}
    published = files.get(origin.file_name.lower()) if origin else None
    if origin and published and _checksum(published) == origin.sha256:
        return Located(_unpacked(published, origin), origin.labels)
    for suffix in (".arff", ".arff.gz", ".csv", ".csv.gz"):
        if file := files.get(name.lower() + suffix):
            # A table cannot say where its labels are, so a known set's are as published.
            is_known_table = origin and origin.path.endswith(".csv") and suffix.startswith(".csv")
            return Located(file, origin.labels if origin and is_known_table else None)
    return None


def _not_found(name: str) -> str:
    import difflib

    if "." in name or "/" in name or os.sep in name:
        return f"{name}: no such file"
    alike = [origins()[key].name for key in difflib.get_close_matches(name.lower(), origins(), 1)]
    hint = f"Did you mean {alike[0]}?" if alike else "The sets are listed in docs/data.md."
    return f"{name}: no such file, benchmark set or MOA stream. {hint}"


def _checksum(file: Path) -> str:
    import hashlib

    return hashlib.sha256(file.read_bytes()).hexdigest()


def _cache() -> Path:
    import pooch

    return Path(os.environ.get(CACHE_VARIABLE) or pooch.os_cache("pymoa_arknn"))


def _download(origin: Origin) -> Path:
    import pooch

    try:
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
        pooch.get_logger().setLevel("WARNING")
        return Path(
            pooch.retrieve(origin.url, origin.sha256, origin.file_name, _cache(), None, downloader)
        )
    except ValueError:
        cause = "what arrived does not have the expected checksum"
    except OSError as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"HTTP {status}" if status else error.strerror or "there is no connection"
    raise InputError(
        f"cannot download {origin.name} ({cause}). Get {origin.url} and save it as "
        f"{_cache() / origin.file_name}, or in a folder that you name in {FOLDER_VARIABLE}."
    )


def _unpacked(file: Path, origin: Origin) -> Path:
    """Java reads gzip, but not bzip2."""
    if file.suffix != ".bz2":
        return file
    import bz2

    plain = _cache() / origin.sha256 / file.stem
    if not plain.exists():
        plain.parent.mkdir(parents=True, exist_ok=True)
        with replacing(plain) as temporary:
            temporary.write_bytes(bz2.decompress(file.read_bytes()))
    return plain
