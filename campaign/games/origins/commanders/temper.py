"""The big choices of a scripted power, which vary with its plan and its style."""

from campaign.engine.intents import boldness, plan_draw
from campaign.engine.kernels import rule
from campaign.games.origins.pieces import Position

# The subjects of a plan's draws. Those from 0 up are the areas.
_SAVING, _SPITE, _WAR, _WARINESS = -1, -2, -3, -4


@rule
def taste(position: Position, power: int, area: int) -> float:
    """How much more or less than its worth an area appeals."""
    return 0.8 + plan_draw(position, power, area, 41) / 100


@rule
def saving_rate(position: Position, power: int) -> float:
    """Points a factor: below this, factors are kept at home for a later year."""
    return 0.16 + 0.02 * plan_draw(position, power, _SAVING, 7) - 0.05 * boldness(position, power)


@rule
def spite(position: Position, power: int) -> float:
    """What it is worth to deny the leader a point."""
    return 0.4 + 0.1 * plan_draw(position, power, _SPITE, 4) + 0.2 * boldness(position, power)


@rule
def dread(position: Position, power: int) -> float:
    """How many times an attack's risk counts."""
    return 2.0 ** -boldness(position, power)


@rule
def price_of_war(position: Position, power: int) -> float:
    """The points that Japan thinks each factor spent in China would have brought elsewhere."""
    return 0.01 * plan_draw(position, power, _WAR, 6) + 0.2 * (boldness(position, power) < 0)


@rule
def expects_war(position: Position, power: int) -> bool:
    """Whether China saves all that it has on the eve of war."""
    return plan_draw(position, power, _WARINESS, 10) > 4 * boldness(position, power)
