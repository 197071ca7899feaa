"""Shares the runs of one batch, or of many in turn, between this process and its workers."""

from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from typing import Any, Self

import loky

from campaign.engine.errors import CampaignError
from campaign.engine.options import whole
from campaign.study.deck import Deck
from campaign.study.plan import Plan, describe
from campaign.study.pool import start_pool
from campaign.study.table import Chunk

type _Pending = dict[Future[Chunk], range]

MOST_WORKERS = 1_024
_TRIAL_SECONDS = 0.1
"""How long this process plays before it trusts the pace."""
_START_SECONDS = 1.0
"""About how long a worker takes to import the library and load its kernels."""
_TURN_SECONDS = 0.05
"""How long this process plays before it looks at its workers again."""
_CHUNK_SECONDS = 0.25
_MOST_PENDING = 512
"""Chunks handed at once to an executor of unknown size."""
_MOST_LOSSES = 3
"""How often in a row the workers may be lost with nothing to show."""


class Players:
    """This process and its local workers, or else an executor. Use it in a `with` block.

    Local workers start when the work is worth it, serve every later batch, and end with the block.
    """

    def __init__(self, workers: int | None = None, executor: Executor | None = None) -> None:
        if not isinstance(executor, Executor | None):
            raise CampaignError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
        self._workers = None if workers is None else whole(workers, 1, MOST_WORKERS, "workers")
        self._executor, self._cores = executor, int(loky.cpu_count())
        self._pool: Any = None
        self._played = 0.0
        self._pool_size = self._expected = self._losses = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._end_pool(kill=error is not None)

    def expect(self, games: int) -> None:
        """Say how many games are still to come in all, if that is more than the next batch."""
        self._expected = games

    def play(self, plan: Plan, runs: Iterable[range]) -> Generator[Chunk]:
        """Play each run once, and yield the chunks as they finish, in any order."""
        deck = Deck(runs)
        pending: _Pending = {}
        turn = self._share if self._executor is None else self._hand_over
        try:
            while deck or pending:
                try:
                    for chunk in turn(plan, deck, pending):
                        self._expected -= len(chunk)
                        self._played += chunk.seconds
                        yield deck.time(chunk)
                except (BrokenExecutor, CancelledError) as error:
                    self._recover(deck, pending, error)
        finally:
            self._cancel(pending)

    def _share(self, plan: Plan, deck: Deck, pending: _Pending) -> Iterator[Chunk]:
        """Keep the local workers supplied, and play for a moment here."""
        if self._pool is None and (size := self._worth_using(deck) - 1) > 0:
            self._pool, self._pool_size = start_pool(size), size
        players = 1 + self._pool_size
        # This process serves the workers between its own games, so more of them get longer chunks.
        seconds = max(_CHUNK_SECONDS, players * _TURN_SECONDS)
        while deck and len(pending) < 2 * self._pool_size:
            _submit(self._pool, plan, deck, deck.deal(seconds, players), pending)
        if deck:
            yield plan.play(deck.deal(_TURN_SECONDS, players))
        yield from self._collect(pending, timeout=0 if deck else None)

    def _hand_over(self, plan: Plan, deck: Deck, pending: _Pending) -> Iterator[Chunk]:
        """Keep the caller's executor supplied, after one game here to learn the pace."""
        if not deck.games and len(deck) > 1:
            yield plan.play(deck.deal(0))
        while deck and len(pending) < (2 * self._workers if self._workers else _MOST_PENDING):
            hand = deck.deal(_CHUNK_SECONDS, self._workers or self._cores)
            _submit(self._executor, plan, deck, hand, pending)
        yield from self._collect(pending, timeout=None)

    def _worth_using(self, deck: Deck) -> int:
        """All usable cores, or as many as would each play for longer than a worker's start."""
        games = max(len(deck), self._expected)
        if self._workers:
            return min(self._workers, games)
        if self._played < _TRIAL_SECONDS or not deck.games:
            return 1
        return min(self._cores, int(games * deck.seconds_a_game / _START_SECONDS))

    def _collect(self, pending: _Pending, timeout: float | None) -> Iterator[Chunk]:
        for future in wait(pending, timeout, FIRST_COMPLETED).done:
            try:
                chunk = future.result()
            except CampaignError, BrokenExecutor, CancelledError:
                raise
            except Exception as error:
                raise CampaignError(f"a worker could not play: {describe(error)}") from error
            del pending[future]
            self._losses = 0
            yield chunk

    def _recover(self, deck: Deck, pending: _Pending, error: Exception) -> None:
        """Take back the runs that were out, to be dealt again to new workers."""
        self._losses += 1
        if self._losses >= _MOST_LOSSES:
            raise CampaignError(
                "the workers stop before their games are done; if memory ran out, use fewer"
            ) from error
        for hand in pending.values():
            deck.put_back(hand)
        self._cancel(pending)
        self._end_pool(kill=True)

    def _cancel(self, pending: _Pending) -> None:
        # When loky kills its workers it fails their futures, and trips over any cancelled one.
        for future in pending if self._executor else ():
            future.cancel()
        pending.clear()

    def _end_pool(self, *, kill: bool) -> None:
        pool, self._pool, self._pool_size = self._pool, None, 0
        if pool is not None:
            pool.shutdown(kill_workers=kill)


def _submit(executor: Any, plan: Plan, deck: Deck, hand: range, pending: _Pending) -> None:
    try:
        pending[executor.submit(plan.play, hand)] = hand
    except BrokenExecutor:
        deck.put_back(hand)
        raise
    except CampaignError:
        raise
    except Exception as error:
        raise CampaignError(f"the executor takes no more work: {describe(error)}") from error
