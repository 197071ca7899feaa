"""Assaults: moving into contact only where enough can be brought against one stack."""

from campaign.board.arrays import distance, links
from campaign.engine.intents import least_odds
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE, Table
from campaign.engine.tables import span
from campaign.games.fredericksburg.commanders.intelligence import (
    foes,
    seen_defence,
    seen_strength,
    shortfall,
    strength_round,
)
from campaign.games.fredericksburg.commanders.plans import Assailant, Staff
from campaign.games.fredericksburg.commanders.staff import may_stir
from campaign.games.fredericksburg.commanders.temper import tempered
from campaign.games.fredericksburg.pieces import UNION, Bank, Gift, Hex, Kind
from campaign.games.fredericksburg.rules.artillery import fire_on
from campaign.games.fredericksburg.rules.combat import full_factors
from campaign.games.fredericksburg.rules.movement import find_moves, move
from campaign.rules.movement import in_reach
from campaign.rules.pieces import FULLY_FIT, army, stack
from campaign.rules.stacking import limit

_CRUSHING_ODDS = 6
_RANKS = 3
"""Each hex round the target gets one unit before any gets a second, so as to surround it."""


@rule
def _assailants(position: Staff) -> Table[Assailant]:
    return span(position.assailants, 0, position.desk.assailants)


@rule
def _gather(position: Staff, side: int) -> None:
    """List the units free to assault, and mark the hexes beside the enemy that each can reach."""
    count = 0
    for unit in army(position, side):
        task = position.tasks[unit.id]
        fit = unit.kind in (Kind.INFANTRY, Kind.CAVALRY) and not task.holds and not task.edge
        near = task.gap <= unit.movement + 1
        if not (fit and near and count < len(position.assailants) and may_stir(position, unit)):
            continue
        find_moves(position, unit)
        for id_ in foes(position):
            foe = position.hexes[id_]
            in_range = distance(foe, position.hexes[unit.hex]) <= unit.movement + 1
            astray = side != UNION and unit.kind == Kind.INFANTRY and foe.region == Bank.NORTH
            if count == 0 or in_range:
                for link in links(position, foe):
                    hex_ = position.hexes[link.to]
                    position.approach[link.to] *= count > 0
                    if in_reach(position, hex_) and not (hex_.by_road or hex_.halts or astray):
                        position.approach[link.to] |= 1 << count
        assailant = position.assailants[count]
        assailant.unit, assailant.factors = unit.id, full_factors(unit) * unit.fitness // FULLY_FIT
        count += 1
    position.desk.assailants = count


@rule
def _strongest_for(position: Staff, side: int, hex_: Hex) -> int:
    """Station the strongest free assailant that can get into a hex. Return its factors."""
    room = limit(position, side, hex_)
    for unit in stack(position, hex_):
        room -= unit.load
    for assailant in _assailants(position):
        unit = position.units[assailant.unit]
        if assailant.station == hex_.id and unit.hex != hex_.id:
            room -= unit.load
    best, most = 0, 0
    for index in range(position.desk.assailants):
        assailant = position.assailants[index]
        if position.approach[hex_.id] >> index & 1 and assailant.station == NOWHERE:
            unit = position.units[assailant.unit]
            worth = assailant.factors + 100 if unit.hex == hex_.id else assailant.factors
            if worth > most and assailant.factors and (unit.hex == hex_.id or unit.load <= room):
                best, most = index, worth
    if most == 0:
        return 0
    position.assailants[best].station = hex_.id
    return position.assailants[best].factors


@rule
def _is_ringed(position: Staff, foe: Hex) -> bool:
    """Whether the river and the stationed assailants' zones would close every way out of a hex."""
    for link in links(position, foe):
        hex_ = position.hexes[link.to]
        closed = hex_.water and not hex_.crossings
        for assailant in _assailants(position):
            if assailant.station != NOWHERE:
                closed |= distance(position.hexes[assailant.station], hex_) <= 1
        if not closed:
            return False
    return True


@rule
def _weigh(position: Staff, side: int, foe: Hex) -> int:
    """Station assailants round an enemy stack. Return the odds in tenths.

    They count double against a stack with no retreat, since any success destroys it.
    """
    for assailant in _assailants(position):
        assailant.station = NOWHERE
    defence, halves = max(1, seen_defence(position, foe)), 0
    # In the last turns, no stack is worth ending the battle out of supply.
    for _rank in range(_RANKS):
        before = halves
        for link in links(position, foe):
            hex_ = position.hexes[link.to]
            wanted = halves < 2 * _CRUSHING_ODDS * defence and not shortfall(position, link.to)
            if wanted and position.approach[link.to]:
                halves += _strongest_for(position, side, hex_) * (1 if hex_.water else 2)
        if halves == before:
            break
    # A cautious commander does not go where the enemy's neighbours would overwhelm him.
    backlash = strength_round(position, foe) - seen_strength(position, foe)
    if 10 * halves < backlash * tempered(position, side, position.plans[side].wariness):
        return 0
    if halves:
        # Guns in range will either have bombarded, or join in.
        halves += fire_on(position, side, foe, False)
        halves += halves // 2 * position.units[foe.top].disrupted
        halves *= 1 + _is_ringed(position, foe)
    return 5 * halves // defence


@rule
def _bring_up_longstreet(position: Staff, side: int, station: Hex) -> None:
    for leader in army(position, side):
        if leader.gift == Gift.SHIFTS_COLUMN and may_stir(position, leader):
            there = leader.hex == station.id or not move(position, leader, station)
            position.tasks[leader.id].done = there


@rule
def launch_assaults(position: Staff, side: int) -> None:
    """Close with each enemy stack that can be attacked at the plan's least odds or better."""
    _gather(position, side)
    if position.desk.assailants == 0:
        return
    least = least_odds(position, side, tempered(position, side, position.plans[side].least_odds))
    for id_ in foes(position):
        if _weigh(position, side, position.hexes[id_]) < least:
            continue
        for assailant in _assailants(position):
            if assailant.station != NOWHERE:
                unit, station = position.units[assailant.unit], position.hexes[assailant.station]
                if unit.hex == station.id or not move(position, unit, station):
                    position.tasks[unit.id].done, assailant.factors = True, 0
                    _bring_up_longstreet(position, side, station)
