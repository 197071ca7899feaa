"""A game on a host's own SimPy clock, beside the host's processes."""

import datetime
import math
import numbers
from collections.abc import Callable
from typing import Any

import simpy

from campaign.engine.clock import DAY, Clocks, Commanders, Fed
from campaign.engine.errors import CampaignError
from campaign.engine.log import Log
from campaign.engine.position import State
from campaign.engine.setup import Setup


class HostedClocks(Clocks):
    """The host runs these. A date's phases are spread over it, none at its very start or end."""

    def __init__(
        self,
        parts: tuple[Setup, State, Log, Fed],
        commanders: Commanders,
        result: Callable[[], Any],
        env: Any,
        origin: float | None,
        day: float,
    ) -> None:
        if not isinstance(env, simpy.Environment):
            raise CampaignError(f"env must be a simpy.Environment, not {env!r}")
        origin = env.now if origin is None else origin
        if not (_is_finite(day) and day > 0):
            raise CampaignError(f"day must be a length of the host's time above 0, not {day!r}")
        if not (_is_finite(origin) and origin >= env.now):
            raise CampaignError(f"origin must be a time from now, {env.now}, on, not {origin!r}")
        setup, state, log, fed = parts
        self._origin, self._day, self._first = origin, day, setup.dates[state.words[DAY]]
        self._result: Callable[[], Any] | None = result
        self.finished, self.delay_until = env.event(), self._delay_until
        super().__init__(setup, state, log, fed, env)
        self.commanders = commanders

    def time_on(self, date: datetime.date) -> float:
        """The host's time at which a date begins."""
        return self._origin + (date - self._first).days * self._day

    def _delay_until(self, tick: int) -> float:
        day, slot = divmod(tick, slots := len(self.setup.sequence))
        time = self.time_on(self.setup.dates[day]) + (slot + 0.5) / slots * self._day
        return max(0.0, time - float(self.env.now))

    def stop(self, error: Exception | None) -> None:
        super().stop(error)
        result, self._result, self.commanders = self._result, None, ()
        if result is not None:
            self.finished.fail(error) if error else self.finished.succeed(result())


def _is_finite(value: object) -> bool:
    return isinstance(value, numbers.Real) and math.isfinite(value)
