"""The scripted Confederate commander.

He fortifies the heights, and may picket the roads off the south edge. In a battle he
shifts to block the Union's way south, counterattacks at good odds, and matches whatever enters his
base pile. Stuart rides for the Union base pile, and his other brigades for the bridges.
"""

from campaign.board.arrays import Edge, distance, links
from campaign.engine.intents import plan_draw
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.fredericksburg.commanders import intelligence as know
from campaign.games.fredericksburg.commanders.plans import POSTS, Staff
from campaign.games.fredericksburg.commanders.routes import field_to
from campaign.games.fredericksburg.commanders.staff import assign, post
from campaign.games.fredericksburg.commanders.temper import departure, is_rested, presses
from campaign.games.fredericksburg.pieces import CONFEDERATE, UNION, Bank, Kind, Phase, Rank, Unit
from campaign.games.fredericksburg.rules.combat import ground_multiple
from campaign.games.fredericksburg.rules.command import immediate_headquarters
from campaign.games.fredericksburg.rules.end_of_battle import factors_in
from campaign.games.fredericksburg.rules.ground import is_train
from campaign.games.fredericksburg.rules.substitutes import break_down
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile, army
from campaign.rules.weather import Hardship, weather_does
from campaign.rules.zones import has_enemy_troops

_FURTHEST_BLOCK = 12
_AT_THE_DOOR = 8
_LURKING = 14
_PICKET_DIVISION = 8
"""Stronger divisions than this are never broken down."""


@rule
def make_plan(position: Staff) -> None:
    plan = position.plans[CONFEDERATE]
    plan.least_odds = 40 - 5 * plan_draw(position, CONFEDERATE, 0, 4)
    plan.daring = plan_draw(position, CONFEDERATE, 1, 101)
    plan.caution = 45 - 10 * departure(position, CONFEDERATE, 2, 4)
    plan.pause = 63 - 12 * departure(position, CONFEDERATE, 3, 6)
    plan.pickets = departure(position, CONFEDERATE, 4, 2)
    plan.spread = 3 + plan_draw(position, CONFEDERATE, 5, 4)
    plan.wariness = 16 + plan_draw(position, CONFEDERATE, 6, 14)
    plan.depth = 8 - 2 * departure(position, CONFEDERATE, 7, 4)
    plan.raids = 7 * (departure(position, CONFEDERATE, 8, 2) > 0)


@rule
def wants_battle(position: Staff) -> bool:
    """Fight when not ahead, to press a lead, or to catch a weak force over the river.

    He is seldom in haste, since the Union has no reply to a battle on the last date for one.
    """
    last_chance = position.now.day == position.rules.last_announcement
    ready = is_rested(position, CONFEDERATE) and not weather_does(position, Hardship.MUD)
    if not (last_chance or ready):
        return False
    exposed = 0
    for unit in army(position, UNION):
        exposed += unit.strength * know.is_south(position, unit)
    lead = know.lead_of(position, CONFEDERATE)
    easy_prey = 0 < 2 * exposed < know.foot_strength(position, CONFEDERATE)
    return lead <= 0 or easy_prey or presses(position, CONFEDERATE, lead)


@rule
def raise_pickets(position: Staff) -> None:
    """Break down as many divisions as the plan wants for pickets."""
    broken = 0
    for unit in army(position, CONFEDERATE):
        broken += unit.kind == Kind.HEADQUARTERS and unit.substitute and unit.pile != Pile.SPARE
    for unit in army(position, CONFEDERATE):
        suits = (
            know.is_foot(unit) and unit.rank == Rank.DIVISION and unit.strength <= _PICKET_DIVISION
        )
        if suits and broken < position.plans[CONFEDERATE].pickets:
            broken += not break_down(position, unit)


@rule
def _picket(position: Staff, hex_id: int) -> None:
    best, least = NOBODY, FAR
    for unit in army(position, CONFEDERATE):
        if unit.rank == Rank.BRIGADE and know.is_foot(unit) and not position.tasks[unit.id].holds:
            far = distance(position.hexes[unit.hex], position.hexes[hex_id])
            if far < least:
                best, least = unit.id, far
    if best != NOBODY:
        post(position, position.units[best], hex_id)


