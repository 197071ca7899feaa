"""Reading an owner's own European charts, in place of our reconstructions."""

from pathlib import Path

import attrs

from campaign.files.charts import DASHES
from campaign.files.sheets import Row, read_sheet
from campaign.games.origins.spec import MOST_FACTORS, Allocations, Board, Objectives, Spec

_OTHER_NAMES = {
    "us": ("u.s.", "usa", "u.s.a.", "united states"),
    "france": ("fr.",),
    "britain": ("br.", "uk", "great britain"),
    "russia": ("ussr", "u.s.s.r."),
    "germany": ("ger.",),
}


def _read(path: Path, board: Board, column: str, *other_names: str) -> list[Row]:
    """The rows of a chart with one column of labels and one for each power, without its total."""
    powers = {power: _OTHER_NAMES.get(power, ()) for power in board.homes}
    rows = read_sheet(path, {column: other_names, **powers})
    return [row for row in rows if row.cells[column].casefold() not in ("total", "totals")]


def read_allocations(board: Board, path: Path) -> Allocations:
    """A row for each year in any order. Only the order of the years counts, so turns will do."""
    by_year: dict[int, tuple[int, ...]] = {}
    for row in _read(path, board, "year", "turn"):
        year = row.whole("year", 0, 9999)
        if year in by_year:
            raise row.refuse("year", f"{year} is given twice")
        by_year[year] = tuple(row.whole(power, 0, MOST_FACTORS) for power in board.homes)
    years = sorted(by_year)
    if len(years) != len(board.years) or years[-1] - years[0] >= len(years):
        found = f"{len(years)} from {years[0]} to {years[-1]}" if years else "none"
        raise ValueError(f"year: give {len(board.years)} years in a row; found {found}")
    return Allocations(provenance="published", rows=tuple(map(by_year.__getitem__, years)))


def _plain(cell: str) -> str:
    return "-" if cell in DASHES else cell.upper()


def read_objectives(spec: Spec, path: Path) -> Objectives:
    """A row for each area in any order, the homes among them. A footnote is no area."""
    board = spec.europe
    known = {name.casefold(): name for name in board.objectives.areas}
    for power, home in board.homes.items():
        known |= dict.fromkeys((power, *_OTHER_NAMES.get(power, ())), home)
    areas: dict[str, tuple[str, ...]] = {}
    for row in _read(path, board, "area", "objective", "country"):
        typed = " ".join(row.cells["area"].split())
        if typed.casefold() not in known and not any(row.cells[power] for power in board.homes):
            continue
        name = known.setdefault(typed.casefold(), typed)
        if name in areas or not name:
            raise row.refuse("area", f"{name} is given twice" if name else "missing")
        for power in board.homes:
            try:
                board.check_objective(name, power, row.cells[power])
            except ValueError as error:
                raise row.refuse(power, str(error)) from None
        areas[name] = tuple(_plain(row.cells[power]) for power in board.homes)
    for power, home in board.homes.items():
        if home not in areas:
            raise ValueError(f'area: no row for "{home}", the home of {power}')
    objectives = Objectives(provenance="published", areas=dict(sorted(areas.items())))
    # The scenario's own checks refuse too many areas, or one that is on the other board.
    return attrs.evolve(spec, europe=attrs.evolve(board, objectives=objectives)).europe.objectives
