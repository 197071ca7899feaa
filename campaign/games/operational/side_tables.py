"""The tables of the sides, and of their types of unit."""

import itertools
from collections.abc import Iterable

import numpy as np

from campaign.engine import records
from campaign.engine.bits import bits_of
from campaign.engine.records import Array
from campaign.games.operational import pieces
from campaign.games.operational.pieces import Delivery, Role
from campaign.games.operational.rules.deployment import FULL_PRICE
from campaign.games.operational.spec import Spec
from campaign.rules.pieces import enmity


def _enmity(spec: Spec, side: str, revolted: bool) -> dict[str, int]:
    camps = spec.camps(revolted)
    fields = enmity(n for n, other in enumerate(spec.sides) if camps[other] != camps[side])
    return fields | ({"enemy_zones": 0} if spec.movement.zones == "none" else {})


def state_tables(spec: Spec, units: Array) -> dict[str, Array]:
    rows, camps = [], spec.camps()
    for number, (name, side) in enumerate(spec.sides.items()):
        first, end = np.searchsorted(units["side"], [number, number + 1]).tolist()
        row = {
            "first": first,
            "end": end,
            "first_supply": end - np.sum(units["role"][first:end] == Role.SUPPLY),
            **_enmity(spec, name, revolted=False),
            "stacking": spec.movement.stacking,
            "delivery": Delivery[side.supply.upper().replace(" ", "_")],
            "supply_limit": side.supply_limit,
            "substitutes_turn": side.substitutes_turn,
            "leader": spec.leader(name),
            "funds": side.budget * FULL_PRICE,
            "alarm": not any(it.hidden and camps[n] != camps[name] for n, it in spec.sides.items()),
        }
        rows.append(row)
    return {"sides": records.table(pieces.Side, rows), "tickets": np.zeros_like(_allotments(spec))}


def fixed_tables(spec: Spec) -> dict[str, Array]:
    chances = ({"chance": it} for side in spec.sides.values() for it in side.interception)
    return {
        "charters": _charters(spec),
        "kinds": _kinds(spec),
        "interceptions": records.table(pieces.Chance, chances),
        "allotments": _allotments(spec),
    }


def area_bits(spec: Spec, names: Iterable[str]) -> int:
    return bits_of((name.casefold() for name in names), spec.areas())


def _charters(spec: Spec) -> Array:
    ends = itertools.accumulate((len(it.interception) for it in spec.sides.values()), initial=0)
    rows = (
        {
            "deploys": area_bits(spec, side.deploys),
            "budget": side.budget * FULL_PRICE,
            "hides": side.hidden,
            "surprise": side.surprise,
            "late_percent": side.reinforcements.percent if side.reinforcements else 0,
            "delay": side.reinforcements.delay if side.reinforcements else 0,
            "first_interception": first,
            "end_interception": end,
            **_enmity(spec, name, revolted=True),
            "has_allotment": side.has_allotment,
            "spreads": side.doctrine == "spread",
        }
        for (name, side), (first, end) in zip(
            spec.sides.items(), itertools.pairwise(ends), strict=True
        )
    )
    return records.table(pieces.Charter, rows)


def _kinds(spec: Spec) -> Array:
    modes, rows = spec.modes(), []
    for name in spec.types():
        kind = spec.forces.kind(name)
        row = {field: getattr(kind, field) for field in records.dtype(pieces.Kind).names or ()}
        mode = bits_of({spec.forces.mode(name)}.intersection(modes), modes)
        rows.append(row | {"mode": mode, "rises_in": area_bits(spec, kind.rises_in)})
    return records.table(pieces.Kind, rows)


def _allotments(spec: Spec) -> Array:
    """Empty if no side has any."""
    counts: list[int] = []
    if any(side.has_allotment for side in spec.sides.values()):
        for side in spec.sides.values():
            constant = {name.casefold(): count for name, count in side.replacements.items()}
            counts += [
                *(constant.get(name, 0) for name in spec.types()),
                side.variable_replacements,
            ]
    return np.array(counts, np.int32)
