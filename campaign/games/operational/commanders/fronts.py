"""A broad front: each unit makes for whatever needs it, and is nearest."""

from campaign.board.arrays import distance
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.engine.tables import span
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.staff import assign, best_port, is_free, post
from campaign.games.operational.pieces import (
    Hex,
    Objective,
    Unit,
    are_enemies,
    command,
    is_afield,
    kind_of,
)
from campaign.games.operational.rules.transport import load_of
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile
from campaign.rules.zones import has_enemy_troops

_WANTED_ODDS = 3
_SATED = 7
"""Hexes: how much further off an aim seems once it has the strength that it needs."""
_ORDERED = 12
"""Hexes: how much nearer the objective of an intent seems."""
_LAST_DASH = 3
"""Turns before the end at which a side crowds into the areas that its enemy must clear."""


@rule
def _garrison(position: Staff, side: int, place: Objective) -> None:
    """Post the weakest unit that can get there now, unless one that is there is nearly as weak."""
    hex_, best, least = position.hexes[place.hex], NOBODY, FAR
    for unit in command(position, side):
        if (
            is_free(position, unit)
            and unit.pile == Pile.BOARD
            and not know.is_expendable(position, unit)
        ):
            far = distance(hex_, position.hexes[unit.hex])
            cost = unit.strength - unit.defence // 2 + far + 4 * (far > 0)
            if far <= unit.points_left and cost < least:
                best, least = unit.id, cost
    if best != NOBODY:
        post(position, position.units[best], place.hex, True)


@rule
def _add_aim(position: Staff, hex_: Hex, need: int, lure: int, is_open: bool) -> None:
    aim = position.aims[position.desk.aims]
    aim.hex, aim.q, aim.r = hex_.id, hex_.q, hex_.r
    aim.need, aim.lure, aim.is_open = min(need, FAR), min(lure, FAR), is_open
    position.desk.aims += 1


@rule
def _list_aims(position: Staff, side: int, ordered: int) -> None:
    """On the defensive, those are its own threatened places and any of the enemy's left open."""
    rules, offensive = position.rules, position.desk.offensive
    ending = position.last_turns[position.cursor.theater] - position.cursor.turn < _LAST_DASH
    denies = ending and are_enemies(position, side, rules.clearer)
    position.desk.aims = 0
    for place in position.objectives:
        hex_ = position.hexes[place.hex]
        if not know.is_here(position, place):
            continue
        lure = place.value // 2 + _ORDERED * (
            place.hex == ordered or (denies and hex_.areas & rules.cleared != 0)
        )
        if know.is_ours(position, side, place):
            threat = know.threat_at(position, hex_)
            if threat or (place.points and know.enemy_hides(position, side)):
                _garrison(position, side, place)
            if not offensive or place.hex == ordered:
                _add_aim(position, hex_, threat // 2, lure - _SATED * (threat == 0), False)
        elif not (has_enemy_troops(position, side, hex_) or position.plans[side].sparing):
            _add_aim(position, hex_, 1 + know.threat_at(position, hex_) // 2, lure, True)
    for foe in know.foes(position):
        hex_ = position.hexes[foe.hex]
        lure = know.value_of(position, hex_) // 2 + _ORDERED * (foe.hex == ordered)
        if offensive or foe.hex == ordered:
            _add_aim(position, hex_, _WANTED_ODDS * foe.defence, lure, False)
    for prize in know.prizes(position):
        if offensive:
            _add_aim(position, position.hexes[prize], 1, 0, True)
    if ordered != NOWHERE and position.hexes[ordered].objective == NOBODY:
        if know.foe_in(position, position.hexes[ordered]) == NOBODY:
            _add_aim(position, position.hexes[ordered], FAR, _ORDERED, True)


@rule
def _choose_aim(position: Staff, unit: Unit, origin: Hex) -> int:
    """A unit with no attack goes only where it could walk in, fire or unload."""
    best, least = NOBODY, FAR
    armed = unit.strength > 0 or unit.fired < kind_of(position, unit).missiles
    armed |= kind_of(position, unit).carries > 0 and load_of(position, unit) > 0
    for number in range(position.desk.aims):
        aim = position.aims[number]
        cost = distance(origin, aim) - aim.lure + _SATED * (aim.need <= 0) - min(0, aim.need) // 4
        if cost < least and (armed or aim.is_open):
            best, least = number, cost
    return best


@rule
def spread_out(position: Staff, side: int, ordered: int) -> None:
    """Those on the board choose first. Those coming on go wherever the need is then greatest."""
    _list_aims(position, side, ordered)
    for unit in command(position, side):
        if is_free(position, unit) and is_afield(position, unit):
            _send(position, unit, _choose_aim(position, unit, position.hexes[unit.hex]))
    for unit in command(position, side):
        if is_free(position, unit) and unit.pile != Pile.BOARD:
            port = best_port(position, unit, _neediest(position))
            if port != NOWHERE:
                _send(position, unit, _choose_aim(position, unit, position.hexes[port]))


@rule
def _neediest(position: Staff) -> int:
    best, most = NOWHERE, -FAR
    for aim in span(position.aims, 0, position.desk.aims):
        if aim.need + 4 * aim.lure > most:
            best, most = aim.hex, aim.need + 4 * aim.lure
    return best


@rule
def _send(position: Staff, unit: Unit, number: int) -> None:
    if number != NOBODY:
        aim = position.aims[number]
        assign(position, unit, aim.hex, 0 if aim.is_open else 3)
        aim.need -= max(1, unit.strength)