@rule
def _spearhead(position: Staff) -> int:
    """The Union infantry nearest the south edge, or else a pontoon that is laid or about to be."""
    best, least = NOWHERE, FAR
    for unit in army(position, UNION):
        if know.is_foot(unit) and know.is_south(position, unit):
            far = know.hexes_to_base(position, unit.hex)
            if far < least:
                best, least = unit.hex, far
    if best != NOWHERE or not position.course.in_battle:
        return best
    for site in position.sites:
        if site.south != NOWHERE:
            far = -know.strength_near(position, position.hexes[site.north], 4)
            for unit in army(position, UNION):
                if is_train(unit) and unit.pile == Pile.BOARD:
                    far -= 20 * (distance(position.hexes[unit.hex], position.hexes[site.hex]) < 3)
            if far < least:
                best, least = site.south, far
    return best


@rule
def _block(position: Staff, spearhead: int) -> int:
    """The best ground that commands the spearhead's shortest way to a road off the south edge."""
    way, least = spearhead, FAR
    for exit_ in position.exits:
        far = field_to(position, exit_, False)[spearhead]
        if far < least:
            way, least = exit_, far
    field, here = field_to(position, way, False), position.hexes[spearhead]
    best, most, depth = spearhead, -FAR, position.plans[CONFEDERATE].depth
    for ahead in range(1, _FURTHEST_BLOCK):
        onward = here
        for link in links(position, here):
            hex_ = position.hexes[link.to]
            if hex_.region != Bank.SOUTH or has_enemy_troops(position, CONFEDERATE, hex_):
                continue
            worth = (
                6 * ground_multiple(position, hex_) + 2 * (hex_.troops != 0) - abs(ahead - depth)
            )
            if worth > most and not hex_.halts and (hex_.road or not hex_.rough):
                best, most = hex_.id, worth
        for link in links(position, here):
            if field[link.to] < field[onward.id] and not position.hexes[link.to].water:
                onward = position.hexes[link.to]
        here = onward
    return best


@rule
def _fill_base_pile(position: Staff) -> None:
    """Send divisions to the base pile until the Union cannot outnumber it by two to one."""
    turns = know.turns_left(position)
    theirs = factors_in(position, UNION, Pile.SOUTH)
    if theirs == 0 and turns > position.rules.turns + 2:
        return
    for id_ in know.foes(position):
        near = know.hexes_to_base(position, id_) < min(3 * (turns - 1), _AT_THE_DOOR)
        if near and position.hexes[id_].region == Bank.SOUTH:
            theirs += know.seen_strength(position, position.hexes[id_])
    ours = factors_in(position, CONFEDERATE, Pile.SOUTH)
    while theirs and 2 * ours <= theirs:
        best, least = NOBODY, 6 * turns
        for unit in army(position, CONFEDERATE):
            task = position.tasks[unit.id]
            free = unit.fights and not (task.edge or task.holds or unit.disrupted)
            if free and know.is_south(position, unit) and unit.parent != NOBODY:
                far = know.hexes_to_base(position, unit.hex) - unit.strength // 4
                if far < least:
                    best, least = unit.id, far
        if best == NOBODY:
            return
        unit = position.units[best]
        ours += unit.strength
        _send_to_base(position, unit)
        leader = immediate_headquarters(position, unit)
        if leader != NOBODY:
            _send_to_base(position, position.units[leader])


@rule
def _send_to_base(position: Staff, unit: Unit) -> None:
    if unit.pile == Pile.BOARD:
        assign(position, unit, know.nearest_on_edge(position, unit.hex, Edge.SOUTH), 0)
        position.tasks[unit.id].edge = Edge.SOUTH


