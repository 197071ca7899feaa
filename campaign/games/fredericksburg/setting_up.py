"""Setting up: from a scenario and its options to the tables that games start from."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import attrs
import numpy as np

from campaign.board.arrays import Crossing, Edge, board_tables
from campaign.board.graph import Board
from campaign.engine import inputs, records
from campaign.engine.codes import Codec, Names, kinds_in
from campaign.engine.events import Event
from campaign.engine.orders import Order
from campaign.engine.position import Common, Layout
from campaign.engine.records import NOBODY, NOWHERE, Array
from campaign.engine.setup import (
    NEVER,
    Bounds,
    Foresight,
    Referee,
    Setup,
    Step,
    daily,
    engine_scratch,
    engine_state,
    sequence_table,
)
from campaign.games.fredericksburg import events, explaining, orders, pieces, reports
from campaign.games.fredericksburg.commanders import plans, survey
from campaign.games.fredericksburg.commanders.gauges import gauges
from campaign.games.fredericksburg.commanders.guessing import guess
from campaign.games.fredericksburg.muster import muster, unit_rows
from campaign.games.fredericksburg.pieces import CONFEDERATE, SIDES, UNION, Bank, Clock
from campaign.games.fredericksburg.refusals import REASONS
from campaign.games.fredericksburg.rules import decisions, outside, phases
from campaign.games.fredericksburg.sequence import sequence_of_play
from campaign.games.fredericksburg.spec import Spec
from campaign.rules import bounds
from campaign.rules import events as shared_events
from campaign.rules.explaining import explain_supply
from campaign.rules.fields import common_fields
from campaign.rules.luck import luck_state
from campaign.rules.pieces import Pile, enmity, hex_scratch
from campaign.rules.supply_models import SUPPLY_EFFECTS, NoSupply, Quartermaster, supply_state
from campaign.rules.views import weather_of
from campaign.rules.weather_models import Forecaster

_MOST_EVENTS_A_UNIT = 64
"""In one phase: far more than a move, an exchange and several retreats could need."""


@attrs.frozen
class Ground:
    """The tables of the board, which no option changes."""

    hexes: Array
    links: Array
    landmarks: Mapping[str, Array]
    fields: Common

    @classmethod
    def of(cls, spec: Spec, board: Board) -> Ground:
        hexes, links = board_tables(board, pieces.Hex, partial(_ground, spec))
        fields = common_fields(len(hexes), 2 * len(hexes), plans.CROSSING_FIELDS)
        return cls(hexes, links, survey.landmarks(hexes, links), fields)


def set_up(spec: Spec, board: Board, ground: Ground, options: Mapping[str, Any]) -> Setup:
    """`options` holds the weather and supply models themselves."""
    calendar = spec.calendar
    counters = muster(spec, options["artillery"])
    units = records.table(pieces.Unit, unit_rows(spec, board, counters, options["pontoon_delay"]))
    hexes, links = ground.hexes, ground.links
    forecast = Forecaster(options["weather"], spec.weather, calendar.first)
    names = _names(spec, board, [counter.id for counter in counters])
    supply = Quartermaster(options["supply"], options["supply_range"], names, calendar.first)
    sequence = tuple(sequence_of_play(calendar.turns, forecast, supply))
    variant = spec.variant_rules
    layout = Layout(
        state={
            **engine_state(due=[0, NEVER]),
            **spec.weather.state_tables(),
            **supply_state(len(units), len(SIDES)),
            **luck_state(len(SIDES)),
            "units": units,
            "sides": _sides(spec, units),
            "cursor": records.single(pieces.Cursor),
            "course": records.single(pieces.Course, replacements=variant.replacements),
            "forts": records.numbers(variant.forts_north + variant.forts_south, NOWHERE),
            **plans.state_tables(),
        },
        fixed={
            "sequence": sequence_table(sequence),
            "links": links,
            "rim": np.flatnonzero(hexes["edges"]).astype(np.int32),
            "rules": _rules(spec, options, sequence),
            "levels": _levels(spec),
            **spec.combat.tables(options["leftovers"]),
            **spec.weather.fixed_tables(),
            **ground.landmarks,
        },
        scratch={
            **engine_scratch(_MOST_EVENTS_A_UNIT * (len(units) + 8), 5 * (len(hexes) + len(units))),
            **hex_scratch(hexes),
            **plans.scratch_tables(len(hexes), len(units)),
        },
        common=ground.fields,
        lay_out=phases.lay_out,
    )
    return Setup(
        layout=layout,
        dates=daily(calendar.first, calendar.last),
        sequence=sequence,
        referee=Referee.of(phases, decisions, outside),
        events=Codec(names, kinds_in(Event, shared_events, inputs, events)),
        orders=Codec(names, kinds_in(Order, orders)),
        refusals=REASONS,
        score=partial(reports.score, names),
        look=partial(reports.look, names),
        bounds=_bounds(spec, names, len(layout.fixed["sites"])),
        explain_attack=partial(explaining.explain_attack, names),
        weather=partial(weather_of, names),
        explain_supply=partial(explain_supply, names, explaining.supply_line),
        foresight=Foresight(
            guess, list(board.graph["places"]), gauges, ("announcement", "movement"), horizon=3
        ),
        effects_of={"weather": bounds.WEATHER_EFFECTS, "supply": SUPPLY_EFFECTS},
    )


def _bounds(spec: Spec, names: Names, sites: int) -> Bounds:
    hexes, sides = bounds.places(names), range(len(SIDES))
    limits = {
        **dict.fromkeys(("forts", "cursor.target", "plans.exit", "intents.objective"), hexes),
        "cursor.unit": bounds.counters(names),
        "cursor.player": range(NOBODY, len(SIDES)),
        "course.initiator": sides,
        "course.level": range(len(spec.victory.levels)),
        "plans.site": range(max(1, sites)),
    }
    constants = ("units.side", "units.kind", "units.parent", "units.entry", "sides.base")
    return bounds.hex_bounds(names, limits, constants)


def _ground(spec: Spec, node: Mapping[str, Any]) -> dict[str, Any]:
    ground = spec.terrain.types[node["terrain"]]
    return {
        **attrs.asdict(ground, recurse=False),
        "region": Bank.RIVER if ground.water else Bank[node["region"].upper()],
        "ford": ground.water and "ford" in node["features"],
        "halts": "ditch" in node["features"],
    }


def _sides(spec: Spec, units: Array) -> Array:
    """Pontoons and boats are the Union's alone."""
    split = int(np.sum(units["side"] == UNION))
    union = {
        "first": 0,
        "end": split,
        **enmity([CONFEDERATE]),
        "edges": Edge.NORTH | Edge.EAST,
        "base": Pile.NORTH,
        "crossings": sum(Crossing),
        "stacking": spec.variant_rules.union_stacking,
    }
    confederate = {
        "first": split,
        "end": len(units),
        **enmity([UNION]),
        "edges": Edge.SOUTH | Edge.WEST,
        "base": Pile.SOUTH,
        "crossings": Crossing.FORD,
        "stacking": spec.variant_rules.confederate_stacking,
    }
    return records.table(pieces.Side, [union, confederate])


