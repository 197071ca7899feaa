"""Exact odds for War at Sea, under dice rules that have not been checked against its rulebook.

A ship rolls a die for each gunnery point: a 5 sends its target to port, and a 6 does one die of
damage. Damage above a ship's armour sinks it, and damage equal to it cuts its gunnery to 1.
"""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.options import Switch, whole

CAVEAT = "These dice rules are unverified: they have not been checked against the rulebook."
SHIPS = {
    "Bismarck": "4+9-6",
    "Scharnhorst": "3+5-7",
    "Gneisenau": "3+5-7",
    "Hipper": "1+2-7",
    "Scheer": "2+2-5",
    "Washington": "5-5-4",
    "Nelson": "5-5-3",
    "Hood": "4-4-7",
    "Barham": "4-4-4",
    "Revenge": "4-4-3",
    "Renown": "3-3-6",
    "cruiser": "1-1-7",
    "Littorio": "4-6-6",
}
"""Gunnery, armour and speed. A plus marks the German bonus of 1 on each die."""
MOST_SHIPS = 6
MOST_DICE = 1000
_FACTORS = re.compile(r"(\d)(\+-?|-)(\d)-\d")
_CONVOY_ARMOUR = 3
_SIXTH = Fraction(1, 6)


@attrs.frozen
class Ship:
    gunnery: int
    armour: int
    bonus: bool = False
    damage: int = 0


type _Fleet = tuple[Ship, ...]
type Ships = str | Sequence[str]


@attrs.frozen
class Duel:
    """Who is left at sea when the firing stops."""

    first: Fraction
    second: Fraction
    neither: Fraction


def duel(first: Ships, second: Ships, *, keep_bonus: bool = False) -> Duel:
    """Fight to the end. A ship is a name or factors such as "4+9-6", with ":2" for damage.

    Nobody withdraws, and all fire at the most damaged enemy, or else the first listed. A damaged
    German ship loses its bonus unless `keep_bonus` is true.
    """
    keeps = Switch(False, "").check(keep_bonus)

    @functools.cache
    def fight(ours: _Fleet, theirs: _Fleet) -> tuple[Fraction, Fraction]:
        if not (ours and theirs):
            return Fraction(bool(ours)), Fraction(bool(theirs))
        wins = losses = changes = Fraction(0)
        replies = _after_fire(theirs, ours, keeps)
        for left, chance in _after_fire(ours, theirs, keeps).items():
            for facing, other in replies.items():
                # A round in which nothing happens is fought again, so it is left out.
                if (left, facing) != (ours, theirs):
                    both, (win, loss) = chance * other, fight(left, facing)
                    wins, losses, changes = wins + both * win, losses + both * loss, changes + both
        return wins / changes, losses / changes

    wins, losses = fight(_fleet(first), _fleet(second))
    return Duel(wins, losses, 1 - wins - losses)


def _after_fire(fleet: _Fleet, enemy: _Fleet, keeps: bool) -> dict[_Fleet, Fraction]:
    target, rest = fleet[0], fleet[1:]
    dice = tuple(
        ship.bonus and (keeps or not ship.damage)
        for ship in enemy
        for _ in range(1 if ship.damage == ship.armour else ship.gunnery)
    )
    stays = _endures(target.armour - target.damage, dice)
    fleets = {(attrs.evolve(target, damage=target.damage + n), *rest): p for n, p in stays.items()}
    return fleets | {rest: 1 - sum(stays.values(), Fraction(0))}


@functools.cache
def _endures(room: int, bonuses: tuple[bool, ...]) -> dict[int, Fraction]:
    """The chance of being neither sunk nor disabled, by damage taken, after a die for each flag."""
    stays = {0: Fraction(1)}
    for bonus in bonuses:
        hit = _SIXTH * (1 + bonus)
        before, stays = stays, defaultdict(Fraction)
        for damage, chance in before.items():
            stays[damage] += chance * (1 - hit - _SIXTH)
            for total in range(damage + 1, min(damage + 6, room) + 1):
                stays[total] += chance * hit * _SIXTH
    return dict(stays)


