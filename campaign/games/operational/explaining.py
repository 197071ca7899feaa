"""Explaining a unit's supply, and the battle being made up."""

from typing import Any

from campaign.engine.codes import Names
from campaign.engine.errors import CampaignError
from campaign.engine.explanations import Odds
from campaign.engine.kernels import rule
from campaign.engine.records import Array
from campaign.games.operational.pieces import Position, Stage
from campaign.games.operational.refusals import REASONS, Refusal
from campaign.games.operational.rules import battles, combat, supply
from campaign.rules.explaining import odds_of, reached_hexes, way_back
from campaign.rules.pieces import FULLY_FIT
from campaign.rules.weather import Hardship, weather_does


@rule
def _trace_in(position: Position, side: int, theater: int) -> None:
    present, position.cursor.theater = position.cursor.theater, theater
    supply.trace_lines(position, side, supply.lifeline(position))
    position.cursor.theater = present


def supplied_hexes(position: Any, side: int, theater: int) -> Array:
    """For each hex, whether a side has a line of supply to it in a theater."""
    _trace_in(position, side, theater)
    return reached_hexes(position)


def supply_line(position: Any, side: int, start: int) -> list[int]:
    """The path to the nearest supply unit or source."""
    _trace_in(position, side, int(position.array("hexes")["theater"][start]))
    return way_back(position, start)


@rule
def _totals(position: Position) -> tuple[int, int, int, int, bool, bool, int]:
    attack, defence = battles.strengths(position)
    refusal = battles.why_not_fight(position)
    column = 0 if refusal == Refusal.NO_BATTLE else battles.column_for(position, attack, defence)
    sure, blind = combat.is_sure(position, attack, defence), weather_does(position, Hardship.BLINDS)
    return attack, defence, column, refusal, sure, blind, battles.surprise(position)


@rule
def _part(position: Position, id_: int) -> tuple[bool, int]:
    unit = position.units[id_]
    return battles.is_attacker(position, unit), battles.factors_of(position, unit)


def explain_attack(names: Names, position: Any) -> Odds:
    attack, defence, column, refusal, sure, blind, surprise = _totals(position)
    if refusal == Refusal.NO_BATTLE or position.array("cursor")["stage"] != Stage.CHOOSING:
        raise CampaignError("no attack is being made up: give its Engage and Commit orders")
    units, multiples = position.array("units"), set()
    parts: tuple[dict[str, float], dict[str, float]] = {}, {}
    for id_, hex_ in units[units["engaged"]][["id", "hex"]].tolist():
        attacks, hundredths = _part(position, id_)
        parts[not attacks][names.words["unit"][id_]] = hundredths / FULLY_FIT
        multiples.add(1 if attacks else int(position.array("hexes")["defence"][hex_]))
    notes = [f"the ground multiplies a defence by {n}" for n in sorted(multiples - {1})]
    notes += ["the weather shifts it a column down"] * blind
    notes += [f"surprise shifts it up by {surprise}"] * (surprise > 0)
    handicap = battles.handicapped(position, 100) - 100
    notes += [f"the handicap changes the attack by {handicap:+}%"] * (handicap != 0)
    notes += [REASONS[refusal]] if refusal == Refusal.NO_SUPPLY else []
    notes += ["the defender is eliminated with no roll"] * (sure and not refusal)
    return odds_of(names, position, parts, (attack, defence), None if sure else column, notes)
