"""Victory points, counted after every battle and again on the last date."""

from campaign.board.arrays import Edge
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.games.fredericksburg.events import VICTORY_COUNT
from campaign.games.fredericksburg.pieces import CONFEDERATE, UNION, Kind, Position, Rank, Unit
from campaign.games.fredericksburg.rules.end_of_battle import factors_in, is_in_play
from campaign.rules.pieces import Pile, army
from campaign.rules.supply import edges_supplied


@rule
def scores(unit: Unit) -> bool:
    """Union corps headquarters score; so do Confederate divisions, or their headquarters."""
    rank = Rank.CORPS if unit.side == UNION else Rank.DIVISION
    return unit.rank == rank and (is_in_play(unit) or unit.pile == Pile.AWAITED)


@rule
def points_of(position: Position, side: int) -> int:
    """A side's points if they were counted now.

    One for each scoring counter, and one for having any unit in the enemy's base pile. The Union
    adds one for a supply road off the south edge, and one for each of its headquarters in the
    Confederate base pile if its factors there outnumber the enemy's by more than two to one.
    Any handicap, which is no printed rule, is added to the Union's.
    """
    base = position.sides[1 - side].base
    points = position.sides[side].carried
    raiders = headquarters = 0
    for unit in army(position, side):
        points += scores(unit)
        raiders += unit.pile == base
        headquarters += unit.pile == base and unit.kind == Kind.HEADQUARTERS
    points += raiders > 0
    if side == UNION:
        points += position.rules.handicap
        points += edges_supplied(position, UNION) & Edge.SOUTH != 0
        if factors_in(position, UNION, base) > 2 * factors_in(position, CONFEDERATE, base):
            points += headquarters
    return points


@rule
def count_victory(position: Position) -> None:
    """The margin sets the level. The victor may carry points forward, or end the campaign."""
    union, confederate = position.sides[UNION], position.sides[CONFEDERATE]
    union.points, confederate.points = points_of(position, UNION), points_of(position, CONFEDERATE)
    lead = union.points - confederate.points
    number = -1
    for each in position.levels:
        number += abs(lead) >= each.margin
    level = position.levels[number]
    union.carried, confederate.carried = level.carries * (lead > 0), level.carries * (lead < 0)
    position.course.level = number
    position.now.over |= level.ends
    log(position, VICTORY_COUNT, union.points, confederate.points, number)
