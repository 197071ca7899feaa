"""Whether a scenario's tables agree with each other and with its maps."""

from collections import Counter
from collections.abc import Iterator

from campaign.engine.errors import unknown
from campaign.engine.setup import MOST_SIDES, daily
from campaign.games.operational.calendar import MOST_TURNS, TurnLength
from campaign.games.operational.checks_forces import (
    not_land,
    side_problems,
    unit_problems,
    unknown_sides,
)
from campaign.games.operational.spec import Spec
from campaign.games.operational.spec_forces import MOST_UNITS
from campaign.games.operational.world import World, areas_of
from campaign.rules.combat_table import ratio

MOST_THEATERS, MOST_OBJECTIVES, MOST_LANES, MOST_TYPES = 8, 1_000, 100, 100
_MOST_AREAS, _MOST_MODES, _MOST_TERRAINS = 30, 15, 1_000
_LACKING = ("floods_fords", "halts_marches", "levels_forts", "shortens_range")


def problems(spec: Spec, world: World) -> Iterator[str]:
    """Each thing that is wrong, with its place in the file."""
    yield from _size_problems(spec)
    yield from _map_problems(spec, world)
    yield from _combat_problems(spec)
    yield from _supply_problems(spec)
    if spec.weather:
        yield from spec.weather.problems(daily(spec.calendar.first, spec.calendar.last), _LACKING)
    yield from _objective_problems(spec, world)
    yield from _terrain_problems(spec)
    yield from _area_problems(spec, world)
    yield from side_problems(spec)
    yield from unit_problems(spec, world)


def _size_problems(spec: Spec) -> Iterator[str]:
    counts = {
        "sides": (len(spec.sides), 2, MOST_SIDES),
        "theaters": (len(spec.theaters), 1, MOST_THEATERS),
        "victory.objectives": (len(spec.victory.objectives), 0, MOST_OBJECTIVES),
        "forces.lanes": (len(spec.forces.lanes), 0, MOST_LANES),
        "forces.units": (len(spec.forces.units), 1, MOST_UNITS),
        "forces.units: types": (len({unit.type for unit in spec.forces.units}), 0, MOST_TYPES),
        "terrain.types": (len(spec.terrain.types), 0, _MOST_TERRAINS),
        "terrain.types: modes in closed_to": (len(spec.modes()), 0, _MOST_MODES),
        "sides: areas": (len(spec.areas()), 0, _MOST_AREAS),
    }
    for place, (count, least, most) in counts.items():
        if not least <= count <= most:
            yield f"{place}: there must be from {least} to {most:,}, not {count:,}"
    for name, theater in spec.theaters.items():
        starts = TurnLength.parse(theater.turn).starts(spec.calendar.first, spec.calendar.last)
        if any(turn == MOST_TURNS for turn, _ in enumerate(starts)):
            yield f"theaters.{name}.turn: that makes more than {MOST_TURNS:,} turns"
    for name in spec.sides:
        if name == "draw" or "+" in name or not name:
            yield f'sides: "{name}" cannot be told from a draw or a joint win'


def _map_problems(spec: Spec, world: World) -> Iterator[str]:
    for name, board in world.boards.items():
        strange = {node["terrain"]: label for label, node in board.nodes.items()}
        for terrain in strange.keys() - spec.terrain.types.keys():
            problem = unknown("terrain", terrain, spec.terrain.types)
            yield f"theaters.{name}.map: {board.graph['source']}: {strange[terrain]}: {problem}"


def _combat_problems(spec: Spec) -> Iterator[str]:
    if spec.combat.compulsory and spec.movement.zones == "none":
        yield 'combat.compulsory: needs zones of control, but movement.zones is "none"'
    if spec.combat.routed_by == "winner" and any(side.hidden for side in spec.sides.values()):
        yield "combat.routed_by: a winner who chose the retreat would learn where units are hidden"


