"""A plan: all that fixes a batch's games, but for their run numbers."""

import functools
from collections.abc import Mapping
from typing import Any

import attrs
import cloudpickle
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.game import play
from campaign.engine.policies import Policy
from campaign.engine.records import Array
from campaign.engine.result import Result
from campaign.engine.scenario import Scenario
from campaign.study.copies import Mould

FORMAT = 1
"""The version of stored results and of JSON summaries."""
PYTHON = "python:"
"""What a Python policy's name starts with."""


@attrs.frozen
class Chunk:
    """The results of consecutive runs."""

    runs: range
    winners: list[str]
    measures: Array
    """A row a run, and a column for each of the scenario's measures."""


class Plan:
    """A scenario, a seed and a policy for each side. A worker rebuilds it only once."""

    def __init__(self, scenario: Scenario, seed: int, policies: Mapping[str, Policy]) -> None:
        self.scenario, self.seed = scenario, seed
        self.policy_names = {side: _name(policy) for side, policy in policies.items()}
        try:
            self._policies = Mould(policies)
        except Exception as error:
            raise _not_copied(error) from error

    def play(self, runs: range) -> Chunk:
        """Play these runs in this process, each with fresh policies."""
        names = list(self.scenario.measures)
        winners, rows = [], []
        for run in runs:
            result = self._play_one(run)
            winners.append(result.winner)
            rows.append([result.measures[name] for name in names])
        return Chunk(runs, winners, np.array(rows))

    def to_dict(self) -> dict[str, Any]:
        """What is needed to play the same games again, as plain values for JSON."""
        return {
            "format": FORMAT,
            "scenario": self.scenario.name,
            "source": self.scenario.source,
            "digest": self.scenario.digest,
            "rules": self.scenario.ruleset.version,
            "options": dict(self.scenario.options),
            "policies": dict(self.policy_names),
            "seed": self.seed,
        }

    def _play_one(self, run: int) -> Result:
        try:
            policies = self._policies.copy()
            return play(self.scenario, seed=self.seed, run=run, policies=policies, log=False)
        except Exception as error:
            error.add_note(f"in run {run} with seed {self.seed}")
            raise

    @functools.cached_property
    def _pickled(self) -> bytes:
        try:
            return bytes(cloudpickle.dumps((self.scenario, self.seed, self._policies.copy())))
        except Exception as error:
            raise _not_copied(error) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._pickled,)


@functools.lru_cache(maxsize=4)
def _unpickle(pickled: bytes) -> Plan:
    return Plan(*cloudpickle.loads(pickled))


def _name(policy: Any) -> str:
    if isinstance(policy, str):
        return policy
    return PYTHON + getattr(policy, "__qualname__", type(policy).__qualname__)


def _not_copied(error: Exception) -> CampaignError:
    return CampaignError(
        f"each run needs its own copy of a Python policy, and this one cannot be copied: {error}"
    )
