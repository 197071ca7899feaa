"""The rows of a forest plot: what each change does to one measure, on one axis."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

from campaign.engine.events import side_name
from campaign.report.batch_tables import told_figures
from campaign.report.outcomes import round_ticks
from campaign.report.study_tables import other_measures, told_change, told_percent, told_rate
from campaign.study.contrasts import INTERACTION, MAIN
from campaign.study.differences import Difference
from campaign.study.grid import label
from campaign.study.intervals import Estimate
from campaign.study.study import Study

VARIANTS = "Variants"
_EFFECTS = {MAIN: "Main effects", INTERACTION: "Interactions"}


@attrs.frozen
class Forest:
    """One measure's differences, by group and label. The first group is `VARIANTS`."""

    measure: str
    title: str
    meaning: str
    percent: bool
    estimates: Mapping[str, Estimate]
    groups: Mapping[str, Mapping[str, Difference]]
    reach: tuple[float, float]
    """The ends of the axis, which take in every interval and 0."""

    @property
    def ticks(self) -> dict[float, str]:
        """A rate's differences are told in percentage points."""
        scale = 100 if self.percent else 1
        return {t: f"{t * scale:+,g}" if t else "0" for t in round_ticks(*self.reach, most=5)}

    @property
    def told_apart(self) -> int:
        """How many variants clearly differ from the baseline."""
        return sum(difference.told_apart for difference in self.groups[VARIANTS].values())

    @property
    def largest(self) -> float:
        """The size of the largest clear difference that a variant makes."""
        return max(abs(found.mean) * found.told_apart for found in self.groups[VARIANTS].values())

    @property
    def any_clear(self) -> bool:
        """Whether any variant, main effect or interaction makes a clear difference."""
        return any(found.told_apart for rows in self.groups.values() for found in rows.values())

    def place(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.reach[0]) / (self.reach[1] - self.reach[0])

    def change(self, difference: Difference) -> tuple[str, str]:
        """A difference and its interval, in words."""
        return told_change(difference, self.percent)

    def level(self, variant: str) -> tuple[str, str]:
        """A variant's own mean and its interval, in words."""
        estimate = self.estimates[variant]
        return told_rate(estimate) if self.percent else told_figures(estimate, percent=False)


def win_forests(study: Study) -> list[Forest]:
    """One for each side, all on the same axis."""
    forests = [_forest(study, f"win:{side}") for side in study.scenario.sides]
    reach = min(f.reach[0] for f in forests), max(f.reach[1] for f in forests)
    return [attrs.evolve(forest, reach=reach) for forest in forests]


def other_forests(study: Study) -> list[Forest]:
    """Draws and the ruleset's measures, first those that the most variants change."""
    return sorted((_forest(study, name) for name in other_measures(study)), key=_rank)


def clearest(wins: Sequence[Forest], most: int) -> set[tuple[str, str]]:
    """Of each group, the rows that most surely change who wins, by group and label."""

    def doubt(row: tuple[str, str]) -> float:
        return min(forest.groups[row[0]][row[1]].p_value for forest in wins)

    groups = ([(group, name) for name in rows] for group, rows in wins[0].groups.items())
    return {row for rows in groups for row in sorted(rows, key=doubt)[:most]}


def _rank(forest: Forest) -> tuple[int, bool]:
    return -forest.told_apart, not forest.any_clear


def _forest(study: Study, measure: str) -> Forest:
    groups: dict[str, dict[str, Difference]] = {}
    for group, name, found in _comparisons(study):
        groups.setdefault(group, {})[name] = found[measure]
    rows = [difference for group in groups.values() for difference in group.values()]
    low, high = min(0, *(d.low for d in rows)), max(0, *(d.high for d in rows))
    room = (high - low) / 20
    title = f"{side_name(measure[4:])} wins" if measure.startswith("win:") else measure
    meaning = study.scenario.measures.get(measure, "1 if nobody wins")
    percent = told_percent(study, measure)
    estimates = {variant: found[measure] for variant, found in study.estimates.items()}
    return Forest(measure, title, meaning, percent, estimates, groups, (low - room, high + room))


def _comparisons(study: Study) -> Iterator[tuple[str, str, Mapping[str, Difference]]]:
    for variant, found in study.differences.items():
        yield VARIANTS, variant, found
    for contrast, found in study.comparisons:
        if contrast.kind in _EFFECTS:
            name = " with ".join(label({k: v}) for k, v in contrast.change.items())
            yield _EFFECTS[contrast.kind], name, found
