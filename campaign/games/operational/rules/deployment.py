"""Setting up: buying units, and placing them in a side's areas. Partisans rise in the same way."""

from campaign.board.search import seed, start
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.events import BOUGHT
from campaign.games.operational.pieces import (
    Hex,
    Phase,
    Position,
    SupplyBy,
    Unit,
    command,
    is_hostile,
    kind_of,
    ready_pile,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import movement, supply, transport
from campaign.games.operational.rules.contact import enter
from campaign.rules.events import DEPLOYED
from campaign.rules.movement import in_reach, keep_reach, reachable
from campaign.rules.pieces import Pile, army
from campaign.rules.placement import to_pile
from campaign.rules.zones import has_enemy_counters, in_enemy_zone

FULL_PRICE = 100


@rule
def cost_of(position: Position, unit: Unit, late: bool) -> int:
    """In hundredths of a point. 0 if it is not for sale on these terms."""
    kind, percent = kind_of(position, unit), position.charters[unit.side].late_percent
    return kind.price * (percent * (not kind.orbits) if late else FULL_PRICE)


@rule
def why_not_buy(position: Position, unit: Unit, late: bool) -> int:
    boxed = unit.reserve and unit.pile == Pile.SPARE and unit.theater == position.cursor.theater
    affordable = 0 < cost_of(position, unit, late) <= position.sides[unit.side].funds
    return ALLOWED if boxed and affordable else Refusal.NOT_FOR_SALE


@rule
def buy(position: Position, unit: Unit, late: bool) -> int:
    refusal = why_not_buy(position, unit, late)
    if refusal:
        return refusal
    position.sides[unit.side].funds -= cost_of(position, unit, late)
    unit.on_call = late
    pile = Pile.AWAITED if late else ready_pile(position, unit)
    to_pile(position, unit, pile, BOUGHT)
    return ALLOWED


@rule
def _areas_for(position: Position, unit: Unit) -> int:
    """Where a unit may be placed now, if anywhere."""
    if unit.pile != Pile.READY or unit.theater != position.cursor.theater:
        return 0
    if position.now.phase == Phase.DEPLOYMENT:
        return position.charters[unit.side].deploys
    rises = position.now.phase == Phase.MOVEMENT and not unit.moved
    return kind_of(position, unit).rises_in * rises


@rule
def may_be_placed(position: Position, unit: Unit) -> bool:
    return _areas_for(position, unit) != 0


@rule
def _is_site(position: Position, unit: Unit, areas: int, hex_: Hex) -> bool:
    """A partisan also keeps out of enemy zones."""
    if not (hex_.areas & areas and hex_.theater == unit.theater):
        return False
    if position.now.phase != Phase.DEPLOYMENT and in_enemy_zone(position, unit.side, hex_):
        return False
    return not (
        has_enemy_counters(position, unit.side, hex_) or is_hostile(position, unit.side, hex_)
    )


@rule
def find_sites(position: Position, unit: Unit) -> None:
    """Take as a unit's reach the hexes in which it may be placed. Stacking and ground are apart."""
    marks, areas = position.marks, _areas_for(position, unit)
    traces = position.rules.supply_by == SupplyBy.SOURCES and kind_of(position, unit).needs_supply
    key = -2 - 2 * (areas * len(position.sides) + unit.side) - traces
    if marks.reach_of == key and marks.reach_search == position.search.number:
        return
    if traces:
        supply.trace_lines(position, unit.side, position.rules.supply_range)
        keep_reach(position)
    start(position)
    for hex_ in position.hexes:
        if _is_site(position, unit, areas, hex_) and (not traces or in_reach(position, hex_)):
            seed(position, hex_, False)
    keep_reach(position)
    marks.reach_of, marks.reach_search = key, position.search.number


@rule
def deploy(position: Position, unit: Unit, hex_: Hex) -> int:
    if not may_be_placed(position, unit):
        return Refusal.NOT_READY
    find_sites(position, unit)
    if not in_reach(position, hex_):
        return Refusal.NO_SITE
    refusal = movement.why_not_stand(position, unit, hex_)
    if refusal:
        return refusal
    unit.moved, unit.stopped, position.cursor.unit = True, True, NOBODY
    enter(position, unit, hex_, DEPLOYED)
    return ALLOWED


@rule
def deploy_the_rest(position: Position, side: int) -> None:
    """In the first hex with room, or else aboard a carrier. Any other unit waits for a port."""
    for unit in command(position, side):
        if may_be_placed(position, unit):
            find_sites(position, unit)
            for id_ in reachable(position):
                if deploy(position, unit, position.hexes[id_]) == ALLOWED:
                    break
    for unit in command(position, side):
        if may_be_placed(position, unit):
            for carrier in army(position, unit.side):
                transport.load(position, unit, carrier)
