"""Hexagonal maps drawn in Tiled, saved as XML or JSON.

The tiles are unpacked here, and not by a Tiled library, so that a small file cannot fill memory.
"""

import base64
import io
import json
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import attrs
import numpy as np
import zstandard
from numpy.typing import NDArray

from campaign.board.graph import MOST_HEXES, OFF, check_size
from campaign.engine.errors import CampaignError
from campaign.files.problems import at, refuse_all
from campaign.files.text import is_file, read_text

IGNORE = "ignore"
"""In place of a terrain: the tile is decoration."""
MOST_TILES = 32 * MOST_HEXES
_WITHOUT_FLIPS = 0x0FFFFFFF
_DAMAGE = (
    *(ValueError, TypeError, AttributeError, IndexError, OverflowError, RecursionError),
    *(ElementTree.ParseError, zlib.error, zstandard.ZstdError),
)


@attrs.frozen
class Drawing:
    """Rows of terrain names, and how they are staggered."""

    rows: list[list[str]]
    pointy: bool
    even: bool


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
    found["layers"] = [_from_xml(it) for it in element if it.tag in ("layer", "group")]
    found["tilesets"] = [_from_xml(it) for it in element.findall("tileset")]
    found["tiles"] = [it.attrib for it in element.findall("tile")]
    if (data := element.find("data")) is not None:
        found |= data.attrib
        chunks = [{**it.attrib, "data": _xml_data(it)} for it in data.findall("chunk")]
        found |= {"chunks": chunks, "data": _xml_data(data)}
    return found


def _xml_data(element: ElementTree.Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element.findall("tile")] or element.text or ""


def read_drawing(document: dict[str, Any], path: Path, legend: Mapping[int, str]) -> Drawing:
    """A hex has the terrain of its topmost visible tile: the legend's, or else the tile's class."""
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
    infinite = bool(int(document.get("infinite", 0)))
    if not infinite:
        check_size(int(document["width"]), int(document["height"]))
    xs, ys, tiles = _tiles(document, infinite)
    if infinite:
        west, north = int(xs.min()), int(ys.min())
        width, height = int(xs.max()) - west + 1, int(ys.max()) - north + 1
        check_size(width, height)
        xs, ys = xs - west, ys - north
        even ^= (north if pointy else west) % 2 == 1
    else:
        width, height = int(document["width"]), int(document["height"])
    used, firsts = (part.tolist() for part in np.unique(tiles, return_index=True))
    names = {**(_classes(document, folder) if set(used) - legend.keys() else {}), **legend}
    refuse_all(
        f"column {xs[first] + 1}, row {ys[first] + 1}: tile {tile} has no terrain; "
        "give it one in the legend, or a class in Tiled"
        for tile, first in zip(used, firsts, strict=True)
        if tile not in names
    )
    terrain = {tile: names[tile].strip().casefold() for tile in used}
    rows = [[OFF] * width for _ in range(height)]
    for x, y, tile in zip(xs.tolist(), ys.tolist(), tiles.tolist(), strict=True):
        if terrain[tile] != IGNORE:
            rows[y][x] = terrain[tile]
    return Drawing(rows, pointy, even)


def _tiles(document: dict[str, Any], infinite: bool) -> NDArray[np.int64]:
    """The x, y and number of each tile, from the lowest layer up."""
    chunks = [
        (layer, chunk, int(chunk["width"]), int(chunk["height"]))
        for layer in _layers(document)
        for chunk in (layer.get("chunks", ()) if infinite else [layer])
    ]
    if any(width < 1 or height < 1 for _, _, width, height in chunks):
        raise CampaignError("a layer has no width or no height")
    if (count := sum(width * height for _, _, width, height in chunks)) > MOST_TILES:
        raise CampaignError(f"{count:,} tiles in all layers is over the limit of {MOST_TILES:,}")
    found = [np.zeros((3, 0), np.int64)]
    for layer, chunk, width, height in chunks:
        tiles = _unpack(layer, chunk["data"], width * height) & _WITHOUT_FLIPS
        ys, xs = np.divmod(drawn := np.flatnonzero(tiles), width)
        west, north = (int(chunk["x"]), int(chunk["y"])) if infinite else (0, 0)
        found.append(np.stack([xs + west, ys + north, tiles[drawn]]))
    if not (joined := np.concatenate(found, axis=1)).size:
        raise CampaignError("there are no tiles in any visible layer")
    return joined


def _layers(group: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for layer in group.get("layers", ()):
        if int(layer.get("visible", 1)):
            yield from [layer] if "data" in layer or "chunks" in layer else _layers(layer)


def _unpack(layer: dict[str, Any], data: Any, count: int) -> NDArray[np.int64]:
    if layer.get("encoding") == "base64":
        raw = _inflate(base64.b64decode(data), layer.get("compression", ""), 4 * count + 4)
        tiles = np.frombuffer(raw, "<u4").astype(np.int64)
    else:
        tiles = np.fromiter(map(int, data.split(",") if isinstance(data, str) else data), np.int64)
    if len(tiles) != count:
        raise CampaignError(f'layer "{layer.get("name")}" should hold {count:,} tiles')
    return tiles


def _inflate(packed: bytes, compression: str, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(most)
    if compression:
        raise CampaignError(f'compression: "{compression}" is not zlib, gzip or zstd')
    return packed


def _classes(document: dict[str, Any], folder: Path) -> dict[int, str]:
    """Each tile's class, which most versions of Tiled save as its type."""
    classes, files = {}, dict[Path, dict[str, Any]]()
    for tileset in document.get("tilesets", ()):
        first = int(tileset["firstgid"])
        if "source" in tileset and is_file(path := (folder / tileset["source"]).resolve()):
            if path in files:
                continue
            tileset = files[path] = read_document(path)
        for tile in tileset.get("tiles", ()):
            if name := tile.get("type") or tile.get("class"):
                classes[first + int(tile["id"])] = name
    return classes
