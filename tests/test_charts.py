"""Figures and notebook tables show the numbers of their batch or study."""

import html
import io
import subprocess
import sys
from collections import Counter

import attrs
import numpy as np
import pytest
from matplotlib.text import Text

import campaign
from campaign.engine.events import side_name
from campaign.report.batch_tables import show_batch
from campaign.report.outcomes import histogram, sum_up
from campaign.report.terminal import Terminal
from campaign.study import plan

ODD = r"<b>$\oops{$ & co"


@pytest.fixture(scope="module")
def batch():
    return campaign.run(campaign.load("fredericksburg"), runs=30, seed=1, workers=1)


@pytest.fixture(scope="module")
def study():
    """Seven sides, with joint wins."""
    scenario = attrs.evolve(campaign.load("origins"), title=ODD)
    variants = {"usual": {}, ODD: {"transfer": 20, "players": 5}}
    return campaign.compare(scenario, {"linked": [True, False]}, variants=variants, runs=300)


def panel(figure, title):
    (found,) = [axes for axes in figure.axes if axes.get_title("left").startswith(title)]
    return found


def bars(axes):
    names = [text.get_text() for text in axes.get_yticklabels()]
    return dict(zip(names, (bar.get_width() for bar in axes.patches), strict=True))


def test_a_batch_s_bars_are_its_win_rates_endings_and_values(batch):
    figure, winners = batch.plot(), batch.frame["winner"]
    sides = ["union", "confederate", "draw"]
    assert bars(panel(figure, "Who won")) == {side: (winners == side).mean() for side in sides}
    endings = bars(panel(figure, "How campaigns ended"))
    assert endings["union: decisive victory"] == batch.endings["decisive victory"]["union"] / 30
    assert sum(endings.values()) == pytest.approx(1)
    battles = batch.frame["battles"]
    for bar in panel(figure, "battles").patches:
        assert bar.get_height() == pytest.approx((battles == bar.get_center()[0]).mean())


def test_joint_winners_each_count_but_their_game_ends_once(study):
    batch = study.batches[study.baseline]
    assert batch.frame["winner"].str.contains("+", literal=True).any()
    figure = batch.plot()
    assert sum(bars(panel(figure, "Who won")).values()) > 1
    assert bars(panel(figure, "How campaigns ended")) == pytest.approx(
        {ending: sum(counts.values()) / 300 for ending, counts in batch.endings.items()}
    )


def test_two_sides_face_each_other_across_draws_and_joint_wins(batch):
    columns = {"win:union": [0, 1, 1, 0, 1], "win:confederate": [1, 0, 1, 0, 0]}
    columns["level"] = [4, 1, 1, 0, 4]
    endings = sum_up(batch.header, ((k, np.array([v])) for k, v in columns.items())).endings
    assert [part.name for part in endings] == [
        "union: decisive victory",
        "union: minor victory",
        "draw",
        "joint win: minor victory",
        "confederate: decisive victory",
    ]
    assert len({part.colour for part in endings}) == 5


def test_where_only_coalitions_win_the_endings_name_them(capsys):
    batch = campaign.run(campaign.load("red-guard"), runs=8, workers=1)
    winners = Counter(batch.frame["winner"])
    assert len(winners) > 1
    assert bars(panel(batch.plot(), "How campaigns ended")) == {
        f"{winner}: {ending}": count / 8
        for ending, counts in batch.endings.items()
        for winner, count in counts.items()
    }
    show_batch(Terminal(), batch)
    printed = capsys.readouterr().out
    assert all(winner in printed for winner in winners)
    assert "joint win" not in printed


@pytest.mark.parametrize("values", [[7], range(-5, 6), range(33), range(1000), [0, 0.5, 2.75]])
def test_a_histogram_loses_no_run_and_shows_an_even_spread_as_even(values):
    spread = histogram(np.array([list(values)]))
    assert spread.shares.sum() == pytest.approx(1)
    assert len(spread.edges) <= 33
    assert len(set(spread.shares[0, :-1][spread.shares[0, :-1] > 0])) <= 1
    assert spread.ticks


def test_a_forest_plot_draws_each_interval_and_fills_the_clear_ones(study):
    figure, filled = study.plot(), set()
    for side in study.scenario.sides:
        axes = panel(figure, f"{side_name(side)} wins")
        lines = [line for line in axes.lines if line.get_marker() == "o"]
        for line, (_, found) in zip(lines, study.comparisons, strict=True):
            change = found[f"win:{side}"]
            assert list(line.get_xdata()) == [change.low, change.mean, change.high]
            assert axes.get_xlim()[0] < change.low < change.high < axes.get_xlim()[1]
            assert (line.get_markerfacecolor() != "white") == change.told_apart
            filled.add(change.told_apart)
    assert filled == {True, False}


def test_names_are_drawn_as_typed_and_never_as_mathematics(study):
    for figure, least in ((study.plot(), 3), (study.batches[study.baseline].plot(), 1)):
        assert figure._repr_png_().startswith(b"\x89PNG")
        assert sum(ODD in text.get_text() for text in figure.findobj(Text)) >= least


def test_a_plot_of_very_many_variants_says_what_it_leaves_out():
    study = campaign.compare(campaign.load("origins"), {"transfer": range(30)}, runs=2)
    assert "the 24 clearest of 29" in study.plot().get_suptitle()


def test_charts_leave_pyplot_alone():
    code = "import sys, campaign.report.charts; assert 'matplotlib.pyplot' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_notebook_shows_a_study_s_verdict_and_rates_as_text(study):
    page = study._repr_html_()
    assert "<b>$" not in page
    assert all(sentence in html.unescape(page) for sentence in study.verdict)
    for estimates in study.estimates.values():
        assert f"<td>{estimates['win:japan'].mean:.1%}</td>" in page


def test_a_notebook_shows_a_batch_s_winners_and_endings(batch):
    page, wins = batch._repr_html_(), (batch.frame["winner"] == "union").sum()
    assert f"union</td><td>{wins}</td><td>{wins / 30:.1%}</td>" in page
    assert "<th>decisive victory</th>" in page


def test_neither_a_plot_nor_a_table_hides_failed_runs(monkeypatch):
    def play(scenario, *, run, **settings):
        if run == 2:
            raise ValueError("<oops>")
        return campaign.play(scenario, run=run, **settings)

    monkeypatch.setattr(plan, "play", play)
    with pytest.warns(RuntimeWarning):
        batch = campaign.run(campaign.load("origins"), runs=5, workers=1)
    assert "1 of 5 runs failed" in batch._repr_html_()
    assert "&lt;oops&gt;" in batch._repr_html_()
    assert "4 runs (1 more did not end)" in batch.plot().get_suptitle()


def test_a_stored_batch_is_shown_without_its_scenario(tmp_path):
    scenario = attrs.evolve(campaign.load("origins"), source=str(tmp_path / "gone.toml"))
    campaign.run(scenario, runs=1, out=tmp_path / "rows.parquet")
    stored = campaign.read_batch(tmp_path / "rows.parquet")
    stored.plot().savefig(io.BytesIO())
    assert "1 run," in stored._repr_html_()
