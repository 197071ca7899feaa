"""A plan: all that fixes a batch's games, but for their run numbers."""

import functools
import inspect
import time
import traceback
from collections.abc import Iterable, Mapping
from typing import Any

import attrs
import cloudpickle

from campaign.engine.errors import CampaignError
from campaign.engine.game import play
from campaign.engine.models import PYTHON
from campaign.engine.policies import Policy, check_policies
from campaign.engine.scenario import Scenario
from campaign.study.copies import Mould
from campaign.study.header import Header
from campaign.study.identity import LIBRARY, Identity
from campaign.study.table import Chunk

_LONGEST_ERROR = 500


class Plan:
    """A scenario, a seed and a policy for each side. A worker rebuilds it only once."""

    def __init__(self, scenario: Scenario, seed: int, policies: Mapping[str, Policy]) -> None:
        self.scenario, self.seed = scenario, seed
        try:
            self._policies = Mould(policies)
        except Exception as error:
            raise _not_copied(error) from error
        self._identities = _identities(scenario, policies)
        self.imported = {k: v for it in self._identities.values() for k, v in it.imported.items()}
        self._names = {side: policy_name(policy) for side, policy in policies.items()}
        _ = scenario.setup  # What it refuses is no failure of one run.

    @functools.cached_property
    def header(self) -> Header:
        scenario, ruleset = self.scenario, self.scenario.ruleset
        defaults = {name: option.default for name, option in ruleset.options.items()}
        defaults |= check_policies(scenario, None)
        chosen = scenario.settings | self._names
        return Header(
            scenario=scenario.name,
            title=scenario.title,
            source=scenario.source,
            seed=self.seed,
            options=scenario.settings,
            policies=self._names,
            fingerprint=scenario.fingerprint,
            rules=ruleset.version,
            library=LIBRARY,
            code={name: identity.hash for name, identity in self._identities.items()},
            sides=list(scenario.sides),
            measures=dict(scenario.measures),
            fractional=[name for name in scenario.measures if name in ruleset.fractional],
            ending=ruleset.endings[0],
            ending_names=list(ruleset.endings[1]),
            changes=[name for name, value in chosen.items() if value != defaults[name]],
            start=str(scenario.start.date) if scenario.start else "",
        )

    def play(self, runs: Iterable[int]) -> Chunk:
        """Play these runs in this process, each with fresh policies."""
        names, start = list(self.scenario.measures), time.perf_counter()
        rows, errors = [], {}
        for run in runs:
            try:
                policies = self._policies.copy()
                result = play(self.scenario, seed=self.seed, run=run, policies=policies, log=False)
            except Exception as error:
                errors[run] = describe(error)
            else:
                rows.append([run, *map(result.measures.__getitem__, names)])
        return Chunk.of(rows, len(names), errors, time.perf_counter() - start)

    @functools.cached_property
    def _pickled(self) -> bytes:
        try:
            contents = self.scenario, self.seed, self._policies.copy(), self.imported
            return bytes(cloudpickle.dumps(contents))
        except Exception as error:
            raise _not_copied(error) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return _Parcel, (LIBRARY, self._pickled)


@attrs.frozen
class _Parcel:
    """A plan as it reaches a worker. The task opens it, as an error sooner would break a pool."""

    library: str
    pickled: bytes

    def play(self, runs: Iterable[int]) -> Chunk:
        if self.library != LIBRARY:
            raise CampaignError(
                "a worker has another version of campaign; install the same one everywhere,"
                " and restart whatever was running before"
            )
        return _open(self.pickled).play(runs)


@functools.lru_cache(maxsize=32)
def _open(pickled: bytes) -> Plan:
    scenario, seed, policies, imported = cloudpickle.loads(pickled)
    plan = Plan(scenario, seed, policies)
    for name, code in imported.items():
        if plan.imported.get(name, code) != code:
            raise CampaignError(
                f"a worker has another version of {name}; if its file has changed, restart Python"
            )
    return plan


def describe(error: BaseException) -> str:
    """An error's type and message."""
    return traceback.format_exception_only(error)[0].strip()[:_LONGEST_ERROR]


def _identities(scenario: Scenario, policies: Mapping[str, Policy]) -> dict[str, Identity]:
    models = (name for name, text in scenario.settings.items() if str(text).startswith(PYTHON))
    own = {name: scenario.options[name] for name in models}
    own |= {side: policy for side, policy in policies.items() if not isinstance(policy, str)}
    return {name: Identity(value) for name, value in own.items()}


def policy_name(policy: Any) -> str:
    """A built-in policy's name, or that of a user's function or class, marked as Python."""
    if isinstance(policy, str):
        return policy
    return PYTHON + (
        policy.__name__ if inspect.isroutine(policy) else f"{type(policy).__name__}(...)"
    )


def _not_copied(error: Exception) -> CampaignError:
    return CampaignError(
        "each run needs its own copy of a Python policy or model, and this one cannot be copied:"
        f" {error}"
    )
