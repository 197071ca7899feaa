"""The scripted Union commander.

He waits for his bridges and dry ground, and crosses where the enemy is thin. Two Grand Divisions
strike for the south edge, to open a supply road and enter the Confederate base pile. The rest
hold the bridges, and close the fords against Stuart.
"""

from campaign.board.arrays import Edge, distance
from campaign.engine.dice import pick
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE
from campaign.games.fredericksburg.commanders import intelligence as know
from campaign.games.fredericksburg.commanders.plans import BERTHS, FAR, Site, Staff
from campaign.games.fredericksburg.commanders.routes import field_to
from campaign.games.fredericksburg.commanders.staff import assign, is_content, post
from campaign.games.fredericksburg.pieces import CONFEDERATE, UNION, Kind, Phase, Rank, Unit
from campaign.games.fredericksburg.rules.end_of_battle import factors_in
from campaign.games.fredericksburg.rules.ground import is_train
from campaign.games.fredericksburg.rules.movement import why_not_stir
from campaign.rules.pieces import Pile, army
from campaign.rules.weather import Hardship, weather_does


@rule
def make_plan(position: Staff) -> None:
    plan = position.plans[UNION]
    plan.least_odds = 20 + 5 * pick(position, 3)
    plan.daring = pick(position, 101)
    plan.bridges = 2 + pick(position, 4)
    plan.pickets = 2 + pick(position, 3)
    plan.earliest = position.now.day + 3 + pick(position, 4)
    if position.course.battles:
        plan.earliest += pick(position, 14)
    plan.site, plan.exit, plan.wing = 0, NOWHERE, 0


@rule
def wants_battle(position: Staff) -> bool:
    """Fight when behind, or to press a lead; but not without bridges, in the wet, or outmatched."""
    plan, day = position.plans[UNION], position.now.day
    late = day >= position.rules.last_announcement - 3
    wet = weather_does(position, Hardship.WASHES_OUT_ROADS | Hardship.MUD)
    if (day < plan.earliest and not late) or (wet and day < position.rules.last_announcement):
        return False
    ready = coming = 0
    for unit in army(position, UNION):
        if unit.kind == Kind.PONTOON:
            ready += unit.pile == Pile.BOARD
            coming += unit.pile == Pile.AWAITED and not late
    if ready < min(plan.bridges, ready + coming) or ready + position.course.battles == 0:
        return False
    if 10 * know.foot_strength(position, UNION) < 9 * know.foot_strength(position, CONFEDERATE):
        return False
    lead = know.lead_of(position, UNION)
    return lead <= 0 or (lead > 1 and plan.daring > 50)


@rule
def _choose_crossing(position: Staff) -> None:
    """Weigh each site by the enemy near it and the march beyond it, and never quite the same way."""
    plan, least = position.plans[UNION], 10 * FAR
    for index in range(len(position.sites)):
        site = position.sites[index]
        if site.south != NOWHERE:
            risk = know.strength_near(position, position.hexes[site.south], 6) + pick(position, 30)
            for exit_ in position.exits:
                cost = risk + field_to(position, exit_, False)[site.south] + pick(position, 6)
                if cost < least:
                    plan.site, plan.exit, least = index, exit_, cost


@rule
def _choose_wing(position: Staff) -> None:
    """The strongest Grand Divisions strike, as many as can move, but one stays behind."""
    plan, present = position.plans[UNION], 0
    for _ in range(position.rules.grand_divisions + 1):
        best, most = 0, 0
        for leader in army(position, UNION):
            if leader.rank == Rank.GRAND_DIVISION and not leader.command & present:
                factors = 0
                for unit in army(position, UNION):
                    factors += unit.strength * (
                        unit.command == leader.command and know.is_foot(unit)
                    )
                if factors > most:
                    best, most = leader.command, factors
        if best:
            plan.wing = present or best
            present |= best


