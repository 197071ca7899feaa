"""The command that plays a study again, or the call, if only Python can name all its parts."""

import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from campaign.engine.models import PYTHON, describe
from campaign.engine.policies import Policy
from campaign.engine.scenario import Scenario
from campaign.study.grid import NAMED, Grid
from campaign.study.plan import policy_name


def reproduce(
    grid: Grid,
    numbers: Mapping[str, float],
    policies: Mapping[str, str],
    commanders: Mapping[str, Policy] | None = None,
) -> str:
    """`numbers` are arguments such as `runs` and `seed`."""
    vary = {name: list(factor) for name, factor in grid.factors.items() if name != NAMED}
    varied = [str(value) for values in vary.values() for value in values]
    arguments = {"vary": vary, "variants": _named(grid), **numbers, "policies": policies}
    words = [
        *(["--variants", grid.file] if grid.file else []),
        *flags("--vary", {name: ",".join(map(str, values)) for name, values in vary.items()}),
        *number_flags(numbers),
        *flags("--policy", policies),
    ]
    if commanders:
        arguments["commanders"] = as_given(commanders)
        words += ["--commanders", ",".join(commanders)]
    typable = (
        not any(text.startswith(PYTHON) for text in (*policies.values(), *varied))
        and not any("," in value for value in varied)
        and (NAMED not in grid.factors or grid.file is not None)
        and are_built_in(commanders or {})
    )
    return spell("compare", grid.scenario, grid.factors, arguments, words if typable else None)


def spell(
    verb: str,
    scenario: Scenario,
    varied: Collection[str],
    arguments: Mapping[str, Any],
    words: Sequence[str] | None,
) -> str:
    """The command with these words; or, if there are none or they would not do, the call."""
    settings = {
        name: value
        for name, value in scenario.settings.items()
        if value != scenario.ruleset.options[name].default and name not in varied
    }
    if words is None or scenario.start or any(str(v).startswith(PYTHON) for v in settings.values()):
        start = (
            "position.as_scenario()" if scenario.start else f"campaign.load({scenario.source!r})"
        )
        start += f".vary({_keywords(settings)})" if settings else ""
        return f"campaign.{verb}({start}, {_keywords(arguments)})"
    return shlex.join(["campaign", verb, scenario.source, *flags("--set", settings), *words])


def origin(scenario: Scenario) -> dict[str, object]:
    """What a result in JSON says of its scenario."""
    files = {"scenario": scenario.name, "source": scenario.source, "digest": scenario.digest}
    return {**files, "rules": scenario.ruleset.version}


def changed_policies(scenario: Scenario, policies: Mapping[str, str]) -> dict[str, str]:
    """Those that are not the default."""
    usual = next(iter(scenario.ruleset.commanders))
    return {side: name for side, name in policies.items() if name != usual}


def are_built_in(entrants: Mapping[str, Policy]) -> bool:
    """Whether each is a built-in policy under its own name."""
    return all(isinstance(policy, str) and policy == name for name, policy in entrants.items())


def as_given(entrants: Mapping[str, Policy]) -> object:
    """Policies as an argument of a call."""
    if are_built_in(entrants):
        return list(entrants)
    return {name: policy_name(policy) for name, policy in entrants.items()}


def number_flags(numbers: Mapping[str, object]) -> list[str]:
    return [word for name, value in numbers.items() for word in (f"--{name}", str(value))]


def flags(flag: str, values: Mapping[str, object]) -> Iterator[str]:
    for name, value in values.items():
        yield from (flag, f"{name}={value}")


def _named(grid: Grid) -> object:
    return grid.file or {
        name: {option: describe(value) for option, value in options.items()}
        for name, options in grid.factors.get(NAMED, {}).items()
    }


def _keywords(arguments: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_code(value)}" for name, value in arguments.items() if value != {})


def _code(value: Any) -> str:
    """As `repr`, but a user's object stands as its name."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_code(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_code, value))}]"
    return value.removeprefix(PYTHON) if str(value).startswith(PYTHON) else repr(value)
