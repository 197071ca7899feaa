"""The staff: turning each unit's task into its move, by land or by sea."""

from campaign.board.arrays import distance, links
from campaign.engine.bits import among
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders.intelligence import (
    defence_of,
    field_to,
    is_expendable,
    is_shut_in,
    supplies_in_hand,
    threat_at,
)
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.pieces import (
    Delivery,
    Hex,
    Role,
    Unit,
    command,
    is_afield,
    is_open_to,
    kind_of,
)
from campaign.games.operational.rules import arrivals, movement, transport
from campaign.games.operational.rules.supply import destroy, supplies
from campaign.games.operational.rules.victory import holds
from campaign.rules.fields import FAR
from campaign.rules.movement import reachable
from campaign.rules.pieces import Pile
from campaign.rules.zones import in_enemy_zone

# What a hex costs a unit, where half a hex further from its goal costs 4.
_FORCED_TO_ATTACK = 400
_DOOMED = 600
_RAIDED = 160
_CROWDED = 6
_WORTH_A_TRAIN = 3
_VOYAGE = 30
"""Half hexes: what a turn at sea is reckoned to lose."""


@rule
def assign(position: Staff, unit: Unit, goal: int, slack: int) -> None:
    position.tasks[unit.id].goal, position.tasks[unit.id].slack = goal, slack


@rule
def post(position: Staff, unit: Unit, hex_id: int, holds_fast: bool) -> None:
    """Send a unit to one hex."""
    assign(position, unit, hex_id, 0)
    position.tasks[unit.id].posted, position.tasks[unit.id].holds = True, holds_fast


@rule
def is_free(position: Staff, unit: Unit) -> bool:
    task = position.tasks[unit.id]
    return unit.fights and not (task.done or task.posted)


@rule
def clear_tasks(position: Staff, side: int) -> None:
    """Until told otherwise, each unit stays where it is."""
    position.desk.trains, position.desk.nerve, position.desk.feeder = 0, 4, NOBODY
    for unit in command(position, side):
        task = position.tasks[unit.id]
        task.goal, task.slack, task.posted, task.holds = unit.hex, 0, False, False
        task.sails = False
        coming = arrivals.why_not_come_on(position, unit) == ALLOWED
        task.done = not coming and movement.why_not_stir(position, unit) != ALLOWED
        position.desk.trains += kind_of(position, unit).railway and not task.done


@rule
def best_port(position: Staff, unit: Unit, goal: int) -> int:
    """The way on to the board that is nearest a goal, or NOWHERE."""
    if unit.pile == Pile.READY and unit.entry != NOWHERE:
        return (
            unit.entry
            if arrivals.is_way_in(position, unit, position.hexes[unit.entry])
            else NOWHERE
        )
    best, least = NOWHERE, 2 * FAR
    for place in position.objectives:
        serves = unit.pile == Pile.AT_SEA or among(place.ports, unit.side)
        if serves and holds(position, unit.side, place):
            far = way_from(position, unit, position.hexes[place.hex], goal)
            if far < least and arrivals.is_way_in(position, unit, position.hexes[place.hex]):
                best, least = place.hex, far
    return best


@rule
def origin_of(position: Staff, unit: Unit, goal: int) -> int:
    """Where a unit's move towards a goal would begin, or NOWHERE."""
    return unit.hex if unit.pile == Pile.BOARD else best_port(position, unit, goal)


@rule
def way_from(position: Staff, unit: Unit, hex_: Hex, goal: int) -> int:
    """Half hexes to a goal. There is no way out of a fortress that is shut in."""
    if goal == NOWHERE or goal == hex_.id:
        return 0
    return field_to(position, goal)[hex_.id] + FAR // 2 * is_shut_in(position, unit.side, hex_)


@rule
def way_to(position: Staff, unit: Unit, goal: int) -> int:
    """How far a unit is from a goal, whether or not it is on the board yet."""
    origin = origin_of(position, unit, goal)
    return 2 * FAR if origin == NOWHERE else way_from(position, unit, position.hexes[origin], goal)


