"""Explaining an attack."""

from typing import Any

from campaign.engine.codes import Names
from campaign.engine.errors import CampaignError
from campaign.engine.explanations import Odds
from campaign.engine.kernels import rule
from campaign.games.origins.pieces import Position, stake
from campaign.games.origins.rules.attacks import column_of
from campaign.rules.explaining import odds_of


@rule
def _totals(position: Position, area: int, defender: int, origin: int) -> tuple[int, int, int]:
    power, field, base = position.now.side, position.areas[area], position.areas[origin]
    attack, defence = stake(position, base, power).factors, stake(position, field, defender).factors
    return attack, defence, column_of(position, power, field, defender, base)


def explain_attack(names: Names, position: Any, *order: int) -> Odds:
    if not order:
        raise CampaignError("give the Attack order to explain")
    area, defender, origin = order
    attack, defence, column = _totals(position, area, defender, origin)
    sides = names.words["side"]
    parts = {sides[int(position.array("now")["side"])]: attack}, {sides[defender]: defence}
    notes = [f"it comes from {names.words['area'][origin]}, on the other board"] * (origin != area)
    return odds_of(names, position, parts, (attack, defence), column, notes)
