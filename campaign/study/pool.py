"""Local worker processes, which ignore Ctrl-C and never outlive their parent."""

import contextlib
import importlib
import os
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any

import loky
import psutil

from campaign.study.garbage import collect_seldom

_WATCH_SECONDS = 0.5


def start_pool(workers: int) -> Any:
    """A loky executor whose workers are already starting."""
    pool = loky.ProcessPoolExecutor(workers, initializer=_begin, initargs=(os.getpid(),))
    with _deaf_to_interrupts():
        # The first task starts every worker. Whatever one takes up after it, loky counts as a leak.
        pool.submit(_load_library)
    return pool


def _load_library() -> None:
    importlib.import_module("campaign.study.plan")


def _begin(parent_id: int) -> None:
    collect_seldom()
    _follow(parent_id)


def _follow(parent_id: int) -> None:
    """End this worker when its parent ends, even by SIGKILL."""

    def watch() -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes started in this block ignore Ctrl-C, which would make each print a traceback."""
    with contextlib.ExitStack() as stack:
        handler = signal.getsignal(signal.SIGINT)  # None if a host program in C installed it.
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, handler)
        yield
