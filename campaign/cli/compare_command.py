"""`campaign compare`. It imports what it needs when it is called, so that `--help` is quick."""

import functools
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

import campaign
from campaign.cli import messages
from campaign.cli.arguments import (
    AsJson,
    Policies,
    ScenarioName,
    Seed,
    Settings,
    number,
    pairs,
    share,
)
from campaign.cli.own_policies import typed_policies
from campaign.cli.players import Scheduler, Workers, players_for
from campaign.cli.signals import stop_tidily
from campaign.engine.errors import CampaignError

if TYPE_CHECKING:
    from campaign.study.grid import Grid


def compare(
    name: ScenarioName,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="OPTION=A,B", help="Values to try, baseline first. May be repeated."),
    ] = None,
    variants: Annotated[
        str | None, typer.Option(metavar="FILE", help="Named variants, in a TOML file.")
    ] = None,
    runs: Annotated[
        str | None,
        typer.Option(metavar="N", help="Runs of each variant: 1000, or the most for --precision."),
    ] = None,
    precision: Annotated[
        str | None,
        typer.Option(metavar="P", help="Play until win rates are known to within P, such as 0.01."),
    ] = None,
    seed: Seed = "0",
    settings: Settings = None,
    policies: Policies = None,
    commanders: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Repeat it with each policy, and say what holds for all."),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Keep each variant's runs, to resume.")
    ] = None,
    report: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save a report, as one .html file.")
    ] = None,
    trace: Annotated[
        str | None, typer.Option(metavar="RUN", help="Play only this run, and show where it parts.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every measure.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play variants on the same dice, and say what they change."""
    from campaign.engine.play import LARGEST_KEY
    from campaign.report.robustness_tables import show_robustness
    from campaign.report.study_tables import show_study
    from campaign.study.batch import MOST_RUNS
    from campaign.study.compare import play_study, play_with_each
    from campaign.study.grid import lay_out
    from campaign.study.precision import Schedule

    changes, fixed = pairs("--set", settings), pairs("--policy", policies)
    grid = lay_out(campaign.load(name).vary(**changes), _values(vary or (), changes), variants)
    dice = number("--seed", seed, 0, LARGEST_KEY)
    if trace is not None:
        if out is not None or report is not None:
            raise CampaignError("--trace plays one run and saves nothing; drop --out and --report")
        if commanders:
            raise CampaignError("--trace plays one run; name its commanders with --policy")
        _trace(grid, dice, number("--trace", trace, 0, LARGEST_KEY), fixed, as_json)
        return
    count = None if runs is None else number("--runs", runs, 1, MOST_RUNS)
    schedule = Schedule.of(count, None if precision is None else share("--precision", precision))
    if report is not None:
        from campaign.report.study_page import report_file

        report_file(report)
    named = typed_policies(commanders) if commanders else None
    how: dict[str, Any] = {"seed": dice, "policies": fixed, "out": out}
    with players_for(workers, scheduler) as players:
        study = (
            play_study(players, grid, schedule, watch=messages.progress_bar, **how)
            if named is None
            else play_with_each(players, grid, schedule, named, watch=messages.progress_bar, **how)
        )
    if out is not None:
        messages.say(f"Saved the runs in {out}")
    show = show_study if named is None else show_robustness
    messages.present(study, functools.partial(show, everything=everything), as_json=as_json)
    if report is not None:
        with stop_tidily():
            study.report(report)
        messages.say(f"Saved the report to {report}")
    if study.failed:
        raise typer.Exit(messages.RUNS_FAILED)


def _values(texts: Sequence[str], changes: dict[str, str]) -> dict[str, list[str]]:
    """Each option's values. Naming an option again adds to them."""
    values: dict[str, list[str]] = {}
    for text in texts:
        [(name, listed)] = pairs("--vary", [text]).items()
        if name in changes:
            raise CampaignError(f"{name} is given to both --set and --vary; choose one")
        values.setdefault(name, []).extend(filter(None, map(str.strip, listed.split(","))))
    return values


def _trace(grid: "Grid", seed: int, run: int, policies: dict[str, str], as_json: bool) -> None:
    from campaign.report.study_tables import show_partings
    from campaign.study.parting import first_difference
    from campaign.study.study import FORMAT

    baseline, *others = grid.variants
    partings = {
        other: first_difference(
            grid.variants, baseline, other, seed=seed, run=run, policies=policies
        )
        for other in others
    }
    with messages.results() as terminal:
        if as_json:
            found = {label: parting and parting.to_dict() for label, parting in partings.items()}
            print(
                json.dumps(
                    {"format": FORMAT, "seed": seed, "run": run, "partings": found}, indent=2
                )
            )
        else:
            show_partings(terminal, run, partings)
