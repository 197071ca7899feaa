"""The staff: turning each unit's task into its move."""

from campaign.board.arrays import distance
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOWHERE
from campaign.games.fredericksburg.commanders.intelligence import (
    gap_to_enemy,
    peril,
    shortfall,
    strength_round,
)
from campaign.games.fredericksburg.commanders.plans import Staff
from campaign.games.fredericksburg.commanders.routes import (
    best_crossing,
    crossing_field,
    field_to,
    needs_roads,
)
from campaign.games.fredericksburg.commanders.temper import tempered
from campaign.games.fredericksburg.pieces import Hex, Kind, Phase, Unit
from campaign.games.fredericksburg.rules import movement
from campaign.games.fredericksburg.rules.command import may_join_pile
from campaign.games.fredericksburg.rules.ground import is_train
from campaign.games.fredericksburg.rules.officer_shift import serves_under
from campaign.games.fredericksburg.rules.strategic_movement import (
    find_marches,
    march,
    why_not_halt_in,
)
from campaign.rules.fields import FAR
from campaign.rules.movement import reachable
from campaign.rules.pieces import Pile, army, pile_beyond
from campaign.rules.zones import has_enemy_counters, in_enemy_zone

# What a hex costs a unit, where half a hex further from its goal costs 4.
_FORCED_TO_ATTACK = 300
_OUT_OF_SUPPLY = 60
_PRIZE = 60
_UNGUARDED = 250
_NEAR = 6


@rule
def assign(position: Staff, unit: Unit, goal: int, slack: int) -> None:
    position.tasks[unit.id].goal, position.tasks[unit.id].slack = goal, slack


@rule
def post(position: Staff, unit: Unit, hex_id: int) -> None:
    """Send a unit to hold one hex."""
    assign(position, unit, hex_id, 0)
    position.tasks[unit.id].holds = True


@rule
def clear_tasks(position: Staff, side: int) -> None:
    """Until told otherwise, each unit stays where it is."""
    in_turn = position.now.phase == Phase.MOVEMENT
    for unit in army(position, side):
        task = position.tasks[unit.id]
        task.goal, task.slack, task.edge, task.holds = unit.hex, 0, 0, False
        task.done, task.gap = unit.pile != Pile.BOARD, FAR
        if in_turn and not task.done:
            task.gap = gap_to_enemy(position, position.hexes[unit.hex])


@rule
def may_stir(position: Staff, unit: Unit) -> bool:
    """Whether a unit is free to move, and of a Grand Division chosen to."""
    if position.tasks[unit.id].done or unit.command & ~position.desk.commands:
        return False
    return movement.why_not_stir(position, unit) == ALLOWED


@rule
def is_content(position: Staff, unit: Unit) -> bool:
    """Whether a unit is near enough to its goal, with nothing wrong where it stands."""
    task, here = position.tasks[unit.id], position.hexes[unit.hex]
    if task.edge:
        return False
    arrived = unit.hex == task.goal or (
        not here.water and field_to(position, task.goal, False)[unit.hex] <= task.slack
    )
    return arrived and _discomfort(position, unit, here) <= 0


@rule
def _discomfort(position: Staff, unit: Unit, hex_: Hex) -> int:
    """What is wrong with a hex for a unit, apart from its distance to the goal."""
    task, desk = position.tasks[unit.id], position.desk
    cost = 0
    too_far = shortfall(position, hex_.id)
    if too_far and not task.edge:
        cost += _OUT_OF_SUPPLY + 16 * too_far
    if is_train(unit):
        return cost
    engaged = unit.fights and in_enemy_zone(position, unit.side, hex_) and not desk.safe_in_zones
    if engaged or (hex_.halts and hex_.id != unit.hex):
        cost += _FORCED_TO_ATTACK
    if has_enemy_counters(position, unit.side, hex_):
        # Taking a bridge is worth an attack at bad odds.
        cost -= _PRIZE + _FORCED_TO_ATTACK * hex_.water
    if task.gap > _NEAR + unit.movement or (task.edge and desk.last_day):
        return cost
    if not unit.fights:
        exposed = not hex_.troops and strength_round(position, hex_) > 0
        return cost + _UNGUARDED * exposed
    if not task.holds and not desk.safe_in_zones:
        caution = tempered(position, unit.side, position.plans[unit.side].caution)
        cost += peril(position, unit, hex_) * (caution if unit.kind == Kind.INFANTRY else 12)
    return cost


