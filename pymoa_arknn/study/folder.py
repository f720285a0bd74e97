"""A study's folder holds one whole result, whatever fails and whoever else wants to write there."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import InputError

# Attributes of a Study, and its CSV files.
FRAMES = ("results", "runs", "labels", "curves", "settings", "drops", "recovery")

_LISTING = "cells/written.txt"
_LISTED_FOLDERS = ("tables", "figures")
_OPTIONAL_FILES = ("reproduction.md", *(f"{name}.csv" for name in FRAMES))

# The content of each file, by its path within the folder.
Files = Mapping[str, str | bytes]


@contextmanager
def claimed(out: Path) -> Iterator[None]:
    """Keeps other studies out. The system lifts the lock however this process ends."""
    from filelock import FileLock, Timeout

    (out / "cells").mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(out / "cells" / "lock", timeout=0))
        except Timeout:
            raise InputError(
                f"another study is writing to {out}; wait for it, or use another folder"
            ) from None
        yield


def publish(out: Path, files: Files) -> None:
    """Replaces the earlier result by these files, all or none. The folder must be claimed.

    All is written aside first, so a full disk changes nothing. Then every old file leaves before
    any new one arrives, so that not even a killed process leaves old figures beside new ones.
    """
    files = {**files, _LISTING: "".join(f"{name}\n" for name in sorted(files))}
    stage = out / "cells" / "staged"
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir()
    try:
        arriving = []
        for place, (name, content) in enumerate(files.items()):
            staged = stage / f"new-{place}"
            staged.write_bytes(
                content.encode(errors="replace") if isinstance(content, str) else content
            )
            (out / name).parent.mkdir(exist_ok=True)
            arriving.append((staged, out / name))
        old = [out / name for name in reversed([*files, *_earlier(out, files)])]
        leaving = [(path, stage / f"old-{n}") for n, path in enumerate(old) if path.is_file()]
        _move_all(leaving + arriving)
    except OSError as error:
        error.filename = error.filename or str(out)  # A full disk names no file.
        raise
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _earlier(out: Path, files: Files) -> list[str]:
    """What the last report wrote and this one does not. The user's own files are not listed."""
    listing = out / _LISTING
    listed = listing.read_text("utf-8").splitlines() if listing.exists() else []
    present = [f"{one}/{path.name}" for one in _LISTED_FOLDERS for path in (out / one).glob("*")]
    return sorted({*present, *_OPTIONAL_FILES} & set(listed) - set(files))


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Windows refuses to move a file that a spreadsheet has open, so each move can be undone."""
    done = []
    try:
        for source, target in moves:
            source.replace(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.replace(source)
        raise
