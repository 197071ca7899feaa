import math

import networkx as nx
import pytest

from campaign.board.graph import lay_out
from campaign.board.grid import (
    Cell,
    centre,
    diagonal_label,
    distance,
    labels_in,
    numbered_label,
    row_label,
    split_label,
)

CELLS = [Cell(column, row) for row in range(6) for column in range(1, 8)]
PLAIN = [["clear"] * 7] * 6
SCHEMES = [(diagonal_label, False), (numbered_label, False), (row_label, True)]


@pytest.mark.parametrize(
    ("column", "row", "label"),
    [
        (1, 0, "A1"),
        (13, 0, "M7"),
        (23, 0, "W12"),
        (26, 0, "Z14"),
        (27, 0, "AA14"),
        (36, 0, "JJ19"),
        (33, 19, "GG36"),
        (49, 12, "WW37"),
        (53, 0, "AAA27"),
    ],
)
def test_diagonal_labels(column, row, label):
    assert diagonal_label(Cell(column, row)) == label


@pytest.mark.parametrize("typed", ["GG36", "gg-36", "GG 36", " Gg - 036 ", "GG\N{EN DASH}36"])
def test_a_label_may_be_typed_in_several_ways(typed):
    assert split_label(typed) == ("GG", 36)


@pytest.mark.parametrize("typed", ["", "GG", "36", "36GG", "GG3.6", "GG36 HH37"])
def test_other_text_is_not_a_label(typed):
    assert split_label(typed) is None


def test_a_line_of_labels_loses_nothing_but_separators():
    assert labels_in("A1, b-2\nC 2;D3x 7") == ["A1", "b-2", "C 2", "D3x", "7"]


def test_even_columns_lie_half_a_hex_lower():
    assert [centre(*Cell(column, 0).axial())[1] for column in range(1, 5)] == [0, 0.5, 0, 0.5]


def test_every_second_pointy_row_lies_half_a_hex_further_east():
    easts = [centre(*Cell(1, row).axial(pointy=True), pointy=True)[0] for row in range(4)]
    assert easts == [0, 0.5, 0, 0.5]


def test_numbers_in_lettered_rows_run_north_east():
    board = lay_out(PLAIN, row_label, pointy=True)
    assert set(board["C4"]) == {"C3", "C5", "B3", "B4", "D4", "D5"}
    assert row_label(Cell(1, 2), first_row=24, first_number=5) == "AA6"


@pytest.mark.parametrize(("label_of", "pointy"), SCHEMES)
def test_hexes_are_joined_when_their_centres_are_one_apart(label_of, pointy):
    board = lay_out(PLAIN, label_of, pointy)
    at = {label_of(cell): centre(*cell.axial(pointy), pointy) for cell in CELLS}
    for a in at:
        assert set(board[a]) == {b for b in at if math.isclose(math.dist(at[a], at[b]), 1)}


@pytest.mark.parametrize(("label_of", "pointy"), SCHEMES)
def test_distance_is_the_shortest_path(label_of, pointy):
    steps = dict(nx.all_pairs_shortest_path_length(lay_out(PLAIN, label_of, pointy)))
    for a in CELLS:
        for b in CELLS:
            assert distance(a.axial(pointy), b.axial(pointy)) == steps[label_of(a)][label_of(b)]


@pytest.mark.parametrize(("label_of", "pointy"), SCHEMES)
def test_the_borders_of_a_full_board_are_its_outer_rows_and_columns(label_of, pointy):
    hexes = lay_out(PLAIN, label_of, pointy).nodes
    for cell in CELLS:
        north_south = {0: "north", 5: "south"}.get(cell.row)
        west_east = {1: "west", 7: "east"}.get(cell.column)
        assert hexes[label_of(cell)]["borders"] == {north_south, west_east} - {None}
