"""Whether a scenario's sides and units agree with each other, and with its maps."""

from collections import Counter
from collections.abc import Iterable, Iterator

from campaign.engine.errors import CampaignError, unknown
from campaign.games.operational.spec import Spec
from campaign.games.operational.spec_forces import Listed
from campaign.games.operational.world import World

_MOST_STACKED = 40
"""Six such stacks fill the byte in which a hex counts a side's zones."""


def unknown_sides(spec: Spec, place: str, names: Iterable[str | None]) -> Iterator[str]:
    for name in names:
        if name is not None and name not in spec.sides:
            yield f"{place}: {unknown('side', name, spec.sides)}"


def not_land(spec: Spec, world: World, place: str, text: str, theater: str | None) -> Iterator[str]:
    try:
        theater, label = world.find(text, theater)
    except CampaignError as error:
        yield f"{place}: {error}"
        return
    terrain = world.boards[theater].nodes[label]["terrain"]
    if terrain in spec.terrain.types and spec.terrain.types[terrain].impassable:
        yield f"{place}: {text} is {terrain}, which is impassable"


def side_problems(spec: Spec) -> Iterator[str]:
    camps, types, ports = spec.camps(), spec.types(), spec.sides_with_ports()
    for before, (name, side) in zip([None, *spec.sides], spec.sides.items(), strict=False):
        where = f"sides.{name}"
        for type_ in side.replacements:
            if type_.casefold() not in types:
                yield f"{where}.replacements: {unknown('type of unit', type_, types)}"
        if (side.has_allotment or side.reinforcements) and name not in ports:
            yield f"{where}: no objective is a port at which its later units could come on"
        if side.led_by is None:
            continue
        if side.led_by not in spec.sides:
            yield from unknown_sides(spec, f"{where}.led_by", [side.led_by])
        elif before is None or side.led_by != (spec.sides[before].led_by or before):
            yield f"{where}.led_by: list it just after {side.led_by}, or another that it leads"
        elif camps[side.led_by] != camps[name]:
            yield f"{where}.led_by: {side.led_by} is not in its coalition"
        elif spec.supply.by == "units":
            yield f"{where}.led_by: supply units feed only their own side, so none can be led"
        elif before == spec.rebel:
            yield f"{where}.led_by: list it before {before}, which may break away"
        if side.surprise:
            yield f"{where}.surprise: a side that is led has its leader's"
    yield from _revolt_problems(spec)
    for name in sorted(spec.forces.types.keys() - types):
        yield f"forces.types.{name}: {unknown('type of unit', name, types)}"


def _revolt_problems(spec: Spec) -> Iterator[str]:
    if (revolt := spec.revolt) is None:
        return
    yield from unknown_sides(spec, "revolt.against", [revolt.against])
    if revolt.against in spec.sides:
        camps, leader = spec.camps(), spec.sides[revolt.against].led_by
        if leader is None:
            yield f"revolt.against: {revolt.against} needs a `led_by`, the side that turns on it"
        for name, side in spec.sides.items():
            if leader and camps[name] == camps[revolt.against] and leader != (side.led_by or name):
                yield f"revolt: {leader} must lead all of its coalition, but does not lead {name}"
        others = sorted(set(camps.values()) - {camps[revolt.against]})
        if revolt.joins not in others:
            yield f"revolt.joins: {unknown('other coalition', revolt.joins, others)}"


def unit_problems(spec: Spec, world: World) -> Iterator[str]:
    ids, ports = set[str](), spec.sides_with_ports()
    camps, held, stacked = spec.camps(), dict[int, str](), Counter[int]()
    for index, (unit, own) in enumerate(zip(spec.forces.units, spec.forces.ids(), strict=True)):
        where = f"forces.units[{index}]"
        for id_ in sorted(ids.intersection(own))[:1] if unit.id else [unit.id]:
            yield f'{where}.id: "{id_}" must name just one counter'
        ids.update(own)
        yield from unknown_sides(spec, f"{where}.side", [unit.side])
        yield from (f"{where}.{problem}" for problem in _type_problems(spec, unit))
        if unit.theater is not None and unit.theater not in spec.theaters:
            yield f"{where}.theater: {unknown('theater', unit.theater, spec.theaters)}"
        elif unit.at is None:
            if unit.side in spec.sides and not (kind := spec.forces.kind(unit.type)).orbits:
                if unit.is_deployed and not spec.sides[unit.side].deploys:
                    yield f"{where}.at: give where it starts, or the turn on which it arrives"
                elif unit.turn and unit.side not in ports and not kind.rises_in:
                    yield f"{where}.at: {unit.side} has no port, so give its hex of entry"
        elif off_land := list(not_land(spec, world, f"{where}.at", unit.at, unit.theater)):
            yield from off_land
        elif _is_closed(spec, world, unit, unit.at):
            yield f"{where}.at: {unit.at} is closed to a unit of its type"
        elif not unit.turn and unit.side in spec.sides:
            hex_ = world.number(unit.at, unit.theater)
            stacked[hex_] += unit.counters * spec.forces.fights(unit)
            if held.setdefault(hex_, camps[unit.side]) != camps[unit.side]:
                yield f"{where}.at: an enemy starts in {unit.at}"
            if stacked[hex_] > _MOST_STACKED:
                yield f"{where}.at: more than {_MOST_STACKED} combat units start in {unit.at}"


def _type_problems(spec: Spec, unit: Listed) -> Iterator[str]:
    kind = spec.forces.kind(unit.type)
    if kind.support_range and (unit.defence or not unit.attack):
        yield "attack: a unit that supports attacks needs an attack strength, and has no defence"
    elif not kind.support_range and kind.fights != bool(unit.attack or unit.defence):
        yield "attack: a combat unit needs a strength; one that does not fight has none"
    if kind.orbits and unit.at:
        yield "at: a unit in orbit has no hex"
    if unit.substitute and (kind.carries or kind.missiles or not kind.fights):
        yield "substitute: only a combat unit with no cargo or missiles can be one"


def _is_closed(spec: Spec, world: World, unit: Listed, at: str) -> bool:
    theater, label = world.find(at, unit.theater)
    board = world.boards[theater]
    if spec.forces.kind(unit.type).railway and not any(it["road"] for it in board[label].values()):
        return True
    ground = spec.terrain.types.get(board.nodes[label]["terrain"])
    closed = ground.closed_to if ground else ()
    return spec.forces.mode(unit.type) in map(str.casefold, closed)
