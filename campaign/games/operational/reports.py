"""What is read from a position: a finished game's measures, and a side's view."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from campaign.engine.codes import Names
from campaign.engine.position import Tables
from campaign.engine.records import NOBODY
from campaign.games.operational.pieces import Berth, Position
from campaign.games.operational.rules.deployment import FULL_PRICE
from campaign.games.operational.spec import Spec
from campaign.rules.luck import luck_measures, luck_values
from campaign.rules.pieces import Pile
from campaign.rules.views import unit_views

ENDINGS = ("time ran out", "objectives held", "annihilation")
_COURSE = {
    "ending": "0 if time ran out, 1 if the decisive objectives were held, 2 for annihilation",
    "turns": "turns played, in the first theater",
    "attacks": "battles fought, with automatic victories",
    "unit_moves": "counters moved on a board",
}
_SHIPS = {"ships_arrived": "supply ships that came in", "ships_sunk": "supply ships sunk"}


def _course(spec: Spec) -> dict[str, str]:
    """The measures of the whole game, each a field of `Course`."""
    named = _COURSE | (_SHIPS if spec.ships else {})
    if spec.revolt:
        named["revolt_turn"] = "the turn on which the revolt broke out, or 0 if it never did"
    if spec.victory.clearance:
        named["intruders"] = "counters left at the end in the areas that had to be cleared"
    if any(kind.missiles for kind in spec.forces.types.values()):
        named |= {"strikes": "missiles fired", "strikes_stopped": "missiles intercepted"}
    if spec.has_scars:
        named["hexes_changed"] = "hexes whose terrain changed"
    return named


def _by_side(spec: Spec) -> dict[str, str]:
    measures = {"losses": "attack factors eliminated, other than by isolation"}
    if spec.supply.isolation_turns:
        measures["lost_to_isolation"] = "attack factors eliminated by isolation"
    if spec.supply.by == "units":
        measures["supplies_used"] = "supply units spent on attacks"
        measures["supplies_captured"] = "supply units taken from the enemy"
    if any(objective.points for objective in spec.victory.objectives):
        measures["points"] = "points for the objectives held at the end"
    if any(side.hidden for side in spec.sides.values()):
        measures["alarm"] = "the turn on which it first saw an enemy, or 0 if it never did"
    return measures


def _watched(spec: Spec) -> Iterator[tuple[int, str, str]]:
    for number, it in enumerate(spec.victory.objectives):
        if it.watch:
            yield number, it.place, re.sub(r"\W+", "_", it.place.casefold())


def measures(spec: Spec) -> dict[str, str]:
    named = _course(spec)
    for _, place, key in _watched(spec):
        named[f"{key}_fell"] = f"1 if {place} was ever taken from its first owner"
        named[f"{key}_fell_turn"] = f"the turn on which {place} first fell, or 0 if it never did"
    for name, meaning in _by_side(spec).items():
        named |= {f"{name}:{side}": meaning for side in spec.sides}
    return named | luck_measures(list(spec.sides), spec.ships is not None)


def score(spec: Spec, position: Position) -> tuple[Sequence[str], dict[str, float]]:
    course, sides = position.array("course"), position.array("sides")
    values: dict[str, float] = {n: int(course[n]) for n in _course(spec)}
    for number, _, key in _watched(spec):
        turn = int(position.array("objectives")["fell"][number])
        values[f"{key}_fell"], values[f"{key}_fell_turn"] = int(turn > 0), turn
    for name in _by_side(spec):
        counts = sides[name] - (sides["lost_to_isolation"] if name == "losses" else 0)
        values |= {f"{name}:{s}": n for s, n in zip(spec.sides, counts.tolist(), strict=True)}
    values |= luck_values(position.array("luck"), list(spec.sides), spec.ships is not None)
    return [side for side, wins in zip(spec.sides, sides["wins"], strict=True) if wins], values


def look(
    spec: Spec, names: Names, types: Sequence[str], position: Tables, side: str
) -> Mapping[str, Any]:
    """All but the enemy's unseen units, and what is left of his budget."""
    sides, units, ids = names.words["side"], position.array("units"), names.words["unit"]
    holders = position.array("objectives")["holder"].tolist()
    seen = unit_views(names, types, position, side)
    in_play = (units["pile"] == Pile.BOARD.value) | (units["pile"] == Pile.AT_SEA.value)
    starving = units[["id", "starving"]][in_play & (units["starving"] > 0)].tolist()
    facts = {
        "turn": int(position.array("cursor")["turn"]),
        "holders": {
            place: None if holders[number] == NOBODY else sides[holders[number]]
            for number, place in names.words["objective"].items()
        },
        "replacements": dict(
            zip(sides.values(), position.array("sides")["replacements"].tolist(), strict=True)
        ),
        "battle": tuple(ids[n] for n in units["id"][units["engaged"]].tolist() if ids[n] in seen),
        "starving": {ids[id_]: turns for id_, turns in starving if ids[id_] in seen},
    }
    return {"units": seen, "facts": facts | dict(_special_facts(spec, names, position, side, seen))}


def _special_facts(
    spec: Spec, names: Names, position: Tables, side: str, seen: Collection[str]
) -> Iterator[tuple[str, Any]]:
    """Those that only some scenarios have."""
    ids, units, course = names.words["unit"], position.array("units"), position.array("course")
    if spec.revolt:
        yield "revolt_turn", int(course["revolt_turn"])
    if any(it.budget for it in spec.sides.values()):
        yield "budget", int(position.array("sides")["funds"][spec.number(side)]) / FULL_PRICE
    if spec.has_scars:
        scars = position.array("scars")[: course["hexes_changed"]].tolist()
        yield "changed", tuple(names.words["hex"][id_] for id_ in scars)
    kinds, rows = spec.forces.types.values(), units[["id", "pile", "carrier", "fired"]].tolist()
    if any(kind.carries for kind in kinds):
        aboard = (ids.get(on) for n, pile, on, _ in rows if pile == Berth.ABOARD and ids[n] in seen)
        yield "cargo", dict(Counter(carrier for carrier in aboard if carrier in seen))
    if any(kind.missiles for kind in kinds):
        yield "fired", {ids[n]: fired for n, _, _, fired in rows if fired and ids[n] in seen}
