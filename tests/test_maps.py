import pickle
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

from campaign.board.graph import essence, find_hex
from campaign.engine.errors import CampaignError
from campaign.files.maps import load_map, parse_map

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "maps.md").read_text(encoding="utf-8")
CREEK, PASS, *_ = re.findall(r"```toml.*?\n(.*?)```", MANUAL, re.DOTALL)


def creek(old="", new=""):
    assert old in CREEK
    return parse_map(CREEK.replace(old, new), "creek.toml")


def the_pass(old="", new=""):
    assert old in PASS
    return parse_map(PASS.replace(old, new), "pass.toml")


def numbered(columns, rows, more=""):
    return parse_map(f'{plain(columns, rows)}\nlabels = "numbered"\n{more}', "plain.toml")


def plain(columns, rows):
    terrain = ("." * columns + "\n") * rows
    return f'format = 1\nname = "Plain"\nlegend."." = "clear"\nterrain = """\n{terrain}"""'


def test_hexes_come_row_by_row_with_their_attributes():
    board = creek()
    assert list(board)[:7] == ["A1", "B2", "C2", "D3", "E3", "A2", "B3"]
    assert board.nodes["C3"] == {
        "terrain": "town",
        "q": 2,
        "r": 0,
        "features": frozenset(),
        "region": "north",
        "borders": frozenset(),
        "place": "Millville",
    }
    assert (board.nodes["C4"]["features"], board.nodes["C4"]["region"]) == ({"ford"}, None)
    assert board.nodes["A1"]["borders"] == {"north", "west"}
    assert board.nodes["E6"]["borders"] == {"south", "east"}
    assert board.graph == {
        "name": "Mill Creek",
        "source": "creek.toml",
        "provenance": "reconstructed",
        "credit": "An invented valley.",
        "places": {"Millville": "C3"},
        "pointy": False,
    }


def test_roads_lie_on_hexsides_and_may_share_them():
    board = parse_map(CREEK + '[[roads]]\nname = "Lane"\nhexes = "C3 C2 B2"', "creek.toml")
    edges = board.edges
    assert edges["C2", "C3"] == {
        "road": True,
        "all_weather": True,
        "roads": ("Valley Pike", "Lane"),
        "features": frozenset(),
    }
    keys = ("road", "all_weather", "roads")
    assert [edges["B2", "C2"][key] for key in keys] == [True, False, ("Lane",)]
    assert [edges["B2", "C3"][key] for key in keys] == [False, False, ()]


def test_a_board_is_frozen_and_can_be_sent_to_a_worker():
    board = pickle.loads(pickle.dumps(creek()))
    assert nx.utils.graphs_equal(board, creek())
    with pytest.raises(nx.NetworkXError):
        board.remove_node("A1")


def test_a_hex_may_have_two_names():
    board = creek('"Millville" = "C3"', '"Millville" = "C3"\n"The Mill" = "C3"')
    assert (board.nodes["C3"]["place"], find_hex(board, "the mill")) == ("Millville", "C3")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("C2 C3 C4 C5", "c-2, C 3,c4  C5"),
        ("  . . t . .\n", "\n..t..\t\n\n"),
        ('"river"', '"River"'),
        ("ford =", "Ford ="),
        ("north =", "NORTH ="),
        ('"reconstructed"', '"Reconstructed"'),
        ("\n", "\r\n"),
    ],
)
def test_other_ways_of_typing_give_the_same_board(old, new):
    assert nx.utils.graphs_equal(creek(old, new), creek())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_map_of_punctuation_is_still_read_as_text(tmp_path, encoding):
    text = plain(60, 60).replace("....", ".^~#").replace("Plain", "Forêt d'Écouves")
    text += '\nlegend."^" = "hill"\nlegend."~" = "river"\nlegend."#" = "town"'
    (tmp_path / "a.toml").write_text(text, encoding)
    assert nx.utils.graphs_equal(load_map(tmp_path / "a.toml"), parse_map(text, "a.toml"))


