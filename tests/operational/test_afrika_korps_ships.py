"""The Axis supply ships, under every value of the `supply` option; and sandstorms."""

import datetime
from collections import Counter

import pytest
from desert import SHIPPED, SUPPLY_UNITS, scenario

import campaign
from campaign.games.operational.orders import Land

RUNS = 60


@pytest.fixture(scope="module")
def harbour():
    """The real calendar, ships and weather, and one unit that holds a port."""
    return scenario(
        {"a": "1-1-0 D1"},
        **SUPPLY_UNITS | {"sides": {"axis": {"supply": "ships", "supply_limit": 20}}},
        **{name: SHIPPED[name] for name in ("calendar", "ships", "weather")},
        victory={"objectives": [{"place": "D1", "port": ["axis"]}]},
    )


def ships(scenario, run=0):
    return [e for e in campaign.play(scenario, seed=1, run=run).events if e.kind == "supply_ship"]


class Clerk:
    """Sinks just the ships that the table gives a risk above some figure."""

    def __init__(self, above):
        self.above = above

    def sail(self, ship):
        return "sunk" if ship.risk > self.above else "arrived"


@pytest.mark.parametrize(
    ("name", "risks"), [("table", (2 / 6, 3 / 6, 1 / 6)), ("postal", (0.3, 0.5, 0.2))]
)
def test_each_period_has_its_risk(harbour, name, risks):
    varied = harbour.vary(supply=name)
    sunk = Counter(e.turn for run in range(RUNS) for e in ships(varied, run) if e.outcome == "sunk")
    for turns, risk in zip((range(2, 7), range(7, 17), range(17, 39)), risks, strict=True):
        count = RUNS * len(turns)
        error = (risk * (1 - risk) / count) ** 0.5
        assert sum(sunk[turn] for turn in turns) / count == pytest.approx(risk, abs=3 * error)


def test_the_periods_change_on_turns_7_and_17(harbour):
    for above, turns in [(0.4, range(7, 17)), (0.2, range(2, 17))]:
        fates = ships(harbour.vary(supply=Clerk(above)))
        assert [ship.turn for ship in fates if ship.outcome == "sunk"] == list(turns)


@pytest.mark.parametrize(("name", "expected"), [("postal", 4.0), ("table", 23 / 6)])
def test_the_commentator_s_four_expected_arrivals_to_mid_july(name, expected):
    ruleset = campaign.load("afrika-korps").ruleset
    risks = ruleset.options["supply"].named[name].risks
    assert sum(
        1 - risks[turn] for turn in range(ruleset.spec.ships.first_turn, 8)
    ) == pytest.approx(expected)


def test_guaranteed_ships_come_every_turn_but_the_first(harbour):
    fates = ships(harbour.vary(supply="guaranteed"))
    assert [(ship.turn, ship.outcome) for ship in fates] == [(n, "arrived") for n in range(2, 39)]
    assert fates[0].to_dict().items() >= {"kind": "supply_ship", "date": "1941-04-16"}.items()


def test_only_a_ship_that_arrives_brings_supply_and_it_lands_that_turn(harbour):
    result = campaign.play(harbour, seed=1)
    arrived = [ship.date for ship in ships(harbour) if ship.outcome == "arrived"]
    assert [e.date for e in result.events if e.kind == "appear"] == arrived[:20]
    assert (result.measures["ships_arrived"], result.measures["ships_sunk"]) == (
        len(arrived),
        37 - len(arrived),
    )


def test_the_replay_s_own_luck(harbour):
    known = ["arrived", "sunk", "arrived", "sunk", "arrived", "sunk", "arrived", "arrived"]
    for run in range(3):
        fates = [ship.outcome for ship in ships(harbour.vary(supply="replay"), run)]
        assert (fates[:8], fates[9]) == (known, "sunk")


def test_a_script_settles_its_turns_and_leaves_the_rest_to_the_table(harbour, tmp_path):
    path = tmp_path / "luck.csv"
    path.write_bytes("Turn;Fate\r\n2;SUNK\r\n\r\n3;sunk\r\n9;Arrived\r\n".encode("utf-8-sig"))
    for run in range(3):
        usual = {ship.turn: ship.outcome for ship in ships(harbour, run)}
        fates = {ship.turn: ship.outcome for ship in ships(harbour.vary(supply=str(path)), run)}
        assert fates == usual | {2: "sunk", 3: "sunk", 9: "arrived"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,sunk", "2 to 38"),
        ("39,sunk", "2 to 38"),
        ("2,sank", 'did you mean "sunk"'),
        ("2,sunk\n2,arrived", "already has the other outcome"),
    ],
)
def test_a_bad_script_is_refused(harbour, tmp_path, rows, message):
    path = tmp_path / "luck.csv"
    path.write_text(f"turn,outcome\n{rows}\n")
    with pytest.raises(campaign.CampaignError, match=f"luck.csv.*{message}"):
        harbour.vary(supply=str(path))


