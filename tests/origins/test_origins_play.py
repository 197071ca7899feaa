"""Whole games, recounted from their logs, and how the scripted commander plays them."""

import functools
from collections import Counter, defaultdict
from statistics import mean

import pytest
from diplomacy import BRITAIN, at, pacific, scenario_of

import campaign

POWERS = ["us", "france", "britain", "russia", "germany", "china", "japan"]
COSTS = {"Shanghai": 1, "Peking": 1, "Hankow": 2, "Canton": 3, "Kunming": 4, "Chungking": 0}
VARIANTS = [
    ("origins", {}),
    ("origins", {"players": 5, "transfer": 25}),
    ("origins", {"linked": False}),
    ("origins-europe", {}),
]


class Recount:
    """The position as the log alone tells it, with each step checked on the way."""

    def __init__(self, scenario, events):
        self.scenario = scenario
        self.board = {
            area: name for name, areas in scenario.ruleset.boards.items() for area in areas
        }
        self.factors = defaultdict(Counter)
        self.understandings, self.control = defaultdict(set), defaultdict(set)
        self.fallen, self.withheld, self.points = [], 0, {}
        for event in events:
            getattr(self, f"on_{event.kind}", lambda event: None)(event)

    def on_allocation(self, event):
        self.factors[event.area][event.side] += event.factors
        if event.side == "china":
            self.withheld += sum(COSTS[city] for city in self.fallen)

    def on_place(self, event):
        assert (
            self.board[event.origin] == self.board[event.area] or self.scenario.options["transfer"]
        )
        self.factors[event.origin][event.side] -= event.factors
        self.factors[event.area][event.side] += event.factors
        assert self.factors[event.origin][event.side] >= 0

    def on_loss(self, event):
        self.factors[event.area][event.side] -= event.factors
        assert self.factors[event.area][event.side] >= 0

    def on_attack(self, event):
        assert event.attack == self.factors[event.origin][event.side]
        assert event.attack >= event.defence == self.factors[event.area][event.defender] > 0

    def on_understanding(self, event):
        assert self.factors[event.area][event.side] >= 5
        assert event.side not in self.understandings[event.area]
        self.understandings[event.area].add(event.side)

    def on_understanding_lost(self, event):
        assert self.factors[event.area][event.side] < 5
        self.understandings[event.area].remove(event.side)

    def on_control(self, event):
        assert not self.control[event.area] or event.shared or event.area == "Manchuria"
        assert self.factors[event.area][event.side] >= 5 or len(self.fallen) >= 4
        self.control[event.area] = {event.side} | (
            self.control[event.area] if event.shared else set()
        )

    def on_city_roll(self, event):
        assert event.city not in self.fallen
        assert self.factors["China"]["japan"] > self.factors["China"]["china"]
        self.fallen += [event.city] * event.fell

    def on_score(self, event):
        areas = self.scenario.ruleset.boards[event.board].nodes(data="objectives")
        points = sum(
            self.worth(a, event.side, it[event.side]) for a, it in areas if event.side in it
        )
        points += self.withheld / 2 * (event.side == "japan")
        points *= event.side != "china" or len(self.fallen) < 6
        assert event.points == points
        self.points[event.board, event.side] = points

    def worth(self, area, power, cell):
        understandings, control = self.understandings[area], self.control[area]
        share = {
            "U": power in understandings,
            "C": (power in control) / max(1, len(control)),
            "NU": not understandings and not control,
            "NC": not control,
        }
        return share[cell[:-1]] * int(cell[-1])


