"""Explaining a unit's supply, and the attack being made up."""

from typing import Any

from campaign.engine.codes import Names
from campaign.engine.errors import CampaignError
from campaign.engine.explanations import Odds
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE
from campaign.games.fredericksburg.pieces import Phase, Position, Stage
from campaign.games.fredericksburg.rules import combat
from campaign.rules.explaining import odds_of, way_back
from campaign.rules.pieces import FULLY_FIT
from campaign.rules.supply import trace_roads, trace_supply


def supply_line(position: Any, side: int, start: int) -> list[int]:
    """The path to a supply road, and that road to a friendly edge."""
    trace_supply(position, side, int(position.array("rules")["supply_range"]))
    if path := way_back(position, start):
        trace_roads(position, side)
        path += way_back(position, path[-1])[1:]
    return path


@rule
def _totals(position: Position) -> tuple[int, int, int, int, int]:
    side, target = position.cursor.player, position.hexes[position.cursor.target]
    attack, shift = combat.attack_on(position, side, target, True)
    defence, multiple = (
        combat.defence_of(position, target),
        combat.ground_multiple(position, target),
    )
    return attack, defence, multiple, shift, combat.column_of(position, side, target, True)


@rule
def _factors(position: Position, id_: int) -> int:
    target = position.hexes[position.cursor.target]
    return combat.attack_share(position, position.units[id_], target)


def explain_attack(names: Names, position: Any) -> Odds:
    cursor, units, ids = position.array("cursor"), position.array("units"), names.words["unit"]
    fighting = position.array("now")["phase"] == Phase.COMBAT and cursor["stage"] == Stage.OPENING
    if not fighting or cursor["target"] == NOWHERE:
        raise CampaignError("no attack is being made up: give a Target and its Commit orders")
    attack, defence, multiple, shift, column = _totals(position)
    committed, held = units[units["committed"]], units[units["hex"] == cursor["target"]]
    attackers = {ids[n]: _factors(position, n) / (2 * FULLY_FIT) for n in committed["id"].tolist()}
    defenders = {
        ids[n]: strength * fitness * multiple / FULLY_FIT
        for n, strength, fitness in held[["id", "strength", "fitness"]].tolist()
        if strength
    }
    notes = [f"the ground multiplies the defence by {multiple}"] * (multiple > 1)
    notes += ["attackers in a river count half"] * any(
        position.array("hexes")["water"][committed["hex"]]
    )
    notes += [f"a general shifts it {shift} column up"] * (shift > 0)
    return odds_of(names, position, (attackers, defenders), (attack, defence), column, notes)
