"""The two streams: results on standard output, progress and messages on standard error."""

import contextlib
import errno
import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from rich import progress

from campaign.cli.signals import stop_tidily
from campaign.engine.errors import CampaignError
from campaign.report.terminal import Terminal

RUNS_FAILED = 3
"""The exit status of a command that printed results, but had runs that raised."""


def say(message: str) -> None:
    Terminal(stderr=True).print(message, soft_wrap=True)


@contextlib.contextmanager
def results() -> Iterator[Terminal]:
    """Standard output. Typer ends the command quietly if its reader has gone."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield Terminal()
        print(end="", flush=True)
    except OSError as error:
        if error.errno == errno.EPIPE:
            raise
        # Python flushes once more as it exits, and would report the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise CampaignError(f"cannot write the results: {error.strerror}") from None


def present(found: Any, show: Callable[[Terminal, Any], None], *, as_json: bool) -> None:
    """Print a result as tables; or as JSON, with its warnings said apart."""
    with results() as terminal:
        if as_json:
            print(json.dumps(found.to_dict(), indent=2))
        else:
            show(terminal, found)
    for warning in found.warnings if as_json else ():
        say(warning)


@contextlib.contextmanager
def progress_bar(runs: int) -> Iterator[Callable[[int], None]]:
    """A function that counts finished runs.

    The bar waits for the first, which comes after any refusal or compiling, and before any worker.
    """
    bar = progress.Progress(
        "Playing",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(compact=True, elapsed_when_finished=True),
        console=Terminal(stderr=True),
        refresh_per_second=5,
        redirect_stdout=False,
    )
    with contextlib.ExitStack() as stack:

        def advance(finished: int) -> None:
            if not bar.task_ids:
                bar.add_task("", total=runs)
                stack.enter_context(stop_tidily())
                stack.enter_context(bar)
            bar.advance(bar.task_ids[0], finished)

        yield advance


@contextlib.contextmanager
def compile_notice() -> Iterator[None]:
    """Say, once, that kernels are being compiled, if any are."""
    logger, notice = logging.getLogger("campaign.compile"), _Notice()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(notice)
    try:
        yield
    finally:
        logger.removeHandler(notice)
        logger.setLevel(level)


class _Notice(logging.Handler):
    said = False

    def emit(self, record: logging.LogRecord) -> None:
        if not self.said:
            self.said = True
            say("Compiling the rules (first run only; it can take up to a minute)...")
