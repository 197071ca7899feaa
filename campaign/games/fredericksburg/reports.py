"""What is read from a position: a finished game's measures, and a side's view."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.board.arrays import Crossing
from campaign.engine.codes import Names
from campaign.engine.position import Tables
from campaign.engine.records import NOWHERE, Array
from campaign.games.fredericksburg.pieces import SIDES, Kind, Position
from campaign.rules.luck import luck_measures, luck_values
from campaign.rules.views import unit_views

_BY_SIDE = {
    "points": "victory points at the last count",
    "losses": "combat factors eliminated",
    "lost_to_supply": "combat units wrecked for want of supply, on the board or off it",
}
MEASURES = {
    "level": "the level of victory: 0 is a draw, and each higher level one more",
    "margin": "the winner's lead in victory points",
    "days": "dates played",
    "battles": "battles fought",
    "attacks": "rolls on the combat table",
    "bombardments": "rolls for artillery fire",
    "unit_moves": "counters moved, strategically or in a battle turn",
    "rain_days": "dates with rain",
    "fog_days": "dates with fog",
    "union_crossed": "1 if Union infantry stood on the south bank",
    **{f"{name}:{side}": meaning for name, meaning in _BY_SIDE.items() for side in SIDES},
    **luck_measures(SIDES),
}
_KINDS = Kind.words()


def score(names: Names, position: Position) -> tuple[Sequence[str], dict[str, float]]:
    """The side ahead at the last count, if either is, and the measures."""
    course, sides = position.array("course"), position.array("sides")
    days_of = dict(
        zip(names.words["condition"].values(), position.array("days_of").tolist(), strict=True)
    )
    union, confederate = sides["points"].tolist()
    measures: dict[str, float] = {
        "level": int(course["level"]),
        "margin": abs(union - confederate),
        "days": sum(days_of.values()),
        **{
            name: int(course[name]) for name in ("battles", "attacks", "bombardments", "unit_moves")
        },
        "rain_days": days_of.get("rain", 0),
        "fog_days": days_of.get("fog", 0),
        "union_crossed": int(course["union_crossed"]),
    }
    for name in _BY_SIDE:
        for side, value in zip(SIDES, sides[name].tolist(), strict=True):
            measures[f"{name}:{side}"] = value
    measures |= luck_values(position.array("luck"), SIDES)
    return [] if union == confederate else [SIDES[confederate > union]], measures


def look(names: Names, position: Tables, side: str) -> Mapping[str, Any]:
    """Everything but the enemy's hidden units."""
    units = position.array("units")
    seen = unit_views(names, [_KINDS[kind] for kind in units["kind"].tolist()], position, side)
    return {"units": seen, "facts": _facts(names, position)}


def _facts(names: Names, position: Tables) -> dict[str, Any]:
    hexes, units, course = names.words["hex"], position.array("units"), position.array("course")

    def labels(ids: Array) -> tuple[str, ...]:
        return tuple(hexes[id_] for id_ in sorted({*ids.tolist()} - {NOWHERE}))

    return {
        "forts": labels(position.array("forts")),
        "bridges": labels(units["hex"][units["crossings"] == Crossing.BRIDGE]),
        "hidden_stacks": labels(units["hex"][units["hidden"]]),
        "target": hexes.get(int(position.array("cursor")["target"])),
        "battles": int(course["battles"]),
        "in_battle": bool(course["in_battle"]),
        "replacements": int(course["replacements"]),
        "carried": dict(zip(SIDES, position.array("sides")["carried"].tolist(), strict=True)),
    }
