"""The commands. Each imports what it needs when it is called, so that `--help` is quick."""

import json
from pathlib import Path
from typing import Annotated

import typer

import campaign
from campaign.cli import authoring, messages
from campaign.cli.arguments import AsJson, Policies, ScenarioName, Seed, Settings, number, pairs
from campaign.cli.balance_command import balance
from campaign.cli.compare_command import compare
from campaign.cli.ladder_command import ladder
from campaign.cli.odds_command import odds_app
from campaign.cli.players import Scheduler, Workers, players_for
from campaign.report.terminal import printable

app = typer.Typer(
    help="Simulate board-wargame campaigns, once or thousands of times.",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.command("list")
def list_() -> None:
    """List the scenarios that come with the library."""
    from campaign.catalog import shipped
    from campaign.report.scenario_tables import show_list

    scenarios = [campaign.load(name) for name in shipped()]
    with messages.results() as terminal:
        show_list(terminal, scenarios)


@app.command()
def show(
    name: ScenarioName,
    map_: Annotated[
        str | None,
        typer.Option("--map", metavar="FILE", help="Save the map as .png, .svg or .pdf."),
    ] = None,
) -> None:
    """Describe a scenario: its options, measures, sources and forces."""
    from campaign.cli.saving import save_map
    from campaign.files.maps import is_map
    from campaign.report.scenario_tables import show_scenario

    if map_ is not None and is_map(Path(name)):
        save_map(map_, name, [campaign.load_map(Path(name))])
        messages.say(f"Saved the map to {map_}")
        return
    scenario = campaign.load(name)
    if map_ is not None:
        save_map(map_, scenario.name, list(scenario.ruleset.boards.values()))
    with messages.results() as terminal:
        show_scenario(terminal, scenario)
    if map_ is not None:
        messages.say(f"Saved the map to {map_}")


@app.command()
def run(
    name: ScenarioName,
    runs: Annotated[str, typer.Option(metavar="N", help="How many campaigns to play.")] = "1000",
    seed: Seed = "0",
    settings: Settings = None,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Save a row a run, as .csv or .parquet; or go on with it."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play many campaigns, and report who won and how."""
    from campaign.engine.play import LARGEST_KEY
    from campaign.report.batch_tables import failure_lines, show_batch
    from campaign.study.batch import MOST_RUNS, play_batch

    count = number("--runs", runs, 1, MOST_RUNS)
    scenario = campaign.load(name).vary(**pairs("--set", settings))
    with messages.progress_bar(count) as advance, players_for(workers, scheduler) as players:
        batch = play_batch(
            players,
            scenario,
            runs=count,
            seed=number("--seed", seed, 0, LARGEST_KEY),
            policies=pairs("--policy", policies),
            out=out,
            progress=advance,
        )
    if out is not None:
        messages.say(f"Saved the runs to {out}")
    with messages.results() as terminal:
        if as_json:
            print(json.dumps(batch.to_dict(), indent=2))
        else:
            show_batch(terminal, batch)
    if batch.failures:
        if as_json:
            messages.say("\n".join(failure_lines(batch)))
        raise typer.Exit(messages.RUNS_FAILED)


app.command()(compare)
app.command()(ladder)
app.command()(balance)
app.command()(authoring.new)
app.command()(authoring.check)
app.command()(authoring.schema)
app.add_typer(odds_app, name="odds")


@app.command()
def play(
    name: ScenarioName,
    seed: Seed = "0",
    run: Annotated[str, typer.Option(metavar="K", help="Which run of that seed's batch.")] = "0",
    settings: Settings = None,
    policies: Policies = None,
    log: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save every event, as JSON Lines.")
    ] = None,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save a replay, to watch in a browser.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Tell every event, down to each move.")
    ] = False,
) -> None:
    """Play one campaign, and tell it day by day."""
    from campaign.cli.saving import html_file, log_file, save_html, save_log
    from campaign.engine.play import LARGEST_KEY
    from campaign.report.chronicle import chronicle

    output = None if log is None else log_file(log)
    page = None if html is None else html_file(html, output)
    result = campaign.play(
        campaign.load(name).vary(**pairs("--set", settings)),
        seed=number("--seed", seed, 0, LARGEST_KEY),
        run=number("--run", run, 0, LARGEST_KEY),
        policies=pairs("--policy", policies),
    )
    if output is not None:
        save_log(output, result.events)
        messages.say(f"Saved {len(result.events):,} events to {log}")
    if page is not None:
        save_html(page, result)
        messages.say(f"Saved the replay to {html}")
    with messages.results():
        for line in chronicle(result, everything):
            print(printable(line))
