"""Reading a combat table from a spreadsheet's file."""

import contextlib
import re
from functools import partial
from pathlib import Path

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.files.cells import tidy
from campaign.files.problems import gather
from campaign.files.sheets import Row, read_sheet
from campaign.rules.combat_table import MOST_EXTRA_ROWS, CombatTable, Outcome, rolls_of

DASHES = ("", "-", "\N{EN DASH}", "\N{EM DASH}")
"""How a chart says "nothing"."""
# A spreadsheet saves 2:1 as the time 2:01, or 02:01:00.
_ODDS = re.compile(r"0?([1-9]\d?) *[-:\N{EN DASH}] *0?([1-9]\d?)(?::00)?(?: *\+| or more)?", re.I)
_NAMED_DICE = {"1d6": ("d6",), "2d6": (), "1d10": ("d10",)}
_FROM_ZERO = "1d10-1"
_USUAL_RESULTS = {
    "AE": Outcome(attacker=("eliminate",)),
    "half-AE": Outcome(attacker=("halve",)),
    "ARd": Outcome(attacker=("retreat", "disrupt")),
    **dict.fromkeys(("AR", "AB2"), Outcome(attacker=("retreat",))),
    **dict.fromkeys(("-", "NE"), Outcome()),
    **dict.fromkeys(("EX", "X"), Outcome(("exchange",), ("exchange",))),
    **dict.fromkeys(("DR", "DB2"), Outcome(defender=("retreat",))),
    "DRd": Outcome(defender=("retreat", "disrupt")),
    "half-DE": Outcome(defender=("halve",)),
    "DE": Outcome(defender=("eliminate",)),
}


def read_combat_table(model: CombatTable | None, path: Path) -> CombatTable:
    """A column of rolls and one for each odds, with the results of a scenario's own table.

    Rolls headed `die` are those of that table's dice. Headed `1d6`, `2d6` or `1d10`, they are of
    those, and may go on past either end. With no table to follow, the usual results are known.
    """
    dice, by_roll = _named_rolls(path) or _plain_rolls(model, path)
    rolls, results = rolls_of(dice), model.results if model else _USUAL_RESULTS
    lowest, highest = min([rolls[0], *by_roll]), max([rolls[-1], *by_roll])
    if missing := set(range(lowest, highest + 1)) - by_roll.keys():
        raise ValueError(f"die: no row for {min(missing)}")
    lines = [by_roll[roll] for roll in sorted(by_roll)]
    columns = _columns(lines)
    places = list(columns.values())
    rows = gather(lines, lambda line: gather(places, partial(_result, results, line)))
    first, end = rolls[0] - lowest, rolls[-1] - lowest + 1
    table = CombatTable(
        provenance="published",
        columns=tuple(columns),
        dice=dice,
        below=rows[:first],
        rows=rows[first:end],
        above=rows[end:],
        results=results,
    )
    return attrs.evolve(table, dice=model.dice) if model and model.thrown == dice else table


def _named_rolls(path: Path) -> tuple[str, dict[int, Row]] | None:
    for dice, names in _NAMED_DICE.items():
        rows = None
        with contextlib.suppress(CampaignError):
            rows = read_sheet(path, {dice: names})
        if rows is not None:
            rolls = rolls_of(dice)
            by_roll = _by_roll(rows, dice, rolls[0] - MOST_EXTRA_ROWS, rolls[-1] + MOST_EXTRA_ROWS)
            from_zero = dice == "1d10" and 0 in by_roll and 10 not in by_roll
            return _FROM_ZERO if from_zero else dice, by_roll
    return None


def _plain_rolls(model: CombatTable | None, path: Path) -> tuple[str, dict[int, Row]]:
    rows = read_sheet(path, {"die": ("roll", "die roll", "dice")})
    if model:
        rolls = rolls_of(model.thrown)
        return model.thrown, _by_roll(rows, "die", rolls[0], rolls[-1])
    by_roll = _by_roll(rows, "die", -MOST_EXTRA_ROWS, MOST_EXTRA_ROWS)
    for dice in (*_NAMED_DICE, _FROM_ZERO):
        if sorted(by_roll) == list(rolls_of(dice)):
            return dice, by_roll
    raise ValueError("die: the rows do not tell which dice; head the column 1d6, 2d6 or 1d10")


def _by_roll(rows: list[Row], column: str, least: int, most: int) -> dict[int, Row]:
    by_roll: dict[int, Row] = {}
    rolls = gather(rows, lambda row: row.whole(column, least, most))
    for row, roll in zip(rows, rolls, strict=True):
        if by_roll.setdefault(roll, row) is not row:
            raise row.refuse(column, f"{roll} is given twice")
    return by_roll


def _columns(lines: list[Row]) -> dict[str, int]:
    """Where each odds is in a row, the worst first."""
    # A heading with no figure in it, such as "Notes", is not meant as odds.
    places = [n for n, (heading, _) in enumerate(lines[0].others) if re.search(r"\d", heading)]
    odds = {_odds(lines[0].others[n][0]): n for n in places}
    if not odds or len(odds) < len(places):
        raise ValueError("header: give one column for each odds")
    ordered = sorted(odds, key=lambda pair: pair[0] / pair[1])
    columns = {f"{attack}-{defence}": odds[attack, defence] for attack, defence in ordered}
    for name, place in columns.items():
        if not any(line.others[place][1] for line in lines):
            raise ValueError(f"{name}: the column is empty")
    return columns


def _result(known: dict[str, Outcome], row: Row, place: int) -> str:
    heading, cell = row.others[place]
    results = {tidy(name).casefold(): name for name in known}
    if known is _USUAL_RESULTS and not cell:
        raise row.refuse(heading, 'missing; write "-" for no effect')
    if "-" in known:
        results |= dict.fromkeys(DASHES, "-")
    if cell.casefold() not in results:
        raise row.refuse(heading, unknown("result", cell, known))
    return results[cell.casefold()]


def _odds(heading: str) -> tuple[int, int]:
    if match := _ODDS.fullmatch(heading):
        return int(match[1]), int(match[2])
    raise ValueError(
        f'header: "{heading}" is not odds such as 3-1; if a spreadsheet made it a date, type 3:1'
    )
