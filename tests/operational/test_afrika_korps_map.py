"""The desert map against the hexes and distances of the Series Replay in The General 13-5."""

from itertools import pairwise

import networkx as nx
import pytest

from campaign.files.maps import load_map

BOARD = load_map("afrika-korps")
TERRAIN = dict(BOARD.nodes(data="terrain"))
CLOSED = [(a, b) for a, b, names in BOARD.edges(data="features") if "closed" in names]
ROAD = nx.Graph((a, b) for a, b, road in BOARD.edges(data="road") if road)

SET_UP = "W6 H2 H15 G25 I33 I48 L59"
REPLAY = """
    C7 C9 C11 E6 G22 G23 H16 H23 H24 H25 H26 H28 I24 I25 I27 I29 I44 I46 I47 J12 J27 J33 J34 J37
    J45 J47 J62 K11 K18 K34 K38 K45 K51 K59 L45 M23 M51 N13 N16 N17 N18 N19 N31 N34 O21 P37 Q21
    R23 R29 R31 S16 S24 S25 S53 T20 T21 T28 T36 U29 W29 W30 W55 X52 X54
"""


def of_terrain(*names):
    return {label for label, terrain in TERRAIN.items() if terrain in names}


def ground(*names):
    return nx.restricted_view(BOARD, set(BOARD) - of_terrain(*names), CLOSED)


LAND = nx.Graph(ground("clear", "escarpment", "fortress"))
OPEN = nx.Graph(ground("clear"))


def without(graph, hexes):
    return nx.restricted_view(graph, hexes, [])


def test_the_board_runs_from_row_a_to_x69():
    assert (next(iter(BOARD)), list(BOARD)[-1]) == ("A1", "X69")
    assert set(BOARD["M23"]) == {"M22", "M24", "L22", "L23", "N23", "N24"}
    assert set(TERRAIN.values()) == {"clear", "escarpment", "fortress", "qattara", "sea"}
    assert BOARD.graph["provenance"] == "reconstructed"


def test_the_named_places_are_where_the_rulebook_has_them():
    named = {
        "Axis Base": "W3",
        "El Agheila": "W6",
        "Bengasi": "H2",
        "Tobruch": "G25",
        "Salum": "K34",
        "El Alamein": "L59",
        "Allied Base": "J62",
    }
    assert named.items() <= BOARD.graph["places"].items()
    assert of_terrain("fortress") == {"H2", "G25"}


def test_every_hex_named_is_on_one_mainland():
    assert {*SET_UP.split(), *REPLAY.split(), *BOARD.graph["places"].values()} <= set(LAND)
    assert nx.is_connected(LAND)


def test_four_hexsides_between_land_hexes_are_closed():
    assert {"/".join(pair) for pair in CLOSED} == {"E18/F19", "R65/S65", "W61/X62", "W62/X62"}
    assert all(label in LAND for pair in CLOSED for label in pair)


def test_the_high_ground_is_where_the_replay_fights_for_it():
    high = "C7 G23 H16 H23 H24 H26 I25 I27 I29 K18 N19 O21 R29 S24 S25 T29"
    low = "H15 H25 I24 K34 N17 Q21 R23 R31"
    assert {TERRAIN[label] for label in high.split()} == {"escarpment"}
    assert {TERRAIN[label] for label in low.split()} == {"clear"}


@pytest.mark.parametrize(("one", "gap", "other"), [("L34", "K34", "J33"), ("Q20", "Q21", "Q22")])
def test_a_pass_saves_a_long_way_round(one, gap, other):
    assert nx.shortest_path(OPEN, one, other) == [one, gap, other]
    assert other not in nx.ego_graph(without(OPEN, [gap]), one, radius=12)


def test_one_road_joins_the_bases_by_way_of_the_coast():
    assert {name for *_, names in BOARD.edges(data="roads") for name in names} == {"Coast Road"}
    assert nx.is_tree(ROAD)
    assert all(LAND.has_edge(*pair) for pair in ROAD.edges)
    assert {label for label, ways in ROAD.degree if ways == 1} == {"W3", "G25", "J62"}
    stops = ["W6", "U11", "H2", "H24", "H25", "H26", "H28", "K34", "I48", "L59"]
    assert [label for label in nx.shortest_path(ROAD, "W3", "J62") if label in stops] == stops


def test_a_new_axis_supply_just_reaches_k11_or_with_rommel_j12():
    assert nx.shortest_path_length(ROAD, "W3", "U11") == 10
    assert [nx.shortest_path_length(OPEN, "U11", to) for to in ("K11", "J12")] == [10, 12]
    assert nx.shortest_path_length(OPEN, "K11", "J12") == 2


def test_rommels_ride_in_may_takes_the_road_bonus_and_his_twelve_hexes():
    def length(graph, *stops):
        return sum(nx.shortest_path_length(graph, *leg) for leg in pairwise(stops))

    assert length(ROAD, "C9", "C11", "E6") <= 10
    assert length(OPEN, "E6", "N13", "N16") == 12


@pytest.mark.parametrize("attacker", ["H23", "R23"])
def test_a_supply_on_m23_is_five_clear_hexes_from_both_attacks(attacker):
    route = LAND.subgraph({*OPEN, attacker})
    assert nx.shortest_path_length(route, "M23", attacker) == 5


def test_two_units_contain_tobruch():
    assert set(LAND["G25"]) == {"G24", "H25", "H26"}
    assert set(LAND["G25"]) <= {"H26", *LAND["H24"]}
    assert {"H24", "H26"} <= set(LAND["H25"])


def test_an_enemy_on_i25_stops_a_unit_on_g23_short_of_tobruch():
    assert all(label in LAND["I25"] or label not in OPEN for label in LAND["G25"])


def test_the_escarpment_covers_tobruch_from_the_desert():
    perimeter = ["G23", "H24", "I25", "I26", "I27"]
    assert {TERRAIN[label] for label in perimeter} == {"escarpment"}
    assert not nx.has_path(without(LAND, [*perimeter, "H27"]), "W3", "G25")


def test_two_units_close_the_coast_east_of_salum():
    assert not nx.has_path(without(OPEN, ["K34", "J37", "K38"]), "K35", "J62")


@pytest.mark.parametrize("line", ["L58 M58 N59 O59", "L59 M59 N60 O60", "K59 L60 M60 N61 O61"])
def test_there_is_no_way_round_a_line_at_el_alamein(line):
    hexes = set(line.split())
    assert not nx.has_path(without(LAND, hexes), "W3", "J62")
    assert all(nx.has_path(without(LAND, hexes - {gap}), "W3", "J62") for gap in hexes)


def test_no_front_between_tobruch_and_the_delta_is_narrower_than_four_hexes():
    assert nx.node_connectivity(LAND, "M45", "M62") == 4
