"""Setting up: from a scenario and its options to the tables that games start from."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import attrs
import numpy as np

from campaign.board.road_search import road_scratch
from campaign.engine import records
from campaign.engine.codes import Names
from campaign.engine.position import Common, Layout, Tables
from campaign.engine.records import NOBODY, Array
from campaign.engine.setup import (
    NEVER,
    Bounds,
    Foresight,
    Referee,
    Setup,
    Step,
    daily,
    engine_scratch,
    sequence_table,
)
from campaign.engine.theaters import theater_state
from campaign.files.charts import chosen
from campaign.games.operational import (
    explaining,
    ground_tables,
    pieces,
    reports,
    side_tables,
    vocabulary,
)
from campaign.games.operational.commanders import plans
from campaign.games.operational.commanders.gauges import gauges
from campaign.games.operational.commanders.guessing import guess
from campaign.games.operational.muster import muster, unit_rows
from campaign.games.operational.pieces import Berth, Phase, SupplyBy
from campaign.games.operational.refusals import REASONS
from campaign.games.operational.rules import outside, phases
from campaign.games.operational.rules.decisions import apply_order
from campaign.games.operational.rules.listing import list_orders
from campaign.games.operational.rules.table import lay_out
from campaign.games.operational.sequence import cut_short, sequence_of_play, turn_table
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World
from campaign.rules import bounds
from campaign.rules.climate import FAIR
from campaign.rules.combat_table import CombatTable, ratio
from campaign.rules.explaining import explain_supply
from campaign.rules.luck import luck_state
from campaign.rules.pieces import Pile, hex_scratch
from campaign.rules.ships import SHIPS, Fate, Hull, NoShips, Shipping, risks_by_turn
from campaign.rules.views import weather_of
from campaign.rules.weather_models import Forecaster, NoWeather

_MOST_EVENTS_A_UNIT = 160
"""In one phase. A leader may move a hex at a time."""


def set_up(
    spec: Spec, world: World, ground: tuple[Array, Array, Common], options: Mapping[str, Any]
) -> Setup:
    """`options` holds the weather and supply models themselves."""
    turns = cut_short(turn_table(spec), options["turns"])
    dates = daily(spec.calendar.first, spec.calendar.last)[: len(turns)]
    counters, climate, sides = muster(spec), spec.weather or FAIR, list(spec.sides)
    units = records.table(pieces.Unit, unit_rows(spec, world, counters))
    hexes, links, fields = ground
    picked = options["combat_table"]
    table: CombatTable = chosen(picked, spec.combat.tables.get(picked))
    shipping = None
    if spec.ships:
        risks = risks_by_turn(next(iter(spec.ships.tables.values())), turns.max())
        shipping = Shipping(options["supply"], sides, dates, risks).scaled(options["sinking"] / 100)
    forecast = Forecaster(options.get("weather", NoWeather()), climate, dates[0])
    sequence = tuple(sequence_of_play(spec, turns.shape[1], forecast, shipping))
    objectives = ground_tables.objectives(spec, world)
    layout = Layout(
        state={
            **_clocks(spec, sequence, len(dates)),
            **climate.state_tables(),
            **luck_state(len(sides)),
            "units": units,
            **side_tables.state_tables(spec, units),
            "scars": records.numbers(ground_tables.most_scars(spec, hexes)),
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
            "last_turns": turns.max(axis=(0, 1)),
            "links": links,
            "rules": _rules(spec, options, table, sequence, turns, shipping),
            "replacement_rates": np.array(
                [it.replacements.get(side, 0) for it in spec.victory.objectives for side in sides],
                np.int32,
            ),
            "grounds": ground_tables.grounds(spec),
            **side_tables.fixed_tables(spec),
            **ground_tables.lanes(spec, objectives, hexes),
            **table.tables(options["leftovers"], options["cards"]),
            **climate.fixed_tables(),
            **plans.fixed_tables(
                table, np.array(ground_tables.posts(spec, world), np.int32), units
            ),
        },
        scratch={
            **engine_scratch(
                _MOST_EVENTS_A_UNIT * (len(units) + 8), _most_orders(spec, units, len(hexes))
            ),
            "engaged": records.numbers(len(units)),
            "tally": records.single(pieces.Tally),
            **hex_scratch(hexes),
            **road_scratch(len(hexes)),
            **plans.scratch_tables(len(hexes), len(units), len(objectives)),
        },
        common=fields,
        lay_out=lay_out,
    )
    names = vocabulary.names_for(spec, world, [counter.listed.id for counter in counters], table)
    supply_line = partial(explain_supply, names, explaining.supply_line)
    return Setup(
        layout=layout,
        dates=dates,
        sequence=sequence,
        referee=Referee(
            phases.open_phase, phases.close_phase, list_orders, apply_order, outside.feed
        ),
        events=vocabulary.event_codec(names),
        orders=vocabulary.order_codec(spec, names),
        refusals=REASONS,
        score=partial(reports.score, spec),
        look=partial(reports.look, spec, names, [counter.listed.type for counter in counters]),
        bounds=_bounds(spec, names, int(turns.max()), ground_tables.most_scars(spec, hexes)),
        explain_attack=partial(explaining.explain_attack, names),
        weather=partial(weather_of, names),
        explain_supply=None if spec.supply.by == "none" else supply_line,
        foresight=Foresight(
            guess, [world.names[id_] for id_ in objectives["hex"].tolist()], gauges, ("movement",)
        ),
        settled=("turns",),
        effects_of={"weather": bounds.WEATHER_EFFECTS, "supply": ("ship_memory",)},
        date_format="{0.day} {0:%b %Y}",
    )


def _bounds(spec: Spec, names: Names, turns: int, scars: int) -> Bounds:
    hexes, sides = bounds.places(names), range(NOBODY, len(spec.sides))
    theaters = range(len(spec.theaters))
    limits = {
        **dict.fromkeys(
            ("units.stood", "units.entry", "plans.storming", "intents.objective"), hexes
        ),
        **dict.fromkeys(
            ("cursor.unit", "units.merged_into", "units.carrier"), bounds.counters(names)
        ),
        **dict.fromkeys(("cursor.player", "cursor.victim", "hulls.side"), sides),
        **dict.fromkeys(("objectives.holder", "objectives.owner"), sides),
        **dict.fromkeys(("cursor.theater", "units.theater"), theaters),
        "units.lane": range(NOBODY, max(1, len(spec.forces.lanes))),
        "units.pile": range(1 + max(-place for place in names.words["place"])),
        "cursor.revolting": range(2 if spec.revolt else 1),
        "sides.leader": range(len(spec.sides)),
        "scars": range(len(names.words["hex"])),
        "course.hexes_changed": range(scars + 1),
        "hulls.turn": range(turns + 1),
        "hulls.fate": range(len(Fate)),
    }
    constants = (
        "units.side",
        "units.role",
        "units.type",
        "sides.first_supply",
        "objectives.hex",
    )
    posts = ("objectives.first_owner", "objectives.first_post", "objectives.end_post")
    shared = bounds.hex_bounds(names, limits, (*constants, *posts))
    return attrs.evolve(shared, is_sound=partial(_is_sound, len(spec.forces.lanes)))


def _is_sound(lanes: int, tables: Tables) -> bool:
    """A unit at sea is on a lane, and one that is aboard has a carrier."""
    units = tables.array("units")
    at_sea, aboard = (units[units["pile"] == pile.value] for pile in (Pile.AT_SEA, Berth.ABOARD))
    placed = np.isin(at_sea["lane"], range(lanes)).all() and (aboard["carrier"] != NOBODY).all()
    return bool(placed) and bounds.is_each_in_one_place(tables)


def _most_orders(spec: Spec, units: Array, hexes: int) -> int:
    """One unit's landings and other moves; or each unit's orders, escorts and swaps."""
    steps = int(units["movement"].max()) + spec.movement.road_bonus
    berths = {port for lane in spec.forces.lanes for port in lane.ports}
    ports = sum(bool(it.port) or it.place in berths for it in spec.victory.objectives)
    landings = ports * min(hexes, _hexes_within(steps))
    each = 40 + _hexes_within(spec.movement.escort) + len(spec.forces.lanes)
    return landings + 3 * hexes + (each + int(units["substitute"].sum())) * len(units)


def _hexes_within(steps: int) -> int:
    return 3 * steps * (steps + 1) + 1


def _clocks(spec: Spec, sequence: Sequence[Step], days: int) -> dict[str, Array]:
    """Every theater starts on the first day, and so does the calendar. No ship has sailed."""
    tables = theater_state([(0, days - 1)] * len(spec.theaters), sequence, linked=True)
    idle = [NEVER] * SHIPS * (spec.ships is not None)
    return tables | {"due": np.array([*tables["due"], 0, *idle], np.int64)}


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
        otherwise=spec.number(victory.otherwise),
        clearer=spec.number(victory.clearance.side if victory.clearance else None),
        cleared=side_tables.area_bits(spec, victory.clearance.areas if victory.clearance else ()),
        obliges=combat.compulsory or any(it.fortress for it in spec.terrain.types.values()),
        scars=combat.scars,
        hiding=any(side.hidden for side in spec.sides.values()),
        has_road_rules=movement.road_bonus or any(it.halts for it in spec.terrain.types.values()),
        has_support=any(kind.support_range for kind in spec.forces.types.values()),
        has_prizes=not {"supply", "leader"}.isdisjoint(spec.types()),
        rebel=spec.number(spec.rebel),
        handicap=options["handicap"],
        revolt_ratio=spec.revolt.ratio if spec.revolt else 0,
    )
