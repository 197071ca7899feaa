"""Setting up: from a scenario and its options to the tables that games start from."""

import datetime
import itertools
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from campaign.engine import records
from campaign.engine.codes import Codec, Names, kinds_in
from campaign.engine.events import Event
from campaign.engine.orders import Order
from campaign.engine.position import Layout
from campaign.engine.records import NOBODY, NOWHERE, Array
from campaign.engine.setup import (
    Bounds,
    Foresight,
    Referee,
    Setup,
    Step,
    engine_scratch,
    sequence_table,
)
from campaign.engine.theaters import passage_table, theater_state
from campaign.games.origins import events, explaining, orders, pieces, reports
from campaign.games.origins.commanders import appraisal
from campaign.games.origins.commanders.gauges import gauges
from campaign.games.origins.pieces import BOARDS, HALVES, PACIFIC, Aim, Phase
from campaign.games.origins.rules import outside, referee
from campaign.games.origins.spec import MOST_FACTORS, MOST_YEARS, Spec, objective
from campaign.rules.luck import luck_state


def set_up(spec: Spec, options: Mapping[str, Any]) -> Setup:
    boards, years = spec.boards, spec.boards[-1].years
    areas = [name for board in boards for name in board.objectives.areas]
    sequence, conflict = tuple(_sequence_of_play(spec)), spec.conflict.tables()
    spans = [(board.years[0] - years[0], board.years[-1] - years[0]) for board in boards]
    area_table, cities = _areas(spec), spec.china_war.cities if spec.china_war else ()
    homes = ([areas.index(b.homes[p]) for b in boards if p in b.homes] for p in spec.powers)
    twins = [(pair[0], pair[1]) for pair in homes if len(pair) > 1]
    stakes = _stakes(spec)
    layout = Layout(
        state={
            **theater_state(spans, sequence, options.get("linked", True)),
            **luck_state(len(spec.powers)),
            "areas": area_table,
            "stakes": stakes,
            "seats": _seats(spec, areas),
            "cities": records.table(pieces.City, ({"costs": city.costs} for city in cities)),
            "course": records.single(pieces.Course),
        },
        fixed={
            "sequence": sequence_table(sequence),
            "passages": passage_table(twins, dict(enumerate(area_table["theater"]))),
            "powers": _powers(spec, options),
            "falls": np.array([city.falls for city in cities], np.int32).ravel(),
            "allocations": _allocations(spec),
            "first_areas": np.searchsorted(area_table["theater"], range(len(boards) + 1)),
            "rules": _rules(spec, options, areas),
            **conflict,
            "concerned": appraisal.concern_table(area_table, stakes),
            "chances": appraisal.chance_table(conflict["cells"], len(conflict["columns"])),
        },
        scratch={
            **engine_scratch(MOST_FACTORS * MOST_YEARS + 4 * len(stakes), 3 * len(stakes) + 8),
            **appraisal.scratch_tables(len(spec.powers), len(areas)),
        },
        lay_out=lambda position: None,
    )
    names = Names(
        side=spec.powers,
        area=areas,
        board=BOARDS[: len(boards)],
        city=[city.name for city in cities],
        odds=spec.conflict.columns,
        result=list(spec.conflict.results),
    )
    return Setup(
        layout=layout,
        dates=[datetime.date(year, 1, 1) for year in years],
        sequence=sequence,
        referee=Referee.of(referee, referee, outside),
        events=Codec(names, kinds_in(Event, events)),
        orders=Codec(names, kinds_in(Order, orders)),
        refusals=orders.REASONS,
        score=reports.Scorer(spec, layout.fixed["powers"]),
        look=partial(reports.look, names),
        bounds=_bounds(spec, len(areas)),
        explain_attack=partial(explaining.explain_attack, names),
        attack_orders=(orders.Attack,),
        foresight=Foresight(None, list(names.words["area"].values()), gauges, ("placement",)),
        places="area",
        date_format="{0.year}",
    )


def _bounds(spec: Spec, areas: int) -> Bounds:
    powers = range(1 << len(spec.powers))
    limits = {
        **{f"areas.{name}": powers for name in ("present", "understandings", "control", "offers")},
        "course.theater": range(len(spec.boards)),
        "course.war_rolls": range(MOST_YEARS + 1),
        "stakes.factors": range(2**15),
        "intents.objective": range(NOWHERE, areas),
    }
    constants = ("areas.id", "areas.theater", "areas.owner", "stakes.aim", "seats.home")
    return Bounds(limits, (*constants, "theaters.first_day", "theaters.last_day"))


