"""The referee's part in each decision: listing the legal orders, and carrying one out."""

from campaign.board.arrays import Edge
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED, DONE, offer
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg import orders
from campaign.games.fredericksburg.pieces import Hex, Phase, Position, Stage, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules import (
    appearance,
    battle,
    engagement,
    forts,
    jackson,
    movement,
    officer_shift,
    recovery,
    retreats,
    strategic_movement,
    substitutes,
)
from campaign.rules.movement import reachable
from campaign.rules.orders import offer_for
from campaign.rules.pieces import army, edge_of
from campaign.rules.retreat import may_end_retreat


@rule
def is_moving(position: Position) -> bool:
    return position.now.phase in (Phase.DEPLOYMENT, Phase.STRATEGIC_MOVEMENT, Phase.MOVEMENT)


@rule
def is_fighting(position: Position) -> bool:
    return position.now.phase in (Phase.BOMBARDMENT, Phase.DEFENSIVE_FIRE, Phase.COMBAT)


@rule
def is_retreating(position: Position) -> bool:
    return position.cursor.stage in (Stage.RETREATING, Stage.FALLING_BACK)


@rule
def _why_not_select(position: Position, unit: Unit) -> int:
    if position.now.phase != Phase.DEPLOYMENT:
        return movement.why_not_stir(position, unit)
    if not edge_of(unit.pile):
        return Refusal.NOT_IN_EDGE_PILE
    return Refusal.HAS_MOVED if unit.moved else ALLOWED


@rule
def list_orders(position: Position) -> None:
    phase, cursor = position.now.phase, position.cursor
    if phase == Phase.OFFICER_SHIFT:
        leader = position.units[cursor.unit]
        for host in army(position, leader.side):
            refusal = officer_shift.why_not_rejoin(leader, host)
            offer(position, refusal, orders.REJOIN, leader.id, host.id, 0)
    elif is_retreating(position):
        _list_retreats(position, position.units[cursor.unit])
    elif is_fighting(position):
        _list_engagements(position)
    else:
        if cursor.unit != NOBODY:
            _list_moves(position, position.units[cursor.unit])
        elif phase == Phase.ANNOUNCEMENT:
            offer(position, ALLOWED, orders.ANNOUNCE, 0, 0, 0)
        else:
            for unit in army(position, position.now.side):
                _list_choices(position, unit)
        offer(position, ALLOWED, DONE, 0, 0, 0)


@rule
def _list_choices(position: Position, unit: Unit) -> None:
    phase = position.now.phase
    if phase == Phase.REPLACEMENTS:
        offer_for(position, recovery.why_not_rebuild(position, unit), orders.REBUILD, unit)
    elif phase == Phase.RECOVERY:
        offer_for(position, recovery.why_not_recover(position, unit), orders.RECOVER, unit)
    else:
        offer_for(position, _why_not_select(position, unit), orders.SELECT, unit)
    if phase == Phase.STRATEGIC_MOVEMENT or phase == Phase.MOVEMENT:
        offer_for(position, substitutes.why_not_break_down(position, unit), orders.BREAK_DOWN, unit)
        offer_for(position, substitutes.why_not_form_up(position, unit), orders.FORM_UP, unit)
    if phase == Phase.MOVEMENT:
        offer_for(position, jackson.why_not_reveal(position, unit), orders.REVEAL, unit)
        offer_for(position, jackson.why_not_hide(position, unit), orders.HIDE, unit)


@rule
def _list_moves(position: Position, unit: Unit) -> None:
    hexes, phase = position.hexes, position.now.phase
    if phase == Phase.DEPLOYMENT:
        for id_ in position.rim:
            refusal = appearance.why_not_deploy(position, unit, hexes[id_])
            offer(position, refusal, orders.MOVE, unit.id, id_, 0)
    elif phase == Phase.MOVEMENT:
        movement.find_moves(position, unit)
        for id_ in reachable(position):
            refusal = movement.why_not_end_in(position, unit, hexes[id_])
            offer(position, refusal, orders.MOVE, unit.id, id_, 0)
            _list_exits(position, unit, hexes[id_])
    else:
        offer_for(position, forts.why_not_fortify(position, unit), orders.FORTIFY, unit)
        offer_for(position, forts.why_not_remove_fort(position, unit), orders.REMOVE_FORT, unit)
        strategic_movement.find_marches(position, unit)
        # In the board's order, since the order of a shared reach depends on who found it.
        for hex_ in hexes:
            refusal = strategic_movement.why_not_halt_in(position, unit, hex_)
            offer(position, refusal, orders.MOVE, unit.id, hex_.id, 0)


@rule
def _list_exits(position: Position, unit: Unit, via: Hex) -> None:
    for edge in (Edge.NORTH, Edge.EAST, Edge.SOUTH, Edge.WEST):
        refusal = movement.why_not_exit_by(position, via, edge)
        offer(position, refusal, orders.EXIT, unit.id, via.id, edge)


@rule
def _list_retreats(position: Position, unit: Unit) -> None:
    retreats.find_retreats(position, unit)
    for id_ in reachable(position):
        if may_end_retreat(position, unit, position.hexes[id_]):
            offer(position, ALLOWED, orders.MOVE, unit.id, id_, 0)
        _list_exits(position, unit, position.hexes[id_])


