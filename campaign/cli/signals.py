"""Ctrl-C and SIGTERM end a command quietly: at once, unless there is something to tidy away."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import Any


def stop_at_once() -> None:
    """Let Ctrl-C end the process. The compiler would swallow a KeyboardInterrupt, or trip on it."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextlib.contextmanager
def stop_tidily() -> Iterator[None]:
    """In this block a stop unwinds, which ends workers and removes a half-written file."""
    stops = [s for s in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(s) is signal.SIG_DFL]

    def handle_with(handler: Any) -> None:
        for stop in stops:
            signal.signal(stop, handler)

    def unwind(number: int, _frame: object) -> None:
        handle_with(signal.SIG_IGN)  # A second Ctrl-C must not cut the tidying short.
        sys.exit(128 + number)

    handle_with(unwind)
    try:
        yield
    finally:
        handle_with(signal.SIG_DFL)
