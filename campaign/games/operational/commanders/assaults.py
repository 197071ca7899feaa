"""Assaults: moving into contact only where the battle is worth its losses and its supply."""

from campaign.board.arrays import distance, links
from campaign.board.search import reached, search_from
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE, Table
from campaign.engine.tables import chain, span
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.appraisal import battle_worth, supply_cost
from campaign.games.operational.commanders.ferrying import air_cover
from campaign.games.operational.commanders.fighting import follow_up
from campaign.games.operational.commanders.plans import UNKNOWN, Assailant, Foe, Staff
from campaign.games.operational.commanders.squares import (
    OFF_BOARD,
    fill,
    scale_for,
    square_at,
    square_of,
    squares_within,
)
from campaign.games.operational.commanders.staff import best_port, origin_of
from campaign.games.operational.pieces import Hex, Stage, Unit, are_enemies, command, leader_of
from campaign.games.operational.rules import arrivals, battles, combat, decisions, movement
from campaign.games.operational.rules.contact import are_adjacent
from campaign.games.operational.rules.supply import go_by_line, supplies
from campaign.rules.combat import TOO_WEAK
from campaign.rules.fields import FAR
from campaign.rules.movement import in_reach, reachable
from campaign.rules.pieces import FULLY_FIT, Pile, stack
from campaign.rules.zones import has_enemy_troops, in_enemy_zone

_SOAK_OFF_LOSS = 0.5
_LEASH = 5
_AMPLE = 6
_MOST_SETBACKS = 6
"""Assaults that are looked into and given up, in one phase."""
_WORTH_THE_TROUBLE = 0.3


@rule
def _is_near(position: Staff, unit: Unit, hex_id: int, beyond: int) -> bool:
    """Whether a unit might get within some hexes of a place, judging by the bare ground."""
    return _is_near_from(position, unit, origin_of(position, unit, hex_id), hex_id, beyond)


@rule
def _is_near_from(position: Staff, unit: Unit, origin: int, hex_id: int, beyond: int) -> bool:
    if origin == NOWHERE:
        return False
    crow = distance(position.hexes[origin], position.hexes[hex_id]) - beyond
    if crow <= unit.points_left or crow > unit.points_left + unit.bonus_left:
        return crow <= unit.points_left
    far = know.field_to(position, hex_id)[origin] - 2 * beyond
    return far <= 2 * unit.points_left + unit.bonus_left


@rule
def _assailants(position: Staff) -> Table[Assailant]:
    return span(position.assailants, 0, position.desk.assailants)


@rule
def _is_tied(position: Staff, unit: Unit, foe: Foe) -> bool:
    """A unit with a post fights only near it."""
    task = position.tasks[unit.id]
    return task.posted and distance(position.hexes[task.goal], position.hexes[foe.hex]) > _LEASH


@rule
def _frontage(position: Staff, side: int, foe: Foe) -> int:
    """The hexes by a stack that are ours already, or can be entered from outside enemy zones."""
    count = 0
    for link in links(position, position.hexes[foe.hex]):
        hex_ = position.hexes[link.to]
        if not has_enemy_troops(position, side, hex_):
            is_open = hex_.troops != 0
            for way in links(position, hex_):
                if is_open:
                    break
                gate = position.hexes[way.to]
                barred = in_enemy_zone(position, side, gate) and not gate.troops
                is_open |= not (barred or has_enemy_troops(position, side, gate))
            count += is_open
    return count


@rule
def _map_attackers(position: Staff, side: int) -> None:
    """Sort the units that are free to attack into squares, as the foes are."""
    reach = 0
    for unit in command(position, side):
        reach = max(reach, (unit.points_left + unit.bonus_left + 1) * unit.fights)
    position.desk.camp_scale = scale_for(reach)
    fill(position.camps, NOBODY)
    for unit in command(position, side):
        task, square = position.tasks[unit.id], OFF_BOARD
        if unit.fights and unit.strength and not (task.done or task.holds):
            if unit.pile == Pile.BOARD:
                square = square_of(position.hexes[unit.hex], position.desk.camp_scale)
            task.unit, task.next, position.camps[square] = unit.id, position.camps[square], unit.id


