"""Finished cells on disk, so that no work is done twice.

The cache is only ever a shortcut: if it is damaged, full, locked or read-only, work is done again.
"""

from __future__ import annotations

import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from ..prediction import Prediction

MEGABYTE = 1_000_000
_SCHEMA = """
PRAGMA synchronous = OFF;
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS cells (
    key BLOB PRIMARY KEY, used REAL, width INTEGER, checksum INTEGER, numbers BLOB
);
CREATE INDEX IF NOT EXISTS by_use ON cells (used);
"""
_DROP_OLDEST = """
DELETE FROM cells WHERE rowid IN (
    SELECT rowid FROM cells ORDER BY used LIMIT (SELECT count(*) / 10 + 1 FROM cells)
)
"""


class Cache:
    """Predictions by key, in one SQLite file that several programs may share.

    Past `megabytes`, the cells that were used longest ago are dropped.
    """

    def __init__(self, folder: str | os.PathLike[str], megabytes: float = 500) -> None:
        self.path = Path(folder, "cells.sqlite")
        self._limit = megabytes * MEGABYTE

    @property
    def size(self) -> int:
        """The bytes on disk."""
        with suppress(OSError):
            return self.path.stat().st_size
        return 0

    def clear(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def get(self, keys: Iterable[bytes]) -> dict[bytes, Prediction]:
        """Return those of the cells that are kept and whole."""
        found = {}
        with suppress(sqlite3.Error, OSError), self._transaction() as database:
            query = "SELECT width, checksum, CAST(numbers AS BLOB) FROM cells WHERE key = ?"
            for key in keys:
                for width, checksum, numbers in database.execute(query, (key,)).fetchall():
                    if checksum == _checksum(key, width, numbers or b""):
                        found[key] = _decoded(width, numbers)
            uses = [(time.time(), key) for key in found]
            database.executemany("UPDATE cells SET used = ? WHERE key = ?", uses)
        return found

    def put(self, cells: Mapping[bytes, Prediction]) -> None:
        """Keep the cells, as far as the disk allows."""
        rows = [
            (key, time.time(), width, _checksum(key, width, numbers), numbers)
            for key, prediction in cells.items()
            for width, numbers in [_encoded(prediction)]
        ]
        with suppress(sqlite3.Error, OSError), self._transaction() as database:
            database.executemany("INSERT OR REPLACE INTO cells VALUES (?, ?, ?, ?, ?)", rows)
            database.commit()
            while self.size > self._limit and database.execute(_DROP_OLDEST).rowcount:
                database.commit()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=2)) as database, database:
                database.executescript(_SCHEMA)
                yield database
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # Damaged, not busy or full.
                self.clear()
            raise


def _checksum(key: bytes, width: int, numbers: bytes) -> int:
    return zlib.crc32(numbers, zlib.crc32(key + str(width).encode()))


def _encoded(prediction: Prediction) -> tuple[int, bytes]:
    parts = (prediction.values, prediction.probabilities)
    table = np.column_stack([part for part in parts if part is not None]).astype("<f8")
    return table.shape[1], table.tobytes()


def _decoded(width: int, numbers: bytes) -> Prediction:
    table = np.frombuffer(numbers, "<f8").reshape(-1, width)
    return Prediction(table[:, 0].copy(), table[:, 1:].copy() if width > 1 else None)
