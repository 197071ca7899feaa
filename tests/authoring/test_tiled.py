"""Maps from Tiled: tiles, objects and limits."""

import json
import random
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from desk import FILE, LEGEND, OBJECTS, drawn, infinite, tmx

import campaign
from campaign import CampaignError
from campaign.board.grid import distance
from campaign.catalog import check
from campaign.files.tracing import hex_at, sides_along, steps_along


@pytest.mark.parametrize(
    ("axis", "index", "compression", "corners"),
    [
        ("x", "odd", "", {"0103", "0303"}),
        ("x", "even", "zlib", {"0101", "0301"}),
        ("y", "odd", "gzip", {"0301", "0303"}),
        ("y", "even", "zstd", {"0101", "0103"}),
    ],
)
def test_tiled_s_staggers_compressions_and_flips(axis, index, compression, corners):
    tiles = [1, 1, 0xE0000002, *[1] * 6]
    board = campaign.load_map(tmx(tiles, 3, 3, axis, index, compression), legend=LEGEND)
    assert set(board["0202"]) == {"0201", "0203", "0102", "0302"} | corners
    assert board.nodes["0301"]["terrain"] == "woods"


def test_an_infinite_map_keeps_its_stagger_when_it_is_cut():
    board = campaign.load_map(infinite())
    assert board.nodes["0202"]["terrain"] == "woods"
    assert board.has_edge("0101", "0202")


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
@pytest.mark.parametrize(
    ("count", "across", "cause"), [(1, 99_999, "over the limit"), (10**6, 2, "should hold 4 tiles")]
)
def test_a_small_file_cannot_claim_or_unpack_to_a_huge_map(count, across, cause, compression):
    with pytest.raises(CampaignError, match=cause):
        campaign.load_map(
            tmx(np.ones(count), across, across, compression=compression), legend=LEGEND
        )


def test_objects_become_places_features_roads_and_hexsides():
    board = campaign.load_map(drawn(OBJECTS))
    assert board.graph["places"] == {"Mill": "0102", "Keep": "0503"}
    assert board.nodes["0303"]["features"] == {"ford"}
    roads = {
        (a, b): (it["roads"], it["all_weather"])
        for a, b, it in board.edges(data=True)
        if it["road"]
    }
    assert roads == dict.fromkeys([("0101", "0102"), ("0102", "0103")], (("Pike",), True))
    rivers = {(a, b) for a, b, names in board.edges(data="features") if names == {"river"}}
    assert rivers == {("0301", "0302"), ("0401", "0302")}


@pytest.mark.parametrize(
    ("axis", "index", "label"),
    [("x", "odd", "0201"), ("x", "even", "0202"), ("y", "odd", "0102"), ("y", "even", "0202")],
)
def test_an_object_lies_in_the_hex_that_tiled_draws_under_it(axis, index, label):
    layer = '<objectgroup name="places"><object name="Mill" x="52" y="52"/></objectgroup>'
    assert campaign.load_map(drawn(layer, axis, index)).graph["places"] == {"Mill": label}


def test_an_infinite_map_s_objects_move_with_its_corner():
    document = json.loads(Path(infinite()).read_text())
    document |= {"tilewidth": 40, "tileheight": 40, "hexsidelength": 20}
    wood = {"name": "Wood", "type": "", "x": -40, "y": -100, "point": True}
    document["layers"].append({"type": "objectgroup", "class": "place", "objects": [wood]})
    Path("m.tmj").write_text(json.dumps(document))
    assert campaign.load_map("m.tmj").graph["places"] == {"Wood": "0202"}


def test_check_names_every_object_that_is_wrong():
    layer = """<objectgroup name="Places">
      <object name="A" x="20" y="20"/><object name="A" x="20" y="60"/><object id="7" x="9" y="9"/>
      <object name="B" x="900" y="9"/><object name="C" type="road" x="9" y="9"/></objectgroup>"""
    with pytest.raises(CampaignError) as refusal:
        campaign.load_map(drawn(layer))
    assert [it.removeprefix('m.tmx: layer "Places": ') for it in refusal.value.problems] == [
        "object 7: it needs a name",
        "object C: draw a road as a line",
        "object A: 0101 has this name too",
        "object B: it is off the map",
    ]


def test_check_warns_of_a_layer_that_is_not_read():
    drawn(OBJECTS)
    Path("mine/island.toml").write_text(
        'format = 1\nname = "I"\ntiled = "../m.tmx"\nlabels = "diagonal"\n'
        'places = { Landing = "Mill", Beacon = "E5" }'
    )
    problems, (warning,) = check(FILE)
    assert not problems
    assert warning.startswith('island.toml: m.tmx: layer "Sketches" has objects that are not read')


def test_a_line_of_any_length_is_refused_before_it_is_traced():
    line = '<objectgroup name="Rivers"><object x="0" y="0"><polyline points="0,0 1e9,0"/></object>'
    with pytest.raises(CampaignError, match="limited to 250,000 hexes"):
        campaign.load_map(drawn(f"{line}</objectgroup>"))


def test_traced_roads_are_shortest_and_traced_rivers_unbroken():
    dice = random.Random(1)
    for _ in range(200):
        line = [complex(dice.uniform(-6, 6), dice.uniform(-6, 6)) for _ in range(2)]
        steps, sides = list(steps_along(line)), list(sides_along(line))
        assert len(steps) == distance(*map(hex_at, line))
        assert all(distance(*pair) == 1 for pair in steps + sides)
        for one, other in pairwise(sides):
            assert distance(*set(one) ^ set(other)) == 1
