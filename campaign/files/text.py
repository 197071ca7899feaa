"""Reading a text file."""

import math
from pathlib import Path

import charset_normalizer

from campaign.engine.errors import CampaignError

MOST_BYTES = 10_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    """The contents of a file saved as UTF-8, UTF-16 or Windows-1252."""
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except OSError as error:
        cause = "is a folder, not a file" if path.is_dir() else str(error.strerror).lower()
        raise CampaignError(f"{path}: {cause}") from None
    if len(raw) > most:
        raise CampaignError(f"{path.name}: larger than the limit of {most:,} bytes")
    # The library scores for prose, which a block of terrain is not: left to itself it refuses
    # some maps and reads others' UTF-8 as Windows-1252.
    readings = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None:
        raise CampaignError(f"{path.name}: not readable as text; save it as UTF-8")
    return str(text)
