"""What a scenario may do, but its designer is unlikely to mean."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from typing import cast

import networkx as nx

from campaign.engine.game import Game
from campaign.engine.scenario import Scenario
from campaign.files.problems import MOST_PROBLEMS
from campaign.games.operational.explaining import supplied_hexes
from campaign.games.operational.ruleset import Operational
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World, areas_of


def advise(scenario: Scenario) -> Iterator[str]:
    """Each warning, with its place in the file."""
    ruleset = cast(Operational, scenario.ruleset)
    yield from islice(_unreachable(ruleset.spec, ruleset.world), MOST_PROBLEMS)
    yield from islice(_portless(ruleset.spec, ruleset.world), MOST_PROBLEMS)
    yield from islice(_unsupplied(ruleset.spec, ruleset.world, scenario), MOST_PROBLEMS)


def _unreachable(spec: Spec, world: World) -> Iterator[str]:
    """Objectives that no side but the owner's could get to, even with nobody in the way."""
    lands = _lands(spec, world)
    reach = {side: _reach(spec, world, lands, side) for side in spec.sides}
    camps = spec.camps()
    for index, it in enumerate(spec.victory.objectives):
        rivals = [side for side in spec.sides if camps[side] != camps.get(it.owner or "")]
        barred = [side for side in rivals if lands[world.find(it.place)] not in reach[side]]
        matters = it.points or it.decisive
        for side in barred:
            if side in it.decisive or (matters and barred == rivals):
                yield f"victory.objectives[{index}].place: no unit of {side} can reach {it.place}"


def _lands(spec: Spec, world: World) -> dict[tuple[str, str], int]:
    """For each passable hex, a number that it shares with all that can be walked to from it."""
    closed = {name.casefold() for name in spec.terrain.closed_hexsides}
    ground: nx.Graph[tuple[str, str]] = nx.Graph()
    for name, board in world.boards.items():
        ground.add_nodes_from(
            (name, label)
            for label, node in board.nodes.items()
            if not spec.terrain.types[node["terrain"]].impassable
        )
        ground.add_edges_from(
            ((name, one), (name, other))
            for one, other, edge in board.edges(data=True)
            if (name, one) in ground and (name, other) in ground and not closed & edge["features"]
        )
    return {hex_: n for n, land in enumerate(nx.connected_components(ground)) for hex_ in land}


def _reach(spec: Spec, world: World, lands: dict[tuple[str, str], int], side: str) -> set[int]:
    """The lands on which a side's combat units start or arrive, and those its lanes lead to."""
    units = [unit for unit in spec.forces.units if unit.side == side and spec.forces.fights(unit)]
    starts = {world.find(unit.at, unit.theater) for unit in units if unit.at}
    risings = (area for unit in units for area in spec.forces.kind(unit.type).rises_in)
    areas = {area.casefold() for area in (*spec.sides[side].deploys, *risings)}
    starts |= {it for it in lands if areas and areas & areas_of(world.boards[it[0]].nodes[it[1]])}
    later = [it for it in units if it.reserve or (it.turn and not it.at)]
    theaters = {it.theater or next(iter(spec.theaters)) for it in later}
    ports = [world.find(it.place) for it in spec.victory.objectives if side in it.port]
    reach = {lands[hex_] for hex_ in starts.union(it for it in ports if it[0] in theaters)}
    lanes = [
        {lands[world.find(port)] for port in lane.ports}
        for lane in spec.forces.lanes
        if side in lane.sides
    ]
    for _ in lanes:
        reach = reach.union(*(lane for lane in lanes if lane & reach))
    return reach


def _portless(spec: Spec, world: World) -> Iterator[str]:
    """What comes by a port, in a theater where its side has none."""
    first = next(iter(spec.theaters))
    ports = {(side, world.find(it.place)[0]) for it in spec.victory.objectives for side in it.port}
    for name, side in spec.sides.items():
        if (side.supply != "none" or side.has_allotment) and (name, first) not in ports:
            yield f"sides.{name}: its supply and replacements come to {first}, where it has no port"
    for index, unit in enumerate(spec.forces.units):
        kind, theater = spec.forces.kind(unit.type), unit.theater or first
        by_port = unit.turn and not (unit.at or kind.orbits or kind.rises_in)
        if by_port and (unit.side, theater) not in ports:
            yield f"forces.units[{index}].turn: {unit.side} has no port in {theater} to land it at"


def _unsupplied(spec: Spec, world: World, scenario: Scenario) -> Iterator[str]:
    """The referee traces each line. With supply units, only isolation makes a line matter."""
    if spec.supply.by != "sources" and not spec.supply.isolation_turns:
        return
    game, units = Game(scenario), zip(spec.forces.units, spec.forces.ids(), strict=True)
    in_supply = cache(partial(supplied_hexes, game._position()))
    for index, (unit, ids) in enumerate(units):
        kind = spec.forces.kind(unit.type)
        if kind.fights and kind.needs_supply and unit.at and not unit.turn:
            theater = list(spec.theaters).index(world.find(unit.at, unit.theater)[0])
            if not in_supply(spec.number(unit.side), theater)[world.number(unit.at, unit.theater)]:
                yield f"forces.units[{index}].at: {game.explain_supply(ids[0])}"
