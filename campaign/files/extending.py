"""A scenario file laid over the one that it extends."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from campaign.engine.errors import CampaignError, unknown
from campaign.files.maps import SUFFIXES
from campaign.files.problems import trail
from campaign.files.sheets import is_sheet

Layer = tuple[str, dict[str, Any]]
"""A file's name, and the keys that it gives itself."""
_PROSE = {"name", "title", "description", "note", "id"}


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key; any other value is replaced.

    A changed table is no longer its publisher's, unless the change gives a provenance.
    """
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both else value
    if "provenance" in base and "provenance" not in changes and merged != base:
        merged["provenance"] = "reconstructed"
    return merged


def empty_tables(base: dict[str, Any], names: object) -> None:
    """Clear the tables with these dotted names, so that nothing of them is inherited."""
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise CampaignError('expected a list of tables, such as ["terrain.types"]')
    for name in names:
        holder, keys = base, name.split(".")
        for depth, key in enumerate(keys, start=1):
            tables = [key for key, value in holder.items() if isinstance(value, dict)]
            if key not in tables:
                raise CampaignError(unknown("table", key, tables))
            if depth == len(keys):
                kept = holder[key].keys() & {"provenance"}
                holder[key] = dict.fromkeys(kept, "reconstructed")
            holder = holder[key]


def credit(layers: list[Layer], problem: str) -> str:
    """Add the file in which a problem's place was typed, if that is not the last to extend it."""
    if len(layers) == 1 or not problem.startswith(prefix := f"{layers[0][0]}: "):
        return problem
    place = re.sub(r'(^|: )unknown key "([^"]*)".*', r"\1\2: ", problem.removeprefix(prefix))
    typed = max(layers, key=lambda layer: len([*trail(layer[1], place)]))
    return problem if typed is layers[0] else f"{problem} (inherited from {typed[0]})"


def moved(value: Any, home: Path, folder: Path) -> Any:
    """Data whose files lie relative to its home, with their paths from another folder."""
    if isinstance(value, dict):
        return {k: it if k in _PROSE else moved(it, home, folder) for k, it in value.items()}
    if isinstance(value, list):
        return [moved(item, home, folder) for item in value]
    if is_sheet(value) or (isinstance(value, str) and value.casefold().endswith(SUFFIXES)):
        try:
            return Path(os.path.relpath(home.resolve() / value, folder.resolve())).as_posix()
        except ValueError:  # They are on different drives.
            return str(home.resolve() / value)
    return value
