"""A study's `out`: a folder with a results file a variant."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from campaign.engine.errors import CampaignError
from campaign.engine.output import Output
from campaign.engine.policies import Policy
from campaign.engine.scenario import Scenario
from campaign.study.plan import Plan
from campaign.study.reading import SUFFIXES, read_batch


def results_files(folder: object, variants: Mapping[str, Scenario]) -> dict[str, Path]:
    """Each is named by its label, for people, and by its fingerprint, so that none collide."""
    path = _made(folder)
    return {
        label: path / f"{_plain(label)}-{variant.fingerprint[:8]}.parquet"
        for label, variant in variants.items()
    }


def subfolders(folder: object, commanders: Collection[str]) -> dict[str, Path]:
    """A folder for each commander's study."""
    path = _made(folder)
    folders = {name: path / _plain(name).casefold() for name in commanders}
    if len(set(folders.values())) < len(folders):
        raise CampaignError(f"{folder}: two commanders' names are too alike to name a folder each")
    return folders


def stored_runs(file: Path, variant: Scenario, seed: int, policies: Mapping[str, Policy]) -> int:
    """How many runs were asked of a file before. One that holds anything else is refused."""
    output = Output(file)
    try:
        stored = read_batch(file)
    except CampaignError:
        if output.occupied:
            raise
        return 0
    if reason := Plan(variant, seed, policies).header.difference(stored.header):
        raise CampaignError(f"{file}: it holds another batch ({reason}); choose another folder")
    return stored.runs


def _made(folder: object) -> Path:
    if not isinstance(folder, str | os.PathLike) or not os.fspath(folder):
        raise CampaignError(f"out must be the name of a folder, not {folder!r}")
    path = Path(os.path.expanduser(folder))  # noqa: PTH111 (as in Output)
    if path.is_file() or (path.suffix.lower() in SUFFIXES and not path.exists()):
        raise CampaignError(f"{folder}: a comparison needs a folder, to keep a file a variant")
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise CampaignError(f"{folder}: cannot make the folder: {error.strerror}") from None
    return path


def _plain(label: str) -> str:
    return re.sub(r"[^\w=+-]+", "_", label)[:50]
