"""The scripted Union commander.

He waits for his bridges and dry ground, and crosses where the enemy is thin. Two Grand Divisions
fall on the enemy nearest the bridges, and then strike for the south edge, to open a supply road and
enter the Confederate base pile. The rest hold the bridges, and close the fords against Stuart.
"""

from campaign.board.arrays import Edge, distance
from campaign.engine.dice import face, mix
from campaign.engine.intents import boldness, intended_objective, plan_draw
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.fredericksburg.commanders import intelligence as know
from campaign.games.fredericksburg.commanders.plans import BERTHS, Site, Staff
from campaign.games.fredericksburg.commanders.routes import field_to
from campaign.games.fredericksburg.commanders.staff import assign, is_content, post
from campaign.games.fredericksburg.commanders.temper import daring, departure, is_rested, presses
from campaign.games.fredericksburg.pieces import CONFEDERATE, UNION, Bank, Kind, Phase, Rank, Unit
from campaign.games.fredericksburg.rules.end_of_battle import factors_in
from campaign.games.fredericksburg.rules.ground import is_train
from campaign.games.fredericksburg.rules.movement import why_not_stir
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile, army
from campaign.rules.weather import Hardship, weather_does

_MOST_BRIDGES = 3
_WHIMS = 10_000


@rule
def make_plan(position: Staff) -> None:
    plan = position.plans[UNION]
    plan.least_odds = 15 + 5 * departure(position, UNION, 0, 3)
    plan.daring = plan_draw(position, UNION, 1, 101)
    plan.caution = plan.wariness = 1 + departure(position, UNION, 2, 3)
    plan.bridges = 2 + departure(position, UNION, 3, 4)
    plan.pickets = 2 + plan_draw(position, UNION, 4, 3)
    plan.pause = 3 + plan_draw(position, UNION, 5, 4)
    if position.course.battles:
        plan.pause += 2 + 5 * departure(position, UNION, 6, 6)
    plan.whim = plan_draw(position, UNION, 7, _WHIMS)
    plan.rain_fear = 9 - 3 * departure(position, UNION, 8, 4)
    plan.hunts = position.rules.turns * ((2 + departure(position, UNION, 9, 5)) % 5)
    plan.lingers = 2 - departure(position, UNION, 10, 3)
    plan.site, plan.exit, plan.wing = 0, NOWHERE, 0


@rule
def _has_bridges(position: Staff, late: bool) -> bool:
    """Whether the pontoons that the plan wants have come, or all that are worth waiting for."""
    ready = coming = 0
    for unit in army(position, UNION):
        if unit.kind == Kind.PONTOON:
            ready += unit.pile == Pile.BOARD
            coming += unit.pile == Pile.AWAITED and not late
    wanted = min(position.plans[UNION].bridges, ready + coming)
    return ready >= wanted and ready + position.course.battles > 0


@rule
def wants_battle(position: Staff) -> bool:
    """Fight when behind, or to press a lead; but not without bridges, in the wet, or outmatched.

    On the last date for it, a commander who is behind has nothing to lose.
    """
    days_left = position.rules.last_announcement - position.now.day
    late, wet = days_left <= 3, weather_does(position, Hardship.HALTS_MARCHES | Hardship.MUD)
    if not (late or is_rested(position, UNION)) or (wet and days_left):
        return False
    if not _has_bridges(position, late):
        return False
    lead = know.lead_of(position, UNION)
    needed = (9 - 2 * boldness(position, UNION)) * know.foot_strength(position, CONFEDERATE)
    if 10 * know.foot_strength(position, UNION) < needed:
        return lead < 0 and days_left == 0
    return lead <= 0 or presses(position, UNION, lead)


@rule
def _commitment(position: Staff, site: Site) -> int:
    """How far the bridging train is already tied to a site, once the battle's turns have begun."""
    tied = 0
    for unit in army(position, UNION):
        if is_train(unit) and unit.pile == Pile.BOARD:
            far = distance(position.hexes[unit.hex], position.hexes[site.hex])
            tied += (far <= 1) + 3 * (far == 0)
    return tied * (position.now.phase == Phase.MOVEMENT)


@rule
def _choose_crossing(position: Staff) -> None:
    """Weigh each site by the enemy near it, the march beyond it, the risk of rain, and whim.

    The way to a policy's objective outweighs them all, and so do bridges that are being laid.
    """
    plan, least, objective = position.plans[UNION], 100 * FAR, intended_objective(position, UNION)
    for index in range(len(position.sites)):
        site = position.sites[index]
        if site.south != NOWHERE:
            landing, whim = position.hexes[site.south], mix(plan.whim, index)
            risk = know.strength_near(position, landing, 6) + face(whim, 45)
            risk += site.remoteness * plan.rain_fear * position.rules.needs_supply
            risk -= 300 * _commitment(position, site)
            if objective != NOWHERE:
                risk += 100 * distance(landing, position.hexes[objective])
            for exit_ in position.exits:
                march = field_to(position, exit_, False)[site.south]
                cost = risk + march + face(mix(whim, exit_), 6)
                if cost < least:
                    plan.site, plan.exit, least = index, exit_, cost


