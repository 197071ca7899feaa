"""Giving each unit its task, from the scenario's objectives.

A side holds what it has. If time is against it, or it is much the stronger, it makes for the
objective that is easiest to take, and shuts in any fortress that it passes by. Otherwise it mans
the posts of the objective that the enemy is nearest, behind a rearguard. Supply follows the main
body, and weak units raid the enemy's.
"""

from campaign.board.arrays import distance, links
from campaign.engine.intents import boldness, gives_battle, intended_objective
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.engine.tables import span
from campaign.games.operational.commanders import expeditions, fronts, quartermaster
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.appraisal import battle_worth
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.staff import assign, is_free, post, way_to
from campaign.games.operational.pieces import (
    Hex,
    Objective,
    are_enemies,
    command,
    is_afield,
)
from campaign.games.operational.rules.contact import are_adjacent
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile
from campaign.rules.zones import has_enemy_troops, in_enemy_zone

_SUPERIOR = 1.7
_THREAT_HORIZON = 22
"""Hexes: an enemy as near as this threatens an objective."""
_WORTH_DEFENDING = 6
_BESIEGERS = 3
_SAMPLE = 100
_PUT_OFF = 200
"""Half hexes: how much further off a fortress seems while it is too strong to storm."""
_LAST_THROW = 0.25
"""Of the game."""
_BY_SEA = 90
"""Half hexes: how far anything is from a unit that is shut in."""


@rule
def _detach(position: Staff, side: int, hex_id: int, taste: int, holds_fast: bool) -> int:
    """Post the free unit that suits a hex best. `taste` is half hexes for a factor of strength."""
    best, least = NOBODY, FAR
    for unit in command(position, side):
        if is_free(position, unit):
            far = way_to(position, unit, hex_id)
            if far >= FAR // 2 and unit.pile == Pile.BOARD:
                far = _BY_SEA
            cost = far - 20 * (unit.hex == hex_id) - taste * unit.strength
            if cost < least:
                best, least = unit.id, cost
    if best != NOBODY:
        post(position, position.units[best], hex_id, holds_fast)
    return best


@rule
def _man_fortress(position: Staff, side: int, fortress: Hex) -> None:
    """A defender fills it with his best. An attacker spares weak units, to match the threat."""
    danger, offensive = know.threat_at(position, fortress), position.desk.offensive
    for _ in range(position.sides[side].stacking):
        unit = _detach(position, side, fortress.id, -6 if offensive else 25, True)
        if unit == NOBODY:
            return
        danger -= position.units[unit].defence * fortress.defence
        if offensive and danger <= 0:
            return


@rule
def _garrison(position: Staff, side: int) -> None:
    """One weak unit holds a place, or takes one left open. A threatened fortress gets the best."""
    for place in position.objectives:
        hex_ = position.hexes[place.hex]
        if not know.is_here(position, place) or has_enemy_troops(position, side, hex_):
            continue
        gap, ours = know.gap_to_enemy(position, hex_), know.is_ours(position, side, place)
        if ours and gap <= _THREAT_HORIZON and place.value < _WORTH_DEFENDING:
            if hex_.troops or _nearest(position, side, hex_) < gap // 2:
                _detach(position, side, place.hex, -12, True)
        elif ours and hex_.sheltered and gap <= _THREAT_HORIZON:
            _man_fortress(position, side, hex_)
        elif ours and (position.rules.must_occupy or gap <= _THREAT_HORIZON):
            _detach(position, side, place.hex, -12, True)
        elif not ours and (position.desk.offensive or _nearest(position, side, hex_) < gap):
            if know.strength_near(position, hex_, 4) == 0 or _nearest(position, side, hex_) < 10:
                _detach(position, side, place.hex, -4, True)


@rule
def _nearest(position: Staff, side: int, hex_: Hex) -> int:
    least = FAR
    for unit in command(position, side):
        if is_free(position, unit) and unit.pile == Pile.BOARD:
            least = min(least, distance(hex_, position.hexes[unit.hex]))
    return least


