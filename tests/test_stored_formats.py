"""What users have stored still opens. Add files to `stored/`, and never remake one."""

import shutil
from pathlib import Path

import pytest

import campaign

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("name", "side", "date", "phase", "events"),
    [
        ("fredericksburg", "union", "1862-11-19", "deployment", 0),
        ("afrika-korps", "allies", "1941-04-16", "movement", 0),
        ("origins", "china", "1934-01-01", "attacks", 89),
        ("ice-war", "esa", "2007-01-15", "movement", 0),
        ("red-guard", "pal", "2001-06-01", "movement", 0),
    ],
)
def test_a_saved_game_of_format_1_is_played_on(name, side, date, phase, events):
    game = campaign.load_game(STORED / f"format-1-{name}.json")
    view = game.view(game.side)
    assert (view.side, str(view.date), view.phase, len(game.events)) == (side, date, phase, events)
    assert game.finish().measures["attacks"] > 0


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_results_of_format_1_are_read(suffix, tmp_path):
    batch = campaign.read_batch(shutil.copy(STORED / f"format-1.{suffix}", tmp_path))
    assert batch.frame["winner"][2] == "britain+germany"
    assert batch.frame["attacks"].to_list() == [20, 17, 18, 16, 19]
