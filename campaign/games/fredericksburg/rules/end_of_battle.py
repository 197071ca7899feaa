"""The steps that end a battle. The Union takes each first."""

from campaign.board.search import is_reached
from campaign.engine.kernels import rule
from campaign.games.fredericksburg.pieces import CONFEDERATE, UNION, Kind, Position, Unit
from campaign.games.fredericksburg.rules.jackson import reveal_stack
from campaign.games.fredericksburg.rules.recovery import is_ruined
from campaign.rules.events import WRECKED, Cause
from campaign.rules.pieces import Pile, army, edge_of
from campaign.rules.placement import eliminate, set_disrupted, to_pile
from campaign.rules.supply import edges_supplied, trace_escape


@rule
def eliminate_isolated(position: Position, side: int) -> None:
    """A unit with no path free of enemy zones to any edge is eliminated."""
    trace_escape(position, side)
    for unit in army(position, side):
        if unit.pile == Pile.BOARD:
            # Strategic movement is unit by unit, so no stack stays hidden past the battle.
            reveal_stack(position, position.hexes[unit.hex])
            if not is_reached(position, position.hexes[unit.hex]):
                eliminate(position, unit, Cause.ISOLATION)


@rule
def _starve(position: Position, unit: Unit, cause: int) -> None:
    position.sides[unit.side].lost_to_supply += unit.fights
    to_pile(position, unit, Pile.WRECKED, WRECKED, cause)


@rule
def wreck_unsupplied(position: Position, side: int) -> None:
    """A unit on the board that has failed the supply model's check is wrecked.

    Each supply that a host has delivered saves one, in the order of battle's order.
    """
    own = position.sides[side]
    for unit in army(position, side):
        if unit.pile == Pile.BOARD and not unit.supplied:
            if own.deliveries:
                own.deliveries -= 1
            else:
                _starve(position, unit, Cause.SUPPLY)


@rule
def wreck_ruined_corps(position: Position) -> None:
    """All that is left of a ruined corps is wrecked, but for a division yet to arrive."""
    for corps in army(position, UNION):
        if is_ruined(position, corps):
            for unit in army(position, UNION):
                if unit.formation == corps.id and is_in_play(unit):
                    to_pile(position, unit, Pile.WRECKED, WRECKED, Cause.RUINED_CORPS)


@rule
def is_in_play(unit: Unit) -> bool:
    return unit.pile == Pile.BOARD or edge_of(unit.pile) != 0


@rule
def factors_in(position: Position, side: int, pile: int) -> int:
    factors = 0
    for unit in army(position, side):
        factors += unit.strength * (unit.pile == pile)
    return factors


@rule
def wreck_off_board(position: Position, side: int) -> None:
    """Units in an unfriendly edge pile are wrecked, unless they pass one of three tests.

    They outnumber the enemy there by at least two to one, or have a supply road to that edge, or
    are Confederate cavalry.
    """
    if not position.rules.needs_supply:
        return
    safe = position.sides[side].edges | edges_supplied(position, side)
    for pile in range(Pile.NORTH, Pile.WEST + 1):
        ours, theirs = factors_in(position, side, pile), factors_in(position, 1 - side, pile)
        if not safe & edge_of(pile) and (ours == 0 or ours < 2 * theirs):
            for unit in army(position, side):
                if unit.pile == pile and not (side == CONFEDERATE and unit.kind == Kind.CAVALRY):
                    _starve(position, unit, Cause.OFF_BOARD)


@rule
def end_battle(position: Position) -> None:
    """Every disrupted counter recovers."""
    for unit in position.units:
        if unit.disrupted:
            set_disrupted(position, unit, False)
    position.course.in_battle = False
    position.course.battles += 1
