"""One study played with several commanders, and which of its findings hold for them all."""

import functools
import os
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.events import side_name
from campaign.engine.policies import Policy
from campaign.study.contrasts import DIFFERENCE, INTERACTION, MAIN
from campaign.study.differences import Difference
from campaign.study.grid import label
from campaign.study.plan import policy_name
from campaign.study.reproduce import origin, reproduce
from campaign.study.study import Study
from campaign.study.wording import MOST_TOLD, listed

if TYPE_CHECKING:
    import polars as pl

FORMAT = 1
"""The version of `to_dict`."""
REVERSES, NOT_SHOWN, HOLDS, NO_CHANGE = "reverses", "not shown", "holds", "no clear change"
_ORDER = (REVERSES, NOT_SHOWN, HOLDS, NO_CHANGE)
_KINDS = (DIFFERENCE, MAIN, INTERACTION)


@attrs.frozen
class Finding:
    """What one change does to one measure, with each commander."""

    kind: str
    change: str
    """A variant's label, or an effect's."""
    measure: str
    differences: Mapping[str, Difference]

    def moved(self, sign: int) -> list[str]:
        """The commanders with which the measure clearly rises (1) or falls (-1)."""
        return [c for c, it in self.differences.items() if it.told_apart and it.mean * sign > 0]

    @property
    def status(self) -> str:
        up, down = self.moved(1), self.moved(-1)
        if up and down:
            return REVERSES
        if not (up or down):
            return NO_CHANGE
        return HOLDS if len(up or down) == len(self.differences) else NOT_SHOWN


