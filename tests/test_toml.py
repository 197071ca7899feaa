import datetime
from typing import Literal

import attrs
import pytest

from campaign.engine.errors import CampaignError
from campaign.files.text import MOST_BYTES
from campaign.files.toml import check_format, parse_toml, read_toml, structure


@attrs.frozen
class Unit:
    kind: Literal["infantry", "HQ"]
    strength: int = attrs.field(default=1, validator=attrs.validators.ge(0))


@attrs.frozen
class Army:
    name: str = ""
    size: int = 0
    morale: float = 1.0
    ready: bool = False
    start: datetime.date | None = None
    leader: Unit | None = None
    motto: str | None = None
    units: tuple[Unit, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    depots: dict[str, int] = attrs.Factory(dict)
    options: dict[str, str | int | bool] = attrs.Factory(dict)


def army(text):
    return structure(parse_toml(text, "a.toml"), Army, "a.toml")


def refusal(call, *arguments):
    with pytest.raises(CampaignError) as caught:
        call(*arguments)
    return str(caught.value)


def test_a_file_becomes_frozen_classes():
    assert army("""
        morale = 2
        motto = "On"
        leader = { kind = "hq" }
        units = [{ kind = "Infantry", strength = 5 }]
        table = [["AR"], ["DR", "DE"]]
        options = { weather = "none", range = 3 }
    """) == Army(
        morale=2.0,
        motto="On",
        leader=Unit("HQ"),
        units=(Unit("infantry", 5),),
        table=(("AR",), ("DR", "DE")),
        options={"weather": "none", "range": 3},
    )


@pytest.mark.parametrize("spelling", ["1862-12-13", '"1862-12-13"'])
def test_a_date_may_be_quoted(spelling):
    assert army(f"start = {spelling}").start == datetime.date(1862, 12, 13)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('ready = "false"', 'ready: expected true or false, found "false"'),
        ("size = 2.7", "size: expected a whole number, found 2.7"),
        ("size = true", "size: expected a whole number, found true"),
        ("morale = nan", "morale: expected a finite number, found nan"),
        ("name = 3", "name: expected text in quotes, found 3"),
        ("motto = []", "motto: expected text in quotes, found a list"),
        ('start = "12/11/1862"', "start: expected a date as year-month-day"),
        ("start = 1862-12-13T06:00:00", "start: expected a date as year-month-day"),
        ('table = ["AR"]', 'table[0]: expected a list in [brackets], found "AR"'),
        ("[units]", "units: expected a list in [brackets], found a table"),
        ("units = [3]", "units[0]: expected a table, found 3"),
        ("depots = [1]", "depots: expected a table, found a list"),
        ('depots.aquia = "x"', 'depots.aquia: expected a whole number, found "x"'),
        ("options.x = 0.5", "options.x: expected text in quotes or a whole number or true"),
        ('nmae = "x"', 'unknown key "nmae" (did you mean "name"?)'),
        ("leader = {}", "leader.kind: missing"),
        ('leader.knid = "HQ"', 'leader: unknown key "knid" (did you mean "kind"?)'),
        (
            'units = [{ kind = "HQ" }, { kind = "infantri" }]',
            'units[1].kind: unknown value "infantri" (did you mean "infantry"?)',
        ),
        ('units = [{ kind = "HQ", strength = -1 }]', "units[0]: 'strength' must be >= 0: -1"),
    ],
)
def test_a_refusal_names_file_place_and_cause(text, message):
    assert refusal(army, text).startswith(f"a.toml: {message}")


@pytest.mark.parametrize("text", ["a = 1\nb = = 2\nc = 3", "a = 1\nb = [2,", "a = 1\na = 2\n"])
def test_a_syntax_error_names_its_line(text):
    message = refusal(parse_toml, text, "a.toml")
    assert message.startswith("a.toml: not valid TOML")
    assert "line 2" in message


@pytest.mark.parametrize("line", ["b = " + "[" * 5000, "b = " + "{c=" * 5000, "b." * 5000 + "b=1"])
def test_deep_nesting_is_refused(line):
    assert refusal(parse_toml, f"a = 1\n{line}", "a.toml") == (
        "a.toml: line 2: nested more than 32 deep"
    )


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_marks_in_strings_comments_and_numbers_are_not_nesting(quote):
    marks = "[.{" * 40
    text = f"a = {quote}{marks}{quote} # {marks}\nb = {[[0.5]] * 40}"
    assert parse_toml(text, "a.toml") == {"a": marks, "b": [[0.5]] * 40}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_read_alike_however_they_were_saved(tmp_path, encoding, newline):
    name = "Marye\N{RIGHT SINGLE QUOTATION MARK}s café"
    path = tmp_path / "a.toml"
    path.write_text(f'name = "{name}"\nrows = """\nab\ncd"""\n', encoding, newline=newline)
    assert read_toml(path) == {"name": name, "rows": "ab\ncd"}


def test_unreadable_files_are_refused(tmp_path):
    path = tmp_path / "a.toml"
    assert refusal(read_toml, path) == f"{path}: no such file or directory"
    assert refusal(read_toml, tmp_path) == f"{tmp_path}: is a folder, not a file"
    path.write_bytes(bytes(range(256)))
    assert refusal(read_toml, path) == "a.toml: not readable as text; save it as UTF-8"
    path.write_bytes(b"#" * (MOST_BYTES + 1))
    assert refusal(read_toml, path) == "a.toml: larger than the limit of 10,000,000 bytes"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({}, 'missing; begin the file with "format = 2"'),
        ({"format": 3}, "3 is newer than this version of campaign reads (up to 2)"),
        ({"format": 0}, "expected a whole number from 1, found 0"),
        ({"format": True}, "expected a whole number from 1, found true"),
    ],
)
def test_the_format_must_be_known(data, cause):
    check_format({"format": 1}, "a.toml", 2)
    assert refusal(check_format, data, "a.toml", 2).startswith(f"a.toml: format: {cause}")
