"""The sequence of play: every phase that a date can have, in order."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from campaign.engine.records import NOBODY
from campaign.engine.setup import Step
from campaign.games.fredericksburg.pieces import CONFEDERATE, UNION, Clock, Phase
from campaign.games.fredericksburg.rules.phases import INITIATOR, OTHER_PLAYER
from campaign.rules.supply_models import Quartermaster

_BOTH = (UNION, CONFEDERATE)


def sequence_of_play(
    turns: tuple[str, ...],
    forecast: Callable[[Any], None],
    quartermaster: Quartermaster,
) -> Iterator[Step]:
    """The calendar's steps, then a battle's. The referee passes over those that do not apply."""
    daily, battle = partial(_step, Clock.CALENDAR), partial(_step, Clock.BATTLE)
    each_date, check_supply = quartermaster.each_date, quartermaster.check
    after_attacks = quartermaster.after_attacks if quartermaster.has("after_attacks") else None

    yield daily(Phase.WEATHER, consult=forecast)
    yield from (daily(Phase.DAILY_SUPPLY, side, consult=partial(each_date, side)) for side in _BOTH)
    yield daily(Phase.APPEARANCE)
    yield from (daily(Phase.DEPLOYMENT, side) for side in _BOTH)
    yield daily(Phase.REPLACEMENTS, UNION)
    for phase in (Phase.RECOVERY, Phase.STRATEGIC_MOVEMENT, Phase.ANNOUNCEMENT):
        yield from (daily(phase, side) for side in _BOTH)

    yield battle(Phase.STRATEGIC_MOVEMENT, INITIATOR)
    for turn, time in enumerate(turns):
        for player, other in ((INITIATOR, OTHER_PLAYER), (OTHER_PLAYER, INITIATOR)):
            yield battle(Phase.MOVEMENT, player, turn=turn, time=time, consult=after_attacks)
            yield battle(Phase.BOMBARDMENT, player, turn=turn, time=time)
            yield battle(Phase.DEFENSIVE_FIRE, other, turn=turn, time=time)
            yield battle(Phase.COMBAT, player, turn=turn, time=time)

    yield from (battle(Phase.ISOLATION, side) for side in _BOTH)
    yield from (battle(Phase.SUPPLY, side, consult=partial(check_supply, side)) for side in _BOTH)
    yield battle(Phase.RUINED_CORPS)
    for phase in (Phase.OFF_BOARD_UNITS, Phase.OFFICER_SHIFT):
        yield from (battle(phase, side) for side in _BOTH)
    yield battle(Phase.VICTORY_COUNT)

    yield daily(Phase.FINAL_COUNT)


def _step(clock: Clock, phase: Phase, side: int = NOBODY, **rest: Any) -> Step:
    return Step(phase.name.lower(), phase, clock, side, **rest)
