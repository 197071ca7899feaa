"""The hexes of a scenario's boards as arrays. They are as printed: no observation repeats them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from campaign.adapters.parts import leaves, numbered
from campaign.board.grid import FORWARD_STEPS
from campaign.engine.records import NOWHERE, Array
from campaign.engine.scenario import Scenario

STEPS = (*FORWARD_STEPS, *((-dq, -dr) for dq, dr in FORWARD_STEPS))
_OF_HEXES = ("terrain", "features", "region", "borders")
_OF_HEXSIDES = ("road", "all_weather", "features")


class Ground:
    """Each array has a row for each hex, and so none in a game without hexes."""

    def __init__(self, scenario: Scenario) -> None:
        self.hexes = tuple(scenario.setup.orders.names.words.get("hex", {}).values())
        boards = list(scenario.ruleset.boards.values()) if self.hexes else []
        nodes = [(n, label, node) for n, b in enumerate(boards) for label, node in b.nodes.items()]
        spots = numbered((n, node["q"], node["r"]) for n, _, node in nodes)
        self.coordinates = np.array(list(spots), np.int32).reshape(-1, 3)
        """The board's number, and the axial q and r."""
        around = [
            [spots.get((n, q + dq, r + dr), NOWHERE) for dq, dr in STEPS] for n, q, r in spots
        ]
        self.neighbours = np.array(around, np.int32).reshape(-1, len(STEPS))
        """The hex in each of six directions, or -1."""
        self.terrain_labels, self.terrain = _marks([node for _, _, node in nodes], _OF_HEXES)
        edges = [
            {} if other == NOWHERE else boards[n].get_edge_data(label, nodes[other][1], {})
            for (n, label, _), others in zip(nodes, around, strict=True)
            for other in others
        ]
        self.hexside_labels, marks = _marks(edges, _OF_HEXSIDES)
        self.hexsides = marks.reshape(len(nodes), len(STEPS), len(self.hexside_labels))

    def planes(self, by_hex: Array) -> Array:
        """Rows for hexes laid out by board, r and q, with zeros where there is no hex.

        A hex's six neighbours are then within its 3 by 3 square, as a convolution needs.
        """
        if not self.hexes:
            return np.zeros((0, 0, 0, *by_hex.shape[1:]), by_hex.dtype)
        board, q, r = (self.coordinates - self.coordinates.min(axis=0)).T
        shape = (board.max() + 1, r.max() + 1, q.max() + 1, *by_hex.shape[1:])
        planes = np.zeros(shape, by_hex.dtype)
        planes[board, r, q] = by_hex
        return planes


def _marks(
    things: Sequence[Mapping[str, Any]], keys: Sequence[str]
) -> tuple[tuple[str, ...], Array]:
    """Labels such as "terrain:woods", and for each thing a 1 under those that it has."""
    held = [
        [":".join(path) for key in keys for path, has in leaves(thing.get(key), (key,)) if has]
        for thing in things
    ]
    columns = numbered(sorted({label for labels in held for label in labels}))
    marks = np.zeros((len(things), len(columns)), np.float32)
    for row, labels in enumerate(held):
        for label in labels:
            marks[row, columns[label]] = 1
    return tuple(columns), marks
