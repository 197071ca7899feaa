"""Finding a combat table: a shipped one, a user's file, or a scenario's."""

import os
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.options import Option, check_options
from campaign.files.combat_tables import read_combat_table
from campaign.files.toml import check_format, read_toml, structure
from campaign.odds.attacks import Table
from campaign.rules.combat_table import CARDS_OPTION, LEFTOVERS_OPTION, CombatTable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from campaign.engine.scenario import Scenario

type Source = str | os.PathLike[str] | Table | Scenario
FORMAT = 1
SHIPPED = {
    "ice-war": ("ice-war", "combat.tables.standard"),
    "red-guard": ("red-guard", "combat.tables.standard"),
    "fredericksburg": ("fredericksburg", "combat"),
    "afrika-korps": ("afrika-korps", "combat.tables.classic"),
    "postal": ("afrika-korps", "combat.tables.postal"),
    "engberg": ("afrika-korps", "combat.tables.engberg"),
    "origins": ("origins-europe", "conflict"),
    "origins-europe": ("origins-europe", "conflict"),
}
"""The scenario file and the key of each. Reading only that spares a preview the wait for Numba."""
_OPTIONS: Mapping[str, Option] = {"leftovers": LEFTOVERS_OPTION, "cards": CARDS_OPTION}


def table(source: Source, *, leftovers: str | None = None, cards: bool | None = None) -> Table:
    """A shipped table's name, the path of a table or scenario file, or a loaded scenario.

    `leftovers` and `cards` are off unless they are given, or the scenario has them on.
    """
    given = {"leftovers": leftovers, "cards": cards}
    changes = check_options(_OPTIONS, {k: v for k, v in given.items() if v is not None})
    return attrs.evolve(_find(source), **changes)


def plot(first: Source, *others: Source, modifier: int = 0) -> "Figure":
    """A chart of a whole table, or of several side by side."""
    return table(first).plot(*map(table, others), modifier=modifier)


def _find(source: Any) -> Table:
    if isinstance(source, Table):
        return source
    if hasattr(source, "ruleset"):
        return _of_scenario(source)
    if not isinstance(source, str | os.PathLike):
        raise CampaignError(f"expected a table's name or path, or a scenario, not {source!r}")
    if (name := os.fspath(source).strip().casefold()) in SHIPPED:
        return _shipped(name)
    path = Path(source)
    if not path.suffix:
        raise CampaignError(f"{unknown('table', source, SHIPPED)}, or give a file's path")
    if path.suffix.casefold() == ".toml":
        return _of_toml(path)
    try:
        return Table(path.name, read_combat_table(None, path))
    except ValueError as error:
        raise CampaignError(f"{path.name}: {error}") from None


def _shipped(name: str) -> Table:
    stem, key = SHIPPED[name]
    path = Path(str(resources.files("campaign.scenarios"))) / f"{stem}.toml"
    data = read_toml(path)
    sure_ratio = data.get("combat", {}).get("sure_ratio", 0)
    for part in key.split("."):
        data = data[part]
    return Table(name, structure(data, CombatTable, path.name), sure_ratio=sure_ratio)


def _of_toml(path: Path) -> Table:
    data = read_toml(path)
    if "ruleset" in data or "extends" in data:
        from campaign.catalog import load

        return _of_scenario(load(path))
    check_format(data, path.name, FORMAT)
    del data["format"]
    printed = structure({"provenance": "reconstructed"} | data, CombatTable, path.name)
    return Table(path.name, printed)


def _of_scenario(scenario: Any) -> Table:
    """The table that its games are set up with."""
    if not hasattr(scenario.ruleset, "combat_rules"):
        raise CampaignError(f"{scenario.name} has no combat table")
    options = scenario.options
    printed, sure_ratio = scenario.ruleset.combat_rules(options)
    leftovers, cards = options.get("leftovers", "none"), options.get("cards", False)
    return Table(scenario.name, printed, leftovers, cards, sure_ratio)
