"""The runs of a batch that nobody has taken yet, dealt in hands that take a given time."""

from collections import deque
from collections.abc import Iterable

from campaign.study.table import Chunk


class Deck:
    """It learns the pace of the games from the chunks that come back."""

    def __init__(self, runs: Iterable[range]) -> None:
        self._runs = deque(stretch for stretch in runs if stretch)
        self._left = sum(map(len, self._runs))
        self.games, self._seconds = 0, 0.0

    def __len__(self) -> int:
        return self._left

    @property
    def seconds_a_game(self) -> float:
        return self._seconds / self.games if self._seconds else 1.0

    def time(self, chunk: Chunk) -> Chunk:
        """Learn from a chunk, and hand it on."""
        self.games += len(chunk)
        self._seconds += chunk.seconds
        return chunk

    def deal(self, seconds: float, players: int = 1) -> range:
        """Runs for about so long, but fewer while the pace is a guess, and near the end.

        The small last hands let all players finish together.
        """
        count = min(int(seconds / self.seconds_a_game), 4 * self.games, self._left // players // 4)
        stretch = self._runs.popleft()
        hand = stretch[: max(1, count)]
        if rest := stretch[len(hand) :]:
            self._runs.appendleft(rest)
        self._left -= len(hand)
        return hand

    def put_back(self, hand: range) -> None:
        self._runs.appendleft(hand)
        self._left += len(hand)
