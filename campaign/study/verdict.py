"""What a study found, in a few plain sentences.

A sentence says that something changes only if it is told apart after the correction.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from campaign.engine.events import side_name
from campaign.study.contrasts import DIFFERENCE, INTERACTION, MAIN, Contrast
from campaign.study.differences import Difference
from campaign.study.grid import label
from campaign.study.wording import MOST_TOLD, counted, listed, points

if TYPE_CHECKING:
    from campaign.study.study import Study


@attrs.frozen
class _Finding:
    """What one contrast does to each side's win rate."""

    contrast: Contrast
    wins: Mapping[str, Difference]
    variant: str
    """Its label, if the contrast is one variant against the baseline."""

    @property
    def name(self) -> str:
        return " with ".join(label({k: v}) for k, v in self.contrast.change.items())

    @property
    def clear(self) -> list[str]:
        """The sides whose win rate changes, with the largest change first."""
        sides = [side for side, difference in self.wins.items() if difference.told_apart]
        if len(self.wins) == 2 and math.prod(d.mean for d in self.wins.values()) < 0:
            return sides[:1]  # That the other moves the other way goes without saying.
        return sorted(sides, key=lambda side: -abs(self.wins[side].mean))

    @property
    def size(self) -> float:
        return max((abs(self.wins[side].mean) for side in self.clear), default=0)

    @property
    def runs_to_settle(self) -> int | None:
        """For the side that is nearest to showing a change."""
        return min(filter(None, (d.runs_to_settle for d in self.wins.values())), default=None)

    @property
    def bound(self) -> float:
        """The largest change in a win rate that is within its interval."""
        return max(max(-d.low, d.high) for d in self.wins.values())


def verdict(study: "Study") -> list[str]:
    """The largest clear change in who wins comes first, and any warning straight after it."""
    labels = list(study.differences)
    findings = [
        _Finding(
            contrast,
            {side: found[f"win:{side}"] for side in study.scenario.sides},
            labels[index] if contrast.kind == DIFFERENCE else "",
        )
        for index, (contrast, found) in enumerate(study.comparisons)
    ]
    findings.sort(key=lambda finding: -finding.size)
    variants = [f for f in findings if f.variant]
    effects = [f for f in findings if not f.variant]
    first, *rest = (
        *_changes(study, [f for f in variants if f.clear], 1 if effects else MOST_TOLD),
        *_effects(effects),
        *_no_changes(study, [f for f in variants if not f.clear]),
        *_other_measures(study),
    )
    return [first, *study.warnings, *rest]


def warnings(study: "Study") -> list[str]:
    return [*_failures(study), *_precision(study)]


def _changes(study: "Study", findings: Sequence[_Finding], most: int) -> Iterator[str]:
    for finding in findings[:most]:
        moves: list[str] = []
        for side in finding.clear:
            before, after = (
                study.estimates[variant][f"win:{side}"].mean
                for variant in (study.baseline, finding.variant)
            )
            moves.append(
                f"{_moves(side, after - before, not moves)} from {before:.1%} to {after:.1%}"
            )
        yield f"{finding.name} {listed(moves, 'changes {} more')}."
    if rest := findings[most:]:
        yield f"Who wins also changes under {_names(rest)}."


def _no_changes(study: "Study", findings: Sequence[_Finding]) -> Iterator[str]:
    changed = study.changed
    same = [f for f in findings if not changed[f.variant].games]
    same_winners = [f for f in findings if f not in same and not changed[f.variant].winners]
    rest = [f for f in findings if changed[f.variant].winners]
    if unsettled := [f for f in rest if f.runs_to_settle]:
        yield _unsettled(unsettled)
    if small := [f for f in rest if not f.runs_to_settle]:
        yield f"Who wins changes little, if at all, under {_names(small)}: {_bound(small)}."
    if same_winners:
        yield f"{_names(same_winners)} changed some games but no winner; {_bound(same_winners)}."
    if same:
        runs = counted(study.pairs.runs, "run")
        yield f"{_names(same)} changed no game in {runs}: not a winner, nor any measure."


def _unsettled(findings: Sequence[_Finding]) -> str:
    needed = sorted(_roughly(f.runs_to_settle or 0) for f in findings)
    runs = " to ".join(f"{count:,}" for count in dict.fromkeys((needed[0], needed[-1])))
    return (
        f"There is no clear change yet in who wins under {_names(findings, 'or')};"
        f" about {runs} runs should settle {'it' if len(findings) == 1 else 'them'}."
    )


def _bound(findings: Sequence[_Finding]) -> str:
    return f"a win rate could differ by up to {points(max(f.bound for f in findings))}"


def _effects(findings: Sequence[_Finding]) -> Iterator[str]:
    clear = [finding for finding in findings if finding.clear]
    for finding in [f for f in clear if f.contrast.kind == MAIN][:MOST_TOLD]:
        means = [(side, finding.wins[side].mean) for side in finding.clear]
        moves = [
            f"{_moves(side, mean, not index)} by {points(mean)}"
            for index, (side, mean) in enumerate(means)
        ]
        yield f"On average, {finding.name} {listed(moves, 'changes {} more')}."
    interactions = [f for f in clear if f.contrast.kind == INTERACTION]
    for finding in interactions[:MOST_TOLD]:
        side = finding.clear[0]
        mean = finding.wins[side].mean
        yield (
            f"The changes interact: {finding.name} leaves {side_name(side)}'s win rate"
            f" {points(mean)} {'higher' if mean > 0 else 'lower'} than their separate effects"
            " add up to."
        )
    if clear and not interactions:
        yield "No interaction between the changes is clear in who wins."


def _other_measures(study: "Study") -> Iterator[str]:
    ruleset = study.scenario.ruleset
    strength = {
        name: min(p_values)
        for name in ruleset.measures
        if name != ruleset.endings[0]
        and (
            p_values := [d[name].p_value for d in study.differences.values() if d[name].told_apart]
        )
    }
    if strength:
        yield f"Other clear changes are in {listed(sorted(strength, key=strength.__getitem__))}."


def _failures(study: "Study") -> Iterator[str]:
    if lost := study.runs - study.pairs.runs:
        failed = [name for name, batch in study.batches.items() if batch.failures]
        yield (
            f"{lost:,} of {counted(study.runs, 'run')} failed, under {listed(failed)}. Failed"
            " runs are left out for every variant, which may bias the figures. First,"
            f" {study.batches[failed[0]].failures[0]}"
        )


def _precision(study: "Study") -> Iterator[str]:
    if (
        study.precision is not None
        and (needed := study.pairs.runs_for(study.precision)) > study.runs
    ):
        yield (
            f"The limit of {counted(study.runs, 'run')} came before a precision of"
            f" {study.precision:g} was assured; that may take up to {_roughly(needed):,}."
        )


def _moves(side: str, change: float, first: bool) -> str:
    return f"{'raises' if change > 0 else 'lowers'} {side_name(side)}'s{' win rate' * first}"


def _names(findings: Sequence[_Finding], last: str = "and") -> str:
    return listed([finding.name for finding in findings], "{} more variants", last)


def _roughly(runs: int) -> int:
    """Rounded up to two figures."""
    step: int = 10 ** max(0, len(str(runs)) - 2)
    return math.ceil(runs / step) * step
