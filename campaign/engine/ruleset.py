"""What the engine asks of a game."""

import datetime
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, runtime_checkable

import attrs

from campaign.engine.options import Option

if TYPE_CHECKING:
    import networkx as nx

    from campaign.engine.setup import Setup


@attrs.frozen
class Source:
    """Where one part of a scenario comes from."""

    provenance: Literal["published", "secondary", "reconstructed"]
    note: str = ""


@attrs.frozen
class Counter:
    """A unit as it is printed."""

    id: str
    side: str
    kind: str
    strength: int
    movement: int
    parent: str | None
    """The id of the unit that it reports to."""
    title: str = ""
    """What it commands, such as "II Corps"."""
    substitute: bool = False
    """Whether it only ever stands in for another counter."""
    defence: int | None = None
    """What it defends with. By default, its strength."""


class Ruleset(Protocol):
    """A game's rules, together with one scenario's data. It can be pickled."""

    @property
    def version(self) -> int:
        """Raised whenever the same seed would play a different game. Old saves must still load."""

    @property
    def sides(self) -> tuple[str, ...]: ...
    @property
    def dates(self) -> tuple[datetime.date, datetime.date]:
        """The first and the last."""

    @property
    def options(self) -> Mapping[str, Option]: ...
    @property
    def commanders(self) -> Mapping[str, Callable[[Any], None]]:
        """Built-in policies, the default first. Each gives orders until its side is done."""

    @property
    def measures(self) -> Mapping[str, str]:
        """What each measure means, in the order of a result's; the wins are the engine's."""

    @property
    def fractional(self) -> Collection[str]:
        """The measures that need not be whole numbers."""

    @property
    def endings(self) -> tuple[str, Sequence[str]]:
        """The measure that tells how a game ended, and a name for each of its values."""

    @property
    def sources(self) -> Mapping[str, Source]: ...
    @property
    def boards(self) -> Mapping[str, "nx.Graph[str]"]: ...
    def counters(self, options: Mapping[str, Any]) -> Sequence[Counter]: ...
    def set_up(self, options: Mapping[str, Any]) -> "Setup": ...


@runtime_checkable
class Seated(Protocol):
    """What a ruleset adds if some sides play as a team. Without it, each side is a seat."""

    def seats(self) -> Mapping[str, Sequence[str]]:
        """The sides that one player commands, by the team's name. It wins if the first does."""


@runtime_checkable
class Partnered(Protocol):
    """What a ruleset adds if its options can give one player several sides."""

    def partners(self, options: Mapping[str, Any]) -> Sequence[Sequence[str]]:
        """The groups of sides that win together. Each is one seat, named after its first."""