@rule
def choose_hex(position: Staff, unit: Unit, marching: bool) -> int:
    """The hex in a unit's reach that serves its task best. That may be the one it is in."""
    task = position.tasks[unit.id]
    wheels = needs_roads(position, unit, task.goal)
    direct = field_to(position, task.goal, wheels)
    # On the wrong bank, distance is by way of the best crossing.
    by_crossing, beyond = direct, 0
    crossing = best_crossing(position, unit, task.goal) if direct[unit.hex] == FAR else NOWHERE
    if crossing != NOWHERE:
        by_crossing = crossing_field(position, crossing, wheels)
        beyond = direct[crossing]
    goal, slack = position.hexes[task.goal], task.slack
    best, least = unit.hex, 10 * FAR
    for index in range(-1, position.marks.reachable):
        id_ = unit.hex if index < 0 else position.reachable[index]
        hex_ = position.hexes[id_]
        far = direct[id_]
        if hex_.water and id_ != task.goal and not (hex_.crossings or unit.kind == Kind.CAVALRY):
            far = FAR
        if far == FAR:
            far = by_crossing[id_] + beyond if beyond else 200 + 2 * distance(hex_, goal)
        cost = far + 3 * max(far, slack) - 2 * (index < 0)
        if cost > least and not has_enemy_counters(position, unit.side, hex_):
            continue
        cost += _discomfort(position, unit, hex_)
        if cost < least or (cost == least and id_ < best):
            if index >= 0 and marching and why_not_halt_in(position, unit, hex_):
                continue
            if index >= 0 and not marching and movement.why_not_end_in(position, unit, hex_):
                continue
            best, least = id_, cost
    return best


@rule
def _leaves(position: Staff, unit: Unit, edge: int) -> bool:
    """Leave by an edge, if it is in reach and the unit's headquarters has gone before."""
    if may_join_pile(position, unit, pile_beyond(edge)):
        for id_ in reachable(position):
            via = position.hexes[id_]
            if via.may_exit and via.edges & edge:
                return movement.exit_board(position, unit, via, edge) == ALLOWED
    return False


@rule
def carry_out(position: Staff, unit: Unit) -> None:
    """Make a unit's move for this phase, if it needs one."""
    task = position.tasks[unit.id]
    if not may_stir(position, unit) or is_content(position, unit):
        return
    task.done = True
    marching, goal = position.now.phase == Phase.STRATEGIC_MOVEMENT, position.hexes[task.goal]
    near = distance(position.hexes[unit.hex], goal) <= unit.movement
    if not (task.slack or task.edge or _discomfort(position, unit, goal)):
        if marching and not march(position, unit, goal):
            return
        if not marching and near and not movement.move(position, unit, goal):
            return
    if marching:
        find_marches(position, unit)
        best = choose_hex(position, unit, True)
        if best != unit.hex:
            march(position, unit, position.hexes[best])
        return
    movement.find_moves(position, unit)
    if task.edge and _leaves(position, unit, task.edge):
        return
    best = choose_hex(position, unit, False)
    if best != unit.hex:
        movement.move(position, unit, position.hexes[best])


@rule
def attend(position: Staff, leader: Unit) -> None:
    """Send a headquarters to units that it can rally, or else keep it safe with its own."""
    here = position.hexes[leader.hex]
    best, most = leader.hex, -FAR
    for unit in army(position, leader.side):
        if unit.fights and unit.pile == Pile.BOARD and not unit.hidden:
            far = distance(here, position.hexes[unit.hex])
            if unit.disrupted and unit.rallied_by & leader.badge and far <= leader.movement:
                worth = 60 + unit.strength - far
            else:
                worth = 20 * serves_under(position, unit, leader) + 10 * (far == 0) - far
                worth += 5 * (unit.kind == Kind.INFANTRY) - 40 * (shortfall(position, unit.hex) > 0)
                worth -= 12 * in_enemy_zone(position, unit.side, position.hexes[unit.hex])
            if worth > most:
                best, most = unit.hex, worth
    assign(position, leader, best, 0)
