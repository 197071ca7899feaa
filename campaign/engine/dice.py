"""Keyed dice: a roll is a hash of where and when it is made, so there is no generator to share.

The key is (seed, run, stream, date, turn, phase, subject, draw). Two variants of a scenario
therefore meet the same weather, however differently their battles go.
"""

from typing import Any

import numpy as np

from campaign.engine.kernels import rule
from campaign.engine.options import whole
from campaign.engine.position import Layout, Position, State, present_slot
from campaign.engine.records import Array, Code


class Stream(Code):
    """What a die is rolled for."""

    WEATHER = 1
    COMBAT = 2
    SUPPLY = 3
    COMMAND = 4


_MOST_SIDES = 2**31
_FINEST_CHANCE = 1_000_000
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


@rule
def mix(key: int, part: int) -> int:
    """Fold one more part into a key, with SplitMix64's finaliser."""
    bits = np.uint64(key) + (np.uint64(part) + np.uint64(1)) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@rule
def face(key: int, sides: int) -> int:
    """The face, from 1, that a key shows on a die of up to 2**31 sides."""
    return 1 + ((((key >> 32) & 0xFFFFFFFF) * sides) >> 32)


@rule
def phase_key(position: Position, stream: int) -> int:
    """The key of this phase's dice in one stream. The last one is kept, since most are alike."""
    now, last = position.now, position.last_key
    if (
        (last.tick ^ now.tick)
        | (last.run ^ now.run)
        | (last.seed ^ now.seed)
        | (last.stream ^ stream)
    ):
        last.seed, last.run, last.tick, last.stream = now.seed, now.run, now.tick, stream
        game = mix(mix(0, now.seed), now.run)
        last.key = mix(mix(mix(game, stream), now.day), present_slot(position).key)
    return last.key


@rule
def roll(position: Position, stream: int, subject: int, draw: int, sides: int) -> int:
    """Roll a die for a subject, such as a hex or a unit."""
    return face(mix(mix(phase_key(position, stream), subject), draw), sides)


@rule
def happens(position: Position, stream: int, subject: int, draw: int, chance: float) -> bool:
    """Whether something with a chance, to the nearest millionth, comes about."""
    return roll(position, stream, subject, draw, _FINEST_CHANCE) <= chance * _FINEST_CHANCE


@rule
def pick(position: Position, choices: int) -> int:
    """A commander's own draw: a number from 0 to `choices` - 1."""
    position.now.draws += 1
    return roll(position, Stream.COMMAND, position.now.side, position.now.draws, choices) - 1


class Dice:
    """One stream's dice in the present phase, for a model written in Python."""

    def __init__(self, position: Any, stream: Stream, subject: int = 0) -> None:
        self._layout: Layout = position.layout
        self._state: State = position.state
        self._stream, self._subject, self._draws = int(stream), subject, 0

    def roll(self, sides: int = 6) -> int:
        """A die's face, from 1."""
        return self._roll(whole(sides, 1, _MOST_SIDES, "sides"))

    def chance(self) -> float:
        """An even draw from 0 up to 1."""
        return (self._roll(_MOST_SIDES) - 1) / _MOST_SIDES

    def _roll(self, sides: int) -> int:
        self._draws += 1
        position = self._layout.open(self._state)
        return self._layout.entry(roll)(position, self._stream, self._subject, self._draws, sides)

    def _table(self, name: str) -> Array:
        """One of the game's state tables."""
        return self._layout.array(self._state, name)
