"""Comparing variants of a real scenario."""

import json
import shlex
from concurrent.futures import ThreadPoolExecutor

import attrs
import polars as pl
import pytest

import campaign
from campaign import CampaignError
from campaign.study import intervals

RUNS = 20
VARY = {"weather": ["table", "none"], "supply": ["road", "none"]}
BASELINE, DRY = "weather=table, supply=road", "weather=none, supply=road"


@attrs.frozen
class Drizzle:
    chance: float

    def condition(self, day):
        return "rain" if day.chance() < self.chance else day.climate.fair


@attrs.frozen
class Unreliable:
    """Fails in about this share of games."""

    chance: float

    def condition(self, day):
        if day.yesterday is None and day.chance() < self.chance:
            raise ValueError("no forecast")
        return day.climate.fair


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


@pytest.fixture(scope="module")
def study(scenario):
    return campaign.compare(scenario, vary=VARY, runs=RUNS, seed=1)


def quick(scenario, vary=None, **arguments):
    return campaign.compare(scenario, vary, **{"runs": 3, "workers": 1, **arguments})


def test_every_combination_is_played_on_the_same_runs(study, scenario):
    assert list(study.variants)[:3] == [BASELINE, "weather=table, supply=none", DRY]
    alone = campaign.run(scenario.vary(weather="none"), runs=RUNS, seed=1)
    assert study.batches[DRY].frame.equals(alone.frame)
    assert study.changed["weather=table, supply=none"].games > 0


def test_the_frame_has_a_row_for_each_variant_and_measure(study, scenario):
    figures = ["mean", "low", "high", "difference", "difference_low", "difference_high"]
    assert study.frame.columns[:9] == ["weather", "supply", "measure", *figures]
    assert study.frame.height == 4 * (len(scenario.measures) + 1)
    assert study.frame.filter(
        pl.col("mean").is_between("low", "high")
        & pl.col("difference").is_between("difference_low", "difference_high")
    ).equals(study.frame)


def test_the_frame_s_figures_follow_from_the_rows(study):
    wet, dry = (study.batches[label].frame for label in (BASELINE, DRY))
    rows = {row["measure"]: row for row in study.frame.filter(variant=DRY).to_dicts()}
    rate = intervals.rate(dry["win:union"].sum(), RUNS)
    assert [rows["win:union"][key] for key in ("mean", "low", "high")] == [*attrs.astuple(rate)]
    assert rows["draw"]["mean"] == (dry["winner"] == "draw").mean()
    assert rows["attacks"]["difference"] == pytest.approx((dry["attacks"] - wet["attacks"]).mean())


def test_effects_are_the_textbook_ones(study):
    a, b, c, d = (batch.frame["attacks"].mean() for batch in study.batches.values())
    effects = study.effects.filter(measure="attacks").select("kind", "effect", "difference")
    assert effects.rows() == [
        ("main", "weather=none", pytest.approx((c + d - a - b) / 2)),
        ("main", "supply=none", pytest.approx((b + d - a - c) / 2)),
        ("interaction", "weather=none, supply=none", pytest.approx((d - c) - (b - a))),
    ]


def test_one_factor_has_no_effects(study, scenario):
    effects = quick(scenario, {"weather": ["table", "none"], "supply": ["none"]}).effects
    assert (effects.height, effects.schema) == (0, study.effects.schema)


def test_an_executor_plays_the_same_study(study, scenario):
    with ThreadPoolExecutor(2) as executor:
        again = campaign.compare(scenario, VARY, runs=RUNS, seed=1, executor=executor)
    assert json.loads(json.dumps(again.to_dict(), allow_nan=False)) == study.to_dict()


def test_the_first_difference_is_the_first(study):
    parting = study.first_difference(3, b=DRY)
    wet, dry = (campaign.play(study.variants[v], seed=1, run=3).events for v in (BASELINE, DRY))
    assert wet[: parting.index] == dry[: parting.index]
    assert parting.events == (wet[parting.index], dry[parting.index])
    assert parting.events[0].kind == "weather"
    assert f"{DRY}: " in str(parting)
    assert study.first_difference(3, DRY, DRY) is None
    with pytest.raises(CampaignError, match=f'did you mean "{DRY}"'):
        study.first_difference(3, b="weather=none,supply=road")


def test_a_variant_that_is_the_baseline_changed_no_game(scenario):
    study = quick(scenario, variants={"printed": {}, "again": {"weather": "table"}})
    assert study.verdict == ["again changed no game in 3 runs: not a winner, nor any measure."]
    assert all(d.low < d.mean == 0 < d.high for d in study.differences["again"].values())


