"""What the rules of Campaign Fredericksburg need of its map."""

import math
from collections import Counter

import networkx as nx
import pytest

from campaign.board.graph import find_hex
from campaign.board.grid import centre
from campaign.files.maps import load_map

BOARD = load_map("fredericksburg")
HEXES = BOARD.nodes
PLACES = BOARD.graph["places"]
HILLS = {"hill", "wooded_hill"}
WOODS = {"woods", "wooded_hill"}
FORDS = {
    "Germanna Ford": {"fork", "south"},
    "Ely's Ford": {"fork", "south"},
    "Richards' Ford": {"fork", "north"},
    "U.S. Ford": {"north", "south"},
    "Banks' Ford": {"north", "south"},
    "Scott's Ford": {"north", "south"},
}
BRIDGES = ["Falmouth Bridge", "Town Bridge", "Franklin's Crossing"]
CROSSINGS = FORDS | {name: {"north", "south"} for name in BRIDGES}


def of_terrain(*terrains):
    return {label for label in BOARD if HEXES[label]["terrain"] in terrains}


def roads(keep=lambda edge: edge["road"]):
    return BOARD.edge_subgraph(pair for pair, edge in BOARD.edges.items() if keep(edge))


def road(name):
    return roads(lambda edge: name in edge["roads"])


def banks(label, graph=BOARD):
    return {HEXES[other]["region"] for other in graph[label]} - {None}


def axial(label):
    return HEXES[label]["q"], HEXES[label]["r"]


RIVER = of_terrain("river")


def test_the_board_is_49_by_35_and_says_whose_drawing_it_is():
    labels = list(BOARD)
    assert (len(labels), labels[0], labels[48], labels[-1]) == (49 * 35, "A1", "WW25", "WW59")
    assert BOARD.graph["provenance"] == "reconstructed"
    for source in ("GeoNames", "Census", "OpenStreetMap contributors"):
        assert source in BOARD.graph["credit"]


def test_the_board_is_mostly_woods():
    terrain = Counter(hex_["terrain"] for hex_ in HEXES.values())
    assert set(terrain) == {"clear", "woods", "hill", "wooded_hill", "town", "river"}
    assert terrain["woods"] + terrain["wooded_hill"] > len(BOARD) / 2


def test_the_wilderness_is_dense():
    wilderness = nx.ego_graph(BOARD, PLACES["Wilderness Church"], radius=5)
    assert len(of_terrain(*WOODS) & set(wilderness)) > 0.8 * len(wilderness)


def test_the_rivers_divide_all_land_into_three_regions():
    land = BOARD.subgraph(set(BOARD) - RIVER)
    parts = [{HEXES[label]["region"] for label in part} for part in nx.connected_components(land)]
    assert sorted(map(list, parts)) == [["fork"], ["north"], ["south"]]
    assert {HEXES[label]["region"] for label in RIVER} == {None}


def test_the_rivers_are_one_hex_wide_and_leave_by_the_side_edges():
    rivers = BOARD.subgraph(RIVER)
    assert nx.is_tree(rivers)
    ends = {label: set(HEXES[label]["borders"]) for label, n in rivers.degree if n == 1}
    assert ends == {"A4": {"west"}, "A9": {"west"}, "WW51": {"east"}}
    assert [label for label in RIVER if len(banks(label)) < 2] == []


@pytest.mark.parametrize(("name", "its_banks"), CROSSINGS.items())
def test_a_road_runs_from_bank_to_bank_at_each_crossing(name, its_banks):
    assert PLACES[name] in RIVER
    assert banks(PLACES[name], roads()) == its_banks


def test_roads_enter_the_river_only_at_crossings():
    assert set(roads()) & RIVER == {PLACES[name] for name in CROSSINGS}


def test_the_features_are_the_fords_and_the_ditch():
    features = {label: hex_["features"] for label, hex_ in HEXES.items() if hex_["features"]}
    assert features == {PLACES[name]: {"ford"} for name in FORDS} | {"GG36": {"ditch"}}


@pytest.mark.parametrize("region", ["north", "south", "fork"])
def test_each_regions_roads_join_up_without_crossing_a_river(region):
    assert nx.is_connected(roads().subgraph(h for h in BOARD if HEXES[h]["region"] == region))


@pytest.mark.parametrize(
    ("label", "border", "region"),
    [
        ("M7", "north", "north"),
        ("W12", "north", "north"),
        ("JJ19", "north", "north"),
        ("WW37", "east", "north"),
        ("A8", "west", "fork"),
        ("A10", "west", "south"),
        ("A24", "west", "south"),
    ],
)
def test_a_road_reaches_each_entry_hex(label, border, region):
    assert label in roads()
    assert (HEXES[label]["borders"], HEXES[label]["region"]) == ({border}, region)