def _sequence_of_play(spec: Spec) -> Iterator[Step]:
    """Each power takes a phase on both its boards before the next power does."""
    theaters = range(len(spec.boards))
    seats = [
        (theater, side)
        for (side, power), theater in itertools.product(enumerate(spec.powers), theaters)
        if power in spec.boards[theater].homes
    ]

    def step(phase: Phase, theater: int, side: int = NOBODY) -> Step:
        return Step(phase.name.lower(), phase, theater, side, time=BOARDS[theater].title())

    yield from (step(Phase.ALLOCATION, theater) for theater in theaters)
    if spec.pacific:
        yield from (step(Phase.TRANSFER, *seat) for seat in seats if seat[0] == PACIFIC)
    for phase in (Phase.PLACEMENT, Phase.ATTACKS):
        yield from (step(phase, *seat) for seat in seats)
    if spec.pacific:
        yield step(Phase.WAR, PACIFIC, spec.powers.index("japan"))
    yield from (step(Phase.SHARING, *seat) for seat in seats)
    yield from (step(Phase.CLAIMS, theater) for theater in theaters)


def _areas(spec: Spec) -> Array:
    rows: list[dict[str, int]] = []
    for theater, board in enumerate(spec.boards):
        owners = {home: spec.powers.index(power) for power, home in board.homes.items()}
        for name in board.objectives.areas:
            rows.append({"id": len(rows), "theater": theater, "owner": owners.get(name, NOBODY)})
    return records.table(pieces.Area, rows)


def _stakes(spec: Spec) -> Array:
    rows = []
    for board in spec.boards:
        for cells in board.objectives.areas.values():
            aims = dict(zip(board.homes, map(objective, cells), strict=True))
            for aim, points in (aims.get(power, (Aim.NONE, 0)) for power in spec.powers):
                rows.append({"aim": aim, "points": points * HALVES})
    return records.table(pieces.Stake, rows)


def _seats(spec: Spec, areas: list[str]) -> Array:
    homes = (board.homes.get(power) for board in spec.boards for power in spec.powers)
    return records.table(pieces.Seat, ({"home": areas.index(h) if h else NOWHERE} for h in homes))


def _allocations(spec: Spec) -> Array:
    years = spec.boards[-1].years
    table = np.zeros((len(years), len(spec.boards), len(spec.powers)), np.int32)
    for theater, board in enumerate(spec.boards):
        columns = [spec.powers.index(power) for power in board.homes]
        for year, row in zip(board.years, board.allocations.rows, strict=True):
            table[year - years[0], theater, columns] = row
    return table.ravel()


def _powers(spec: Spec, options: Mapping[str, Any]) -> Array:
    """With the link cut, war in Europe soaks nobody off."""
    pairs = spec.partners(options)
    partners = {one: spec.powers.index(other) for p in pairs for one, other in (p, p[::-1])}
    soaked = spec.linkage.soaked_off if spec.linkage and options["linked"] else ()
    rows = (
        {
            "partner": partners.get(power, NOBODY),
            "soaked_off": power in soaked,
            "two_theaters": sum(power in board.homes for board in spec.boards) > 1,
        }
        for power in spec.powers
    )
    return records.table(pieces.Power, rows)


def _rules(spec: Spec, options: Mapping[str, Any], areas: list[str]) -> Array:
    base, years, sides = spec.base_rules, spec.boards[-1].years, spec.powers
    figures = {
        "powers": len(sides),
        "last_day": len(years) - 1,
        "understanding": base.understanding,
        "control": base.control,
        "war_points": base.war_points,
        "germany": sides.index("germany") if "germany" in sides else NOBODY,
        "china": NOBODY,
        "japan": NOBODY,
    }
    if (war := spec.china_war) and (linkage := spec.linkage):
        figures |= {
            "transfer": options["transfer"],
            "five_players": options["players"] == 5,
            "china": sides.index("china"),
            "japan": sides.index("japan"),
            "first_war_day": war.first_year - years[0],
            "war_control": war.control,
            "war_tables": len(war.cities[0].falls),
            "forfeit": areas.index(war.forfeit),
            "tolerated_area": areas.index(linkage.tolerated.area),
            "tolerated_guest": sides.index(linkage.tolerated.guest),
            "tolerated_host": sides.index(linkage.tolerated.host),
        }
    return records.single(pieces.Rules, **figures)
