"""What is typed in a spreadsheet's cell: text and numbers."""

import datetime
import re
import unicodedata
from decimal import Decimal

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_LOOK_ALIKES = _FULL_WIDTH | {ord("\N{MINUS SIGN}"): ord("-")}
_UNSEEN = dict.fromkeys(map(ord, "\0\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"))
_PLAIN = _LOOK_ALIKES | _UNSEEN | dict.fromkeys(map(ord, "\xa0\u202f\u3000"), ord(" "))
_NUMBER = re.compile(r"([+-]?[0-9]{0,18}[.,]?[0-9]{1,20}(?:[eE][+-]?[0-9]{1,2})?) *(%?)")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def tidy(text: str) -> str:
    """Text without the differences that a reader cannot see."""
    return unicodedata.normalize("NFC", text.translate(_PLAIN)).strip()


def cell_text(value: object) -> str:
    """A value as it would be typed in a cell."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, list):
        return "; ".join(map(cell_text, value))
    if isinstance(value, dict):
        return "; ".join(f"{key} = {cell_text(item)}" for key, item in value.items())
    return "" if value is None else tidy(str(value))


def number_in(text: str) -> Decimal | None:
    """The number typed as 0.1, 0,1, 10% or 1E-01."""
    if match := _NUMBER.fullmatch(text):
        return Decimal(match[1].replace(",", ".")) / (100 if match[2] else 1)
    return None


def whole_in(text: str) -> int | None:
    """The whole number typed as 7, 7.0 or 7E+00. 7.000 could be seven thousand, so it is none."""
    number = None if text.endswith("%") or _THOUSANDS.fullmatch(text) else number_in(text)
    return int(number) if number is not None and number == int(number) else None
