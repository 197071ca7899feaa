"""A batch on disk: its rows as CSV or Parquet, and its plan as JSON in the same file.

Parquet keeps the plan in its metadata. CSV keeps it in the first row of one more column, so that
any reader takes the file. The plan does not count the runs, so adding rows leaves it true.
"""

import io
import json
import os
from typing import Any

import polars as pl

from campaign.study.output import Output
from campaign.study.plan import PYTHON, Plan

PLAN = "campaign_plan"
"""The name of the CSV column, and the key in Parquet's metadata."""


class Store:
    """The file for one batch. It may already hold that batch's first runs, but nothing else."""

    def __init__(self, name: str | os.PathLike[str], plan: Plan, runs: int) -> None:
        self._output, self._plan = Output(name, (".csv", ".parquet")), plan
        self._stored_rows(runs)

    def write(self, frame: pl.DataFrame) -> None:
        stored = self._stored_rows(frame.height)
        if stored is not None and not stored.equals(frame.head(stored.height)):
            raise self._output.kept("it holds rows that differ from this batch's")
        plan = json.dumps(self._plan.to_dict())
        with self._output.replace() as file:
            if self._output.suffix == ".csv":
                first_row = pl.when(pl.col("run") == 0).then(pl.lit(plan))
                frame.with_columns(first_row.alias(PLAN)).write_csv(file)
            else:
                # Polars reports a full disk as an error of its own, unless Python does the writing.
                frame.write_parquet(buffer := io.BytesIO(), metadata={PLAN: plan})
                file.write(buffer.getbuffer())

    def _stored_rows(self, runs: int) -> pl.DataFrame | None:
        """The rows in the file, or a refusal if a batch of so many runs would not repeat them."""
        if not self._output.occupied:
            return None
        try:
            plan, rows = self._read()
        except (pl.exceptions.PolarsError, LookupError, TypeError, ValueError):
            raise self._output.kept("it exists, and does not hold a batch") from None
        if reason := self._difference(plan, rows, runs):
            raise self._output.kept(reason)
        return rows

    def _read(self) -> tuple[dict[str, Any], pl.DataFrame]:
        content = self._output.path.read_bytes()
        if self._output.suffix == ".csv":
            rows = pl.read_csv(content)
            plan = rows.drop_in_place(PLAN)[0]
        else:
            plan = pl.read_parquet_metadata(content)[PLAN]
            rows = pl.read_parquet(content)
        return dict(json.loads(plan)), rows

    def _difference(self, stored: dict[str, Any], rows: pl.DataFrame, runs: int) -> str | None:
        ours = self._plan.to_dict()
        del ours["source"]  # A scenario that has only been moved has the same digest.
        if reason := _first_difference(stored, ours):
            return f"it holds another batch ({reason})"
        if any(name.startswith(PYTHON) for name in ours["policies"].values()):
            return "it holds a batch played by a Python policy, which may have changed since"
        if rows.columns != ["run", "winner", *self._plan.scenario.measures]:
            return "it holds this batch with other columns"
        if rows.height > runs:
            return f"it holds {rows.height:,} runs of this batch, which is more than {runs:,}"
        return None


def _first_difference(stored: dict[str, Any], ours: dict[str, Any]) -> str | None:
    for key, value in ours.items():
        theirs = stored.get(key)
        if isinstance(value, dict) and isinstance(theirs, dict):
            if reason := _first_difference(theirs, value):
                return reason
        elif theirs != value:
            return f"{key} is {theirs} there and {value} here"
    return None