def _supply_problems(spec: Spec) -> Iterator[str]:
    try:
        ratio(spec.supply.free_below)
    except ValueError as error:
        yield f"supply.free_below: {error}"
    listed = Counter(it.side for it in spec.forces.counters() if it.type.casefold() == "supply")
    for name, side in spec.sides.items():
        if side.supply == "ships" and spec.ships is None:
            yield f"sides.{name}.supply: ships need the table [ships]"
        if (side.supply != "none" or side.supply_limit) and spec.supply.by != "units":
            yield f'sides.{name}: supply units need supply.by = "units"'
        if side.supply != "none" and name not in spec.sides_with_ports():
            yield f"sides.{name}.supply: no objective is a port at which it could land"
        if max(listed[name], side.supply != "none") > side.supply_limit:
            yield f"sides.{name}.supply_limit: too low for the supply units that the side gets"
    if spec.supply.isolation_turns and spec.supply.by == "none":
        yield 'supply.isolation_turns: needs supply "by" units or sources'


def _objective_problems(spec: Spec, world: World) -> Iterator[str]:
    yield from unknown_sides(spec, "victory.otherwise", [spec.victory.otherwise])
    if spec.victory.clearance:
        yield from unknown_sides(spec, "victory.clearance.side", [spec.victory.clearance.side])
    seen: set[int] = set()
    for index, it in enumerate(spec.victory.objectives):
        where = f"victory.objectives[{index}]"
        named = [it.owner, *it.port, *it.source, *it.decisive, *it.replacements]
        yield from unknown_sides(spec, where, named)
        if it.burns and it.owner is None:
            yield f"{where}.burns: needs an owner, whose enemies can burn it"
        for post in it.posts:
            yield from not_land(spec, world, f"{where}.posts", post, None)
        if off_land := list(not_land(spec, world, f"{where}.place", it.place, None)):
            yield from off_land
        elif world.number(it.place) in seen:
            yield f"{where}.place: {it.place} is an objective already"
        else:
            seen.add(world.number(it.place))
    places = [objective.place for objective in spec.victory.objectives]
    for index, lane in enumerate(spec.forces.lanes):
        yield from unknown_sides(spec, f"forces.lanes[{index}].sides", lane.sides)
        for port in lane.ports:
            if port not in places:
                yield f"forces.lanes[{index}].ports: {unknown('objective', port, places)}"


def _terrain_problems(spec: Spec) -> Iterator[str]:
    types = spec.terrain.types
    modes = sorted({spec.forces.mode(name) for name in (*spec.types(), *spec.forces.types)})
    for name, ground in types.items():
        where = f"terrain.types.{name}"
        for mode in ground.closed_to:
            if mode.casefold() not in modes:
                yield f"{where}.closed_to: {unknown('mode', mode, modes)}"
        if ground.becomes is None:
            continue
        if (then := types.get(ground.becomes)) is None:
            yield f"{where}.becomes: {unknown('terrain', ground.becomes, types)}"
        elif then.becomes:
            yield f"{where}.becomes: a hex changes once, but {ground.becomes} would change again"
        elif (then.fortress, then.impassable) != (ground.fortress, ground.impassable):
            yield f"{where}.becomes: `fortress` and `impassable` cannot change; use `closed_to`"


def _area_problems(spec: Spec, world: World) -> Iterator[str]:
    named = {f"sides.{name}.deploys": side.deploys for name, side in spec.sides.items()}
    named |= {
        f"forces.types.{name}.rises_in": it.rises_in for name, it in spec.forces.types.items()
    }
    if spec.victory.clearance:
        named["victory.clearance.areas"] = spec.victory.clearance.areas
    nodes = (node for board in world.boards.values() for node in board.nodes.values())
    known = sorted(set().union(*map(areas_of, nodes))) if spec.areas() else []
    for place, areas in named.items():
        for area in areas:
            if area.casefold() not in known:
                yield f"{place}: {unknown('region or feature', area, known)}"
