"""Supply: its units' delivery, range, use and capture; and isolation."""

from campaign.board.going import UNLIMITED, Meeting, go_freely
from campaign.board.search import is_reached, search_from, seed, spread, start
from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE, Table
from campaign.engine.tables import span
from campaign.games.operational.events import CAPTURED, CONSUMED, DISCARDED
from campaign.games.operational.pieces import (
    Hex,
    Position,
    Role,
    SupplyBy,
    Unit,
    are_enemies,
    engaged,
    is_afield,
    kind_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.losses import remove
from campaign.games.operational.rules.sighting import put_down
from campaign.rules.events import APPEARED, ARRIVED, FITNESS, Cause
from campaign.rules.pieces import FULLY_FIT, Pile, army
from campaign.rules.placement import forget_reach, to_pile
from campaign.rules.supply import log_line
from campaign.rules.zones import has_enemy_troops, heed_enemy


@rule
def supplies(position: Position, side: int) -> Table[Unit]:
    """A side's supply counters, wherever they are."""
    return span(position.units, position.sides[side].first_supply, position.sides[side].end)


@rule
def _spare(position: Position, side: int, captured: bool) -> int:
    for unit in supplies(position, side):
        if unit.pile == Pile.SPARE and unit.captured == captured:
            return unit.id
    return NOBODY


@rule
def deliver(position: Position, side: int) -> bool:
    """Make a supply unit ready to land, unless the side has as many of its own as it may."""
    spare = _spare(position, side, False)
    if spare != NOBODY:
        unit = position.units[spare]
        unit.theater, unit.entry = position.cursor.theater, NOWHERE
        unit.feeds, unit.used, unit.unseen = True, False, position.charters[side].hides
        to_pile(position, unit, Pile.READY, APPEARED)
    return spare != NOBODY


@rule
def destroy(position: Position, unit: Unit) -> int:
    refusal = why_not_destroy(position, unit)
    if refusal:
        return refusal
    to_pile(position, unit, Pile.SPARE, CONSUMED if unit.used else DISCARDED)
    return ALLOWED


@rule
def why_not_destroy(position: Position, unit: Unit) -> int:
    if unit.role != Role.SUPPLY:
        return Refusal.NOT_SUPPLY
    return ALLOWED if is_afield(position, unit) else Refusal.NOT_ON_BOARD


@rule
def capture(position: Position, side: int, prize: Unit, at: Hex, feeds: bool) -> None:
    """An enemy's supply becomes one of the captor's counters, which may move at once.

    Nothing is left of one that has fed an attack.
    """
    forget_reach(position)
    if prize.used:
        to_pile(position, prize, Pile.SPARE, CONSUMED)
        return
    to_pile(position, prize, Pile.SPARE, CAPTURED)
    position.sides[side].supplies_captured += 1
    spare = _spare(position, side, True)
    if spare != NOBODY:
        unit = position.units[spare]
        unit.feeds, unit.fed_by = feeds, 0
        unit.moved = unit.used = unit.stopped = unit.escorted = unit.unseen = False
        put_down(position, unit, at, ARRIVED)


@rule
def go_by_line(position: Position, side: int, length: int) -> None:
    """A line of supply may end in an enemy zone, where its unit stands, but not go on."""
    go_freely(position.going, length)
    heed_enemy(position, side, Meeting.STOP, Meeting.PASS)


@rule
def survey_feeding(position: Position, side: int) -> None:
    """Mark each unit with the supply units that are within range of it."""
    for unit in army(position, side):
        unit.fed_by = 0
    for supply in supplies(position, side):
        if supply.feeds and is_afield(position, supply):
            go_by_line(position, side, position.rules.supply_range)
            search_from(position, position.hexes[supply.hex])
            for unit in army(position, side):
                if is_afield(position, unit) and is_reached(position, position.hexes[unit.hex]):
                    unit.fed_by |= 1 << (supply.id - position.sides[side].first_supply)


@rule
def feeder(position: Position, side: int) -> int:
    """A supply unit in range of every attacker in the battle: one already used, if any is."""
    common, best = -1, NOBODY
    for id_ in engaged(position):
        unit = position.units[id_]
        common &= unit.fed_by if unit.engaged and unit.side == side and unit.fights else -1
    for supply in supplies(position, side):
        in_range = common >> (supply.id - position.sides[side].first_supply) & 1
        if in_range and is_afield(position, supply) and (best == NOBODY or supply.used):
            best = supply.id
    return best


@rule
def use_up(position: Position, side: int) -> None:
    """At the end of a turn, supply that fed attacks is removed, and any not landed is forfeit."""
    for unit in supplies(position, side):
        if unit.theater == position.cursor.theater:
            if unit.used and unit.pile != Pile.SPARE:
                to_pile(position, unit, Pile.SPARE, CONSUMED)
            elif unit.pile == Pile.READY:
                to_pile(position, unit, Pile.SPARE, DISCARDED)
            unit.used, unit.feeds = False, True


@rule
def trace_lines(position: Position, side: int, length: int) -> None:
    """Reach the hexes within some length of a side's supply units, or of its sources."""
    go_by_line(position, side, length)
    start(position)
    for unit in supplies(position, side):
        if is_afield(position, unit) and not is_reached(position, position.hexes[unit.hex]):
            seed(position, position.hexes[unit.hex], False)
    for source in position.objectives:
        hex_ = position.hexes[source.hex]
        lost = are_enemies(position, side, source.owner) or has_enemy_troops(position, side, hex_)
        serves = among(source.sources, side) and hex_.theater == position.cursor.theater
        if serves and not (lost or source.burnt) and not is_reached(position, hex_):
            seed(position, hex_, False)
    spread(position)


@rule
def lifeline(position: Position) -> int:
    """The longest line that keeps a unit alive and fit."""
    return (
        position.rules.supply_range if position.rules.supply_by == SupplyBy.SOURCES else UNLIMITED
    )


@rule
def log_lines(position: Position) -> None:
    """Log the lines of supply that have been cut or restored in the present theater."""
    if position.rules.supply_by != SupplyBy.NONE:
        for side in range(len(position.sides)):
            trace_lines(position, side, lifeline(position))
            for unit in army(position, side):
                if is_afield(position, unit) and _needs_supply(position, unit):
                    log_line(position, unit)


@rule
def _is_cut_off(position: Position, unit: Unit) -> bool:
    """After a trace. A unit at sea is cut off only if its side has no supply at all."""
    if unit.pile == Pile.AT_SEA:
        return position.search.found == 0
    return not is_reached(position, position.hexes[unit.hex])


@rule
def _needs_supply(position: Position, unit: Unit) -> bool:
    in_play = unit.pile == Pile.BOARD or unit.pile == Pile.AT_SEA
    here = unit.theater == position.cursor.theater
    return unit.fights and in_play and here and kind_of(position, unit).needs_supply


@rule
def note_isolation(position: Position, side: int) -> None:
    """As a turn starts. Where supply comes from sources, a unit too far from one is weakened."""
    rules = position.rules
    if rules.isolation_turns:
        trace_lines(position, side, UNLIMITED)
    for unit in army(position, side):
        if unit.theater == position.cursor.theater:
            counts = rules.isolation_turns != 0 and _needs_supply(position, unit)
            unit.isolated = counts and _is_cut_off(position, unit)
    if rules.supply_by == SupplyBy.SOURCES:
        trace_lines(position, side, rules.supply_range)
        for unit in army(position, side):
            if is_afield(position, unit) and _needs_supply(position, unit):
                unit.supplied = not _is_cut_off(position, unit)
                fitness = FULLY_FIT if unit.supplied else rules.unsupplied_fitness
                if fitness != unit.fitness:
                    unit.fitness = fitness
                    log(position, FITNESS, unit.id, side, fitness)


@rule
def starve(position: Position, side: int) -> None:
    """A unit isolated at both the start and the end of so many turns running is eliminated."""
    traced = False
    for unit in army(position, side):
        if not _needs_supply(position, unit):
            continue
        if unit.isolated and not traced:
            trace_lines(position, side, UNLIMITED)
            traced = True
        unit.starving = (unit.starving + 1) * (unit.isolated and _is_cut_off(position, unit))
        if unit.starving and unit.starving >= position.rules.isolation_turns:
            position.sides[side].lost_to_isolation += unit.strength
            remove(position, unit, Cause.ISOLATION)
