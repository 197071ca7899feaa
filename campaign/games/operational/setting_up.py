"""Setting up: from a scenario and its options to the tables that games start from."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from campaign.board.arrays import board_tables
from campaign.board.graph import Board
from campaign.board.road_search import measure_road_distances, road_scratch
from campaign.engine import inputs, records
from campaign.engine.codes import Codec, Names, kinds_in
from campaign.engine.events import Event
from campaign.engine.orders import Order
from campaign.engine.position import Layout
from campaign.engine.records import NOBODY, Array
from campaign.engine.setup import (
    NEVER,
    Bounds,
    Referee,
    Setup,
    Step,
    daily,
    engine_scratch,
    sequence_table,
)
from campaign.engine.theaters import theater_state
from campaign.files.charts import chosen
from campaign.games.operational import events, explaining, orders, pieces, reports
from campaign.games.operational.commanders import plans
from campaign.games.operational.muster import muster, unit_rows
from campaign.games.operational.pieces import Delivery, Phase, Role, SupplyBy
from campaign.games.operational.refusals import REASONS
from campaign.games.operational.rules import decisions, outside, phases
from campaign.games.operational.sequence import sequence_of_play, turn_table
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World
from campaign.rules import bounds, cards
from campaign.rules import events as shared_events
from campaign.rules.climate import FAIR
from campaign.rules.combat_table import CombatTable, ratio
from campaign.rules.explaining import explain_supply
from campaign.rules.luck import luck_state
from campaign.rules.pieces import Pile, enmity, hex_scratch
from campaign.rules.placement import lay_out_units
from campaign.rules.ships import SHIPS, Fate, Hull, NoShips, Shipping, risks_by_turn
from campaign.rules.tactics import CARDS
from campaign.rules.views import weather_of
from campaign.rules.weather_models import Forecaster, NoWeather

_MOST_EVENTS_A_UNIT = 160
"""In one phase. A leader may move a hex at a time."""
_MOST_ORDERS = 200_000


def set_up(spec: Spec, world: World, options: Mapping[str, Any]) -> Setup:
    """`options` holds the weather and supply models themselves."""
    dates, turns = daily(spec.calendar.first, spec.calendar.last), turn_table(spec)
    counters, climate, sides = muster(spec), spec.weather or FAIR, list(spec.sides)
    units = records.table(pieces.Unit, unit_rows(spec, world, counters))
    hexes, links = _boards(spec, world)
    picked = options["combat_table"]
    table: CombatTable = chosen(picked, spec.combat.tables.get(picked))
    shipping = None
    if spec.ships:
        risks = risks_by_turn(next(iter(spec.ships.tables.values())), turns.max())
        shipping = Shipping(options["supply"], sides, dates, risks)
    forecast = Forecaster(options.get("weather", NoWeather()), climate, dates[0])
    sequence = tuple(sequence_of_play(spec, turns.shape[1], forecast, shipping))
    objectives = _objectives(spec, world)
    layout = Layout(
        state={
            **_clocks(spec, sequence, len(dates)),
            **climate.state_tables(),
            **luck_state(len(sides)),
            "units": units,
            "sides": _sides(spec, units),
            "objectives": objectives,
            "hulls": records.blank(Hull, SHIPS if shipping else 0),
            "ship_memory": np.zeros(8 + SHIPS),
            "cursor": records.single(pieces.Cursor),
            "course": records.single(pieces.Course),
            **plans.state_tables(len(sides)),
        },
        fixed={
            "sequence": sequence_table(sequence),
            "turn_at": turns.ravel(),
            "links": links,
            "rules": _rules(spec, options, table, sequence, turns, shipping),
            "replacement_rates": _numbers(
                it.replacements.get(side, 0) for it in spec.victory.objectives for side in sides
            ),
            **_lanes(spec, objectives, hexes),
            **table.tables(options["leftovers"], options["cards"]),
            **climate.fixed_tables(),
            **plans.fixed_tables(table, _numbers(_posts(spec, world))),
        },
        scratch={
            **engine_scratch(
                _MOST_EVENTS_A_UNIT * (len(units) + 8), _most_orders(spec, units, len(hexes))
            ),
            **hex_scratch(hexes),
            **road_scratch(len(hexes)),
            **plans.scratch_tables(len(hexes), len(units)),
        },
        lay_out=lay_out_units,
    )
    piles = {-number: name for number, name in Pile.words().items() if number != Pile.BOARD}
    names = Names(
        unit=[counter.listed.id for counter in counters],
        side=sides,
        hex=world.names,
        place=dict(enumerate(world.names)) | piles,
        objective=[objective.place for objective in spec.victory.objectives],
        cause=shared_events.Cause.words(),
        condition=list(climate.conditions),
        odds=table.columns,
        result=list(table.results),
        fate=Fate.words(),
        card=CARDS,
    ).allow("hex", world.places)
    supply_line = partial(explain_supply, names, explaining.supply_line)
    return Setup(
        layout=layout,
        dates=dates,
        sequence=sequence,
        referee=Referee.of(phases, decisions, outside),
        events=Codec(names, kinds_in(Event, shared_events, cards, inputs, events)),
        orders=Codec(names, kinds_in(Order, orders)),
        refusals=REASONS,
        score=partial(reports.score, spec),
        look=partial(reports.look, names, [counter.listed.type for counter in counters]),
        bounds=_bounds(spec, names, int(turns.max())),
        explain_attack=partial(explaining.explain_attack, names),
        weather=partial(weather_of, names),
        explain_supply=None if spec.supply.by == "none" else supply_line,
        effects_of={"weather": bounds.WEATHER_EFFECTS, "supply": ("ship_memory",)},
        date_format="{0.day} {0:%b %Y}",
    )


def _bounds(spec: Spec, names: Names, turns: int) -> Bounds:
    hexes, sides = bounds.places(names), range(NOBODY, len(spec.sides))
    theaters = range(len(spec.theaters))
    limits = {
        **dict.fromkeys(("units.stood", "plans.storming", "intents.objective"), hexes),
        **dict.fromkeys(("cursor.unit", "units.merged_into"), bounds.counters(names)),
        **dict.fromkeys(("cursor.player", "cursor.victim", "hulls.side"), sides),
        **dict.fromkeys(("objectives.holder", "objectives.owner"), sides),
        **dict.fromkeys(("cursor.theater", "units.theater"), theaters),
        "units.lane": range(NOBODY, max(1, len(spec.forces.lanes))),
        "hulls.turn": range(turns + 1),
        "hulls.fate": range(len(Fate)),
    }
    constants = ("units.side", "units.role", "units.entry", "sides.first_supply", "objectives.hex")
    posts = ("objectives.first_owner", "objectives.first_post", "objectives.end_post")
    return bounds.hex_bounds(names, limits, (*constants, *posts))


def _most_orders(spec: Spec, units: Array, hexes: int) -> int:
    """One unit's landings by every port; or each unit's own orders, escorted moves and swaps."""
    landings = (len(spec.victory.objectives) + 1) * hexes
    escorted = 3 * spec.movement.escort * (spec.movement.escort + 1)
    each = 40 + escorted + int(units["substitute"].sum())
    return min(landings, _MOST_ORDERS) + each * len(units)


def _numbers(values: Iterable[int]) -> Array:
    return np.fromiter(values, np.int32)


def _bits(spec: Spec, names: Iterable[str]) -> int:
    return sum(1 << list(spec.sides).index(name) for name in set(names))


def _number(spec: Spec, side: str | None) -> int:
    return NOBODY if side is None else list(spec.sides).index(side)


def _clocks(spec: Spec, sequence: Sequence[Step], days: int) -> dict[str, Array]:
    """Every theater starts on the first day, and so does the calendar. No ship has sailed."""
    tables = theater_state([(0, days - 1)] * len(spec.theaters), sequence, linked=True)
    idle = [NEVER] * SHIPS * (spec.ships is not None)
    return tables | {"due": np.array([*tables["due"], 0, *idle], np.int64)}


def _boards(spec: Spec, world: World) -> tuple[Array, Array]:
    """The boards' tables, end to end."""
    all_hexes, all_links = [], []
    first_hex = first_link = 0
    for theater, board in enumerate(world.boards.values()):
        hexes, links = _board(spec, board, theater)
        hexes["id"] += first_hex
        links["to"] += first_hex
        hexes["first_link"] += first_link
        hexes["end_link"] += first_link
        first_hex, first_link = first_hex + len(hexes), first_link + len(links)
        all_hexes.append(hexes)
        all_links.append(links)
    hexes = np.concatenate(all_hexes, dtype=all_hexes[0].dtype)
    links = np.concatenate(all_links, dtype=all_links[0].dtype)
    measure_road_distances(hexes, links)
    # Moves take their costs from the hexes. The links' are for commanders, to whom a halt is dear.
    links["cost"] += plans.HALT * hexes["halts"][links["to"]]
    links["road_there"] = 0
    return hexes, links


