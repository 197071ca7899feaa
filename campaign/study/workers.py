"""Shares a batch's runs between this process and its workers."""

import contextlib
import signal
import threading
import time
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait

import loky

from campaign.engine.errors import CampaignError
from campaign.study.plan import Chunk, Plan

_TRIAL_SECONDS = 0.1
_START_SECONDS = 1.0
"""About how long a worker takes to import the library and load its kernels."""
_TURN_SECONDS = 0.05
"""How long this process plays before it looks at its workers again."""
_CHUNK_SECONDS = 0.25
_IDLE_SECONDS = 60
"""How long a worker outlives a parent that was killed."""
_MOST_PENDING = 512
"""Chunks handed at once to an executor of unknown size."""


def play_runs(
    plan: Plan, runs: range, workers: int | None, executor: Executor | None
) -> Generator[Chunk, None, None]:
    """Play each run once, and yield the chunks as they finish, in any order."""
    deck = _Deck(runs)
    # This game compiles the kernels, so that the workers find them in the cache.
    yield plan.play(deck.take(1))
    yield from _time_games(plan, deck)
    try:
        if executor is not None:
            yield from _hand_over(plan, deck, executor, workers)
        elif (players := min(workers or _worth_using(deck), len(deck))) > 1:
            yield from _share(plan, deck, players)
        else:
            while deck:
                yield plan.play(deck.deal(_TURN_SECONDS))
    except BrokenExecutor as error:
        raise CampaignError(
            "a worker stopped before its games were done; if memory ran out, use fewer workers"
        ) from error


class _Deck:
    """The runs that nobody has taken yet."""

    def __init__(self, runs: range) -> None:
        self._runs = runs
        self.seconds_a_game = _TRIAL_SECONDS

    def __len__(self) -> int:
        return len(self._runs)

    def take(self, count: int) -> range:
        taken, self._runs = self._runs[:count], self._runs[count:]
        return taken

    def deal(self, seconds: float, players: int = 1) -> range:
        """Runs for about so long, but fewer near the end, so that all players finish together."""
        return self.take(max(1, min(int(seconds / self.seconds_a_game), len(self) // players // 4)))


def _time_games(plan: Plan, deck: _Deck) -> Iterator[Chunk]:
    """Play for a moment, or a quarter of the runs if that is sooner, to learn the pace."""
    spent = 0.0
    for games in range(1, len(deck) // 4 + 1):
        start = time.perf_counter()
        chunk = plan.play(deck.take(1))
        spent += time.perf_counter() - start
        deck.seconds_a_game = spent / games
        yield chunk
        if spent > _TRIAL_SECONDS:
            return


def _worth_using(deck: _Deck) -> int:
    """All usable cores, or as many as would each have more to do than a worker's start costs."""
    return min(int(loky.cpu_count()), int(len(deck) * deck.seconds_a_game / _START_SECONDS))


def _share(plan: Plan, deck: _Deck, players: int) -> Iterator[Chunk]:
    """Play here, and in one local worker for each other player."""
    # This process serves the workers between its own games, so more of them get longer chunks.
    seconds = max(_CHUNK_SECONDS, players * _TURN_SECONDS)
    pending: set[Future[Chunk]] = set()
    with _local_pool(players - 1) as pool:
        while deck:
            while deck and len(pending) < 2 * (players - 1):
                pending.add(pool.submit(plan.play, deck.deal(seconds, players)))
            if deck:
                yield plan.play(deck.deal(_TURN_SECONDS, players))
            yield from _collect(pending, timeout=0)
        while pending:
            yield from _collect(pending)


def _hand_over(plan: Plan, deck: _Deck, executor: Executor, workers: int | None) -> Iterator[Chunk]:
    """Play on the caller's executor, and leave it running."""
    players = workers or loky.cpu_count()
    most = 2 * workers if workers else _MOST_PENDING
    pending: set[Future[Chunk]] = set()
    try:
        while deck or pending:
            while deck and len(pending) < most:
                pending.add(executor.submit(plan.play, deck.deal(_CHUNK_SECONDS, players)))
            yield from _collect(pending)
    finally:
        for future in pending:
            future.cancel()


def _collect(pending: set[Future[Chunk]], timeout: float | None = None) -> Iterator[Chunk]:
    for future in wait(pending, timeout, FIRST_COMPLETED).done:
        pending.remove(future)
        yield future.result()


@contextlib.contextmanager
def _local_pool(workers: int) -> Iterator[Executor]:
    """Workers that end with the block, however it ends."""
    pool = loky.ProcessPoolExecutor(workers, timeout=_IDLE_SECONDS)
    try:
        with _deaf_to_interrupts():
            pool.submit(int)  # The first task starts every worker.
        yield pool
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


@contextlib.contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes started in this block ignore Ctrl-C, which would make each print a traceback."""
    with contextlib.ExitStack() as stack:
        handler = signal.getsignal(signal.SIGINT)  # None if a host program in C installed it.
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, handler)
        yield
