"""How a commander's choices vary: with the plan that he draws, and with his style."""

from campaign.engine.intents import boldness, plan_draw
from campaign.engine.kernels import rule
from campaign.games.fredericksburg.commanders.plans import Staff
from campaign.games.fredericksburg.rules.battle import days_since_battle


@rule
def departure(position: Staff, side: int, subject: int, choices: int) -> int:
    """How far a plan departs from the usual course: half are 0, and the rest any of the choices."""
    return max(0, plan_draw(position, side, subject, 2 * choices) - choices)


@rule
def tempered(position: Staff, side: int, care: int) -> int:
    """A figure that measures care: less for a bold commander, and more for a cautious one."""
    return max(1, care - boldness(position, side) * (care // 4 + 2))


@rule
def daring(position: Staff, side: int) -> int:
    """From 0 to 100."""
    return min(100, max(0, position.plans[side].daring + 35 * boldness(position, side)))


@rule
def is_rested(position: Staff, side: int) -> bool:
    """Whether the plan's pause is over. A new plan does not start the count again."""
    waited = days_since_battle(position) if position.course.battles else position.now.day
    return waited >= tempered(position, side, position.plans[side].pause)


@rule
def presses(position: Staff, side: int, lead: int) -> bool:
    """Whether to stake a lead on another battle, in the hope of a decisive one."""
    return lead > 1 and daring(position, side) > 65
