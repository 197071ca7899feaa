"""Searching a board with four other libraries, each in the quickest way that it offers.

A peer builds its graph once. `load` gives it a cost for each link, infinite where the link is shut.
`each` searches from every origin apart, and may be given other costs for the links out of each.
`flood` searches from all the origins together. Answers stay in the library's own form, and
`distances` turns one into an array, outside the timing.
"""

import functools
from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np
import rustworkx as rx
import tcod.path
from scipy.sparse import csgraph, csr_array

from benchmarks.travel import SHUT, Web
from campaign.engine.records import Array


class SciPy:
    """One call of csgraph for a whole batch of origins."""

    def __init__(self, web: Web) -> None:
        self.web, size = web, web.size
        self.graph = csr_array((np.ones(len(web.to)), web.to, web.starts), (size, size))
        self.gated = functools.cache(self._gated)

    def _gated(self, nodes: int, links: int) -> csr_array:
        """The graph with more nodes to start from, each with some links of its own."""
        web, size = self.web, self.web.size + nodes
        starts = np.r_[web.starts, len(web.to) + links * np.arange(1, nodes + 1)].astype(np.int32)
        to = np.r_[web.to, np.zeros(nodes * links, np.int32)]
        return csr_array((np.ones(len(to)), to, starts), (size, size))

    def load(self, costs: Array) -> None:
        self.graph.data = costs[:-1]

    def each(self, origins: Array, exits: Array | None, limit: float) -> Any:
        if exits is None:
            return csgraph.dijkstra(self.graph, indices=origins, limit=limit)
        web, graph = self.web, self.gated(*exits.shape)
        graph.data = np.concatenate([self.graph.data, exits.ravel()])
        graph.indices[len(web.to) :] = web.beyond[origins].ravel()
        gates = np.arange(web.size, web.size + len(origins))
        found = csgraph.dijkstra(graph, indices=gates, limit=limit)
        found[gates - web.size, origins] = 0
        return found

    def flood(self, origins: Array, limit: float) -> Array:
        if limit < SHUT:
            found = csgraph.dijkstra(self.graph, indices=origins, limit=limit, min_only=True)
            return np.flatnonzero(found < SHUT)
        # A breadth-first search ignores costs, so shut links are led back to its start.
        web, graph = self.web, self.gated(1, len(origins))
        graph.indices[: len(web.to)] = np.where(self.graph.data < SHUT, web.to, web.size)
        graph.indices[len(web.to) :] = origins
        return csgraph.breadth_first_order(graph, web.size, return_predecessors=False)[1:]

    def distances(self, found: Any) -> Array:
        return found[: self.web.size]


class Tcod:
    """A grid in axial coordinates, with a layer of costs for each direction.

    A search stops at its limit because every distance starts just above it.
    """

    def __init__(self, web: Web) -> None:
        self.web, places = web, web.places - web.places.min(axis=0)
        shape = tuple((places.max(axis=0) + 1).tolist())
        steps, layers = np.unique(places[web.to] - places[web.of], axis=0, return_inverse=True)
        self.cells = np.ravel_multi_index(places.T, shape)
        self.places = list(map(tuple, places.tolist()))
        self.costs = np.zeros((len(steps) + 1, *shape), np.int8)
        area = self.costs[0].size
        self.slots = np.r_[layers * area + self.cells[web.to], len(steps) * area]
        graph = tcod.path.CustomGraph(shape)
        for step, layer in zip(steps.tolist(), self.costs, strict=False):
            graph.add_edge(tuple(step), 1, cost=layer)
        self.finder = tcod.path.Pathfinder(graph)
        self.flat, self.found = self.costs.reshape(-1), self.finder.distance.reshape(-1)

    def load(self, costs: Array) -> None:
        self.flat[self.slots] = np.where(costs < SHUT, costs, 0)

    def _search(self, origins: list[int], limit: float) -> int:
        beyond = int(min(limit, 30_000)) + 1
        self.found.fill(beyond)
        for origin in origins:
            self.finder.add_root(self.places[origin])
        self.finder.resolve()
        return beyond

    def each(self, origins: Array, exits: Array | None, limit: float) -> Any:
        if exits is None:
            return [(self._search([it], limit), self.found.copy()) for it in origins.tolist()]
        slots, answers = self.slots[self.web.out_of[origins]], []
        own, usual = np.where(exits < SHUT, exits, 0).astype(np.int8), self.flat[slots]
        for origin, slot, out, back in zip(origins.tolist(), slots, own, usual, strict=True):
            self.flat[slot] = out
            answers.append((self._search([origin], limit), self.found.copy()))
            self.flat[slot] = back
        return answers

    def flood(self, origins: Array, limit: float) -> Array:
        beyond = self._search(origins.tolist(), limit)
        return np.flatnonzero(self.found[self.cells] < beyond)

    def distances(self, found: Any) -> Array:
        beyond, grid = found
        return np.where(grid[self.cells] < beyond, grid[self.cells], SHUT)


