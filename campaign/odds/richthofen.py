"""Hit chances in Richthofen's War, from Bill Doneher's charts in The General 13-5.

The game's damage table is not at hand. The charts fix how many totals of two dice hit, and the sum
of their damage. That those are the highest totals is confirmed only for class A at range 1.
"""

from fractions import Fraction

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.options import whole
from campaign.rules.combat_table import throws_of

HITS = {
    "A": ((10, 42), (9, 33), (7, 19), (7, 13), (6, 10), (5, 8), (4, 7)),
    "B": ((9, 37), (9, 27), (7, 18), (6, 11), (5, 9), (4, 8), (4, 5)),
    "C": ((9, 27), (8, 19), (7, 15), (6, 10), (5, 8), (4, 7), (3, 4)),
    "D": ((7, 17), (6, 10), (4, 7), (4, 5), (4, 5), (3, 3), (2, 2)),
}
"""By class and then range: how many totals hit, and their damage added up."""
RANGES = range(1, 8)
ACES = {"none": 0, "firing": 1, "target": -1, "both": 0}
_THROWS = throws_of("2d6")
_TOTALS = len(set(_THROWS))


@attrs.frozen
class Shot:
    """One burst of fire."""

    needs: int
    """The least total that hits, as the dice fall."""
    chance: Fraction
    article_chance: Fraction
    """What comes of taking the eleven totals as equally likely."""
    article_damage: Fraction
    """The mean damage of a hit on the same assumption, with no ace. The true mean is unknown."""


def shot(plane_class: str, range_: int, ace: str = "none") -> Shot:
    """`ace` says who is one: "firing" adds 1 to the roll, and "target" takes 1 off."""
    if (letter := str(plane_class).strip().upper()) not in HITS:
        raise CampaignError(unknown("class", plane_class, HITS))
    hitting, damage = HITS[letter][whole(range_, RANGES[0], RANGES[-1], "range") - 1]
    totals = hitting + _modifier(ace)
    needs = max(_THROWS) + 1 - totals
    chance = Fraction(sum(total >= needs for total in _THROWS), len(_THROWS))
    return Shot(needs, chance, Fraction(totals, _TOTALS), Fraction(damage, hitting))


def _modifier(ace: str) -> int:
    if (who := str(ace).strip().casefold()) not in ACES:
        raise CampaignError(unknown("ace", ace, ACES))
    return ACES[who]
