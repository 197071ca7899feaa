"""Listing the legal orders at a decision."""

from campaign.board.arrays import links
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED, DONE, offer
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational import orders
from campaign.games.operational.pieces import (
    Berth,
    Hex,
    Phase,
    Position,
    Stage,
    Unit,
    command,
    engaged,
    is_afield,
    kind_of,
)
from campaign.games.operational.rules import (
    aftermath,
    arrivals,
    battles,
    combat,
    deployment,
    movement,
    replacements,
    revolt,
    seizure,
    strikes,
    substitutes,
    supply,
    transport,
)
from campaign.games.operational.rules.battles import has_battle
from campaign.games.operational.rules.decisions import (
    why_not_commit,
    why_not_engage,
    why_not_select,
)
from campaign.rules.movement import reachable
from campaign.rules.orders import offer_for
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.retreat import may_end_retreat


@rule
def list_orders(position: Position) -> None:
    cursor, side = position.cursor, position.now.side
    if cursor.stage == Stage.LOSING:
        for id_ in engaged(position):
            unit = position.units[id_]
            offer_for(position, aftermath.why_not_lose(position, unit), orders.LOSE, unit)
        return
    if cursor.stage == Stage.RETREATING:
        _list_retreats(position, position.units[cursor.unit])
        return
    if cursor.stage == Stage.ADVANCING:
        _list_advances(position)
    elif cursor.unit != NOBODY:
        _list_for_selected(position, position.units[cursor.unit])
    elif position.now.phase == Phase.DEPLOYMENT:
        for unit in command(position, side):
            _list_preparations(position, unit)
    else:
        _list_battles(position)
        if not has_battle(position):
            for unit in command(position, side):
                offer_for(position, why_not_select(position, unit), orders.SELECT, unit)
                if position.now.phase != Phase.COMBAT:
                    _list_choices(position, unit)
            offer(position, revolt.why_not_revolt(position, side), orders.REVOLT, 0, 0, 0)
    offer(position, ALLOWED, DONE, 0, 0, 0)


@rule
def _list_retreats(position: Position, unit: Unit) -> None:
    aftermath.find_retreats(position, unit)
    for id_ in reachable(position):
        barred = not may_end_retreat(position, unit, position.hexes[id_])
        offer_for(position, barred, orders.MOVE, unit, id_)


@rule
def _list_advances(position: Position) -> None:
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.engaged and unit.pile == Pile.BOARD:
            for link in links(position, position.hexes[unit.hex]):
                refusal = aftermath.why_not_advance(position, unit, position.hexes[link.to])
                offer_for(position, refusal, orders.MOVE, unit, link.to)


@rule
def _list_battles(position: Position) -> None:
    for unit in position.units:
        if not (battles.is_fresh(position, unit) or battles.can_support(position, unit)):
            continue
        if not battles.is_attacker(position, unit):
            offer_for(position, why_not_engage(position, unit), orders.ENGAGE, unit)
            continue
        offer_for(position, why_not_commit(position, unit), orders.COMMIT, unit)
        if position.now.phase == Phase.COMBAT and not has_battle(position):
            for link in links(position, position.hexes[unit.hex]):
                for prize in stack(position, position.hexes[link.to]):
                    refusal = seizure.why_not_seize(position, unit, prize)
                    offer_for(position, refusal, orders.SEIZE, unit, prize.id)
    offer(position, combat.why_not_resolve(position), orders.RESOLVE, 0, 0, 0)


@rule
def _list_preparations(position: Position, unit: Unit) -> None:
    offer_for(position, why_not_select(position, unit), orders.SELECT, unit)
    offer_for(position, deployment.why_not_buy(position, unit, False), orders.BUY, unit)
    offer_for(position, deployment.why_not_buy(position, unit, True), orders.REQUISITION, unit)


@rule
def _list_carriers(position: Position, unit: Unit) -> None:
    if kind_of(position, unit).cargo:
        for carrier in army(position, unit.side):
            refusal = transport.why_not_load(position, unit, carrier)
            offer_for(position, refusal, orders.LOAD, unit, carrier.id)


@rule
def _list_voyages(position: Position, unit: Unit) -> None:
    first = arrivals.first_lane(position, unit)
    if first != NOBODY:
        offer_for(position, arrivals.why_not_embark(position, unit, first), orders.EMBARK, unit)
        for lane in range(first + 1, len(position.lanes)):
            refusal = arrivals.why_not_embark(position, unit, lane)
            offer_for(position, refusal, orders.EMBARK_ON, unit, lane)


@rule
def _list_choices(position: Position, unit: Unit) -> None:
    _list_voyages(position, unit)
    offer_for(position, supply.why_not_destroy(position, unit), orders.DESTROY, unit)
    offer_for(position, replacements.why_not_rebuild(position, unit), orders.REBUILD, unit)
    offer_for(position, substitutes.why_not_split(position, unit), orders.SPLIT, unit)
    offer_for(position, transport.why_not_unload(position, unit), orders.UNLOAD, unit)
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
def _list_for_selected(position: Position, unit: Unit) -> None:
    if position.now.phase == Phase.COMBAT:
        for hex_ in position.hexes:
            offer_for(
                position, strikes.why_not_aim(position, unit, hex_), orders.STRIKE, unit, hex_.id
            )
    elif unit.pile == Berth.ORBIT:
        for hex_ in position.hexes:
            offer_for(position, hex_.theater != unit.theater, orders.SCAN, unit, hex_.id)
    elif unit.pile == Pile.BOARD:
        _list_moves(position, unit)
        _list_carriers(position, unit)
    else:
        _list_carriers(position, unit)
        if deployment.may_be_placed(position, unit):
            deployment.find_sites(position, unit)
            _list_reach(position, unit, orders.DEPLOY, NOWHERE)
        if not arrivals.why_not_come_on(position, unit):
            _list_landings(position, unit)


@rule
def _list_moves(position: Position, unit: Unit) -> None:
    movement.find_moves(position, unit, position.hexes[unit.hex], NOWHERE)
    _list_reach(position, unit, orders.MOVE, NOWHERE)
    if transport.find_journeys(position, unit) != NOBODY:
        for id_ in reachable(position):
            refusal = transport.why_not_alight(position, unit, position.hexes[id_])
            offer_for(position, refusal, orders.ENTRAIN, unit, id_)


@rule
def _list_landings(position: Position, unit: Unit) -> None:
    if unit.pile == Pile.READY and unit.entry != NOWHERE:
        _list_landings_by(position, unit, position.hexes[unit.entry])
    else:
        for place in position.objectives:
            _list_landings_by(position, unit, position.hexes[place.hex])


@rule
def _list_landings_by(position: Position, unit: Unit, port: Hex) -> None:
    if arrivals.is_way_in(position, unit, port):
        movement.find_moves(position, unit, port, NOWHERE)
        _list_reach(position, unit, orders.LAND, port.id)
