"""The arguments that commands share, and how their text is read."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from campaign.engine.errors import CampaignError
from campaign.engine.options import whole

ScenarioName = Annotated[
    str,
    typer.Argument(metavar="SCENARIO", help="A name from 'campaign list', or a scenario file."),
]
Seed = Annotated[str, typer.Option(metavar="N", help="Fixes the dice.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change an option. May be repeated."),
]
Policies = Annotated[
    list[str] | None,
    typer.Option("--policy", metavar="SIDE=NAME", help="Who commands a side. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, not tables.")]

_WHOLE = re.compile(r"[+-]?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9})")


def number(flag: str, text: str, least: int, most: int) -> int:
    """A whole number, with or without marks between its thousands."""
    value = int(text.replace(",", "")) if _WHOLE.fullmatch(text.strip()) else text
    return whole(value, least, most, flag)


def share(flag: str, text: str) -> float:
    """A share of 1, or a percentage."""
    try:
        return float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        raise CampaignError(f'{flag} takes a number such as 0.01, not "{text}"') from None


def pairs(flag: str, texts: Sequence[str] | None) -> dict[str, str]:
    """The names and values given with a repeated flag."""
    given: dict[str, str] = {}
    for text in texts or ():
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise CampaignError(f'{flag} takes NAME=VALUE, not "{text}"')
        if given.setdefault(name, value) != value:
            raise CampaignError(f'{flag} gives {name} twice: "{given[name]}" and "{value}"')
    return given