@rule
def _outranks(unit: Unit, other: Unit) -> bool:
    return unit.strength > other.strength or (
        unit.strength == other.strength and unit.id < other.id
    )


@rule
def _enrol(position: Staff, foe: Foe, first: int) -> None:
    """Add a square's units to the assailants, if they are near enough and among the strongest."""
    listed, last_side, origin = position.assailants, NOBODY, NOWHERE
    for task in chain(position.tasks, first):
        unit, index = position.units[task.unit], position.desk.assailants
        if task.done or _is_tied(position, unit, foe):
            continue
        # Units of one side that wait for any port have the same best one.
        side = unit.side if unit.pile == Pile.READY and unit.entry == NOWHERE else NOBODY
        if side == NOBODY or side != last_side:
            last_side, origin = side, origin_of(position, unit, foe.hex)
        if not _is_near_from(position, unit, origin, foe.hex, 1):
            continue
        if index < len(listed):
            listed[index].station, listed[index].approaches = NOWHERE, UNKNOWN
            position.desk.assailants += 1
        while index and _outranks(unit, position.units[listed[index - 1].unit]):
            if index < len(listed):
                listed[index].unit = listed[index - 1].unit
            index -= 1
        if index < len(listed):
            listed[index].unit = unit.id


@rule
def _gather(position: Staff, side: int, foe: Foe) -> int:
    """List the free units that may be near enough, strongest first. Return what could fit."""
    desk, width = position.desk, 1 << position.desk.camp_scale
    desk.assailants = 0
    _enrol(position, foe, position.camps[OFF_BOARD])
    for across in squares_within(foe.q, width, desk.camp_scale):
        for down in squares_within(foe.r, width, desk.camp_scale):
            _enrol(position, foe, position.camps[square_at(across, down)])
    if desk.assailants == 0:
        return 0
    room, total = position.sides[side].stacking * _frontage(position, side, foe), 0
    for index in range(min(desk.assailants, room)):
        total += _factors(position.units[position.assailants[index].unit])
    position.desk.air = air_cover(position, side, foe, total, False) if total else 0
    return total + position.desk.air


@rule
def _factors(unit: Unit) -> int:
    return unit.strength * unit.fitness // FULLY_FIT


@rule
def _find_depot(position: Staff, side: int, foe: Hex) -> tuple[int, int]:
    """A supply unit, and a hex that it can reach from which to feed an attack on a stack."""
    reach = position.rules.supply_range
    for supply in supplies(position, side):
        if position.tasks[supply.id].done or position.tasks[supply.id].sails or not supply.feeds:
            continue
        if not _is_near(position, supply, foe.id, reach):
            continue
        origin = origin_of(position, supply, foe.id)
        movement.find_moves(position, supply, position.hexes[origin], NOWHERE)
        best, least = NOWHERE, FAR
        for id_ in reachable(position):
            hex_ = position.hexes[id_]
            far = distance(hex_, foe)
            shut = in_enemy_zone(position, side, hex_) and not hex_.troops
            if far <= reach and not shut:
                cost = 8 * far + hex_.spent + 100 * (far == 1 and not hex_.troops)
                if cost < least:
                    best, least = id_, cost
        if best != NOWHERE:
            return supply.id, best
    return NOBODY, NOWHERE


@rule
def _mark_fed(position: Staff, side: int, depot: int) -> None:
    go_by_line(position, side, position.rules.supply_range)
    search_from(position, position.hexes[depot])
    position.desk.fed += 1
    for id_ in reached(position):
        position.fed[id_] = position.desk.fed