@rule
def _sea_route(position: Staff, unit: Unit, goal: int) -> int:
    """The port to embark from, if the sea is the better way to a goal; or else NOWHERE.

    The lane is noted in the unit's task.
    """
    best, least = NOWHERE, way_to(position, unit, goal)
    if least <= _VOYAGE:
        return NOWHERE
    for number in range(len(position.lanes)):
        lane = position.lanes[number]
        if lane.between_theaters or not among(lane.sides, unit.side):
            continue
        for origin in arrivals.ports_of(position, lane):
            port = position.objectives[origin].hex
            out = _VOYAGE + way_to(position, unit, port)
            out += FAR * (
                unit.hex != port and is_shut_in(position, unit.side, position.hexes[port])
            )
            for to in arrivals.ports_of(position, lane):
                place = position.objectives[to]
                if to != origin and out < least and holds(position, unit.side, place):
                    far = out + way_from(position, unit, position.hexes[place.hex], goal)
                    if far < least:
                        best, least, position.tasks[unit.id].lane = port, far, number
    return best


@rule
def _peril(position: Staff, unit: Unit, hex_: Hex) -> int:
    """For a counter that cannot fight: 0 out of the enemy's reach, and up to `_DOOMED`."""
    threat, beside = threat_at(position, hex_), in_enemy_zone(position, unit.side, hex_)
    if not hex_.troops:
        return _DOOMED if beside else _RAIDED * (threat > 0)
    odds = threat // max(1, defence_of(position, unit.side, hex_))
    stays = position.tasks[unit.id].posted and position.tasks[unit.id].goal == hex_.id
    return 0 if stays else (min(odds, 4) + 4 * beside) * (odds > 1) * _RAIDED // 8