def _rules(spec: Spec, options: Mapping[str, Any], sequence: Sequence[Step]) -> Array:
    calendar = spec.calendar
    figures = attrs.asdict(spec.variant_rules) | attrs.asdict(spec.base_rules)
    figures |= {
        "last_day": calendar.day(calendar.last),
        "last_announcement": calendar.day(calendar.last_announcement),
        "battle_days": calendar.battle_days,
        "daylight_turns": len(calendar.day_turns),
        "turns": len(calendar.turns),
        "opening_slot": [step.clock for step in sequence].index(Clock.BATTLE),
        "replacements_day": calendar.day(spec.variant_rules.replacements_from),
        "supply_range": options["supply_range"],
        "handicap": options["handicap"],
        "needs_supply": not isinstance(options["supply"], NoSupply),
        "daily_supply": hasattr(options["supply"], "each_date"),
    }
    wanted = records.dtype(pieces.Rules).names or ()
    return records.single(pieces.Rules, **{name: figures[name] for name in wanted})


def _levels(spec: Spec) -> Array:
    levels = spec.victory.levels
    rows = ({"margin": it.margin, "carries": it.carries, "ends": it.ends} for it in levels)
    return records.table(pieces.Level, rows)


def _names(spec: Spec, board: Board, units: Sequence[str]) -> Names:
    piles = {-number: name for number, name in Pile.words().items() if number != Pile.BOARD}
    numbers = {label: number for number, label in enumerate(board)}
    places = {name: numbers[label] for name, label in board.graph["places"].items()}
    return Names(
        unit=units,
        side=SIDES,
        hex=list(board),
        place=dict(enumerate(board)) | piles,
        edge=Edge.words(),
        cause=shared_events.Cause.words(),
        condition=list(spec.weather.conditions),
        odds=spec.combat.columns,
        result=list(spec.combat.results),
        level=[level.name for level in spec.victory.levels],
    ).allow("hex", places)
