"""Places, roads and features, from the object layers of a Tiled map."""

import cmath
import math
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any

import attrs

from campaign.board.graph import MOST_HEXES
from campaign.engine.errors import CampaignError
from campaign.files.problems import noting
from campaign.files.tracing import Axial, Pair, hex_at, sides_along, steps_along

IGNORE = "ignore"
"""As a terrain, a class or a layer's name: this is decoration."""
WITHOUT_FLIPS = 0x0FFFFFFF
_KINDS = {
    word: kind
    for kind in ("place", "road", "feature", "hexside", "river", "stream", IGNORE)
    for word in (kind, f"{kind}s")
} | dict.fromkeys(("town", "towns", "city", "cities"), "place")
_ON_HEXES = ("place", "feature")


@attrs.frozen
class Mark:
    """An object as a `place` or `feature` of a hex, or a `road` or `hexside` between hexes."""

    where: str
    kind: str
    name: str
    hex: Axial | None = None
    pairs: tuple[Pair, ...] = ()
    all_weather: bool = False


@attrs.frozen
class Grid:
    """Where Tiled draws each hex, in pixels."""

    document: Mapping[str, Any]
    pointy: bool
    even: bool
    west: int
    north: int

    def axial(self, pixel: complex) -> complex:
        """In the coordinates of a board that begins at the tile (west, north)."""
        # Tiled rounds a tile's size down to even numbers.
        width, height = (int(self.document[key]) & ~1 for key in ("tilewidth", "tileheight"))
        side = int(self.document["hexsidelength"])
        axes = [(pixel.real, width, self.west), (pixel.imag, height, self.north)]
        (across, breadth, first_line), (along, length, first) = axes[:: -1 if self.pointy else 1]
        line = (across - breadth / 2) / ((breadth - side) // 2 + side) - first_line
        offset = along / length - 0.5 - first - (line + self.even) / 2
        return complex(offset, line) if self.pointy else complex(line, offset)


@attrs.define
class ObjectReader:
    tilesets: Callable[[], Mapping[int, Mapping[str, Any]]]
    """Gives each tileset by its first tile's number."""
    grid: Grid
    marks: list[Mark] = attrs.Factory(list)
    problems: list[str] = attrs.Factory(list)
    unread: list[str] = attrs.Factory(list)
    length: float = 0

    def read_layer(self, layer: Mapping[str, Any], offset: complex) -> None:
        """An object's class says what it is; or else its layer's class, or its layer's name."""
        place, unread = f'layer "{layer.get("name", "")}"', 0
        for it in layer["objects"]:
            kind = _kind([class_of(it), class_of(layer), layer.get("name", "")])
            if kind == IGNORE or not int(it.get("visible", 1)):
                continue
            unread += kind is None
            if kind:
                where = f"{place}: object {it.get('name') or it.get('id', '')}".strip()
                with noting(self.problems, where):
                    self.marks.append(self._mark(where, kind, it, layer, offset))
            if self.length > MOST_HEXES:
                raise CampaignError(f"lines are limited to {MOST_HEXES:,} hexes in all")
        if unread:
            self.unread.append(
                f"{place} has objects that are not read; name it Places, Roads, Rivers, "
                f"Hexsides, Features or Ignore"
            )

    def _mark(
        self,
        where: str,
        kind: str,
        it: Mapping[str, Any],
        layer: Mapping[str, Any],
        offset: complex,
    ) -> Mark:
        if "template" in it:
            raise CampaignError("templates are not read; use Detach in Tiled")
        name, line = _name(kind, it), it.get("polyline") or it.get("polygon")
        if (kind in _ON_HEXES) == bool(line):
            raise CampaignError(f"draw a {kind} as a {'point' if line else 'line'}")
        spots = [_pixel(point) for point in line] if line else [self._middle(it)]
        spots += spots[:1] * bool(it.get("polygon"))
        turn = cmath.rect(1, math.radians(float(it.get("rotation", 0))))
        points = [self.grid.axial(offset + _pixel(it) + turn * spot) for spot in spots]
        self.length += sum(abs(other - one) for one, other in pairwise(points))
        if self.length > MOST_HEXES or not all(abs(point) <= 2 * MOST_HEXES for point in points):
            raise CampaignError("it lies far off the map")
        if not line:
            return Mark(where, kind, name, hex_at(points[0]))
        if kind != "road":
            return Mark(where, "hexside", name, pairs=tuple(sides_along(points)))
        firm = str((properties(layer) | properties(it)).get("all_weather")).casefold() == "true"
        return Mark(where, kind, name, pairs=tuple(steps_along(points)), all_weather=firm)

    def _middle(self, it: Mapping[str, Any]) -> complex:
        """From an object's own point: its top left or, for a tile, its tileset's choice."""
        anchor = "topleft"
        if tile := int(it.get("gid", 0)) & WITHOUT_FLIPS:
            first = max((n for n in self.tilesets() if n <= tile), default=0)
            anchor = self.tilesets().get(first, {}).get("objectalignment", "unspecified")
            anchor = anchor.replace("unspecified", "bottomleft")
        east, south = (
            ("left" in anchor) - ("right" in anchor),
            ("top" in anchor) - ("bottom" in anchor),
        )
        return complex(east * float(it.get("width", 0)), south * float(it.get("height", 0))) / 2


def class_of(it: Mapping[str, Any]) -> str:
    """Most versions of Tiled save the class of a tile or an object, not a layer, as its type."""
    return str(it.get("class") or ("" if "objects" in it else it.get("type", ""))).strip()


def properties(it: Mapping[str, Any]) -> dict[str, Any]:
    return {each["name"].casefold(): each.get("value") for each in it.get("properties", ())}


def _kind(words: Iterable[str]) -> str | None:
    kinds = (_KINDS.get(word.strip().casefold()) for word in words)
    return next(filter(None, kinds), None)


def _name(kind: str, it: Mapping[str, Any]) -> str:
    name, own_class = str(it.get("name", "")).strip(), class_of(it)
    if kind in ("river", "stream"):
        return kind
    if kind in ("feature", "hexside"):
        name = (name if _kind([own_class]) else own_class or name).casefold()
    if not name and kind != "road":
        raise CampaignError("it needs a name")
    return name or kind


def _pixel(point: Mapping[str, Any]) -> complex:
    return complex(float(point["x"]), float(point["y"]))
