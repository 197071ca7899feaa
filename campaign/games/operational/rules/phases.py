"""The referee's part in each phase: whether it is played, and what happens as it opens."""

from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.position import Slot, present_slot
from campaign.engine.records import NOBODY
from campaign.engine.setup import NEVER
from campaign.engine.turns import scheduler
from campaign.games.operational.events import SUPPLY_SHIP, TURN_BEGUN
from campaign.games.operational.pieces import Delivery, Phase, Position, Stage, command, forces_of
from campaign.games.operational.rules import (
    arrivals,
    battles,
    contact,
    movement,
    obligations,
    replacements,
    revolt,
    sighting,
    strikes,
    supply,
    victory,
)
from campaign.rules.placement import forget_reach
from campaign.rules.ships import Fate


@rule
def turn_of(position: Position, theater: int, day: int, block: int) -> int:
    """The turn that a theater begins at some time of a day, or 0."""
    return position.turn_at[
        (day * position.rules.blocks + block) * len(position.theaters) + theater
    ]


@rule
def has_weather(position: Position, day: int) -> bool:
    """A condition is rolled on each date that starts a turn."""
    for theater in range(len(position.theaters)):
        if turn_of(position, theater, day, 0):
            return True
    return False


@rule
def _hull_of(position: Position, slot: Slot) -> int:
    """The clocks are the theaters', then the calendar's, then the ships'."""
    return slot.clock - len(position.theaters) - 1


@rule
def _is_played(position: Position, slot: Slot, day: int) -> bool:
    if slot.phase == Phase.VOYAGE:
        return True
    if slot.phase == Phase.FINAL_COUNT:
        return day == position.rules.last_day
    if slot.phase == Phase.WEATHER:
        return has_weather(position, day)
    if slot.phase == Phase.DEPLOYMENT:
        return day == 0
    led = position.sides[slot.side].leader != slot.side
    return turn_of(position, slot.clock, day, slot.turn) > 0 and not led


_schedule = scheduler(_is_played)


@rule
def close_phase(position: Position) -> None:
    """A ship's clock stops when its voyage does."""
    slot = present_slot(position)
    if position.now.logging and slot.phase == Phase.END:
        supply.log_lines(position)
    ended = (
        slot.phase == Phase.VOYAGE and position.hulls[_hull_of(position, slot)].fate != Fate.AT_SEA
    )
    _schedule(position, NEVER if ended else position.rules.last_day)


@rule
def _sail(position: Position, side: int) -> None:
    """Start a ship's clock, if one is free and its cargo has a turn to come for."""
    turn, rules = position.cursor.turn + position.rules.turns_early, position.rules
    for number in range(len(position.hulls)):
        hull, clock = position.hulls[number], len(position.theaters) + 1 + number
        if position.due[clock] == NEVER and rules.first_ship_turn <= turn <= rules.last_ship_turn:
            hull.fate, hull.side, hull.turn, hull.sailed = Fate.AT_SEA, side, turn, position.now.day
            position.due[clock] = (
                position.now.day * len(position.sequence) + rules.ship_slot + number
            )
            return


@rule
def _make_port(position: Position, number: int) -> None:
    hull, course = position.hulls[number], position.course
    if hull.fate != Fate.AT_SEA:
        side, arrived = position.sides[hull.side], hull.fate == Fate.ARRIVED
        side.cargoes = min(side.cargoes + arrived, max(1, position.rules.harbour))
        course.ships_arrived += arrived
        course.ships_sunk += not arrived
        log(position, SUPPLY_SHIP, hull.side, hull.turn, hull.fate)


@rule
def _unload(position: Position, side: int) -> None:
    """One supply a turn comes, to a port that is held. A cargo with no harbour is then forfeit."""
    own, has_port = position.sides[side], False
    for place in position.objectives:
        here = position.hexes[place.hex].theater == position.cursor.theater
        has_port |= here and among(place.ports, side) and arrivals.is_working(position, side, place)
    if has_port and (own.cargoes or own.delivery == Delivery.EVERY_TURN):
        own.cargoes = max(0, own.cargoes - supply.deliver(position, side))
    own.cargoes = min(own.cargoes, position.rules.harbour)
    while has_port and own.deliveries and supply.deliver(position, side):
        own.deliveries -= 1


@rule
def _start_turn(position: Position, side: int) -> None:
    log(position, TURN_BEGUN, side, position.cursor.turn)
    if position.cursor.turn == 1:
        for each in range(len(position.sides)):
            sighting.look_out(position, each)
    victory.settle_holders(position)
    for force in forces_of(position, side):
        supply.note_isolation(position, force)
        arrivals.reinforce(position, force)
        if not position.cursor.broke_away:
            replacements.allot(position, force)
    position.cursor.broke_away = False
    if position.cursor.theater == 0:
        position.course.turns = position.cursor.turn
        _unload(position, side)
    for unit in position.units:
        unit.fought = False


@rule
def _open_combat(position: Position, side: int) -> bool:
    """Return whether any attack could be made, or a revolt declared."""
    obligations.note_obligations(position)
    for unit in command(position, side):
        in_contact = battles.is_fresh(position, unit) and battles.opposition(position, unit, True)
        if in_contact or not strikes.why_not_fire(position, unit):
            supply.survey_feeding(position, side)
            return True
    return not revolt.why_not_revolt(position, side)


@rule
def _end_turn(position: Position, side: int) -> None:
    supply.use_up(position, side)
    for force in forces_of(position, side):
        supply.starve(position, force)
    victory.settle_holders(position)
    for force in forces_of(position, side):
        if not position.now.over:
            victory.check_sudden_win(position, force)


@rule
def open_phase(position: Position) -> None:
    now, cursor, slot = position.now, position.cursor, present_slot(position)
    phase, side = slot.phase, slot.side
    now.phase, now.side, now.draws = phase, NOBODY, 0
    if phase == Phase.VOYAGE:
        _make_port(position, _hull_of(position, slot))
    elif phase == Phase.FINAL_COUNT:
        victory.count_victory(position)
    if side == NOBODY:
        return
    cursor.theater, cursor.turn = slot.clock, turn_of(position, slot.clock, now.day, slot.turn)
    cursor.player, cursor.unit = side, NOBODY
    cursor.stage, cursor.winding_up = Stage.CHOOSING, False
    forget_reach(position)
    if phase == Phase.SAILING:
        _sail(position, side)
    elif phase == Phase.START:
        _start_turn(position, side)
    elif phase == Phase.COMBAT:
        now.side = side if _open_combat(position, side) else NOBODY
    elif phase == Phase.END:
        _end_turn(position, side)
    elif phase == Phase.DEPLOYMENT:
        now.side = side
    else:
        movement.refresh(position, side)
        contact.sweep_front(position, side)
        now.side = side
