"""A batch's measures by run number, in memory or in a scratch file."""

import hashlib
import io
import itertools
import sys
import threading
import weakref
from collections.abc import Iterator
from typing import IO, Any, Self

import attrs
import numpy as np

from campaign.engine.records import Array

BLOCK = 10_000
"""How many rows are handled at a time."""
MOST_RUNS = 10_000_000
_CELL = np.dtype("<f8")
"""It holds any count exactly."""


@attrs.frozen
class Chunk:
    """The results of some runs."""

    runs: Array
    """The numbers of the runs that ended."""
    measures: Array
    """A row for each of those, and a column for each of the scenario's measures."""
    errors: dict[int, str] = attrs.Factory(dict)
    """What each of the other runs raised."""
    seconds: float = 0.0

    @classmethod
    def of(cls, rows: Any, width: int, errors: dict[int, str], seconds: float = 0.0) -> Self:
        """From rows that each hold a run's number and then its measures."""
        numbers = np.asarray(rows, _CELL).reshape(len(rows), 1 + width) + 0.0  # No negative zeros.
        return cls(numbers[:, 0].astype(np.int64), numbers[:, 1:], errors, seconds)

    @property
    def rows(self) -> Array:
        return np.column_stack([self.runs, self.measures])

    def __len__(self) -> int:
        return len(self.runs) + len(self.errors)


class Table:
    """Every run has its place, column by column, so chunks may come in any order."""

    def __init__(self, runs: int, width: int, file: IO[bytes] | None = None) -> None:
        self.runs, self.width = runs, width
        self.ended = np.zeros(runs, bool)
        self.errors: dict[int, str] = {}
        self._file, self._lock = file or io.BytesIO(), threading.Lock()
        weakref.finalize(self, self._file.close)

    @property
    def count(self) -> int:
        """How many runs have ended."""
        return int(np.count_nonzero(self.ended))

    def put(self, chunk: Chunk) -> None:
        order = np.argsort(chunk.runs)
        runs, columns = chunk.runs[order], chunk.measures[order].T.astype(_CELL)
        for rows in _stretches(runs):
            for index, column in enumerate(columns):
                self._seek(index, runs[rows.start])
                write_all(self._file, column[rows].tobytes())
        self.ended[runs] = True
        for run in self.errors.keys() & runs.tolist():
            del self.errors[run]
        self._add_errors(chunk.errors)

    def column(self, index: int, start: int = 0, stop: int | None = None) -> Array:
        """One measure of the runs that ended."""
        ended = self.ended[start:stop]
        values: Any = np.zeros(len(ended), _CELL)
        with self._lock:
            self._seek(index, start)
            self._file.readinto(values)  # type: ignore[attr-defined]
        kept: Array = values if ended.all() else values[ended]
        return kept

    def chunk(self, start: int, stop: int) -> Chunk:
        """The runs between two numbers that ended."""
        columns = [self.column(index, start, stop) for index in range(self.width)]
        return Chunk(start + np.flatnonzero(self.ended[start:stop]), np.column_stack(columns))

    def chunks(self) -> Iterator[Chunk]:
        """All the runs that ended, in order, a block at a time."""
        return (self.chunk(start, start + BLOCK) for start in range(0, self.runs, BLOCK))

    def unplayed(self) -> list[range]:
        """The runs that have neither ended nor failed."""
        played = np.concatenate([[True], self.ended, [True]])
        played[1 + np.fromiter(self.errors, int)] = True
        edges = np.flatnonzero(played[1:] != played[:-1]).tolist()
        return list(map(range, edges[::2], edges[1::2], strict=True))

    def checksum(self) -> str:
        digest = hashlib.sha256()
        for chunk in self.chunks():
            digest.update(chunk.rows.astype(_CELL).tobytes())
        return digest.hexdigest()[:16]

    def absorb(self, other: Table) -> None:
        """Take in a table that is no longer than this one."""
        for chunk in other.chunks():
            self.put(chunk)
        self._add_errors(other.errors)

    def _add_errors(self, errors: dict[int, str]) -> None:
        self.errors |= {run: sys.intern(it) for run, it in errors.items() if not self.ended[run]}

    def _seek(self, column: int, run: int) -> None:
        self._file.seek((column * self.runs + int(run)) * _CELL.itemsize)

    def __reduce__(self) -> tuple[Any, ...]:
        whole = attrs.evolve(self.chunk(0, self.runs), errors=self.errors)
        return Table, (self.runs, self.width), whole

    def __setstate__(self, whole: Chunk) -> None:
        self.put(whole)


def write_all(file: IO[bytes], data: bytes) -> None:
    """Write to a file with no buffer, which may take only a part as its disk fills up."""
    while data:
        data = data[file.write(data) :]


def _stretches(runs: Array) -> Iterator[slice]:
    """The slices of sorted run numbers within which none is skipped."""
    starts = np.flatnonzero(np.diff(runs, prepend=-2) != 1).tolist()
    return itertools.starmap(slice, itertools.pairwise([*starts, len(runs)]))