def _fleet(ships: Ships) -> _Fleet:
    listed = ships.split(",") if isinstance(ships, str) else ships
    if not isinstance(listed, Sequence) or not 1 <= len(listed) <= MOST_SHIPS:
        raise CampaignError(f"a side has from 1 to {MOST_SHIPS} ships, not {ships!r}")
    return tuple(sorted(map(_ship, listed), key=lambda ship: -ship.damage))


def _ship(text: str) -> Ship:
    name, _, damage = (part.strip() for part in str(text).partition(":"))
    known = {each.casefold(): factors for each, factors in SHIPS.items()}
    if not (match := _FACTORS.fullmatch(known.get(name.casefold(), name))):
        raise CampaignError(f'{unknown("ship", name, SHIPS)}, or give factors such as "4+9-6"')
    gunnery, armour = whole(int(match[1]), 1, 9, f"{name}: gunnery"), int(match[3])
    points = int(damage) if re.fullmatch(r"\d{1,9}", damage) else damage or 0
    return Ship(gunnery, armour, "+" in match[2], whole(points, 0, armour, f"{name}: damage"))


def clears_u_boats(points: int, u_boats: int) -> Fraction:
    """The chance that a pool of anti-submarine dice, each 5 or 6 stopping one, stops so many."""
    points, u_boats = whole(points, 0, MOST_DICE, "points"), whole(u_boats, 1, 100, "U-boats")
    too_few = range(min(u_boats, points + 1))
    return 1 - Fraction(sum(math.comb(points, n) * 2 ** (points - n) for n in too_few), 3**points)


def points_to_clear(u_boats: int) -> int:
    """The fewest anti-submarine points that have an even chance of it."""
    return next(n for n in range(MOST_DICE) if 2 * clears_u_boats(n, u_boats) >= 1)


def convoys_arrive(convoys: int = 3, strikes: int = 1, *, delays: bool = False) -> Fraction:
    """The chance that all get through so many air strikes each.

    With `delays`, a disabled convoy sails on later instead of being stopped.
    """
    convoys, strikes = whole(convoys, 1, 100, "convoys"), whole(strikes, 0, 100, "strikes")
    endures = [
        sum(_endures(_CONVOY_ARMOUR, (False,) * n).values(), Fraction(0))
        for n in range(strikes + 1)
    ]
    if not delays:
        return endures[-1] ** convoys
    # The strikes that disable it do no damage, and the others are as before.
    ways = (math.comb(strikes, n) * _SIXTH ** (strikes - n) * p for n, p in enumerate(endures))
    return sum(ways, Fraction(0)) ** convoys


def contest(*, keep_bonus: bool = False) -> dict[int, str]:
    """Our answers to questions 5 to 10 of the contest in The General 13-5."""
    duels = [duel(f"Bismarck:{n}", "Washington", keep_bonus=keep_bonus) for n in range(10)]
    most = max(n for n, it in enumerate(duels) if it.first > it.second)
    better = f"{float(duels[most].first):.1%} to {float(duels[most].second):.1%}"
    answers = {5: f"Bismarck outlasts Washington with up to {most} damage: {better}"}
    for question, boats in ((6, 7), (7, 5)):
        points = points_to_clear(boats)
        chance = float(clears_u_boats(points, boats))
        answers[question] = f"{points} anti-submarine points stop {boats} U-boats: {chance:.1%}"
    for question, count, german in ((8, 3, "Bismarck"), (9, 2, "Scharnhorst")):
        it = duel(["cruiser"] * count, german, keep_bonus=keep_bonus)
        chances = f"British {float(it.first):.1%}, Germans {float(it.second):.1%}"
        answers[question] = f"{count} cruisers against {german}: {chances}"
    answers[10] = f"All 3 convoys get past an air strike each: {float(convoys_arrive()):.1%}"
    return answers
