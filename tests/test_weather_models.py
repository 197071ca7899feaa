"""The weather models, on Fredericksburg's calendar."""

import datetime
import itertools
import pickle

import numpy as np
import pytest

import campaign
from campaign import CampaignError

SCENARIO = campaign.load("fredericksburg")
# Without bridges the Union never attacks, so every game lasts all 75 dates.
QUIET = SCENARIO.vary(pontoon_delay=365)
SCRIPT = "date,condition\n1862-11-19,rain\n1862-12-13,fog\n1863-01-02,rain\n"
SCRIPTED = {"1862-11-19": "rain", "1862-12-13": "fog", "1863-01-02": "rain"}


def skies(scenario, run=0):
    events = campaign.play(scenario, seed=1, run=run).events
    return {str(event.date): event.condition for event in events if event.kind == "weather"}


def foul(scenario):
    return {date: sky for date, sky in skies(scenario).items() if sky != "clear"}


@pytest.fixture(scope="module")
def winters():
    def of(weather):
        scenario = QUIET.vary(weather=weather)
        return np.array([list(skies(scenario, run).values()) for run in range(400)])

    return {weather: of(weather) for weather in ("table", "persistent")}


@pytest.mark.parametrize("weather", ["table", "persistent"])
@pytest.mark.parametrize(
    ("days", "rain", "fog"),
    [(slice(0, 13), 1 / 6, 0), (slice(13, 44), 1 / 6, 1 / 3), (slice(44, 75), 1 / 2, 0)],
    ids=["november", "december", "january"],
)
def test_each_month_has_the_table_s_shares(winters, weather, days, rain, fog):
    month = winters[weather][:, days]
    assert np.mean(month == "rain") == pytest.approx(rain, abs=0.025)
    assert np.mean(month == "fog") == pytest.approx(fog, abs=0.025 * (fog > 0))


@pytest.mark.parametrize(("weather", "chance"), [("table", 0.5), ("persistent", 0.8)])
def test_persistent_rain_comes_in_spells(winters, weather, chance):
    wet = winters[weather][:, 44:] == "rain"
    assert wet[:, 1:][wet[:, :-1]].mean() == pytest.approx(chance, abs=0.025)


def test_weather_that_never_sticks_is_the_table_s():
    assert skies(QUIET.vary(weather="persistent stickiness=0")) == skies(QUIET)


@pytest.mark.parametrize("weather", ["table", "persistent"])
def test_changing_supply_never_changes_the_weather(weather):
    for run in range(8):
        variants = [SCENARIO.vary(weather=weather, supply=s) for s in ("none", "daily", "depots")]
        for one, other in itertools.combinations([skies(v, run) for v in variants], 2):
            assert all(one[date] == other[date] for date in one.keys() & other.keys())


def test_a_model_s_parameters_can_be_typed_or_mapped_and_are_told_back():
    typed = SCENARIO.vary(weather="Persistent stickiness=0.8")
    assert typed == SCENARIO.vary(weather={"name": "persistent", "stickiness": 0.8})
    assert typed == SCENARIO.vary(**typed.settings) != SCENARIO.vary(weather="persistent")
    assert typed.settings["weather"] == "persistent stickiness=0.8"


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("persistant", 'did you mean "persistent"'),
        ("persistent sticky=0.5", 'did you mean "stickiness"'),
        ("persistent stickiness=2", "stickiness must be a number from 0 to 1, not '2'"),
        ("persistent stickiness=nan", "from 0 to 1"),
        ("", 'unknown value ""'),
        (None, "or an object with the method condition"),
        ("missing.csv", "missing.csv: no such file"),
    ],
)
def test_a_bad_model_is_refused(value, message):
    with pytest.raises(CampaignError, match=f"weather: .*{message}"):
        SCENARIO.vary(weather=value)


def scripted(folder, text, encoding="utf-8"):
    (folder / "script.csv").write_bytes(text.encode(encoding))
    return QUIET.vary(weather=folder / "script.csv")


