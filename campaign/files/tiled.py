"""Hexagonal maps drawn in Tiled, saved as XML or JSON.

The tiles are unpacked here, and not by a Tiled library, so that a small file cannot fill memory.
"""

import base64
import functools
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import attrs
import numpy as np
from numpy.typing import NDArray

from campaign.board.graph import MOST_HEXES, OFF, check_size
from campaign.engine.errors import CampaignError
from campaign.files.problems import MOST_PROBLEMS, at
from campaign.files.text import is_file, read_text
from campaign.files.tiled_objects import (
    IGNORE,
    WITHOUT_FLIPS,
    Grid,
    Mark,
    ObjectReader,
    class_of,
    properties,
)

UNKNOWN = "?"
"""In place of a terrain that could not be read, while other problems are sought."""
MOST_TILES = 32 * MOST_HEXES
_LAYERS = ("layer", "objectgroup", "group")
_DAMAGE = (
    *(ValueError, TypeError, AttributeError, IndexError, ArithmeticError, RecursionError),
    *(ElementTree.ParseError, zlib.error),
)


@attrs.frozen
class Drawing:
    """Rows of terrain names, and how they are staggered."""

    rows: list[list[str]]
    pointy: bool
    even: bool
    problems: Sequence[str] = ()
    marks: Sequence[Mark] = ()
    warnings: Sequence[str] = ()


def read_document(path: Path) -> dict[str, Any]:
    """A JSON file's contents, or an XML file's in the shape of Tiled's JSON."""
    text = read_text(path, 100_000_000 if path.suffix.casefold() == ".json" else 20_000_000).strip()
    if "<!ENTITY" in text:
        raise CampaignError(f"{path.name}: XML entities are not read")
    try:
        document = _from_xml(ElementTree.fromstring(text)) if text[:1] == "<" else json.loads(text)
    except _DAMAGE as error:
        raise CampaignError(f"{path.name}: not valid XML or JSON: {error}") from None
    if not isinstance(document, dict):
        raise CampaignError(f"{path.name}: not a map")
    return document


def _from_xml(element: ElementTree.Element) -> dict[str, Any]:
    found: dict[str, Any] = dict(element.attrib)
    found["layers"] = [_from_xml(it) for it in element if it.tag in _LAYERS]
    found["properties"] = [it.attrib for it in element.iterfind("properties/property")]
    if element.tag == "objectgroup":
        found["objects"] = [_from_xml(it) for it in element.findall("object")]
    for line in (it for it in element if it.tag in ("polyline", "polygon")):
        points = (point.split(",") for point in line.get("points", "").split())
        found[line.tag] = [{"x": x, "y": y} for x, y in points]
    found["tilesets"] = [_from_xml(it) for it in element.findall("tileset")]
    found["tiles"] = [_from_xml(it) for it in element.findall("tile")]
    if (data := element.find("data")) is not None:
        found |= data.attrib
        chunks = [{**it.attrib, "data": _xml_data(it)} for it in data.findall("chunk")]
        found |= {"chunks": chunks, "data": _xml_data(data)}
    return found


def _xml_data(element: ElementTree.Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element.findall("tile")] or element.text or ""


def read_drawing(document: dict[str, Any], path: Path, legend: Mapping[int, str]) -> Drawing:
    """A hex has the terrain of its topmost visible tile: the legend's, or else the tileset's."""
    with at(path.name):
        try:
            return _drawing(document, path.parent, legend)
        except KeyError as error:
            raise CampaignError(f"not a whole Tiled map: {error} is missing") from None
        except _DAMAGE as error:
            raise CampaignError(f"a damaged Tiled map: {error}") from None


def _drawing(document: dict[str, Any], folder: Path, legend: Mapping[int, str]) -> Drawing:
    if (orientation := document["orientation"]) != "hexagonal":
        raise CampaignError(f'orientation: must be "hexagonal", not "{orientation}"')
    pointy = {"x": False, "y": True}[document["staggeraxis"]]
    even = {"odd": False, "even": True}[document["staggerindex"]]
    tilesets = functools.cache(lambda: _tilesets(document, folder))
    (xs, ys, tiles), (west, north, width, height) = _cut(document)
    even ^= (north if pointy else west) % 2 == 1
    used, firsts, order = np.unique(tiles, return_index=True, return_inverse=True)
    if len(used) > MOST_HEXES:
        raise CampaignError(f"there are more than {MOST_HEXES:,} different tiles")
    names = {**(_terrains(tilesets()) if set(used.tolist()) - legend.keys() else {}), **legend}
    problems = [
        f"column {xs[first] + 1}, row {ys[first] + 1}: tile {tile} has no terrain; "
        "give it one in the legend, or a class in Tiled"
        for tile, first in zip(used.tolist(), firsts.tolist(), strict=True)
        if tile not in names
    ][:MOST_PROBLEMS]
    terrain = np.array([names.get(it, UNKNOWN).strip().casefold() for it in used.tolist()], object)
    rows, drawn = np.full((height, width), OFF, object), (terrain != IGNORE)[order]
    rows[ys[drawn], xs[drawn]] = terrain[order[drawn]]  # Of several for a hex, the last stays.
    objects = ObjectReader(tilesets, Grid(document, pointy, even, west, north))
    for layer, offset in _layers(document):
        if "objects" in layer:
            objects.read_layer(layer, offset)
    problems += objects.problems
    return Drawing(rows.tolist(), pointy, even, problems, objects.marks, objects.unread)