def sailing_day(turn):
    """The day on which the turn before begins."""
    months, half = divmod(turn - 2, 2)
    return datetime.date(1941 + (3 + months) // 12, (3 + months) % 12 + 1, 1 + 15 * half)


def voyages(scenario, runs=10):
    """The outcome of each, and its days at sea counting the first."""
    fates = [ship for run in range(runs) for ship in ships(scenario, run)]
    return [(ship.outcome, (ship.date - sailing_day(ship.turn)).days + 1) for ship in fates]


@pytest.mark.parametrize("days", [8, 20])
def test_a_convoy_sails_a_turn_early_and_can_be_sunk_on_any_day(harbour, days):
    sailed = voyages(harbour.vary(supply=f"convoys days={days} storms=0"))
    assert {length for outcome, length in sailed if outcome == "arrived"} == {days}
    assert len({length for outcome, length in sailed if outcome == "sunk"}) >= days - 1
    share = sum(outcome == "sunk" for outcome, _ in sailed) / len(sailed)
    assert share == pytest.approx((5 / 3 + 5 + 22 / 6) / 37, abs=0.07)


def test_storms_lengthen_a_voyage_and_so_sink_more(harbour):
    calm, stormy = (voyages(harbour.vary(supply=f"convoys storms={s}")) for s in (0, 0.5))
    lengths = [length for outcome, length in stormy if outcome == "arrived"]
    assert sum(lengths) / len(lengths) == pytest.approx(16, abs=1.5)
    assert len(lengths) < sum(outcome == "arrived" for outcome, _ in calm) - 30


class Bunched:
    """The ships for turns 2 to 4 come in together, and no other does."""

    def __init__(self, capacity):
        self.capacity = capacity

    def sail(self, ship):
        if ship.turn > 4:
            return "sunk"
        return "arrived" if ship.date == datetime.date(1941, 5, 20) else "at_sea"


@pytest.mark.parametrize(("capacity", "landed"), [(0, 1), (2, 2), (3, 3)])
def test_ships_are_at_sea_together_and_a_port_keeps_only_so_many_cargoes(harbour, capacity, landed):
    events = campaign.play(harbour.vary(supply=Bunched(capacity))).events
    dates = [f"{event.date:%m-%d}" for event in events if event.kind == "appear"]
    assert dates == ["06-01", "06-16", "07-01"][:landed]


def test_a_convoy_s_cargo_waits_for_a_port_and_a_table_s_does_not():
    late = scenario(
        {"a": "1-1-4 D1 turn=3"},
        **SUPPLY_UNITS | {"sides": {"axis": {"supply": "ships", "supply_limit": 9}}},
        ships={"first_turn": 2, "tables": {"table": [{"turn": 4, "sunk": "1"}]}},
        victory={"objectives": [{"place": "D1", "port": ["axis"]}]},
    )
    for supply, landed in [("table", 0), ("convoys capacity=1", 1), ("convoys capacity=2", 2)]:
        game = campaign.Game(late.vary(supply=supply))
        while Land("a", "D1", "D1") not in game.legal_orders():
            game.apply(game.legal_orders()[0])
        game.apply(Land("a", "D1", "D1"))
        assert sum(e.kind == "appear" and e.unit != "a" for e in game.finish().events) == landed


class Alternating:
    """Sinks every second ship, on its third day."""

    def sail(self, ship):
        ship.log_book[0] += 1
        if ship.log_book[0] < 3:
            return "at_sea"
        ship.memory[0] += 1
        return "arrived" if ship.memory[0] % 2 else "sunk"


def test_a_model_of_one_s_own_remembers_and_forks(harbour):
    game = campaign.Game(harbour.vary(supply=Alternating()))
    for _ in range(7):
        game.step()
    fates = [event for event in game.fork().finish().events if event.kind == "supply_ship"]
    assert [ship.outcome for ship in fates] == ["arrived", "sunk"] * 18 + ["arrived"]
    assert {ship.date.day for ship in fates} == {3, 18}


class Lost:
    def sail(self, ship):
        return "lost"


@pytest.mark.parametrize(
    ("model", "message"), [(Lost(), "outcome.*lost"), (Bunched("2"), "capacity")]
)
def test_a_model_that_talks_nonsense_is_refused(harbour, model, message):
    with pytest.raises(campaign.CampaignError, match=message):
        campaign.play(harbour.vary(supply=model))


def test_sandstorms_are_off_by_default_spare_the_summer_and_sink_no_ships(harbour):
    def storms(scenario):
        events = (e for run in range(10) for e in campaign.play(scenario, run=run).events)
        return Counter(e.date.month for e in events if getattr(e, "condition", "") == "sandstorm")

    stormy = harbour.vary(weather="sandstorms")
    assert not storms(harbour)
    assert set(storms(stormy)) == {1, 2, 3, 4, 5, 6, 10, 11, 12}
    assert ships(stormy) == ships(harbour)
