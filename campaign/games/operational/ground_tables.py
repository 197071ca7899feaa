"""The tables of the ground: the boards, their terrains, the objectives and the sea lanes."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from campaign.board.arrays import board_tables
from campaign.board.graph import Board
from campaign.board.road_search import measure_road_distances
from campaign.engine import records
from campaign.engine.bits import bits_of
from campaign.engine.records import NOBODY, Array
from campaign.games.operational import pieces
from campaign.games.operational.commanders import plans
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World, areas_of

MOST_SCARS = 5_000
"""Hexes whose terrain can change in one game."""
_CHANGEABLE = ("cost", "defence", "halts", "invites_advance", "closed")


def grounds(spec: Spec) -> Array:
    names = list(spec.terrain.types)
    rows = (
        {
            "cost": ground.cost,
            "defence": ground.defence,
            "halts": ground.halts,
            "invites_advance": ground.advance,
            "drowns": ground.drowns,
            "closed": bits_of((mode.casefold() for mode in ground.closed_to), spec.modes()),
            "becomes": names.index(ground.becomes) if ground.becomes else NOBODY,
        }
        for ground in spec.terrain.types.values()
    )
    return records.table(pieces.Ground, rows)


def most_scars(spec: Spec, hexes: Array) -> int:
    return min(MOST_SCARS, int(np.sum(grounds(spec)["becomes"][hexes["ground"]] != NOBODY)))


def boards(spec: Spec, world: World) -> tuple[Array, Array]:
    """The boards' tables, end to end."""
    all_hexes, all_links = [], []
    first_hex = first_link = 0
    for theater, board in enumerate(world.boards.values()):
        hexes, links = _board(spec, board, theater)
        hexes["id"] += first_hex
        links["to"] += first_hex
        hexes["first_link"] += first_link
        hexes["end_link"] += first_link
        first_hex, first_link = first_hex + len(hexes), first_link + len(links)
        all_hexes.append(hexes)
        all_links.append(links)
    hexes = np.concatenate(all_hexes, dtype=all_hexes[0].dtype)
    links = np.concatenate(all_links, dtype=all_links[0].dtype)
    hexes["objective"] = NOBODY
    places = world.numbers(it.place for it in spec.victory.objectives)
    hexes["objective"][places] = np.arange(len(places))
    measure_road_distances(hexes, links)
    # Moves take their costs from the hexes. The links' are for commanders, to whom a halt is dear.
    links["cost"] += plans.HALT * hexes["halts"][links["to"]]
    links["road_there"] = 0
    return hexes, links


def _board(spec: Spec, board: Board, theater: int) -> tuple[Array, Array]:
    types, closed = spec.terrain.types, {name.casefold() for name in spec.terrain.closed_hexsides}
    barred = {label for label, node in board.nodes.items() if types[node["terrain"]].impassable}
    fields = {
        name: {
            **{field: row[field] for field in _CHANGEABLE},
            "theater": theater,
            "sheltered": types[name].fortress,
            "ground": number,
            "first_ground": number,
        }
        for number, (name, row) in enumerate(zip(types, grounds(spec), strict=True))
    }

    def is_open(here: str, there: str, hexside: Mapping[str, Any]) -> bool:
        return here not in barred and there not in barred and closed.isdisjoint(hexside["features"])

    hexes, links = board_tables(board, pieces.Hex, lambda node: fields[node["terrain"]], is_open)
    if areas := spec.areas():
        hexes["areas"] = [
            bits_of(areas_of(node).intersection(areas), areas) * (label not in barred)
            for label, node in board.nodes.items()
        ]
    return hexes, links


def posts(spec: Spec, world: World) -> list[int]:
    return world.numbers(post for it in spec.victory.objectives for post in it.posts)


def objectives(spec: Spec, world: World) -> Array:
    listed = spec.victory.objectives
    ends = itertools.accumulate((len(it.posts) for it in listed), initial=0)
    rows = (
        {
            "hex": world.number(it.place),
            "holder": NOBODY,
            "owner": spec.number(it.owner),
            "first_owner": spec.number(it.owner),
            "ports": bits_of(it.port, list(spec.sides)),
            "sources": bits_of(it.source, list(spec.sides)),
            "decisive": bits_of(it.decisive, list(spec.sides)),
            "exposed": it.exposed,
            "burns": it.burns,
            "points": it.points,
            "value": plans.usual_value(it.points) if it.value is None else it.value,
            "first_post": first,
            "end_post": end,
        }
        for it, (first, end) in zip(listed, itertools.pairwise(ends), strict=False)
    )
    return records.table(pieces.Objective, rows)


def lanes(spec: Spec, held: Array, hexes: Array) -> dict[str, Array]:
    places = [objective.place for objective in spec.victory.objectives]
    ports: list[int] = []
    rows = []
    for lane in spec.forces.lanes:
        own = [places.index(port) for port in lane.ports]
        row = {
            "sides": bits_of(lane.sides, list(spec.sides)),
            "first_port": len(ports),
            "end_port": len(ports) + len(own),
            "days": lane.days,
            "risk": lane.risk,
            "between_theaters": len({*hexes["theater"][held["hex"][own]]}) > 1,
        }
        rows.append(row)
        ports += own
    return {"lanes": records.table(pieces.Lane, rows), "lane_ports": np.array(ports, np.int32)}
