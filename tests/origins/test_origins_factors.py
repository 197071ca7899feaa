"""The calendar, the order of play, and the allocation, transfer and placement of factors."""

import pytest
from diplomacy import BOTH_BOARDS, BRITAIN, at, pacific, scenario_of

import campaign
from campaign.games.origins.orders import Attack, Done, Place, Transfer


def decisions(scenario, decide):
    game, seen = campaign.Game(scenario, seed=1), []
    while not game.done:
        view = game.view(game.side)
        seen.append((view.date.year, view.phase, game.side, view.time))
        decide(game)
    return seen


def idly(game):
    game.apply(Done())


@pytest.mark.parametrize(
    ("name", "board", "years"),
    [
        ("origins", "Pacific", range(1932, 1941)),
        ("origins", "Europe", range(1934, 1940)),
        ("origins-europe", "Europe", range(1935, 1941)),
    ],
)
def test_each_board_is_played_in_its_own_years(name, board, years):
    seen = decisions(scenario_of(name), idly)
    assert {year for year, _, _, where in seen if where == board} == set(years)


def test_powers_place_in_the_printed_order_each_on_both_its_boards():
    seen = [(s, b) for year, _, s, b in decisions(scenario_of("origins"), idly) if year == 1935]
    twice = [(power, board) for power in BOTH_BOARDS for board in ("Europe", "Pacific")]
    assert seen == [*twice, ("germany", "Europe"), ("china", "Pacific"), ("japan", "Pacific")]


def test_everyone_places_before_anyone_attacks_and_attacks_go_in_the_same_order():
    phases = ["placement", "attacks", "war", "sharing"]
    powers = [*BOTH_BOARDS, "germany", "china", "japan"]
    seen = decisions(scenario_of("origins"), campaign.Game.step)
    keys = [(year, phases.index(phase), powers.index(side)) for year, phase, side, _ in seen]
    assert keys == sorted(keys)
    assert {side for _, phase, side, _ in seen if phase == "attacks"} == set(powers)


def test_allocations_arrive_at_home_on_their_own_board_and_may_be_saved():
    table = pacific(1932, "allocation").until(1934)
    assert table.factors(BRITAIN) == {"britain": 4 + 5 + 6}
    assert table.factors("Britain") == {"britain": 6}
    assert table.factors("Japan") == {"japan": 10 + 13 + 16}


def test_a_power_places_up_to_what_it_has_at_home_on_that_board():
    table = pacific(
        1935, "placement", "britain", state={BRITAIN: "britain 4", "Britain": "britain 9"}
    )
    table.refuses(Place("Malaya", 5), "not so many")
    table.do(Place("Malaya", 3), Place("Burma"))
    assert (table.factors("Malaya"), table.factors(BRITAIN)) == ({"britain": 3}, {})
    table.refuses(Place("Malaya"), "not so many")


@pytest.mark.parametrize(("board", "area"), [("Europe", "Malaya"), ("Pacific", "Poland")])
def test_factors_never_change_boards(board, area):
    state = {BRITAIN: "britain 4", "Britain": "britain 4"}
    table = at(1935, "placement", "britain", board, state=state)
    for target in (area, BRITAIN if board == "Europe" else "Britain"):
        table.refuses(Place(target), "other board")
    table.refuses(Transfer(board.lower()), "no place in this phase")


def test_factors_go_only_where_their_power_has_an_objective():
    table = pacific(1935, "placement", "china", state={"China": "china 5"})
    table.refuses(Place("Malaya"), "has an objective")
    table.refuses(Place("China"), "has an objective")
    assert len(table.game.legal_orders()) == 9 + 1


def test_a_merely_european_interest_opens_no_pacific_home():
    table = pacific(1935, "placement", "russia", state={"Russia (Pacific)": "russia 5"})
    table.refuses(Place(BRITAIN), "has an objective")


def test_an_area_under_control_is_closed_to_all_but_its_controller():
    state = {"Malaya": "japan 5 C", BRITAIN: "britain 1", "Japan": "japan 1"}
    table = pacific(1935, "placement", "britain", state=state)
    table.refuses(Place("Malaya"), "under Control")
    assert table.until(1935, side="japan").do(Place("Malaya")).factors("Malaya") == {"japan": 6}


def test_nobody_attacks_while_placing():
    table = pacific(1935, "placement", "japan", state={"Malaya": "japan 5, britain 1"})
    table.refuses(Attack("Malaya", "britain", "Malaya"), "no place in this phase")


@pytest.mark.parametrize("factors", [0, -1, 1.5, True, 2**40])
def test_a_placement_is_of_a_whole_number_of_factors(factors):
    table = pacific(1935, "placement", "japan", state={"Japan": "japan 5"})
    with pytest.raises(campaign.IllegalOrderError, match="whole number"):
        table.game.apply(Place("Malaya", factors))


def test_the_optional_transfer_moves_a_share_of_the_year_s_allocation_one_way():
    table = at(1937, "allocation", transfer=25, state={BRITAIN: "britain 40"})
    table.until(1937, "transfer", "britain")
    before = table.factors("Britain")["britain"]
    table.refuses(Transfer("europe", 3), "more than may be transferred")
    table.do(Transfer("europe", 1))
    table.refuses(Transfer("pacific"), "goes against")
    table.do(Transfer("europe", 1)).refuses(Transfer("europe"), "more than may be transferred")
    assert table.factors(BRITAIN) == {"britain": 40 + 11 - 2}
    assert table.factors("Britain") == {"britain": before + 2}


def test_only_powers_of_two_theaters_transfer_and_only_while_both_are_played():
    seen = decisions(scenario_of("origins", transfer=25), idly)
    transfers = [(year, side) for year, phase, side, _ in seen if phase == "transfer"]
    assert transfers == [(year, power) for year in range(1934, 1940) for power in BOTH_BOARDS]


@pytest.mark.parametrize("options", [{}, {"transfer": 25, "linked": False}])
def test_there_is_no_transfer_by_default_or_without_the_link(options):
    seen = decisions(scenario_of("origins", **options), idly)
    assert {phase for _, phase, _, _ in seen} == {"placement"}
