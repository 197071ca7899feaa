"""The `supply` option of a game with ships, and the scripts of their fates that it can read."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from campaign.engine.errors import unknown
from campaign.engine.models import Model
from campaign.files.sheets import read_sheet
from campaign.rules.ships import Convoys, NoShips, Period, ShipTable, risks_by_turn

_RISKS = {"arrived": 0.0, "sunk": 1.0}


def ship_option(tables: Mapping[str, Sequence[Period]], first_turn: int, turns: int) -> Model:
    """The scenario's tables, the first by default; `guaranteed`; `convoys`; `none`; or a script."""
    risks = {name: risks_by_turn(periods, turns) for name, periods in tables.items()}
    default = next(iter(risks))
    risks.setdefault("guaranteed", risks_by_turn((), turns))
    named = {
        name: ShipTable(name, chances, name != default and _is_record(chances))
        for name, chances in risks.items()
    }
    read = partial(read_script, risks[default], first_turn)
    return Model(
        (Convoys, NoShips), default, "How supply ships fare", ("sail",), read, named, is_chance=True
    )


def read_script(usual: Sequence[float], first_turn: int, path: Path) -> ShipTable:
    """A table of turns and outcomes. A turn that it leaves out has its usual risk."""
    given: dict[int, float] = {}
    for row in read_sheet(path, {"turn": (), "outcome": ("fate", "result")}):
        turn, outcome = row.whole("turn", first_turn, len(usual) - 1), row.cells["outcome"]
        if outcome.casefold() not in _RISKS:
            raise row.refuse("outcome", unknown("outcome", outcome, _RISKS))
        if given.setdefault(turn, _RISKS[outcome.casefold()]) != _RISKS[outcome.casefold()]:
            raise row.refuse("turn", f"{turn} already has the other outcome")
    return ShipTable(
        str(path), tuple(given.get(turn, risk) for turn, risk in enumerate(usual)), True
    )


def _is_record(risks: Sequence[float]) -> bool:
    """Whether a table tells of particular ships, some sunk for certain and some not."""
    return any(pair == (1, 0) for pair in pairwise(risks))
