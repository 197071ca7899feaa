"""From the order of battle to the counters of a game."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import attrs

from campaign.engine.events import side_name
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.pieces import Berth, Role
from campaign.games.operational.spec import Spec
from campaign.games.operational.spec_forces import Listed
from campaign.games.operational.world import World
from campaign.rules.pieces import FULLY_FIT, Pile

_MOST_CAPTURED = 40


@attrs.frozen
class Piece:
    listed: Listed
    role: Role
    spare: bool = False
    captured: bool = False


def _role(spec: Spec, unit: Listed) -> Role:
    named = {"supply": Role.SUPPLY, "leader": Role.LEADER}.get(unit.type.casefold(), Role.AUXILIARY)
    return Role.COMBAT if spec.forces.fights(unit) else named


def muster(spec: Spec) -> list[Piece]:
    """Side by side: the listed units, then supply counters to the limit, then some to capture."""
    pieces: list[Piece] = []
    counters = list(spec.forces.counters())
    taken = {unit.id for unit in counters}
    for name, side in spec.sides.items():
        listed = [
            Piece(unit, _role(spec, unit), unit.substitute)
            for unit in counters
            if unit.side == name
        ]
        supplies = [piece for piece in listed if piece.role is Role.SUPPLY]
        pieces += [piece for piece in listed if piece.role is not Role.SUPPLY] + supplies
        others = sum(other.supply_limit for other in spec.sides.values()) - side.supply_limit
        own = _supplies(spec, name, "Supply", taken)
        pieces += [
            Piece(next(own), Role.SUPPLY, spare=True)
            for _ in range(len(supplies), side.supply_limit)
        ]
        prizes = islice(
            _supplies(spec, name, "Captured Supply", taken), min(2 * others, _MOST_CAPTURED)
        )
        pieces += [Piece(prize, Role.SUPPLY, spare=True, captured=True) for prize in prizes]
    return pieces


def _supplies(spec: Spec, side: str, name: str, taken: set[str]) -> Iterator[Listed]:
    """Numbered counters, passing over the ids that are taken."""
    for number in count(1):
        id_ = f"{side_name(side)} {name} {number}"
        if id_ not in taken:
            taken.add(id_)
            yield Listed(id=id_, side=side, type="supply", movement=spec.supply.movement, turn=1)


def _first_pile(spec: Spec, piece: Piece) -> int:
    unit = piece.listed
    if piece.spare or unit.reserve:
        return Pile.SPARE
    if unit.turn:
        return Pile.AWAITED
    if spec.forces.kind(unit.type).orbits:
        return Berth.ORBIT
    return Pile.READY if unit.is_deployed else Pile.BOARD


def unit_rows(spec: Spec, world: World, pieces: list[Piece]) -> Iterator[dict[str, Any]]:
    """The fields of each `Unit` at the start of a game."""
    sides, theaters = list(spec.sides), list(spec.theaters)
    types = spec.types()
    for number, piece in enumerate(pieces):
        unit = piece.listed
        at = NOWHERE if unit.at is None else world.number(unit.at, unit.theater)
        pile, fights = _first_pile(spec, piece), piece.role is Role.COMBAT
        theater = theaters.index(unit.theater or theaters[0])
        yield {
            "id": number,
            "next": NOBODY,
            "hex": at if pile is Pile.BOARD else NOWHERE,
            "pile": pile,
            "side": sides.index(unit.side),
            "fights": fights,
            "strength": unit.attack,
            "defence": (unit.defence or unit.attack) * fights,
            "movement": unit.movement,
            "load": fights,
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
            "reserve": unit.reserve,
            "carrier": NOBODY,
            "unseen": spec.sides[unit.side].hidden,
        }
