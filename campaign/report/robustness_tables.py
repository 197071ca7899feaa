"""A study played with several commanders, as tables."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from campaign.report.study_tables import sentences, told_change, told_percent
from campaign.report.terminal import Terminal, facts, table
from campaign.study.contrasts import DIFFERENCE
from campaign.study.grid import label
from campaign.study.robustness import NO_CHANGE, REVERSES, Finding, Robustness

KEY = (
    "Changes are from the baseline with the same commander, and in points for a rate. A * marks a"
    ' clear one. "holds": clear and the same way with all. "reverses": clear both ways.'
    ' "not shown": clear with only some, which is no evidence that the others differ.'
)


def show_robustness(terminal: Terminal, found: Robustness, *, everything: bool = False) -> None:
    """Of the other measures only those that reverse are shown, unless `everything`."""
    size = f"{len(found.first.variants)} variants with {len(found.studies)} commanders"
    terminal.show(f"{found.scenario.title}: {size}, seed {found.seed}", _blocks(found, everything))


def clear_wins(found: Robustness) -> list[Finding]:
    """The findings on who wins. With many sides, only those that are clear with some commander."""
    few = len(found.scenario.sides) <= 2
    return [finding for finding in found.wins if few or finding.status != NO_CHANGE]


def finding_rows(found: Robustness, findings: Sequence[Finding]) -> Iterator[list[str]]:
    """The change, the measure, the difference with each commander, and the status."""
    for it in findings:
        percent = told_percent(found.first, it.measure)
        changes = (told_change(each, percent)[0] for each in it.differences.values())
        name = it.change if it.kind == DIFFERENCE else f"{it.change} ({it.kind})"
        yield [name, it.measure, *changes, it.status]


def _blocks(found: Robustness, everything: bool) -> Iterator[RenderableType]:
    yield sentences(found.verdict)
    first = found.first
    fixed = {k: v for k, v in found.scenario.settings.items() if k not in first.grid.options}
    lines = {"Baseline": first.baseline, "Fixed": label(fixed), "Policies": label(found.fixed)}
    yield facts({name: text for name, text in lines.items() if text})
    reversed_ = [finding for finding in found.others if finding.status == REVERSES]
    if shown := [*found.wins, *found.others] if everything else [*clear_wins(found), *reversed_]:
        headings = ["Change", "Measure", *found.studies, "Verdict"]
        yield table(headings, finding_rows(found, shown), figures=len(found.studies) + 1)
    for name, study in found.studies.items():
        own = [sentence for sentence in study.verdict if sentence not in study.warnings]
        yield Group(f"With {name}, in {study.runs:,} runs:", sentences(own))
    yield KEY + (not everything) * " --all shows every measure."
