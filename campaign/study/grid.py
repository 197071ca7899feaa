"""The variants of a study: every combination of the named ones and the options' values."""

import itertools
import math
import os
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any

import attrs

from campaign.engine.errors import CampaignError
from campaign.engine.scenario import Scenario
from campaign.files.variants import read_variants
from campaign.study.contrasts import Levels

NAMED = "variant"
"""The factor whose values are the named variants."""
MOST_VARIANTS = 256

type Vary = Mapping[str, Iterable[Any]]
type Named = str | os.PathLike[str] | Mapping[str, Mapping[str, Any]]
type _Factor = dict[str | int, Mapping[str, Any]]
"""For each of a factor's values, the options that it sets."""


@attrs.frozen
class Grid:
    """The variants by label. The first is the baseline."""

    scenario: Scenario
    factors: Mapping[str, _Factor]
    file: str | None
    """Where the named variants came from, if from a file."""
    levels: Mapping[str, Levels]
    variants: Mapping[str, Scenario]

    @property
    def options(self) -> list[str]:
        """The options that the variants set."""
        changes = (each for factor in self.factors.values() for each in factor.values())
        return list(dict.fromkeys(itertools.chain.from_iterable(changes)))


def label(levels: Levels) -> str:
    """As in "weather=none, supply=road". A named variant goes by its name."""
    return ", ".join(str(v) if name == NAMED else f"{name}={v}" for name, v in levels.items())


def lay_out(scenario: Scenario, vary: Vary | None, named: Named | None) -> Grid:
    """Check every variant, so that none is refused after games have been played."""
    if not isinstance(vary, Mapping | None):
        raise CampaignError(f"vary must map options to lists of values, not {vary!r}")
    factors = {} if named is None else {NAMED: _named(scenario, named, vary or {})}
    factors |= {name: _values(scenario, name, values) for name, values in (vary or {}).items()}
    _check_size(math.prod(map(len, factors.values())))
    levels, variants = {}, {}
    for chosen in itertools.product(*factors.values()):
        these = dict(zip(factors, chosen, strict=True))
        options = {k: v for name, value in these.items() for k, v in factors[name][value].items()}
        levels[label(these)], variants[label(these)] = these, scenario.vary(**options)
    file = os.fspath(named) if isinstance(named, str | os.PathLike) else None
    return Grid(scenario, factors, file, levels, variants)


def _check_size(variants: int) -> None:
    if variants < 2:
        raise CampaignError(
            "a comparison needs at least two variants: vary an option over two or more values,"
            " with the baseline first, or name two or more variants"
        )
    if variants > MOST_VARIANTS:
        raise CampaignError(f"that makes more than the limit of {MOST_VARIANTS} variants")


def _values(scenario: Scenario, name: str, values: Iterable[Any]) -> _Factor:
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise CampaignError(f"vary: {name} needs a list, with the baseline first, not {values!r}")
    factor: _Factor = {}
    for value in itertools.islice(values, MOST_VARIANTS + 1):
        varied = scenario.vary(**{str(name): value})
        if (setting := varied.settings[name]) in factor:
            raise CampaignError(f"vary: {name} is given the value {setting} twice")
        factor[setting] = {name: varied.options[name]}
    if not factor:
        raise CampaignError(f"vary: {name} is given no values")
    return factor


def _named(scenario: Scenario, named: Named, vary: Vary) -> _Factor:
    place = "variants"
    if isinstance(named, str | os.PathLike):
        path = Path(named)
        named, place = read_variants(path), f"{path.name}: variants"
    if not isinstance(named, Mapping) or not named:
        raise CampaignError(f"{place}: expected names, each with its options, not {named!r}")
    factor: _Factor = {}
    for name, options in named.items():
        try:
            factor[name] = _changes(scenario, name, options, vary)
        except CampaignError as error:
            raise CampaignError(f"{place}.{name}: {error}") from None
    return factor


def _changes(scenario: Scenario, name: object, options: object, vary: Vary) -> dict[str, Any]:
    if not isinstance(name, str) or not name.strip():
        raise CampaignError("a variant's name must be text, and not blank")
    if not isinstance(options, Mapping):
        raise CampaignError(f"expected options and their values, not {options!r}")
    for option in options:
        if option in vary:
            raise CampaignError(f"{option} is set here and also varied; choose one")
    varied = scenario.vary(**{str(option): value for option, value in options.items()})
    return {option: varied.options[option] for option in options}
