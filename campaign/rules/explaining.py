"""Explaining a line of supply and an attack, from the very searches and tables that play uses."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from campaign.engine.codes import Names
from campaign.engine.errors import CampaignError
from campaign.engine.explanations import Odds, SupplyLine
from campaign.rules.arithmetic import TOO_WEAK, leftover_edge
from campaign.rules.chances import plain_table, result_chances
from campaign.rules.pieces import Pile

_OBSTACLES = ("zones", "troops", "counters")


def way_back(position: Any, start: int) -> list[int]:
    """The hexes back to a seed of the last search, in which each cost 1. Empty if not reached."""
    hexes, links = position.array("hexes"), position.array("links")
    reached = hexes["search"] == position.array("search")["number"]
    path = [start] if reached[start] else []
    while path and (here := hexes[path[-1]])["spent"]:
        sides = links[here["first_link"] : here["end_link"]]
        near, going = sides["to"], position.array("going")
        leads = (
            reached[near] & ~hexes["stopped"][near] & (hexes["spent"][near] == here["spent"] - 1)
        )
        leads &= ~(hexes["water"][near] & here["water"])
        leads &= (sides["road"] >= going["least_road"]) | (going["off_road"] > 0)
        path.append(int(near[leads][0]))
    return path


def explain_supply(
    names: Names, line: Callable[[Any, int, int], list[int]], position: Any, number: int
) -> SupplyLine:
    """`line` traces a side's supply and gives a hex's path.

    To find what cuts a line, the enemy is lifted from the board, and put back a path at a time.
    """
    unit, hexes, labels = (
        position.array("units")[number],
        position.array("hexes"),
        names.words["hex"],
    )
    name, side, start = names.words["unit"][number], int(unit["side"]), int(unit["hex"])
    if unit["pile"] != Pile.BOARD:
        raise CampaignError(f"{name} is not on the board")
    if path := line(position, side, start):
        return SupplyLine(name, True, tuple(labels[id_] for id_ in path), ())
    own, real = position.array("sides")[side], {field: hexes[field].copy() for field in _OBSTACLES}
    hostile = (real["zones"] & own["enemy_zones"] != 0) | (real["troops"] & own["enemies"] != 0)
    cuts: list[int] = []
    try:
        for field in _OBSTACLES:
            hexes[field] = 0
        while hit := [
            id_ for id_ in line(position, side, start) if hostile[id_] and id_ not in cuts
        ]:
            cuts += hit
            for field in _OBSTACLES:
                hexes[field][hit] = real[field][hit]
    finally:
        for field in _OBSTACLES:
            hexes[field] = real[field]
    return SupplyLine(name, False, (), tuple(labels[id_] for id_ in cuts if id_ != start))


def odds_of(
    names: Names,
    position: Any,
    parts: tuple[Mapping[str, float], Mapping[str, float]],
    totals: tuple[int, int],
    column: int | None,
    notes: Sequence[str],
) -> Odds:
    """`column` is None if there would be no roll."""
    if column == TOO_WEAK:
        column, notes = None, [*notes, "the odds are worse than the table's worst"]
    if column is None:
        return Odds(*parts, *totals, tuple(notes), None, {})
    table = plain_table(position.array)
    if edge := leftover_edge(table, *totals):
        notes = [*notes, f"the leftovers modify the roll by {edge * table.reading.favour:+}"]
    if table.clashes:
        notes = [*notes, "tactical cards will modify the roll"]
    by_number = result_chances(table, column, *totals)
    chances = {names.words["result"][result]: chance for result, chance in by_number.items()}
    return Odds(*parts, *totals, tuple(notes), names.words["odds"][column], chances)
