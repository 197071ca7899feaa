import math

import networkx as nx
import pytest

from campaign.board.graph import lay_out
from campaign.board.grid import Cell, centre, diagonal_label, distance, labels_in, split_label

CELLS = [Cell(column, row) for row in range(6) for column in range(1, 8)]
BOARD = lay_out([["clear"] * 7] * 6, diagonal_label)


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


def test_hexes_are_joined_when_their_centres_are_one_apart():
    for a in CELLS:
        near = [
            b for b in CELLS if math.isclose(math.dist(centre(*a.axial()), centre(*b.axial())), 1)
        ]
        assert set(BOARD[diagonal_label(a)]) == set(map(diagonal_label, near))


def test_distance_is_the_shortest_path():
    steps = dict(nx.all_pairs_shortest_path_length(BOARD))
    for a in CELLS:
        for b in CELLS:
            assert distance(a.axial(), b.axial()) == steps[diagonal_label(a)][diagonal_label(b)]