@pytest.mark.parametrize("name", ["Telegraph Road", "Richmond Stage Road", "Brock Road"])
def test_three_roads_run_off_the_south_edge(name):
    assert any("south" in HEXES[label]["borders"] for label in road(name))


def test_no_road_gives_a_side_supply_on_the_enemy_bank_without_a_bridge():
    exits = {(HEXES[h]["region"], border) for h in roads() for border in HEXES[h]["borders"]}
    assert not exits & {("south", "east"), ("north", "west")}


def test_only_the_roads_that_the_rules_name_stand_up_to_rain():
    names = {"Orange Turnpike", "Orange Plank Road", "White Oak Road"}
    for edge in BOARD.edges.values():
        assert edge["all_weather"] == bool(names.intersection(edge["roads"]))
    assert nx.has_path(road("White Oak Road"), PLACES["Falmouth"], "WW37")
    assert nx.has_path(road("Orange Plank Road"), PLACES["Aldrich"], PLACES["Chancellorsville"])
    assert "A24" in road("Orange Plank Road")


def test_the_ditch_lies_between_the_town_and_maryes_heights():
    town = {label for label in of_terrain("town") if HEXES[label]["region"] == "south"}
    heights = PLACES["Marye's Heights"]
    assert HEXES["GG36"]["terrain"] == "clear"
    assert len(town) == 3
    assert PLACES["Fredericksburg"] in town
    assert town | {heights} <= set(BOARD["GG36"])
    assert HEXES[heights]["q"] == HEXES["GG36"]["q"] - 1
    assert all(RIVER.intersection(BOARD[label]) for label in town)


def test_falmouth_and_stafford_heights_stand_on_the_north_bank():
    for name, terrain in [("Falmouth", "town"), ("Chatham", "hill"), ("Stafford Heights", "hill")]:
        assert (HEXES[PLACES[name]]["terrain"], HEXES[PLACES[name]]["region"]) == (terrain, "north")
        assert RIVER.intersection(BOARD[PLACES[name]])


def test_the_ridge_is_unbroken_and_overlooks_an_open_plain():
    hills = BOARD.subgraph(of_terrain(*HILLS))
    ridge = nx.node_connected_component(hills, PLACES["Taylor's Hill"])
    assert {PLACES["Marye's Heights"], PLACES["Lee's Hill"], PLACES["Prospect Hill"]} <= ridge
    for label in nx.shortest_path(hills, PLACES["Lee's Hill"], PLACES["Prospect Hill"]):
        _, path = nx.multi_source_dijkstra(BOARD, RIVER, label)
        plain = path[1:-1]
        assert 2 <= len(plain) <= 3
        assert not of_terrain(*WOODS).intersection(plain[:2])


@pytest.mark.parametrize(
    ("name", "latitude", "longitude"),
    [
        ("Fredericksburg", 38.3032, -77.4605),
        ("Falmouth", 38.3240, -77.4683),
        ("Marye's Heights", 38.2948, -77.4728),
        ("Lee's Hill", 38.2850, -77.4763),
        ("Prospect Hill", 38.2482, -77.4355),
        ("Hamilton's Crossing", 38.2462, -77.4318),
        ("Salem Church", 38.2888, -77.5309),
        ("Chancellorsville", 38.3082, -77.6342),
        ("Aldrich", 38.2861, -77.6156),
        ("Wilderness Church", 38.3117, -77.6707),
        ("Wilderness Tavern", 38.3247, -77.7229),
        ("Todd's Tavern", 38.2475, -77.6684),
        ("Hartwood Church", 38.4018, -77.5670),
        ("White Oak Church", 38.3003, -77.3758),
        ("Spotsylvania", 38.2010, -77.5892),
        ("Stafford", 38.4221, -77.4083),
        ("Rapidan Confluence", 38.3678, -77.6187),
        ("Ely's Ford", 38.360, -77.686),
        ("U.S. Ford", 38.353, -77.606),
        ("Banks' Ford", 38.314, -77.540),
    ],
)
def test_places_are_within_a_hex_of_their_real_positions(name, latitude, longitude):
    q = 32 + (longitude + 77.467) / 0.00958
    depth = 19 + (38.300 - latitude) / 0.0087
    assert math.dist(centre(*axial(find_hex(BOARD, name))), centre(q, depth - q / 2)) < 1
