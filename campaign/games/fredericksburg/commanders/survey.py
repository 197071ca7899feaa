"""Reading the ground, once, so that the scripted commanders can play on any map."""

from typing import Any

import numpy as np

from campaign.board.arrays import Edge, Road
from campaign.engine import records
from campaign.engine.records import NOWHERE, Array
from campaign.games.fredericksburg.commanders.plans import BERTHS, POSTS, Site
from campaign.games.fredericksburg.pieces import Bank

_POST_RANGE = 4


def landmarks(hexes: Array, links: Array) -> dict[str, Array]:
    """The crossing sites, each one's berths and posts, and the roads off the south edge."""
    south = hexes["region"] == Bank.SOUTH
    on_edge = south & (hexes["edges"] & Edge.SOUTH > 0)
    exits = np.flatnonzero(on_edge & (hexes["road"] > 0))
    sites = _sites(hexes, links)
    taken = np.zeros(len(hexes), bool)
    return {
        "sites": records.table(Site, sites),
        "berths": _flat([_berths(hexes, site["hex"]) for site in sites]),
        "posts": _flat([_posts(hexes, site["south"], taken) for site in sites]),
        "exits": _flat(exits if len(exits) else np.flatnonzero(on_edge)[:1]),
        "to_south": _flat(_depth_left(hexes)),
    }


def _flat(rows: Any) -> Array:
    return np.array(rows, np.int32).ravel()


def _distances(hexes: Array, origin: int) -> Array:
    across, down = (hexes[axis].astype(int) - hexes[axis][origin] for axis in "qr")
    distances: Array = (abs(across) + abs(down) + abs(across + down)) // 2
    return distances


def _depth_left(hexes: Array) -> Array:
    """Each hex's distance from the south edge."""
    half_rows = 2 * hexes["r"].astype(int) + hexes["q"]
    left: Array = (half_rows.max() - half_rows) // 2
    return left


def _sites(hexes: Array, links: Array) -> list[dict[str, Any]]:
    sites = []
    firm = (hexes["road"] == Road.ALL_WEATHER) & (hexes["region"] == Bank.NORTH)
    for hex_ in hexes[hexes["water"] & (hexes["ford"] | (hexes["road"] > 0))]:
        ways = np.sort(links[hex_["first_link"] : hex_["end_link"]], order="road")
        landings = {int(hexes["region"][to]): to for to in ways["to"]}
        if Bank.NORTH in landings:
            north, south = landings[Bank.NORTH], landings.get(Bank.SOUTH, NOWHERE)
            far = min(_distances(hexes, hex_["id"])[firm], default=0)
            site = {"hex": hex_["id"], "north": north, "south": south, "ford": hex_["ford"]}
            sites.append(site | {"remoteness": far})
    bridgeable = [site["hex"] for site in sites if site["south"] != NOWHERE]

    def outlying(site: dict[str, Any]) -> tuple[bool, bool, int]:
        apart = _distances(hexes, site["hex"])[bridgeable].sum()
        return site["south"] == NOWHERE, bool(site["ford"]), apart

    return sorted(sites, key=outlying)


def _berths(hexes: Array, site: int) -> Array:
    """The river hexes nearest a site, itself first."""
    river = np.flatnonzero(hexes["water"])
    return np.resize(river[np.argsort(_distances(hexes, site)[river], kind="stable")], BERTHS)


def _posts(hexes: Array, landing: int, taken: Array) -> list[int]:
    """The best ground behind a landing that a march can reach, no two posts side by side."""
    if landing == NOWHERE:
        return [NOWHERE] * POSTS
    far = _distances(hexes, landing)
    usable = (hexes["region"] == Bank.SOUTH) & (~hexes["rough"] | (hexes["road"] > 0))
    usable &= hexes["takes_fort"] & ~hexes["halts"]
    worth = 3 * hexes["defence"] * (far <= _POST_RANGE) + (hexes["road"] > 0) - abs(far - 1)
    posts = []
    for _ in range(POSTS):
        post = int(np.argmax(np.where(usable, worth - 100 * taken, -np.inf)))
        taken |= _distances(hexes, post) <= 1
        posts.append(post)
    return posts
