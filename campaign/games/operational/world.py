"""A scenario's boards taken together: one numbering of their hexes, and finding any by name."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from campaign.board.graph import Board, find_hex
from campaign.engine.errors import CampaignError, unknown


@attrs.frozen(slots=False)
class World:
    """With several theaters, a hex's name is the theater's, a colon and its label."""

    boards: Mapping[str, Board]

    @functools.cached_property
    def names(self) -> list[str]:
        return [self.name(theater, label) for theater, b in self.boards.items() for label in b]

    @functools.cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @property
    def places(self) -> dict[str, int]:
        """The hex of each named place. A name that two boards share needs its theater."""
        listed = [
            (theater, name, self._numbers[self.name(theater, label)])
            for theater, board in self.boards.items()
            for name, label in board.graph["places"].items()
        ]
        uses = Counter(name for _, name, _ in listed)
        bare = {name: number for _, name, number in listed if uses[name] == 1}
        return bare | {self.name(theater, name): number for theater, name, number in listed}

    def name(self, theater: str, label: str) -> str:
        return label if len(self.boards) == 1 else f"{theater}:{label}"

    def find(self, text: str, theater: str | None = None) -> tuple[str, str]:
        """The theater and label of a hex or a place, which may be written "theater:name"."""
        if ":" in text:
            theater, text = (part.strip() for part in text.split(":", 1))
        if theater is not None and theater not in self.boards:
            raise CampaignError(unknown("theater", theater, self.boards))
        found, problems = [], []
        for name in [theater] if theater else self.boards:
            try:
                found.append((name, find_hex(self.boards[name], text)))
            except CampaignError as error:
                problems.append(error)
        if len(found) > 1:
            raise CampaignError(f'"{text}" is in several theaters; write "{found[0][0]}:{text}"')
        if not found:
            named = theater is None and not any(char.isdigit() for char in text)
            raise (
                CampaignError(unknown("hex or place", text, self.places)) if named else problems[0]
            )
        return found[0]

    def number(self, text: str, theater: str | None = None) -> int:
        return self._numbers[self.name(*self.find(text, theater))]

    def numbers(self, texts: Iterable[str]) -> list[int]:
        return [self.number(text) for text in texts]

    def theater_of(self, text: str, theater: str | None = None) -> int:
        return list(self.boards).index(self.find(text, theater)[0])


def areas_of(node: Mapping[str, Any]) -> set[str]:
    """The areas that a hex is in: its region, and each of its features."""
    return {node["region"], *node["features"]} - {None}