class _ByCallback:
    """A library that asks for the cost of each link as it meets it."""

    web: Web

    def load(self, costs: Array) -> None:
        self.costs = costs.tolist()

    def leaving(self, origins: Array, exits: Array | None) -> Iterator[int]:
        """Each origin in turn, with its own exits in place."""
        if exits is None:
            yield from origins.tolist()
            return
        starts = self.web.starts.tolist()
        for origin, own in zip(origins.tolist(), exits.tolist(), strict=True):
            links = slice(starts[origin], starts[origin + 1])
            usual = self.costs[links]
            self.costs[links] = own[: len(usual)]
            yield origin
            self.costs[links] = usual


class Rustworkx(_ByCallback):
    """Its Dijkstra has no limit, so a short search is given a graph of the hexes in range."""

    def __init__(self, web: Web) -> None:
        self.web, self.graph = web, rx.PyDiGraph()
        self.graph.add_nodes_from(range(web.size))
        self.graph.add_edges_from(web.triples())
        self.around = functools.cache(self._around)

    def _around(self, origin: int, limit: float) -> tuple[rx.PyDiGraph, int]:
        if limit == SHUT:
            return self.graph, origin
        near = rx.bfs_layers(self.graph, [origin])[: int(limit) + 1]
        graph = self.graph.subgraph([node for layer in near for node in layer])
        return graph, graph.nodes().index(origin)

    def each(self, origins: Array, exits: Array | None, limit: float) -> Any:
        search, cost = rx.digraph_dijkstra_shortest_path_lengths, self.costs.__getitem__
        parts = (self.around(origin, limit) for origin in self.leaving(origins, exits))
        return [(graph, start, search(graph, start, cost)) for graph, start in parts]

    def flood(self, origins: Array, limit: float) -> Array:
        graph, free = self.graph, len(self.costs)
        self.costs.append(0.0)
        start = graph.add_node(None)
        graph.add_edges_from([(start, origin, free) for origin in origins.tolist()])
        found = rx.digraph_dijkstra_shortest_path_lengths(graph, start, self.costs.__getitem__)
        graph.remove_node(start)
        most = min(limit, len(self.costs))
        return np.array([node for node, far in found.items() if far <= most], int)

    def distances(self, found: Any) -> Array:
        graph, start, lengths = found
        return _spread_out(self.web, {graph[n]: far for n, far in [(start, 0), *lengths.items()]})


class Networkx(_ByCallback):
    def __init__(self, web: Web) -> None:
        self.web, self.graph = web, nx.DiGraph()
        self.graph.add_nodes_from(range(web.size))
        self.graph.add_weighted_edges_from(web.triples(), "link")

    def _search(self, origins: list[int], limit: float) -> dict[int, float]:
        costs = self.costs
        return nx.multi_source_dijkstra_path_length(
            self.graph, origins, min(limit, 30_000), lambda _a, _b, edge: costs[edge["link"]]
        )

    def each(self, origins: Array, exits: Array | None, limit: float) -> Any:
        return [self._search([origin], limit) for origin in self.leaving(origins, exits)]

    def flood(self, origins: Array, limit: float) -> Array:
        return np.fromiter(self._search(origins.tolist(), limit) if len(origins) else (), int)

    def distances(self, found: Any) -> Array:
        return _spread_out(self.web, found)


def _spread_out(web: Web, lengths: dict[int, float]) -> Array:
    found = np.full(web.size, SHUT)
    found[list(lengths)] = list(lengths.values())
    return found


PEERS = {"SciPy": SciPy, "tcod": Tcod, "rustworkx": Rustworkx, "networkx": Networkx}