@rule
def discomfort(position: Staff, unit: Unit, hex_: Hex) -> int:
    """What is wrong with a hex for a unit, apart from its distance to the goal."""
    if is_expendable(position, unit):
        return 0
    if not unit.fights:
        return _peril(position, unit, hex_) // (8 if unit.role == Role.LEADER else 1)
    if position.rules.compulsory and in_enemy_zone(position, unit.side, hex_):
        return _FORCED_TO_ATTACK
    task = position.tasks[unit.id]
    if task.holds or (task.posted and task.goal == hex_.id):
        return 0
    threat = 4 * threat_at(position, hex_) // position.desk.nerve
    if threat == 0:
        return 0
    defence = defence_of(position, unit.side, hex_) + unit.defence * hex_.defence * (
        unit.hex != hex_.id
    )
    return max(0, min(threat // max(1, defence), 6) - 1) * (1 + unit.strength) * 3


@rule
def choose_hex(position: Staff, unit: Unit, origin: int, goal: int) -> int:
    """The hex in the reach just found that best serves a unit's task; NOWHERE if none has room."""
    field, slack = field_to(position, goal), position.tasks[unit.id].slack
    best, least, reach = NOWHERE, 10 * FAR, reachable(position)
    # The likeliest hexes come first, so that few need a closer look.
    outwards = field[origin] <= slack + unit.points_left
    for index in range(len(reach)):
        id_ = reach[index if outwards else len(reach) - 1 - index]
        far = field[id_]
        cost = far + 3 * max(far, slack) - 3 * (id_ == origin)
        if cost < least:
            hex_ = position.hexes[id_]
            cost += discomfort(position, unit, hex_)
            if cost < least and (
                id_ == unit.hex or not movement.why_not_stand(position, unit, hex_)
            ):
                best, least = id_, cost
    return best


@rule
def _is_content(position: Staff, unit: Unit, goal: int) -> bool:
    task = position.tasks[unit.id]
    near = unit.hex == goal or field_to(position, goal)[unit.hex] <= task.slack
    here = position.hexes[unit.hex]
    return near and discomfort(position, unit, here) <= _CROWDED * (3 if unit.fights else 10)


@rule
def _straight_on(position: Staff, unit: Unit, origin: int, goal: int) -> int:
    """Where the best way over bare ground leads, if that is plainly a good move; or NOWHERE.

    Checking one hex costs the referee far less than finding a unit's whole reach.
    """
    field, here = field_to(position, goal), position.hexes[origin]
    if field[origin] >= FAR:
        return NOWHERE
    points, bonus = unit.points_left + 0, unit.bonus_left + 0
    while field[here.id] > position.tasks[unit.id].slack:
        step = position.links[here.first_link]
        for link in links(position, here):
            step = link if field[link.to] < field[step.to] else step
        there = position.hexes[step.to]
        if field[there.id] >= field[here.id] or in_enemy_zone(position, unit.side, there):
            return NOWHERE
        if step.road and bonus:
            bonus -= 1
        elif points < (1 if step.road else there.cost):
            break
        elif there.halts and not step.road and there.id != goal:
            return NOWHERE
        else:
            points -= 1 if step.road else there.cost
        if not is_open_to(position, unit, there):
            return NOWHERE
        here = there
    fine = discomfort(position, unit, here) <= _CROWDED
    return here.id if fine and not movement.why_not_stand(position, unit, here) else NOWHERE


@rule
def _come_on(position: Staff, unit: Unit, goal: int) -> None:
    origin = best_port(position, unit, goal)
    if origin != NOWHERE:
        port, goal = position.hexes[origin], origin if goal == NOWHERE else goal
        best = _straight_on(position, unit, origin, goal)
        if best != NOWHERE and arrivals.land(position, unit, port, position.hexes[best]) == ALLOWED:
            return
        movement.find_moves(position, unit, port, NOWHERE)
        best = choose_hex(position, unit, origin, goal)
        if best != NOWHERE and discomfort(position, unit, position.hexes[best]) < _FORCED_TO_ATTACK:
            arrivals.land(position, unit, port, position.hexes[best])


@rule
def _march(position: Staff, unit: Unit, goal: int) -> None:
    best = _straight_on(position, unit, unit.hex, goal)
    if best == NOWHERE or best == unit.hex or movement.move(position, unit, position.hexes[best]):
        movement.find_moves(position, unit, position.hexes[unit.hex], NOWHERE)
        best = choose_hex(position, unit, unit.hex, goal)
        if best != unit.hex and best != NOWHERE:
            movement.move(position, unit, position.hexes[best])


@rule
def _takes_train(position: Staff, unit: Unit, goal: int) -> bool:
    """Go by rail if that gains more ground than two turns' march."""
    if not position.desk.trains or unit.strength < _WORTH_A_TRAIN:
        return False
    aim = field_to(position, goal)[unit.hex] - 2 * unit.movement
    if aim <= 0 or transport.find_journeys(position, unit) == NOBODY:
        return False
    best = choose_hex(position, unit, unit.hex, goal)
    if best == NOWHERE or field_to(position, goal)[best] >= aim:
        return False
    taken = transport.entrain(position, unit, position.hexes[best]) == ALLOWED
    position.desk.trains -= taken
    return taken


@rule
def carry_out(position: Staff, unit: Unit) -> None:
    """Make a unit's move for this phase, if it needs one."""
    task = position.tasks[unit.id]
    if task.done or (unit.moved and unit.pile == Pile.BOARD):
        return
    task.done, goal = True, task.goal
    if unit.pile != Pile.BOARD:
        _come_on(position, unit, goal)
        return
    if goal == NOWHERE or (not task.sails and _is_content(position, unit, goal)):
        return
    port = goal if task.sails else _sea_route(position, unit, goal)
    if port != NOWHERE:
        goal, task.slack = port, 0
    if _takes_train(position, unit, goal):
        return
    if unit.hex != port and not is_shut_in(position, unit.side, position.hexes[unit.hex]):
        _march(position, unit, goal)
    if unit.hex == port:
        arrivals.embark(position, unit, task.lane)


@rule
def scuttle(position: Staff, side: int) -> None:
    """Destroy supply that is likely to be taken, but not the last. Ships' cargoes are dearer."""
    bearable = _RAIDED - (position.sides[side].delivery == Delivery.EVERY_TURN)
    for unit in supplies(position, side):
        if is_afield(position, unit) and unit.id != position.desk.feeder:
            spare = supplies_in_hand(position, side) > 1 + (position.desk.feeder != NOBODY)
            if spare and _peril(position, unit, position.hexes[unit.hex]) > bearable:
                destroy(position, unit)


@rule
def hurry_along(position: Staff, leader: Unit, unit: Unit) -> None:
    """A leader joins a unit that has far to go, and takes it further."""
    goal, here = position.tasks[unit.id].goal, position.hexes[unit.hex]
    near = distance(position.hexes[leader.hex], here) + position.rules.escort <= leader.points_left
    if goal == NOWHERE or not near or unit.stopped or field_to(position, goal)[unit.hex] < 8:
        return
    if leader.hex == unit.hex or movement.move(position, leader, here) == ALLOWED:
        if movement.escort_of(position, unit) != NOBODY:
            movement.find_escorted_moves(position, unit, leader)
            best = choose_hex(position, unit, unit.hex, goal)
            if best != unit.hex and best != NOWHERE:
                movement.escort(position, unit, position.hexes[best])
