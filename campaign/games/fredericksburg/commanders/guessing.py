"""What a side must guess: the enemy's plan, and the state of the units hidden with Jackson."""

from campaign.engine.kernels import rule
from campaign.games.fredericksburg.commanders.plans import Staff
from campaign.rules.pieces import FULLY_FIT, army
from campaign.rules.placement import set_disrupted


@rule
def guess(position: Staff, side: int) -> None:
    """Which units are hidden follows from those that can be seen. They are taken to be fit."""
    enemy = 1 - side
    plan = position.plans[enemy]
    plan.battle = 0
    plan.pickets, plan.spread = 1, 4
    for unit in army(position, enemy):
        if unit.hidden:
            set_disrupted(position, unit, False)
            unit.fitness, unit.supplied = FULLY_FIT, True
