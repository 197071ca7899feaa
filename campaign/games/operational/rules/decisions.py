"""The referee's part in each decision: listing the legal orders, and carrying one out."""

from campaign.board.arrays import links
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED, DONE, offer
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational import orders
from campaign.games.operational.pieces import Hex, Phase, Position, Stage, Unit, is_afield
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import (
    arrivals,
    battles,
    combat,
    movement,
    substitutes,
    supply,
)
from campaign.rules.movement import reachable
from campaign.rules.orders import offer_for
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.retreat import may_end_retreat


@rule
def has_battle(position: Position) -> bool:
    for unit in position.units:
        if unit.engaged:
            return True
    return False


@rule
def _why_not_select(position: Position, unit: Unit) -> int:
    if unit.pile == Pile.BOARD:
        return movement.why_not_stir(position, unit)
    return arrivals.why_not_come_on(position, unit)


@rule
def why_not_engage(position: Position, unit: Unit) -> int:
    """In movement, only a unit against which there could be an automatic victory."""
    if battles.is_attacker(position, unit):
        return Refusal.CANNOT_FIGHT
    refusal = battles.why_not_join(position, unit)
    if refusal or position.now.phase == Phase.COMBAT:
        return refusal
    rules = position.rules
    least = min(rules.trapped_ratio or rules.sure_ratio, rules.sure_ratio) * battles.factors_of(
        position, unit
    )
    enough = rules.overruns and battles.opposition(position, unit, True) >= least
    enough &= position.now.phase == Phase.MOVEMENT
    return ALLOWED if enough and not unit.declined else Refusal.NO_AUTOMATIC_VICTORY


@rule
def engage(position: Position, unit: Unit) -> int:
    refusal = why_not_engage(position, unit)
    if refusal:
        return refusal
    if position.now.phase != Phase.COMBAT:
        supply.survey_feeding(position, position.now.side)
    return battles.join(position, unit)


@rule
def _why_not_commit(position: Position, unit: Unit) -> int:
    return battles.why_not_join(position, unit) if has_battle(position) else Refusal.NO_BATTLE


@rule
def list_orders(position: Position) -> None:
    cursor = position.cursor
    if cursor.stage == Stage.LOSING:
        for unit in position.units:
            offer_for(position, combat.why_not_lose(position, unit), orders.LOSE, unit)
        return
    if cursor.stage == Stage.RETREATING:
        unit = position.units[cursor.unit]
        combat.find_retreats(position, unit)
        for id_ in reachable(position):
            barred = not may_end_retreat(position, unit, position.hexes[id_])
            offer_for(position, barred, orders.MOVE, unit, id_)
        return
    if cursor.stage == Stage.ADVANCING:
        _list_advances(position)
    elif cursor.unit != NOBODY:
        _list_moves(position, position.units[cursor.unit])
    else:
        _list_battles(position)
        if position.now.phase != Phase.COMBAT and not has_battle(position):
            for unit in army(position, position.now.side):
                _list_choices(position, unit)
    offer(position, ALLOWED, DONE, 0, 0, 0)


@rule
def _list_advances(position: Position) -> None:
    for unit in army(position, position.now.side):
        if unit.engaged and unit.pile == Pile.BOARD:
            for link in links(position, position.hexes[unit.hex]):
                refusal = combat.why_not_advance(position, unit, position.hexes[link.to])
                offer_for(position, refusal, orders.MOVE, unit, link.to)


@rule
def _list_battles(position: Position) -> None:
    side = position.now.side
    for unit in position.units:
        if not battles.is_fresh(position, unit):
            continue
        if unit.side != side:
            offer_for(position, why_not_engage(position, unit), orders.ENGAGE, unit)
            continue
        offer_for(position, _why_not_commit(position, unit), orders.COMMIT, unit)
        if position.now.phase == Phase.COMBAT and not has_battle(position):
            for link in links(position, position.hexes[unit.hex]):
                for prize in stack(position, position.hexes[link.to]):
                    refusal = combat.why_not_seize(position, unit, prize)
                    offer_for(position, refusal, orders.SEIZE, unit, prize.id)
    offer(position, combat.why_not_resolve(position), orders.RESOLVE, 0, 0, 0)


@rule
def _list_choices(position: Position, unit: Unit) -> None:
    offer_for(position, _why_not_select(position, unit), orders.SELECT, unit)
    offer_for(position, arrivals.why_not_embark(position, unit), orders.EMBARK, unit)
    offer_for(position, supply.why_not_destroy(position, unit), orders.DESTROY, unit)
    offer_for(position, arrivals.why_not_rebuild(position, unit), orders.REBUILD, unit)
    offer_for(position, substitutes.why_not_split(position, unit), orders.SPLIT, unit)
    if substitutes.may_swap(position, unit):
        for other in army(position, unit.side):
            if is_afield(position, other) and position.hexes[other.hex].top == other.id:
                refusal = substitutes.why_not_combine(position, unit, position.hexes[other.hex])
                offer_for(position, refusal, orders.COMBINE, unit, other.hex)
    leader = movement.escort_of(position, unit)
    if leader != NOBODY:
        movement.find_escorted_moves(position, unit, position.units[leader])
        _list_reach(position, unit, orders.ESCORT, NOWHERE)


