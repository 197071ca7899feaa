"""From the order of battle to the counters of a game."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import attrs

from campaign.engine.events import side_name
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.pieces import Role
from campaign.games.operational.spec import Listed, Spec
from campaign.games.operational.world import World
from campaign.rules.pieces import FULLY_FIT, Pile

_MOST_CAPTURED = 40


@attrs.frozen
class Piece:
    listed: Listed
    spare: bool = False
    captured: bool = False

    @property
    def role(self) -> Role:
        return Role.COMBAT if self.listed.fights else Role[self.listed.type.upper()]


def muster(spec: Spec) -> list[Piece]:
    """Side by side: the listed units, then supply counters to the limit, then some to capture."""
    pieces: list[Piece] = []
    taken = {unit.id for unit in spec.forces.units}
    for name, side in spec.sides.items():
        listed = [Piece(unit, unit.substitute) for unit in spec.forces.units if unit.side == name]
        supplies = [piece for piece in listed if piece.role is Role.SUPPLY]
        pieces += [piece for piece in listed if piece.role is not Role.SUPPLY] + supplies
        others = sum(other.supply_limit for other in spec.sides.values()) - side.supply_limit
        own = _supplies(spec, name, "Supply", taken)
        pieces += [Piece(next(own), spare=True) for _ in range(len(supplies), side.supply_limit)]
        prizes = islice(
            _supplies(spec, name, "Captured Supply", taken), min(2 * others, _MOST_CAPTURED)
        )
        pieces += [Piece(prize, spare=True, captured=True) for prize in prizes]
    return pieces


def _supplies(spec: Spec, side: str, name: str, taken: set[str]) -> Iterator[Listed]:
    """Numbered counters, passing over the ids that are taken."""
    for number in count(1):
        id_ = f"{side_name(side)} {name} {number}"
        if id_ not in taken:
            taken.add(id_)
            yield Listed(id=id_, side=side, type="supply", movement=spec.supply.movement, turn=1)


def unit_rows(spec: Spec, world: World, pieces: list[Piece]) -> Iterator[dict[str, Any]]:
    """The fields of each `Unit` at the start of a game."""
    sides, theaters = list(spec.sides), list(spec.theaters)
    types = sorted({piece.listed.type.casefold() for piece in pieces})
    for number, piece in enumerate(pieces):
        unit = piece.listed
        at = NOWHERE if unit.at is None else world.number(unit.at, unit.theater)
        pile = Pile.SPARE if piece.spare else Pile.AWAITED if unit.turn else Pile.BOARD
        theater = theaters.index(unit.theater or theaters[0])
        yield {
            "id": number,
            "next": NOBODY,
            "hex": at if pile is Pile.BOARD else NOWHERE,
            "pile": pile,
            "side": sides.index(unit.side),
            "fights": unit.fights,
            "strength": unit.attack,
            "defence": unit.defence or unit.attack,
            "movement": unit.movement,
            "load": unit.fights,
            "supplied": True,
            "fitness": FULLY_FIT,
            "formation": NOBODY,
            "role": piece.role,
            "type": types.index(unit.type.casefold()),
            "theater": world.theater_of(unit.at, unit.theater) if unit.at else theater,
            "arrives": unit.turn,
            "entry": at if unit.turn else NOWHERE,
            "exploits": unit.exploits,
            "captured": piece.captured,
            "substitute": unit.substitute,
            "merged_into": NOBODY,
            "feeds": True,
            "stood": NOWHERE,
        }
