"""Whether a scenario's tables agree with each other and with its maps."""

from collections import Counter
from collections.abc import Iterable, Iterator

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.setup import MOST_SIDES, daily
from campaign.games.operational.calendar import TurnLength
from campaign.games.operational.spec import MOST_TURNS, Spec
from campaign.games.operational.world import World
from campaign.rules.combat_table import ratio

MOST_UNITS, MOST_THEATERS, MOST_OBJECTIVES, MOST_LANES, MOST_TYPES = 20_000, 8, 1_000, 100, 100
_MOST_STACKED = 40
"""Six such stacks fill the byte in which a hex counts a side's zones."""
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
    yield from _unit_problems(spec, world)


def _size_problems(spec: Spec) -> Iterator[str]:
    counts = {
        "sides": (len(spec.sides), 2, MOST_SIDES),
        "theaters": (len(spec.theaters), 1, MOST_THEATERS),
        "victory.objectives": (len(spec.victory.objectives), 0, MOST_OBJECTIVES),
        "forces.lanes": (len(spec.forces.lanes), 0, MOST_LANES),
        "forces.units": (len(spec.forces.units), 1, MOST_UNITS),
        "forces.units: types": (len({unit.type for unit in spec.forces.units}), 0, MOST_TYPES),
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


def _supply_problems(spec: Spec) -> Iterator[str]:
    try:
        ratio(spec.supply.free_below)
    except ValueError as error:
        yield f"supply.free_below: {error}"
    listed = Counter(unit.side for unit in spec.forces.units if unit.type.casefold() == "supply")
    for name, side in spec.sides.items():
        if side.supply == "ships" and spec.ships is None:
            yield f"sides.{name}.supply: ships need the table [ships]"
        if (side.supply != "none" or side.supply_limit) and spec.supply.by != "units":
            yield f'sides.{name}: supply units need supply.by = "units"'
        if side.supply != "none" and not any(name in it.port for it in spec.victory.objectives):
            yield f"sides.{name}.supply: no objective is a port at which it could land"
        if max(listed[name], side.supply != "none") > side.supply_limit:
            yield f"sides.{name}.supply_limit: too low for the supply units that the side gets"
    if spec.supply.isolation_turns and spec.supply.by == "none":
        yield 'supply.isolation_turns: needs supply "by" units or sources'


def _sides(spec: Spec, place: str, names: Iterable[str | None]) -> Iterator[str]:
    for name in names:
        if name is not None and name not in spec.sides:
            yield f"{place}: {unknown('side', name, spec.sides)}"


def _land(spec: Spec, world: World, place: str, text: str, theater: str | None) -> Iterator[str]:
    try:
        theater, label = world.find(text, theater)
    except CampaignError as error:
        yield f"{place}: {error}"
        return
    terrain = world.boards[theater].nodes[label]["terrain"]
    if terrain in spec.terrain.types and spec.terrain.types[terrain].impassable:
        yield f"{place}: {text} is {terrain}, which is impassable"


def _objective_problems(spec: Spec, world: World) -> Iterator[str]:
    yield from _sides(spec, "victory.otherwise", [spec.victory.otherwise])
    seen: set[int] = set()
    for index, it in enumerate(spec.victory.objectives):
        where = f"victory.objectives[{index}]"
        named = [it.owner, *it.port, *it.source, *it.decisive, *it.replacements]
        yield from _sides(spec, where, named)
        for post in it.posts:
            yield from _land(spec, world, f"{where}.posts", post, None)
        if off_land := list(_land(spec, world, f"{where}.place", it.place, None)):
            yield from off_land
        elif world.number(it.place) in seen:
            yield f"{where}.place: {it.place} is an objective already"
        else:
            seen.add(world.number(it.place))
    places = [objective.place for objective in spec.victory.objectives]
    for index, lane in enumerate(spec.forces.lanes):
        yield from _sides(spec, f"forces.lanes[{index}].sides", lane.sides)
        for port in lane.ports:
            if port not in places:
                yield f"forces.lanes[{index}].ports: {unknown('objective', port, places)}"


def _unit_problems(spec: Spec, world: World) -> Iterator[str]:
    ids: set[str] = set()
    camps: dict[int, str] = {}
    stacked = Counter[int]()
    with_ports = {side for objective in spec.victory.objectives for side in objective.port}
    for index, unit in enumerate(spec.forces.units):
        where = f"forces.units[{index}]"
        if unit.id in ids or not unit.id:
            yield f'{where}.id: "{unit.id}" must name just one counter'
        ids.add(unit.id)
        yield from _sides(spec, f"{where}.side", [unit.side])
        if unit.theater is not None and unit.theater not in spec.theaters:
            yield f"{where}.theater: {unknown('theater', unit.theater, spec.theaters)}"
        elif unit.at is None:
            if unit.side in spec.sides and not unit.substitute and unit.side not in with_ports:
                yield f"{where}.at: {unit.side} has no port, so give the hex by which it comes on"
        elif off_land := list(_land(spec, world, f"{where}.at", unit.at, unit.theater)):
            yield from off_land
        elif not unit.turn and unit.side in spec.sides:
            camp = spec.sides[unit.side].coalition or unit.side
            hex_ = world.number(unit.at, unit.theater)
            stacked[hex_] += unit.fights
            if camps.setdefault(hex_, camp) != camp:
                yield f"{where}.at: an enemy starts in {unit.at}"
            if stacked[hex_] > _MOST_STACKED:
                yield f"{where}.at: more than {_MOST_STACKED} combat units start in {unit.at}"
