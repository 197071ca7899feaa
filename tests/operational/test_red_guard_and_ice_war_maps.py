"""The maps of North America and Prudhoe Bay hang together."""

from itertools import combinations

import networkx as nx
import pytest

from campaign.files.maps import load_map

AMERICA, ARCTIC = load_map("red-guard"), load_map("ice-war")
AREAS = {"east", "canada", "southwest", "mexico", "northwest"}


def of_terrain(board, *names):
    return {label for label, terrain in board.nodes(data="terrain") if terrain in names}


def area(board, name):
    return {label for label, region in board.nodes(data="region") if region == name}


def roads(board):
    return nx.Graph((a, b) for a, b, road in board.edges(data="road") if road)


MAINLAND = of_terrain(AMERICA, "clear", "rough", "forest", "mountain", "city")
ALASKA = of_terrain(ARCTIC, "tundra", "town", "oilfield")


def test_america_is_one_mainland_and_its_seas():
    assert set(AMERICA) - MAINLAND == of_terrain(AMERICA, "sea")
    assert nx.is_connected(AMERICA.subgraph(MAINLAND))


def test_every_land_hex_is_in_one_area_and_no_sea_hex_in_any():
    for label, region in AMERICA.nodes(data="region"):
        assert (region in AREAS) == (label in MAINLAND), label


@pytest.mark.parametrize("name", sorted(AREAS))
def test_an_area_is_in_one_piece(name):
    assert nx.is_connected(AMERICA.subgraph(area(AMERICA, name)))


def test_one_railway_network_joins_the_cities_over_land():
    cities, railway = of_terrain(AMERICA, "city"), roads(AMERICA)
    assert sorted(AMERICA.graph["places"].values()) == sorted(cities)
    assert cities <= set(railway) <= MAINLAND
    assert nx.is_connected(railway)


@pytest.mark.parametrize(
    "ports",
    [
        "Vancouver, Seattle, Portland, San Francisco, Los Angeles, Mazatlan",
        "Halifax, Boston, New York, Norfolk, Charleston, Jacksonville, Miami",
        "New Orleans, Houston, Tampico, Veracruz",
    ],
)
def test_the_ports_of_a_coast_lie_on_one_sea(ports):
    hexes = {AMERICA.graph["places"][name] for name in ports.split(", ")}
    seas = nx.connected_components(AMERICA.subgraph(of_terrain(AMERICA, "sea")))
    assert any(hexes <= nx.node_boundary(AMERICA, sea) for sea in seas)


def test_the_ice_and_the_land_are_each_in_one_piece():
    assert nx.is_connected(ARCTIC.subgraph(of_terrain(ARCTIC, "ice")))
    assert nx.is_connected(ARCTIC.subgraph(ALASKA))


def test_the_arctic_areas_follow_the_ground():
    ice = of_terrain(ARCTIC, "ice")
    near = nx.multi_source_dijkstra_path_length(ARCTIC, ALASKA, cutoff=6)
    assert area(ARCTIC, "alaska") == ALASKA
    assert area(ARCTIC, "inshore") == ice & set(near)
    assert area(ARCTIC, "north") == {label for label in ice if label[2:] in ("01", "02")}


def test_five_named_oilfields_lie_apart_near_the_coast():
    fields = of_terrain(ARCTIC, "oilfield")
    coast = nx.multi_source_dijkstra_path_length(ARCTIC, of_terrain(ARCTIC, "ice"), cutoff=3)
    assert len(fields) == 5
    assert fields <= set(ARCTIC.graph["places"].values()) & set(coast)
    assert not any(ARCTIC.has_edge(*pair) for pair in combinations(fields, 2))


def test_roads_join_the_one_town_to_the_western_fields_and_the_south_edge():
    places = ARCTIC.graph["places"]
    reached = nx.node_connected_component(roads(ARCTIC), places["Deadhorse"])
    assert of_terrain(ARCTIC, "town") == {places["Deadhorse"]}
    assert {places[name] for name in ("Prudhoe Bay", "Kuparuk", "Milne Point")} <= reached <= ALASKA
    assert any("south" in ARCTIC.nodes[label]["borders"] for label in reached)
