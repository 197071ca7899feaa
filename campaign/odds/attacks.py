"""What an attack, or a chain of attacks, can do on a combat table."""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.errors import CampaignError
from campaign.engine.options import whole
from campaign.engine.records import Array
from campaign.rules.arithmetic import TOO_WEAK, Effect, leftover_edge, loss_of, odds_column
from campaign.rules.chances import plain_table, result_chances
from campaign.rules.combat_table import CombatTable, Outcome

if TYPE_CHECKING:
    from matplotlib.figure import Figure

type Strengths = str | tuple[int, int]
MOST_FACTORS = 1_000_000
MOST_ATTACKS = 20
MOST_SHIFT = 1000
AUTOMATIC = "automatic victory"
_STRENGTHS = re.compile(r"\s*(-?\d{1,30})\s*[-:\N{EN DASH}]\s*(-?\d{1,30})\s*")


@attrs.frozen
class Attack:
    """The exact chances of one attack. Losses are in factors, and the least that results allow."""

    attack: int
    defence: int
    column: str | None
    """None for an automatic victory."""
    modifier: int
    """All that is added to the dice, but for tactical cards."""
    chances: Mapping[str, Fraction]
    attacker_loss: Fraction
    defender_loss: Fraction


@attrs.frozen
class Chain:
    """Attacks on one defender, each made only if those before have left it in its place."""

    strengths: tuple[tuple[int, int], ...]
    made: tuple[Fraction, ...]
    """The chance that each attack is needed."""
    eliminated: Fraction
    retreated: Fraction
    held: Fraction
    attacker_loss: Fraction
    defender_loss: Fraction


@attrs.frozen(slots=False)
class Table:
    """A combat table, and the rules under which it is read. Get one from `odds.table`."""

    name: str
    printed: CombatTable = attrs.field(repr=False)
    leftovers: str = "none"
    cards: bool = False
    sure_ratio: int = 0
    """At this many to one the defender is eliminated with no roll. 0 if never."""

    @functools.cached_property
    def _plain(self) -> Any:
        return plain_table(self.printed.tables(self.leftovers, self.cards).__getitem__)

    @functools.cached_property
    def _outcomes(self) -> dict[str, Outcome]:
        return self.printed.results | {AUTOMATIC: Outcome(defender=("eliminate",))}

    def attack(self, attack: int, defence: int, *, shift: int = 0, modifier: int = 0) -> Attack:
        """`shift` is in columns, to the attacker's good, and `modifier` is added to the dice."""
        attack, defence = read_strengths((attack, defence))
        shift = whole(shift, -MOST_SHIFT, MOST_SHIFT, "shift")
        modifier = whole(modifier, -MOST_SHIFT, MOST_SHIFT, "modifier")
        if 0 < self.sure_ratio * defence <= attack:
            certain = {AUTOMATIC: Fraction(1)}
            return Attack(attack, defence, None, 0, certain, Fraction(0), Fraction(defence))
        column = odds_column(self._plain, attack, defence, shift)
        if column == TOO_WEAK:
            worst = f"{self.printed.columns[0]}, the worst odds of {self.name}"
            raise CampaignError(f"{attack} against {defence} is worse than {worst}")
        chances = self._chances(column, attack, defence, modifier)
        edge = self.printed.favour * leftover_edge(self._plain, attack, defence)
        ours = theirs = Fraction(0)
        for name, chance in chances.items():
            outcome = self._outcomes[name]
            ours += chance * loss_of(Effect.bits(outcome.attacker), attack, defence)
            theirs += chance * loss_of(Effect.bits(outcome.defender), defence, attack)
        total = self.printed.modifier + modifier + edge
        return Attack(attack, defence, self.printed.columns[column], total, chances, ours, theirs)

    def _chances(
        self, column: int, attack: int, defence: int, modifier: int
    ) -> dict[str, Fraction]:
        chances = result_chances(self._plain, column, attack, defence, modifier)
        return {name: chances[n] for n, name in enumerate(self.printed.results) if n in chances}

    def columns(self, *, modifier: int = 0) -> dict[str, dict[str, Fraction]]:
        """The chances in every column, with nothing left over."""
        modifier = whole(modifier, -MOST_SHIFT, MOST_SHIFT, "modifier")
        return {
            self.printed.columns[n]: self._chances(n, odds.attack, odds.defence, modifier)
            for n, odds in enumerate(self._plain.columns)
        }

    def chain(self, *attacks: Strengths, shift: int = 0, modifier: int = 0) -> Chain:
        """Attacks such as "1-2" or (7, 14), by fresh units each time, scaled to one defence.

        The defender keeps its losses from one to the next, and a second disruption eliminates it.
        """
        strengths = _on_one_defence(attacks)
        full = strengths[0][1]
        holding = {(full, False): Fraction(1)}
        made, eliminated, retreated, ours, theirs = [], *[Fraction(0)] * 4
        for attack, _ in strengths:
            made.append(sum(holding.values(), Fraction(0)))
            before, holding = holding, defaultdict(Fraction)
            # This refuses a bad attack even if it would never be needed.
            self.attack(attack, full, shift=shift, modifier=modifier)
            for (defence, disrupted), so_far in before.items():
                one = self.attack(attack, defence, shift=shift, modifier=modifier)
                ours += so_far * one.attacker_loss
                for name, chance in one.chances.items():
                    effects = Effect.bits(self._outcomes[name].defender)
                    disrupts = bool(effects & Effect.DISRUPT)
                    lost = defence if disrupted and disrupts else loss_of(effects, defence, attack)
                    theirs += so_far * chance * lost
                    if lost == defence:
                        eliminated += so_far * chance
                    elif effects & Effect.RETREAT:
                        retreated += so_far * chance
                    else:
                        holding[defence - lost, disrupted or disrupts] += so_far * chance
        held = 1 - eliminated - retreated
        return Chain(strengths, tuple(made), eliminated, retreated, held, ours, theirs)

    def resolve(self, attacks: Any, defences: Any, shifts: Any = 0, *, seed: int = 0) -> Array:
        """Roll for arrays of combats. Each gets its result's name, or "" if it is too weak."""
        from campaign.odds.sampling import resolve

        return resolve(self, attacks, defences, shifts, seed)

    def plot(self, *others: "Table", modifier: int = 0) -> "Figure":
        """A chart of every column's chances, with any other tables beside it."""
        from campaign.report.odds_chart import plot_tables

        return plot_tables([self, *others], modifier)


def read_strengths(given: object) -> tuple[int, int]:
    if isinstance(given, str) and (match := _STRENGTHS.fullmatch(given)):
        given = int(match[1]), int(match[2])
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise CampaignError(f'expected strengths such as "41:14" or "3-1", not {given!r}')
    return whole(given[0], 1, MOST_FACTORS, "attack"), whole(given[1], 1, MOST_FACTORS, "defence")


def _on_one_defence(attacks: Sequence[Strengths]) -> tuple[tuple[int, int], ...]:
    if not 1 <= len(attacks) <= MOST_ATTACKS:
        raise CampaignError(f"a chain has from 1 to {MOST_ATTACKS} attacks, not {len(attacks)}")
    pairs = [read_strengths(attack) for attack in attacks]
    common = math.lcm(*(defence for _, defence in pairs))
    return tuple((attack * common // defence, common) for attack, defence in pairs)
