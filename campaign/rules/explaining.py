"""Explaining a line of supply and an attack, from the very searches and tables that play uses."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from campaign.engine.codes import Names
from campaign.engine.errors import CampaignError
from campaign.engine.explanations import Odds, SupplyLine
from campaign.engine.records import Array
from campaign.rules.arithmetic import TOO_WEAK, leftover_edge
from campaign.rules.chances import plain_table, result_chances
from campaign.rules.pieces import Pile

_OBSTACLES = ("zones", "troops", "counters")


def reached_hexes(position: Any) -> Array:
    """For each hex, whether the last search reached it."""
    reached: Array = position.array("hexes")["search"] == position.array("search")["number"]
    return reached


def way_back(position: Any, start: int) -> list[int]:
    """The hexes back to a seed of the last search, in which each cost 1. Empty if not reached."""
    hexes, links = position.array("hexes"), position.array("links")
    reached = reached_hexes(position)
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
    """`line` traces a side's supply and gives a hex's path."""
    unit, name = position.array("units")[number], names.words["unit"][number]
    if unit["pile"] != Pile.BOARD:
        raise CampaignError(f"{name} is not on the board")
    trace = partial(line, position, int(unit["side"]), int(unit["hex"]))
    path = trace()
    cuts = (
        [] if path else _cuts(position.array("hexes"), position.array("sides")[unit["side"]], trace)
    )
    label = names.words["hex"].__getitem__
    return SupplyLine(name, bool(path), tuple(map(label, path)), tuple(map(label, sorted(cuts))))


def _cuts(hexes: Array, side: Any, trace: Callable[[], list[int]]) -> set[int]:
    """Hostile hexes that are enough to cut a line, and none of which could be spared.

    The enemy is lifted from the board and put back a path at a time. Then the spare hexes go,
    those that it only controls first.
    """
    real = {field: hexes[field].copy() for field in _OBSTACLES}
    held = real["troops"] & side["enemies"] != 0
    hostile = held | (real["zones"] & side["enemy_zones"] != 0)

    def path_with(kept: set[int]) -> list[int]:
        for field in _OBSTACLES:
            hexes[field] = 0
            hexes[field][list(kept)] = real[field][list(kept)]
        return trace()

    cuts: set[int] = set()
    try:
        while hit := {id_ for id_ in path_with(cuts) if hostile[id_]} - cuts:
            cuts |= hit
        for id_ in sorted(cuts, key=lambda id_: (held[id_], id_)):
            if not path_with(cuts - {id_}):
                cuts.remove(id_)
    finally:
        for field in _OBSTACLES:
            hexes[field] = real[field]
    return cuts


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
