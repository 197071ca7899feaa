import io
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imread
from matplotlib.text import Text

from campaign.board.grid import centre
from campaign.files.maps import load_map, parse_map
from campaign.report.map_backdrop import draw_backdrop
from campaign.report.map_picture import draw_map, terrain_colours


def tiny(terrain, more="", name="Tiny"):
    legend = "{ c = 'clear', r = 'river', s = 'sand', m = 'salt_marsh' }"
    text = f"format = 1\nname = '{name}'\nterrain = '{terrain}'\nlegend = {legend}\n{more}"
    return parse_map(text, "tiny.toml")


def words(artist):
    return {text.get_text().replace("\n", " ") for text in artist.findobj(Text)}


def colours_at(figure, points):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1]
    spots = figure.axes[0].transData.transform(points).astype(int)
    return [tuple(pixels[y, x]) for x, y in spots]


def test_each_terrain_has_its_own_colour_even_if_unknown():
    board = tiny("crsms")
    centres = [centre(hex_["q"], hex_["r"]) for hex_ in board.nodes.values()]
    clear, river, sand, marsh, more_sand = colours_at(draw_map(board), np.add(centres, (0.3, 0)))
    assert len({clear, river, sand, marsh}) == 4
    assert sand == more_sand


def test_colours_do_not_run_out_and_later_terrain_leaves_the_printed_alone():
    printed = [f"kind {n}" for n in range(20)]
    colours = terrain_colours(printed, ["ash"])
    assert len(set(colours.values())) == len(colours)
    assert colours.items() > terrain_colours(printed).items()


def test_regions_are_drawn_only_if_they_touch():
    touching, apart = tiny("cccc"), tiny("ccrc")
    for board, regions in ((touching, "wwee"), (apart, "ww e")):
        for hex_, region in zip(board.nodes.values(), regions, strict=True):
            hex_["region"] = {"w": "west_end", "e": "east"}.get(region)
    drawn = {"WEST END", "EAST", "region boundary"}
    figure = draw_map(touching)
    assert drawn <= words(figure)
    assert not drawn & words(draw_map(apart))
    within, between = colours_at(figure, [centre(2.5, 0), centre(1.5, 0)])
    assert between != within


def test_a_road_is_drawn_across_its_hexside():
    road = "[[roads]]\nname = 'Pike'\nhexes = 'A1 B2'\n"
    boards = [tiny("cc"), tiny("cc", road), tiny("cc", road + "all_weather = true")]
    assert len({colours_at(draw_map(board), [centre(0.5, 0)])[0] for board in boards}) == 3


def test_the_legend_lists_only_what_is_on_the_map():
    figure = draw_map(tiny("cm", "features.well = ['A1']"))
    assert words(figure.legends[0]) - {""} == {"clear", "salt marsh", "well"}


def test_names_are_drawn_as_typed_and_never_as_mathematics():
    name = r"$\oops{$"
    board = tiny(
        "c", f"credit = '{name}'\nplaces.'{name}' = 'A1'\nfeatures.'{name}' = ['A1']", name
    )
    figure = draw_map(board)
    figure.savefig(io.BytesIO())
    assert sum(name in text.get_text() for text in figure.findobj(Text)) == 4


@pytest.mark.parametrize("labels", ["diagonal", "rows"])
def test_a_hexside_feature_lies_along_the_side_that_its_hexes_share(labels):
    pair = "/".join(tiny("cc", f"labels = '{labels}'"))
    board = tiny("cc", f"labels = '{labels}'\nhexsides.wall = ['{pair}']")
    east, south = centre(1, 0, board.graph["pointy"])
    along = [(east / 2 + step * south, south / 2 - step * east) for step in (-0.25, 0, 0.25)]
    figure = draw_map(board)
    *wall, ground = colours_at(figure, [*along, (east / 4, south / 4)])
    assert len(set(wall)) == 1
    assert ground not in wall
    assert "wall hexside" in words(figure.legends[0])


@pytest.mark.parametrize(("labels", "point"), [("numbered", (0.53, 0)), ("rows", (0, 0.53))])
def test_a_hex_points_the_way_its_labels_say(labels, point):
    figure = draw_map(tiny("s", f"labels = '{labels}'"))
    sand, corner, beyond_the_side = colours_at(figure, [(0.3, 0.2), point, point[::-1]])
    assert corner == sand != beyond_the_side


def test_a_numbered_board_shows_its_columns_and_rows():
    assert {"01", "02", "03"} <= words(draw_map(tiny("ccc", "labels = 'numbered'")).axes[0])


def test_a_ragged_numbered_board_has_its_numbers_in_the_margins():
    axes = draw_map(load_map("red-guard")).axes[0]
    twenties = [text.get_position() for text in axes.texts if text.get_text() == "20"]
    assert len(twenties) == 4
    assert all(x in axes.get_xlim() or y in axes.get_ylim() for x, y in twenties)


def test_the_desert_map_shows_its_rows_and_terrain():
    shown = words(draw_map(load_map("afrika-korps")))
    assert {"A", "X", "69", "TOBRUCH", "escarpment", "qattara", "closed hexside"} <= shown


def test_the_shipped_map_shows_its_grid_credit_and_places_with_no_name_on_another():
    board = load_map("fredericksburg")
    figure = draw_map(board)
    assert {"A", "WW", "1", "59", "ford", "ditch", "all-weather road"} <= words(figure)
    assert any("GeoNames" in text for text in words(figure))
    places = {name.casefold() for name in board.graph["places"]}
    names = [text for text in figure.axes[0].texts if words(text).pop().casefold() in places]
    assert len(names) == len(places)
    boxes = [text.get_window_extent() for text in names]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("place", ["Germanna Ford", "Town Bridge"])
def test_a_backdrop_closes_in_on_its_hexes_and_its_window_fits_its_picture(place):
    board = load_map("fredericksburg")
    label = board.graph["places"][place]
    backdrop = draw_backdrop(board, [label])
    west, north, width, height = backdrop.window
    assert width < 30
    pixels = imread(io.BytesIO(backdrop.ground))
    x, y = centre(board.nodes[label]["q"], board.nodes[label]["r"])
    row, column = (y - north) / height * len(pixels), (x + 0.2 - west) / width * len(pixels[0])
    red, _, blue, *_ = pixels[int(row) - 6 : int(row) + 6, int(column) - 6 : int(column) + 6].T
    assert (blue > red + 0.3).any(), "the river runs there"


def test_a_board_with_no_places_or_roads_has_a_backdrop():
    assert imread(io.BytesIO(draw_backdrop(tiny("c"), ["A1"]).names))[..., 3].max() == 0


def test_a_map_in_rows_has_its_hexes_side_by_side_with_their_points_up():
    figure = draw_map(tiny("sss", "labels = 'rows'"))
    (outlines,) = [each.get_paths() for each in figure.axes[0].collections if each.get_paths()]
    boxes = [outline.get_extents() for outline in outlines]
    assert [box.x0 for box in boxes[1:]] == pytest.approx([box.x1 for box in boxes[:-1]])
    assert all(box.y0 == boxes[0].y0 and box.height > box.width for box in boxes)