def test_accents_survive_in_an_edited_copy_of_the_shipped_map(tmp_path):
    text = (ROOT / "maps" / "fredericksburg.toml").read_text(encoding="utf-8")
    (tmp_path / "a.toml").write_text(text.replace("Fredericksburg and", "Köln"), "utf-8")
    assert load_map(tmp_path / "a.toml").graph["name"] == "Köln Chancellorsville"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format: 2 is newer"),
        ("[places]", "[place]", 'unknown key "place" (did you mean "places"?)'),
        ("credit =", 'labels = "xy"\ncredit =', 'labels: unknown value "xy"'),
        (". . t . .", ". . t .", "terrain: row 2 has 4 hexes, but row 1 has 5"),
        (". . t . .", ". . x . .", 'terrain: row 2, column 3: "x" is not in the legend'),
        ('"h" =', '"hh" =', 'legend: "hh" must be a single character'),
        ("credit =", "first_number = 2\ncredit =", "first_number: this goes only with labels"),
        ("C2 C3 C4", "C2 C4", "roads[0].hexes: Valley Pike jumps from C2 to C4"),
        ("C2 C3 C4 C5", "C2", "roads[0].hexes: a road needs at least two hexes"),
        ("C4 C5", "C4 C5 C6", 'roads[0].hexes: "C6" is off the map (did you mean "C5"?)'),
        ("C4 C5", "C4 5", 'roads[0].hexes: unknown hex or place "5"'),
        ('["C4"]', '["C4", "Q4"]', 'features.ford[1]: "Q4" is off the map'),
        ('"Millville" =', '"A 1" =', 'places.A 1: this name cannot be told from "A1"'),
        ("[places]", '[places]\n"MILLVILLE" = "A1"', "places.Millville: this name cannot be"),
        ('by = "river"', 'by = "rivr"', 'regions.divided_by: unknown terrain "rivr" (did you'),
        ('"A4"', '"A3"', "regions.seeds.south: A3 is river, which belongs to no region"),
        ("~ ~ ~ ~ ~", "~ ~ ~ . ~", "regions.seeds.south: no unbroken river divides A4 from"),
    ],
)
def test_a_refusal_names_file_place_and_cause(old, new, message):
    with pytest.raises(CampaignError, match=re.escape(f"creek.toml: {message}")):
        creek(old, new)


@pytest.mark.parametrize(
    ("columns", "rows", "cause"),
    [
        (0, 0, "there are no hexes"),
        (500, 501, "250,500 hexes is over the limit of 250,000"),
        (2001, 1, "2,001 columns is over the limit of 2,000"),
    ],
)
def test_sizes_past_the_limits_are_refused(columns, rows, cause):
    with pytest.raises(CampaignError, match=cause):
        parse_map(plain(columns, rows), "plain.toml")


def test_the_widest_map_has_a_label_for_every_hex():
    assert len(parse_map(plain(2000, 2), "plain.toml")) == 4000


def test_a_position_that_is_off_is_no_hex_and_moves_the_border():
    board = the_pass()
    assert list(board)[:5] == ["B1", "B2", "B3", "C1", "C2"]
    assert board.nodes["B1"]["borders"] == {"north", "west"}
    assert board.graph["pointy"]


def test_a_hole_is_not_a_border():
    holed = parse_map(
        plain(5, 1).replace(".....", ".....\n..x..\n.....") + '\nlegend.x = "Off"', ""
    )
    assert "C3" not in holed
    assert holed.nodes["B3"]["borders"] == frozenset()


def test_a_hexside_may_have_several_features_however_they_are_typed():
    board = the_pass("[hexsides]", '[hexsides]\nWadi = ["d-3 / c 2"]')
    assert board.edges["C2", "D3"]["features"] == {"cliff", "wadi"}
    assert board.edges["C1", "C2"]["features"] == frozenset()


def test_the_essence_of_a_board_covers_its_hexsides():
    changes = [("", ""), ("cliff =", "wadi ="), ("C2/D3", "C2/D2"), ('"C2/D3", ', "")]
    assert len({repr(essence(the_pass(*change))) for change in changes}) == len(changes)
    assert essence(the_pass("C2/D3", "D3/C2")) == essence(the_pass())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("C2/D3", "C2/D4", "hexsides.cliff[0]: C2 and D4 are not adjacent"),
        ("C2/D3", "C2 D3", 'hexsides.cliff[0]: "C2 D3" must be two hexes with "/" between'),
        ("C2/D3", "C2/D9", 'hexsides.cliff[0]: "D9" is off the map (did you mean "D4"?)'),
        ('row = "B"', 'row = "B1"', 'first_row: "B1" is not a row'),
        ("number = 0", "number = -2", "terrain: row 1, column 2 would have a number below 0"),
        ("number = 0", "number = 10_000", "first_number: the limit is 9,999"),
    ],
)
def test_a_refusal_of_rows_or_hexsides_names_the_cause(old, new, message):
    with pytest.raises(CampaignError, match=re.escape(f"pass.toml: {message}")):
        the_pass(old, new)


def test_a_map_that_is_all_off_or_has_too_many_lettered_rows_is_refused():
    with pytest.raises(CampaignError, match='every position is "off"'):
        parse_map(plain(2, 2).replace("clear", "off"), "plain.toml")
    with pytest.raises(CampaignError, match="2,001 lettered rows is over the limit of 2,000"):
        parse_map(plain(1, 2001) + '\nlabels = "rows"', "plain.toml")


