"""A designer's files, made from the template or as Tiled saves them."""

import base64
import gzip
import json
import zlib
from compression import zstd
from pathlib import Path

import numpy as np

FILE = "mine/scenario.toml"
LEGEND = {1: "clear", 2: "woods"}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def edit(name, old, new):
    text = Path("mine", name).read_text("utf-8")
    assert old in text
    Path("mine", name).write_text(text.replace(old, new), "utf-8")


def tmx(tiles, width, height, axis="x", index="odd", compression="zlib"):
    data = base64.b64encode(PACKERS[compression](np.array(tiles, "<u4").tobytes())).decode()
    size = f'width="{width}" height="{height}"'
    Path("m.tmx").write_text(
        f'<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}" {size}>'
        f'<layer {size}><data encoding="base64" compression="{compression}">{data}</data></layer>'
        "</map>"
    )
    return "m.tmx"


def infinite():
    chunk = {"x": -3, "y": -4, "width": 2, "height": 2, "data": [1, 1, 1, 2]}
    tileset = {"firstgid": 1, "tiles": [{"id": 0, "type": "Clear"}, {"id": 1, "type": "woods"}]}
    layers = [{"layers": [{"chunks": [chunk]}]}]
    shape = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd"}
    document = shape | {"infinite": True, "layers": layers, "tilesets": [tileset]}
    Path("m.tmj").write_text(json.dumps(document))
    return "m.tmj"


def drawn(objects, axis="x", index="odd"):
    """Five by five clear hexes, 40 pixels across either way, under these layers."""
    Path("m.tmx").write_text(
        f'<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}" width="5" '
        'height="5" tilewidth="40" tileheight="40" hexsidelength="20"><tileset firstgid="1">'
        '<tile id="0"><properties><property name="terrain" value="clear"/></properties></tile>'
        '</tileset><layer width="5" height="5">'
        f'<data encoding="csv">{",".join("1" * 25)}</data></layer>{objects}</map>'
    )
    return "m.tmx"


OBJECTS = """
<objectgroup name="Towns">
  <object name="Mill" x="20" y="60"><point/></object>
  <object name="Keep" gid="1" x="120" y="120" width="40" height="40"/>
  <object name="Ford" type="feature" x="70" y="90" width="20" height="20"/>
  <object name="Title" type="ignore" x="-500" y="0"/>
</objectgroup>
<group offsetx="20"><objectgroup name="Roads" offsety="20">
  <object name="Pike" x="0" y="0" rotation="90"><polyline points="-90,0 80,0"/>
    <properties><property name="all_weather" type="bool" value="true"/></properties>
  </object>
</objectgroup></group>
<objectgroup name="Rivers"><object x="71" y="39"><polyline points="0,0 19,1 28,22"/></object>
</objectgroup>
<objectgroup name="Sketches"><object x="0" y="0"/></objectgroup>
"""
