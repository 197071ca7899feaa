"""Understandings and Control, claimed at the end of each year."""

from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.games.origins.events import CONTROL_GAINED, UNDERSTANDING_GAINED
from campaign.games.origins.orders import Refusal
from campaign.games.origins.pieces import Aim, Area, Position, areas_of, stake
from campaign.games.origins.rules.factors import is_battlefield, is_tolerated


@rule
def could_control(position: Position, area: Area, power: int) -> bool:
    own = stake(position, area, power)
    return own.aim == Aim.CONTROL and own.factors >= position.rules.control and not area.control


@rule
def why_not_share(position: Position, power: int, area: Area) -> int:
    """Two powers that could each claim Control, alone in an area, may agree to share it."""
    if area.theater != position.course.theater:
        return Refusal.OTHER_BOARD
    return ALLOWED if may_share(position, power, area) else Refusal.NO_SHARING


@rule
def may_share(position: Position, power: int, area: Area) -> bool:
    if could_control(position, area, power) and not among(area.offers, power):
        for other in range(position.rules.powers):
            if other != power and area.present == 1 << power | 1 << other:
                return could_control(position, area, other)
    return False


@rule
def share(position: Position, power: int, area: Area) -> int:
    refusal = why_not_share(position, power, area)
    if refusal:
        return refusal
    area.offers |= 1 << power
    if area.offers == area.present:
        take_control(position, area, area.offers)
    return ALLOWED


@rule
def take_control(position: Position, area: Area, powers: int) -> None:
    """Control is permanent."""
    area.control = powers
    for power in range(position.rules.powers):
        if among(powers, power):
            log(position, CONTROL_GAINED, power, area.id, powers != 1 << power)


@rule
def _is_alone(position: Position, area: Area, power: int) -> bool:
    for other in range(position.rules.powers):
        rival = other != power and among(area.present, other)
        if rival and not is_tolerated(position, area, other, 1 << power):
            return False
    return True


@rule
def may_understand(position: Position, area: Area, power: int) -> bool:
    """Another's Control rules an Understanding out, and so does Japan's war in China."""
    if is_battlefield(position, area) and power == position.rules.japan:
        return False
    free = not area.control or is_tolerated(position, area, power, area.control)
    return free and stake(position, area, power).aim == Aim.UNDERSTANDING


@rule
def claim(position: Position, theater: int) -> None:
    """Enough factors make an Understanding; with no other power's present, they make Control."""
    for power in range(position.rules.powers):
        for area in areas_of(position, theater):
            if could_control(position, area, power) and _is_alone(position, area, power):
                take_control(position, area, 1 << power)
            enough = stake(position, area, power).factors >= position.rules.understanding
            new = enough and not among(area.understandings, power)
            if new and may_understand(position, area, power):
                area.understandings |= 1 << power
                log(position, UNDERSTANDING_GAINED, power, area.id)
