"""Whether a scenario's tables agree with each other and with its map."""

from collections.abc import Iterator

from campaign.board.graph import Board, find_hex
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.setup import daily
from campaign.games.fredericksburg.pieces import SIDES
from campaign.games.fredericksburg.spec import Listed, Spec

MOST_COUNTERS = 2000
MOST_HEADQUARTERS = 60
MOST_GRAND_DIVISIONS = 14
_BANKS = ("north", "south", "fork")
_FEATURES = ("ford", "ditch")


def problems(spec: Spec, board: Board) -> Iterator[str]:
    """Each thing that is wrong, with its place in the file."""
    yield from _map_problems(spec, board)
    yield from spec.weather.problems(
        daily(spec.calendar.first, spec.calendar.last), ("slows", "blinds")
    )
    if spec.combat.effects() & {"exchange", "halve"}:
        yield "combat.results: this ruleset has no exchanges, and no losses of half"
    seen: set[str] = set()
    for side in SIDES:
        for problem in _army_problems(side, getattr(spec.order_of_battle, side), seen):
            yield f"order_of_battle.{side}{problem}"
    yield from _appearance_problems(spec, board)


def _map_problems(spec: Spec, board: Board) -> Iterator[str]:
    types = spec.terrain.types
    for label, node in board.nodes.items():
        where = f"map: {board.graph['source']}: {label}"
        if node["terrain"] not in types:
            yield f"{where}: {unknown('terrain', node['terrain'], types)}"
        elif not types[node["terrain"]].water and node["region"] not in _BANKS:
            yield f"{where}: all land must lie in one of the regions {', '.join(_BANKS)}"
        elif "ford" in node["features"] and not types[node["terrain"]].water:
            yield f"{where}: a ford must be in a river"
        for feature in node["features"]:
            if feature not in _FEATURES:
                yield f"{where}: {unknown('feature', feature, _FEATURES)}"


def _army_problems(side: str, army: tuple[Listed, ...], seen: set[str]) -> Iterator[str]:
    leaders: list[str] = []
    for number, unit in enumerate(army):
        for id_ in (unit.id, *unit.substitutes):
            if id_ in seen:
                yield f'[{number}].id: "{id_}" names two counters'
            seen.add(id_)
        if unit.parent is not None and unit.parent not in leaders:
            yield f"[{number}].parent: {unknown('earlier headquarters', unit.parent, leaders)}"
        if unit.brigades and side != "confederate":
            yield f"[{number}].brigades: only Confederate divisions have substitutes"
        if unit.kind in ("pontoon", "boat") and side != "union":
            yield f"[{number}].kind: only the Union has pontoons and boats"
        if unit.is_headquarters or unit.brigades:
            leaders.append(unit.id)
            if unit.only:
                yield f"[{number}].only: a unit that leads others must be in every game"
    if len(seen) > MOST_COUNTERS or len(leaders) > MOST_HEADQUARTERS:
        yield f": the limits are {MOST_COUNTERS:,} counters, and {MOST_HEADQUARTERS} leaders a side"
    if sum(unit.kind in ("army", "grand_division") for unit in army) > MOST_GRAND_DIVISIONS:
        yield f": the limit is {MOST_GRAND_DIVISIONS} armies and Grand Divisions"


def _appearance_problems(spec: Spec, board: Board) -> Iterator[str]:
    units = {u.id: u for u in spec.order_of_battle.union + spec.order_of_battle.confederate}
    entered: set[str] = set()
    for number, entry in enumerate(spec.appearance.entries):
        where = f"appearance.entries[{number}]"
        for id_ in entry.units:
            if id_ not in units:
                yield f"{where}.units: {unknown('unit', id_, units)}"
            if id_ in entered:
                yield f'{where}.units: "{id_}" appears twice'
            entered.add(id_)
        if (arrival := entry.arrives) is None:
            continue
        if arrival.date > entry.present:
            yield f"{where}.arrives.date: {arrival.date} is after present, {entry.present}"
        if arrival.time not in spec.calendar.turns:
            yield f"{where}.arrives.time: {unknown('turn', arrival.time, spec.calendar.turns)}"
        try:
            if spec.terrain.types[board.nodes[find_hex(board, arrival.hex)]["terrain"]].water:
                yield f"{where}.arrives.hex: {arrival.hex} is in a river"
        except CampaignError as error:
            yield f"{where}.arrives.hex: {error}"
    for unit in units.values():
        if unit.parent is None and unit.id not in entered:
            yield f'appearance.entries: "{unit.id}" has no parent, and so needs an entry'
