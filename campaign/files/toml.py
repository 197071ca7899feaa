"""Reading TOML into frozen attrs classes, with refusals that name the file, place and cause."""

import datetime
import math
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from campaign.engine.errors import CampaignError, nearest, unknown
from campaign.files.problems import MOST_PROBLEMS, ShapeError, refusal
from campaign.files.text import read_text

MOST_NESTING = 32


_Hook = Callable[[Any, Any], Any]

# Strings and comments are matched whole, closed or not, so that marks inside them are not counted.
_TOKENS = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*"
    r"|[][{}.,=\n]",
    re.DOTALL,
)
_SCALARS = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


def read_toml(path: Path) -> dict[str, Any]:
    """The contents of a TOML file."""
    return parse_toml(read_text(path), path.name)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """The contents of a TOML text. `source` names it in errors."""
    _check_nesting(text, source)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        last_line = f"at line {len(text.splitlines())}, the end of the file"
        cause = str(error).replace("at end of document", last_line)
        raise CampaignError(f"{source}: not valid TOML: {cause}") from None


def _check_nesting(text: str, source: str) -> None:
    # tomllib recurses on brackets, and takes quadratic memory over the dots of a key.
    brackets = dots = 0
    for token in _TOKENS.finditer(text):
        mark = token[0]
        brackets += (mark in "[{") - (mark in "]}")
        dots = 0 if mark in ",=\n" else dots + (mark == ".")
        if brackets + dots > MOST_NESTING:
            line = text.count("\n", 0, token.start()) + 1
            raise CampaignError(f"{source}: line {line}: nested more than {MOST_NESTING} deep")


def check_format(data: Mapping[str, Any], source: str, newest: int) -> None:
    """Refuse a file whose `format` is missing, or is not one from 1 to the newest known."""
    if "format" not in data:
        raise CampaignError(f'{source}: format: missing; begin the file with "format = {newest}"')
    version = data["format"]
    if type(version) is not int or version < 1:
        raise CampaignError(f"{source}: format: {_expected('a whole number from 1', version)}")
    if version > newest:
        raise CampaignError(
            f"{source}: format: {version} is newer than this version of campaign reads "
            f"(up to {newest}); upgrade campaign"
        )


def structure[T](data: Mapping[str, Any], cls: type[T], source: str) -> T:
    """Build an attrs class from TOML data. Every key, `format` too, must be one of its fields.

    Fields may be attrs classes, str, int, float, bool or unions of those four, dates,
    `Literal` strings, `tuple[X, ...]`, `dict[str, X]`, `X | None` and `Any`.
    """
    try:
        return _converter.structure(data, cls)
    except (cattrs.BaseValidationError, ValueError) as error:
        faults = ((source, place.lstrip("."), cause) for place, cause in _faults(error))
        raise refusal((": ".join(filter(None, it)) for it in faults), ShapeError) from None


def _faults(error: Exception) -> Iterator[tuple[str, str]]:
    """The path to each fault in cattrs' tree of errors, and its cause."""
    if isinstance(error, KeyError):
        yield "", "missing"
    elif isinstance(error, cattrs.ClassValidationError | cattrs.IterableValidationError):
        placed, unplaced = error.group_exceptions()
        for inner in unplaced:
            yield from _faults(inner)
        for inner, note in placed:
            key = note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index
            for place, cause in _faults(inner):
                yield (f"[{key}]" if isinstance(key, int) else f".{key}") + place, cause
    else:
        # attrs' validators pass more arguments after their message.
        yield "", str(error.args[0] if error.args else repr(error))


def _expected(wanted: str, value: object) -> ValueError:
    spellings = {dict: "a table", list: "a list", bool: str(value).lower(), str: f'"{value}"'}
    return ValueError(f"expected {wanted}, found {spellings.get(type(value), value)}")


def _is_a(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def _is_scalar(kind: Any) -> bool:
    is_union = get_origin(kind) is UnionType
    return all(each in (*_SCALARS, NoneType) for each in (get_args(kind) if is_union else [kind]))


def _scalar(value: object, kind: Any) -> object:
    """A value of exactly the right type, except that a whole number will do for a float."""
    kinds = get_args(kind) or (kind,)
    if isinstance(value, float) and not math.isfinite(value):
        raise _expected("a finite number", value)
    if type(value) in kinds:
        return value
    if type(value) is int and float in kinds:
        return _scalar(float(str(value)), kind)
    raise _expected(" or ".join(_SCALARS[each] for each in kinds if each in _SCALARS), value)


def _date(value: object, _: Any) -> datetime.date:
    # A TOML date prints in ISO form, and a date with a time of day fails to parse.
    try:
        return datetime.date.fromisoformat(str(value))
    except ValueError:
        raise _expected("a date as year-month-day, such as 1862-12-13", value) from None


def _choice(value: object, kind: Any) -> str:
    choices: dict[str, str] = {choice.casefold(): choice for choice in get_args(kind)}
    if isinstance(value, str) and value.casefold() in choices:
        return choices[value.casefold()]
    raise ValueError(unknown("value", value, choices.values()))


def _only(shapes: tuple[type, ...], wanted: str, build: _Hook) -> _Hook:
    """Guard a cattrs hook, which would otherwise take a string for a list of its letters."""

    def hook(value: object, kind: Any) -> Any:
        if not isinstance(value, shapes):
            raise _expected(wanted, value)
        return build(value, kind)

    return hook


def _class_hook(cls: Any) -> _Hook:
    build = make_dict_structure_fn(cls, _converter)
    keys = [field.name for field in attrs.fields(cls) if field.init]

    def hook(table: Mapping[str, Any], kind: Any) -> Any:
        strays = [key for key in table if key not in keys][:MOST_PROBLEMS]
        if not strays:
            return build(table, kind)
        faults: list[Exception] = [ValueError(unknown("key", key, keys)) for key in strays]
        try:
            build(table, kind)
        except cattrs.ClassValidationError as error:
            # A misspelt key also makes the right one missing, which is not a second fault.
            meant = {nearest(key, keys) for key in strays} - table.keys()
            placed, unplaced = error.group_exceptions()
            faults += [fault for fault, note in placed if note.name not in meant]
            faults += [] if meant else unplaced
        raise cattrs.ClassValidationError("unknown keys", faults, cls)

    return _only((Mapping,), "a table", hook)


def _dict_hook(kind: Any) -> _Hook:
    return _only((Mapping,), "a table", mapping_structure_factory(kind, _converter))


def _tuple_hook(kind: Any) -> _Hook:
    build = _converter.get_structure_hook(list[get_args(kind)[0]])  # type: ignore[misc]
    return _only((list, tuple), "a list in [brackets]", lambda items, _: tuple(build(items, _)))


_converter = cattrs.Converter()
_converter.register_structure_hook_func(_is_scalar, _scalar)
for _kind in _SCALARS:
    _converter.register_structure_hook(_kind, _scalar)
_converter.register_structure_hook(datetime.date, _date)
_converter.register_structure_hook_func(_is_a(Literal), _choice)
_converter.register_structure_hook_factory(attrs.has, _class_hook)
_converter.register_structure_hook_factory(_is_a(dict), _dict_hook)
_converter.register_structure_hook_factory(lambda kind: get_args(kind)[1:] == (...,), _tuple_hook)
