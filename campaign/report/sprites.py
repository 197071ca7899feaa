"""The counters and markers of a position, stacked and placed. `counters.html` draws their parts."""

import functools
from collections.abc import Collection, Iterator

import attrs

from campaign.engine.events import side_name
from campaign.engine.ruleset import Counter
from campaign.report.area_boards import PLAQUE
from campaign.report.map_tracing import Point
from campaign.report.scenario_tables import factors
from campaign.report.table_plan import Plan
from campaign.report.tabletop import Standing, Tabletop, is_pile
from campaign.rules.pieces import FULLY_FIT

FANNED, _FAN = 4, 6
"""So many of a stack's counters show an edge, each this far from the next."""
_SHOULDER = 88
"""From one counter to the next in an area."""
_GROUND, _RING, _BENEATH, _ABOVE = -2, -1, 0, FANNED + 2
"""Layers. Those below 0 lie under the names of places."""
_LONGEST_NAME = 16


@attrs.frozen
class Part:
    """One drawing: a counter's face, or a marker."""

    kind: str
    side: str | None = None
    name: str = ""
    figure: str = ""
    symbol: str = ""
    colour: str = ""
    turn: int = 0
    """Degrees, clockwise."""


@attrs.frozen
class Sprite:
    """Parts that lie, and move, together."""

    place: str
    x: int
    y: int
    layer: int
    parts: tuple[Part, ...]
    caption: str = ""
    scale: float = 1


Key = tuple[str, ...]
"""What a sprite goes by, from one position to the next."""
_Keyed = Iterator[tuple[Key, Sprite]]


def ground(plan: Plan, hex_: str, terrain: str) -> Sprite:
    """A hex that has turned to another terrain."""
    (colour, pointy), name = plan.ground(hex_, terrain), terrain.replace("_", " ")
    parts = (Part("ground", name=name, colour=colour, turn=30 * pointy),)
    return Sprite(hex_, *plan.spots[hex_], _GROUND, parts, f"Now {name}")


def markers(
    plan: Plan, table: Tabletop, bridges: Collection[str], scarred: Collection[Point]
) -> _Keyed:
    """An objective's flag tints its hex, unless that would hide new ground."""
    for kind, hexes, layer, caption in (
        ("fort", table.forts, _BENEATH, "A fort"),
        ("bridge", bridges, _BENEATH, "A bridge"),
        ("unseen", table.unseen, _ABOVE, "A hidden stack"),
    ):
        for hex_ in sorted(hexes):
            yield (kind, hex_), Sprite(hex_, *plan.spots[hex_], layer, (Part(kind),), caption)
    for place, side in table.holders.items():
        tint = "none" if plan.spots[place] in scarred else plan.colours[side].light
        parts, caption = (Part("flag", side, colour=tint),), f"Objective: {side_name(side)}"
        yield ("flag", place), Sprite(place, *plan.spots[place], _RING, parts, caption)


def lying(counter: Counter, unit: Standing, spot: Point, depth: int, height: int) -> Sprite:
    """A counter under so many others, in a stack of some height. The top one says how high."""
    fanned, shown, count = min(height, FANNED), min(depth, FANNED), 1 if depth else height
    shift = round(_FAN * (min(shown, fanned - 1) - (fanned - 1) / 2))
    marks = dict(_marks(unit))
    parts = (_face(counter), *marks.values(), *[Part("count", figure=str(count))] * (count > 1))
    caption = ", ".join(filter(None, [counter.id, counter.title, counter.kind, *marks]))
    return Sprite(unit.place, spot[0] + shift, spot[1] + shift, FANNED + 1 - shown, parts, caption)


@functools.lru_cache(maxsize=4096)
def _face(counter: Counter) -> Part:
    figure = factors(counter) if counter.strength or counter.defence else str(counter.movement)
    name = _shortened(counter.id.removeprefix(f"{side_name(counter.side)} "))
    return Part("unit", counter.side, name, figure, counter.kind.casefold())


def _shortened(name: str) -> str:
    """A long name keeps the number that tells it from its fellows: "Trans. Hover. 3"."""
    if len(name) <= _LONGEST_NAME or not name[-1].isdigit():
        return name
    return " ".join(
        f"{word[:5].rstrip('aeiou')}." if len(word) > 6 else word for word in name.split()
    )


def _marks(unit: Standing) -> Iterator[tuple[str, Part]]:
    """What ails a unit on the board, in words and as a marker."""
    if is_pile(unit.place):
        return
    if unit.hidden:
        yield "hidden", Part("hidden")
    if unit.disrupted:
        yield "disrupted", Part("disrupted")
    if not unit.supplied:
        yield "out of supply", Part("unsupplied")
    if unit.fitness != FULLY_FIT:
        yield f"fighting at {unit.fitness}%", Part("fitness", figure=f"{unit.fitness}%")


def stakes(plan: Plan, table: Tabletop) -> _Keyed:
    """In each area, a row of counters: one for each side that has factors or a marker there."""
    staked = {*+table.factors, *table.understandings, *table.control}
    for area in sorted({area for area, _ in staked}):
        sides = [side for side in plan.colours if (area, side) in staked]
        scale = round(min(1.1, (PLAQUE[0] - 16) / (_SHOULDER * len(sides))), 2)
        x, y = plan.spots[area]
        for number, side in enumerate(sides):
            count, name = table.factors[area, side], side_name(side)
            claims = {"Understanding": table.understandings, "Control": table.control}
            held = [claim for claim, holders in claims.items() if (area, side) in holders]
            parts = (Part("factors", side, name, str(count)), *(Part(c.lower()) for c in held))
            across = x + round((number - (len(sides) - 1) / 2) * _SHOULDER * scale)
            caption = ", ".join([f"{name}: {count} factor(s)", *held])
            yield ("stake", area, side), Sprite(area, across, y + 2, 1, parts, caption, scale)