@rule
def _choose_wing(position: Staff) -> None:
    """The strongest Grand Divisions strike, as many as can move, but one stays behind.

    Troops who are over the river count for more, so that a new plan keeps the wing that it finds.
    """
    plan, present = position.plans[UNION], 0
    for _ in range(position.rules.grand_divisions + 1):
        best, most = 0, 0
        for leader in army(position, UNION):
            if leader.rank == Rank.GRAND_DIVISION and not leader.command & present:
                factors = 0
                for unit in army(position, UNION):
                    if unit.command == leader.command and know.is_foot(unit):
                        factors += unit.strength * (1 + know.is_south(position, unit))
                if factors > most:
                    best, most = leader.command, factors
        if best:
            plan.wing = present or best
            present |= best


@rule
def _post_guard(position: Staff, hex_id: int, kind: int) -> bool:
    """Post the nearest free unit of one arm. The wing spares only its cavalry."""
    hex_, wing = position.hexes[hex_id], position.plans[UNION].wing
    best, least = NOBODY, FAR
    for unit in army(position, UNION):
        free = unit.pile == Pile.BOARD and not position.tasks[unit.id].holds
        if free and unit.kind == kind and (kind == Kind.CAVALRY or not unit.command & wing):
            far = distance(hex_, position.hexes[unit.hex]) + 10 * know.is_south(position, unit)
            if far < least:
                best, least = unit.id, far
    if best != NOBODY:
        post(position, position.units[best], hex_id)
    return best != NOBODY


@rule
def _watch_fords(position: Staff) -> None:
    """Stuart's cavalry cannot score until he has himself crossed at a ford."""
    if factors_in(position, CONFEDERATE, Pile.NORTH):
        return
    plan, watched = position.plans[UNION], 0
    for index in range(len(position.sites)):
        site = position.sites[index]
        if site.ford and not (position.course.in_battle and index == plan.site):
            arm = Kind.INFANTRY if watched < plan.pickets else Kind.CAVALRY
            _post_guard(position, site.north, arm)
            watched += 1


@rule
def _guard_bridges(position: Staff) -> None:
    """A pontoon with nobody on it is lost to any enemy who comes."""
    for train in army(position, UNION):
        task = position.tasks[train.id]
        if is_train(train) and task.holds and position.hexes[task.goal].water:
            # At a ford the enemy need not wait for the pontoon to be laid, and nor need cavalry.
            if position.hexes[task.goal].ford and not train.crossings:
                _post_guard(position, task.goal, Kind.CAVALRY)
            if not _post_guard(position, task.goal, Kind.INFANTRY):
                _post_guard(position, task.goal, Kind.ARTILLERY)


@rule
def _can_exit(position: Staff, unit: Unit) -> bool:
    """Whether a unit of the wing could be in the Confederate base pile before the battle ends."""
    if not (unit.command & position.plans[UNION].wing and know.is_south(position, unit)):
        return False
    leader = position.units[unit.parent] if unit.fights else unit
    led = leader.pile == Pile.SOUTH or know.is_south(position, leader)
    return led and know.hexes_to_base(position, unit.hex) < 4 * know.turns_left(position)


@rule
def _should_exit(position: Staff) -> bool:
    """On the last day: whether the wing would be twice as strong as what can meet it there."""
    turns, ours = know.turns_left(position), factors_in(position, UNION, Pile.SOUTH)
    if ours or turns > position.rules.turns:
        return ours > 0
    for unit in army(position, UNION):
        ours += unit.strength * (_can_exit(position, unit) and not unit.disrupted)
    if not position.rules.needs_supply:
        return ours > 0 and turns <= 3
    theirs = 0
    for id_ in know.foes(position):
        if know.hexes_to_base(position, id_) < 4 * turns:
            theirs += know.seen_strength(position, position.hexes[id_])
    feared = theirs * (100 - daring(position, UNION)) // 100
    return ours > 2 * (factors_in(position, CONFEDERATE, Pile.SOUTH) + feared)