def _board(spec: Spec, board: Board, theater: int) -> tuple[Array, Array]:
    types, closed = spec.terrain.types, {name.casefold() for name in spec.terrain.closed_hexsides}
    barred = {label for label, node in board.nodes.items() if types[node["terrain"]].impassable}
    fields = {
        name: {
            "theater": theater,
            "cost": ground.cost,
            "defence": ground.defence,
            "halts": ground.halts,
            "sheltered": ground.fortress,
            "invites_advance": ground.advance,
        }
        for name, ground in types.items()
    }

    def is_open(here: str, there: str, hexside: Mapping[str, Any]) -> bool:
        return here not in barred and there not in barred and closed.isdisjoint(hexside["features"])

    return board_tables(board, pieces.Hex, lambda node: fields[node["terrain"]], is_open)


def _sides(spec: Spec, units: Array) -> Array:
    camps = [side.coalition or name for name, side in spec.sides.items()]
    rows = []
    for number, side in enumerate(spec.sides.values()):
        first, end = np.searchsorted(units["side"], [number, number + 1]).tolist()
        row = {
            "first": first,
            "end": end,
            "first_supply": end - np.sum(units["role"][first:end] == Role.SUPPLY),
            **enmity(other for other, camp in enumerate(camps) if camp != camps[number]),
            "stacking": spec.movement.stacking,
            "delivery": Delivery[side.supply.upper().replace(" ", "_")],
            "supply_limit": side.supply_limit,
            "substitutes_turn": side.substitutes_turn,
        }
        rows.append(row | ({"enemy_zones": 0} if spec.movement.zones == "none" else {}))
    return records.table(pieces.Side, rows)


