"""An operational game as the engine sees it."""

import datetime
import functools
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from campaign.board.graph import Board
from campaign.engine.models import with_models
from campaign.engine.options import Option, Whole
from campaign.engine.policies import commanders_of
from campaign.engine.position import Common
from campaign.engine.records import Array
from campaign.engine.ruleset import Counter, Source
from campaign.engine.setup import Setup
from campaign.files.charts import ChartOption, chosen, read_combat_table
from campaign.files.ship_scripts import ship_option
from campaign.files.weather_scripts import weather_option
from campaign.games.operational import ground_tables, reports
from campaign.games.operational.commanders.random import command_at_random
from campaign.games.operational.commanders.scripted import command_by_script
from campaign.games.operational.muster import muster
from campaign.games.operational.sequence import turn_table
from campaign.games.operational.setting_up import set_up
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World
from campaign.rules.combat_table import CARDS_OPTION, LEFTOVERS_OPTION, CombatTable
from campaign.rules.fields import common_fields
from campaign.rules.luck import luck_measures


@attrs.frozen(slots=False)
class Operational:
    """The ruleset, with one scenario's tables and maps."""

    spec: Spec
    world: World

    version = 3
    commanders = commanders_of(command_by_script, command_at_random)
    endings = ("ending", reports.ENDINGS)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self.spec.sides)

    @property
    def dates(self) -> tuple[datetime.date, datetime.date]:
        return self.spec.calendar.first, self.spec.calendar.last

    @functools.cached_property
    def options(self) -> Mapping[str, Option]:
        spec, options = self.spec, dict[str, Option]()
        if spec.weather:
            options["weather"] = weather_option(spec.weather, *self.dates)
        turns = turn_table(spec).max(axis=(0, 1))
        if spec.ships:
            options["supply"] = ship_option(
                spec.ships.tables, spec.ships.first_turn, int(turns.max())
            )
            options["sinking"] = Whole(
                0, 1000, 100, "The risk to each ship, as a percentage of the usual"
            )
        if spec.supply.by != "none":
            options["supply_range"] = Whole(0, 100_000, spec.supply.range, "Hexes to supply")
        read = functools.partial(read_combat_table, next(iter(spec.combat.tables.values())))
        options["combat_table"] = ChartOption(read, "The combat table", tuple(spec.combat.tables))
        options["turns"] = Whole(1, int(turns[0]), int(turns[0]), "The game's length")
        options["handicap"] = Whole(
            -90, 900, 0, "Percent added to the attacks of the first side and its allies"
        )
        return options | {"leftovers": LEFTOVERS_OPTION, "cards": CARDS_OPTION}

    @functools.cached_property
    def measures(self) -> Mapping[str, str]:
        return reports.measures(self.spec)

    @property
    def fractional(self) -> tuple[str, ...]:
        return tuple(luck_measures(self.sides, self.spec.ships is not None))

    @property
    def sources(self) -> Mapping[str, Source]:
        parts = attrs.asdict(self.spec, recurse=False)
        parts |= {f"{name} table": table for name, table in self.spec.combat.tables.items()}
        for name, board in self.boards.items():
            parts[f"{name} map"] = Source(board.graph["provenance"], board.graph["credit"])
        return {n: Source(p.provenance, p.note) for n, p in parts.items() if isinstance(p, Source)}

    @property
    def boards(self) -> Mapping[str, Board]:
        return self.world.boards

    def counters(self, options: Mapping[str, Any]) -> Sequence[Counter]:
        return [
            Counter(
                id=unit.id,
                side=unit.side,
                kind=unit.type,
                strength=unit.attack,
                movement=unit.movement,
                parent=None,
                substitute=piece.spare,
                defence=unit.defence,
            )
            for piece in muster(self.spec)
            for unit in [piece.listed]
        ]

    def seats(self) -> Mapping[str, Sequence[str]]:
        """The coalitions. An ally that can revolt gives no orders until it has changed camps."""
        camps = self.spec.camps(revolted=True)
        sides = sorted(camps, key=lambda side: self.spec.sides[side].led_by is not None)
        return {camps[side]: [s for s in sides if camps[s] == camps[side]] for side in sides}

    def combat_rules(self, options: Mapping[str, Any]) -> tuple[CombatTable, int]:
        """For `campaign.odds`: the table, and the odds of an automatic victory."""
        picked, combat = options["combat_table"], self.spec.combat
        return chosen(picked, combat.tables.get(picked)), combat.sure_ratio

    @functools.cached_property
    def _ground(self) -> tuple[Array, Array, Common]:
        """The hexes, links and distance fields, which no option changes."""
        hexes, links = ground_tables.boards(self.spec, self.world)
        return hexes, links, common_fields(len(hexes), len(hexes))

    def set_up(self, options: Mapping[str, Any]) -> Setup:
        return set_up(self.spec, self.world, self._ground, with_models(self.options, options))
