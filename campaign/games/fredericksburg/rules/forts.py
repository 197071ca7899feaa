"""Forts: built or removed by an infantry division, instead of its strategic move."""

from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE, Numbers
from campaign.engine.tables import span
from campaign.games.fredericksburg.events import FORT_BUILT, FORT_REMOVED
from campaign.games.fredericksburg.pieces import Bank, Hex, Kind, Position, Rank, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.movement import spend_move, why_not_stir
from campaign.rules.placement import touch
from campaign.rules.zones import in_enemy_zone


@rule
def _counters_for(position: Position, hex_: Hex) -> Numbers:
    """The fort counters for a hex's side of the Rappahannock. The fork lies south of it."""
    north = position.rules.forts_north
    if hex_.region == Bank.NORTH:
        return span(position.forts, 0, north)
    return span(position.forts, north, north + position.rules.forts_south)


@rule
def _index_of(counters: Numbers, hex_id: int) -> int:
    for index in range(len(counters)):
        if counters[index] == hex_id:
            return index
    return NOBODY


@rule
def _why_not_dig(position: Position, unit: Unit) -> int:
    if unit.kind != Kind.INFANTRY or unit.rank != Rank.DIVISION:
        return Refusal.NOT_A_DIVISION
    return why_not_stir(position, unit)


@rule
def why_not_fortify(position: Position, unit: Unit) -> int:
    refusal = _why_not_dig(position, unit)
    if refusal:
        return refusal
    hex_ = position.hexes[unit.hex]
    if hex_.fort or not hex_.takes_fort:
        return Refusal.BAD_FORT_SITE
    if in_enemy_zone(position, unit.side, hex_):
        return Refusal.ENEMY_ZONE
    spare = _index_of(_counters_for(position, hex_), NOWHERE)
    return Refusal.NO_FORTS_LEFT if spare == NOBODY else ALLOWED


@rule
def fortify(position: Position, unit: Unit) -> int:
    refusal = why_not_fortify(position, unit)
    if refusal:
        return refusal
    hex_ = position.hexes[unit.hex]
    counters = _counters_for(position, hex_)
    counters[_index_of(counters, NOWHERE)] = hex_.id
    hex_.fort = True
    spend_move(position, unit)
    log(position, FORT_BUILT, unit.side, hex_.id)
    return ALLOWED


@rule
def why_not_remove_fort(position: Position, unit: Unit) -> int:
    refusal = _why_not_dig(position, unit)
    if refusal:
        return refusal
    return ALLOWED if position.hexes[unit.hex].fort else Refusal.NO_FORT_HERE


@rule
def remove_fort(position: Position, unit: Unit) -> int:
    refusal = why_not_remove_fort(position, unit)
    if refusal:
        return refusal
    _level(position, position.hexes[unit.hex])
    spend_move(position, unit)
    return ALLOWED


@rule
def _level(position: Position, hex_: Hex) -> None:
    position.forts[_index_of(position.forts, hex_.id)] = NOWHERE
    hex_.fort = False
    log(position, FORT_REMOVED, hex_.id)


@rule
def level_unoccupied_forts(position: Position) -> None:
    for id_ in position.forts:
        if id_ != NOWHERE and position.hexes[id_].top == NOBODY:
            _level(position, position.hexes[id_])


@rule
def clear_forts(position: Position) -> None:
    """Take the last game's forts off the board, before its counters."""
    for id_ in span(position.touched, 0, position.marks.touched):
        position.hexes[id_].fort = False


@rule
def lay_out_forts(position: Position) -> None:
    for id_ in position.forts:
        if id_ != NOWHERE:
            position.hexes[id_].fort = True
            touch(position, position.hexes[id_])