def test_numbered_labels_give_column_then_row_and_widen_past_99():
    assert list(numbered(2, 2)) == ["0101", "0201", "0102", "0202"]
    assert [list(numbered(*size))[-1] for size in ((99, 2), (100, 2), (2, 100))] == [
        "9902",
        "100002",
        "002100",
    ]


@pytest.mark.parametrize("typed", ["0102", "102", "01.02", "1.2", " 01-02 ", "01 02"])
def test_a_numbered_hex_is_found_as_people_type_it(typed):
    assert find_hex(numbered(12, 12), typed) == "0102"


def test_roads_and_hexsides_take_numbered_hexes():
    more = 'hexsides.river = ["101/01.02"]\nroads = [{name = "Pike", hexes = "0101 102, 02.02"}]'
    edges = numbered(3, 3, more).edges
    assert edges["0101", "0102"]["features"] == {"river"}
    assert edges["0102", "0202"]["road"]


def test_a_short_number_on_a_wide_board_is_refused_only_if_it_could_be_two_hexes():
    board = numbered(100, 12)
    assert [find_hex(board, typed) for typed in ("0102", "12003")] == ["001002", "012003"]
    with pytest.raises(CampaignError, match='"1010" could be 010010 or 001010'):
        find_hex(board, "1010")


@pytest.mark.parametrize(
    ("typed", "message"),
    [("0209", 'off the map (did you mean "0203"?)'), ("B2", 'unknown hex or place "B2"')],
)
def test_a_wrong_numbered_hex_is_refused(typed, message):
    with pytest.raises(CampaignError, match=re.escape(message)):
        find_hex(numbered(3, 3), typed)


def test_numbering_may_start_where_the_printed_board_s_does():
    board = parse_map(plain(2, 2) + '\nlabels = "numbered"\nfirst_hex = "1000"', "")
    assert list(board) == ["1000", "1100", "1001", "1101"]
    assert find_hex(board, "11.0") == "1100"
    assert board.has_edge("1001", "1100")


def test_a_shipped_map_is_found_by_name():
    assert load_map("Fredericksburg").graph["source"] == "fredericksburg.toml"
    with pytest.raises(CampaignError, match='did you mean "fredericksburg"'):
        load_map("fredricksburg")
    with pytest.raises(CampaignError, match=r"nowhere\.toml: no such file"):
        load_map("nowhere.toml")


def test_hexes_are_found_as_people_type_them():
    board = load_map("fredericksburg")
    assert find_hex(board, "gg-36") == "GG36"
    assert find_hex(board, "us ford") == board.graph["places"]["U.S. Ford"]
    assert find_hex(board, "MARYE\N{RIGHT SINGLE QUOTATION MARK}S HEIGHTS") == "FF36"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("G52", '"G52" is off the map (did you mean "G25"?)'),
        ("JJ18", '"JJ18" is off the map (did you mean "JJ19"?)'),
        ("GGG36", '"GGG36" is off the map (did you mean "GG36"?)'),
        ("Falmoth", 'unknown hex or place "Falmoth" (did you mean "Falmouth"?)'),
    ],
)
def test_a_wrong_hex_is_answered_with_the_likeliest(typed, message):
    with pytest.raises(CampaignError, match=re.escape(message)):
        find_hex(load_map("fredericksburg"), typed)


def test_loading_a_map_imports_neither_numba_nor_matplotlib():
    script = (
        "import sys; from campaign.files.maps import load_map; load_map('fredericksburg');"
        "print(*{'numba', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


def drawn(regions):
    return creek('divided_by = "river"\nseeds = { north = "A1", south = "A4" }', regions)


LEGEND = 'legend = { w = "West", e = "east", _ = "off" }\n'


def test_regions_may_be_drawn():
    board = drawn(LEGEND + "drawn = '''wwwee\nwwwee\n_____\nwwwee'''")
    assert [board.nodes[label]["region"] for label in ("A1", "E3", "A3")] == ["west", "east", None]


@pytest.mark.parametrize(
    ("regions", "message"),
    [
        (LEGEND + "drawn = 'wwwee'", "drawn: it has 1 rows of 5, but the terrain has 4 rows of 5"),
        (LEGEND + "drawn = 'wwxee'", 'drawn: row 1, column 3: "x" is not in the legend'),
        (LEGEND, "give `drawn` and `legend`, or else"),
    ],
)
def test_badly_drawn_regions_are_refused(regions, message):
    with pytest.raises(CampaignError, match=f"creek.toml: regions.*{re.escape(message)}"):
        drawn(regions)