@pytest.mark.parametrize(
    "text",
    [
        SCRIPT,
        "\ufeffWinter of 1862\r\n\r\nWeather;Note;DATE\r\nRain;;19.11.1862\r\n;;\r\n"
        'FOG;"thick; cold";13.12.1862\r\nrain ;;02.01.1863\r\nclear;;03.01.1863',
        "date\tcondition\n11/19/62\train\n12/13/62\tfog\n1/2/63\train\n",
        'date, condition\n# A note\nNov 19, rain\n"December 13th, 1862", fog\n2 Jan, rain',
        "date|condition\n1862/11/19 00:00:00|rain\n18621213|fog\n1863-1-2|rain\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_script_sets_its_dates_however_it_is_saved(tmp_path, text, encoding):
    scenario = scripted(tmp_path, text.lstrip("\ufeff") if encoding == "utf-16" else text, encoding)
    assert foul(scenario) == SCRIPTED
    assert scenario == scripted(tmp_path, SCRIPT)


def test_a_script_is_known_by_what_it_holds(tmp_path):
    assert scripted(tmp_path, SCRIPT) != scripted(tmp_path, SCRIPT.replace("fog", "rain"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1862-11-19,rain\n", "found no header row with the columns date, condition"),
        (SCRIPT + "1863-01-03,rian\n", 'line 5: condition: .*did you mean "rain"'),
        (SCRIPT + "1863-01-03\n", 'line 5: condition: unknown condition ""'),
        (SCRIPT + "1863-02-03,rain\n", 'line 5: date: "1863-02-03" is not a date from 1862-11-18'),
        (SCRIPT + "1962-12-03,rain\n", "line 5: date: .* is not a date from"),
        (SCRIPT + "December 1862,rain\n", "line 5: date: .* is not a date from"),
        (SCRIPT + "1862-12-13,rain\n", "line 5: date: 1862-12-13 is already given as fog"),
        ("date,condition\n12/1,rain\n", "line 2: .* could be 1862-12-01 or 1863-01-12"),
        ("date,weather,condition\n", "two columns could be condition"),
    ],
)
def test_a_bad_script_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(CampaignError, match=f"script.csv: {message}"):
        scripted(tmp_path, text)


class Thaw:
    """Remembers on itself, as a newcomer's model would."""

    def __init__(self, every):
        self.every, self.dry_days = every, 0

    def condition(self, day):
        self.dry_days = (self.dry_days + 1) % self.every
        return "clear" if self.dry_days else "rain"


def test_a_user_s_model_starts_afresh_in_each_game_and_forks_with_it():
    model = Thaw(4)
    scenario = QUIET.vary(weather=model)
    model.every = 2
    expected = [str(datetime.date(1862, 11, 21) + datetime.timedelta(4 * n)) for n in range(18)]
    assert list(foul(scenario)) == list(foul(scenario)) == expected
    assert list(foul(pickle.loads(pickle.dumps(scenario)))) == expected
    game = campaign.Game(scenario, seed=1)
    for _ in range(9):
        game.step()
    assert game.fork().finish().events == game.finish().events
    assert scenario.settings["weather"] == "python:Thaw(every=4, dry_days=0)"


def test_a_user_s_model_sees_yesterday_and_rolls_its_own_dice():
    class Clearing:
        def condition(self, day):
            return "rain" if day.yesterday != "rain" and day.roll(2) == 1 else "clear"

    wet = np.array([*skies(QUIET.vary(weather=Clearing())).values()]) == "rain"
    assert 15 < wet.sum() < 35
    assert not (wet[1:] & wet[:-1]).any()


def test_a_user_s_model_is_told_of_a_condition_that_does_not_exist():
    class Snow:
        def condition(self, day):
            return "snow"

    with pytest.raises(CampaignError, match=r'Snow\(\), on 1862-11-18: unknown condition "snow"'):
        campaign.play(SCENARIO.vary(weather=Snow()))
