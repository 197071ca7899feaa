"""Fredericksburg as the engine sees it."""

import datetime
import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from campaign.board.graph import Board
from campaign.engine.models import with_models
from campaign.engine.options import Choice, Option, Whole
from campaign.engine.policies import commanders_of
from campaign.engine.ruleset import Counter, Source
from campaign.engine.setup import Setup
from campaign.files.maps import load_map_for
from campaign.files.problems import at, refuse_all
from campaign.files.toml import structure
from campaign.files.weather_scripts import weather_option
from campaign.games.fredericksburg import checks, reports
from campaign.games.fredericksburg.commanders.random import command_at_random
from campaign.games.fredericksburg.commanders.scripted import command_by_script
from campaign.games.fredericksburg.muster import muster
from campaign.games.fredericksburg.pieces import SIDES
from campaign.games.fredericksburg.setting_up import Ground, set_up
from campaign.games.fredericksburg.spec import Spec
from campaign.rules.combat_table import LEFTOVERS_OPTION, CombatTable
from campaign.rules.luck import luck_measures
from campaign.rules.supply_models import SUPPLY_OPTION


@attrs.frozen(slots=False)
class Fredericksburg:
    """The ruleset, with one scenario's tables and map."""

    spec: Spec
    board: Board

    version = 3
    commanders = commanders_of(command_by_script, command_at_random)
    sides = SIDES
    measures = reports.MEASURES
    fractional = tuple(luck_measures(SIDES))

    @property
    def dates(self) -> tuple[datetime.date, datetime.date]:
        return self.spec.calendar.first, self.spec.calendar.last

    @functools.cached_property
    def options(self) -> Mapping[str, Option]:
        printed_range = self.spec.variant_rules.supply_range
        return {
            "weather": weather_option(self.spec.weather, *self.dates),
            "supply": SUPPLY_OPTION,
            "supply_range": Whole(0, 100, printed_range, "Hexes from a unit to a supply road"),
            "pontoon_delay": Whole(-365, 365, 0, "Days that the pontoons are late; below 0, early"),
            "artillery": Choice(
                ("attached", "alternative"), "attached", "Which order of battle the guns follow"
            ),
            "leftovers": LEFTOVERS_OPTION,
            "handicap": Whole(-20, 20, 0, "Victory points added to the Union's at each count"),
        }

    @property
    def endings(self) -> tuple[str, Sequence[str]]:
        return "level", [level.name for level in self.spec.victory.levels]

    @property
    def sources(self) -> Mapping[str, Source]:
        tables = attrs.asdict(self.spec, recurse=False)
        tables["map"] = Source(self.board.graph["provenance"], self.board.graph["credit"])
        return {name: Source(table.provenance, table.note) for name, table in tables.items()}

    @property
    def boards(self) -> Mapping[str, Board]:
        return {self.board.graph["name"]: self.board}

    def counters(self, options: Mapping[str, Any]) -> Sequence[Counter]:
        return [
            Counter(
                id=piece.id,
                side=SIDES[piece.side],
                kind=piece.kind.name.lower(),
                strength=piece.strength,
                movement=piece.movement,
                parent=piece.parent.id if piece.parent else None,
                title=piece.listed.title,
                substitute=piece.substitute,
            )
            for piece in muster(self.spec, options["artillery"])
        ]

    def combat_rules(self, options: Mapping[str, Any]) -> tuple[CombatTable, int]:
        """For `campaign.odds`: the table, and the odds of an automatic victory, which it lacks."""
        return self.spec.combat, 0

    @functools.cached_property
    def _ground(self) -> Ground:
        return Ground.of(self.spec, self.board)

    def set_up(self, options: Mapping[str, Any]) -> Setup:
        return set_up(self.spec, self.board, self._ground, with_models(self.options, options))


def read(data: Mapping[str, Any], path: Path) -> Fredericksburg:
    """The ruleset for a scenario file's own tables."""
    spec = structure(data, Spec, path.name)
    board = load_map_for(path, "map", spec.map)
    with at(path.name):
        refuse_all(checks.problems(spec, board))
    return Fredericksburg(spec, board)
