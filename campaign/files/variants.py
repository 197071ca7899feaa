"""A file of named variants, each a table of the options that it changes."""

import os
from pathlib import Path
from typing import Any

import attrs

from campaign.files.toml import check_format, read_toml, structure

FORMAT = 1


@attrs.frozen
class _File:
    format: int
    variants: dict[str, dict[str, Any]]


def read_variants(path: Path) -> dict[str, dict[str, Any]]:
    """Each variant's options, in the file's order. A file that one names is found beside it."""
    data = read_toml(path)
    check_format(data, path.name, FORMAT)
    return {
        name: {option: _beside(path, value) for option, value in options.items()}
        for name, options in structure(data, _File, path.name).variants.items()
    }


def _beside(path: Path, value: Any) -> Any:
    names_a_file = isinstance(value, str) and Path(value).suffix[1:].isalpha()
    return os.fspath(path.parent / value) if names_a_file else value