def _posts(spec: Spec, world: World) -> list[int]:
    return world.numbers(post for it in spec.victory.objectives for post in it.posts)


def _objectives(spec: Spec, world: World) -> Array:
    listed = spec.victory.objectives
    ends = itertools.accumulate((len(it.posts) for it in listed), initial=0)
    rows = (
        {
            "hex": world.number(it.place),
            "holder": NOBODY,
            "owner": _number(spec, it.owner),
            "first_owner": _number(spec, it.owner),
            "ports": _bits(spec, it.port),
            "sources": _bits(spec, it.source),
            "decisive": _bits(spec, it.decisive),
            "exposed": it.exposed,
            "points": it.points,
            "value": plans.usual_value(it.points) if it.value is None else it.value,
            "first_post": first,
            "end_post": end,
        }
        for it, (first, end) in zip(listed, itertools.pairwise(ends), strict=False)
    )
    return records.table(pieces.Objective, rows)


def _lanes(spec: Spec, objectives: Array, hexes: Array) -> dict[str, Array]:
    places = [objective.place for objective in spec.victory.objectives]
    ports: list[int] = []
    rows = []
    for lane in spec.forces.lanes:
        own = [places.index(port) for port in lane.ports]
        row = {
            "sides": _bits(spec, lane.sides),
            "first_port": len(ports),
            "end_port": len(ports) + len(own),
            "days": lane.days,
            "risk": lane.risk,
            "between_theaters": len({*hexes["theater"][objectives["hex"][own]]}) > 1,
        }
        rows.append(row)
        ports += own
    return {"lanes": records.table(pieces.Lane, rows), "lane_ports": _numbers(ports)}


def _rules(
    spec: Spec,
    options: Mapping[str, Any],
    table: CombatTable,
    sequence: Sequence[Step],
    turns: Array,
    shipping: Shipping | None,
) -> Array:
    movement, combat, supply, victory = spec.movement, spec.combat, spec.supply, spec.victory
    voyages = [slot for slot, step in enumerate(sequence) if step.phase == Phase.VOYAGE]
    return records.single(
        pieces.Rules,
        last_day=len(turns) - 1,
        blocks=turns.shape[1],
        road_bonus=movement.road_bonus,
        escort=movement.escort,
        slipping=movement.zones != "stop and hold",
        compulsory=combat.compulsory,
        retreat=combat.retreat,
        winner_routes=combat.routed_by == "winner",
        sure_ratio=combat.sure_ratio,
        overruns=combat.overruns,
        trapped_ratio=combat.trapped_ratio,
        supply_by=SupplyBy[supply.by.upper()],
        supply_range=options.get("supply_range", 0),
        free_columns=sum(ratio(odds) < ratio(supply.free_below) for odds in table.columns),
        unsupplied_fitness=supply.unsupplied_percent,
        isolation_turns=supply.isolation_turns,
        first_ship_turn=spec.ships.first_turn if spec.ships else 0,
        last_ship_turn=0 if isinstance(options.get("supply"), NoShips) else turns[:, :, 0].max(),
        turns_early=shipping.figure("turns_early") if shipping else 0,
        harbour=shipping.figure("capacity") if shipping else 0,
        ship_slot=min(voyages, default=0),
        replacements_turn=spec.forces.replacements_turn,
        hold_turns=victory.hold_turns,
        must_occupy=victory.must_occupy,
        annihilation=victory.annihilation,
        otherwise=_number(spec, victory.otherwise),
    )
