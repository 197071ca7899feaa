"""A JSON Schema and a reference page, both made from the classes that files are read into."""

import ast
import datetime
import functools
import inspect
import json
import textwrap
from collections.abc import Iterator, Mapping
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

import attrs

from campaign.files.linked import required, row_class
from campaign.rules.combat_table import CombatTable

Schema = dict[str, Any]
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}
_WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false"}
_SHEET = {"type": "string", "title": "a sheet", "pattern": r"\.[A-Za-z]+(#.+)?$"}
_COMMON = {"provenance": "Where the table comes from.", "note": "More on where it comes from."}


def json_schema(title: str, *classes: type) -> Schema:
    """For a file that has the keys of all these classes. One that `extends` may omit any key."""
    tables = [_table(cls) for cls in classes]
    whole = tables[0] | {
        "properties": {key: it for table in tables for key, it in table["properties"].items()},
        "required": [key for table in tables for key in table["required"]],
    }
    if "extends" in whole["properties"]:
        choice = {"if": {"not": {"required": ["extends"]}}, "then": whole}
        whole = _lenient(whole) | choice | {"required": ["format"]}
    return whole | {"$schema": "http://json-schema.org/draft-07/schema#", "title": title}


def _lenient(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_lenient(item) for item in schema]
    if isinstance(schema, dict):
        return {
            key: it if key == "items" else _lenient(it)
            for key, it in schema.items()
            if not (key == "required" and isinstance(it, list))
        }
    return schema


def _table(cls: Any) -> Schema:
    fields = [field for field in attrs.fields(cls) if field.init]
    properties = {field.name: _field(cls, field) for field in fields}
    needed = [field.name for field in fields if field.default is attrs.NOTHING]
    if issubclass(cls, CombatTable):
        properties["rows"] = {"anyOf": [properties["rows"], _SHEET]}
        properties["columns"]["description"] = "Needed unless `rows` is a sheet."
        needed.remove("columns")
    table = {"type": "object", "properties": properties, "required": needed}
    return table | {"additionalProperties": False, "description": _one_line(cls.__doc__)}


def _field(cls: type, field: Any) -> Schema:
    schema = _kind(field.type) | dict(field.metadata.get("limits", {}))
    if meaning := _meanings(cls).get(field.name, _COMMON.get(field.name)):
        schema["description"] = meaning
    if isinstance(field.default, str | int | float):
        schema["default"] = field.default
    elif isinstance(field.default, tuple) and not any(map(attrs.has, map(type, field.default))):
        schema["default"] = list(field.default)
    return schema


def _kind(kind: Any) -> Schema:
    kind = required(kind)
    origin, arguments = get_origin(kind), get_args(kind)
    if attrs.has(kind):
        return _table(kind)
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is UnionType:
        return {"anyOf": [_kind(each) for each in arguments if each is not NoneType]}
    if origin is tuple:
        item = _kind(arguments[0])
        schema = {"type": "array", "items": {"anyOf": [item, _SHEET]} if row_class(kind) else item}
    elif origin is dict:
        schema = {"type": "object", "additionalProperties": _kind(arguments[1])}
    elif kind is datetime.date:
        schema = {"type": "string", "format": "date", "title": "date"}
    else:
        schema = {} if kind is Any else {"type": _TYPES[kind]}
    return {"anyOf": [schema, _SHEET]} if row_class(kind) else schema


@functools.cache
def _meanings(cls: type) -> dict[str, str]:
    """The docstring under each field, which Python keeps only in the source."""
    meanings = {}
    for owner in filter(attrs.has, reversed(cls.__mro__)):
        tree: Any = ast.parse(textwrap.dedent(inspect.getsource(owner)))
        for field, after in pairwise(tree.body[0].body):
            if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                meanings[ast.unparse(field.target)] = _one_line(ast.literal_eval(after.value))
    return meanings


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def reference(schema: Schema) -> str:
    """A Markdown section for a schema, with a table for each of its tables."""
    return "\n".join([f"## {schema['title']}", *_sections(schema.get("then", schema), "")])


def _sections(table: Schema, path: str) -> Iterator[str]:
    if path:
        yield f"\n### `{path}`"
        if table["description"]:
            yield f"\n{table['description']}"
    yield "\n| Key | Value | Default | Meaning |\n|---|---|---|---|"
    for key, it in table["properties"].items():
        default = f"`{json.dumps(it['default'])}`" if "default" in it else ""
        meaning = "" if "properties" in it else it.get("description", "")
        cells = f"`{key}`", _words(it), "required" if key in table["required"] else default, meaning
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
    for key, it in table["properties"].items():
        yield from _inner_sections(it, f"{path}.{key}".lstrip("."))


def _inner_sections(schema: Schema, path: str) -> Iterator[str]:
    if "properties" in schema:
        yield from _sections(schema, path)
    elif "anyOf" in schema:
        yield from _inner_sections(schema["anyOf"][0], path)
    elif "items" in schema:
        yield from _inner_sections(schema["items"], f"{path}[]")
    elif "additionalProperties" in schema:
        yield from _inner_sections(schema["additionalProperties"], f"{path}.NAME")


def _words(schema: Mapping[str, Any]) -> str:
    if "title" in schema:
        return str(schema["title"])
    if "anyOf" in schema:
        return ", or ".join(map(_words, schema["anyOf"]))
    if "enum" in schema:
        return " / ".join(f"`{choice}`" for choice in schema["enum"])
    if "properties" in schema:
        return "table"
    if "items" in schema:
        return f"list of {_words(schema['items'].get('anyOf', [schema['items']])[0])}"
    if "additionalProperties" in schema:
        return f"{_words(schema['additionalProperties'])} by name"
    if "minimum" in schema:
        return f"{schema['minimum']:,} to {schema['maximum']:,}"
    kind: str = schema.get("type", "anything")
    return _WORDS.get(kind, kind)
