"""One game as an HTML page that plays it back, with nothing to fetch."""

import os

from jinja2.utils import htmlsafe_json_dumps

from campaign.engine.errors import CampaignError
from campaign.engine.events import side_name
from campaign.engine.output import Output
from campaign.engine.result import Result
from campaign.report.chronicle import outcome
from campaign.report.pages import page_file, render
from campaign.report.replay_frames import moments
from campaign.report.replay_reel import Reel
from campaign.report.sprites import Part
from campaign.report.table_plan import plan_table
from campaign.report.tabletop import opening
from campaign.rules.events import Relocation

_MARKERS = {
    "count": "counters in the stack",
    "disrupted": "disrupted",
    "unsupplied": "out of supply",
    "fitness": "share of its strength left",
    "hidden": "hidden from the enemy",
    "fort": "fort",
    "bridge": "bridge",
    "flag": "objective, in its holder's colour",
    "understanding": "Understanding",
    "control": "Control",
}


def replay_file(path: str | os.PathLike[str]) -> Output:
    """A place for a replay."""
    return page_file(path, "campaign replay", "a game's replay")


def save_replay(result: Result, path: str | os.PathLike[str]) -> None:
    """Write the replay whole, or not at all."""
    output = replay_file(path)
    page = replay_page(result)
    with output.replace() as file:
        file.write(page.encode())


def replay_page(result: Result) -> str:
    """The page. Like the log, it shows what one side could not see."""
    if not result.events:
        raise CampaignError("the game kept no log to replay; play it with log=True")
    scenario, dated = result.scenario, result.scenario.setup.date_format.format
    table, view = opening(result)
    places = [event.to for event in result.events if isinstance(event, Relocation)]
    plan = plan_table(scenario, view, places + [unit.place for unit in table.units.values()])
    reel = Reel(plan, table)
    reel.record(dated(result.events[0].date), (), "The opening position.")
    for events in moments(result.events):
        reel.record(dated(events[0].date), events)
    reel.record(dated(result.events[-1].date), (), outcome(result))
    data = reel.data() | {
        "sides": [[side_name(side), it.light, it.dark] for side, it in plan.colours.items()],
        "size": plan.size,
        "areas": list(view.facts.get("factors", ())),
        "boards": [(top, *board.size) for top, board in plan.boards],
    }
    return render(
        "replay.html",
        result=result,
        plan=plan,
        parts=reel.parts,
        key=_key(reel.parts),
        data=htmlsafe_json_dumps(data, separators=(",", ":")),
    )


def _key(parts: dict[Part, int]) -> dict[str, int]:
    """One drawing for each kind of unit and marker that this game has."""
    units = {part.symbol: number for part, number in reversed(parts.items()) if part.symbol}
    markers = {part.kind: number for part, number in reversed(parts.items())}
    named = {words: markers[kind] for kind, words in _MARKERS.items() if kind in markers}
    grounds = {f"now {part.name}": n for part, n in parts.items() if part.kind == "ground"}
    return dict(sorted(units.items())) | named | grounds
