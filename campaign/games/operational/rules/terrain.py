"""Terrain that changes in play. A game's state lists the hexes that have, and no others."""

from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.engine.tables import span
from campaign.games.operational.events import CHANGED
from campaign.games.operational.pieces import Hex, Mishap, Position, is_open_to
from campaign.games.operational.rules.losses import remove
from campaign.rules.pieces import stack
from campaign.rules.placement import forget_reach, touch


@rule
def _set_ground(position: Position, hex_: Hex, number: int) -> None:
    ground = position.grounds[number]
    hex_.ground, hex_.cost, hex_.defence = number, ground.cost, ground.defence
    hex_.halts, hex_.invites_advance, hex_.closed = (
        ground.halts,
        ground.invites_advance,
        ground.closed,
    )


@rule
def _convert(position: Position, hex_: Hex) -> bool:
    becomes = position.grounds[hex_.ground].becomes
    if becomes != NOBODY:
        touch(position, hex_)
        _set_ground(position, hex_, becomes)
    return becomes != NOBODY


@rule
def scar(position: Position, hex_: Hex) -> None:
    """Turn a hex into what it becomes, which may drown those in it."""
    course = position.course
    if course.hexes_changed < len(position.scars) and _convert(position, hex_):
        position.scars[course.hexes_changed] = hex_.id
        course.hexes_changed += 1
        forget_reach(position)
        log(position, CHANGED, hex_.id, hex_.ground)
        for unit in stack(position, hex_):
            if position.grounds[hex_.ground].drowns and not is_open_to(position, unit, hex_):
                remove(position, unit, Mishap.DROWNED)


@rule
def clear_scars(position: Position) -> None:
    """Restore the printed map, after another game."""
    if len(position.scars):
        for id_ in span(position.touched, 0, position.marks.touched):
            _set_ground(position, position.hexes[id_], position.hexes[id_].first_ground)


@rule
def lay_out_scars(position: Position) -> None:
    for id_ in span(position.scars, 0, position.course.hexes_changed):
        _convert(position, position.hexes[id_])
