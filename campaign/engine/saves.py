"""Saved games: JSON that names every value, so that a later version can migrate it."""

import copy
import hashlib
import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from campaign.engine.clock import DAY, DUE, LISTED, LOGGED, SIDE, TICK
from campaign.engine.errors import CampaignError
from campaign.engine.inputs import Input
from campaign.engine.log import event_from
from campaign.engine.models import PYTHON, describe
from campaign.engine.output import Output
from campaign.engine.position import State, Tables
from campaign.engine.scenario import Scenario
from campaign.engine.setup import NEVER, Setup
from campaign.engine.snapshot import Snapshot, fields

FORMAT = 1
_KIND = "saved game"
_OPENING = json.dumps({"kind": _KIND})[:-1].encode()


def write(path: str | os.PathLike[str], snapshot: Snapshot, policies: Mapping[str, Any]) -> None:
    """Replace only an earlier saved game."""
    output, scenario = Output(path, (".json",)), snapshot.scenario
    if output.occupied:
        with output.path.open("rb") as file:
            if file.read(len(_OPENING)) != _OPENING:
                raise output.kept("it exists, and is not a saved game")
    state = snapshot.state_for(scenario)
    game = {
        "source": scenario.source,
        "options": scenario.settings,
        "fingerprint": scenario.fingerprint,
        "rules": scenario.ruleset.version,
        "policies": {side: p if isinstance(p, str) else PYTHON for side, p in policies.items()},
        "state": {name: column.tolist() for name, column in fields(scenario.setup.layout, state)},
        "models": {n: _changes(n, scenario.options[n], m) for n, m in snapshot.models.items()},
        "inputs": [event.to_dict() for event in snapshot.inputs],
        "events": [event.to_dict() for event in snapshot.events],
    }
    document = {"kind": _KIND, "format": FORMAT, "checksum": _checksum(game), "game": game}
    with output.replace() as file:
        file.write(json.dumps(document).encode())


def _checksum(game: object) -> str:
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()


def _changes(name: str, original: Any, model: Any) -> dict[str, Any]:
    """What a user's model has kept on itself since the game began."""
    before = getattr(original, "__dict__", {})
    kept = {k: v for k, v in getattr(model, "__dict__", {}).items() if not _same(v, before.get(k))}
    try:
        whole = _same(json.loads(json.dumps(kept)), kept)
    except TypeError, ValueError:
        whole = False
    if not whole or (not hasattr(model, "__dict__") and describe(model) != describe(original)):
        raise CampaignError(
            f"cannot save what the {name} model keeps on itself; keep numbers, text, lists and"
            " dicts, or use its `memory`"
        )
    return kept


def _same(one: object, other: object) -> bool:
    import cloudpickle

    plain = type(one) is type(other) and isinstance(one, str | int | float | list | dict)
    return repr(one) == repr(other) if plain else cloudpickle.dumps(one) == cloudpickle.dumps(other)


def unwrap(document: Any) -> dict[str, Any]:
    """The game in a file's JSON, or a `ValueError` that says what is wrong."""
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise ValueError("it is not a saved game")
    if document.get("format") != FORMAT:
        raise ValueError(f"it has format {document.get('format')}, and this version reads {FORMAT}")
    if not isinstance(game := document.get("game"), dict) or _checksum(game) != document.get(
        "checksum"
    ):
        raise ValueError("it is damaged: its checksum does not match")
    return game


def snapshot_of(game: Mapping[str, Any], scenario: Scenario) -> Snapshot:
    """The position in a saved game of this scenario, or a `ValueError`."""
    if game["rules"] not in range(1, scenario.ruleset.version + 1):
        raise ValueError(f"it was played under version {game['rules']} of the rules, a later one")
    if game["fingerprint"] != scenario.fingerprint:
        raise ValueError("its scenario's files, or a model's parameters, are not as they were")
    setup = scenario.setup
    state = setup.layout.start.copy()
    for name, column in fields(setup.layout, state):
        # A column that is newer than the save keeps its opening values.
        values = np.asarray(game["state"].get(name, column))
        if values.shape != column.shape or not np.can_cast(values.dtype, float):
            raise ValueError(f"it is damaged: {name} has the wrong size")
        column[...] = values
        allowed = setup.bounds.limits.get(name)
        fits = allowed is None or ((values >= allowed.start) & (values < allowed.stop)).all()
        if not fits or not np.array_equal(column, values):
            raise ValueError(f"it is damaged: {name} is out of range")
    _check(setup, state, len(scenario.sides))
    models = {name: copy.deepcopy(scenario.options[name]) for name in game["models"]}
    for name, kept in game["models"].items():
        if kept:
            vars(models[name]).update(kept)
    events: Any = [
        tuple(event_from(setup.events.vocabularies, each) for each in game[part])
        for part in ("events", "inputs")
    ]
    if not all(isinstance(waiting, Input) for waiting in events[1]):
        raise ValueError("it is damaged: something other than an input is waiting")
    return Snapshot(scenario, state.data.tobytes(), models, *events)


def _check(setup: Setup, state: State, sides: int) -> None:
    """Kernels index by these values, and do not check them."""
    start = dict(fields(setup.layout, setup.layout.start))
    for name, column in fields(setup.layout, state):
        if name in setup.bounds.constants and not np.array_equal(column, start[name]):
            raise ValueError(f"it is damaged: {name} is not the scenario's")
    words, slots = state.words, len(setup.sequence)
    ticks = range(NEVER, len(setup.dates) * slots)
    dues = [words[DUE + clock] for clock in range(setup.clocks)]
    on_time = all(due in ticks and (due == NEVER or due >= words[TICK]) for due in dues)
    on_time &= all(
        due == NEVER or setup.sequence[due % slots].clock == n for n, due in enumerate(dues)
    )
    on_time &= words[TICK] in ticks[1:] and words[DAY] == words[TICK] // slots
    if not on_time or words[SIDE] not in range(-1, sides) or words[LOGGED] or words[LISTED]:
        raise ValueError("it is damaged: its clocks are out of range")
    if setup.bounds.is_sound and not setup.bounds.is_sound(Tables(setup.layout, state)):
        raise ValueError("it is damaged: a counter is in no proper place")
