"""Origins as the engine sees it."""

import datetime
import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
import networkx as nx

from campaign.board.graph import Board
from campaign.engine.options import Choice, Option, Switch, Whole
from campaign.engine.policies import commanders_of
from campaign.engine.ruleset import Counter, Source
from campaign.engine.setup import Setup
from campaign.files.charts import ChartOption, chosen, read_combat_table
from campaign.files.toml import structure
from campaign.games.origins import reports
from campaign.games.origins.charts import read_allocations, read_objectives
from campaign.games.origins.commanders.random import command_at_random
from campaign.games.origins.commanders.scripted import command_by_script
from campaign.games.origins.pieces import BOARDS
from campaign.games.origins.setting_up import set_up
from campaign.games.origins.spec import Spec
from campaign.rules.combat_table import CombatTable
from campaign.rules.luck import luck_measures


@attrs.frozen(slots=False)
class Origins:
    """The ruleset, with one scenario's charts."""

    spec: Spec

    version = 3
    commanders = commanders_of(command_by_script, command_at_random)
    endings = ("ending", reports.ENDINGS)

    @property
    def sides(self) -> tuple[str, ...]:
        return self.spec.powers

    @property
    def dates(self) -> tuple[datetime.date, datetime.date]:
        years = self.spec.boards[-1].years
        return datetime.date(years[0], 1, 1), datetime.date(years[-1], 12, 31)

    @functools.cached_property
    def options(self) -> Mapping[str, Option]:
        spec, partial = self.spec, functools.partial
        linking: dict[str, Option] = {
            "players": Choice((7, 5), 7, "With 5, Germany plays Japan, and France plays China"),
            "transfer": Whole(0, 100, 0, "Percent of an allocation that may go to the other board"),
            "linked": Switch(True, "Whether what happens on one board counts on the other"),
        }
        return (linking if spec.pacific else {}) | {
            "europe_objectives": ChartOption(
                partial(read_objectives, spec), "The European objectives chart"
            ),
            "europe_allocations": ChartOption(
                partial(read_allocations, spec.europe), "The European allocation chart"
            ),
            "conflict_table": ChartOption(
                partial(read_combat_table, spec.conflict), "The table for diplomatic attacks"
            ),
        }

    @functools.cached_property
    def measures(self) -> Mapping[str, str]:
        return reports.measures(self.spec)

    @property
    def fractional(self) -> list[str]:
        return [name for name in self.measures if "_points:" in name] + [*luck_measures(self.sides)]

    @property
    def sources(self) -> Mapping[str, Source]:
        spec = self.spec
        tables = {"base_rules": spec.base_rules, "conflict_table": spec.conflict}
        for name, board in zip(BOARDS, spec.boards, strict=False):
            tables |= {f"{name}_objectives": board.objectives}
            tables |= {f"{name}_allocations": board.allocations}
        if spec.china_war and spec.linkage:
            tables |= {"china_war": spec.china_war, "linkage": spec.linkage}
        return {name: Source(table.provenance, table.note) for name, table in tables.items()}

    @property
    def boards(self) -> Mapping[str, Board]:
        """Areas have no neighbours. A node has `home`, `objectives` and a `position` to draw it."""
        graphs: dict[str, Board] = {}
        for name, board in zip(BOARDS, self.spec.boards, strict=False):
            graph = graphs[name] = nx.Graph(name=name.title())
            owners = {home: power for power, home in board.homes.items()}
            for area, cells in board.objectives.areas.items():
                aims = {p: cell for p, cell in zip(board.homes, cells, strict=True) if cell != "-"}
                position = board.positions.get(area)
                graph.add_node(area, home=owners.get(area), objectives=aims, position=position)
            nx.freeze(graph)
        return graphs

    def counters(self, options: Mapping[str, Any]) -> Sequence[Counter]:
        return []

    def partners(self, options: Mapping[str, Any]) -> Sequence[Sequence[str]]:
        return self.spec.partners(options)

    def combat_rules(self, options: Mapping[str, Any]) -> tuple[CombatTable, int]:
        """For `campaign.odds`: the table, and the odds of an automatic victory, which it lacks."""
        return chosen(options["conflict_table"], self.spec.conflict), 0

    def set_up(self, options: Mapping[str, Any]) -> Setup:
        spec, europe = self.spec, self.spec.europe
        europe = attrs.evolve(
            europe,
            objectives=chosen(options["europe_objectives"], europe.objectives),
            allocations=chosen(options["europe_allocations"], europe.allocations),
        )
        conflict, _ = self.combat_rules(options)
        return set_up(attrs.evolve(spec, europe=europe, conflict=conflict), options)


def read(data: Mapping[str, Any], path: Path) -> Origins:
    """The ruleset for a scenario file's own tables."""
    return Origins(structure(data, Spec, path.name))