@pytest.mark.parametrize("commander", ["scripted", "random"])
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_the_log_accounts_for_every_factor_marker_and_measure(name, options, commander):
    scenario = scenario_of(name, **options)
    for run in range(25):
        game = campaign.Game(scenario, run=run, policies=dict.fromkeys(scenario.sides, commander))
        result, facts = game.finish(), game.view("us").facts
        told = Recount(scenario, result.events)
        assert facts["factors"] == {area: dict(+told.factors[area]) for area in told.board}
        for kind in ("understandings", "control"):
            markers = {area: powers for area, powers in getattr(told, kind).items() if powers}
            assert {area: set(powers) for area, powers in facts[kind].items()} == markers
        for area, powers in facts["understandings"].items():
            assert all(facts["factors"][area][power] >= 5 for power in powers)
            tolerated = options.get("players") == 5 and (area, powers) == ("Mongolia", ("france",))
            assert area not in facts["control"] or tolerated
        counts = {k: n for k, n in result.measures.items() if "luck" not in k and "swing" not in k}
        assert counts.items() <= measures_of(told, result.events).items()


def measures_of(told, events):
    kinds, points = Counter(event.kind for event in events), told.points
    most = {board: max(n for (b, _), n in points.items() if b == board) for board, _ in points}
    leads = {seat: n == most[seat[0]] for seat, n in points.items()}
    weighted = {seat: n * {"europe": 4, "pacific": 5}[seat[0]] for seat, n in points.items()}
    winners = {power for (_, power), n in weighted.items() if n == max(weighted.values())}
    if told.scenario.options.get("players") == 5:
        winners = winners.union(
            *(p for p in ({"germany", "japan"}, {"france", "china"}) if p & winners)
        )
    in_europe = leads["europe", "germany"] and most["europe"] >= 15
    in_asia = bool(kinds["war_declared"] and leads["pacific", "japan"] and len(told.fallen) < 6)
    return {
        "ending": in_europe + 2 * in_asia,
        "war_in_europe": in_europe,
        "war_in_asia": in_asia,
        "war_with_china": kinds["war_declared"],
        "cities_taken": len(told.fallen),
        "attacks": kinds["attack"],
        "cross_attacks": sum(e.kind == "attack" and e.origin != e.area for e in events),
        **{f"win:{power}": power in winners for power in POWERS},
        **{f"{board}_win:{power}": lead for (board, power), lead in leads.items()},
        **{f"{board}_points:{power}": n for (board, power), n in points.items()},
    }


@functools.cache
def results(name="origins", runs=400, **policies):
    scenario = scenario_of(name)
    return [campaign.play(scenario, seed=1, run=run, policies=policies) for run in range(runs)]


def average(games, measure):
    return mean(game.measures[measure] for game in games)


def test_with_the_link_cut_europe_is_the_same_whatever_is_done_in_the_pacific():
    def europe(**policies):
        result = campaign.play(scenario_of("origins", linked=False), policies=policies)
        return [event for event in result.events if event.time == "Europe"]

    assert europe() == europe(japan="random", china="random") != europe(germany="random")


def lead(games, board, power):
    own = f"{board}_points:{power}"
    rivals = [m for m in games[0].measures if m.startswith(f"{board}_points:") and m != own]
    return mean(g.measures[own] - max(g.measures[rival] for rival in rivals) for g in games)


@pytest.mark.parametrize(
    ("name", "power"),
    [("origins", power) for power in POWERS] + [("origins-europe", power) for power in POWERS[:5]],
)
def test_scripted_does_better_than_random_in_each_seat(name, power):
    aimless = results(name, 200, **{power: "random"})
    for board in ("europe", "pacific"):
        if f"{board}_points:{power}" in scenario_of(name).measures:
            assert lead(results(name), board, power) > lead(aimless, board, power) + 1


@pytest.mark.parametrize("name", ["origins", "origins-europe"])
@pytest.mark.parametrize("power", ["britain", "germany"])
def test_a_bold_power_attacks_more_than_a_cautious_one(name, power):
    def attacks(style):
        games = results(name, 60, **{power: style})
        return [e for game in games for e in game.events if e.kind == "attack" and e.side == power]

    assert len(attacks("bold")) > 1.2 * len(attacks("cautious"))
    assert any(e.attack < 2 * e.defence for e in attacks("bold"))


def test_only_a_cautious_japan_often_keeps_the_peace():
    assert average(results(runs=60, japan="cautious"), "war_with_china") < 0.8
    assert average(results(), "war_with_china") > 0.9


