"""Orders spelled as numbered actions: first the kind, then a word for each field."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs
import numpy as np

from campaign.engine.codes import Codec, code
from campaign.engine.errors import CampaignError, IllegalOrderError, unknown
from campaign.engine.orders import Order, Orders
from campaign.engine.records import Array

KIND, COUNT = "kind", "count"
LARGEST_COUNT = 10
"""The largest count that a legal list may offer."""
_COLUMNS = ("a", "b", "c")


class Action(NamedTuple):
    """One word of an order."""

    vocabulary: str
    word: str

    def __str__(self) -> str:
        return f"{self.vocabulary} {self.word}"


class Actions(tuple[Action, ...]):
    """What each action number means. A scenario's are always the same."""

    __slots__ = ()

    def number(self, vocabulary: str, word: str) -> int:
        """The action that says this word."""
        if (vocabulary, word) not in self:
            words = [action.word for action in self if action.vocabulary == vocabulary]
            known = dict.fromkeys(action.vocabulary for action in self)
            raise CampaignError(
                unknown(vocabulary, word, words)
                if words
                else unknown("vocabulary", vocabulary, known)
            )
        return self.index((vocabulary, word))


class Grammar:
    """A scenario's actions, and the one that stands for each number in a row of `Orders`."""

    def __init__(self, codec: Codec) -> None:
        kinds = sorted(codec.vocabularies, key=lambda kind: kind.kind)
        self.fields = [
            [(name, words or COUNT) for name, words in codec.vocabularies[kind].items()]
            for kind in kinds
        ]
        """By a kind's action: the name and vocabulary of each of its fields."""
        counts = {count: str(count) for count in range(1, LARGEST_COUNT + 1)}
        words = {**codec.names.words, COUNT: counts}
        used = sorted({vocabulary for fields in self.fields for _, vocabulary in fields})
        blocks: dict[str, Mapping[int, str]] = {KIND: {code(kind): kind.kind for kind in kinds}}
        blocks |= {vocabulary: words[vocabulary] for vocabulary in used}
        self.actions = Actions(Action(v, w) for v, block in blocks.items() for w in block.values())
        self._lookups: dict[str, tuple[Array, Array]] = {}
        first = 0
        for vocabulary, block in blocks.items():
            self._lookups[vocabulary] = np.sort(list(block)), first + np.argsort(list(block))
            first += len(block)

    def translate(self, vocabulary: str, numbers: Array) -> Array:
        """The actions for some of a vocabulary's numbers."""
        if vocabulary == COUNT and numbers.max() > LARGEST_COUNT:
            raise CampaignError(f"a legal order counts past {LARGEST_COUNT}, the largest action")
        known, actions = self._lookups[vocabulary]
        found: Array = actions[known.searchsorted(numbers)]
        return found

    def spell(self, order: Order) -> list[Action]:
        """All the words of an order."""
        fields = self.fields[self.actions.number(KIND, order.kind)]
        return [Action(KIND, order.kind), *(Action(v, str(getattr(order, f))) for f, v in fields)]


@attrs.frozen(eq=False)
class Draft:
    """An order in the making. A word that all the remaining orders share is filled in."""

    _grammar: Grammar
    _orders: Orders
    _left: Array
    """The places in the legal list of the orders that begin with the chosen words."""
    chosen: tuple[int, ...]
    field: str | None = None
    """What the next word is for, or None if the order is whole."""
    _next: Any = None
    """The next action of each order that is left."""

    @classmethod
    def begin(cls, grammar: Grammar, orders: Sequence[Order]) -> Draft:
        assert isinstance(orders, Orders)
        return cls._filled(grammar, orders, np.arange(len(orders)), ())

    @classmethod
    def _filled(
        cls, grammar: Grammar, orders: Orders, left: Array, chosen: tuple[int, ...]
    ) -> Draft:
        while not chosen or len(chosen) <= len(grammar.fields[chosen[0]]):
            place = len(chosen) - 1
            field, vocabulary = grammar.fields[chosen[0]][place] if chosen else (KIND, KIND)
            numbers = orders.rows[_COLUMNS[place] if chosen else "kind"][left]
            actions = grammar.translate(vocabulary, numbers)
            if len(left) > 1 and (actions != actions[0]).any():
                return cls(grammar, orders, left, chosen, field, actions)
            chosen += (int(actions[0]),)
        return cls(grammar, orders, left, chosen)

    @property
    def order(self) -> Order | None:
        """The order, once it is whole."""
        return None if self.field else self._orders[int(self._left[0])]

    def mask(self) -> Array:
        """1 for each action that can come next."""
        mask = np.zeros(len(self._grammar.actions), np.int8)
        mask[self._next] = 1
        return mask

    def after(self, action: int) -> Draft:
        """The draft with one more word."""
        left = self._left[self._next == action]
        if not len(left):
            word = self._grammar.actions[action]
            raise IllegalOrderError(f"action {action} ({word}) is masked out: choose {self}")
        return self._filled(self._grammar, self._orders, left, (*self.chosen, action))

    def actions_for(self, order: Order) -> list[int]:
        """The actions that would finish this draft as a given order."""
        if isinstance(order, Order):
            words = [self._grammar.actions.number(*word) for word in self._grammar.spell(order)]
            draft, actions = self, []
            while draft.field and list(draft.chosen) == words[: len(draft.chosen)]:
                actions.append(words[len(draft.chosen)])
                draft = draft.after(actions[-1])
            if draft.order == order:
                return actions
        raise IllegalOrderError(f"{order!r} is not open now: choose {self}")

    def __str__(self) -> str:
        """The question, such as `"to" for move Hancock`."""
        words = " ".join(self._grammar.actions[action].word for action in self.chosen)
        return f'"{self.field}" for {words}' if words else "a kind of order"
