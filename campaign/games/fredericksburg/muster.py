"""From the orders of battle to the counters of a game, with their chain of command."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from campaign.board.graph import Board, find_hex
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.fredericksburg.pieces import SIDES, UNION, Gift, Kind, Rank
from campaign.games.fredericksburg.spec import MOST_DATES, Entry, Listed, Spec
from campaign.rules.pieces import FULLY_FIT, Pile

_MOVEMENT = {
    Kind.INFANTRY: 4,
    Kind.CAVALRY: 8,
    Kind.ARTILLERY: 6,
    Kind.HEADQUARTERS: 8,
    Kind.PONTOON: 4,
    Kind.BOAT: 4,
}


@attrs.define(eq=False)
class Piece:
    """A counter, linked to the headquarters above it."""

    id: str
    side: int
    kind: Kind
    rank: Rank
    parent: Piece | None
    entry: Entry
    listed: Listed
    strength: int = 0
    attached: bool = False
    substitute: bool = False
    headquarters: Piece | None = None
    """For a division that can break down: the headquarters among its substitutes."""

    @property
    def movement(self) -> int:
        printed = (
            None if self.kind is Kind.HEADQUARTERS and self.substitute else self.listed.movement
        )
        return printed or _MOVEMENT[self.kind]

    @property
    def chain(self) -> list[Piece]:
        """The headquarters above it, nearest first."""
        return [self.parent, *self.parent.chain] if self.parent else []

    @property
    def formation(self) -> Piece | None:
        return self if self.kind is Kind.HEADQUARTERS else self.headquarters or self.parent


def muster(spec: Spec, artillery: str) -> list[Piece]:
    """Every counter, side by side, with the headquarters first and from the top down."""
    entries = {id_: entry for entry in spec.appearance.entries for id_ in entry.units}
    pieces = [
        piece
        for side, name in enumerate(SIDES)
        for piece in _army(side, getattr(spec.order_of_battle, name), entries, artillery)
    ]
    return sorted(pieces, key=lambda p: (p.side, -p.rank * (p.kind is Kind.HEADQUARTERS)))


def _army(
    side: int, army: tuple[Listed, ...], entries: Mapping[str, Entry], artillery: str
) -> Iterator[Piece]:
    leaders: dict[str | None, Piece] = {}
    for listed in army:
        if listed.only not in (None, artillery):
            continue
        parent = leaders.get(listed.parent)
        entry = entries.get(listed.id) or leaders[listed.parent].entry
        if listed.is_headquarters:
            kind, rank = Kind.HEADQUARTERS, Rank[listed.kind.upper()]
        else:
            kind = Kind[listed.kind.upper()]
            rank = Rank.DIVISION if kind is Kind.INFANTRY else Rank.NONE
        attached = listed.attached and artillery == "attached"
        piece = Piece(listed.id, side, kind, rank, parent, entry, listed, listed.strength, attached)
        yield piece
        if listed.brigades:
            yield from _substitutes(piece)
        leaders[listed.id] = piece.headquarters or piece


def _substitutes(division: Piece) -> Iterator[Piece]:
    """The division's attached artillery goes to its headquarters."""
    leader, *brigades = division.listed.substitutes
    spare = attrs.evolve(division, substitute=True)
    division.headquarters = attrs.evolve(spare, id=leader, kind=Kind.HEADQUARTERS, strength=0)
    yield division.headquarters
    spare = attrs.evolve(spare, rank=Rank.BRIGADE, parent=division.headquarters, attached=False)
    for id_, strength in zip(brigades, division.listed.brigades.values(), strict=True):
        yield attrs.evolve(spare, id=id_, strength=strength)


def rallies(leader: Piece, piece: Piece) -> bool:
    """The chain of command: whether a headquarters removes a unit's disruption."""
    parent = piece.parent
    if leader.side != piece.side or leader is piece:
        return False
    if leader.rank is Rank.ARMY or leader is parent:
        return True
    if piece.side == UNION:
        if piece.kind is Kind.ARTILLERY:
            return leader.rank is Rank.BRANCH
        if piece.rank is Rank.CORPS:
            return leader.rank is Rank.GRAND_DIVISION
        return leader in piece.chain
    if piece.kind is Kind.HEADQUARTERS and piece.rank is not Rank.DIVISION:
        return False
    return leader.rank is Rank.CORPS or _is_reserve_artillery(piece)


def _is_reserve_artillery(piece: Piece) -> bool:
    """Confederate guns held by the army or a corps: neither a division's nor horse artillery."""
    on_foot = piece.movement <= _MOVEMENT[Kind.ARTILLERY]
    divisional = piece.parent is not None and piece.parent.rank is Rank.DIVISION
    return piece.kind is Kind.ARTILLERY and on_foot and not divisional


def unit_rows(
    spec: Spec, board: Board, pieces: list[Piece], pontoon_delay: int
) -> Iterator[dict[str, Any]]:
    """The fields of each `Unit` at the start of a game."""
    ids: dict[Piece | None, int] = {None: NOBODY, **{p: n for n, p in enumerate(pieces)}}
    hexes = {label: number for number, label in enumerate(board)}
    leaders = [[p for p in pieces if p.side == s and p.kind is Kind.HEADQUARTERS] for s in (0, 1)]
    badges = {leader: 1 << n for own in leaders for n, leader in enumerate(own)}
    for piece in pieces:
        fights, arrival = piece.strength > 0, piece.entry.arrives
        delay = pontoon_delay if piece.kind is Kind.PONTOON else 0
        seniors = (Rank.ARMY, Rank.GRAND_DIVISION, Rank.BRANCH)
        yield {
            "id": ids[piece],
            "next": NOBODY,
            "hex": NOWHERE,
            "pile": Pile.SPARE if piece.substitute else Pile.AWAITED,
            "side": piece.side,
            "bank": piece.side,
            "fights": fights,
            "strength": piece.strength,
            "movement": piece.movement,
            "load": int(fights) if piece.side == UNION else piece.strength,
            "supplied": True,
            "fitness": FULLY_FIT,
            "kind": piece.kind,
            "rank": piece.rank,
            "gift": Gift[piece.listed.gift.upper()],
            "guns": piece.strength if piece.kind is Kind.ARTILLERY else piece.attached,
            "long_range": piece.listed.long_range,
            "substitute": piece.substitute,
            "senior": piece.rank in seniors or (piece.rank is Rank.CORPS and piece.side != UNION),
            "parent": ids[piece.parent],
            "formation": ids[piece.formation],
            "command": badges.get(_command(piece), 0),  # type: ignore[arg-type]
            "badge": badges.get(piece, 0),
            "rallied_by": sum(badges[one] for one in leaders[piece.side] if rallies(one, piece)),
            "present": _day(spec, piece.entry.present, delay),
            "arrives": _day(spec, arrival.date, delay) if arrival else NOBODY,
            "entry_turn": spec.calendar.turns.index(arrival.time) if arrival else NOBODY,
            "entry": hexes[find_hex(board, arrival.hex)] if arrival else NOWHERE,
        }


def _day(spec: Spec, date: Any, delay: int) -> int:
    return max(NOBODY, min(spec.calendar.day(date) + delay, MOST_DATES))


def _command(piece: Piece) -> Piece | None:
    """The Grand Division, or Army headquarters, whose turn a Union unit's move takes."""
    if piece.side != UNION:
        return None
    if piece.rank is Rank.ARMY:
        return piece
    return next((p for p in (piece, *piece.chain) if p.rank is Rank.GRAND_DIVISION), None)
