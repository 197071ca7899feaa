"""Where the scripted commander scans, and when it fires its missiles."""

from campaign.engine.dice import pick
from campaign.engine.intents import gives_battle
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.preparation import enemy_ground, some_objective
from campaign.games.operational.pieces import Hex, Unit, are_enemies, command, is_hostile, kind_of
from campaign.games.operational.rules import sighting, strikes
from campaign.rules.fields import FAR
from campaign.rules.pieces import stack

_WORTH_A_MISSILE = 4.0
"""In combat factors, if it gets through, while the whole game is still to play."""
_LIKELY_STOPPED = 0.55
_DOORSTEP = 4
"""Half hexes from an objective, within which nobody is unseen for long."""


@rule
def _enemy_pace(position: Staff, side: int) -> int:
    """The mean movement printed on the enemy's combat units, wherever they are."""
    total = count = 0
    for unit in position.units:
        if unit.fights and are_enemies(position, side, unit.side):
            total, count = total + unit.movement, count + 1
    return total // max(1, count)


@rule
def search_the_approaches(position: Staff, side: int) -> None:
    """Scan where an enemy would be by now, had he set out for one of the side's objectives."""
    for unit in command(position, side):
        if sighting.why_not_scan(position, unit):
            continue
        at = enemy_ground(position, side)
        goal = some_objective(position, side, True, pick(position, FAR))
        if at != NOWHERE and goal != NOWHERE:
            marched = 2 * _enemy_pace(position, side) * position.cursor.turn
            at = know.walk(
                position, at, goal, min(marched, know.field_to(position, goal)[at] - _DOORSTEP)
            )
        if at != NOWHERE or goal != NOWHERE:
            sighting.scan(position, unit, position.hexes[goal if at == NOWHERE else at])


@rule
def _damage(position: Staff, unit: Unit, hex_: Hex) -> float:
    """What a hit would be worth, by what can be seen."""
    becomes, total = position.grounds[hex_.ground].becomes, 0.0
    for victim in stack(position, hex_):
        if not victim.unseen:
            drowns = becomes != NOBODY and position.grounds[becomes].drowns
            drowns = (
                drowns and position.grounds[becomes].closed & kind_of(position, victim).mode != 0
            )
            kind = kind_of(position, victim)
            worth = know.worth_of(victim) + 2 * kind.carries + 4 * (victim.fired < kind.missiles)
            total += worth * (1.0 if drowns else kind_of(position, unit).lethality)
    if hex_.objective != NOBODY and position.objectives[hex_.objective].burns:
        total += know.value_of(position, hex_) * (
            1 if is_hostile(position, unit.side, hex_) else -1
        )
    return total


@rule
def _appeal(position: Staff, unit: Unit, hex_: Hex) -> float:
    """A launcher that is still hidden, and has time, gets close enough to get through."""
    if strikes.why_not_aim(position, unit, hex_):
        return 0.0
    damage, stopped = _damage(position, unit, hex_), strikes.interception(position, unit, hex_)
    patience = min(1.0, 3 * know.time_left(position) - 0.5)
    waits = unit.unseen and unit.hex != NOWHERE and patience > 0 and stopped > _LIKELY_STOPPED
    return 0.0 if waits or damage < _WORTH_A_MISSILE * patience else damage * (1.01 - stopped)


@rule
def fire_missiles(position: Staff, side: int) -> None:
    """Each unit that has one fires at the best stack or objective, if that is worth a missile."""
    for unit in command(position, side):
        if strikes.why_not_fire(position, unit) or not gives_battle(position, side, True):
            continue
        know.gather(position, side)
        best, most = NOWHERE, 0.0
        for number in range(position.desk.foes + len(position.objectives)):
            other = number - position.desk.foes
            id_ = position.foes[number].hex if other < 0 else position.objectives[other].hex
            appeal = _appeal(position, unit, position.hexes[id_])
            if appeal > most:
                best, most = id_, appeal
        if best != NOWHERE:
            strikes.strike(position, unit, position.hexes[best])