@rule
def _weakest_ford(position: Staff) -> int:
    """The site at which Stuart stands the best chance of getting over."""
    best, least = NOBODY, position.plans[CONFEDERATE].raids + 1
    for index in range(len(position.sites)):
        site = position.sites[index]
        if site.ford:
            risk = know.strength_near(position, position.hexes[site.north], 1)
            risk += site.south == NOWHERE
            if risk < least:
                best, least = index, risk
    return best


@rule
def is_mounted(position: Staff, unit: Unit) -> bool:
    """Whether a unit is cavalry, or the headquarters of cavalry."""
    if unit.kind == Kind.HEADQUARTERS and unit.rank == Rank.BRANCH:
        for other in army(position, CONFEDERATE):
            if other.parent == unit.id and other.kind == Kind.CAVALRY:
                return True
    return unit.kind == Kind.CAVALRY


@rule
def _direct_cavalry(position: Staff) -> None:
    """Raid until a brigade is in the Union base pile, or the last day; then go for the bridge."""
    ford = _weakest_ford(position)
    raiding = factors_in(position, CONFEDERATE, Pile.NORTH) == 0
    riding = position.now.phase == Phase.MOVEMENT
    bridge = NOWHERE
    for unit in army(position, UNION):
        if unit.crossings and position.hexes[unit.hex].road:
            bridge = unit.hex
    too_late = bridge != NOWHERE and position.desk.last_day
    for unit in army(position, CONFEDERATE):
        if unit.pile != Pile.BOARD or not is_mounted(position, unit):
            continue
        leader = position.units[unit.parent] if unit.fights else unit
        leader_over = leader.pile == Pile.NORTH or leader.bank == Bank.NORTH
        if raiding and riding and leader_over:
            _ride_north(position, unit, unit.hex if unit.bank == Bank.NORTH else leader.hex)
        elif raiding and ford != NOBODY and not too_late:
            site = position.sites[ford]
            if riding and not has_enemy_troops(position, CONFEDERATE, position.hexes[site.north]):
                _ride_north(position, unit, site.north)
            else:
                # The troopers swim over to clear the ford, while Stuart waits short of it.
                near = distance(position.hexes[unit.hex], position.hexes[site.hex]) <= 2
                swims = riding and unit.fights and near
                assign(position, unit, site.north if swims else site.hex, 2 if unit.fights else 5)
        elif unit.fights and riding and bridge != NOWHERE:
            # The Union has no answer to a dash in the last turns.
            assign(position, unit, bridge, 0 if know.turns_left(position) <= 2 else _LURKING)


@rule
def _ride_north(position: Staff, unit: Unit, start: int) -> None:
    """Make for the north edge, by the way that is shortest from a hex on the north bank."""
    start = position.sites[0].north if start == NOWHERE else start
    assign(position, unit, know.nearest_on_edge(position, start, Edge.NORTH), 0)
    position.tasks[unit.id].edge = Edge.NORTH


@rule
def direct(position: Staff) -> None:
    """Give every unit its task."""
    plan, spearhead = position.plans[CONFEDERATE], _spearhead(position)
    for exit_ in position.exits:
        _picket(position, exit_)
    sites = 0
    for site in position.sites:
        sites += site.south != NOWHERE
    block = NOWHERE if spearhead == NOWHERE else _block(position, spearhead)
    spread, turn = max(1, min(plan.spread, sites)), 0
    for unit in army(position, CONFEDERATE):
        task = position.tasks[unit.id]
        if unit.fights and not task.holds and (not task.done or unit.rank == Rank.DIVISION):
            if block != NOWHERE:
                assign(position, unit, block, 3)
            elif sites and unit.rank == Rank.DIVISION and unit.pile != Pile.SPARE:
                assign(
                    position,
                    unit,
                    position.posts[turn // 2 % spread * POSTS + turn // 2 // spread % POSTS],
                    0,
                )
                turn += 1
            elif sites:
                assign(position, unit, position.posts[unit.id % spread * POSTS], 2)
    _direct_cavalry(position)
    if position.now.phase == Phase.MOVEMENT:
        _fill_base_pile(position)