@rule
def _main_body(position: Staff, side: int) -> int:
    """The hex of the free unit that has most strength near it. A great army is sampled."""
    best, most, units = NOWHERE, 0, command(position, side)
    stride = 1 + len(units) // _SAMPLE
    for index in range(0, len(units), stride):
        unit = units[index]
        if is_free(position, unit) and unit.pile == Pile.BOARD and unit.hex != best:
            mass = unit.strength + 0
            for number in range(0, len(units), stride):
                other = units[number]
                if is_free(position, other) and other.pile == Pile.BOARD:
                    near = distance(position.hexes[unit.hex], position.hexes[other.hex]) <= 5
                    mass += other.strength * near
            if mass > most:
                best, most = unit.hex, mass
    return best


@rule
def _choose_target(position: Staff, side: int, body: int) -> int:
    """The nearest objective for its worth, unless it is a fortress too strong to storm."""
    ours = 0
    for unit in command(position, side):
        ours += unit.strength * is_free(position, unit)
    best, least = NOWHERE, 10 * FAR
    for place in position.objectives:
        hex_ = position.hexes[place.hex]
        if know.is_here(position, place) and not know.is_ours(position, side, place):
            cost = know.field_to(position, place.hex)[body] - 4 * place.value
            for foe in know.foes(position):
                if foe.hex == place.hex and hex_.sheltered:
                    cost += _PUT_OFF * (battle_worth(position, side, foe, ours) <= 0)
            if cost < least:
                best, least = place.hex, cost
    return best


@rule
def _besiege(position: Staff, side: int, fortress: Hex) -> None:
    """Post weak units beside a fortress until every way out is in their zones."""
    one = other = NOWHERE
    for _ in range(_BESIEGERS):
        best, most = NOWHERE, 0
        for link in links(position, fortress):
            hex_ = position.hexes[link.to]
            if has_enemy_troops(position, side, hex_) or in_enemy_zone(position, side, hex_):
                continue
            covered = 0
            for way in links(position, fortress):
                gate = position.hexes[way.to]
                shut = _covers(position, one, gate) or _covers(position, other, gate)
                covered += not shut and _covers(position, link.to, gate)
            if covered and 2 * covered + 3 * hex_.defence > most:
                best, most = link.to, 2 * covered + 3 * hex_.defence
        if best == NOWHERE:
            return
        _detach(position, side, best, -6, False)
        one, other = best, one


@rule
def _covers(position: Staff, hex_id: int, gate: Hex) -> bool:
    return hex_id != NOWHERE and (
        hex_id == gate.id or are_adjacent(position, position.hexes[hex_id], gate)
    )


@rule
def _attack(position: Staff, side: int, body: int) -> None:
    desk = position.desk
    desk.target = _choose_target(position, side, body)
    for place in position.objectives:
        hex_ = position.hexes[place.hex]
        beset = know.is_here(position, place) and has_enemy_troops(position, side, hex_)
        if beset and hex_.sheltered:
            field = know.field_to(position, desk.target)
            if field[place.hex] + 12 >= field[body]:
                _besiege(position, side, hex_)
    if desk.target == NOWHERE and desk.foes:
        desk.target = position.foes[0].hex


@rule
def _man_posts(position: Staff, side: int, place: Objective) -> None:
    """All but those that the enemy has reached."""
    for id_ in span(position.posts, place.first_post, place.end_post):
        at = position.hexes[id_]
        if not (has_enemy_troops(position, side, at) or in_enemy_zone(position, side, at)):
            _detach(position, side, id_, 0, False)


@rule
def _delay(position: Staff, side: int, place: Objective) -> None:
    """One weak unit bars the best way to a place, a little ahead of the nearest enemy."""
    field, at = know.field_to(position, place.hex), NOWHERE
    gap = min(position.plans[side].rearguard, _THREAT_HORIZON)
    for foe in know.foes(position):
        if not foe.shut_in and (at == NOWHERE or field[foe.hex] < field[at]):
            at = foe.hex
    if at != NOWHERE and 2 * gap < field[at] < FAR:
        for _ in range(gap):
            for link in links(position, position.hexes[at]):
                at = link.to if field[link.to] < field[at] else at
        _detach(position, side, at, -12, True)


