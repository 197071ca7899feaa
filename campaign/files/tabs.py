"""A workbook's tab, whichever program saved it."""

import bisect
from collections.abc import Iterable, Sequence

import attrs

from campaign.engine.errors import CampaignError, unknown

MOST_ROWS, MOST_COLUMNS = 100_000, 256
MOST_CELLS = 5_000_000
Line = tuple[int, list[str]]


@attrs.define
class Tab:
    """The rows that hold anything, by their numbers from 1."""

    name: str
    rows: dict[int, list[str]] = attrs.Factory(dict)
    cells: int = 0

    def count(self, cells: int) -> None:
        """Refuse a tab that is past the limit, before it is laid out."""
        self.cells += cells
        if self.cells > MOST_CELLS:
            raise CampaignError(f"{self.name}: over the limit of {MOST_CELLS:,} cells")

    def add(self, number: int, cells: list[str]) -> None:
        if any(cells[MOST_COLUMNS:]):
            raise CampaignError(f"{self.name}: over the limit of {MOST_COLUMNS} columns")
        if any(cells):
            if number > MOST_ROWS:
                raise CampaignError(f"{self.name}: over the limit of {MOST_ROWS:,} rows")
            self.rows[number] = cells[:MOST_COLUMNS]

    def fill_down(self, merges: Iterable[tuple[int, int, int]]) -> None:
        """Give each row the value of a merged cell that spans it: (column from 0, top, bottom)."""
        numbers = list(self.rows)
        for column, top, bottom in merges:
            if value := "".join(self.rows.get(top, [])[column : column + 1]):
                spanned = numbers[bisect.bisect(numbers, top) : bisect.bisect(numbers, bottom)]
                self.count(len(spanned))
                for cells in map(self.rows.__getitem__, spanned):
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = value


def chosen(tabs: Sequence[tuple[str, bool]], wanted: str) -> list[int]:
    """Of tabs' names and whether each is visible: the one wanted or, given no name, the visible."""
    if not wanted:
        return [n for n, (_, visible) in enumerate(tabs) if visible]
    names = [name for name, _ in tabs]
    if named := [n for n, name in enumerate(names) if name.strip().casefold() == wanted.casefold()]:
        return named
    raise CampaignError(unknown("tab", wanted, names))