@rule
def _lay_bridges(position: Staff) -> None:
    """Lay a pontoon where the road crosses, and others beside it. Keep the rest in reserve."""
    plan = position.plans[UNION]
    site, laid = position.sites[plan.site], 0
    for unit in army(position, UNION):
        laid += unit.kind == Kind.PONTOON and unit.hex == site.hex
    for kind in (Kind.PONTOON, Kind.BOAT):
        for unit in army(position, UNION):
            if unit.kind == kind and unit.pile == Pile.BOARD:
                if unit.hex == site.hex or (laid and position.hexes[unit.hex].water):
                    post(position, unit, unit.hex)
                    laid += unit.hex != site.hex
                elif laid < _MOST_BRIDGES:
                    post(position, unit, position.berths[plan.site * BERTHS + laid])
                    laid += 1
                else:
                    post(position, unit, site.north)


@rule
def _goal_of_wing(position: Staff, site: Site) -> int:
    """First the enemy nearest the bridges, who could cut the wing off; then the road south."""
    plan, rules = position.plans[UNION], position.rules
    if rules.battle_days * rules.turns - know.turns_left(position) >= plan.hunts:
        return plan.exit
    best, least = site.south, FAR
    for id_ in know.foes(position):
        far = distance(position.hexes[id_], position.hexes[site.south])
        if position.hexes[id_].region == Bank.SOUTH and far < least:
            best, least = id_, far
    return best


@rule
def _direct_battle(position: Staff) -> None:
    plan = position.plans[UNION]
    site = position.sites[plan.site]
    massing = position.now.phase == Phase.STRATEGIC_MOVEMENT
    exits = not massing and _should_exit(position)
    goal = _goal_of_wing(position, site)
    for unit in army(position, UNION):
        task, in_wing = position.tasks[unit.id], unit.command & plan.wing != 0
        if task.done or task.holds:
            continue
        if exits and _can_exit(position, unit):
            assign(position, unit, know.nearest_on_edge(position, unit.hex, Edge.SOUTH), 0)
            task.edge = Edge.SOUTH
        elif not unit.fights:
            continue
        elif massing:
            assign(position, unit, site.north, 2)
        elif unit.kind != Kind.INFANTRY:
            _support(position, unit, site.north, in_wing or not unit.command)
        elif in_wing:
            assign(position, unit, goal, 3)
        else:
            assign(position, unit, site.south, 3)


@rule
def _support(position: Staff, unit: Unit, landing: int, follows: bool) -> None:
    """Guns and horse cover the crossing; then some follow the division nearest the enemy."""
    best, least = landing, FAR
    for other in army(position, UNION):
        if follows and other.command & position.plans[UNION].wing and know.is_foot(other):
            far = position.tasks[other.id].gap
            if far < least and know.is_south(position, other):
                best, least = other.hex, far
    assign(position, unit, best, 3)


@rule
def _direct_camp(position: Staff) -> None:
    """Between battles, keep ground that is winning; or else gather on the north bank."""
    over_river = False
    for unit in army(position, UNION):
        over_river |= know.is_south(position, unit)
    if over_river and know.lead_of(position, UNION) > 0:
        return
    for unit in army(position, UNION):
        if not position.tasks[unit.id].holds and (unit.fights or is_train(unit)):
            assign(position, unit, position.sites[0].north, 12)


@rule
def _choose_commands(position: Staff) -> None:
    """Move the Grand Divisions that need it most."""
    plan, chosen = position.plans[UNION], 0
    for _ in range(position.rules.grand_divisions):
        best, most = 0, 0
        for leader in army(position, UNION):
            if leader.rank >= Rank.GRAND_DIVISION and not leader.command & chosen:
                need = 0
                for unit in army(position, UNION):
                    if unit.command == leader.command and not why_not_stir(position, unit):
                        task = position.tasks[unit.id]
                        need += (unit.fights and task.gap <= 2) + (not unit.fights and task.gap < 4)
                        urgent = task.holds or task.gap == 1 or know.shortfall(position, unit.hex)
                        if not is_content(position, unit):
                            need += 4 if urgent else 1 + (unit.command & plan.wing != 0)
                if need > most:
                    best, most = leader.command, need
        chosen |= best
    position.desk.commands = chosen


@rule
def direct(position: Staff) -> None:
    """Give every unit its task."""
    plan = position.plans[UNION]
    if position.course.in_battle and plan.exit == NOWHERE:
        _choose_crossing(position)
        plan.wing = 0
    if plan.wing == 0 or not position.course.in_battle:
        _choose_wing(position)
    crossing = position.course.in_battle and plan.exit != NOWHERE
    if crossing:
        _lay_bridges(position)
        _guard_bridges(position)
    _watch_fords(position)
    if crossing:
        _direct_battle(position)
    else:
        _direct_camp(position)
    if position.now.phase == Phase.MOVEMENT:
        _choose_commands(position)