@rule
def _watch_ford(position: Staff, site: Site, with_infantry: bool) -> None:
    """Post the nearest free unit of the right arm on a ford's north bank."""
    landing, wing = position.hexes[site.north], position.plans[UNION].wing
    kind = Kind.INFANTRY if with_infantry else Kind.CAVALRY
    best, least = NOWHERE, FAR
    for unit in army(position, UNION):
        free = unit.pile == Pile.BOARD and not position.tasks[unit.id].holds
        if free and unit.kind == kind and not (with_infantry and unit.command & wing):
            far = distance(landing, position.hexes[unit.hex]) + 40 * know.is_south(position, unit)
            if far < least:
                best, least = unit.id, far
    if best != NOWHERE:
        post(position, position.units[best], site.north)


@rule
def _watch_fords(position: Staff) -> None:
    """Stuart's cavalry cannot score until he has himself crossed at a ford."""
    if factors_in(position, CONFEDERATE, Pile.NORTH):
        return
    watched = 0
    for index in range(len(position.sites)):
        crossing_here = position.course.in_battle and index == position.plans[UNION].site
        if position.sites[index].ford and not crossing_here:
            _watch_ford(position, position.sites[index], watched < position.plans[UNION].pickets)
            watched += 1


@rule
def _should_exit(position: Staff) -> bool:
    """Whether the wing would outnumber by two to one what can meet it in the base pile."""
    plan, turns = position.plans[UNION], know.turns_left(position)
    if turns > position.rules.turns:
        return False
    ours = factors_in(position, UNION, Pile.SOUTH)
    for unit in army(position, UNION):
        if unit.command & plan.wing and know.is_south(position, unit) and not unit.disrupted:
            ours += unit.strength * (know.hexes_to_base(position, unit.hex) < 3 * turns)
    theirs = 0
    for id_ in know.foes(position):
        if know.hexes_to_base(position, id_) < 4 * turns:
            theirs += know.seen_strength(position, position.hexes[id_])
    theirs = factors_in(position, CONFEDERATE, Pile.SOUTH) + theirs * (100 - plan.daring) // 100
    return ours > 2 * theirs or (ours > 0 and not position.rules.needs_supply and turns < 3)


@rule
def _direct_battle(position: Staff) -> None:
    plan = position.plans[UNION]
    site = position.sites[plan.site]
    massing = position.now.phase == Phase.STRATEGIC_MOVEMENT
    exits = not massing and _should_exit(position)
    berth = plan.site * BERTHS
    bridge = berth
    for kind in (Kind.PONTOON, Kind.BOAT):
        for unit in army(position, UNION):
            if unit.kind == kind and unit.pile == Pile.BOARD:
                laid = position.hexes[unit.hex].water and berth > bridge
                post(position, unit, unit.hex if laid else position.berths[berth])
                berth = min(berth + 1, bridge + BERTHS - 1)
    guarded = False
    for unit in army(position, UNION):
        task = position.tasks[unit.id]
        if task.done or task.holds:
            continue
        if unit.command & plan.wing or (
            exits and unit.kind == Kind.HEADQUARTERS and not unit.command
        ):
            task.edge = Edge.SOUTH * exits * (unit.command != 0)
            if unit.fights or exits:
                assign(position, unit, site.north if massing else plan.exit, 3 * (not exits))
        elif unit.kind == Kind.INFANTRY and not massing and not guarded:
            post(position, unit, site.hex)
            guarded = True
        elif unit.kind == Kind.INFANTRY and not massing:
            assign(position, unit, site.south, 3)
        elif unit.fights:
            _support(position, unit, site.north)


@rule
def _support(position: Staff, unit: Unit, landing: int) -> None:
    """The reserve guns cover the crossing, and then follow the wing's nearest division."""
    best, least = landing, FAR
    for other in army(position, UNION):
        if other.command & position.plans[UNION].wing and know.is_south(position, other):
            far = position.tasks[other.id].gap
            if know.is_foot(other) and far < least and not unit.command:
                best, least = other.hex, far
    assign(position, unit, best, 2)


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
                need *= 4 + pick(position, 5)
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
    _watch_fords(position)
    if position.course.in_battle and plan.exit != NOWHERE:
        _direct_battle(position)
    else:
        _direct_camp(position)
    if position.now.phase == Phase.MOVEMENT:
        _choose_commands(position)
