"""Carrying out an order, or refusing it."""

from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED, DONE
from campaign.engine.records import NOBODY
from campaign.games.operational import orders
from campaign.games.operational.pieces import (
    Berth,
    Phase,
    Position,
    Stage,
    Unit,
    engaged,
    leader_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import (
    arrivals,
    battles,
    combat,
    deployment,
    movement,
    replacements,
    seizure,
    sighting,
    strikes,
    substitutes,
    supply,
    transport,
)
from campaign.games.operational.rules.battles import has_battle
from campaign.rules.pieces import Pile


@rule
def why_not_select(position: Position, unit: Unit) -> int:
    if position.now.phase == Phase.COMBAT:
        return strikes.why_not_fire(position, unit)
    if deployment.may_be_placed(position, unit) and not unit.moved:
        return ALLOWED
    if position.now.phase == Phase.DEPLOYMENT:
        return Refusal.NOT_READY
    if unit.pile == Pile.BOARD:
        return movement.why_not_stir(position, unit)
    if unit.pile == Berth.ORBIT:
        return sighting.why_not_scan(position, unit)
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
    ratio = min(rules.trapped_ratio or rules.sure_ratio, rules.sure_ratio)
    allowed = rules.overruns and position.now.phase == Phase.MOVEMENT and not unit.declined
    least = ratio * battles.factors_of(position, unit)
    enough = allowed and battles.utmost_attack(position, unit) >= least
    return ALLOWED if enough else Refusal.NO_AUTOMATIC_VICTORY


@rule
def engage(position: Position, unit: Unit) -> int:
    refusal = why_not_engage(position, unit)
    if refusal:
        return refusal
    if position.now.phase != Phase.COMBAT:
        supply.survey_feeding(position, position.now.side)
    return battles.join(position, unit)


@rule
def why_not_commit(position: Position, unit: Unit) -> int:
    return battles.why_not_join(position, unit) if has_battle(position) else Refusal.NO_BATTLE


@rule
def finish(position: Position) -> int:
    """`Done`: the selected unit stays, or an overrun is called off, or else the phase ends."""
    cursor, phase, side = position.cursor, position.now.phase, position.now.side
    if cursor.stage == Stage.LOSING or cursor.stage == Stage.RETREATING:
        return Refusal.WRONG_PHASE
    if cursor.unit != NOBODY:
        unit, cursor.unit = position.units[cursor.unit], NOBODY
        unit.moved, unit.fought = True, unit.fought or phase == Phase.COMBAT
    elif phase == Phase.COMBAT or cursor.stage == Stage.ADVANCING:
        combat.finish(position)
    elif has_battle(position):
        for id_ in engaged(position):
            position.units[id_].declined = True
        battles.drop_battle(position)
    else:
        if phase == Phase.DEPLOYMENT:
            deployment.deploy_the_rest(position, side)
        elif phase == Phase.MOVEMENT:
            replacements.take_the_rest(position, side)
            arrivals.land_the_rest(position, side)
        if phase != Phase.DEPLOYMENT:
            movement.disperse(position, side)
        position.now.side = NOBODY
    return ALLOWED


@rule
def apply_order(position: Position, kind: int, a: int, b: int, c: int) -> int:
    """Carry out an order whose fields name real units and hexes, or say what refuses it."""
    cursor, choosing = position.cursor, position.cursor.stage == Stage.CHOOSING
    if kind == DONE:
        return finish(position)
    if kind == orders.RESOLVE:
        return combat.resolve(position) if choosing else Refusal.WRONG_PHASE
    if kind == orders.REVOLT:
        idle = cursor.unit == NOBODY and not has_battle(position)
        return combat.declare_revolt(position) if idle else Refusal.WRONG_PHASE
    unit = position.units[a]
    if cursor.unit != NOBODY and cursor.unit != a:
        return Refusal.OTHER_SELECTED
    if not choosing:
        return _apply_in_aftermath(position, kind, unit, b)
    if kind == orders.ENGAGE:
        return engage(position, unit)
    if leader_of(position, unit) != position.now.side:
        return Refusal.NOT_YOURS
    if kind == orders.COMMIT:
        return why_not_commit(position, unit) or battles.join(position, unit)
    if has_battle(position) or (cursor.unit != NOBODY and not _is_for_selected(kind)):
        return Refusal.WRONG_PHASE
    if kind == orders.SELECT:
        refusal = why_not_select(position, unit)
        cursor.unit = NOBODY if refusal else unit.id
        return refusal
    if position.now.phase == Phase.COMBAT:
        return _apply_in_combat(position, kind, unit, b)
    if kind == orders.DEPLOY:
        return why_not_select(position, unit) or deployment.deploy(
            position, unit, position.hexes[b]
        )
    if kind == orders.LOAD:
        return why_not_select(position, unit) or transport.load(position, unit, position.units[b])
    if position.now.phase != Phase.DEPLOYMENT:
        return _apply_in_movement(position, kind, unit, b, c)
    if kind in (orders.BUY, orders.REQUISITION):
        return deployment.buy(position, unit, kind == orders.REQUISITION)
    return Refusal.WRONG_PHASE


@rule
def _is_for_selected(kind: int) -> bool:
    return kind in (
        orders.MOVE,
        orders.LAND,
        orders.DEPLOY,
        orders.LOAD,
        orders.ENTRAIN,
        orders.SCAN,
        orders.STRIKE,
    )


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
def _apply_in_combat(position: Position, kind: int, unit: Unit, b: int) -> int:
    if kind == orders.STRIKE:
        return strikes.strike(position, unit, position.hexes[b])
    if kind == orders.SEIZE:
        return seizure.seize(position, unit, position.units[b])
    return Refusal.WRONG_PHASE


@rule
def _apply_in_movement(position: Position, kind: int, unit: Unit, b: int, c: int) -> int:
    hexes = position.hexes
    if kind == orders.MOVE:
        return movement.move(position, unit, hexes[b])
    if kind == orders.LAND:
        return arrivals.land(position, unit, hexes[b], hexes[c])
    if kind == orders.ENTRAIN:
        return transport.entrain(position, unit, hexes[b])
    if kind == orders.SCAN:
        return sighting.scan(position, unit, hexes[b])
    if kind == orders.UNLOAD:
        return transport.unload(position, unit)
    if kind == orders.ESCORT:
        return movement.escort(position, unit, hexes[b])
    if kind in (orders.EMBARK, orders.EMBARK_ON):
        lane = b if kind == orders.EMBARK_ON else arrivals.first_lane(position, unit)
        return arrivals.embark(position, unit, lane)
    if kind == orders.DESTROY:
        return supply.destroy(position, unit)
    if kind == orders.REBUILD:
        return replacements.rebuild(position, unit)
    if kind == orders.COMBINE:
        return substitutes.combine(position, unit, hexes[b])
    return substitutes.split(position, unit) if kind == orders.SPLIT else Refusal.WRONG_PHASE
