"""Reading a text file."""

import contextlib
import difflib
import math
import os
from pathlib import Path

import charset_normalizer

from campaign.engine.errors import CampaignError

MOST_BYTES = 10_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, this takes a name that is too long for any file."""
    return os.path.isfile(path)  # noqa: PTH113


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    """The contents of a file that is within a limit."""
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except OSError as error:
        is_folder = os.path.isdir(path)  # noqa: PTH112
        cause = "is a folder, not a file" if is_folder else str(error.strerror).lower()
        hint = _look_alike(path) if isinstance(error, FileNotFoundError) else ""
        raise CampaignError(f"{path}: {cause}{hint}") from None
    except ValueError:
        raise CampaignError(f"{str(path)!r} is not a file's name") from None
    if len(raw) > most:
        raise CampaignError(f"{path.name}: larger than the limit of {most:,} bytes")
    return raw


def _look_alike(path: Path) -> str:
    with contextlib.suppress(OSError):
        names = {file.name.casefold(): file.name for file in path.parent.iterdir()}
        for name in difflib.get_close_matches(path.name.casefold(), names, n=1, cutoff=0.7):
            return f' (did you mean "{names[name]}"?)'
    return ""


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    """The contents of a file saved as UTF-8, UTF-16 or Windows-1252."""
    raw = read_bytes(path, most)
    # The library scores for prose, which a block of terrain is not: left to itself it refuses
    # some maps and reads others' UTF-8 as Windows-1252.
    readings = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None:
        raise CampaignError(f"{path.name}: not readable as text; save it as UTF-8")
    return str(text)