@rule
def _list_reach(position: Position, unit: Unit, kind: int, port: int) -> None:
    for id_ in reachable(position):
        refusal = movement.why_not_end_in(position, unit, position.hexes[id_])
        offer_for(position, refusal, kind, unit, id_ if port == NOWHERE else port, id_)


@rule
def _list_landings(position: Position, unit: Unit, port: Hex) -> None:
    if arrivals.is_way_in(position, unit, port):
        movement.find_moves(position, unit, port, NOWHERE)
        _list_reach(position, unit, orders.LAND, port.id)


@rule
def _list_moves(position: Position, unit: Unit) -> None:
    if unit.pile == Pile.BOARD:
        movement.find_moves(position, unit, position.hexes[unit.hex], NOWHERE)
        _list_reach(position, unit, orders.MOVE, NOWHERE)
    elif unit.pile == Pile.READY and unit.entry != NOWHERE:
        _list_landings(position, unit, position.hexes[unit.entry])
    else:
        for place in position.objectives:
            _list_landings(position, unit, position.hexes[place.hex])


@rule
def finish(position: Position) -> int:
    """`Done`: the selected unit stays, or an overrun is called off, or else the phase ends."""
    cursor = position.cursor
    if cursor.stage == Stage.LOSING or cursor.stage == Stage.RETREATING:
        return Refusal.WRONG_PHASE
    if position.now.phase == Phase.COMBAT or cursor.stage == Stage.ADVANCING:
        combat.finish(position)
    elif cursor.unit != NOBODY:
        position.units[cursor.unit].moved, cursor.unit = True, NOBODY
    elif has_battle(position):
        for unit in position.units:
            unit.declined |= unit.engaged
        battles.drop_battle(position)
    else:
        if position.now.phase == Phase.MOVEMENT:
            arrivals.land_the_rest(position, position.now.side)
        movement.disperse(position, position.now.side)
        position.now.side = NOBODY
    return ALLOWED


@rule
def apply_order(position: Position, kind: int, a: int, b: int, c: int) -> int:
    """Carry out an order whose fields name real units and hexes, or say what refuses it."""
    cursor = position.cursor
    if kind == DONE:
        return finish(position)
    if kind == orders.RESOLVE:
        return combat.resolve(position) if cursor.stage == Stage.CHOOSING else Refusal.WRONG_PHASE
    unit = position.units[a]
    if cursor.unit != NOBODY and cursor.unit != a:
        return Refusal.OTHER_SELECTED
    if cursor.stage != Stage.CHOOSING:
        return _apply_in_aftermath(position, kind, unit, b)
    if kind == orders.ENGAGE:
        return engage(position, unit)
    if unit.side != position.now.side:
        return Refusal.NOT_YOURS
    if kind == orders.COMMIT:
        return _why_not_commit(position, unit) or battles.join(position, unit)
    if has_battle(position):
        return Refusal.WRONG_PHASE
    if position.now.phase != Phase.COMBAT:
        return _apply_in_movement(position, kind, unit, b, c)
    if kind == orders.SEIZE:
        return combat.seize(position, unit, position.units[b])
    return Refusal.WRONG_PHASE


@rule
def _apply_in_aftermath(position: Position, kind: int, unit: Unit, hex_id: int) -> int:
    stage = position.cursor.stage
    if kind == orders.LOSE and stage == Stage.LOSING:
        return combat.lose(position, unit)
    if kind == orders.MOVE and stage == Stage.RETREATING:
        return combat.retreat(position, unit, position.hexes[hex_id])
    if kind == orders.MOVE and stage == Stage.ADVANCING:
        return combat.advance(position, unit, position.hexes[hex_id])
    return Refusal.WRONG_PHASE


@rule
def _apply_in_movement(position: Position, kind: int, unit: Unit, b: int, c: int) -> int:
    cursor, hexes = position.cursor, position.hexes
    if kind == orders.MOVE:
        return movement.move(position, unit, hexes[b])
    if kind == orders.LAND:
        return arrivals.land(position, unit, hexes[b], hexes[c])
    if cursor.unit != NOBODY:
        return Refusal.WRONG_PHASE
    if kind == orders.SELECT:
        refusal = _why_not_select(position, unit)
        cursor.unit = NOBODY if refusal else unit.id
        return refusal
    if kind == orders.ESCORT:
        return movement.escort(position, unit, hexes[b])
    if kind == orders.EMBARK:
        return arrivals.embark(position, unit)
    if kind == orders.DESTROY:
        return supply.destroy(position, unit)
    if kind == orders.REBUILD:
        return arrivals.rebuild(position, unit)
    if kind == orders.COMBINE:
        return substitutes.combine(position, unit, hexes[b])
    return substitutes.split(position, unit) if kind == orders.SPLIT else Refusal.WRONG_PHASE
