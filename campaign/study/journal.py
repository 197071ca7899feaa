"""The file beside `out` that takes each chunk as it finishes, and that one batch at a time holds.

It has a JSON object a line: a header whenever the batch starts or goes on, and then its chunks.
A line that was cut short does not parse, so it is skipped and its runs are played again.
"""

import contextlib
import io
import json
import os
import re
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import portalocker

from campaign.study.header import UnusableError
from campaign.study.table import Chunk, write_all

SUFFIX = ".partial"
_START = re.compile(rb'\Z|\n(\Z|\n\{|\{"format": |\{[^\n]{0,9}(\n|\Z))')
"""How a journal begins, even if its first line was cut short."""
_held: weakref.WeakSet[io.FileIO] = weakref.WeakSet()


class Journal:
    """An open journal. Opening one that another batch holds raises `BlockingIOError`."""

    def __init__(self, path: Path) -> None:
        self.path, self._file = path, _hold(path)

    def records(self) -> Iterator[dict[str, Any]]:
        with open(self._file.fileno(), "rb", closefd=False) as file:
            yield from read_records(file)

    def add(self, record: dict[str, Any]) -> None:
        write_all(self._file, f"\n{json.dumps(record)}".encode())

    def close(self, *, remove: bool) -> None:
        if os.name == "nt":  # Windows cannot remove an open file.
            self._file.close()
        with self._file:
            if remove:
                self.path.unlink(missing_ok=True)


def beside(path: Path) -> Path:
    return path.with_name(path.name + SUFFIX)


def read_records(file: BinaryIO) -> Iterator[dict[str, Any]]:
    file.seek(0)
    if not _START.match(file.read(20)):
        raise UnusableError("it does not hold a batch")
    file.seek(0)
    for line in file:
        with contextlib.suppress(ValueError):
            yield json.loads(line)


def to_record(chunk: Chunk) -> dict[str, Any]:
    return {"rows": chunk.rows.tolist(), "errors": chunk.errors}


def to_chunk(record: dict[str, Any], width: int) -> Chunk:
    errors = {int(run): str(error) for run, error in record["errors"].items()}
    return Chunk.of(record["rows"], width, errors)


def _hold(path: Path) -> io.FileIO:
    """Open and lock the file. The system frees the lock however the process ends."""
    while True:
        with contextlib.ExitStack() as stack:
            file = stack.enter_context(io.FileIO(path, "a+"))
            try:
                portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
            except portalocker.AlreadyLocked:
                raise BlockingIOError(None, "another batch is writing it now") from None
            except portalocker.LockException:
                raise OSError(None, "its file system has no locks") from None
            # The batch that held it last may have removed it in between.
            if path.exists() and os.path.samestat(os.fstat(file.fileno()), path.stat()):
                stack.pop_all()
                _held.add(file)
                return file


def _let_go() -> None:
    """A forked worker would otherwise keep the lock after its parent was killed."""
    for file in _held:
        file.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go)
