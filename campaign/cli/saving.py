"""The files that commands save beside their results. Each replaces only one of its own kind."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from campaign.board.graph import Board
from campaign.cli.signals import stop_tidily
from campaign.engine.errors import CampaignError
from campaign.engine.events import Event
from campaign.engine.output import Output
from campaign.engine.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EVENT = re.compile(rb'\{"kind": "[^"]+", "date": "\d{4}-\d\d-\d\d", "time": ')
_MAP_MAKER = "campaign show --map"
_UNDATED = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
"""For each type of picture, the metadata that leaves out its date."""


def log_file(name: str) -> Output:
    """A place for a game's log."""
    output = Output(name)
    if output.occupied:
        with output.path.open("rb") as file:
            if not all(map(_EVENT.match, file)):
                raise output.kept("it exists, and is not a game's log")
    return output


def save_log(output: Output, events: Iterable[Event]) -> None:
    """Write JSON Lines, an event a line."""
    with stop_tidily(), output.replace() as file:
        file.writelines(f"{json.dumps(event.to_dict())}\n".encode() for event in events)


def html_file(name: str, log: Output | None) -> Output:
    """A place for a game's replay, apart from its log's."""
    from campaign.report.replay import replay_file

    output = replay_file(name)
    if log is not None and log.path == output.path:
        raise CampaignError(f"{name}: --log and --html need a file each")
    return output


def save_html(output: Output, result: Result) -> None:
    """Write the page that replays a game."""
    from campaign.report.replay import save_replay

    with stop_tidily():
        save_replay(result, output.name)


def save_map(name: str, owner: str, boards: Sequence[Board]) -> None:
    """Draw the boards of hexes, one below another."""
    output = picture_file(name, _MAP_MAKER, "map")
    if not (maps := [board for board in boards if "pointy" in board.graph]):
        advice = "; `campaign play --html FILE` draws its areas" * bool(boards)
        raise CampaignError(f"{owner} has no map of hexes{advice}")

    from campaign.cli.atlas import draw_maps

    save_picture(output, draw_maps(maps), _MAP_MAKER)


def picture_file(name: str, maker: str, kind: str) -> Output:
    """A place for a picture. It may hold an earlier one by the same maker."""
    output = Output(name, tuple(_UNDATED))
    if output.occupied and maker.encode() not in output.path.read_bytes():
        raise output.kept(f"it exists, and is not a {kind} drawn by this command")
    return output


def save_picture(output: Output, figure: "Figure", maker: str) -> None:
    """The same figure gives the same bytes: it bears no date, and an SVG's ids are not random."""
    from matplotlib import rc_context

    metadata = {"Creator": maker} | _UNDATED[output.suffix]
    with stop_tidily(), output.replace() as file, rc_context({"svg.hashsalt": maker}):
        figure.savefig(file, format=output.suffix[1:], metadata=metadata)