@rule
def _soak_off_at(position: Staff, side: int, foe: Foe, station: Hex) -> int:
    """The other enemies' defence that standing in a hex would oblige somebody to attack."""
    total = 0
    if position.rules.compulsory or station.sheltered:
        for link in links(position, station):
            hex_ = position.hexes[link.to]
            other = know.foe_in(position, hex_)
            if other != NOBODY and hex_.id != foe.hex and not hex_.sheltered:
                total += position.foes[other].defence * (not _is_faced(position, side, hex_))
    return total


@rule
def _is_faced(position: Staff, side: int, hex_: Hex) -> bool:
    """Whether an earlier assault has already put units next to an enemy stack."""
    for link in links(position, hex_):
        for unit in stack(position, position.hexes[link.to]):
            if leader_of(position, unit) == side and unit.fights and position.tasks[unit.id].done:
                return True
    return False


@rule
def _room_at(position: Staff, side: int, station: Hex) -> int:
    room = position.sides[side].stacking
    for unit in stack(position, station):
        room -= unit.load * (not are_enemies(position, side, unit.side))
    for assailant in _assailants(position):
        room -= assailant.station == station.id and position.units[assailant.unit].hex != station.id
    return room


@rule
def _approaches(position: Staff, assailant: Assailant, target: Hex) -> int:
    if assailant.approaches == UNKNOWN:
        unit, bit = position.units[assailant.unit], 1
        movement.search_near(
            position, unit, position.hexes[origin_of(position, unit, target.id)], target
        )
        assailant.approaches = 0
        for link in links(position, target):
            hex_ = position.hexes[link.to]
            fits = unit.hex == hex_.id or not movement.why_not_stand(position, unit, hex_)
            assailant.approaches |= bit * (fits and in_reach(position, hex_))
            bit <<= 1
    return assailant.approaches


@rule
def _station(position: Staff, side: int, foe: Foe, assailant: Assailant, soaks: bool) -> bool:
    """Find a unit a hex by the target. The emptiest is best, since that surrounds the defender."""
    unit, target = position.units[assailant.unit], position.hexes[foe.hex]
    sides, least = links(position, target), FAR
    for index in range(len(sides)):
        hex_ = position.hexes[sides[index].to]
        fed = not know.uses_supply_units(position) or position.fed[hex_.id] == position.desk.fed
        if not fed or has_enemy_troops(position, side, hex_):
            continue
        room = _room_at(position, side, hex_) + (unit.hex == hex_.id)
        owed = _soak_off_at(position, side, foe, hex_)
        cost = 4 * owed - 3 * room - 2 * hex_.defence
        suits = room > 0 and (soaks or not owed) and cost < least
        if suits and _approaches(position, assailant, target) >> index & 1:
            assailant.station, least = hex_.id, cost
    return assailant.station != NOWHERE


@rule
def _weigh(position: Staff, side: int, foe: Foe, soaks: bool) -> float:
    """Station assailants until more would add nothing. Return what the assault is worth."""
    attack, enough = 0, foe.defence * max(position.rules.sure_ratio, _AMPLE)
    for assailant in _assailants(position):
        assailant.station = NOWHERE
    for assailant in _assailants(position):
        if attack < enough and _station(position, side, foe, assailant, soaks):
            attack += _factors(position.units[assailant.unit])
    if attack == 0:
        return -1.0
    # Each other stack that must be attacked takes the weakest units next to it, at the worst odds.
    soaked = 0
    for other in span(position.foes, 0, position.desk.foes * soaks):
        hex_ = position.hexes[other.hex]
        if other.hex == foe.hex or distance(hex_, position.hexes[foe.hex]) > 2:
            continue
        if hex_.sheltered or _is_faced(position, side, hex_):
            continue
        given = beside = 0
        for index in range(position.desk.assailants - 1, -1, -1):
            station = position.assailants[index].station
            if station != NOWHERE and are_adjacent(position, position.hexes[station], hex_):
                beside += 1
                if battles.column_for(position, given, other.defence) == TOO_WEAK:
                    given += _factors(position.units[position.assailants[index].unit])
        if beside and battles.column_for(position, given, other.defence) == TOO_WEAK:
            return -1.0
        soaked += given + (given > 0)
    attack += min(attack, position.desk.air)
    return battle_worth(position, side, foe, max(0, attack - soaked)) - _SOAK_OFF_LOSS * soaked


