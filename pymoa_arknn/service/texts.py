"""The rows' text in the store, kept so that erasing a row leaves no copy of it."""

import sqlite3

SCHEMA = """
CREATE TABLE texts (slot INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE spare_slots (size INTEGER, slot INTEGER, PRIMARY KEY (size, slot)) WITHOUT ROWID;
"""

_SMALLEST_SLOT = 64


class Texts:
    """Slots that are appended and overwritten, but never deleted or resized.

    A deletion makes SQLite move other records between pages, which leaves stale copies of them in
    the file even under ``secure_delete``. A record that never moves has only one copy.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._sizes_without_spares: set[int] = set()

    def add(self, json_text: bytes) -> int:
        """Returns the slot. It is padded with spaces, which JSON ignores, to one of a few sizes."""
        step = max(_SMALLEST_SLOT, 1 << max(0, len(json_text).bit_length() - 3))
        body = json_text + b" " * (-len(json_text) % step)
        find, spare = "SELECT slot FROM spare_slots WHERE size = ? LIMIT 1", None
        if len(body) not in self._sizes_without_spares:
            spare = self._db.execute(find, (len(body),)).fetchone()
        if spare is None:
            self._sizes_without_spares.add(len(body))
            return self._db.execute("INSERT INTO texts (body) VALUES (?)", (body,)).lastrowid or 0
        self._db.execute("DELETE FROM spare_slots WHERE size = ? AND slot = ?", (len(body), *spare))
        self._db.execute("UPDATE texts SET body = ? WHERE slot = ?", (body, *spare))
        return int(spare[0])

    def erase(self, slot: int) -> None:
        self._sizes_without_spares.clear()
        self._db.execute("UPDATE texts SET body = zeroblob(length(body)) WHERE slot = ?", (slot,))
        self._db.execute(
            "INSERT INTO spare_slots SELECT length(body), slot FROM texts WHERE slot = ?", (slot,)
        )
