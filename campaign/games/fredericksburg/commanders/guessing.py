"""What a side must guess: the enemy's plan, and the state of the units hidden with Jackson."""

from campaign.engine.kernels import rule
from campaign.games.fredericksburg.commanders.plans import Plan, Staff
from campaign.rules.pieces import FULLY_FIT, army
from campaign.rules.placement import set_disrupted


@rule
def _forget(plan: Plan) -> None:
    """Its commander draws another when he next decides, and fits it to where his army stands."""
    plan.battle = plan.least_odds = plan.pause = plan.daring = plan.caution = plan.wariness = 0
    plan.lingers = plan.pickets = plan.bridges = plan.whim = plan.rain_fear = plan.hunts = 0
    plan.site = plan.exit = plan.wing = plan.spread = plan.depth = plan.raids = 0


@rule
def guess(position: Staff, side: int) -> None:
    """Which units are hidden follows from those that can be seen. They are taken to be fit."""
    enemy = 1 - side
    _forget(position.plans[enemy])
    for unit in army(position, enemy):
        if unit.hidden:
            set_disrupted(position, unit, False)
            unit.fitness, unit.supplied = FULLY_FIT, True
