"""Coming back: the Union's replacement pool, and recovery from the wrecked pile."""

from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.pieces import UNION, Kind, Position, Rank, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.appearance import to_base
from campaign.rules.events import RETURNED
from campaign.rules.pieces import Pile, army
from campaign.rules.placement import to_pile


@rule
def is_ruined(position: Position, corps: Unit) -> bool:
    """A Union corps is ruined when more than half of its infantry units are eliminated."""
    if corps.side != UNION or corps.rank != Rank.CORPS:
        return False
    divisions = eliminated = 0
    for unit in army(position, UNION):
        if unit.formation == corps.id and unit.kind == Kind.INFANTRY:
            divisions += 1
            eliminated += unit.pile == Pile.ELIMINATED
    return 2 * eliminated > divisions


@rule
def why_not_rebuild(position: Position, unit: Unit) -> int:
    """A division costs its infantry strength in replacement points."""
    if unit.pile != Pile.ELIMINATED or unit.kind != Kind.INFANTRY:
        return Refusal.NOT_ELIMINATED
    return ALLOWED if unit.strength <= position.course.replacements else Refusal.NO_REPLACEMENTS


@rule
def rebuild(position: Position, unit: Unit) -> int:
    refusal = why_not_rebuild(position, unit)
    if refusal:
        return refusal
    position.course.replacements -= unit.strength
    to_pile(position, unit, Pile.WRECKED, RETURNED)
    return ALLOWED


@rule
def recover_seniors(position: Position, side: int) -> None:
    """Army, Grand Division and Confederate corps headquarters need not wait their turn."""
    for unit in army(position, side):
        if unit.pile == Pile.WRECKED and unit.senior and unit.rank != Rank.BRANCH:
            to_base(position, unit, RETURNED)


@rule
def why_not_recover(position: Position, leader: Unit) -> int:
    """One Union corps that is not ruined, or one Confederate division, recovers each date.

    Units outside those, such as a Grand Division's cavalry, recover by their own headquarters.
    """
    for unit in army(position, leader.side):
        if unit.formation == leader.id and unit.pile == Pile.WRECKED:
            return Refusal.RUINED if is_ruined(position, leader) else ALLOWED
    return Refusal.NOTHING_WRECKED


@rule
def recover(position: Position, leader: Unit) -> int:
    refusal = why_not_recover(position, leader)
    if refusal:
        return refusal
    for unit in army(position, leader.side):
        if unit.formation == leader.id and unit.pile == Pile.WRECKED:
            to_base(position, unit, RETURNED)
    position.now.side = NOBODY
    return ALLOWED