@rule
def _go(position: Staff, unit: Unit, hex_id: int) -> bool:
    position.tasks[unit.id].done, hex_ = True, position.hexes[hex_id]
    if unit.pile != Pile.BOARD:
        port = position.hexes[best_port(position, unit, hex_id)]
        return arrivals.land(position, unit, port, hex_) == ALLOWED
    return unit.hex == hex_id or movement.move(position, unit, hex_) == ALLOWED


@rule
def _overrun(position: Staff, foe: Hex) -> None:
    """Take an automatic victory now, if there is one, so that others may pass."""
    for unit in stack(position, foe):
        decisions.engage(position, unit)
    if battles.has_battle(position):
        for assailant in _assailants(position):
            if assailant.station != NOWHERE:
                battles.join(position, position.units[assailant.unit])
        whole = True
        for unit in stack(position, foe):
            whole &= unit.engaged or not unit.fights
        if not whole or combat.resolve(position):
            battles.drop_battle(position)
    while position.cursor.stage == Stage.ADVANCING:
        follow_up(position)


@rule
def _assault(position: Staff, side: int, foe: Foe) -> bool:
    """Move up against the stack that assailants were last gathered for, if that is worth it."""
    cost = supply_cost(position, side) + _WORTH_THE_TROUBLE
    supply, depot = NOBODY, NOWHERE
    if know.uses_supply_units(position) and position.desk.feeder == NOBODY:
        supply, depot = _find_depot(position, side, position.hexes[foe.hex])
        if supply == NOBODY:
            return False
        _mark_fed(position, side, depot)
    clean = _weigh(position, side, foe, False)
    crowded = (
        position.rules.compulsory
        and know.strength_near(position, position.hexes[foe.hex], 2) > foe.defence
    )
    worth = _weigh(position, side, foe, True) if crowded else clean
    if worth < clean and clean > cost:
        worth = _weigh(position, side, foe, False)
    if worth <= cost or (supply != NOBODY and not _go(position, position.units[supply], depot)):
        return False
    position.desk.feeder = max(position.desk.feeder, supply)
    attack = 0
    for assailant in _assailants(position):
        if assailant.station != NOWHERE:
            _go(position, position.units[assailant.unit], assailant.station)
            attack += _factors(position.units[assailant.unit])
    air_cover(position, side, foe, min(attack, _AMPLE * foe.defence - attack), True)
    if position.hexes[foe.hex].sheltered:
        position.plans[side].storming = foe.hex
    if position.rules.overruns and not crowded:
        _overrun(position, position.hexes[foe.hex])
    return True


@rule
def _can_be_fed(position: Staff, side: int, foe: Foe) -> bool:
    for supply in supplies(position, side):
        free = not position.tasks[supply.id].done
        if free and _is_near(position, supply, foe.hex, position.rules.supply_range):
            return True
    return not know.uses_supply_units(position)


@rule
def launch_assaults(position: Staff, side: int) -> None:
    """Try the enemy's stacks, the most promising first. One supply unit feeds all that it can."""
    position.plans[side].storming = NOWHERE
    _map_attackers(position, side)
    for foe in know.foes(position):
        attack = _gather(position, side, foe) if _can_be_fed(position, side, foe) else 0
        foe.promise = battle_worth(position, side, foe, attack) if attack else 0.0
    setbacks = 0
    while position.desk.foes and setbacks < _MOST_SETBACKS + position.desk.foes // 16:
        best = position.foes[0]
        for foe in know.foes(position):
            if foe.promise > best.promise:
                best = foe
        if best.promise <= supply_cost(position, side) + _WORTH_THE_TROUBLE:
            return
        best.promise = 0.0
        attack = _gather(position, side, best)
        if attack and battle_worth(position, side, best, attack) > _WORTH_THE_TROUBLE:
            setbacks += not _assault(position, side, best)