@rule
def _list_engagements(position: Position) -> None:
    side = position.now.side
    if position.cursor.stage == Stage.ADVANCING:
        for unit in army(position, side):
            offer_for(position, retreats.why_not_advance(position, unit), orders.ADVANCE, unit)
        offer(position, ALLOWED, DONE, 0, 0, 0)
        return
    # In the board's order, since the order of an army's stacks could betray a hidden unit.
    for hex_ in position.hexes:
        if hex_.troops:
            offer(position, engagement.why_not_target(position, hex_), orders.TARGET, hex_.id, 0, 0)
    for unit in army(position, side):
        offer_for(position, engagement.why_not_commit(position, unit), orders.COMMIT, unit)
    offer(position, engagement.why_not_resolve(position), orders.RESOLVE, 0, 0, 0)
    offer(position, engagement.why_not_cease(position), DONE, 0, 0, 0)


@rule
def finish(position: Position) -> int:
    """`Done`: the selected unit stays where it is, or the advance ends, or else the phase does."""
    cursor = position.cursor
    if is_retreating(position) or position.now.phase == Phase.OFFICER_SHIFT:
        return Refusal.OTHER_SELECTED
    if cursor.stage == Stage.ADVANCING:
        retreats.close_engagement(position)
    elif is_fighting(position):
        return engagement.cease(position)
    elif cursor.unit != NOBODY:
        position.units[cursor.unit].moved = True
        cursor.unit = NOBODY
    else:
        position.now.side = NOBODY
    return ALLOWED


@rule
def apply_order(position: Position, kind: int, a: int, b: int, c: int) -> int:
    """Carry out an order whose fields name real units and hexes, or say what refuses it."""
    aiming = is_fighting(position) and position.cursor.stage == Stage.OPENING
    if kind == DONE:
        return finish(position)
    if kind == orders.TARGET:
        return engagement.target(position, position.hexes[a]) if aiming else Refusal.WRONG_PHASE
    if kind == orders.RESOLVE:
        return engagement.resolve(position) if aiming else Refusal.WRONG_PHASE
    if kind == orders.ANNOUNCE:
        if position.now.phase != Phase.ANNOUNCEMENT:
            return Refusal.WRONG_PHASE
        battle.announce(position)
        return ALLOWED
    unit = position.units[a]
    if unit.side != position.now.side:
        return Refusal.NOT_YOURS
    if position.cursor.unit not in (NOBODY, a):
        return Refusal.OTHER_SELECTED
    if kind == orders.MOVE or kind == orders.EXIT:
        return _apply_move(position, unit, position.hexes[b], c)
    if kind == orders.COMMIT and aiming:
        return engagement.commit(position, unit)
    return _apply_to_unit(position, kind, unit, b)


@rule
def _apply_move(position: Position, unit: Unit, hex_: Hex, edge: int) -> int:
    phase = position.now.phase
    if is_retreating(position):
        return retreats.retreat(position, unit, hex_, edge)
    if phase == Phase.MOVEMENT and edge:
        return movement.exit_board(position, unit, hex_, edge)
    if phase == Phase.MOVEMENT:
        return movement.move(position, unit, hex_)
    if phase == Phase.STRATEGIC_MOVEMENT and not edge:
        return strategic_movement.march(position, unit, hex_)
    if phase == Phase.DEPLOYMENT and not edge:
        return _why_not_select(position, unit) or appearance.deploy(position, unit, hex_)
    return Refusal.WRONG_PHASE


@rule
def _apply_to_unit(position: Position, kind: int, unit: Unit, other: int) -> int:
    phase, cursor = position.now.phase, position.cursor
    marching, in_turn = phase == Phase.STRATEGIC_MOVEMENT, phase == Phase.MOVEMENT
    if kind == orders.FORTIFY and marching:
        return forts.fortify(position, unit)
    if kind == orders.REMOVE_FORT and marching:
        return forts.remove_fort(position, unit)
    if kind == orders.REJOIN and phase == Phase.OFFICER_SHIFT:
        return officer_shift.rejoin(position, unit, position.units[other])
    if cursor.unit != NOBODY:
        return Refusal.WRONG_PHASE
    if kind == orders.SELECT and is_moving(position):
        refusal = _why_not_select(position, unit)
        cursor.unit = NOBODY if refusal else unit.id
        return refusal
    if kind == orders.BREAK_DOWN and (marching or in_turn):
        return substitutes.break_down(position, unit)
    if kind == orders.FORM_UP and (marching or in_turn):
        return substitutes.form_up(position, unit)
    if kind == orders.HIDE and in_turn:
        return jackson.hide(position, unit)
    if kind == orders.REVEAL and in_turn:
        return jackson.reveal(position, unit)
    if kind == orders.REBUILD and phase == Phase.REPLACEMENTS:
        return recovery.rebuild(position, unit)
    if kind == orders.RECOVER and phase == Phase.RECOVERY:
        return recovery.recover(position, unit)
    if kind == orders.ADVANCE and cursor.stage == Stage.ADVANCING:
        return retreats.advance(position, unit)
    return Refusal.WRONG_PHASE
