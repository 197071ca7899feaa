"""What a side must guess: the others' plans, and what unseen units there are, and where."""

from campaign.board.arrays import distance
from campaign.engine.dice import pick
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.preparation import shop
from campaign.games.operational.commanders.temper import forget_plan
from campaign.games.operational.events import LOADED
from campaign.games.operational.pieces import (
    Berth,
    Hex,
    Phase,
    Unit,
    are_enemies,
    is_hostile,
    is_open_to,
    kind_of,
    ready_pile,
)
from campaign.games.operational.rules import deployment, transport
from campaign.rules.events import DEPLOYED
from campaign.rules.pieces import FULLY_FIT, Pile, army
from campaign.rules.placement import forget_reach, to_hex, to_pile
from campaign.rules.stacking import has_room


@rule
def guess(position: Staff, side: int) -> None:
    """It reads nothing of an unseen enemy but what its counter and the scenario say."""
    for other in range(len(position.sides)):
        if other != side:
            forget_plan(position, other)
        if are_enemies(position, side, other) and position.charters[other].hides:
            _take_back(position, other)
    for other in range(len(position.sides)):
        to_come = position.now.phase == Phase.DEPLOYMENT and other < side
        if are_enemies(position, side, other) and position.charters[other].hides:
            if not to_come:
                shop(position, other)
            for unit in army(position, other):
                if (
                    unit.unseen
                    and unit.pile == Pile.READY
                    and not (to_come and position.homes[unit.id] == NOWHERE)
                ):
                    _put_somewhere(position, unit)
            _stow(position, other)
    forget_reach(position)


@rule
def _take_back(position: Staff, side: int) -> None:
    """Return a side's unseen units to the box, and to its budget all but the cost of the others."""
    own = position.sides[side]
    own.funds = position.charters[side].budget
    for unit in army(position, side):
        if not unit.unseen or (
            unit.merged_into != NOBODY and not position.units[unit.merged_into].unseen
        ):
            own.funds -= deployment.cost_of(position, unit, unit.on_call) * unit.reserve
            continue
        boxed = (
            unit.reserve
            or unit.substitute
            or (unit.id >= own.first_supply and position.homes[unit.id] == NOWHERE)
        )
        pile = ready_pile(position, unit)
        awaited = unit.arrives > position.cursor.turn
        to_pile(
            position, unit, Pile.SPARE if boxed else Pile.AWAITED if awaited else pile, DEPLOYED
        )
        unit.fitness, unit.supplied, unit.starving, unit.isolated = FULLY_FIT, True, 0, False
        unit.carrier, unit.on_call = NOBODY, False
        unit.theater, unit.merged_into = position.first_theaters[unit.id], NOBODY
    own.funds = max(0, own.funds)


@rule
def _is_out_of_sight(position: Staff, unit: Unit, hex_: Hex) -> bool:
    """Whether a unit could be standing in a hex, and not have been seen."""
    if not is_open_to(position, unit, hex_) or is_hostile(position, unit.side, hex_):
        return False
    for other in position.units:
        if other.pile == Pile.BOARD and are_enemies(position, unit.side, other.side):
            if (
                other.theater == hex_.theater
                and distance(hex_, position.hexes[other.hex]) <= kind_of(position, other).spots
            ):
                return False
    return has_room(position, unit.side, hex_, unit.load, False, False)


@rule
def _origin(position: Staff, unit: Unit) -> int:
    """Where the scenario starts it, or else any hex of its side's areas."""
    if position.homes[unit.id] != NOWHERE:
        return position.homes[unit.id]
    return know.some_hex_in(position, position.charters[unit.side].deploys, unit.theater)


@rule
def _put_somewhere(position: Staff, unit: Unit) -> None:
    """On the way to an enemy objective, at from half to all of the pace that it could have kept."""
    at, goal = _origin(position, unit), NOWHERE
    if at == NOWHERE:
        return
    count = 0
    for place in position.objectives:
        hex_ = position.hexes[place.hex]
        if hex_.theater == unit.theater and is_hostile(position, unit.side, hex_):
            count += 1
            goal = place.hex if pick(position, count) == 0 else goal
    moves = position.cursor.turn - max(1, unit.arrives) + (unit.side < position.cursor.player)
    marched = unit.movement * moves * (100 + pick(position, 101)) // 100 * (goal != NOWHERE)
    for length in range(max(0, marched), -1, -1):
        hex_ = position.hexes[know.walk(position, at, goal, length) if length else at]
        if _is_out_of_sight(position, unit, hex_):
            to_hex(position, unit, hex_, DEPLOYED)
            return


@rule
def _stow(position: Staff, side: int) -> None:
    """Cargo that could stand nowhere is aboard any carrier with room."""
    for unit in army(position, side):
        if unit.unseen and unit.pile == Pile.READY and kind_of(position, unit).cargo:
            for carrier in army(position, side):
                free = transport.load_of(position, carrier) < kind_of(position, carrier).carries
                if free and carrier.pile == Pile.BOARD and unit.pile == Pile.READY:
                    unit.carrier = carrier.id
                    to_pile(position, unit, Berth.ABOARD, LOADED)
