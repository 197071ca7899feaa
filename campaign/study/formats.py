"""A finished batch as CSV or Parquet, read and written a block at a time.

Parquet keeps the batch's description in its metadata. CSV keeps it in the first row of one more
column, so that any reader takes the file.
"""

import io
import itertools
import json
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl
from polars.io.plugins import register_io_source

from campaign.study.header import UnusableError
from campaign.study.table import BLOCK

KEY = "campaign_plan"
"""The name of the CSV column, and the key in Parquet's metadata."""


def write(file: BinaryIO, suffix: str, about: dict[str, Any], rows: Iterator[pl.DataFrame]) -> None:
    writer = _write_csv if suffix == ".csv" else _write_parquet
    writer(file, json.dumps(about), (block for block in rows if block.height))


def read(path: Path, suffix: str) -> Generator[Any]:
    """The description, and then the rows in blocks. What is no batch raises `ValueError`."""
    with path.open("rb") as file:
        try:
            yield from _read_csv(file) if suffix == ".csv" else _read_parquet(file)
        except pl.exceptions.PolarsError as error:
            raise ValueError from error


def _write_csv(file: BinaryIO, about: str, blocks: Iterable[pl.DataFrame]) -> None:
    for index, block in enumerate(blocks):
        cell = pl.when(pl.int_range(pl.len()) + index == 0).then(pl.lit(about)).alias(KEY)
        file.write(block.with_columns(cell).write_csv(include_header=not index).encode())


def _write_parquet(file: BinaryIO, about: str, blocks: Iterator[pl.DataFrame]) -> None:
    first = next(blocks)
    source = register_io_source(lambda *_: itertools.chain([first], blocks), schema=first.schema)
    sink: Any = _Sink(file.write)
    try:
        source.sink_parquet(sink, metadata={KEY: about}, row_group_size=BLOCK)
    except pl.exceptions.PolarsError as error:
        raise sink.error or error from None


class _Sink(io.RawIOBase):
    """Keeps the error of a full disk, which Polars replaces with one of its own."""

    def __init__(self, write: Callable[[Any], int]) -> None:
        self._write = write
        self.error: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            return self._write(data)
        except OSError as error:
            self.error = error
            raise


def _read_parquet(file: BinaryIO) -> Iterator[Any]:
    yield _description([pl.read_parquet_metadata(file).get(KEY)])
    file.seek(0)
    rows = pl.scan_parquet(file)
    for start in range(0, rows.select(pl.len()).collect().item(), BLOCK):
        yield rows.slice(start, BLOCK).collect()


def _read_csv(file: BinaryIO) -> Iterator[Any]:
    # A spreadsheet may have sorted the rows, so the description can be in any of them.
    cells = (cell for block in _csv_blocks(file) for cell in block[KEY].drop_nulls())
    yield _description(cells)
    yield from (block.drop(KEY) for block in _csv_blocks(file))


def _csv_blocks(file: BinaryIO) -> Iterator[pl.DataFrame]:
    file.seek(0)
    heading = file.readline().rstrip()
    before, found, _ = heading.partition(KEY.encode())
    if not found or not (separator := before.rstrip(b'"')[-1:]):
        raise UnusableError(f"it does not hold a batch: it has no column {KEY}, or is not UTF-8")
    while lines := list(itertools.islice(file, BLOCK)):
        text = b"".join([heading, b"\n", *lines])
        block = pl.read_csv(text, separator=separator.decode(), infer_schema=False)
        yield block.filter(pl.any_horizontal(pl.all().is_not_null()))


def _description(cells: Iterable[str | None]) -> Any:
    text = next(filter(None, cells), None)
    if text is None:
        raise UnusableError(f"it does not hold a batch: it has no {KEY}")
    return json.loads(text)
