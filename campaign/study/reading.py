"""Reading stored runs back: from a finished file, from its journal, or from both."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import cattrs
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.study import journal
from campaign.study.header import FORMAT, Header, UnusableError
from campaign.study.results import Batch, winners
from campaign.study.table import MOST_RUNS, Chunk, Table

SUFFIXES = (".csv", ".parquet")
type Receive = Callable[[Header, int], Table]
"""Told what a file holds and how many runs it was to have, it gives the table to put them in."""
_EDITED = "it holds a batch whose rows have been changed"
_converter = cattrs.Converter()
_converter.register_structure_hook(str | int, lambda value, _: value)


def read_batch(path: str | os.PathLike[str]) -> Batch:
    """The batch that `out=path` stored, as far as it has been played. It needs no other file."""
    if not isinstance(path, str | os.PathLike):
        raise CampaignError(f"expected the name of a .csv or .parquet file, not {path!r}")
    name = os.fspath(path).removesuffix(journal.SUFFIX)
    file = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 (as in Output)
    suffix, partial = Path(name).suffix.lower(), journal.beside(file)
    if suffix not in SUFFIXES:
        raise CampaignError(f"{name}: a batch is stored as {' or '.join(SUFFIXES)}")
    gathered = _Gathered()
    try:
        if not partial.exists() or (file.exists() and file.stat().st_size):
            with explained(lambda reason: CampaignError(f"{name}: {reason}")):
                read_file(file, suffix, gathered.receive)
        if partial.exists():
            refusal = explained(lambda reason: CampaignError(f"{name}{journal.SUFFIX}: {reason}"))
            with refusal, partial.open("rb") as lines:
                read_journal(journal.read_records(lines), gathered.receive)
    except OSError as error:
        raise CampaignError(f"{name}: cannot read: {error.strerror or error}") from None
    if gathered.batch is None or not gathered.batch.ended:
        raise CampaignError(f"{name}: no run has ended yet")
    return gathered.batch


class _Gathered:
    """A batch that grows to the most runs that were ever asked of it."""

    batch: Batch | None = None

    def receive(self, header: Header, runs: int) -> Table:
        earlier = self.batch
        if earlier:
            earlier.header.check(header)
        if earlier and runs <= earlier.runs:
            return earlier.table
        self.batch = Batch(header, Table(runs, len(header.measures)))
        if earlier:
            self.batch.table.absorb(earlier.table)
        return self.batch.table


def read_file(path: Path, suffix: str, receive: Receive) -> None:
    """Put a finished file's rows in an empty table."""
    from campaign.study import formats

    with contextlib.closing(formats.read(path, suffix)) as parts:
        about = next(parts)
        header, runs = _heading(about)
        table, rows = receive(header, runs), 0
        for block in parts:
            if block.columns != ["run", "winner", *header.measures]:
                raise UnusableError("it holds a batch whose columns have been changed")
            numbers = block.drop("winner").cast(float, strict=False).fill_null(-1).to_numpy()
            chunk = Chunk.of(numbers, table.width, {})
            if block["winner"].to_list() != winners(header, chunk).tolist():
                raise UnusableError(_EDITED)
            rows += len(chunk)
            _put(table, chunk)
    if rows != table.count or table.checksum() != about["checksum"]:
        raise UnusableError(_EDITED)
    _put(table, journal.to_chunk({"rows": [], "errors": about["failures"]}, table.width))


def read_journal(records: Iterable[dict[str, Any]], receive: Receive) -> None:
    tables = []
    for record in records:
        if "format" in record:
            tables.append(receive(*_heading(record)))
        else:
            _put(tables[-1], journal.to_chunk(record, tables[-1].width))


@contextlib.contextmanager
def explained(refusal: Callable[[str], CampaignError]) -> Iterator[None]:
    """Turn whatever is wrong with a stored batch into a refusal."""
    try:
        yield
    except UnusableError as error:
        raise refusal(str(error)) from None
    except (ValueError, LookupError, TypeError, OverflowError, cattrs.BaseValidationError) as error:
        raise refusal("it does not hold a batch, or is damaged") from error


def _heading(about: dict[str, Any]) -> tuple[Header, int]:
    if about["format"] != FORMAT:
        raise UnusableError(
            f"it has format {about['format']}, and this version reads format {FORMAT}"
        )
    if about["runs"] not in range(1, MOST_RUNS + 1):
        raise UnusableError(f"it claims {about['runs']!r} runs")
    return _converter.structure(about, Header), about["runs"]


def _put(table: Table, chunk: Chunk) -> None:
    runs = np.append(chunk.runs, np.fromiter(chunk.errors, int))
    if (runs < 0).any():
        raise UnusableError(_EDITED)
    if (runs >= table.runs).any():
        raise UnusableError(f"it holds run {runs.max():,}, which is beyond {table.runs:,} runs")
    table.put(chunk)
