"""Kernels that call the games' own searches for a run of units, and that read their answers."""

from campaign.board.going import Meeting, go_freely
from campaign.board.search import is_reached
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE, Array
from campaign.engine.tables import span
from campaign.games.fredericksburg import pieces as fredericksburg
from campaign.games.fredericksburg.rules import movement as battle
from campaign.games.fredericksburg.rules.ground import go_as
from campaign.games.operational import pieces as operational
from campaign.games.operational.rules import movement
from campaign.rules.fields import FieldPosition, field_in, fill_field
from campaign.rules.movement import in_reach
from campaign.rules.pieces import HexPosition, Pile
from campaign.rules.placement import forget_reach


@rule
def battle_moves(position: fredericksburg.Position, first: int, end: int) -> None:
    for unit in span(position.units, first, end):
        if unit.pile == Pile.BOARD and unit.gift != fredericksburg.Gift.HIDES_STACK:
            forget_reach(position)
            battle.find_moves(position, unit)


@rule
def describe_battle_move(position: fredericksburg.Position, unit: int) -> None:
    go_as(position, position.units[unit])


@rule
def operational_moves(position: operational.Position, first: int, end: int) -> None:
    for unit in span(position.units, first, end):
        if unit.pile == Pile.BOARD:
            forget_reach(position)
            movement.find_moves(position, unit, position.hexes[unit.hex], NOWHERE)


@rule
def fill_fields(position: FieldPosition, goals: Array) -> None:
    """As commanders measure distance: 1 along a road, and 2 or more off it, up to any river."""
    for goal in goals:
        going = position.going
        go_freely(going, 0)
        going.pays_for_terrain, going.off_road, going.water = True, 2, Meeting.STOP
        # No goal has this key, so a commander never takes the field for one of its own.
        fill_field(position, 0, -1, goal)


@rule
def read_reach(position: HexPosition, answer: Array) -> None:
    for hex_ in position.hexes:
        answer[hex_.id] = in_reach(position, hex_)


@rule
def read_trace(position: HexPosition, answer: Array) -> None:
    for hex_ in position.hexes:
        answer[hex_.id] = is_reached(position, hex_)


@rule
def read_field(position: FieldPosition, answer: Array) -> None:
    field = field_in(position, 0)
    for id_ in range(len(field)):
        answer[id_] = field[id_]
