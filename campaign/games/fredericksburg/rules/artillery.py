"""Artillery: range, and bombardment by the attacker's guns and then the defender's."""

from campaign.board.arrays import distance, links
from campaign.engine.dice import Stream, roll
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.events import BOMBARDMENT
from campaign.games.fredericksburg.pieces import Hex, Position, Unit
from campaign.rules.pieces import FULLY_FIT, Pile, army, stack
from campaign.rules.placement import set_disrupted
from campaign.rules.weather import Hardship, weather_does

_FACES = 6


@rule
def has_sight(position: Position, gun: Hex, target: Hex) -> bool:
    """Whether any shortest path of three hexes or fewer is clear of hill, town and woods."""
    far = distance(gun, target)
    for first in links(position, gun):
        near = position.hexes[first.to]
        if distance(near, target) == far - 1 and not near.blocks_sight:
            for second in links(position, near):
                beyond = position.hexes[second.to]
                if distance(beyond, target) == far - 2 and (far == 2 or not beyond.blocks_sight):
                    return True
    return False


@rule
def in_range(position: Position, unit: Unit, target: Hex) -> bool:
    """Guns reach further across a river, and long guns along a clear line. In fog, none do."""
    here, rules = position.hexes[unit.hex], position.rules
    far = distance(here, target)
    if far == 1 or weather_does(position, Hardship.SHORTENS_RANGE):
        return far == 1
    across = here.region != target.region and not here.water and not target.water
    if far <= rules.gun_range or (across and far <= rules.river_range):
        return True
    return unit.long_range and far <= rules.long_range and has_sight(position, here, target)


@rule
def is_loaded(unit: Unit) -> bool:
    """Guns fire once in a player's segment: in a bombardment, or in an attack."""
    return unit.guns > 0 and unit.pile == Pile.BOARD and not unit.fired and not unit.disrupted


@rule
def fire_factors(position: Position, unit: Unit, target: Hex) -> int:
    return unit.guns if is_loaded(unit) and in_range(position, unit, target) else 0


@rule
def fire_on(position: Position, side: int, target: Hex, committed_only: bool) -> int:
    """The factors of a side's guns that bear on a hex."""
    total = 0
    for unit in army(position, side):
        if unit.committed or not committed_only:
            total += fire_factors(position, unit, target) * unit.fitness
    return total // FULLY_FIT


@rule
def roll_needed(position: Position, factors: int, target: Hex) -> int:
    """The highest roll that disrupts: the factors less one, capped, and one less against cover."""
    return min(factors - 1, position.rules.best_bombardment) - (target.cover or target.fort)


@rule
def bombard(position: Position, side: int, target: Hex) -> None:
    """The committed guns fire. At most they disrupt one unit: the strongest that is steady."""
    factors = fire_on(position, side, target, True)
    needed = roll_needed(position, factors, target)
    die = roll(position, Stream.COMBAT, target.id, 0, _FACES)
    position.course.bombardments += 1
    log(position, BOMBARDMENT, side, target.id, factors, needed, die)
    for unit in army(position, side):
        unit.fired |= unit.committed
        unit.attacks += unit.committed
    victim, most = NOBODY, 0
    for unit in stack(position, target):
        if unit.strength > most and not unit.disrupted:
            victim, most = unit.id, unit.strength
    if die <= needed and victim != NOBODY:
        set_disrupted(position, position.units[victim], True)
