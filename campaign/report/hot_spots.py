"""Where things happened, counted by playing a sample of a study's runs again with the log on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import attrs
import numpy as np

from campaign.engine.game import play
from campaign.study.copies import Mould
from campaign.study.study import Study

MOST_GAMES = 300
"""Played again for one report, shared equally between its variants."""
MOST_A_VARIANT = 100


@attrs.frozen
class HotSpots:
    """What happened where, in the same runs of each variant."""

    runs: Sequence[int]
    unrepeated: int
    """Runs left out, because in some variant they came out otherwise the second time."""
    rates: Mapping[str, Mapping[tuple[str, str], float]]
    """For each variant, how many times a game each kind of thing happened in each place."""


def sample_hot_spots(study: Study, variants: Sequence[str]) -> HotSpots:
    """The sample is the first runs that every variant finished, so it is always the same."""
    wanted = min(MOST_A_VARIANT, MOST_GAMES // len(variants))
    ended = np.all([batch.table.ended for batch in study.batches.values()], axis=0)
    sample = np.flatnonzero(ended)[:wanted].tolist()
    games = {variant: dict(_replay(study, variant, sample)) for variant in variants}
    runs = [run for run in sample if all(run in played for played in games.values())]
    rates = {}
    for variant, played in games.items():
        totals = Counter(spot for run in runs for spot in played[run].elements())
        rates[variant] = {spot: count / len(runs) for spot, count in totals.most_common()}
    return HotSpots(runs, len(sample) - len(runs), rates)


def _replay(
    study: Study, variant: str, runs: Sequence[int]
) -> Iterator[tuple[int, Counter[tuple[str, str]]]]:
    """The hot spots of each run that repeats. A user's code may roll dice of its own, or raise."""
    scenario, policies = study.variants[variant], Mould(study.policy_objects)
    recorded = study.batches[variant].table.chunk(0, runs[-1] + 1)
    rows = dict(zip(recorded.runs.tolist(), recorded.measures, strict=True))
    for run in runs:
        try:
            result = play(scenario, seed=study.seed, run=run, policies=policies.copy())
        except Exception:
            continue
        again = np.array([result.measures[name] for name in scenario.measures], rows[run].dtype)
        if np.array_equal(again, rows[run]):
            yield run, result.hot_spots
