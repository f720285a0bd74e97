"""The SQLite file of a service: its models, the rows that wait for tags, and every lesson.

A lesson is one row with its tags, as a model learned it. A model is what its lessons make it.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from . import texts

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"ARkN", "big")
# The running accuracy is the plain mean of this many rows at first, and fades after that.
_ACCURACY_ROWS = 1000

_SCHEMA = f"""
BEGIN;
{texts.SCHEMA}
CREATE TABLE models (
    model INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, learner TEXT NOT NULL,
    columns TEXT NOT NULL, rows_learned INTEGER NOT NULL DEFAULT 0,
    rows_corrected INTEGER NOT NULL DEFAULT 0, accuracy REAL, alarms INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE waiting (
    model INTEGER, id TEXT, slot INTEGER NOT NULL, tags BLOB NOT NULL, since INTEGER NOT NULL,
    PRIMARY KEY (model, id)
) WITHOUT ROWID;
CREATE INDEX waiting_by_age ON waiting (since);
CREATE TABLE lessons (
    lesson INTEGER PRIMARY KEY, model INTEGER NOT NULL, id TEXT NOT NULL, slot INTEGER NOT NULL,
    tags BLOB NOT NULL
);
CREATE INDEX lessons_in_order ON lessons (model);
CREATE INDEX lessons_by_id ON lessons (model, id);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class ModelRecord(NamedTuple):
    number: int
    name: str
    learner: str
    columns: str
    rows_learned: int
    rows_corrected: int
    accuracy: float | None
    alarms: int


class Lesson(NamedTuple):
    number: int
    id: str
    row: bytes
    tags: bytes


class Store:
    """Rows and tags are JSON, and times are milliseconds. It serves one thread."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder / "store.sqlite"
        try:
            self._db = sqlite3.connect(path, timeout=0, isolation_level=None)
            try:
                self._open(path)
            except BaseException:
                self._db.close()
                raise
        except sqlite3.Error as error:
            if "locked" in str(error):
                raise InputError(f"another process is using the store {folder}") from None
            raise InputError(f"{path}: {error}") from None
        self._texts = texts.Texts(self._db)
        self._synchronous: bool | None = None
        # The last process may have died between erasing a row and scrubbing its traces.
        with suppress(sqlite3.OperationalError):
            self.scrub()

    def _open(self, path: Path) -> None:
        # SQLite then holds its lock until the process ends, however it ends.
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        new = not self._one("SELECT count(*) FROM sqlite_master")
        if not new and self._one("PRAGMA application_id") != _APPLICATION_ID:
            raise InputError(f"{path} is not a store of pymoa_arknn")
        if (found := self._one("PRAGMA user_version")) > FORMAT:
            raise InputError(
                f"{path} has store format {found}, and this release reads up to format {FORMAT}; "
                "upgrade pymoa_arknn"
            )
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
            "PRAGMA fullfsync = ON; PRAGMA cache_size = -32768;" + (_SCHEMA if new else "")
        )

    def _one(self, query: str, *values: object) -> int:
        return int(self._db.execute(query, values).fetchone()[0])

    def close(self) -> None:
        self._db.close()

    def begin(self, *, durable: bool) -> None:
        """Any commit outlives this process. A durable one also outlives a loss of power."""
        if durable != self._synchronous:
            self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._synchronous = durable
        self._db.execute("BEGIN")

    def commit(self) -> None:
        self._db.commit()

    def rollback(self) -> None:
        self._db.rollback()

    def scrub(self) -> None:
        """Empties the write-ahead log, which still has the pages that held erased text."""
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def model(self, name: str) -> ModelRecord | None:
        found = self._db.execute("SELECT * FROM models WHERE name = ?", (name,)).fetchone()
        return ModelRecord(*found) if found else None

    def models(self) -> list[ModelRecord]:
        return [ModelRecord(*found) for found in self._db.execute("SELECT * FROM models")]

    def model_count(self) -> int:
        return self._one("SELECT count(*) FROM models")

    def add_model(self, name: str, learner: str, columns: str) -> int:
        add = "INSERT INTO models (name, learner, columns) VALUES (?, ?, ?)"
        return self._db.execute(add, (name, learner, columns)).lastrowid or 0

    def set_alarms(self, model: int, alarms: int) -> None:
        self._db.execute("UPDATE models SET alarms = ? WHERE model = ?", (alarms, model))

    def add_waiting(self, model: int, id: str, row: bytes, predicted: bytes, now: int) -> None:
        add = "INSERT OR IGNORE INTO waiting VALUES (?, ?, ?, ?, ?)"
        waiting = (model, id, self._texts.add(row), predicted, now)
        if not self._db.execute(add, waiting).rowcount:
            self._erase("waiting", model, id)
            self._db.execute(add, waiting)

    def waiting(self, model: int, id: str, since: int) -> tuple[bytes, bytes] | None:
        """The row that was predicted under an id, no earlier than ``since``, and its answer."""
        found: tuple[bytes, bytes] | None = self._db.execute(
            "SELECT body, tags FROM waiting JOIN texts USING (slot)"
            " WHERE model = ? AND id = ? AND since >= ?",
            (model, id, since),
        ).fetchone()
        return found

    def expire(self, before: int, most: int) -> int:
        """Erases rows that have waited too long, and returns how many."""
        find = "SELECT model, id FROM waiting WHERE since < ? LIMIT ?"
        expired = self._db.execute(find, (before, most)).fetchall()
        return sum(self._erase("waiting", model, id) for model, id in expired)

    def add_lesson(self, model: int, id: str, row: bytes, tags: bytes) -> int:
        """Returns the lesson's number. The row no longer waits."""
        self._erase("waiting", model, id)
        self._db.execute(
            "UPDATE models SET rows_learned = rows_learned + 1 WHERE model = ?1"
            " AND NOT EXISTS (SELECT 1 FROM lessons WHERE model = ?1 AND id = ?2)",
            (model, id),
        )
        add = "INSERT INTO lessons (model, id, slot, tags) VALUES (?, ?, ?, ?)"
        return self._db.execute(add, (model, id, self._texts.add(row), tags)).lastrowid or 0

    def add_score(self, model: int, score: float) -> None:
        self._db.execute(
            "UPDATE models SET rows_corrected = rows_corrected + 1, accuracy = ifnull(accuracy, 0)"
            " + (? - ifnull(accuracy, 0)) / min(rows_corrected + 1, ?) WHERE model = ?",
            (score, _ACCURACY_ROWS, model),
        )

    def last_lesson(self, model: int, id: str) -> tuple[bytes, bytes] | None:
        """The row that was last learned under an id, and its tags."""
        found: tuple[bytes, bytes] | None = self._db.execute(
            "SELECT body, tags FROM lessons INDEXED BY lessons_by_id JOIN texts USING (slot)"
            " WHERE model = ? AND id = ? ORDER BY lesson DESC LIMIT 1",
            (model, id),
        ).fetchone()
        return found

    def has_lesson(self, model: int, number: int) -> bool:
        find = "SELECT count(*) FROM lessons WHERE lesson = ? AND model = ?"
        return self._one(find, number, model) > 0

    def lessons(self, model: int, after: int, most: int) -> list[Lesson]:
        found = self._db.execute(
            "SELECT lesson, id, body, tags FROM lessons JOIN texts USING (slot)"
            " WHERE model = ? AND lesson > ? ORDER BY lesson LIMIT ?",
            (model, after, most),
        )
        return [Lesson(*lesson) for lesson in found]

    def forget(self, model: int, id: str) -> None:
        self._erase("waiting", model, id)
        if self._erase("lessons", model, id):
            count = "UPDATE models SET rows_learned = rows_learned - 1 WHERE model = ?"
            self._db.execute(count, (model,))

    def _erase(self, table: str, model: int, id: str) -> int:
        rows = f"FROM {table} WHERE model = ? AND id = ?"
        slots = self._db.execute(f"SELECT slot {rows}", (model, id)).fetchall()
        for (slot,) in slots:
            self._texts.erase(slot)
        if slots:
            self._db.execute(f"DELETE {rows}", (model, id))
        return len(slots)
