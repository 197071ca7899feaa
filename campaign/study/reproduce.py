"""The command that plays a study again, or the call, if only Python can name all its parts."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from campaign.engine.models import PYTHON, describe
from campaign.study.grid import NAMED, Grid


def reproduce(grid: Grid, numbers: Mapping[str, float], policies: Mapping[str, str]) -> str:
    """`numbers` are arguments such as `runs` and `seed`."""
    scenario = grid.scenario
    settings = {
        name: value
        for name, value in scenario.settings.items()
        if value != scenario.ruleset.options[name].default and name not in grid.factors
    }
    usual = next(iter(scenario.ruleset.commanders))
    policies = {side: name for side, name in policies.items() if name != usual}
    vary = {name: list(factor) for name, factor in grid.factors.items() if name != NAMED}
    varied = [str(value) for values in vary.values() for value in values]
    if (
        any(str(v).startswith(PYTHON) for v in (*settings.values(), *policies.values(), *varied))
        or any("," in value for value in varied)
        or (NAMED in grid.factors and grid.file is None)
        or scenario.start
    ):
        arguments = {"vary": vary, "variants": _named(grid), **numbers, "policies": policies}
        start = (
            "position.as_scenario()" if scenario.start else f"campaign.load({scenario.source!r})"
        )
        return _call(start, settings, arguments)
    flags = [
        *_flags("--set", settings),
        *(["--variants", grid.file] if grid.file else []),
        *_flags("--vary", {name: ",".join(map(str, values)) for name, values in vary.items()}),
        *(word for name, value in numbers.items() for word in (f"--{name}", str(value))),
        *_flags("--policy", policies),
    ]
    return shlex.join(["campaign", "compare", scenario.source, *flags])


def _flags(flag: str, values: Mapping[str, object]) -> Iterator[str]:
    for name, value in values.items():
        yield from (flag, f"{name}={value}")


def _named(grid: Grid) -> object:
    return grid.file or {
        name: {option: describe(value) for option, value in options.items()}
        for name, options in grid.factors.get(NAMED, {}).items()
    }


def _call(start: str, settings: Mapping[str, Any], arguments: Mapping[str, Any]) -> str:
    scenario = start + (f".vary({_keywords(settings)})" if settings else "")
    return f"campaign.compare({scenario}, {_keywords(arguments)})"


def _keywords(arguments: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_code(value)}" for name, value in arguments.items() if value != {})


def _code(value: Any) -> str:
    """As `repr`, but a user's object stands as its name."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_code(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_code, value))}]"
    return value.removeprefix(PYTHON) if str(value).startswith(PYTHON) else repr(value)