def test_models_and_mappings_are_values(scenario):
    values = [Drizzle(0.2), {"name": "persistent", "stickiness": 0.8}]
    study = quick(scenario.vary(supply_range=3), {"weather": values})
    labels = ["weather=python:Drizzle(chance=0.2)", "weather=persistent stickiness=0.8"]
    assert list(study.variants) == labels
    again = eval(study.command, {"campaign": campaign, "Drizzle": Drizzle})
    assert again.to_dict() == study.to_dict()


def test_a_run_that_fails_in_one_variant_is_left_out_of_all(scenario):
    with pytest.warns(RuntimeWarning, match="runs failed"):
        study = quick(scenario, {"weather": ["none", Unreliable(0.3)]}, runs=RUNS)
    whole, broken = study.batches.values()
    assert 0 < len(broken.failures) == RUNS - study.pairs.runs
    assert study.estimates[study.baseline]["attacks"].mean == broken.frame["attacks"].mean()
    assert whole.frame["attacks"].mean() != broken.frame["attacks"].mean()
    assert "changed no game" in study.verdict[0]
    assert study.verdict[1].startswith(f"{len(broken.failures)} of 20 runs failed")
    assert study.verdict[1].endswith(broken.failures[0].replay)
    assert len(study.to_dict()["variants"][1]["failures"]) == len(broken.failures)


@pytest.fixture(scope="module")
def precise(scenario):
    return quick(scenario, {"supply": ["road", "none"]}, precision=0.1, runs=None)


def test_precision_narrows_each_win_rate_and_difference(precise):
    wins = precise.frame.filter(pl.col("measure").str.starts_with("win:"))
    assert (wins["high"] - wins["low"]).max() <= 0.2
    assert (wins["difference_high"] - wins["difference_low"]).max() <= 0.2
    assert 100 < precise.runs < 300
    assert shlex.split(precise.command)[-4:] == ["--precision", "0.1", "--seed", "0"]


def test_with_precision_runs_is_a_limit_and_meeting_it_is_said(scenario):
    with pytest.warns(RuntimeWarning, match="limit of 3 runs came before a precision of 0.01"):
        study = quick(scenario, {"supply": ["road", "none"]}, precision=0.01)
    assert study.runs == 3
    assert study.verdict[1] == study.warnings[0]


def test_a_stopped_study_goes_on_to_the_same_end(scenario, precise, tmp_path):
    counts = []

    def stop_in_the_second_stage(count):
        counts.append(count)
        if sum(counts) > 210:
            raise KeyboardInterrupt

    arguments = {"precision": 0.1, "runs": None, "out": tmp_path / "study"}
    with pytest.raises(KeyboardInterrupt):
        quick(
            scenario, {"supply": ["road", "none"]}, progress=stop_in_the_second_stage, **arguments
        )
    study = quick(scenario, {"supply": ["road", "none"]}, **arguments)
    assert study.to_dict() == precise.to_dict()
    assert [len(pl.read_parquet(f)) for f in (tmp_path / "study").iterdir()] == [study.runs] * 2


def test_a_folder_of_other_results_is_refused_before_any_game(scenario, tmp_path):
    quick(scenario, {"supply": ["road", "none"]}, out=tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(CampaignError, match="seed is 0 there and 2 here"):
        quick(scenario, {"supply": ["daily", "none"]}, out=tmp_path, seed=2)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"vary": None}, "at least two variants"),
        ({"vary": {"weather": ["none"]}}, "at least two variants"),
        ({"vary": ["weather"]}, "vary must map options"),
        ({"vary": {"weather": "none"}}, "weather needs a list"),
        ({"vary": {"weather": {"none", "table"}}}, "with the baseline first"),
        ({"vary": {"weather": []}}, "no values"),
        ({"vary": {"weather": ["none", "NONE"]}}, "the value none twice"),
        ({"vary": {"wether": ["table", "none"]}}, 'did you mean "weather"'),
        ({"vary": {"weather": ["table", "non"]}}, 'did you mean "none"'),
        ({"vary": {"pontoon_delay": range(300)}}, "limit of 256 variants"),
        ({"variants": {"dry": {"weather": "none"}}}, "dry: weather is set here and also varied"),
        ({"variants": {"dry": "none"}}, "variants.dry: expected options"),
        ({"variants": ["dry"]}, "expected names"),
        ({"runs": 0}, "runs must be a whole number"),
        ({"precision": 1}, "0.01 is one point"),
        ({"precision": float("nan")}, "precision must be a number"),
        ({"policies": {"unoin": "random"}}, 'did you mean "union"'),
        ({"out": "study.csv"}, "needs a folder"),
    ],
)
def test_bad_arguments_are_refused(scenario, arguments, message):
    with pytest.raises(CampaignError, match=message):
        campaign.compare(scenario, **{"vary": VARY, **arguments})
