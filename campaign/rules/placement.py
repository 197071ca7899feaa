"""Putting counters on the board and taking them off, with stacks and zones kept up to date."""

from campaign.board.arrays import Crossing, links
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.engine.tables import span
from campaign.rules.events import DISRUPTED, ELIMINATED, RALLIED
from campaign.rules.pieces import Hex, HexPosition, Pile, Unit, stack
from campaign.rules.zones import cast_zone


@rule
def forget_reach(position: HexPosition) -> None:
    """Something has changed that could change a unit's reach."""
    position.marks.reach_of = NOBODY


@rule
def recount(position: HexPosition, hex_: Hex) -> None:
    """Work out what a hex holds from its stack."""
    counters = troops = 0
    crossings = Crossing.FORD if hex_.ford else 0
    for unit in stack(position, hex_):
        counters |= (not unit.unseen) << unit.side
        troops |= (unit.fights and not unit.unseen) << unit.side
        crossings |= unit.crossings
    if crossings != hex_.crossings:
        forget_reach(position)
    hex_.counters, hex_.troops, hex_.crossings = counters, troops, crossings


@rule
def touch(position: HexPosition, hex_: Hex) -> None:
    """Note a hex that must be cleared before another game is laid out."""
    if not hex_.touched:
        hex_.touched = True
        position.touched[position.marks.touched] = hex_.id
        position.marks.touched += 1


@rule
def _put(position: HexPosition, unit: Unit) -> None:
    # A stack is kept in order of id, so that a fork, laid out afresh, meets its units alike.
    hex_ = position.hexes[unit.hex]
    above = NOBODY
    for other in stack(position, hex_):
        if other.id < unit.id:
            above = other.id
    if above == NOBODY:
        unit.next, hex_.top = hex_.top, unit.id
    else:
        unit.next, position.units[above].next = position.units[above].next, unit.id
    touch(position, hex_)
    cast_zone(position, unit, 1)
    recount(position, hex_)


@rule
def _lift(position: HexPosition, unit: Unit) -> None:
    hex_ = position.hexes[unit.hex]
    if hex_.top == unit.id:
        hex_.top = unit.next
    for other in stack(position, hex_):
        if other.next == unit.id:
            other.next = unit.next
    unit.next, unit.crossings = NOBODY, 0
    cast_zone(position, unit, -1)
    recount(position, hex_)


@rule
def lay_out_units(position: HexPosition) -> None:
    """Clear the board of the last game, and put this game's counters on it."""
    for id_ in span(position.touched, 0, position.marks.touched):
        hex_ = position.hexes[id_]
        hex_.touched, hex_.top = False, NOBODY
        recount(position, hex_)
        for link in links(position, hex_):
            position.hexes[link.to].zones = 0
    position.marks.touched = 0
    forget_reach(position)
    for unit in position.units:
        if unit.pile == Pile.BOARD:
            _put(position, unit)


@rule
def _place_of(unit: Unit) -> int:
    """A unit's place as the log holds it: a hex, or a pile's number made negative."""
    return unit.hex if unit.pile == Pile.BOARD else -unit.pile


@rule
def relocate(
    position: HexPosition, unit: Unit, pile: int, hex_id: int, event: int, cause: int
) -> None:
    """Move a counter from wherever it is, and log it as an event of some kind."""
    origin = _place_of(unit)
    if unit.pile == Pile.BOARD:
        _lift(position, unit)
    unit.pile, unit.hex = pile, hex_id
    if pile == Pile.BOARD:
        if not position.hexes[hex_id].water:
            unit.bank = position.hexes[hex_id].region
        _put(position, unit)
    else:
        unit.disrupted = unit.hidden = unit.retreating = unit.by_road = False
    log(position, event, unit.id, unit.side, origin, _place_of(unit), cause)


@rule
def to_hex(position: HexPosition, unit: Unit, hex_: Hex, event: int) -> None:
    relocate(position, unit, Pile.BOARD, hex_.id, event, 0)


@rule
def to_pile(position: HexPosition, unit: Unit, pile: int, event: int, cause: int = 0) -> None:
    relocate(position, unit, pile, NOWHERE, event, cause)


@rule
def eliminate(position: HexPosition, unit: Unit, cause: int) -> None:
    position.sides[unit.side].losses += unit.strength
    forget_reach(position)
    to_pile(position, unit, Pile.ELIMINATED, ELIMINATED, cause)


@rule
def set_disrupted(position: HexPosition, unit: Unit, disrupted: bool) -> None:
    """Disrupt or rally a unit on the board."""
    if unit.disrupted != disrupted:
        cast_zone(position, unit, -1)
        unit.disrupted = disrupted
        cast_zone(position, unit, 1)
        log(position, DISRUPTED if disrupted else RALLIED, unit.id, unit.side)