class Robustness:
    """Get one from `campaign.compare`, with `commanders`."""

    def __init__(
        self,
        studies: Mapping[str, Study],
        commanders: Mapping[str, Policy],
        fixed: Mapping[str, Policy],
    ) -> None:
        self.studies, self._commanders = studies, commanders
        self.fixed = {side: policy_name(policy) for side, policy in fixed.items()}
        """The sides that keep one policy throughout."""
        self.first = next(iter(studies.values()))
        self.scenario, self.seed = self.first.scenario, self.first.seed

    def __repr__(self) -> str:
        return f"Robustness({self.scenario.name!r}, commanders={[*self.studies]}, seed={self.seed})"

    def __str__(self) -> str:
        return "\n".join(self.verdict)

    @functools.cached_property
    def findings(self) -> list[Finding]:
        """One for each measure and each variant, main effect and interaction."""
        variants = list(self.first.differences)
        return [
            Finding(
                contrast.kind,
                variants[index] if contrast.kind == DIFFERENCE else label(contrast.change),
                measure,
                {name: it.comparisons[index][1][measure] for name, it in self.studies.items()},
            )
            for index, (contrast, found) in enumerate(self.first.comparisons)
            for measure in found
        ]

    @functools.cached_property
    def wins(self) -> list[Finding]:
        """The findings on who wins. Of two sides that always mirror each other, the first's."""
        measures = [f"win:{side}" for side in self.scenario.sides]
        first, *others = ([f for f in self.findings if f.measure == name] for name in measures)
        if len(others) == 1 and all(map(_mirrors, first, others[0], strict=True)):
            return first
        return [finding for finding in self.findings if finding.measure in measures]

    @functools.cached_property
    def others(self) -> list[Finding]:
        """The findings on other measures."""
        ending = self.scenario.ruleset.endings[0]
        return [
            f for f in self.findings if not f.measure.startswith("win:") and f.measure != ending
        ]

    @functools.cached_property
    def frame(self) -> "pl.DataFrame":
        """The studies' frames, with `commander` and `robustness`: null for the baseline."""
        return self._joined("frame", "variant", (DIFFERENCE,))

    @functools.cached_property
    def effects(self) -> "pl.DataFrame":
        """The studies' effects, with `commander` and `robustness`."""
        return self._joined("effects", "effect", (MAIN, INTERACTION))

    @functools.cached_property
    def verdict(self) -> list[str]:
        """Whether the findings on who wins hold, and then each, with any that reverse first."""
        clear = [finding for finding in self.wins if finding.status != NO_CHANGE]
        clear.sort(key=lambda it: (_KINDS.index(it.kind), -_size(it)))
        told = [self._headline(clear), *self.warnings]
        for status in (REVERSES, NOT_SHOWN, HOLDS):
            alike = [finding for finding in clear if finding.status == status]
            told += map(_sentence, alike[:MOST_TOLD])
            if rest := alike[MOST_TOLD:]:
                told.append(f'The table marks {len(rest)} more "{status}".')
        return [*told, *self._other_measures()]

    @functools.cached_property
    def warnings(self) -> list[str]:
        """Each study's sentences on runs that failed, and on a precision that was not reached."""
        return [f"With {c}: {text}" for c, study in self.studies.items() for text in study.warnings]

    @property
    def failed(self) -> int:
        """How many runs are left out, in all the studies together."""
        return sum(study.failed for study in self.studies.values())

    @property
    def command(self) -> str:
        """The command line that plays it again, or the call if it has parts made in Python."""
        return reproduce(self.first.grid, self.first.numbers, self.fixed, self._commanders)

    def to_dict(self) -> dict[str, Any]:
        """The verdict, each finding's status and each study, as plain values for JSON."""
        return {
            "format": FORMAT,
            **origin(self.scenario),
            "commanders": list(self.studies),
            "policies": self.fixed,
            "seed": self.seed,
            "command": self.command,
            "verdict": self.verdict,
            "warnings": self.warnings,
            "findings": [
                {"kind": it.kind, "change": it.change, "measure": it.measure}
                | {"robustness": it.status, "rises_with": it.moved(1), "falls_with": it.moved(-1)}
                for it in self.findings
            ],
            "studies": {name: study.to_dict() for name, study in self.studies.items()},
        }

    def report(self, path: str | os.PathLike[str]) -> None:
        """Save one HTML file: the findings with every commander, and the first's study in full."""
        from campaign.report.study_page import save_report

        save_report(self.first, path, self)

    def _joined(self, table: str, key: str, kinds: tuple[str, ...]) -> "pl.DataFrame":
        import polars as pl

        rows = [(it.change, it.measure, it.status) for it in self.findings if it.kind in kinds]
        statuses = pl.DataFrame(rows, {key: str, "measure": str, "robustness": str}, orient="row")
        frames: list[pl.DataFrame] = [
            getattr(study, table).with_columns(commander=pl.lit(name))
            for name, study in self.studies.items()
        ]
        return pl.concat(frames).join(statuses, [key, "measure"], "left", maintain_order="left")

    def _headline(self, clear: list[Finding]) -> str:
        statuses, everyone = [finding.status for finding in clear], listed(list(self.studies))
        if not clear:
            return f"No change in who wins is clear with any of {everyone}, in these runs."
        if set(statuses) == {HOLDS}:
            return f"Every clear change in who wins holds with each of {everyone}."
        opening = (
            "The verdict depends on the commander"
            if REVERSES in statuses
            else "These runs do not show the verdict for every commander, but none reverses it"
        )
        counts = ", ".join(f'{statuses.count(it)} "{it}"' for it in _ORDER if it in statuses)
        return f"{opening} (changes in who wins: {counts})."

    def _other_measures(self) -> Iterator[str]:
        words = {
            REVERSES: "Other changes reverse with the commander, in {}.",
            NOT_SHOWN: "Other changes are not shown for every commander with these runs, in {}.",
            HOLDS: "Other changes hold for every commander, in {}.",
        }
        for status, sentence in words.items():
            if names := dict.fromkeys(it.measure for it in self.others if it.status == status):
                yield sentence.format(listed(list(names)))


def _mirrors(a: Finding, b: Finding) -> bool:
    pairs = zip(a.differences.values(), b.differences.values(), strict=True)
    return all(abs(x.mean + y.mean) < 1e-12 and x.told_apart == y.told_apart for x, y in pairs)


def _size(finding: Finding) -> float:
    return max(abs(it.mean) for it in finding.differences.values())


def _sentence(finding: Finding) -> str:
    up, down = finding.moved(1), finding.moved(-1)
    subject = {MAIN: "on average, ", INTERACTION: "the interaction of "}.get(finding.kind, "")
    side = side_name(finding.measure.removeprefix("win:"))
    claim = f"{subject}{finding.change} {'raises' if up else 'lowers'} {side}'s win rate"

    def under(commanders: list[str]) -> str:
        changes = [f"{c} ({finding.differences[c].mean * 100:+z.1f} points)" for c in commanders]
        return f"with {listed(changes)}"

    if finding.status == REVERSES:
        return f"Reverses: {claim} {under(up)}, but lowers it {under(down)}."
    if finding.status == HOLDS:
        return f"Holds for all: {claim} {under(up or down)}."
    unclear = [name for name in finding.differences if name not in (up or down)]
    return (
        f"Not shown with these runs: {claim} {under(up or down)}, but the change is not clear"
        f" {under(unclear)}."
    )
