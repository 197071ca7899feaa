"""Who plays a command's games: local workers, or a Dask cluster."""

import contextlib
import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Annotated

import typer

from campaign.cli import messages
from campaign.cli.arguments import number
from campaign.engine.errors import CampaignError

if TYPE_CHECKING:
    from campaign.study.workers import Players

Workers = Annotated[
    str | None,
    typer.Option(metavar="N", help="How many processes play. By default, up to one a core."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler."),
]


@contextlib.contextmanager
def hire(
    workers: str | None, scheduler: str | None
) -> Iterator[tuple[int | None, Executor | None]]:
    """The `workers` and `executor` that the two flags ask for."""
    from campaign.study.workers import MOST_WORKERS

    count = None if workers is None else number("--workers", workers, 1, MOST_WORKERS)
    with contextlib.nullcontext() if scheduler is None else _cluster(scheduler) as executor:
        yield count, executor


@contextlib.contextmanager
def players_for(workers: str | None, scheduler: str | None) -> Iterator["Players"]:
    """The players that the two flags ask for."""
    from campaign.study.workers import Players

    with hire(workers, scheduler) as hired, Players(*hired) as players:
        yield players


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise CampaignError('--scheduler needs Dask: pip install "campaign[dask]"') from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise CampaignError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    # A lost scheduler would log a traceback for each task, ahead of our one line.
    for name in ("distributed", "concurrent.futures"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address.strip(), timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CampaignError(f"--scheduler {address}: cannot connect: {error}") from None
    with client:
        if not client.nthreads():
            messages.say(f"The cluster at {address} has no workers yet. Waiting for one...")
        yield client.get_executor(pure=False)
