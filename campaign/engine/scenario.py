"""A scenario: a ruleset with its data, and a value for each option."""

import functools
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.options import check_options
from campaign.engine.ruleset import Ruleset

if TYPE_CHECKING:
    from campaign.engine.setup import Setup


@attrs.frozen(slots=False)
class Scenario:
    """A campaign that can be played any number of times. Get one from `campaign.load`."""

    name: str
    title: str = attrs.field(repr=False)
    description: str = attrs.field(repr=False)
    source: str = attrs.field(repr=False, eq=False)
    """What to pass to `load` to get it again."""
    digest: str = attrs.field(repr=False)
    """A hash of the contents of its files."""
    ruleset: Ruleset = attrs.field(repr=False, eq=False)
    _values: tuple[tuple[str, Any], ...] = ()

    @property
    def sides(self) -> tuple[str, ...]:
        return self.ruleset.sides

    @property
    def options(self) -> Mapping[str, Any]:
        """The value of every option."""
        defaults = {name: option.default for name, option in self.ruleset.options.items()}
        return MappingProxyType(defaults | dict(self._values))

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
        return self.ruleset.set_up(self.options)

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in attrs.fields(Scenario)}