def _cut(document: dict[str, Any]) -> tuple[NDArray[np.int64], tuple[int, int, int, int]]:
    """The tiles, placed from the north-west corner; and that corner, the width and the height."""
    if not int(document.get("infinite", 0)):
        check_size(width := int(document["width"]), height := int(document["height"]))
        return _tiles(document, infinite=False), (0, 0, width, height)
    tiles = _tiles(document, infinite=True)
    (west, north), (east, south) = tiles[:2].min(axis=1).tolist(), tiles[:2].max(axis=1).tolist()
    check_size(width := east - west + 1, height := south - north + 1)
    return tiles - [[west], [north], [0]], (west, north, width, height)


def _tiles(document: dict[str, Any], infinite: bool) -> NDArray[np.int64]:
    """The x, y and number of each tile, from the lowest layer up."""
    chunks = [
        (layer, chunk, int(chunk["width"]), int(chunk["height"]))
        for layer, _ in _layers(document)
        if "objects" not in layer
        for chunk in (layer.get("chunks", ()) if infinite else [layer])
    ]
    if any(width < 1 or height < 1 for _, _, width, height in chunks):
        raise CampaignError("a layer has no width or no height")
    if (count := sum(width * height for _, _, width, height in chunks)) > MOST_TILES:
        raise CampaignError(f"{count:,} tiles in all layers is over the limit of {MOST_TILES:,}")
    found = [np.zeros((3, 0), np.int64)]
    for layer, chunk, width, height in chunks:
        tiles = _unpack(layer, chunk["data"], width * height) & WITHOUT_FLIPS
        ys, xs = np.divmod(drawn := np.flatnonzero(tiles), width)
        west, north = (int(chunk["x"]), int(chunk["y"])) if infinite else (0, 0)
        found.append(np.stack([xs + west, ys + north, tiles[drawn]]))
    if not (joined := np.concatenate(found, axis=1)).size:
        raise CampaignError("there are no tiles in any visible layer")
    return joined


def _layers(group: dict[str, Any], offset: complex = 0) -> Iterator[tuple[dict[str, Any], complex]]:
    """The visible layers of tiles or objects, and the pixels by which each is moved."""
    for layer in group.get("layers", ()):
        if int(layer.get("visible", 1)):
            moved = offset + complex(float(layer.get("offsetx", 0)), float(layer.get("offsety", 0)))
            is_group = not layer.keys() & {"data", "chunks", "objects"}
            yield from _layers(layer, moved) if is_group else [(layer, moved)]


def _unpack(layer: dict[str, Any], data: Any, count: int) -> NDArray[np.int64]:
    if layer.get("encoding") == "base64":
        raw = _inflate(base64.b64decode(data), layer.get("compression", ""), 4 * count + 4)
        tiles = np.frombuffer(raw, "<u4").astype(np.int64)
    else:
        tiles = np.fromiter(map(int, data.split(",") if isinstance(data, str) else data), np.int64)
    if len(tiles) != count:
        raise CampaignError(f'layer "{layer.get("name", "")}" should hold {count:,} tiles')
    return tiles


def _inflate(packed: bytes, compression: str, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    if compression == "zstd":
        # Python can be built without this module, and other maps must still load.
        from compression import zstd

        try:
            return zstd.ZstdDecompressor().decompress(packed, most)
        except zstd.ZstdError as error:
            raise ValueError(error) from error
    if compression:
        raise CampaignError(f'compression: "{compression}" is not zlib, gzip or zstd')
    return packed


def _tilesets(document: dict[str, Any], folder: Path) -> dict[int, dict[str, Any]]:
    """By the number of each one's first tile. A file is read once, however often it is named."""
    tilesets, seen = {}, set[Path]()
    for tileset in document.get("tilesets", ()):
        first = int(tileset["firstgid"])
        if "source" in tileset and is_file(path := folder / tileset["source"]):
            tileset = {} if path.resolve() in seen else read_document(path)
            seen.add(path.resolve())
        tilesets[first] = tileset
    return tilesets


def _terrains(tilesets: Mapping[int, dict[str, Any]]) -> dict[int, str]:
    """Each tile's class, or else its property `terrain`."""
    return {
        first + int(tile["id"]): str(name)
        for first, tileset in tilesets.items()
        for tile in tileset.get("tiles", ())
        if (name := class_of(tile) or properties(tile).get("terrain"))
    }
