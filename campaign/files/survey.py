"""A scenario's maps, read as far as they can be, so that a faulty one hides little else."""

import re
from collections.abc import Iterable
from pathlib import Path

import attrs

from campaign.board.graph import Board, join_hexes, plain_name
from campaign.files.maps import locate, read_map
from campaign.files.problems import noting
from campaign.files.tiled import UNKNOWN

_NOT_FOUND = re.compile(r"unknown hex or place|is off the map")
_UNREAD = re.compile(rf'unknown (terrain "{re.escape(UNKNOWN)}"|region or feature)')
_PLACE = re.compile(r'unknown hex or place "(.*?)"|: places\.([^:]+):')


@attrs.define
class MapSurvey:
    scenario: Path
    problems: list[str] = attrs.Factory(list)
    blind: bool = False
    """Whether any map could not be laid out at all."""

    def load(self, key: str, name_or_path: str) -> Board:
        """The map that a key names. What cannot be read of it has the terrain `UNKNOWN`."""
        board, found = None, list[str]()
        with noting(found):
            board = read_map(locate(self.scenario, name_or_path), None, found)
        self.problems += [f"{self.scenario.name}: {key}: {problem}" for problem in found]
        if board is None:
            self.blind = True
            board = join_hexes({(0, 0): (UNKNOWN, UNKNOWN)}, pointy=False)
            board.graph.update(name="", source="", provenance="reconstructed", credit="")
        return board

    def explains(self, problem: str) -> bool:
        """Whether a scenario's problem may only follow from those of its maps."""
        if not self.problems:
            return False
        if _UNREAD.search(problem) or (self.blind and _NOT_FOUND.search(problem)):
            return True
        return bool(_places([problem]) & _places(it for it in self.problems if ": places." in it))


def _places(problems: Iterable[str]) -> set[str]:
    return {plain_name(it[1] or it[2] or "") for it in map(_PLACE.search, problems) if it}
