"""A scenario: a ruleset with its data, and a value for each option."""

import functools
import hashlib
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.models import Model, describe, identify
from campaign.engine.options import check_options
from campaign.engine.ruleset import Ruleset

if TYPE_CHECKING:
    from campaign.engine.position import State
    from campaign.engine.setup import Setup
    from campaign.engine.snapshot import Snapshot


@attrs.frozen(slots=False, eq=False, repr=False)
class Scenario:
    """A campaign that can be played any number of times. Get one from `campaign.load`."""

    name: str
    title: str
    description: str
    source: str
    """What to pass to `load` to get it again."""
    digest: str
    """A hash of the contents of its files."""
    ruleset: Ruleset
    _values: tuple[tuple[str, Any], ...] = ()
    start: "Snapshot | None" = None
    """The position from which its games begin, if that is not the opening one."""

    @property
    def sides(self) -> tuple[str, ...]:
        return self.ruleset.sides

    @property
    def options(self) -> Mapping[str, Any]:
        """The value of every option."""
        defaults = {name: option.default for name, option in self.ruleset.options.items()}
        return MappingProxyType(defaults | dict(self._values))

    @property
    def settings(self) -> dict[str, str | int]:
        """The options as text and numbers, which `vary` takes back unless one is a user's model."""
        return {name: describe(value) for name, value in self.options.items()}

    @functools.cached_property
    def fingerprint(self) -> str:
        """A hash of its files, its options, its models' parameters and its start."""
        identities = [(name, identify(value)) for name, value in self._values]
        identities += [("start", self.start.digest)] if self.start else []
        return hashlib.sha256(repr((self.digest, identities)).encode()).hexdigest()[:16]

    @property
    def measures(self) -> Mapping[str, str]:
        """What each of a result's measures means."""
        wins = {f"win:{side}": f"1 if {side} wins, alone or jointly" for side in self.sides}
        return MappingProxyType({**wins, **self.ruleset.measures})

    def vary(self, /, **options: Any) -> "Scenario":
        """The same scenario with some options changed."""
        known = self.ruleset.options
        values = {**self.options, **check_options(known, options)}
        changed = tuple((name, v) for name, v in values.items() if v != known[name].default)
        return attrs.evolve(self, values=changed)

    @functools.cached_property
    def setup(self) -> "Setup":
        """The tables and kernels that its games share."""
        if self.start and self._values == self.start.scenario._values:
            return self.start.scenario.setup
        return self.ruleset.set_up(self.options)

    @functools.cached_property
    def first_state(self) -> "State":
        return self.start.state_for(self) if self.start else self.setup.layout.start

    @functools.cached_property
    def unforetold(self) -> "Scenario":
        """As its players know it: with chance in place of any script of weather or ships."""
        models = ((n, it) for n, it in self.ruleset.options.items() if isinstance(it, Model))
        options = self.options
        changes = {
            n: new for n, it in models if (new := it.unforetold(options[n])) is not options[n]
        }
        return self.unstarted.vary(**changes) if changes else self

    @property
    def unstarted(self) -> "Scenario":
        """The same, from its opening position."""
        if self.start is None:
            return self
        unstarted = attrs.evolve(self, start=None)
        vars(unstarted)["setup"] = self.setup
        return unstarted

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        changes = "".join(f", {name}={describe(value)!r}" for name, value in self._values)
        return f"Scenario({self.name!r}{changes}{', from a position' * bool(self.start)})"

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in attrs.fields(Scenario)}