@pytest.mark.parametrize("measure", ["war_in_europe", "war_in_asia"])
def test_each_war_happens_in_some_runs_and_not_in_others(measure):
    assert 0.1 < average(results(), measure) < 0.9


def test_no_power_wins_the_pacific_most_of_the_time():
    assert all(average(results(), f"pacific_win:{p}") < 0.5 for p in POWERS if p != "germany")


@pytest.mark.parametrize("name", ["origins", "origins-europe"])
def test_europe_plays_as_accounts_of_the_game_describe_it(name):
    games = results(name)
    wins = {power: average(games, f"europe_win:{power}") for power in POWERS[:5]}
    assert max(wins, key=wins.get) == "germany"
    assert max(wins["us"], wins["france"]) < 0.1
    tops = [max(game.measures[f"europe_points:{power}"] for power in wins) for game in games]
    assert mean(13 <= top < 20 for top in tops) > 0.9


def test_scripted_powers_use_understandings_shared_control_and_both_boards():
    events = [event for game in results()[:60] for event in game.events]
    assert {e.side for e in events if e.kind == "understanding"} == set(POWERS)
    assert {e.shared for e in events if e.kind == "control"} == {True, False}
    assert any(e.kind == "attack" and e.origin != e.area for e in events)


@pytest.mark.parametrize(("leader", "other"), [("us", "france"), ("france", "us")])
def test_of_two_rivals_it_attacks_the_leader(leader, other):
    state = dict.fromkeys(["Japan", "Malaya", "Hong Kong", "Burma"], f"{leader} 5 U")
    state["Dutch East Indies"] = f"britain 30 U, {leader} 5 U, {other} 5 U"
    table = pacific(1940, "attacks", "britain", state=state)
    table.game.step()
    assert [event.defender for event in table.events("attack")] == [leader]


def test_it_stands_in_the_way_of_the_leader_s_control():
    state = dict.fromkeys(["Austria", "Czechoslovakia", "Rhineland"], "germany 5 C")
    state |= {"Poland": "germany 5, us 1", "Britain": "britain 1"}
    table = at(1939, "placement", "britain", state=state)
    table.game.step()
    assert table.factors("Poland")["britain"] == 1


@pytest.mark.parametrize(("japan", "control"), [(5, ("china", "japan")), (25, ("japan",))])
def test_it_shares_control_rather_than_fight_at_even_odds(japan, control):
    table = pacific(1939, "attacks", "china", state={"Manchuria": f"china 5, japan {japan}"})
    while table.view.date.year == 1939:
        table.game.step()
    assert table.facts["control"] == {"Manchuria": control}


def test_it_leaves_alone_another_who_guards_its_colony():
    state = {"Hong Kong": "britain 10, us 1, japan 5", BRITAIN: "japan 5 U"}
    table = pacific(1935, "attacks", "britain", state=state)
    table.game.step()
    assert table.events("attack") == []


def test_china_does_not_gamble_the_army_that_keeps_japan_from_rolling():
    table = pacific(1937, "attacks", "china", state={"China": "china 14, russia 9 U"}).at_war()
    table.game.step()
    assert table.events("attack") == []


def test_with_five_players_it_never_attacks_its_partner():
    games = (campaign.play(scenario_of("origins", players=5), run=run) for run in range(30))
    fights = [{e.side, e.defender} for game in games for e in game.events if e.kind == "attack"]
    assert {"china", "japan"} in fights
    assert {"china", "france"} not in fights


def test_a_batch_keeps_half_points(tmp_path):
    scenario, out = campaign.load("origins"), tmp_path / "runs.csv"
    campaign.run(scenario, runs=30, out=out)
    rows = campaign.read_batch(out).frame.select(*scenario.measures).to_dicts()
    assert rows == [campaign.play(scenario, run=run).measures for run in range(30)]
    assert any(value % 1 == 0.5 for row in rows for value in row.values())