@rule
def _defend(position: Staff, side: int) -> None:
    """The front is the place nearest the enemy, of those worth defending and not yet invested."""
    front, least = NOBODY, 2 * FAR
    for index in range(len(position.objectives)):
        place = position.objectives[index]
        if know.is_here(position, place) and know.is_ours(position, side, place):
            hex_ = position.hexes[place.hex]
            gap = know.gap_to_enemy(position, hex_)
            rank = gap + FAR // 2 * (
                place.value < _WORTH_DEFENDING or (hex_.sheltered and gap <= 1)
            )
            if rank < least:
                front, least = index, rank
            if 1 < gap <= _THREAT_HORIZON:
                _man_posts(position, side, place)
    if front != NOBODY:
        place = position.objectives[front]
        position.desk.target = place.hex
        if know.gap_to_enemy(position, position.hexes[place.hex]) > _THREAT_HORIZON:
            _man_posts(position, side, place)
        _delay(position, side, place)


@rule
def _raid(position: Staff, side: int) -> None:
    for prize in know.prizes(position):
        best, least = NOBODY, FAR
        for unit in command(position, side):
            if unit.fights and is_afield(position, unit) and not position.tasks[unit.id].holds:
                far = distance(position.hexes[unit.hex], position.hexes[prize])
                if far <= unit.points_left + 1 and far + 4 * unit.strength < least:
                    best, least = unit.id, far + 4 * unit.strength
        if best != NOBODY and not position.tasks[best].done:
            post(position, position.units[best], prize, True)


@rule
def _nerve(position: Staff, side: int) -> int:
    """A defender stands his ground, and on a broad front the enemy has many others to attack.

    A side that time is about to beat has nothing left to lose.
    """
    desk = position.desk
    nerve = max(1, position.plans[side].nerve) * (2 - desk.offensive)
    nerve += 8 * position.charters[side].spreads * desk.offensive
    nerve *= 1 + 2 * (desk.pressed and know.time_left(position) < _LAST_THROW)
    return max(1, nerve * (3 + boldness(position, side)) // 3)


@rule
def _concentrate(position: Staff, side: int) -> None:
    _garrison(position, side)
    _raid(position, side)
    body = _main_body(position, side) if position.desk.offensive else NOWHERE
    if body != NOWHERE:
        _attack(position, side, body)
    else:
        _defend(position, side)


@rule
def direct(position: Staff, side: int) -> None:
    """Give every unit its task."""
    desk, wins_on_time = position.desk, position.rules.otherwise
    waits = wins_on_time != NOBODY and not are_enemies(position, side, wins_on_time)
    desk.pressed = know.is_pressed(position, side)
    odds = know.balance(position, side) * know.daring(position, side)
    desk.offensive = gives_battle(position, side, not waits or odds > _SUPERIOR)
    desk.offensive &= not position.plans[side].sparing
    desk.target = NOWHERE
    desk.nerve = _nerve(position, side)
    objective = intended_objective(position, side)
    if objective != NOWHERE and position.hexes[objective].theater != position.cursor.theater:
        objective = NOWHERE
    if position.charters[side].spreads:
        _raid(position, side)
        fronts.spread_out(position, side, objective)
    else:
        _concentrate(position, side)
        desk.target = desk.target if objective == NOWHERE else objective
    expeditions.send_abroad(position, side)
    quartermaster.direct_supply(position, side)
    for unit in command(position, side):
        if is_free(position, unit) and desk.target != NOWHERE:
            assign(position, unit, desk.target, 4 if desk.offensive else 10)
        if unit.isolated and is_afield(position, unit) and not position.tasks[unit.id].holds:
            quartermaster.seek_supply(position, unit)
